// Where the proxies in the move buffer were when pairs were last found. Two that overlapped then have their pair
// already, or are to have none, which settles nine candidates in ten. It is derived, and may be forgotten at any time.
#pragma once

#include <limits>

#include "collision/bvh/bvh.hpp"

namespace cairn {

template <class Vector>
class FormerAabbs {
 public:
  using Node = BvhNode<Vector>;

  /// A leaf of the BVH that has proxies of the move buffer.
  struct Leaf {
    Node former;  ///< The leaf as it was. A proxy that must look for all its pairs was nowhere.
    Index index = none;
    unsigned movers = 0;  ///< A bit for each of their slots.
  };

  explicit FormerAabbs(const Allocator& memory) : notes_(memory), leaves_(memory), place_of_leaf_(memory) {}

  static Bounds<Vector> nowhere() { return inflate(Bounds<Vector>{}, -std::numeric_limits<float>::infinity()); }

  /// For each entry that the move buffer gets. A note of any other proxy is passed over.
  void note(Index proxy, const Bounds<Vector>& aabb) { is_whole_ = is_whole_ && notes_.try_push({aabb, proxy}); }

  /// For a move buffer that has come from elsewhere.
  void forget() { is_whole_ = false; }

  /// Once the move buffer is empty.
  void clear() {
    notes_.clear();
    is_whole_ = true;
  }

  /// Lists the leaves of `bvh` that have any of the `moved`, until it next changes.
  [[nodiscard]] bool arrange(const Bvh<Vector>& bvh, std::span<const Index> moved) {
    for (const Leaf& leaf : leaves_) place_of_leaf_[leaf.index] = none;
    leaves_.clear();
    if (!place_of_leaf_.reserve(bvh.node_limit())) return false;
    while (place_of_leaf_.size() < bvh.node_limit()) place_of_leaf_.push(none);
    const Bounds<Vector> unknown = is_whole_ ? Bounds<Vector>{nowhere().high, nowhere().low} : nowhere();
    for (const Index id : moved) {
      if (!bvh.contains(id)) continue;
      const auto [index, slot] = bvh.place_of(id);
      if (place_of_leaf_[index] == none) {
        if (!leaves_.try_push({bvh.node(index), index})) return false;
        place_of_leaf_[index] = leaves_.size() - 1;
      }
      Leaf& leaf = leaves_[place_of_leaf_[index]];
      leaf.movers |= 1U << slot;
      leaf.former.set_box(slot, unknown);
    }
    // One that moved twice has the part that both places share.
    for (const auto& [aabb, id] : notes_) {
      if (!is_whole_ || !bvh.contains(id)) continue;
      const auto [index, slot] = bvh.place_of(id);
      if (place_of_leaf_[index] == none || (leaves_[place_of_leaf_[index]].movers >> slot & 1U) == 0) continue;
      Node& former = leaves_[place_of_leaf_[index]].former;
      former.set_box(slot, {max(former.box(slot).low, aabb.low), min(former.box(slot).high, aabb.high)});
    }
    return true;
  }

  [[nodiscard]] std::span<const Leaf> leaves() const { return leaves_.span(); }

  /// Of any leaf of the BVH that was last given.
  [[nodiscard]] CAIRN_INLINE const Node& former(const Bvh<Vector>& bvh, Index index) const {
    return place_of_leaf_[index] == none ? bvh.node(index) : leaves_[place_of_leaf_[index]].former;
  }

 private:
  Array<BvhEntry<Vector>> notes_;
  Array<Leaf> leaves_;
  Array<Index> place_of_leaf_;  ///< By node.
  bool is_whole_ = true;        ///< Every entry of the move buffer has its note.
};

}  // namespace cairn
