// One row between a body and what supports it. It keeps its direction through a step, as a contact's rows do, so it
// shares their warm start between substeps.
#pragma once

#include "solver/kernels.hpp"

namespace cairn {

/// The slots of the awake bodies `a` and `b`. One that cannot be pushed is `none`.
using SupportEnds = std::array<Index, 2>;

template <class S>
struct SupportRow {
  Duo<S, float> jacobian;
  Duo<S, float> response;  ///< To a unit impulse.
  float yield = 0;         ///< The speed that a unit impulse gives it.
  float drift = 0;         ///< The speed that it has while its bodies are still.
  float impulse = 0;       ///< In this substep.

  [[nodiscard]] float speed(const Duo<S, float>& velocity) const { return jacobian.times(velocity) + drift; }
  /// What the speed would be without this row.
  [[nodiscard]] float free_speed(const Duo<S, float>& velocity) const { return speed(velocity) - yield * impulse; }

  void set_impulse(Duo<S, float>& velocity, float next) {
    velocity.add(next - impulse, response);
    impulse = next;
  }

  /// The impulse of a force of `pull` - `drag` · speed, taken implicitly over `h` seconds.
  [[nodiscard]] float damped(const Duo<S, float>& velocity, float pull, float drag, float h) const {
    return h * (pull - drag * free_speed(velocity)) / (1 + h * drag * yield);
  }
};

}  // namespace cairn
