// A convex shape against the segments of a chain.
#pragma once

#include "collision/2d/manifold.hpp"
#include "geometry/2d/chain.hpp"

namespace cairn {

/// As `collide`. `shape` must be convex.
void collide_chain(const ChainData& chain, const Shape2D& shape, const Transform2D& shape_in_chain,
                   const CollideLimits& limits, CollideCache& cache, Collision2& out);

}  // namespace cairn
