// A character among things that move, and in the rest of the world's life.
#include <algorithm>

#include "supports/yard.hpp"

namespace cairn::test {
namespace {

template <class Space>
using Company = InSpace<Space>;
TYPED_TEST_SUITE(Company, Spaces);

TYPED_TEST(Company, ItKeepsItsSpotOnAPlatformThatReverses) {
  using Space = TypeParam;
  for (const Vec3 velocity : {Vec3{2, 2, 2}, Vec3{2, 0, 2}, Vec3{0, -20, 0}}) {
    for (const CharacterShape shape : both_shapes) {
      Yard<Space> yard({0.7, 0.1}, {.shape = shape});
      const BodyId platform = yard.add_block({-2, -0.1F, -2}, {2, 0.1F, 2}, BodyKind::kinematic);
      EXPECT_TRUE(yard.sleeps_within(0.1F));
      for (int i = 0; i < 1200; ++i) {
        const auto now = project<Space>(i / 47 % 2 == 0 ? velocity : -velocity);
        must(yard.set_linear_velocity(platform, now));
        yard.run();
        ASSERT_TRUE(is_near(yard.feet() - yard.place(platform), {0.7, 0.1}, 1e-3)) << i;
        ASSERT_TRUE(is_near(yard.stands_on().velocity, now, 1e-4));
      }
    }
  }
}

TEST(Platforms, ItKeepsItsSpotOnATurntableAndTurnsWithIt) {
  Yard<Space3> yard({3, 0.1, 0});
  const BodyId table = yard.add_block({-5, -0.1F, -5}, {5, 0.1F, 5}, BodyKind::kinematic);
  must(yard.set_angular_velocity(table, {0, 1, 0}));
  for (int i = 0; i < 1200; ++i) {
    yard.run();
    ASSERT_TRUE(yard.grounded());
    ASSERT_TRUE(is_near(yard.feet(), to_world(must(yard.pose(table)), {3, 0.1F, 0}), 1e-3)) << i;
  }
  EXPECT_LT(angle_between(must(yard.pose(yard.hero)).rotation, must(yard.pose(table)).rotation), 1e-3);
}

TYPED_TEST(Company, ItKeepsItsSpotOnAPlatformThatRocks) {
  using Space = TypeParam;
  Yard<Space> yard({2, 0.1});
  const BodyId deck = yard.add_block({-5, -0.1F, -5}, {5, 0.1F, 5}, BodyKind::kinematic);
  for (int i = 1; i <= 1200; ++i) {
    must(yard.move_to(deck, {{}, turn_by<Space>(0.4F * std::sin(pi * static_cast<float>(i) / 120))}));
    yard.run();
    ASSERT_TRUE(yard.grounded());
  }
  EXPECT_TRUE(is_near(yard.feet(), {2, 0.1}, 0.01));
}

TYPED_TEST(Company, AJumpKeepsThePlatformsSpeedAndAConveyorCarries) {
  Yard<TypeParam> yard({0, 0.1});
  const BodyId platform = yard.add_block({-9, -0.1F, -2}, {9, 0.1F, 2}, BodyKind::kinematic);
  must(yard.set_linear_velocity(platform, {6, 1}));
  yard.run(10);
  must(yard.jump(yard.hero, 4));
  yard.run(60);
  EXPECT_TRUE(is_near(yard.feet() - yard.place(platform), {0, 0.1}, 0.11));
  must(yard.set_linear_velocity(platform, {}));
  EXPECT_TRUE(yard.sleeps_within(1));
  must(yard.set_surface_velocity(yard.first_collider(platform), {2, 0}));
  yard.go({-0.5F, 0, 0});
  EXPECT_TRUE(is_near(yard.stride(), {1.5F, 0}, 1e-3));
  EXPECT_TRUE(is_near(yard.stands_on().velocity, {2, 0}, 1e-4));
}

TYPED_TEST(Company, AJumpFromAFastPlatformRisesAndLandsAsFromStillGround) {
  for (const Vec2 velocity : {Vec2{20, 0}, Vec2{10, 0}, Vec2{0, 8}}) {
    Yard<TypeParam> yard({0, 0.1});
    const BodyId platform = yard.add_block({-9, -0.1F, -2}, {9, 0.1F, 2}, BodyKind::kinematic);
    must(yard.set_linear_velocity(platform, {velocity.x, velocity.y}));
    yard.run(10);
    must(yard.jump(yard.hero, 5));
    double peak = 0;
    for (int step = 0; step < 90; ++step) {
      yard.run();
      peak = std::max(peak, yard.feet().y - yard.place(platform).y - 0.1);
    }
    EXPECT_NEAR(peak, 25 / (2 * g), 0.01) << velocity.x;
    EXPECT_TRUE(is_near(yard.feet() - yard.place(platform), {0, 0.1}, 0.01)) << velocity.x;
  }
}

TYPED_TEST(Company, NothingCrushesItThroughAFloorOrAWall) {
  for (const CharacterShape shape : both_shapes) {
    for (const bool from_above : {true, false}) {
      Yard<TypeParam> yard({}, {.shape = shape});
      yard.add_floor({.shape = profile<TypeParam>({{-40, 0}, {1, 0}, {1, 40}})});
      const BodyId press = from_above ? yard.add_block({-9, 2, -9}, {0.9F, 9, 9}, BodyKind::kinematic)
                                      : yard.add_block({-9, 0, -9}, {-1, 9, 9}, BodyKind::kinematic);
      must(yard.set_linear_velocity(press, from_above ? VectorIn<TypeParam>{0, -1} : VectorIn<TypeParam>{1, 0}));
      for (int step = 0; step < 118; ++step) {
        yard.run();
        ASSERT_GT(yard.feet().y, -0.01) << from_above << ' ' << step;
        ASSERT_LT(yard.feet().x, 0.71) << from_above << ' ' << step;
      }
    }
  }
}

TYPED_TEST(Company, AMovingWallPushesItAsleepOrWalkingAgainstIt) {
  for (const CharacterShape shape : both_shapes) {
    for (const float speed : {0.2F, 2.0F, 12.0F}) {
      for (const float against : {0.0F, 3.0F}) {
        Yard<TypeParam> yard({}, {.shape = shape});
        yard.add_floor();
        const BodyId wall = yard.add_block({-0.7F, 0, -5}, {-0.5F, 3, 5}, BodyKind::kinematic);
        EXPECT_TRUE(yard.sleeps_within(0.1F));
        must(yard.set_linear_velocity(wall, {speed, 0}));
        yard.go({-against, 0, 0});
        yard.run(120);
        EXPECT_TRUE(is_near(yard.feet(), {yard.place(wall).x + 0.4, 0}, 2e-3)) << speed << ' ' << against;
      }
    }
  }
}

TYPED_TEST(Company, ItPushesWhatItsStrengthAllows) {
  using Space = TypeParam;
  // Friction takes 0.6 g for each kg, so 500 N moves up to 85 kg.
  for (const float mass : {1.0F, 20.0F, 60.0F, 80.0F, 90.0F, 2000.0F}) {
    Yard<Space> yard;
    yard.add_floor();
    const BodyId crate = yard.add({.position = {0.8, 0.5}, .mass = {.mass = mass}, .asleep = true});
    yard.go({1, 0, 0});
    yard.run(300);
    const double pull = 500 / mass - 0.6 * g;
    const double expected = pull > 0 ? 5 - 0.5 / pull : 0;
    EXPECT_NEAR(yard.place(crate).x - 0.8, expected, pull > 0 ? 0.55 : 0.005) << mass;
    EXPECT_NEAR(yard.place(crate).x - yard.feet().x, 0.8, 0.02) << mass;
    EXPECT_NEAR(yard.place(crate).y, 0.5, 0.005) << mass;
  }
}

TYPED_TEST(Company, WhatItPushesBeginsToTouchItAndEndsWhenItLeaves) {
  using Space = TypeParam;
  for (const float mass : {1.0F, 10.0F, 200.0F}) {
    Yard<Space> yard;
    yard.add_floor();
    const BodyId crate = yard.add({.position = {1.5, 0.5}, .mass = {.mass = mass}, .asleep = true});
    const auto count_over = [&](int steps, ContactEventKind kind) {
      std::ptrdiff_t count = 0;
      for (int step = 0; step < steps; ++step) {
        yard.run();
        count += std::ranges::count_if(yard.contact_events(), [&](const auto& event) {
          return event.kind == kind && (event.a.body == yard.hero || event.b.body == yard.hero) &&
                 (event.a.body == crate || event.b.body == crate);
        });
      }
      return count;
    };
    yard.go({2, 0, 0});
    EXPECT_EQ(count_over(15, ContactEventKind::begin), 0) << mass;
    EXPECT_EQ(count_over(60, ContactEventKind::begin), 1) << mass;
    yard.go({-2, 0, 0});
    EXPECT_EQ(count_over(30, ContactEventKind::end), 1) << mass;
  }
}

TYPED_TEST(Company, ALightBodyBouncesOffItAndAHeavyOneShovesIt) {
  using Space = TypeParam;
  for (const float mass : {1.0F, 1000.0F}) {
    Yard<Space> yard;
    yard.add_floor();
    const BodyId missile = yard.add(
        {.position = {-2, 1}, .linear_velocity = {4, 0}, .mass = {.mass = mass}, .gravity_scale = 0}, cube<Space>());
    yard.run(60);
    EXPECT_NEAR(yard.feet().x, mass < 70 ? 0 : yard.place(missile).x + 0.8, 5e-3) << mass;
    if (mass < 70) {
      EXPECT_LT(yard.place(missile).x, -0.79);
      continue;
    }
    // They meet after 0.3 s and share their momentum, and its feet then brake them both.
    const double together = mass + 70;
    EXPECT_NEAR(yard.place(missile).x, -0.8 + 0.7 * 4 * mass / together - 0.5 * 0.49 * 70 * 8 / together, 0.01);
  }
}

TYPED_TEST(Company, ItWeighsOnWhatItStandsOn) {
  using Space = TypeParam;
  for (const float mass : {1.0F, 50.0F}) {
    Yard<Space> yard({0, 0.1});
    const BodyId scales = yard.add({.mass = {.mass = mass}}, {.shape = box<Space>({1, 0.1F, 1})});
    const auto rail = must(yard.ends_at(std::nullopt, scales, {{}, turn_by<Space>(pi / 2)}));
    must(yard.add_joint(slider_joint(rail, {.spring = {5000, 700}})));
    EXPECT_TRUE(yard.sleeps_within(6));
    EXPECT_NEAR(yard.place(scales).y, -(70 + mass) * g / 5000, 0.01) << mass;
    EXPECT_NEAR(yard.feet().y, yard.place(scales).y + 0.1, 1e-3);

    must(yard.remove_body(yard.hero));
    EXPECT_TRUE(yard.sleeps_within(6));
    EXPECT_NEAR(yard.place(scales).y, -mass * g / 5000, 0.01) << mass;
  }
}

TYPED_TEST(Company, ItStandsOnALightCrateAndFallsWhenThatGoes) {
  Yard<TypeParam> yard({0.2, 1.5});
  yard.add_floor();
  const BodyId crate = yard.add({.position = {0, 0.5}, .mass = {.mass = 5}});
  EXPECT_TRUE(yard.sleeps_within(3));
  EXPECT_TRUE(is_near(yard.feet(), {0.2, 1}, 0.02));
  must(yard.remove_body(crate));
  EXPECT_FALSE(yard.grounded());
  EXPECT_TRUE(yard.sleeps_within(1));
  EXPECT_NEAR(yard.feet().y, 0, 1e-3);
}

TYPED_TEST(Company, TwoThatMeetHeadOnStopEachOther) {
  for (const CharacterShape shape : both_shapes) {
    for (const float phase : phases) {
      Yard<TypeParam> yard({-2 - phase, 0}, {.shape = shape});
      yard.add_floor();
      const BodyId other = must(yard.add_character({2, 0}, {.shape = shape}));
      yard.go({8, 0, 0});
      must(yard.walk(other, {-8, 0}));
      yard.run(60);
      EXPECT_NEAR(yard.place(other).x - yard.feet().x, 0.6, 2e-3);
      EXPECT_NEAR(yard.feet().x, -0.3 - phase / 2, 0.15);
      EXPECT_NEAR(yard.feet().y, 0, 1e-3);
    }
  }
}

TYPED_TEST(Company, ItTripsSensorsAtAnySpeedAndRaysSeeIt) {
  using Space = TypeParam;
  for (const float speed : {2.0F, 100.0F}) {
    for (const float phase : phases) {
      Yard<Space> yard({-2 - 2 * phase, 0}, {.user_data = 7});
      yard.add_floor();
      yard.add({.kind = BodyKind::fixed, .position = {0, 1}}, {.shape = box<Space>({0.05F, 1, 1}), .sensor = true});
      yard.go({speed, 0, 0});
      yard.run(static_cast<int>(10 / speed / dt));
      EXPECT_EQ(yard.count(ContactEventKind::begin), 1);
      EXPECT_EQ(yard.count(ContactEventKind::end), 1);
      const auto hit = must(yard.cast_ray({yard.feet() + PositionIn<Space>{0, 3}, {0, -5}}));
      ASSERT_TRUE(hit.has_value());
      EXPECT_EQ(hit->body, yard.hero);
      EXPECT_NEAR(hit->point.y, 1.8, 1e-3);
    }
  }
}

TYPED_TEST(Company, ItNamesTheMaterialOfThePieceUnderIt) {
  const std::array<Material, 2> materials{{{.id = 7}, {.id = 8}}};
  Yard<TypeParam> yard({-1, 0});
  const BodyId floor = yard.add_floor({.shape = profile<TypeParam>({{-20, 0}, {0, 0}, {20, 0}}, materials)});
  yard.go({2, 0, 0});
  for (const std::uint32_t id : {7, 8}) {
    yard.run(20);
    EXPECT_EQ(yard.stands_on().material_id, id);
    EXPECT_EQ(yard.stands_on().body, floor);
    EXPECT_TRUE(is_near(yard.stands_on().point, yard.feet(), 1e-3));
  }
}

TYPED_TEST(Company, FiltersAndPairRulesLetItThrough) {
  Yard<TypeParam> yard({}, {.filter = {.group = -1}});
  yard.add_floor();
  must(yard.set_filter(yard.first_collider(yard.add_block({1, 0, -1}, {2, 3, 1})), {.group = -1}));
  must(yard.set_pair_rule(yard.hero, yard.add_block({3, 0, -1}, {4, 3, 1}), PairRule::ignore));
  yard.add_block({5, 0, -1}, {6, 3, 1});
  yard.go({4, 0, 0});
  yard.run(120);
  EXPECT_NEAR(yard.feet().x, 4.7, 1e-3);
}

TYPED_TEST(Company, AClientThatIsGivenItsStateFollowsTheServer) {
  for (const int moment : {20, 45, 70, 100}) {
    Yard<TypeParam> server({-1, 0});
    Yard<TypeParam> client({-9, 4});
    for (Yard<TypeParam>* yard : {&server, &client}) yard->add_stairs(Build::mesh, 0.18F, 0.28F);
    server.go({2, 0, 1});
    for (int i = 0; i < moment; ++i) {
      if (i == 60) must(server.jump(server.hero, 4));
      server.run();
    }
    const auto state = must(server.character_state(server.hero));
    must(client.set_character_state(client.hero, state));
    EXPECT_EQ(must(client.character_state(client.hero)), state);
    for (int i = 0; i < 60; ++i) {
      server.run();
      client.run();
      ASSERT_TRUE(is_near(client.feet(), server.feet(), 1e-3)) << moment << ' ' << i;
    }
  }
}

TYPED_TEST(Company, BadCallsAreRefusedAndChangeNothing) {
  using Space = TypeParam;
  Yard<Space> yard;
  const BodyId floor = yard.add_floor();
  const ColliderId figure = yard.first_collider(yard.hero);
  yard.run();
  const std::uint64_t before = yard.hash();
  const auto invalid = ErrorCode::invalid_argument;
  EXPECT_TRUE(refused(yard.add_character({}, {.height = 0.5F}), invalid, "twice its radius"));
  EXPECT_TRUE(refused(yard.add_character({}, {.up = {0, 0.1F}}), invalid, "up"));
  EXPECT_TRUE(refused(yard.add_character({}, {.max_slope = 45}), invalid, "radians"));
  EXPECT_TRUE(refused(yard.add_character({NAN, 0}), invalid, "position"));
  EXPECT_TRUE(refused(yard.walk(yard.hero, {NAN, 0}), invalid, "velocity"));
  EXPECT_TRUE(refused(yard.jump(yard.hero, -1), invalid, "jump"));
  EXPECT_TRUE(refused(yard.set_character_state(yard.hero, {.flight = {0, 1}, .grounded = true}), invalid, "flight"));
  for (const Status& status :
       {yard.walk(floor, {1, 0}), yard.jump(floor, 1), yard.set_character(floor, {}), Status(yard.ground(floor)),
        yard.set_kind(yard.hero, BodyKind::dynamic), yard.set_linear_velocity(yard.hero, {1, 0}),
        yard.move_to(yard.hero, {}), yard.set_mass(yard.hero, {.mass = 5}), yard.set_gravity_scale(yard.hero, 0),
        yard.remove_collider(figure), yard.set_sensor(figure, true), yard.set_shape(figure, box<Space>({1, 1, 1}))}) {
    EXPECT_TRUE(refused(status, ErrorCode::wrong_body_kind, "character"));
  }
  EXPECT_EQ(yard.hash(), before);
}

}  // namespace
}  // namespace cairn::test
