// How a body turns in 3D.
#pragma once

#include "solver/common/algebra.hpp"

namespace cairn {

template <class T>
struct MassRow<Space3, T> {
  Quaternion<T> axes;
  Vector3<T> inverse_moments;
  T inverse_mass{};
};

/// In world axes, when the body may only turn about those whose part of `free` is one rather than zero.
/// A lock about e takes out what the torque that holds it would cause: with W = I⁻¹, W ← W - (W e)(W e)ᵀ / (e · W e).
template <class T>
CAIRN_INLINE Symmetric3<T> inverse_inertia_of(const MassRow<Space3, T>& mass, const Quaternion<T>& rotation,
                                              const Vector3<T>& free) {
  Symmetric3<T> m = from_principal(to_matrix(rotation * mass.axes), mass.inverse_moments);
  const T one(1.0F);
  if constexpr (LaneType<T>) {
    if (bits(min_component(free) < one) == 0) return m;
  }
  m = m + outer((free.x - one) * reciprocal_or_zero(m.xx), Vector3<T>{m.xx, m.xy, m.xz});
  m = m + outer((free.y - one) * reciprocal_or_zero(m.yy), Vector3<T>{m.xy, m.yy, m.yz});
  m = m + outer((free.z - one) * reciprocal_or_zero(m.zz), Vector3<T>{m.xz, m.yz, m.zz});
  return {free.x * m.xx,          free.y * m.yy,          free.z * m.zz,
          free.x * free.y * m.xy, free.x * free.z * m.xz, free.y * free.z * m.yz};
}

/// R I Rᵀ
template <class T>
CAIRN_INLINE Symmetric3<T> rotate_inertia(const Quaternion<T>& rotation, const Symmetric3<T>& inertia) {
  const Matrix3<T> rows = to_matrix(inverse(rotation));
  const Vector3<T> x = inertia * rows.x;
  const Vector3<T> y = inertia * rows.y;
  return {dot(rows.x, x), dot(rows.y, y), dot(rows.z, inertia * rows.z),
          dot(rows.y, x), dot(rows.z, x), dot(rows.z, y)};
}

template <class T>
CAIRN_INLINE Vector3<T> reciprocals_or_zeros(const Vector3<T>& v) {
  return {reciprocal_or_zero(v.x), reciprocal_or_zero(v.y), reciprocal_or_zero(v.z)};
}

/// The angular velocity that has the same energy at the rotation `to` as this one has at `from`: I'^(-1/2) I^(1/2) ω.
/// It is the same wherever the inertia is, as for a ball, or a wheel that has turned on its axis.
template <class T>
CAIRN_INLINE Vector3<T> with_same_energy(const MassRow<Space3, T>& mass, const Quaternion<T>& from,
                                         const Quaternion<T>& to, const Vector3<T>& angular) {
  const Vector3<T> ratios = reciprocal_or_zero(max_component(mass.inverse_moments)) * mass.inverse_moments;
  const Vector3<T> roots{sqrt(ratios.x), sqrt(ratios.y), sqrt(ratios.z)};
  const Quaternion<T> before = from * mass.axes;
  const Quaternion<T> after = to * mass.axes;
  const Vector3<T> weighted = rotate(before, scale(reciprocals_or_zeros(roots), unrotate(before, angular)));
  // As a difference, since the rounding of a round trip has a bias that a steady spin would gather.
  return angular + (rotate(after, scale(roots, unrotate(after, weighted))) -
                    rotate(before, scale(roots, unrotate(before, weighted))));
}

/// The rotation after a turn of up to half a radian.
template <class L>
CAIRN_INLINE Quaternion<L> after_small_turn(const Quaternion<L>& rotation, const Vector3<L>& turn) {
  const Vector3<L> half = half_tangent_ratio(length_squared(turn)) * turn;
  return normalize(Quaternion<L>{half.x, half.y, half.z, 1.0F} * rotation);
}

/// The gyroscopic term. In principal axes, Euler's equations without torque are ω̇ = f(ω), where
///
///   f(ω) = (c_x ω_y ω_z, c_y ω_z ω_x, c_z ω_x ω_y),   c_x = (I_y - I_z) / I_x, and so on in turn.
///
/// The implicit midpoint rule keeps both the energy and the size of the angular momentum:
///
///   δ = (h / 2) f(ω + δ),   ω ← ω + 2 δ.
///
/// δ is found by fixed-point iteration from zero, with h / 2 capped at 0.25 / |ω|.
template <class L>
struct Gyroscopic<Space3, L> {
  Vector3<L> coefficients;
  Quaternion<L> axes;
  bool is_active;  ///< Some lane has a gyroscopic term.

  CAIRN_INLINE void load(const MassRow<Space3, L>& mass, const Vector3<L>& gyroscopic) {
    coefficients = gyroscopic;
    axes = mass.axes;
    is_active = bits(max_component(abs(gyroscopic)) > 0.0F) != 0;
  }

  CAIRN_INLINE void advance(const Quaternion<L>& rotation, Vector3<L>& angular, float h) const {
    if (!is_active) return;
    constexpr int iterations = 4;
    const Matrix3<L> principal = to_matrix(rotation * axes);
    const Vector3<L> start = transpose_times(principal, angular);
    // The iteration converges only while a substep turns the body by well under a radian.
    const L half_step = min(L(0.5F * h), L(0.25F) / sqrt(length_squared(start) + 1e-12F));
    const Vector3<L> rate = half_step * coefficients;
    Vector3<L> half_change{};
    for (int i = 0; i < iterations; ++i) {
      const Vector3<L> middle = start + half_change;
      half_change = scale(rate, {middle.y * middle.z, middle.z * middle.x, middle.x * middle.y});
    }
    angular += principal * (half_change + half_change);
  }
};

}  // namespace cairn
