// The engine's own trigonometry, for game code that must have the same bits on every machine. The standard library's
// differs between platforms. Results are within one unit in the last place. Angles are in radians.
#pragma once

#include "cairn/vectors.hpp"

namespace cairn {

/// Of an angle in radians. NaN unless that is within 1e9.
[[nodiscard]] float sine(float angle);
/// Of an angle in radians. NaN unless that is within 1e9.
[[nodiscard]] float cosine(float angle);

/// The angle of (x, y) from the x axis, from -π to π, as `atan2`. Zero at the origin, and NaN unless both are finite.
[[nodiscard]] float arctangent(float y, float x);

/// Counter-clockwise, in radians.
[[nodiscard]] Rot2 rotation_by(float angle);
/// rad, from -π to π.
[[nodiscard]] float angle_of(Rot2 rotation);
/// Counter-clockwise, as seen from where `axis` points. That may have any length; if it has none, there is no turn.
[[nodiscard]] Quat rotation_about(Vec3 axis, float angle);

}  // namespace cairn
