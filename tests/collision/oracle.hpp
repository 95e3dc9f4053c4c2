// Signed distances by brute force in double. It shares no algorithm with the narrow phase: it tries every direction in
// which two convex sets can be nearest, and measures each against every vertex.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "cairn/space.hpp"

namespace cairn::test {

/// The points within `radius` of the hull of `vertices`.
struct Solid {
  std::vector<Position> vertices;
  std::vector<std::array<Position, 2>> edges;
  std::vector<Position> normals;
  double radius = 0;
};

Solid solid_of(const Shape& convex, const Transform& pose = {});
Solid solid_of(const std::array<Vec3, 3>& triangle);

struct Gap {
  double distance = 0;  ///< Negative in overlap, by the length of the shortest way out.
  Position normal;
};

/// With `near`, only directions within 2° of it are tried.
Gap gap_between(const Solid& a, const Solid& b, const std::optional<Position>& near = {});
double distance_to(const Solid& solid, const Vec3& point);

}  // namespace cairn::test
