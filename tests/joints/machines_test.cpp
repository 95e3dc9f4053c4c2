// Motors, limits and ropes under loads far above their own bodies' weight, which must leave the dynamics true.
#include "cairn/ragdoll.hpp"
#include "joints/rig.hpp"
#include "support/random.hpp"

namespace cairn::test {
namespace {

template <class Space>
using Machines = InSpace<Space>;
TYPED_TEST_SUITE(Machines, Spaces);

TYPED_TEST(Machines, ACraneWinchesTwentyTonnesByALightHook) {
  using Space = TypeParam;
  BasicRig<Space> rig;
  rig.add_floor();
  const BodyId boom = rig.add({.position = {6, 14}, .mass = {.mass = 1500}}, {.shape = box<Space>({6, 0.3F, 0.3F})});
  const BodyId hook = rig.block({12, 6}, 50, 0.4F);
  const BodyId load = rig.block({12, 1}, 20000, 2);
  const JointId luff = rig.hinge(the_world, boom, {0, 14}, {.motor = {2e7F, 0.1F, 0}});
  const JointId rope = rig.join(rope_joint<Space>({{boom, {{6, 0}}}, {hook}}, 8));
  for (const double x : {-1.0, 1.0}) rig.join(rope_joint<Space>({{hook}, {load, {{x, 1}}}}, std::sqrt(17.0F)));
  for (int step = 1; step <= 300; ++step) {
    must(rig.set_limit(rope, JointCoordinate::distance, {.high = 8 - dt * static_cast<float>(step)}));
    rig.run();
  }
  rig.run(300);
  EXPECT_TRUE(is_near(rig.place(load), {12, 6}, 0.05));
  const float torque = g * (6 * 1500 + 12 * 20050);
  EXPECT_NEAR(rig.read(luff).motors.angular[0], torque, 0.005 * torque);
}

TYPED_TEST(Machines, AMotorLiftsUpToItsRatingThroughALightLink) {
  for (const float share : {0.95F, 1.05F}) {
    BasicRig<TypeParam> rig;
    const BodyId ram = rig.block({}, 1, 0.2F);
    const BodyId load = rig.block({0, -2}, 4999);
    auto def = weld_joint(rig.at(the_world, ram, {}));
    def.linear[1] = {.motor = {share * 5000 * g, 1}};
    const JointId lift = rig.join(def);
    rig.join(distance_joint<TypeParam>({{ram}, {load}}, 2));
    rig.run(60);
    EXPECT_NEAR(rig.linear(load).y, (share - 1) * g, 0.005);
    EXPECT_NEAR(rig.read(lift).motors.linear[1], share * 5000 * g, 1);
  }
}

TYPED_TEST(Machines, AServoBrakesInTimeForAllThatItMoves) {
  BasicRig<TypeParam> rig(in_orbit<TypeParam>);
  const BodyId link = rig.block({0.5, 0}, 1, 0.3F);
  const JointId servo = rig.hinge(the_world, link, {}, {.motor = {2000, 0, 1.5F}});
  rig.hinge(link, rig.block({2, 0}, 500), {1, 0}, {.motor = {1e5F, 0, 0}});
  for (int step = 0; step < 300; ++step) {
    rig.run();
    ASSERT_LT(rig.angle(servo), 1.51) << step;
  }
  EXPECT_NEAR(rig.angle(servo), 1.5, 1e-3);
}

TYPED_TEST(Machines, ALimitStopsAHeavyLoadThroughALightLink) {
  BasicRig<TypeParam> rig;
  const BodyId link = rig.block({0.5, 0}, 1, 0.3F);
  const JointId first = rig.hinge(the_world, link, {}, {.limit = {-0.3F, 0.3F}});
  const JointId second = rig.hinge(link, rig.block({2, 0}, 2000), {1, 0}, {.limit = {-0.2F, 0.2F}});
  ASSERT_TRUE(rig.sleeps_within(5));
  EXPECT_NEAR(rig.angle(first), -0.3, 0.003);
  EXPECT_NEAR(rig.angle(second), -0.2, 0.003);
}

TYPED_TEST(Machines, AHeavyStackWeighsTrueOnALiftAndFallsFreelyWithoutIt) {
  BasicRig<TypeParam> rig;
  const BodyId platform =
      rig.add({.position = {0, -0.5}, .mass = {.mass = 10}}, {.shape = box<TypeParam>({2, 0.5F, 2})});
  auto def = weld_joint(rig.at(the_world, platform, {}));
  def.linear[1] = {.motor = {3011 * (g + 2), 100}};
  const JointId lift = rig.join(def);
  rig.block({0, 0.5});
  const BodyId top = rig.block({0, 1.5}, 3000);
  rig.run(30);
  const float speed = rig.linear(top).y;
  rig.run(60);
  EXPECT_NEAR(rig.linear(top).y - speed, 2, 0.01);
  must(rig.remove_joint(lift));
  rig.run(60);
  EXPECT_NEAR(rig.linear(top).y - speed, 2 - g, 0.01);
}

TYPED_TEST(Machines, ABlowPassesThroughALightBodyWithItsMomentum) {
  BasicRig<TypeParam> rig(in_orbit<TypeParam>);
  const BodyId first = rig.add({.position = {-1.5}, .linear_velocity = {4}, .mass = {.mass = 3000}});
  const BodyId light = rig.block({});
  const BodyId last = rig.block({1}, 1000);
  rig.run(60);
  for (const BodyId body : {first, light, last}) EXPECT_NEAR(rig.linear(body).x, 12000.0 / 4001, 0.01);
  EXPECT_NEAR(rig.place(last).x - rig.place(first).x, 2, 0.02);
}

TYPED_TEST(Machines, FrictionHoldsOrBrakesAHeavyCubeOnALightOne) {
  for (const float slope : {0.3F, 0.5F}) {
    BasicRig<TypeParam> rig({.gravity = {slope * g, -g}});
    rig.add_floor(ground<TypeParam>({.friction = 2}));
    const Material surface{.friction = 0.4F};
    rig.add({.position = {0, 0.1}, .mass = {.mass = 1}}, {.shape = box<TypeParam>({5, 0.1F, 2}), .material = surface});
    const BodyId top = rig.add({.position = {0, 0.7}, .mass = {.mass = 5000}}, cube<TypeParam>(surface));
    rig.run(30);
    const float speed = rig.linear(top).x;
    rig.run(60);
    EXPECT_NEAR(rig.linear(top).x - speed, std::max(slope - 0.4F, 0.0F) * g, 0.02) << slope;
    EXPECT_TRUE(slope > 0.4F || rig.place(top).x < 0.01);
  }
}

TYPED_TEST(Machines, ASpringOfAFrequencyMakesNoEnergyAsItsBodiesTurn) {
  using Space = TypeParam;
  Random random(3);
  for (int trial = 0; trial < 10; ++trial) {
    BasicRig<Space> rig;
    const auto place = [&](double x, double y) { return project<Space>(Position{x, y, random.between(-0.3F, 0.3F)}); };
    const BodyId link = rig.add({.position = place(-0.5, 0), .mass = {.mass = 1.2F}},
                                {.shape = box<Space>({0.12F, 0.04F, 0.03F}), .filter = {.group = -1}});
    const BodyId load = rig.add({.position = place(-0.3, -0.4), .mass = {.mass = 28}},
                                {.shape = box<Space>({0.2F, 0.2F, 0.1F}), .filter = {.group = -1}});
    rig.join(ball_joint(rig.at(the_world, link, place(-0.25, 0))));
    const auto hook = place(-0.4, -0.2);
    rig.join(spring_joint<Space>({rig.at(link, load, hook).a, {load}},
                                 static_cast<float>(length(hook - rig.place(load))),
                                 spring_of_frequency(5, 0.05F * static_cast<float>(trial))));
    const double start = rig.energy(link) + rig.energy(load);
    for (int step = 0; step < 600; ++step) {
      rig.run();
      ASSERT_LT(rig.energy(link) + rig.energy(load), start + 29 * g * 0.02) << trial << ' ' << step;
    }
  }
}

TYPED_TEST(Machines, ARagdollSleepsThoughTheStepsVary) {
  Random random(8);
  for (const auto& [slowest, fastest] : {std::pair(45.0F, 75.0F), {30, 240}}) {
    for (int trial = 0; trial < 6; ++trial) {
      BasicRig<TypeParam> rig;
      rig.add_floor();
      must(BasicRagdoll<TypeParam>::add(rig, choose<TypeParam>(humanoid(), humanoid_2d()),
                                        {.body = {.position = {0, 0.3}, .linear_velocity = {random.between(-1, 1)}}}));
      for (int step = 0; step < 1500 && rig.awake_count() > 0; ++step)
        must(rig.step(1 / random.between(slowest, fastest)));
      EXPECT_EQ(rig.awake_count(), 0) << slowest << ' ' << trial;
    }
  }
}

TYPED_TEST(Machines, ARagdollThatIsThrownAtARailStaysInOnePiece) {
  for (const float speed : {10.0F, 30.0F, 60.0F}) {
    for (const float phase : phases) {
      BasicRig<TypeParam> rig;
      rig.add({.kind = BodyKind::fixed, .position = {0, 0.7 + phase}}, {.shape = box<TypeParam>({0.05F, 0.05F, 3})});
      const auto doll =
          must(BasicRagdoll<TypeParam>::add(rig, choose<TypeParam>(humanoid(), humanoid_2d()),
                                            {.body = {.position = {-1.0 - phase, 0.3}, .linear_velocity = {speed}}}));
      for (int step = 0; step < 30; ++step) {
        rig.run();
        for (const JointId joint : doll.joints().subspan(1))
          ASSERT_LT(rig.gap(joint), 0.1) << speed << ' ' << phase << ' ' << step;
      }
    }
  }
}

TYPED_TEST(Machines, OneMotorOrLimitIsChangedAsTheWholeJointWouldBe) {
  std::array<BasicRig<TypeParam>, 2> rigs;
  JointId joint;
  for (BasicRig<TypeParam>& rig : rigs) {
    joint = rig.hinge(the_world, rig.block({0, -1}), {});
    ASSERT_TRUE(rig.sleeps_within(1));
  }
  for (const auto& [motor, limit] :
       {std::pair(Motor{50, 1}, Limit{}), {{50, 2}, {-1, 0.6F}}, {{}, {-1, 0.6F}}, {{5, 0, 1}, {0.2F, 0.2F}}}) {
    must(rigs[0].set_motor(joint, JointCoordinate::angular_x, motor));
    must(rigs[0].set_limit(joint, JointCoordinate::angular_x, limit));
    rigs[1].change(joint, [&](auto& def) { def.angular[0] = {.limit = limit, .motor = motor}; });
    EXPECT_EQ(must(rigs[0].joint_axis(joint, JointCoordinate::angular_x)), must(rigs[1].joint_def(joint)).angular[0]);
    for (BasicRig<TypeParam>& rig : rigs) rig.run(20);
    EXPECT_EQ(rigs[0].hash(), rigs[1].hash());
  }
  const std::uint64_t hash = rigs[0].hash();
  EXPECT_TRUE(
      refused(rigs[0].set_motor(joint, JointCoordinate::angular_x, {-1}), ErrorCode::invalid_argument, "force"));
  EXPECT_TRUE(
      refused(rigs[0].set_limit(joint, JointCoordinate::distance, {0, 0}), ErrorCode::invalid_argument, "zero"));
  EXPECT_TRUE(refused(rigs[0].set_motor(joint, JointCoordinate::coupling, {1}), ErrorCode::invalid_argument, "kind"));
  EXPECT_TRUE(refused(rigs[0].set_limit(joint, JointCoordinate{9}, {}), ErrorCode::invalid_argument, "coordinate"));
  EXPECT_EQ(rigs[0].hash(), hash);
  EXPECT_EQ(rigs[0].joint_axis(joint, JointCoordinate::linear_z).ok(), TypeParam::dimensions == 3);
}

TYPED_TEST(Machines, AMotorTellsItsOwnForceApartFromASpringsAndALimits) {
  BasicRig<TypeParam> rig(sleepless<TypeParam>);
  auto def = weld_joint(rig.at(the_world, rig.block({}, 10), {}));
  def.linear[1] = {.limit = {-1, 0.5F}, .spring = {40, 0}, .rest = 1, .motor = {500, 0, 0}};
  const JointId joint = rig.join(def);
  rig.run(60);
  EXPECT_NEAR(rig.read(joint).motors.linear[1], 10 * g - 40, 0.1);
  must(rig.set_motor(joint, JointCoordinate::linear_y, {500, 1}));
  rig.run(60);
  EXPECT_NEAR(rig.read(joint).motors.linear[1], 500, 0.1);
  EXPECT_NEAR(rig.read(joint).force.y, 10 * g, 0.1);
  must(rig.set_motor(joint, JointCoordinate::linear_y, {}));
  EXPECT_EQ(rig.read(joint).motors.linear[1], 0);
}

}  // namespace
}  // namespace cairn::test
