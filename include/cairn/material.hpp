// What a surface is made of.
#pragma once

#include <cstdint>
#include <optional>

namespace cairn {

/// How two materials' values become one. Where they name different rules, the first of average, minimum, maximum
/// and multiply wins, as in glTF. `automatic` gives way to any rule, and averages with itself.
enum class Combine : std::uint8_t { automatic, average, minimum, maximum, multiply };

struct Material {
  float friction = 0.6F;                   ///< The Coulomb coefficient while sliding.
  std::optional<float> static_friction{};  ///< The coefficient at rest, if it differs.
  float restitution = 0;                   ///< The share of the approach speed that comes back, from 0 to 1.
  /// Resists rolling, with a torque of this times the radius times the normal force. A shape with faces has the radius
  /// of the ball within it.
  float rolling_resistance = 0;
  Combine friction_combine = Combine::automatic;  ///< For both frictions and for rolling resistance.
  Combine restitution_combine = Combine::automatic;
  std::uint32_t id = 0;  ///< The game's own, reported in events.

  friend bool operator==(const Material&, const Material&) = default;
};

/// What one pair has in place of its combined materials. What is left out stays as they make it.
struct PairSurface {
  std::optional<float> friction{};     ///< At rest and while sliding.
  std::optional<float> restitution{};  ///< From 0 to 1.

  friend bool operator==(const PairSurface&, const PairSurface&) = default;
};

}  // namespace cairn
