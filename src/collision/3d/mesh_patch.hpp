// One triangle of a mesh with what is known of the surface around it.
#pragma once

#include "collision/3d/clusters.hpp"
#include "collision/3d/polytope.hpp"
#include "geometry/3d/mesh.hpp"

namespace cairn {

/// How far a normal may lean over a neighbour. It closes the crack above an edge that only counts as flat.
inline constexpr float lean_sine = 2 * MeshData::flat_sine;

CAIRN_INLINE Seams seams_of(const MeshTriangle& triangle) {
  Seams seams;
  for (Index i = 0; i < 3; ++i) seams.edges |= static_cast<std::uint32_t>(triangle.edges[i] == EdgeKind::flat) << i;
  return seams;
}

class MeshPatch {
 public:
  /// `triangle` is the mesh's triangle `index`, moved but not turned.
  MeshPatch(const MeshData& mesh, Index index, const TrianglePolytope& triangle)
      : mesh_(mesh), index_(index), record_(mesh.triangles[index]), triangle_(triangle) {}

  [[nodiscard]] Index index() const { return index_; }
  [[nodiscard]] const TrianglePolytope& triangle() const { return triangle_; }

  /// Whether any edge is open, or convex as seen from `face`.
  [[nodiscard]] bool has_exposed_edge(Index face) const;

  /// Whether `normal` leans over a neighbour at the edge or the corner where the triangle reaches furthest along it,
  /// or would push a shape that is over `face` out through the middle of the surface.
  [[nodiscard]] bool is_ghost(const Vec3& normal, Index face) const;

  /// Adds a manifold with the triangle. Its parts are renamed by the mesh's own vertices, so that neighbours agree on
  /// the points that they share, and a vertex of the convex shape keeps one name as it slides from face to face.
  void add_to(Clusters& clusters, const Manifold& manifold, const CollideLimits& limits) const;

 private:
  [[nodiscard]] bool leans_over(Index edge, const Vec3& normal) const;

  const MeshData& mesh_;
  Index index_;
  const MeshTriangle& record_;
  const TrianglePolytope& triangle_;
};

}  // namespace cairn
