// Kinematic bodies that are moved to a pose: they travel there in one step, and stop in the next.
#pragma once

#include "world/awake_bodies.hpp"

namespace cairn {

template <class Space>
void aim_at_targets(WorldState<Space>& world, float seconds) {
  HotState<Space>& hot = world.hot;
  Index kept = 0;
  for (Index i = 0; i < hot.targets.size(); ++i) {
    const Target<Space> target = hot.targets[i];
    const BodyRecord<Space>& body = world.cold.bodies[target.body];
    if (!body.is_awake() || hot.nodes[body.slot].target != i) continue;
    BasicVelocity<Space> velocity;
    hot.nodes[body.slot].target = none;
    if (!target.reached) {
      const BasicPose<Space> pose = world.pose_of(target.body);
      const auto travel = to_world(target.pose, body.mass.center) - to_world(pose, body.mass.center);
      velocity = {(1 / seconds) * to_float(travel), (1 / seconds) * turn_to(pose.rotation, target.pose.rotation)};
      hot.nodes[body.slot].target = kept;
      hot.targets[kept++] = target;
    }
    store_velocity(world, target.body, velocity);
  }
  hot.targets.truncate(kept);
}

/// Takes out the rounding of the journey.
template <class Space>
void land_on_targets(WorldState<Space>& world) {
  for (Target<Space>& target : world.hot.targets) {
    const Index slot = world.cold.bodies[target.body].slot;
    world.hot.bodies[slot].position = target.pose.position;
    world.hot.bodies[slot].frame.rotation = target.pose.rotation;
    BasicBodyMove<Space>& move = world.report.moves[slot];
    move.pose = target.pose;
    world.scratch.outcomes[slot] |= outcome::near_bounds | (move.pose == move.previous ? 0 : outcome::moved);
    target.reached = true;
  }
}

}  // namespace cairn
