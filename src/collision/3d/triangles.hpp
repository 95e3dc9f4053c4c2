// Contact between a mesh or a height field and a convex shape, in the frame of the first.
#pragma once

#include "collision/3d/convex.hpp"
#include "geometry/3d/triangle_source.hpp"

namespace cairn {

/// Where the convex shape is. It is given about that origin in the mesh's axes, which keeps small shapes precise.
struct MeshQuery {
  Vec3 origin;
  Bounds3 bounds;  ///< Of the shape, about its origin.
  CollideLimits limits;
};

void collide_mesh(const TriangleSource& mesh, const Convex& shape, const MeshQuery& query, CollideCache& cache,
                  Collision& out);

}  // namespace cairn
