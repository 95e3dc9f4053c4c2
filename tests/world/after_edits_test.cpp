// What an edit must not leave behind: old time at rest, old contacts, an old target.
#include "stage.hpp"

namespace cairn::test {
namespace {

TEST(AfterAnEdit, ARestedBodyThatLosesItsSupportFallsEvenInWeakGravity) {
  constexpr float gravity = 1.62F;
  Stage stage({.gravity = {0, -gravity, 0}});
  stage.add_floor();
  const BodyId lower = stage.add({.position = {0, 0.5, 0}, .can_sleep = false});
  const BodyId upper = stage.add({.position = {0, 1.5, 0}});
  stage.run(60);
  must(stage.remove_body(lower));
  stage.run(30);
  EXPECT_NEAR(stage.linear(upper).y, -gravity / 2, 0.02);
}

TEST(AfterAnEdit, SleepingABodyThatWasTakenAwayDoesNotFreezeThePileItLeft) {
  Stage stage;
  stage.add_floor();
  const std::vector<BodyId> column = stage.add_column(2);
  stage.run(10);
  must(stage.teleport(column[0], {{30, 0.5, 0}}));
  must(stage.sleep(column[0]));
  stage.run(60);
  EXPECT_NEAR(stage.place(column[1]).y, 0.5, 0.01);
}

TEST(AfterAnEdit, APairThatOnlyReportsHasNoForce) {
  RestingCube stage;
  must(stage.set_pair_rule(stage.floor, stage.body, PairRule::report));
  stage.run(2);
  const std::vector<ContactPoint> points = stage.contact_points(stage.body);
  ASSERT_FALSE(points.empty());
  for (const ContactPoint& point : points) EXPECT_EQ(point.force, 0);
}

TEST(AfterAnEdit, ATeleportedBodyDoesNotFlyBackToItsTarget) {
  Stage stage;
  const BodyId body = stage.add({.kind = BodyKind::kinematic});
  must(stage.move_to(body, {{0.1, 0, 0}}));
  must(stage.teleport(body, {{39, 0, 0}}));
  stage.run(2);
  EXPECT_EQ(stage.place(body).x, 39);
}

TEST(AfterAnEdit, ThatCannotMoveASleeperItSleepsOn) {
  RestingCube stage;
  must(stage.set_density(stage.first_collider(stage.floor), 5));
  must(stage.set_material(stage.first_collider(stage.floor), {.id = 7}));
  const BodyId trigger = stage.add({.kind = BodyKind::fixed, .position = {20, 5, 0}});
  must(stage.set_pair_rule(trigger, stage.body, PairRule::report));
  must(stage.teleport(trigger, {{0, 1, 0}}));
  stage.run(2);
  EXPECT_EQ(stage.count(SleepEventKind::wake), 0U);
}

TEST(AfterAnEdit, APairThatWakesInTheSameStepStaysOnce) {
  RestingCube stage;
  must(stage.set_reporting(stage.first_collider(stage.floor), {.stays = true}));
  stage.add({.position = {0, 1.5, 0}});
  stage.run();
  EXPECT_EQ(stage.count(ContactEventKind::stay), 1U);
}

TEST(RollingResistance, TakesTheRadiusOfTheBallAndNotOfTheGround) {
  const Material material{.rolling_resistance = 0.01F};
  Stage stage;
  stage.add({.kind = BodyKind::fixed, .position = {0, -500, 0}}, {.shape = Sphere{500}, .material = material});
  const BodyId body =
      stage.add({.position = {0, 0.1, 0}, .linear_velocity = {2, 0, 0}, .angular_velocity = {0, 0, -20}},
                {.shape = Sphere{0.1F}, .material = material});
  stage.run(60);
  EXPECT_NEAR(stage.linear(body).x, 2 - 0.01 * 9.81 * 5 / 7, 0.03);
}

}  // namespace
}  // namespace cairn::test
