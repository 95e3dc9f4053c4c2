// Every kernel, for one lane type.
#pragma once

#include "solver/isa/tables.hpp"
#include "solver/wide/body_kernels.hpp"
#include "solver/wide/body_results.hpp"
#include "solver/wide/contact_finish.hpp"
#include "solver/wide/contact_lane.hpp"
#include "solver/wide/contact_load.hpp"
#include "solver/wide/joint_kernels.hpp"

namespace cairn {

template <class S, class L>
consteval Kernels<S> make_kernels(Simd simd) {
  return {
      .simd = simd,
      .width = L::width,
      .scratch_bytes = &wide::Workspace<S, L>::bytes,
      .joint_batch_bytes = sizeof(wide::JointBatch<S, L>),
      .pin_batch_bytes = sizeof(wide::PinBatch<S, L>),
      .read_contact = &wide::read_contact<S, L>,
      .write_contact = &wide::write_contact<S, L>,
      .load_bodies = &wide::load_bodies<S, L>,
      .load_contacts = &wide::load_contacts<S, L>,
      .push_contacts = &wide::push_contacts<S, L>,
      .move_bodies = &wide::move_bodies<S, L>,
      .relax_contacts = &wide::relax_contacts<S, L>,
      .accelerate_bodies = &wide::accelerate_bodies<S, L>,
      .bounce_contacts = &wide::bounce_contacts<S, L>,
      .finish_contacts = &wide::finish_contacts<S, L>,
      .store_bodies = &wide::store_bodies<S, L>,
      .load_joints = &wide::load_joints<S, L>,
      .solve_joints = &wide::solve_joints<S, L>,
      .store_joints = &wide::store_joints<S, L>,
  };
}

/// The file of each instruction set names its lanes here.
template <Simd Set>
struct LanesOf;

template <class Space, Simd Set>
const Kernels<Space>& kernels_of() {
  static constexpr Kernels<Space> kernels = make_kernels<Space, typename LanesOf<Set>::Type>(Set);
  return kernels;
}

}  // namespace cairn
