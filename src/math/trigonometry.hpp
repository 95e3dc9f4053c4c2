// Trigonometry from arithmetic alone, since libm differs from one platform to the next.
#pragma once

#include "math/scalar.hpp"

namespace cairn {

/// The angle of (x, y) from the x axis, from -π to π, to the precision of a float. Zero at the origin.
inline float angle_of(double x, double y) {
  constexpr double half_turn = 3.14159265358979323846;
  const double larger = max(abs(x), abs(y));
  if (larger == 0) return 0;
  double tangent = min(abs(x), abs(y)) / larger;
  // Halving the angle twice brings the tangent under 0.2, where a short series is enough.
  for (int i = 0; i < 2; ++i) tangent /= 1 + sqrt(1 + tangent * tangent);
  double series = 0;
  for (int power = 13; power > 0; power -= 2) series = 1.0 / power - tangent * tangent * series;
  double angle = 4 * tangent * series;
  if (abs(y) > abs(x)) angle = half_turn / 2 - angle;
  if (x < 0) angle = half_turn - angle;
  return static_cast<float>(y < 0 ? -angle : angle);
}

}  // namespace cairn
