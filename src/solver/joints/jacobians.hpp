// A joint's coordinates C and their Jacobians, for the solver and for a game's readings alike. d runs from the origin
// of frame a to that of frame b, and L is as in common/algebra.hpp. The angles are in 2d/angles.hpp and 3d/angles.hpp.
#pragma once

#include "math/turns.hpp"
#include "solver/2d/angles.hpp"
#include "solver/2d/rotation.hpp"
#include "solver/3d/angles.hpp"
#include "solver/3d/rotation.hpp"

namespace cairn {

/// How a joint lies, in world axes.
template <class S, class L>
struct JointPose {
  std::array<VectorOf<S, L>, 2> arms;  ///< From each centre of mass to its frame.
  std::array<RotationOf<S, L>, 2> frames;
  VectorOf<S, L> gap;  ///< From frame a to frame b.
};

/// L(r_a, r_b, e) = (-e, -r_a × e, e, r_b × e): a push on b along `direction`, and its opposite on a.
template <class S, class L>
CAIRN_INLINE JacobianRow<S, L> linear_jacobian(const VectorOf<S, L>& arm_a, const VectorOf<S, L>& arm_b,
                                               const VectorOf<S, L>& direction) {
  return {-direction, -cross(arm_a, direction), direction, cross(arm_b, direction)};
}

/// The weighted length of several coordinates: the distance, or the angle of a cone.
///
///   C = √Σ (wᵢ Cᵢ)²,   J = Σ wᵢ² Cᵢ Jᵢ / C.
///
/// Where it is zero it has no direction, and its row does nothing.
template <class S, class L>
CAIRN_INLINE ConstraintValue<S, L> evaluate_length(const ConstraintValue<S, L>* parts, const L* weights, int count) {
  L sum = 0.0F;
  for (int i = 0; i < count; ++i) sum += square(weights[i] * parts[i].position);
  ConstraintValue<S, L> value{{}, sqrt(sum)};
  const L unit = select(value.position > 1e-12F, reciprocal_or_zero(value.position), L(0.0F));
  for (int i = 0; i < count; ++i) value.jacobian.add(square(weights[i]) * parts[i].position * unit, parts[i].jacobian);
  return value;
}

/// Fills in at least the coordinates that the layout uses, but for a coupling. `twist` follows its angle round.
///
/// A linear coordinate is measured along an axis e of frame a. That axis turns with a, which adds d to its arm:
///
///   C = d · e,   J = L(r_a + d, r_b, e).
///
/// Where the origins are pinned together, e is an axis of the world instead, and J = L(r_a, r_b, e).
template <class S, class L>
CAIRN_INLINE void evaluate_joint(const JointPose<S, L>& pose, const JointLayout& layout, const L* weights, L& twist,
                                 ConstraintValue<S, L>* values) {
  using C = Coordinates<S>;
  const unsigned used = layout.locked | layout.driven;
  if ((used & (C::linear_bits | 1U << C::distance)) != 0) {
    const auto axes = axes_of(layout.pinned ? RotationOf<S, L>{} : pose.frames[0]);
    const VectorOf<S, L> arm_a = layout.pinned ? pose.arms[0] : pose.arms[0] + pose.gap;
    unrolled<C::linear_count>([&](int i) CAIRN_INLINE_LAMBDA {
      values[i] = {linear_jacobian<S, L>(arm_a, pose.arms[1], axes[i]), dot(pose.gap, axes[i])};
    });
  }
  if ((used & 1U << C::distance) != 0) values[C::distance] = evaluate_length(values, weights, C::linear_count);

  ConstraintValue<S, L>* angles = values + C::first_angular;
  if ((used & (C::angular_bits | 1U << C::cone)) != 0) {
    evaluate_angles(pose.frames[0], pose.frames[1], layout.twist_axis, angles);
    twist = angles[layout.twist_axis].position = unwound(angles[layout.twist_axis].position, twist);
  }
  if ((used & 1U << C::cone) != 0)
    values[C::cone] = evaluate_length(angles, weights + C::first_angular, C::angular_count);
}

/// The distance along a path, which is `start` at frame a, whose X axis is the tangent.
template <class S, class L>
CAIRN_INLINE ConstraintValue<S, L> evaluate_travel(const JointPose<S, L>& pose, const L& start) {
  const VectorOf<S, L> tangent = axes_of(pose.frames[0])[0];
  return {linear_jacobian<S, L>(pose.arms[0] + pose.gap, pose.arms[1], tangent), start + dot(pose.gap, tangent)};
}

/// Slides frame a by σ to beside b, along an arc on which it turns by Ω for each unit of length. With x its X axis,
///
///   p = σ x + σ² Ω × x / 2 + σ³ Ω × (Ω × x) / 6.
///
/// The frame turns as b travels, so an angle whose Jacobian has the axis g gains -(g · Ω) times that of the travel.
template <class S, class L>
void evaluate_on_arc(JointPose<S, L>& pose, const AngularOf<S, L>& bend, const JointLayout& layout, const L* weights,
                     L& twist, ConstraintValue<S, L>* values) {
  using C = Coordinates<S>;
  const AngularOf<S, L> turn = unrotate_spin(inverse(pose.frames[0]), bend);
  const VectorOf<S, L> ahead = axes_of(pose.frames[0])[0];
  const VectorOf<S, L> inward = cross(turn, ahead);
  const VectorOf<S, L> back = cross(turn, inward);
  const auto point = [&](const L& s) { return s * (ahead + (0.5F * s) * (inward + (s / 3.0F) * back)); };
  // Beyond a radian the series means nothing.
  const L furthest = reciprocal_or_zero(max(length(turn), L(1e-9F)));
  L slid = 0.0F;
  for (int i = 0; i < 3; ++i)
    slid =
        clamp(slid + dot(pose.gap - point(slid), ahead + slid * (inward + (0.5F * slid) * back)), -furthest, furthest);
  pose.arms[0] += point(slid);
  pose.gap -= point(slid);
  pose.frames[0] = after_small_turn(pose.frames[0], slid * turn);

  evaluate_joint(pose, layout, weights, twist, values);
  values[C::coupling] = evaluate_travel(pose, slid);
  for (int i = C::first_angular; i < C::coupling; ++i) {
    if (i != C::distance && ((layout.locked | layout.driven) >> i & 1) != 0)
      values[i].jacobian.add(-dot(values[i].jacobian.angular_b, turn), values[C::coupling].jacobian);
  }
}

/// With the ratio ρ, `ropes` p that run from each pulley to its frame, and their directions p̂:
///
///   C = |p_a| + ρ |p_b|,   J = (p̂_a, r_a × p̂_a, ρ p̂_b, ρ r_b × p̂_b).
template <class S, class L>
CAIRN_INLINE ConstraintValue<S, L> evaluate_pulley(const JointPose<S, L>& pose,
                                                   const std::array<VectorOf<S, L>, 2>& ropes, const L& ratio) {
  const VectorOf<S, L> a = reciprocal_or_zero(length(ropes[0])) * ropes[0];
  const VectorOf<S, L> b = (ratio * reciprocal_or_zero(length(ropes[1]))) * ropes[1];
  return {{a, cross(pose.arms[0], a), b, cross(pose.arms[1], b)}, length(ropes[0]) + ratio * length(ropes[1])};
}

/// Gears turn about their frames' axes x. Turns count against the line between them, whose angular velocity is
/// Ω = d × ḋ / |d|², so the two may ride on something that itself turns:
///
///   Ċ = ρ x_a · (ω_a - Ω) + x_b · (ω_b - Ω)
///   J = (0, ρ x_a, 0, x_b) - L(r_a, r_b, (ρ x_a + x_b) × d) / |d|².
///
/// Gears that are nearer than `least_gap` have no such line, and Ω = 0. C is the integral of Ċ.
template <class S, class L>
CAIRN_INLINE JacobianRow<S, L> gear_jacobian(const JointPose<S, L>& pose, const L& ratio, float least_gap) {
  const JacobianRow<S, L> turns{{}, ratio * gear_axis_of(pose.frames[0]), {}, gear_axis_of(pose.frames[1])};
  const L spread = length_squared(pose.gap);
  const L unit = select(spread > least_gap * least_gap, reciprocal_or_zero(spread), L(0.0F));
  JacobianRow<S, L> row = turns;
  row.add(-unit, linear_jacobian<S, L>(pose.arms[0], pose.arms[1], cross(turns.angular_a + turns.angular_b, pose.gap)));
  return row;
}

/// A pinion a of radius R, which turns about x_a, and a rack b that slides along x_b, measured at the pinion's origin:
///
///   J = L(r_a, r_b - d, x_b) + (0, -R x_a, 0, R x_a).
///
/// C is the integral of Ċ.
template <class S, class L>
CAIRN_INLINE JacobianRow<S, L> rack_jacobian(const JointPose<S, L>& pose, const L& radius) {
  JacobianRow<S, L> row = linear_jacobian<S, L>(pose.arms[0], pose.arms[1] - pose.gap, axes_of(pose.frames[1])[0]);
  row.angular_a -= radius * gear_axis_of(pose.frames[0]);
  row.angular_b += radius * gear_axis_of(pose.frames[0]);
  return row;
}

}  // namespace cairn
