// The pairs whose first shape is a mesh or a height field.
#pragma once

#include "collision/3d/contact.hpp"

namespace cairn {

/// `b` is convex, and not a plane.
void collide_concave(const Shape& a, const Shape& b, const Transform& b_in_a, const CollideLimits& limits,
                     CollideCache& cache, Collision& out);

/// `b` is concave or a plane. Neither shape can be dynamic, so their contact is only ever reported, and this gives just
/// the deepest point of any two pieces.
void collide_pieces(const Shape& a, const Shape& b, const Transform& b_in_a, const CollideLimits& limits,
                    Manifold& out);

}  // namespace cairn
