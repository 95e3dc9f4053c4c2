// The order of the awake joints. It follows from their ids, layouts, masses and composites, so none of it is state, and
// it stands until one of those changes.
#pragma once

#include "solver/schedule/assemblies.hpp"

namespace cairn {

class JointPlan {
 public:
  explicit JointPlan(const Allocator& allocator)
      : links(allocator),
        masses(allocator),
        root_slots(allocator),
        place_of_slot(allocator),
        assemblies(allocator),
        taken_(allocator) {}

  /// Finds the assemblies and the colours, and sorts the links by colour and layout.
  [[nodiscard]] bool arrange();
  [[nodiscard]] Roots roots() const { return {root_slots.span()}; }

  Array<JointLink> links;
  Array<float> masses;         ///< Of the awake bodies.
  Array<Index> root_slots;     ///< As `Roots` has them.
  Array<Index> place_of_slot;  ///< Of each joint, among the links.
  Assemblies assemblies;

 private:
  struct Colors {
    std::uint64_t low = 0;  ///< A bit for each of the first 64.
    Index next_high = 64;
  };

  Array<Colors> taken_;  ///< By slot.
};

}  // namespace cairn
