// The shapes of 3D colliders, each in its own frame.
#pragma once

#include <cstdint>
#include <span>
#include <variant>

#include "cairn/geometry.hpp"
#include "cairn/host.hpp"
#include "cairn/meshes.hpp"
#include "cairn/result.hpp"
#include "cairn/vectors.hpp"

namespace cairn {

struct Sphere {
  float radius = 0.5F;
};

struct Box {
  Vec3 half_extents{0.5F, 0.5F, 0.5F};
};

/// All points within `radius` of the segment from -`half_height` to +`half_height` on the Y axis.
struct Capsule {
  float half_height = 0.5F;
  float radius = 0.5F;
};

/// A convex polyhedron, from `make_hull`. Copies share one geometry, across colliders and worlds.
struct Hull {
  detail::GeometryRef geometry{};
};

using Shape = std::variant<Sphere, Box, Capsule, Hull, Mesh>;

struct HullOptions {
  /// From 4 to 255. A hull that needs more corners keeps those that matter most, and so lies just inside the true one.
  std::uint32_t max_vertices = 255;
  Allocator allocator{};
};

/// The convex hull of up to 16,777,216 `points`, with coordinates within ±1e7. They must enclose a volume thicker than
/// 1e-6, and than a millionth of their largest coordinate. Detail under about 2e-5 of the hull's length, or within the
/// rounding of its coordinates, is smoothed away. Needs no world, and may run on any thread.
[[nodiscard]] Result<Hull> make_hull(std::span<const Vec3> points, const HullOptions& options = {});

}  // namespace cairn
