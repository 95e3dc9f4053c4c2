// Slow and sure 2D geometry, in doubles. It shares nothing with the engine's routines.
#pragma once

#include <algorithm>
#include <limits>

#include "cairn/space.hpp"
#include "math/transform.hpp"
#include "support/shapes_2d.hpp"

namespace cairn::test {

/// All that is within `radius` of the hull of some points.
struct Blob {
  std::vector<Position2D> points;
  double radius = 0;

  [[nodiscard]] double reach(const Position2D& direction) const {
    double most = -std::numeric_limits<double>::infinity();
    for (const Position2D& point : points) most = max(most, dot(point, direction));
    return most + radius;
  }
};

inline Blob blob_at(const Vec2& point) { return {{to_double(point)}}; }

inline Blob blob_of(const Shape2D& shape, const Transform2D& pose = {}) {
  const auto placed = [&](std::span<const Vec2> points, float radius) {
    const Rotor<double> turn{pose.rotation.cosine, pose.rotation.sine};
    Blob blob{{}, radius};
    for (const Vec2& point : points) blob.points.push_back(to_double(pose.position) + rotate(turn, to_double(point)));
    return blob;
  };
  if (const auto* x = std::get_if<Circle>(&shape)) return placed(std::array{Vec2{}}, x->radius);
  if (const auto* x = std::get_if<Box2D>(&shape)) return placed(rectangle(x->half_extents), 0);
  if (const auto* x = std::get_if<Polygon>(&shape)) return placed(vertices_of(*x), x->radius);
  if (const auto* x = std::get_if<Segment2D>(&shape)) return placed(std::array{x->start, x->end}, 0);
  const auto& capsule = std::get<Capsule2D>(shape);
  return placed(std::array{Vec2{0, capsule.half_height}, Vec2{0, -capsule.half_height}}, capsule.radius);
}

inline double gap_along(const Blob& a, const Blob& b, const Position2D& direction) {
  return -b.reach(-direction) - a.reach(direction);
}

/// The widest gap in any direction, which is along or across the line through some two of the points.
inline double signed_distance(const Blob& a, const Blob& b) {
  std::vector<Position2D> all = a.points;
  all.insert(all.end(), b.points.begin(), b.points.end());
  double widest = gap_along(a, b, {1, 0});
  for (const Position2D& from : all) {
    for (const Position2D& to : all) {
      if (from == to) continue;
      const Position2D along = normalize(to - from);
      widest = std::max({widest, gap_along(a, b, along), gap_along(a, b, perpendicular(along))});
    }
  }
  return widest;
}

/// Circle, box, capsule, polygon, rounded polygon and segment.
inline constexpr int convex_kinds = 6;

/// With `tidy`, its sizes are multiples of a quarter of `size`, so that sides and corners coincide.
inline Shape2D any_shape(int kind, float size, Random& random, bool tidy = false) {
  const auto extent = [&] {
    return size * (tidy ? 0.25F * static_cast<float>(1 + random.below(4)) : random.between(0.05F, 1));
  };
  const Vec2 half{extent(), extent()};
  if (kind == 0) return Circle{half.x};
  if (kind == 1) return Box2D{half};
  if (kind == 2) return Capsule2D{half.x, half.y / 2};
  if (kind == 5) return Segment2D{{-half.x, 0}, {half.y, tidy ? 0 : extent()}};
  std::vector<Vec2> points = star(3 + static_cast<int>(random.below(6)), [&](int) { return extent(); });
  if (tidy) points = rectangle(half);
  return must(make_polygon(points, {.radius = kind == 4 ? half.x / 2 : 0}));
}

}  // namespace cairn::test
