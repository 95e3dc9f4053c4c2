// Contact with spheres and capsules, which is that of their cores less their radii.
#pragma once

#include "collision/3d/polytope.hpp"

namespace cairn {

/// A capsule in the frame of the other shape. A sphere's core has no length.
struct Round {
  Segment core;
  float radius = 0;
};

CAIRN_INLINE Round round_at(const Sphere& sphere, const Transform& pose) {
  return {{pose.position, {}}, sphere.radius};
}

CAIRN_INLINE Round round_at(const Capsule& capsule, const Transform& pose) {
  const Vec3 half = capsule.half_height * to_matrix(pose.rotation).y;
  return {{pose.position - half, half + half}, capsule.radius};
}

CAIRN_INLINE bool is_sphere(const Round& round) { return round.core.span == Vec3{}; }

/// `b` is at `center`.
float collide_round(const Sphere& a, const Sphere& b, const Vec3& center, const CollideLimits& limits, Manifold& out);
float collide_round(const Capsule& a, const Round& b, const CollideLimits& limits, Manifold& out);
float collide_round(const Box& a, const Round& b, const CollideLimits& limits, Manifold& out);
float collide_round(const TrianglePolytope& a, const Round& b, const CollideLimits& limits, Manifold& out);
float collide_round(const HullData& a, const Round& b, const CollideLimits& limits, CollideCache& cache, Manifold& out);

/// Gives the ends of the part of `b` that lies over a face of `a`. Returns their least separation, or `largest_float`.
float clip_round(const Polytope& a, Index face, const Round& b, const CollideLimits& limits, Manifold& out);

}  // namespace cairn
