// The public test scenes of the physics extensions, from the folder that CAIRN_GLTF_CORPUS names, against the outcomes
// that their numbers imply.
#include <cmath>
#include <cstdlib>
#include <map>
#include <set>

#include "collision/3d/triangle_rays.hpp"
#include "geometry/3d/shape.hpp"
#include "io/importing.hpp"
#include "math/transform.hpp"

namespace cairn::io {
namespace {

class Corpus : public testing::Test {
 protected:
  void SetUp() override {
    const char* folder = std::getenv("CAIRN_GLTF_CORPUS");
    if (folder == nullptr || *folder == '\0') GTEST_SKIP() << "CAIRN_GLTF_CORPUS is not set";
    folder_ = folder;
  }

  void load_sample(const std::string& name, const char* extension = ".glb") {
    load(folder_ / "samples" / (name + extension));
  }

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
  BodyId body(Index node) { return bodies_.at(node); }
  World& world() { return world_; }
  const ImportedBody& imported(Index node) { return imported_.at(node); }
  std::vector<Index> dynamic_nodes() {
    std::vector<Index> nodes;
    for (const auto& [node, body] : imported_) {
      if (body.body.kind == BodyKind::dynamic) nodes.push_back(node);
    }
    return nodes;
  }

  /// For each kilogram.
  double energy(Index node) {
    const MassProperties mass = value_of(world_.mass_properties(bodies_.at(node)));
    const Vec3 spin = unrotate(pose(node).rotation * mass.inertia.axes, velocity(node).angular);
    const double turning = dot(spin, scale(mass.inertia.moments, spin)) / mass.mass;
    return g * to_world(pose(node), mass.center).y + (length_squared(velocity(node).linear) + turning) / 2;
  }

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
    Warnings warnings;
    imported_.clear();
    const ImportedScene scene = import_scene(read_document(file), warnings);
    bodies_ = add_scene(world_, scene);
    for (const ImportedBody& body : scene.bodies) imported_[body.node] = body;
    EXPECT_EQ(warnings, Warnings{});
  }

  std::filesystem::path folder_;
  World world_;
  std::map<Index, BodyId> bodies_;
  std::map<Index, ImportedBody> imported_;
};

TEST_F(Corpus, EveryKindOfColliderHoldsUpEveryOther) {
  for (int scene = 0; scene < 36; ++scene) {
    load_test("ColliderTypeMatrix", scene);
    const Index node = dynamic_nodes().at(0);
    const auto bounds = [&](Index of) {
      return place(bounds_of(imported(of).colliders.at(0).shape, pose(of).rotation), pose(of).position);
    };
    for (int step = 0; step < 240; ++step) {
      run(1.0 / 60);
      ASSERT_GT(height(node), bounds(0).high.y - 0.02F) << scene;
    }
    // A tetrahedron rocks on a round floor, with a corner below its top.
    EXPECT_NEAR(bounds(node).low.y, bounds(0).high.y, scene % 6 < 4 ? 0.005 : 0.1) << scene;
  }
}

TEST_F(Corpus, NoKindOfBodyPassesThroughTheMeshOrGainsEnergy) {
  load_sample("ShapeTypes");
  const std::vector<Index> nodes = dynamic_nodes();
  ASSERT_EQ(nodes.size(), 9);
  const auto total_energy = [&] {
    double sum = 0;
    for (const Index node : nodes) sum += energy(node);
    return sum;
  };
  const auto center_over_mesh = [&](Index node) {
    const Position center = to_world(pose(node), value_of(world().mass_properties(body(node))).center);
    return unrotate(pose(23).rotation, to_float(center - pose(23).position));
  };
  const TriangleSource mesh = triangles_of(imported(23).colliders.at(0).shape);
  std::set<std::uint64_t> landed;
  double least = total_energy();
  for (int step = 0; step < 300; ++step) {
    std::map<Index, Vec3> before;
    for (const Index node : nodes) before[node] = center_over_mesh(node);
    run(1.0 / 60);
    for (const auto& [node, from] : before) {
      ASSERT_FALSE(cast_ray(mesh, from, center_over_mesh(node) - from, 1)) << node << " in step " << step;
    }
    for (const ContactEvent& event : world().contact_events()) {
      if (!event.a.sensor && !event.b.sensor) landed.insert({event.a.body_user_data, event.b.body_user_data});
    }
    ASSERT_LT(total_energy(), least + 0.02 * g) << step;
    least = std::min(least, total_energy());
  }
  EXPECT_EQ(landed.size(), 10);
}

TEST_F(Corpus, TriggersReportTheCubeAndDoNotSlowIt) {
  load_sample("Triggers");
  std::map<std::uint64_t, std::vector<ContactEventKind>> reports;
  for (int step = 1; step <= 120; ++step) {
    run(1.0 / 60);
    if (height(4) > 0.3) {
      ASSERT_NEAR(velocity(4).linear.y, -g * step / 60, 1e-3);
    }
    for (const ContactEvent& event : world().contact_events()) {
      if (event.a.sensor || event.b.sensor)
        reports[(event.a.sensor ? event.a : event.b).collider_user_data].push_back(event.kind);
    }
  }
  EXPECT_NEAR(height(4), 0.1684 * 0.3404 / 2 + 0.1037, 0.005);
  ASSERT_EQ(reports.size(), 3);
  for (const auto& [node, kinds] : reports) {
    EXPECT_EQ(kinds, (std::vector{ContactEventKind::begin, ContactEventKind::end})) << node;
  }
}

TEST_F(Corpus, OnlyCubesOfOneColourCatchEachOtherAndTheGroundCatchesAll) {
  load_sample("Filtering");
  run(5);
  const double on_ground = 0.3035 / 2 + 0.5;
  const double on_shelf = height(4) + 1;
  EXPECT_NEAR(height(2), on_ground, 0.005) << "blue, through green";
  EXPECT_NEAR(height(3), on_shelf, 0.005) << "green, on green";
  EXPECT_NEAR(height(15), on_ground, 0.005) << "green, through blue";
  // The compound hangs by its green upper cube, which is 1.261 above its origin.
  EXPECT_NEAR(height(14), on_shelf - 1.261, 0.005);
}

// No ray along a marble's way meets what stands still, though the screw, a moving mesh, presses them against it.
TEST_F(Corpus, TheWaterWheelKeepsItsMarbles) {
  load_sample("WaterWheel", ".gltf");
  constexpr std::array<Index, 10> marbles{4, 20, 21, 22, 23, 24, 25, 26, 27, 28};
  const auto is_fixed = [&](const ContactSide& side) {
    return world().body_def(side.body).value().kind == BodyKind::fixed;
  };
  for (int step = 0; step < 1800; ++step) {
    std::array<Position, marbles.size()> before;
    std::ranges::transform(marbles, before.begin(), [&](Index marble) { return pose(marble).position; });
    run(1.0 / 60);
    for (std::size_t i = 0; i < marbles.size(); ++i) {
      const Ray way{before[i], to_float(pose(marbles[i]).position - before[i])};
      EXPECT_FALSE(world().cast_ray(way, {.accept = is_fixed}).value()) << marbles[i] << " in step " << step;
    }
  }
}

TEST_F(Corpus, TheTrackLeadsItsMarblesToTheWheelAndTheyTurnIt) {
  load_sample("WaterWheel", ".gltf");
  double turned = 0;
  for (int step = 0; step < 240; ++step) {
    run(1.0 / 60);
    turned += velocity(3).angular.x / 60;
    for (const Index marble : {4, 20, 21, 22}) {
      const auto [x, y, z] = pose(marble).position;
      const bool is_past_rim = x < -0.89 || x > 0.75 || z < -1.11 || z > 0.529;
      ASSERT_TRUE(y > height(30) || is_past_rim) << marble << " in step " << step;
    }
  }
  // They land on the side of +Z, so their weight turns it forwards about X.
  EXPECT_GT(turned, 0.1);
  EXPECT_GT(velocity(3).angular.x, 0) << "nothing brakes it, so it must not fall asleep";
}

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
