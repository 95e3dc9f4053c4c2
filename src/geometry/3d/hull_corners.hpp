// Tells a hull's corners from vertices that only lie on an edge or a face, or beside another vertex.
#pragma once

#include "geometry/3d/quickhull.hpp"

namespace cairn {

/// Lists the hull's vertices, without some that are within `tolerance` of the hull of their neighbours. The neighbours
/// of one that is left out are all kept, so each vertex is a corner only once none is left out. False without memory.
[[nodiscard]] bool thin_out(const TriangleHull& hull, double tolerance, const Allocator& allocator,
                            Array<GridPoint>& kept);

}  // namespace cairn
