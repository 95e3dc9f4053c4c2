// A drivetrain's definition and state: their ids in files, and their limits.
#pragma once

#include "pipeline/checks.hpp"
#include "systems/vehicles/gearbox.hpp"
#include "systems/vehicles/vehicles.hpp"

namespace cairn {

template <class V>
void fields(V& v, Engine& x) {
  v(1, "engine", x.max_torque);
  v(2, "engine", x.torque_curve);
  v(3, "engine", x.idle_rpm);
  v(4, "engine", x.max_rpm);
  v(5, "engine", x.inertia);
  v(6, "engine", x.braking);
}

template <class V>
void fields(V& v, Gearbox& x) {
  v(1, "gearbox", x.ratios);
  v(2, "gearbox", x.reverse);
  v(3, "gearbox", x.final_drive);
  v(4, "gearbox", x.shift_time);
  v(5, "gearbox", x.shift_up);
  v(6, "gearbox", x.shift_down);
  v(7, "gearbox", x.clutch_strength);
}

template <class V>
void fields(V& v, Differential& x) {
  v(1, "differential", x.kind);
  v(2, "differential", x.bias);
  v(3, "differential", x.preload);
}

template <class V>
void fields(V& v, VehicleDef& x) {
  v(1, "vehicle_kind", x.kind);
  v(2, "engine", x.engine);
  v(3, "gearbox", x.gearbox);
  v(4, "differential", x.axle_differential);
  v(5, "differential", x.center_differential);
  v(6, "max_steering", x.max_steering);
  v(7, "steering_rate", x.steering_rate);
  v(8, "ackermann", x.ackermann);
  v(9, "max_lean", x.max_lean);
  v(10, "brake_force", x.brake_force);
  v(11, "handbrake_force", x.handbrake_force);
  v(12, "anti_lock", x.anti_lock);
  v(13, "drag", x.drag);
  v(14, "downforce", x.downforce);
  v(15, "traction_control", x.traction_control);
}

template <class V>
void fields(V& v, VehicleInput& x) {
  v(1, "throttle", x.throttle);
  v(2, "brake", x.brake);
  v(3, "steering", x.steering);
  v(4, "handbrake", x.handbrake);
  v(5, "clutch", x.clutch);
  v(6, "gear", x.gear);
}

template <class V>
void fields(V& v, VehicleState& x) {
  v(1, "input", x.input);
  v(2, "rpm", x.rpm);
  v(3, "gear", x.gear);
  v(4, "gear", x.since_shift);
  v(5, "steering", x.steering);
}

template <class V>
void fields(V& v, DrivetrainRecord& x) {
  v(1, "vehicle", x.body);
  v(2, "vehicle", x.def);
  v(3, "vehicle", x.state);
}

inline constexpr float most_rpm = 1e6F;

inline Status check(const Engine& engine) {
  return first_failure({
      require(in_range(engine.max_torque, 0, force_limit) && in_range(engine.braking, 0, force_limit),
              "an engine's max_torque and braking must be from 0 to 1e24"),
      require(std::ranges::all_of(engine.torque_curve, [](float share) { return in_range(share, 0, 1); }),
              "each share of a torque curve must be from 0 to 1"),
      require(engine.idle_rpm >= 0 && in_range(engine.max_rpm, engine.idle_rpm + 1, most_rpm),
              "an engine's idle_rpm must not be negative, and its max_rpm must be from one more than that to 1e6"),
      require(in_range(engine.inertia, 1e-12F, force_limit), "an engine's inertia must be from 1e-12 to 1e24"),
  });
}

inline Status check(const Gearbox& gearbox) {
  const auto is_ratio = [](float ratio) { return in_range(ratio, 1e-3F, 1e4F); };
  const std::span<const float> all(gearbox.ratios);
  const auto gears = all.first(static_cast<std::size_t>(gear_count(gearbox)));
  return first_failure({
      require(!gears.empty() && std::ranges::all_of(gears, is_ratio) && is_ratio(gearbox.reverse) &&
                  is_ratio(abs(gearbox.final_drive)),
              "a gearbox needs a first gear, and each of its ratios must be from 0.001 to 10,000"),
      require(std::ranges::is_sorted(gears, std::ranges::greater{}) &&
                  std::ranges::all_of(all.subspan(gears.size()), [](float ratio) { return ratio == 0; }),
              "a gearbox's ratios must not rise from gear to gear, or go on after a zero"),
      require(in_range(gearbox.shift_time, 0, 5), "a shift must take from 0 to 5 seconds"),
      require(in_range(gearbox.shift_up, 0, 1) && in_range(gearbox.shift_down, 0, gearbox.shift_up),
              "shift_up must be from 0 to 1, and shift_down from 0 to that"),
      require(in_range(gearbox.clutch_strength, 0, 1e3F), "a clutch's strength must be from 0 to 1,000"),
  });
}

inline Status check(const Differential& differential) {
  return first_failure({
      require(differential.kind <= DifferentialKind::fully_locked, "unknown kind of differential"),
      require(in_range(differential.bias, 1, max_coefficient) && in_range(differential.preload, 0, force_limit),
              "a differential's bias must be from 1 to 1e9, and its preload from 0 to 1e24"),
  });
}

inline Status check(const VehicleDef& def) {
  return first_failure({
      require(def.kind <= VehicleKind::tracked, "unknown kind of vehicle"),
      check(def.engine),
      check(def.gearbox),
      check(def.axle_differential),
      check(def.center_differential),
      require(in_range(def.max_steering, 0, 1.5F) && in_range(def.max_lean, 0, 1.2F),
              "a vehicle's max_steering must be from 0 to 1.5 radians, and its max_lean from 0 to 1.2"),
      require(in_range(def.steering_rate, 1e-3F, max_coefficient), "a steering rate must be from 0.001 to 1e9"),
      require(in_range(def.ackermann, 0, 1), "a vehicle's ackermann must be from 0 to 1"),
      require(in_range(def.brake_force, 0, 0.5F * force_limit) && in_range(def.handbrake_force, 0, 0.5F * force_limit),
              "a vehicle's brake forces must be from 0 to 5e23"),
      require(in_range(def.drag, 0, max_coefficient) && is_within(def.downforce, max_coefficient),
              "a vehicle's drag must be from 0 to 1e9, and its downforce within 1e9"),
  });
}

inline Status check_gear(std::int32_t gear, const Gearbox& gearbox) {
  return require(gear >= -1 && gear <= gear_count(gearbox), "the gearbox has no such gear");
}

inline Status check(const VehicleState& state, const Gearbox& gearbox) {
  const VehicleInput& input = state.input;
  return first_failure({
      require(is_within(input.throttle, 1) && is_within(input.steering, 1) && is_within(state.steering, 1),
              "a throttle and a steering must be from -1 to 1"),
      require(in_range(input.brake, 0, 1) && in_range(input.handbrake, 0, 1) && in_range(input.clutch, 0, 1),
              "a brake, a handbrake and a clutch must be from 0 to 1"),
      check_gear(input.gear.value_or(0), gearbox),
      check_gear(state.gear, gearbox),
      require(in_range(state.rpm, 0, most_rpm) && in_range(state.since_shift, 0, long_since_shift),
              "an engine's rpm must be from 0 to 1e6, and the time since a shift from 0 to 10"),
  });
}

inline Status check(const DrivetrainRecord& record) {
  return first_failure({check(record.def), check(record.state, record.def.gearbox)});
}

}  // namespace cairn
