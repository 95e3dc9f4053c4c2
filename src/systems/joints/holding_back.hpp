// A body that is held at an impact is put back along its path. What is joined to it follows, or its joints would be
// torn open.
#pragma once

#include "systems/continuous/continuous.hpp"
#include "systems/joints/definition.hpp"
#include "systems/joints/lifetime.hpp"

namespace cairn {

/// Where the body at this side of a joint must be for the joint to hold, if that is not where it is. A weld gives it
/// its whole pose. A pin only shifts it, and may stay open a little, so the shift dies away along a chain.
template <class Space>
std::optional<BasicPose<Space>> pose_held_back(const Joints<Space>& joints, const JointRecord<Space>& joint, int side) {
  const auto& frames = joint.spec.frames;
  const BasicPose<Space> own = joints.bodies.pose_of(joint.body[side]);
  const BasicPose<Space> other = joints.bodies.pose_of(joint.body[1 - side]);
  const auto anchor = to_world(other, frames[1 - side].position);
  if (is_weld(joint)) {
    const auto rotation = normalize(other.rotation * frames[1 - side].rotation * inverse(frames[side].rotation));
    return BasicPose<Space>{anchor - to_double(rotate(rotation, frames[side].position)), rotation};
  }
  const auto gap = to_float(anchor - to_world(own, frames[side].position));
  const float allowed = 2 * joints.core.tolerances.speculative_distance;
  if (!joint.layout.pinned || length(gap) <= allowed) return std::nullopt;
  return BasicPose<Space>{own.position + to_double((1 - allowed / length(gap)) * gap), own.rotation};
}

/// Those that were put back furthest go first, and no body moves twice.
template <class Space>
[[nodiscard]] bool hold_back(Joints<Space>& joints, std::span<const HeldBody> stopped) {
  Bodies<Space>& bodies = joints.bodies;
  ConstraintGraph& graph = joints.pipeline.graph;
  Array<Index>& held = joints.scratch.held;
  held.clear();
  if (!held.reserve(bodies.awake.size())) return false;
  const auto follow = [&](Index body, const JointRecord<Space>& joint) {
    const int side = joint.body[0] == body ? 1 : 0;
    const Index other = joint.body[side];
    if (joint.slot == none || other == none || !bodies.node(other).is_dynamic() || graph.marked(bodies.slot_of(other)))
      return;
    const auto pose = pose_held_back(joints, joint, side);
    if (!pose || lock_flags(bodies.records[other].locks) != lock_flags(bodies.records[body].locks)) return;
    const Index slot = bodies.slot_of(held.push(other));
    graph.marked(slot) = true;
    end_step_at(bodies, slot, *pose);
  };
  bool complete = true;
  for (const HeldBody& first : stopped) {
    if (std::exchange(graph.marked(bodies.slot_of(first.body)), true)) continue;
    held.push(first.body);
    for (Index i = held.size() - 1; i < held.size() && complete; ++i) {
      complete = list_joints(joints, held[i], joints.scratch.ids);
      for (const Index id : joints.scratch.ids) follow(held[i], joints.records[id]);
    }
  }
  for (const Index body : held) graph.marked(bodies.slot_of(body)) = false;
  return complete;
}

}  // namespace cairn
