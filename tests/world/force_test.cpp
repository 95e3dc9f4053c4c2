#include "stage.hpp"

namespace cairn::test {
namespace {

/// 2 kg, with moments of 0.5 kg·m² and its centre at (10, 1, 0).
struct Force : testing::Test {
  Stage stage{weightless};
  BodyId body = stage.add(
      {.position = {10, 0, 0}, .mass = {.mass = 2, .center = Vec3{0, 1, 0}, .inertia = Inertia{{0.5F, 0.5F, 0.5F}}}});

  void expect_velocity(const Vec3& linear, const Vec3& angular) const {
    EXPECT_TRUE(is_near(stage.linear(body), linear, 1e-4));
    EXPECT_TRUE(is_near(stage.angular(body), angular, 1e-4));
  }

  void push_every_way(BodyId target, const Vec3& push) {
    must(stage.apply_force(target, push));
    must(stage.apply_force(target, push, {1, 2, 3}));
    must(stage.apply_torque(target, push));
    must(stage.apply_impulse(target, push));
    must(stage.apply_impulse(target, push, {1, 2, 3}));
    must(stage.apply_angular_impulse(target, push));
  }
};

TEST_F(Force, AddsUpAndLastsForOneStep) {
  must(stage.apply_force(body, {100, 0, 0}));
  must(stage.apply_force(body, {20, 0, 0}));
  must(stage.apply_torque(body, {0, 0, 60}));
  expect_velocity({}, {});
  stage.run(3);
  expect_velocity({1, 0, 0}, {0, 0, 2});
}

TEST_F(Force, AtAPointTurnsTheBodyAboutItsCentre) {
  must(stage.apply_force(body, {0, 120, 0}, {10.25, 1, 0}));
  stage.run(3);
  expect_velocity({0, 1, 0}, {0, 0, 1});
}

TEST_F(Force, HeldForASecondGivesItsImpulseHoweverSmall) {
  for (int i = 0; i < 60; ++i) {
    must(stage.apply_force(body, {0.02F, 0, 0}));
    stage.run();
  }
  expect_velocity({0.01F, 0, 0}, {});
}

TEST_F(Force, ImpulsesActAtOnceInWorldAxes) {
  must(stage.teleport(body, {{10, 0, 0}, turn_about({0, 1, 0}, 1)}));
  must(stage.apply_impulse(body, {2, 0, 0}));
  expect_velocity({1, 0, 0}, {});
  must(stage.apply_impulse(body, {2, 0, 0}, {10, 0, 0}));
  expect_velocity({2, 0, 0}, {0, 0, 4});
  must(stage.apply_angular_impulse(body, {0, 0, -1}));
  expect_velocity({2, 0, 0}, {0, 0, 2});
}

TEST_F(Force, DoesNothingToFixedKinematicOrDisabledBodies) {
  for (const BodyDef& def : {BodyDef{.kind = BodyKind::fixed}, {.kind = BodyKind::kinematic}, {.enabled = false}}) {
    body = must(stage.add_body(def));
    push_every_way(body, {100, 200, 300});
    EXPECT_FALSE(stage.awake(body));
    must(stage.set_kind(body, BodyKind::dynamic));
    must(stage.set_enabled(body, true));
    stage.run();
    expect_velocity({}, {});
  }
}

TEST_F(Force, WakesTheBodyUnlessItIsZero) {
  must(stage.sleep(body));
  push_every_way(body, {});
  must(stage.set_linear_velocity(body, {}));
  must(stage.set_angular_velocity(body, {}));
  EXPECT_FALSE(stage.awake(body));
  const auto expect_woken = [&](const Status& status) {
    must(status);
    EXPECT_TRUE(stage.awake(body));
    must(stage.sleep(body));
  };
  const Vec3 push{0, 0, 1e-3F};
  expect_woken(stage.apply_force(body, push));
  expect_woken(stage.apply_force(body, push, {}));
  expect_woken(stage.apply_torque(body, push));
  expect_woken(stage.apply_impulse(body, push));
  expect_woken(stage.apply_impulse(body, push, {}));
  expect_woken(stage.apply_angular_impulse(body, push));
  expect_woken(stage.set_linear_velocity(body, push));
  expect_woken(stage.set_angular_velocity(body, push));
}

}  // namespace
}  // namespace cairn::test
