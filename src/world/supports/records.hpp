// The records of characters and wheels. Their ids never reach a result: a game knows them by their bodies.
#pragma once

#include "base/basics.hpp"
#include "cairn/characters.hpp"
#include "cairn/vehicles.hpp"

namespace cairn {

/// Where something stands. Its collider may since have gone.
template <class Space>
struct Footing {
  Index collider = none;
  std::uint32_t generation = 0;
  std::uint32_t material_id = 0;
  typename Space::Vector offset{};  ///< From the origin of the body that stands, in world axes.
  typename Space::Vector normal{};
  typename Space::Vector velocity{};
};

template <class Space>
struct CharacterRecord {
  Index body = none;
  BasicCharacterDef<Space> def;  ///< Its `up`, filter and user data are the body's, and stay at their defaults here.
  typename Space::Vector walk{};
  typename Space::Vector flight{};
  Footing<Space> footing{};
  float landing_speed = 0;  ///< Which dynamic ground has yet to feel.
  bool grounded = false;
};

template <class Space>
struct WheelRecord {
  Index body = none;
  Index place = 0;
  Index count = 0;  ///< Of its chassis's wheels.
  Index next = none;
  BasicWheelDef<Space> def{};
  WheelState state{};
  Vec2 slip{};
  Footing<Space> footing{};
};

/// What a wheel's cast found at the start of a step.
template <class Space>
struct WheelTouch {
  Index wheel = none;
  Footing<Space> footing{};
  const Material* material = nullptr;
  float extension = 0;
};

/// What a step makes of a character.
template <class Space>
struct CharacterMove {
  Index character = none;
  bool done = false;
  bool touches = false;  ///< Its footing.
  BasicPose<Space> pose{};
  typename Space::Vector flight{};
  Footing<Space> footing{};
  float landing_speed = 0;
};

}  // namespace cairn
