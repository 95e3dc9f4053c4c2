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
#include "solver/rows.hpp"
#include "solver/schedule.hpp"

namespace cairn {

/// A spring and damper in the form that one implicit substep takes.
struct Softness {
  float bias_rate = 0;   ///< 1/s, already scaled by `mass_scale`.
  float mass_scale = 1;  ///< The share of a rigid row's impulse that the soft one gives.
};

/// What every group of a step shares.
template <class Space>
struct StepContext {
  float seconds = 0;
  typename Space::Vector gravity;
  Settings settings;
  Tolerances tolerances{1};
  std::uint32_t epoch = 0;
  AwakeBody<Space>* bodies = nullptr;
  Contact<Space>* contacts = nullptr;
  BasicBodyMove<Space>* moves = nullptr;  ///< Out, by slot.
  std::uint8_t* outcomes = nullptr;       ///< Out, by slot.
  std::uint8_t* notices = nullptr;        ///< Out: set for each contact that may have an event to report.
};

/// One group, and the memory in which it is solved.
template <class Space>
struct GroupContext {
  const StepContext<Space>* step = nullptr;
  float substep = 0;  ///< s
  Softness between_dynamic;
  Softness against_immovable;

  const Index* members = nullptr;
  const AwakeBody<Space>* guests = nullptr;
  Index member_count = 0;  ///< With padding.
  Index body_count = 0;    ///< Members and guests, with padding.
  const Index* contacts = nullptr;
  const Index* ends_a = nullptr;
  const Index* ends_b = nullptr;
  Index contact_batches = 0;

  std::byte* scratch = nullptr;
  Index worker = 0;
  bool last_relax = false;  ///< This sweep leaves the final impulses of its substep.
};

template <class Space>
struct Kernels {
  /// Works on a range of the group's body batches or contact batches.
  using Kernel = void (*)(const GroupContext<Space>& group, Range batches);

  Simd simd;
  Index width;
  std::size_t (*scratch_bytes)(Index body_count, Index contact_batches);

  Kernel load_bodies;    ///< And gives them the forces of the first substep.
  Kernel load_contacts;  ///< And warm-starts them.
  Kernel push_contacts;
  Kernel move_bodies;
  Kernel relax_contacts;
  Kernel accelerate_bodies;  ///< Gives them the forces and the warm start of the next substep.
  Kernel bounce_contacts;
  Kernel finish_contacts;  ///< Trims their bounces and stores them.
  Kernel store_bodies;
};

/// `simd` must be supported.
template <class Space>
const Kernels<Space>& kernels_for(Simd simd);

}  // namespace cairn
