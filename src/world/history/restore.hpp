// Going back to a checkpoint: the journals rewind the cold records, the hot state is copied, and the trees are
// repaired for the records that changed. All the memory is reserved first.
#pragma once

#include "world/history/checkpoints.hpp"
#include "world/history/scenery.hpp"

namespace cairn {

/// Upper bounds on what a restore touches.
struct RestoreSize {
  std::uint64_t bodies = 0;
  std::uint64_t colliders = 0;
  std::uint64_t tree_inserts = 0;
  std::uint64_t scenery_colliders = 0;
  std::uint64_t pairs = 0;  ///< That can have a collider outside rollback that changed.
  bool complete = true;
};

template <class Space>
void add_to(RestoreSize& size, const WorldState<Space>& world, const Journals<Space>& journals) {
  const ColdState<Space>& cold = world.cold;
  for_each_pool([&](const auto& journal) { size.complete = size.complete && journal.complete; }, journals);
  size.bodies += journals.bodies.entries.size();
  size.colliders += journals.colliders.entries.size();
  size.pairs += journals.pairs.entries.size();
  const auto count_pair = [&](Index /*pair*/) { ++size.pairs; };
  for (const auto& entry : journals.bodies.entries) {
    if (zone_of(entry.index) == Zone::high && is_altered(entry.record, cold.bodies[entry.index])) {
      world.for_each_pair(entry.index, count_pair);
    }
    if (entry.record.is_awake() != cold.bodies[entry.index].is_awake()) {
      world.for_each_collider(entry.index, [&](Index /*collider*/) { ++size.tree_inserts; });
    }
  }
  for (const auto& entry : journals.colliders.entries) {
    // One that stays with an awake body only moves within its tree.
    const bool stays = zone_of(entry.index) == Zone::low && world.trees.moving.contains(entry.index) &&
                       entry.record.body == cold.colliders[entry.index].body && world.body_of(entry.index).is_awake();
    if (!stays) ++size.tree_inserts;
    if (zone_of(entry.index) != Zone::high) continue;
    ++size.scenery_colliders;
    if (is_altered(entry.record, cold.colliders[entry.index])) cold.pairs.for_each_at(entry.index, count_pair);
  }
}

template <class Space>
Status reserve_restore(WorldState<Space>& world, Index place) {
  History<Space>& history = world.history;
  RestoreSize size;
  for (Index i = place; i < history.live.size(); ++i) add_to(size, world, history.live[i].journals);
  if (!size.complete) return {ErrorCode::out_of_memory, "memory ran out for the history since this checkpoint"};

  const Snapshot<Space>& snapshot = history.live[place];
  HotState<Space>& hot = world.hot;
  Scratch<Space>& scratch = world.scratch;
  const std::uint64_t pairs = size.scenery_colliders > 0 ? size.pairs : 0;
  const bool enough =
      reserve_merge(history, place, history.live.size()) && reserve_hot_copy(world, snapshot) &&
      history.moved.reserve(size.bodies + hot.bodies.size()) && history.returned.reserve(size.bodies) &&
      history.removed.reserve(size.bodies) && scratch.keys.reserve(max(size.bodies, size.colliders)) &&
      scratch.bodies.reserve(size.bodies) && scratch.seeds.reserve(size.scenery_colliders) &&
      scratch.pairs.reserve(pairs) && hot.pairs.reserve(snapshot.hot.pairs.size() + pairs) &&
      hot.contact_events.reserve(snapshot.hot.contact_events.size() + pairs) &&
      hot.searchers.reserve(snapshot.hot.searchers.size() + size.scenery_colliders) &&
      world.trees.reserve(static_cast<Index>(min<std::uint64_t>(size.tree_inserts, zone_size)), world.cold.colliders);
  return enough ? Status{} : out_of_memory;
}

/// The cold state has been rewound and the hot state has not.
template <class Space>
void report_restore(WorldState<Space>& world, const Snapshot<Space>& snapshot) {
  History<Space>& history = world.history;
  const Pool<BodyRecord<Space>>& bodies = world.cold.bodies;
  history.moved.clear();
  history.returned.clear();
  history.removed.clear();
  const auto note_move = [&](Index id, std::uint32_t generation, std::uint64_t user_data, const BasicPose<Space>& from,
                             const BasicPose<Space>& to) {
    if (from != to) history.moved.push({{id, generation, world.epoch}, user_data, from, to});
  };

  sort_entries(snapshot.journals.bodies, Zone::low, world.scratch.keys);
  for_each_entry(snapshot.journals.bodies, world.scratch.keys, [&](const auto& future) {
    const BodyRecord<Space>& body = bodies[future.index];
    if (is_same_owner(bodies, future)) {
      note_move(future.index, body.generation, body.user_data, world.hot.pose_of(future.record),
                snapshot.hot.pose_of(body));
      return;
    }
    if (future.present)
      history.removed.push({{future.index, future.record.generation, world.epoch}, future.record.user_data});
    if (bodies.contains(future.index)) history.returned.push({world.body_id(future.index), body.user_data});
  });
  // A body whose record did not change had the same slot then.
  for (Index slot = 0; slot < world.hot.bodies.size(); ++slot) {
    const AwakeBody<Space>& body = world.hot.bodies[slot];
    if (bodies.is_journaled(body.index)) continue;
    note_move(body.index, body.generation, body.user_data, world.hot.pose_at(slot), snapshot.hot.pose_at(slot));
  }
}

template <class Space>
void repair_trees(WorldState<Space>& world) {
  const ColdState<Space>& cold = world.cold;
  Trees<Space>& trees = world.trees;
  for (const auto& future : world.history.undone.colliders.entries) {
    const Index id = future.index;
    if (zone_of(id) == Zone::high) continue;
    if (!cold.colliders.contains(id) || !world.is_active(id)) {
      trees.remove(id);
      continue;
    }
    const bool fixed = world.body_of(id).kind == BodyKind::fixed;
    const bool well_placed = fixed ? trees.fixed.contains(id) : trees.moving.contains(id) || trees.resting.contains(id);
    if (!well_placed || cold.colliders[id].fat_box != future.record.fat_box) place_in_tree(world, id);
  }
  for (const auto& future : world.history.undone.bodies.entries) {
    const BodyRecord<Space>& body = cold.bodies[future.index];
    if (body.is_awake() == future.record.is_awake() && body.generation == future.record.generation) continue;
    world.for_each_collider(future.index, [&](Index id) {
      if (zone_of(id) == Zone::high || !world.is_active(id) || body.is_awake() == trees.moving.contains(id)) return;
      if (body.is_awake()) {
        place_in_tree(world, id);
      } else {
        trees.let_linger(id);
      }
    });
  }
}

/// Whether the solver's schedule for one of these serves the other.
template <class Space>
bool have_same_graph(const HotState<Space>& a, const HotState<Space>& b) {
  return a.globals.settings.substeps == b.globals.settings.substeps &&
         std::ranges::equal(
             a.links, b.links,
             [](const ContactLink& x, const ContactLink& y) { return x.end == y.end && x.color == y.color; }) &&
         std::ranges::equal(a.nodes, b.nodes, {}, &BodyNode::min_substeps, &BodyNode::min_substeps);
}

/// The journals hold the future that is being undone.
template <class Space>
bool changes_joints(const WorldState<Space>& world, const Journals<Space>& journals) {
  const auto is_replanned = [&](const auto& future) {
    const JointRecord<Space>& joint = world.cold.joints[future.index];
    return joint.slot != future.record.slot || joint.layout != future.record.layout ||
           joint.edge.node != future.record.edge.node;
  };
  return std::ranges::any_of(journals.joints.entries, is_replanned) ||
         std::ranges::any_of(journals.bodies.entries,
                             [](const auto& future) { return future.record.first_joint != none; });
}

template <class Space>
Result<BasicRestoreReport<Space>> restore_checkpoint(WorldState<Space>& world, Checkpoint checkpoint) {
  History<Space>& history = world.history;
  const Index place = find_checkpoint(world, checkpoint);
  if (place == none) return stale_checkpoint;
  if (const Status status = reserve_restore(world, place); !status.ok()) return status;

  world.pair_table.drop();
  Snapshot<Space>& snapshot = history.live[place];
  merge_journals(world, place, history.live.size());
  while (history.live.size() > place + 1) drop_newest(history);
  for_each_pool([](auto& pool) { pool.rewind(); }, world.cold);
  report_restore(world, snapshot);
  world.schedule_is_current = world.schedule_is_current && have_same_graph(world.hot, snapshot.hot);
  if (changes_joints(world, snapshot.journals)) world.replan_joints();
  world.starved = false;
  copy_hot(world, snapshot);

  journal_into(world, nullptr);
  std::swap(snapshot.journals, history.undone);
  resume_journaling(world);
  repair_trees(world);
  keep_scenery(world);
  clear_journals(history.undone);
  return BasicRestoreReport<Space>{history.moved.span(), history.returned.span(), history.removed.span()};
}

}  // namespace cairn
