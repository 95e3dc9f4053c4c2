#include "geometry/3d/hull_soundness.hpp"

#include "geometry/3d/points.hpp"

namespace cairn {
namespace {

// Saves depend on these, so they may only ever grow more lenient.
constexpr double slack_of_length = 5e-4;
constexpr double slack_of_radius = 1e-5;  // For the rounding of coordinates far from the origin.
constexpr double shortest_edge_of_length = 1e-9;
constexpr double slack_of_normal = 1e-5;
constexpr double least_volume = 1e-20;

bool is_convex_polygon(const HullData& hull, Index face, double size) {
  const double slack = slack_of_length * size + slack_of_radius * hull.outer_radius;
  const Position normal = to_double(hull.planes[face].normal);
  if (abs(length_squared(normal) - 1) > slack_of_normal) return false;
  const auto loop = loop_of(hull, face);
  Position tail = to_double(hull.vertices[loop.back()]);
  for (const Index vertex : loop) {
    const Position head = to_double(hull.vertices[vertex]);
    const double edge_length = length(head - tail);
    if (edge_length <= shortest_edge_of_length * size) return false;
    if (hull.planes[face].offset - dot(normal, head) > slack) return false;
    const Position inward = cross(normal, head - tail);
    for (const Index other : loop) {
      if (dot(inward, to_double(hull.vertices[other]) - tail) < -slack * edge_length) return false;
    }
    tail = head;
  }
  return true;
}

}  // namespace

bool is_convex_solid(const HullData& hull) {
  if (hull.volume < least_volume || hull.inner_radius <= 0) return false;
  const double size = length(to_double(hull.bounds.high) - to_double(hull.bounds.low));
  for (Index face = 0; face < hull.planes.size(); ++face) {
    if (!is_convex_polygon(hull, face, size)) return false;
  }
  return true;
}

}  // namespace cairn
