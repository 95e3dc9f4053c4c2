// The mesh builder, for triangles that were numbered before.
#pragma once

#include <span>

#include "geometry/3d/mesh.hpp"

namespace cairn {

/// As `make_mesh`. `sources` is empty, or has each triangle's number, in increasing order.
[[nodiscard]] Result<Mesh> make_numbered_mesh(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                                              std::span<const Index> sources, const MeshOptions& options);

}  // namespace cairn
