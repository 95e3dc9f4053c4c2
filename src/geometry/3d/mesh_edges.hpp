// Finds each triangle's neighbours, and how the surface bends between them.
#pragma once

#include <span>

#include "geometry/3d/mesh.hpp"

namespace cairn {

/// How the surface bends at an edge of a triangle, where the neighbour's third corner is `beyond`.
[[nodiscard]] EdgeKind bend_at(const Corners& corners, Index edge, const Vec3& beyond);

/// Sets `neighbors` and `edges`. No two triangles may have the same three vertices. False without memory.
[[nodiscard]] bool link_edges(std::span<const Vec3> vertices, std::span<MeshTriangle> triangles,
                              const Allocator& allocator);

}  // namespace cairn
