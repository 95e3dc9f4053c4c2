// A batch of joints through a step. Its Jacobians are found afresh after each motion. Its locks are solved as one
// block, softly before the bodies move and rigidly after, and its other rows are solved with the locks holding.
// joint_batch.hpp has the blocks of K, and data/stiffness.hpp has s and β.
#pragma once

#include "solver/wide/joint_batch.hpp"

namespace cairn::wide {

template <class S, class L>
CAIRN_INLINE void list_rows(JointBatch<S, L>& j, const JointLayout& layout) {
  CAIRN_ASSERT((layout.locked & layout.driven) == 0);
  j.layout = layout;
  j.count = 0;
  j.shares_anchor = false;
  j.bend = {};
  const auto list = [&](unsigned coordinates) CAIRN_INLINE_LAMBDA {
    for (int i = 0; i < Coordinates<S>::count; ++i) {
      if ((coordinates >> i & 1U) != 0) j.coordinate[j.count++] = i;
    }
  };
  list(layout.locked);
  j.locks = j.count;
  list(layout.driven);
}

/// Gives each spring of a frequency the mass that it moves while the joint's frames coincide. What can swivel freely
/// hangs with its centre in line with the spring, and so counts by its mass alone.
template <class S, class L>
void weigh_springs(JointBatch<S, L>& j, const JointBodies<S, L>& bodies) {
  using C = Coordinates<S>;
  JointSide<S, L>& b = j.anchors.sides[1];
  const RotationOf<S, L> first = bodies.pose(0).rotation;
  const RotationOf<S, L> frame = first * j.anchors.sides[0].frame;
  const RotationOf<S, L> second = frame * inverse(b.frame);
  const JointPose<S, L> pose{{rotate(first, j.anchors.sides[0].arm), rotate(second, b.arm)}, {frame, frame}, {}};
  ConstraintValue<S, L> values[C::count];
  L twist = 0.0F;
  evaluate_joint(pose, j.layout, j.measures.weights.data(), twist, values);
  for (int i = 0; i < j.count; ++i) j.shared.rows[i].jacobian = values[j.coordinate[i]].jacobian;
  const InertiaOf<S, L> inverse_inertia = b.inverse_inertia;
  b.inverse_inertia = rotate_inertia(second * inverse(bodies.pose(1).rotation), inverse_inertia);
  eliminate_locks(j);
  b.inverse_inertia = inverse_inertia;

  const L of_masses = max_component(j.anchors.sides[0].inverse_mass) + max_component(b.inverse_mass);
  const bool swivels = (j.layout.locked & C::angular_bits) == 0;
  for (int i = j.locks; i < j.count && j.coordinate[i] <= C::distance; ++i) {
    const bool by_masses = j.coordinate[i] == C::distance || (swivels && !j.is_angle(i));
    j.drives[i].spring_mass = reciprocal_or_zero(by_masses ? of_masses : j.at(i, i));
  }
}

template <class S, class L>
CAIRN_INLINE void load_rows(const GroupContext<S>& group, const Workspace<S, L>& space, JointBatch<S, L>& j,
                            const JointSource<S, L>& source, const JointBodies<S, L>& bodies) {
  const PerCoordinate<S, L> forces = j.anchors.load(space, source, bodies);
  const auto is_free = [](const JointSide<S, L>& side) CAIRN_INLINE_LAMBDA {
    return (min_component(side.inverse_mass) > 0.0F) & is_invertible(side.inverse_inertia);
  };
  j.has_free_body = is_free(j.anchors.sides[0]) | is_free(j.anchors.sides[1]);
  if (((j.layout.locked | j.layout.driven) >> Coordinates<S>::distance) != 0) {
    j.measures = gather<L>([&](int lane) { return &source.specs[lane]->measures; });
  }
  for (int side = 0; side < 2 && j.couples(CouplingKind::pulley); ++side) {
    const auto body = space.read_start(bodies.numbers(side), &BodyStart<S>::frame);
    j.ropes[side] = rotate(body.rotation, body.center) + narrowed<S, L>([&](int lane) CAIRN_INLINE_LAMBDA {
                      return source.origin(space, bodies.numbers(side), side, lane) - source.specs[lane]->pulleys[side];
                    });
  }
  j.coupled_mark = 0.0F;
  bool has_frequency = false;
  for (int i = 0; i < j.count; ++i) {
    j.shared.rows[i].impulse = group.substep * forces[j.coordinate[i]];
    j.step_impulses[i] = -j.shared.rows[i].impulse;  // Each substep adds that of the one before.
    if (j.is_pinned(i)) continue;
    j.drives[i].load(gather<L>([&](int lane) { return &source.specs[lane]->axes[j.coordinate[i]]; }));
    const L flags = j.drives[i].axis.flags;
    has_frequency =
        has_frequency || any(has_flag(flags, axis_flag::spring_per_mass) | has_flag(flags, axis_flag::limit_per_mass));
  }
  if (has_frequency) weigh_springs(j, bodies);
  j.breaks = gather<L>([&](int lane) { return &source.joints[lane]->attachment.breaks; });
  j.may_break = any(min(j.breaks.force, j.breaks.torque) < largest_float);
  j.is_broken = L(0.0F) > 0.0F;

  update_jacobians(group, j, bodies, false);
  PairVelocity<S, L> velocity = bodies.read(space.velocities);
  velocity.add(1.0F, j.warm_start_correction);
  bodies.write_velocities(velocity);
  j.warm_start_correction = {};
}

/// C_l = 0, as a block of soft constraints:
///
///   λ_l' = λ_l + (s - 1) (λ_l + K_ll⁻¹ K_ld λ_d) - K_ll⁻¹ (s Ċ_l + β C_l).
template <class S, class L>
CAIRN_INLINE void solve_locks(JointBatch<S, L>& j, PairVelocity<S, L>& velocity, const Softness& soft) {
  L wanted[Coordinates<S>::count];
  for (int i = 0; i < j.locks; ++i) {
    const JointRow<S, L>& row = j.shared.rows[i];
    wanted[i] = -(soft.mass_scale * row.jacobian.times(velocity) + soft.bias_rate * row.position);
  }
  JacobianRow<S, L> impulse{};
  for (int i = 0; i < j.locks; ++i) {
    JointRow<S, L>& row = j.shared.rows[i];
    // A lock is compliant to loads from outside, and not to what the joint's own motors, springs and limits put on it.
    L load = row.impulse;
    for (int k = j.locks; k < j.count; ++k) load -= j.at(i, k) * j.shared.rows[k].impulse;
    L change = (soft.mass_scale - 1) * load;
    for (int k = 0; k < j.locks; ++k) change += j.at(i, k) * wanted[k];
    row.impulse += change;
    impulse.add(change, row.jacobian);
  }
  velocity.add(1.0F, j.anchors.response(impulse));
}

/// Gauss-Seidel over the driven rows, with K their Schur complement. `Drive` turns a row's u into the speed Ċ' that it
/// ends with, and the locks take up what that would do to them:
///
///   λ' = (Ċ' - u) / K,   Δλ_l = -K_ll⁻¹ K_ld Δλ_d.
template <class S, class L>
CAIRN_INLINE void solve_drives(JointBatch<S, L>& j, PairVelocity<S, L>& velocity, const Softness& soft, float h) {
  L speeds[Coordinates<S>::count];
  L changes[Coordinates<S>::count];
  for (int i = j.locks; i < j.count; ++i) speeds[i] = j.shared.rows[i].jacobian.times(velocity);
  for (int i = j.locks; i < j.count; ++i) {
    const JointRow<S, L>& row = j.shared.rows[i];
    const L inverse_effective_mass = j.at(i, i);
    const L alone = speeds[i] - inverse_effective_mass * row.impulse;
    const L speed = j.drives[i].solve({alone, inverse_effective_mass}, row.position, soft, h);
    changes[i] = (speed - alone) * reciprocal_or_zero(inverse_effective_mass) - row.impulse;
    for (int k = i + 1; k < j.count; ++k) speeds[k] += j.at(k, i) * changes[i];
  }
  JacobianRow<S, L> impulse{};
  for (int i = 0; i < j.count; ++i) {
    L change = i < j.locks ? L(0.0F) : changes[i];
    for (int k = j.locks; k < j.count && i < j.locks; ++k) change += j.at(i, k) * changes[k];
    j.shared.rows[i].impulse += change;
    impulse.add(change, j.shared.rows[i].jacobian);
  }
  velocity.add(1.0F, j.anchors.response(impulse));
}

/// The mean force and torque on b, about its frame, that these impulses make in a step.
template <class S, class L>
CAIRN_INLINE Twist<S, L> mean_wrench(const JointBatch<S, L>& j, const L* impulses, float seconds) {
  JacobianRow<S, L> mean{};
  for (int i = 0; i < j.count; ++i) mean.add((1 / seconds) * impulses[i], j.shared.rows[i].jacobian);
  return {mean.linear_b, mean.angular_b - cross(j.shared.arms[1], mean.linear_b)};
}

/// The greatest share s of a substep's impulses, up to one, that keeps |earlier + s now| within the joint's strength.
/// What earlier substeps gave is never taken back, as that could make energy.
template <class S, class L>
L bearable_share(const JointBatch<S, L>& j, const L* impulses, float seconds) {
  const Twist<S, L> earlier = mean_wrench(j, &j.step_impulses[0], seconds);
  const Twist<S, L> now = mean_wrench(j, impulses, seconds);
  const auto share = [](const auto& given, const auto& more, const L& limit) CAIRN_INLINE_LAMBDA {
    const L size = length(more);
    const L along = dot(given, more) * reciprocal_or_zero(size);
    const L room = sqrt(max(square(limit) - length_squared(given), L(0.0F)) + square(along)) - along;
    return select(size > room, room / size, L(1.0F));
  };
  return min(share(earlier.linear, now.linear, j.breaks.force), share(earlier.angular, now.angular, j.breaks.torque));
}

/// A joint gives no more in a step than its strength times that time. It has broken if that cuts a rigid iteration
/// short.
template <class S, class L>
CAIRN_INLINE void give_way(JointBatch<S, L>& j, PairVelocity<S, L>& velocity, bool pushes, float seconds) {
  L impulses[Coordinates<S>::count];
  for (int i = 0; i < j.count; ++i) impulses[i] = j.shared.rows[i].impulse;
  const L excess = 1.0F - bearable_share(j, impulses, seconds);
  if (!any(excess > 0.0F)) return;
  JacobianRow<S, L> impulse{};
  for (int i = 0; i < j.count; ++i) {
    const L change = -excess * impulses[i];
    j.shared.rows[i].impulse += change;
    impulse.add(change, j.shared.rows[i].jacobian);
  }
  velocity.add(1.0F, j.anchors.response(impulse));
  if (!pushes) j.is_broken = j.is_broken | (excess > 0.0F);
}

/// After the bodies have moved.
template <class S, class L>
CAIRN_INLINE void follow_bodies(const GroupContext<S>& group, JointBatch<S, L>& j, const JointBodies<S, L>& bodies) {
  update_jacobians(group, j, bodies, true);
  constexpr unsigned angle_bits = Coordinates<S>::angular_bits | 1U << Coordinates<S>::cone;
  if (S::dimensions == 2 && ((j.layout.locked | j.layout.driven) & angle_bits) == 0) {
    j.anchors.estimate_twist(bodies.read(Workspace<S, L>(group).velocities), group.substep);
  }
}

template <class S, class L>
CAIRN_INLINE void begin_substep(JointBatch<S, L>& j, PairVelocity<S, L>& velocity, float h) {
  velocity.add(1.0F, j.warm_start_correction);
  for (int i = 0; i < j.count; ++i) j.step_impulses[i] += j.shared.rows[i].impulse;
  for (int i = j.locks; i < j.count; ++i) j.drives[i].begin(j.shared.rows[i].position, j.at(i, i), h);
}

template <class S, class L>
CAIRN_INLINE void solve_rows(const GroupContext<S>& group, const Workspace<S, L>& space, JointBatch<S, L>& j,
                             const JointBodies<S, L>& bodies) {
  const JointPass pass = group.joint_pass;
  const Softness soft = pass.pushes ? group.in_joints : Softness{};
  if (pass.first && !pass.pushes) follow_bodies(group, j, bodies);
  PairVelocity<S, L> velocity = bodies.read(space.velocities);
  if (pass.first && pass.pushes) begin_substep(j, velocity, group.substep);
  if (j.locks > 0) solve_locks(j, velocity, soft);
  if (j.count > j.locks) solve_drives(j, velocity, soft, group.substep);
  if (j.may_break) give_way(j, velocity, pass.pushes, group.step->seconds);
  bodies.write_velocities(velocity);
}

/// Returns a bit for each lane in which a motor or a damper is at work.
template <class S, class L>
CAIRN_INLINE unsigned store_drives(const GroupContext<S>& group, const JointBatch<S, L>& j, Index batch) {
  const Workspace<S, L> space(group);
  const PairVelocity<S, L> velocity = JointBodies<S, L>(group, space, batch).read(space.velocities);
  const Index* slots = group.joints + batch * L::width;
  unsigned working = 0;
  for (int i = j.locks; i < j.count; ++i) {
    const JointRow<S, L>& row = j.shared.rows[i];
    const L speed = row.jacobian.times(velocity);
    working |= bits(j.drives[i].is_working(speed));
    const unsigned has_motor = bits(j.drives[i].axis.max_motor_force > 0.0F);
    if (has_motor == 0) continue;
    const L force = (1 / group.substep) * j.drives[i].motor_impulse(row.impulse, row.position, speed, group.substep);
    float forces[L::width];
    select(abs(force) <= largest_float, force + 0.0F, L(0.0F)).store(forces);
    for (int lane = 0; lane < L::width && slots[lane] != none; ++lane) {
      if ((has_motor >> lane & 1) != 0)
        group.step->joints[slots[lane]].state.motor_forces[j.coordinate[i]] = forces[lane];
    }
  }
  return working;
}

template <class S, class L>
CAIRN_INLINE void store_rows(const GroupContext<S>& group, const JointBatch<S, L>& j, Index batch) {
  JointStateRow<S, L> state;
  L impulses[Coordinates<S>::count];
  for (int i = 0; i < j.count; ++i) {
    impulses[i] = j.step_impulses[i] + j.shared.rows[i].impulse;
    state.forces[j.coordinate[i]] = (1 / group.substep) * j.shared.rows[i].impulse;
  }
  const Twist<S, L> mean = mean_wrench(j, impulses, group.step->seconds);
  state.force = mean.linear;
  state.torque = mean.angular;
  j.anchors.store(group, batch, state, bits(j.is_broken), j.count > j.locks ? store_drives(group, j, batch) : 0);
}

}  // namespace cairn::wide
