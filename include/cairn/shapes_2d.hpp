// The shapes of 2D colliders, each in its own frame.
#pragma once

#include <variant>

#include "cairn/geometry.hpp"
#include "cairn/vectors.hpp"

namespace cairn {

struct Circle {
  float radius = 0.5F;
};

struct Box2D {
  Vec2 half_extents{0.5F, 0.5F};
};

using Shape2D = std::variant<Circle, Box2D>;

}  // namespace cairn
