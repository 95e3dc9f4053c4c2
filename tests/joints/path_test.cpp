// Joints that follow a path: rails, loops and their ends.
#include <numbers>

#include "joints/rig.hpp"

namespace cairn::test {
namespace {

template <class Space>
using Paths = InSpace<Space>;
TYPED_TEST_SUITE(Paths, Spaces);

constexpr double full_turn = 2 * std::numbers::pi;

/// A cart at the foot of an upright ring of 10 m radius.
template <class Space>
struct Ring : BasicRig<Space> {
  explicit Ring(float speed, const JointAxis& travel = {}, int count = 24, double share = 1)
      : cart(this->add({.linear_velocity = {speed}, .mass = {.mass = 100}}, {.shape = box<Space>({0.2F, 0.1F, 0.1F})})),
        rail(this->join(path_joint<Space>({{}, {cart}}, travel))) {
    std::vector<BasicPathPoint<Space>> points;
    for (int i = 0; i <= count; ++i) {
      const double angle = share * full_turn * i / count;
      points.push_back({{static_cast<float>(10 * std::sin(angle)), static_cast<float>(10 - 10 * std::cos(angle))}});
    }
    must(this->set_path(rail, points, share == 1));
  }

  [[nodiscard]] double radius() const { return std::hypot(this->place(cart).x, this->place(cart).y - 10); }
  [[nodiscard]] float distance() const { return this->read(rail).coupling; }

  BodyId cart;
  JointId rail;
};

TYPED_TEST(Paths, ACartLoopsTheLoopWithItsEnergyAndCountsItsLaps) {
  for (const int count : {8, 24, 500}) {
    Ring<TypeParam> ring(25, {}, count);
    EXPECT_NEAR(must(ring.path_length(ring.rail)), 10 * full_turn, 0.01) << count;
    const double energy = ring.energy(ring.cart);
    double travelled = 0;
    for (int step = 0; step < 600; ++step) {
      const auto before = ring.place(ring.cart);
      ring.run();
      travelled += std::hypot(ring.place(ring.cart).x - before.x, ring.place(ring.cart).y - before.y);
      ASSERT_NEAR(ring.radius(), 10, 0.003) << count << ' ' << step;
      ASSERT_NEAR(ring.energy(ring.cart), energy, 0.015 * energy) << count << ' ' << step;
      ASSERT_LT(
          angle_between(must(ring.pose(ring.cart)).rotation, must(ring.path_pose(ring.rail, ring.distance())).rotation),
          0.2 * degree);
    }
    EXPECT_GT(travelled, 3 * 10 * full_turn);
    EXPECT_NEAR(ring.distance(), travelled, 0.1) << count;
  }
}

TYPED_TEST(Paths, TheRailGivesTheCentripetalForce) {
  Ring<TypeParam> ring(20);
  ring.run(2);
  EXPECT_NEAR(ring.read(ring.rail).force.y, 100 * (g + 20.0F * 20 / 10), 50);
}

TYPED_TEST(Paths, AServoHoldsACartOnTheSlopeAndFrictionStopsOne) {
  Ring<TypeParam> driven(0, {.motor = {2000, 4, 10}});
  ASSERT_TRUE(driven.sleeps_within(6));
  EXPECT_NEAR(driven.distance(), 10, 0.005);
  EXPECT_NEAR(driven.read(driven.rail).motors.coupling, 100 * g * std::sin(1.0), 5);

  // m v² / 2 = F s + m g R (1 - cos(s / R)) at s = 4.
  const double climb = 100 * g * 10 * (1 - std::cos(0.4));
  Ring<TypeParam> braked(static_cast<float>(std::sqrt(2 * (500 * 4 + climb) / 100)), {.friction = 500});
  ASSERT_TRUE(braked.sleeps_within(4));
  EXPECT_NEAR(braked.distance(), 4, 0.03);
}

TYPED_TEST(Paths, TheEndsOfAnOpenPathAreStops) {
  Ring<TypeParam> ramp(30, {}, 6, 0.125);
  float furthest = 0;
  for (int step = 0; step < 300; ++step) {
    ramp.run();
    furthest = std::max(furthest, ramp.distance());
  }
  EXPECT_NEAR(furthest, 10 * full_turn / 8, 0.02);
  EXPECT_NEAR(ramp.distance(), 0, 0.005);
  EXPECT_EQ(ramp.awake_count(), 0);
}

TYPED_TEST(Paths, ACartThatIsTeleportedIsFoundAndRestoredAndSaved) {
  Ring<TypeParam> ring(5);
  ring.run(10);
  const Checkpoint before = must(ring.checkpoint());
  const std::uint64_t hash = ring.hash();
  must(ring.teleport(ring.cart, must(ring.path_pose(ring.rail, 30))));
  EXPECT_NEAR(ring.distance(), 30, 0.001);
  must(ring.set_path(ring.rail, std::vector<BasicPathPoint<TypeParam>>{{{0, 0}}, {{5, 0}}}));
  EXPECT_NEAR(must(ring.path_length(ring.rail)), 5, 1e-5);
  must(ring.restore(before));
  EXPECT_EQ(ring.hash(), hash);

  BasicWorld<TypeParam> copy;
  must(copy.load(must(ring.save())));
  ring.run(30);
  for (int step = 0; step < 30; ++step) must(copy.step(dt));
  EXPECT_EQ(copy.hash(), ring.hash());
}

TYPED_TEST(Paths, ARailOnAFreeBodySharesMomentumWithItsCart) {
  BasicRig<TypeParam> rig(in_orbit<TypeParam>);
  const BodyId base = rig.block({0, 2}, 30, 2);
  const BodyId cart = rig.add({.linear_velocity = {4}, .mass = {.mass = 10}}, {.shape = scenes::ball<TypeParam>(0.1F)});
  const JointId rail = rig.join(path_joint<TypeParam>({{base}, {cart}}));
  must(rig.set_path(rail, std::vector<BasicPathPoint<TypeParam>>{{{0, -2}}, {{2, 0}}, {{0, 2}}, {{-2, 0}}}, true));
  const double energy = rig.energy(cart);
  rig.run(600);
  EXPECT_NEAR(30 * rig.linear(base).x + 10 * rig.linear(cart).x, 40, 0.01);
  EXPECT_NEAR(rig.energy(base) + rig.energy(cart), energy, 0.03 * energy);
  EXPECT_NEAR(rig.read(rail).linear[1], 0, 0.001);
}

TEST(Paths, AHelixStaysLevelAndBanksAsItIsTold) {
  for (const float bank : {0.0F, 0.4F}) {
    Rig rig;
    const JointId rail = rig.join(path_joint<Space3>({{}, {rig.block({})}}));
    std::vector<PathPoint> points;
    for (int i = 0; i < 76; ++i) {
      const float angle = 0.25F * static_cast<float>(i);
      points.push_back({{-5 * std::sin(angle), -angle, 5 - 5 * std::cos(angle)}, bank});
    }
    must(rig.set_path(rail, points));
    const float level = 5 / std::sqrt(26.0F);  // The cosine of its slope.
    for (const float distance : {3.0F, 20.0F, 55.0F, 90.0F}) {
      const Quat q = must(rig.path_pose(rail, distance)).rotation;
      EXPECT_NEAR(1 - 2 * (q.x * q.x + q.z * q.z), level * std::cos(bank), 0.005) << distance;
      EXPECT_NEAR(2 * (q.y * q.z - q.w * q.x), -level * std::sin(bank), 0.005) << distance;
    }
  }
}

TYPED_TEST(Paths, ThatMakeNoSenseAreRefused) {
  using Points = std::vector<BasicPathPoint<TypeParam>>;
  constexpr ErrorCode invalid = ErrorCode::invalid_argument;
  Ring<TypeParam> ring(0);
  const JointId hinge = ring.hinge(the_world, ring.block({30, 0}), {30, 0});
  const std::uint64_t hash = ring.hash();
  EXPECT_TRUE(refused(ring.set_path(ring.rail, Points(3)), invalid, "two different"));
  EXPECT_TRUE(refused(ring.set_path(ring.rail, Points{{{0, 0}}, {{1, 0}}}, true), invalid, "three"));
  EXPECT_TRUE(refused(ring.set_path(ring.rail, Points{{{0, 0}}, {{2, 0}}, {{1, 0}}}), invalid, "double back"));
  EXPECT_TRUE(refused(ring.set_path(ring.rail, Points{{{0, 0}}, {{NAN, 0}}}), invalid, "finite"));
  EXPECT_TRUE(refused(ring.set_path(ring.rail, Points((1 << 20) + 1)), ErrorCode::limit_exceeded, "1,048,576"));
  EXPECT_TRUE(refused(ring.set_path(hinge, Points{{{0, 0}}, {{1, 0}}}), invalid, "coupling"));
  EXPECT_TRUE(refused(ring.path_pose(hinge, 0), invalid, "coupling"));
  EXPECT_TRUE(refused(ring.set_limit(ring.rail, JointCoordinate::linear_x, locked), invalid, "linear[0]"));
  EXPECT_EQ(ring.hash(), hash);
}

}  // namespace
}  // namespace cairn::test
