// Bodies at the end of a step: their new poses, and the verdicts on sleep and bounds.
#pragma once

#include "solver/wide/body_kernels.hpp"

namespace cairn::wide {

/// What a step did to a batch of bodies.
template <class S, class L>
struct StepResult {
  FrameRow<S, L> frame;
  MotionRow<S, L> motion;
  VectorOf<S, L> origin_travel;
  unsigned moved;  ///< These hold a bit for each lane.
  unsigned near_bounds;
  unsigned rested;
  unsigned fast;
  unsigned deviated;
  unsigned overflowed;
};

/// How a batch of bodies has moved.
template <class S, class L>
struct StepMotion {
  Twist<S, L> velocity;
  RotationOf<S, L> rotation;
  Twist<S, L> shift;       ///< The travel of the centre of mass, and the turn.
  typename L::Mask sound;  ///< Its numbers did not overflow.
};

/// `read(row)` gives a row of the bodies as they began the step.
template <class S, class L, class Read>
CAIRN_INLINE StepResult<S, L> judge_step(const StepContext<S>& step, const Read& read, const StepMotion<S, L>& end) {
  const L seconds = step.seconds;
  const auto frame = read(&AwakeBody<S>::frame);
  const auto limits = read(&AwakeBody<S>::limits);
  const auto before = read(&AwakeBody<S>::motion);
  const L flags = read(&AwakeBody<S>::load).flags;
  MotionRow<S, L> motion{end.velocity.linear, end.velocity.angular};
  const VectorOf<S, L>& travel = end.shift.linear;
  const L angle = length(end.shift.angular);
  const L distance = length(travel);
  const L speed = length(motion.linear);
  const L spin = length(motion.angular);
  const L fastest = max(seconds * (speed + spin * limits.radius), distance + angle * limits.radius);
  const auto dynamic = has_flag(flags, body_flag::dynamic);
  const L sleep_speed = select(limits.sleep_speed < 0.0F, L(step.settings.sleep_speed), limits.sleep_speed);
  const L slow = sleep_speed * step.tolerances.meter;
  auto resting = fastest <= seconds * slow;
  // A body that trembles in place is at rest too. Its velocity is slow, or mostly new in each step.
  if (const auto nearly = (!resting) & (fastest <= 4 * seconds * slow); any(nearly)) {
    const L change = length(motion.linear - before.linear) + limits.radius * length(motion.angular - before.angular);
    resting = resting | (nearly & (speed + spin * limits.radius <= max(slow, 1.4F * change)));
  }
  motion.rest_time = select(resting & has_flag(flags, body_flag::can_sleep), before.rest_time + seconds, L(0.0F));
  const L surface_travel = distance + angle * frame.sweep_radius;
  motion.clearance = before.clearance - surface_travel;
  const auto long_enough = motion.rest_time > max(step.settings.sleep_time - 0.5F * step.seconds, 0.0F);

  const auto fast = dynamic & (surface_travel > limits.max_deviation);
  auto deviated = fast;
  if (any(deviated)) {
    // Contacts take a turn for a straight line, so even a predicted one strays by its square.
    const L stray_turn = length(end.shift.angular - seconds * before.angular) + 0.5F * angle * angle;
    const L deviation = length(travel - seconds * before.linear) + stray_turn * frame.sweep_radius;
    deviated = fast & (deviation > limits.max_deviation);
  }
  return {{canonical<L>(end.rotation), frame.center, frame.sweep_radius},
          canonical<L>(motion),
          canonical<L>(travel + (rotate(frame.rotation, frame.center) - rotate(end.rotation, frame.center))),
          bits(distance + angle > 0.0F),
          bits(motion.clearance < seconds * (speed + spin * frame.sweep_radius)),
          bits((dynamic & long_enough) | ((!dynamic) & (speed + spin <= 0.0F))),
          bits(fast),
          bits(deviated),
          bits(!end.sound)};
}

template <class S, class L>
CAIRN_INLINE StepMotion<S, L> motion_of(const GroupContext<S>& group, const BodySource<S, L>& source, Index batch) {
  const Workspace<S, L> space(group);
  const RotationOf<S, L> start = source.read(&AwakeBody<S>::frame).rotation;
  const BodyBatch<S, L>& body = space.bodies[batch];
  Twist<S, L> velocity = read_batch<L>(space.velocities, batch);  // NOLINT(misc-const-correctness): not in 3D
  if constexpr (S::dimensions == 3) {
    if (any(body.turns_fast)) {
      const Vector3<L> angular =
          with_same_energy(source.read(&AwakeBody<S>::mass), start, body.rotation, velocity.angular);
      velocity.angular = select(body.turns_fast, angular, velocity.angular);
    }
  }
  const Twist<S, L> shift = read_batch<L>(space.shifts, batch);

  // A body whose numbers overflowed stays where it was, at rest. A turn that overflowed is normalised to zero.
  const auto finite = length_squared(velocity.linear) + length_squared(velocity.angular) +
                          length_squared(shift.linear) + length_squared(shift.angular) + length_squared(body.rotation) <
                      largest_float;
  const auto sound = finite & (length_squared(body.rotation) > 0.5F);
  const Twist<S, L> zero{};
  // A bounce makes up its time at a speed that has not been capped.
  const VectorOf<S, L> travel =
      capped(select(sound, shift.linear, zero.linear), group.step->seconds * body.max_linear_speed);
  velocity = {select(sound, capped(velocity.linear, body.max_linear_speed), zero.linear),
              select(sound, capped(velocity.angular, body.max_angular_speed), zero.angular)};
  return {velocity, select(sound, body.rotation, start), {travel, select(sound, shift.angular, zero.angular)}, sound};
}

/// `slots` has one for each lane, or `none` from some lane on.
template <class S, class L>
CAIRN_INLINE void store_results(const StepContext<S>& step, const Index* slots, const StepResult<S, L>& step_result) {
  struct Result {
    FrameRow<S, float> frame;
    MotionRow<S, float> motion;
    Twist<S, float> shift;
  };
  std::array<Result, L::width> results;
  scatter<L>(step_result.frame, [&](int lane) { return &results[lane].frame; });
  scatter<L>(step_result.motion, [&](int lane) { return &results[lane].motion; });
  scatter<L>(Twist<S, L>{step_result.origin_travel}, [&](int lane) { return &results[lane].shift; });

  for (int lane = 0; lane < L::width && slots[lane] != none; ++lane) {
    const Index slot = slots[lane];
    AwakeBody<S>& out = step.bodies[slot];
    BasicBodyMove<S>& move = step.moves[slot];
    move.body = {out.index, out.generation, step.epoch};
    move.user_data = out.user_data;
    move.previous = {out.position, out.frame.rotation};
    out.position += to_double(results[lane].shift.linear);
    out.frame = results[lane].frame;
    if ((step_result.rested >> lane & 1) != 0) step.earlier_velocities[slot] = {out.motion.linear, out.motion.angular};
    out.motion = results[lane].motion;
    out.load.force = {};
    out.load.torque = {};
    move.pose = {out.position, out.frame.rotation};
    step.outcomes[slot] = static_cast<std::uint8_t>((step_result.moved >> lane & 1) * outcome::moved |
                                                    (step_result.near_bounds >> lane & 1) * outcome::near_bounds |
                                                    (step_result.rested >> lane & 1) * outcome::rested |
                                                    (step_result.fast >> lane & 1) * outcome::fast |
                                                    (step_result.deviated >> lane & 1) * outcome::deviated |
                                                    (step_result.overflowed >> lane & 1) * outcome::overflowed);
  }
}

template <class S, class L>
void store_bodies(const GroupContext<S>& group, Range batches) {
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    const BodySource<S, L> source(group, batch);
    const auto read = [&](auto row) CAIRN_INLINE_LAMBDA { return source.read(row); };
    store_results(*group.step, group.members + batch * L::width,
                  judge_step(*group.step, read, motion_of(group, source, batch)));
  }
}

}  // namespace cairn::wide
