#include <algorithm>

#include "stage.hpp"

namespace cairn::test {
namespace {

/// For bodies that fell asleep by themselves, and for bodies created asleep, which have no pairs yet.
template <class Dimension, bool CreatedAsleep>
struct Sleepers {
  using Space = Dimension;

  static BasicBodyDef<Space> at(const PositionIn<Space>& position) {
    return {.position = position, .asleep = CreatedAsleep};
  }
};

template <class Kind>
using Waking = InSpace<Kind>;
using KindsOfSleeper =
    testing::Types<Sleepers<Space3, false>, Sleepers<Space3, true>, Sleepers<Space2, false>, Sleepers<Space2, true>>;
TYPED_TEST_SUITE(Waking, KindsOfSleeper);

template <class Space>
constexpr auto ways_to_take_support() {
  using S = BasicStage<Space>;
  using Change = Named<Status(S&, BodyId, Wake)>;
  return std::array{
      Change{"remove", [](S& s, BodyId b, Wake w) { return s.remove_body(b, w); }},
      Change{"disable", [](S& s, BodyId b, Wake w) { return s.set_enabled(b, false, w); }},
      Change{"teleport", [](S& s, BodyId b, Wake w) { return s.teleport(b, {{0, 100}}, w); }},
      Change{"filter", [](S& s, BodyId b, Wake w) { return s.set_filter(s.first_collider(b), {.mask = 0}, w); }},
      Change{"remove collider", [](S& s, BodyId b, Wake w) { return s.remove_collider(s.first_collider(b), w); }},
      Change{"disable collider", [](S& s, BodyId b, Wake w) { return s.set_enabled(s.first_collider(b), false, w); }},
      Change{"move collider",
             [](S& s, BodyId b, Wake w) { return s.set_local_pose(s.first_collider(b), {{0, -20}}, w); }},
      Change{"shrink",
             [](S& s, BodyId b, Wake w) { return s.set_shape(s.first_collider(b), scenes::ball<Space>(0.1F), w); }},
      Change{"make dynamic", [](S& s, BodyId b, Wake w) { return s.set_kind(b, BodyKind::dynamic, w); }},
  };
}

template <class Space>
BasicColliderDef<Space> shelf() {
  return {.shape = box<Space>({5, 0.5F, 5}), .position = {0, -0.5F}};
}

TYPED_TEST(Waking, FollowsTheLossOfSupport) {
  using Space = typename TypeParam::Space;
  const auto ways = ways_to_take_support<Space>();
  for (const auto& edit : ways) {
    for (const double spread : {0, 1}) {
      SCOPED_TRACE(testing::Message() << edit.name << (spread == 0 ? " under a column" : " under a row"));
      BasicStage<Space> stage;
      const BodyId support = stage.add_floor(shelf<Space>());
      std::vector<BodyId> cubes;
      for (const double i : {0, 1, 2})
        cubes.push_back(stage.add(TypeParam::at({1.5 * spread * i + 1, 0.5 + (1 - spread) * i})));
      stage.add({.kind = BodyKind::fixed, .position = {50, 0}}, shelf<Space>());
      const BodyId distant = stage.add(TypeParam::at({50, 0.5}));
      ASSERT_TRUE(stage.sleeps_within(2));
      must(edit.act(stage, support, Wake::yes));
      stage.run(30);
      // A support that falls too is still there for the column's soft contacts to spring back from.
      const double tolerance = &edit == &ways.back() ? 0.05 : 0.02;
      for (const BodyId body : cubes) EXPECT_NEAR(stage.linear(body).y, -4.905, tolerance);
      EXPECT_FALSE(stage.awake(distant));
      EXPECT_EQ(stage.count(SleepEventKind::wake), 3U);
    }
  }
}

TYPED_TEST(Waking, CanBeDeclinedWhenSupportIsUnloaded) {
  using Space = typename TypeParam::Space;
  const auto ways = ways_to_take_support<Space>();
  for (const auto& edit : std::span(ways).first(ways.size() - 1)) {
    SCOPED_TRACE(edit.name);
    BasicStage<Space> stage;
    const BodyId support = stage.add_floor(shelf<Space>());
    const BodyId body = stage.add(TypeParam::at({2, 0.5}));
    ASSERT_TRUE(stage.sleeps_within(1));
    must(edit.act(stage, support, Wake::no));
    stage.run(10);
    must(stage.add_body({.kind = BodyKind::fixed}, shelf<Space>(), Wake::no));
    stage.run(10);
    EXPECT_EQ(stage.count(SleepEventKind::wake), 0U);
    must(stage.wake(body));
    EXPECT_TRUE(stage.sleeps_within(1));
    EXPECT_NEAR(stage.place(body).y, 0.5, 0.005);
  }
}

TYPED_TEST(Waking, FollowsACorrectionOfWhatCarriedIt) {
  using Space = typename TypeParam::Space;
  for (const BodyKind kind : {BodyKind::fixed, BodyKind::kinematic, BodyKind::dynamic}) {
    for (const float drop : {0.03F, 0.3F, 50.0F}) {
      BasicStage<Space> stage;
      const BodyId ground = stage.add({.kind = BodyKind::fixed, .position = {0, -1}}, shelf<Space>());
      BasicBodyDef<Space> def = TypeParam::at({});
      def.kind = kind;
      const BodyId support = stage.add(def, shelf<Space>());
      const std::vector<BodyId> column = stage.add_column(3, TypeParam::at({0, 0.5}));
      ASSERT_TRUE(stage.sleeps_within(2));
      must(stage.remove_body(ground, Wake::no));
      must(stage.set_state(support, {.pose = {{0, -drop}}, .asleep = kind == BodyKind::dynamic}));
      stage.run(3);
      for (const BodyId body : column) EXPECT_NEAR(stage.linear(body).y, -3 * g * dt, 0.05) << drop;
    }
  }
}

TYPED_TEST(Waking, FollowsCorrectionsThatAreEachTooSmallToMatter) {
  using Space = typename TypeParam::Space;
  BasicStage<Space> stage;
  const BodyId lift = stage.add({.kind = BodyKind::kinematic}, shelf<Space>());
  const BodyId crate = stage.add(TypeParam::at({0, 0.5}));
  ASSERT_TRUE(stage.sleeps_within(1));
  for (int i = 1; i <= 100; ++i) {
    must(stage.set_state(lift, {.pose = {{0, -0.002 * i}}}));
    stage.run();
  }
  EXPECT_NEAR(stage.place(crate).y, 0.3, 0.005);
}

TYPED_TEST(Waking, FollowsACorrectionOfWhatItHangsFromOrThatIsPutIntoIt) {
  using Space = typename TypeParam::Space;
  BasicStage<Space> stage;
  const BodyId hook = stage.add({.kind = BodyKind::kinematic, .position = {0, 2}});
  const BodyId lamp = stage.add(TypeParam::at({}));
  must(stage.add_joint(ball_joint(must(stage.ends_at(hook, lamp, {{0, 2}}))), Wake::no));
  stage.add({.kind = BodyKind::fixed, .position = {20, 2}}, shelf<Space>());
  const BodyId crate = stage.add(TypeParam::at({20, 2.5}));
  ASSERT_TRUE(stage.sleeps_within(1));
  must(stage.set_state(hook, {.pose = {{0, 2.1}}}));
  EXPECT_TRUE(stage.awake(lamp) && !stage.awake(crate));
  must(stage.set_state(hook, {.pose = {{19.2, 2.6}}}));
  EXPECT_TRUE(stage.awake(crate));
}

TYPED_TEST(Waking, IsUndoneOrSparedByACorrectionOfItsOwnInAnyOrder) {
  using Space = typename TypeParam::Space;
  for (const double shift : {0.002, 0.05, 0.7, 30.0}) {
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    do {
      BasicStage<Space> stage;
      std::vector<BodyId> bodies = stage.add_column(3, TypeParam::at({0, 0.5}));
      bodies.push_back(stage.add({.kind = BodyKind::kinematic}, shelf<Space>()));
      ASSERT_TRUE(stage.sleeps_within(2));
      std::vector<BasicBodyState<Space>> truths;
      for (const BodyId body : bodies) {
        truths.push_back(must(stage.state(body)));
        truths.back().pose.position += PositionIn<Space>{shift, -shift};
      }
      for (const std::size_t i : order) must(stage.set_state(bodies[i], truths[i]));
      stage.run();
      for (const std::size_t i : order) ASSERT_EQ(must(stage.state(bodies[i])), truths[i]) << shift;
    } while (std::ranges::next_permutation(order).found);
  }
}

TYPED_TEST(Waking, IsNotCausedByACorrectionOfASleeperOnTop) {
  using Space = typename TypeParam::Space;
  BasicStage<Space> stage;
  stage.add_floor();
  const std::vector<BodyId> column = stage.add_column(3, TypeParam::at({0, 0.5}));
  ASSERT_TRUE(stage.sleeps_within(2));
  must(stage.set_state(column[2], {.pose = {{0.2, 2.5}}, .asleep = true}));
  stage.run();
  EXPECT_EQ(stage.count(SleepEventKind::wake), 0U);
}

TYPED_TEST(Waking, FollowsTheRemovalOfASleeperBeneath) {
  using Space = typename TypeParam::Space;
  BasicStage<Space> stage;
  stage.add_floor();
  const std::vector<BodyId> column = stage.add_column(4, TypeParam::at({0, 0.5}));
  ASSERT_TRUE(stage.sleeps_within(2));
  must(stage.remove_body(column[0]));
  stage.run(12);
  for (const BodyId body : std::span(column).subspan(1)) EXPECT_NEAR(stage.linear(body).y, -0.2 * g, 0.02);
}

TYPED_TEST(Waking, FollowsAPairRuleThatTakesSupport) {
  using Space = typename TypeParam::Space;
  for (const PairRule rule : {PairRule::ignore, PairRule::report}) {
    BasicStage<Space> stage;
    const BodyId floor = stage.add_floor();
    const BodyId body = stage.add(TypeParam::at({0, 0.5}));
    ASSERT_TRUE(stage.sleeps_within(1));
    must(stage.set_pair_rule(floor, body, rule));
    stage.run(30);
    EXPECT_NEAR(stage.linear(body).y, -4.905, 0.02);
  }
}

TYPED_TEST(Waking, TakesAWholePyramidInTheStepInWhichItIsStruck) {
  using Space = typename TypeParam::Space;
  for (const float phase : {0.0F, 0.4F, 0.8F}) {
    BasicStage<Space> stage;
    stage.add_floor();
    const std::vector<BodyId> blocks = stage.add_pyramid(14, TypeParam::at({0, 0.5}));
    const BodyId bystander = stage.add(TypeParam::at({16, 0.5}));
    ASSERT_TRUE(stage.sleeps_within(5));
    const BodyId shot = stage.add(
        {.position = {-3 - 10 * dt * phase, 0.6}, .linear_velocity = {10, 0}, .gravity_scale = 0}, ball<Space>());
    while (stage.awake_count() == 1 && stage.step_count() < 400) {
      ASSERT_EQ(stage.linear(shot).x, 10) << "it struck a sleeper";
      stage.run();
    }
    EXPECT_EQ(stage.awake_count(), 106U);
    EXPECT_EQ(stage.sleep_events().size(), 105U);
    EXPECT_GT(stage.place(shot).x, -1.3);
    stage.run(20);
    EXPECT_FALSE(stage.awake(bystander));
    EXPECT_NEAR(stage.place(blocks.back()).y, 13.5, 0.1);
  }
}

TYPED_TEST(Waking, GivesAStruckSleeperItsShareOfMomentum) {
  using Space = typename TypeParam::Space;
  for (const float phase : phases) {
    BasicStage<Space> stage({.gravity = {}});
    const BodyId target = stage.add(TypeParam::at({}), ball<Space>({.restitution = 1}));
    ASSERT_TRUE(stage.sleeps_within(1));
    stage.add({.position = {-2 - 5 * dt * phase, 0}, .linear_velocity = {5, 0}}, ball<Space>({.restitution = 1}));
    stage.run(30);
    EXPECT_NEAR(stage.linear(target).x, 5, 0.05) << phase;
  }
}

TYPED_TEST(Waking, IsNotCausedByANearMiss) {
  using Space = typename TypeParam::Space;
  BasicStage<Space> stage({.gravity = {}});
  stage.add(TypeParam::at({}));
  ASSERT_TRUE(stage.sleeps_within(1));
  stage.add({.position = {-3, 1.1}, .linear_velocity = {2, 0}});
  stage.run(180);
  EXPECT_EQ(stage.count(SleepEventKind::wake), 0U);
}

TYPED_TEST(Waking, ComesInTheStepInWhichKinematicSupportMoves) {
  using Space = typename TypeParam::Space;
  for (const float speed : {-5.0F, 1.0F}) {
    BasicStage<Space> stage;
    const BodyId lift = stage.add({.kind = BodyKind::kinematic}, shelf<Space>());
    stage.add_column(2, TypeParam::at({0, 0.5}));
    ASSERT_TRUE(stage.sleeps_within(2));
    must(stage.set_linear_velocity(lift, {0, speed}));
    stage.run();
    EXPECT_EQ(stage.count(SleepEventKind::wake), 2U);
  }
}

TYPED_TEST(Waking, FollowsAFixedBodyPutInTheWay) {
  using Space = typename TypeParam::Space;
  BasicStage<Space> stage({.gravity = {}});
  const BodyId body = stage.add(TypeParam::at({0, 0.3}));
  ASSERT_TRUE(stage.sleeps_within(1));
  stage.add_floor();
  stage.run(60);
  EXPECT_GT(stage.place(body).y, 0.49);
}

TYPED_TEST(Waking, FollowsAChangeOfGravityUnlessItIsTheSameOrDeclined) {
  using Space = typename TypeParam::Space;
  BasicStage<Space> stage;
  stage.add_floor();
  const BodyId first = stage.add(TypeParam::at({0, 0.5}));
  const BodyId second = stage.add(TypeParam::at({5, 0.5}));
  ASSERT_TRUE(stage.sleeps_within(1));
  must(stage.set_gravity(stage.gravity()));
  must(stage.set_gravity_scale(first, 1));
  must(stage.set_gravity({0, -5}, Wake::no));
  stage.run();
  EXPECT_EQ(stage.awake_count(), 0U);

  must(stage.set_gravity_scale(first, -1));
  stage.run(30);
  EXPECT_NEAR(stage.linear(first).y, 2.5, 0.02);
  EXPECT_FALSE(stage.awake(second));
  must(stage.set_gravity({0, 4}));
  stage.run(30);
  EXPECT_NEAR(stage.linear(second).y, 2, 0.02);
}

TEST(WakingByEdits, NeedsARealChangeAndCanBeDeclined) {
  // Each sets a value that a resting cube already has when `x` is 1, and another when it is 2.
  using Setter = Named<Status(Stage&, BodyId, ColliderId, float, Wake)>;
  const std::array setters{
      Setter{"mass", [](Stage& s, BodyId b, ColliderId, float x,
                        Wake w) { return s.set_mass(b, x == 1 ? MassDef{} : MassDef{x}, w); }},
      Setter{"gravity", [](Stage& s, BodyId b, ColliderId, float x, Wake w) { return s.set_gravity_scale(b, x, w); }},
      Setter{"locks", [](Stage& s, BodyId b, ColliderId, float x, Wake w) { return s.set_locks(b, {x > 1}, w); }},
      Setter{"dominance",
             [](Stage& s, BodyId b, ColliderId, float x, Wake w) { return s.set_dominance(b, x > 1 ? 1 : 0, w); }},
      Setter{"density", [](Stage& s, BodyId, ColliderId c, float x, Wake w) { return s.set_density(c, x, w); }},
      Setter{"material",
             [](Stage& s, BodyId, ColliderId c, float x, Wake w) { return s.set_material(c, {0.6F * x}, w); }},
      Setter{"shape", [](Stage& s, BodyId, ColliderId c, float x,
                         Wake w) { return s.set_shape(c, Box{{x / 2, 0.5F, 0.5F}}, w); }},
      Setter{"pose",
             [](Stage& s, BodyId, ColliderId c, float x, Wake w) { return s.set_local_pose(c, {{x - 1, 0, 0}}, w); }},
      Setter{"filter", [](Stage& s, BodyId, ColliderId c, float x,
                          Wake w) { return s.set_filter(c, {.mask = x > 1 ? 0 : ~0ULL}, w); }},
      Setter{"enabled", [](Stage& s, BodyId, ColliderId c, float x, Wake w) { return s.set_enabled(c, x == 1, w); }},
  };
  for (const Setter& setter : setters) {
    const auto wakes = [&](float x, Wake wake) {
      RestingCube stage;
      must(setter.act(stage, stage.body, stage.first_collider(stage.body), x, wake));
      must(stage.set_kind(stage.body, BodyKind::dynamic));
      must(stage.set_enabled(stage.floor, true));
      stage.run(2);
      return stage.awake(stage.body);
    };
    EXPECT_FALSE(wakes(1, Wake::yes)) << setter.name;
    EXPECT_FALSE(wakes(2, Wake::no)) << setter.name;
    EXPECT_TRUE(wakes(2, Wake::yes)) << setter.name;
  }
}

TEST(Sleepers, MovedWithoutWakingKeepTheirTouchWhileNothingIsAwake) {
  RestingCube stage;
  must(stage.teleport(stage.body, {{0.1, 0.5, 0}}, Wake::no));
  stage.run();
  EXPECT_EQ(stage.awake_count(), 0U);
  EXPECT_EQ(stage.touching().size(), 1U);
}

}  // namespace
}  // namespace cairn::test
