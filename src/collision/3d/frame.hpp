// A transform with its rotation as a matrix, which pays as soon as two vectors are turned.
#pragma once

#include "math/matrix3.hpp"
#include "math/transform.hpp"

namespace cairn {

struct Frame {
  Vec3 position;
  Mat3 axes;
};

inline constexpr Frame same_frame{{}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

CAIRN_INLINE Frame to_frame(const Transform& transform) { return {transform.position, to_matrix(transform.rotation)}; }

CAIRN_INLINE Vec3 to_outer(const Frame& frame, const Vec3& point) { return frame.position + frame.axes * point; }

CAIRN_INLINE Vec3 to_inner(const Frame& frame, const Vec3& point) {
  return transpose_times(frame.axes, point - frame.position);
}

CAIRN_INLINE Frame inverse(const Frame& frame) {
  const auto& [x, y, z] = frame.axes;
  return {-transpose_times(frame.axes, frame.position), {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}};
}

}  // namespace cairn
