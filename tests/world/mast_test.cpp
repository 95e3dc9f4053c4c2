// A long body whose colliders lie far from its origin and its centre.
#include "math/transform.hpp"
#include "world/stage.hpp"
#include "world/terrain.hpp"

namespace cairn::test {
namespace {

/// Twenty hulls of 0.4 by 2 m, along Y from the origin.
std::vector<ColliderDef> mast_parts() {
  std::vector<ColliderDef> parts;
  for (int i = 0; i < 20; ++i) {
    std::vector<Vec3> corners;
    for (int c = 0; c < 8; ++c)
      corners.push_back({c % 2 == 0 ? -0.2F : 0.2F, 2.0F * (c < 4 ? i : i + 1), c % 4 < 2 ? -0.2F : 0.2F});
    parts.push_back({.shape = must(make_hull(corners))});
  }
  return parts;
}

TEST(Masts, OneThatFallsOnAMeshNeverSinksIntoIt) {
  Stage stage;
  stage.add_floor({.shape = profile<Space3>({{-60, 0}, {-25, 0}, {0, 0}, {25, 0}, {60, 0}})});
  const BodyId mast =
      must(stage.add_body({.linear_velocity = {4, 0, 0}, .angular_velocity = {0, 0, -0.2F}}, mast_parts()));
  for (int step = 0; step < 600; ++step) {
    stage.run();
    ASSERT_GT(to_world(must(stage.pose(mast)), Vec3{0, 40, 0}).y, 0.1) << step;
  }
  EXPECT_NEAR(to_world(must(stage.pose(mast)), Vec3{0, 40, 0}).y, 0.2, 0.01);
}

TEST(Masts, OneThatSpinsAboutItsLengthPairsWithNothingFarOff) {
  Stage stage({.gravity = {}});
  stage.add({.kind = BodyKind::fixed, .position = {3, 38, 0}});
  must(stage.add_body({.angular_velocity = {0, 30, 0}}, mast_parts()));
  stage.run(10);
  EXPECT_EQ(stage.profile().counts.pairs, 0U);
}

}  // namespace
}  // namespace cairn::test
