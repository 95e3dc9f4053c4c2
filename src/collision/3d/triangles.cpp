// Each near triangle is collided by itself. Its edges may push only in directions that the surface really has there:
// a normal that leans over the neighbouring triangle is a ghost, and is replaced by that of the face.
#include "collision/3d/triangles.hpp"

#include "collision/3d/clip.hpp"
#include "collision/3d/clusters.hpp"
#include "collision/3d/hint.hpp"
#include "collision/3d/polytopes.hpp"

namespace cairn {
namespace {

/// How far a normal may lean over a neighbour. It closes the crack above an edge that only counts as flat.
constexpr float lean_sine = 2 * MeshData::flat_sine;

// What the two kinds of convex shape do against one face of a triangle.

Vec3 center_of(const Round& /*shape*/) { return {}; }
Vec3 center_of(const TurnedPolytope& shape) { return shape.frame.axes * shape.polytope.center(); }

FaceSupport support_against(const TrianglePolytope& triangle, Index face, const Round& shape) {
  const HullPlane& plane = triangle.plane(face);
  return {face, 0, -plane.offset - abs(dot(plane.normal, shape.core.start)) - shape.radius};
}

FaceSupport support_against(const TrianglePolytope& triangle, Index face, const TurnedPolytope& shape) {
  return support_against(triangle, face, shape.polytope, shape.frame);
}

float clip(const TrianglePolytope& triangle, const FaceSupport& support, const Round& shape,
           const CollideLimits& limits, Manifold& out) {
  return clip_round(triangle, support.face, shape, limits, out);
}

float clip(const TrianglePolytope& triangle, const FaceSupport& support, const TurnedPolytope& shape,
           const CollideLimits& limits, Manifold& out) {
  return clip_faces(triangle, shape.polytope, shape.frame, support, limits, out);
}

float touch(const TrianglePolytope& triangle, Index /*face*/, const Round& shape, const CollideLimits& limits,
            Manifold& out) {
  return collide_round(triangle, shape, limits, out);
}

float touch(const TrianglePolytope& triangle, Index face, const TurnedPolytope& shape, const CollideLimits& limits,
            Manifold& out) {
  CollideCache cache = pack({HintKind::face_of_a, face});
  return collide_polytopes(triangle, shape.polytope, shape.frame, limits, cache, out);
}

template <class Convex>
class MeshContact {
 public:
  MeshContact(const MeshData& mesh, const Convex& shape, const MeshQuery& query)
      : mesh_(mesh),
        shape_(shape),
        query_(query),
        limits_(query.limits),
        center_(center_of(shape)),
        clusters_(limits_) {}

  /// The cache says whether the last call found nothing. Only then is it worth looking further, for a clearance.
  void run(CollideCache& cache, Collision& out) {
    const float size = min_component(query_.bounds.high - query_.bounds.low);
    clearance_ = limits_.margin + (cache == 1 ? 0.25F * size : 0);
    const Bounds3 near = inflate(query_.bounds, clearance_);
    for_each_triangle(mesh_, {query_.origin + near.low, query_.origin + near.high}, [&](Index index) { visit(index); });

    if (doubtful_overlap_ < clusters_.deepest() - limits_.slop) clusters_.add(doubtful_);
    clusters_.finish(query_.origin, out);
    out.clearance = max(clearance_, limits_.margin);
    cache = static_cast<CollideCache>(out.count == 0);
  }

 private:
  void visit(Index index) {
    std::array<Vec3, 3> corners = corners_of(mesh_, index);
    const Vec3 normal = direction_of(cross(corners[1] - corners[0], corners[2] - corners[0]));
    for (Vec3& corner : corners) corner -= query_.origin;
    const TrianglePolytope triangle(corners, {normal, dot(normal, corners[0])});
    const auto face = static_cast<Index>(height_above(triangle.plane(0), center_) < 0);
    const FaceSupport support = support_against(triangle, face, shape_);

    const Bounds3 box = bounds_of(corners);
    const float apart =
        max(support.separation, max_component(max(box.low - query_.bounds.high, query_.bounds.low - box.high)));
    clear(manifold_);
    const float bound = apart > limits_.margin ? apart : collide_with(index, triangle, support);
    clearance_ = min(max(bound, apart), clearance_);
    name_points(index);
    clusters_.add(manifold_);
  }

  /// Returns a lower bound on the distance.
  float collide_with(Index index, const TrianglePolytope& triangle, const FaceSupport& support) {
    if constexpr (std::is_same_v<Convex, TurnedPolytope>) {
      if (support.separation > -limits_.slop && !has_exposed_edge(index, support.face)) {
        clip(triangle, support, shape_, limits_, manifold_);
        return support.separation;
      }
    }
    const float separation = touch(triangle, support.face, shape_, limits_, manifold_);
    if (manifold_.point_count == 0) return separation;
    const Vec3& face_normal = triangle.plane(support.face).normal;
    if (length_squared(manifold_.normal - face_normal) < square(2 * lean_sine)) {
      manifold_.normal = face_normal;
      manifold_.normal_of_b = false;
    } else if (is_ghost(index, triangle, manifold_.normal)) {
      clear(manifold_);
      if (clip(triangle, support, shape_, limits_, manifold_) < separation - 2 * limits_.slop) doubt(index, separation);
    }
    return separation;
  }

  /// A face that is much deeper than the true overlap is usually one that the shape has only grazed from the side, as
  /// under the rim of a table. It is used only if no other contact accounts for the overlap.
  void doubt(Index index, float overlap) {
    if (overlap < doubtful_overlap_ && overlap < 0) {
      name_points(index);
      doubtful_ = manifold_;
      doubtful_overlap_ = overlap;
    }
    clear(manifold_);
  }

  [[nodiscard]] bool has_exposed_edge(Index index, Index face) const {
    const EdgeKind hollow = face == 0 ? EdgeKind::concave : EdgeKind::convex;
    bool exposed = false;
    for (const EdgeKind kind : mesh_.triangles[index].edges) exposed |= kind != EdgeKind::flat && kind != hollow;
    return exposed;
  }

  /// Whether `normal` leans over a neighbour at the edge or the corner where the triangle reaches furthest along it.
  [[nodiscard]] bool is_ghost(Index index, const TrianglePolytope& triangle, const Vec3& normal) const {
    const auto leans_over = [&](Index edge) {
      if (mesh_.triangles[index].edges[edge] == EdgeKind::open) return false;
      const Vec3 along = triangle.segment(edge).span;
      const Vec3 beyond =
          mesh_.vertices[vertex_beyond(mesh_, index, edge)] - mesh_.vertices[mesh_.triangles[index].vertices[edge]];
      return dot(normal, direction_of(beyond - (dot(beyond, along) / length_squared(along)) * along)) > lean_sine;
    };
    const Index corner = triangle.support(normal);
    const Index edge = triangle.edge_across(corner, normal);
    if (abs(dot(normal, direction_of(triangle.segment(edge).span))) <= lean_sine) return leans_over(edge);
    return leans_over(corner) || leans_over((corner + 2) % 3);
  }

  /// Renames the triangle's parts by the mesh's own vertices, so that neighbours agree on the points that they share.
  /// A vertex of the shape keeps one name as it slides from face to face.
  void name_points(Index index) {
    const std::array<Index, 3>& vertices = mesh_.triangles[index].vertices;
    for (ManifoldPoint& point : points_of(manifold_)) {
      const Part part = first_part(point.feature);
      if (part == surface_part) continue;
      const Index corner = part & part_index_mask;
      const Index one = vertices[corner];
      const Index other = part == vertex_part(corner) ? one : vertices[(corner + 1) % 3];
      const std::uint32_t mixed = (min(one, other) + 1) * 0x9E3779B1U + max(one, other) * 0x85EBCA77U;
      point.feature = (mixed & ~0xFFFU) | second_part(point.feature);
    }
  }

  const MeshData& mesh_;
  const Convex& shape_;
  const MeshQuery& query_;
  const CollideLimits& limits_;
  Vec3 center_;
  float clearance_ = 0;
  Manifold manifold_;  ///< With the triangle in hand.
  Manifold doubtful_;
  float doubtful_overlap_ = largest_float;
  Clusters clusters_;
};

}  // namespace

void collide_mesh(const MeshData& mesh, const Round& shape, const MeshQuery& query, CollideCache& cache,
                  Collision& out) {
  MeshContact(mesh, shape, query).run(cache, out);
}

void collide_mesh(const MeshData& mesh, const TurnedPolytope& shape, const MeshQuery& query, CollideCache& cache,
                  Collision& out) {
  MeshContact(mesh, shape, query).run(cache, out);
}

}  // namespace cairn
