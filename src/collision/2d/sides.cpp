#include "collision/2d/sides.hpp"

namespace cairn {

bool meet_at_corners(const Side2& reference, const Overlay& overlay, Radii radii, const CollideLimits& limits,
                     float& separation, Manifold2& out) {
  const Vec2 run = overlay.high.point - overlay.low.point;
  for (const bool at_start : {true, false}) {
    // Two ends are the nearest points if each lies beyond the other's side.
    const Vec2& corner = at_start ? reference.start : reference.end;
    const bool at_low = dot(corner - overlay.low.point, run) <= 0;
    if (!at_low && dot(corner - overlay.high.point, run) < 0) continue;
    Overhead nearest = at_low ? overlay.low : overlay.high;
    const Vec2 gap = nearest.point - corner;
    const float along = cross(overlay.normal, gap);
    if (at_start ? along >= 0 : along <= 0) continue;

    // Too short a gap has no direction to speak of.
    const float distance = length(gap);
    out.normal = distance > max(4 * overlay.noise, 0.1F * deadband(limits)) ? (1 / distance) * gap : overlay.normal;
    nearest.height = dot(out.normal, gap);
    nearest.feature = feature_of(at_start ? reference.first : reference.last, second_part(nearest.feature));
    separation = add_point(nearest, radii, limits, out);

    if (at_low == at_start && !overlay.is_beside() && dot(out.normal, overlay.normal) > aligned_cosine) {
      Overhead other = at_start ? overlay.clipped_high() : overlay.clipped_low();
      other.height = max(other.height, nearest.height);
      add_point(other, radii, limits, out);
    }
    return true;
  }
  return false;
}

}  // namespace cairn
