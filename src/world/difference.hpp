// Finds the first thing in which two worlds differ, among all that the hash covers.
#pragma once

#include "base/sorting.hpp"
#include "world/hash.hpp"
#include "world/pairs.hpp"

namespace cairn {

/// The numbers that a description shows, with their names.
class FieldList : public Walker<FieldList> {
 public:
  struct Field {
    const char* name;
    std::uint64_t bits;
  };

  explicit FieldList(const Allocator& allocator) : items(allocator) {}

  template <class T>
  void number(const char* name, T value) {
    Hasher hasher;
    hasher.add(value);
    complete = complete && items.try_push({name, hasher.digest()});
  }

  template <class Shape>
  void shape(const char* name, const Shape& value) {
    number(name, hash_of(value));
  }

  Array<Field> items;
  bool complete = true;
};

template <class Space>
class Comparison {
 public:
  using World = WorldState<Space>;

  Comparison(const World& a, const World& b)
      : worlds_{&a, &b}, lists_{FieldList(a.allocator), FieldList(a.allocator)} {}

  Result<Difference> run() {
    compare_slots(&ColdState<Space>::bodies, &Comparison::compare_body);
    compare_slots(&ColdState<Space>::colliders, &Comparison::compare_collider);
    compare_slots(&ColdState<Space>::joints, &Comparison::compare_joint);
    compare({}, [](FieldList& v, const World& world) { describe_globals(v, world); });
    compare_slots(&ColdState<Space>::bodies, &Comparison::compare_body_caches);
    compare_slots(&ColdState<Space>::colliders, &Comparison::compare_collider_caches);
    compare({}, [](FieldList& v, const World& world) {
      v.look("pending_work", digest_of([&](FieldHasher& hasher) { describe_lists(hasher, world); }));
    });
    if (!lists_[0].complete || !lists_[1].complete) return out_of_memory;
    return found_;
  }

 private:
  /// `subject` says where the fields belong, in case this is the first difference.
  template <class Describe>
  void compare(const Difference& subject, Describe describe) {
    if (found_.field != nullptr) return;
    for (const int side : {0, 1}) {
      lists_[side].items.clear();
      describe(lists_[side], *worlds_[side]);
    }
    const auto [a, b] =
        std::ranges::mismatch(lists_[0].items, lists_[1].items, {}, &FieldList::Field::bits, &FieldList::Field::bits);
    if (a == lists_[0].items.end() && b == lists_[1].items.end()) return;
    found_ = subject;
    found_.field = (a != lists_[0].items.end() ? a : b)->name;
  }

  template <class Records>
  void compare_slots(Records ColdState<Space>::* pool, void (Comparison::*compare_one)(Index)) {
    for (const Zone zone : zones) {
      const Index count = max((worlds_[0]->cold.*pool).limit(zone), (worlds_[1]->cold.*pool).limit(zone));
      for (Index i = 0; i < count && found_.field == nullptr; ++i) (this->*compare_one)(first_index(zone) + i);
    }
  }

  [[nodiscard]] Difference about_body(Index id) const {
    const World& world =
        *worlds_[worlds_[0]->cold.bodies.contains(id) || !worlds_[1]->cold.bodies.has_slot(id) ? 0 : 1];
    return {.body = world.cold.bodies.has_slot(id) ? world.body_id(id) : BodyId{}};
  }

  [[nodiscard]] Difference about_collider(Index id) const {
    for (const World* world : worlds_) {
      if (world->cold.colliders.contains(id)) {
        return {.body = world->body_id(world->cold.colliders[id].body), .collider = world->collider_id(id)};
      }
    }
    return {.collider = {.index = id}};
  }

  void compare_body(Index id) {
    compare(about_body(id), [&](FieldList& v, const World& world) {
      if (!describe_slot(v, world.cold.bodies, id)) return;
      const BodyRecord<Space>& body = world.cold.bodies[id];
      v.look("", live_def(world, id));
      v.look("character", body.is_character());
      if (body.is_character()) v.look("", world.cold.characters[body.character()]);
      world.for_each_wheel(id, [&](Index wheel) { describe_wheel(v, world.cold.wheels[wheel]); });
    });
  }

  void compare_collider(Index id) {
    compare(about_collider(id), [&](FieldList& v, const World& world) {
      if (describe_slot(v, world.cold.colliders, id)) v.look("", to_def(world.cold.colliders[id]));
    });
  }

  void compare_joint(Index id) {
    const World& holder = *worlds_[worlds_[0]->cold.joints.contains(id) ? 0 : 1];
    compare({.joint = holder.cold.joints.contains(id) ? holder.joint_id(id) : JointId{id}},
            [&](FieldList& v, const World& world) {
              if (!describe_slot(v, world.cold.joints, id)) return;
              v.look("", joint_def(world, world.cold.joints[id]));
              v.look("", world.state_of(world.cold.joints[id]));
            });
  }

  void compare_body_caches(Index id) {
    compare(about_body(id), [&](FieldList& v, const World& world) {
      if (!world.cold.bodies.contains(id)) return;
      const BodyRecord<Space>& body = world.cold.bodies[id];
      v.look("asleep", body.is_awake());
      if (body.is_awake()) describe_awake_body(v, world, body.slot);
      describe_edges(
          v, world.cold.body_rules, id, [&](const RuleRecord& rule) { describe_rule(v, rule); }, "pair_rule");
      describe_body(v, body, id);
      v.look("body_order", body.slot);
    });
  }

  void compare_collider_caches(Index id) {
    compare(about_collider(id), [&](FieldList& v, const World& world) {
      if (!world.cold.colliders.contains(id)) return;
      describe_edges(
          v, world.cold.collider_rules, id, [&](const RuleRecord& rule) { describe_rule(v, rule); }, "pair_rule");
      describe_collider(v, world.cold.colliders[id]);
      const auto describe = [&](const PairRecord& pair) {
        describe_pair(v, world, pair);
        if (pair.slot != none) describe_awake_pair(v, world, world.hot.pairs[pair.slot]);
      };
      describe_edges(v, world.cold.pairs, id, describe, "pair");
    });
  }

  /// Describes the edges at a node in the order of their other ends.
  template <class Record, class Node, class Describe>
  void describe_edges(FieldList& v, const Graph<Record, Node>& graph, Index node, Describe describe, const char* name) {
    keys_.clear();
    graph.for_each_at(node, [&](Index id) {
      v.complete = v.complete && keys_.try_push(std::uint64_t{graph[id].edge.other(node)} << 32 | id);
    });
    sort_items(keys_);
    v.look(name, keys_.size());
    for (const std::uint64_t key : keys_) describe(graph[static_cast<Index>(key)]);
  }

  std::array<const World*, 2> worlds_;
  std::array<FieldList, 2> lists_;
  Array<std::uint64_t> keys_{worlds_[0]->allocator};
  Difference found_;
};

}  // namespace cairn
