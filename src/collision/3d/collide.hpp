// The narrow phase for any two 3D shapes, in either order. It allocates nothing and keeps no state of its own.
#pragma once

#include <array>
#include <cstdint>

#include "cairn/space.hpp"
#include "collision/3d/manifold.hpp"

namespace cairn {

struct CollideLimits {
  float margin = 0;  ///< Points further apart than this are left out.
  float slop = 0;    ///< A distance too small to matter: 5 mm in the world's unit. It scales every deadband.
};

/// What the last call found best for this pair, such as its separating axis. Zero means nothing. Any value is safe.
using CollideCache = std::uint32_t;

struct Collision {
  /// Convex pairs give at most one. A mesh gives one for each distinct normal, keeping the deepest if there are more.
  static constexpr Index max_manifolds = 8;

  Index count = 0;
  /// With no manifold: the shapes are at least this far apart, and it is at least the margin.
  float clearance = 0;
  std::array<Manifold, max_manifolds> manifolds;
};

/// Overwrites `out`, which callers reuse. Two meshes give no manifold.
void collide(const Shape& a, const Shape& b, const Transform& b_in_a, const CollideLimits& limits, CollideCache& cache,
             Collision& out);

}  // namespace cairn
