// What a character does to dynamic bodies.
#pragma once

#include "solver/supports/row.hpp"

namespace cairn {

/// On a body, it is a point mass that moves only along its up direction. A bare force would fling a light plank at
/// many times gravity.
template <class S>
struct RiderRow {
  SupportEnds ends{none, none};
  SupportRow<S> down;  ///< Its speed is that of the ground, downward.
  float mass = 0;
  float gravity = 0;
  float fall_speed = 0;  ///< Of the rider, when the substep began.

  void start(Duo<S, float>& velocity, float h) { down.set_impulse(velocity, h * mass * gravity); }

  void solve(Duo<S, float>& velocity, const GroupContext<S>& group, bool /*pushes*/) {
    const float closing = fall_speed + group.substep * gravity - down.free_speed(velocity);
    down.set_impulse(velocity, max(closing / (1 / mass + down.yield), 0.0F));
  }

  void move(const Duo<S, float>& /*velocity*/, float /*h*/) {}
  void end_substep(const Duo<S, float>& /*velocity*/, float h) { fall_speed += h * gravity - down.impulse / mass; }
};

/// Against a body, it is a motor that can only push.
template <class S>
struct ShoveRow {
  SupportEnds ends{none, none};
  SupportRow<S> away;  ///< Its speed is the body's, less the character's.
  float strength = 0;

  void start(Duo<S, float>& /*velocity*/, float /*h*/) {}

  void solve(Duo<S, float>& velocity, const GroupContext<S>& group, bool /*pushes*/) {
    const float wanted = -away.free_speed(velocity) * reciprocal_or_zero(away.yield);
    away.set_impulse(velocity, clamp(wanted, 0.0F, group.substep * strength));
  }

  void move(const Duo<S, float>& /*velocity*/, float /*h*/) {}
  void end_substep(const Duo<S, float>& /*velocity*/, float /*h*/) {}
};

}  // namespace cairn
