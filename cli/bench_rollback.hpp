// The second pass over a scene of sleepers: what netcode and streaming pay.
#pragma once

#include <string_view>
#include <vector>

#include "scenes/scenes.hpp"

namespace cairn::cli {

struct Figure {
  std::string_view key;
  double milliseconds = 0;
};

/// Steps `world` on. Throws if steps played again after a restore end on another hash.
[[nodiscard]] std::vector<Figure> time_rollback_and_streaming(World& world, const scenes::Scene& scene,
                                                              const scenes::Script& script);

}  // namespace cairn::cli
