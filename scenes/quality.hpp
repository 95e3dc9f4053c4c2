// The figures that stand beside a time, so that speed is never bought with a worse simulation.
#pragma once

#include <span>

#include "cairn/world.hpp"

namespace cairn::scenes {

/// A body, and where it ought to stay.
struct Landmark {
  BodyId body{};
  Position home{};
};

/// m. How far from home the farthest of them is.
[[nodiscard]] double largest_drift(const World& world, std::span<const Landmark> landmarks);

/// m. The deepest overlap at any contact point.
[[nodiscard]] double deepest_penetration(const World& world);

}  // namespace cairn::scenes
