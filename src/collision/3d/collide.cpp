// Each pair has one routine, which takes the shape of higher rank first. The other order is that routine turned round.
#include "collision/3d/collide.hpp"

#include "collision/3d/boxes.hpp"
#include "collision/3d/polytopes.hpp"
#include "collision/3d/proximity.hpp"
#include "collision/3d/triangles.hpp"
#include "geometry/3d/shape.hpp"

namespace cairn {
namespace {

template <class T>
constexpr int rank = -1;
template <>
constexpr int rank<Sphere> = 0;
template <>
constexpr int rank<Capsule> = 1;
template <>
constexpr int rank<Box> = 2;
template <>
constexpr int rank<Hull> = 3;
template <>
constexpr int rank<Mesh> = 4;
template <>
constexpr int rank<HeightField> = 4;

template <class T>
concept RoundShape = rank<T> < rank<Box>;

float half_length(const Sphere& sphere) { return sphere.radius; }
float half_length(const Capsule& capsule) { return capsule.half_height + capsule.radius; }
float half_length(const Box& box) { return max_component(box.half_extents); }
float half_length(const Hull& hull) {
  return 0.5F * max_component(data_of(hull).bounds.high - data_of(hull).bounds.low);
}
float half_length(const ConcaveShape auto& /*shape*/) { return largest_float; }

BoxPolytope polytope_of(const Box& box) { return BoxPolytope(box); }
Polytope polytope_of(const Hull& hull) { return Polytope(data_of(hull)); }

template <class A, class B>
CAIRN_INLINE float collide_convex(const A& a, const B& b, const Transform& b_in_a, const CollideLimits& limits,
                                  CollideCache& cache, Manifold& out) {
  if constexpr (std::is_same_v<A, Sphere>) {
    return collide_round(a, b, b_in_a.position, limits, out);
  } else if constexpr (std::is_same_v<A, Hull> && RoundShape<B>) {
    return collide_round(data_of(a), round_at(b, b_in_a), limits, cache, out);
  } else if constexpr (RoundShape<B>) {
    return collide_round(a, round_at(b, b_in_a), limits, out);
  } else if constexpr (std::is_same_v<A, Box>) {
    return collide_boxes(a, b, to_frame(b_in_a), limits, cache, out);
  } else {
    return collide_polytopes(polytope_of(a), polytope_of(b), to_frame(b_in_a), limits, cache, out);
  }
}

template <class A, class B>
void collide_ranked(const A& a, const B& b, const Shape& shape_b, const Transform& b_in_a, const CollideLimits& given,
                    CollideCache& cache, Collision& out) {
  // No deadband may swallow a small shape, or fall to the size of rounding errors.
  const float size = min(half_length(a), half_length(b));
  const CollideLimits limits{given.margin, clamp(given.slop, 1e-4F * size, 0.05F * size)};

  if constexpr (ConcaveShape<B>) {
    out.count = 0;
    out.clearance = largest_float;
  } else if constexpr (ConcaveShape<A>) {
    const MeshQuery query{b_in_a.position, bounds_of(shape_b, b_in_a.rotation), limits};
    const Transform turn{{}, b_in_a.rotation};
    if constexpr (RoundShape<B>) {
      collide_mesh(a, round_at(b, turn), query, cache, out);
    } else {
      collide_mesh(a, TurnedPolytope{polytope_of(b), to_frame(turn)}, query, cache, out);
    }
  } else {
    Manifold& manifold = out.manifolds[0];
    clear(manifold);
    manifold.piece = none;
    out.clearance = max(collide_convex(a, b, b_in_a, limits, cache, manifold), limits.margin);
    out.count = static_cast<Index>(manifold.point_count > 0);
  }
}

/// Whether the normal of a contact found with `a` first is that of one of its faces.
template <class A>
bool has_face_along(const A& a, const Vec3& normal) {
  if constexpr (RoundShape<A>) {
    return false;
  } else if constexpr (ConcaveShape<A>) {
    return true;
  } else {
    const auto polytope = polytope_of(a);
    return dot(normal, polytope.plane(polytope.face_towards(polytope.support(normal), normal)).normal) > aligned_cosine;
  }
}

/// Gives the one point at which `b`, which must not be concave, is nearest to a piece of `a`.
void collide_pieces(const Shape& a, const Shape& b, const Transform& b_in_a, const CollideLimits& limits,
                    Collision& out) {
  Proximity nearest{{}, largest_float, {}, {}};
  const Bounds3 near = place(inflate(bounds_of(b, b_in_a.rotation), limits.margin), to_double(b_in_a.position));
  for_each_piece(a, near, [&](const Piece3& piece, Index /*number*/) {
    const Proximity found = proximity(piece, piece_of(b), b_in_a);
    if (found.separation < nearest.separation) nearest = found;
  });
  clear(out.manifolds[0]);
  add_point(nearest, {}, 0, limits, out.manifolds[0]);
  out.count = out.manifolds[0].point_count;
  out.clearance = limits.margin;
}

template <class T>
bool has_routine(const T& shape) {
  if constexpr (std::is_same_v<T, Hull>) return !is_scaled(shape);
  return rank<T> >= 0;
}

}  // namespace

void collide(const Shape& a, const Shape& b, const Transform& b_in_a, const CollideLimits& limits, CollideCache& cache,
             Collision& out) {
  const auto known = [](const auto& shape) { return has_routine(shape); };
  if (!std::visit(known, a) || !std::visit(known, b)) {
    if (!is_concave(b)) return collide_pieces(a, b, b_in_a, limits, out);
    collide_pieces(b, a, inverse(b_in_a), limits, out);
    return swap_sides(out.manifolds[0], to_frame(b_in_a));
  }
  const auto collide_pair = [&]<class A, class B>(const A& first, const B& second) {
    if constexpr (rank<A> < 0 || rank<B> < 0) {
      out.count = 0;
    } else if constexpr (rank<A> >= rank<B>) {
      collide_ranked(first, second, b, b_in_a, limits, cache, out);
    } else {
      collide_ranked(second, first, a, inverse(b_in_a), limits, cache, out);
      for (Manifold& manifold : std::span(out.manifolds).first(out.count)) {
        manifold.normal_of_b = !manifold.normal_of_b && has_face_along(second, manifold.normal);
        swap_sides(manifold, to_frame(b_in_a));
      }
    }
  };
  std::visit([&](const auto& first) { std::visit([&](const auto& second) { collide_pair(first, second); }, b); }, a);
}

}  // namespace cairn
