// A friction and a bounce that one pair has in place of those of its materials.
#pragma once

#include "base/basics.hpp"
#include "cairn/material.hpp"

namespace cairn {

/// A `PairSurface` in half the room. What is negative is not given.
struct OwnSurface {
  float friction = -1;
  float restitution = -1;

  /// With what it lacks taken from the other.
  [[nodiscard]] OwnSurface over(const OwnSurface& other) const {
    return {friction < 0 ? other.friction : friction, restitution < 0 ? other.restitution : restitution};
  }

  friend bool operator==(const OwnSurface&, const OwnSurface&) = default;
};

inline OwnSurface packed(const PairSurface& surface) {
  return {surface.friction.value_or(-1) + 0.0F, surface.restitution.value_or(-1) + 0.0F};
}

inline PairSurface unpacked(const OwnSurface& surface) {
  const auto given = [](float value) { return value < 0 ? std::nullopt : std::optional(value); };
  return {given(surface.friction), given(surface.restitution)};
}

template <class V>
void fields(V& v, PairSurface& x) {
  v(1, "pair_surface", x.friction);
  v(2, "pair_surface", x.restitution);
}

}  // namespace cairn
