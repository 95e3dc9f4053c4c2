// Like bodies that were put at one point. Nothing in their shapes says which way to part, so every two would choose
// the same, and a crowd would shoot out along one line. They are collided as though each stood a little aside.
#pragma once

#include "base/hasher.hpp"
#include "world/foresight.hpp"

namespace cairn {

/// For two bodies with one origin. The pieces of a broken thing may share that too, but not their centres of mass.
template <class Side>
bool are_twins(const Side& a, const Side& b) {
  return a.body->dynamic && b.body->dynamic && a.body->center == b.body->center &&
         a.collider->local == b.collider->local && a.size.outer == b.size.outer;
}

/// Up to the slop along each axis of the world that is not locked. It is the same in all of the body's pairs, or their
/// contacts would contradict each other.
template <class Space>
typename Space::Vector step_aside(const WorldState<Space>& world, Index body) {
  Hasher hasher;
  hasher.add(body);
  const auto part = [&](int shift) { return static_cast<float>(hasher.digest() >> shift & 0xFFFF) / 0x8000 - 1; };
  const auto room = world.tolerances.slop * free_linear(world.cold.bodies[body].locks);
  if constexpr (Space::dimensions == 3) {
    return scale(room, {part(0), part(16), part(32)});
  } else {
    return scale(room, {part(0), part(16)});
  }
}

}  // namespace cairn
