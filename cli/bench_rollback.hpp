// The second pass over a scene of sleepers: what netcode and streaming pay.
#pragma once

#include <string_view>
#include <vector>

#include "cli/play.hpp"

namespace cairn::cli {

struct Figure {
  std::string_view key;
  double milliseconds = 0;
};

/// Steps the world on. Throws if steps played again after a restore end on another hash.
template <class Space>
[[nodiscard]] std::vector<Figure> time_rollback_and_streaming(Play<Space>& play,
                                                              const scenes::BasicScene<Space>& scene);

}  // namespace cairn::cli
