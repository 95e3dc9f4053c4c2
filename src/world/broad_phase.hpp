// New pairs. Only colliders whose fat box changed, or that woke or were edited, look for them.
#pragma once

#include "world/partners.hpp"

namespace cairn {

/// Whether two colliders pair while neither is awake. A sleeper makes its other pairs when it wakes.
template <class Space>
bool pair_while_still(const WorldState<Space>& world, Index a, Index b) {
  return world.cold.colliders[a].sensor || world.cold.colliders[b].sensor ||
         (!world.body_of(a).is_dynamic() && !world.body_of(b).is_dynamic());
}

/// `for_each_near(box, visit)` gives at least the other bodies' colliders that may pair with the searcher.
template <class Space, class ForEachNear>
void search_for_pairs(const WorldState<Space>& world, Index searcher, WorkerOutput<Space>& output,
                      ForEachNear for_each_near) {
  const auto& box = world.cold.colliders[searcher].fat_box;
  const BodyRecord<Space>& body = world.body_of(searcher);
  const Partners<Space> partners(world, searcher);
  const auto consider = [&](Index other) {
    if (partners.include(other) || !overlaps(box, world.cold.colliders[other].fat_box)) return;
    if (!body.is_awake() && !world.body_of(other).is_awake() && !pair_while_still(world, searcher, other)) return;
    if (rule_for(world, searcher, other) == PairRule::ignore) return;
    output.starved |= !output.pair_keys.try_push(pair_key(searcher, other));
  };
  // Candidates wait while their places in the table are fetched.
  std::array<Index, 32> waiting;
  Index count = 0;
  for_each_near(box, [&](Index other) {
    if (other == searcher) return;
    if (count == waiting.size()) {
      consider(other);
    } else {
      world.pair_table.foresee(pair_key(searcher, other));
      waiting[count++] = other;
    }
  });
  for (Index i = 0; i < count; ++i) consider(waiting[i]);
}

/// For active colliders of one body. Many of them would mostly find each other, so they ask the trees once for all,
/// unless the body is in a crowd.
template <class Space>
void search_from_body(const WorldState<Space>& world, std::span<const Index> searchers, WorkerOutput<Space>& output) {
  const Pool<ColliderRecord<Space>>& colliders = world.cold.colliders;
  const auto in_trees = [&](const auto& box, auto visit) {
    world.trees.moving.query(box, visit);
    if (world.body_of(searchers[0]).is_awake() || world.hot.globals.still_watchers > 0) {
      world.trees.query_still(box, visit);
    }
  };
  std::array<Index, 32> strangers;
  std::size_t count = strangers.size() + 1;
  if (searchers.size() >= 8) {
    auto all = colliders[searchers[0]].fat_box;
    for (const Index searcher : searchers) all = merge(all, colliders[searcher].fat_box);
    count = 0;
    in_trees(all, [&](Index other) {
      if (colliders[other].body != colliders[searchers[0]].body && count++ < strangers.size()) {
        strangers[count - 1] = other;
      }
    });
  }
  const auto among_strangers = [&](const auto& /*box*/, auto visit) {
    std::ranges::for_each(std::span(strangers).first(count), visit);
  };
  for (const Index searcher : searchers) {
    if (count > strangers.size()) {
      search_for_pairs(world, searcher, output, in_trees);
    } else if (count > 0) {
      search_for_pairs(world, searcher, output, among_strangers);
    }
  }
}

/// The list may name colliders that have since been removed or disabled.
template <class Space>
void search_from(const WorldState<Space>& world, std::span<const Index> searchers, WorkerOutput<Space>& output) {
  const auto body_of = [&](Index id) {
    return world.cold.colliders.contains(id) && world.is_active(id) ? world.cold.colliders[id].body : none;
  };
  while (!searchers.empty()) {
    const Index body = body_of(searchers[0]);
    std::size_t count = 1;
    while (count < searchers.size() && body_of(searchers[count]) == body) ++count;
    if (body != none) search_from_body(world, searchers.first(count), output);
    searchers = searchers.subspan(count);
  }
}

/// Lists an active collider for the next search, unless it is still and has nothing to find.
template <class Space>
void request_search(WorldState<Space>& world, Index collider) {
  const ColliderRecord<Space>& record = world.cold.colliders[collider];
  bool worthwhile = world.body_of(collider).is_awake() || record.watches_still();
  const auto consider = [&](Index other) {
    worthwhile = worthwhile || world.body_of(other).is_awake() || world.cold.colliders[other].watches_still();
  };
  if (!worthwhile) world.trees.moving.query(record.fat_box, consider);
  if (!worthwhile && world.hot.globals.still_watchers > 0) world.trees.query_still(record.fat_box, consider);
  if (worthwhile) world.hot.searchers.push(collider);
}

/// Fetches the colliders of one pair that is about to be made, and what those of a sooner one lead to.
template <class Space>
CAIRN_INLINE void foresee_pair(const WorldState<Space>& world, std::uint64_t later, std::uint64_t sooner) {
  world.pair_table.foresee(later);
  for (const int shift : {0, 32}) {
    prefetch_all(&world.cold.colliders[static_cast<Index>(later >> shift)], 1);
    const ColliderRecord<Space>& collider = world.cold.colliders[static_cast<Index>(sooner >> shift)];
    prefetch(&world.cold.bodies[collider.body].slot);
    prefetch(&world.cold.bodies[collider.body].kind);
    if (collider.first_pair != none) prefetch(&world.cold.pairs[collider.first_pair]);
  }
}

template <class Space>
[[nodiscard]] bool find_new_pairs(WorldState<Space>& world) {
  Array<Index>& searchers = world.hot.searchers;
  if (searchers.empty()) return true;
  sort_unique(searchers);
  tabulate_awake_pairs(world);
  world.workers.for_each(searchers.size(), 64, [&](Index begin, Index end, Index worker) {
    search_from<Space>(world, searchers.span().subspan(begin, end - begin), world.scratch.workers[worker]);
  });
  if (!collect(world, &WorkerOutput<Space>::pair_keys)) return false;

  Array<std::uint64_t>& keys = world.scratch.workers[0].pair_keys;
  std::ranges::transform(keys, keys.begin(), PairOrder::rank_of);
  sort_unique(keys);
  std::ranges::transform(keys, keys.begin(), PairOrder::key_of);
  const bool room = world.cold.pairs.reserve_more(keys.size()) && world.hot.pairs.reserve_more(keys.size());
  if (room) {
    for (Index i = 0; i < keys.size(); ++i) {
      foresee_pair(world, keys[min(i + 8, keys.size() - 1)], keys[min(i + 4, keys.size() - 1)]);
      make_pair(world, static_cast<Index>(keys[i] >> 32), static_cast<Index>(keys[i]));
    }
    searchers.clear();
  }
  keys.clear();
  return room;
}

/// Puts the awake pairs from slot `first` on to the contact filter, if they need it.
template <class Space>
void ask_contact_filter(WorldState<Space>& world, Index first) {
  const ContactFilter& filter = world.contact_filter;
  for (Index slot = first; slot < world.hot.pairs.size(); ++slot) {
    AwakePair<Space>& pair = world.hot.pairs[slot];
    if (!std::exchange(pair.needs_verdict, false)) continue;
    PairRule verdict = PairRule::collide;
    if (filter.decide != nullptr) {
      const Edge& edge = world.cold.pairs[pair.id].edge;
      world.locked = true;
      verdict = filter.decide(filter.context, side_of(world, edge.node[0]), side_of(world, edge.node[1]));
      world.locked = false;
      if (world.recording && !world.recording->verdicts.try_push(verdict)) world.recording->file.fail();
    }
    world.cold.pairs.edit(pair.id).verdict = std::min(verdict, PairRule::ignore);
  }
}

}  // namespace cairn
