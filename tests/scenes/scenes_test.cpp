#include "scenes/scenes.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <vector>

#include "scenes/quality.hpp"
#include "scenes/stage.hpp"

namespace cairn::scenes {
namespace {

template <class Space>
std::vector<Position> positions_in(const BasicWorld<Space>& world) {
  std::vector<Position> positions;
  positions.reserve(world.body_count());
  for (const BodyId body : bodies_of(world)) positions.push_back(lift(world.pose(body).value().position));
  return positions;
}

template <class Space>
void expect_pyramids(const char* name, std::size_t cubes, const Position& first, const Position& last) {
  const BasicScene<Space>& scene = *find<Space>(name);
  BasicWorld<Space> world(scene.world);  // NOLINT(misc-const-correctness): the scene fills it.
  const BasicScript<Space> script = scene.build(world).value();
  const std::vector<Position> positions = positions_in(world);
  ASSERT_EQ(positions.size(), cubes + 1) << name;
  EXPECT_EQ(positions[1], first) << name;
  EXPECT_EQ(positions.back(), last) << name;
  EXPECT_EQ(world.gravity().y, -10) << name;
  EXPECT_EQ(script.quality(world), 0) << name;
}

TEST(Scenes, ThePyramidsHaveTheirPeersCountsAndCorners) {
  expect_pyramids<Space3>("large_pyramid", 5050, {-49.5, 0.5, 0}, {0, 99.5, 0});
  expect_pyramids<Space3>("many_pyramids", 10'780, {-76, 0.5, -76}, {71.5, 9.5, 76});
  expect_pyramids<Space2>("large_pyramid_2d", 5050, {-49.5, 0.5}, {0, 99.5});
  expect_pyramids<Space2>("many_pyramids_2d", 22'000, {-109, 0.5}, {104.5, 218.5});
}

template <class Space>
void expect_counts(const char* name, std::uint32_t steps, std::size_t bodies, std::size_t joints) {
  const BasicScene<Space>& scene = *find<Space>(name);
  BasicWorld<Space> world(scene.world);  // NOLINT(misc-const-correctness): the scene fills it.
  const BasicScript<Space> script = scene.build(world).value();
  while (world.step_count() < steps) ASSERT_TRUE(script.step(world).ok()) << name;
  EXPECT_EQ(world.body_count(), bodies) << name;
  EXPECT_EQ(world.joint_count(), joints) << name;
}

TEST(Scenes, TheOtherBenchmarksHaveTheirPeersCounts) {
  expect_counts<Space3>("rain", 17, 100 + 60 * 14, 60 * 13);
  expect_counts<Space3>("trees100", 0, 51, 0);
  expect_counts<Space3>("trees50", 0, 51, 0);
  expect_counts<Space3>("trees25", 0, 51, 0);
  expect_counts<Space3>("convex_pile", 0, 5121, 0);
  expect_counts<Space3>("junkyard", 0, 10'586, 0);
  expect_counts<Space3>("washer", 0, 8002, 0);
  expect_counts<Space3>("wide_pyramid", 0, 1241, 0);
  expect_counts<Space3>("convex_vs_mesh", 0, 1765, 0);
  expect_counts<Space3>("high_speed", 0, 5006, 0);
  expect_counts<Space3>("character_virtual", 1, 221, 0);
  expect_counts<Space2>("tumbler_2d", 0, 2027, 1);
  expect_counts<Space2>("compounds_2d", 0, 3001, 0);
  expect_counts<Space2>("smash_2d", 0, 9601, 0);
  expect_counts<Space2>("junkyard_2d", 1, 8002, 0);
  expect_counts<Space2>("rain_2d", 9, 1 + 50 * 11, 50 * 10);
  expect_counts<Space2>("spinner_2d", 0, 6078, 1);
  expect_counts<Space2>("washer_2d", 0, 8102, 0);
}

// Its mesh takes 2 GB to build even without assertions and sanitizers.
#ifdef NDEBUG
TEST(Scenes, TheLargeMeshHasItsPeersCount) { expect_counts<Space3>("large_mesh", 0, 4411, 0); }
#endif

TEST(Scenes, ABodyBeyondAWallIsOutOfTheRoom) {
  const Scene& scene = *find("high_speed");
  World world(scene.world);
  const Script script = scene.build(world).value();
  EXPECT_EQ(script.quality(world), 0);
  for (const Position& place : {Position{51, 50, 0}, Position{0, -1, 0}, Position{0, 99, 49}})
    ASSERT_TRUE(world.add_body({.position = place}).ok());
  EXPECT_EQ(script.quality(world), 2);
}

void expect_comes_down(const char* name) {
  const Scene& scene = *find(name);
  World world(scene.world);
  const Script script = scene.build(world).value();
  // While a paddle stirs, some pair is always in the middle of a blow, so one step says little.
  double mean_overlap = 0;
  while (world.step_count() < scene.steps) {
    ASSERT_TRUE(script.step(world).ok());
    if (world.step_count() + 60 > scene.steps) mean_overlap += script.quality(world) / 60;
  }
  for (const Position& position : positions_in(world)) {
    ASSERT_GT(position.y, -0.3) << name;
    ASSERT_LT(position.y, 5) << name;
  }
  EXPECT_LT(mean_overlap, 0.05) << name;
}

TEST(Scenes, TheLivelyScenesComeDownAndLoseNothing) {
  expect_comes_down("demo");
  expect_comes_down("mixed_pile");
}

TEST(Scenes, ThePileIn2DLosesNothingAndSleepsOnceItsPaddleStops) {
  const Scene2D& scene = *find<Space2>("mixed_pile_2d");
  World2D world(scene.world);
  const Script2D script = scene.build(world).value();
  while (world.step_count() < scene.steps) ASSERT_TRUE(script.step(world).ok());
  ASSERT_TRUE(world.set_angular_velocity(bodies_of(world)[1], 0).ok());
  while (world.awake_count() > 0 && world.step_count() < 4 * std::uint64_t{scene.steps})
    ASSERT_TRUE(world.step(step_seconds).ok());
  EXPECT_EQ(world.awake_count(), 0);
  for (const auto& [x, y, z] : positions_in(world)) ASSERT_TRUE(y >= 3e-4 * x * x * x * x && y < 12) << x << ' ' << y;
  EXPECT_LT(script.quality(world), 0.05);
}

TEST(Scenes, ThePoolBreakScattersTheRackGainsNoEnergyAndLeavesNoBallInAnother) {
  const Scene& scene = *find("pool_break");
  World world(scene.world);
  const Script script = scene.build(world).value();
  const std::vector<Position> rack = positions_in(world);
  const auto squared = [](const auto& v) { return double{v.x} * v.x + double{v.y} * v.y + double{v.z} * v.z; };
  const auto distance = [&](const Position& a, const Position& b) {
    return std::sqrt(squared(Position{a.x - b.x, a.y - b.y, a.z - b.z}));
  };
  const double radius = rack[1].y;
  double last_energy = 1e9;
  while (world.step_count() < scene.steps) {
    ASSERT_TRUE(script.step(world).ok());
    double energy = 0;
    for (const BodyId ball : bodies_of(world)) {
      const auto [linear, angular] = world.velocity(ball).value();
      energy +=
          0.5 * squared(linear) + 0.2 * radius * radius * squared(angular) + 9.81 * world.pose(ball).value().position.y;
    }
    ASSERT_LT(energy, std::exchange(last_energy, energy) + 0.01) << world.step_count();
    const std::vector<Position> now = positions_in(world);
    for (std::size_t i = 1; i < now.size(); ++i) {
      for (std::size_t j = 1; j < i; ++j) ASSERT_GT(distance(now[i], now[j]), 2 * radius - 0.002) << world.step_count();
    }
  }
  EXPECT_EQ(script.quality(world), 0);
  const std::vector<Position> end = positions_in(world);
  int scattered = 0;
  for (std::size_t i = 2; i < end.size(); ++i) scattered += distance(end[i], rack[i]) > 2 * radius ? 1 : 0;
  EXPECT_GE(scattered, 12);
}

TEST(Embedding, ARotationIsLiftedToTheSameTurnAboutZ) {
  for (int degrees = -180; degrees <= 180; degrees += 15) {
    const double angle = degrees * std::numbers::pi / 180;
    const Quat lifted = lift(Rot2{static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))});
    EXPECT_NEAR(lifted.z, std::sin(angle / 2), 1e-6) << degrees;
    EXPECT_NEAR(lifted.w, std::cos(angle / 2), 1e-6) << degrees;
  }
}

TEST(Scenes, NudgedSleepersSettleAndTheRestSleepOn) {
  World world;
  const Script script = find("sleepers_churn_10k")->build(world).value();
  EXPECT_EQ(world.awake_count(), 1000);
  while (world.step_count() < 80) ASSERT_TRUE(script.step(world).ok());
  EXPECT_EQ(world.body_count(), 11001);
  // Each of 20 a step is awake for its hop of 6 steps and then 30 at rest.
  EXPECT_NEAR(static_cast<double>(world.awake_count()), 1000 + 20 * 36, 20 * 4);
}

TEST(Scenes, TheChurnPlaysTheSameAfterARestore) {
  World world;
  const Script script = find("sleepers_churn_10k")->build(world).value();
  const auto play = [&] {
    for (int step = 0; step < 8; ++step) EXPECT_TRUE(script.step(world).ok());
    return world.hash();
  };
  play();
  const Checkpoint checkpoint = world.checkpoint().value();
  const std::uint64_t first_time = play();
  ASSERT_TRUE(world.restore(checkpoint).ok());
  EXPECT_EQ(play(), first_time);
}

TEST(Scenes, TheChurnStaysSteadyAndPlaysOnFromALaterSave) {
  World world;
  const Scene& scene = *find("sleepers_churn_10k");
  const Script script = scene.build(world).value();
  // By then it has been round the grid four times, and so replaced every cube.
  while (world.step_count() < 1400) ASSERT_TRUE(script.step(world).ok());
  EXPECT_NEAR(static_cast<double>(world.awake_count()), 1000 + 20 * 36, 20 * 4);
  EXPECT_EQ(std::ranges::count_if(bodies_of(world), [](BodyId body) { return body.generation > 1; }), 10000);
  EXPECT_EQ(world.body_count(), 11001);

  World other;
  const Script unplayed = scene.build(other).value();
  ASSERT_TRUE(other.load(world.save().value()).ok());
  ASSERT_TRUE(script.step(world).ok() && unplayed.step(other).ok());
  EXPECT_EQ(other.hash(), world.hash());
}

TEST(Quality, DriftIsThatOfTheFarthestLandmark) {
  World world;
  const BodyId body = world.add_body({.position = {3, 4, 12}}).value();
  EXPECT_EQ(largest_drift(world, std::vector<Landmark>{{body, {0, 0, 0}}, {body, {3, 4, 0}}}), 13);
}

TEST(Quality, PenetrationIsTheDeepestOverlap) {
  World world;
  Stage(world).add_ground({5, 1, 5});
  for (const double height : {0.3, 0.4}) {
    ASSERT_TRUE(world.add_body({.position = {40 * (height - 0.35), height, 0}}, {.shape = Sphere{0.5F}}).ok());
  }
  ASSERT_TRUE(world.step(1e-5F).ok());
  EXPECT_NEAR(deepest_penetration(world), 0.2, 1e-3);
}

TEST(Quality, NothingIsLostWithoutGravity) {
  World2D world;
  ASSERT_TRUE(world.add_body({.position = {0, -20}, .linear_velocity = {0, -20}}).ok());
  EXPECT_EQ(count_lost(world), 1);
  ASSERT_TRUE(world.set_gravity({0, 0}).ok());
  EXPECT_EQ(count_lost(world), 0);
}

TEST(Stage, ItsOwnTrigonometryMatchesTheLibrarys) {
  for (int i = -50; i <= 50; ++i) {
    const double turns = 0.047 * i;
    EXPECT_NEAR(around(2, turns, 0).x, 2 * std::cos(2 * std::numbers::pi * turns), 1e-12);
    EXPECT_NEAR(yaw(turns).y, std::sin(std::numbers::pi * turns), 1e-7);
    EXPECT_NEAR(on_circle(2, turns).x, 2 * std::cos(2 * std::numbers::pi * turns), 1e-6);
    EXPECT_NEAR(on_circle(2, turns).y, 2 * std::sin(2 * std::numbers::pi * turns), 1e-6);
    EXPECT_NEAR(sine_of_radians(i), std::sin(i), 1e-12);
    EXPECT_NEAR(cosine_of_radians(i), std::cos(i), 1e-12);
  }
}

TEST(Stage, ReportsTheFirstFailure) {
  World world;
  Stage stage(world);
  stage.add({}, {.shape = Sphere{-1}});
  stage.add({}, {.shape = Sphere{1}});
  EXPECT_EQ(stage.finish({}).code(), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace cairn::scenes
