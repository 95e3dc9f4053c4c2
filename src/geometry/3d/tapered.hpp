// Every shape that is round about its Y axis is a tapered capsule or a tapered cylinder, so each formula is written
// for those two. A point of their outline is a `Vec2`: the distance from the axis, and the height.
#pragma once

#include "cairn/shapes.hpp"
#include "math/vector2.hpp"

namespace cairn {

CAIRN_INLINE TaperedCapsule tapered(const Sphere& sphere) { return {0, sphere.radius, sphere.radius}; }
CAIRN_INLINE TaperedCapsule tapered(const Capsule& capsule) {
  return {capsule.half_height, capsule.radius, capsule.radius};
}
CAIRN_INLINE TaperedCylinder tapered(const Cylinder& cylinder) {
  return {cylinder.half_height, cylinder.radius, cylinder.radius};
}
CAIRN_INLINE TaperedCylinder tapered(const Cone& cone) { return {cone.half_height, 0, cone.radius}; }
CAIRN_INLINE TaperedCapsule tapered(const TaperedCapsule& capsule) { return capsule; }
CAIRN_INLINE TaperedCylinder tapered(const TaperedCylinder& cylinder) { return cylinder; }

/// The unit normal of the straight side. It is along the axis if one ball holds the other, which leaves no side.
CAIRN_INLINE Vec2 side_normal(const TaperedCapsule& shape) {
  const float excess = shape.bottom_radius - shape.top_radius;
  if (excess == 0) return {1, 0};
  const float sine = excess / max(2 * shape.half_height, abs(excess));
  return {sqrt((1 - sine) * (1 + sine)), sine};
}

CAIRN_INLINE Vec2 side_normal(const TaperedCylinder& shape) {
  const float excess = shape.bottom_radius - shape.top_radius;
  return excess == 0 ? Vec2{1, 0} : normalize(Vec2{2 * shape.half_height, excess});
}

}  // namespace cairn
