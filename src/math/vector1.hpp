// A number as a vector of one dimension, so that one formula serves the angular quantities of 2D and of 3D.
#pragma once

#include <concepts>
#include <type_traits>

#include "math/scalar.hpp"

namespace cairn {

template <class T>
concept LaneType = requires { T::width; };

template <class T>
concept Scalar = std::floating_point<T> || LaneType<T>;

template <LaneType L>
CAIRN_INLINE void operator+=(L& a, const L& b) {
  a = a + b;
}

template <LaneType L>
CAIRN_INLINE void operator-=(L& a, const L& b) {
  a = a - b;
}

template <Scalar T>
CAIRN_INLINE T dot(const T& a, const T& b) {
  return a * b;
}

template <Scalar T>
CAIRN_INLINE T scale(const T& a, const T& b) {
  return a * b;
}

template <Scalar T>
CAIRN_INLINE T length_squared(const T& a) {
  return a * a;
}

template <Scalar T>
CAIRN_INLINE T length(const T& a) {
  return abs(a);
}

template <std::floating_point T>
CAIRN_INLINE bool is_within(T a, std::type_identity_t<T> limit) {
  return abs(a) <= limit;
}

}  // namespace cairn
