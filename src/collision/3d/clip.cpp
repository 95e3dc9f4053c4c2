#include "collision/3d/clip.hpp"

#include "collision/3d/reduce.hpp"

namespace cairn {

void Clipper::cut(const HullPlane& side, Index vertex, Index edge) {
  const float tolerance = deadband(limits_);
  const std::span<Corner> polygon = polygons_[current_].span();
  float furthest = 0;
  for (Corner& corner : polygon) {
    corner.point.separation = height_above(side, corner.point.position);
    furthest = max(corner.point.separation, furthest);
  }
  if (furthest <= tolerance) return;

  current_ ^= 1U;
  auto& kept = polygons_[current_];
  kept.clear();
  const std::uint32_t along_side = feature_of(vertex_part(vertex), surface_part);
  const Corner* from = &polygon.back();
  for (const Corner& to : polygon) {
    const float start = from->point.separation;
    const float end = to.point.separation;
    const auto add_crossing = [&](std::uint32_t corner_feature, std::uint32_t onward) {
      const Vec3 position = from->point.position + (start / (start - end)) * (to.point.position - from->point.position);
      const bool on_incident_edge = first_part(from->onward) == surface_part;
      kept.push({{position, 0, on_incident_edge ? feature_of(edge_part(edge), from->onward) : corner_feature}, onward});
    };
    if (start > tolerance) {
      if (end < -tolerance) add_crossing(along_side, from->onward);
    } else if (end <= tolerance) {
      kept.push(*from);
    } else if (start < -tolerance) {
      kept.push(*from);
      add_crossing(from->onward, along_side);
    } else {
      kept.push({from->point, along_side});
    }
    from = &to;
  }
}

// A mesh drops the points on its seams unless they are deepest, so they must not crowd out a true corner first.
std::span<ManifoldPoint> Clipper::without_seams(std::span<ManifoldPoint> points) const {
  if (reference_seams_.edges == 0 && incident_seams_.edges == 0) return points;
  ManifoldPoint deepest_seam{{}, largest_float, 0};
  float least = largest_float;
  Index count = 0;
  for (const ManifoldPoint& point : points) {
    if (!is_on(reference_seams_, first_part(point.feature)) && !is_on(incident_seams_, second_part(point.feature))) {
      least = min(point.separation, least);
      points[count++] = point;
    } else if (point.separation < deepest_seam.separation) {
      deepest_seam = point;
    }
  }
  if (deepest_seam.separation + seam_lead(limits_) < least) points[count++] = deepest_seam;
  return points.first(count);
}

float Clipper::finish(const HullPlane& reference, Manifold& out) {
  ShortList<ManifoldPoint, capacity> points;
  float least = largest_float;
  for (const Corner& corner : polygons_[current_]) {
    const float separation = height_above(reference, corner.point.position);
    least = min(separation, least);
    if (separation > limits_.margin) continue;
    points.push({corner.point.position - (0.5F * separation) * reference.normal, separation, corner.point.feature});
  }
  out.normal = reference.normal;
  if (points.size() > Manifold::max_points) {
    reduce(without_seams(points.span()), limits_, out);
  } else {
    for (const ManifoldPoint& point : points) out.points[out.point_count++] = point;
  }
  return least;
}

float clip_faces(const Polytope& reference, const Polytope& incident, const Frame& frame, const FaceSupport& support,
                 const CollideLimits& limits, Manifold& out) {
  const HullPlane& plane = reference.plane(support.face);
  const Loop corners = incident.loop(incident.face_towards(support.vertex, -transpose_times(frame.axes, plane.normal)));
  Clipper clipper(limits, reference.seams(), incident.seams());
  for (Index i = 0; i < corners.count; ++i) {
    clipper.add_vertex(to_outer(frame, incident.vertex(corners.vertices[i])), corners.vertices[i], corners.edges[i]);
  }
  const Loop sides = reference.loop(support.face);
  for_each_side(reference, support.face, [&](const Vec3& outward, const Vec3& start, Index side) {
    clipper.cut({outward, dot(outward, start)}, sides.vertices[side], sides.edges[side]);
  });
  return clipper.finish(plane, out);
}

}  // namespace cairn
