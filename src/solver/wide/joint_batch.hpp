// A batch of joints with one layout, and its Jacobians and effective masses at the bodies' present poses.
//
// A joint has a row for each coordinate of joints/jacobians.hpp that anything acts on: first the locked ones, l, and
// then the driven ones, d. Gauss-Jordan steps on the locks turn K = J M⁻¹ Jᵀ into `pivoted`:
//
//   | K_ll  K_ld |      | K_ll⁻¹         -K_ll⁻¹ K_ld            |
//   | K_dl  K_dd |  →   | K_dl K_ll⁻¹    K_dd - K_dl K_ll⁻¹ K_ld |
//
// K_ll⁻¹ is the effective mass of the locks as a block. The last block, the Schur complement, is the inverse effective
// mass of the driven rows while the locks hold.
#pragma once

#include "solver/wide/joint_anchors.hpp"
#include "solver/wide/joint_drive.hpp"

namespace cairn::wide {

/// It has room for every row, and a layout touches only the first few.
template <class S, class L>
struct JointBatch {
  JointRows<S, L> shared;
  JointLayout layout;
  int locks;
  int count;
  int coordinate[Coordinates<S>::count];  ///< Of each row.

  JointAnchors<S, L> anchors;
  JacobianRow<S, L>
      warm_start_correction;       ///< The velocities that the next warm start lacks, since the rows have turned.
  typename L::Mask has_free_body;  ///< One that can move and turn in every way.
  PerCoordinate<S, L> step_impulses;
  /// `count` by `count`. It takes the locks' changes of speed and the other rows' impulses, and gives the locks'
  /// impulses and the other rows' changes of speed.
  L pivoted[Coordinates<S>::count * Coordinates<S>::count];

  JointWeightRow<S, L> measures;
  std::array<VectorOf<S, L>, 2> ropes;  ///< From each pulley to its centre of mass, as the step began.
  L coupled_mark;                       ///< The coupling's Jacobian times the bodies' shifts, when it was last found.
  JointBreakRow<S, L> breaks;
  typename L::Mask is_broken;
  typename S::Angular bend;  ///< Of a path. Only the direct solver follows it, and the lanes keep to the tangent.
  bool shares_anchor;
  bool may_break;  ///< In some lane.
  PerCoordinate<S, Drive<L>> drives;

  [[nodiscard]] CAIRN_INLINE bool couples(CouplingKind kind) const {
    return layout.coupling == kind && (layout.locked | layout.driven) >> Coordinates<S>::coupling != 0;
  }
  [[nodiscard]] CAIRN_INLINE L& at(int row, int column) { return pivoted[row * count + column]; }
  [[nodiscard]] CAIRN_INLINE bool is_angle(int row) const {
    using C = Coordinates<S>;
    return ((C::angular_bits | 1U << C::cone) >> coordinate[row] & 1U) != 0 ||
           (coordinate[row] == C::coupling && layout.coupling == CouplingKind::gear);
  }
  [[nodiscard]] CAIRN_INLINE bool is_pinned(int row) const {
    return layout.pinned && row < static_cast<int>(S::dimensions);
  }
};

/// A row whose inverse effective mass is under this only repeats other rows, or its bodies' own locks. It is dropped,
/// as to correct it would fling them along whatever axes are left. The six rows of a free body never repeat one
/// another.
template <class S, class L>
CAIRN_INLINE L least_inverse_effective_mass(const JointBatch<S, L>& j, int row, const L& response) {
  const int coordinate = j.coordinate[row];
  if (coordinate >= Coordinates<S>::distance) return 1e-4F * response;
  if (coordinate < Coordinates<S>::first_angular) return j.anchors.least_linear_inverse_effective_mass(response);
  return select(j.has_free_body, L(-largest_float),
                1e-4F * trace(j.anchors.sides[0].inverse_inertia + j.anchors.sides[1].inverse_inertia));
}

/// Gauss-Jordan steps on the locks. What is left of each other row's response is then that of a joint whose locks hold,
/// so a motor or a limit on a hinge feels the whole inertia about it.
template <class S, class L>
void eliminate_locks(JointBatch<S, L>& j) {
  L responses[Coordinates<S>::count];
  for (int i = 0; i < j.count; ++i) {
    const JacobianRow<S, L> response = j.anchors.response(j.shared.rows[i].jacobian);
    for (int k = 0; k <= i; ++k) j.at(i, k) = j.at(k, i) = j.shared.rows[k].jacobian.times(response);
    responses[i] = j.at(i, i);
  }
  const auto usable_diagonal = [&](int row) CAIRN_INLINE_LAMBDA {
    return usable_inverse_effective_mass(j.at(row, row), responses[row],
                                         least_inverse_effective_mass(j, row, responses[row]));
  };
  for (int pivot = 0; pivot < j.locks; ++pivot) {
    const L mass = reciprocal_or_zero(usable_diagonal(pivot));
    for (int i = 0; i < j.count; ++i) {
      if (i == pivot) continue;
      const L share = j.at(i, pivot) * mass;
      for (int k = 0; k < j.count; ++k) j.at(i, k) -= share * j.at(pivot, k);
      j.at(i, pivot) = share;
    }
    for (int k = 0; k < j.count; ++k) j.at(pivot, k) = -mass * j.at(pivot, k);
    j.at(pivot, pivot) = mass;
  }
  for (int i = j.locks; i < j.count; ++i) j.at(i, i) = usable_diagonal(i);
}

/// Fills in the joint's coordinates for bodies at these poses, but for a gear's or a rack's.
template <class S, class L>
CAIRN_INLINE JointPose<S, L> evaluate_at(const JointBatch<S, L>& j, const PoseRow<S, L>& a, const PoseRow<S, L>& b,
                                         L& twist, ConstraintValue<S, L>* values) {
  const std::array<JointSide<S, L>, 2>& sides = j.anchors.sides;
  const std::array arms{rotate(a.rotation, sides[0].arm), rotate(b.rotation, sides[1].arm)};
  const std::array reach{a.travel + arms[0], b.travel + arms[1]};
  JointPose<S, L> pose{
      arms, {a.rotation * sides[0].frame, b.rotation * sides[1].frame}, j.anchors.offset + (reach[1] - reach[0])};
  if constexpr (L::width == 1) {
    if (j.bend != typename S::Angular{}) {
      evaluate_on_arc(pose, std::bit_cast<AngularOf<S, L>>(j.bend), j.layout, j.measures.weights.data(), twist, values);
      values[Coordinates<S>::coupling].position += j.anchors.coupled;
      return pose;
    }
  }
  evaluate_joint(pose, j.layout, j.measures.weights.data(), twist, values);
  if (j.couples(CouplingKind::path)) {
    values[Coordinates<S>::coupling] = evaluate_travel(pose, j.anchors.coupled);
  } else if (j.couples(CouplingKind::pulley)) {
    values[Coordinates<S>::coupling] =
        evaluate_pulley<S, L>(pose, {j.ropes[0] + reach[0], j.ropes[1] + reach[1]}, j.measures.ratio);
  }
  return pose;
}

/// Two impulses at anchors that lie apart have a net torque, which would slow a rotor. This has a pin's act at one
/// point, nearer the anchor of the heavier body. It takes the direct solver, whose gaps are small and which corrects
/// their drift.
template <class S, class L>
CAIRN_INLINE void share_anchor(const GroupContext<S>& group, JointBatch<S, L>& j, const JointPose<S, L>& pose,
                               ConstraintValue<S, L>* values) {
  const L of_a = max_component(j.anchors.sides[0].inverse_mass);
  const L share = of_a * reciprocal_or_zero(of_a + max_component(j.anchors.sides[1].inverse_mass));
  const VectorOf<S, L> gap =
      min(group.step->tolerances.slop * reciprocal_or_zero(length(pose.gap)), L(1.0F)) * pose.gap;
  j.shared.arms = {pose.arms[0] + share * gap, pose.arms[1] - (1.0F - share) * gap};
  for (int i = 0; i < Coordinates<S>::linear_count; ++i)
    values[i].jacobian = linear_jacobian<S, L>(j.shared.arms[0], j.shared.arms[1], values[i].jacobian.linear_b);
}

/// Finds the rows for the bodies' present poses. `moved` is false as the step begins.
template <class S, class L>
void update_jacobians(const GroupContext<S>& group, JointBatch<S, L>& j, const JointBodies<S, L>& bodies, bool moved) {
  using C = Coordinates<S>;
  // Left uninitialised, as most layouts use few of them.
  union Room {
    CAIRN_INLINE Room() {}  // NOLINT(modernize-use-equals-default)
    ConstraintValue<S, L> values[C::count];
  } room;
  ConstraintValue<S, L>* values = room.values;
  const JointPose<S, L> pose = evaluate_at(j, bodies.pose(0), bodies.pose(1), j.anchors.twist, values);
  j.shared.arms = pose.arms;
  if constexpr (L::width == 1)
    if (j.shares_anchor) share_anchor(group, j, pose, values);
  if (j.couples(CouplingKind::gear) || j.couples(CouplingKind::rack)) {
    const JacobianRow<S, L> row =
        j.layout.coupling == CouplingKind::gear
            ? gear_jacobian(pose, j.measures.ratio, group.step->tolerances.speculative_distance)
            : rack_jacobian(pose, j.measures.ratio);
    if (moved) {
      const JacobianRow<S, L> shift = bodies.read(Workspace<S, L>(group).shifts);
      const int own = (j.layout.locked >> C::coupling & 1U) != 0 ? j.locks - 1 : j.count - 1;
      j.anchors.coupled += j.shared.rows[own].jacobian.times(shift) - j.coupled_mark;
      j.coupled_mark = row.times(shift);
    }
    values[C::coupling] = {row, j.anchors.coupled};
  }

  JacobianRow<S, L> before{};
  JacobianRow<S, L> after{};
  const L max_error = max_position_error(group, j.shared.arms);
  for (int i = 0; i < j.count; ++i) {
    JointRow<S, L>& row = j.shared.rows[i];
    const ConstraintValue<S, L>& value = values[j.coordinate[i]];
    if (moved) before.add(row.impulse, row.jacobian);
    after.add(row.impulse, value.jacobian);
    row.jacobian = value.jacobian;
    row.position = value.position;
    if (i >= j.locks) continue;
    const L most = j.is_angle(i) ? L(1.0F) : max_error;
    row.position = clamp(j.is_pinned(i) ? value.position : value.position - j.drives[i].axis.low, -most, most);
  }
  before = j.anchors.response(before);
  if (moved) j.anchors.follow(bodies);
  j.warm_start_correction = j.anchors.response(after);
  j.warm_start_correction.add(-1.0F, before);
  eliminate_locks(j);
}

}  // namespace cairn::wide
