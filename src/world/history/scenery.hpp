// Bodies outside rollback. A restore rewinds them with everything else, which leaves a consistent past, and then gives
// them their latest records again as an edit that wakes nothing. Their pairs and pair rules are rolled back.
#pragma once

#include "base/sorting.hpp"
#include "world/edit.hpp"
#include "world/hash.hpp"

namespace cairn {

/// Lists the entries of one zone as their record's index over their place, in order.
template <class Record>
void sort_entries(const Journal<Record>& journal, Zone zone, Array<std::uint64_t>& keys) {
  keys.clear();
  for (Index i = 0; i < journal.entries.size(); ++i) {
    if (zone_of(journal.entries[i].index) == zone) keys.push(std::uint64_t{journal.entries[i].index} << 32 | i);
  }
  sort_items(keys);
}

template <class Record, class Visit>
void for_each_entry(const Journal<Record>& journal, const Array<std::uint64_t>& keys, Visit visit) {
  for (const std::uint64_t key : keys) visit(journal.entries[static_cast<Index>(key)]);
}

/// Whether the slot holds the same body or collider as the entry.
template <class Record>
bool is_same_owner(const Pool<Record>& pool, const typename Journal<Record>::Entry& entry) {
  return entry.present && pool.contains(entry.index) && pool[entry.index].generation == entry.record.generation;
}

/// Whether the two differ in more than their lists of edges, and so in what their pairs should be.
template <class Space>
bool is_altered(const BodyRecord<Space>& a, const BodyRecord<Space>& b) {
  return a.pose != b.pose || a.enabled != b.enabled;
}

template <class Space>
bool is_altered(const ColliderRecord<Space>& a, const ColliderRecord<Space>& b) {
  const auto digest = [](const ColliderRecord<Space>& record) {
    return digest_of([&](FieldHasher& v) { describe_collider(v, record); });
  };
  return a.generation != b.generation || digest(a) != digest(b);
}

template <class Space>
void end_departed_scenery(WorldState<Space>& world, const Array<std::uint64_t>& collider_keys) {
  ColdState<Space>& cold = world.cold;
  for_each_entry(world.history.undone.colliders, collider_keys, [&](const auto& latest) {
    if (!cold.colliders.contains(latest.index)) return;
    if (cold.colliders[latest.index].watches_still()) --world.hot.globals.still_watchers;
    if (is_same_owner(cold.colliders, latest)) return;
    cold.colliders.edit(latest.index).enabled = false;
    settle(world, latest.index);
    cold.collider_rules.disconnect_all(latest.index);
  });
}

/// Lists in `changed` the bodies that this alters.
template <class Space>
void renew_scenery_bodies(WorldState<Space>& world, Array<Index>& changed) {
  ColdState<Space>& cold = world.cold;
  changed.clear();
  for (const auto& latest : world.history.undone.bodies.entries) {
    if (zone_of(latest.index) != Zone::high) continue;
    if (!is_same_owner(cold.bodies, latest)) cold.body_rules.disconnect_all(latest.index);
    const BodyRecord<Space>& old = cold.bodies[latest.index];
    if (is_altered(old, latest.record)) changed.push(latest.index);
    BodyRecord<Space> record = latest.record;
    record.first_rule = old.first_rule;
    cold.bodies.put(latest.index, latest.present, record);
  }
  sort_items(changed);
}

template <class Space>
void keep_scenery(WorldState<Space>& world) {
  ColdState<Space>& cold = world.cold;
  Scratch<Space>& scratch = world.scratch;
  const Journal<ColliderRecord<Space>>& colliders = world.history.undone.colliders;
  sort_entries(colliders, Zone::high, scratch.keys);
  end_departed_scenery(world, scratch.keys);
  renew_scenery_bodies(world, scratch.bodies);

  scratch.seeds.clear();
  for_each_entry(colliders, scratch.keys, [&](const auto& latest) {
    const ColliderRecord<Space>& old = cold.colliders[latest.index];
    if (latest.present && (is_altered(old, latest.record) || std::ranges::binary_search(scratch.bodies, old.body))) {
      scratch.seeds.push(latest.index);
    }
    ColliderRecord<Space> record = latest.record;
    record.first_pair = old.first_pair;
    record.first_rule = old.first_rule;
    if (record.watches_still()) ++world.hot.globals.still_watchers;
    cold.colliders.put(latest.index, latest.present, std::move(record));
  });
  for (const Index collider : scratch.seeds) settle(world, collider);
}

}  // namespace cairn
