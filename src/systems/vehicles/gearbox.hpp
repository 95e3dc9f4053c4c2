// Which gear a vehicle is in. An automatic goes by its speed over the ground, so wheelspin cannot make it hunt.
#pragma once

#include "solver/scalar/drivetrain.hpp"

namespace cairn {

inline constexpr float long_since_shift = 10;

inline std::int32_t gear_count(const Gearbox& gearbox) {
  return static_cast<std::int32_t>(std::ranges::find(gearbox.ratios, 0.0F) - gearbox.ratios.begin());
}

/// Turns of the engine for each of the wheels.
inline float ratio_of(const Gearbox& gearbox, std::int32_t gear) {
  if (gear == 0) return 0;
  return gearbox.final_drive * (gear < 0 ? -gearbox.reverse : gearbox.ratios[static_cast<std::size_t>(gear - 1)]);
}

/// How a vehicle moves over its ground.
struct GroundSpeed {
  float forward = 0;
  float spin = 0;  ///< rad/s of a driven wheel that rolled with it.
  bool is_slow = false;
  float climbing_torque = 0;  ///< At the wheels, against the slope.
  float slowing = 0;          ///< rad/s² by which the slope takes that spin.
};

inline std::int32_t automatic_gear(const VehicleDef& def, const VehicleState& state, const GroundSpeed& speed) {
  // s. It keeps a gear this long after it has taken up the drive.
  constexpr float patience = 0.5F;
  const Gearbox& gearbox = def.gearbox;
  const float throttle = state.input.throttle;
  if (throttle < 0 && (speed.is_slow || speed.forward < 0)) return -1;
  if (speed.is_slow && throttle > 0 && state.gear > 1) return 1;
  if (state.gear <= 0) return state.gear == 0 || (throttle > 0 && (speed.is_slow || speed.forward > 0)) ? 1 : -1;
  if (state.since_shift < gearbox.shift_time + patience) return state.gear;

  const auto revs_in = [&](std::int32_t gear) {
    return speed.spin * ratio_of(gearbox, gear) / (def.engine.max_rpm * radians_of_rpm);
  };
  std::int32_t gear = state.gear;
  // Uphill, not into a gear that would then lose speed.
  const auto could_pull = [&](std::int32_t next) {
    const float ratio = abs(ratio_of(gearbox, next));
    const float rpm = (abs(speed.spin) - speed.slowing * gearbox.shift_time) * ratio / radians_of_rpm;
    return speed.slowing * gearbox.shift_time < 0.4F * abs(speed.spin) &&
           ratio * torque_at(def.engine, rpm) >= 1.25F * speed.climbing_torque;
  };
  while (gear < gear_count(gearbox) && revs_in(gear) > gearbox.shift_up &&
         (could_pull(gear + 1) || revs_in(gear) > 1.05F))
    ++gear;
  if (gear > state.gear) return gear;
  // Not into a gear that it would soon have to leave.
  while (gear > 1 && revs_in(gear) < gearbox.shift_down && revs_in(gear - 1) < 0.85F * gearbox.shift_up) --gear;
  return gear;
}

inline void change_gear(const VehicleDef& def, VehicleState& state, const GroundSpeed& speed, float seconds) {
  const std::int32_t gear = state.input.gear ? *state.input.gear : automatic_gear(def, state, speed);
  state.since_shift = min(state.since_shift + seconds, long_since_shift);
  if (gear != state.gear && state.gear != 0 && !speed.is_slow) state.since_shift = 0;
  state.gear = gear;
}

}  // namespace cairn
