// Kinematic bodies that are moved to a pose: they travel there in one step, and stop in the next.
//
// On the way such a body turns about its origin, as a club does about its grip. So within a step, and only then, its
// slot has the origin for a centre and the origin's velocity.
#pragma once

#include "systems/bodies/changes.hpp"

namespace cairn {

template <class Space>
void aim_at_targets(Bodies<Space>& bodies, float seconds) {
  Index kept = 0;
  for (Index i = 0; i < bodies.targets.size(); ++i) {
    const Target<Space> target = bodies.targets[i];
    const Index slot = bodies.slot_of(target.body);
    if (slot == none || bodies.traits[slot].target != i) continue;
    BasicVelocity<Space> velocity;
    bodies.traits[slot].target = none;
    if (!target.reached) {
      const BasicPose<Space> pose = bodies.pose_at(slot);
      velocity = {(1 / seconds) * to_float(target.pose.position - pose.position),
                  (1 / seconds) * turn_to(pose.rotation, target.pose.rotation)};
      AwakeBody<Space>& body = bodies.awake[slot];
      const float offset = length(std::exchange(body.frame.center, {}));
      body.frame.sweep_radius += offset;
      body.limits.radius += offset;
      bodies.traits[slot].target = kept;
      bodies.targets[kept++] = target;
    }
    bodies.store_velocity(target.body, velocity);
  }
  bodies.targets.truncate(kept);
}

/// Takes out the rounding of the journey.
template <class Space>
void land_on_targets(Bodies<Space>& bodies) {
  for (Target<Space>& target : bodies.targets) {
    const Index slot = bodies.slot_of(target.body);
    bodies.awake[slot].position = target.pose.position;
    bodies.awake[slot].frame.rotation = target.pose.rotation;
    BasicBodyMove<Space>& move = bodies.moves[slot];
    move.pose = target.pose;
    bodies.pipeline.scratch.outcomes[slot] |= outcome::near_bounds | (move.pose == move.previous ? 0 : outcome::moved);
    target.reached = true;
  }
}

/// Gives them back their centres of mass.
template <class Space>
void end_swings(Bodies<Space>& bodies) {
  for (const Target<Space>& target : bodies.targets) {
    if (bodies.records[target.body].mass.center != typename Space::Vector{})
      recenter(bodies, target.body, Measure::now);
  }
}

}  // namespace cairn
