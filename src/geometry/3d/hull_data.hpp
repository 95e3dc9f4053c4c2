// The last stage of building or reading a hull: from its outline to the lists and measures of `HullData`.
// Built and stored hulls pass the same checks here, so every hull that can be built can be read back.
#pragma once

#include "base/array.hpp"
#include "geometry/3d/hull.hpp"

namespace cairn {

/// What defines a hull. The lists are those of `HullData`, and keep to its limits; every vertex number is in range.
struct HullOutline {
  explicit HullOutline(const Allocator& allocator)
      : vertices(allocator), normals(allocator), loops(allocator), loop_vertices(allocator) {}

  [[nodiscard]] bool reserve(Index vertex_count, Index face_count) {
    return vertices.reserve(vertex_count) && normals.reserve(face_count) && loops.reserve(face_count) &&
           loop_vertices.reserve(std::uint64_t{2} * (vertex_count + face_count));
  }

  /// Makes a face of the loop vertices that were added since the last.
  void close_face(const Vec3& normal) {
    const Index first = loops.empty() ? 0 : Index{loops.back().first} + loops.back().count;
    loops.push({static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(loop_vertices.size() - first)});
    normals.push(normal);
  }

  Array<Vec3> vertices;
  Array<Vec3> normals;
  Array<HullRange> loops;
  Array<std::uint8_t> loop_vertices;
};

/// Fails with `degenerate_geometry` unless the outline is that of a closed convex solid.
[[nodiscard]] Result<Hull> finish_hull(const HullOutline& outline, const Allocator& allocator);

}  // namespace cairn
