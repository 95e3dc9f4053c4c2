// A body's mass, from its colliders and from what the game gave.
#pragma once

#include "world/awake_bodies.hpp"

namespace cairn {

template <class Space>
BasicMassProperties<Space> compute_mass(const WorldState<Space>& world, Index body) {
  typename Dimension<Space>::MassSum sum;
  world.for_each_collider(body, [&](Index id) {
    const ColliderRecord<Space>& collider = world.cold.colliders[id];
    if (collider.enabled && !collider.sensor) sum.add(collider.shape, collider.local, collider.density);
  });
  return sum.resolve(given_mass(world.cold.bodies[body]), world.tolerances.meter);
}

/// Follows a change of the body's colliders or given mass. Every point of the body keeps its velocity.
template <class Space>
void update_mass(WorldState<Space>& world, Index id) {
  const BodyRecord<Space>& body = world.cold.bodies[id];
  if (body.kind == BodyKind::fixed) return;
  world.cold.bodies.edit(id).mass = compute_mass(world, id);
  if (!body.is_awake()) return;
  AwakeBody<Space>& awake = world.hot.bodies[body.slot];
  const auto shift = rotate(awake.frame.rotation, body.mass.center - awake.frame.center);
  store_velocity<Space>(world, id, {awake.motion.linear + cross(awake.motion.angular, shift), awake.motion.angular});
  awake.motion.clearance = 0;
  load_properties(world, id);
}

}  // namespace cairn
