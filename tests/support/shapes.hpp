// Points and triangles to build hulls and meshes from.
#pragma once

#include <cstdint>
#include <vector>

#include "cairn/shapes.hpp"
#include "support/checks.hpp"

namespace cairn::test {

inline std::vector<Vec3> box_corners(const Vec3& half) {
  std::vector<Vec3> corners;
  for (const float x : {-half.x, half.x}) {
    for (const float y : {-half.y, half.y}) {
      for (const float z : {-half.z, half.z}) corners.push_back({x, y, z});
    }
  }
  return corners;
}

struct Triangles {
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;

  /// With vertices of its own.
  void add(const Vec3& a, const Vec3& b, const Vec3& c) {
    for (const Vec3& corner : {a, b, c}) {
      indices.push_back(static_cast<std::uint32_t>(vertices.size()));
      vertices.push_back(corner);
    }
  }

  [[nodiscard]] Mesh mesh() const { return must(make_mesh(vertices, indices)); }
};

/// A square about the origin, `cells` across and facing up, at `height(x, z)`.
template <class Height>
Triangles terrain(int cells, float cell_size, Height height) {
  const auto at = [&](int column, int row) {
    const float x = cell_size * static_cast<float>(2 * column - cells) / 2;
    const float z = cell_size * static_cast<float>(2 * row - cells) / 2;
    return Vec3{x, height(x, z), z};
  };
  Triangles result;
  for (int i = 0; i < cells; ++i) {
    for (int j = 0; j < cells; ++j) {
      result.add(at(i, j), at(i, j + 1), at(i + 1, j + 1));
      result.add(at(i, j), at(i + 1, j + 1), at(i + 1, j));
    }
  }
  return result;
}

inline Triangles flat_terrain(int cells, float cell_size) {
  return terrain(cells, cell_size, [](float, float) { return 0.0F; });
}

}  // namespace cairn::test
