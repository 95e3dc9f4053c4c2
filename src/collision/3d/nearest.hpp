// Closed forms for the nearest points of a segment and a solid. Where the two meet, both points are the same.
#pragma once

#include "collision/3d/polytope.hpp"
#include "math/lanes/lanes.hpp"

namespace cairn {

CAIRN_INLINE Vec3 nearest_point(const Box& box, const Vec3& point) {
  return min(max(point, -box.half_extents), box.half_extents);
}

/// `normal` is the unit normal on the side from which the corners run counter-clockwise.
CAIRN_INLINE Vec3 nearest_point(const std::array<Vec3, 3>& corners, const Vec3& normal, const Vec3& point) {
  Vec3 best = point - dot(point - corners[0], normal) * normal;
  float least = largest_float;
  unrolled<3>([&](int i) CAIRN_INLINE_LAMBDA {
    const Segment edge{corners[i], corners[(i + 1) % 3] - corners[i]};
    if (dot(cross(edge.span, normal), point - edge.start) <= 0) return;
    const Vec3 on_edge = nearest_point(edge, point);
    const float distance = length_squared(point - on_edge);
    if (distance < least) best = on_edge;
    least = min(distance, least);
  });
  return best;
}

PointPair nearest_points(const Box& box, const Segment& segment);
PointPair nearest_points(const TrianglePolytope& triangle, const Segment& segment);

}  // namespace cairn
