// A wheel between its ground `a` and its chassis `b`. Its spin, its brake and its tyre are solved together in closed
// form: swept in turn, a light wheel would never pass its brake's force on to a heavy car.
#pragma once

#include "cairn/vehicles.hpp"
#include "solver/supports/row.hpp"

namespace cairn {

template <class S>
struct WheelRows {
  SupportEnds ends{none, none};
  SupportRow<S> normal;  ///< All three are zero in the air, and so is `side` in 2D.
  SupportRow<S> forward;
  SupportRow<S> side;

  float extension = 0;  ///< From the stop down to where the tyre meets the ground. It may be past `travel`.
  float travel = 0;
  float lean = 1;  ///< The cosine between the suspension and the ground's normal.
  float stiffness = 0;
  float damping = 0;
  Index partner = none;  ///< The wheel at the far end of its anti-roll bar.
  float bar_stiffness = 0;
  float pull = 0;        ///< Of the spring and the bars, when the substep began.
  float firmness = 0;    ///< How fast that falls as the wheel extends.
  bool touches = false;  ///< When the substep began.

  float rim_speed = 0;  ///< When the substep began.
  float rim_yield = 0;  ///< The speed that a unit impulse gives the rim.
  float max_rim_speed = 0;
  float rolled = 0;  ///< m, in this step.
  WheelInput input;
  float static_friction = 0;
  float sliding_friction = 0;
  float rolling_resistance = 0;
  float cornering_stiffness = 0;
  float load = 0;  ///< These forces come in from the last step, and go out to the next.
  Vec2 grip;
  Vec2 slip;

  [[nodiscard]] float compression() const { return travel - clamp(extension, 0.0F, travel); }

  void start(Duo<S, float>& velocity, float h) {
    normal.set_impulse(velocity, h * load);
    forward.set_impulse(velocity, h * grip.x);
    side.set_impulse(velocity, h * grip.y);
  }

  void solve(Duo<S, float>& velocity, const GroupContext<S>& group, bool pushes) {
    if (normal.yield == 0) return;
    normal.set_impulse(velocity, max(max(sprung(velocity, group.substep), stopped(velocity, group, pushes)), 0.0F));
    const bool slides = length(slip) > group.step->tolerances.slip_speed;
    const Vec2 impulse =
        gripped(velocity, (slides ? sliding_friction : static_friction) * normal.impulse, group.substep);
    forward.set_impulse(velocity, impulse.x);
    side.set_impulse(velocity, impulse.y);
  }

  void move(const Duo<S, float>& velocity, float h) { extension += h * normal.speed(velocity) / lean; }

  void end_substep(const Duo<S, float>& velocity, float h) {
    const float unbraked = rim_speed + rim_yield * (drive_impulse(h) - forward.impulse);
    const float braking = rim_yield * brake_impulse(h);
    rim_speed = unbraked - clamp(unbraked, -braking, braking);
    rolled += h * rim_speed;
    load = normal.impulse / h;
    grip = {forward.impulse / h, side.impulse / h};
    slip = {forward.speed(velocity) - rim_speed, side.speed(velocity)};
  }

 private:
  [[nodiscard]] float drive_impulse(float h) const {
    const float reach = max_rim_speed - (input.drive < 0 ? -rim_speed : rim_speed);
    const float most = max(reach * reciprocal_or_zero(rim_yield) + abs(forward.impulse), 0.0F);
    return clamp(h * input.drive, -most, most);
  }
  [[nodiscard]] float brake_impulse(float h) const { return h * input.brake + rolling_resistance * normal.impulse; }

  [[nodiscard]] float sprung(const Duo<S, float>& velocity, float h) const {
    return touches ? normal.damped(velocity, pull / lean, (damping + h * firmness) / (lean * lean), h) : 0;
  }

  [[nodiscard]] float stopped(const Duo<S, float>& velocity, const GroupContext<S>& group, bool pushes) const {
    const float gap = extension * lean;
    const float free = normal.free_speed(velocity);
    if (gap > 0) return -(free + gap / group.substep) / normal.yield;
    const Softness soft = pushes ? group.against_immovable : Softness{};
    return (min(-soft.bias_rate * gap, group.step->tolerances.push_speed) - soft.mass_scale * free) / normal.yield;
  }

  /// Sliding adds one compliance to both rows, which makes the impulse oppose the slip exactly. Newton's method finds
  /// the one that brings it onto the friction circle.
  [[nodiscard]] Vec2 gripped(const Duo<S, float>& velocity, float limit, float h) const {
    constexpr int iterations = 4;
    if (!(limit > 0)) return {};
    const Vec2 free{forward.free_speed(velocity), side.free_speed(velocity)};
    const float overrun = rim_speed + rim_yield * drive_impulse(h) - free.x;
    const float braking = rim_yield * brake_impulse(h);
    const float side_yield = side.yield + abs(rim_speed) * reciprocal_or_zero(cornering_stiffness * normal.impulse);
    Vec2 impulse;
    float sliding = 0;
    for (int i = 0; i < iterations; ++i) {
      const float locked_mass = reciprocal_or_zero(forward.yield + sliding);
      const float rolling_mass = reciprocal_or_zero(forward.yield + rim_yield + sliding);
      const float side_mass = reciprocal_or_zero(side_yield + sliding);
      const float held = -free.x * locked_mass;
      impulse = {clamp(held, (overrun - braking) * rolling_mass, (overrun + braking) * rolling_mass),
                 -free.y * side_mass};
      const float size = length(impulse);
      if (size <= limit && sliding == 0) return impulse;
      const Vec2 way = reciprocal_or_zero(size) * impulse;
      const float mass = square(way.x) * (impulse.x == held ? locked_mass : rolling_mass) + square(way.y) * side_mass;
      sliding = clamp(sliding + (size - limit) * reciprocal_or_zero(limit * mass), 0.0F, 1e30F);
    }
    return (limit * reciprocal_or_zero(length(impulse))) * impulse;
  }
};

}  // namespace cairn
