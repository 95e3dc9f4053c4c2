#include "geometry/3d/shape.hpp"

#include <cfenv>
#include <cmath>
#include <limits>
#include <set>
#include <tuple>
#include <vector>

#include "geometry/3d/points.hpp"
#include "support/random.hpp"
#include "support/shapes.hpp"

namespace cairn::test {
namespace {

TEST(Shape, NeedsSizesInRange) {
  const auto shapes_of = [](float size) {
    return std::vector<Shape>{Sphere{size},
                              Box{{size, 1, 1}},
                              Box{{1, size, 1}},
                              Box{{1, 1, size}},
                              Capsule{1, size},
                              Capsule{size, 1},
                              Cylinder{size, 1},
                              Cylinder{1, size},
                              Cone{size, 1},
                              Cone{1, size},
                              TaperedCapsule{size, 1, 1},
                              TaperedCapsule{1, size, 0},
                              TaperedCapsule{1, 1, size},
                              TaperedCylinder{size, 1, 1},
                              TaperedCylinder{1, size, 1},
                              TaperedCylinder{1, 0, size}};
  };
  for (const float good : {1e-6F, 1.0F, 1e7F}) {
    for (const Shape& shape : shapes_of(good)) must(check(shape));
  }
  for (const float bad : {-1.0F, 1e-7F, 2e7F, std::numeric_limits<float>::quiet_NaN()}) {
    for (const Shape& shape : shapes_of(bad)) EXPECT_TRUE(refused(check(shape), ErrorCode::invalid_argument, "1e7"));
  }
  must(check(Capsule{0, 1}));
  EXPECT_TRUE(refused(check(Sphere{0}), ErrorCode::invalid_argument, "radius"));
  EXPECT_TRUE(refused(check(Hull{}), ErrorCode::invalid_argument, "make_hull"));
  EXPECT_TRUE(refused(check(Mesh{}), ErrorCode::invalid_argument, "make_mesh"));
}

TEST(Shape, NeedsAVolumeIfItIsTapered) {
  must(check(TaperedCapsule{0, 0, 1}));
  EXPECT_TRUE(refused(check(TaperedCapsule{1, 0, 0}), ErrorCode::invalid_argument, "radii"));
  EXPECT_TRUE(refused(check(TaperedCylinder{1, 0, 0}), ErrorCode::invalid_argument, "radii"));
  EXPECT_TRUE(refused(check(TaperedCylinder{0, 1, 1}), ErrorCode::invalid_argument, "half height"));
}

TEST(Shape, NeedsAScaleThatLeavesAHullInRange) {
  const Hull hull = must(make_hull(box_corners({0.01F, 1, 100})));
  must(check(Hull{hull.geometry, {-1e-3F, 1e6F, -2}}));
  for (const Vec3& bad : {Vec3{1, 0, 1}, Vec3{1e-5F, 1, 1}, Vec3{1, 1, -1e6F}, Vec3{1, std::nanf(""), 1}}) {
    EXPECT_TRUE(refused(check(Hull{hull.geometry, bad}), ErrorCode::invalid_argument, "scale"));
  }
}

TEST(Shape, NeedsThreeCornersApartForATriangle) {
  EXPECT_TRUE(refused(make_triangle({}, {1, 1, 1}, {3, 3, 3}), ErrorCode::degenerate_geometry, "line"));
  EXPECT_TRUE(refused(make_triangle({}, {1, 0, 0}, {0, std::nanf(""), 0}), ErrorCode::invalid_argument, "finite"));
  EXPECT_TRUE(refused(check(Triangle{}), ErrorCode::invalid_argument, "make_triangle"));
}

/// Two rims of so many points that they are circles to within 1e-5.
std::vector<Vec3> rims(float half_height, float top_radius, float bottom_radius) {
  std::vector<Vec3> points;
  for (int i = 0; i < 1500; ++i) {
    const Vec3 outward{std::cos(pi * i / 750), 0, std::sin(pi * i / 750)};
    points.push_back(top_radius * outward + Vec3{0, half_height, 0});
    points.push_back(bottom_radius * outward - Vec3{0, half_height, 0});
  }
  return points;
}

TEST(Shape, HasTightBoundsAtAnyTurn) {
  const std::vector<Vec3> wedge{{1, 1, 1}, {4, 1, 1}, {1, 3, 1}, {1, 1, 2}};
  const std::vector<Vec3> ends{{0, -2, 0}, {0, 2, 0}};
  Triangles slope;
  slope.add({-1, -2, -3}, {1, 2, 3}, {1, -2, 3});
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    const Quat turn = random.rotation();
    const auto expect_around = [&](const Shape& shape, std::vector<Vec3> points, float radius) {
      for (Vec3& point : points) point = rotate(turn, point);
      const Bounds3 expected = inflate(bounds_around(points), radius);
      EXPECT_TRUE(is_near(bounds_of(shape, turn).low, expected.low, 1e-5));
      EXPECT_TRUE(is_near(bounds_of(shape, turn).high, expected.high, 1e-5));
    };
    expect_around(Sphere{2}, {Vec3{}}, 2);
    expect_around(Capsule{2, 0.5F}, ends, 0.5F);
    expect_around(Box{{1, 2, 3}}, box_corners({1, 2, 3}), 0);
    expect_around(must(make_hull(wedge)), wedge, 0);
    expect_around(Hull{must(make_hull(wedge)).geometry, {-2, 1, 3}}, {{-2, 1, 3}, {-8, 1, 3}, {-2, 3, 3}, {-2, 1, 6}},
                  0);
    expect_around(must(make_triangle(wedge[0], wedge[1], wedge[2])), {wedge[0], wedge[1], wedge[2]}, 0);
    expect_around(Cylinder{2, 0.5F}, rims(2, 0.5F, 0.5F), 0);
    expect_around(Cone{0.3F, 1}, rims(0.3F, 0, 1), 0);
    expect_around(TaperedCylinder{0.3F, 1, 0.5F}, rims(0.3F, 1, 0.5F), 0);
    expect_around(TaperedCapsule{1, 3, 0.5F}, {{0, 1, 0}}, 3);
    expect_around(slope.mesh(), box_corners({1, 2, 3}), 0);
  }
}

TEST(Shape, KnowsItsInnerOuterAndRollingRadius) {
  const auto radii = [](const Shape& shape) {
    const ShapeSize size = size_of(shape);
    return Vec3{size.inner, size.outer, size.rolling};
  };
  EXPECT_EQ(radii(Sphere{2}), (Vec3{2, 2, 2}));
  EXPECT_EQ(radii(Capsule{3, 1}), (Vec3{1, 4, 1}));
  EXPECT_EQ(radii(Box{{3, 2, 6}}), (Vec3{2, 7, 0}));
  EXPECT_EQ(radii(must(make_hull(box_corners({3, 2, 6})))), (Vec3{2, 7, 0}));
  EXPECT_EQ(radii(Hull{must(make_hull(box_corners({1, 1, 1}))).geometry, {3, -2, 6}}), (Vec3{2, 7, 0}));
  EXPECT_EQ(radii(Cylinder{4, 3}), (Vec3{3, 5, 3}));
  // A 3-4-5 triangle spun about its longer leg holds a ball of radius 1.5.
  EXPECT_TRUE(is_near(radii(Cone{2, 3}), {1.5F, std::sqrt(13.0F), 1.5F}, 1e-6));
  EXPECT_EQ(radii(terrain(2, 2, [](float, float) { return 1.0F; }).mesh()), (Vec3{largest_float, 3, 0}));
}

TEST(Shape, IsHashedByContent) {
  const auto hashes = [] {
    std::set<std::uint64_t> result;
    for (const float size : {1.0F, 2.0F}) {
      for (const Shape& shape :
           std::vector<Shape>{Sphere{size}, Capsule{size, 3}, Capsule{3, size}, Box{{1, 1, size}},
                              must(make_hull(box_corners({1, 1, size}))), flat_terrain(2, size).mesh(),
                              Cylinder{size, 3}, Cone{size, 3}, TaperedCapsule{3, size, 3}, TaperedCylinder{3, 3, size},
                              Hull{must(make_hull(box_corners({1, 1, 1}))).geometry, {1, -size, 1}},
                              must(make_triangle({}, {1, 0, 0}, {0, size, 0}))}) {
        result.insert(hash_of(shape));
      }
    }
    return result;
  };
  EXPECT_EQ(hashes().size(), 24U);
  EXPECT_EQ(hashes(), hashes());
}

TEST(Shape, IsBuiltTheSameInAnyRoundingMode) {
  Random random(2);
  Triangles soup;
  for (int i = 0; i < 40; ++i) soup.add({0, 0, 0}, {-0.0F, 1, 0}, random.direction());
  const auto digest_under = [&](int mode) {
    std::fesetround(mode);
    const Shape hull = must(make_hull(soup.vertices));
    const Shape mesh = soup.mesh();
    EXPECT_EQ(std::fegetround(), mode);
    std::fesetround(FE_TONEAREST);
    return std::tuple{hash_of(hull), size_of(hull).inner, hash_of(mesh), size_of(mesh).outer};
  };
  EXPECT_EQ(digest_under(FE_DOWNWARD), digest_under(FE_TONEAREST));
}

}  // namespace
}  // namespace cairn::test
