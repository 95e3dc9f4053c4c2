#include "collision/3d/pieces.hpp"

#include "collision/3d/polytope.hpp"
#include "geometry/3d/points.hpp"

namespace cairn {
namespace {

/// By signs, on which no branch could be predicted. A zero of either sign gives the low side.
template <class T>
CAIRN_INLINE Vector3<T> corner_of(const Box& box, const Vector3<T>& direction) {
  const auto side = [](T half, T along) { return -std::copysign(half, T{0} - along); };
  const auto [x, y, z] = box.half_extents;
  return {side(x, direction.x), side(y, direction.y), side(z, direction.z)};
}

struct CoreSupport {
  Position direction;

  /// Of two ends whose rims are `rim` from their centres for each unit of radius.
  [[nodiscard]] Position further_end(double half_height, double top, double bottom, const Position& rim) const {
    const bool at_top = 2 * half_height * direction.y > (bottom - top) * dot(direction, rim);
    return at_top ? top * rim + Position{0, half_height, 0} : bottom * rim - Position{0, half_height, 0};
  }

  Position operator()(const TaperedCapsule& capsule) const {
    const double excess = static_cast<double>(capsule.top_radius) - capsule.bottom_radius;
    const Position rim = excess == 0 ? Position{} : normalize(direction);
    return further_end(capsule.half_height, max(excess, 0.0), max(-excess, 0.0), rim);
  }
  Position operator()(const TaperedCylinder& cylinder) const {
    const Position across{direction.x, 0, direction.z};
    const Position rim = length_squared(across) > 1e-200 ? normalize(across) : Position{};
    return further_end(cylinder.half_height, cylinder.top_radius, cylinder.bottom_radius, rim);
  }
  Position operator()(const Box& box) const { return corner_of(box, direction); }
  Position operator()(const HullPiece& hull) const {
    const Index vertex = support_of(*hull.data, scale(hull.scale, to_float(direction)));
    return to_double(scale(hull.scale, hull.data->vertices[vertex]));
  }
  Position operator()(const TrianglePiece& triangle) const {
    Position best = to_double(triangle.corners[0]);
    for (const Vec3& corner : {triangle.corners[1], triangle.corners[2]}) {
      if (dot(direction, to_double(corner) - best) > 0) best = to_double(corner);
    }
    return best;
  }
  Position operator()(const Plane& /*plane*/) const {
    const auto end = [](double along) { return along == 0 ? 0.0 : select(along > 0, 1.0, -1.0) * max_shape_size; };
    return {end(direction.x), min(end(direction.y), 0.0), end(direction.z)};
  }
};

}  // namespace

Piece3 piece_of(const Shape& shape) {
  const auto convert = [](const auto& kind) -> Piece3 {
    if constexpr (requires { as_piece(kind); }) return as_piece(kind);
    return {};
  };
  return std::visit(convert, shape);
}

Position core_support(const Piece3& piece, const Position& direction) {
  if (const auto* const hull = std::get_if<HullPiece>(&piece)) return CoreSupport{direction}(*hull);
  if (const auto* const box = std::get_if<Box>(&piece)) return CoreSupport{direction}(*box);
  return std::visit(CoreSupport{direction}, piece);
}

Vec3 support(const Piece3& piece, const Vec3& direction) {
  if (const auto* const hull = std::get_if<HullPiece>(&piece))
    return scale(hull->scale, hull->data->vertices[support_of(*hull->data, scale(hull->scale, direction))]);
  if (const auto* const box = std::get_if<Box>(&piece)) return corner_of(*box, direction);
  if (const auto* const triangle = std::get_if<TrianglePiece>(&piece))
    return to_float(CoreSupport{to_double(direction)}(*triangle));
  const float size = length_squared(direction);
  if (const auto* const capsule = std::get_if<TaperedCapsule>(&piece);
      capsule != nullptr && size > 1e-30F && size < 1e30F) {
    const Vec3 unit = normalize(direction);
    const auto [half_height, top, bottom] = *capsule;
    const bool at_top = 2 * half_height * unit.y > bottom - top;
    return (at_top ? top : bottom) * unit + Vec3{0, at_top ? half_height : -half_height, 0};
  }
  const Position unit = direction == Vec3{} ? Position{0, 1, 0} : normalize(to_double(direction));
  return to_float(core_support(piece, unit) + rounding_of(piece) * unit);
}

}  // namespace cairn
