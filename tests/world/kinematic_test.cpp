#include "stage.hpp"

namespace cairn::test {
namespace {

constexpr BodyKind kinematic = BodyKind::kinematic;

TEST(Kinematic, MovesAtItsVelocityWhateverItMeets) {
  Stage stage;
  stage.add_floor();
  const BodyId crate = stage.add({.position = {2, 0.5, 0}, .mass = {.mass = 1000}});
  const BodyId pusher = stage.add({.kind = kinematic, .position = {0, 0.4, 0}, .linear_velocity = {2, 0, 0}});
  stage.run(120);
  EXPECT_TRUE(is_near(stage.place(pusher), {4, 0.4, 0}, 1e-4));
  EXPECT_EQ(stage.linear(pusher), (Vec3{2, 0, 0}));
  EXPECT_TRUE(is_near(stage.place(crate), {5, 0.5, 0}, 0.02));
}

TEST(Kinematic, IsAwakeOnlyWhileItMovesHoweverSlowly) {
  Stage stage;
  const BodyId body = stage.add({.kind = kinematic});
  stage.run();
  EXPECT_FALSE(stage.awake(body));
  must(stage.set_linear_velocity(body, {0.001F, 0, 0}));
  stage.run(120);
  EXPECT_NEAR(stage.place(body).x, 0.002, 1e-6);
  must(stage.set_linear_velocity(body, {}));
  stage.run();
  EXPECT_FALSE(stage.awake(body));
  EXPECT_EQ(stage.count(SleepEventKind::sleep) + stage.count(SleepEventKind::wake), 0U);
}

TEST(Kinematic, ReachesItsTargetInOneStepAndStops) {
  for (const float angle : {0.01F, 3.0F, 5.0F}) {
    Stage stage;
    const BodyId body = stage.add({.kind = kinematic}, {.position = {1, 0, 0}});
    const Pose target{{1, 20, 3}, turn_about({1, 2, 3}, angle)};
    must(stage.move_to(body, target));
    EXPECT_EQ(stage.place(body), Position{});
    for (const float seconds : {0.01F, dt}) {
      must(stage.step(seconds));
      EXPECT_TRUE(is_near(stage.place(body), target.position, 1e-5));
      EXPECT_LT(angle_between(must(stage.pose(body)).rotation, target.rotation), 1e-5);
    }
    EXPECT_EQ(stage.linear(body), Vec3{});
    EXPECT_FALSE(stage.awake(body));
  }
}

TEST(Kinematic, CarriesItsLoadFromTargetToTarget) {
  Stage stage;
  const BodyId lift = stage.add({.kind = kinematic}, ground());
  const BodyId load = stage.add({.position = {0, 0.5, 0}});
  ASSERT_TRUE(stage.sleeps_within(1));
  for (int i = 1; i <= 120; ++i) {
    const double travel = square(i * dt) / 2;
    must(stage.move_to(lift, {{travel, travel, 0}}));
    stage.run();
    ASSERT_TRUE(is_near(stage.place(load), {travel, travel + 0.5, 0}, 0.01));
  }
  EXPECT_EQ(stage.count(ContactEventKind::end), 0U);
}

TEST(Kinematic, CarriesItsLoadHoweverSlowly) {
  Stage stage;
  stage.add({.kind = kinematic, .linear_velocity = {0.02F, 0, 0}}, ground());
  const BodyId load = stage.add({.position = {0, 0.5, 0}});
  stage.run(300);
  EXPECT_NEAR(stage.place(load).x, 0.1, 0.002);
}

TEST(Kinematic, TurnsItsLoadWithIt) {
  Stage stage;
  stage.add({.kind = kinematic, .angular_velocity = {0, pi / 4, 0}}, ground());
  const BodyId load =
      stage.add({.position = {2, 0.5, 0}, .linear_velocity = {0, 0, -pi / 2}, .angular_velocity = {0, pi / 4, 0}});
  stage.run(120);
  EXPECT_TRUE(is_near(stage.place(load), {0, 0.5, -2}, 0.03));
  EXPECT_NEAR(stage.angular(load).y, pi / 4, 0.01);
}

TEST(Kinematic, AloneTakesATargetAndOnlyDynamicBodiesSleep) {
  Stage stage;
  const BodyId fixed = stage.add_floor();
  for (const Status& status :
       {stage.move_to(fixed, {}), stage.move_to(stage.add({}), {}), stage.set_linear_velocity(fixed, {1, 0, 0}),
        stage.set_angular_velocity(fixed, {0, 0, 1}), stage.sleep(fixed),
        stage.sleep(stage.add({.kind = kinematic}))}) {
    EXPECT_TRUE(refused(status, ErrorCode::wrong_body_kind));
  }
}

}  // namespace
}  // namespace cairn::test
