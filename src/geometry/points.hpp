// What shapes and their builders ask of a set of points, in either dimension.
#pragma once

#include <algorithm>
#include <limits>
#include <span>

#include "base/hasher.hpp"
#include "math/bounds.hpp"

namespace cairn {

/// The range of every size and coordinate of a shape. Within it, the square of an area is a normal float.
inline constexpr float min_shape_size = 1e-6F;
inline constexpr float max_shape_size = 1e7F;

constexpr bool is_size(float size) { return size >= min_shape_size && size <= max_shape_size; }

template <class Points>
bool all_in_range(const Points& points) {
  return std::ranges::all_of(points, [](const auto& point) { return is_within(point, max_shape_size); });
}

/// With no points the box is inside out: merging any box into it gives that box.
template <class Points, class Vector = std::ranges::range_value_t<Points>>
Bounds<Vector> bounds_around(const Points& points) {
  Bounds<Vector> bounds = inflate(Bounds<Vector>{}, -largest_float);
  for (const Vector& point : points) bounds = merge(bounds, {point, point});
  return bounds;
}

/// Of the least ball about the origin that holds the points.
template <class Points>
float radius_around(const Points& points) {
  float furthest = 0;
  for (const auto& point : points) furthest = max(furthest, length_squared(point));
  return sqrt(furthest);
}

/// How far rounding can take points within these bounds off a line or a plane.
template <class Vector>
double rounding_noise(const Bounds<Vector>& bounds) {
  return 2.0 * std::numeric_limits<float>::epsilon() * max_component(max(abs(bounds.low), abs(bounds.high)));
}

/// Makes a negative zero positive, so that equal points have equal bits.
template <class Vector = Vec3>
Vector canonical(const Vector& point) {
  return point + Vector{};
}

template <class Vector>
void add_point(Hasher& hasher, const Vector& point) {
  hasher.add(point.x);
  hasher.add(point.y);
  if constexpr (requires { point.z; }) hasher.add(point.z);
}

}  // namespace cairn
