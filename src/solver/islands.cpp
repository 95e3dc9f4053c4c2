#include "solver/islands.hpp"

#include <algorithm>
#include <numeric>

namespace cairn {
namespace {

/// Halves the path on the way. A parent's slot is never above its child's.
Index find_root(Array<Index>& parent, Index slot) {
  while (parent[slot] != slot) slot = parent[slot] = parent[parent[slot]];
  return slot;
}

}  // namespace

bool Islands::find(std::span<const BodyNode> nodes, std::span<const ContactLink> links) {
  islands_.clear();
  if (!island_of_.resize(nodes.size()) || !islands_.reserve(nodes.size())) return false;

  Array<Index>& parent = island_of_;
  std::iota(parent.begin(), parent.end(), Index{0});
  for (const ContactLink& link : links) {
    if (ContactLink::is_guest(link.end[0] | link.end[1])) continue;
    const Index a = find_root(parent, link.end[0]);
    const Index b = find_root(parent, link.end[1]);
    parent[std::max(a, b)] = std::min(a, b);
  }

  // Going up, each parent has already been replaced by its island.
  for (Index slot = 0; slot < nodes.size(); ++slot) {
    if (parent[slot] == slot) {
      island_of_[slot] = islands_.size();
      islands_.push({});
    } else {
      island_of_[slot] = island_of_[parent[slot]];
    }
    Island& island = islands_[island_of_[slot]];
    ++island.bodies;
    island.min_substeps = std::max<Index>(island.min_substeps, nodes[slot].min_substeps);
  }
  for (const ContactLink& link : links) ++islands_[of_contact(link)].contacts;
  return true;
}

}  // namespace cairn
