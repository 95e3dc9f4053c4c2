#include <algorithm>

#include "stage.hpp"

namespace cairn::test {
namespace {

using enum ContactEventKind;

/// What the cube and the floor did, when it was dropped from just above.
PairRule outcome(Stage& stage, BodyId body) {
  const std::size_t begins = stage.count(begin);
  must(stage.teleport(body, {{0, 20, 0}}));
  stage.run();
  must(stage.teleport(body, {{0, 0.6, 0}}));
  must(stage.set_linear_velocity(body, {}));
  stage.run(45);
  if (stage.place(body).y > 0.49) return PairRule::collide;
  EXPECT_NEAR(stage.linear(body).y, -0.75 * g, 1e-3);
  return stage.count(begin) > begins ? PairRule::report : PairRule::ignore;
}

constexpr std::array rules{PairRule::collide, PairRule::report, PairRule::ignore};

struct Verdicts {
  PairRule rule = PairRule::collide;
  std::vector<std::array<ContactSide, 2>> asked{};

  ContactFilter filter() {
    return {[](void* context, const ContactSide& a, const ContactSide& b) {
              auto& self = *static_cast<Verdicts*>(context);
              self.asked.push_back({a, b});
              return self.rule;
            },
            this};
  }
};

TEST(Filter, NeedsEachCategoryInTheOtherMaskUnlessAGroupDecides) {
  struct Case {
    Filter a;
    Filter b;
    bool meet;
  };
  constexpr std::uint64_t top = 1ULL << 63;
  for (const Case& filters :
       {Case{{top, 2}, {6, top}, true}, Case{{top, 1}, {6, top}, false}, Case{{top, 2}, {6, top - 1}, false},
        Case{{1, 0, 3}, {1, 0, 3}, true}, Case{{1, 1, -3}, {1, 1, -3}, false}, Case{{1, 0, 3}, {1, 0, 4}, false},
        Case{{1, 1, -3}, {1, 1, -4}, true}}) {
    RestingCube stage;
    must(stage.set_filter(stage.first_collider(stage.floor), filters.a));
    must(stage.set_filter(stage.first_collider(stage.body), filters.b));
    EXPECT_EQ(outcome(stage, stage.body), filters.meet ? PairRule::collide : PairRule::ignore);
  }
}

// With many that avoid their like, the broad phase passes over whole parts of its BVH.
TEST(Filter, InAHeapOfDebrisLetsJustThoseMeetThatItShould) {
  const std::vector<Filter> filters{{.category = 2, .mask = 1},
                                    {.group = -3},
                                    {.category = 1, .mask = 2},
                                    {.category = 1ULL << 17, .mask = 1ULL << 40, .group = -70'000},
                                    {.category = 1ULL << 40, .mask = 1ULL << 17},
                                    {.category = 4, .mask = 0, .group = 5}};
  const auto meet = [](const Filter& a, const Filter& b) {
    return a.group != 0 && a.group == b.group ? a.group > 0 : (a.category & b.mask) != 0 && (b.category & a.mask) != 0;
  };
  for (const std::size_t count : {20, 400}) {
    for (std::size_t common = 0; common < filters.size(); ++common) {
      Stage stage({.gravity = {}});
      std::vector<Filter> given;
      std::size_t expected = 0;
      for (std::size_t i = 0; i < count; ++i) {
        const Filter& filter = filters[i % 9 == 0 ? i / 9 % filters.size() : common];
        expected += std::ranges::count_if(given, [&](const Filter& other) { return meet(filter, other); });
        given.push_back(filter);
        stage.add({.position = {0.001 * static_cast<double>(i), 0, 0}},
                  {.shape = Sphere{}, .filter = filter, .reporting = {.sensors = true}, .sensor = true});
      }
      stage.run();
      EXPECT_EQ(stage.count(begin), expected) << count << ' ' << common;
    }
  }
}

TEST(Filter, NeverPairsCollidersOfOneBody) {
  Stage stage(weightless);
  const BodyId body = must(stage.add_body({}, std::array{cube(), ball()}));
  stage.run(5);
  EXPECT_TRUE(stage.logged().empty());
  EXPECT_EQ(stage.place(body), Position{});
}

TEST(Filter, OrRuleLiftedWhileBodiesOverlapLetsThemMeetWithoutMoving) {
  using Barrier = Named<Status(Stage&, BodyId, BodyId, bool)>;
  for (const Barrier& barrier : {
           Barrier{"filter", [](Stage& s, BodyId a, BodyId,
                                bool up) { return s.set_filter(s.first_collider(a), {.mask = up ? 0U : 1U}); }},
           Barrier{"enabled",
                   [](Stage& s, BodyId a, BodyId, bool up) { return s.set_enabled(s.first_collider(a), !up); }},
           Barrier{"ignore",
                   [](Stage& s, BodyId a, BodyId b, bool up) { return s.set_pair_rule(a, b, rules[up ? 2 : 0]); }},
           Barrier{"report",
                   [](Stage& s, BodyId a, BodyId b, bool up) { return s.set_pair_rule(a, b, rules[up ? 1 : 0]); }},
       }) {
    SCOPED_TRACE(barrier.name);
    Stage stage(weightless);
    const BodyId floor = stage.add_floor();
    const BodyId body = stage.add({.position = {0, 0.3, 0}});
    must(barrier.act(stage, floor, body, true));
    ASSERT_TRUE(stage.sleeps_within(1));
    EXPECT_EQ(stage.place(body).y, 0.3);
    must(barrier.act(stage, floor, body, false));
    stage.run(30);
    EXPECT_GT(stage.place(body).y, 0.49);
    EXPECT_EQ(stage.count(begin), 1U);
  }
}

TEST(PairRule, ThatDoesLeastWinsAmongBodiesCollidersAndTheCallback) {
  RestingCube stage;
  Verdicts verdicts;
  must(stage.set_contact_filter(verdicts.filter()));
  for (const PairRule for_bodies : rules) {
    for (const PairRule for_colliders : rules) {
      for (const PairRule verdict : rules) {
        must(stage.set_pair_rule(stage.floor, stage.body, for_bodies));
        must(stage.set_pair_rule(stage.first_collider(stage.body), stage.first_collider(stage.floor), for_colliders));
        verdicts.rule = verdict;
        EXPECT_EQ(outcome(stage, stage.body), std::max({for_bodies, for_colliders, verdict}));
      }
    }
  }
}

TEST(PairRule, IsTheSameInEitherOrderAndCannotOverrideFilters) {
  RestingCube stage;
  must(stage.set_pair_rule(stage.floor, stage.body, PairRule::ignore));
  must(stage.set_pair_rule(stage.body, stage.floor, PairRule::collide));
  EXPECT_EQ(outcome(stage, stage.body), PairRule::collide);
  must(stage.set_filter(stage.first_collider(stage.body), {.mask = 0}));
  must(stage.set_pair_rule(stage.body, stage.floor, PairRule::report));
  EXPECT_EQ(outcome(stage, stage.body), PairRule::ignore);
  EXPECT_TRUE(refused(stage.set_pair_rule(stage.body, stage.body, PairRule::ignore), ErrorCode::invalid_argument));
}

TEST(PairRule, AgainstALevelOfManyCollidersWakesOnlyABodyThatIsNearOne) {
  for (const int count : {40, 70, 3000}) {
    Stage stage;
    std::vector<ColliderDef> tiles(count);
    for (int i = 0; i < count; ++i) tiles[i].position = {static_cast<float>(i), -0.5F, 0};
    const BodyId level = must(stage.add_body({.kind = BodyKind::fixed}, tiles));
    const BodyId on_it = stage.add({.position = {3, 0.5, 0}});
    const BodyId bystander = stage.add({.position = {9, 0.5, 0}});
    const BodyId far = stage.add({.position = {3, 50, 0}, .asleep = true});
    ASSERT_TRUE(stage.sleeps_within(1));
    for (const BodyId body : {on_it, far}) must(stage.set_pair_rule(level, body, PairRule::ignore));
    stage.run(60);
    EXPECT_LT(stage.place(on_it).y, -4) << count;
    EXPECT_FALSE(stage.awake(bystander) || stage.awake(far)) << count;
  }
}

TEST(PairRule, ForOneColliderLeavesTheBodysOthers) {
  RestingCube stage;
  must(stage.add_collider(stage.body, {.shape = Box{}, .position = {0, 0.25F, 0}}));
  must(stage.set_pair_rule(stage.first_collider(stage.body), stage.first_collider(stage.floor), PairRule::ignore));
  EXPECT_TRUE(stage.sleeps_within(2));
  EXPECT_NEAR(stage.place(stage.body).y, 0.25, 0.005);
}

TEST(PairRule, GoesWithTheBodyOrColliderThatItNames) {
  RestingCube stage;
  must(stage.set_pair_rule(stage.floor, stage.body, PairRule::ignore));
  must(stage.remove_body(stage.body));
  const BodyId heir = stage.add({});
  EXPECT_EQ(outcome(stage, heir), PairRule::collide);
  must(stage.set_pair_rule(stage.first_collider(stage.floor), stage.first_collider(heir), PairRule::ignore));
  must(stage.remove_collider(stage.first_collider(heir)));
  must(stage.add_collider(heir, cube()));
  EXPECT_EQ(outcome(stage, heir), PairRule::collide);
}

TEST(PairRule, ToReportRaisesNoHitAndWakesNothing) {
  Stage stage(weightless);
  const BodyId ghost = stage.add({.asleep = true});
  const BodyId body = stage.add({.position = {-2, 0, 0}, .linear_velocity = {4, 0, 0}});
  must(stage.set_pair_rule(ghost, body, PairRule::report, Wake::no));
  stage.run(60);
  ASSERT_EQ(stage.logged().size(), 2U);
  EXPECT_NEAR(static_cast<double>(stage.logged()[0].step), 15.5, 1.5);
  EXPECT_NEAR(static_cast<double>(stage.logged()[1].step), 46, 1.5);
  EXPECT_EQ(stage.count(SleepEventKind::wake), 0U);
}

TEST(ContactFilter, IsAskedOnceAboutTheCollidersConcerned) {
  Stage stage;
  Verdicts verdicts;
  must(stage.set_contact_filter(verdicts.filter()));
  const BodyId floor = stage.add_floor();
  const BodyId body = stage.add({.position = {0, 5, 0}, .user_data = 1});
  const ColliderId foot = must(
      stage.add_collider(body, {.shape = Box{}, .position = {0, -4.5F, 0}, .material = {.id = 3}, .user_data = 2}));
  stage.add({.position = {5, 0.5, 0}}, {.filter = {.mask = 0}});
  must(stage.set_pair_rule(floor, stage.add({.position = {10, 0.5, 0}}), PairRule::ignore));
  stage.run(20);
  ASSERT_EQ(verdicts.asked.size(), 1U);
  const std::array expected{ContactSide{floor, stage.first_collider(floor)}, ContactSide{body, foot, 1, 2, 3}};
  EXPECT_TRUE(std::ranges::is_permutation(verdicts.asked[0], expected));
}

TEST(ContactFilter, IsAskedAgainOnlyAfterARefilter) {
  RestingCube stage;
  Verdicts verdicts{PairRule::ignore};
  must(stage.set_contact_filter(verdicts.filter()));
  must(stage.set_gravity({}));
  stage.run(40);
  EXPECT_TRUE(verdicts.asked.empty());
  must(stage.refilter(stage.first_collider(stage.floor)));
  stage.run(40);
  EXPECT_EQ(verdicts.asked.size(), 1U);
  EXPECT_EQ(stage.count(end), 1U);

  verdicts.rule = PairRule::collide;
  must(stage.refilter(stage.first_collider(stage.body)));
  must(stage.set_gravity({0, -g, 0}));
  EXPECT_TRUE(stage.sleeps_within(1));
  EXPECT_EQ(verdicts.asked.size(), 2U);

  verdicts.rule = PairRule::ignore;
  must(stage.set_contact_filter({}));
  EXPECT_EQ(outcome(stage, stage.body), PairRule::collide);
}

TEST(ContactFilter, IsAskedInTheSameOrderWithAnyNumberOfThreads) {
  const auto questions = [](std::uint32_t threads) {
    Stage stage({.threads = threads});
    Verdicts verdicts;
    must(stage.set_contact_filter(verdicts.filter()));
    stage.add_floor();
    stage.add_pyramid(30);
    stage.run(2);
    return verdicts.asked;
  };
  EXPECT_GT(questions(1).size(), 900U);
  EXPECT_TRUE(questions(1) == questions(4));
}

}  // namespace
}  // namespace cairn::test
