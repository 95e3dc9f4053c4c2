// Bodies through a step in 3D: forces, motion, and the verdicts on sleep and bounds.
#pragma once

#include "solver/3d/inertia.hpp"
#include "solver/3d/workspace.hpp"

namespace cairn::space3 {

template <class L>
CAIRN_INLINE Vector3<L> capped(const Vector3<L>& v, const L& limit) {
  const L speed_squared = length_squared(v);
  const auto over = speed_squared > limit * limit;
  return any(over) ? select(over, (limit / sqrt(speed_squared)) * v, v) : v;
}

/// exp(-x), to second order and never negative.
template <class L>
CAIRN_INLINE L decay(const L& x) {
  return L(1.0F) / (1.0F + x + 0.5F * x * x);
}

/// Euler's equations by the implicit midpoint rule, which keeps both the energy and the size of the angular momentum.
template <class L>
CAIRN_INLINE Vector3<L> tumble(const BodyBatch<L>& body, const Vector3<L>& angular, float h) {
  constexpr int iterations = 4;
  const Matrix3<L> axes = to_matrix(body.rotation * body.axes);
  const Vector3<L> start = transpose_times(axes, angular);
  // The iteration converges only while a substep turns the body by well under a radian.
  const L half_step = min(L(0.5F * h), L(0.25F) / sqrt(length_squared(start) + 1e-12F));
  const Vector3<L> rate = half_step * body.gyroscopic;
  Vector3<L> half_change{};
  for (int i = 0; i < iterations; ++i) {
    const Vector3<L> middle = start + half_change;
    half_change = scale(rate, {middle.y * middle.z, middle.z * middle.x, middle.x * middle.y});
  }
  return angular + axes * (half_change + half_change);
}

template <class L>
CAIRN_INLINE void apply_forces(BodyBatch<L>& body, const Vector3<L>& linear, const Vector3<L>& angular, float h) {
  body.free_linear = capped(body.linear_decay * linear + body.linear_gain, body.max_linear_speed);
  body.free_angular = capped(body.angular_decay * angular + body.angular_gain, body.max_angular_speed);
  if (body.tumbles) body.free_angular = tumble(body, body.free_angular, h);
}

template <class L>
CAIRN_INLINE TwistRow<L> read_batch(const TwistRow<float>* rows, Index batch) {
  return gather<TwistRow, L>([&](int lane) { return rows + batch * L::width + lane; });
}

template <class L>
CAIRN_INLINE void write_batch(TwistRow<float>* rows, Index batch, const TwistRow<L>& twist) {
  scatter(twist, [&](int lane) { return rows + batch * L::width + lane; });
}

/// Idle lanes repeat the first body of their batch, and are never stored.
template <class L>
CAIRN_INLINE const AwakeBody<Space3>* source_of(const GroupContext<Space3>& group, Index batch, int lane) {
  const Index first = batch * L::width;
  if (first >= group.member_count) return group.guests + (first - group.member_count) + lane;
  const Index slot = group.members[first + lane];
  return group.step->bodies + (slot == none ? group.members[first] : slot);
}

template <class L>
void load_bodies(const GroupContext<Space3>& group, Range batches) {
  const Workspace<L> space(group);
  const StepContext<Space3>& step = *group.step;
  const float h = group.substep;
  const Vector3<L> gravity{step.gravity.x, step.gravity.y, step.gravity.z};
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    std::array<const AwakeBody<Space3>*, L::width> source;
    BodyStart* start = space.starts + batch * L::width;
    for (int lane = 0; lane < L::width; ++lane) {
      source[lane] = source_of<L>(group, batch, lane);
      start[lane].position = source[lane]->position;
      start[lane].frame = source[lane]->frame;
    }
    const auto frame = gather<FrameRow, L>([&](int lane) { return &source[lane]->frame; });
    const auto motion = gather<MotionRow, L>([&](int lane) { return &source[lane]->motion; });
    const auto load = gather<ForceRow, L>([&](int lane) { return &source[lane]->load; });
    const auto mass = gather<MassRow, L>([&](int lane) { return &source[lane]->mass; });
    const auto limits = gather<LimitRow, L>([&](int lane) { return &source[lane]->limits; });

    Symmetric3<L> inverse_inertia = world_inverse_inertia(frame.rotation, mass);
    const Vector3<L> free_turns = free_axes(load.flags, body_flag::lock_angular);
    if (any(min_component(free_turns) < 1.0F)) inverse_inertia = with_locks(inverse_inertia, free_turns);

    BodyBatch<L>& body = space.bodies[batch];
    const Vector3<L> acceleration = load.gravity_scale * gravity + mass.inverse_mass * load.force;
    body.linear_gain = h * scale(free_axes(load.flags, body_flag::lock_linear), acceleration);
    body.angular_gain = h * (inverse_inertia * load.torque);
    body.travel = body.turn = {};
    body.rotation = frame.rotation;
    body.linear_decay = decay(h * limits.linear_damping);
    body.angular_decay = decay(h * limits.angular_damping);
    const auto dynamic = has_flag(load.flags, body_flag::dynamic);
    const L world_linear = step.settings.max_linear_speed * step.tolerances.meter;
    body.max_linear_speed = select(dynamic, min(limits.max_linear_speed, world_linear), L(largest_float));
    body.max_angular_speed =
        select(dynamic, min(limits.max_angular_speed, L(step.settings.max_angular_speed)), L(largest_float));
    body.gyroscopic = limits.gyroscopic;
    body.axes = mass.axes;
    body.tumbles = any(max_component(abs(limits.gyroscopic)) > 0.0F);
    apply_forces(body, motion.linear, motion.angular, h);

    write_batch(space.velocities, batch, TwistRow<L>{body.free_linear, body.free_angular});
    scatter(InertiaRow<L>{inverse_inertia, mass.inverse_mass, load.flags},
            [&](int lane) { return &start[lane].inertia; });
    scatter(TwistRow<L>{motion.linear, motion.angular}, [&](int lane) { return &start[lane].velocity; });
    scatter(TwistRow<L>{body.linear_gain, body.angular_gain}, [&](int lane) { return &start[lane].gain; });
  }
}

/// A contact's rows are constant over a step. So warm-starting all of a body's contacts with their impulses of the
/// last substep adds just what those contacts added to its velocity then, and needs no sweep over them.
template <class L>
void accelerate_bodies(const GroupContext<Space3>& group, Range batches) {
  const Workspace<L> space(group);
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    BodyBatch<L>& body = space.bodies[batch];
    const TwistRow<L> velocity = read_batch<L>(space.velocities, batch);
    scatter(velocity, [&](int lane) { return &space.starts[batch * L::width + lane].velocity; });
    const Vector3<L> warm_linear = velocity.linear - body.free_linear;
    const Vector3<L> warm_angular = velocity.angular - body.free_angular;
    apply_forces(body, velocity.linear, velocity.angular, group.substep);
    write_batch(space.velocities, batch, TwistRow<L>{body.free_linear + warm_linear, body.free_angular + warm_angular});
  }
}

template <class L>
void move_bodies(const GroupContext<Space3>& group, Range batches) {
  const Workspace<L> space(group);
  const L h = group.substep;
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    BodyBatch<L>& body = space.bodies[batch];
    const TwistRow<L> velocity = read_batch<L>(space.velocities, batch);
    const Vector3<L> turn = h * capped(velocity.angular, body.max_angular_speed);
    body.travel += h * capped(velocity.linear, body.max_linear_speed);
    body.turn += turn;
    write_batch(space.shifts, batch, TwistRow<L>{body.travel, body.turn});

    // tan(θ/2) / θ, as a series.
    const L angle_squared = length_squared(turn);
    const Vector3<L> half = (0.5F + angle_squared * (1.0F / 24 + angle_squared * (1.0F / 240))) * turn;
    const Quaternion<L> turned = normalize(Quaternion<L>{half.x, half.y, half.z, 1.0F} * body.rotation);
    body.rotation = select(angle_squared > 0.0F, turned, body.rotation);
  }
}

template <class L>
void store_bodies(const GroupContext<Space3>& group, Range batches) {
  const Workspace<L> space(group);
  const StepContext<Space3>& step = *group.step;
  const L seconds = step.seconds;
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    std::array<const AwakeBody<Space3>*, L::width> source;
    for (int lane = 0; lane < L::width; ++lane) source[lane] = source_of<L>(group, batch, lane);
    const auto frame = gather<FrameRow, L>([&](int lane) { return &source[lane]->frame; });
    const auto limits = gather<LimitRow, L>([&](int lane) { return &source[lane]->limits; });
    const auto load = gather<ForceRow, L>([&](int lane) { return &source[lane]->load; });
    auto motion = gather<MotionRow, L>([&](int lane) { return &source[lane]->motion; });
    const BodyBatch<L>& body = space.bodies[batch];
    const TwistRow<L> velocity = read_batch<L>(space.velocities, batch);

    // A body whose numbers overflowed stays where it was, at rest.
    const auto sound = length_squared(velocity.linear) + length_squared(velocity.angular) +
                           length_squared(body.travel) + length_squared(body.turn) + length_squared(body.rotation) <
                       largest_float;
    const Vector3<L> zero{};
    motion.linear = canonical(select(sound, capped(velocity.linear, body.max_linear_speed), zero));
    motion.angular = canonical(select(sound, capped(velocity.angular, body.max_angular_speed), zero));
    const Quaternion<L> rotation = select(sound, body.rotation, frame.rotation);
    const Vector3<L> travel = select(sound, body.travel, zero);
    const L angle = select(sound, length(body.turn), L(0.0F));

    const L distance = length(travel);
    const L speed = length(motion.linear);
    const L spin = length(motion.angular);
    const L fastest = max(seconds * (speed + spin * limits.radius), distance + angle * limits.radius);
    const auto dynamic = has_flag(load.flags, body_flag::dynamic);
    const auto resting = fastest <= seconds * (step.settings.sleep_speed * step.tolerances.meter);
    motion.rest_time =
        select(resting & has_flag(load.flags, body_flag::can_sleep), motion.rest_time + seconds, L(0.0F));
    motion.clearance = canonical(motion.clearance - (distance + angle * frame.sweep_radius));

    const unsigned moved = bits(distance + angle > 0.0F);
    const unsigned near_bounds = bits(motion.clearance < seconds * (speed + spin * frame.sweep_radius));
    const auto long_enough = motion.rest_time > max(step.settings.sleep_time - 0.5F * step.seconds, 0.0F);
    const unsigned rested = bits((dynamic & long_enough) | ((!dynamic) & (speed + spin <= 0.0F)));

    const Vector3<L> origin_travel = travel + (rotate(frame.rotation, frame.center) - rotate(rotation, frame.center));
    const Vector3<L> axis = canonical(vector_part(rotation));
    struct Result {
      FrameRow<float> frame;
      MotionRow<float> motion;
      TwistRow<float> shift;
    };
    std::array<Result, L::width> results;
    scatter(FrameRow<L>{{axis.x, axis.y, axis.z, canonical(rotation.w)}, frame.center, frame.sweep_radius},
            [&](int lane) { return &results[lane].frame; });
    scatter(motion, [&](int lane) { return &results[lane].motion; });
    scatter(TwistRow<L>{canonical(origin_travel), zero}, [&](int lane) { return &results[lane].shift; });

    for (int lane = 0; lane < L::width; ++lane) {
      const Index slot = group.members[batch * L::width + lane];
      if (slot == none) break;
      AwakeBody<Space3>& out = step.bodies[slot];
      BodyMove& move = step.moves[slot];
      move.body = {out.index, out.generation, step.epoch};
      move.user_data = out.user_data;
      move.previous = {out.position, out.frame.rotation};
      out.position += to_double(results[lane].shift.linear);
      out.frame = results[lane].frame;
      out.motion = results[lane].motion;
      // Not chained: copying one to the other would wait for its stores to land.
      out.load.force = {};
      out.load.torque = {};
      move.pose = {out.position, out.frame.rotation};
      step.outcomes[slot] = static_cast<std::uint8_t>((moved >> lane & 1) * outcome::moved |
                                                      (near_bounds >> lane & 1) * outcome::near_bounds |
                                                      (rested >> lane & 1) * outcome::rested);
    }
  }
}

}  // namespace cairn::space3
