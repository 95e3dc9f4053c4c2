// An engine and the shafts from it to a vehicle's wheels, and what the air and a rider do to its chassis.
//
// Wheel i spins at Ω_i, has an inverse inertia k_i, and gets an angular impulse τ_i from the shafts in each substep.
// Every shaft is a row over those spins, Ċ = Σ j_i Ω_i, whose impulse λ adds j_i λ to τ_i:
//
//   clutch:        j = s, the shares of the drive.   Ċ = Σ s_i Ω_i - ω / G,   K = Σ s_i² k_i + 1 / (I G²)
//   axle:          j = (1, -1) on its two wheels
//   center:        j = s / s_a on an axle of share s_a, and -s / (1 - s_a) on the rest
//   track:         all of a side's wheels at one speed, as a block
//   its steering:  j = (r, -l) on the mean spins of tracks that are to run at l : r. Then s = (l, r) / (l² + r²).
//
// The engine turns at ω, with an inertia I and a ratio G to the wheels. The rows are independent, so each one's λ can
// be read from the τ_i, and those are the whole warm start.
#pragma once

#include "cairn/drivetrain.hpp"
#include "solver/scalar/wheel.hpp"

namespace cairn {

inline constexpr float radians_of_rpm = pi / 30;

/// At full throttle.
inline float torque_at(const Engine& engine, float rpm) {
  const auto last = static_cast<float>(engine.torque_curve.size() - 1);
  const float place = last * clamp((rpm - engine.idle_rpm) / (engine.max_rpm - engine.idle_rpm), 0.0F, 1.0F);
  const auto below = static_cast<std::size_t>(min(place, last - 1));
  const float low = engine.torque_curve[below];
  return engine.max_torque * (low + (place - static_cast<float>(below)) * (engine.torque_curve[below + 1] - low));
}

template <class S>
class DrivetrainRows {
 public:
  ScalarEnds ends{none, none};
  const VehicleDef* def = nullptr;
  std::span<WheelRows<S>> wheels;

  float engine_speed = 0;  ///< rad/s, when the substep began.
  float ratio = 0;         ///< G. Zero while it is out of gear.
  float throttle = 0;
  float engagement = 0;               ///< Of the clutch, by its pedal.
  std::array<float, 2> tracks{1, 1};  ///< l and r

  ScalarRow<S> air;
  float air_force = 0;
  ScalarRow<S> lean;  ///< A spring and a damper, as a rider's balance.
  float lean_error = 0;
  float lean_stiffness = 0;
  float lean_damping = 0;

  template <class Visit>
  void for_each_row(Visit visit) {
    visit(air);
    visit(lean);
  }

  void start(PairVelocity<S, float>& velocity, float h) {
    air.set_impulse(velocity, h * air_force);
    burn(h);
  }

  void solve(PairVelocity<S, float>& velocity, const GroupContext<S>& group, bool pushes) {
    const float h = group.substep;
    if (pushes && lean_stiffness > 0)
      lean.set_impulse(velocity,
                       lean.damped(velocity, lean_stiffness * lean_error, lean_damping + h * lean_stiffness, h));
    if (pushes) return;
    for (Wheel& wheel : wheels) wheel.spin = wheel.rim_speed_after(h) * wheel.inverse_radius;
    solve_clutch(h);
    if (def->kind == VehicleKind::tracked) {
      solve_tracks(h);
    } else {
      solve_differentials(h);
    }
  }

  void move(const PairVelocity<S, float>& velocity, float h) { lean_error -= h * lean.speed(velocity); }

  void end_substep(const PairVelocity<S, float>& /*velocity*/, float h) {
    engine_speed = max(engine_speed_after(), def->engine.idle_rpm * radians_of_rpm);
    burn(h);
  }

 private:
  using Wheel = WheelRows<S>;

  [[nodiscard]] float track_of(const Wheel& wheel) const { return tracks[wheel.side_of_vehicle]; }

  /// The clutch's λ.
  [[nodiscard]] float output() const {
    float sum = 0;
    for (const Wheel& wheel : wheels) sum += track_of(wheel) * wheel.shaft_impulse();
    return sum;
  }

  [[nodiscard]] float load() const { return output() * (ratio == 0 ? 0 : 1 / ratio); }
  [[nodiscard]] float engine_speed_after() const { return engine_speed + (burnt_ - load()) / def->engine.inertia; }

  /// Finds the engine's own impulse in the coming substep.
  void burn(float h) {
    const Engine& engine = def->engine;
    const float rpm = engine_speed / radians_of_rpm;
    const float braking = engine.braking * rpm / engine.max_rpm;
    const float to_limit = engine.inertia * (engine.max_rpm * radians_of_rpm - engine_speed) + max(load(), 0.0F);
    burnt_ = max(min(h * (throttle * torque_at(engine, rpm) - (1 - throttle) * braking), to_limit), -h * braking);
  }

  /// Takes a row from the impulse that it `has` towards Ċ + `offset` = 0, within ±`most`.
  template <class Jacobian>
  static void solve_row(std::span<Wheel> some, Jacobian jacobian, float has, float most, float offset = 0,
                        float inverse_inertia = 0) {
    for (const Wheel& wheel : some) {
      offset += jacobian(wheel) * wheel.spin;
      inverse_inertia += square(jacobian(wheel) * wheel.inverse_radius) * wheel.rim_inverse_mass;
    }
    const float change = clamp(has - offset * reciprocal_or_zero(inverse_inertia), -most, most) - has;
    for (Wheel& wheel : some) {
      const float at_rim = jacobian(wheel) * wheel.inverse_radius * change;
      wheel.shaft += at_rim;
      wheel.spin += at_rim * wheel.rim_inverse_mass * wheel.inverse_radius;
    }
  }

  void solve_clutch(float h) {
    constexpr float closing_range = 0.2F;
    const Engine& engine = def->engine;
    float turning = 0;
    for (const Wheel& wheel : wheels)
      turning += ratio * track_of(wheel) * wheel.drive_share * wheel.rim_speed * wheel.inverse_radius;
    const float revs =
        (max(engine_speed, turning) / radians_of_rpm - engine.idle_rpm) / (engine.max_rpm - engine.idle_rpm);
    const float grip = engagement * clamp(revs / closing_range, 0.0F, 1.0F) * def->gearbox.clutch_strength;
    const float inverse = ratio == 0 ? 0 : 1 / ratio;
    const float scale = def->kind == VehicleKind::tracked ? 2 / (square(tracks[0]) + square(tracks[1])) : 1;
    solve_row(
        wheels, [&](const Wheel& wheel) { return scale * track_of(wheel) * wheel.drive_share; }, output(),
        h * grip * engine.max_torque * abs(ratio), -inverse * engine_speed_after(), square(inverse) / engine.inertia);
  }

  /// The most that it moves from one side to the other, while it carries `total`.
  [[nodiscard]] static float most_transfer(const Differential& differential, float total, float h) {
    if (differential.kind == DifferentialKind::fully_locked) return largest_float;
    if (differential.kind == DifferentialKind::open) return 0;
    return 0.5F * (abs(total) * (differential.bias - 1) / (differential.bias + 1) + h * differential.preload);
  }

  void solve_differentials(float h) {
    const float total = output();
    for (Wheel& first : wheels) {
      if (first.axle_size == 0) continue;
      const std::span<Wheel> axle(&first, first.axle_size);
      const auto wheels_in_it = static_cast<float>(axle.size());
      const float share = wheels_in_it * first.drive_share;
      const float torque = 0.5F * wheels_in_it * (first.shaft_impulse() + axle.back().shaft_impulse());
      if (share < 0.999F) {
        const std::array weights{1 / (share - 1), 1 / share};
        const auto jacobian = [&](const Wheel& wheel) {
          return wheel.drive_share * weights[&wheel >= &first && &wheel <= &axle.back() ? 1 : 0];
        };
        solve_row(wheels, jacobian, torque - share * total, most_transfer(def->center_differential, total, h));
      }
      if (axle.size() == 1) continue;
      solve_row(
          axle, [&](const Wheel& wheel) { return &wheel == &first ? 1.0F : -1.0F; },
          0.5F * (first.shaft_impulse() - axle.back().shaft_impulse()),
          most_transfer(def->axle_differential, torque, h));
    }
  }

  void solve_tracks(float h) {
    std::array<float, 2> mass{};
    std::array<float, 2> momentum{};
    for (const Wheel& wheel : wheels) {
      const float own = wheel.drive_share > 0 ? reciprocal_or_zero(wheel.rim_inverse_mass) : 0;
      mass[wheel.side_of_vehicle] += own;
      momentum[wheel.side_of_vehicle] += own * wheel.rim_speed_after(h);
    }
    // Both rows at once: the speeds in the ratio of the tracks that are nearest to those they have.
    const float speed = (tracks[0] * momentum[0] + tracks[1] * momentum[1]) *
                        reciprocal_or_zero(square(tracks[0]) * mass[0] + square(tracks[1]) * mass[1]);
    for (Wheel& wheel : wheels) {
      if (wheel.drive_share > 0)
        wheel.shaft +=
            (track_of(wheel) * speed - wheel.rim_speed_after(h)) * reciprocal_or_zero(wheel.rim_inverse_mass);
    }
  }

  float burnt_ = 0;
};

}  // namespace cairn
