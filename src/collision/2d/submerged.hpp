// How much of a 2D shape lies under water.
#pragma once

#include "cairn/space.hpp"
#include "geometry/portion.hpp"

namespace cairn {

/// The points p of a convex shape with dot(up, p) < level, for a unit `up`.
[[nodiscard]] Portion<Position2D> submerged(const Shape2D& shape, const Vec2& up, float level);

}  // namespace cairn
