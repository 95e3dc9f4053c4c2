// The awake nodes and the constraints between them, and what is derived from those: the order of joints, the islands
// and the solver's schedule. Every input changes through this class, which alone decides when they are out of date.
#pragma once

#include "solver/schedule/schedule.hpp"
#include "store/hot.hpp"

namespace cairn {

class ConstraintGraph {
 public:
  /// Two awake nodes that belong in one island for this step, although no contact or joint joins them.
  using Tie = std::array<Index, 2>;

  explicit ConstraintGraph(const Allocator& allocator)
      : allocator_(&allocator), nodes_(allocator), contacts_(allocator), derived_(allocator) {}

  template <class List>
  void list_tables(List& list, auto nodes_description) {
    list.template add<decltype(nodes_description)>(nodes_);
    list.add(contacts_);
  }

  // ---- Nodes, by slot

  [[nodiscard]] Index node_count() const { return nodes_.size(); }
  [[nodiscard]] std::span<const BodyNode> nodes() const { return nodes_.span(); }
  [[nodiscard]] const BodyNode& node(Index slot) const { return nodes_[slot]; }
  /// These two are no input to the schedule.
  [[nodiscard]] std::uint8_t& direct_steps(Index slot) { return nodes_[slot].direct_steps; }
  [[nodiscard]] bool& marked(Index slot) { return nodes_[slot].marked; }

  [[nodiscard]] bool reserve_nodes(std::uint64_t more) { return nodes_.reserve_more(more); }
  void add_node(Index id, bool dynamic);
  /// It has no contacts. The last node takes its slot, and the ends of that one's contacts must follow.
  void remove_node(Index slot);
  void set_min_substeps(Index slot, std::uint8_t substeps);

  // ---- Contacts, by slot

  [[nodiscard]] std::span<const ContactLink> contacts() const { return contacts_.span(); }
  [[nodiscard]] const ContactLink& contact(Index slot) const { return contacts_[slot]; }

  [[nodiscard]] bool reserve_contacts(std::uint64_t more) { return contacts_.reserve_more(more); }
  /// Gives it a colour, and the last slot.
  void add_contact(ContactLink link);
  /// The last contact takes its slot.
  void remove_contact(Index slot);
  void move_contact_end(Index slot, int side, Index node_slot);
  /// For a load: gives the graph these contacts, with their colours. False if the colours clash.
  [[nodiscard]] bool adopt_contacts(std::span<const ContactLink> links);

  // ---- Joints and ties

  /// A joint came or went, or its layout or the mass of one of its nodes changed.
  void invalidate_joints() { derived_.joints_are_current = derived_.is_current = false; }
  /// Calls `list(plan)` if the joints must be listed again, and `find_ends(plan)` if their nodes may have other slots.
  template <class List, class FindEnds>
  [[nodiscard]] bool update_joints(List list, FindEnds find_ends) {
    if (derived_.is_current) return true;
    if (!derived_.joints_are_current && !list(derived_.joints)) return false;
    find_ends(derived_.joints);
    derived_.joints_are_current = derived_.joints_are_current || derived_.joints.arrange();
    return derived_.joints_are_current;
  }
  [[nodiscard]] const JointPlan& joints() const { return derived_.joints; }

  /// False from a change of the joints until they have been listed again.
  [[nodiscard]] bool has_current_joints() const { return derived_.joints_are_current; }
  /// Gives the joint at this place of the plan to the direct solver, or to the lanes.
  void set_direct(Index place, bool direct);
  /// The composites of this step, as `Roots` has them. If they are of other bodies, the joints must be invalidated too.
  [[nodiscard]] bool set_roots(std::span<const Index> roots);

  /// The ties of this step, which take the place of the last one's.
  [[nodiscard]] bool set_ties(std::span<const Tie> ties);

  // ---- What is derived

  [[nodiscard]] bool update_islands();
  [[nodiscard]] const Islands& islands() const { return derived_.islands; }
  [[nodiscard]] bool reserve_late_island() { return derived_.islands.reserve_late(); }
  void add_late_island() { derived_.islands.add_late(); }
  void ask_for_substeps(Index island, Index substeps);

  /// Builds the schedule if it is out of date, and then calls `reserve_solver()`.
  template <class ChooseWidth, class ReserveSolver>
  [[nodiscard]] bool update_schedule(Index substeps, ChooseWidth choose_width, ReserveSolver reserve_solver) {
    if (derived_.is_current && derived_.substeps == substeps) return true;
    derived_.substeps = substeps;
    Index work = 0;
    for (const Island& island : derived_.islands.all()) work += island.bodies + island.constraints();
    const Index width = choose_width(work);
    derived_.is_current =
        derived_.schedule.build(derived_.islands, nodes(), contacts(), derived_.joints, substeps, width) &&
        reserve_solver();
    return derived_.is_current;
  }
  [[nodiscard]] const Schedule& schedule() const { return derived_.schedule; }

  /// Keeps the schedule if it will serve the state that is about to be restored.
  void before_restore();
  void trim() { derived_ = Derived(*allocator_); }
  [[nodiscard]] bool is_valid() const;

 private:
  struct Derived {
    explicit Derived(const Allocator& memory) : joints(memory), ties(memory), islands(memory), schedule(memory) {}

    JointPlan joints;
    Array<Tie> ties;
    Islands islands;
    Schedule schedule;
    Index substeps = 0;
    bool joints_are_current = false;
    bool is_current = false;
  };

  const Allocator* allocator_;
  Hot<BodyNode> nodes_;
  Hot<ContactLink> contacts_;
  Derived derived_;
};

}  // namespace cairn
