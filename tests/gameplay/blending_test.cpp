// The driver draws a corrected body without a jump.
#include "cairn/driver.hpp"
#include "math/transform.hpp"
#include "world/stage.hpp"

namespace cairn::test {
namespace {

/// A cube at 6 m/s, a quarter of the way through a step.
template <class Space>
struct Drifter : BasicStage<Space> {
  explicit Drifter(const Timing& timing = {}) : BasicStage<Space>({.gravity = {}}), driver(*this, timing) {
    must(driver.step(2.25 * frame));
  }

  [[nodiscard]] BasicPose<Space> drawn() const { return must(driver.interpolated_pose(body)); }

  void correct(double rise, float turn = 0) {
    BasicBodyState<Space> state = must(this->state(body));
    state.pose.position.y += rise;
    state.pose.rotation = turn_by<Space>(turn);
    must(this->set_state(body, state));
  }

  /// It makes up the 0.6 m in the six frames of 0.1 s, and meanwhile goes on at its own speed.
  void expect_even_blend() {
    for (int frames = 1; frames <= 8; ++frames) {
      const double x = drawn().position.x;
      must(driver.step(frame));
      EXPECT_NEAR(drawn().position.x - x, 0.1, 1e-5) << frames;
      EXPECT_NEAR(drawn().position.y, 0.1 * std::min(frames, 6), 1e-5) << frames;
    }
  }

  static constexpr double frame = 1.0 / 60;
  BodyId body = this->add({.linear_velocity = {6, 0}});
  BasicDriver<Space> driver;
};

template <class Space>
using Blending = InSpace<Space>;
TYPED_TEST_SUITE(Blending, Spaces);

TYPED_TEST(Blending, HidesACorrectionOfThePresent) {
  Drifter<TypeParam> game;
  const BasicPose<TypeParam> before = game.drawn();
  game.correct(0.6, 1);
  EXPECT_TRUE(is_near(game.drawn().position, before.position, 1e-6));
  EXPECT_LT(angle_between(game.drawn().rotation, before.rotation), 1e-3);
  game.expect_even_blend();
  EXPECT_LT(angle_between(game.drawn().rotation, turn_by<TypeParam>(1)), 1e-3);
}

TYPED_TEST(Blending, HidesWhatARollbackChanged) {
  Drifter<TypeParam> game;
  const Checkpoint then = must(game.checkpoint());
  must(game.driver.step(5 * game.frame));
  const BasicPose<TypeParam> before = game.drawn();
  must(game.restore(then));
  game.correct(0.6);
  const BodyId newcomer = game.add({.position = {0, 9}, .linear_velocity = {6, 0}});
  game.run(5);
  EXPECT_TRUE(is_near(game.drawn().position, before.position, 1e-6));
  EXPECT_NEAR(must(game.driver.interpolated_pose(newcomer)).position.x, 0.425, 1e-5);
  game.expect_even_blend();
}

TYPED_TEST(Blending, CoversASleeperThatOnlyTheReplayMoved) {
  Drifter<TypeParam> game;
  const BodyId sleeper = game.add({.position = {0, 5}, .asleep = true});
  const Checkpoint then = must(game.checkpoint());
  must(game.driver.step(6 * game.frame));
  must(game.restore(then));
  must(game.apply_impulse(sleeper, {0, 6}));
  game.run(6);
  EXPECT_GT(game.place(sleeper).y, 5.5);
  EXPECT_NEAR(must(game.driver.interpolated_pose(sleeper)).position.y, 5, 1e-5);
}

TYPED_TEST(Blending, FollowsABodyThatTheReplayAddsAgainUnderAnotherHandle) {
  Drifter<TypeParam> game;
  const Checkpoint then = must(game.checkpoint());
  const BodyId shot = game.add({.position = {0, 5}, .linear_velocity = {6, 0}, .user_data = 9});
  must(game.driver.step(3 * game.frame));
  const auto before = must(game.driver.interpolated_pose(shot)).position;
  must(game.restore(then));
  const BodyId other = game.add({.position = {0, 7}, .user_data = 8});
  const BodyId again = game.add({.position = {0, 5.5}, .linear_velocity = {6, 0}, .user_data = 9});
  game.run(3);
  EXPECT_TRUE(is_near(must(game.driver.interpolated_pose(again)).position, before, 1e-6));
  EXPECT_TRUE(is_near(must(game.driver.interpolated_pose(other)).position, {0, 7}, 0));
}

TYPED_TEST(Blending, HidesAReplayThatStopsAStepShort) {
  Drifter<TypeParam> game;
  const Checkpoint then = must(game.checkpoint());
  must(game.driver.step(5 * game.frame));
  const BasicPose<TypeParam> before = game.drawn();
  must(game.restore(then));
  game.correct(0.6);
  game.run(4);
  must(game.driver.step(1e-6));
  EXPECT_TRUE(is_near(game.drawn().position, before.position, 1e-4));
}

TYPED_TEST(Blending, HidesABodyBeingPutToSleepButNotATeleport) {
  Drifter<TypeParam> game;
  const BasicPose<TypeParam> before = game.drawn();
  must(game.set_state(game.body, {.pose = must(game.pose(game.body)), .asleep = true}));
  EXPECT_TRUE(is_near(game.drawn().position, before.position, 1e-6));
  must(game.teleport(game.body, {{100, 0}}));
  EXPECT_TRUE(is_near(game.drawn().position, {100, 0}, 0));
}

TYPED_TEST(Blending, TurnsABodyAboutItsCentreOfMass) {
  Drifter<TypeParam> game;
  const VectorIn<TypeParam> center{3, 0};
  const BodyId arm = game.add({.position = {0, 9}, .mass = {.center = center}});
  const auto turn = turn_by<TypeParam>(1);
  must(game.set_state(arm, {.pose = {PositionIn<TypeParam>{3, 9} - to_double(rotate(turn, center)), turn}}));
  must(game.driver.step(3 * game.frame));
  EXPECT_TRUE(is_near(to_world(must(game.driver.interpolated_pose(arm)), center), {3, 9}, 1e-5));
}

TYPED_TEST(Blending, LeavesARewindAlone) {
  Drifter<TypeParam> game;
  const Checkpoint then = must(game.checkpoint());
  must(game.driver.step(5 * game.frame));
  must(game.restore(then));
  game.correct(0.6);
  for (int frames = 0; frames < 8; ++frames) {
    must(game.driver.step(game.frame));
    EXPECT_NEAR(game.drawn().position.y, 0.6, 1e-6);
  }
}

TYPED_TEST(Blending, IsOnlyForErrorsWithinItsDistanceAndCanBeTurnedOff) {
  for (const double rise : {3.9, 4.1}) {
    Drifter<TypeParam> game;
    game.correct(rise);
    EXPECT_NEAR(game.drawn().position.y, rise < 4 ? 0 : rise, 1e-6);
  }
  Drifter<TypeParam> game({.blend_seconds = 0});
  game.correct(0.6);
  EXPECT_EQ(game.drawn(), must(game.pose(game.body)));
  EXPECT_TRUE(refused(game.driver.set_timing({.blend_seconds = -1}), ErrorCode::invalid_argument, "blend_seconds"));
}

}  // namespace
}  // namespace cairn::test
