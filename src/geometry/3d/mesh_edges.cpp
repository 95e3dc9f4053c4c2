#include "geometry/3d/mesh_edges.hpp"

#include <algorithm>

#include "base/array.hpp"
#include "base/sorting.hpp"

namespace cairn {
namespace {

/// An edge with more triangles than this is left open.
constexpr std::size_t max_fins = 8;

/// One triangle's use of an edge, filed under the edge's lower vertex.
struct Side {
  Index higher_vertex;
  Index corner;  ///< 3 · triangle + edge

  friend auto operator<=>(const Side&, const Side&) = default;
};

class EdgeLinker {
 public:
  EdgeLinker(std::span<const Vec3> vertices, std::span<MeshTriangle> triangles)
      : vertices_(vertices), triangles_(triangles) {}

  /// The vertex `steps` corners on from `corner`.
  [[nodiscard]] Index vertex(Index corner, Index steps) const {
    return triangles_[corner / 3].vertices[(corner + steps) % 3];
  }

  void link(std::span<Side> sides) {
    sort_items(sides);
    for (std::size_t first = 0, end = 0; first < sides.size(); first = end) {
      while (end < sides.size() && sides[end].higher_vertex == sides[first].higher_vertex) ++end;
      if (end - first > max_fins) continue;
      for (std::size_t i = first; i < end; ++i) {
        for (std::size_t j = i + 1; j < end; ++j) join(sides[i].corner, sides[j].corner, end - first > 2);
      }
    }
  }

 private:
  [[nodiscard]] bool is_joined(Index corner) const { return triangles_[corner / 3].neighbors[corner % 3] != none; }

  /// On an edge that is `crowded` with more than two triangles, as between flush blocks, only a plane goes on.
  void join(Index corner, Index other, bool crowded) {
    if (is_joined(corner) || is_joined(other)) return;
    const Corners corners{vertices_[vertex(corner, 0)], vertices_[vertex(corner, 1)], vertices_[vertex(corner, 2)]};
    const EdgeKind kind = bend_at(corners, 0, vertices_[vertex(other, 2)]);
    if (kind == EdgeKind::open || (crowded && kind != EdgeKind::flat)) return;
    const bool wound_alike = vertex(other, 0) == vertex(corner, 1);
    const EdgeKind from_behind = kind == EdgeKind::convex ? EdgeKind::concave : EdgeKind::convex;
    set(corner, other, kind);
    set(other, corner, wound_alike || kind == EdgeKind::flat ? kind : from_behind);
  }

  void set(Index from, Index to, EdgeKind kind) {
    triangles_[from / 3].neighbors[from % 3] = to / 3;
    triangles_[from / 3].edges[from % 3] = kind;
  }

  std::span<const Vec3> vertices_;
  std::span<MeshTriangle> triangles_;
};

}  // namespace

EdgeKind bend_at(const Corners& corners, Index edge, const Vec3& beyond) {
  const Position tail = to_double(corners[edge]);
  const Position along = to_double(corners[(edge + 1) % 3]) - tail;
  const Position apex_beyond = to_double(beyond) - tail;
  const Position front = cross(along, to_double(corners[(edge + 2) % 3]) - tail);
  const Position front_beyond = cross(apex_beyond, along);  // As if the two were wound alike.
  const double rise = dot(front, apex_beyond);
  const double flat_rise = square<double>(MeshData::flat_sine) * length_squared(front) * length_squared(front_beyond);
  if (square(rise) * length_squared(along) > flat_rise) return rise > 0 ? EdgeKind::concave : EdgeKind::convex;
  return dot(front, front_beyond) > 0 ? EdgeKind::flat : EdgeKind::open;
}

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
