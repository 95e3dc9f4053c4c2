// Contact between two boxes, with the same features and cache as for any polytopes.
#pragma once

#include "collision/3d/contact.hpp"

namespace cairn {

float collide_boxes(const Box& a, const Box& b, const Frame& b_in_a, const CollideLimits& limits, CollideCache& cache,
                    Manifold& out);

}  // namespace cairn
