#include "geometry/3d/hull_data.hpp"

#include "geometry/3d/mass.hpp"
#include "geometry/3d/points.hpp"
#include "geometry/pack.hpp"

namespace cairn {
namespace {

constexpr std::uint8_t as_vertex(Index index) { return static_cast<std::uint8_t>(index); }
constexpr std::uint16_t as_short(Index index) { return static_cast<std::uint16_t>(index); }

class HullLists {
 public:
  HullLists(const TriangleHull& hull, const HullFaces& faces, const Allocator& allocator)
      : hull_(hull), faces_(faces), allocator_(allocator) {}

  [[nodiscard]] bool list_vertices(std::span<const Vec3> points) {
    const Index count = hull_.vertices.size();
    const Index padded = (count + HullData::padding - 1) / HullData::padding * HullData::padding;
    if (!vertices_.reserve(count) || !x_.reserve(padded) || !y_.reserve(padded) || !z_.reserve(padded)) return false;
    for (const GridPoint& vertex : hull_.vertices) vertices_.push(canonical(points[vertex.source]));
    for (Index i = 0; i < padded; ++i) {
      const Vec3& vertex = vertices_[i < count ? i : 0];
      x_.push(vertex.x);
      y_.push(vertex.y);
      z_.push(vertex.z);
    }
    return true;
  }

  [[nodiscard]] bool list_faces() {
    const Index most = hull_.edges.size();
    if (!planes_.reserve(faces_.faces.size()) || !loops_.reserve(faces_.faces.size()) || !edges_.reserve(most / 2) ||
        !loop_vertices_.reserve(most) || !loop_edges_.reserve(most) || !edge_numbers_.assign(most, none) ||
        !spokes_.resize(vertices_.size())) {
      return false;
    }
    for (const HullFaces::Face& face : faces_.faces) {
      planes_.push(supporting_plane(to_float(normalize(face.area_vector))));
      const Index first = loop_vertices_.size();
      Index edge = face.edge;
      do {
        spokes_[hull_.edges[edge].tail] = edge;
        loop_vertices_.push(as_vertex(hull_.edges[edge].tail));
        loop_edges_.push(as_short(number_of(edge)));
        edge = faces_.links[edge].next;
      } while (edge != face.edge);
      loops_.push({as_short(first), as_short(loop_vertices_.size() - first)});
    }
    return true;
  }

  [[nodiscard]] bool list_fans() {
    const Index total = loop_vertices_.size();
    if (!fans_.reserve(vertices_.size()) || !fan_vertices_.reserve(total) || !fan_faces_.reserve(total)) return false;
    for (const Index start : spokes_) {
      const Index first = fan_vertices_.size();
      Index edge = start;
      do {
        fan_vertices_.push(as_vertex(hull_.edges[hull_.edges[edge].twin].tail));
        fan_faces_.push(as_short(faces_.links[edge].face));
        edge = hull_.edges[faces_.links[edge].previous].twin;
      } while (edge != start);
      fans_.push({as_short(first), as_short(fan_vertices_.size() - first)});
    }
    return true;
  }

  /// The padded lists come first, and so each starts on a cache line.
  [[nodiscard]] HullData* packed() const {
    return pack(allocator_, Part(&HullData::x, x_), Part(&HullData::y, y_), Part(&HullData::z, z_),
                Part(&HullData::planes, planes_), Part(&HullData::vertices, vertices_), Part(&HullData::edges, edges_),
                Part(&HullData::loops, loops_), Part(&HullData::loop_vertices, loop_vertices_),
                Part(&HullData::loop_edges, loop_edges_), Part(&HullData::fans, fans_),
                Part(&HullData::fan_vertices, fan_vertices_), Part(&HullData::fan_faces, fan_faces_));
  }

 private:
  [[nodiscard]] HullPlane supporting_plane(const Vec3& normal) const {
    double offset = -largest_float;
    for (const Vec3& vertex : vertices_) offset = max(offset, dot(to_double(normal), to_double(vertex)));
    return {normal, static_cast<float>(offset)};
  }

  /// Lists the edge when the first of its halves is met.
  Index number_of(Index edge) {
    const Index twin = hull_.edges[edge].twin;
    if (edge_numbers_[edge] == none) {
      edge_numbers_[edge] = edge_numbers_[twin] = edges_.size();
      edges_.push({as_vertex(hull_.edges[edge].tail), as_vertex(hull_.edges[twin].tail),
                   as_short(faces_.links[edge].face), as_short(faces_.links[twin].face)});
    }
    return edge_numbers_[edge];
  }

  const TriangleHull& hull_;
  const HullFaces& faces_;
  const Allocator& allocator_;
  Array<Index> edge_numbers_{allocator_};  ///< By half-edge.
  Array<Index> spokes_{allocator_};        ///< A half-edge out of each vertex.

  Array<Vec3> vertices_{allocator_};
  Array<float> x_{allocator_};
  Array<float> y_{allocator_};
  Array<float> z_{allocator_};
  Array<HullPlane> planes_{allocator_};
  Array<HullEdge> edges_{allocator_};
  Array<HullRange> loops_{allocator_};
  Array<std::uint8_t> loop_vertices_{allocator_};
  Array<std::uint16_t> loop_edges_{allocator_};
  Array<HullRange> fans_{allocator_};
  Array<std::uint8_t> fan_vertices_{allocator_};
  Array<std::uint16_t> fan_faces_{allocator_};
};

/// Sums the tetrahedra from the first vertex to each triangle.
void measure_solid(const TriangleHull& triangles, HullData& hull) {
  const Position apex = to_double(hull.vertices[0]);
  const auto corner = [&](Index edge) { return to_double(hull.vertices[triangles.edges[edge].tail]) - apex; };
  Position first_moment;
  Symmetric3<double> second_moment;
  for (Index edge = 0; edge < triangles.edges.size(); edge += 3) {
    const Position a = corner(edge);
    const Position b = corner(edge + 1);
    const Position c = corner(edge + 2);
    const double volume = dot(a, cross(b, c)) / 6;
    const double weight = volume / 20;
    hull.volume += volume;
    first_moment += (volume / 4) * (a + b + c);
    second_moment = second_moment + outer(weight, a) + outer(weight, b) + outer(weight, c) + outer(weight, a + b + c);
  }
  const Position centroid = (1 / hull.volume) * first_moment;
  hull.centroid = to_float(apex + centroid);
  hull.inertia = inertia_from_second_moment(second_moment + outer(-hull.volume, centroid));

  double nearest = largest_float;
  for (Index face = 0; face < hull.planes.size(); ++face) {
    const Position on_face = to_double(hull.vertices[loop_of(hull, face)[0]]) - apex;
    nearest = min(nearest, dot(to_double(hull.planes[face].normal), on_face - centroid));
  }
  hull.inner_radius = static_cast<float>(nearest);
}

std::uint64_t content_hash(const HullData& hull) {
  Hasher hasher;
  for (const Vec3& vertex : hull.vertices) add_point(hasher, vertex);
  for (const HullRange& loop : hull.loops) hasher.add(loop.count);
  for (const std::uint8_t vertex : hull.loop_vertices) hasher.add(vertex);
  return hasher.digest();
}

}  // namespace

Result<Hull> finish_hull(std::span<const Vec3> points, const TriangleHull& hull, const HullFaces& faces,
                         const Allocator& allocator) {
  HullLists lists(hull, faces, allocator);
  if (!lists.list_vertices(points) || !lists.list_faces() || !lists.list_fans()) return out_of_memory;
  HullData* data = lists.packed();
  if (data == nullptr) return out_of_memory;
  measure_solid(hull, *data);
  data->bounds = bounds_around(data->vertices);
  data->outer_radius = radius_around(data->vertices);
  data->content_hash = content_hash(*data);
  return Hull{detail::GeometryRef(data)};
}

}  // namespace cairn
