// The narrow phase for any two 3D shapes, in either order. It allocates nothing and keeps no state of its own.
#pragma once

#include "collision/3d/manifold.hpp"

namespace cairn {

/// Overwrites `out`, which callers reuse. Where neither shape can be dynamic there is one point, and for two
/// planes there is none.
void collide(const Shape& a, const Shape& b, const Transform& b_in_a, const CollideLimits& limits, CollideCache& cache,
             Collision& out);

}  // namespace cairn
