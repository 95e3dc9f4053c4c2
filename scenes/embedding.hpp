// The 2D world as the plane z = 0 of the 3D one, for code that serves both.
#pragma once

#include <cmath>

#include "cairn/body.hpp"

namespace cairn::scenes {

template <class T>
constexpr Vector3<T> lift(const Vector2<T>& v) {
  return {v.x, v.y, 0};
}

template <class T>
constexpr Vector3<T> lift(const Vector3<T>& v) {
  return v;
}

/// Its w is not negative.
inline Quat lift(const Rot2& r) {
  const float larger = std::sqrt(0.5F * (1 + std::abs(r.cosine)));
  const float smaller = r.sine / (2 * larger);
  return r.cosine >= 0 ? Quat{0, 0, smaller, larger} : Quat{0, 0, r.sine < 0 ? -larger : larger, std::abs(smaller)};
}

inline Pose lift(const Pose2D& pose) { return {lift(pose.position), lift(pose.rotation)}; }
inline Pose lift(const Pose& pose) { return pose; }
inline Velocity lift(const Velocity2D& velocity) { return {lift(velocity.linear), {0, 0, velocity.angular}}; }
inline Velocity lift(const Velocity& velocity) { return velocity; }

inline Vec3 narrow(const Position& p) {
  return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
}

/// Whichever of the two is for this space.
template <class Space, class In3D, class In2D>
constexpr auto choose(const In3D& in_3d, const In2D& in_2d) {
  if constexpr (Space::dimensions == 3) {
    return in_3d;
  } else {
    return in_2d;
  }
}

template <class Space, class T>
constexpr auto project(const Vector3<T>& v) {
  return choose<Space>(v, Vector2<T>{v.x, v.y});
}

/// An angular velocity, a torque or an angular impulse.
template <class Space>
constexpr typename Space::Angular project_spin(const Vec3& spin) {
  return choose<Space>(spin, spin.z);
}

template <class Space>
typename Space::Shape box(const Vec3& half_extents) {
  return choose<Space>(Box{half_extents}, Box2D{{half_extents.x, half_extents.y}});
}

template <class Space>
typename Space::Shape ball(float radius) {
  return choose<Space>(Sphere{radius}, Circle{radius});
}

}  // namespace cairn::scenes
