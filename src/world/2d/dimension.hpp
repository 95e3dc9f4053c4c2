// What the world needs to know of two dimensions: its types, and the parts of a body that involve rotation.
#pragma once

#include "collision/2d/collide.hpp"
#include "geometry/2d/mass.hpp"
#include "geometry/2d/shape.hpp"
#include "math/transform.hpp"
#include "math/turns.hpp"
#include "world/records.hpp"

namespace cairn {

template <>
struct Dimension<Space2> {
  using MassSum = MassSum2;
};

inline Vec2 free_linear(const AxisLocks2D& locks) {
  return {locks.linear_x ? 0.0F : 1.0F, locks.linear_y ? 0.0F : 1.0F};
}

inline float free_angular(const AxisLocks2D& locks) { return locks.angular ? 0.0F : 1.0F; }

inline int lock_flags(const AxisLocks2D& locks) {
  return (locks.linear_x ? body_flag::lock_linear : 0) | (locks.linear_y ? 2 * body_flag::lock_linear : 0) |
         (locks.angular ? body_flag::lock_angular : 0);
}

inline MassRow<Space2, float> inverse_of(const MassProperties2D& mass) {
  return {reciprocal_or_zero(mass.inertia), reciprocal_or_zero(mass.mass)};
}

/// Gives an awake dynamic body its inertia.
inline void load_mass(AwakeBody<Space2>& awake, const BodyRecord<Space2>& body) { awake.mass = inverse_of(body.mass); }

[[nodiscard]] inline bool is_valid(float inertia, float limit) { return inertia >= 0 && inertia <= limit; }

/// A 2D inertia has no axes.
inline Rot2* rotation_in(float& /*inertia*/) { return nullptr; }

}  // namespace cairn
