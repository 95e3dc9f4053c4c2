// The convex hull of points on an integer grid, as triangles.
// Whether a point is above a triangle is decided exactly, so after every insertion the surface is closed and convex and
// no triangle is without area, however the points lie. Rounding only ever affects which point is taken next.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/array.hpp"
#include "math/vector3.hpp"

namespace cairn {

struct GridPoint {
  /// Coordinates are from zero to this, which keeps a cross product within 64 bits.
  static constexpr std::int32_t max_coordinate = 1 << 30;

  Vector3<std::int32_t> at;
  Index source = 0;  ///< The point's number in the caller's input.
};

template <class T>
Position to_position(const Vector3<T>& v) {
  return {static_cast<double>(v.x), static_cast<double>(v.y), static_cast<double>(v.z)};
}

/// Four points far apart. The last is below the first three, which run counter-clockwise from above.
struct Tetrahedron {
  std::array<Index, 4> corners{};
  /// The first edge, the base's height over it and the apex's over the base. All the points fit a box of about this
  /// size.
  double length = 0;
  double width = 0;
  double height = 0;
};

[[nodiscard]] Tetrahedron widest_tetrahedron(std::span<const GridPoint> points);

/// Half-edge 3t + i runs from corner i of triangle t to its next corner, counter-clockwise from outside.
struct HalfEdge {
  Index tail = 0;  ///< A vertex.
  Index twin = 0;  ///< The half-edge that runs the other way.
};

constexpr Index next_in_triangle(Index edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
constexpr Index previous_in_triangle(Index edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

struct TriangleHull {
  explicit TriangleHull(const Allocator& allocator) : vertices(allocator), edges(allocator) {}

  [[nodiscard]] Position tail(Index edge) const { return to_position(vertices[edges[edge].tail].at); }
  /// Outward, and twice as long as the triangle's area. It is computed exactly, and then rounded.
  [[nodiscard]] Position area_vector(Index triangle) const;

  Array<GridPoint> vertices;
  Array<HalfEdge> edges;
};

struct HullGrowth {
  Index max_vertices = 0;
  double min_height = 0;  ///< Points no higher than this over any triangle count as inside.
};

/// Grows a hull from the widest tetrahedron, always by the point that stands highest over its triangle.
[[nodiscard]] Status quickhull(std::span<const GridPoint> points, const HullGrowth& growth, const Allocator& allocator,
                               TriangleHull& hull);

}  // namespace cairn
