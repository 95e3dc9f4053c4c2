#include <cmath>

#include "stage.hpp"

namespace cairn::test {
namespace {

Vec3 angular_momentum(const Stage& stage, BodyId body) {
  const Inertia inertia = must(stage.mass_properties(body)).inertia;
  const Quat axes = must(stage.pose(body)).rotation * inertia.axes;
  return rotate(axes, scale(inertia.moments, unrotate(axes, stage.angular(body))));
}

template <class Space>
using Flight = InSpace<Space>;
TYPED_TEST_SUITE(Flight, Spaces);

TYPED_TEST(Flight, FollowsAParabola) {
  BasicStage<TypeParam> stage;
  const BodyId body = stage.add({.linear_velocity = {3, 4}});
  stage.run(120);
  EXPECT_TRUE(is_near(stage.linear(body), {3, 4 - 2 * g}, 1e-3));
  // A first-order method errs by g·t·h/2, for substeps of h.
  EXPECT_TRUE(is_near(stage.place(body), {6, 8 - 2 * g}, g * dt / 4 + 1e-3));
}

TYPED_TEST(Flight, TakesStepsOfAnyLength) {
  BasicStage<TypeParam> stage;
  const BodyId body = stage.add({});
  for (const float seconds : {1e-6F, 0.004F, 1.0F, 0.096F}) must(stage.step(seconds));
  EXPECT_NEAR(stage.linear(body).y, -1.1 * g, 1e-3);
  EXPECT_EQ(stage.step_count(), 4U);
}

TYPED_TEST(Flight, ScalesGravityForEachBody) {
  BasicStage<TypeParam> stage({.gravity = {2, 0}});
  for (const float scale : {0.0F, 0.5F, -2.0F}) {
    const BodyId body = stage.add({.position = {0, 10 * scale}, .gravity_scale = scale});
    stage.run(60);
    EXPECT_NEAR(stage.linear(body).x, 2 * scale, 1e-3);
  }
}

TYPED_TEST(Flight, TurnsAtItsAngularVelocity) {
  BasicStage<TypeParam> stage({.gravity = {}});
  const BodyId body = stage.add({.angular_velocity = project_spin<TypeParam>({1, 2, 2})});
  stage.run(60);
  EXPECT_LT(angle_between(must(stage.pose(body)).rotation, turn_about<TypeParam>({1, 2, 2}, 3)), 1e-3);
}

TYPED_TEST(Flight, IsDampedExponentially) {
  for (const float rate : {0.5F, 3.0F}) {
    BasicStage<TypeParam> stage({.gravity = {}});
    const BodyId body =
        stage.add({.linear_velocity = {100, 0}, .angular_velocity = project_spin<TypeParam>({0, 0, 10})});
    must(stage.set_damping(body, {rate, rate / 2}));
    stage.run(60);
    EXPECT_NEAR(stage.linear(body).x / std::exp(-rate), 100, 2);
    EXPECT_NEAR(about_z(stage.angular(body)) / std::exp(-rate / 2), 10, 0.2);
  }
}

TYPED_TEST(Flight, KeepsToItsSpeedCapWhenABounceSqueezesItOut) {
  BasicStage<TypeParam> stage({.gravity = {}});
  const BasicColliderDef<TypeParam> rubber = ball<TypeParam>({.friction = 0, .restitution = 1});
  const BodyId bead =
      stage.add({.position = {0.1, 0}, .speed_limits = {.linear = 5}, .locks = {.linear_y = true}}, rubber);
  stage.add({.kind = BodyKind::kinematic, .position = {0, -1.05}, .linear_velocity = {0, 10}}, rubber);
  stage.run();
  EXPECT_GT(stage.place(bead).x, 0.1);
  EXPECT_LT(stage.place(bead).x, 0.1 + 5.001 * dt);
}

TYPED_TEST(Flight, KeepsToTheLowerOfItsOwnAndTheWorldsSpeedCaps) {
  BasicStage<TypeParam> stage({.gravity = {}, .settings = {.max_linear_speed = 10, .max_angular_speed = 6}});
  for (const float cap : {5.0F, 20.0F}) {
    const BodyId body = stage.add(
        {.position = {0, cap}, .linear_velocity = {30, 40}, .angular_velocity = project_spin<TypeParam>({0, 0, 50})});
    must(stage.set_speed_limits(body, {cap, cap}));
    stage.run();
    EXPECT_TRUE(is_near(stage.linear(body), min(cap, 10.0F) * VectorIn<TypeParam>{0.6F, 0.8F}, 1e-4));
    EXPECT_NEAR(about_z(stage.angular(body)), min(cap, 6.0F), 1e-4);
    EXPECT_NEAR(stage.place(body).x, 0.6 * min(cap, 10.0F) * dt, 1e-4);
  }
}

TEST(Flight, AboutTheMiddleAxisFlipsOverAndKeepsItsMomentum) {
  const ColliderDef book{.shape = Box{{0.1F, 0.3F, 0.5F}}};
  const auto lowest_alignment = [&](const Vec3& axis, bool gyroscopic) {
    Stage stage(weightless);
    const BodyId body = stage.add({.angular_velocity = 5 * axis + Vec3{0.05F, 0.05F, 0.05F}}, book);
    must(stage.set_gyroscopic(body, gyroscopic));
    const Vec3 momentum = angular_momentum(stage, body);
    float lowest = 1;
    for (int i = 0; i < 240; ++i) {
      stage.run();
      lowest = min(lowest, dot(axis, rotate(must(stage.pose(body)).rotation, axis)));
    }
    EXPECT_TRUE(is_near(angular_momentum(stage, body), momentum, 0.05 * length(momentum)));
    return lowest;
  };
  EXPECT_LT(lowest_alignment({0, 1, 0}, true), -0.95);
  EXPECT_GT(lowest_alignment({1, 0, 0}, true), 0.99);
  EXPECT_GT(lowest_alignment({0, 0, 1}, true), 0.99);
  EXPECT_GT(lowest_alignment({0, 1, 0}, false), 0.99);
}

TEST(Flight, OfASymmetricTopPrecessesAtEulersRate) {
  Stage stage(weightless);
  const BodyId top = stage.add({.angular_velocity = {1, 3, 0}, .mass = {.inertia = Inertia{{2, 3, 2}}}});
  stage.run(60);
  const float angle = 3 * (3.0F - 2) / 2;
  EXPECT_TRUE(is_near(unrotate(must(stage.pose(top)).rotation, stage.angular(top)),
                      {std::cos(angle), 3, -std::sin(angle)}, 0.03));
}

TEST(Flight, OfAFastThinRodGainsNoEnergy) {
  Stage stage(weightless);
  const BodyId rod = stage.add({.angular_velocity = {10, 60, 5}}, {.shape = Box{{0.02F, 1, 0.04F}}});
  const auto energy = [&] { return dot(stage.angular(rod), angular_momentum(stage, rod)); };
  const float before = energy();
  for (int i = 0; i < 60; ++i) {
    stage.run(10);
    ASSERT_LT(energy(), 1.02 * before);
  }
}

TEST(Locks, HoldEachWorldAxisAgainstEveryPush) {
  const std::array axes{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};
  const std::array linear{&AxisLocks::linear_x, &AxisLocks::linear_y, &AxisLocks::linear_z};
  const std::array angular{&AxisLocks::angular_x, &AxisLocks::angular_y, &AxisLocks::angular_z};
  for (std::size_t i = 0; i < 3; ++i) {
    Stage stage({.gravity = {1, 1, 1}});
    const BodyId body = stage.add({.rotation = turn_about({1, 2, 3}, 1), .linear_velocity = {1, 1, 1}},
                                  {.shape = Box{{0.3F, 0.5F, 0.7F}}, .density = 1});
    AxisLocks locks;
    locks.*linear[i] = locks.*angular[i] = true;
    must(stage.set_locks(body, locks));
    stage.add({.position = {-2, -2, -2}, .linear_velocity = {20, 22, 18}}, ball());
    must(stage.apply_impulse(body, {1, 1, 1}, {0.1, -0.2, 0.3}));
    must(stage.apply_torque(body, {5, 5, 5}));
    stage.run(30);
    EXPECT_GT(stage.count(ContactEventKind::hit), 0U);
    EXPECT_NEAR(dot(to_float(stage.place(body)), axes[i]), 0, 1e-6);
    EXPECT_EQ(dot(stage.linear(body), axes[i]), 0);
    EXPECT_EQ(dot(stage.angular(body), axes[i]), 0);
    EXPECT_GT(length(stage.linear(body)), 1);
    EXPECT_GT(length(stage.angular(body)), 0.1);
  }
}

TEST(Locks, ThatHoldABodyInTheFloorDoNotFlingIt) {
  const AxisLocks upright{.linear_y = true, .angular_x = true, .angular_y = true, .angular_z = true};
  for (const auto& [collider, locks] : {std::pair{ball(), AxisLocks{.linear_y = true}}, {cube(), upright}}) {
    for (const float phase : phases) {
      Stage stage;
      stage.add({.kind = BodyKind::fixed, .rotation = turn_about({1, 0, 2}, 1e-4F * phase)}, ground());
      const BodyId body =
          stage.add({.position = {phase, 0.45, 0}, .rotation = turn_about({1, 2, 3}, phase), .locks = locks}, collider);
      stage.run(10);
      EXPECT_TRUE(is_near(stage.place(body), {phase, 0.45, 0}, 1e-3)) << phase;
      EXPECT_TRUE(is_near(stage.angular(body), {}, 1e-3)) << phase;
    }
  }
}

TEST(Locks, LeaveTheTrueMomentAboutTheFreeAxis) {
  Stage stage(weightless);
  const BodyId body = stage.add({.rotation = turn_about({1, 0, 0}, 45 * degree),
                                 .mass = {.inertia = Inertia{{1, 1, 9}}},
                                 .locks = {.angular_x = true, .angular_y = true}});
  must(stage.apply_angular_impulse(body, {0, 0, 10}));
  stage.run(10);
  EXPECT_TRUE(is_near(stage.angular(body), {0, 0, 10 / ((1 + 9) / 2.0F)}, 1e-3));
}

}  // namespace
}  // namespace cairn::test
