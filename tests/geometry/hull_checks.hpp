// The promises of `HullData`, checked by brute force.
#pragma once

#include <span>

#include "geometry/3d/hull.hpp"

namespace cairn::test {

/// The detail that the builder may smooth away.
double detail_of(const HullData& hull);

/// The hull is a closed convex polyhedron, and all its lists agree.
void expect_sound(const HullData& hull);

/// How far the point that is furthest outside stands over a plane.
double greatest_height(const HullData& hull, std::span<const Vec3> points);

}  // namespace cairn::test
