// Joints through a step. Their rows are found afresh after each motion. A joint's locks are solved as one block, softly
// before the bodies move and rigidly after, and its other rows are solved with the locks holding.
#pragma once

#include "solver/wide/joint_batch.hpp"

namespace cairn::wide {

/// The records of a batch of joints. Idle lanes repeat the first, between bodies that nothing moves, and are never
/// stored.
template <class S, class L>
struct JointSource {
  const JointSpec<S>* specs[L::width];
  AwakeJoint<S>* joints[L::width];

  CAIRN_INLINE JointSource(const GroupContext<S>& group, Index batch) {
    const Index* slots = group.joints + batch * L::width;
    for (int lane = 0; lane < L::width; ++lane) {
      const Index slot = slots[slots[lane] == none ? 0 : lane];
      specs[lane] = group.step->joint_specs[slot];
      joints[lane] = group.step->joints + slot;
    }
  }
};

template <class S, class L>
CAIRN_INLINE void list_rows(JointBatch<S, L>& j, const JointLayout& layout) {
  j.layout = layout;
  j.count = 0;
  const auto list = [&](unsigned coordinates) CAIRN_INLINE_LAMBDA {
    for (int i = 0; i < Coordinates<S>::count; ++i) {
      if ((coordinates >> i & 1U) != 0) j.coordinate[j.count++] = i;
    }
  };
  list(layout.locked);
  j.locks = j.count;
  list(layout.driven);
}

template <class S, class L>
CAIRN_INLINE void load_sides(const Workspace<S, L>& space, JointBatch<S, L>& j, const JointSource<S, L>& source,
                             const JointBodies<S, L>& bodies) {
  std::array<VectorOf<S, L>, 2> centers;
  for (int side = 0; side < 2; ++side) {
    const auto frame = gather<L>([&](int lane) { return &source.specs[lane]->frames[side]; });
    const auto body = space.read_start(bodies.numbers(side), &BodyStart<S>::frame);
    const auto mass = space.read_start(bodies.numbers(side), &BodyStart<S>::inertia);
    j.sides[side] = {frame.rotation, frame.position - body.center,
                     mass.inverse_mass * free_axes<VectorOf<S, L>>(mass.flags[0], body_flag::lock_linear),
                     mass.inverse_inertia};
    centers[side] = rotate(body.rotation, body.center);
    const auto is_free = (min_component(j.sides[side].inverse_mass) > 0.0F) & is_invertible(mass.inverse_inertia);
    j.has_free_body = side == 0 ? is_free : j.has_free_body | is_free;
  }
  const auto origin = [&](int side, int lane) CAIRN_INLINE_LAMBDA {
    return space.starts[bodies.numbers(side)[lane]].position + source.specs[lane]->origins[side];
  };
  j.offset = narrowed<S, L>([&](int lane) CAIRN_INLINE_LAMBDA { return origin(1, lane) - origin(0, lane); }) +
             (centers[1] - centers[0]);
  for (int side = 0; side < 2 && j.couples(CouplingKind::pulley); ++side) {
    j.ropes[side] = centers[side] + narrowed<S, L>([&](int lane) CAIRN_INLINE_LAMBDA {
                      return origin(side, lane) - source.specs[lane]->pulleys[side];
                    });
  }
}

template <class S, class L>
void load_joints(const GroupContext<S>& group, Range batches) {
  const Workspace<S, L> space(group);
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    JointBatch<S, L>& j = joint_batch<S, L>(group, batch);
    const JointSource<S, L> source(group, batch);
    const JointBodies<S, L> bodies(group, space, batch);
    list_rows(j, group.joint_layouts[batch]);
    load_sides(space, j, source, bodies);
    if (((j.layout.locked | j.layout.driven) >> Coordinates<S>::distance) != 0) {
      j.measures = gather<L>([&](int lane) { return &source.specs[lane]->measures; });
    }

    const auto state = gather<L>([&](int lane) { return &source.joints[lane]->state; });
    j.twist = state.twist;
    j.coupled = state.coupled;
    j.coupled_mark = 0.0F;
    for (int i = 0; i < j.count; ++i) {
      j.shared.rows[i].impulse = group.substep * state.forces[j.coordinate[i]];
      j.step_impulses[i] = -j.shared.rows[i].impulse;  // Each substep adds that of the one before.
      if (j.is_pinned(i)) continue;
      j.drives[i].axis = gather<L>([&](int lane) { return &source.specs[lane]->axes[j.coordinate[i]]; });
    }

    aim(group, j, bodies, false);
    Duo<S, L> velocity = bodies.read(space.velocities);
    velocity.add(1.0F, j.response(j.carry));
    bodies.write_velocities(velocity);
    j.carry = {};
  }
}

template <class S, class L>
CAIRN_INLINE void solve_locks(JointBatch<S, L>& j, Duo<S, L>& velocity, const Softness& soft) {
  L wanted[Coordinates<S>::count];
  for (int i = 0; i < j.locks; ++i) {
    const JointRow<S, L>& row = j.shared.rows[i];
    wanted[i] = -(soft.mass_scale * row.jacobian.times(velocity) + soft.bias_rate * row.position);
  }
  Duo<S, L> impulse{};
  for (int i = 0; i < j.locks; ++i) {
    JointRow<S, L>& row = j.shared.rows[i];
    // A lock gives under loads from outside, and not under what the joint's own motors, springs and limits put on it.
    L load = row.impulse;
    for (int k = j.locks; k < j.count; ++k) load -= j.at(i, k) * j.shared.rows[k].impulse;
    L change = (soft.mass_scale - 1) * load;
    for (int k = 0; k < j.locks; ++k) change += j.at(i, k) * wanted[k];
    row.impulse += change;
    impulse.add(change, row.jacobian);
  }
  velocity.add(1.0F, j.response(impulse));
}

template <class S, class L>
CAIRN_INLINE void solve_drives(JointBatch<S, L>& j, Duo<S, L>& velocity, const Softness& soft, float h) {
  L speeds[Coordinates<S>::count];
  L changes[Coordinates<S>::count];
  for (int i = j.locks; i < j.count; ++i) speeds[i] = j.shared.rows[i].jacobian.times(velocity);
  j.working = L(0.0F) > 0.0F;
  for (int i = j.locks; i < j.count; ++i) {
    const JointRow<S, L>& row = j.shared.rows[i];
    const L yield = j.at(i, i);
    const L alone = speeds[i] - yield * row.impulse;
    const L speed = j.drives[i].solve({alone, yield}, row.position, soft, h);
    changes[i] = (speed - alone) * reciprocal_or_zero(yield) - row.impulse;
    for (int k = i + 1; k < j.count; ++k) speeds[k] += j.at(k, i) * changes[i];
    j.working = j.working | j.drives[i].is_working(speed);
  }
  Duo<S, L> impulse{};
  for (int i = 0; i < j.count; ++i) {
    L change = i < j.locks ? L(0.0F) : changes[i];
    for (int k = j.locks; k < j.count && i < j.locks; ++k) change += j.at(i, k) * changes[k];
    j.shared.rows[i].impulse += change;
    impulse.add(change, j.shared.rows[i].jacobian);
  }
  velocity.add(1.0F, j.response(impulse));
}

template <class S, class L>
void sweep_joints(const GroupContext<S>& group, Range batches) {
  const Workspace<S, L> space(group);
  const JointPass pass = group.joint_pass;
  const Softness soft = pass.pushes ? group.in_joints : Softness{};
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    JointBatch<S, L>& j = joint_batch<S, L>(group, batch);
    const JointBodies<S, L> bodies(group, space, batch);
    if (pass.first && !pass.pushes) aim(group, j, bodies, true);
    Duo<S, L> velocity = bodies.read(space.velocities);
    if (pass.first && pass.pushes) {
      velocity.add(1.0F, j.response(j.carry));
      for (int i = 0; i < j.count; ++i) j.step_impulses[i] += j.shared.rows[i].impulse;
      for (int i = j.locks; i < j.count; ++i) j.drives[i].begin(j.shared.rows[i].position, j.at(i, i), group.substep);
    }
    if (j.locks > 0) solve_locks(j, velocity, j.layout.direct ? Softness{} : soft);
    if (j.count > j.locks) solve_drives(j, velocity, soft, group.substep);
    bodies.write_velocities(velocity);
  }
}

/// A 2D hinge may have no row for its angle, which is then followed once a step.
template <class L>
CAIRN_INLINE L count_turns(const JointBatch<Space2, L>& j, const JointBodies<Space2, L>& bodies) {
  Gauge<Space2, L> angle;
  gauge_angles(bodies.place(0).rotation * j.sides[0].frame, bodies.place(1).rotation * j.sides[1].frame, 0, &angle);
  return unwound(angle.position, j.twist);
}

template <class S, class L>
void store_joints(const GroupContext<S>& group, Range batches) {
  const Workspace<S, L> space(group);
  const StepContext<S>& step = *group.step;
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    const JointBatch<S, L>& j = joint_batch<S, L>(group, batch);
    const JointSource<S, L> source(group, batch);
    JointStateRow<S, L> state{{}, j.twist, j.coupled, {}, {}};
    if constexpr (S::dimensions == 2) state.twist = count_turns(j, JointBodies<S, L>(group, space, batch));
    Duo<S, L> mean{};
    for (int i = 0; i < j.count; ++i) {
      const JointRow<S, L>& row = j.shared.rows[i];
      state.forces[j.coordinate[i]] = (1 / group.substep) * row.impulse;
      mean.add((1 / step.seconds) * (j.step_impulses[i] + row.impulse), row.jacobian);
    }
    state.force = mean.linear_b;
    state.torque = mean.angular_b - cross(j.shared.arms[1], mean.linear_b);

    const auto breaks = gather<L>([&](int lane) { return &source.specs[lane]->breaks; });
    const unsigned broken = bits((length_squared(state.force) > square(breaks.force)) |
                                 (length_squared(state.torque) > square(breaks.torque)));
    const unsigned working = j.count > j.locks ? bits(j.working) : 0;
    // A joint whose numbers overflowed starts afresh.
    const auto sound = abs(sum(std::bit_cast<std::array<L, sizeof(state) / sizeof(L)>>(state))) < 1e30F;
    state = map_parts<L>(
        state, [&](const L& part, int /*index*/) CAIRN_INLINE_LAMBDA { return select(sound, part + 0.0F, L(0.0F)); });

    const Index* slots = group.joints + batch * L::width;
    JointStateRow<S, float> idle;
    scatter<L>(state, [&](int lane) { return slots[lane] == none ? &idle : &source.joints[lane]->state; });
    for (int lane = 0; lane < L::width && slots[lane] != none; ++lane) {
      step.joint_outcomes[slots[lane]] = static_cast<std::uint8_t>((broken >> lane & 1) * joint_outcome::broken |
                                                                   (working >> lane & 1) * joint_outcome::working);
    }
  }
}

template <class S, class L>
GroupView<S> view_group(const GroupContext<S>& group) {
  const Workspace<S, L> space(group);
  return {space.velocities, space.starts, reinterpret_cast<float*>(group.joint_scratch),
          sizeof(JointBatch<S, L>) / sizeof(float), L::width};
}

}  // namespace cairn::wide
