// In a plane, the nearest points of two convex cores are always on the side that parts them best and on the side that
// faces it. So separating axes give exact distances too, and nothing has to iterate.
#include "collision/2d/convex.hpp"

namespace cairn {
namespace {

/// `a` must have sides.
Parting part(const Piece2& a, const Piece2& b, const Transform2D& a_in_b) {
  Parting best{0, -largest_float};
  Index lowest = 0;
  for (Index side = 0; side < a.count(); ++side) {
    const Vec2 normal = rotate(a_in_b.rotation, a.normals()[side]);
    const Vec2 origin = to_outer(a_in_b, a.vertices()[side]);
    // Any vertex that is too low rules the side out, and the last lowest one often is.
    if (dot(normal, b.vertices()[lowest] - origin) <= best.height) continue;
    lowest = b.vertex_along(-normal);
    const float height = dot(normal, b.vertices()[lowest] - origin);
    if (height > best.height) best = {side, height};
  }
  return best;
}

float collide_circle(const Piece2& a, const Vec2& center, float radius, const CollideLimits& limits, Manifold2& out) {
  const Radii radii{a.radius(), radius};
  if (a.count() == 1) return collide_circles(a.vertices()[0], center, radii, limits, out);
  Parting best{0, -largest_float};
  for (Index i = 0; i < a.count(); ++i) {
    const float height = dot(a.normals()[i], center - a.vertices()[i]);
    if (height > best.height) best = {i, height};
  }
  const Side2 side = side_of(a, best.side);
  if (best.height > 0 || a.count() == 2) {
    if (cross(side.normal, center - side.start) < 0) return collide_circles(side.start, center, radii, limits, out);
    if (cross(side.normal, center - side.end) > 0) return collide_circles(side.end, center, radii, limits, out);
  }
  out.normal = side.normal;
  return add_point({.point = center, .height = best.height}, radii, limits, out);
}

}  // namespace

float collide_pieces(const Piece2& a, const Piece2& b, const Transform2D& b_in_a, const CollideLimits& limits,
                     CollideCache& cache, Manifold2& out) {
  if (b.count() == 1) return collide_circle(a, to_outer(b_in_a, b.vertices()[0]), b.radius(), limits, out);
  if (a.count() == 1) {
    const float separation = collide_circle(b, to_inner(b_in_a, a.vertices()[0]), a.radius(), limits, out);
    swap_sides(out, b_in_a);
    return separation;
  }

  const Radii radii{a.radius(), b.radius()};
  const Parting by_a = part(a, b, inverse(b_in_a));
  if (const float gap = by_a.height - (radii.a + radii.b); gap > limits.margin) return gap;
  const Parting by_b = part(b, a, b_in_a);
  const float height = max(by_a.height, by_b.height);
  if (const float gap = height - (radii.a + radii.b); gap > limits.margin) return gap;

  Side2 side_a = side_of(a, by_a.side);
  Side2 side_b = to_outer(b_in_a, side_of(b, by_b.side));
  const bool of_b = choose_second(by_a.height, by_b.height, side_a.normal, side_b.normal, limits, cache);
  if (of_b) {
    side_a = side_facing(a, -side_b.normal);
  } else {
    side_b = to_outer(b_in_a, side_facing(b, unrotate(b_in_a.rotation, -side_a.normal)));
  }
  // No side parts two segments that lie end to end.
  const bool may_be_apart = height > 0 || (a.count() == 2 && b.count() == 2);
  return meet(side_a, side_b, of_b, height, may_be_apart, radii, limits, out);
}

}  // namespace cairn
