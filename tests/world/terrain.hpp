// Concave ground that reads the same in both dimensions.
#pragma once

#include <vector>

#include "cairn/space.hpp"
#include "support/checks.hpp"

namespace cairn::test {

/// A chain through the points, or that chain drawn out along Z. It is open on the left of the way that they run.
template <class Space>
typename Space::Shape profile(const std::vector<Vec2>& points, std::span<const Material> materials = {}) {
  std::vector<std::uint8_t> places;
  for (std::size_t i = 0; i < materials.size(); ++i) {
    places.insert(places.end(), Space::dimensions - 1, static_cast<std::uint8_t>(i));
  }
  if constexpr (Space::dimensions == 2) {
    return must(make_chain(points, {.materials = materials, .segment_materials = places}));
  } else {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (const Vec2& point : points) {
      const auto i = static_cast<std::uint32_t>(vertices.size());
      vertices.insert(vertices.end(), {{point.x, point.y, -2000}, {point.x, point.y, 2000}});
      if (i > 0) indices.insert(indices.end(), {i - 2, i - 1, i, i - 1, i + 1, i});
    }
    return must(make_mesh(vertices, indices, {.materials = materials, .triangle_materials = places}));
  }
}

/// Level, and without thickness.
template <class Space>
typename Space::Shape sheet(float half_width, int strips) {
  std::vector<Vec2> points;
  for (int i = 0; i <= strips; ++i) points.push_back({half_width * (2.0F * i / strips - 1), 0});
  return profile<Space>(points);
}

}  // namespace cairn::test
