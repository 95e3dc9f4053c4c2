// The parts of a body that involve rotation, and so differ between 2D and 3D.
#pragma once

#include "cairn/body.hpp"
#include "math/transform.hpp"
#include "math/turns.hpp"
#include "solver/data/rows.hpp"

namespace cairn {

template <class V>
void fields(V& v, Inertia& x) {
  v(1, "inertia", x.moments);
  v(2, "inertia", x.axes);
}

template <class V>
void fields(V& v, AxisLocks& x) {
  v(1, "locks", x.linear_x);
  v(2, "locks", x.linear_y);
  v(3, "locks", x.linear_z);
  v(4, "locks", x.angular_x);
  v(5, "locks", x.angular_y);
  v(6, "locks", x.angular_z);
}

template <class V>
void fields(V& v, AxisLocks2D& x) {
  v(1, "locks", x.linear_x);
  v(2, "locks", x.linear_y);
  v(3, "locks", x.angular);
}

/// One for each axis that is free, and zero for each that is locked.
inline Vec3 free_linear(const AxisLocks& locks) {
  return {locks.linear_x ? 0.0F : 1.0F, locks.linear_y ? 0.0F : 1.0F, locks.linear_z ? 0.0F : 1.0F};
}
inline Vec3 free_angular(const AxisLocks& locks) {
  return {locks.angular_x ? 0.0F : 1.0F, locks.angular_y ? 0.0F : 1.0F, locks.angular_z ? 0.0F : 1.0F};
}
inline Vec2 free_linear(const AxisLocks2D& locks) {
  return {locks.linear_x ? 0.0F : 1.0F, locks.linear_y ? 0.0F : 1.0F};
}
inline float free_angular(const AxisLocks2D& locks) { return locks.angular ? 0.0F : 1.0F; }

inline int lock_flags(const AxisLocks& locks) {
  const auto bits = [](const Vec3& free) { return 7 - static_cast<int>(dot(free, {1, 2, 4})); };
  return bits(free_linear(locks)) * body_flag::lock_linear | bits(free_angular(locks)) * body_flag::lock_angular;
}

inline int lock_flags(const AxisLocks2D& locks) {
  return (locks.linear_x ? body_flag::lock_linear : 0) | (locks.linear_y ? 2 * body_flag::lock_linear : 0) |
         (locks.angular ? body_flag::lock_angular : 0);
}

inline MassRow<Space3, float> inverse_of(const MassProperties& mass) {
  const Vec3& moments = mass.inertia.moments;
  return {mass.inertia.axes,
          {reciprocal_or_zero(moments.x), reciprocal_or_zero(moments.y), reciprocal_or_zero(moments.z)},
          reciprocal_or_zero(mass.mass)};
}

inline MassRow<Space2, float> inverse_of(const MassProperties2D& mass) {
  return {reciprocal_or_zero(mass.inertia), reciprocal_or_zero(mass.mass)};
}

/// Gives an awake dynamic body its inertia. One that is held about some axis does not tumble.
inline void load_mass(AwakeBody<Space3>& awake, const MassProperties& mass, const AxisLocks& locks, bool gyroscopic) {
  awake.mass = inverse_of(mass);
  const Vec3& inverse = awake.mass.inverse_moments;
  if (min_component(inverse) != max_component(inverse)) awake.load.flags += body_flag::anisotropic;
  if (!gyroscopic || min_component(scale(free_angular(locks), inverse)) == 0) return;
  const Vec3& i = mass.inertia.moments;
  // No real body goes past one, and the integration is unstable for those that do.
  const Vec3 limit{1, 1, 1};
  awake.limits.gyroscopic = clamp(scale({i.y - i.z, i.z - i.x, i.x - i.y}, inverse), -limit, limit);
}

inline void load_mass(AwakeBody<Space2>& awake, const MassProperties2D& mass, const AxisLocks2D& /*locks*/,
                      bool /*gyroscopic*/) {
  awake.mass = inverse_of(mass);
}

[[nodiscard]] inline bool is_valid(const Inertia& inertia, float limit) {
  return is_within(inertia.moments, limit) && min_component(inertia.moments) >= 0;
}
[[nodiscard]] inline bool is_valid(float inertia, float limit) { return inertia >= 0 && inertia <= limit; }

/// The rotation inside an inertia, which is checked and normalised like any other. A 2D inertia has none.
inline Quat* rotation_in(Inertia& inertia) { return &inertia.axes; }
inline Rot2* rotation_in(float& /*inertia*/) { return nullptr; }

}  // namespace cairn
