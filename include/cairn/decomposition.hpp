// Convex hulls that stand in for a concave mesh on a dynamic body.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "cairn/shapes.hpp"

namespace cairn {

struct DecompositionOptions {
  /// About how far the hulls may stray from the mesh, as a share of its longest side: from 0.005 to 1.
  float tolerance = 0.02F;
  std::uint32_t max_vertices = 255;  ///< Of each hull, as in `HullOptions`.
  Allocator allocator{};
};

/// Covers `mesh`, at its scale and in its frame, with as few hulls as the tolerance allows, and returns their number.
/// The size of `hulls`, from 1 to 256, is the limit, and prevails over the tolerance.
/// The mesh may be open, overlap itself or be wound either way, and has at most 1,048,576 triangles. The result is the
/// same on every platform. Needs no world, and may run on any thread.
[[nodiscard]] Result<std::size_t> decompose(const Mesh& mesh, std::span<Hull> hulls,
                                            const DecompositionOptions& options = {});

}  // namespace cairn
