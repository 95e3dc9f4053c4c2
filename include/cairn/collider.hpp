// What a collider is made from.
#pragma once

#include <cstdint>
#include <optional>

#include "cairn/material.hpp"
#include "cairn/space.hpp"

namespace cairn {

/// Two colliders meet if each one's category has a bit in the other's mask.
struct Filter {
  std::uint64_t category = 1;              ///< A bit for each kind of thing that it is.
  std::uint64_t mask = ~std::uint64_t{0};  ///< A bit for each kind that it meets.
  /// Overrides the masks: colliders of one positive group always meet, and those of one negative group never do.
  std::int32_t group = 0;

  friend bool operator==(const Filter&, const Filter&) = default;
};

/// The contact events that a collider asks for. A pair raises those that either side asks for.
struct Reporting {
  bool touches = true;  ///< Begin and end.
  bool hits = true;     ///< Impacts faster than `Settings::hit_speed`.
  bool stays = false;   ///< An event in each step of touching.
  /// Also report pairs in which neither body is dynamic, which never push. On a sensor: also see fixed and kinematic
  /// bodies.
  bool non_dynamic = false;
  /// On a sensor: also see other sensors, on any kind of body.
  bool sensors = false;

  friend bool operator==(const Reporting&, const Reporting&) = default;
};

/// What two colliders do when they meet.
enum class PairRule : std::uint8_t {
  collide,
  report,  ///< Raise begin, stay and end events, and pass through.
  ignore,
};

/// How water slows what is in it. Each is the rate for a body of the water's own density that is wholly under.
struct Water {
  float drag = 1.5F;       ///< 1/s
  float angular_drag = 1;  ///< 1/s

  friend bool operator==(const Water&, const Water&) = default;
};

template <class Space>
struct BasicColliderDef {
  typename Space::Shape shape{};
  typename Space::Vector position{};  ///< m, in the body's frame.
  typename Space::Rotation rotation{};
  float density = 1000;  ///< kg/m³, or kg/m² in 2D. A concave shape weighs nothing.
  Material material{};
  Filter filter{};
  Reporting reporting{};
  /// A sensor weighs nothing and pushes nothing. It raises begin and end events for what overlaps it.
  bool sensor = false;
  /// Stops only what lands on the side that the collider's own +Y axis points to. The rest passes through unreported.
  bool one_way = false;
  /// m/s, in the collider's own axes. Friction acts as if the surface slid at this speed, as a conveyor's does.
  typename Space::Vector surface_velocity{};
  /// Fills a convex sensor with water, up to its highest point along its own +Y axis. The water has the collider's
  /// `density`, and flows at its `surface_velocity`.
  std::optional<Water> water{};
  /// A disabled collider meets nothing and weighs nothing.
  bool enabled = true;
  std::uint64_t user_data = 0;  ///< The game's own, given back in events and queries.
};

using ColliderDef = BasicColliderDef<Space3>;
using ColliderDef2D = BasicColliderDef<Space2>;

}  // namespace cairn
