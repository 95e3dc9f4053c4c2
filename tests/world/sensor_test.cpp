#include <algorithm>

#include "support/spaces.hpp"
#include "world/stage.hpp"

namespace cairn::test {
namespace {

using enum ContactEventKind;

template <class Space>
struct Sensors : testing::Test {
  static constexpr BasicWorldDef<Space> no_gravity{.gravity = {}};

  static BasicColliderDef<Space> zone(const Vec3& half_extents = {2, 2, 2}, Reporting reporting = {}) {
    return {.shape = box<Space>(half_extents), .reporting = reporting, .sensor = true};
  }

  static std::vector<BodyId> seen_by(const BasicStage<Space>& stage, BodyId sensor) {
    std::vector<ContactSide> sides(must(stage.colliders_touching(stage.first_collider(sensor), {})));
    must(stage.colliders_touching(stage.first_collider(sensor), sides));
    std::vector<BodyId> bodies(sides.size());
    std::ranges::transform(sides, bodies.begin(), &ContactSide::body);
    return bodies;
  }
};
TYPED_TEST_SUITE(Sensors, Spaces);

TYPED_TEST(Sensors, ReportInTheStepOfTheMotionAndPushNothing) {
  BasicStage<TypeParam> stage(this->no_gravity);
  const BodyId sensor = stage.add({.kind = BodyKind::fixed}, this->zone());
  const BodyId body = stage.add({.position = {-3.05, 0}, .linear_velocity = {6, 0}}, ball<TypeParam>());
  for (int step = 0; step < 70; ++step) {
    stage.run();
    EXPECT_EQ(this->seen_by(stage, sensor).size(), std::abs(stage.place(body).x) < 2.5 ? 1 : 0) << step;
  }
  EXPECT_TRUE(is_near(stage.linear(body), {6, 0}, 0));
  ASSERT_EQ(stage.logged().size(), 2);
  EXPECT_TRUE(side_of(stage.logged()[1], sensor).sensor);
  EXPECT_FALSE(side_of(stage.logged()[1], body).sensor);
}

TYPED_TEST(Sensors, WeighNothing) {
  BasicStage<TypeParam> stage;
  const BodyId body = stage.add({});
  const ColliderId zone = must(stage.add_collider(body, this->zone({1, 1, 0.5F})));
  EXPECT_NEAR(must(stage.mass_properties(body)).mass, 1, 1e-6);
  must(stage.set_sensor(zone, false));
  EXPECT_NEAR(must(stage.mass_properties(body)).mass, 4001, 0.01);
}

TYPED_TEST(Sensors, CatchAFastBallOnceFromEveryOffset) {
  for (int offset = 0; offset < 100; ++offset) {
    BasicStage<TypeParam> stage(this->no_gravity);
    stage.add({.kind = BodyKind::fixed}, this->zone({0.1F, 2, 2}));
    stage.add({.position = {-1 - offset / 60.0, 0}, .linear_velocity = {100, 0}},
              {.shape = scenes::ball<TypeParam>(0.25F)});
    stage.run(5);
    EXPECT_EQ(stage.count(begin), 1) << offset;
    EXPECT_EQ(stage.count(end), 1) << offset;
  }
}

TYPED_TEST(Sensors, SeeWhereABouncingBallWentAndNotWhereItWasHeaded) {
  using Space = TypeParam;
  for (const float phase : phases) {
    BasicStage<Space> stage(this->no_gravity);
    const BodyId before = stage.add({.kind = BodyKind::fixed, .position = {-0.2, 0}}, this->zone({0.05F, 2, 2}));
    stage.add({.kind = BodyKind::fixed, .position = {0.3, 0}}, this->zone({0.05F, 2, 2}));
    const BodyId wall =
        stage.add({.kind = BodyKind::fixed}, {.shape = box<Space>({0.01F, 2, 2}), .material = {.restitution = 1}});
    stage.add({.position = {-1 - 3 * phase, 0}, .linear_velocity = {200, 0}},
              {.shape = scenes::ball<Space>(0.1F), .material = {.restitution = 1}});
    stage.run(4);
    std::set<BodyId> met;
    for (const auto& event : stage.logged(begin)) met.insert(std::min(event.a.body, event.b.body));
    EXPECT_EQ(met, (std::set{before, wall})) << phase;
  }
}

TYPED_TEST(Sensors, SeeOnlyDynamicBodiesUnlessTheyAsk) {
  for (const BodyKind kind : {BodyKind::fixed, BodyKind::kinematic, BodyKind::dynamic}) {
    BasicStage<TypeParam> stage(this->no_gravity);
    const BodyId fixed = stage.add({.kind = BodyKind::fixed, .position = {-1.5, 0}});
    const BodyId mover = stage.add({.kind = BodyKind::kinematic, .position = {1.5, 0}});
    const BodyId dynamic = stage.add({});
    const BodyId other = stage.add({.kind = BodyKind::kinematic, .position = {0, 3}}, this->zone());
    const BodyId sensor = stage.add({.kind = kind}, this->zone());
    const auto seen_with = [&](Reporting reporting) {
      must(stage.set_reporting(stage.first_collider(sensor), reporting));
      stage.run(40);
      return this->seen_by(stage, sensor);
    };
    EXPECT_EQ(seen_with({}), std::vector{dynamic});
    EXPECT_EQ(seen_with({.non_dynamic = true}), (std::vector{fixed, mover, dynamic}));
    EXPECT_EQ(seen_with({.sensors = true}), (std::vector{dynamic, other}));
  }
}

TYPED_TEST(Sensors, SeeSleepersAndWakeNone) {
  BasicStage<TypeParam> stage;
  const BodyId early = stage.add({.position = {-1, 0}, .asleep = true});
  const BodyId sensor = stage.add({.kind = BodyKind::kinematic}, this->zone());
  stage.run();
  const BodyId late = stage.add({.position = {1, 0}, .asleep = true});
  const BodyId far = stage.add({.position = {10, 0}, .asleep = true});
  stage.run();
  EXPECT_EQ(this->seen_by(stage, sensor), (std::vector{early, late}));
  must(stage.move_to(sensor, {.position = {10, 0}}));
  stage.run(3);
  EXPECT_EQ(this->seen_by(stage, sensor), std::vector{far});
  must(stage.remove_body(sensor));
  stage.run();
  EXPECT_EQ(stage.count(end), 3);
  EXPECT_EQ(stage.count(SleepEventKind::wake), 0);
}

TYPED_TEST(Sensors, EveryWayOfLeavingEndsEachPairOnceAndSleepIsNone) {
  using Scene = BasicRestingCube<TypeParam>;
  const std::vector<Named<Status(Scene&)>> ways{
      {"removed", [](Scene& s) { return s.remove_body(s.body); }},
      {"collider removed", [](Scene& s) { return s.remove_collider(s.first_collider(s.body)); }},
      {"teleported", [](Scene& s) { return s.teleport(s.body, {.position = {0, 20}}); }},
      {"teleported asleep", [](Scene& s) { return s.teleport(s.body, {.position = {0, 20}}, Wake::no); }},
      {"disabled", [](Scene& s) { return s.set_enabled(s.body, false); }},
      {"refiltered", [](Scene& s) { return s.set_filter(s.first_collider(s.body), {.mask = 0}); }},
  };
  for (const auto& [name, act] : ways) {
    Scene stage;
    stage.add({.kind = BodyKind::fixed}, this->zone());
    must(stage.wake(stage.body));
    ASSERT_TRUE(stage.sleeps_within(1));
    EXPECT_EQ(stage.count(begin), 2) << name;
    EXPECT_EQ(stage.count(end), 0) << name;
    must(act(stage));
    stage.run();
    EXPECT_EQ(stage.count(end), 2) << name;
    for (const auto& event : stage.logged(end)) side_of(event, stage.body);
  }
}

TYPED_TEST(Sensors, AClosedConcaveOneSeesWhatIsWhollyInside) {
  const std::vector<Vec3> corners{{-9, -5, -9}, {9, -5, -9}, {0, -5, 9}, {0, 9, 0}};
  const std::vector<std::uint32_t> faces{0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0};
  const std::vector<Vec2> outline{{-9, -5}, {0, 9}, {9, -5}};
  BasicStage<TypeParam> stage;
  const BodyId sensor =
      stage.add({.kind = BodyKind::fixed},
                {.shape = choose<TypeParam>(must(make_mesh(corners, faces)), must(make_chain(outline, {.loop = true}))),
                 .sensor = true});
  const BodyId body = stage.add({.position = {0, 12}});
  while (stage.place(body).y > 0) stage.run();
  EXPECT_EQ(this->seen_by(stage, sensor), std::vector{body});
  stage.run(60);
  EXPECT_EQ(stage.count(begin), 1);
  EXPECT_EQ(stage.count(end), 1);
}

TYPED_TEST(Sensors, OnAnAwakeBodyLoseAVisitorThatIsKnockedJustOut) {
  BasicStage<TypeParam> stage(this->no_gravity);
  const BodyId sensor = stage.add({.can_sleep = false}, {.shape = scenes::ball<TypeParam>(1), .sensor = true});
  const BasicColliderDef<TypeParam> pea{.shape = scenes::ball<TypeParam>(0.1F)};
  const BodyId visitor = stage.add({.position = {0.707, 0.707}, .can_sleep = false}, pea);
  stage.run(5);
  ASSERT_EQ(this->seen_by(stage, sensor), std::vector{visitor});
  const BodyId cue =
      stage.add({.kind = BodyKind::kinematic, .position = {0.5657, 0.5657}, .linear_velocity = {8.5F, 8.5F}}, pea);
  stage.run();
  must(stage.remove_body(cue));
  must(stage.set_linear_velocity(visitor, {}));
  stage.run();
  ASSERT_GT(length(stage.place(visitor)), 1.15);
  EXPECT_TRUE(this->seen_by(stage, sensor).empty());
}

}  // namespace
}  // namespace cairn::test
