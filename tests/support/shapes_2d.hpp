// Points to build polygons and chains from.
#pragma once

#include <cmath>
#include <vector>

#include "cairn/shapes_2d.hpp"
#include "support/checks.hpp"
#include "support/random.hpp"

namespace cairn::test {

inline Rot2 turn_by(float angle) { return {std::cos(angle), std::sin(angle)}; }
inline Rot2 any_turn(Random& random) { return turn_by(random.between(-pi, pi)); }
inline Vec2 in_square(Random& random, float half) { return {random.between(-half, half), random.between(-half, half)}; }

inline std::vector<Vec2> rectangle(const Vec2& half) { return {{half.x, -half.y}, half, {-half.x, half.y}, -half}; }

/// Counter-clockwise round the origin, at `radius(i)`.
template <class Radius>
std::vector<Vec2> star(int count, Radius radius) {
  std::vector<Vec2> points;
  for (int i = 0; i < count; ++i) {
    points.push_back(rotate(turn_by(2 * pi * static_cast<float>(i) / static_cast<float>(count)), {radius(i), 0}));
  }
  return points;
}

/// From left to right about the origin, at `height(x)`.
template <class Height>
std::vector<Vec2> profile(int segments, float width_of_each, Height height) {
  std::vector<Vec2> points;
  for (int i = 0; i <= segments; ++i) {
    const float x = width_of_each * static_cast<float>(2 * i - segments) / 2;
    points.push_back({x, height(x)});
  }
  return points;
}

inline std::vector<Vec2> flat_profile(int segments, float width_of_each) {
  return profile(segments, width_of_each, [](float) { return 0.0F; });
}

}  // namespace cairn::test
