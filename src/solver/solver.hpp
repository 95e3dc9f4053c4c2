// Temporal Gauss-Seidel (TGS) with soft constraints: runs each group of the schedule through its substeps. Each substep
// integrates velocities and adds the warm start, solves with position correction ("push"), integrates positions, and
// solves again without it ("relax"). common/algebra.hpp has the symbols of the equations.
#pragma once

#include "base/workers.hpp"
#include "solver/direct/direct_solver.hpp"
#include "solver/scalar/constraints.hpp"

namespace cairn {

template <class Space>
class Solver {
 public:
  Solver(const Allocator& allocator, Simd simd)
      : widest_(&kernels_for<Space>(simd)),
        narrow_(simd == Simd::automatic && widest_->width > 4 ? &kernels_for<Space>(Simd::sse2) : widest_),
        middle_(simd == Simd::automatic && widest_->width > 8 ? &kernels_for<Space>(Simd::avx2) : widest_),
        kernels_(widest_),
        direct_(allocator),
        scratch_(allocator) {}

  [[nodiscard]] Simd simd() const { return widest_->simd; }

  /// Picks the kernels for this many bodies and constraints, and returns their width. A handful would leave wide lanes
  /// idle.
  Index choose_width(Index work) {
    kernels_ = work < 64 ? middle_ : widest_;
    if (work < 16) kernels_ = narrow_;
    return kernels_->width;
  }

  /// Gets the memory that `solve` needs for this schedule.
  [[nodiscard]] bool reserve(const Schedule& schedule, Index workers);
  /// The same for the direct plan of this step.
  [[nodiscard]] bool reserve(const DirectPlan& plan, const Schedule& schedule, const JointPlan& joints) {
    return direct_.reserve(plan, schedule, joints);
  }

  /// `body_copies` holds a copy of each body in `schedule.body_copies`.
  void solve(const StepContext<Space>& step, const Schedule& schedule, const AwakeBody<Space>* body_copies,
             ScalarConstraints<Space>& scalars, Workers& workers);

 private:
  struct alignas(cache_line) Line {
    std::array<std::byte, cache_line> bytes;
  };

  [[nodiscard]] std::size_t lines_before_joints(const Group& group) const;

  const Kernels<Space>* widest_;
  const Kernels<Space>* narrow_;
  const Kernels<Space>* middle_;
  const Kernels<Space>* kernels_;
  DirectSolver<Space> direct_;
  Array<Line> scratch_;
  Index large_groups_ = 0;      ///< The first groups, which all workers solve together in the whole of the scratch.
  Index lines_per_worker_ = 0;  ///< For the rest, which each worker solves alone in a part of its own.
};

}  // namespace cairn
