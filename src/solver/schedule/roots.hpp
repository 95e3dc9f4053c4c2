// Bodies that are welded together are one composite to the solver. One of them, the root, stands for them all.
#pragma once

#include <span>

#include "solver/common/records.hpp"

namespace cairn {

/// It takes ends as a `ContactLink` names them.
struct Roots {
  /// For each awake body, the slot of its composite's root, or `none`. Empty if there is no composite.
  std::span<const Index> by_slot;

  [[nodiscard]] bool is_welded(Index end) const { return end < by_slot.size() && by_slot[end] != none; }
  [[nodiscard]] Index of(Index end) const { return is_welded(end) ? by_slot[end] : end; }
  [[nodiscard]] std::array<Index, 2> of(const std::array<Index, 2>& ends) const { return {of(ends[0]), of(ends[1])}; }
  /// Whether a contact or a joint lies within one composite, and so has nothing to do.
  [[nodiscard]] bool is_inner(const std::array<Index, 2>& ends) const {
    return is_welded(ends[0]) && of(ends[0]) == of(ends[1]);
  }
};

}  // namespace cairn
