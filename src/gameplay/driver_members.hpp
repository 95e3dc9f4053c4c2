// The members of a driver and of its event queue.
#pragma once

#include <limits>

#include "base/platform.hpp"
#include "gameplay/driver_state.hpp"

namespace cairn {

inline Status check(const Timing& timing) {
  const StandardFloats floats;
  if (!in_range(timing.step_seconds, double{1e-6F}, 1)) return invalid("a step must last from 1e-6 to 1 seconds");
  if (!in_range(timing.blend_seconds, 0, 60) || !in_range(timing.max_blend_distance, 0, largest_float))
    return invalid("blend_seconds must be from 0 to 60, and max_blend_distance finite and not negative");
  const double steps = timing.max_frame_seconds / timing.step_seconds;
  return require(steps > 0 && in_range(Accumulator::without_rounding(steps), 1, Accumulator::max_steps),
                 "max_frame_seconds must be from one step to 10,000 steps");
}

template <class Space>
BasicDriver<Space>::BasicDriver(BasicWorld<Space>& world, const Timing& timing) {
  failure_ = reported(follow(world, timing), "Driver");
}

template <class Space>
BasicDriver<Space>::~BasicDriver() {
  if (state() != nullptr) state()->detach();
}

template <class Space>
Status BasicDriver<Space>::follow(BasicWorld<Space>& world, const Timing& timing) {
  if (const Status validity = first_failure({world.status(), check(timing)}); !validity.ok()) return validity;
  if (Core<Space>::of(world)->watcher != nullptr) return invalid("the world already has a driver");
  if (!detail::DriverState<Space>::create(world, events_.state_)) return out_of_memory;
  timing_ = timing;
  state()->blending.set_timing(timing);
  failure_ = {};
  return {};
}

template <class Space>
Status BasicDriver<Space>::status() const {
  if (state() != nullptr) return {};
  return failure_.ok() ? Status{ErrorCode::not_ready, "the driver's world is gone"} : failure_;
}

template <class Space>
Status BasicDriver<Space>::begin_frame(double seconds) {
  if (state() == nullptr) return status();
  const StandardFloats floats;
  if (in_frame_ || state()->core().is_in_callback()) {
    return {ErrorCode::world_locked, "a frame cannot be run from the hook, the contact filter or a query's predicate"};
  }
  if (!in_range(seconds, 0, std::numeric_limits<double>::max())) {
    return invalid("a frame's time must be finite and not negative");
  }
  if (!state()->forces.begin_frame(state()->world())) return out_of_memory;
  state()->accumulator.begin_frame(seconds, timing_);
  state()->step_seconds = static_cast<float>(timing_.step_seconds);
  state()->steps_taken = 0;
  state()->blending.begin_frame(state()->bodies(), seconds);
  in_frame_ = true;
  return {};
}

template <class Space>
bool BasicDriver<Space>::is_step_due() const {
  return state() != nullptr && state()->accumulator.is_step_due();
}

template <class Space>
Status BasicDriver<Space>::take_step() {
  detail::DriverState<Space>& driver = *state();
  {
    const StandardFloats floats;
    driver.forces.give(driver.world(), driver.accumulator.take_step());
  }
  const Status outcome = driver.world().step(driver.step_seconds);
  if (outcome.ok()) ++driver.steps_taken;
  return outcome;
}

template <class Space>
void BasicDriver<Space>::end_frame() {
  const StandardFloats floats;
  in_frame_ = false;
  if (state() == nullptr) return;
  state()->forces.end_frame(state()->accumulator.end_frame());
  state()->blending.end_frame(state()->bodies());
}

template <class Space>
float BasicDriver<Space>::alpha() const {
  const StandardFloats floats;
  return state() != nullptr ? state()->accumulator.alpha() : 0;
}

template <class Space>
std::uint32_t BasicDriver<Space>::steps_in_last_frame() const {
  return state() != nullptr ? state()->steps_taken : 0;
}

template <class Space>
Status BasicDriver<Space>::reset_accumulator() {
  if (state() == nullptr) return reported(status());
  state()->accumulator = {};
  state()->forces.clear();
  return {};
}

template <class Space>
Status BasicDriver<Space>::set_timing(const Timing& timing) {
  const Status validity = first_failure({status(), check(timing)});
  if (!validity.ok()) return reported(validity);
  timing_ = timing;
  state()->blending.set_timing(timing);
  return {};
}

template <class Space>
auto BasicDriver<Space>::interpolated_pose(BodyId body) const -> Result<Pose> {
  Pose pose;
  if (const Status outcome = interpolated_poses({&body, 1}, {&pose, 1}); !outcome.ok()) return outcome;
  return pose;
}

template <class Space>
Status BasicDriver<Space>::interpolated_poses(std::span<const BodyId> bodies, std::span<Pose> out) const {
  if (state() == nullptr) return reported(status());
  const Bodies<Space>& system = state()->bodies();
  if (const Status validity = check_bulk_read(system.pipeline, bodies, out.size()); !validity.ok())
    return reported(validity);
  const StandardFloats floats;
  const float share = alpha();
  std::ranges::transform(bodies, out.begin(),
                         [&](BodyId body) { return state()->blending.drawn_pose(system, body, share); });
  return {};
}

template <class Space>
std::size_t BasicEventQueue<Space>::size() const {
  return state_ != nullptr ? state_->backlog.size() : 0;
}

template <class Space>
auto BasicEventQueue<Space>::pop() -> std::optional<Event> {
  return state_ != nullptr ? state_->backlog.pop(state_->world()) : std::nullopt;
}

template <class Space>
void BasicEventQueue<Space>::clear() {
  if (state_ != nullptr) state_->backlog.clear();
}

}  // namespace cairn
