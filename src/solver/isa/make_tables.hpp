// Every kernel, for one lane type.
#pragma once

#include "solver/3d/body_kernels.hpp"
#include "solver/3d/contact_bounce.hpp"
#include "solver/3d/contact_finish.hpp"
#include "solver/3d/contact_load.hpp"
#include "solver/3d/contact_sweeps.hpp"
#include "solver/isa/tables.hpp"

namespace cairn {

template <class L>
consteval KernelTables make_tables(Simd simd) {
  return {Kernels<Space3>{
      .simd = simd,
      .width = L::width,
      .scratch_bytes = &space3::Workspace<L>::bytes,
      .load_bodies = &space3::load_bodies<L>,
      .load_contacts = &space3::load_contacts<L>,
      .push_contacts = &space3::push_contacts<L>,
      .move_bodies = &space3::move_bodies<L>,
      .relax_contacts = &space3::relax_contacts<L>,
      .accelerate_bodies = &space3::accelerate_bodies<L>,
      .bounce_contacts = &space3::bounce_contacts<L>,
      .finish_contacts = &space3::finish_contacts<L>,
      .store_bodies = &space3::store_bodies<L>,
  }};
}

}  // namespace cairn
