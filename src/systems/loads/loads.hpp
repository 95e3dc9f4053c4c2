// Chooses the contacts and joints that are solved directly in a step.
//
// Iterations hold a constraint as a spring that is stiff for its own two bodies. So its error is in proportion to its
// load over their weight, whatever the scene. Where that error would pass a tolerance the direct solver takes over, and
// so a result never moves by more than that tolerance when the choice changes. The tolerance grows with what a direct
// solve would cost, which leaves nets and heaps of like bodies to the iterations.
//
// A fast assembly that is torn open all the same has its step taken back, and solved again in shorter substeps.
//
// The only state is each body's `direct_steps`, which keeps a choice from changing back at once.
#pragma once

#include "systems/welds/welds.hpp"

namespace cairn {

/// How far iterations would let a joint open, over its size. An assembly has the sums of those of its joints.
struct Strain {
  // These three are sums of its joints' errors under iteration, each over its size.
  float stretch = 0;     ///< By their loads.
  float spinning = 0;    ///< By the arcs of their arms, as far as their bodies turn together.
  float flailing = 0;    ///< And as far as they do not.
  float widest_arc = 0;  ///< m. The greatest of the last, not over its size.
  float wrench = 0;      ///< rad. The most that a torque turns one joint, if the assembly is about to sleep.

  void add(const Strain& other) {
    stretch += other.stretch;
    spinning += other.spinning;
    flailing += other.flailing;
    widest_arc = max(widest_arc, other.widest_arc);
    wrench = max(wrench, other.wrench);
  }
};

struct AssemblyLoad : Strain {
  float blow = 0;     ///< m/s. The fastest that anything closes on it.
  float speed = 0;    ///< m/s. Of its fastest point.
  Index body = none;  ///< Any of them, by its slot.
  bool has_contacts = false;
  bool spins = false;  ///< Fast enough for its arcs to matter.
  bool has_open_weld = false;
  bool has_path = false;
  bool is_breaking = false;         ///< One of its welds has been released.
  std::uint8_t fewest_steps = 255;  ///< Of its bodies' `direct_steps`.
  std::uint8_t most_steps = 0;
};

/// Bodies that loaded contacts connect.
struct Pile {
  float mass = 0;
  float spin = 0;  ///< The sum of the squares of its bodies' angular speeds.
  float fall = 0;  ///< The sum of their downward speeds.
  Index bodies = 0;
  Index links = 0;
  Index loaded = 0;  ///< Its contacts that bear several bodies.
};

/// A contact that is, or is about to be, too much for the iterations.
struct Overload {
  Index contact;
  Index reach;  ///< How many bodies its load may pass through.
  std::uint8_t steps;
  bool is_new;  ///< Its load has yet to reach the contacts beyond it.
};

struct LoadScratch {
  explicit LoadScratch(const Allocator& memory) : allocator(&memory) {}

  const Allocator* allocator;
  Array<float> inverse_masses{*allocator};  ///< By slot, as the solver will have them.
  float least_inverse_mass = 0;             ///< Of those that are not zero.
  float greatest_inverse_mass = 0;
  bool has_assemblies = false;      ///< That could be solved directly.
  Array<float> speeds{*allocator};  ///< By slot, while there are assemblies: of its fastest point, in m/s.
  float kinematic_speed = 0;        ///< The greatest of those of kinematic bodies.
  Array<Index> assembly_of_slot{*allocator};
  Array<AssemblyLoad> assemblies{*allocator};
  Array<std::uint8_t> substeps{*allocator};  ///< By island.
  Array<float> ratios{*allocator};           ///< By contact: its load over the weight of its bodies' reduced mass.
  /// A body of each assembly that the first attempt at this step tore open, and the substeps that it now gets.
  Array<std::pair<Index, std::uint8_t>> torn{*allocator};
  bool may_tear = false;
  Array<bool> gapes{*allocator};      ///< By place in the plan of joints, if any may tear.
  Array<Strain> strains{*allocator};  ///< Likewise, for those that are looked at.
  Array<Overload> overloads{*allocator};
  Array<Index> parents{*allocator};
  Array<Pile> piles{*allocator};
  Adjacency graph{*allocator};
  Array<Adjacency::Visit> visits{*allocator};
  Array<std::uint64_t> order{*allocator};
};

template <class Space>
struct Loads {
  static constexpr ChunkId chunk{11, 1};

  explicit Loads(Core<Space>& world) : core(world) {}

  Core<Space>& core;
  Pipeline<Space>& pipeline = core.template get<Pipeline<Space>>();
  Bodies<Space>& bodies = core.template get<Bodies<Space>>();
  Contacts<Space>& contacts = core.template get<Contacts<Space>>();
  Joints<Space>& joints = core.template get<Joints<Space>>();
  Welds<Space>& welds = core.template get<Welds<Space>>();

  LoadScratch scratch{core.allocator};

  // ---- Phases

  void trim() { scratch = LoadScratch(core.allocator); }
  [[nodiscard]] bool begin_step(float /*seconds*/) {
    scratch.torn.clear();
    return true;
  }
  [[nodiscard]] bool choose_direct(SolverInput<Space>& input, float seconds);
  void enter_solver(SolverInput<Space>& input) { flag_contacts(input.direct, true); }
  void leave_solver(SolverInput<Space>& input) { flag_contacts(input.direct, false); }
  [[nodiscard]] bool takes_solution_back();
  void after_solver();

 private:
  void flag_contacts(const DirectPlan& plan, bool direct);
};

}  // namespace cairn
