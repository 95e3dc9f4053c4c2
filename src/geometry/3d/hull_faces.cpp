#include "geometry/3d/hull_faces.hpp"

#include <algorithm>

#include "base/sorting.hpp"

namespace cairn {
namespace {

class FaceMerger {
 public:
  FaceMerger(const TriangleHull& hull, double tolerance, const Allocator& allocator, HullFaces& out)
      : hull_(hull), tolerance_(tolerance), out_(out), seeds_(allocator), degrees_(allocator), frontier_(allocator) {}

  [[nodiscard]] bool reserve() {
    const Index edges = hull_.edges.size();
    out_.faces.clear();
    return out_.faces.reserve(edges / 3) && out_.links.assign(edges, {}) && seeds_.reserve(edges / 3) &&
           degrees_.assign(hull_.vertices.size(), 0) && frontier_.reserve(edges);
  }

  void merge() {
    for (const HalfEdge& edge : hull_.edges) ++degrees_[edge.tail];
    // Large triangles go first, as noise tilts their planes the least.
    for (Index triangle = 0; triangle < hull_.edges.size() / 3; ++triangle) {
      seeds_.push({length_squared(hull_.area_vector(triangle)), triangle});
    }
    sort_items(seeds_, [](const Seed& a, const Seed& b) {
      return a.size != b.size ? a.size > b.size : a.triangle < b.triangle;
    });
    for (const Seed& seed : seeds_) {
      if (out_.links[3 * seed.triangle].face == none) grow_face(seed.triangle);
    }
  }

 private:
  struct Seed {
    double size;
    Index triangle;
  };

  void grow_face(Index seed) {
    out_.faces.push({});
    take_triangle(seed);
    for (Index i = 0; i < 3; ++i) frontier_.push(3 * seed + i);
    const Position normal = normalize(hull_.area_vector(seed));
    const double offset = dot(normal, hull_.tail(3 * seed));
    while (!frontier_.empty()) {
      const Index edge = frontier_.back();
      frontier_.pop();
      if (can_dissolve(edge, normal, offset)) dissolve(edge);
    }
  }

  [[nodiscard]] bool can_dissolve(Index edge, const Position& normal, double offset) const {
    const Index twin = hull_.edges[edge].twin;
    if (out_.links[twin].face != none) return false;
    if (degrees_[hull_.edges[edge].tail] == 3 || degrees_[hull_.edges[twin].tail] == 3) return false;

    const Position apex = hull_.tail(previous_in_triangle(twin));
    if (abs(dot(normal, apex) - offset) > tolerance_) return false;

    const auto turns_left = [&](const Position& a, const Position& b, const Position& c) {
      return dot(normal, cross(b - a, c - b)) > 0;
    };
    const Position before = hull_.tail(out_.links[edge].previous);
    const Position after = hull_.tail(out_.links[out_.links[edge].next].next);
    const Position tail = hull_.tail(edge);
    const Position head = hull_.tail(twin);
    return turns_left(before, tail, apex) && turns_left(tail, apex, head) && turns_left(apex, head, after);
  }

  /// Replaces the edge with the other two sides of the triangle across it.
  void dissolve(Index edge) {
    const Index twin = hull_.edges[edge].twin;
    take_triangle(twin / 3);
    const Index outward = frontier_.push(next_in_triangle(twin));
    const Index back = frontier_.push(previous_in_triangle(twin));
    join(out_.links[edge].previous, outward);
    join(back, out_.links[edge].next);
    out_.faces.back().edge = outward;
    --degrees_[hull_.edges[edge].tail];
    --degrees_[hull_.edges[twin].tail];
  }

  void take_triangle(Index triangle) {
    out_.faces.back().edge = 3 * triangle;
    out_.faces.back().area_vector += hull_.area_vector(triangle);
    for (Index edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      out_.links[edge].face = out_.faces.size() - 1;
      join(edge, next_in_triangle(edge));
    }
  }

  void join(Index edge, Index next) {
    out_.links[edge].next = next;
    out_.links[next].previous = edge;
  }

  const TriangleHull& hull_;
  double tolerance_;
  HullFaces& out_;
  Array<Seed> seeds_;
  Array<Index> degrees_;   ///< The edges left at each vertex.
  Array<Index> frontier_;  ///< Edges of the growing face that are yet to be tried.
};

bool all_edges_convex(const TriangleHull& hull, const HullFaces& merged) {
  constexpr double rounding = 1e-7;
  const auto normal = [&](Index edge) { return normalize(merged.faces[merged.links[edge].face].area_vector); };
  for (Index edge = 0; edge < hull.edges.size(); ++edge) {
    const Index twin = hull.edges[edge].twin;
    if (twin < edge) continue;
    const Position along = normalize(hull.tail(twin) - hull.tail(edge));
    if (dot(cross(normal(edge), normal(twin)), along) < -rounding) return false;
  }
  return true;
}

}  // namespace

bool merge_faces(const TriangleHull& hull, double tolerance, const Allocator& allocator, HullFaces& out) {
  // A merged face's normal can lean past that of a thin neighbour. Less merging cures that, as the triangles are
  // convex.
  constexpr double least_tolerance = 1e-6;
  do {
    FaceMerger merger(hull, tolerance, allocator, out);
    if (!merger.reserve()) return false;
    merger.merge();
    tolerance /= 2;
  } while (tolerance > least_tolerance && !all_edges_convex(hull, out));
  return true;
}

}  // namespace cairn
