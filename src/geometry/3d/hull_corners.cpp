#include "geometry/3d/hull_corners.hpp"

namespace cairn {
namespace {

bool origin_is_near_segment(const Position& a, const Position& b, double tolerance) {
  const Position along = b - a;
  const double share = clamp(-dot(a, along) / length_squared(along), 0.0, 1.0);
  return length_squared(a + share * along) <= square(tolerance);
}

bool origin_is_just_over_triangle(const Position& a, const Position& b, const Position& c, double tolerance) {
  const Position area = cross(b - a, c - a);
  return square(dot(area, a)) <= square(tolerance) * length_squared(area) && dot(area, cross(a, b)) > 0 &&
         dot(area, cross(b, c)) > 0 && dot(area, cross(c, a)) > 0;
}

/// `ring` holds a vertex's neighbours in order, relative to it. On an edge, it is near a chord of the ring; on a face,
/// the ring is flat and any fan of triangles covers it.
bool is_needless(std::span<const Position> ring, double tolerance) {
  for (Index i = 1; i < ring.size(); ++i) {
    if (i > 1 && origin_is_just_over_triangle(ring[0], ring[i - 1], ring[i], tolerance)) return true;
    for (Index j = 0; j < i; ++j) {
      if (origin_is_near_segment(ring[i], ring[j], tolerance)) return true;
    }
  }
  return false;
}

}  // namespace

bool thin_out(const TriangleHull& hull, double tolerance, const Allocator& allocator, Array<GridPoint>& kept) {
  enum class Fate : std::uint8_t { undecided, keep, drop };
  const Index count = hull.vertices.size();
  Array<Fate> fates(allocator);
  Array<Index> spokes(allocator);
  Array<Position> ring(allocator);
  kept.clear();
  if (!fates.assign(count, Fate::undecided) || !spokes.resize(count) || !ring.reserve(count) || !kept.reserve(count)) {
    return false;
  }
  for (Index edge = 0; edge < hull.edges.size(); ++edge) spokes[hull.edges[edge].tail] = edge;
  const auto for_each_edge_into = [&](Index vertex, auto visit) {
    Index spoke = spokes[vertex];
    do {
      visit(hull.edges[spoke].twin);
      spoke = next_in_triangle(hull.edges[spoke].twin);
    } while (spoke != spokes[vertex]);
  };

  // The latest vertices added the least, so they are the first to go.
  for (Index vertex = count; vertex-- > 0;) {
    if (fates[vertex] == Fate::keep) continue;
    ring.clear();
    for_each_edge_into(vertex, [&](Index edge) { ring.push(hull.tail(edge) - hull.tail(spokes[vertex])); });
    if (!is_needless(ring.span(), tolerance)) continue;
    fates[vertex] = Fate::drop;
    for_each_edge_into(vertex, [&](Index edge) { fates[hull.edges[edge].tail] = Fate::keep; });
  }
  for (Index vertex = 0; vertex < count; ++vertex) {
    if (fates[vertex] != Fate::drop) kept.push(hull.vertices[vertex]);
  }
  return true;
}

}  // namespace cairn
