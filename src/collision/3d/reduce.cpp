#include "collision/3d/reduce.hpp"

namespace cairn {
namespace {

/// On uneven ground, the points that carry a shape are on the lower hull of their separations, where it would come down
/// by turning about those that are chosen already. Distant ones that span more area must not take their place.
struct Candidates {
  std::span<const ManifoldPoint> points;
  float touching;  ///< Separations up to this are all alike.
  float fade;      ///< A point three times this far above the plane of those that are chosen counts for half.
  Vec3 origin;
  Vec3 slope{};  ///< Of that plane.

  [[nodiscard]] float height_of(const ManifoldPoint& point) const {
    return max(point.separation - touching, 0.0F) - dot(slope, point.position - origin);
  }

  /// Tilts the plane along a direction until it goes through the point.
  void rest_on(const ManifoldPoint& point, const Vec3& direction) {
    slope += (height_of(point) / dot(direction, point.position - origin)) * direction;
  }

  /// The point of highest weighted score among those whose score is above `least`, or null. A later point has to be
  /// clearly better.
  template <class Score>
  [[nodiscard]] const ManifoldPoint* best(float least, Score score) const {
    const ManifoldPoint* found = nullptr;
    float top = 0;
    for (const ManifoldPoint& point : points) {
      const float value = score(point);
      const float handicap = sqrt(fade + max(height_of(point), 0.0F));
      if (value > max(least, top * handicap)) {
        found = &point;
        top = 1.003F * value / handicap;
      }
    }
    return found;
  }
};

/// Of the points that are as good as the deepest, one on the rim of the patch.
const ManifoldPoint& anchor_of(std::span<const ManifoldPoint> points, float tolerance) {
  const ManifoldPoint* anchor = points.data();
  for (const ManifoldPoint& point : points) {
    if (point.separation < anchor->separation) anchor = &point;
  }
  const float deep_enough = anchor->separation + tolerance;
  for (const ManifoldPoint& point : points) {
    if (point.separation <= deep_enough && dot(tie_break_direction, point.position - anchor->position) > 0)
      anchor = &point;
  }
  return *anchor;
}

}  // namespace

std::span<ManifoldPoint> without_internal_edges(std::span<ManifoldPoint> points, InternalEdges of_a, InternalEdges of_b,
                                                const CollideLimits& limits) {
  if (of_a.edges == 0 && of_b.edges == 0) return points;
  ManifoldPoint deepest_internal{{}, largest_float, 0};
  float least = largest_float;
  Index count = 0;
  for (const ManifoldPoint& point : points) {
    if (!is_on(of_a, first_part(point.feature)) && !is_on(of_b, second_part(point.feature))) {
      least = min(point.separation, least);
      points[count++] = point;
    } else if (point.separation < deepest_internal.separation) {
      deepest_internal = point;
    }
  }
  if (deepest_internal.separation + internal_edge_lead(limits) < least) points[count++] = deepest_internal;
  return points.first(count);
}

void reduce(std::span<const ManifoldPoint> points, const CollideLimits& limits, Manifold& out, Patch patch) {
  out.point_count = 0;
  if (points.empty()) return;
  const auto keep = [&](const ManifoldPoint* point) {
    CAIRN_ASSERT(point == nullptr || out.point_count < Manifold::max_points);
    if (point != nullptr) out.points[out.point_count++] = *point;
    return point != nullptr;
  };
  const Vec3 normal = out.normal;
  const float tolerance = deadband(limits);

  keep(&anchor_of(points, 0.25F * tolerance));
  const Vec3 a = out.points[0].position;
  const float touching = patch == Patch::planar ? largest_float : max(out.points[0].separation, 0.0F);
  Candidates candidates{points, touching, 0.1F * tolerance, a};
  const auto distance_from_a = [&](const ManifoldPoint& p) { return length(cross(normal, p.position - a)); };
  if (!keep(candidates.best(tolerance, distance_from_a))) return;

  // Areas are doubled throughout.
  const Vec3 b = out.points[1].position;
  const Vec3 across = cross(normal, b - a);
  candidates.rest_on(out.points[1], cross(across, normal));
  const float least_area = tolerance * length(across);
  if (!keep(candidates.best(least_area, [&](const ManifoldPoint& p) { return abs(dot(across, p.position - a)); }))) {
    // The patch is a line, and its deepest point need not be an end.
    keep(candidates.best(least_area,
                         [&](const ManifoldPoint& p) { return dot(cross(normal, across), p.position - a); }));
    return;
  }

  const Vec3 c = out.points[2].position;
  candidates.rest_on(out.points[2], across);
  const Vec3 up = dot(across, c - a) > 0 ? normal : -normal;
  const Vec3 beyond_ab = cross(b - a, up);
  const Vec3 beyond_bc = cross(c - b, up);
  const Vec3 beyond_ca = cross(a - c, up);
  const float area = abs(dot(across, c - a));
  const Vec3 separations{out.points[0].separation, out.points[1].separation, out.points[2].separation};
  keep(candidates.best(least_area, [&](const ManifoldPoint& point) {
    const Vec3& p = point.position;
    const Vec3 beyond{dot(beyond_bc, p - b), dot(beyond_ca, p - c), dot(beyond_ab, p - a)};
    // A bump in uneven ground matters even where it adds no area: by how far it stands out of the plane of the three.
    const float bump = -dot(beyond, separations) - area * (point.separation + 0.1F * tolerance);
    return dot(max(beyond, {}), {1, 1, 1}) + max(bump, 0.0F) / tolerance;
  }));
}

}  // namespace cairn
