// Gives a world that came from no file something to be seen by.
#pragma once

#include <span>
#include <string>

#include "base/basics.hpp"
#include "cairn/world.hpp"

namespace cairn::io {

class Asset;

/// Node i shows `bodies[i]` as it is now. Each collider's user data is taken as its colour, in sRGB 0xRRGGBB.
[[nodiscard]] Asset draw(const World& world, std::span<const BodyId> bodies);

[[nodiscard]] inline std::string drawn_name(Index node) { return "body_" + std::to_string(node); }

}  // namespace cairn::io
