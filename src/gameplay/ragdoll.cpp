// A ragdoll only makes calls on its world, so rollback and recordings cover it. Each call checks all of its input
// first.
#include "cairn/ragdoll.hpp"

#include "base/platform.hpp"
#include "systems/bodies/collider_pair.hpp"
#include "systems/joints/checks.hpp"
#include "systems/joints/reading.hpp"

namespace cairn {
namespace {

template <class Space>
BasicPose<Space> within(const BasicPose<Space>& outer, const BasicTransform<Space>& inner) {
  return {to_world(BasicPose<Space>{outer.position, unit(outer.rotation)}, inner.position),
          unit(outer.rotation) * unit(inner.rotation)};
}

template <class Space>
BasicPose<Space> rest_pose_of(const BasicBone<Space>& bone) {
  return within({}, bone.rest_pose);
}

template <class Space>
BasicBodyDef<Space> body_of(const BasicBone<Space>& bone, BasicBodyDef<Space> body) {
  const BasicPose<Space> pose = within({body.position, body.rotation}, bone.rest_pose);
  body.linear_velocity += cross(body.angular_velocity, to_float(pose.position - body.position));
  body.position = pose.position;
  body.rotation = pose.rotation;
  body.mass = bone.mass;
  return body;
}

template <class Space>
BasicTransform<Space> frame_of(const BasicJointEnd<Space>& end) {
  return {to_float(end.frame.position), end.frame.rotation};
}

template <class Space>
Status check_skeleton(std::span<const BasicBone<Space>> skeleton, const BasicBodyDef<Space>& body) {
  if (skeleton.empty() || skeleton.size() > BasicRagdoll<Space>::max_bones)
    return invalid("a skeleton has 1 to 64 bones");
  for (std::size_t i = 0; i < skeleton.size(); ++i) {
    const BasicBone<Space>& bone = skeleton[i];
    const Status status = first_failure({
        check(body),
        require(!body.outside_rollback, "a ragdoll cannot be outside rollback"),
        require(!bone.parent || *bone.parent < i, "a bone's parent must come before it"),
        require(is_within(bone.rest_pose.position, 1e6F), "a bone must be finite and within 1e6 of its skeleton"),
        check_rotation(bone.rest_pose.rotation),
        check(body_of(bone, body)),
        check(bone.collider, body.kind),
        check_frame(bone.joint.ends.a.frame),
        check_frame(bone.joint.ends.b.frame),
        check_action(bone.joint),
    });
    if (!status.ok()) return status;
  }
  return {};
}

template <class Space>
bool overlap_at_rest(const BasicBone<Space>& a, const BasicBone<Space>& b, float slop) {
  CollideCache cache = 0;
  BasicCollision<Space> collision;
  collide_in_body_frame(to_collider(a.collider, none), to_collider(b.collider, none),
                        relative(rest_pose_of(a), rest_pose_of(b)), {0, slop}, cache, collision);
  return collision.count > 0;
}

template <class Space>
Status check_pose(std::span<const BasicPose<Space>> pose, std::size_t bones) {
  Status status = require(pose.size() == bones, "a ragdoll's pose needs one entry for each bone");
  for (const BasicPose<Space>& part : pose) status = first_failure({status, check(part)});
  return status;
}

template <class Space>
void aim_motors(BasicJointDef<Space>& joint, const BasicPose<Space>& a, const BasicPose<Space>& b, float max_torque) {
  using Rotation = RotationOf<Space, scalar::Lanes>;
  std::array<ConstraintValue<Space, scalar::Lanes>, Coordinates<Space>::angular_count> angles;
  evaluate_angles(std::bit_cast<Rotation>(within(a, frame_of(joint.ends.a)).rotation),
                  std::bit_cast<Rotation>(within(b, frame_of(joint.ends.b)).rotation), layout_of(joint).twist_axis,
                  angles.data());
  for (std::size_t i = 0; i < angles.size(); ++i) {
    JointAxis& axis = joint.angular[i];
    if (is_locked(axis)) continue;
    const bool limited = axis.limit.high - axis.limit.low < 2 * pi;
    const float near = limited ? 0.5F * (axis.limit.low + axis.limit.high) : axis.motor.position.value_or(0);
    axis.motor = {max_torque, 0, unwound<scalar::Lanes>(angles[i].position, near).native};
    if (max_torque == 0) axis.motor = {};
  }
}

}  // namespace

template <class Space>
Result<BasicRagdoll<Space>> BasicRagdoll<Space>::add(BasicWorld<Space>& world,
                                                     std::span<const BasicBone<Space>> skeleton,
                                                     const BasicRagdollDef<Space>& def) {
  const StandardFloats floats;
  Status status = reported(check_skeleton(skeleton, def.body));
  BasicRagdoll ragdoll;
  while (status.ok() && ragdoll.count_ < skeleton.size()) status = ragdoll.add_bone(world, skeleton, def);
  if (status.ok()) return ragdoll;
  ragdoll.remove(world);
  return status;
}

template <class Space>
Status BasicRagdoll<Space>::add_bone(BasicWorld<Space>& world, std::span<const BasicBone<Space>> skeleton,
                                     const BasicRagdollDef<Space>& def) {
  const std::size_t number = count_;
  const BasicBone<Space>& bone = skeleton[number];
  const Result<BodyId> body = world.add_body(body_of(bone, def.body), bone.collider);
  if (!body.ok()) return body;
  bodies_[count_++] = body.value();

  const float slop = Core<Space>::of(world)->tolerances.slop;
  for (std::size_t other = 0; other < number; ++other) {
    if (other == bone.parent || (def.self_collision && !overlap_at_rest(skeleton[other], bone, slop))) continue;
    const Status status = world.set_pair_rule(bodies_[other], body.value(), PairRule::ignore, Wake::no);
    if (!status.ok()) return status;
  }
  if (!bone.parent) return {};

  BasicJointDef<Space> joint = bone.joint;
  const BasicTransform<Space> in_parent =
      relative(rest_pose_of(skeleton[*bone.parent]), within(rest_pose_of(bone), frame_of(joint.ends.a)));
  joint.ends.a = {bodies_[*bone.parent], within({}, in_parent)};
  joint.ends.b.body = body.value();
  const Result<JointId> added = world.add_joint(joint, Wake::no);
  joints_[number] = added.value_or({});
  return added;
}

template <class Space>
Status BasicRagdoll<Space>::remove(BasicWorld<Space>& world) const {
  Status status;
  for (const JointId joint : joints()) {
    if (status.ok() && world.contains(joint)) status = world.remove_joint(joint, Wake::no);
  }
  for (const BodyId body : bodies()) {
    if (status.ok() && world.contains(body)) status = world.remove_body(body);
  }
  return status;
}

template <class Space>
Status BasicRagdoll<Space>::set_pose(BasicWorld<Space>& world, std::span<const BasicPose<Space>> pose) const {
  const StandardFloats floats;
  const bool whole = std::ranges::all_of(bodies(), [&](BodyId body) { return world.contains(body); });
  Status status = reported(first_failure({check_pose(pose, count_), whole ? Status{} : stale_body}));
  for (std::size_t i = 0; i < count_ && status.ok(); ++i) {
    status = world.teleport(bodies_[i], pose[i]);
    if (status.ok())
      status = first_failure({world.set_linear_velocity(bodies_[i], {}), world.set_angular_velocity(bodies_[i], {})});
  }
  return status;
}

template <class Space>
Status BasicRagdoll<Space>::launch(BasicWorld<Space>& world, std::span<const BasicPose<Space>> pose,
                                   std::span<const BasicPose<Space>> earlier, float seconds) const {
  const StandardFloats floats;
  Status status =
      first_failure({check_pose(pose, count_), check_pose(earlier, count_),
                     require(in_range(seconds, 1e-6F, 1), "the poses must be from 1e-6 to 1 seconds apart")});
  std::array<BasicVelocity<Space>, max_bones> velocities;
  for (std::size_t i = 0; i < count_ && status.ok(); ++i) {
    const Result<BasicBodyDef<Space>> body = world.body_def(bodies_[i]);
    if (!body.ok()) return body;
    const auto center = world.mass_properties(bodies_[i]).value().center;
    const auto [from, to] = std::array{within(earlier[i], {center, {}}), within(pose[i], {center, {}})};
    velocities[i] = {(1 / seconds) * to_float(to.position - from.position),
                     (1 / seconds) * turn_to(from.rotation, to.rotation)};
    status =
        first_failure({check(velocities[i]),
                       body.value().kind == BodyKind::fixed || !body.value().enabled ? fixed_cannot_move : Status{}});
  }
  status = status.ok() ? set_pose(world, pose) : reported(status);
  for (std::size_t i = 0; i < count_ && status.ok(); ++i) {
    status = first_failure({world.set_linear_velocity(bodies_[i], velocities[i].linear),
                            world.set_angular_velocity(bodies_[i], velocities[i].angular)});
  }
  return status;
}

template <class Space>
Status BasicRagdoll<Space>::drive(BasicWorld<Space>& world, std::span<const BasicPose<Space>> pose,
                                  float max_torque) const {
  const StandardFloats floats;
  Status status = reported(
      first_failure({check_pose(pose, count_), require(in_range(max_torque, 0, unlimited),
                                                       "a ragdoll's max_torque must be finite and not negative")}));
  for (std::size_t i = 0; i < count_ && status.ok(); ++i) {
    if (!world.contains(joints_[i])) continue;
    BasicJointDef<Space> joint = world.joint_def(joints_[i]).value();
    const auto parent =
        static_cast<std::size_t>(std::ranges::find(bodies(), joint.ends.a.body.value_or(BodyId{})) - bodies().begin());
    if (parent == count_) continue;
    aim_motors(joint, pose[parent], pose[i], max_torque);
    status = world.set_joint(joints_[i], joint);
  }
  return status;
}

template class BasicRagdoll<Space2>;
template class BasicRagdoll<Space3>;

}  // namespace cairn
