// Contacts between cubes whose answers are known. Each runs on boxes, on hulls of the same shape, and on one of each.
#include <cmath>

#include "collision/fixtures.hpp"

namespace cairn::test {
namespace {

const float diagonal = std::sqrt(2.0F);

class Cubes : public testing::TestWithParam<std::tuple<Kind, Kind>> {
 protected:
  static Shape as(Kind kind, const Box& box) { return kind == Kind::box ? Shape(box) : Shape(hull_of(box)); }
  static Shape first(const Box& box = {}) { return as(std::get<0>(GetParam()), box); }
  static Shape second(const Box& box = {}) { return as(std::get<1>(GetParam()), box); }

  /// Keeps the cache from call to call, as a world does.
  Manifold follow(const Transform& pose) {
    Collision collision;
    collide(a, b, pose, usual, cache, collision);
    EXPECT_EQ(collision.count, 1U);
    return collision.manifolds[0];
  }

  /// Trembles about `pose` by what a resting stack does, and expects the same four points throughout.
  void expect_steady(const Transform& pose) {
    cache = 0;
    const Manifold start = follow(pose);
    ASSERT_EQ(start.point_count, 4U);
    RandomShapes random(1);
    for (int step = 0; step < 100 && !HasFailure(); ++step) {
      const Quat wobble = turn(random.direction(), 1e-4F);
      const Manifold now = follow({pose.position + random.vector(1e-4F), normalize(wobble * pose.rotation)});
      EXPECT_EQ(now.normal_of_b, start.normal_of_b);
      ASSERT_EQ(features_of(now), features_of(start));
      for (const ManifoldPoint& point : points_in(now)) {
        const auto* old = std::ranges::find(start.points, point.feature, &ManifoldPoint::feature);
        EXPECT_TRUE(is_near(point.position, old->position, 0.01F));
      }
    }
  }

  Shape a = first();
  Shape b = second();
  CollideCache cache = 0;
};

TEST_P(Cubes, FlushOnAnySideMeetAtFourCorners) {
  for (const Vec3& side : {x_axis, y_axis, z_axis, -x_axis, -y_axis, -z_axis}) {
    for (const float gap : {-0.05F, -0.001F, 0.0F, 0.01F}) {
      const Manifold manifold = manifold_of(a, b, {(1 + gap) * side, {}});
      EXPECT_TRUE(is_near(manifold.normal, side, 1e-6F));
      EXPECT_NEAR(area_of(manifold), 1, 1e-5);
      for (const ManifoldPoint& point : points_in(manifold)) {
        EXPECT_NEAR(point.separation, gap, 1e-6);
        EXPECT_NEAR(dot(point.position, side), 0.5F + gap / 2, 1e-6);
      }
    }
  }
}

TEST_P(Cubes, KeepTheirFeaturesWhileTrembling) {
  for (const float height : {1.005F, 1.0F, 0.999F, 0.97F}) {
    SCOPED_TRACE(height);
    expect_steady({{0, height, 0}, {}});
    expect_steady({{0.5F, height, 0}, {}});
    expect_steady({{0.3F, height, -0.4F}, {}});
    expect_steady({{0, height, 0}, turn(y_axis, pi / 2)});
    expect_steady({{0, height, 0}, turn(y_axis, pi / 4)});
    expect_steady({{0, height, 0}, turn(y_axis, 0.1F)});
  }
}

TEST_P(Cubes, KeepTheirFeaturesWhileSliding) {
  const Manifold start = follow({{0.1F, 0.999F, 0.1F}, {}});
  for (int step = 1; step <= 80; ++step) {
    EXPECT_EQ(features_of(follow({{0.1F + 0.01F * step, 0.999F, 0.1F}, {}})), features_of(start));
  }
}

TEST_P(Cubes, NameTheirPointsAlikeWhicheverFaceIsTheReference) {
  const Vec3 position{0.3F, 1, 0.4F};
  const Manifold one = manifold_of(a, b, {position, turn(x_axis, 0.008F)});
  const Manifold other = manifold_of(a, b, {position, turn(x_axis, -0.008F)});
  EXPECT_NE(one.normal_of_b, other.normal_of_b);
  EXPECT_EQ(features_of(one), features_of(other));
}

TEST_P(Cubes, TurnedByAnEighthKeepTheLargestSquareOfTheOctagon) {
  // The octagon's corners are 0.5 / cos(22.5°) from its middle.
  const Manifold manifold = manifold_of(a, b, {y_axis, turn(y_axis, pi / 4)});
  EXPECT_NEAR(area_of(manifold), 2 * square(0.5F / std::cos(pi / 8)), 1e-5);
}

TEST_P(Cubes, WithCrossedEdgesMeetAtOnePoint) {
  // A ridge along z under a ridge along x, seen from the lower cube.
  const Transform lower{{}, turn(z_axis, pi / 4)};
  for (const float gap : {-0.03F, 0.0F, 0.015F}) {
    const Transform upper{{0.2F, diagonal + gap, -0.3F}, turn(x_axis, pi / 4)};
    const Manifold manifold = manifold_of(a, b, relative(lower, upper));
    EXPECT_EQ(manifold.point_count, 1U);
    EXPECT_TRUE(is_near(rotate(lower.rotation, manifold.normal), y_axis, 1e-5F));
    EXPECT_TRUE(has_point(manifold, to_inner(lower, Vec3{0, (diagonal + gap) / 2, -0.3F}), 1e-5F));
    EXPECT_NEAR(manifold.points[0].separation, gap, 1e-5);
  }
}

TEST_P(Cubes, WithNearlyParallelEdgesMeetAtBothEndsOfTheirOverlap) {
  for (const float angle : {0.0F, 1e-4F, 0.004F}) {
    const Manifold manifold = manifold_of(a, b, {{1.01F, 1.01F, 0.4F}, turn({1, 1, 0}, angle)});
    EXPECT_EQ(manifold.point_count, 2U);
    EXPECT_TRUE(is_near(manifold.normal, normalize(Vec3{1, 1, 0}), 0.1F));
    EXPECT_TRUE(has_point(manifold, {0.505F, 0.505F, 0.5F}, 0.003F));
    EXPECT_TRUE(has_point(manifold, {0.505F, 0.505F, -0.1F}, 0.003F));
  }
}

TEST_P(Cubes, SharingOnlyAnEdgeOrACornerPushAlongAFace) {
  RandomShapes random(2);
  for (const Vec3& position : {Vec3{1, 1, 0}, Vec3{0, -1, 1}, Vec3{1, 1, 1}, Vec3{-1, 1, -1}}) {
    for (int trial = 0; trial < 100; ++trial) {
      const Manifold manifold = manifold_of(a, b, {position + random.vector(trial == 0 ? 0 : 1e-4F), {}});
      EXPECT_NEAR(max_component(scale(manifold.normal, position)), 1, 1e-6);
      EXPECT_NEAR(least_separation(manifold), 0, 2e-4);
    }
  }
}

TEST_P(Cubes, NearingByTheirCornersGiveTheTrueDistance) {
  const Manifold manifold = manifold_of(a, b, {{1.2F, 1.3F, 1.6F}, {}}, {.margin = 1, .slop = usual.slop});
  EXPECT_NEAR(least_separation(manifold), 0.7, 1e-6);
  EXPECT_TRUE(is_near(manifold.normal, (1 / 0.7F) * Vec3{0.2F, 0.3F, 0.6F}, 1e-6F));
}

TEST_P(Cubes, RestPreciselyFarOutOnAHugeGround) {
  const Box ground{{400, 1, 400}};
  for (const float half : {0.5F, 0.01F}) {
    const Box cube{{half, half, half}};
    const Transform pose{{300, 1 + half - 1e-4F, -250}, turn(y_axis, 0.3F)};
    const Manifold on_ground = manifold_of(first(ground), second(cube), pose);
    const Manifold under_cube = manifold_of(first(cube), second(ground), inverse(pose));
    EXPECT_TRUE(is_near(on_ground.normal, y_axis, 1e-6F));
    EXPECT_TRUE(is_near(under_cube.normal, -y_axis, 1e-6F));
    for (const Manifold& manifold : {on_ground, under_cube}) {
      EXPECT_NEAR(area_of(manifold) / square(2 * half), 1, 0.01);
      for (const ManifoldPoint& point : points_in(manifold)) EXPECT_NEAR(point.separation, -1e-4, 1e-6);
    }
  }
}

TEST_P(Cubes, TipOverTheRimOfAHugeGround) {
  const Quat tilt = turn(z_axis, -0.3F);
  const Vec3 up = rotate(tilt, y_axis);
  const Manifold manifold = manifold_of(first({{400, 1, 400}}), b, {Vec3{400, 1, 300} + 0.499F * up, tilt});
  EXPECT_TRUE(is_near(manifold.normal, up, 1e-5F));
  EXPECT_TRUE(manifold.normal_of_b);
  EXPECT_TRUE(has_point(manifold, Vec3{400, 1, 299.5F} - 0.0005F * up, 2e-4F));
  EXPECT_TRUE(has_point(manifold, Vec3{400, 1, 300.5F} - 0.0005F * up, 2e-4F));
  EXPECT_NEAR(least_separation(manifold), -0.001, 1e-4);
}

INSTANTIATE_TEST_SUITE_P(, Cubes,
                         testing::Combine(testing::Values(Kind::box, Kind::hull),
                                          testing::Values(Kind::box, Kind::hull)),
                         name_of_pair);

TEST(Prisms, OfManySidesKeepAWidePatchAndItsDeepestPoint) {
  std::vector<Vec3> rims;
  for (int i = 0; i < 120; ++i) {
    for (const float y : {-0.5F, 0.5F}) rims.push_back({std::cos(pi * i / 60), y, std::sin(pi * i / 60)});
  }
  const Shape prism = make_hull(rims).value();
  const Transform pose{y_axis, turn(x_axis, 0.003F) * turn(y_axis, pi / 120)};
  const Manifold manifold = manifold_of(prism, prism, pose);
  EXPECT_NEAR(area_of(manifold), 2, 0.03);
  EXPECT_NEAR(least_separation(manifold), -0.003, 3e-4);
}

}  // namespace
}  // namespace cairn::test
