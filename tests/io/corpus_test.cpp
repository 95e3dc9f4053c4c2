// The public test scenes of the physics extensions, from the folder that CAIRN_GLTF_CORPUS names, against the outcomes
// that their numbers imply.
#include <cmath>
#include <cstdlib>
#include <map>

#include "io/importing.hpp"

namespace cairn::io {
namespace {

constexpr double g = 9.81;

class Corpus : public testing::Test {
 protected:
  void SetUp() override {
    const char* folder = std::getenv("CAIRN_GLTF_CORPUS");
    if (folder == nullptr || *folder == '\0') GTEST_SKIP() << "CAIRN_GLTF_CORPUS is not set";
    folder_ = folder;
  }

  void load_sample(const std::string& name) { load(folder_ / "samples" / (name + ".glb")); }

  void load_test(const std::string& kind, int number) {
    const std::string group = "RigidBodies_" + kind;
    load(folder_ / "tests" / group / (group + (number < 10 ? "_0" : "_") + std::to_string(number) + ".gltf"));
  }

  void run(double seconds) {
    for (long i = 0; i < std::lround(60 * seconds); ++i) require(world_.step(1.0F / 60));
  }

  Pose pose(Index node) { return value_of(world_.pose(bodies_.at(node))); }
  Velocity velocity(Index node) { return value_of(world_.velocity(bodies_.at(node))); }
  double height(Index node) { return pose(node).position.y; }
  Index last_body() { return bodies_.rbegin()->first; }

  /// The restitution that a ball shows in the height of its first bounce, from where it is to a centre at `rest`.
  double restitution_shown(Index node, double rest) {
    const double drop = height(node) - rest;
    run(std::sqrt(2 * drop / g) + 1.0 / 60);
    double peak = rest;
    for (int step = 0; step < 90; ++step) {
      peak = std::max(peak, height(node));
      run(1.0 / 60);
    }
    return std::sqrt((peak - rest) / drop);
  }

 private:
  void load(const std::filesystem::path& file) {
    world_ = World();
    bodies_.clear();
    Warnings warnings;
    for (const ImportedBody& body : import_bodies(read_document(file), warnings))
      bodies_[body.node] = add_body(world_, body);
    EXPECT_EQ(warnings, Warnings{});
  }

  std::filesystem::path folder_;
  World world_;
  std::map<Index, BodyId> bodies_;
};

TEST_F(Corpus, SoapAndHoneycombSlideAsTheirAveragedFrictionsSay) {
  const double slope = 2 * std::asin(0.2529);
  for (const auto& [node, friction, landed] : {std::tuple{3, 0.5473 / 2, 1.1}, {4, 0.0236 / 2, 0.9}}) {
    load_sample("Materials_Friction");
    run(landed);
    const double before = length(velocity(node).linear);
    run(0.3);
    EXPECT_NEAR((length(velocity(node).linear) - before) / 0.3, g * (std::sin(slope) - friction * std::cos(slope)),
                0.05);
  }
}

TEST_F(Corpus, TheBasketballTakesTheGreaterRestitutionAndTheBowlingBallTheAverage) {
  const double floor = 0.1684 * 0.3404 / 2;
  load_sample("Materials_Restitution");
  EXPECT_NEAR(restitution_shown(3, floor + 0.1182), 0.95, 0.02);
  load_sample("Materials_Restitution");
  EXPECT_NEAR(restitution_shown(4, floor + 0.1169 * 0.9309), 0.1017, 0.02);
}

TEST_F(Corpus, BallsBounceAsTheirCombineRulesSay) {
  for (const auto& [scene, node, restitution] : {std::tuple{0, 0, 0.5}, {0, 1, 1.0}, {1, 0, 0.0}, {1, 1, 0.5}}) {
    load_test("Materials", scene);
    EXPECT_NEAR(restitution_shown(node, 1), restitution, 0.02) << scene << ' ' << node;
  }
}

TEST_F(Corpus, OnASlopeTheSmoothBlockSlidesAndTheRoughOneStays) {
  load_test("Materials", 2);
  const Position start = pose(1).position;
  run(1);
  EXPECT_NEAR(length(velocity(0).linear), g * std::sqrt(0.5) * (1 - 0.3), 0.05);
  EXPECT_TRUE(is_near(pose(1).position, start, 0.01));
}

TEST_F(Corpus, AFilteredBallFallsThroughTheFloor) {
  for (const int scene : {0, 1}) {
    load_test("CollisionFilter", scene);
    run(2);
    EXPECT_NEAR(height(0), 1, 0.01);
    EXPECT_NEAR(velocity(1).linear.y, -2 * g, 1e-3);
  }
}

TEST_F(Corpus, ACompoundSinksUntilItsUnfilteredPartLands) {
  for (const int scene : {2, 3}) {
    load_test("CollisionFilter", scene);
    run(3);
    EXPECT_NEAR(height(0), 1.5, 0.01);
    EXPECT_NEAR(height(3), -0.5, 0.01);
  }
}

TEST_F(Corpus, WeightlessBodiesKeepTheVelocitiesGivenInTheirNodesSpace) {
  for (const auto& [scene, speed, spin] : {std::tuple{0, 0.0, 0.0}, {1, 1, 0}, {2, 0, 1}, {3, 1, 0}, {4, 0, 1}}) {
    load_test("MotionProperties", scene);
    const Quat start = pose(last_body()).rotation;
    run(2);
    const Pose end = pose(last_body());
    EXPECT_TRUE(is_near(end.position, {2 * speed, 0, 0}, 1e-3)) << scene;
    EXPECT_TRUE(is_near(vector_part(end.rotation * inverse(start)), {std::sin(spin), 0, 0}, 1e-3)) << scene;
  }
}

TEST_F(Corpus, AKinematicBodyIsMovedByNeitherGravityNorOverlap) {
  load_test("MotionProperties", 5);
  run(1);
  EXPECT_EQ(pose(1), (Pose{{0, 0.5, 0}}));
}

TEST_F(Corpus, CollidingBodiesShareMomentumByTheirMasses) {
  load_test("MotionProperties", 6);
  run(1);
  for (const Index node : {0, 2}) EXPECT_NEAR(velocity(node).linear.x, 2.5, 0.05);
  for (const Index node : {1, 3}) EXPECT_NEAR(velocity(node).linear.x, 500.0 / 101, 0.05);
}

TEST_F(Corpus, InfiniteInertiaKeepsAnOverhangingBoxLevel) {
  load_test("MotionProperties", 7);
  run(3);
  EXPECT_TRUE(is_near(pose(1).position, {-0.75, 1, -0.75}, 0.01));
  EXPECT_TRUE(is_near(vector_part(pose(1).rotation), {}));
}

}  // namespace
}  // namespace cairn::io
