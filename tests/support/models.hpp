// Concave things to build meshes from.
#pragma once

#include <array>
#include <vector>

#include "cairn/trigonometry.hpp"
#include "math/vector2.hpp"
#include "support/shapes.hpp"

namespace cairn::test {

/// The surface through `at(i, j)`, for i up to `across` and j up to `down`.
template <class At>
Triangles patchwork(int across, int down, At at) {
  Triangles result;
  for (int i = 0; i < across; ++i) {
    for (int j = 0; j < down; ++j) {
      result.add(at(i, j), at(i + 1, j), at(i + 1, j + 1));
      result.add(at(i, j), at(i + 1, j + 1), at(i, j + 1));
    }
  }
  return result;
}

inline Rot2 part_turn(int step, int steps) {
  return rotation_by(2 * pi * static_cast<float>(step % steps) / static_cast<float>(steps));
}

/// An outline of distances from the Y axis and heights, spun about it. It faces out where it rises.
inline Triangles lathe(const std::vector<Vec2>& outline, int sides) {
  return patchwork(sides, static_cast<int>(outline.size()) - 1, [&](int side, int row) {
    const Rot2 turn = part_turn(side, sides);
    const Vec2 place = outline[static_cast<std::size_t>(row)];
    return Vec3{place.x * turn.sine, place.y, place.x * turn.cosine};
  });
}

/// One wide and one high, standing on the origin, with a wall and a floor 0.05 thick.
inline Triangles cup() { return lathe({{0, 0}, {0.5F, 0}, {0.5F, 1}, {0.45F, 1}, {0.45F, 0.05F}, {0, 0.05F}}, 48); }

/// A (2, 3) torus knot about the Y axis, 3.4 across, whose tube has a radius of 0.2.
inline Triangles torus_knot(int length_steps, int sides) {
  const auto middle = [&](int step) {
    const Rot2 round = part_turn(2 * step, length_steps);
    const Rot2 through = part_turn(3 * step, length_steps);
    const float radius = 1 + 0.5F * through.cosine;
    return Vec3{radius * round.cosine, 0.5F * through.sine, radius * round.sine};
  };
  return patchwork(length_steps, sides, [&](int step, int side) {
    const Vec3 along = normalize(middle(step + 1) - middle(step));
    const Vec3 out = normalize(cross({0, 1, 0}, along));
    const Rot2 turn = part_turn(side, sides);
    return middle(step) + 0.2F * (turn.sine * out + turn.cosine * cross(along, out));
  });
}

/// Adds the twelve triangles of a box, facing out.
inline void add_box(Triangles& triangles, const Vec3& center, const Vec3& half) {
  const std::vector<Vec3> corners = box_corners(half);
  for (const auto& [a, b, c, d] : std::array<std::array<std::size_t, 4>, 6>{
           {{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}}}) {
    triangles.add(center + corners[a], center + corners[b], center + corners[c]);
    triangles.add(center + corners[a], center + corners[c], center + corners[d]);
  }
}

}  // namespace cairn::test
