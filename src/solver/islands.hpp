// The islands of the awake bodies: sets of dynamic bodies joined by contacts. Fixed and kinematic bodies join nothing.
//
// They stand until a contact or a body comes or goes, and are then found again by union-find. That costs a few
// nanoseconds a contact, and leaves no island waiting to be split.
#pragma once

#include <span>

#include "base/array.hpp"
#include "solver/records.hpp"

namespace cairn {

struct Island {
  Index bodies = 0;
  Index contacts = 0;
  Index min_substeps = 0;
};

class Islands {
 public:
  explicit Islands(const Allocator& allocator) : island_of_(allocator), islands_(allocator) {}

  [[nodiscard]] bool find(std::span<const BodyNode> nodes, std::span<const ContactLink> links);

  /// In the order of their lowest slots.
  [[nodiscard]] std::span<const Island> all() const { return islands_.span(); }
  [[nodiscard]] Index of_body(Index slot) const { return island_of_[slot]; }
  [[nodiscard]] Index of_contact(const ContactLink& link) const {
    return island_of_[ContactLink::is_guest(link.end[0]) ? link.end[1] : link.end[0]];
  }

 private:
  Array<Index> island_of_;
  Array<Island> islands_;
};

}  // namespace cairn
