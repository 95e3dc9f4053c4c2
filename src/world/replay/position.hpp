// What a replay must keep beside a state, to play on from it.
#pragma once

#include <span>

#include "base/basics.hpp"

namespace cairn {

/// A place between two entries of a recording.
struct ReplayPosition {
  std::span<const std::byte> rest;
  Index steps_played = 0;
  std::uint64_t next_serial = 0;  ///< That of the game's next checkpoint.
  bool has_filter = false;
};

}  // namespace cairn
