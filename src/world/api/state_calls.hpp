// A body's whole moving state, for a server's corrections. Its handle has been checked.
#pragma once

#include "world/api/motion_calls.hpp"

namespace cairn::calls {

template <class Space>
BasicBodyState<Space> state_of(const WorldState<Space>& world, Index id) {
  const BodyRecord<Space>& body = world.cold.bodies[id];
  return {world.pose_of(id), world.velocity_of(id), body.is_awake() ? world.hot.bodies[body.slot].motion.rest_time : 0,
          body.is_sleeper()};
}

/// Stops an awake body and counts it as rested. Its island sleeps if it was the last to get there. Without memory for
/// that, the island is left to fall asleep in a step.
template <class Space>
void lull(WorldState<Space>& world, Index id) {
  const float sleep_time = world.hot.globals.settings.sleep_time;
  const auto rest_time = [&](Index body) -> float& {
    return world.hot.bodies[world.cold.bodies[body].slot].motion.rest_time;
  };
  store_velocity<Space>(world, id, {});
  rest_time(id) = sleep_time;
  const auto is_ready = [&](Index body) {
    return may_sleep(world, world.cold.bodies[body]) && rest_time(body) >= sleep_time;
  };
  Array<Index>& island = world.scratch.bodies;
  const Status listed = list_island(world, id, island, is_ready);
  if (listed.code() == ErrorCode::out_of_memory ||
      (listed.ok() && !put_to_sleep(world, island.span(), world.hot.sleep_events))) {
    world.starved = true;
  }
}

template <class Space>
Status set_state(WorldState<Space>& world, BodyId body, const BasicBodyState<Space>& state) {
  const BodyRecord<Space>& record = world.cold.bodies[body.index];
  const bool moving = !is_zero(state.velocity);
  const bool dynamic = record.is_dynamic() && record.enabled;
  const Status validity = first_failure({
      check(state.pose),
      check(state.velocity),
      require(in_range(state.rest_time, 0, largest_float), "a rest time must be finite and not negative"),
      moving && (record.kind == BodyKind::fixed || !record.enabled) ? fixed_cannot_move : Status{},
      state.asleep && !dynamic ? only_dynamic_sleep : Status{},
      require(!state.asleep || (!moving && may_sleep(world, record)),
              "a body that is asleep must be at rest and allowed to sleep"),
  });
  if (!validity.ok() || state == state_of(world, body.index)) return validity;

  // The server's word on the neighbours may have come already, so the move itself wakes none of them.
  Edit<Space> edit(world, Wake::no);
  if (moving || (record.is_responsive() && !state.asleep)) edit.require_awake(body.index);
  const BasicPose<Space> pose{state.pose.position, unit(state.pose.rotation)};
  const bool moves = pose != world.pose_of(body.index);
  if (moves) involve_colliders(world, edit, body.index);
  if (const Status status = edit.begin(); !status.ok()) return status;

  if (moves) put_at(world, body.index, pose);
  if (!record.is_awake()) return {};
  if (state.asleep) {
    lull(world, body.index);
    return {};
  }
  world.hot.nodes[record.slot].target = none;
  store_velocity(world, body.index, state.velocity);
  world.hot.bodies[record.slot].motion.rest_time = state.rest_time;
  return {};
}

}  // namespace cairn::calls
