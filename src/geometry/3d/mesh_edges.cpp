#include "geometry/3d/mesh_edges.hpp"

#include <algorithm>

#include "base/array.hpp"

namespace cairn {
namespace {

/// One triangle's use of an edge, filed under the edge's lower vertex.
struct Side {
  Index higher_vertex;
  Index corner;  ///< 3 · triangle + edge
};

class EdgeLinker {
 public:
  EdgeLinker(std::span<const Vec3> vertices, std::span<MeshTriangle> triangles)
      : vertices_(vertices), triangles_(triangles) {}

  /// The vertex `steps` corners on from `corner`.
  [[nodiscard]] Index vertex(Index corner, Index steps) const {
    return triangles_[corner / 3].vertices[(corner + steps) % 3];
  }

  /// Joins the sides that are the only two of their edge.
  void link(std::span<Side> sides) {
    std::ranges::sort(sides, {}, &Side::higher_vertex);  // Joining is symmetric, so ties may fall either way.
    for (std::size_t first = 0, end = 0; first < sides.size(); first = end) {
      while (end < sides.size() && sides[end].higher_vertex == sides[first].higher_vertex) ++end;
      if (end - first != 2) continue;
      join(min(sides[first].corner, sides[first + 1].corner), max(sides[first].corner, sides[first + 1].corner));
    }
  }

 private:
  void join(Index corner, Index other) {
    const Position tail = to_double(vertices_[vertex(corner, 0)]);
    const auto from_tail = [&](Index index) { return to_double(vertices_[index]) - tail; };
    const Position along = from_tail(vertex(corner, 1));
    const Position apex_beyond = from_tail(vertex(other, 2));
    const Position front = cross(along, from_tail(vertex(corner, 2)));
    const Position front_beyond = cross(apex_beyond, along);  // As if the two were wound alike.
    const double rise = dot(front, apex_beyond);

    const double sine_squared =
        square(rise) * length_squared(along) / (length_squared(front) * length_squared(front_beyond));
    if (sine_squared > square<double>(MeshData::flat_sine)) {
      const bool wound_alike = vertex(other, 0) == vertex(corner, 1);
      set(corner, other, rise > 0 ? EdgeKind::concave : EdgeKind::convex);
      set(other, corner, (rise > 0) == wound_alike ? EdgeKind::concave : EdgeKind::convex);
    } else if (dot(front, front_beyond) > 0) {
      set(corner, other, EdgeKind::flat);
      set(other, corner, EdgeKind::flat);
    }
  }

  void set(Index from, Index to, EdgeKind kind) {
    triangles_[from / 3].neighbors[from % 3] = to / 3;
    triangles_[from / 3].edges[from % 3] = kind;
  }

  std::span<const Vec3> vertices_;
  std::span<MeshTriangle> triangles_;
};

}  // namespace

bool link_edges(std::span<const Vec3> vertices, std::span<MeshTriangle> triangles, const Allocator& allocator) {
  const auto corners = static_cast<Index>(3 * triangles.size());
  Array<Index> starts(allocator);
  Array<Side> sides(allocator);
  if (!starts.assign(vertices.size() + 1, 0) || !sides.resize(corners)) return false;
  for (MeshTriangle& triangle : triangles) {
    triangle.neighbors.fill(none);
    triangle.edges.fill(EdgeKind::open);
  }

  // A counting sort by lower vertex. Each vertex's stretch is filled from its end.
  EdgeLinker linker(vertices, triangles);
  const auto lower_vertex = [&](Index corner) { return min(linker.vertex(corner, 0), linker.vertex(corner, 1)); };
  for (Index corner = 0; corner < corners; ++corner) ++starts[lower_vertex(corner)];
  for (Index vertex = 1; vertex < starts.size(); ++vertex) starts[vertex] += starts[vertex - 1];
  for (Index corner = 0; corner < corners; ++corner) {
    sides[--starts[lower_vertex(corner)]] = {max(linker.vertex(corner, 0), linker.vertex(corner, 1)), corner};
  }
  for (Index vertex = 0; vertex < vertices.size(); ++vertex) {
    linker.link(sides.span().subspan(starts[vertex], starts[vertex + 1] - starts[vertex]));
  }
  return true;
}

}  // namespace cairn
