// The parts of a joint's records that know no dimension.
#pragma once

#include "cairn/joints.hpp"
#include "solver/common/records.hpp"

namespace cairn {

/// Which rows a joint has. All the joints of a batch share one layout. A joint's coordinates are numbered: the linear
/// ones, the angular ones, and then distance, cone and coupling.
struct JointLayout {
  std::uint16_t locked = 0;  ///< A bit for each coordinate.
  std::uint16_t driven = 0;  ///< Likewise, for those that are not locked and that anything acts on.
  std::uint8_t twist_axis = 0;
  CouplingKind coupling = CouplingKind::off;
  bool pinned = false;       ///< The origins are held together, so the linear rows can keep to the world's axes.
  bool only_pinned = false;  ///< And it has no other rows, and cannot break.

  friend auto operator<=>(const JointLayout&, const JointLayout&) = default;
};

/// An awake joint as islands, colouring and assemblies see it.
struct JointLink {
  std::array<Index, 2> end{none, none};  ///< As in a `ContactLink`. The world is `none`.
  Index id = none;
  Index slot = none;
  Index color = 0;
  JointLayout layout;
  Index assembly = none;  ///< `none` if it lies within a composite.
  bool direct = false;    ///< The direct solver has it, and the lanes do not.
};

namespace axis_flag {
inline constexpr int spring_per_mass = 1;
inline constexpr int soft_limit = 2;
inline constexpr int limit_per_mass = 4;
inline constexpr int servo = 8;  ///< The motor has a position.
}  // namespace axis_flag

/// What a step found out about a joint.
namespace joint_outcome {
inline constexpr std::uint8_t broken = 1;
inline constexpr std::uint8_t working = 2;  ///< A motor is moving it, however slowly.
}  // namespace joint_outcome

}  // namespace cairn
