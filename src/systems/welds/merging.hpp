// The one body that stands for a composite in the solver. It has its root's pose, and the mass, the momentum and the
// forces of all its members.
#pragma once

#include <numeric>

#include "geometry/3d/mass.hpp"
#include "geometry/3d/principal_axes.hpp"
#include "systems/bodies/impulses.hpp"
#include "systems/welds/composites.hpp"

namespace cairn {

/// A member in this step.
template <class Space>
struct PlacedMember {
  Index slot;
  BasicTransform<Space> start;  ///< In the root's frame, as are the next two.
  BasicTransform<Space> ideal;  ///< Where its welds would have it.
  BasicTransform<Space> end;
  typename Space::Vector arm;  ///< From the composite's centre of mass to its own, in world axes.
  float mass;
  InertiaOf<Space, float> inertia;  ///< In world axes.
};

inline Symmetric3<float> tensor_of(const Inertia& inertia, const Quat& rotation) {
  return from_principal(to_matrix(rotation * inertia.axes), inertia.moments);
}
inline float tensor_of(float inertia, const Rot2& /*rotation*/) { return inertia; }

/// Sums inertia about a point, in double.
template <class Space>
class InertiaSum {
 public:
  void add(const PlacedMember<Space>& member) {
    const auto arm = to_double(member.arm);
    if constexpr (Space::dimensions == 3) {
      const Symmetric3<float>& own = member.inertia;
      sum_ = sum_ + Symmetric3<double>{own.xx, own.yy, own.zz, own.xy, own.xz, own.yz} +
             inertia_from_second_moment(outer(member.mass, arm));
    } else {
      sum_ += member.inertia + member.mass * length_squared(arm);
    }
  }

  /// For a body with this rotation.
  [[nodiscard]] typename Space::Inertia in_frame(const typename Space::Rotation& rotation) const {
    if constexpr (Space::dimensions == 3) {
      const auto [moments, axes] = principal_axes(sum_);
      const Quat turn{static_cast<float>(axes.x), static_cast<float>(axes.y), static_cast<float>(axes.z),
                      static_cast<float>(axes.w)};
      return {{to_positive_float(moments.x), to_positive_float(moments.y), to_positive_float(moments.z)},
              normalize(inverse(rotation) * turn)};
    } else {
      return to_positive_float(sum_);
    }
  }

 private:
  InertiaOf<Space, double> sum_{};
};

/// A share of the way between two poses that are all but equal.
template <class Space>
BasicTransform<Space> blend(const BasicTransform<Space>& from, const BasicTransform<Space>& to, float share) {
  using Parts = std::array<float, sizeof(from.rotation) / sizeof(float)>;
  auto rotation = std::bit_cast<Parts>(from.rotation);
  const auto target = std::bit_cast<Parts>(to.rotation);
  const float sign = std::inner_product(rotation.begin(), rotation.end(), target.begin(), 0.0F) < 0 ? -1 : 1;
  for (std::size_t i = 0; i < rotation.size(); ++i) rotation[i] += share * (sign * target[i] - rotation[i]);
  return {from.position + share * (to.position - from.position),
          normalize(std::bit_cast<typename Space::Rotation>(rotation))};
}

/// Finds where the members are and where they are to end the step, which takes out some of their welds' errors.
template <class Space>
void place_members(const Joints<Space>& joints, const Composites<Space>& composites, Range own,
                   PlacedMember<Space>* placed) {
  constexpr float healing = 0.25F;
  const Bodies<Space>& bodies = joints.bodies;
  const BasicPose<Space> root = bodies.pose_of(composites.members[own.begin].body);
  for (Index i = own.begin; i < own.end; ++i) {
    const Member& member = composites.members[i];
    PlacedMember<Space>& now = placed[i] = {};
    now.slot = bodies.slot_of(member.body);
    if (member.parent != none) {
      const InnerWeld& weld = composites.welds[member.weld];
      const int side = weld.members[0] == i ? 0 : 1;
      now.ideal = placed[member.parent].ideal * frame_of(joints.awake[weld.slot], 1 - side) *
                  inverse(frame_of(joints.awake[weld.slot], side));
      now.ideal.rotation = normalize(now.ideal.rotation);
      now.start = relative(root, bodies.pose_at(now.slot));
      now.end = blend(now.start, now.ideal, healing);
    }
    const BasicMassProperties<Space>& mass = bodies.records[member.body].mass;
    now.arm = to_outer(now.start, mass.center);
    now.mass = mass.mass;
    now.inertia = tensor_of(mass.inertia, bodies.awake[now.slot].frame.rotation);
  }
}

/// The momentum that a member has beyond that of moving with this body, about the body's centre of mass.
template <class Space>
Wrench<Space> excess_momentum(const AwakeBody<Space>& own, const PlacedMember<Space>& member,
                              const MotionRow<Space, float>& whole) {
  const auto linear = member.mass * (own.motion.linear - (whole.linear + cross(whole.angular, member.arm)));
  return {linear, member.inertia * (own.motion.angular - whole.angular) + cross(member.arm, linear)};
}

/// Completes the members' arms.
template <class Space>
AwakeBody<Space> merge(const Bodies<Space>& bodies, std::span<PlacedMember<Space>> members) {
  using Vector = typename Space::Vector;
  const AwakeBody<Space>& root = bodies.awake[members[0].slot];
  double mass = 0;
  typename Space::Position moment{};
  for (const PlacedMember<Space>& member : members) {
    mass += member.mass;
    moment += double{member.mass} * to_double(member.arm);
  }
  AwakeBody<Space> whole = root;
  whole.frame.center = to_float((1 / mass) * moment);
  for (PlacedMember<Space>& member : members) member.arm = rotate(root.frame.rotation, member.arm - whole.frame.center);
  // The sums are of differences from the root, so what all the members share keeps its bits.
  whole.motion.linear -= cross(root.motion.angular, members[0].arm);
  whole.load.force = {};
  whole.load.torque = {};
  whole.limits.gyroscopic = {};

  InertiaSum<Space> inertia;
  Wrench<Space> excess;
  float spread = 0;
  float spin_damping = 0;
  for (const PlacedMember<Space>& member : members) {
    const AwakeBody<Space>& own = bodies.awake[member.slot];
    const float share = member.mass / static_cast<float>(mass);
    inertia.add(member);
    const Wrench<Space> momentum = excess_momentum(own, member, whole.motion);
    excess = {excess.linear + momentum.linear, excess.angular + momentum.angular};
    const Vector force = own.load.force + (member.mass * (own.load.gravity_scale - root.load.gravity_scale)) *
                                              bodies.core.globals.gravity;
    whole.load.force += force;
    whole.load.torque += own.load.torque + cross(member.arm, force);
    // A member's linear damping brakes the part of the spin that is its orbit.
    const float orbit = (Space::dimensions - 1) * member.mass * length_squared(member.arm);
    spread += trace(member.inertia) + orbit;
    spin_damping += trace(member.inertia) * own.limits.angular_damping + orbit * own.limits.linear_damping;
    whole.limits.linear_damping += share * (own.limits.linear_damping - root.limits.linear_damping);
    whole.limits.max_linear_speed = min(whole.limits.max_linear_speed, own.limits.max_linear_speed);
    whole.limits.max_angular_speed = min(whole.limits.max_angular_speed, own.limits.max_angular_speed);
    whole.limits.radius = max(whole.limits.radius, length(member.arm) + own.limits.radius);
  }
  whole.limits.angular_damping = spin_damping * reciprocal_or_zero(spread);

  const BodyRecord<Space>& record = bodies.records[root.index];
  const int flags = static_cast<int>(root.load.flags) & ~(body_flag::anisotropic | body_flag::jointed);
  whole.load.flags = static_cast<float>(flags);
  load_mass(whole, {to_positive_float(mass), whole.frame.center, inertia.in_frame(root.frame.rotation)}, record.locks,
            record.gyroscopic);
  whole.motion.linear += whole.mass.inverse_mass * scale(free_linear(record.locks), excess.linear);
  whole.motion.angular +=
      inverse_inertia_of(whole.mass, root.frame.rotation, free_angular(record.locks)) * excess.angular;
  return whole;
}

}  // namespace cairn
