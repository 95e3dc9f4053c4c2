#include "stage.hpp"

namespace cairn::test {
namespace {

using enum ContactEventKind;

ColliderDef reporting(const Reporting& what, ColliderDef collider) {
  collider.reporting = what;
  return collider;
}

constexpr Reporting silent{.touches = false, .hits = false};

TEST(Events, OfALandingAreABeginAndAHitThatNameBothSides) {
  for (const float phase : phases) {
    SCOPED_TRACE(phase);
    Stage stage(weightless);
    const BodyId floor = stage.add_floor(ground({.id = 5}));
    const BodyId body = stage.add(
        {.position = {3, 1 + 6 * dt * phase, 4}, .linear_velocity = {0, -6, 0}, .mass = {.mass = 2}, .user_data = 1},
        {.material = {.id = 3}, .user_data = 2});
    stage.run(60);
    ASSERT_EQ(stage.logged().size(), 2U);
    const ContactEvent& first = stage.logged()[0];
    const ContactEvent& second = stage.logged()[1];
    EXPECT_EQ(first.kind, begin);
    EXPECT_EQ(second.kind, hit);
    for (const ContactEvent& event : {first, second}) {
      EXPECT_NEAR(static_cast<double>(event.step), 5.5, 0.5);
      EXPECT_EQ(side_of(event, body), (ContactSide{body, stage.first_collider(body), 1, 2, 3}));
      EXPECT_EQ(side_of(event, floor).material_id, 5U);
      EXPECT_TRUE(is_near(event.point, {3, 0, 4}, 0.06));
      EXPECT_TRUE(is_near(event.normal, {0, event.a.body == floor ? 1.0F : -1.0F, 0}, 1e-5));
    }
    EXPECT_NEAR(second.approach_speed, 6, 0.06);
    EXPECT_NEAR(second.impulse, 12, 0.6);
  }
}

TEST(Events, OfABounceAreABeginAHitAndAnEnd) {
  for (const float phase : phases) {
    SCOPED_TRACE(phase);
    Stage stage(weightless);
    stage.add_floor(ground({.restitution = 1}));
    stage.add({.position = {0, 1 + 6 * dt * phase, 0}, .linear_velocity = {0, -6, 0}}, ball({.restitution = 1}));
    stage.run(20);
    ASSERT_EQ(stage.logged().size(), 3U);
    EXPECT_NEAR(stage.logged()[1].impulse, 12, 0.2);
    const ContactEvent& last = stage.logged()[2];
    EXPECT_EQ(last, (ContactEvent{.kind = end, .step = last.step, .a = stage.logged()[0].a, .b = stage.logged()[0].b}));
  }
}

TEST(Events, IncludeAHitOnlyAboveTheHitSpeed) {
  for (const float phase : phases) {
    for (const float speed : {2.9F, 3.1F}) {
      Stage stage({.gravity = {}, .settings = {.hit_speed = 3}});
      stage.add_floor();
      stage.add({.position = {0, 1 + speed * dt * phase, 0}, .linear_velocity = {10, -speed, 0}});
      stage.run(30);
      EXPECT_EQ(stage.count(hit), speed > 3 ? 1U : 0U) << speed << " at " << phase;
    }
  }
}

TEST(Events, AreNotRaisedByANearMiss) {
  for (const float phase : phases) {
    Stage stage(weightless);
    stage.add_floor(cube());
    const BodyId body = stage.add({.position = {-3 - phase / 6, 1.04, 0}, .linear_velocity = {10, 0, 0}}, ball());
    stage.run(40);
    EXPECT_TRUE(stage.logged().empty()) << phase;
    EXPECT_TRUE(is_near(stage.linear(body), {10, 0, 0}, 1e-4)) << phase;
  }
}

TEST(Events, OfASlideAndOfSleepAreOneBegin) {
  RestingCube stage;
  must(stage.set_linear_velocity(stage.body, {8, 0, 0}));
  EXPECT_TRUE(stage.sleeps_within(3));
  stage.run(10);
  EXPECT_EQ(stage.logged().size(), 1U);
  EXPECT_EQ(stage.logged().at(0).step, 1U);
}

TEST(Events, StayInEachAwakeStepAndCarryTheWeight) {
  RestingCube stage(reporting({.stays = true}, cube()));
  const std::vector<ContactEvent> stays = stage.logged(stay);
  ASSERT_EQ(stays.size(), stage.step_count() - 1);
  EXPECT_NEAR(stays.back().impulse, g * dt, 1e-3);
  stage.run(10);
  EXPECT_EQ(stage.count(stay), stays.size());
  must(stage.wake(stage.body));
  stage.run(3);
  must(stage.set_reporting(stage.first_collider(stage.body), {}));
  stage.run(3);
  EXPECT_EQ(stage.count(stay), stays.size() + 3);
}

TEST(Events, AreThoseThatEitherSideAsksFor) {
  const auto kinds = [](const Reporting& of_floor, const Reporting& of_body) {
    Stage stage;
    stage.add_floor(reporting(of_floor, ground()));
    stage.add({.position = {0, 1, 0}}, reporting(of_body, ball()));
    stage.run(40);
    std::set<ContactEventKind> result;
    for (const ContactEvent& event : stage.logged()) result.insert(event.kind);
    return result;
  };
  EXPECT_TRUE(kinds(silent, silent).empty());
  EXPECT_EQ(kinds({.hits = false}, silent), std::set{begin});
  EXPECT_EQ(kinds(silent, {.touches = false}), std::set{hit});
  EXPECT_EQ(kinds({.touches = false, .hits = false, .stays = true}, {.hits = false}), (std::set{begin, stay}));
}

TEST(Events, EndExactlyThePairsWhoseBeginWasReported) {
  for (const bool at_first : {false, true}) {
    Stage stage;
    stage.add_floor(reporting(silent, ground()));
    const BodyId body = stage.add({.position = {0, 0.5, 0}}, reporting({.touches = at_first}, cube()));
    stage.run(5);
    must(stage.set_reporting(stage.first_collider(body), {.touches = !at_first}));
    stage.run(5);
    must(stage.set_linear_velocity(body, {0, 5, 0}));
    stage.run(10);
    EXPECT_EQ(stage.logged().size(), at_first ? 2U : 0U);
  }
}

TEST(Events, BetweenBodiesThatAreNotDynamicNeedOptingIn) {
  for (const BodyKind kind : {BodyKind::fixed, BodyKind::kinematic}) {
    for (const bool opted : {false, true}) {
      Stage stage;
      const BodyId post = stage.add({.kind = kind});
      must(stage.set_reporting(stage.first_collider(post), {.non_dynamic = opted}));
      const BodyId mover =
          stage.add({.kind = BodyKind::kinematic, .position = {-2, 0, 0}, .linear_velocity = {4, 0, 0}});
      stage.run(60);
      EXPECT_EQ(stage.count(end), opted ? 1U : 0U);
      EXPECT_EQ(stage.logged().size(), opted ? 2U : 0U);
      EXPECT_TRUE(is_near(stage.place(mover), {2, 0, 0}, 1e-4));
    }
  }
}

TEST(Events, BetweenBodiesThatNeverMoveFollowTheirEdits) {
  Stage stage;
  stage.add_floor();
  const BodyId post = stage.add_floor(cube());
  stage.run();
  must(stage.set_reporting(stage.first_collider(post), {.non_dynamic = true}));
  stage.run();
  EXPECT_EQ(stage.count(begin), 1U);
  must(stage.teleport(post, {{0, 0.55, 0}}));
  stage.run();
  EXPECT_EQ(stage.count(end), 1U);
}

TEST(Contacts, OfABodyCarryItsWeightAsleepOrAwake) {
  RestingCube stage;
  for (int round = 0; round < 2; ++round) {
    const std::vector<ContactPoint> points = stage.contact_points(stage.body);
    ASSERT_EQ(points.size(), 4U);
    float force = 0;
    for (const ContactPoint& point : points) {
      EXPECT_EQ(point.self.body, stage.body);
      EXPECT_EQ(point.other.collider, stage.first_collider(stage.floor));
      EXPECT_TRUE(is_near(abs(point.point), {0.5, 0, 0.5}, 0.005));
      EXPECT_TRUE(is_near(point.normal, {0, 1, 0}, 1e-4));
      EXPECT_NEAR(point.separation, stage.place(stage.body).y - 0.5, 1e-4);
      force += point.force;
    }
    EXPECT_NEAR(force, g, 0.05);
    EXPECT_TRUE(is_near(stage.contact_points(stage.floor).at(0).normal, {0, -1, 0}, 1e-4));
    must(stage.wake(stage.body));
    stage.run();
  }
}

TEST(Contacts, AreWhereTheBodyNowIsAndOnlyWhileItTouches) {
  Stage stage;
  stage.add_floor();
  const BodyId body =
      stage.add({.position = {0, 0.5, 0}, .linear_velocity = {10, 0, 0}, .angular_velocity = {0, 0, -20}}, ball());
  EXPECT_TRUE(stage.contact_points(body).empty());
  stage.run(10);
  EXPECT_TRUE(is_near(stage.contact_points(body).at(0).point, {stage.place(body).x, 0, 0}, 0.01));
  must(stage.set_linear_velocity(body, {0, 3, 0}));
  stage.run(2);
  EXPECT_TRUE(stage.contact_points(body).empty());
}

}  // namespace
}  // namespace cairn::test
