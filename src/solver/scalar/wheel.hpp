// A cast wheel between its ground a and its chassis b. It has three rows, J = L(r_a, r_b, e) at the point of contact,
// with e the ground's normal, the forward direction and the side direction. The wheel is no body: its rim has a speed w
// and an inverse mass K_w = radius² / inertia.
//
// Suspension. With x the extension and c the cosine between the suspension and the normal, ẋ = Ċ / c. The normal
// impulse is the greatest of zero, the spring's and the bump stop's:
//
//   spring:      λ' = h (F / c - (damping + h k) Ċ' / c²),   with F `spring_force` and k `effective_stiffness`
//   bump stop:   a speculative, soft contact with C = c x, as in wide/contact_solve.hpp
//
// Tyre. With D the drive's impulse, B the most that the brake and rolling resistance give, and N the normal impulse:
//
//   forward:   Ċ' = w',   w' = w + K_w (D - λ') less up to K_w B towards zero
//   side:      λ' = -cornering_stiffness · N Ċ' / |w|
//   both:      |λ'| ≤ μ f N
//
// The grip f falls past its peak. With s the length of the slip, each part over its `peak_slip` times the wheel's
// speed,
//
//   f = sliding + (1 - sliding) / (1 + (max(s, 1) - 1)² / 4).
//
// Like the friction of contacts, tyres are solved only in the iterations that relax.
// Spin, brake and tyre are solved together in closed form: iterated in turn, a light wheel would never pass its brake's
// force on to a heavy car.
#pragma once

#include "cairn/vehicles.hpp"
#include "solver/scalar/row.hpp"

namespace cairn {

template <class S>
struct WheelRows {
  ScalarEnds ends{none, none};
  ScalarRow<S> normal;  ///< All three are zero in the air, and so is `side` in 2D.
  ScalarRow<S> forward;
  ScalarRow<S> side;
  Vec2 turning;  ///< Forward and to the side: the A of wide/contact_turning.hpp.

  float extension = 0;  ///< From the stop down to where the tyre meets the ground. It may be past `travel`.
  float travel = 0;
  float normal_cosine = 1;  ///< The cosine between the suspension and the ground's normal.
  float stiffness = 0;
  float damping = 0;
  Index partner = none;  ///< The wheel at the far end of its anti-roll bar.
  float bar_stiffness = 0;
  float spring_force = 0;         ///< Of the spring and the bars, when the substep began.
  float effective_stiffness = 0;  ///< How fast that falls as the wheel extends.
  bool touches = false;           ///< When the substep began.

  float rim_speed = 0;         ///< When the substep began.
  float rim_inverse_mass = 0;  ///< The speed that a unit impulse gives the rim.
  float max_rim_speed = 0;
  float rolled = 0;  ///< m, in this step.
  WheelInput input;
  float static_friction = 0;
  float sliding_friction = 0;
  float rolling_resistance = 0;
  float cornering_stiffness = 0;
  float load = 0;  ///< These forces come in from the last step, and go out to the next.
  Vec2 tire_force;
  Vec2 slip;
  std::array<Grip, 2> grips;
  float grip = 1;  ///< f, from the slip of the last substep.

  // Its part in a drivetrain.
  float radius = 0;
  float inverse_radius = 0;
  float spin = 0;         ///< As its drivetrain expects it to end the substep.
  float shaft_force = 0;  ///< At the rim. It too comes in and goes out.
  float shaft = 0;        ///< Its impulse in this substep.
  float drive_share = 0;
  float anti_lock_force = 0;  ///< The part of its brake that gives way before it locks.
  Index side_of_vehicle = 0;
  Index axle_size = 0;  ///< Of the driven axle that it is the first wheel of.

  [[nodiscard]] float shaft_impulse() const { return shaft * radius; }

  /// At the end of this substep.
  [[nodiscard]] float rim_speed_after(float h) const {
    const float unbraked = rim_speed + rim_inverse_mass * (drive_impulse(h) - forward.impulse);
    const float braking = rim_inverse_mass * brake_impulse(h);
    return unbraked - clamp(unbraked, -braking, braking);
  }

  [[nodiscard]] float compression() const { return travel - clamp(extension, 0.0F, travel); }

  template <class Visit>
  void for_each_row(Visit visit) {
    for (ScalarRow<S>* row : {&normal, &forward, &side}) visit(*row);
  }

  void start(PairVelocity<S, float>& velocity, float h) {
    normal.set_impulse(velocity, h * load);
    forward.set_impulse(velocity, h * tire_force.x);
    side.set_impulse(velocity, h * tire_force.y);
    shaft = h * shaft_force;
    follow_ground(0.5F * h);
  }

  void solve(PairVelocity<S, float>& velocity, const GroupContext<S>& group, bool pushes) {
    if (normal.inverse_effective_mass == 0) return;
    normal.set_impulse(
        velocity, max(max(spring_impulse(velocity, group.substep), bump_stop_impulse(velocity, group, pushes)), 0.0F));
    if (pushes) return;
    const bool slides = length(slip) > group.step->tolerances.slip_speed;
    grip = slides ? grip_in_slide(group.step->tolerances.meter) : 1;
    const Vec2 impulse =
        tire_impulse(velocity, grip * (slides ? sliding_friction : static_friction) * normal.impulse, group.substep);
    forward.set_impulse(velocity, impulse.x);
    side.set_impulse(velocity, impulse.y);
  }

  void move(const PairVelocity<S, float>& velocity, float h) {
    extension += h * normal.speed(velocity) / normal_cosine;
  }

  void end_substep(const PairVelocity<S, float>& velocity, float h) {
    rim_speed = rim_speed_after(h);
    shaft_force = shaft / h;
    rolled += h * rim_speed;
    load = normal.impulse / h;
    tire_force = {forward.impulse / h, side.impulse / h};
    slip = {forward.speed(velocity) - rim_speed, side.speed(velocity)};
    follow_ground(h);
  }

 private:
  void follow_ground(float time) {
    forward.speed_offset += time * turning.x;
    side.speed_offset += time * turning.y;
  }

  [[nodiscard]] float drive_impulse(float h) const {
    const float reach = max_rim_speed - (input.drive < 0 ? -rim_speed : rim_speed);
    const float most = max(reach * reciprocal_or_zero(rim_inverse_mass) + abs(forward.impulse), 0.0F);
    return clamp(h * input.drive, -most, most) + shaft;
  }

  /// An anti-lock brake takes what the side force leaves of the tyre's grip, with that of its shaft, and lets go of a
  /// wheel that has begun to skid.
  [[nodiscard]] float brake_impulse(float h) const {
    const float plain = h * (input.brake - anti_lock_force) + rolling_resistance * normal.impulse;
    if (anti_lock_force == 0) return plain;
    const float limit = grip * sliding_friction * normal.impulse;
    const float spare = sqrt(max(square(limit) - square(h * tire_force.y), square(0.5F * limit)));
    const float way = rim_speed + slip.x < 0 ? -1 : 1;
    const float skid = max(way * slip.x - 0.03F * abs(rim_speed), 0.0F) * reciprocal_or_zero(rim_inverse_mass);
    const float most = (abs(rim_speed) > 0 || slip.x != 0 ? spare + way * shaft - 0.5F * skid : limit);
    return plain + clamp(most, 0.0F, h * anti_lock_force);
  }

  /// Below a walking pace, a slip counts as it would at that pace.
  [[nodiscard]] float grip_in_slide(float meter) const {
    const float pace = max(max(abs(rim_speed), abs(rim_speed + slip.x)), 2 * meter);
    const Vec2 past{slip.x / (grips[0].peak_slip * pace), slip.y / (grips[1].peak_slip * pace)};
    const float size = length(past);
    if (!(size > 1)) return 1;
    const float sliding = grips[0].sliding + square(past.y / size) * (grips[1].sliding - grips[0].sliding);
    return sliding + (1 - sliding) / (1 + 0.25F * square(size - 1));
  }

  [[nodiscard]] float spring_impulse(const PairVelocity<S, float>& velocity, float h) const {
    return touches ? normal.damped(velocity, spring_force / normal_cosine,
                                   (damping + h * effective_stiffness) / (normal_cosine * normal_cosine), h)
                   : 0;
  }

  [[nodiscard]] float bump_stop_impulse(const PairVelocity<S, float>& velocity, const GroupContext<S>& group,
                                        bool pushes) const {
    const float gap = extension * normal_cosine;
    const float free = normal.free_speed(velocity);
    if (gap > 0) return -(free + gap / group.substep) / normal.inverse_effective_mass;
    const Softness soft = pushes ? group.against_immovable : Softness{};
    return (min(-soft.bias_rate * gap, group.step->tolerances.push_speed) - soft.mass_scale * free) /
           normal.inverse_effective_mass;
  }

  /// The forward impulse is the one that stops the tyre, -u / K, clamped to what the brake can hold:
  /// (w + K_w D - u ± K_w B) / (K + K_w). The side impulse is -u / (K + |w| / (cornering_stiffness · N)).
  ///
  /// Sliding adds one compliance to the K of both rows, which makes the impulse oppose the slip exactly. Newton's
  /// method on 1 / |λ| finds the one that brings it onto the friction circle.
  [[nodiscard]] Vec2 tire_impulse(const PairVelocity<S, float>& velocity, float limit, float h) const {
    constexpr int iterations = 4;
    if (!(limit > 0)) return {};
    const Vec2 free{forward.free_speed(velocity), side.free_speed(velocity)};
    const float overrun = rim_speed + rim_inverse_mass * drive_impulse(h) - free.x;
    const float braking = rim_inverse_mass * brake_impulse(h);
    const float side_inverse_effective_mass =
        side.inverse_effective_mass + abs(rim_speed) * reciprocal_or_zero(cornering_stiffness * normal.impulse);
    Vec2 impulse;
    float sliding = 0;
    for (int i = 0; i < iterations; ++i) {
      const float locked_mass = reciprocal_or_zero(forward.inverse_effective_mass + sliding);
      const float rolling_mass = reciprocal_or_zero(forward.inverse_effective_mass + rim_inverse_mass + sliding);
      const float side_mass = reciprocal_or_zero(side_inverse_effective_mass + sliding);
      const float held = -free.x * locked_mass;
      impulse = {clamp(held, (overrun - braking) * rolling_mass, (overrun + braking) * rolling_mass),
                 -free.y * side_mass};
      const float size = length(impulse);
      if (size <= limit && sliding == 0) return impulse;
      const Vec2 way = reciprocal_or_zero(size) * impulse;
      const float mass = square(way.x) * (impulse.x == held ? locked_mass : rolling_mass) + square(way.y) * side_mass;
      if (abs(size - limit) < 0.01F * limit) break;
      sliding = clamp(sliding + (size - limit) * reciprocal_or_zero(limit * mass), 0.0F, 1e30F);
    }
    return (limit * reciprocal_or_zero(length(impulse))) * impulse;
  }
};

}  // namespace cairn
