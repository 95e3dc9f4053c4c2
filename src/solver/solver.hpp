// Temporal Gauss-Seidel with soft contacts: runs each group of the schedule through its substeps.
#pragma once

#include "base/workers.hpp"
#include "solver/joints/direct.hpp"
#include "solver/supports/supports.hpp"

namespace cairn {

template <class Space>
class Solver {
 public:
  Solver(const Allocator& allocator, const Kernels<Space>& kernels)
      : kernels_(&kernels), direct_(allocator), scratch_(allocator) {}

  [[nodiscard]] const Kernels<Space>& kernels() const { return *kernels_; }

  /// Gets the memory that `solve` needs for this schedule.
  [[nodiscard]] bool reserve(const Schedule& schedule, const Assemblies& assemblies, Index workers);

  /// `guests` holds a copy of each body in `schedule.guests`.
  void solve(const StepContext<Space>& step, const Schedule& schedule, const AwakeBody<Space>* guests,
             Supports<Space>& supports, Workers& workers);

 private:
  struct alignas(cache_line) Line {
    std::array<std::byte, cache_line> bytes;
  };

  [[nodiscard]] std::size_t lines_before_joints(const Group& group) const;

  const Kernels<Space>* kernels_;
  DirectSolver<Space> direct_;
  Array<Line> scratch_;
  Index large_groups_ = 0;      ///< The first groups, which all workers solve together in the whole of the scratch.
  Index lines_per_worker_ = 0;  ///< For the rest, which each worker solves alone in a part of its own.
};

}  // namespace cairn
