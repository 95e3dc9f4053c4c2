// Geometric stiffness. Tension makes a light link as hard to turn as a taut string is to bend, and a substep cannot
// follow that. With P the impulse through a joint, its stiffness times h² is
//
//   A = h |P| |r|   against turning an arm r,      A = h |P| |d|   against turning a rod or a rope d.
//
// After Tournier and others, and Andrews, Teichmann and Kry, it enters as damping: rows with D = A, about each axis
// across P. They take only the share that the bodies' own inertia cannot bear. They act on the bending at the joint:
// between its two bodies, or between each body and the rod. So momentum is kept, a swing or a rotor loses nothing, and
// a zigzag dies.
#pragma once

#include "solver/direct/joint_rows.hpp"

namespace cairn {

/// The dampers of one joint.
template <class Space>
class Tension {
 public:
  using Vector = typename Space::Vector;
  using Angular = typename Space::Angular;

  static constexpr Index most_rows = 2 * (Space::dimensions - 1);

  /// Adds to each of the link's bodies (h ω)², where ω is the frequency at which this joint would make it shake.
  void measure(const DirectJoint<Space>& joint, const DirectLink& link, float h, float* shaking) {
    const auto& batch = joint.batch;
    Vector pull{};
    rod_ = 0;
    for (int i = 0; i < batch.count; ++i) {
      pull += joint.impulse(i) * joint.jacobian(i).linear_b;
      if (batch.coordinate[i] != Coordinates<Space>::distance || joint.impulse(i) >= 0) continue;
      rod_ = max(batch.shared.rows[i].position.native + (i < batch.locks ? batch.drives[i].axis.low.native : 0), 0.0F);
    }
    tension_ = h * length(pull);
    along_ = -reciprocal_or_zero(length(pull)) * pull;
    arms_ = plain<std::array<Vector, 2>>(batch.shared.arms);
    is_pulled_ = {};
    for (const int side : {0, 1}) {
      if (link.body[side] == none || !(tension_ > 0)) continue;
      const float arm = length(arms_[side]);
      const float across =
          inverse_inertia_across(plain<InertiaOf<Space, float>>(batch.anchors.sides[side].inverse_inertia));
      is_pulled_[side] = true;
      const float inverse_mass = inverse_masses_[side] =
          max_component(plain<Vector>(batch.anchors.sides[side].inverse_mass));
      shaking[link.body[side]] +=
          tension_ * (arm * across + 2 * reciprocal_or_zero(rod_) * (inverse_mass + across * square(arm)));
    }
  }

  /// Once every joint has been measured.
  void make_dampers(const DirectLink& link, const float* shaking) {
    std::array<float, 2> gains{};
    for (const int side : {0, 1}) {
      if (is_pulled_[side])
        gains[side] = gain_for(side, tension_) * (1 - bearable / max(shaking[link.body[side]], bearable));
    }
    add_dampers(link, gains);
  }

  /// Writes the further dampers that a `tension`, h |P|, would need.
  void write_for(RowWriter<Space>& out, const DirectLink& link, float tension) const {
    Tension further = *this;
    further.clear();
    further.add_dampers(link, {gain_for(0, tension), gain_for(1, tension)});
    further.write(out);
  }

  void clear() { count_ = 0; }

  /// Jᵀ λ of its dampers.
  [[nodiscard]] JacobianRow<Space, float> impulse() const {
    JacobianRow<Space, float> total;
    for (Index i = 0; i < count_; ++i) total.add(dampers_[i].impulse, dampers_[i].jacobian);
    return total;
  }

  void write(RowWriter<Space>& out) const {
    for (Index i = 0; i < count_; ++i) {
      auto& row = out.add(out.rigid(dampers_[i].jacobian, {}));
      row.gain = dampers_[i].gain;
      row.impulse = dampers_[i].impulse;
    }
  }

  /// Returns the row after its own.
  const BoundedRow<freedoms<Space>>* read(const BoundedRow<freedoms<Space>>* row) {
    for (Index i = 0; i < count_; ++i) dampers_[i].impulse = static_cast<float>(row++->next);
    return row;
  }

 private:
  /// The (h ω)² that a body is left to bear. Without damping, four would be unstable.
  static constexpr float bearable = 0.5F;

  struct Damper {
    JacobianRow<Space, float> jacobian;
    float gain;
    float impulse;
  };

  /// A longer wave bends each joint less, and under the greatest tensions that too would be unstable.
  [[nodiscard]] float gain_for(int side, float tension) const {
    const float lever = length(arms_[side]) + rod_;
    if (!is_pulled_[side] || lever == 0) return 0;
    return max(tension * lever, 0.1F * square(tension) * inverse_masses_[side]);
  }

  void add_dampers(const DirectLink& link, const std::array<float, 2>& gains) {
    if (!(max(gains[0], gains[1]) > 0)) return;
    for (const Angular& axis : axes_across()) {
      if (rod_ == 0) {
        if (link.block != none) dampers_[count_++] = {{{}, -axis, {}, axis}, max(gains[0], gains[1]), 0};
        continue;
      }
      const auto of_rod = linear_jacobian<Space, float>(arms_[0], arms_[1], (1 / rod_) * cross(axis, along_));
      for (const int side : {0, 1}) {
        if (!(gains[side] > 0)) continue;
        Damper& damper = dampers_[count_++] = {of_rod, gains[side], 0};
        (side == 0 ? damper.jacobian.angular_a : damper.jacobian.angular_b) -= axis;
      }
    }
  }

  [[nodiscard]] float inverse_inertia_across(const InertiaOf<Space, float>& inverse) const {
    if constexpr (Space::dimensions == 3) {
      return 0.5F * max(trace(inverse) - dot(along_, inverse * along_), 0.0F);
    } else {
      return inverse;
    }
  }

  [[nodiscard]] std::array<Angular, Space::dimensions - 1> axes_across() const {
    if constexpr (Space::dimensions == 3) {
      return {perpendicular(along_), cross(along_, perpendicular(along_))};
    } else {
      return {1};
    }
  }

  std::array<Vector, 2> arms_;
  std::array<float, 2> inverse_masses_;
  std::array<bool, 2> is_pulled_;
  float tension_;  ///< h |P|
  Vector along_;   ///< The direction in which the joint pulls a.
  float rod_;      ///< The length of its rod or rope, if that is taut.
  std::array<Damper, most_rows> dampers_;
  Index count_;
};

}  // namespace cairn
