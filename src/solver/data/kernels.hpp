// The solver's kernels as the rest of the engine sees them: one table for each instruction set and dimension.
//
// Kernels are compiled with wider instruction sets than the code around them, so what they share with it is plain
// data. No kernel depends on the sign of a zero, and all results are stored with positive zeros. That is what lets a
// batch skip work that would add nothing in any of its lanes.
#pragma once

#include <cstddef>

#include "cairn/events.hpp"
#include "cairn/host.hpp"
#include "cairn/settings.hpp"
#include "solver/common/joint_records.hpp"
#include "solver/data/rows.hpp"
#include "solver/schedule/schedule.hpp"

namespace cairn {

/// The coefficients of a soft constraint, as stiffness.hpp derives them. The defaults make a rigid one.
struct Softness {
  float bias_rate = 0;   ///< β, in 1/s.
  float mass_scale = 1;  ///< s, the share of a rigid row's impulse that the soft one gives.
};

/// What every group of a step shares.
template <class Space>
struct StepContext {
  float seconds = 0;
  float typical_seconds = 0;
  typename Space::Vector gravity;
  Settings settings;
  Tolerances tolerances{1};
  std::uint32_t epoch = 0;
  AwakeBody<Space>* bodies = nullptr;
  Contact<Space>* contacts = nullptr;
  BasicBodyMove<Space>* moves = nullptr;              ///< Out, by slot.
  std::uint8_t* outcomes = nullptr;                   ///< Out, by slot.
  Twist<Space, float>* earlier_velocities = nullptr;  ///< Out, by slot: what each body that has rested began with.
  std::uint8_t* notices = nullptr;                    ///< Out: set for each contact that may have an event to report.
  AwakeJoint<Space>* joints = nullptr;
  const JointSpec<Space>* const* joint_specs = nullptr;  ///< By slot.
  std::uint8_t* joint_outcomes = nullptr;                ///< Out, by slot.
};

struct JointPass {
  bool pushes = false;  ///< It comes before the bodies move.
  bool first = false;   ///< Of those in this half of the substep.
};

/// One group, and the memory in which it is solved.
template <class Space>
struct GroupContext {
  const StepContext<Space>* step = nullptr;
  float substep = 0;  ///< s
  float time = 0;     ///< s, from the start of the step to the middle of the substep in hand.
  Softness between_dynamic;
  Softness against_immovable;
  Softness in_joints;

  const Index* members = nullptr;
  const AwakeBody<Space>* body_copies = nullptr;
  Index member_count = 0;  ///< With padding.
  Index body_count = 0;    ///< Members and body copies, with padding.
  const Index* contacts = nullptr;
  const Index* ends_a = nullptr;
  const Index* ends_b = nullptr;
  Index contact_batches = 0;
  const Index* joints = nullptr;
  const Index* joint_ends[2]{};
  const JointBatchKind* joint_kinds = nullptr;  ///< One for each batch.
  Index joint_batches = 0;

  std::byte* scratch = nullptr;  ///< It begins with the velocities of the bodies.
  std::byte* joint_scratch = nullptr;
  std::byte* pin_scratch = nullptr;
  Index worker = 0;
  bool has_joints = false;   ///< In its lanes, or in the direct solver.
  bool streams = false;      ///< Its batches are too many to stay in the cache.
  bool last_relax = false;   ///< This iteration leaves the final impulses of its substep.
  bool has_bounced = false;  ///< The substeps are over, and contacts have given their restitution.
  JointPass joint_pass{};
};

template <class Space>
struct Kernels {
  /// Works on a range of the group's batches of bodies, contacts or joints.
  using Kernel = void (*)(const GroupContext<Space>& group, Range batches);

  Simd simd;
  Index width;
  std::size_t (*scratch_bytes)(Index body_count, Index contact_batches);
  std::size_t joint_batch_bytes;
  std::size_t pin_batch_bytes;
  /// These two take a contact's lane in its group.
  void (*read_contact)(const GroupContext<Space>& group, Index lane, ContactLane<Space>& out);
  void (*write_contact)(const GroupContext<Space>& group, Index lane, const ContactForces<Space, float>& impulses);

  Kernel load_bodies;    ///< And gives them the forces of the first substep.
  Kernel load_contacts;  ///< And warm-starts them.
  Kernel push_contacts;
  Kernel move_bodies;
  Kernel relax_contacts;
  Kernel accelerate_bodies;  ///< Gives them the forces and the warm start of the next substep.
  Kernel bounce_contacts;
  Kernel finish_contacts;  ///< Trims their bounces and stores them.
  Kernel store_bodies;
  Kernel load_joints;  ///< And warm-starts them.
  Kernel solve_joints;
  Kernel store_joints;
};

/// `simd` must be supported.
template <class Space>
const Kernels<Space>& kernels_for(Simd simd);

}  // namespace cairn
