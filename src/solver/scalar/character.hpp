// What a character does to dynamic bodies.
#pragma once

#include "solver/scalar/row.hpp"

namespace cairn {

/// On a body b, it is a point mass m_c that moves only along its down direction e. A bare force would fling a light
/// plank at many times gravity. It may not fall faster than its ground, so with w its speed of fall when the substep
/// began:
///
///   J = (0, 0, e, r × e),   J V ≥ w + h g - λ / m_c,   λ' = max(0, (w + h g - u) / (K + 1 / m_c)).
template <class S>
struct CharacterWeightRow {
  ScalarEnds ends{none, none};
  ScalarRow<S> down;  ///< Its speed is that of the ground, downward.
  float mass = 0;
  float gravity = 0;
  float fall_speed = 0;  ///< Of the character, when the substep began.

  template <class Visit>
  void for_each_row(Visit visit) {
    visit(down);
  }

  void start(PairVelocity<S, float>& velocity, float h) { down.set_impulse(velocity, h * mass * gravity); }

  void solve(PairVelocity<S, float>& velocity, const GroupContext<S>& group, bool /*pushes*/) {
    const float closing = fall_speed + group.substep * gravity - down.free_speed(velocity);
    down.set_impulse(velocity, max(closing / (1 / mass + down.inverse_effective_mass), 0.0F));
  }

  void move(const PairVelocity<S, float>& /*velocity*/, float /*h*/) {}
  void end_substep(const PairVelocity<S, float>& /*velocity*/, float h) {
    fall_speed += h * gravity - down.impulse / mass;
  }
};

/// Against a body b, it is a motor that can only push, along the level direction e:
///
///   J = (0, 0, e, r × e),   Ċ ≥ 0,   λ' = clamp(-u / K, 0, h · strength).
template <class S>
struct CharacterPushRow {
  ScalarEnds ends{none, none};
  ScalarRow<S> away;  ///< Its speed is the body's, less the character's.
  float strength = 0;

  template <class Visit>
  void for_each_row(Visit visit) {
    visit(away);
  }

  void start(PairVelocity<S, float>& /*velocity*/, float /*h*/) {}

  void solve(PairVelocity<S, float>& velocity, const GroupContext<S>& group, bool /*pushes*/) {
    const float wanted = -away.free_speed(velocity) * reciprocal_or_zero(away.inverse_effective_mass);
    away.set_impulse(velocity, clamp(wanted, 0.0F, group.substep * strength));
  }

  void move(const PairVelocity<S, float>& /*velocity*/, float /*h*/) {}
  void end_substep(const PairVelocity<S, float>& /*velocity*/, float /*h*/) {}
};

}  // namespace cairn
