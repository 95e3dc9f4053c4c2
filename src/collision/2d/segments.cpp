// Each near segment is collided by itself. An end may push only in directions that the chain really has there: a normal
// that leans over the neighbouring segment comes from an internal edge (a ghost collision). It is rejected for that of
// the segment's front.
#include "collision/2d/segments.hpp"

#include "collision/2d/clusters.hpp"
#include "collision/2d/convex.hpp"
#include "geometry/2d/shape.hpp"

namespace cairn {
namespace {

/// How the chain goes on past one end of a segment: flat, over a ridge, or through a valley.
struct Bend {
  Index neighbor = none;
  bool at_start = false;  ///< Of the front side, which runs against the chain.
  Vec2 front;             ///< The segment's normal,
  Vec2 beyond;            ///< and the neighbour's. An open end doubles back.

  /// The sine of the turn from one normal to another, positive if it is towards this end.
  [[nodiscard]] float lean(const Vec2& from, const Vec2& to) const {
    return at_start ? cross(to, from) : cross(from, to);
  }
  [[nodiscard]] bool is_ridge() const {
    return !is_flat(front, beyond) && (lean(front, beyond) > 0 || is_flat(-front, beyond));
  }
  [[nodiscard]] bool is_valley() const { return !is_flat(front, beyond) && !is_ridge(); }
  [[nodiscard]] bool is_gentle_valley() const { return is_valley() && dot(front, beyond) > 0.9F; }

  /// For a normal that leans towards this end.
  [[nodiscard]] bool is_internal_edge_normal(const Vec2& normal) const {
    return !is_ridge() || lean(beyond, normal) > flat_sine || dot(normal, front) < -aligned_cosine;
  }
};

/// Works around the shape's origin, so that a chain's size costs no precision.
class ChainContact {
 public:
  ChainContact(const ChainData& chain, const Shape2D& shape, const Transform2D& pose, const CollideLimits& limits)
      : chain_(chain),
        shape_(piece_of(shape)),
        origin_(pose.position),
        turn_{{}, pose.rotation},
        center_(rotate(pose.rotation, shape_.center())),
        limits_(limits),
        clusters_(0.1F * deadband(limits)) {}

  /// The cache says whether the last call found nothing. Only then is it worth looking further, for a clearance.
  void run(const Bounds2& bounds, CollideCache& cache, Collision2& out) {
    clearance_ = limits_.margin + (cache == 1 ? 0.25F * min_component(bounds.high - bounds.low) : 0);
    const Bounds2 near = inflate(bounds, clearance_);
    for_each_segment(chain_, {origin_ + near.low, origin_ + near.high}, [&](Index segment) { visit(segment); });
    // A shape can be sunk so deep that every segment would rather push it sideways.
    if (deepest_rejected_ < min(clusters_.deepest(), 0.0F) - limits_.slop) {
      const Side2 front = front_of(sunk_segment_);
      accept(sunk_segment_, front, clipped(project_onto(front)));
    }
    clusters_.finish(origin_, out);
    out.clearance = max(clearance_, limits_.margin);
    cache = static_cast<CollideCache>(out.count == 0);
  }

 private:
  [[nodiscard]] Side2 front_of(Index segment) const { return side_of(Piece2(chain_, segment, origin_), 0); }

  /// How far the centre is from being in front. A resting shape is sunk a little, and may have no thickness.
  [[nodiscard]] float depth_behind(const Side2& front) const {
    return dot(front.normal, front.start - center_) - 2 * limits_.slop;
  }

  [[nodiscard]] ProjectedSide project_onto(const Side2& front) const {
    return {front, to_outer(turn_, side_facing(shape_, unrotate(turn_.rotation, -front.normal)))};
  }

  [[nodiscard]] Bend bend_at(Index segment, bool at_start) const {
    const Vec2& front = chain_.segments[segment].normal;
    const Index neighbor = at_start ? chain_.after(segment) : chain_.before(segment);
    return {neighbor, at_start, front, neighbor == none ? -front : chain_.segments[neighbor].normal};
  }

  void visit(Index segment) {
    const Piece2 piece(chain_, segment, origin_);
    const Side2 front = side_of(piece, 0);
    if (const float depth = depth_behind(front); depth > 0) {
      clearance_ = min(depth, clearance_);
      return;
    }
    Manifold2 manifold;
    CollideCache no_history = 0;
    clearance_ = min(collide_pieces(piece, shape_, turn_, limits_, no_history, manifold), clearance_);
    if (manifold.point_count == 0) return;

    if (is_flat(manifold.normal, front.normal)) {
      // Its points may all be left to neighbours that the shape barely reaches.
      note_rejected(segment, least_separation(manifold));
      const ProjectedSide projected = project_onto(front);
      manifold = projected.is_beside() ? clipped(projected) : points_over(segment, projected, -largest_float, true);
    } else if (const Bend bend = bend_at(segment, cross(front.normal, manifold.normal) < 0);
               bend.is_internal_edge_normal(manifold.normal)) {
      manifold = replace_internal_edge_normal(segment, front, bend, manifold);
    }
    accept(segment, front, manifold);
  }

  void note_rejected(Index segment, float separation) {
    if (separation >= deepest_rejected_) return;
    deepest_rejected_ = separation;
    sunk_segment_ = segment;
  }

  [[nodiscard]] Manifold2 clipped(const ProjectedSide& projected) const {
    Manifold2 manifold;
    clip(projected, {0, shape_.radius()}, limits_, manifold);
    return manifold;
  }

  /// Likewise, but only with points no deeper than `lowest`. Where a gentle valley cuts the shape's side off, the
  /// neighbour has a nearer point with much the same normal, and a finely divided curve has no room for both.
  [[nodiscard]] Manifold2 points_over(Index segment, const ProjectedSide& projected, float lowest,
                                      bool with_cuts) const {
    Manifold2 manifold{.normal = projected.normal, .points = {}};
    const auto add = [&](const ClipVertex& point, bool is_cut, bool at_start) {
      if (is_cut && (!with_cuts || bend_at(segment, at_start).is_gentle_valley())) return;
      if (point.height - shape_.radius() >= lowest) add_point(point, {0, shape_.radius()}, limits_, manifold);
    };
    add(projected.clipped_low(), projected.overhangs_start(), true);
    add(projected.clipped_high(), projected.overhangs_end(), false);
    return manifold;
  }

  /// Falls back on the front, for those points that are not much deeper than the shape truly is.
  Manifold2 replace_internal_edge_normal(Index segment, const Side2& front, const Bend& bend,
                                         const Manifold2& rejected) {
    const float separation = least_separation(rejected);
    note_rejected(segment, separation);
    // A shape that lies on the far side of a ridge is about to leave this one, which must not hold it back.
    if (bend.is_ridge() && dot(rejected.normal, bend.beyond) > dot(bend.front, bend.beyond)) return {};
    const ProjectedSide projected = project_onto(bend.is_valley() ? extended(front, bend) : front);
    if (projected.is_beside()) return {};
    const Manifold2 all = points_over(segment, projected, -largest_float, !bend.is_ridge());
    if (separation < 0 && all.point_count > 0 && is_pierced(front, deepest_point(all))) return all;
    return points_over(segment, projected, min(separation, 0.0F) - limits_.slop, !bend.is_ridge());
  }

  /// Whether the line from the shape's centre to this point of it goes through the segment. A needle that does so may
  /// be ever so little from slipping off the segment's end, but is truly as deep as that point.
  [[nodiscard]] bool is_pierced(const Side2& front, const ManifoldPoint2& point) const {
    const Vec2 line = point.position + (0.5F * point.separation) * front.normal - center_;
    const float room = deadband(limits_) * length(line);
    const auto [low, high] = std::minmax({cross(line, front.start - center_), cross(line, front.end - center_)});
    return low <= room && high >= -room;
  }

  /// In a valley the front goes on beneath its neighbour, so that a shape sees the slope before it is over it.
  [[nodiscard]] Side2 extended(Side2 front, const Bend& bend) const {
    const Side2 neighbor = front_of(bend.neighbor);
    if (depth_behind(neighbor) > 0) return front;
    const Vec2 reach = max(cross(front.normal, neighbor.end - neighbor.start), 0.0F) * perpendicular(front.normal);
    if (bend.at_start) {
      front.start -= reach;
    } else {
      front.end += reach;
    }
    return front;
  }

  /// A point is named by the chain's vertex if it is at one, and otherwise by the shape's, so it keeps its name from
  /// one segment to the next.
  void accept(Index segment, const Side2& front, const Manifold2& manifold) {
    constexpr std::uint32_t of_chain = 1U << 31U;
    for (ManifoldPoint2 point : std::span(manifold.points).first(manifold.point_count)) {
      const Vec2 on_chain = point.position - (0.5F * point.separation) * manifold.normal;
      const auto is_at = [&](const Vec2& vertex) {
        return shape_.count() > 1 && abs(cross(front.normal, on_chain - vertex)) < 0.05F * deadband(limits_);
      };
      point.feature = second_part(point.feature);
      if (is_at(front.end)) point.feature = of_chain | segment;
      if (is_at(front.start)) point.feature = of_chain | (chain_.loop ? chain_.after(segment) : segment + 1);
      clusters_.add({point, manifold.normal, segment, manifold.normal_of_b}, chain_.segments[segment].material);
    }
  }

  const ChainData& chain_;
  Piece2 shape_;
  Vec2 origin_;
  Transform2D turn_;
  Vec2 center_;
  CollideLimits limits_;
  SegmentClusters clusters_;
  float clearance_ = 0;
  float deepest_rejected_ = 0;  ///< The least true separation from a segment whose normal or points were rejected.
  Index sunk_segment_ = none;
};

}  // namespace

void collide_chain(const ChainData& chain, const Shape2D& shape, const Transform2D& shape_in_chain,
                   const CollideLimits& limits, CollideCache& cache, Collision2& out) {
  CAIRN_ASSERT(!is_concave(shape));
  ChainContact(chain, shape, shape_in_chain, limits).run(bounds_of(shape, shape_in_chain.rotation), cache, out);
}

}  // namespace cairn
