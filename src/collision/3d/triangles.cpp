// Each near triangle is collided by itself. Its edges may push only in directions that the surface really has there:
// a normal that leans over the neighbouring triangle comes from an internal edge (a ghost collision). It is rejected
// for that of the face.
#include "collision/3d/triangles.hpp"

#include <functional>
#include <optional>

#include "collision/3d/hint.hpp"
#include "collision/3d/mesh_patch.hpp"
#include "collision/3d/triangle_culling.hpp"

namespace cairn {
namespace {

template <class Predicate>
void keep_points(Manifold& manifold, Predicate keep) {
  Index count = 0;
  for (const ManifoldPoint& point : points_of(manifold)) {
    if (keep(point)) manifold.points[count++] = point;
  }
  manifold.point_count = count;
}

class MeshContact {
 public:
  MeshContact(const TriangleSource& mesh, const Convex& shape, const MeshQuery& query)
      : mesh_(mesh), shape_(shape), query_(query), limits_(query.limits), center_(shape.center()) {}

  /// The cache says whether the last call found nothing within the margin. Only then is it worth looking further, for a
  /// clearance.
  void run(CollideCache& cache, Collision& out) {
    const float size = min_component(query_.bounds.high - query_.bounds.low);
    clearance_ = limits_.margin + (cache == 1 ? 0.25F * size : 0);
    mesh_.with_view([&](const auto& view) {
      BranchCuller culler(shape_, query_, clearance_, view.stretch());
      search_leaves(view, std::ref(culler), [&](Index index, const Corners& corners) CAIRN_INLINE_LAMBDA {
        candidates_.push_if(overlaps(bounds_of(corners), culler.bounds()),
                            {{corners[0], corners[1], corners[2]}, index});
        if (candidates_.is_full()) visit_candidates();
      });
    });
    visit_candidates();
    collide_nearest_passed();
    restore_nearest_rejected();
    settle_doubts();

    accepted_.finish(limits_, out);
    for (Manifold& manifold : std::span(out.manifolds).first(out.count)) {
      for (ManifoldPoint& point : points_of(manifold)) point.position += query_.origin;
    }
    out.clearance = clearance_;
    cache = static_cast<CollideCache>(out.count == 0 && clearance_ >= limits_.margin);
  }

 private:
  void visit_candidates() {
    const CullResult culled = cull_triangles(candidates_.span(), shape_, query_);
    note_clearance(culled.clearance, false);
    for (const CandidateTriangle& candidate : candidates_.span().first(culled.kept)) {
      const float bound = collide_with(candidate, true);
      note_clearance(max(bound, candidate.bound), manifold_.point_count > 0);
    }
    candidates_.clear();
  }

  /// What gave points has no part in it, and what was left out is beyond the predicted motion's margin.
  void note_clearance(float bound, bool gave_points) {
    const bool left_out = limits_.motion != nullptr && !gave_points;
    clearance_ = min(max(bound, left_out ? limits_.motion->margin : limits_.margin), clearance_);
  }

  /// Returns a lower bound on the distance.
  float collide_with(const CandidateTriangle& candidate, bool may_pass) {
    const auto& [a, b, c] = candidate.corners;
    const MeshPatch patch(mesh_, candidate.index, {a, b, c}, query_.origin);
    clear(manifold_);
    const auto face = static_cast<Index>(height_above(patch.triangle().plane(0), center_) < 0);
    const FaceSupport support = shape_.support_against(patch.triangle(), face);
    if (shape_.bridges(MeshData::flat_sine, limits_) && support.separation > -limits_.slop &&
        !patch.has_exposed_edge(support.face)) {
      shape_.clip(patch.triangle(), support, limits_, manifold_);
      accept(patch, support);
      return support.separation;
    }
    const bool by_face = candidate.hint == 0 || candidate.bound <= support.separation + deadband(limits_);
    const bool may_reach_under = candidate.is_under_vertex && support.separation <= -limits_.slop;
    if (may_pass && !by_face && candidate.bound > 0 && !may_reach_under &&
        patch.is_internal_edge_normal(candidate.axis, face)) {
      pass_over(patch, support, candidate);
      return candidate.bound;
    }
    const CollideCache hint = by_face ? pack({HintKind::face_of_a, face}) : candidate.hint;
    const float separation = shape_.touch(patch.triangle(), hint, limits_, manifold_);
    if (manifold_.point_count == 0) return separation;
    const Vec3& face_normal = patch.triangle().plane(support.face).normal;
    if (length_squared(manifold_.normal - face_normal) < square(2 * lean_sine)) {
      manifold_.normal = face_normal;
      manifold_.normal_of_b = false;
    } else if (patch.is_internal_edge_normal(manifold_.normal, support.face) ||
               patch.leans_over_unlinked(manifold_, limits_)) {
      replace_internal_edge_normal(patch, support, separation);
    }
    accept(patch, support);
    return separation;
  }

  /// Most triangles near a polytope are apart from it along an axis that a neighbour takes over. They need no search
  /// for a nearest point that would be rejected. They give the points that would be sure after that.
  void pass_over(const MeshPatch& patch, const FaceSupport& support, const CandidateTriangle& candidate) {
    if (!nearest_passed_ || candidate.bound < nearest_passed_->bound) nearest_passed_ = candidate;
    const bool aligned = dot(candidate.axis, patch.triangle().plane(support.face).normal) > aligned_cosine;
    const bool is_above = support.separation > -limits_.slop;
    if (!is_above && !aligned && !candidate.is_under_vertex) return;
    shape_.clip(patch.triangle(), support, limits_, manifold_);
    if (!is_above) keep_sure_points(aligned, candidate.bound);
    accept(patch, support);
  }

  /// It may be the nearest triangle of all.
  void collide_nearest_passed() {
    if (nearest_passed_ && nearest_passed_->bound < min(accepted_.deepest(), rejected_separation_) - deadband(limits_))
      collide_with(*nearest_passed_, false);
  }

  void accept(const MeshPatch& patch, const FaceSupport& support) {
    patch.add_to(accepted_, manifold_, limits_);
    const Vec3& face_normal = patch.triangle().plane(support.face).normal;
    if (least_separation(manifold_) > support.separation + deadband(limits_) || manifold_.normal != face_normal) return;
    if (Cluster* const cluster = accepted_.find(face_normal, patch.material())) cluster->note_under_all();
  }

  /// Falls back on the face, but the shape may only have grazed it from the side, as under the rim of a table. So all
  /// that is sure are the shape's own vertices, where they are not much deeper than the true separation.
  void replace_internal_edge_normal(const MeshPatch& patch, const FaceSupport& support, float separation) {
    const Vec3& face_normal = patch.triangle().plane(support.face).normal;
    const bool aligned = dot(manifold_.normal, face_normal) > aligned_cosine;
    if (separation < rejected_separation_) {
      nearest_rejected_ = manifold_;
      rejected_triangle_ = patch.index();
      rejected_separation_ = separation;
    }
    clear(manifold_);
    shape_.clip(patch.triangle(), support, limits_, manifold_);
    if (support.separation > -limits_.slop || (separation < 0 && is_pierced(patch, face_normal))) return;
    // A sunk shape can reach under a triangle that it does not touch.
    if (least_separation(manifold_) < 0) {
      patch.add_to(doubtful_, manifold_, limits_);
      if (separation < min(doubtful_overlap_, -deadband(limits_))) {
        doubtful_normal_ = face_normal;
        doubtful_overlap_ = separation;
      }
    }
    keep_sure_points(aligned, separation);
  }

  void keep_sure_points(bool aligned, float separation) {
    keep_points(manifold_, [&](const ManifoldPoint& point) {
      return (aligned || first_part(point.feature) == surface_part) && point.separation >= separation - limits_.slop;
    });
  }

  /// Whether the line from the shape's centre to its deepest point goes through the triangle. A needle that does so may
  /// be ever so little from slipping off the triangle's edge, but is truly as deep as that point.
  [[nodiscard]] bool is_pierced(const MeshPatch& patch, const Vec3& face_normal) const {
    if (least_separation(manifold_) >= 0) return false;
    const ManifoldPoint& point = deepest_point(manifold_);
    const Vec3 line = point.position + (0.5F * point.separation) * face_normal - center_;
    const auto side = [&](Index edge) {
      const Segment segment = patch.triangle().segment(edge);
      return dot(cross(segment.start - center_, segment.span), line);
    };
    const auto [low, high] = std::minmax({side(0), side(1), side(2)});
    return low >= 0 || high <= 0;
  }

  /// The nearest point of the whole mesh is on no internal edge. Around a saddle, each triangle can take it for a
  /// neighbour's.
  void restore_nearest_rejected() {
    const bool is_sunk = rejected_separation_ + shape_.radius() < -limits_.slop;
    if (is_sunk || rejected_separation_ >= accepted_.deepest() - deadband(limits_)) return;
    MeshPatch(mesh_, rejected_triangle_, mesh_.corners(rejected_triangle_), query_.origin)
        .add_to(accepted_, nearest_rejected_, limits_);
  }

  /// A doubtful point is used if it joins a patch of like depth, or if nothing else accounts for the deepest overlap.
  void settle_doubts() {
    const float deepest = accepted_.deepest();
    for (Cluster& doubtful : doubtful_.all()) {
      doubtful.finish(limits_, manifold_);
      if (!doubtful.takes(doubtful_normal_) || doubtful_overlap_ >= min(deepest - limits_.slop, 0.0F)) {
        const Cluster* const like = accepted_.find(manifold_.normal, doubtful.material());
        if (like == nullptr) continue;
        const float least = 3 * min(like->separation(), 0.0F) - limits_.slop;
        keep_points(manifold_, [&](const ManifoldPoint& point) { return point.separation >= least; });
      }
      Cluster* const cluster =
          manifold_.point_count > 0 ? accepted_.cluster_for(manifold_, doubtful.material()) : nullptr;
      if (cluster == nullptr) continue;
      for (const ManifoldPoint& point : points_of(manifold_)) cluster->add(point, Site::border, limits_);
    }
  }

  const TriangleSource& mesh_;
  const Convex& shape_;
  const MeshQuery& query_;
  const CollideLimits& limits_;
  Vec3 center_;
  float clearance_ = 0;
  ShortList<CandidateTriangle, 32> candidates_;
  Manifold manifold_;  ///< With the triangle in hand.
  Clusters accepted_;
  std::optional<CandidateTriangle> nearest_passed_;
  Manifold nearest_rejected_;
  Index rejected_triangle_ = none;
  float rejected_separation_ = largest_float;
  Clusters doubtful_;
  float doubtful_overlap_ = 0;  ///< The deepest true overlap with a triangle in doubt.
  Vec3 doubtful_normal_;        ///< That triangle's.
};

}  // namespace

void collide_mesh(const TriangleSource& mesh, const Convex& shape, const MeshQuery& query, CollideCache& cache,
                  Collision& out) {
  MeshContact(mesh, shape, query).run(cache, out);
}

}  // namespace cairn
