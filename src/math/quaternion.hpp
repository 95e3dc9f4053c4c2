// Arithmetic on unit quaternions of floats, doubles or lanes.
#pragma once

#include "math/vector3.hpp"

namespace cairn {

template <class T>
CAIRN_INLINE Vector3<T> vector_part(const Quaternion<T>& q) {
  return {q.x, q.y, q.z};
}

/// The rotation `b` followed by `a`.
template <class T>
CAIRN_INLINE Quaternion<T> operator*(const Quaternion<T>& a, const Quaternion<T>& b) {
  const Vector3<T> v = a.w * vector_part(b) + b.w * vector_part(a) + cross(vector_part(a), vector_part(b));
  return {v.x, v.y, v.z, a.w * b.w - dot(vector_part(a), vector_part(b))};
}

template <class T>
CAIRN_INLINE Quaternion<T> inverse(const Quaternion<T>& q) {
  return {-q.x, -q.y, -q.z, q.w};
}

template <class T>
CAIRN_INLINE T length_squared(const Quaternion<T>& q) {
  return length_squared(vector_part(q)) + q.w * q.w;
}

template <class T>
CAIRN_INLINE Quaternion<T> normalize(const Quaternion<T>& q) {
  const T s = T(1.0F) / sqrt(length_squared(q));
  return {s * q.x, s * q.y, s * q.z, s * q.w};
}

template <class T>
CAIRN_INLINE Vector3<T> rotate(const Quaternion<T>& q, const Vector3<T>& v) {
  const Vector3<T> half = cross(vector_part(q), v);
  const Vector3<T> t = half + half;
  return v + q.w * t + cross(vector_part(q), t);
}

template <class T>
CAIRN_INLINE Vector3<T> unrotate(const Quaternion<T>& q, const Vector3<T>& v) {
  return rotate(inverse(q), v);
}

template <class Mask, class T>
CAIRN_INLINE Quaternion<T> select(const Mask& condition, const Quaternion<T>& a, const Quaternion<T>& b) {
  return {select(condition, a.x, b.x), select(condition, a.y, b.y), select(condition, a.z, b.z),
          select(condition, a.w, b.w)};
}

}  // namespace cairn
