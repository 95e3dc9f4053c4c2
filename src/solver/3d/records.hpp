// Awake bodies and contacts in 3D, laid out as rows of eight floats that kernels transpose into lanes.
#pragma once

#include <array>
#include <cstdint>

#include "cairn/space.hpp"
#include "solver/records.hpp"

namespace cairn {
namespace space3 {

inline constexpr int max_points = 4;
/// The separation of a point that a contact does not have. It is never reached, so the point never pushes.
inline constexpr float no_point = 1e12F;

template <class T>
using PerPoint = std::array<T, max_points>;

template <class T>
struct FrameRow {
  Quaternion<T> rotation;
  Vector3<T> center;  ///< Of mass, in the body's frame.
  T sweep_radius{};   ///< A turn of one radian moves no surface further outward than this.
};

template <class T>
struct MotionRow {
  Vector3<T> linear;
  Vector3<T> angular;
  T rest_time{};
  T clearance{};  ///< How far it can move and keep its colliders inside their fat boxes.
};

template <class T>
struct ForceRow {
  Vector3<T> force;
  Vector3<T> torque;
  T gravity_scale{};
  T flags{};
};

template <class T>
struct MassRow {
  Quaternion<T> axes;
  Vector3<T> inverse_moments;
  T inverse_mass{};
};

template <class T>
struct LimitRow {
  T linear_damping{};
  T angular_damping{};
  T max_linear_speed{};
  T max_angular_speed{};
  Vector3<T> gyroscopic;  ///< The coefficients of Euler's equations, (Iy - Iz) / Ix and so on.
  T radius{};             ///< No point is further than this from the centre of mass.
};

/// A contact's frame and its anchor are kept in the frames of both bodies, so that it follows their small motions.
template <class T>
struct ContactFrameRow {
  Vector3<T> normal;   ///< In the first body's frame.
  Vector3<T> tangent;  ///< Likewise.
  T static_friction{};
  T sliding_friction{};
};

template <class T>
struct ContactAnchorRow {
  Vector3<T> anchor_a;  ///< The middle of the contact, on the first body's surface.
  Vector3<T> anchor_b;
  T restitution{};
  T rolling_arm{};  ///< Rolling resistance times radius.
};

template <class T>
struct ContactDepthRow {
  Vector3<T> normal_b;  ///< The same normal, in the second body's frame.
  T flags{};
  PerPoint<T> offset{};  ///< Each point's separation, less that of the anchors.
};

template <class T>
struct ContactSpreadRow {
  PerPoint<T> u{};  ///< Each point's place along the tangent, from the anchors.
  PerPoint<T> v{};  ///< And along normal × tangent.
};

/// Forces rather than impulses, so that a warm start survives a change of step length or of substep count.
template <class T>
struct ContactForceRow {
  PerPoint<T> normal{};
  T friction_u{};
  T friction_v{};
  T twist{};
  T step_impulse{};  ///< Along the normal, over the last step.
};

template <class T>
struct ContactResultRow {
  T rolling_u{};
  T rolling_v{};
  T hit_speed{};  ///< Zero unless the last step saw a hit.
  T touching{};   ///< One or zero, at the end of the last step.
  std::array<T, 4> unused{};
};

}  // namespace space3

template <>
struct alignas(32) AwakeBody<Space3> {
  Position position;
  Index index = none;
  std::uint32_t generation = 0;
  space3::FrameRow<float> frame;
  space3::MotionRow<float> motion;
  space3::ForceRow<float> load;
  space3::MassRow<float> mass;
  space3::LimitRow<float> limits;
  std::uint64_t user_data = 0;
};

template <>
struct alignas(32) Contact<Space3> {
  space3::ContactFrameRow<float> frame;
  space3::ContactAnchorRow<float> anchors;
  space3::ContactDepthRow<float> depth;
  space3::ContactSpreadRow<float> spread;
  space3::ContactForceRow<float> forces;
  space3::ContactResultRow<float> result;
  space3::PerPoint<std::uint32_t> features{};
  Index point_count = 0;
  Index next = none;  ///< The slot of the pair's next contact.
};

template <>
struct ContactMemory<Space3> {
  Vec3 normal;  ///< In the first body's frame. The tangent follows from it.
  space3::PerPoint<std::uint32_t> features{};
  space3::PerPoint<float> normal_forces{};
  float friction_u = 0;
  float friction_v = 0;
  float twist = 0;
  float rolling_u = 0;
  float rolling_v = 0;
  Index next = none;
};

}  // namespace cairn
