#include "scenes/models.hpp"

#include <vector>

#include "scenes/stage.hpp"

namespace cairn::scenes {
namespace {

/// Joins a lattice of `corner(column, row)`. The mesh's builder welds the seams of a closed one.
template <class Corner>
Result<Mesh> make_lattice(int columns, int rows, Diagonal diagonal, Corner corner) {
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  for (int column = 0; column <= columns; ++column) {
    for (int row = 0; row <= rows; ++row) {
      const auto d = static_cast<std::uint32_t>(vertices.size());
      vertices.push_back(narrow(corner(column, row)));
      if (column == 0 || row == 0) continue;
      const std::uint32_t c = d - 1;
      const std::uint32_t b = c - rows;
      const std::uint32_t a = b - 1;
      if (diagonal == Diagonal::rising) {
        indices.insert(indices.end(), {a, b, d, d, c, a});
      } else {
        indices.insert(indices.end(), {a, b, c, c, b, d});
      }
    }
  }
  return make_mesh(vertices, indices);
}

}  // namespace

Result<Hull> make_stone(Random& random, Vec3 half_extents) {
  constexpr int sides = 7;
  std::vector<Vec3> points;
  for (const auto& [height, width] : {std::pair{-1.0F, 0.7F}, {0.0F, 1.0F}, {1.0F, 0.7F}}) {
    for (int side = 0; side < sides; ++side) {
      const float reach = width * random.between(0.85F, 1);
      const Position point = around(reach, (side + 0.5 * height + random.between(-0.2F, 0.2F)) / sides, height);
      points.push_back({static_cast<float>(point.x) * half_extents.x, height * half_extents.y,
                        static_cast<float>(point.z) * half_extents.z});
    }
  }
  return make_hull(points);
}

Result<Hull> make_prism(int sides, double radius, double bottom, double top) {
  std::vector<Vec3> points;
  for (int side = 0; side < sides; ++side) {
    for (const double y : {bottom, top}) points.push_back(narrow(around(radius, static_cast<double>(side) / sides, y)));
  }
  return make_hull(points);
}

Result<Mesh> make_sheet(int columns, int rows, double cell, Diagonal diagonal,
                        const std::function<double(int, int)>& height) {
  return make_lattice(columns, rows, diagonal, [&](int column, int row) {
    return Position{cell * (column - 0.5 * columns), height(column, row), cell * (row - 0.5 * rows)};
  });
}

Result<Mesh> make_ring(int segments, double radius, double tube_radius) {
  return make_lattice(segments, segments, Diagonal::rising, [&](int column, int row) {
    const Position section = around(tube_radius, static_cast<double>(column) / segments, 0);
    const Position rim = around(radius + section.x, static_cast<double>(row) / segments, 0);
    return Position{rim.x, -rim.z, -section.z};
  });
}

}  // namespace cairn::scenes
