#include "collision/3d/nearest.hpp"

namespace cairn {

// The squared distance has a slope that only rises along the segment, and is linear between the places where the
// segment passes the plane of a face. Those places narrow a bracket around its zero.
PointPair nearest_points(const Box& box, const Segment& segment) {
  struct Sample {
    float fraction;
    float slope;
  };
  const auto sample = [&](float fraction) {
    const Vec3 point = point_at(segment, fraction);
    return Sample{fraction, dot(segment.span, point - nearest_point(box, point))};
  };
  Sample low = sample(0);
  Sample high = sample(1);
  float fraction = low.slope >= 0 ? 0 : 1;
  if (low.slope < 0 && high.slope > 0) {
    for (int plane = 0; plane < 6; ++plane) {
      const float speed = component(segment.span, plane / 2);
      if (speed == 0) continue;
      const float half = component(box.half_extents, plane / 2);
      const float passing = ((plane % 2 == 0 ? -half : half) - component(segment.start, plane / 2)) / speed;
      if (passing <= low.fraction || passing >= high.fraction) continue;
      const Sample between = sample(passing);
      (between.slope < 0 ? low : high) = between;
    }
    fraction = low.fraction + (high.fraction - low.fraction) * (low.slope / (low.slope - high.slope));
  }
  const Vec3 point = point_at(segment, fraction);
  return {nearest_point(box, point), point};
}

// The point of the segment nearest the plane is the answer if no other leads towards the triangle from it. If one does,
// an edge has the answer.
PointPair nearest_points(const TrianglePolytope& triangle, const Segment& segment) {
  const HullPlane& plane = triangle.plane(0);
  const float rise = dot(plane.normal, segment.span);
  const float fraction = rise == 0 ? 0 : clamp(-height_above(plane, segment.start) / rise, 0.0F, 1.0F);
  const Vec3 point = point_at(segment, fraction);
  const std::array corners{triangle.vertex(0), triangle.vertex(1), triangle.vertex(2)};
  PointPair best{nearest_point(corners, plane.normal, point), point};
  const float lead = dot(best.on_a - point, segment.span);
  if ((lead <= 0 || fraction == 1) && (lead >= 0 || fraction == 0)) return best;

  // A point over the face has no lead but for rounding.
  float least = length_squared(best.on_b - best.on_a);
  if (least <= square(height_above(plane, point)) * (1 + 1e-6F) + 1e-12F * length_squared(point)) return best;
  for (Index edge = 0; edge < 3; ++edge) {
    const PointPair points = nearest_points(triangle.segment(edge), segment);
    const float distance = length_squared(points.on_b - points.on_a);
    if (distance < least) best = points;
    least = min(distance, least);
  }
  return best;
}

}  // namespace cairn
