// Rays against 2D shapes, in the shape's frame.
#pragma once

#include <optional>

#include "collision/2d/manifold.hpp"

namespace cairn {

/// A ray that starts in a convex shape hits it at fraction 0, with no particular normal. A chain is hit only from its
/// front, and no ray slips between two of its segments. A ray that runs along a segment misses it.
[[nodiscard]] std::optional<RayContact2> cast_ray(const Shape2D& shape, const Vec2& origin, const Vec2& travel,
                                                  float max_fraction);

}  // namespace cairn
