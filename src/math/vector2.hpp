// Arithmetic on 2D vectors and rotations of floats, doubles or lanes. An angular quantity is one number.
#pragma once

#include <type_traits>

#include "cairn/vectors.hpp"
#include "math/vector1.hpp"

namespace cairn {

template <class T>
CAIRN_INLINE Vector2<T> operator+(const Vector2<T>& a, const Vector2<T>& b) {
  return {a.x + b.x, a.y + b.y};
}

template <class T>
CAIRN_INLINE Vector2<T> operator-(const Vector2<T>& a, const Vector2<T>& b) {
  return {a.x - b.x, a.y - b.y};
}

template <class T>
CAIRN_INLINE Vector2<T> operator-(const Vector2<T>& a) {
  return {-a.x, -a.y};
}

template <class T>
CAIRN_INLINE Vector2<T> operator*(const std::type_identity_t<T>& s, const Vector2<T>& a) {
  return {s * a.x, s * a.y};
}

template <class T>
CAIRN_INLINE void operator+=(Vector2<T>& a, const Vector2<T>& b) {
  a = a + b;
}

template <class T>
CAIRN_INLINE void operator-=(Vector2<T>& a, const Vector2<T>& b) {
  a = a - b;
}

/// The product of each pair of components.
template <class T>
CAIRN_INLINE Vector2<T> scale(const Vector2<T>& a, const Vector2<T>& b) {
  return {a.x * b.x, a.y * b.y};
}

template <class T>
CAIRN_INLINE T dot(const Vector2<T>& a, const Vector2<T>& b) {
  return a.x * b.x + a.y * b.y;
}

template <class T>
CAIRN_INLINE T cross(const Vector2<T>& a, const Vector2<T>& b) {
  return a.x * b.y - a.y * b.x;
}

/// The velocity that a spin gives the end of an arm.
template <class T>
CAIRN_INLINE Vector2<T> cross(const std::type_identity_t<T>& spin, const Vector2<T>& arm) {
  return {-(spin * arm.y), spin * arm.x};
}

/// `a` turned a quarter turn counter-clockwise.
template <class T>
CAIRN_INLINE Vector2<T> perpendicular(const Vector2<T>& a) {
  return {-a.y, a.x};
}

template <class T>
CAIRN_INLINE T length_squared(const Vector2<T>& a) {
  return dot(a, a);
}

template <class T>
CAIRN_INLINE T length(const Vector2<T>& a) {
  return sqrt(dot(a, a));
}

/// `a` must not be zero.
template <class T>
CAIRN_INLINE Vector2<T> normalize(const Vector2<T>& a) {
  return (T(1.0F) / length(a)) * a;
}

template <class T>
CAIRN_INLINE Vector2<T> min(const Vector2<T>& a, const Vector2<T>& b) {
  return {min(a.x, b.x), min(a.y, b.y)};
}

template <class T>
CAIRN_INLINE Vector2<T> max(const Vector2<T>& a, const Vector2<T>& b) {
  return {max(a.x, b.x), max(a.y, b.y)};
}

template <class T>
CAIRN_INLINE Vector2<T> abs(const Vector2<T>& a) {
  return {abs(a.x), abs(a.y)};
}

template <class T>
CAIRN_INLINE T min_component(const Vector2<T>& a) {
  return min(a.x, a.y);
}

template <class T>
CAIRN_INLINE T max_component(const Vector2<T>& a) {
  return max(a.x, a.y);
}

template <class Mask, class T>
CAIRN_INLINE Vector2<T> select(const Mask& condition, const Vector2<T>& a, const Vector2<T>& b) {
  return {select(condition, a.x, b.x), select(condition, a.y, b.y)};
}

template <class T>
CAIRN_INLINE T component(const Vector2<T>& a, int axis) {
  return axis == 0 ? a.x : a.y;
}

CAIRN_INLINE Vec2 to_float(const Position2D& a) { return {static_cast<float>(a.x), static_cast<float>(a.y)}; }

CAIRN_INLINE Position2D to_double(const Vec2& a) { return {a.x, a.y}; }

/// Whether no component is beyond `limit` or a NaN.
template <class T>
CAIRN_INLINE bool is_within(const Vector2<T>& a, std::type_identity_t<T> limit) {
  return abs(a.x) <= limit && abs(a.y) <= limit;
}

template <class T>
CAIRN_INLINE Rotor<T> operator*(const Rotor<T>& a, const Rotor<T>& b) {
  return {a.cosine * b.cosine - a.sine * b.sine, a.sine * b.cosine + a.cosine * b.sine};
}

template <class T>
CAIRN_INLINE Rotor<T> inverse(const Rotor<T>& r) {
  return {r.cosine, -r.sine};
}

template <class T>
CAIRN_INLINE T length_squared(const Rotor<T>& r) {
  return r.cosine * r.cosine + r.sine * r.sine;
}

template <class T>
CAIRN_INLINE Rotor<T> normalize(const Rotor<T>& r) {
  const T s = T(1.0F) / sqrt(length_squared(r));
  return {s * r.cosine, s * r.sine};
}

template <class T>
CAIRN_INLINE Vector2<T> rotate(const Rotor<T>& r, const Vector2<T>& v) {
  return {r.cosine * v.x - r.sine * v.y, r.sine * v.x + r.cosine * v.y};
}

template <class T>
CAIRN_INLINE Vector2<T> unrotate(const Rotor<T>& r, const Vector2<T>& v) {
  return {r.cosine * v.x + r.sine * v.y, r.cosine * v.y - r.sine * v.x};
}

template <class Mask, class T>
CAIRN_INLINE Rotor<T> select(const Mask& condition, const Rotor<T>& a, const Rotor<T>& b) {
  return {select(condition, a.cosine, b.cosine), select(condition, a.sine, b.sine)};
}

}  // namespace cairn
