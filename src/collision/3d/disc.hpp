// Contact with the flat end of a cylinder or a cone, cut against its true rim.
// Four points of the rim carry a disc. They are fixed in its body while it lies level, and turn towards the lowest
// place as it tilts, so a stack keeps its features and a tipping coin still touches where it should.
#pragma once

#include "collision/3d/polytope.hpp"

namespace cairn {

struct Disc {
  Vec3 center;
  Vec3 normal;  ///< Outward.
  Vec3 spoke;   ///< A unit vector in its plane that is fixed in its body.
  float radius = 0;
  Index first_vertex = 0;  ///< Its four points are named as the vertices from this one on.
};

// Each gives the patch over which the two lie opposite each other along `normal`, which is from `a` towards `b` and
// within 60° of that of any disc. It returns the least separation, or `largest_float` if there is no such patch.

float clip_disc(const Polytope& a, Index face, const Disc& b, const Vec3& normal, const CollideLimits& limits,
                Manifold& out);
/// The ends of the segment are named as vertices 0 and 1.
float clip_disc(const Segment& a, const Disc& b, const Vec3& normal, const CollideLimits& limits, Manifold& out);
float clip_disc(const Disc& a, const Disc& b, const Vec3& normal, const CollideLimits& limits, Manifold& out);

}  // namespace cairn
