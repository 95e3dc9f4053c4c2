// Bounds on how far a collider goes as its body turns.
#pragma once

#include "systems/bodies/collider.hpp"

namespace cairn {

/// The most that a small turn about its centre, in its own axes, moves any point of a box. A log that rolls moves far
/// less than the ball around it.
CAIRN_INLINE float box_swing(const Vec3& half_extents, const Vec3& turn) {
  const auto [x, y, z] = abs(turn);
  const Vec3& half = half_extents;
  return length(Vec3{y * half.z + z * half.y, z * half.x + x * half.z, x * half.y + y * half.x});
}

/// What a turn does to a ball. Its surface stays within `swing` of where a straight `travel` takes it.
template <class Space>
struct Displacement {
  typename Space::Vector travel{};
  float swing = 0;
};

template <class Space>
CAIRN_INLINE Displacement<Space> displacement_of(const typename Space::Vector& arm, float radius,
                                                 const typename Space::Angular& turn) {
  const float angle = length(turn);
  const float distance = length(arm);
  if (distance < radius || angle > 1) return {{}, min(angle, 2.0F) * (distance + radius)};
  const auto travel = cross(turn, arm);
  return {travel, angle * (radius + 0.5F * length(travel))};
}

}  // namespace cairn
