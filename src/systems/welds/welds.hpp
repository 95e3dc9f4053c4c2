// Bodies that are welded together are one rigid body to the solver, however many welds and loops they have. Each keeps
// its handle, its colliders and its events. This system puts the composite in its root's slot while the solver runs,
// turns the members' contacts, joints and other rows to act on it, and afterwards moves the members with it.
//
// A weld that proves too weak is released, and the step is solved again with that weld as a joint like any other, which
// gives no more than its strength. Nothing is kept between steps but what the joints themselves hold.
#pragma once

#include "pipeline/solver_input.hpp"
#include "systems/contacts/contacts.hpp"
#include "systems/welds/statics.hpp"

namespace cairn {

template <class Space>
struct WeldScratch {
  explicit WeldScratch(const Allocator& memory) : allocator(&memory) {}

  /// A contact that has a member at either end, with the rows that it had.
  struct TurnedContact {
    Index slot;
    ContactFrameRow<Space, float> frame;
    ContactAnchorRow<Space, float> anchors;
    typename Space::Vector normal_b;
  };

  struct Merged {
    AwakeBody<Space> whole;  ///< As the step begins.
    AwakeBody<Space> root;
  };

  const Allocator* allocator;
  Composites<Space> composites{*allocator};
  Array<PlacedMember<Space>> placed{*allocator};
  Array<Merged> merged{*allocator};
  Statics<Space> statics{*allocator};
  Array<TurnedContact> contacts{*allocator};
  Array<Index> outer_joints{*allocator};  ///< By their places in the plan.
  Array<Index> released{*allocator};      ///< The ids of the welds that were too weak for this step.
  Index attempts = 0;
  bool may_retry = false;  ///< The step may have to be solved again.
  bool is_overloaded = false;
  // What the solver is about to change, for that.
  Array<AwakeBody<Space>> earlier_bodies{*allocator};
  Array<ContactResultRow<Space, float>> earlier_contacts{*allocator};
  Array<JointMemory<Space>> earlier_joints{*allocator};
};

template <class Space>
struct Welds {
  static constexpr ChunkId chunk{10, 1};

  explicit Welds(Core<Space>& world) : core(world) {}

  Core<Space>& core;
  Pipeline<Space>& pipeline = core.template get<Pipeline<Space>>();
  Bodies<Space>& bodies = core.template get<Bodies<Space>>();
  Contacts<Space>& contacts = core.template get<Contacts<Space>>();
  Joints<Space>& joints = core.template get<Joints<Space>>();

  WeldScratch<Space> scratch{core.allocator};

  /// The member that has this end of a contact or a joint, or `none`.
  [[nodiscard]] Index member_at(Index end) const {
    return end < scratch.composites.member_of_slot.size() ? scratch.composites.member_of_slot[end] : none;
  }

  /// While the solver is being planned: the body that it will have for this slot.
  [[nodiscard]] const AwakeBody<Space>& solved_body(Index slot) const {
    const Index member = member_at(slot);
    return member == none ? bodies.awake[slot] : scratch.merged[scratch.composites.composite_of[member]].whole;
  }

  /// After a solve that `may_retry`: puts back all that it changed.
  void take_back();

  // ---- Phases

  void trim();
  [[nodiscard]] bool begin_step(float seconds);
  [[nodiscard]] bool merge_nodes();
  [[nodiscard]] bool bind_solver(SolverInput<Space>& input);
  void enter_solver(SolverInput<Space>& input);
  void leave_solver(SolverInput<Space>& input);
  [[nodiscard]] bool takes_solution_back();

 private:
  void turn_contacts();
  void turn_scalar_rows(ScalarConstraints<Space>& scalar) const;
  void settle_inner_contact(Index slot);
  void move_members(const StepContext<Space>& step, Index composite) const;
};

/// After the solver, and before the members move: finds the forces in the inner welds, and notes those that break.
template <class Space>
void find_weld_forces(Welds<Space>& welds, SolverInput<Space>& input);

}  // namespace cairn
