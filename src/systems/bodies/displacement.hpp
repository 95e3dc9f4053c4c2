// Bounds on how far a collider goes as its body turns.
#pragma once

#include "systems/bodies/collider.hpp"

namespace cairn {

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
