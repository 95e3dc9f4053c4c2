// Surfaces as plain lists of triangles, counter-clockwise from outside.
#pragma once

#include <array>
#include <vector>

#include "base/basics.hpp"
#include "cairn/shapes.hpp"

namespace cairn::io {

struct Triangles {
  std::vector<Vec3> vertices;
  std::vector<Index> indices;
  std::vector<Vec3> normals;  ///< One for each vertex of a round surface. Flat faces have none.

  [[nodiscard]] std::size_t count() const { return indices.size() / 3; }
  [[nodiscard]] std::array<Vec3, 3> corners(std::size_t triangle) const {
    return {vertices[indices[3 * triangle]], vertices[indices[3 * triangle + 1]], vertices[indices[3 * triangle + 2]]};
  }
};

/// A convex shape gives its `Facets`, and a plane a square of 200 m.
[[nodiscard]] Triangles triangulate(const Shape& shape);

/// Whether `surface` covers `hull`, which was made from its vertices, and has no dent and no opening.
[[nodiscard]] bool is_convex(const Triangles& surface, const Hull& hull);

}  // namespace cairn::io
