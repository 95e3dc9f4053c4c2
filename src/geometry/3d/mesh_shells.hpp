// Finds the solids that a mesh encloses.
//
// A shell is a set of triangles joined by their edges. It is closed if it has no opening to speak of, so the slits that
// unwelded seams and T-junctions leave do no harm. A closed shell holds a solid, unless nearly all of it faces inward.
// Then it is a cavity in another, or, if no other could hold it, a room.
#pragma once

#include <span>

#include "base/array.hpp"
#include "geometry/3d/mesh.hpp"

namespace cairn {

/// Fills `facing` as `MeshData` describes it, from linked triangles. Returns the number of shells, or zero without
/// memory.
[[nodiscard]] Index find_solids(std::span<const Vec3> vertices, std::span<const MeshTriangle> triangles,
                                const Allocator& allocator, Array<std::int8_t>& facing);

}  // namespace cairn
