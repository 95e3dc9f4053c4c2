// Memory is reserved before a change begins, so that the change itself cannot fail.
#pragma once

#include "world/state.hpp"

namespace cairn {

/// The most that a change can need.
struct Room {
  std::uint64_t bodies = 0;     ///< That wake or fall asleep.
  std::uint64_t colliders = 0;  ///< That enter a tree and look for pairs.
  std::uint64_t pairs = 0;      ///< That wake, or are sorted.
  std::uint64_t endings = 0;    ///< Pairs that end with an event.
  std::uint64_t memories = 0;
  std::uint64_t joints = 0;  ///< That wake.

  template <class Space>
  void add_waking(const WorldState<Space>& world, Index body) {
    ++bodies;
    world.cold.joints.for_each_at(body, [&](Index /*joint*/) { ++joints; });
    world.for_each_collider(body, [&](Index collider) {
      ++colliders;
      world.cold.pairs.for_each_at(collider, [&](Index /*pair*/) { ++pairs; });
    });
  }

  template <class Space>
  void add_memories(const WorldState<Space>& world, Index pair) {
    const Index slot = world.cold.pairs[pair].slot;
    if (slot == none) return;
    for (Index c = world.hot.pairs[slot].first_contact; c != none; c = world.hot.contacts[c].next) ++memories;
  }
};

template <class Space>
[[nodiscard]] bool reserve(WorldState<Space>& world, const Room& room) {
  HotState<Space>& hot = world.hot;
  if (room.colliders > 0 && !world.trees.reserve(static_cast<Index>(room.colliders), world.cold.colliders))
    return false;
  return hot.bodies.reserve_more(room.bodies) && hot.nodes.reserve_more(room.bodies) &&
         hot.sleep_events.reserve_more(room.bodies) && hot.searchers.reserve_more(room.colliders) &&
         hot.joints.reserve_more(room.joints) && hot.pairs.reserve_more(room.pairs) &&
         world.scratch.pairs.reserve(room.pairs) && hot.contact_events.reserve_more(room.endings) &&
         world.cold.memories.reserve_more(room.memories);
}

}  // namespace cairn
