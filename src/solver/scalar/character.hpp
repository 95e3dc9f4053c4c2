// What holds a character b up on its ground a, and how it pushes. Its contacts and joints are ordinary ones.
#pragma once

#include "solver/scalar/row.hpp"

namespace cairn {

enum class Stance : std::uint8_t { falling, standing, hovering };

/// There is a row along each of its own axes e, with r from the ground's centre of mass to its feet. Their speeds make
/// up its slip: what it moves by, besides its walk and its ground.
///
///   J = (-e, -r × e, e, 0),   Ċ = J V - pace · e
///
///   standing:   along Y, Ċ ≥ 0 and λ ≥ 0. Along the rest, Ċ = 0 and |λ| ≤ h · grip.
///   hovering:   along all of them, Ċ = 0 and |λ| ≤ h · grip.
///
/// Its gravity need not be the world's, so that is a row too, with a constant impulse.
template <class S>
struct CharacterRows {
  using Vector = typename S::Vector;
  using Parts = std::array<float, S::dimensions>;

  ScalarEnds ends{none, none};
  ScalarRow<S> fall{};
  std::array<ScalarRow<S>, S::dimensions> axes{};
  Stance stance = Stance::falling;
  float weight = 0;  ///< N
  float grip = 0;    ///< N
  Vector slid{};     ///< How far it has slipped in this step, in its own axes.

  /// Whether it has been pulled or knocked off its ground.
  [[nodiscard]] bool is_lifted() const { return axes[1].impulse == 0 && slid.y > 0; }

  template <class Visit>
  void for_each_row(Visit visit) {
    visit(fall);
    for (ScalarRow<S>& row : axes) visit(row);
  }

  void start(PairVelocity<S, float>& velocity, float h) {
    fall.set_impulse(velocity, h * weight);
    if (stance == Stance::standing) axes[1].set_impulse(velocity, h * weight);
  }

  void solve(PairVelocity<S, float>& velocity, const GroupContext<S>& group, bool /*pushes*/) {
    if (stance == Stance::falling) return;
    const auto stopping = [&](const ScalarRow<S>& row) {
      return -row.free_speed(velocity) * reciprocal_or_zero(row.inverse_effective_mass);
    };
    const auto grips = [&](Index axis) { return axis != 1 || stance == Stance::hovering; };
    if (!grips(1)) axes[1].set_impulse(velocity, max(stopping(axes[1]), 0.0F));
    Parts wanted{};
    for (Index i = 0; i < axes.size(); ++i) {
      if (grips(i)) axes[i].set_impulse(velocity, wanted[i] = stopping(axes[i]));
    }
    const float size = length(std::bit_cast<Vector>(wanted));
    if (size <= group.substep * grip) return;
    for (Index i = 0; i < axes.size(); ++i) {
      if (grips(i)) axes[i].set_impulse(velocity, wanted[i] * (group.substep * grip / size));
    }
  }

  void move(const PairVelocity<S, float>& velocity, float h) {
    Parts slip;
    for (Index i = 0; i < axes.size(); ++i) slip[i] = axes[i].speed(velocity);
    slid += h * std::bit_cast<Vector>(slip);
  }

  void end_substep(const PairVelocity<S, float>& /*velocity*/, float /*h*/) {}
};

/// Between its ground a and a body b, it is a motor that can only push, along the level direction e:
///
///   J = (-e, -r_a × e, e, r_b × e),   Ċ ≥ 0,   λ' = clamp(-u / K, 0, h · strength).
template <class S>
struct CharacterPushRow {
  ScalarEnds ends{none, none};
  ScalarRow<S> away;     ///< Its speed is the body's, less the character's.
  Index contact = none;  ///< Which it stands in for.
  float strength = 0;
  bool has_pushed = false;

  template <class Visit>
  void for_each_row(Visit visit) {
    visit(away);
  }

  void start(PairVelocity<S, float>& /*velocity*/, float /*h*/) {}

  void solve(PairVelocity<S, float>& velocity, const GroupContext<S>& group, bool /*pushes*/) {
    const float wanted = -away.free_speed(velocity) * reciprocal_or_zero(away.inverse_effective_mass);
    away.set_impulse(velocity, clamp(wanted, 0.0F, group.substep * strength));
    has_pushed = has_pushed || wanted > 0;
  }

  void move(const PairVelocity<S, float>& /*velocity*/, float /*h*/) {}
  void end_substep(const PairVelocity<S, float>& /*velocity*/, float /*h*/) {}
};

}  // namespace cairn
