// The narrow phase for any two 2D shapes, in either order. It allocates nothing and keeps no state of its own.
#pragma once

#include "collision/2d/manifold.hpp"

namespace cairn {

/// Overwrites `out`, which callers reuse. Two chains give no manifold.
void collide(const Shape2D& a, const Shape2D& b, const Transform2D& b_in_a, const CollideLimits& limits,
             CollideCache& cache, Collision2& out);

}  // namespace cairn
