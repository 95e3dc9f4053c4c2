// Characters: upright shapes that walk, climb and fall as a game tells them.
#pragma once

#include <cstdint>
#include <optional>

#include "cairn/body.hpp"
#include "cairn/collider.hpp"
#include "cairn/ground.hpp"

namespace cairn {

enum class CharacterShape : std::uint8_t { capsule, box };

template <class Space>
struct BasicCharacterDef {
  CharacterShape shape = CharacterShape::capsule;
  float height = 1.8F;  ///< m, from feet to crown. A capsule's is at least twice its radius.
  float radius = 0.3F;  ///< m. Half the width of a box.
  /// The body's own Y axis. The character falls the other way, whichever way the world's gravity points. Zero stands
  /// for the world's +Y, or for its -Y if that world is `y_down` or its gravity points along +Y.
  typename Space::Vector up{};
  float max_slope = 0.7853982F;  ///< rad, up to 1.5. It slides down steeper ground, and cannot climb it.
  float step_height = 0.3F;      ///< m
  float snap_distance = 0.3F;    ///< m. It keeps to ground that drops by this much. With zero it flies off crests.
  float mass = 70;               ///< kg
  float max_push_force = 500;    ///< N
  float gravity_scale = 1;       ///< With zero, it can also walk up and down, as on a ladder or in water.
  Filter filter{};               ///< Its collider's.
  std::uint64_t user_data = 0;   ///< Its body's.
  /// m/s², in metres whatever the world's unit. Its feet stop a shove at this rate, and hold its mass times this.
  float braking = 8;

  friend bool operator==(const BasicCharacterDef&, const BasicCharacterDef&) = default;
};

/// Where a character stands, without the handles that differ from world to world.
template <class Space>
struct BasicFooting {
  typename Space::Vector offset{};    ///< m, from its feet to the ground, in world axes.
  typename Space::Vector normal{};    ///< Unit, out of the ground.
  typename Space::Vector velocity{};  ///< m/s, of the ground's surface.
  float landing_speed = 0;            ///< m/s, which dynamic ground has yet to feel.

  friend bool operator==(const BasicFooting&, const BasicFooting&) = default;
};

/// The whole moving state of a character, as a server sends it.
template <class Space>
struct BasicCharacterState {
  BasicPose<Space> pose{};          ///< Of its feet.
  typename Space::Vector walk{};    ///< m/s, as last given to `walk`.
  typename Space::Vector flight{};  ///< m/s that it has besides, from falls and jumps. Zero on the ground.
  bool grounded = false;            ///< Whether it stands on something.
  /// It counts only if it is grounded. Without it, a correction looks for the ground.
  std::optional<BasicFooting<Space>> footing{};
  /// Of its body over the last step, if that is enabled. Without it, a correction leaves that as it is.
  std::optional<BasicVelocity<Space>> velocity{};
  /// m/s that it has from impulses, hits and joints, until its feet brake it. What lifts it goes to its flight.
  typename Space::Vector shove{};
  /// While a joint seats it: the `up` with which it will stand again.
  std::optional<typename Space::Vector> seated{};

  friend bool operator==(const BasicCharacterState&, const BasicCharacterState&) = default;
};

using CharacterDef = BasicCharacterDef<Space3>;
using Footing = BasicFooting<Space3>;
using CharacterState = BasicCharacterState<Space3>;

using CharacterDef2D = BasicCharacterDef<Space2>;
using Footing2D = BasicFooting<Space2>;
using CharacterState2D = BasicCharacterState<Space2>;

}  // namespace cairn
