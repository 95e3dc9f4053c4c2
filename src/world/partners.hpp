// Which colliders a searcher is already paired with. Its list says so, at a cache miss for each link. When many search
// at once it is quicker to put all the awake pairs in a hash table, which lasts only for that search.
#pragma once

#include <bit>

#include "world/pairs.hpp"

namespace cairn {

/// The place of a pair's key in the table, or else the empty place where it belongs. No key is zero.
inline Index place_of_pair(const Array<std::uint64_t>& table, std::uint64_t key) {
  const Index mask = table.size() - 1;
  Index place = static_cast<Index>(key * 0x9E3779B97F4A7C15 >> std::countl_zero(std::uint64_t{mask}));
  while (table[place] != key && table[place] != 0) place = (place + 1) & mask;
  return place;
}

/// Leaves the table empty if it would not pay, or if memory is short.
template <class Space>
void tabulate_awake_pairs(WorldState<Space>& world) {
  constexpr Index least_pairs = 2048;
  constexpr Index pairs_per_searcher = 64;
  Array<std::uint64_t>& table = world.scratch.pair_table;
  const Index count = world.hot.pairs.size();
  table.clear();
  if (count < least_pairs || world.hot.searchers.size() < count / pairs_per_searcher ||
      !table.assign(std::bit_ceil(std::uint64_t{3} * count), 0)) {
    return;
  }
  for (const AwakePair<Space>& pair : world.hot.pairs) {
    const std::uint64_t key = pair_key(world.cold.pairs[pair.id].edge);
    table[place_of_pair(table, key)] = key;
  }
}

template <class Space>
class Partners {
 public:
  Partners(const WorldState<Space>& world, Index collider)
      : world_(&world),
        collider_(collider),
        tabulated_(!world.scratch.pair_table.empty() && world.body_of(collider).is_awake()) {
    if (tabulated_) return;
    const ColdState<Space>& cold = world.cold;
    Index pair = cold.colliders[collider].first_pair;
    for (; pair != none && count_ < first_.size(); pair = cold.pairs[pair].edge.next_of(collider)) {
      first_[count_++] = cold.pairs[pair].edge.other(collider);
    }
    has_more_ = pair != none;
  }

  [[nodiscard]] bool include(Index other) const {
    const Array<std::uint64_t>& table = world_->scratch.pair_table;
    if (tabulated_) return table[place_of_pair(table, pair_key(collider_, other))] != 0;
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
