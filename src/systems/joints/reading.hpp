// Where a joint now is, by the solver's own constraint functions.
#pragma once

#include "math/lanes/scalar.hpp"
#include "solver/joints/jacobians.hpp"
#include "systems/joints/paths.hpp"

namespace cairn {

template <class Space>
BasicJointReading<Space> read_joint(const Joints<Space>& joints, Index id) {
  using C = Coordinates<Space>;
  using One = scalar::Lanes;
  const JointRecord<Space>& joint = joints.records[id];
  const JointSpec<Space>& spec = joint.spec;
  const JointMemory<Space>& state = joints.state_of(id);
  JointPose<Space, One> pose;
  std::array<typename Space::Position, 2> origins;
  float coupled = state.coupled;
  for (const int side : {0, 1}) {
    BasicPose<Space> frame = frame_in_world(joints, joint, side);
    if (side == 0 && joint.layout.coupling == CouplingKind::path) {
      const PathSpot<Space> spot = find_spot(joints, id);
      frame = pose_at(frame, spot);
      coupled = spot.distance;
    }
    origins[side] = frame.position;
    pose.frames[side] = std::bit_cast<RotationOf<Space, One>>(frame.rotation);
  }
  pose.gap = std::bit_cast<VectorOf<Space, One>>(to_float(origins[1] - origins[0]));

  std::array<ConstraintValue<Space, One>, C::count> values;
  One twist = state.twist;
  evaluate_joint(pose, {.driven = (1U << C::count) - 1, .twist_axis = joint.layout.twist_axis},
                 std::bit_cast<JointWeightRow<Space, One>>(spec.measures).weights.data(), twist, values.data());
  const auto position = [&](int coordinate) { return values[coordinate].position.native; };
  BasicJointReading<Space> reading{
      {},      {},          position(C::distance), position(C::cone),
      coupled, state.force, state.torque,          std::bit_cast<BasicMotorForces<Space>>(state.motor_forces)};
  for (int i = 0; i < C::linear_count; ++i) reading.linear[i] = position(i);
  for (int i = 0; i < C::angular_count; ++i) reading.angular[i] = position(C::first_angular + i);
  if (joint.layout.coupling == CouplingKind::pulley) {
    const auto rope = [&](int side) {
      return std::bit_cast<VectorOf<Space, One>>(to_float(origins[side] - spec.pulleys[side]));
    };
    reading.coupling = evaluate_pulley<Space, One>(pose, {rope(0), rope(1)}, spec.measures.ratio).position.native;
  }
  return reading;
}

}  // namespace cairn
