#include "geometry/3d/principal_axes.hpp"

namespace cairn {
namespace {

constexpr double negligible = 1e-6;
/// Each sweep squares the error, so about four are needed.
constexpr int max_sweeps = 12;

/// The turn about the unit vector `axis` that clears the product of inertia between the two axes that follow it.
Quaternion<double> clearing_turn(const Position& axis, double first, double second, double product) {
  const double cotangent = (first - second) / (2 * product);  // Of twice the angle.
  const double tangent = (cotangent < 0 ? -1 : 1) / (abs(cotangent) + sqrt(square(cotangent) + 1));
  const Position half = (tangent / (1 + sqrt(1 + square(tangent)))) * axis;
  return normalize(Quaternion<double>{half.x, half.y, half.z, 1});
}

void equate_if_close(double kept, double& other) {
  if (abs(kept - other) <= negligible * kept) other = kept;
}

}  // namespace

PrincipalAxes principal_axes(const Symmetric3<double>& tensor) {
  Quaternion<double> axes;
  const auto clear = [&](const Position& axis, const Position& first_axis, const Position& second_axis) {
    const Position u = rotate(axes, first_axis);
    const Position v = rotate(axes, second_axis);
    const double first = dot(u, tensor * u);
    const double second = dot(v, tensor * v);
    const double product = dot(u, tensor * v);
    if (abs(product) <= negligible * min(abs(first), abs(second))) return false;
    axes = normalize(axes * clearing_turn(axis, first, second, product));
    return true;
  };
  constexpr Position x{1, 0, 0};
  constexpr Position y{0, 1, 0};
  constexpr Position z{0, 0, 1};
  bool turned = true;
  for (int sweep = 0; turned && sweep < max_sweeps; ++sweep) {
    turned = clear(x, y, z);
    turned = clear(y, z, x) || turned;
    turned = clear(z, x, y) || turned;
  }

  const Matrix3<double> frame = to_matrix(axes);
  Position moments{dot(frame.x, tensor * frame.x), dot(frame.y, tensor * frame.y), dot(frame.z, tensor * frame.z)};
  equate_if_close(moments.x, moments.y);
  equate_if_close(moments.x, moments.z);
  equate_if_close(moments.y, moments.z);
  return {moments, axes};
}

}  // namespace cairn
