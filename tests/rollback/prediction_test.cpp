#include "calls.hpp"
#include "structure.hpp"
#include "world/stage.hpp"
#include "worlds.hpp"

namespace cairn::test {
namespace {

constexpr BodyDef streamed{.kind = BodyKind::fixed, .outside_rollback = true};

/// A cube on streamed terrain, asleep or not, and a checkpoint of that.
struct Terrain : testing::TestWithParam<bool> {
  Terrain() {
    stage.run(GetParam() ? 60 : 5);
    checkpoint = must(stage.checkpoint());
  }

  /// Restores, and returns the begins and ends of the next second. Waking is undone like all else, so the game wakes
  /// what stood on terrain that changed.
  std::vector<ContactEventKind> touches_after_restore() {
    restore_and_check_report(stage, checkpoint);
    EXPECT_EQ(stage.awake(body), !GetParam());
    must(stage.wake(body));
    std::vector<ContactEventKind> kinds;
    for (int step = 0; step < 60; ++step) {
      for (const ContactEvent& event : take_step(stage).contact_events) {
        if (event.kind != ContactEventKind::hit) kinds.push_back(event.kind);
      }
      EXPECT_TRUE(is_sound(stage));
    }
    return kinds;
  }

  Stage stage;
  BodyId tile = stage.add(streamed, ground());
  BodyId body = stage.add({.position = {0, 0.5, 0}});
  Checkpoint checkpoint;
};

using enum ContactEventKind;

TEST_P(Terrain, ThatWasRemovedStaysAwayAndItsContactsEnd) {
  must(stage.remove_body(tile));
  must(stage.step(dt));
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(touches_after_restore(), std::vector{end});
    EXPECT_FALSE(stage.contains(tile));
    EXPECT_NEAR(stage.linear(body).y, -g, 0.2);
  }
}

TEST_P(Terrain, ThatWasReplacedCarriesWhatTheOldOneDid) {
  must(stage.remove_body(tile));
  const BodyId replacement = stage.add(streamed, ground());
  EXPECT_EQ(touches_after_restore(), (std::vector{end, begin}));
  EXPECT_TRUE(stage.contains(replacement) && !stage.contains(tile));
  EXPECT_NEAR(stage.place(body).y, 0.5, 0.01);
}

TEST_P(Terrain, ThatWasMovedStaysThere) {
  must(stage.teleport(tile, {{0, -1, 0}}));
  EXPECT_EQ(touches_after_restore(), (std::vector{end, begin}));
  EXPECT_NEAR(stage.place(body).y, -0.5, 0.01);
}

TEST_P(Terrain, KeepsItsEditsAndAContactThatLastsRaisesNoEvent) {
  const Material ice{.friction = 0, .friction_combine = Combine::minimum};
  must(stage.set_material(stage.first_collider(tile), ice));
  EXPECT_TRUE(touches_after_restore().empty());
  must(stage.set_linear_velocity(body, {1, 0, 0}));
  for (int step = 0; step < 30; ++step) must(stage.step(dt));
  EXPECT_NEAR(stage.linear(body).x, 1, 1e-3);
}

INSTANTIATE_TEST_SUITE_P(AwakeOrAsleep, Terrain, testing::Bool());

TEST(OutsideRollback, TerrainAddedLaterCatchesABodyAndChangesNoOtherHandle) {
  Stage stage;
  const BodyId body = stage.add({.position = {0, 0.51, 0}});
  stage.run();
  const Checkpoint checkpoint = must(stage.checkpoint());
  const BodyId next = stage.add({.position = {9, 9, 9}});
  const ColliderId next_collider = stage.first_collider(next);
  must(stage.restore(checkpoint));
  const BodyId tile = stage.add(streamed, ground());
  EXPECT_GE(tile.index, first_outside_index);
  EXPECT_EQ(stage.add({.position = {9, 9, 9}}), next);
  EXPECT_EQ(stage.first_collider(next), next_collider);

  restore_and_check_report(stage, checkpoint);
  ASSERT_TRUE(stage.sleeps_within(2));
  EXPECT_NEAR(stage.place(body).y, 0.5, 0.01);
  EXPECT_TRUE(must(stage.body_def(tile)).outside_rollback);
}

TEST(OutsideRollback, IsOnlyForBodiesThatStayFixed) {
  Stage stage;
  EXPECT_FALSE(stage.add_body({.outside_rollback = true}).ok());
  EXPECT_FALSE(stage.set_kind(stage.add(streamed), BodyKind::kinematic).ok());
  EXPECT_EQ(stage.body_count(), 1U);
}

TEST(State, ThatIsSetIsReadBackAndTheBodyGoesOnFromIt) {
  Stage stage(weightless);
  const BodyId body = stage.add({.asleep = true});
  EXPECT_EQ(must(stage.state(body)), BodyState{.asleep = true});
  const BodyState flying{{{1, 2, 3}, {0, 1, 0, 0}}, {{6, 0, 0}, {0, 1, 0}}, 0.25F};
  must(stage.set_state(body, flying));
  EXPECT_EQ(must(stage.state(body)), flying);
  stage.run(60);
  EXPECT_TRUE(is_near(stage.place(body), {7, 2, 3}, 1e-4));
}

template <class Space>
using Prediction = InSpace<Space>;
TYPED_TEST_SUITE(Prediction, Spaces);

TYPED_TEST(Prediction, AStateThatABodyAlreadyHasChangesNothing) {
  BasicWorld<TypeParam> world;
  fill_at_random(world, 1);
  for (std::uint32_t seed = 0; seed < 600; ++seed) {
    make_random_call(world, seed);
    const std::uint64_t hash = world.hash();
    const BodyId body = Dice(world, seed).partner();
    must(world.set_state(body, must(world.state(body))));
    ASSERT_EQ(world.hash(), hash) << seed;
  }
}

TEST(State, ThatIsImpossibleIsRefused) {
  RestingCube stage;
  const std::uint64_t hash = stage.hash();
  const float nan = std::numeric_limits<float>::quiet_NaN();
  for (const BodyState& state :
       {BodyState{.pose = {{nan, 0, 0}}}, BodyState{.velocity = {{nan, 0, 0}}}, BodyState{.rest_time = nan},
        BodyState{.rest_time = -1}, BodyState{.velocity = {{1, 0, 0}}, .asleep = true}}) {
    EXPECT_TRUE(refused(stage.set_state(stage.body, state), ErrorCode::invalid_argument));
  }
  EXPECT_FALSE(stage.set_state(stage.floor, {.velocity = {{1, 0, 0}}}).ok());
  EXPECT_TRUE(refused(stage.set_state({}, {}), ErrorCode::stale_handle));
  EXPECT_TRUE(refused(stage.state({}), ErrorCode::stale_handle));
  EXPECT_EQ(stage.hash(), hash);
}

// The client lacks the far pyramid, and the ball that knocks the near one over.
TYPED_TEST(Prediction, AClientWithSomeOfTheBodiesConvergesOnCorrectionsInAnyOrder) {
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    Random random(seed);
    BasicStage<TypeParam> server;
    BasicStage<TypeParam> client;
    server.add_floor();
    server.add_pyramid(3, {.position = {-30, 0.5}});
    const BodyId missile = server.add({.position = choose<TypeParam>(Position{1.2, 1.4, -4}, Position2D{-3, 2.4}),
                                       .linear_velocity = choose<TypeParam>(Vec3{0, 1, 14}, Vec2{24, 1})},
                                      ball<TypeParam>());
    client.add({.kind = BodyKind::fixed, .outside_rollback = true}, ground<TypeParam>());
    const std::vector<BodyId> truths = server.add_pyramid(4);
    const std::vector<BodyId> guesses = client.add_pyramid(4);
    const auto worst_error = [&] {
      double worst = 0;
      for (std::size_t i = 0; i < truths.size(); ++i)
        worst = max(worst, length(server.place(truths[i]) - client.place(guesses[i])));
      return worst;
    };
    std::vector<std::size_t> order{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    double worst_guess = 0;
    for (int packet = 0; packet < 80; ++packet) {
      if (packet == 10) must(server.remove_body(missile));
      server.run(6);
      client.run(6);
      worst_guess = max(worst_guess, worst_error());
      if (packet > 20) {
        EXPECT_LT(worst_error(), 0.03) << packet;
      }
      for (std::uint32_t i = 1; i < order.size(); ++i) std::swap(order[i], order[random.below(i + 1)]);
      for (const std::size_t i : order) must(client.set_state(guesses[i], must(server.state(truths[i]))));
      ASSERT_TRUE(is_sound(client));
      EXPECT_EQ(worst_error(), 0);
    }
    EXPECT_GT(worst_guess, 0.1);
    ASSERT_EQ(server.awake_count(), 0U);
    client.run(2);
    EXPECT_EQ(client.awake_count(), 0U);
    for (std::size_t i = 0; i < truths.size(); ++i)
      EXPECT_EQ(must(client.state(guesses[i])), must(server.state(truths[i])));
  }
}

}  // namespace
}  // namespace cairn::test
