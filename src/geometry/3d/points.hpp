// What hulls, meshes and shapes ask of a set of points.
#pragma once

#include <array>

#include "geometry/points.hpp"

namespace cairn {

/// Merging any box into this one gives that box.
inline constexpr Bounds3 no_bounds{{largest_float, largest_float, largest_float},
                                   {-largest_float, -largest_float, -largest_float}};

/// Whether the triangle is wide enough, for its length, that floats can find its normal.
inline bool has_area(const std::array<Vec3, 3>& corners) {
  constexpr double least_aspect = 1e-6;
  const Position u = to_double(corners[1]) - to_double(corners[0]);
  const Position v = to_double(corners[2]) - to_double(corners[0]);
  const double longest_squared = max(max(length_squared(u), length_squared(v)), length_squared(v - u));
  return length_squared(cross(u, v)) >= square(max(least_aspect * longest_squared, square<double>(min_shape_size)));
}

}  // namespace cairn
