// Solves each system of the direct plan exactly, in double, after every iteration of the wide kernels. It has the last
// word: a contact that came later would move one light link, and the system would shake.
#pragma once

#include "solver/data/kernels.hpp"
#include "solver/direct/active_set.hpp"
#include "solver/direct/plan.hpp"

namespace cairn {

template <class Space>
struct MassRoot;
template <class Space>
class DirectContact;
template <class Space>
class DirectJoint;
template <class Space>
class Tension;

enum class DirectPass : std::uint8_t { load, solve, moved, bounce, store };

template <class Space>
class DirectSolver {
 public:
  explicit DirectSolver(const Allocator& allocator);
  DirectSolver(DirectSolver&& other) noexcept;
  DirectSolver& operator=(DirectSolver&& other) noexcept;
  ~DirectSolver();

  [[nodiscard]] static Index most_rows_of_contact();
  [[nodiscard]] static Index most_rows_of_joint(const JointLayout& layout);

  [[nodiscard]] bool reserve(const DirectPlan& plan, const Schedule& schedule, const JointPlan& joints);

  [[nodiscard]] const DirectPlan& plan() const { return *plan_; }

  /// Several systems may be run at once. `group` is the one that this is in.
  void run(DirectPass pass, Index system, const GroupContext<Space>& group, const Kernels<Space>& kernels);

 private:
  static constexpr int n = Coordinates<Space>::distance;

  class Run;
  struct SystemState;

  const Allocator* allocator_;
  const DirectPlan* plan_ = nullptr;
  const Schedule* schedule_ = nullptr;
  Array<SystemState> systems_;
  // By the plan's numbers.
  Array<MassRoot<Space>> roots_;
  Array<typename Space::Angular> warm_start_corrections_{*allocator_};
  Array<float> shaking_{*allocator_};
  Array<Column<n>> motion_{*allocator_};
  Array<Column<n>> spare_{*allocator_};
  Array<Column<n>> settled_{*allocator_};  ///< The motion that a solve has given for good,
  Array<Column<n>> extra_{*allocator_};    ///< and that which it may take back.
  Array<Block<n>> diagonal_{*allocator_};
  Array<Block<n>> below_{*allocator_};
  Array<BoundedRow<n>> rows_{*allocator_};
  Array<double> factored_{*allocator_};
  Array<DirectContact<Space>> contacts_;  ///< By link.
  // By a joint's place.
  Array<DirectJoint<Space>> joints_;
  Array<Tension<Space>> tensions_;
  Array<JointLayout> layouts_{*allocator_};
  Array<Index> joint_slots_{*allocator_};
  std::array<Array<Index>, 2> joint_ends_{Array<Index>(*allocator_), Array<Index>(*allocator_)};
};

}  // namespace cairn
