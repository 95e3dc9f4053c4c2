// Gives a 2D world the depth that it needs to be drawn.
#pragma once

#include "cairn/world.hpp"

namespace cairn::cli {

/// The same bodies in the same order, fixed, with each collider as a solid about the plane z = 0.
[[nodiscard]] World extrude(const World2D& flat);

}  // namespace cairn::cli
