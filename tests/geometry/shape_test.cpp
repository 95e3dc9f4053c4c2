#include "geometry/3d/shape.hpp"

#include <cfenv>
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
    return std::vector<Shape>{Sphere{size},      Box{{size, 1, 1}}, Box{{1, size, 1}},
                              Box{{1, 1, size}}, Capsule{1, size},  Capsule{size, 1}};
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
  EXPECT_EQ(radii(terrain(2, 2, [](float, float) { return 1.0F; }).mesh()), (Vec3{largest_float, 3, 0}));
}

TEST(Shape, IsHashedByContent) {
  const auto hashes = [] {
    std::set<std::uint64_t> result;
    for (const float size : {1.0F, 2.0F}) {
      for (const Shape& shape :
           std::vector<Shape>{Sphere{size}, Capsule{size, 3}, Capsule{3, size}, Box{{1, 1, size}},
                              must(make_hull(box_corners({1, 1, size}))), flat_terrain(2, size).mesh()}) {
        result.insert(hash_of(shape));
      }
    }
    return result;
  };
  EXPECT_EQ(hashes().size(), 12U);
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
