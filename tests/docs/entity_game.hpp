#pragma once

#include <cairn/entt.hpp>

#include "game.hpp"

namespace manual {

struct EntityGame : testing::Test {
  static constexpr auto draw = game_function;
  static void play_sound(const cairn::ContactEvent& /*event*/) {}

  entt::registry registry;
};

}  // namespace manual
