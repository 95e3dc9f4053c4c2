// What hulls, meshes and shapes ask of a set of points.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "base/hasher.hpp"
#include "math/bounds.hpp"

namespace cairn {

/// The range of every size and coordinate of a shape. Within it, the square of an area is a normal float.
inline constexpr float min_shape_size = 1e-6F;
inline constexpr float max_shape_size = 1e7F;

/// Merging any box into this one gives that box.
inline constexpr Bounds3 no_bounds{{largest_float, largest_float, largest_float},
                                   {-largest_float, -largest_float, -largest_float}};

inline bool all_in_range(std::span<const Vec3> points) {
  return std::ranges::all_of(points, [](const Vec3& point) { return is_within(point, max_shape_size); });
}

inline Bounds3 bounds_around(std::span<const Vec3> points) {
  Bounds3 bounds = no_bounds;
  for (const Vec3& point : points) bounds = merge(bounds, {point, point});
  return bounds;
}

/// Of the least ball about the origin that holds the points.
inline float radius_around(std::span<const Vec3> points) {
  float furthest = 0;
  for (const Vec3& point : points) furthest = max(furthest, length_squared(point));
  return sqrt(furthest);
}

/// Whether the triangle is wide enough, for its length, that floats can find its normal.
inline bool has_area(const std::array<Vec3, 3>& corners) {
  constexpr double least_aspect = 1e-6;
  const Position u = to_double(corners[1]) - to_double(corners[0]);
  const Position v = to_double(corners[2]) - to_double(corners[0]);
  const double longest_squared = max(max(length_squared(u), length_squared(v)), length_squared(v - u));
  return length_squared(cross(u, v)) >= square(max(least_aspect * longest_squared, square<double>(min_shape_size)));
}

/// Makes a negative zero positive, so that equal points have equal bits.
inline Vec3 canonical(const Vec3& point) { return point + Vec3{}; }

inline void add_point(Hasher& hasher, const Vec3& point) {
  hasher.add(point.x);
  hasher.add(point.y);
  hasher.add(point.z);
}

}  // namespace cairn
