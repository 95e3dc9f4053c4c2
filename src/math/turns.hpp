// Turns between rotations, in either dimension. A turn is an angle in 2D, and an axis scaled by its angle in 3D.
#pragma once

#include "cairn/trigonometry.hpp"
#include "math/quaternion.hpp"
#include "math/vector2.hpp"

namespace cairn {

/// An upper bound, for small turns, on the angle between two rotations.
template <class T>
CAIRN_INLINE T turn_between(const Quaternion<T>& a, const Quaternion<T>& b) {
  return 2 * sqrt(length_squared(vector_part(a) - vector_part(b)) + square(a.w - b.w));
}

template <class T>
CAIRN_INLINE T turn_between(const Rotor<T>& a, const Rotor<T>& b) {
  return abs(a.cosine - b.cosine) + abs(a.sine - b.sine);
}

/// The shortest turn from one rotation to another.
inline Vec3 turn_to(const Quat& from, const Quat& to) {
  const Quat change = to * inverse(from);
  const float half_sine = length(vector_part(change));
  if (from == to || half_sine == 0) return {};
  const float angle = 2 * arctangent(half_sine, abs(change.w));
  return ((change.w < 0 ? -angle : angle) / half_sine) * vector_part(change);
}

inline float turn_to(const Rot2& from, const Rot2& to) { return from == to ? 0 : angle_of(to * inverse(from)); }

/// cos x and (sin x) / x, from x², which is at most a quarter.
CAIRN_INLINE Vec2 small_cosine_and_sinc(float s) {
  return {1 - s * (1.0F / 2 - s * (1.0F / 24 - s * (1.0F / 720 - s * (1.0F / 40320)))),
          1 - s * (1.0F / 6 - s * (1.0F / 120 - s * (1.0F / 5040)))};
}

/// The rotation after a turn about the outer frame's axes.
inline Quat turned(const Quat& rotation, const Vec3& turn) {
  const float half_squared = 0.25F * length_squared(turn);
  if (half_squared == 0) return rotation;
  Vec2 terms = small_cosine_and_sinc(min(half_squared, 0.25F));
  if (const float half = sqrt(half_squared); half > 0.5F) terms = {cosine(half), sine(half) / half};
  const Vec3 part = (0.5F * terms.y) * turn;
  return normalize(Quat{part.x, part.y, part.z, terms.x} * rotation);
}

inline Rot2 turned(const Rot2& rotation, float turn) {
  if (turn == 0) return rotation;
  if (abs(turn) > 0.5F) return normalize(rotation_by(turn) * rotation);
  const Vec2 terms = small_cosine_and_sinc(turn * turn);
  return normalize(Rot2{terms.x, terms.y * turn} * rotation);
}

/// An angular velocity, in the axes of a frame.
template <class T>
CAIRN_INLINE Vector3<T> unrotate_spin(const Quaternion<T>& frame, const Vector3<T>& spin) {
  return unrotate(frame, spin);
}
template <class T>
CAIRN_INLINE T unrotate_spin(const Rotor<T>& /*frame*/, const T& spin) {
  return spin;
}

/// The angular velocity at the rotation `to` that is the same in the body's own axes.
inline Vec3 carried_spin(const Quat& from, const Quat& to, const Vec3& spin) {
  return from == to ? spin : rotate(to, unrotate(from, spin));
}
inline float carried_spin(const Rot2& /*from*/, const Rot2& /*to*/, float spin) { return spin; }

/// The least that takes one unit vector to another.
template <class Rotation, class Vector>
Rotation least_turn(const Vector& from, const Vector& to) {
  const auto axis = cross(from, to);
  const float sine = length(axis);
  const float angle = arctangent(sine, dot(from, to));
  if (sine > 1e-6F) return turned(Rotation{}, (angle / sine) * axis);
  if (angle < 2) return {};
  const auto across = cross(from, abs(from.x) < 0.5F ? Vector{1, 0} : Vector{0, 1});
  return turned(Rotation{}, (pi / length(across)) * across);
}

}  // namespace cairn
