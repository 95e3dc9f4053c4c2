// Which colliders a searcher is already paired with. Its list says so, at a cache miss for each link. While many search
// in each step it is quicker to keep all the awake pairs in a hash table.
#pragma once

#include "world/pairs.hpp"

namespace cairn {

/// Does nothing if it would not pay.
template <class Space>
void tabulate_awake_pairs(WorldState<Space>& world) {
  constexpr Index least_pairs = 2048;
  const Index count = world.hot.pairs.size();
  if (world.pair_table.is_kept() || count < least_pairs) return;
  // In a crush, each of a searcher's many neighbours would cost a walk along its whole list.
  const std::uint64_t crowding = count / std::max(world.hot.bodies.size(), 1U);
  if (world.hot.searchers.size() < count / std::max<std::uint64_t>(64, crowding * crowding)) return;
  world.pair_table.start(count);
  for (const AwakePair<Space>& pair : world.hot.pairs)
    world.pair_table.insert(pair_key(pair.collider[0], pair.collider[1]));
}

template <class Space>
class Partners {
 public:
  Partners(const WorldState<Space>& world, Index collider)
      : world_(&world),
        collider_(collider),
        tabulated_(world.pair_table.is_kept() && world.body_of(collider).is_awake()) {
    if (tabulated_) return;
    const ColdState<Space>& cold = world.cold;
    Index pair = cold.colliders[collider].first_pair;
    for (; pair != none && count_ < first_.size(); pair = cold.pairs[pair].edge.next_of(collider)) {
      first_[count_++] = cold.pairs[pair].edge.other(collider);
    }
    has_more_ = pair != none;
  }

  [[nodiscard]] bool include(Index other) const {
    if (tabulated_) return world_->pair_table.contains(pair_key(collider_, other));
    if (has_more_) return world_->cold.pairs.find(collider_, other) != none;
    return std::find(first_.begin(), first_.begin() + count_, other) != first_.begin() + count_;
  }

 private:
  const WorldState<Space>* world_;
  Index collider_;
  bool tabulated_;  ///< Every pair of an awake body is awake.
  bool has_more_ = false;
  Index count_ = 0;
  std::array<Index, 64> first_;
};

}  // namespace cairn
