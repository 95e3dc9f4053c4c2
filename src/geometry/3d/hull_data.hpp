// The last stage of building a hull: from merged faces to the lists and measures of `HullData`.
#pragma once

#include "geometry/3d/hull.hpp"
#include "geometry/3d/hull_faces.hpp"

namespace cairn {

/// `points` are those that the hull's vertices name as their sources.
[[nodiscard]] Result<Hull> finish_hull(std::span<const Vec3> points, const TriangleHull& hull, const HullFaces& faces,
                                       const Allocator& allocator);

}  // namespace cairn
