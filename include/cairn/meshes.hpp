// The 3D shapes that are made of triangles.
#pragma once

#include <cstdint>
#include <span>

#include "cairn/geometry.hpp"
#include "cairn/host.hpp"
#include "cairn/result.hpp"
#include "cairn/vectors.hpp"

namespace cairn {

/// Two-sided triangles for fixed bodies, from `make_mesh`. Copies share one geometry, across colliders and worlds.
struct Mesh {
  detail::GeometryRef geometry{};
};

struct MeshOptions {
  Allocator allocator{};
};

/// A mesh with three `indices` to a triangle: up to 16,777,216 triangles and three times as many vertices, with
/// coordinates within ±1e7. Equal vertices are welded. Repeated triangles are left out, as are those without area:
/// about 1e-6 across or less, or a million times as long as wide. Needs no world, and may run on any thread.
[[nodiscard]] Result<Mesh> make_mesh(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                                     const MeshOptions& options = {});

}  // namespace cairn
