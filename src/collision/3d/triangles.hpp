// Contact between a mesh or a height field and a convex shape, in the frame of the first.
#pragma once

#include "collision/3d/round.hpp"
#include "geometry/3d/triangle_source.hpp"

namespace cairn {

/// A polytope turned about its origin.
struct TurnedPolytope {
  const Polytope& polytope;
  Frame frame;
};

/// Where the convex shape is. It is given about that origin in the mesh's axes, which keeps small shapes precise.
struct MeshQuery {
  Vec3 origin;
  Bounds3 bounds;  ///< Of the shape, about its origin.
  CollideLimits limits;
};

void collide_mesh(const TriangleSource& mesh, const Round& shape, const MeshQuery& query, CollideCache& cache,
                  Collision& out);
void collide_mesh(const TriangleSource& mesh, const TurnedPolytope& shape, const MeshQuery& query, CollideCache& cache,
                  Collision& out);

}  // namespace cairn
