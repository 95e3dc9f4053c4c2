// A world with the script that plays the game's part in it.
#pragma once

#include <string>

#include "cli/terminal.hpp"
#include "scenes/scenes.hpp"

namespace cairn::cli {

template <class Space>
struct Play {
  BasicWorld<Space> world;
  scenes::BasicScript<Space> script{};

  /// Takes a step, and returns how many milliseconds that took.
  double timed_step(float seconds) {
    Status status;
    const double taken = milliseconds_of([&] { status = script.step(world, seconds); });
    if (!status.ok()) throw io::Error("step " + std::to_string(world.step_count() + 1) + ": " + status.message());
    return taken;
  }
};

}  // namespace cairn::cli
