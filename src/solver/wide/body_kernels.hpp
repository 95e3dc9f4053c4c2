// Bodies through a step: semi-implicit Euler. In each substep,
//
//   v ← decay(h d_linear) v + h (g + F / m),   ω ← decay(h d_angular) ω + h I⁻¹ τ,
//
// where d is the damping. Both are capped at their greatest speeds, and then come the gyroscopic term and the warm
// start. After the constraints have pushed, the centre of mass moves by h v and the body turns by h ω.
#pragma once

#include "solver/wide/fast_rotation.hpp"
#include "solver/wide/workspace.hpp"

namespace cairn::wide {

/// rad in a substep. A joint could not tell a turn of over π from a shorter one the other way.
inline constexpr float max_jointed_turn = 3;

template <class Vector, class L>
CAIRN_INLINE Vector capped(const Vector& v, const L& limit) {
  const L speed_squared = length_squared(v);
  const auto over = speed_squared > limit * limit;
  return any(over) ? select(over, (limit / sqrt(speed_squared)) * v, v) : v;
}

/// exp(-x), to second order and never negative.
template <class L>
CAIRN_INLINE L decay(const L& x) {
  return L(1.0F) / (1.0F + x + 0.5F * x * x);
}

template <class S, class L>
CAIRN_INLINE void apply_forces(BodyBatch<S, L>& body, const Twist<S, L>& velocity, float h) {
  body.free_linear = capped(body.linear_decay * velocity.linear + body.linear_gain, body.max_linear_speed);
  body.free_angular = capped(body.angular_decay * velocity.angular + body.angular_gain, body.max_angular_speed);
  const AngularOf<S, L> steady = body.free_angular;
  body.gyroscopic_term.advance(body.rotation, body.free_angular, h);
  body.free_angular = select(body.turns_fast, steady, body.free_angular);
}

template <class L, class S>
CAIRN_INLINE Twist<S, L> read_batch(const Twist<S, float>* rows, Index batch) {
  return gather<L>([&](int lane) { return rows + batch * L::width + lane; });
}

template <class L, class S>
CAIRN_INLINE void write_batch(Twist<S, float>* rows, Index batch, const Twist<S, L>& twist) {
  scatter<L>(twist, [&](int lane) { return rows + batch * L::width + lane; });
}

template <class S, class L>
CAIRN_INLINE void publish_poses(const GroupContext<S>& group, const Workspace<S, L>& space, Index batch) {
  if (!group.has_joints) return;
  const BodyBatch<S, L>& body = space.bodies[batch];
  scatter<L>(PoseRow<S, L>{body.rotation, body.travel},
             [&](int lane) { return space.poses + batch * L::width + lane; });
}

/// The records of a batch of bodies. Idle lanes repeat the first body of their batch, and are never stored.
template <class S, class L>
struct BodySource {
  const AwakeBody<S>* bodies[L::width];

  CAIRN_INLINE BodySource(const GroupContext<S>& group, Index batch) {
    const Index first = batch * L::width;
    CAIRN_ASSERT(first < group.body_count && (first >= group.member_count || group.members[first] != none));
    for (int lane = 0; lane < L::width; ++lane) {
      if (first >= group.member_count) {
        bodies[lane] = group.body_copies + (first - group.member_count) + lane;
      } else {
        const Index slot = group.members[first + lane];
        bodies[lane] = group.step->bodies + (slot == none ? group.members[first] : slot);
      }
    }
  }

  template <class Row>
  CAIRN_INLINE Widen<Row, L> read(Row AwakeBody<S>::* row) const {
    return gather<L>([&](int lane) { return &(bodies[lane]->*row); });
  }
};

template <class S, class L>
void load_bodies(const GroupContext<S>& group, Range batches) {
  const Workspace<S, L> space(group);
  const StepContext<S>& step = *group.step;
  const float h = group.substep;
  const auto gravity = map_parts<L>(VectorOf<S, L>{}, [&](const L& /*zero*/, int axis) CAIRN_INLINE_LAMBDA {
    return L(component(step.gravity, axis));
  });
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    const BodySource<S, L> source(group, batch);
    BodyStart<S>* start = space.starts + batch * L::width;
    for (int lane = 0; lane < L::width; ++lane) {
      start[lane].position = source.bodies[lane]->position;
      start[lane].frame = source.bodies[lane]->frame;
    }
    const auto frame = source.read(&AwakeBody<S>::frame);
    const auto motion = source.read(&AwakeBody<S>::motion);
    const auto load = source.read(&AwakeBody<S>::load);
    const auto mass = source.read(&AwakeBody<S>::mass);
    const auto limits = source.read(&AwakeBody<S>::limits);
    const InertiaOf<S, L> inverse_inertia =
        inverse_inertia_of(mass, frame.rotation, free_axes<AngularOf<S, L>>(load.flags, body_flag::lock_angular));

    BodyBatch<S, L>& body = space.bodies[batch];
    const VectorOf<S, L> acceleration = load.gravity_scale * gravity + mass.inverse_mass * load.force;
    body.linear_gain = h * scale(free_axes<VectorOf<S, L>>(load.flags, body_flag::lock_linear), acceleration);
    body.angular_gain = h * (inverse_inertia * load.torque);
    body.travel = {};
    body.turn = {};
    body.rotation = frame.rotation;
    body.linear_decay = decay(h * limits.linear_damping);
    body.angular_decay = decay(h * limits.angular_damping);
    const auto dynamic = has_flag(load.flags, body_flag::dynamic);
    const L world_linear = step.settings.max_linear_speed * step.tolerances.meter;
    body.max_linear_speed = select(dynamic, min(limits.max_linear_speed, world_linear), L(largest_float));
    const L world_angular =
        select(has_flag(load.flags, body_flag::jointed), L(min(step.settings.max_angular_speed, max_jointed_turn / h)),
               L(step.settings.max_angular_speed));
    body.max_angular_speed = select(dynamic, min(limits.max_angular_speed, world_angular), L(largest_float));
    body.gyroscopic_term.load(mass, limits.gyroscopic);
    body.anisotropic = bits(has_flag(load.flags, body_flag::anisotropic));
    const Twist<S, L> velocity{motion.linear, motion.angular};
    body.fast_spin_squared = largest_float;
    if constexpr (S::dimensions == 3) {
      if (body.anisotropic != 0) body.fast_spin_squared = fast_spin_squared(mass, load.flags, step.seconds);
    }
    body.turns_fast = length_squared(velocity.angular) > body.fast_spin_squared;
    apply_forces(body, velocity, h);

    write_batch<L>(space.velocities, batch, {body.free_linear, body.free_angular});
    scatter<L>(InertiaRow<S, L>{inverse_inertia, mass.inverse_mass, {load.flags}},
               [&](int lane) { return &start[lane].inertia; });
    scatter<L>(velocity, [&](int lane) { return &start[lane].velocity; });
    scatter<L>(Twist<S, L>{body.linear_gain, body.angular_gain}, [&](int lane) { return &start[lane].gain; });
    publish_poses(group, space, batch);
  }
}

/// A contact's rows are constant over a step. So warm-starting all of a body's contacts with their impulses of the
/// last substep adds just what those contacts added to its velocity then, and needs no pass over them.
template <class S, class L>
void accelerate_bodies(const GroupContext<S>& group, Range batches) {
  const Workspace<S, L> space(group);
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    BodyBatch<S, L>& body = space.bodies[batch];
    const Twist<S, L> velocity = read_batch<L>(space.velocities, batch);
    scatter<L>(velocity, [&](int lane) { return &space.starts[batch * L::width + lane].velocity; });
    const Twist<S, L> warm{velocity.linear - body.free_linear, velocity.angular - body.free_angular};
    apply_forces(body, velocity, group.substep);
    write_batch<L>(space.velocities, batch, {body.free_linear + warm.linear, body.free_angular + warm.angular});
  }
}

/// Joints follow the bodies through a step, and would feed a gyroscope energy if its inertia stayed behind. Contacts
/// have taken their copies.
template <class S, class L>
CAIRN_INLINE void turn_inertia(const GroupContext<S>& group, const Workspace<S, L>& space, Index batch) {
  const unsigned anisotropic = space.bodies[batch].anisotropic;
  if (S::dimensions == 2 || !group.has_joints || anisotropic == 0) return;
  const BodySource<S, L> source(group, batch);
  const auto mass = source.read(&AwakeBody<S>::mass);
  const L flags = source.read(&AwakeBody<S>::load).flags;
  const InertiaOf<S, L> inverse_inertia = inverse_inertia_of(
      mass, space.bodies[batch].rotation, free_axes<AngularOf<S, L>>(flags, body_flag::lock_angular));
  // The others would change by their rounding, and only for the company that they have in a batch.
  InertiaRow<S, float> unwanted;
  scatter<L>(InertiaRow<S, L>{inverse_inertia, mass.inverse_mass, {flags}}, [&](int lane) {
    return (anisotropic >> lane & 1) != 0 ? &space.starts[batch * L::width + lane].inertia : &unwanted;
  });
}

/// Those that turn fast do so from `from`. One that has only now become fast has made this turn as the rest do.
template <class L>
void turn_fast_bodies(const GroupContext<Space3>& group, Index batch, const Quaternion<L>& from) {
  const Workspace<Space3, L> space(group);
  BodyBatch<Space3, L>& body = space.bodies[batch];
  const BodySource<Space3, L> source(group, batch);
  const auto mass = source.read(&AwakeBody<Space3>::mass);
  const Quaternion<L> start = source.read(&AwakeBody<Space3>::frame).rotation;
  const auto gyroscopic = max_component(abs(source.read(&AwakeBody<Space3>::limits).gyroscopic)) > 0.0F;
  Twist<Space3, L> velocity = read_batch<L>(space.velocities, batch);
  Vector3<L> angular = capped(with_same_energy(mass, start, from, velocity.angular), body.max_angular_speed);
  angular = select(body.turns_fast, angular, velocity.angular);
  body.rotation = select(body.turns_fast, from, body.rotation);
  rotate_freely(mass, body.turns_fast, gyroscopic, group.substep, body.rotation, angular);
  angular = with_same_energy(mass, body.rotation, start, angular);

  body.turns_fast = body.turns_fast | (length_squared(velocity.angular) > body.fast_spin_squared);
  body.free_angular = select(body.turns_fast, body.free_angular + (angular - velocity.angular), body.free_angular);
  velocity.angular = select(body.turns_fast, angular, velocity.angular);
  write_batch<L>(space.velocities, batch, velocity);
}

template <class S, class L>
void move_bodies(const GroupContext<S>& group, Range batches) {
  const Workspace<S, L> space(group);
  const L h = group.substep;
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    BodyBatch<S, L>& body = space.bodies[batch];
    const Twist<S, L> velocity = read_batch<L>(space.velocities, batch);
    const AngularOf<S, L> turn = h * capped(velocity.angular, body.max_angular_speed);
    body.travel += h * capped(velocity.linear, body.max_linear_speed);
    body.turn += turn;
    write_batch<L>(space.shifts, batch, {body.travel, body.turn});
    const RotationOf<S, L> from = body.rotation;
    body.rotation = after_turn<S, L>(from, turn);
    if constexpr (S::dimensions == 3) {
      if (any(body.turns_fast | (length_squared(velocity.angular) > body.fast_spin_squared)))
        turn_fast_bodies<L>(group, batch, from);
    }
    publish_poses(group, space, batch);
    turn_inertia(group, space, batch);
  }
}

}  // namespace cairn::wide
