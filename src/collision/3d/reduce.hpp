// Choosing the few points that stand for a whole patch of contact.
#pragma once

#include <span>

#include "collision/3d/contact.hpp"

namespace cairn {

/// Sets the points of `out`, whose normal must be set, to the deepest of `points` and those that span most area with
/// it. Points that add nothing are left out. Near-ties go to the earlier point, so noise does not change the choice.
void reduce(std::span<const ManifoldPoint> points, const CollideLimits& limits, Manifold& out);

}  // namespace cairn
