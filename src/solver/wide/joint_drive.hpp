// Everything that acts on a joint coordinate C that is not locked: spring, motor, friction and limit.
//
// Each is a force that falls as the speed rises, so together with Ċ = u + K λ they have one solution. It is found in
// closed form, by nesting them, and the row keeps only the sum of their impulses. So a motor that is stalled against
// its limit winds nothing up.
//
//   spring       λ = -h (k (C - rest + θ h Ċ) + c (Ċ - rest_speed)), up to h · max_spring_force
//   friction     Ċ = 0, with |λ| ≤ h · friction
//   motor        Ċ = motor_speed, with |λ| ≤ h · max_motor_force
//   servo        Ċ = (1 - γ) r (motor_position - C) + γ u, with the same bound, and no faster than it can stop
//   soft limit   a second spring, on the distance beyond the limit, which only pushes back
//   hard limit   with x the room that is left, ẋ ≥ -x / h while x > 0, and else ẋ ≥ (1 - s) ẋ₀ - β x
//
// k and c are the stiffness and the damping. A servo's u has the spring and friction in it, and ẋ₀ has all but the
// limit. r is 1 / (4 h), and at most 30 per second. s and β are those of data/stiffness.hpp.
#pragma once

#include "solver/common/joint_records.hpp"
#include "solver/data/kernels.hpp"

namespace cairn::wide {

/// The most that a spring's (h ω)² = h² k K may be. A row may hold more than the two bodies in its K. Its warm start
/// then lags, and the spring is unstable above 2.
inline constexpr float max_stiffness = 1.2F;
/// γ. A servo is a soft constraint with s = 1 - γ and β = s r, and so a spring with (h ω)² = h r (1 - γ) / γ. As h r is
/// at most a quarter, that is at most 1.42, within the same bound of 2.
inline constexpr float servo_softness = 0.15F;

/// A row without its own impulse: `speed` is u, so an impulse λ gives it Ċ = u + K λ.
template <class L>
struct FreeRow {
  L speed;
  L inverse_effective_mass;
};

/// Over a substep, a spring gives the impulse `pull` - `drag` · speed.
template <class L>
struct SpringStep {
  L pull;
  L drag;

  /// θ = min(2 h² k K, 1). So a slack spring is taken explicitly, which keeps its energy, and it turns implicit before
  /// it could become unstable.
  static CAIRN_INLINE SpringStep of(L stiffness, L damping, const L& mass, const L& inverse_effective_mass,
                                    float stiffest, const L& stretch, const L& rest_speed, float h) {
    stiffness = min((h * mass) * stiffness, (stiffest / h) * reciprocal_or_zero(inverse_effective_mass));
    damping = (h * mass) * damping;
    const L implicit = min((2 * h) * stiffness * inverse_effective_mass, L(1.0F));
    return {damping * rest_speed - stiffness * stretch, damping + (h * implicit) * stiffness};
  }

  /// The row with this spring built in: K' = K / (1 + K drag), and u' = u + K' (pull - drag u).
  [[nodiscard]] CAIRN_INLINE FreeRow<L> on(const FreeRow<L>& row) const {
    const L inverse_effective_mass = row.inverse_effective_mass / (1.0F + row.inverse_effective_mass * drag);
    return {row.speed + inverse_effective_mass * (pull - drag * row.speed), inverse_effective_mass};
  }
};

/// An axis over one substep.
template <class L>
struct Drive {
  AxisRow<L> axis;
  SpringStep<L> spring;
  SpringStep<L> limit_spring;  ///< Of a soft limit.
  L overshoot;                 ///< How far it was beyond a soft limit when the substep began.
  L servo_speed;               ///< What a servo would have without a load or a bound.
  L least_speed;               ///< That the motor allows.
  L most_speed;
  /// The mass that a spring given by its frequency is for, or zero for the row's own. One that changed as the bodies
  /// moved would make energy.
  L spring_mass;
  L most_braking;  ///< A bound on the K that a servo brakes for, where it moves more than its own two bodies.
  float stiffest;  ///< The most that a spring's (h ω)² may be.

  CAIRN_INLINE void load(const AxisRow<L>& row) {
    axis = row;
    spring_mass = 0.0F;
    most_braking = largest_float;
    stiffest = max_stiffness;
  }

  /// Takes the position at which a substep begins.
  CAIRN_INLINE void begin(const L& position, const L& inverse_effective_mass, float h) {
    const L mass = select(spring_mass > 0.0F, spring_mass, reciprocal_or_zero(inverse_effective_mass));
    const auto mass_if = [&](int flag)
                             CAIRN_INLINE_LAMBDA { return select(has_flag(axis.flags, flag), mass, L(1.0F)); };
    spring = SpringStep<L>::of(axis.stiffness, axis.damping, mass_if(axis_flag::spring_per_mass),
                               inverse_effective_mass, stiffest, position - axis.rest, axis.rest_speed, h);
    overshoot = select(is_soft(), position - clamp(position, axis.low, axis.high), L(0.0F));
    limit_spring = SpringStep<L>::of(axis.limit_stiffness, axis.limit_damping, mass_if(axis_flag::limit_per_mass),
                                     inverse_effective_mass, stiffest, overshoot, 0.0F, h);

    // A servo slows in time to stop with half its force F, so Ċ² ≤ F K |error|, and closes the last of the way like a
    // damper.
    const L error = axis.motor_position - position;
    const L top = select(abs(axis.motor_speed) > 0.0F, abs(axis.motor_speed), L(largest_float));
    const L approach_speed =
        min(top, sqrt(min(axis.max_motor_force * min(inverse_effective_mass, most_braking), L(1e18F)) * abs(error)));
    const float rate = h < 1.0F / 120 ? 30 : 0.25F / h;
    const auto is_servo = has_flag(axis.flags, axis_flag::servo);
    servo_speed = rate * error;
    least_speed = select(is_servo, select(error < 0.0F, -approach_speed, L(-largest_float)), axis.motor_speed);
    most_speed = select(is_servo, select(error > 0.0F, approach_speed, L(largest_float)), axis.motor_speed);
  }

  /// What the motor aims at.
  [[nodiscard]] CAIRN_INLINE L wanted_speed() const { return clamp(servo_speed, least_speed, most_speed); }

  /// Whether a servo is held back by the distance that it needs to stop.
  [[nodiscard]] CAIRN_INLINE typename L::Mask is_braking() const {
    const L speed = abs(wanted_speed());
    return has_flag(axis.flags, axis_flag::servo) & (axis.max_motor_force > 0.0F) & (speed < abs(servo_speed)) &
           (abs(speed - abs(axis.motor_speed)) > 0.0F);
  }

  /// The motor's part of the row's impulse. It gives all that it has against a stop.
  [[nodiscard]] CAIRN_INLINE L motor_impulse(const L& impulse, const L& position, const L& speed, float h) const {
    constexpr float still = 1e-3F;
    const auto spring_impulse = [&](const SpringStep<L>& step)
                                    CAIRN_INLINE_LAMBDA { return step.pull - step.drag * speed; };
    const L soft_limit = spring_impulse(limit_spring);
    const L others = within_disc(spring_impulse(spring), h * axis.max_spring_force) +
                     select(soft_limit * overshoot < 0.0F, soft_limit, L(0.0F)) -
                     select(abs(speed) > still, select(speed > 0.0F, h * axis.friction, -h * axis.friction), L(0.0F));
    const L most = h * axis.max_motor_force;
    const auto stalls = [&](const L& room, const L& onward)
                            CAIRN_INLINE_LAMBDA { return (!is_soft()) & (room < 0.1F * still) & (onward > still); };
    const L lag = wanted_speed() - speed;
    return select(stalls(axis.high - position, lag), most,
                  select(stalls(position - axis.low, -lag), -most, within_disc(impulse - others, most)));
  }

  /// The speed that the row ends with. Beyond a hard limit it is a soft constraint, as a lock is.
  [[nodiscard]] CAIRN_INLINE L solve(const FreeRow<L>& row, const L& position, const Softness& soft, float h) const {
    L speed = driven(row, h);
    if (any(is_soft())) {
      const L soft_limited = driven(limit_spring.on(row), h);
      const auto both_ways = is_soft() & (axis.high <= axis.low);
      speed = select(both_ways, soft_limited,
                     select(overshoot < 0.0F, max(speed, soft_limited),
                            select(overshoot > 0.0F, min(speed, soft_limited), speed)));
    }
    const auto least = [&](const L& room, const L& unstopped) CAIRN_INLINE_LAMBDA {
      return select(room > 0.0F, (-1 / h) * room, (1 - soft.mass_scale) * unstopped - soft.bias_rate * room);
    };
    const L stopped = min(max(speed, least(position - axis.low, speed)), -least(axis.high - position, -speed));
    return select(is_soft(), speed, stopped);
  }

  /// Whether the motor or the damper keeps up a speed that it was asked for.
  [[nodiscard]] CAIRN_INLINE typename L::Mask is_working(const L& speed) const {
    const auto keeps = [&](const L& asked, const L& strength) CAIRN_INLINE_LAMBDA {
      return (strength > 0.0F) & (abs(asked) > 1e-3F) & (speed * asked > 0.1F * asked * asked);
    };
    return keeps(wanted_speed(), axis.max_motor_force) | keeps(axis.rest_speed, axis.damping);
  }

 private:
  [[nodiscard]] CAIRN_INLINE typename L::Mask is_soft() const { return has_flag(axis.flags, axis_flag::soft_limit); }

  [[nodiscard]] CAIRN_INLINE L driven(const FreeRow<L>& row, float h) const {
    const L speed = motored(spring.on(row), h);
    const auto capped = axis.max_spring_force < largest_float;
    if (!any(capped)) return speed;
    const L reach = row.inverse_effective_mass * (h * axis.max_spring_force);
    return select(capped,
                  clamp(speed, motored({row.speed - reach, row.inverse_effective_mass}, h),
                        motored({row.speed + reach, row.inverse_effective_mass}, h)),
                  speed);
  }

  [[nodiscard]] CAIRN_INLINE L motored(const FreeRow<L>& row, float h) const {
    const L reach = row.inverse_effective_mass * (h * axis.max_motor_force);
    const L friction_reach = row.inverse_effective_mass * (h * axis.friction);
    const auto braked = [&](const L& speed)
                            CAIRN_INLINE_LAMBDA { return speed - clamp(speed, -friction_reach, friction_reach); };
    const L wanted = clamp(servo_speed + servo_softness * (braked(row.speed) - servo_speed), least_speed, most_speed);
    return clamp(wanted, braked(row.speed - reach), braked(row.speed + reach));
  }
};

}  // namespace cairn::wide
