#include "collision/3d/convex.hpp"

#include "collision/3d/hint.hpp"
#include "collision/3d/polytopes.hpp"
#include "collision/3d/revolved_contact.hpp"

namespace cairn {

Convex::Convex(const Shape& shape, const Transform& pose) {
  if (is_round(shape)) {
    round_ = round_at(shape, pose);
  } else if (is_polytope(shape)) {
    polytope_ = &room_.view(shape);
    frame_ = to_frame(pose);
  } else {
    revolved_.emplace(piece_of(shape), to_frame(pose));
  }
}

Vec3 Convex::center() const {
  if (polytope_ != nullptr) return to_outer(frame_, polytope_->center());
  return revolved_ ? revolved_->center() : point_at(round_.core, 0.5F);
}

float Convex::lowest_after(const Drift& drift, const Vec3& normal) const {
  const Vec3 tilted = drift.tilted(normal);
  if (polytope_ != nullptr)
    return dot(normal, frame_.position + drift.travel) + polytope_->lowest(transpose_times(frame_.axes, tilted));
  return dot(normal, center() + drift.travel) - 0.5F * abs(dot(tilted, round_.core.span));
}

auto Convex::clearance_from(const TrianglePolytope& triangle, const FaceSupport& support,
                            const CollideLimits& limits) const -> Clearance {
  const Drift* const drift = revolved_ ? nullptr : limits.drift;
  const auto suffices = [&](const Vec3& normal, float offset, float separation) {
    return separation > limits.margin || (drift != nullptr && separation > drift->margin &&
                                          lowest_after(*drift, normal) - offset - radius() > drift->margin);
  };
  const HullPlane& plane = triangle.plane(support.face);
  const bool over_plane = suffices(plane.normal, plane.offset, support.separation);
  if (over_plane || polytope_ == nullptr) return {support.separation, over_plane};

  const auto corner = [&](Index i) { return transpose_times(frame_.axes, triangle.vertex(i) - frame_.position); };
  const std::array corners{corner(0), corner(1), corner(2)};
  float best = -largest_float;
  Index best_face = 0;
  for (const Index face : polytope_->faces_at(support.vertex)) {
    const auto [normal, offset] = polytope_->plane(face);
    const float gap = min(min(dot(normal, corners[0]), dot(normal, corners[1])), dot(normal, corners[2])) - offset;
    best_face = select(gap > best, face, best_face);
    best = max(gap, best);
  }
  const Vec3 inward = -(frame_.axes * polytope_->plane(best_face).normal);
  return {max(best, support.separation), suffices(inward, -triangle.lowest(-inward), best)};
}

float Convex::clip(const Polytope& a, const FaceSupport& support, const CollideLimits& limits, Manifold& out) const {
  if (polytope_ != nullptr) return clip_faces(a, *polytope_, frame_, support, limits, out);
  if (revolved_) return clip_revolved(a, support.face, *revolved_, limits, out);
  return clip_round(a, support.face, round_, limits, out);
}

float Convex::touch(const Polytope& a, const Shape& shape, const CollideLimits& limits, CollideCache& cache,
                    Manifold& out) const {
  if (polytope_ != nullptr) return collide_polytopes(a, *polytope_, frame_, limits, cache, out);
  if (revolved_) return collide_revolved(a, piece_of(shape), *revolved_, limits, cache, out);
  return collide_round(a, round_, limits, cache, out);
}

float Convex::touch(const TrianglePolytope& a, Index face, const CollideLimits& limits, Manifold& out) const {
  CollideCache cache = pack({HintKind::face_of_a, face});
  if (polytope_ != nullptr) return collide_polytopes(a, *polytope_, frame_, limits, cache, out);
  if (!revolved_) return collide_round(a, round_, limits, out);
  return collide_revolved(a, TrianglePiece{{a.vertex(0), a.vertex(1), a.vertex(2)}}, *revolved_, limits, cache, out);
}

float collide_polytope(const Shape& a, const Shape& b, const Transform& b_in_a, const CollideLimits& limits,
                       CollideCache& cache, Manifold& out) {
  PolytopeRoom room;
  return Convex(b, b_in_a).touch(room.view(a), a, limits, cache, out);
}

// The work is done about the origin of the other shape, which may be far from that of the plane.
float collide_plane(const Shape& b, const Transform& b_in_a, const CollideLimits& limits, Manifold& out) {
  const PlanePolytope plane({{0, 1, 0}, -b_in_a.position.y});
  const Convex shape(b, {{}, b_in_a.rotation});
  const FaceSupport support = shape.support_against(plane, 0);
  if (support.separation <= limits.margin) shape.clip(plane, support, limits, out);
  for (ManifoldPoint& point : points_of(out)) point.position += b_in_a.position;
  return support.separation;
}

}  // namespace cairn
