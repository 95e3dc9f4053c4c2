// Heavy loads that pass through contacts and joints at once.
#include "joints/rig.hpp"

namespace cairn::test {
namespace {

template <class Space>
using Crossings = InSpace<Space>;
TYPED_TEST_SUITE(Crossings, Spaces);

/// Planks of 2 kg between the corners, hinged to each other. Those of a bridge that is not `closed` hang from the
/// world.
template <class Space>
std::vector<JointId> add_planks(BasicRig<Space>& rig, const std::vector<Vec2>& corners, bool closed) {
  std::vector<BodyId> planks;
  for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
    const Vec2 middle = 0.5F * (corners[i] + corners[i + 1]);
    const Vec2 along = corners[i + 1] - corners[i];
    planks.push_back(rig.add({.position = {middle.x, middle.y},
                              .rotation = turn_by<Space>(std::atan2(along.y, along.x)),
                              .mass = {.mass = 2}},
                             {.shape = box<Space>({0.5F * std::hypot(along.x, along.y) - 0.01F, 0.04F, 1}),
                              .material = {.friction = 1},
                              .filter = {.group = -1}}));
  }
  std::vector<JointId> joints;
  std::optional<BodyId> last = closed ? std::optional(planks.back()) : the_world;
  for (std::size_t i = 0; i < planks.size(); ++i)
    joints.push_back(rig.hinge(std::exchange(last, planks[i]), planks[i], {corners[i].x, corners[i].y}));
  if (!closed) joints.push_back(rig.hinge(last, the_world, {corners.back().x, corners.back().y}));
  return joints;
}

template <class Space>
double sum_of_gaps(const BasicRig<Space>& rig, const std::vector<JointId>& joints) {
  double sum = 0;
  for (const JointId joint : joints) sum += rig.gap(joint);
  return sum;
}

TYPED_TEST(Crossings, ALongRopeBridgeKeepsItsLengthUnderARollingBall) {
  for (const float mass : {500.0F, 2000.0F}) {
    BasicRig<TypeParam> rig;
    std::vector<Vec2> corners;
    for (int i = -30; i <= 30; ++i)
      corners.push_back({0.5F * static_cast<float>(i), 0.002F * static_cast<float>(i * i)});
    const std::vector<JointId> joints = add_planks(rig, corners, false);
    const BodyId load =
        rig.add({.position = {-13, 2.03}, .mass = {.mass = mass}}, {.shape = scenes::ball<TypeParam>(0.6F)});
    int stretched_steps = 0;
    for (int step = 0; step < 360; ++step) {
      rig.run();
      stretched_steps += sum_of_gaps(rig, joints) > 0.005 * 30 ? 1 : 0;
      // Its 30.3 m reach no lower than a V that is 2.1 m deep.
      ASSERT_GT(rig.place(load).y, 1.8 - 2.1 + 0.6 - 0.1) << mass << ' ' << step;
    }
    EXPECT_LE(stretched_steps, 3) << mass;  // As it snaps taut.
  }
}

TYPED_TEST(Crossings, ATightTrackDrivesAtTheSpeedOfItsWheels) {
  using Space = TypeParam;
  std::vector<Vec2> corners;
  for (const float side : {1.0F, -1.0F}) {
    for (int i = 0; i < 10; ++i)
      corners.push_back({side * (0.3F * static_cast<float>(i) - 1.5F), 0.61F - side * 0.56F});
    for (int i = 0; i < 6; ++i) {
      const float angle = static_cast<float>(i) * pi / 6;
      corners.push_back({side * (1.5F + 0.56F * std::sin(angle)), 0.61F - side * 0.56F * std::cos(angle)});
    }
  }
  corners.push_back(corners.front());
  for (const float mass : {100.0F, 2000.0F}) {
    BasicRig<Space> rig;
    rig.add_floor();
    const std::vector<JointId> joints = add_planks(rig, corners, true);
    const BodyId hull = rig.add({.position = {0, 0.61}, .mass = {.mass = mass}},
                                {.shape = box<Space>({1, 0.1F, 0.5F}), .filter = {.group = -2}});
    if constexpr (Space::dimensions == 3)
      must(rig.set_locks(hull, {.linear_z = true, .angular_x = true, .angular_y = true}));
    for (const double x : {-1.5, 0.0, 1.5}) {
      const BodyId wheel =
          rig.add({.position = {x, 0.61}, .mass = {.mass = 20}},
                  {.shape = scenes::ball<Space>(0.5F), .material = {.friction = 1}, .filter = {.group = -2}});
      rig.hinge(hull, wheel, {x, 0.61}, {.motor = {5 * mass, -6}});
    }
    rig.run(60);
    const double start = rig.place(hull).x;
    rig.run(60);
    EXPECT_NEAR(rig.place(hull).x - start, 6 * 0.52, 0.2) << mass;  // Between the rim and the links' hinges.
    EXPECT_LT(sum_of_gaps(rig, joints), 0.005 * 9.5) << mass;
  }
}

TYPED_TEST(Crossings, AWallOfLightCratesBearsASlab) {
  for (const int count : {3, 5, 7}) {
    for (const float mass : {300.0F, 10000.0F}) {
      BasicRig<TypeParam> rig;
      rig.add_floor();
      for (int row = 0; row < count; ++row) {
        for (int i = 0; i < count; ++i) rig.block({0.52 * (i - 0.5 * (count - 1)), 0.25 + 0.5 * row}, 1, 0.5F);
      }
      const double height = 0.5 * count + 0.25;
      const BodyId slab = rig.add({.position = {0, height}, .mass = {.mass = mass}},
                                  {.shape = box<TypeParam>({0.26F * static_cast<float>(count), 0.25F, 0.25F})});
      for (int step = 0; step < 30; ++step) {
        rig.run();
        ASSERT_GT(rig.place(slab).y, height - 0.02) << count << ' ' << mass;
      }
      EXPECT_TRUE(rig.sleeps_within(3)) << count << ' ' << mass;
    }
  }
}

template <class Space>
std::vector<BodyId> add_welded_wall(BasicRig<Space>& rig, int count) {
  std::vector<BodyId> all;
  const auto weld = [&](int back, double x, double y) {
    auto def = weld_joint(rig.at(all[all.size() - 1 - back], all.back(), {x, y}));
    def.break_force = def.break_torque = 2e4F;
    rig.join(def);
  };
  for (int y = 0; y < count; ++y) {
    for (int x = 0; x < count; ++x) {
      all.push_back(rig.block({1.0 * x, y + 0.5}, 10));
      if (x > 0) weld(1, x - 0.5, y + 0.5);
      if (y > 0) weld(count, x, y);
    }
  }
  return all;
}

TYPED_TEST(Crossings, AWeldedWallThatIsSmashedGainsNoEnergy) {
  for (const int count : {4, 5, 8}) {
    for (const float speed : {12.0F, 25.0F, 40.0F}) {
      BasicRig<TypeParam> rig;
      rig.add_floor();
      std::vector<BodyId> all = add_welded_wall(rig, count);
      const std::size_t welds = rig.joint_count();
      all.push_back(rig.add({.position = {-3, 0.6 * count}, .linear_velocity = {speed, 0}, .mass = {.mass = 2000}},
                            {.shape = scenes::ball<TypeParam>(0.8F)}));
      const auto energy = [&] {
        double sum = 0;
        for (const BodyId body : all) sum += rig.energy(body);
        return sum;
      };
      const double start = energy();
      for (int step = 0; step < 40; ++step) {
        rig.run();
        ASSERT_LT(energy(), 1.001 * start) << count << ' ' << speed;
      }
      EXPECT_LT(rig.joint_count(), welds) << count << ' ' << speed;
    }
  }
}

}  // namespace
}  // namespace cairn::test
