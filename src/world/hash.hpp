// The state hash. What is awake is hashed whole. Each cold record's digest is kept, and renewed only after a change.
#pragma once

#include "base/hasher.hpp"
#include "world/describe.hpp"

namespace cairn {

class FieldHasher : public Walker<FieldHasher>, public Hasher {
 public:
  template <class T>
  void number(const char* /*name*/, T value) {
    add(value);
  }

  template <class Shape>
  void shape(const char* /*name*/, const Shape& value) {
    add(hash_of(value));
  }
};

/// The digest of what `describe(visitor)` shows.
template <class Describe>
std::uint64_t digest_of(Describe describe) {
  FieldHasher hasher;
  describe(hasher);
  return hasher.digest();
}

/// For bodies, colliders and joints, whose indices count, and whose free slots keep a generation.
template <class Record, class Describe>
std::uint64_t digest_slots(const Pool<Record>& pool, Describe describe) {
  return pool.digest([&](Index id) -> std::uint64_t {
    if (pool[id].generation == 0) return 0;
    return digest_of([&](FieldHasher& v) {
      v.add(id);
      if (describe_slot(v, pool, id)) describe(v, id);
    });
  });
}

template <class Record, class Describe>
std::uint64_t digest_edges(const Pool<Record>& pool, Describe describe) {
  return pool.digest(
      [&](Index id) { return pool.contains(id) ? digest_of([&](FieldHasher& v) { describe(v, pool[id]); }) : 0; });
}

template <class Space>
CAIRN_FLATTEN void add_awake(FieldHasher& total, const WorldState<Space>& world) {
  // Each record has a digest of its own, so that the processor can work on several at once.
  for (Index slot = 0; slot < world.hot.bodies.size(); ++slot) {
    total.add(world.hot.bodies[slot].index);
    total.add(digest_of([&](FieldHasher& v) { describe_awake_body(v, world, slot); }));
  }
  for (const AwakePair<Space>& pair : world.hot.pairs) {
    total.add(digest_of([&](FieldHasher& v) { describe_awake_pair(v, world, pair); }));
  }
  std::uint64_t in_any_order = 0;
  for (const AwakeJoint<Space>& joint : world.hot.joints) {
    in_any_order += digest_of([&](FieldHasher& v) {
      v.add(joint.id);
      v.look("", joint.state);
    });
  }
  total.add(in_any_order);
}

template <class Space>
std::uint64_t hash_of_state(const WorldState<Space>& world) {
  const ColdState<Space>& cold = world.cold;
  FieldHasher total;
  describe_globals(total, world);
  describe_lists(total, world);
  {
    const std::scoped_lock lock(world.digest_mutex);
    total.add(digest_slots(cold.bodies, [&](FieldHasher& v, Index id) { describe_body(v, cold.bodies[id], id); }));
    total.add(
        digest_slots(cold.colliders, [&](FieldHasher& v, Index id) { describe_collider(v, cold.colliders[id]); }));
    total.add(digest_edges(cold.pairs, [&](FieldHasher& v, const PairRecord& pair) { describe_pair(v, world, pair); }));
    total.add(digest_slots(cold.joints, [&](FieldHasher& v, Index id) { describe_joint(v, cold.joints[id]); }));
    total.add(digest_edges(cold.body_rules, describe_rule<FieldHasher>));
    total.add(digest_edges(cold.collider_rules, describe_rule<FieldHasher>));
    total.add(digest_edges(cold.characters, [](FieldHasher& v, const auto& character) { v.look("", character); }));
    total.add(digest_edges(cold.wheels, describe_wheel<FieldHasher, Space>));
  }
  add_awake(total, world);
  return total.digest();
}

}  // namespace cairn
