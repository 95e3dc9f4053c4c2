// Awake bodies and contacts, laid out as rows of floats that kernels transpose into lanes.
#pragma once

#include <cstdint>

#include "solver/2d/friction.hpp"
#include "solver/2d/rotation.hpp"
#include "solver/3d/friction.hpp"
#include "solver/3d/rotation.hpp"
#include "solver/common/records.hpp"

namespace cairn {

/// The separation of a point that a contact does not have. It is never reached, so the point never pushes.
inline constexpr float no_point = 1e12F;

/// Rows of 3D records are mostly eight floats long, and so never straddle a cache line.
template <class S>
inline constexpr std::size_t row_alignment = S::dimensions == 3 ? 32 : 8;

template <class S, class T>
struct FrameRow {
  RotationOf<S, T> rotation;
  VectorOf<S, T> center;  ///< Of mass, in the body's frame.
  T sweep_radius{};       ///< A turn of one radian moves no surface further outward than this.
};

template <class S, class T>
struct MotionRow {
  VectorOf<S, T> linear;
  AngularOf<S, T> angular{};
  T rest_time{};
  T clearance{};  ///< How far it can move and keep its colliders inside their fat AABBs.
};

template <class S, class T>
struct ForceRow {
  VectorOf<S, T> force;
  AngularOf<S, T> torque{};
  T gravity_scale{};
  T flags{};
};

template <class S, class T>
struct LimitRow {
  T linear_damping{};
  T angular_damping{};
  T max_linear_speed{};
  T max_angular_speed{};
  AngularOf<S, T> gyroscopic{};  ///< The coefficients of Euler's equations, (Iy - Iz) / Ix and so on.
  T radius{};                    ///< No point is further than this from the centre of mass.
  T max_deviation{};             ///< A body that strays further from its predicted path might tunnel.
  T sleep_speed{};               ///< Negative for the world's.
};

template <class S>
struct alignas(row_alignment<S>) AwakeBody {
  typename S::Position position;
  Index index = none;
  std::uint32_t generation = 0;
  FrameRow<S, float> frame;
  MotionRow<S, float> motion;
  ForceRow<S, float> load;
  MassRow<S, float> mass;
  LimitRow<S, float> limits;
  std::uint64_t user_data = 0;
};

template <class S, class T>
struct InertiaRow {
  InertiaOf<S, T> inverse_inertia{};  ///< In world axes.
  T inverse_mass{};
  std::array<T, 4 - S::dimensions> flags{};  ///< The second only pads the 2D row to four.
};

/// The solver's copy of a body as it was at the start of the step.
template <class S>
struct alignas(row_alignment<S>) BodyStart {
  typename S::Position position;
  alignas(row_alignment<S>) FrameRow<S, float> frame;
  InertiaRow<S, float> inertia;  ///< Among joints, it turns with the body.
  Twist<S, float> velocity;      ///< Moves on to the start of each substep.
  Twist<S, float> gain;          ///< What forces add to the velocity in a substep.
};

/// A contact's frame and its anchor are kept in the frames of both bodies, so that it follows their small motions.
template <class S, class T>
struct ContactFrameRow {
  VectorOf<S, T> normal;  ///< In the first body's frame.
  T static_friction{};
  T sliding_friction{};
  VectorOf<S, T> tangent;  ///< Likewise.
};

template <class S, class T>
struct ContactAnchorRow {
  VectorOf<S, T> anchor_a;  ///< The middle of the contact, on the first body's surface.
  VectorOf<S, T> anchor_b;
  T restitution{};
  T rolling_arm{};  ///< Rolling resistance times radius.
};

template <class S, class T>
struct ContactDepthRow {
  VectorOf<S, T> normal_b;  ///< The same normal, in the second body's frame.
  T flags{};
  PerPoint<S, T> offset{};  ///< Each point's separation, less that of the anchors.
};

template <class S, class T>
struct ContactSpreadRow {
  PerPoint<S, PlanarOf<S, T>> place{};  ///< Of each point, from the anchors.
};

/// Forces rather than impulses, so that a warm start survives a change of step length or of substep count.
template <class S, class T>
struct ContactForces {
  PerPoint<S, T> normal{};
  PlanarOf<S, T> friction{};
  T twist{};
  PlanarOf<S, T> rolling{};
};

template <class S, class T>
struct ContactResultRow {
  ContactForces<S, T> forces;
  T step_impulse{};  ///< Along the normal, over the last step.
  T hit_speed{};     ///< Zero unless the last step saw a hit.
  T touching{};      ///< One or zero, at the end of the last step.
};

/// Zero unless the contact is flagged as `has_extras`.
template <class S, class T>
struct ContactExtraRow {
  PlanarOf<S, T> surface_velocity{};  ///< Of the second surface over the first, when their bodies are still.
  T time_left{};                      ///< Of the step, after its time of impact.
};

template <class S>
struct alignas(row_alignment<S>) Contact {
  ContactFrameRow<S, float> frame;
  ContactAnchorRow<S, float> anchors;
  ContactDepthRow<S, float> depth;
  ContactSpreadRow<S, float> spread;
  ContactResultRow<S, float> result;
  ContactExtraRow<S, float> extra;
  PerPoint<S, std::uint32_t> features{};
  std::uint32_t piece_material = 0;  ///< The id of a triangle's or a segment's own material, if a flag names its side.
  Index point_count = 0;
  Index next = none;  ///< The slot of the pair's next contact.

  [[nodiscard]] bool has(int flag) const { return (static_cast<int>(depth.flags) & flag) != 0; }
  void set(int flag, bool value) {
    const int others = static_cast<int>(depth.flags) & ~flag;
    depth.flags = static_cast<float>(value ? others | flag : others);
  }
};

/// One contact of a batch, as the direct solver sees it.
template <class S>
struct ContactLane {
  std::array<Index, 2> numbers;  ///< Of its bodies, in their group.
  std::array<bool, 2> moves;
  PerPoint<S, bool> can_push;
  Basis<S, float> basis;
  std::array<typename S::Vector, 2> arms;
  PerPoint<S, PlanarOf<S, float>> places;
  PerPoint<S, float> separations;
  float friction;
  float rolling_arm;
  PlanarOf<S, float> surface_velocity;
  float turning_speed;  ///< At which it parts, besides J V.
  bool bounces;         ///< Once it has, its impulses are not to be taken back, and are given as zero.
  ContactForces<S, float> impulses;
};

/// What is kept of a contact while it sleeps: enough to warm-start it.
template <class S>
struct ContactWarmStart {
  typename S::Vector normal;  ///< In the first body's frame. The tangent follows from it.
  PerPoint<S, std::uint32_t> features{};
  ContactForces<S, float> forces;
  Index next = none;
};

}  // namespace cairn
