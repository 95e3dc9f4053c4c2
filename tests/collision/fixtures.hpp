// Shapes, poses and checks that the narrow phase's tests share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>
#include <string>

#include "collision/3d/collide.hpp"
#include "collision/oracle.hpp"
#include "math/transform.hpp"

namespace cairn::test {

inline constexpr CollideLimits usual{.margin = 0.02F, .slop = 0.005F};
inline constexpr Vec3 x_axis{1, 0, 0};
inline constexpr Vec3 y_axis{0, 1, 0};
inline constexpr Vec3 z_axis{0, 0, 1};

enum class Kind {
  sphere,
  capsule,
  box,
  hull,
  scaled_hull,
  triangle,
  cylinder,
  cone,
  tapered_capsule,
  tapered_cylinder
};
inline constexpr std::array all_kinds{Kind::sphere,          Kind::capsule,         Kind::box,      Kind::hull,
                                      Kind::scaled_hull,     Kind::triangle,        Kind::cylinder, Kind::cone,
                                      Kind::tapered_capsule, Kind::tapered_cylinder};
/// The share of `count` trials for a kind. The commonest get them all; the rest are many, and slow for the oracle.
constexpr std::uint32_t trials_for(Kind kind, std::uint32_t count) { return kind <= Kind::hull ? count : count / 16; }
std::string name_of(Kind kind);
std::string name_of_pair(const testing::TestParamInfo<std::tuple<Kind, Kind>>& pair);

Quat turn(const Vec3& axis, float radians);
Hull hull_of(const Box& box);

/// The same numbers with every standard library.
class RandomShapes {
 public:
  explicit RandomShapes(std::uint32_t seed) : engine_(seed) {}

  std::uint32_t bits() { return static_cast<std::uint32_t>(engine_()); }
  float between(float low, float high) { return low + (high - low) * static_cast<float>(bits() >> 8U) * 0x1p-24F; }
  Vec3 vector(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
  Vec3 direction() { return normalize(vector(1)); }
  /// Often square to the axes, or nearly so, which is where ties arise.
  Quat rotation();
  /// No longer than about `size` from its origin.
  Shape shape(Kind kind, float size);
  Hull hull(int points, const Vec3& radii);

 private:
  std::mt19937 engine_;
};

/// Stops at the first seed that fails, and names it.
template <class Check>
void for_seeds(std::uint32_t count, Check check) {
  for (std::uint32_t seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    RandomShapes random(seed);
    check(random);
  }
}

Collision collision_of(const Shape& a, const Shape& b, const Transform& b_in_a, const CollideLimits& limits = usual);

/// Fails the test unless the pair gives exactly one manifold.
Manifold manifold_of(const Shape& a, const Shape& b, const Transform& b_in_a, const CollideLimits& limits = usual);

std::span<const Manifold> manifolds_of(const Collision& collision);
std::span<const ManifoldPoint> points_in(const Manifold& manifold);
using cairn::least_separation;
float least_separation(const Collision& collision);
std::set<std::uint32_t> features_of(const Manifold& manifold);

/// Of the convex hull of the points, seen along the normal.
float area_of(const Manifold& manifold);

testing::AssertionResult is_near(const Vec3& actual, const Vec3& expected, float tolerance);
testing::AssertionResult has_point(const Manifold& manifold, const Vec3& position, float tolerance);

/// A unit normal, and one to four finite points within the margin, each with its own feature.
void expect_well_formed(const Manifold& manifold, float margin);

}  // namespace cairn::test
