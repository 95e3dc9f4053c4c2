// Heavy loads at default settings.
#include "joints/rig.hpp"

namespace cairn::test {
namespace {

template <class Space>
using HeavyLoads = InSpace<Space>;
TYPED_TEST_SUITE(HeavyLoads, Spaces);

TYPED_TEST(HeavyLoads, ACubeRestsOnAFarLighterOne) {
  for (const auto& [mass, most] : {std::pair(100.0F, 0.01), {300.0F, 0.02}, {1000.0F, 0.02}, {10000.0F, 0.02}}) {
    BasicRig<TypeParam> rig;
    rig.add_floor();
    rig.block({0, 0.5});
    const BodyId top = rig.block({0, 1.5}, mass);
    EXPECT_TRUE(rig.sleeps_within(4)) << mass;
    EXPECT_TRUE(is_near(rig.place(top), {0, 1.5}, most)) << mass;
  }
}

TYPED_TEST(HeavyLoads, ATallColumnKeepsItsHeightAndKeepsItWhenWoken) {
  for (const auto& [count, most] : {std::pair(20, 0.02), {50, 0.05}}) {
    BasicRig<TypeParam> rig;
    rig.add_floor();
    const BodyId top = rig.add_column(count).back();
    for (int round = 0; round < 2; ++round) {
      EXPECT_TRUE(rig.sleeps_within(5)) << count;
      EXPECT_TRUE(is_near(rig.place(top), {0, count - 0.5}, most)) << count;
      must(rig.wake(top));
      for (int step = 0; step < 20; ++step) {
        rig.run();
        ASSERT_TRUE(is_near(rig.place(top), {0, count - 0.5}, most)) << count;
      }
    }
  }
}

TYPED_TEST(HeavyLoads, APinballComesOffALightFlipperAsOffItsStop) {
  using Space = TypeParam;
  const Material rubber{.friction = 0, .restitution = 0.5F};
  for (const float mass : {0.03F, 0.1F, 10.0F, 10.5F}) {
    for (const float phase : phases) {
      BasicRig<Space> rig({.gravity = {}});
      const BodyId flipper = rig.add({.position = {0.04, 0}, .mass = {.mass = mass}},
                                     {.shape = box<Space>({0.04F, 0.006F, 0.01F}), .material = rubber});
      rig.hinge(the_world, flipper, {}, {.limit = {0, 1}, .motor = {0.1F, -20}});
      const BodyId shot = rig.add(
          {.position = {0.06, 0.02 + 8 * dt * (2 + phase)}, .linear_velocity = {0, -8}, .mass = {.mass = 0.08F}},
          {.shape = scenes::ball<Space>(0.0135F), .material = rubber});
      rig.run(6);
      EXPECT_NEAR(rig.linear(shot).y, 4, 0.5) << mass << ' ' << phase;
    }
  }
}

TYPED_TEST(HeavyLoads, ADroppedWeightDoesNotCrushALightCube) {
  for (const float mass : {100.0F, 1000.0F, 10000.0F}) {
    for (const float phase : phases) {
      BasicRig<TypeParam> rig;
      rig.add_floor();
      const BodyId light = rig.block({0, 0.5});
      ASSERT_TRUE(phase < 0.5F || rig.sleeps_within(1));
      const BodyId heavy = rig.block({0, 2 + 0.05 * phase}, mass);
      for (int step = 0; step < 240; ++step) {
        rig.run();
        ASSERT_GT(rig.place(heavy).y, 1.4) << mass << ' ' << phase;
      }
      EXPECT_EQ(rig.awake_count(), 0);
      EXPECT_NEAR(rig.place(light).y, 0.5, 0.02) << mass << ' ' << phase;
      EXPECT_NEAR(rig.place(heavy).y, 1.5, 0.02) << mass << ' ' << phase;
      EXPECT_TRUE(is_near(rig.place(heavy), {0, 1.5}, 0.05)) << mass << ' ' << phase;
    }
  }
}

TYPED_TEST(HeavyLoads, AWeightThatSlidesIntoALightCubeAtAWallIsStopped) {
  BasicRig<TypeParam> rig;
  rig.add_floor(ground<TypeParam>({.friction = 0}));
  rig.add({.kind = BodyKind::fixed, .position = {1, 0.5}});
  rig.block({0, 0.5});
  const BodyId heavy = rig.add({.position = {-1.3, 0.5}, .linear_velocity = {3, 0}, .mass = {.mass = 1000}},
                               cube<TypeParam>({.friction = 0}));
  for (int step = 0; step < 60; ++step) {
    rig.run();
    ASSERT_LT(rig.place(heavy).x, -0.9);
  }
}

TYPED_TEST(HeavyLoads, AColumnThatHasSaggedRisesWithoutALeap) {
  BasicRig<TypeParam> rig(sleepless<TypeParam>);
  rig.add_floor();
  // Each cube starts 4 mm into the one below.
  BodyId top;
  for (int i = 0; i < 14; ++i) top = rig.block({0, 0.496 + 0.996 * i});
  rig.run();
  ASSERT_LT(rig.place(top).y, 13.46);
  must(rig.set_mass(top, {.mass = 10}));
  for (int step = 0; step < 240; ++step) {
    rig.run();
    ASSERT_LT(rig.place(top).y, 13.505);
  }
  EXPECT_NEAR(rig.place(top).y, 13.5, 0.02);
}

/// Twenty links of 0.5 m and 1 kg, from the origin along x.
template <class Space>
struct HangingChain : BasicRig<Space> {
  enum class Kind { balls, hinges, rods };

  HangingChain(float last_mass, Kind kind, const Damping& damping = {}) {
    std::optional<BodyId> last;
    for (int i = 0; i < 20; ++i) {
      const BodyId link =
          this->add({.position = {0.5 * i + 0.25, 0}, .mass = {.mass = i == 19 ? last_mass : 1}, .damping = damping},
                    {.shape = box<Space>({0.25F, 0.05F, 0.05F}), .filter = {.group = -1}});
      const auto ends = this->about_z(last, link, {0.5 * i, 0});
      if (kind == Kind::rods) {
        joints.push_back(this->join(distance_joint<Space>({{last}, {link}}, last ? 0.5F : 0.25F)));
      } else {
        joints.push_back(this->join(kind == Kind::hinges ? hinge_joint(ends) : ball_joint(ends)));
      }
      links.push_back(last.emplace(link));
    }
    rest = stretch();
  }

  [[nodiscard]] double stretch() const {
    double sum = -rest;
    for (const JointId joint : joints) sum += this->gap(joint);
    return sum;
  }
  [[nodiscard]] double total_energy() const {
    double sum = 0;
    for (const BodyId link : links) sum += this->energy(link);
    return sum;
  }

  std::vector<BodyId> links;
  std::vector<JointId> joints;
  double rest = 0;
};

TYPED_TEST(HeavyLoads, ASwingingChainStretchesUnderHalfAPercentAndKeepsItsEnergy) {
  using Kind = typename HangingChain<TypeParam>::Kind;
  for (const Kind kind : {Kind::balls, Kind::hinges, Kind::rods}) {
    for (const float mass : {1.0F, 10.0F, 30.0F, 100.0F, 200.0F, 500.0F, 800.0F, 1000.0F}) {
      HangingChain<TypeParam> chain(mass, kind);
      double worst = 0;
      double most_energy = 0;
      for (int step = 0; step < 600; ++step) {
        chain.run();
        worst = std::max(worst, chain.stretch());
        most_energy = std::max(most_energy, chain.total_energy());
      }
      const double fall = g * (9.75 * mass + 90.25);
      EXPECT_LT(worst, 0.05) << mass;
      EXPECT_LT(most_energy, 0.01 * fall) << mass;
      // Each time that the chain snaps taut it shakes its links, faster than a step can follow.
      EXPECT_GT(chain.total_energy(), (mass < 100   ? -0.3
                                       : mass < 800 ? -0.15
                                                    : -0.05) *
                                          fall)
          << mass << ' ' << static_cast<int>(kind);
    }
  }
}

TYPED_TEST(HeavyLoads, ADampedChainSleepsAsOneAndWakesAsOne) {
  HangingChain<TypeParam> chain(100, HangingChain<TypeParam>::Kind::balls, {2, 2});
  while (chain.awake_count() == 20 && chain.step_count() < 1800) chain.run();
  EXPECT_EQ(chain.awake_count(), 0);
  EXPECT_TRUE(is_near(chain.place(chain.links.back()), {0, -9.75}, 0.1));
  must(chain.wake(chain.links[7]));
  EXPECT_EQ(chain.awake_count(), 20);
}

TYPED_TEST(HeavyLoads, AWeldedColumnHoldsAWeightAtItsSide) {
  for (const float mass : {1.0F, 3.0F, 10.0F, 15.0F, 30.0F, 100.0F}) {
    BasicRig<TypeParam> rig(sleepless<TypeParam>);
    std::optional<BodyId> last;
    for (int i = 0; i < 6; ++i) {
      const BodyId block = rig.block({0, 0.5 * i + 0.25}, 1, 0.5F);
      rig.join(weld_joint(rig.at(std::exchange(last, block), block, {0, 0.5 * i})));
    }
    const BodyId weight = rig.block({0.5, 2.75}, mass, 0.5F);
    rig.join(weld_joint(rig.at(last, weight, {0.25, 2.75})));
    rig.run(600);
    EXPECT_TRUE(is_near(rig.place(weight), {0.5, 2.75}, 0.02)) << mass;
    EXPECT_LT(angle_between(must(rig.pose(weight)).rotation, {}), degree) << mass;
  }
}

TYPED_TEST(HeavyLoads, ABridgeCarriesACrateAndComesToRest) {
  for (const double slack : {0.0, 0.02, -0.002}) {
    BasicRig<TypeParam> rig;
    std::vector<JointId> joints;
    std::optional<BodyId> last;
    for (int i = 0; i < 20; ++i) {
      const BodyId plank = rig.add({.position = {i - 9.5, 0}, .mass = {.mass = 5}, .damping = {0.5F, 0.5F}},
                                   {.shape = box<TypeParam>({0.5F, 0.1F, 1})});
      joints.push_back(rig.hinge(std::exchange(last, plank), plank, {i - 10.0, 0}));
    }
    joints.push_back(rig.hinge(last, the_world, {10, 0}));
    rig.change(joints.back(), [&](auto& def) { def.ends.b.frame.position.x -= 20 * slack; });
    const BodyId crate = rig.block({0.5, 0.7}, 100, 0.8F);
    EXPECT_TRUE(rig.sleeps_within(30)) << slack;
    EXPECT_GT(rig.place(crate).y, slack > 0 ? -2.0 : -0.2) << slack;
    for (const JointId joint : joints) EXPECT_LT(rig.gap(joint), 0.005) << slack;
  }
}

}  // namespace
}  // namespace cairn::test
