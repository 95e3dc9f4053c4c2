// Contacts of spheres and capsules whose answers are known.
#include "collision/fixtures.hpp"

namespace cairn::test {
namespace {

constexpr Capsule rod{.half_height = 0.5F, .radius = 0.1F};
const Quat along_x = turn(z_axis, pi / 2);

std::array<Shape, 2> slabs() {
  const Box table{{2, 0.5F, 2}};
  return {table, hull_of(table)};
}

TEST(Spheres, MeetMidwayBetweenTheirSurfaces) {
  const Manifold manifold = manifold_of(Sphere{1}, Sphere{0.25F}, {{0, 0, -1.15F}, turn(x_axis, 1)});
  EXPECT_TRUE(is_near(manifold.normal, -z_axis, 1e-6F));
  EXPECT_TRUE(has_point(manifold, {0, 0, -0.95F}, 1e-6F));
  EXPECT_NEAR(least_separation(manifold), -0.1, 1e-6);
}

TEST(Spheres, SayWhenTheNormalIsAFaceOfTheSecondShape) {
  for (const Shape& table : slabs()) {
    EXPECT_FALSE(manifold_of(table, Sphere{}, {y_axis, {}}).normal_of_b);
    EXPECT_TRUE(manifold_of(Sphere{}, table, {y_axis, {}}).normal_of_b);
    EXPECT_FALSE(manifold_of(Sphere{}, table, {{2.3F, 0.9F, 0}, {}}).normal_of_b);
  }
}

TEST(Spheres, RestPreciselyFarOutOnAHugeGround) {
  const Box ground{{400, 1, 400}};
  for (const Shape& shape : {Shape(ground), Shape(hull_of(ground))}) {
    const Manifold manifold = manifold_of(shape, Sphere{0.01F}, {{300, 1.009F, -250}, {}});
    EXPECT_TRUE(is_near(manifold.normal, y_axis, 1e-6F));
    EXPECT_NEAR(least_separation(manifold), -0.001, 1e-6);
  }
}

TEST(Capsules, LieOnAFaceByBothEnds) {
  for (const Shape& table : slabs()) {
    const Manifold manifold = manifold_of(table, rod, {{0.3F, 0.6F, 0}, along_x});
    EXPECT_TRUE(is_near(manifold.normal, y_axis, 1e-6F));
    EXPECT_TRUE(has_point(manifold, {-0.2F, 0.5F, 0}, 1e-5F));
    EXPECT_TRUE(has_point(manifold, {0.8F, 0.5F, 0}, 1e-5F));
  }
}

TEST(Capsules, StandOnOnePoint) {
  for (const Shape& table : slabs()) {
    EXPECT_EQ(manifold_of(table, rod, {{0, 1.1F, 0}, {}}, {.margin = 2, .slop = usual.slop}).point_count, 1U);
  }
}

TEST(Capsules, OverhangingARimKeepOneEndAndTheRimAsTheyRock) {
  for (const Shape& table : slabs()) {
    const Manifold level = manifold_of(table, rod, {{1.8F, 0.6F, 0}, along_x});
    for (const float tilt : {-0.002F, 0.0F, 0.002F}) {
      const Manifold manifold = manifold_of(table, rod, {{1.8F, 0.6F, 0}, turn(z_axis, tilt) * along_x});
      EXPECT_TRUE(has_point(manifold, {1.3F, 0.5F, 0}, 1e-3F));
      EXPECT_TRUE(has_point(manifold, {2, 0.5F, 0}, 1e-3F));
      EXPECT_EQ(features_of(manifold), features_of(level));
    }
  }
}

TEST(Capsules, LieAlongAnEdgeByTwoPoints) {
  const Vec3 outward = normalize(Vec3{0, 1, 1});
  for (const Shape& table : slabs()) {
    const Manifold manifold =
        manifold_of(table, rod, {Vec3{1.8F, 0.5F, 2} + 0.1F * outward, turn(outward, 0.01F) * along_x});
    EXPECT_TRUE(is_near(manifold.normal, outward, 0.01F));
    EXPECT_TRUE(has_point(manifold, {1.3F, 0.5F, 2}, 1e-3F));
    EXPECT_TRUE(has_point(manifold, {2, 0.5F, 2}, 1e-3F));
  }
}

TEST(Capsules, SideBySideMeetAtBothEndsOfTheirOverlap) {
  const Manifold parallel = manifold_of(rod, rod, {{0.2F, 0.3F, 0}, {}});
  for (const Quat& rotation : {Quat{}, turn(x_axis, 0.02F), turn(z_axis, 0.002F), turn(x_axis, pi)}) {
    const Manifold manifold = manifold_of(rod, rod, {{0.2F, 0.3F, 0}, rotation});
    EXPECT_TRUE(is_near(manifold.normal, x_axis, 0.01F));
    EXPECT_TRUE(has_point(manifold, {0.1F, -0.2F, 0}, 0.006F));
    EXPECT_TRUE(has_point(manifold, {0.1F, 0.5F, 0}, 0.006F));
    EXPECT_EQ(features_of(manifold), features_of(parallel));
  }
}

TEST(Capsules, CrossedMeetAtOnePointEvenWhenTheirCoresDo) {
  for (const float offset : {0.19F, 0.0F}) {
    const Manifold manifold = manifold_of(rod, rod, {{0.1F, 0.2F, offset}, along_x});
    EXPECT_EQ(manifold.point_count, 1U);
    EXPECT_NEAR(abs(manifold.normal.z), 1, 1e-6);
    EXPECT_TRUE(has_point(manifold, {0, 0.2F, offset / 2}, 1e-6F));
    EXPECT_NEAR(least_separation(manifold), offset - 0.2F, 1e-6);
  }
}

}  // namespace
}  // namespace cairn::test
