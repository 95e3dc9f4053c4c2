// The convex parts of any shape, in the few forms that distances and casts have to know.
#pragma once

#include <array>
#include <variant>

#include "geometry/3d/hull.hpp"
#include "geometry/3d/shape.hpp"
#include "geometry/3d/triangle_source.hpp"

namespace cairn {

struct HullPiece {
  const HullData* data = nullptr;
  Vec3 scale;
};

struct TrianglePiece {
  std::array<Vec3, 3> corners;
};

/// In the frame of its shape, which must outlive it. Points, spheres and capsules are tapered capsules; cylinders and
/// cones are tapered cylinders.
using Piece3 = std::variant<TaperedCapsule, TaperedCylinder, Box, HullPiece, TrianglePiece, Plane>;

/// `shape` must not be concave.
[[nodiscard]] Piece3 piece_of(const Shape& shape);

/// Calls `visit(piece, number)`: once, with `none`, for a shape that is not concave, else for each triangle near `box`.
template <class Visit>
void for_each_piece(const Shape& shape, const Bounds3& box, Visit visit) {
  if (!is_concave(shape)) {
    visit(piece_of(shape), none);
    return;
  }
  triangles_of(shape).for_each(
      box, [&](Index piece, const Corners& corners) { visit(Piece3{TrianglePiece{corners}}, piece); });
}

/// About half of its greatest extent.
[[nodiscard]] float half_length(const Piece3& piece);

/// A piece is all points within this distance of its core.
[[nodiscard]] inline float rounding_of(const Piece3& piece) {
  const auto* const capsule = std::get_if<TaperedCapsule>(&piece);
  return capsule != nullptr ? min(capsule->top_radius, capsule->bottom_radius) : 0;
}

/// The point of the core furthest along `direction`, which must not be zero.
[[nodiscard]] Position core_support(const Piece3& piece, const Position& direction);

/// The point furthest along `direction`, which may have any length. A plane ends where its bounds do.
[[nodiscard]] Vec3 support(const Piece3& piece, const Vec3& direction);

}  // namespace cairn
