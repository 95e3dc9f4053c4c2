// A skeleton with about the proportions and the reach of a person.
#include <algorithm>

#include "base/platform.hpp"
#include "cairn/ragdoll.hpp"
#include "math/turns.hpp"

namespace cairn {
namespace {

/// Lengths are those of a figure 1.8 m tall, and angles are in degrees.
struct Limb {
  std::optional<std::uint32_t> parent;
  float height;  ///< Of its joint.
  float side;
  float reach;  ///< From its joint to its tip, upward.
  float radius;
  float mass_share;
  float bend_low = 0;  ///< About Z.
  float bend_high = 0;
  float sway = 0;  ///< Either way about X. Without any, it is a hinge.
  float twist = 0;
};

constexpr std::array<Limb, HumanBone::count> limbs{{
    {std::nullopt, 0.86F, 0, 0.29F, 0.135F, 0.2F},
    {HumanBone::pelvis, 1.12F, 0, 0.42F, 0.14F, 0.3F, -50, 20, 25, 30},
    {HumanBone::chest, 1.54F, 0, 0.26F, 0.1F, 0.08F, -45, 45, 35, 60},
    {HumanBone::chest, 1.45F, -0.2F, -0.31F, 0.05F, 0.035F, -50, 150, 90, 60},
    {HumanBone::left_upper_arm, 1.14F, -0.2F, -0.38F, 0.045F, 0.025F, 0, 140},
    {HumanBone::chest, 1.45F, 0.2F, -0.31F, 0.05F, 0.035F, -50, 150, 90, 60},
    {HumanBone::right_upper_arm, 1.14F, 0.2F, -0.38F, 0.045F, 0.025F, 0, 140},
    {HumanBone::pelvis, 0.92F, -0.08F, -0.42F, 0.07F, 0.1F, -20, 110, 40, 30},
    {HumanBone::left_thigh, 0.5F, -0.08F, -0.5F, 0.055F, 0.05F, -140, 0},
    {HumanBone::pelvis, 0.92F, 0.08F, -0.42F, 0.07F, 0.1F, -20, 110, 40, 30},
    {HumanBone::right_thigh, 0.5F, 0.08F, -0.5F, 0.055F, 0.05F, -140, 0},
}};

constexpr float degree = pi / 180;
/// Every bone starts this far before its joint, so that no gap opens as it bends.
constexpr float overlap = 0.03F;

JointAxis bend_of(const Limb& limb, float friction) {
  return {.limit = {degree * limb.bend_low, degree * limb.bend_high}, .friction = friction};
}

JointDef joint_of(const Limb& limb, float friction) {
  JointDef joint = weld_joint(JointEnds{});
  joint.angular[2] = bend_of(limb, friction);
  if (limb.sway == 0) return joint;

  // The cone is about the middle of the bend.
  const float half_bend = 0.5F * degree * (limb.bend_high - limb.bend_low);
  joint.ends.a.frame.rotation = turned(Quat{}, {0, 0, degree * limb.bend_low + half_bend});
  joint.angular.fill({.friction = friction});
  joint.twist_axis = 1;
  joint.angular[1].limit = {-degree * limb.twist, degree * limb.twist};
  joint.cone.limit.high = half_bend;
  joint.cone_weights = {half_bend / (degree * limb.sway), 0, 1};
  return joint;
}

template <class Space>
std::array<BasicBone<Space>, HumanBone::count> skeleton(float height, float mass, float meter) {
  const StandardFloats floats;
  const float scale = meter * height / 1.8F;
  std::array<BasicBone<Space>, HumanBone::count> bones;
  std::ranges::transform(limbs, bones.begin(), [&](const Limb& limb) {
    const float back = limb.reach > 0 ? -overlap : overlap;
    const float half_segment = scale * (0.5F * abs(limb.reach - back) - limb.radius);
    // A few per cent of what it takes to hold the limb out, so that it comes to rest.
    const float friction = 0.3F * meter * mass * limb.mass_share * scale * abs(limb.reach);
    BasicBone<Space> bone{.parent = limb.parent,
                          .rest_pose = {{0, scale * limb.height}},
                          .collider = {.position = {0, 0.5F * scale * (limb.reach + back)}},
                          .mass = {.mass = mass * limb.mass_share}};
    if constexpr (Space::dimensions == 3) {
      bone.rest_pose.position.z = scale * limb.side;
      bone.collider.shape = Capsule{half_segment, scale * limb.radius};
      bone.joint = joint_of(limb, friction);
    } else {
      bone.collider.shape = Capsule2D{half_segment, scale * limb.radius};
      bone.joint = hinge_joint(JointEnds2D{}, bend_of(limb, friction));
    }
    return bone;
  });
  return bones;
}

}  // namespace

std::array<Bone, HumanBone::count> humanoid(float height, float mass, float units_per_meter) {
  return skeleton<Space3>(height, mass, units_per_meter);
}

std::array<Bone2D, HumanBone::count> humanoid_2d(float height, float mass, float units_per_meter) {
  return skeleton<Space2>(height, mass, units_per_meter);
}

}  // namespace cairn
