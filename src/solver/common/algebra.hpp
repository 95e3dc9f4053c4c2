// The quantities of the solver's equations, in a space `S` and over floats or lanes `T`.
//
// Every constraint is written in these symbols:
//
//   a, b   its two bodies
//   r      an arm, from a body's centre of mass to the anchor
//   V      their velocities, (v_a, ω_a, v_b, ω_b)
//   M⁻¹    their inverse masses and world inverse inertias, diag(1/m_a, I_a⁻¹, 1/m_b, I_b⁻¹), with locked axes zero
//   C      the constraint's value: a separation, or a position error
//   J      its Jacobian, so that Ċ = J V
//   K      J M⁻¹ Jᵀ, the inverse effective mass
//   m      1 / K, the effective mass
//   λ      the impulse accumulated in this substep, which begins at its warm start. λ' is its next value.
//   u      Ċ - K λ, the speed that the row would have without its own impulse
//   h      the length of a substep
//
// Solving a row changes V by M⁻¹ Jᵀ (λ' - λ). The code calls what a unit impulse causes a response. A force along e at
// the two anchors has the Jacobian
//
//   L(r_a, r_b, e) = (-e, -r_a × e, e, r_b × e).
//
// A number in a kernel that has no derivation or source beside it is a tuning choice. Changing one changes results.
#pragma once

#include <array>

#include "cairn/space.hpp"
#include "math/lanes/lanes.hpp"
#include "math/matrix2.hpp"
#include "math/matrix3.hpp"
#include "math/widen.hpp"

namespace cairn {

template <class S, class T>
using VectorOf = Widen<typename S::Vector, T>;
template <class S, class T>
using AngularOf = Widen<typename S::Angular, T>;
template <class S, class T>
using RotationOf = Widen<typename S::Rotation, T>;
template <class S, class T>
using InertiaOf = std::conditional_t<S::dimensions == 3, Symmetric3<T>, T>;

/// Coordinates along the tangents of a contact: two in 3D and one in 2D.
template <class S, class T>
using PlanarOf = std::conditional_t<S::dimensions == 3, Vector2<T>, T>;
template <class S, class T>
using PlanarMatrixOf = std::conditional_t<S::dimensions == 3, Symmetric2<T>, T>;

template <class S>
inline constexpr int max_points = S::dimensions == 3 ? 4 : 2;
template <class S, class T>
using PerPoint = std::array<T, max_points<S>>;

/// A spatial vector: a velocity, an impulse, or a small displacement and turn. It is padded to a whole number of fours.
template <class S, class T>
struct Twist {
  VectorOf<S, T> linear{};
  AngularOf<S, T> angular{};
  std::array<T, S::dimensions - 1> unused{};
};

// Each dimension defines these in its own folder.

/// A body's inverse mass and inertia, in its own frame.
template <class S, class T>
struct MassRow;
/// The gyroscopic motion of a batch of bodies.
template <class S, class L>
struct Gyroscopic;
/// A contact's normal and tangents.
template <class S, class T>
struct Basis;
/// The friction of a batch of contacts.
template <class S, class L>
struct Friction;

template <class T, std::size_t Count>
CAIRN_INLINE T sum(const std::array<T, Count>& values) {
  T total = values[0];
  unrolled<Count - 1>([&](int i) CAIRN_INLINE_LAMBDA { total += values[i + 1]; });
  return total;
}

/// tan(θ/2) / θ, as its Taylor series to θ⁴.
template <class T>
CAIRN_INLINE T half_tangent_ratio(const T& angle_squared) {
  return 0.5F + angle_squared * (1.0F / 24 + angle_squared * (1.0F / 240));
}

/// The nearest vector that is no longer than `limit`.
template <class T>
CAIRN_INLINE Vector2<T> within_disc(const Vector2<T>& v, const T& limit) {
  const T size = length(v);
  return select(size > limit, limit / size, T(1.0F)) * v;
}

template <Scalar T>
CAIRN_INLINE T within_disc(const T& v, const T& limit) {
  return clamp(v, -limit, limit);
}

/// The same without lanes, in any dimension.
template <class Vector>
Vector no_longer_than(const Vector& v, float limit) {
  const float size = length(v);
  return size > limit ? (limit / size) * v : v;
}

}  // namespace cairn
