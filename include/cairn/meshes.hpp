// The 3D shapes that are made of triangles. They collide on both sides, and go on fixed and kinematic bodies.
#pragma once

#include <cstdint>
#include <span>

#include "cairn/geometry.hpp"
#include "cairn/host.hpp"
#include "cairn/material.hpp"
#include "cairn/result.hpp"
#include "cairn/vectors.hpp"

namespace cairn {

/// From `make_mesh`. Copies share one geometry, across colliders and worlds, whatever their scales.
struct Mesh {
  detail::GeometryRef geometry{};
  Vec3 scale{1, 1, 1};  ///< A negative component mirrors.
};

struct MeshOptions {
  /// Up to 255, which take the place of the collider's own.
  std::span<const Material> materials{};
  /// For each triangle, its place in `materials`. If this is empty, all have the first.
  std::span<const std::uint8_t> triangle_materials{};
  Allocator allocator{};
};

/// A mesh with three `indices` to a triangle: up to 16,777,216 triangles and three times as many vertices, with
/// coordinates within ±1e7. Equal vertices are welded. Repeated triangles are left out, as are those without area:
/// about 1e-6 across or less, or a million times as long as wide. Needs no world, and may run on any thread.
[[nodiscard]] Result<Mesh> make_mesh(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                                     const MeshOptions& options = {});

/// A grid of heights, from `make_height_field`. A sample lies at (column, height, row) times `scale`.
/// Each cell has two triangles, the first at its lowest column and row and the second at its highest. They are numbered
/// cell by cell and row by row. Copies share one geometry, across colliders and worlds, whatever their scales.
struct HeightField {
  /// In place of a triangle's material, this leaves the triangle out.
  static constexpr std::uint8_t hole = 255;

  detail::GeometryRef geometry{};
  Vec3 scale{1, 1, 1};  ///< A negative component mirrors.
};

struct HeightFieldOptions {
  /// Up to 255, which take the place of the collider's own.
  std::span<const Material> materials{};
  /// Empty, or for each triangle its place in `materials` or `HeightField::hole`. Without materials, 0 is solid.
  std::span<const std::uint8_t> triangle_materials{};
  /// From 1 to 16. Each cell is cut this many times each way, and follows a Catmull-Rom spline through the samples.
  std::uint32_t subdivisions = 1;
  Allocator allocator{};
};

/// `heights` is rows of `columns` samples, at least two each way and within ±1e7. After subdivision there may be 32,768
/// cells on a side and 67,108,864 in all. Needs no world, and may run on any thread.
[[nodiscard]] Result<HeightField> make_height_field(std::span<const float> heights, std::uint32_t columns,
                                                    const HeightFieldOptions& options = {});

/// A rectangle of a height field's samples, or of its cells. Values for it go row by row.
struct GridRegion {
  std::uint32_t column = 0;   ///< The first.
  std::uint32_t row = 0;      ///< The first.
  std::uint32_t columns = 0;  ///< How many.
  std::uint32_t rows = 0;     ///< How many.
};

/// A copy of `field` with other heights in a region, for `set_shape`. The two share the rest, so time and memory follow
/// the size of the region.
[[nodiscard]] Result<HeightField> with_heights(const HeightField& field, const GridRegion& samples,
                                               std::span<const float> heights);

/// A copy of `field` with other materials and holes in a region, two to a cell. The two share the rest.
[[nodiscard]] Result<HeightField> with_triangle_materials(const HeightField& field, const GridRegion& cells,
                                                          std::span<const std::uint8_t> triangle_materials);

/// Fills `heights` with the samples of a region as they were given, without the scale.
Status read_heights(const HeightField& field, const GridRegion& samples, std::span<float> heights);

}  // namespace cairn
