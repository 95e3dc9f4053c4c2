// Frames within frames, in any space.
#pragma once

#include "cairn/space.hpp"
#include "math/quaternion.hpp"
#include "math/vector2.hpp"

namespace cairn {

/// A point of the inner frame, in the outer one.
template <class Space>
CAIRN_INLINE typename Space::Vector to_outer(const BasicTransform<Space>& frame, const typename Space::Vector& point) {
  return frame.position + rotate(frame.rotation, point);
}

template <class Space>
CAIRN_INLINE typename Space::Vector to_inner(const BasicTransform<Space>& frame, const typename Space::Vector& point) {
  return unrotate(frame.rotation, point - frame.position);
}

template <class Space>
CAIRN_INLINE BasicTransform<Space> operator*(const BasicTransform<Space>& outer, const BasicTransform<Space>& inner) {
  return {to_outer(outer, inner.position), outer.rotation * inner.rotation};
}

template <class Space>
CAIRN_INLINE BasicTransform<Space> inverse(const BasicTransform<Space>& frame) {
  return {unrotate(frame.rotation, -frame.position), inverse(frame.rotation)};
}

/// The frame `b` as seen from `a`.
template <class Space>
CAIRN_INLINE BasicTransform<Space> relative(const BasicTransform<Space>& a, const BasicTransform<Space>& b) {
  return {to_inner(a, b.position), inverse(a.rotation) * b.rotation};
}

/// Positions are subtracted in double, so the result does not suffer far from the origin.
template <class Space>
CAIRN_INLINE BasicTransform<Space> relative(const BasicPose<Space>& a, const BasicPose<Space>& b) {
  return {unrotate(a.rotation, to_float(b.position - a.position)), inverse(a.rotation) * b.rotation};
}

template <class Space>
CAIRN_INLINE typename Space::Position to_world(const BasicPose<Space>& pose, const typename Space::Vector& point) {
  return pose.position + to_double(rotate(pose.rotation, point));
}

}  // namespace cairn
