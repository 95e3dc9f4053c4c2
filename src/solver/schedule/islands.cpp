#include "solver/schedule/islands.hpp"

#include <algorithm>
#include <numeric>

namespace cairn {

bool Islands::find(std::span<const BodyNode> nodes, std::span<const ContactLink> links,
                   std::span<const JointLink> joints, std::span<const std::array<Index, 2>> ties, Roots roots) {
  islands_.clear();
  if (!island_of_.resize(nodes.size()) || !islands_.reserve(nodes.size())) return false;

  Array<Index>& parent = island_of_;
  std::iota(parent.begin(), parent.end(), Index{0});
  for (const ContactLink& link : links) unite(parent, link.end);
  for (const JointLink& link : joints) unite(parent, link.end);
  for (const std::array<Index, 2>& tie : ties) unite(parent, tie);

  // Going up, each parent has already been replaced by its island.
  for (Index slot = 0; slot < nodes.size(); ++slot) {
    CAIRN_ASSERT(parent[slot] <= slot);
    if (parent[slot] == slot) {
      island_of_[slot] = islands_.size();
      islands_.push({});
    } else {
      island_of_[slot] = island_of_[parent[slot]];
    }
    Island& island = islands_[island_of_[slot]];
    island.bodies += roots.of(slot) == slot ? 1 : 0;
    island.min_substeps = std::max<Index>(island.min_substeps, nodes[slot].min_substeps);
  }
  for (const ContactLink& link : links) islands_[of_link(link)].contacts += roots.is_inner(link.end) ? 0 : 1;
  for (const JointLink& link : joints) islands_[of_link(link)].joints += roots.is_inner(link.end) ? 0 : 1;
  return true;
}

}  // namespace cairn
