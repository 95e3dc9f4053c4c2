// Where two shapes touch, or are about to, in either dimension.
#pragma once

#include <array>
#include <cstdint>

#include "base/basics.hpp"
#include "cairn/space.hpp"
#include "math/scalar.hpp"

namespace cairn {

struct CollideLimits {
  float margin = 0;  ///< Points further apart than this are left out.
  float slop = 0;    ///< A distance too small to matter: 5 mm in the world's unit. It scales every deadband.
};

/// What the last call found best for this pair, such as its separating axis. Zero means nothing. Any value is safe.
using CollideCache = std::uint32_t;

template <class Space>
struct BasicManifoldPoint {
  typename Space::Vector position;  ///< Midway between the two surfaces.
  float separation = 0;             ///< Along the normal; negative in overlap.
  std::uint32_t feature = 0;        ///< Unique in its manifold, and the same while the same features meet.
};

/// Points that share a normal, in the frame of the first shape.
template <class Space>
struct BasicManifold {
  static constexpr Index max_points = Space::dimensions == 3 ? 4 : 2;

  typename Space::Vector normal;  ///< Unit, from the first shape towards the second.
  Index point_count = 0;
  std::array<BasicManifoldPoint<Space>, max_points> points;
  bool normal_of_b = false;  ///< The normal is that of a face of the second shape, and turns with it.
  Index piece = none;        ///< The triangle or segment of a concave shape that has the deepest point.
};

template <class Space>
struct BasicCollision {
  /// Convex pairs give at most one. A concave shape gives one for each distinct normal and material, keeping the
  /// deepest if there are more.
  static constexpr Index max_manifolds = 8;

  Index count = 0;
  /// With no manifold: the shapes are at least this far apart, and it is at least the margin.
  float clearance = 0;
  std::array<BasicManifold<Space>, max_manifolds> manifolds;
};

/// The nearest points of two shapes or, in overlap, those that the shortest way out brings together.
template <class Space>
struct BasicProximity {
  typename Space::Vector normal;  ///< Unit, from the first shape towards the second.
  float separation = 0;
  typename Space::Vector on_a;
  typename Space::Vector on_b;
};

/// Where a ray meets a shape.
template <class Space>
struct BasicRayContact {
  float fraction = 0;  ///< Of the ray's travel.
  typename Space::Vector normal;
  Index piece = none;
};

template <class Space>
float least_separation(const BasicManifold<Space>& manifold) {
  float least = largest_float;
  for (Index i = 0; i < manifold.point_count; ++i) least = min(least, manifold.points[i].separation);
  return least;
}

}  // namespace cairn
