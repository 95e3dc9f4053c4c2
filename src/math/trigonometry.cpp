// Series in double, which leave far less error than the final rounding to float.
#include "cairn/trigonometry.hpp"

#include <cstdint>

#include "base/platform.hpp"
#include "math/scalar.hpp"
#include "math/vector3.hpp"

namespace cairn {
namespace {

constexpr double quarter_turn = 1.57079632679489661923;
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// The sine of `angle` plus a number of quarter turns.
float shifted_sine(float angle, std::int64_t shift) {
  const StandardFloats floats;
  if (!(abs(angle) <= 1e9F)) return not_a_number;
  const auto quarters = static_cast<std::int64_t>(angle / quarter_turn + (angle < 0 ? -0.5 : 0.5));
  // π/2 in three parts. The first two have 22 bits, so their products with `quarters` are exact.
  const auto whole = static_cast<double>(quarters);
  const double rest = angle - whole * 0x1.921fb0p+0 - whole * 0x1.5110b0p-22 - whole * 0x1.18469898cc517p-44;

  const std::int64_t quadrant = (quarters + shift) & 3;
  const bool odd_series = (quadrant & 1) == 0;
  double series = 1;
  for (int power = odd_series ? 15 : 14; power > 1; power -= 2)
    series = 1 - series * rest * rest / (power * (power - 1));
  if (odd_series) series *= rest;
  return static_cast<float>(quadrant < 2 ? series : -series);
}

}  // namespace

float sine(float angle) { return shifted_sine(angle, 0); }

float cosine(float angle) { return shifted_sine(angle, 1); }

float arctangent(float y, float x) {
  const StandardFloats floats;
  if (!std::isfinite(x) || !std::isfinite(y)) return not_a_number;
  const double larger = max(abs(x), abs(y));
  if (larger == 0) return 0;
  double tangent = min(abs(x), abs(y)) / larger;
  // Halving the angle twice brings the tangent under 0.2, where a short series is enough.
  for (int i = 0; i < 2; ++i) tangent /= 1 + sqrt(1 + tangent * tangent);
  double series = 0;
  for (int power = 13; power > 0; power -= 2) series = 1.0 / power - tangent * tangent * series;
  double angle = 4 * tangent * series;
  if (abs(y) > abs(x)) angle = quarter_turn - angle;
  if (x < 0) angle = 2 * quarter_turn - angle;
  return static_cast<float>(y < 0 ? -angle : angle);
}

Rot2 rotation_by(float angle) { return {cosine(angle), sine(angle)}; }

Quat rotation_about(Vec3 axis, float angle) {
  const StandardFloats floats;
  const double size = length(to_double(axis));
  if (size == 0) return {};
  const Vec3 part = to_float((sine(0.5F * angle) / size) * to_double(axis));
  return {part.x, part.y, part.z, cosine(0.5F * angle)};
}

float angle_of(Rot2 rotation) { return arctangent(rotation.sine, rotation.cosine); }

}  // namespace cairn
