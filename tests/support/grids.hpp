// A height field's values, and the plain mesh that they describe.
#pragma once

#include <vector>

#include "support/random.hpp"
#include "support/shapes.hpp"

namespace cairn::test {

inline const std::vector<Material> three_materials{
    {.id = 10}, {.friction = 0, .id = 11}, {.static_friction = 1, .id = 12}};

struct Grid {
  std::uint32_t columns = 2;  ///< Of samples.
  std::uint32_t rows = 2;
  std::vector<float> heights;
  std::vector<std::uint8_t> materials;

  /// With some holes, and some level stretches.
  Grid(Random& random, std::uint32_t across, std::uint32_t down, float roughness) : columns(across), rows(down) {
    for (std::uint32_t i = 0; i < columns * rows; ++i)
      heights.push_back(max(random.between(-roughness, roughness), 0.0F));
    for (std::uint32_t i = 0; i < 2 * (columns - 1) * (rows - 1); ++i) {
      materials.push_back(i > 0 && random.below(10) == 0 ? HeightField::hole
                                                         : static_cast<std::uint8_t>(random.below(3)));
    }
  }

  [[nodiscard]] HeightField field(std::uint32_t subdivisions = 1, const Allocator& allocator = {}) const {
    return must(make_height_field(heights, columns, {three_materials, materials, subdivisions, allocator}));
  }

  /// Triangles in the documented order. A hole is one without area.
  [[nodiscard]] Triangles triangles(const Vec3& factors) const {
    const auto at = [&](std::uint32_t column, std::uint32_t row) {
      return scale(factors, {static_cast<float>(column), heights[row * columns + column], static_cast<float>(row)});
    };
    Triangles result;
    for (std::uint32_t i = 0; i < materials.size(); ++i) {
      const std::uint32_t column = i / 2 % (columns - 1);
      const std::uint32_t row = i / 2 / (columns - 1);
      const Vec3 tip = at(column + i % 2, row + i % 2);
      const bool is_hole = materials[i] == HeightField::hole;
      result.add(tip, is_hole ? tip : at(column + i % 2, row + 1 - i % 2), at(column + 1 - i % 2, row + i % 2));
    }
    return result;
  }

  /// The scale is in its vertices.
  [[nodiscard]] Mesh mesh(const Vec3& factors = {1, 1, 1}) const {
    const Triangles all = triangles(factors);
    std::vector<std::uint8_t> numbers = materials;
    for (std::uint8_t& number : numbers) number %= 3;
    return must(make_mesh(all.vertices, all.indices, {three_materials, numbers}));
  }
};

}  // namespace cairn::test
