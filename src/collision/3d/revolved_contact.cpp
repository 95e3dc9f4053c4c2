// As for polytopes, a face is proved right when a point of its patch is as deep as the gap along its normal. So a shape
// that stands or rolls on the cached face needs no search, and has that face's exact normal. Otherwise `proximity`
// finds the normal, and the features that face each other along it give the manifold.
#include "collision/3d/revolved_contact.hpp"

#include <optional>

#include "collision/3d/hint.hpp"
#include "collision/3d/proximity.hpp"

namespace cairn {
namespace {

// What the two kinds of first shape have to answer.

bool has_face(const Polytope& a, Index face) { return face < a.face_count(); }
bool has_face(const Revolved& a, Index face) { return a.has_face(face); }

Index face_towards(const Polytope& a, const Vec3& direction) { return a.face_towards(a.support(direction), direction); }
Index face_towards(const Revolved& a, const Vec3& direction) { return a.face_towards(direction); }

float reach_of(const Polytope& a, const Vec3& direction) { return dot(direction, a.vertex(a.support(direction))); }
float reach_of(const Revolved& a, const Vec3& direction) { return a.reach(direction); }

float clip_to_end(const Polytope& a, const Disc& end, const CollideLimits& limits, Manifold& out) {
  return clip_disc(a, face_towards(a, -end.normal), end, -end.normal, limits, out);
}

float clip_to_end(const Revolved& a, const Disc& end, const CollideLimits& limits, Manifold& out) {
  const Vec3 normal = -end.normal;
  const Index face = a.face_towards(normal);
  if (face != none) return clip_disc(a.disc(face), end, normal, limits, out);
  return clip_disc(a.side_towards(normal), end, normal, limits, out);
}

/// The straight line of a shape on which its nearest point lies.
struct Ridge {
  Segment line;
  float radius = 0;  ///< Of the surface across the line.
  Part nearest = surface_part;
  Part tail = vertex_part(0);
  Part head = vertex_part(1);
};

Ridge ridge_of(const Polytope& a, const Proximity& nearest, float tolerance) {
  const Index vertex = a.support(nearest.normal);
  const Index edge = a.edge_across(vertex, nearest.normal);
  const bool at_vertex = length_squared(nearest.on_a - a.vertex(vertex)) <= square(tolerance);
  return {a.segment(edge), 0, at_vertex ? vertex_part(vertex) : edge_part(edge), vertex_part(a.edge(edge).tail),
          vertex_part(a.edge(edge).head)};
}

Ridge ridge_of(const Revolved& a, const Proximity& nearest, float /*tolerance*/) {
  return {a.side_towards(nearest.normal), a.least_radius()};
}

std::optional<Proximity> between_sides(const Polytope& /*a*/, const Revolved& /*b*/, const CollideLimits& /*limits*/) {
  return {};
}

/// Cylinders and capsules that meet side to side, as in a pile of logs, are as far apart as their axes less their
/// radii.
std::optional<Proximity> between_sides(const Revolved& a, const Revolved& b, const CollideLimits& limits) {
  const float radius = a.most_radius() + b.most_radius();
  if (a.least_radius() + b.least_radius() < radius) return {};
  const PointPair points = nearest_points(a.axis(), b.axis());
  // Any deeper, and the way out past an end might be shorter.
  if (length(points.on_b - points.on_a) <= max(radius - 2 * deadband(limits), 0.5F * radius)) return {};
  const auto [normal, distance, on_a, on_b] = proximity_of(points);
  const auto is_on_side = [&limits](const Revolved& shape, const Vec3& direction) {
    return shape.has_balls() ||
           shape.most_radius() * abs(dot(direction, shape.frame().axes.y)) <= 0.1F * deadband(limits);
  };
  if (!is_on_side(a, normal) || !is_on_side(b, normal)) return {};
  return Proximity{normal, distance - radius, on_a + a.most_radius() * normal, on_b - b.most_radius() * normal};
}

template <class First>
class RevolvedContact {
 public:
  RevolvedContact(const First& a, const Revolved& b, const CollideLimits& limits, CollideCache& cache, Manifold& out)
      : a_(a), b_(b), limits_(limits), tolerance_(deadband(limits)), cache_(cache), out_(out) {}

  float run(const Piece3& piece_a) {
    const Hint hint = unpack(cache_);
    Face previous;
    if (hint.kind == HintKind::face_of_a || hint.kind == HintKind::face_of_b) {
      previous = measure(hint.kind == HintKind::face_of_b, hint.first);
    }
    if (previous.gap > limits_.margin) return previous.gap;
    if (previous.gap > -limits_.slop && touch_face(previous, previous.gap)) return previous.gap;

    const Proximity nearest = search(piece_a, previous);
    cache_ = pack_direction(nearest.normal);
    if (nearest.separation > limits_.margin) return nearest.separation;
    if (previous.gap >= nearest.separation - tolerance_ && touch_face(previous, nearest.separation)) {
      return nearest.separation;
    }
    if (!touch_aligned_face(nearest)) touch_ridges(nearest);
    return nearest.separation;
  }

 private:
  struct Face {
    bool of_b = false;
    Index index = none;
    Vec3 normal;                 ///< From the first shape towards the second.
    float gap = -largest_float;  ///< Along the normal. It stays so if there is no such face.
  };

  [[nodiscard]] Face measure(bool of_b, Index face) const {
    if (!(of_b ? b_.has_face(face) : has_face(a_, face))) return {};
    if (of_b) {
      const HullPlane plane = b_.plane(face);
      return {true, face, -plane.normal, -reach_of(a_, -plane.normal) - plane.offset};
    }
    const HullPlane plane = a_.plane(face);
    return {false, face, plane.normal, -b_.reach(-plane.normal) - plane.offset};
  }

  [[nodiscard]] Proximity search(const Piece3& piece_a, const Face& previous) const {
    if (const std::optional<Proximity> sides = between_sides(a_, b_, limits_)) return *sides;
    const Vec3 guess = previous.index != none ? previous.normal : unpack_direction(cache_, b_.center() - a_.center());
    if (cache_ != 0 && unpack(cache_).kind == HintKind::direction) {
      if (const std::optional<Proximity> near = search_near(piece_a, guess)) return *near;
    }
    return proximity(piece_a, b_.piece(), b_.frame(), guess, limits_.margin);
  }

  /// A distance costs less than a depth. So shapes that rest on each other are drawn just apart along the last normal,
  /// and measured there. That stands if it has not moved their nearest points sideways.
  [[nodiscard]] std::optional<Proximity> search_near(const Piece3& piece_a, const Vec3& guess) const {
    const float overlap = reach_of(a_, guess) + b_.reach(-guess);
    if (overlap <= 0) return {};
    const Vec3 shift = (overlap + 0.1F * tolerance_) * guess;
    const Frame apart{b_.center() + shift, b_.frame().axes};
    Proximity near = proximity(piece_a, b_.piece(), apart, guess, largest_float);
    near.separation -= dot(shift, near.normal);
    near.on_b = near.on_a + near.separation * near.normal;
    const bool is_true =
        near.separation > -limits_.slop && length_squared(cross(shift, near.normal)) <= square(0.2F * tolerance_);
    return is_true ? std::optional(near) : std::nullopt;
  }

  /// Fails, leaving the manifold empty, unless the face gives a point about as near as `separation`.
  bool touch_face(const Face& face, float separation) {
    const float least = face.of_b ? clip_to_end(a_, b_.disc(face.index), limits_, out_)
                                  : clip_revolved(a_, face.index, b_, limits_, out_);
    if (abs(least - separation) > tolerance_ || out_.point_count == 0) {
      clear(out_);
      return false;
    }
    out_.normal_of_b = face.of_b;
    cache_ = pack({face.of_b ? HintKind::face_of_b : HintKind::face_of_a, face.index});
    return true;
  }

  /// A face that all but has the true normal gives a whole patch. Of two, that with the greater gap is tried first.
  bool touch_aligned_face(const Proximity& nearest) {
    Face first = measure(false, face_towards(a_, nearest.normal));
    Face second = measure(true, b_.face_towards(-nearest.normal));
    if (second.gap > first.gap + 0.1F * tolerance_) std::swap(first, second);
    const auto touch = [&](const Face& face) {
      return dot(face.normal, nearest.normal) > aligned_cosine && touch_face(face, nearest.separation);
    };
    return touch(first) || touch(second);
  }

  void touch_ridges(const Proximity& nearest) {
    const Ridge ridge = ridge_of(a_, nearest, tolerance_);
    const Radii radii{ridge.radius, b_.least_radius()};
    const Vec3& normal = nearest.normal;
    const Proximity cores{normal, nearest.separation + (radii.a + radii.b), nearest.on_a - radii.a * normal,
                          nearest.on_b + radii.b * normal};
    const EdgeFeatures features{feature_of(ridge.nearest, edge_part(0)), feature_of(ridge.tail, edge_part(0)),
                                feature_of(ridge.head, edge_part(0))};
    touch_edges(ridge.line, b_.side_towards(-normal), cores, radii, features, limits_, out_);
  }

  const First& a_;
  const Revolved& b_;
  const CollideLimits& limits_;
  float tolerance_;
  CollideCache& cache_;
  Manifold& out_;
};

}  // namespace

float collide_revolved(const Polytope& a, const Piece3& piece, const Revolved& b, const CollideLimits& limits,
                       CollideCache& cache, Manifold& out) {
  return RevolvedContact(a, b, limits, cache, out).run(piece);
}

float collide_revolved(const Piece3& a, const Revolved& b, const CollideLimits& limits, CollideCache& cache,
                       Manifold& out) {
  const Revolved first(a, same_frame);
  return RevolvedContact(first, b, limits, cache, out).run(a);
}

}  // namespace cairn
