#include "collision/3d/reduce.hpp"

namespace cairn {
namespace {

/// The point of highest score above `least`, or null. A later point has to be clearly better.
template <class Score>
const ManifoldPoint* best_of(std::span<const ManifoldPoint> points, float least, Score score) {
  const ManifoldPoint* best = nullptr;
  for (const ManifoldPoint& point : points) {
    const float value = score(point.position);
    if (value > least) {
      best = &point;
      least = 1.003F * value;
    }
  }
  return best;
}

/// Of the points that are as good as the deepest, one on the rim of the patch.
const ManifoldPoint& anchor_of(std::span<const ManifoldPoint> points, float tolerance) {
  const ManifoldPoint* anchor = points.data();
  for (const ManifoldPoint& point : points) {
    if (point.separation < anchor->separation) anchor = &point;
  }
  const float deep_enough = anchor->separation + tolerance;
  for (const ManifoldPoint& point : points) {
    if (point.separation <= deep_enough && dot(askew, point.position - anchor->position) > 0) anchor = &point;
  }
  return *anchor;
}

}  // namespace

std::span<ManifoldPoint> without_seams(std::span<ManifoldPoint> points, Seams of_a, Seams of_b,
                                       const CollideLimits& limits) {
  if (of_a.edges == 0 && of_b.edges == 0) return points;
  ManifoldPoint deepest_seam{{}, largest_float, 0};
  float least = largest_float;
  Index count = 0;
  for (const ManifoldPoint& point : points) {
    if (!is_on(of_a, first_part(point.feature)) && !is_on(of_b, second_part(point.feature))) {
      least = min(point.separation, least);
      points[count++] = point;
    } else if (point.separation < deepest_seam.separation) {
      deepest_seam = point;
    }
  }
  if (deepest_seam.separation + seam_lead(limits) < least) points[count++] = deepest_seam;
  return points.first(count);
}

void reduce(std::span<const ManifoldPoint> points, const CollideLimits& limits, Manifold& out) {
  out.point_count = 0;
  if (points.empty()) return;
  const auto keep = [&](const ManifoldPoint* point) {
    if (point != nullptr) out.points[out.point_count++] = *point;
    return point != nullptr;
  };
  const Vec3 normal = out.normal;
  const float tolerance = deadband(limits);

  keep(&anchor_of(points, 0.25F * tolerance));
  const Vec3 a = out.points[0].position;
  const auto distance_from_a = [&](const Vec3& p) { return length_squared(cross(normal, p - a)); };
  if (!keep(best_of(points, square(tolerance), distance_from_a))) return;

  // Areas are doubled throughout.
  const Vec3 b = out.points[1].position;
  const Vec3 across = cross(normal, b - a);
  const float least_area = tolerance * length(across);
  if (!keep(best_of(points, least_area, [&](const Vec3& p) { return abs(dot(across, p - a)); }))) {
    // The patch is a line, and its deepest point need not be an end.
    keep(best_of(points, least_area, [&](const Vec3& p) { return dot(cross(normal, across), p - a); }));
    return;
  }

  const Vec3 c = out.points[2].position;
  const Vec3 up = dot(across, c - a) > 0 ? normal : -normal;
  const Vec3 beyond_ab = cross(b - a, up);
  const Vec3 beyond_bc = cross(c - b, up);
  const Vec3 beyond_ca = cross(a - c, up);
  keep(best_of(points, least_area, [&](const Vec3& p) {
    return max(dot(beyond_ab, p - a), 0.0F) + max(dot(beyond_bc, p - b), 0.0F) + max(dot(beyond_ca, p - c), 0.0F);
  }));
}

}  // namespace cairn
