// Buoyancy: a collider in water has a steady lift and a drag for each way in which its body b can move. With e an axis
// of the water, r the arm to the centre of buoyancy, and Ċ measured against the water's own motion:
//
//   linear:    J = (0, 0, e, r × e)
//   angular:   J = (0, 0, 0, e), with no lift
//
//   λ' = h (lift - drag · Ċ') = h (lift - drag u) / (1 + h drag K).
#pragma once

#include "solver/scalar/row.hpp"

namespace cairn {

template <class S>
struct BuoyancyRows {
  struct Axis {
    ScalarRow<S> row;
    float lift = 0;
    float drag = 0;
  };

  ScalarEnds ends{none, none};
  std::array<Axis, Coordinates<S>::distance> axes;
  bool restless = false;  ///< The water's own body is moving, or it is carried along however slowly.

  template <class Visit>
  void for_each_row(Visit visit) {
    for (Axis& axis : axes) visit(axis.row);
  }

  void start(PairVelocity<S, float>& velocity, float h) {
    for (Axis& axis : axes) axis.row.set_impulse(velocity, h * axis.lift);
  }

  void solve(PairVelocity<S, float>& velocity, const GroupContext<S>& group, bool /*pushes*/) {
    for (Axis& axis : axes)
      axis.row.set_impulse(velocity, axis.row.damped(velocity, axis.lift, axis.drag, group.substep));
  }

  void move(const PairVelocity<S, float>& /*velocity*/, float /*h*/) {}
  void end_substep(const PairVelocity<S, float>& /*velocity*/, float /*h*/) {}
};

}  // namespace cairn
