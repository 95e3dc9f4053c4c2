// How a body turns in 2D.
#pragma once

#include "solver/common/algebra.hpp"

namespace cairn {

template <class T>
struct MassRow<Space2, T> {
  T inverse_moment{};
  T inverse_mass{};
};

/// `free` is zero if the body may not turn, and otherwise one.
template <class T>
CAIRN_INLINE T inverse_inertia_of(const MassRow<Space2, T>& mass, const Rotor<T>& /*rotation*/, const T& free) {
  return free * mass.inverse_moment;
}

template <class T>
CAIRN_INLINE T rotate_inertia(const Rotor<T>& /*rotation*/, const T& inertia) {
  return inertia;
}

/// The rotation after a turn of up to half a radian.
template <class L>
CAIRN_INLINE Rotor<L> after_small_turn(const Rotor<L>& rotation, const L& turn) {
  const L half = half_tangent_ratio(turn * turn) * turn;
  return normalize(Rotor<L>{1.0F - half * half, half + half} * rotation);
}

/// There is no gyroscopic term in a plane.
template <class L>
struct Gyroscopic<Space2, L> {
  CAIRN_INLINE void load(const MassRow<Space2, L>& /*mass*/, const L& /*gyroscopic*/) {}
  CAIRN_INLINE void advance(const Rotor<L>& /*rotation*/, L& /*angular*/, float /*h*/) const {}
};

}  // namespace cairn
