#include "collision/3d/segment.hpp"

namespace cairn {
namespace {

void touch_along(const Segment& a, const Segment& b, const Proximity& cores, Radii radii, const EdgeFeatures& features,
                 const CollideLimits& limits, Manifold& out) {
  const Vec3 normal = cores.normal;
  const Vec3 side = normalize(cross(normal, a.span));
  const Vec3 along = cross(side, normal);

  // Each edge as a function of the distance along from the nearest points, where both are precise.
  const float length_a = dot(along, a.span);
  const float length_b = dot(along, b.span);
  const Vec3 slope_a = (1 / length_a) * a.span;
  const Vec3 slope_b = (1 / length_b) * b.span;
  const float start_a = dot(along, a.start - cores.on_a);
  const float start_b = dot(along, b.start - cores.on_b);

  // The stretch ends where the edges have drifted so far sideways that they no longer meet.
  const float radius = radii.a + radii.b;
  const float drift = sqrt(square(limits.slop) + 2 * deadband(limits) * radius);
  const float reach = drift / max(abs(dot(side, slope_b)), 1e-9F);
  const float low = max(max(start_a, start_b + min(length_b, 0.0F)), -reach);
  const float high = min(min(start_a + length_a, start_b + max(length_b, 0.0F)), reach);
  if (high - low <= limits.slop) return;

  const float rise = dot(normal, slope_b - slope_a);
  // Sideways, the contact keeps nearer to the sharper edge.
  const float share = radius > 0 ? radii.a / radius : 0.5F;
  const Vec3 shift = ((share - 0.5F) * dot(side, slope_b)) * side;
  const auto add_end = [&](float at, std::uint32_t feature) {
    const Proximity end{normal, cores.separation + at * rise, cores.on_a + at * (slope_a + shift),
                        cores.on_b + at * (slope_b + shift)};
    add_point(end, radii, feature, limits, out);
  };
  add_end(low, features.towards_start);
  add_end(high, features.towards_end);
}

}  // namespace

float touch_edges(const Segment& a, const Segment& b, const Proximity& cores, Radii radii, const EdgeFeatures& features,
                  const CollideLimits& limits, Manifold& out) {
  const float limit = square(parallel_sine) * length_squared(a.span);
  const bool parallel = length_squared(cross(a.span, b.span)) < limit * length_squared(b.span);
  if (parallel && square(dot(cores.normal, a.span)) < limit) touch_along(a, b, cores, radii, features, limits, out);
  if (out.point_count == 0) add_point(cores, radii, features.single, limits, out);
  return cores.separation - (radii.a + radii.b);
}

}  // namespace cairn
