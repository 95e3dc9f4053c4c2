// Along a face's normal, the other shape is no further out than any one of its points is. So a face can beat an
// overlap only if that point is less deep behind it, and an edge only if one of its two faces passes that test.
// For a shallow contact this leaves the handful of features around it, whatever the size of the hulls.
#include "collision/3d/axes.hpp"

namespace cairn {
namespace {

/// An edge and its arc on the Gauss map, which runs from the normal of one of its faces to that of the other.
struct Arc {
  Segment edge;
  Vec3 left;
  Vec3 right;
};

/// The edge with its `left` face truly on its left, even in a mirror image.
CAIRN_INLINE HullEdge faces_of(const Polytope& polytope, Index edge) {
  HullEdge faces = polytope.edge(edge);
  if (polytope.winding() < 0) std::swap(faces.left, faces.right);
  return faces;
}

CAIRN_INLINE Arc arc_of(const Polytope& polytope, Index edge) {
  const HullEdge faces = faces_of(polytope, edge);
  return {polytope.segment(edge), polytope.plane(faces.left).normal, polytope.plane(faces.right).normal};
}

CAIRN_INLINE Arc to_outer(const Frame& frame, const Arc& arc) {
  return {to_outer(frame, arc.edge), frame.axes * arc.left, frame.axes * arc.right};
}

/// Zero unless the arc passes through a normal square to `direction`. Then the sign says which way it does so, and is
/// the one that turns cross(edge, direction) outward. This holds for the half circle of a triangle's edge too.
CAIRN_INLINE int crossing_of(const Vec3& left, const Vec3& right, const Vec3& direction) {
  return static_cast<int>(dot(left, direction) > 0) - static_cast<int>(dot(right, direction) > 0);
}

/// Between faces that are all but coplanar, rounding can give a crossing the wrong sign.
CAIRN_INLINE bool points_out(const Arc& arc, const Vec3& normal) { return dot(normal, arc.left + arc.right) > -0.5F; }

EdgeAxis axis_across(const Arc& arc, const Segment& other, int crossing) {
  const Vec3 across = cross(arc.edge.span, other.span);
  const float length_a = length_squared(arc.edge.span);
  const float length_b = length_squared(other.span);
  if (crossing == 0 || !(length_squared(across) > 1e-6F * length_a * length_b)) return {};
  const Vec3 normal = (static_cast<float>(crossing) / length(across)) * across;
  if (!points_out(arc, normal)) return {};

  // Rounding tilts the normal, so the offset is first shortened along the longer edge.
  const Vec3& longer = length_a > length_b ? arc.edge.span : other.span;
  const Vec3 offset = other.start - arc.edge.start;
  return {none, none, normal, dot(normal, offset - (dot(offset, longer) / max(length_a, length_b)) * longer)};
}

CAIRN_INLINE EdgeAxis axis_across(const Polytope& a, Index edge_a, const Arc& b, Index edge_b) {
  const HullEdge faces = faces_of(a, edge_a);
  const int crossing = crossing_of(a.plane(faces.left).normal, a.plane(faces.right).normal, b.edge.span);
  if (crossing * crossing_of(b.left, b.right, a.segment(edge_a).span) <= 0) return {};
  const EdgeAxis axis = axis_across(arc_of(a, edge_a), b.edge, crossing);
  if (!points_out(b, -axis.normal)) return {};
  return {edge_a, edge_b, axis.normal, axis.separation};
}

/// How far a point of the other shape is above each face of a polytope.
class Heights {
 public:
  Heights(const Polytope& polytope, const Vec3& point) : polytope_(polytope) {
    float top = -largest_float;
    for (Index face = 0; face < polytope.face_count(); ++face) {
      heights_[face] = height_above(polytope.plane(face), point);
      highest_ = select(heights_[face] > top, face, highest_);
      top = max(heights_[face], top);
    }
  }

  [[nodiscard]] Index highest() const { return highest_; }
  float operator[](Index face) const { return heights_[face]; }

  /// Calls `visit(edge)` once for each edge that has a face at which the height is over `least`.
  template <class Visit>
  void for_each_edge(float least, Visit visit) const {
    for (Index face = 0; face < polytope_.face_count(); ++face) {
      if (heights_[face] <= least) continue;
      const Loop loop = polytope_.loop(face);
      for (const Index edge : std::span(loop.edges, loop.count)) {
        const Index left = polytope_.edge(edge).left;
        if (left == face || heights_[left] <= least) visit(edge);
      }
    }
  }

 private:
  const Polytope& polytope_;
  Index highest_ = 0;
  std::array<float, HullData::max_faces> heights_;
};

}  // namespace

EdgeAxis edge_axis(const Polytope& polytope, Index edge, const Segment& other) {
  const HullEdge faces = faces_of(polytope, edge);
  const int crossing = crossing_of(polytope.plane(faces.left).normal, polytope.plane(faces.right).normal, other.span);
  if (crossing == 0) return {};
  const EdgeAxis axis = axis_across(arc_of(polytope, edge), other, crossing);
  return {edge, 0, axis.normal, axis.separation};
}

EdgeAxis edge_axis(const PolytopePair& pair, Index edge_a, Index edge_b) {
  return axis_across(pair.a, edge_a, to_outer(pair.b_in_a, arc_of(pair.b, edge_b)), edge_b);
}

void find_best_axes(const PolytopePair& pair, const PointPair& inside, float tolerance, BestAxes& best) {
  const Heights above_a(pair.a, inside.on_b);
  const Heights above_b(pair.b, to_outer(pair.a_in_b, inside.on_a));

  const auto try_face = [&](bool of_b, Index face, float height) {
    if (height <= max(best.face.support.separation, best.edges.separation - tolerance)) return;
    const FaceAxis axis = face_axis(pair, of_b, face);
    if (axis.support.separation > best.face.support.separation) best.face = axis;
  };
  const auto try_other_faces = [&](bool of_b, const Heights& heights, Index count) {
    for (Index face = 0; face < count; ++face) {
      if (face != heights.highest()) try_face(of_b, face, heights[face]);
    }
  };
  try_face(false, above_a.highest(), above_a[above_a.highest()]);
  try_face(true, above_b.highest(), above_b[above_b.highest()]);
  try_other_faces(false, above_a, pair.a.face_count());
  try_other_faces(true, above_b, pair.b.face_count());

  const float least = min(separation_of(best), -tolerance);
  ShortList<std::uint16_t, HullData::max_edges> edges_a;
  above_a.for_each_edge(least, [&](Index edge) { edges_a.push(static_cast<std::uint16_t>(edge)); });
  above_b.for_each_edge(least, [&](Index edge_b) {
    const Arc arc = to_outer(pair.b_in_a, arc_of(pair.b, edge_b));
    for (const Index edge_a : edges_a) {
      const EdgeAxis axis = axis_across(pair.a, edge_a, arc, edge_b);
      if (axis.separation > best.edges.separation) best.edges = axis;
    }
  });
}

}  // namespace cairn
