// Turns between rotations, in either dimension. A turn is an angle in 2D, and an axis scaled by its angle in 3D.
#pragma once

#include "cairn/trigonometry.hpp"
#include "math/quaternion.hpp"
#include "math/vector2.hpp"

namespace cairn {

/// An upper bound, for small turns, on the angle between two rotations.
inline float turn_between(const Quat& a, const Quat& b) {
  return 2 * sqrt(length_squared(vector_part(a) - vector_part(b)) + square(a.w - b.w));
}

inline float turn_between(const Rot2& a, const Rot2& b) { return abs(a.cosine - b.cosine) + abs(a.sine - b.sine); }

/// The shortest turn from one rotation to another.
inline Vec3 turn_to(const Quat& from, const Quat& to) {
  const Quat change = to * inverse(from);
  const float half_sine = length(vector_part(change));
  if (from == to || half_sine == 0) return {};
  const float angle = 2 * arctangent(half_sine, abs(change.w));
  return ((change.w < 0 ? -angle : angle) / half_sine) * vector_part(change);
}

inline float turn_to(const Rot2& from, const Rot2& to) { return from == to ? 0 : angle_of(to * inverse(from)); }

/// The rotation after a turn about the outer frame's axes.
inline Quat turned(const Quat& rotation, const Vec3& turn) {
  const float angle = length(turn);
  if (angle == 0) return rotation;
  const Vec3 part = (sine(0.5F * angle) / angle) * turn;
  return normalize(Quat{part.x, part.y, part.z, cosine(0.5F * angle)} * rotation);
}

inline Rot2 turned(const Rot2& rotation, float turn) {
  return turn == 0 ? rotation : normalize(rotation_by(turn) * rotation);
}

}  // namespace cairn
