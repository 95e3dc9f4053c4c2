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

// The point of the segment nearest the plane is the answer if it is over the triangle. If not, an edge has the answer.
PointPair nearest_points(const TrianglePolytope& triangle, const Segment& segment) {
  const HullPlane& plane = triangle.plane(0);
  const float rise = dot(plane.normal, segment.span);
  const float fraction = rise == 0 ? 0 : clamp(-height_above(plane, segment.start) / rise, 0.0F, 1.0F);
  const Vec3 point = point_at(segment, fraction);

  const bool is_point = segment.span == Vec3{};
  const std::array<Segment, 3> edges{triangle.segment(0), triangle.segment(1), triangle.segment(2)};
  const auto is_beyond = [&](const Segment& edge) {
    return dot(cross(edge.span, plane.normal), point - edge.start) > 0;
  };
  PointPair best{point - height_above(plane, point) * plane.normal, point};
  if (!is_beyond(edges[0]) && !is_beyond(edges[1]) && !is_beyond(edges[2])) return best;

  float least = largest_float;
  for (const Segment& edge : edges) {
    const PointPair points = is_point ? PointPair{nearest_point(edge, point), point} : nearest_points(edge, segment);
    const float distance = length_squared(points.on_b - points.on_a);
    if (distance < least) best = points;
    least = min(distance, least);
  }
  return best;
}

}  // namespace cairn
