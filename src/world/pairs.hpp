// Which colliders may form a pair, and a pair's life. Callers have reserved the room.
#pragma once

#include "base/sorting.hpp"
#include "world/contacts.hpp"
#include "world/events.hpp"

namespace cairn {

/// Names a pair by its colliders, so that an order of keys owes nothing to a tree, a thread or a pair's id.
inline std::uint64_t pair_key(Index a, Index b) { return std::uint64_t{min(a, b)} << 32 | max(a, b); }
inline std::uint64_t pair_key(const Edge& edge) { return pair_key(edge.node[0], edge.node[1]); }

/// The order in which pairs are made and woken: that of their keys, with near ones shuffled. Their contacts take
/// colours in this order, and if every box of a wall met its left support before its right, the wall would lean.
class PairOrder {
 public:
  static std::uint64_t rank_of(std::uint64_t key) { return flip_first(flip_second(key)); }
  static std::uint64_t key_of(std::uint64_t rank) { return flip_second(flip_first(rank)); }

 private:
  static std::uint64_t noise(std::uint64_t id) { return (id * 0x9E3779B97F4A7C15 >> 32) * 0xBF58476D1CE4E5B9 >> 56; }
  static std::uint64_t flip_first(std::uint64_t key) { return key ^ (noise(key >> 36) & 15) << 32; }
  static std::uint64_t flip_second(std::uint64_t key) { return key ^ noise(key >> 32); }
};

inline bool filters_meet(const Filter& a, const Filter& b) {
  if (a.group != 0 && a.group == b.group) return a.group > 0;
  return (a.category & b.mask) != 0 && (b.category & a.mask) != 0;
}

template <class Node>
PairRule rule_between(const Graph<RuleRecord, Node>& rules, Index a, Index b) {
  const Index found = rules.size() == 0 ? none : rules.find(a, b);
  return found == none ? PairRule::collide : rules[found].rule;
}

template <class Space>
PairRule rule_by_kind(const ColliderRecord<Space>& a, const BodyRecord<Space>& body_a, const ColliderRecord<Space>& b,
                      const BodyRecord<Space>& body_b) {
  const auto report_if = [](bool wanted) { return wanted ? PairRule::report : PairRule::ignore; };
  if (a.sensor && b.sensor) return report_if(a.reporting.sensors || b.reporting.sensors);
  if (a.sensor) return report_if(body_b.is_dynamic() || body_b.is_character() || a.reporting.non_dynamic);
  if (b.sensor) return report_if(body_a.is_dynamic() || body_a.is_character() || b.reporting.non_dynamic);
  if (body_a.is_dynamic() || body_b.is_dynamic()) return PairRule::collide;
  return report_if(a.reporting.non_dynamic || b.reporting.non_dynamic);
}

/// Whether a joint between two bodies keeps them from colliding.
template <class Space>
bool are_parted(const WorldState<Space>& world, Index a, Index b) {
  return world.cold.joints.find(a, b, [](const JointRecord<Space>& joint) { return !joint.collide; }) != none;
}

/// What filters, joints and pair rules let two active colliders do, whatever their kinds.
template <class Space>
PairRule given_rule(const WorldState<Space>& world, Index first, Index second) {
  const ColdState<Space>& cold = world.cold;
  const ColliderRecord<Space>& a = cold.colliders[first];
  const ColliderRecord<Space>& b = cold.colliders[second];
  if (a.body == b.body || !filters_meet(a.filter, b.filter)) return PairRule::ignore;
  if (!a.sensor && !b.sensor && are_parted(world, a.body, b.body)) return PairRule::ignore;
  return std::max(rule_between(cold.body_rules, a.body, b.body), rule_between(cold.collider_rules, first, second));
}

/// What two active colliders do, before the contact filter is asked. Those to be ignored form no pair.
template <class Space>
PairRule rule_for(const WorldState<Space>& world, Index first, Index second) {
  const PairRule given = given_rule(world, first, second);
  if (given == PairRule::ignore) return given;
  return std::max(given, rule_by_kind(world.cold.colliders[first], world.body_of(first), world.cold.colliders[second],
                                      world.body_of(second)));
}

template <class Space>
float lever_of(const ColliderRecord<Space>& collider) {
  return length(collider.local.position) + size_of(collider.shape).outer;
}

/// Has the next narrow phase collide the pair afresh.
template <class Space>
AwakePair<Space>& stir_pair(WorldState<Space>& world, Index id) {
  const PairRecord& record = world.cold.pairs[id];
  if (record.slot == none) {
    world.cold.pairs.edit(id).slot = world.hot.pairs.size();
    AwakePair<Space>& pair = world.hot.pairs.push({});
    pair.id = id;
    pair.collider = record.edge.node;
    world.pair_table.insert(pair_key(record.edge));
    for (const int side : {0, 1}) {
      pair.body[side] = world.cold.colliders[record.edge.node[side]].body;
      pair.slot[side] = world.cold.bodies[pair.body[side]].slot;
    }
  }
  AwakePair<Space>& pair = world.hot.pairs[record.slot];
  pair.slack = AwakePair<Space>::stale;
  pair.has_water = world.has_had_water && std::ranges::any_of(record.edge.node, [&](Index collider) {
                     return world.cold.colliders[collider].water.has_value();
                   });
  return pair;
}

template <class Space>
void make_pair(WorldState<Space>& world, Index a, Index b) {
  // Drift is measured on the second collider, so reuse lasts longest if that is the smaller.
  if (lever_of(world.cold.colliders[a]) < lever_of(world.cold.colliders[b])) std::swap(a, b);
  PairRecord record;
  record.rule = rule_for(world, a, b);
  stir_pair(world, world.cold.pairs.connect(a, b, record)).needs_verdict = world.contact_filter.decide != nullptr;
}

/// Takes the pair out of the awake ones. The last of them takes its slot.
template <class Space>
void vacate_pair_slot(WorldState<Space>& world, Index id) {
  Array<AwakePair<Space>>& pairs = world.hot.pairs;
  const Index slot = world.cold.pairs[id].slot;
  world.pair_table.erase(pair_key(world.cold.pairs[id].edge));
  drop_contacts(world, pairs[slot]);
  pairs[slot] = pairs.back();
  world.cold.pairs.edit(pairs[slot].id).slot = slot;
  world.cold.pairs.edit(id).slot = none;
  pairs.pop();
}

template <class Space>
void end_pair(WorldState<Space>& world, Index id) {
  report_touch(world, id, {}, world.hot.contact_events);
  if (world.cold.pairs[id].slot != none) vacate_pair_slot(world, id);
  forget_contacts(world, id);
  world.cold.pairs.disconnect(id);
}

/// For a pair with no awake body. If it has nothing to remember it goes, as a body that wakes looks for pairs anyway.
template <class Space>
void retire_pair(WorldState<Space>& world, Index id) {
  const PairRecord& pair = world.cold.pairs[id];
  if (pair.touching || pair.first_memory != none || pair.verdict != PairRule::collide) {
    vacate_pair_slot(world, id);
  } else {
    end_pair(world, id);
  }
}

/// Calls `visit` for each pair in the scratch list, once, in `PairOrder`.
template <class Space, class Visit>
void drain_pairs(WorldState<Space>& world, Visit visit) {
  Array<ListedPair>& pairs = world.scratch.pairs;
  for (ListedPair& pair : pairs) pair.rank = PairOrder::rank_of(pair_key(world.cold.pairs[pair.id].edge));
  sort_items(pairs, {}, &ListedPair::rank);
  for (Index i = 0; i < pairs.size(); ++i) {
    if (i == 0 || pairs[i].id != pairs[i - 1].id) visit(pairs[i].id);
  }
  pairs.clear();
}

}  // namespace cairn
