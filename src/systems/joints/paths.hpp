// Joints whose frame a slides along a path. For each step the solver gets the frame that is beside b, and how it bends.
#pragma once

#include "geometry/path.hpp"
#include "math/turns.hpp"
#include "systems/joints/joints.hpp"

namespace cairn {

template <class Space>
const PathData<Space>* path_of(const JointRecord<Space>& joint) {
  return static_cast<const PathData<Space>*>(joint.path.get());
}

/// The pose in the world of the body at one end, or of that end's origin if it is fixed in the world.
template <class Space>
BasicPose<Space> holder_of(const Joints<Space>& joints, const JointRecord<Space>& joint, int side) {
  return joint.body[side] == none ? BasicPose<Space>{joint.spec.origins[side]}
                                  : joints.bodies.pose_of(joint.body[side]);
}

template <class Space>
BasicPose<Space> frame_in_world(const Joints<Space>& joints, const JointRecord<Space>& joint, int side) {
  const BasicPose<Space> holder = holder_of(joints, joint, side);
  return {to_world(holder, joint.spec.frames[side].position), holder.rotation * joint.spec.frames[side].rotation};
}

/// Without a path it is on the X axis.
template <class Space>
PathSpot<Space> spot_at(const JointRecord<Space>& joint, float distance) {
  return path_of(joint) != nullptr ? path_of(joint)->at(distance) : PathSpot<Space>{{}, {distance}, {}, distance, 1};
}

/// Where b now is on the path. If it is not `near` where it was, the whole path is searched.
template <class Space>
PathSpot<Space> find_spot(const Joints<Space>& joints, Index id, bool near = true) {
  const JointRecord<Space>& joint = joints.records[id];
  const auto point = relative(frame_in_world(joints, joint, 0), frame_in_world(joints, joint, 1)).position;
  if (path_of(joint) == nullptr) return spot_at(joint, point.x);
  return path_of(joint)->beside(point, joints.state_of(id).coupled, near ? 0.25F * joints.core.tolerances.meter : 0);
}

/// A spot in the frame in which `base` is given.
template <class Space>
BasicPose<Space> pose_at(const BasicPose<Space>& base, const PathSpot<Space>& spot) {
  return {to_world(base, spot.knot) + to_double(rotate(base.rotation, spot.offset)), base.rotation * spot.rotation};
}

/// Readies an awake joint for the solver, which reads its axes from `spec`. The ends of an open path are stops.
template <class Space>
void slide_frame(Joints<Space>& joints, AwakeJoint<Space>& awake, JointSpec<Space>& spec, float seconds) {
  const JointRecord<Space>& joint = joints.records[awake.id];
  const PathSpot<Space> spot = find_spot(joints, awake.id);
  awake.state.coupled = spot.distance;
  const auto& frame = joint.spec.frames[0];
  const BasicPose<Space> slid = pose_at({joint.spec.origins[0] + to_double(frame.position), frame.rotation}, spot);
  const bool is_in_world = joint.body[0] == none;
  awake.attachment.frames[0] = {slid.rotation, is_in_world ? typename Space::Vector{} : to_float(slid.position)};
  if (is_in_world) awake.attachment.origins[0] = slid.position;

  // The mean bend over the stretch that b is about to cover.
  const auto velocity_of = [&](int side) {
    return joint.body[side] == none ? typename Space::Vector{} : joints.bodies.velocity_of(joint.body[side]).linear;
  };
  const float travel =
      seconds * unrotate(holder_of(joints, joint, 0).rotation * slid.rotation, velocity_of(1) - velocity_of(0)).x;
  const float stretch =
      (travel < 0 ? -1.0F : 1.0F) * max(abs(travel), 0.01F * spot.segment_length + 1e-5F * abs(spot.distance));
  spec = joint.spec;
  spec.bend = (1 / stretch) *
              unrotate_spin(spot.rotation, turn_to(spot.rotation, spot_at(joint, spot.distance + stretch).rotation));

  AxisRow<float>& axis = spec.axes[Coordinates<Space>::coupling];
  if (path_of(joint) == nullptr || path_of(joint)->closed ||
      (static_cast<int>(axis.flags) & axis_flag::soft_limit) != 0)
    return;
  axis.low = clamp(axis.low, 0.0F, path_of(joint)->length());
  axis.high = clamp(axis.high, 0.0F, path_of(joint)->length());
}

}  // namespace cairn
