// How the vertices, edges and faces of a box and of a triangle join, in the lists that a hull has.
#pragma once

#include <array>

#include "geometry/3d/hull.hpp"

namespace cairn {

/// A polyhedron whose faces all have `Sides` sides, and whose vertices all join as many edges.
template <Index Vertices, Index Faces, Index Sides>
struct Topology {
  static constexpr Index corners = Faces * Sides;
  static constexpr Index valence = corners / Vertices;

  std::array<HullEdge, corners / 2> edges{};
  std::array<HullRange, Faces> loops{};
  std::array<std::uint8_t, corners> loop_vertices{};
  std::array<std::uint16_t, corners> loop_edges{};
  std::array<HullRange, Vertices> fans{};
  std::array<std::uint8_t, corners> fan_vertices{};
  std::array<std::uint16_t, corners> fan_faces{};

  /// From the vertices of each face in turn. Edges are numbered as they first appear.
  constexpr explicit Topology(const std::array<std::uint8_t, corners>& faces) : loop_vertices(faces) {
    std::uint16_t edge_count = 0;
    for (Index corner = 0; corner < corners; ++corner) {
      const auto face = static_cast<std::uint16_t>(corner / Sides);
      const std::uint8_t tail = faces[corner];
      const std::uint8_t head = faces[face * Sides + (corner + 1) % Sides];
      loops[face] = {static_cast<std::uint16_t>(face * Sides), Sides};

      std::uint16_t edge = 0;
      while (edge < edge_count && (edges[edge].tail != head || edges[edge].head != tail)) ++edge;
      if (edge == edge_count) edges[edge_count++] = {tail, head, face, face};
      edges[edge].right = face;
      loop_edges[corner] = edge;

      fans[tail].first = static_cast<std::uint16_t>(tail * valence);
      const Index slot = fans[tail].first + fans[tail].count++;
      fan_vertices[slot] = head;
      fan_faces[slot] = face;
    }
  }
};

/// Bit i of a vertex is set on the positive side of axis i. Faces run -x, +x, -y, +y, -z, +z.
inline constexpr Topology<8, 6, 4> box_topology({0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4,
                                                 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6});

/// One face without sides.
struct PlaneTopology {
  std::array<HullRange, 1> loops{};
  std::span<const HullEdge> edges;
  std::span<const HullRange> fans;
  std::span<const std::uint8_t> loop_vertices, fan_vertices;
  std::span<const std::uint16_t> loop_edges, fan_faces;
};
inline constexpr PlaneTopology plane_topology{};

/// A front and a back. Edge i runs from vertex i to the next.
inline constexpr Topology<3, 2, 3> triangle_topology({0, 1, 2, 0, 2, 1});

}  // namespace cairn
