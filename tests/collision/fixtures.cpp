#include "collision/fixtures.hpp"

#include <cmath>

namespace cairn::test {

std::string name_of(Kind kind) {
  return std::array{
      "Sphere",   "Capsule",  "Box",  "Hull",           "ScaledHull",
      "Triangle", "Cylinder", "Cone", "TaperedCapsule", "TaperedCylinder"}[static_cast<std::size_t>(kind)];
}

std::string name_of_pair(const testing::TestParamInfo<std::tuple<Kind, Kind>>& pair) {
  return name_of(std::get<0>(pair.param)) + name_of(std::get<1>(pair.param));
}

Quat turn(const Vec3& axis, float radians) {
  const Vec3 part = std::sin(radians / 2) * normalize(axis);
  return {part.x, part.y, part.z, std::cos(radians / 2)};
}

Hull hull_of(const Box& box) {
  std::vector<Vec3> corners;
  for (const Position& corner : solid_of(box).vertices) corners.push_back(to_float(corner));
  return make_hull(corners).value();
}

Quat RandomShapes::rotation() {
  Quat square;
  for (const Vec3& axis : {x_axis, y_axis, z_axis})
    square = turn(axis, static_cast<float>(bits() % 4) * pi / 2) * square;
  const Vec3 axis = direction();
  const float angle = between(-pi, pi);
  switch (bits() % 8) {
    case 0:
      return normalize(square);
    case 1:
      return normalize(turn(axis, 1e-4F * angle) * square);
    case 2:
      return normalize(turn(axis, 0.02F * angle) * square);
    case 3:
      return normalize(turn(y_axis, angle) * square);
    default:
      return normalize(turn(axis, angle) * square);
  }
}

Shape RandomShapes::shape(Kind kind, float size) {
  const Vec3 half = size * (Vec3{0.6F, 0.6F, 0.6F} + vector(0.4F));
  if (kind == Kind::sphere) return Sphere{half.x};
  if (kind == Kind::capsule) return Capsule{bits() % 16 == 0 ? 0 : half.x, half.y / 2};
  if (kind == Kind::box) return Box{half};
  if (kind == Kind::cylinder) return Cylinder{half.x, half.y};
  if (kind == Kind::cone) return Cone{half.x, half.y};
  if (kind == Kind::tapered_capsule) return TaperedCapsule{half.x / 2, half.y / 2, bits() % 8 == 0 ? 0 : half.z / 2};
  if (kind == Kind::tapered_cylinder) return TaperedCylinder{half.x, half.y, bits() % 8 == 0 ? 0 : half.z};
  if (kind == Kind::triangle)
    return make_triangle({-half.x, 0, -half.z}, {half.y, 0, -half.x}, {0, bits() % 2 == 0 ? 0 : half.y, half.z})
        .value();
  const Vec3 radii = kind == Kind::hull ? half : Vec3{1, 1, 1};
  Hull built =
      bits() % 6 == 0 ? hull_of(Box{radii}) : hull(bits() % 32 == 0 ? 40 : 6 + static_cast<int>(bits() % 10), radii);
  const auto sign = [&] { return bits() % 2 == 0 ? 1.0F : -1.0F; };
  if (kind == Kind::scaled_hull) built.scale = scale(half, {sign(), sign(), sign()});
  return built;
}

Hull RandomShapes::hull(int points, const Vec3& radii) {
  std::vector<Vec3> cloud(static_cast<std::size_t>(points));
  for (Vec3& point : cloud) point = scale(radii, direction());
  return make_hull(cloud).value();
}

Collision collision_of(const Shape& a, const Shape& b, const Transform& b_in_a, const CollideLimits& limits) {
  CollideCache cache = 0;
  Collision collision;
  collide(a, b, b_in_a, limits, cache, collision);
  for (const Manifold& manifold : manifolds_of(collision)) expect_well_formed(manifold, limits.margin);
  return collision;
}

Manifold manifold_of(const Shape& a, const Shape& b, const Transform& b_in_a, const CollideLimits& limits) {
  const Collision collision = collision_of(a, b, b_in_a, limits);
  EXPECT_EQ(collision.count, 1U);
  return collision.manifolds[0];
}

std::span<const Manifold> manifolds_of(const Collision& collision) {
  return std::span(collision.manifolds).first(collision.count);
}

std::span<const ManifoldPoint> points_in(const Manifold& manifold) {
  return std::span(manifold.points).first(manifold.point_count);
}

float least_separation(const Collision& collision) {
  float least = largest_float;
  for (const Manifold& manifold : manifolds_of(collision)) least = min(least_separation(manifold), least);
  return least;
}

std::set<std::uint32_t> features_of(const Manifold& manifold) {
  std::set<std::uint32_t> features;
  for (const ManifoldPoint& point : points_in(manifold)) features.insert(point.feature);
  return features;
}

// The four triangles of any four points cover their hull exactly twice.
float area_of(const Manifold& manifold) {
  const auto at = [&](Index i) { return manifold.points[min(i % 4, manifold.point_count - 1)].position; };
  float sum = 0;
  for (Index i = 0; i < 4; ++i) sum += abs(dot(manifold.normal, cross(at(i + 1) - at(i), at(i + 2) - at(i)))) / 2;
  return sum / 2;
}

testing::AssertionResult is_near(const Vec3& actual, const Vec3& expected, float tolerance) {
  if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "(" << actual.x << ", " << actual.y << ", " << actual.z << ") is "
                                     << length(actual - expected) << " away";
}

testing::AssertionResult has_point(const Manifold& manifold, const Vec3& position, float tolerance) {
  testing::AssertionResult failure = testing::AssertionFailure();
  for (const ManifoldPoint& point : points_in(manifold)) {
    const testing::AssertionResult result = is_near(point.position, position, tolerance);
    if (result) return result;
    failure << result.message() << "; ";
  }
  return failure;
}

void expect_well_formed(const Manifold& manifold, float margin) {
  EXPECT_NEAR(length(manifold.normal), 1, 1e-5);
  ASSERT_GE(manifold.point_count, 1U);
  ASSERT_LE(manifold.point_count, Manifold::max_points);
  EXPECT_EQ(features_of(manifold).size(), manifold.point_count);
  for (const ManifoldPoint& point : points_in(manifold)) {
    EXPECT_TRUE(is_within(point.position, 1e6F));
    EXPECT_LE(point.separation, margin);
  }
}

}  // namespace cairn::test
