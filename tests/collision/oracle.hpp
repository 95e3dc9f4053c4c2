// Signed distances by brute force in double. It shares no algorithm with the narrow phase: it tries every direction in
// which two convex sets can be nearest, and measures each against every vertex. Curved rims and tapered sides have no
// such list, so there it samples all directions and climbs from the best. Its distances are never too great.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "cairn/space.hpp"

namespace cairn::test {

/// A circle about the unit vector `axis`, or a ball if that is zero.
struct Ring {
  Position center;
  Position axis;
  double radius = 0;
};

/// The points within `radius` of the hull of `vertices` and `rings`.
struct Solid {
  std::vector<Position> vertices;
  std::vector<std::array<Position, 2>> edges;
  std::vector<Position> normals;
  double radius = 0;
  std::vector<Ring> rings{};
};

Solid solid_of(const Shape& convex, const Transform& pose = {});
Solid solid_of(const std::array<Vec3, 3>& triangle);

/// The least and the greatest `dot(direction, point)`, for a unit direction.
std::array<double, 2> extent_of(const Solid& solid, const Position& direction);

struct Gap {
  double distance = 0;  ///< Negative in overlap, by the length of the shortest way out.
  Position normal;
};

/// With `near`, only directions within 2° of it are tried.
Gap gap_between(const Solid& a, const Solid& b, const std::optional<Position>& near = {});
double distance_to(const Solid& solid, const Vec3& point);

}  // namespace cairn::test
