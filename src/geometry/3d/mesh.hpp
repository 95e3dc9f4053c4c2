// A built triangle mesh and its bounding tree, in one immutable block.
// No two vertices are equal and every triangle has area. Triangles are stored in the order of the tree's leaves, which
// depends on the input alone. They keep the caller's winding, which need not be consistent.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "base/basics.hpp"
#include "cairn/meshes.hpp"
#include "geometry/geometry.hpp"
#include "math/bounds.hpp"

namespace cairn {

/// How the surface goes on past an edge, seen from the triangle's front: the side from which its corners run
/// counter-clockwise. From the back, convex and concave change places. The neighbour's winding plays no part.
enum class EdgeKind : std::uint8_t {
  open,     ///< No other triangle has the edge, or several do, or the one that does is folded flat onto this one.
  flat,     ///< The neighbour goes on in the same plane, to within `MeshData::flat_sine`.
  convex,   ///< The neighbour falls away behind the plane.
  concave,  ///< The neighbour rises in front of the plane.
};

/// Edge i runs from corner i to the next.
struct MeshTriangle {
  std::array<Index, 3> vertices{};
  std::array<Index, 3> neighbors{};  ///< The triangle across each edge; `none` exactly where the edge is open.
  Index source = 0;                  ///< The triangle's number in the caller's indices.
  std::array<EdgeKind, 3> edges{};
};

/// Four children side by side, in two cache lines. An unused one has an inside-out box and is a leaf of no triangles.
struct MeshNode {
  static constexpr Index width = 4;
  static constexpr Index inner = none;

  std::array<float, width> low_x, low_y, low_z, high_x, high_y, high_z;
  std::array<Index, width> first;  ///< A leaf's first triangle, or an inner child's node.
  std::array<Index, width> count;  ///< A leaf's number of triangles, or `inner`.
};

struct MeshData : detail::Geometry {
  static constexpr Index max_depth = 40;  ///< Nodes on the way from the root to any leaf.
  static constexpr float flat_sine = 1e-3F;

  std::span<const Vec3> vertices;
  std::span<const MeshTriangle> triangles;
  std::span<const MeshNode> nodes;  ///< The first is the root.
  Bounds3 bounds;
  float outer_radius = 0;  ///< From the origin to the furthest vertex.
};

/// `mesh` must have been built.
inline const MeshData& data_of(const Mesh& mesh) { return static_cast<const MeshData&>(*mesh.geometry.get()); }

inline std::array<Vec3, 3> corners_of(const MeshData& mesh, Index triangle) {
  const auto [a, b, c] = mesh.triangles[triangle].vertices;
  return {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]};
}

/// The vertex of the neighbour across `edge` that is not on the edge, which must not be open.
inline Index vertex_beyond(const MeshData& mesh, Index triangle, Index edge) {
  const MeshTriangle& self = mesh.triangles[triangle];
  const auto [a, b, c] = mesh.triangles[self.neighbors[edge]].vertices;
  return a ^ b ^ c ^ self.vertices[edge] ^ self.vertices[(edge + 1) % 3];
}

inline Bounds3 bounds_of(const std::array<Vec3, 3>& corners) {
  return {min(min(corners[0], corners[1]), corners[2]), max(max(corners[0], corners[1]), corners[2])};
}

/// A bit for each child whose box overlaps `box`. It has no branch, as none could be predicted.
inline unsigned overlapping_children(const MeshNode& node, const Bounds3& box) {
  unsigned children = 0;
  for (Index i = 0; i < MeshNode::width; ++i) {
    const Bounds3 child{{node.low_x[i], node.low_y[i], node.low_z[i]},
                        {node.high_x[i], node.high_y[i], node.high_z[i]}};
    children |= static_cast<unsigned>(overlaps(child, box)) << i;
  }
  return children;
}

/// Calls `visit(triangle)` once for each triangle whose bounds overlap or touch `box`, in increasing order.
template <class Visit>
void for_each_triangle(const MeshData& mesh, const Bounds3& box, Visit visit) {
  struct Child {
    Index first;
    Index count;
  };
  std::array<Child, (MeshNode::width - 1) * MeshData::max_depth + 1> stack;
  Index size = 0;
  stack[size++] = {0, MeshNode::inner};
  while (size > 0) {
    const Child child = stack[--size];
    if (child.count != MeshNode::inner) {
      for (Index triangle = child.first; triangle < child.first + child.count; ++triangle) {
        if (overlaps(bounds_of(corners_of(mesh, triangle)), box)) visit(triangle);
      }
      continue;
    }
    const MeshNode& node = mesh.nodes[child.first];
    for (unsigned children = overlapping_children(node, box); children != 0;) {
      const Index last = static_cast<Index>(std::bit_width(children)) - 1;
      stack[size++] = {node.first[last], node.count[last]};
      children ^= 1U << last;
    }
  }
}

}  // namespace cairn
