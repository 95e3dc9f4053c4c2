#include "collision/3d/triangle_culling.hpp"

#include "collision/3d/hint.hpp"

namespace cairn {
namespace {

class TriangleCuller {
 public:
  TriangleCuller(std::span<CandidateTriangle> candidates, const Convex& shape, const MeshQuery& query)
      : candidates_(candidates.data()),
        shape_(shape),
        query_(query),
        limits_(query.limits),
        motion_(shape.revolved() == nullptr ? limits_.motion : nullptr),
        result_{static_cast<Index>(candidates.size())} {}

  CullResult run() {
    pass([&](const Batch& batch) CAIRN_INLINE_LAMBDA { return try_faces(batch); });
    if (shape_.polytope() != nullptr && shape_.polytope()->face_count() <= most_faces)
      pass([&](const Batch& batch) CAIRN_INLINE_LAMBDA { return try_edges(batch); });
    return result_;
  }

 private:
  using L = BaselineLanes;
  using Vector = Vector3<L>;
  using Three = std::array<Vector, 3>;
  using Floats = std::array<float, L::width>;

  /// For a hull with more, GJK costs less than trying its edges.
  static constexpr Index most_faces = 48;

  /// Idle lanes repeat the last triangle.
  struct Batch {
    std::array<CandidateTriangle*, L::width> candidates;
    CornerRow<L> corners;
  };

  struct Verdict {
    L bound;
    L::Mask is_clear;
  };

  /// Of a triangle's corners above one face of the polytope.
  struct FaceHeights {
    std::array<L, 3> at;
    std::array<L, 3> rise;  ///< To the next corner.
    L::Mask matters;        ///< Some corner is high enough for the face's edges to give the best axis.
  };

  static CAIRN_INLINE Vector spread(const Vec3& v) { return {v.x, v.y, v.z}; }

  template <class Judge>
  CAIRN_INLINE void pass(Judge judge) {
    const Index count = std::exchange(result_.kept, 0);
    for (Index first = 0; first < count; first += L::width) {
      Batch batch;
      unrolled<L::width>(
          [&](int lane) CAIRN_INLINE_LAMBDA { batch.candidates[lane] = candidates_ + min(first + lane, count - 1); });
      batch.corners = gather<L>([&](int lane) CAIRN_INLINE_LAMBDA { return &batch.candidates[lane]->corners; });
      const Verdict verdict = judge(batch);
      const auto is_clear = verdict.is_clear | (verdict.bound > limits_.margin);
      for (const float bound : std::bit_cast<Floats>(select(is_clear, verdict.bound, L(largest_float))))
        result_.clearance = min(result_.clearance, bound);
      const auto bounds = std::bit_cast<Floats>(verdict.bound);
      for (Index lane = 0; lane < min<Index>(L::width, count - first); ++lane) {
        candidates_[result_.kept] = candidates_[first + lane];
        candidates_[result_.kept].bound = bounds[lane];
        result_.kept += ~bits(is_clear) >> lane & 1U;
      }
    }
  }

  [[nodiscard]] CAIRN_INLINE Three about_origin(const CornerRow<L>& corners) const {
    const Vector origin = spread(query_.origin);
    return {corners.a - origin, corners.b - origin, corners.c - origin};
  }

  [[nodiscard]] CAIRN_INLINE Vector in_polytope(const Vector& v) const {
    const auto& [x, y, z] = shape_.axes();
    return {dot(spread(x), v), dot(spread(y), v), dot(spread(z), v)};
  }

  [[nodiscard]] CAIRN_INLINE Three in_polytope(const Three& all) const {
    return {in_polytope(all[0]), in_polytope(all[1]), in_polytope(all[2])};
  }

  /// The least that the shape, without any rounding, has along `direction`.
  [[nodiscard]] CAIRN_INLINE L lowest(const Vector& direction) const {
    if (const Polytope* const polytope = shape_.polytope()) {
      const Vector own = in_polytope(direction);
      L least = largest_float;
      for (const Vec3& vertex : polytope->vertices()) least = min(least, dot(own, spread(vertex)));
      return least;
    }
    if (shape_.revolved() == nullptr) return -abs(dot(direction, spread(shape_.round().core.start)));
    const auto [x, y, z] = std::bit_cast<Vector3<Floats>>(direction);
    Floats least;
    for (int lane = 0; lane < L::width; ++lane) least[lane] = -shape_.revolved()->reach({-x[lane], -y[lane], -z[lane]});
    return L::load(least.data());
  }

  /// For a plane that has the triangle behind it, and the shape `separation` in front.
  CAIRN_INLINE void try_predicted_motion(const Vector& normal, const L& offset, const L& separation,
                                         Verdict& verdict) const {
    if (motion_ == nullptr) return;
    const auto may_stay = (separation > motion_->margin) & (verdict.bound <= limits_.margin) & !verdict.is_clear;
    if (!any(may_stay)) return;
    const L after = dot(normal, spread(motion_->travel)) + lowest(normal + cross(normal, spread(motion_->turn)));
    verdict.is_clear = verdict.is_clear | (may_stay & (after - offset > motion_->margin + shape_.radius()));
  }

  /// What rounding may add to the height of a corner.
  static CAIRN_INLINE L blur_of(const Three& corners) {
    return 1e-5F * max_component(max(max(abs(corners[0]), abs(corners[1])), abs(corners[2])));
  }

  [[nodiscard]] CAIRN_INLINE Verdict try_faces(const Batch& batch) const {
    const Three corners = about_origin(batch.corners);
    const Vector across = cross(batch.corners.b - batch.corners.a, batch.corners.c - batch.corners.a);
    // A scale can round a thin triangle's area away.
    const auto has_area = length_squared(across) > 1e-36F;
    const Vector front = normalize(select(has_area, across, spread({0, 1, 0})));
    const Vector normal = select(dot(front, spread(shape_.center()) - corners[0]) < 0.0F, -front, front);
    const L offset = dot(normal, corners[0]);
    const L height = lowest(normal) - offset;

    const Vector gaps = max(min(min(corners[0], corners[1]), corners[2]) - spread(query_.bounds.high),
                            spread(query_.bounds.low) - max(max(corners[0], corners[1]), corners[2]));
    Verdict verdict{select(has_area, max(height - shape_.radius(), max_component(gaps)), L(largest_float)), !has_area};
    try_predicted_motion(normal, offset, height - shape_.radius(), verdict);
    const auto is_open = (verdict.bound <= limits_.margin) & !verdict.is_clear;
    if (!any(is_open) || shape_.revolved() != nullptr) return verdict;

    Verdict closer = verdict;
    if (shape_.polytope() == nullptr) {
      try_sides(corners, front, normal, max(height, L(0.0F)), closer);
    } else {
      const Three own = in_polytope(corners);
      L best = -largest_float;
      for (const HullPlane& plane : shape_.polytope()->planes()) {
        const Vector outward = spread(plane.normal);
        best = max(best, min(min(dot(outward, own[0]), dot(outward, own[1])), dot(outward, own[2])) - plane.offset);
      }
      closer.bound = max(verdict.bound, best - blur_of(corners));
    }
    return {select(is_open, closer.bound, verdict.bound), closer.is_clear};
  }

  /// A round shape whose core is `height` over the triangle, and also beyond one of its sides.
  CAIRN_INLINE void try_sides(const Three& corners, const Vector& front, const Vector& normal, const L& height,
                              Verdict& verdict) const {
    L beyond = 0.0F;
    Vector outward = normal;
    Vector start = corners[0];
    unrolled<3>([&](int i) CAIRN_INLINE_LAMBDA {
      const Vector side = normalize(cross(corners[(i + 1) % 3] - corners[i], front));
      const L gap = -abs(dot(side, spread(shape_.round().core.start))) - dot(side, corners[i]);
      const auto is_further = gap > beyond;
      beyond = select(is_further, gap, beyond);
      outward = select(is_further, side, outward);
      start = select(is_further, corners[i], start);
    });
    const L distance = sqrt(square(height) + square(beyond));
    const L separation = select(beyond > 0.0F, distance - shape_.radius() - blur_of(corners), L(-largest_float));
    verdict.bound = max(verdict.bound, separation);
    const Vector axis = (L(1.0F) / max(distance, L(1e-18F))) * (height * normal + beyond * outward);
    try_predicted_motion(axis, dot(axis, start), separation, verdict);
  }

  /// Any blend of the planes of two faces has the polytope behind it. The one at an edge that is parallel to a side of
  /// the triangle is the axis across the two, and the corners' heights over it are blends of those over the faces.
  [[nodiscard]] CAIRN_INLINE Verdict try_edges(const Batch& batch) const {
    const Polytope& polytope = *shape_.polytope();
    const Three corners = in_polytope(about_origin(batch.corners));
    const L blur = blur_of(corners);
    Floats bounds;
    for (int lane = 0; lane < L::width; ++lane) bounds[lane] = batch.candidates[lane]->bound;
    const L known = L::load(bounds.data());

    std::array<FaceHeights, most_faces> heights;
    L over_face = -largest_float;
    L best_face = 0.0F;
    for (Index face = 0; face < polytope.face_count(); ++face) {
      const HullPlane& plane = polytope.plane(face);
      const auto height = [&](int i)
                              CAIRN_INLINE_LAMBDA { return dot(spread(plane.normal), corners[i]) - plane.offset; };
      const L a = height(0);
      const L b = height(1);
      const L c = height(2);
      heights[face] = {{a, b, c}, {b - a, c - b, a - c}, max(max(a, b), c) > min(known, L(0.0F))};
      best_face = select(min(min(a, b), c) > over_face, L(static_cast<float>(face)), best_face);
      over_face = max(over_face, min(min(a, b), c));
    }

    L signed_square = -largest_float;
    L best_pair = 0.0F;
    L best_left = 1.0F;
    L best_right = 0.0F;
    for (Index edge = 0; edge < polytope.edge_count(); ++edge) {
      const HullEdge& faces = polytope.edge(edge);
      const FaceHeights& left = heights[faces.left];
      const FaceHeights& right = heights[faces.right];
      const auto matters = left.matters | right.matters;
      if (!any(matters)) continue;
      const L bend = 2 - 2 * dot(polytope.plane(faces.left).normal, polytope.plane(faces.right).normal);
      // At most one side runs across the edge with the rest of the triangle beyond it.
      L of_left = 0.0F;
      L of_right = 0.0F;
      L height = 0.0F;
      L side = 0.0F;
      unrolled<3>([&](int i) CAIRN_INLINE_LAMBDA {
        const L a = abs(right.rise[i]);
        const L b = abs(left.rise[i]);
        const auto fits =
            (left.rise[i] * right.rise[i] < 0.0F) & (a * left.rise[(i + 1) % 3] + b * right.rise[(i + 1) % 3] > 0.0F);
        of_left = select(fits, a, of_left);
        of_right = select(fits, b, of_right);
        height = select(fits, a * left.at[i] + b * right.at[i], height);
        side = select(fits, L(static_cast<float>(i)), side);
      });
      const L whole = square(of_left + of_right);
      const L scale = whole - bend * of_left * of_right;
      const L score = height * abs(height) / scale;
      // Between faces that all but oppose each other, a blend is mostly rounding.
      const auto is_better = matters & (scale > 0.01F * whole) & (score > signed_square);
      signed_square = select(is_better, score, signed_square);
      best_left = select(is_better, of_left, best_left);
      best_right = select(is_better, of_right, best_right);
      best_pair = select(is_better, side + static_cast<float>(3 * edge), best_pair);
    }
    const L root = sqrt(abs(signed_square));
    const L across_edges = select(signed_square < 0.0F, -root, root) - blur;

    const auto by_edges = across_edges > over_face + deadband(limits_);
    const auto pairs = std::bit_cast<Floats>(best_pair);
    const auto faces = std::bit_cast<Floats>(best_face);
    const auto shares = std::bit_cast<Floats>(best_left / (best_left + best_right));
    Vector3<Floats> outward;
    for (int lane = 0; lane < L::width; ++lane) {
      const auto pair = static_cast<Index>(pairs[lane]);
      const Hint hint = (bits(by_edges) >> lane & 1U) != 0 ? Hint{HintKind::edges, pair % 3, pair / 3}
                                                           : Hint{HintKind::face_of_b, static_cast<Index>(faces[lane])};
      batch.candidates[lane]->hint = pack(hint);
      const bool is_blend = hint.kind == HintKind::edges;
      const Vec3& left = polytope.plane(is_blend ? polytope.edge(hint.second).left : hint.first).normal;
      const Vec3& right = polytope.plane(is_blend ? polytope.edge(hint.second).right : hint.first).normal;
      const Vec3 blend = shape_.axes() * (right + shares[lane] * (left - right));
      std::tie(outward.x[lane], outward.y[lane], outward.z[lane]) = std::tie(blend.x, blend.y, blend.z);
    }
    Verdict verdict{max(known, across_edges), known > limits_.margin};
    const Vector axis = -normalize(std::bit_cast<Vector>(outward));
    const auto [a, b, c] = about_origin(batch.corners);
    try_predicted_motion(axis, max(max(dot(axis, a), dot(axis, b)), dot(axis, c)),
                         select(by_edges, across_edges, over_face - blur), verdict);
    const auto is_apart = (verdict.bound > 0.0F) & (verdict.bound <= limits_.margin) & !verdict.is_clear;
    if (!any(is_apart)) return verdict;
    const unsigned under_vertex = bits(is_under_vertex(corners, blur));
    const auto [x, y, z] = std::bit_cast<Vector3<Floats>>(axis);
    for (int lane = 0; lane < L::width; ++lane) {
      batch.candidates[lane]->axis = {x[lane], y[lane], z[lane]};
      batch.candidates[lane]->is_under_vertex = (under_vertex >> lane & 1U) != 0;
    }
    return verdict;
  }

  /// Whether a vertex is over the triangle but for the deadband, and no higher than the margin.
  [[nodiscard]] CAIRN_INLINE L::Mask is_under_vertex(const Three& corners, const L& blur) const {
    const Vector front = normalize(cross(corners[1] - corners[0], corners[2] - corners[0]));
    const Vector up = select(dot(front, spread(shape_.polytope()->center()) - corners[0]) < 0.0F, -front, front);
    const L highest = dot(up, corners[0]) + limits_.margin + blur;
    Three sides;
    std::array<L, 3> limits;
    unrolled<3>([&](int i) CAIRN_INLINE_LAMBDA {
      sides[i] = cross(corners[(i + 1) % 3] - corners[i], front);
      limits[i] = dot(sides[i], corners[i]) + (deadband(limits_) + blur) * length(sides[i]);
    });
    auto is_under = L(0.0F) < 0.0F;
    for (const Vec3& vertex : shape_.polytope()->vertices()) {
      const auto is_near = dot(up, spread(vertex)) <= highest;
      if (!any(is_near)) continue;
      const auto is_within = [&](int i) CAIRN_INLINE_LAMBDA { return dot(sides[i], spread(vertex)) <= limits[i]; };
      is_under = is_under | (is_near & is_within(0) & is_within(1) & is_within(2));
    }
    return is_under;
  }

  CandidateTriangle* candidates_;
  const Convex& shape_;
  const MeshQuery& query_;
  const CollideLimits& limits_;
  const PredictedMotion* motion_;
  CullResult result_;
};

}  // namespace

unsigned BranchCuller::behind_faces(const FourBoxes& boxes) {
  const Polytope* const polytope = shape_.polytope();
  if (faces_.size() == 0 && polytope != nullptr && polytope->face_count() <= most_faces) {
    const float blur = 8 * bvh_rounding * max_component(max(abs(bounds_.low), abs(bounds_.high)));
    for (const HullPlane& plane : polytope->planes()) {
      const Vec3 normal = shape_.axes() * plane.normal;
      faces_.emplace(HullPlane{scale(stretch_, normal), plane.offset + dot(normal, origin_) + distance_ + blur});
    }
  }
  unsigned behind = ~0U;
  for (const HullPlane& face : faces_) behind &= boxes.reaching_behind(face.normal, face.offset);
  return behind;
}

CullResult cull_triangles(std::span<CandidateTriangle> candidates, const Convex& shape, const MeshQuery& query) {
  return TriangleCuller(candidates, shape, query).run();
}

}  // namespace cairn
