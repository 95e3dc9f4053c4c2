// Closed forms for the nearest points of a segment and a solid. Where the two meet, both points are the same.
#pragma once

#include "collision/3d/polytope.hpp"

namespace cairn {

CAIRN_INLINE Vec3 nearest_point(const Box& box, const Vec3& point) {
  return min(max(point, -box.half_extents), box.half_extents);
}

PointPair nearest_points(const Box& box, const Segment& segment);
PointPair nearest_points(const TrianglePolytope& triangle, const Segment& segment);

}  // namespace cairn
