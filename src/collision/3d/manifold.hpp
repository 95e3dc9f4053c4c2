// Where two shapes touch, or are about to.
#pragma once

#include <array>
#include <cstdint>

#include "base/basics.hpp"
#include "cairn/vectors.hpp"
#include "math/scalar.hpp"

namespace cairn {

struct ManifoldPoint {
  Vec3 position;              ///< Midway between the two surfaces.
  float separation = 0;       ///< Along the normal; negative in overlap.
  std::uint32_t feature = 0;  ///< Unique in its manifold, and the same while the same features meet.
};

/// Points that share a normal, in the frame of the first shape.
struct Manifold {
  static constexpr Index max_points = 4;

  Vec3 normal;  ///< Unit, from the first shape towards the second.
  Index point_count = 0;
  std::array<ManifoldPoint, max_points> points;
  bool normal_of_b = false;  ///< The normal is that of a face of the second shape, and turns with it.
};

inline float least_separation(const Manifold& manifold) {
  float least = largest_float;
  for (Index i = 0; i < manifold.point_count; ++i) least = min(least, manifold.points[i].separation);
  return least;
}

}  // namespace cairn
