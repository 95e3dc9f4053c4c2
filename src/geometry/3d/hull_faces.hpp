// Merges a hull's coplanar triangles into polygons.
// A face takes in one triangle at a time, and only while it stays flat and convex and every vertex keeps three edges.
// So whatever the tolerance, the result is a closed polyhedron.
#pragma once

#include "geometry/3d/quickhull.hpp"

namespace cairn {

struct HullFaces {
  struct Face {
    Index edge = 0;  ///< Any half-edge of its loop.
    Position area_vector;
  };

  /// What becomes of a half-edge. One that lies within a face belongs to no loop.
  struct Link {
    Index face = none;
    Index next = 0;
    Index previous = 0;
  };

  explicit HullFaces(const Allocator& allocator) : faces(allocator), links(allocator) {}

  Array<Face> faces;
  Array<Link> links;
};

/// A face's vertices are within `tolerance` of the plane of its largest triangle. False without memory.
[[nodiscard]] bool merge_faces(const TriangleHull& hull, double tolerance, const Allocator& allocator, HullFaces& out);

}  // namespace cairn
