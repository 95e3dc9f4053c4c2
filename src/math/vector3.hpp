// Arithmetic on 3D vectors of floats, doubles or lanes.
#pragma once

#include <type_traits>

#include "cairn/vectors.hpp"
#include "math/scalar.hpp"

namespace cairn {

template <class T>
CAIRN_INLINE Vector3<T> operator+(const Vector3<T>& a, const Vector3<T>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class T>
CAIRN_INLINE Vector3<T> operator-(const Vector3<T>& a, const Vector3<T>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class T>
CAIRN_INLINE Vector3<T> operator-(const Vector3<T>& a) {
  return {-a.x, -a.y, -a.z};
}

template <class T>
CAIRN_INLINE Vector3<T> operator*(const std::type_identity_t<T>& s, const Vector3<T>& a) {
  return {s * a.x, s * a.y, s * a.z};
}

template <class T>
CAIRN_INLINE void operator+=(Vector3<T>& a, const Vector3<T>& b) {
  a = a + b;
}

template <class T>
CAIRN_INLINE void operator-=(Vector3<T>& a, const Vector3<T>& b) {
  a = a - b;
}

/// The product of each pair of components.
template <class T>
CAIRN_INLINE Vector3<T> scale(const Vector3<T>& a, const Vector3<T>& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}

template <class T>
CAIRN_INLINE T dot(const Vector3<T>& a, const Vector3<T>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
CAIRN_INLINE Vector3<T> cross(const Vector3<T>& a, const Vector3<T>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
CAIRN_INLINE T length_squared(const Vector3<T>& a) {
  return dot(a, a);
}

template <class T>
CAIRN_INLINE T length(const Vector3<T>& a) {
  return sqrt(dot(a, a));
}

/// `a` must not be zero.
template <class T>
CAIRN_INLINE Vector3<T> normalize(const Vector3<T>& a) {
  return (T(1.0F) / length(a)) * a;
}

template <class T>
CAIRN_INLINE Vector3<T> min(const Vector3<T>& a, const Vector3<T>& b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}

template <class T>
CAIRN_INLINE Vector3<T> max(const Vector3<T>& a, const Vector3<T>& b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}

template <class T>
CAIRN_INLINE Vector3<T> abs(const Vector3<T>& a) {
  return {abs(a.x), abs(a.y), abs(a.z)};
}

template <class T>
CAIRN_INLINE T min_component(const Vector3<T>& a) {
  return min(min(a.x, a.y), a.z);
}

template <class T>
CAIRN_INLINE T max_component(const Vector3<T>& a) {
  return max(max(a.x, a.y), a.z);
}

template <class Mask, class T>
CAIRN_INLINE Vector3<T> select(const Mask& condition, const Vector3<T>& a, const Vector3<T>& b) {
  return {select(condition, a.x, b.x), select(condition, a.y, b.y), select(condition, a.z, b.z)};
}

template <class T>
CAIRN_INLINE T component(const Vector3<T>& a, int axis) {
  if (axis == 0) return a.x;
  return axis == 1 ? a.y : a.z;
}

CAIRN_INLINE Vec3 to_float(const Position& a) {
  return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}

CAIRN_INLINE Position to_double(const Vec3& a) { return {a.x, a.y, a.z}; }

/// A unit vector at right angles to the unit vector `n`.
CAIRN_INLINE Vec3 perpendicular(const Vec3& n) {
  return normalize(abs(n.x) > 0.6F ? Vec3{n.y, -n.x, 0} : Vec3{0, n.z, -n.y});
}

/// Whether no component is beyond `limit` or a NaN.
template <class T>
CAIRN_INLINE bool is_within(const Vector3<T>& a, std::type_identity_t<T> limit) {
  return abs(a.x) <= limit && abs(a.y) <= limit && abs(a.z) <= limit;
}

}  // namespace cairn
