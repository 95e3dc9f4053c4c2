// One joint that can be configured into any kind, and presets for the usual ones.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

#include "cairn/handles.hpp"
#include "cairn/space.hpp"

namespace cairn {

inline constexpr float unlimited = (std::numeric_limits<float>::max)();

/// Units here are those of a linear axis. An angular one has radians for metres, and N·m for N.
struct Spring {
  float stiffness = 0;  ///< N/m
  float damping = 0;    ///< N·s/m
  /// Both are for each kg that the axis moves, so the motion is the same for any bodies.
  bool per_mass = false;

  friend bool operator==(const Spring&, const Spring&) = default;
};

/// A spring that swings at `hertz` whatever it carries. A `damping_ratio` of 1 just stops it from overshooting.
[[nodiscard]] Spring spring_of_frequency(float hertz, float damping_ratio);

/// The range of an axis. Equal ends lock it.
struct Limit {
  float low = -unlimited;  ///< m
  float high = unlimited;  ///< m
  /// What pushes back beyond the ends. Without one, they are dead stops.
  std::optional<Spring> softness{};

  friend bool operator==(const Limit&, const Limit&) = default;
};

inline constexpr Limit locked{0, 0};

struct Motor {
  float max_force = 0;  ///< N. Zero turns it off.
  float speed = 0;      ///< m/s. With a position, its size is the fastest that it goes there, and zero sets no bound.
  std::optional<float> position{};  ///< m

  friend bool operator==(const Motor&, const Motor&) = default;
};

/// What acts on one of a joint's coordinates. By default nothing does.
struct JointAxis {
  Limit limit{};
  Spring spring{};                     ///< It gives stiffness · (rest - position) + damping · (rest_speed - speed).
  float rest = 0;                      ///< m
  float rest_speed = 0;                ///< m/s
  float max_spring_force = unlimited;  ///< N
  Motor motor{};
  float friction = 0;  ///< N

  friend bool operator==(const JointAxis&, const JointAxis&) = default;
};

template <class Space>
struct BasicJointEnd {
  std::optional<BodyId> body{};  ///< Without one, the end is fixed in the world.
  BasicPose<Space> frame{};      ///< In the body's frame, or the world's.

  friend bool operator==(const BasicJointEnd&, const BasicJointEnd&) = default;
};

template <class Space>
struct BasicJointEnds {
  BasicJointEnd<Space> a{};
  BasicJointEnd<Space> b{};

  friend bool operator==(const BasicJointEnds&, const BasicJointEnds&) = default;
};

/// What a coupling's coordinate is. Turns are about each frame's X axis in 3D, and count from when the joint was added.
enum class CouplingKind : std::uint8_t {
  off,
  gear,    ///< b's turn + ratio · a's turn, both against the line between the frames.
  rack,    ///< b's travel along its own X axis - ratio · a's turn, each against the other.
  pulley,  ///< The distance from a to its pulley + ratio · that from b to its pulley.
  path,    ///< How far b is along the path that `set_path` gives. Frame a slides along that, and stays beside b.
};

template <class Space>
struct BasicCoupling {
  CouplingKind kind = CouplingKind::off;
  float ratio = 1;                      ///< As its kind says.
  typename Space::Position pulley_a{};  ///< m, in the world.
  typename Space::Position pulley_b{};  ///< m, in the world.
  JointAxis axis{};

  friend bool operator==(const BasicCoupling&, const BasicCoupling&) = default;
};

/// A point that a path passes through.
template <class Space>
struct BasicPathPoint {
  typename Space::Vector position{};  ///< m, in frame a.
  float bank = 0;  ///< rad. In 3D, a turn about the way ahead, from the attitude that has Y up and Z level.

  friend bool operator==(const BasicPathPoint&, const BasicPathPoint&) = default;
};

/// One for each of X, Y and Z, as far as the space has them. The one angular axis of 2D is number 0.
template <class Space, class T>
using PerLinearAxis = std::array<T, Space::dimensions>;
template <class Space, class T>
using PerAngularAxis = std::array<T, 2 * Space::dimensions - 3>;

namespace detail {
/// Ones, after the first.
template <std::size_t Count>
constexpr std::array<float, Count> weights(float first) {
  std::array<float, Count> all{};
  all.fill(1);
  all[0] = first;
  return all;
}
}  // namespace detail

/// The coordinates give frame b as frame a sees it.
template <class Space>
struct BasicJointDef {
  BasicJointEnds<Space> ends{};
  PerLinearAxis<Space, JointAxis> linear{};
  /// In 3D, b first twists about `twist_axis`, by any number of turns. It then swings by under half a turn, and the
  /// other two angles are the parts of that swing. If two angles are locked at zero, the third is the twist.
  PerAngularAxis<Space, JointAxis> angular{};
  std::uint8_t twist_axis = 0;  ///< 0, 1 or 2, for X, Y or Z.

  /// The length of the linear coordinates, each times its weight. A weight of zero leaves one out.
  JointAxis distance{};
  PerLinearAxis<Space, float> distance_weights = detail::weights<Space::dimensions>(1);
  /// The same for the angles. With no weight on the twist, its limit is a cone, and unequal weights make that
  /// elliptical.
  JointAxis cone{};
  PerAngularAxis<Space, float> cone_weights = detail::weights<2 * Space::dimensions - 3>(0);
  BasicCoupling<Space> coupling{};  ///< rad for a gear, and otherwise m.

  /// Its mean force and torque over a step are never greater. If they would be, it gives way, and is removed with an
  /// event.
  float break_force = unlimited;   ///< N
  float break_torque = unlimited;  ///< N·m
  bool collide = false;            ///< Whether its two bodies still collide with each other.
  std::uint64_t user_data = 0;     ///< The game's own, given back in events and queries.

  friend bool operator==(const BasicJointDef&, const BasicJointDef&) = default;
};

/// Names one of a joint's axes. The one angle of 2D is `angular_x`.
enum class JointCoordinate : std::uint8_t {
  linear_x,
  linear_y,
  linear_z,
  angular_x,
  angular_y,
  angular_z,
  distance,
  cone,
  coupling
};

/// What each of a joint's motors gave as its last step ended, towards greater coordinates.
template <class Space>
struct BasicMotorForces {
  PerLinearAxis<Space, float> linear{};    ///< N
  PerAngularAxis<Space, float> angular{};  ///< N·m
  float distance = 0;                      ///< N
  float cone = 0;                          ///< N·m
  float coupling = 0;                      ///< N·m for a gear, and otherwise N.
};

/// Where a joint now is, and what it last carried.
template <class Space>
struct BasicJointReading {
  PerLinearAxis<Space, float> linear{};    ///< m
  PerAngularAxis<Space, float> angular{};  ///< rad. The twist counts whole turns, unless in 3D every angle is free.
  float distance = 0;                      ///< m
  float cone = 0;                          ///< rad
  float coupling = 0;                      ///< rad for a gear, and otherwise m.
  /// N. What it gave b, as a mean over the last step that it was awake for. In world axes, about the origin of frame b.
  typename Space::Vector force{};
  typename Space::Angular torque{};  ///< N·m
  BasicMotorForces<Space> motors{};
};

/// The whole moving state of a joint, as a server sends it: what the poses of its bodies do not tell.
template <class Space>
struct BasicJointState {
  float twist = 0;     ///< rad, with its whole turns.
  float coupling = 0;  ///< The coordinate of a gear, a rack or a path.
  /// What the solver starts from. They have a meaning only for a joint of the same definition.
  std::array<float, 3 * Space::dimensions> warm_start{};

  friend bool operator==(const BasicJointState&, const BasicJointState&) = default;
};

using JointEnd = BasicJointEnd<Space3>;
using JointEnds = BasicJointEnds<Space3>;
using Coupling = BasicCoupling<Space3>;
using PathPoint = BasicPathPoint<Space3>;
using JointDef = BasicJointDef<Space3>;
using MotorForces = BasicMotorForces<Space3>;
using JointReading = BasicJointReading<Space3>;
using JointState = BasicJointState<Space3>;

using JointEnd2D = BasicJointEnd<Space2>;
using JointEnds2D = BasicJointEnds<Space2>;
using Coupling2D = BasicCoupling<Space2>;
using PathPoint2D = BasicPathPoint<Space2>;
using JointDef2D = BasicJointDef<Space2>;
using MotorForces2D = BasicMotorForces<Space2>;
using JointReading2D = BasicJointReading<Space2>;
using JointState2D = BasicJointState<Space2>;

// ---- Presets. Each only fills in a definition, which may be changed further.

/// Holds the two origins together.
template <class Space>
[[nodiscard]] BasicJointDef<Space> ball_joint(const BasicJointEnds<Space>& ends);
/// Leaves only `angular[0]`, which is about X in 3D.
template <class Space>
[[nodiscard]] BasicJointDef<Space> hinge_joint(const BasicJointEnds<Space>& ends, const JointAxis& turn = {});
/// Leaves only `linear[0]`.
template <class Space>
[[nodiscard]] BasicJointDef<Space> slider_joint(const BasicJointEnds<Space>& ends, const JointAxis& travel = {});
/// Locks every axis.
template <class Space>
[[nodiscard]] BasicJointDef<Space> weld_joint(const BasicJointEnds<Space>& ends);
/// A ball joint that keeps b's X axis in a cone about a's. The half angles, in rad, are of swings about Y and about Z.
[[nodiscard]] JointDef cone_twist_joint(const JointEnds& ends, float about_y, float about_z, const Limit& twist = {});

/// A rod of `length` m between the origins, whose bodies collide. So do those of a rope, a spring and a pulley.
template <class Space>
[[nodiscard]] BasicJointDef<Space> distance_joint(const BasicJointEnds<Space>& ends, float length);
/// Keeps the origins at most `length` apart, in m.
template <class Space>
[[nodiscard]] BasicJointDef<Space> rope_joint(const BasicJointEnds<Space>& ends, float length);
/// Draws the origins to `length` apart, in m.
template <class Space>
[[nodiscard]] BasicJointDef<Space> spring_joint(const BasicJointEnds<Space>& ends, float length, const Spring& spring);

/// b is a wheel that spins on `angular[0]` and is sprung along `linear[1]`. In 3D, `angular[1]` steers it if unlocked.
template <class Space>
[[nodiscard]] BasicJointDef<Space> wheel_joint(const BasicJointEnds<Space>& ends, const Spring& suspension,
                                               const Limit& travel = {});
/// Draws b's origin to a's, with at most `max_force`, in N, along each axis. Move frame a to drag it.
template <class Space>
[[nodiscard]] BasicJointDef<Space> grab_joint(const BasicJointEnds<Space>& ends, float max_force);
/// A grab that also turns b to face as frame a does, with at most `max_torque`, in N·m, about each axis.
template <class Space>
[[nodiscard]] BasicJointDef<Space> carry_joint(const BasicJointEnds<Space>& ends, float max_force, float max_torque);

/// b rides on a rail, with its X axis along it. `set_path` lays that rail, and until then it is the X axis of frame a.
template <class Space>
[[nodiscard]] BasicJointDef<Space> path_joint(const BasicJointEnds<Space>& ends, const JointAxis& travel = {});

/// b turns `ratio` times for each turn of a, the other way. Each needs a hinge of its own.
template <class Space>
[[nodiscard]] BasicJointDef<Space> gear_joint(const BasicJointEnds<Space>& ends, float ratio);
/// b, the rack, travels `radius` m for each radian that a turns. Each needs a joint of its own to guide it.
template <class Space>
[[nodiscard]] BasicJointDef<Space> rack_joint(const BasicJointEnds<Space>& ends, float radius);
/// A rope of `length` m runs from a over two fixed pulleys to b, whose side counts `ratio` times.
template <class Space>
[[nodiscard]] BasicJointDef<Space> pulley_joint(const BasicJointEnds<Space>& ends, typename Space::Position pulley_a,
                                                typename Space::Position pulley_b, float length, float ratio = 1);

}  // namespace cairn
