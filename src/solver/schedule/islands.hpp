// The islands of the awake bodies: sets of dynamic bodies joined by contacts, joints and wheels. Fixed and kinematic
// bodies join nothing.
//
// They stand until a contact or a body comes or goes, and are then found again by union-find. That costs a few
// nanoseconds a contact, and leaves no island waiting to be split.
#pragma once

#include <span>

#include "base/array.hpp"
#include "solver/common/joint_layout.hpp"
#include "solver/schedule/roots.hpp"

namespace cairn {

/// Sets of slots that are merged one link at a time. A parent's slot is never above its child's.
inline Index find_root(Array<Index>& parent, Index slot) {
  while (parent[slot] != slot) slot = parent[slot] = parent[parent[slot]];
  return slot;
}

inline void unite(Array<Index>& parent, const std::array<Index, 2>& ends) {
  if (ContactLink::is_non_dynamic(ends[0] | ends[1])) return;
  const Index a = find_root(parent, ends[0]);
  const Index b = find_root(parent, ends[1]);
  parent[std::max(a, b)] = std::min(a, b);
}

/// A link's end that is a dynamic body.
template <class Link>
Index member_of(const Link& link) {
  CAIRN_ASSERT(!ContactLink::is_non_dynamic(link.end[0] & link.end[1]));
  return link.end[ContactLink::is_non_dynamic(link.end[0]) ? 1 : 0];
}

/// What lies within a composite is not counted.
struct Island {
  Index bodies = 0;
  Index contacts = 0;
  Index joints = 0;
  Index min_substeps = 0;    ///< That its bodies ask for.
  Index asked_substeps = 0;  ///< For this step.

  [[nodiscard]] Index substeps(Index usual) const { return std::max({usual, min_substeps, asked_substeps}); }
  [[nodiscard]] Index constraints() const { return contacts + joints; }
};

class Islands {
 public:
  explicit Islands(const Allocator& allocator) : island_of_(allocator), islands_(allocator) {}

  /// `ties` are other pairs of slots that belong together.
  [[nodiscard]] bool find(std::span<const BodyNode> nodes, std::span<const ContactLink> links,
                          std::span<const JointLink> joints, std::span<const std::array<Index, 2>> ties, Roots roots);

  /// For a body that takes the next slot after the solver has run. Its island lasts until they are next found.
  [[nodiscard]] bool reserve_late() { return island_of_.reserve_more(1) && islands_.reserve_more(1); }
  void add_late() {
    island_of_.push(islands_.size());
    islands_.push({.bodies = 1});
  }

  /// In the order of their lowest slots.
  [[nodiscard]] std::span<const Island> all() const { return islands_.span(); }
  [[nodiscard]] std::span<Island> all() { return islands_.span(); }
  [[nodiscard]] Index of_body(Index slot) const { return island_of_[slot]; }
  template <class Link>
  [[nodiscard]] Index of_link(const Link& link) const {
    return island_of_[member_of(link)];
  }

 private:
  Array<Index> island_of_;
  Array<Island> islands_;
};

}  // namespace cairn
