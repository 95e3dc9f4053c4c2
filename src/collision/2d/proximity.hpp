// Exact distances in 2D.
#pragma once

#include "collision/2d/manifold.hpp"
#include "collision/2d/pieces.hpp"

namespace cairn {

/// In the frame of `a`, for pieces that are apart or that overlap. A chain's segment has two sides here.
[[nodiscard]] Proximity2 proximity(const Piece2& a, const Piece2& b, const Transform2D& b_in_a);

/// Whether the shape is a chain and the point is on the solid side of its nearest part. The ends of an open chain have
/// no such side.
[[nodiscard]] bool encloses(const Shape2D& shape, const Vec2& point);

}  // namespace cairn
