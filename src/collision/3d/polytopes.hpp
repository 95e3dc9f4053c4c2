// Contact between any two hulls, boxes or triangles.
#pragma once

#include "collision/3d/polytope.hpp"

namespace cairn {

float collide_polytopes(const Polytope& a, const Polytope& b, const Frame& b_in_a, const CollideLimits& limits,
                        CollideCache& cache, Manifold& out);

}  // namespace cairn
