// Contact of cylinders, cones and tapered shapes with polytopes, and with anything that is round about an axis.
#pragma once

#include "collision/3d/revolved.hpp"

namespace cairn {

/// `piece` is the same solid as `a`.
float collide_revolved(const Polytope& a, const Piece3& piece, const Revolved& b, const CollideLimits& limits,
                       CollideCache& cache, Manifold& out);
float collide_revolved(const Piece3& a, const Revolved& b, const CollideLimits& limits, CollideCache& cache,
                       Manifold& out);

}  // namespace cairn
