// What the systems hand the solver in a step, besides the constraint graph.
#pragma once

#include "solver/data/kernels.hpp"
#include "solver/direct/plan.hpp"
#include "solver/scalar/constraints.hpp"

namespace cairn {

template <class Space>
struct SolverInput {
  explicit SolverInput(const Allocator& allocator)
      : scalar(allocator), direct(allocator), ties(allocator), body_copies(allocator) {}

  ScalarConstraints<Space> scalar;      ///< Made afresh for each step.
  DirectPlan direct;                    ///< Likewise.
  Array<std::array<Index, 2>> ties;     ///< Slots that those join into one island.
  StepContext<Space> context;           ///< Each system points it at its own arrays.
  Array<AwakeBody<Space>> body_copies;  ///< One for each of `Schedule::body_copies`.
};

}  // namespace cairn
