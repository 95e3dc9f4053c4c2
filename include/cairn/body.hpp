// What a body is made from.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "cairn/space.hpp"

namespace cairn {

enum class BodyKind : std::uint8_t {
  fixed,      ///< Never moves by itself.
  kinematic,  ///< Moves as it is told, and nothing pushes it. It is awake only while it moves.
  dynamic,    ///< Moved by gravity, forces and contacts.
};

/// Whether an edit wakes the sleeping bodies that it affects.
enum class Wake : std::uint8_t { no, yes };

template <class Space>
struct BasicMassProperties {
  float mass = 1;                     ///< kg. Zero stands for infinite: no force moves the centre.
  typename Space::Vector center{};    ///< m, in the body's frame.
  typename Space::Inertia inertia{};  ///< kg·m², about the centre.

  friend bool operator==(const BasicMassProperties&, const BasicMassProperties&) = default;
};

/// Each part that is given replaces the one computed from the colliders. A mass without an inertia scales the
/// computed inertia. A body whose colliders weigh nothing counts as a solid ball of 1 kg, 1 m across.
template <class Space>
struct BasicMassDef {
  std::optional<float> mass{};                       ///< kg. Zero stands for infinite.
  std::optional<typename Space::Vector> center{};    ///< m, in the body's frame.
  std::optional<typename Space::Inertia> inertia{};  ///< kg·m², about the centre.

  friend bool operator==(const BasicMassDef&, const BasicMassDef&) = default;
};

template <class Space>
struct BasicVelocity {
  typename Space::Vector linear{};    ///< m/s, of the centre of mass, in world axes.
  typename Space::Angular angular{};  ///< rad/s, in world axes.

  friend bool operator==(const BasicVelocity&, const BasicVelocity&) = default;
};

/// Velocity falls as exp(-damping · time).
struct Damping {
  float linear = 0;   ///< 1/s
  float angular = 0;  ///< 1/s

  friend bool operator==(const Damping&, const Damping&) = default;
};

/// Caps for one dynamic body. The world's caps apply as well.
struct SpeedLimits {
  float linear = (std::numeric_limits<float>::max)();   ///< m/s
  float angular = (std::numeric_limits<float>::max)();  ///< rad/s

  friend bool operator==(const SpeedLimits&, const SpeedLimits&) = default;
};

template <class Space>
struct BasicBodyDef {
  BodyKind kind = BodyKind::dynamic;
  typename Space::Position position{};  ///< m, of the body's origin.
  typename Space::Rotation rotation{};
  typename Space::Vector linear_velocity{};    ///< m/s, of the centre of mass.
  typename Space::Angular angular_velocity{};  ///< rad/s
  BasicMassDef<Space> mass{};
  float gravity_scale = 1;  ///< Its share of the world's gravity.
  Damping damping{};
  SpeedLimits speed_limits{};
  typename Space::AxisLocks locks{};
  /// A dynamic body is not pushed by dynamic bodies of a lower dominance.
  std::int8_t dominance = 0;
  /// The body's island runs at least this many substeps, up to 64.
  std::uint8_t min_substeps = 0;
  /// Whether an uneven body precesses and tumbles as it spins.
  bool gyroscopic = true;
  /// A bullet is swept against dynamic bodies in every step, even if it has joints or lies in a pile.
  bool bullet = false;
  /// A body that cannot sleep keeps its whole island awake.
  bool can_sleep = true;
  /// m/s. It takes the place of the world's `sleep_speed` for this body.
  std::optional<float> sleep_speed{};
  /// A dynamic body created asleep costs a step nothing until it is touched. It must be at rest and able to sleep.
  bool asleep = false;
  /// A disabled body keeps its pose and its handles, and takes no part in the simulation.
  bool enabled = true;
  /// For streamed terrain: a restore neither removes this body, brings it back, nor undoes edits to it or its
  /// colliders. It must be fixed, and stay so. It is no part of the hash, and neither its handles nor the moment at
  /// which it came reach a result. It never meets another such body. A restore does undo the waking that such an edit
  /// caused: wake those bodies again if they must notice it.
  bool outside_rollback = false;
  std::uint64_t user_data = 0;  ///< The game's own, given back in events and queries.
};

using MassProperties = BasicMassProperties<Space3>;
using MassDef = BasicMassDef<Space3>;
using Velocity = BasicVelocity<Space3>;
using BodyDef = BasicBodyDef<Space3>;

using MassProperties2D = BasicMassProperties<Space2>;
using MassDef2D = BasicMassDef<Space2>;
using Velocity2D = BasicVelocity<Space2>;
using BodyDef2D = BasicBodyDef<Space2>;

}  // namespace cairn
