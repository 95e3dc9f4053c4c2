// Finds each triangle's neighbours, and how the surface bends between them.
#pragma once

#include <span>

#include "geometry/3d/mesh.hpp"

namespace cairn {

/// Sets `neighbors` and `edges`. No two triangles may have the same three vertices. False without memory.
[[nodiscard]] bool link_edges(std::span<const Vec3> vertices, std::span<MeshTriangle> triangles,
                              const Allocator& allocator);

}  // namespace cairn
