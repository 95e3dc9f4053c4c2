// The principal axes of an inertia tensor, by Jacobi rotations.
#pragma once

#include "math/matrix3.hpp"

namespace cairn {

struct PrincipalAxes {
  Vector3<double> moments;
  Quaternion<double> axes;  ///< From the principal axes to the tensor's frame.
};

/// Differences that the rounding of floats can explain are dropped: a tensor that is diagonal but for those keeps its
/// own axes, and moments that are equal but for those come out equal.
[[nodiscard]] PrincipalAxes principal_axes(const Symmetric3<double>& tensor);

}  // namespace cairn
