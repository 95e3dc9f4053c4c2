#include "collision/oracle.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/3d/hull.hpp"
#include "geometry/3d/triangle.hpp"

namespace cairn::test {
namespace {

Solid polyhedron(const HullData& hull, const Position& factors) {
  const Position inverse{1 / factors.x, 1 / factors.y, 1 / factors.z};
  Solid solid;
  for (const Vec3& vertex : hull.vertices) solid.vertices.push_back(scale(factors, to_double(vertex)));
  for (const HullEdge& edge : hull.edges) solid.edges.push_back({solid.vertices[edge.tail], solid.vertices[edge.head]});
  for (const HullPlane& plane : hull.planes) solid.normals.push_back(scale(inverse, to_double(plane.normal)));
  return solid;
}

Solid cuboid(const Position& half) {
  Solid solid{.vertices = {}, .edges = {}, .normals = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  for (const double x : {-half.x, half.x}) {
    for (const double y : {-half.y, half.y}) {
      for (const double z : {-half.z, half.z}) {
        solid.vertices.push_back({x, y, z});
        if (x > 0) solid.edges.push_back({{{-x, y, z}, {x, y, z}}});
        if (y > 0) solid.edges.push_back({{{x, -y, z}, {x, y, z}}});
        if (z > 0) solid.edges.push_back({{{x, y, -z}, {x, y, z}}});
      }
    }
  }
  return solid;
}

Solid two_rings(double half_height, double top_radius, double bottom_radius, const Position& axis) {
  const Position top{0, half_height, 0};
  return {{}, {{-top, top}}, {axis}, 0, {{top, axis, top_radius}, {-top, axis, bottom_radius}}};
}

Solid unposed(const Shape& shape) {
  if (const auto* hull = std::get_if<Hull>(&shape)) return polyhedron(data_of(*hull), to_double(hull->scale));
  if (const auto* triangle = std::get_if<Triangle>(&shape)) return solid_of(data_of(*triangle).vertices);
  constexpr Position up{0, 1, 0};
  if (const auto* s = std::get_if<Cylinder>(&shape)) return two_rings(s->half_height, s->radius, s->radius, up);
  if (const auto* s = std::get_if<Cone>(&shape)) return two_rings(s->half_height, 0, s->radius, up);
  if (const auto* s = std::get_if<TaperedCylinder>(&shape))
    return two_rings(s->half_height, s->top_radius, s->bottom_radius, up);
  if (const auto* s = std::get_if<TaperedCapsule>(&shape))
    return two_rings(s->half_height, s->top_radius, s->bottom_radius, {});
  if (const auto* box = std::get_if<Box>(&shape)) return cuboid(to_double(box->half_extents));
  if (const auto* sphere = std::get_if<Sphere>(&shape)) return {{Position{}}, {}, {}, sphere->radius};
  const auto& capsule = std::get<Capsule>(shape);
  const Position top{0, capsule.half_height, 0};
  return {{-top, top}, {{-top, top}}, {}, capsule.radius};
}

Gap gap_along(const Solid& a, const Solid& b, const Position& axis) {
  const Position normal = normalize(axis);
  return {extent_of(b, normal)[0] - extent_of(a, normal)[1], normal};
}

/// The best `gap_at(x)` within `reach` of zero, by golden section.
template <class GapAt>
Gap peak_of(double reach, GapAt gap_at) {
  constexpr double share = 0.381966011250105;
  double near = -reach;
  double far = reach;
  double middle = near + share * (far - near);
  Gap best = gap_at(middle);
  for (int i = 0; i < 30; ++i) {
    const double x = middle + share * (far - middle);
    const Gap gap = gap_at(x);
    if (gap.distance > best.distance) {
      near = std::exchange(middle, x);
      best = gap;
    } else {
      far = std::exchange(near, x);
    }
  }
  return best;
}

/// One search within another, as a ridge would stop any walk along fixed directions.
Gap climb(const Solid& a, const Solid& b, const Gap& start, double reach) {
  const Position u = normalize(cross(start.normal, {0.3, 0.7, 0.11}));
  const Position v = cross(start.normal, u);
  const Gap top = peak_of(reach, [&](double x) {
    return peak_of(reach, [&](double y) { return gap_along(a, b, start.normal + x * u + y * v); });
  });
  return top.distance > start.distance ? top : start;
}

Gap search_everywhere(const Solid& a, const Solid& b, Gap best) {
  constexpr int samples = 150;
  for (int i = 0; i < samples; ++i) {
    const double y = (2 * i + 1.0) / samples - 1;
    const double angle = 2.399963229728653 * i;
    const Gap gap = gap_along(a, b, {std::cos(angle), y / std::sqrt(1 - y * y), std::sin(angle)});
    if (gap.distance > best.distance) best = gap;
  }
  for (int round = 0; round < 4; ++round) {
    const Position before = best.normal;
    best = climb(a, b, best, 0.5);
    if (dot(before, best.normal) > 0.9) break;
  }
  return best;
}

/// The way to a point lies in the plane through it and the axis.
double distance_to_rings(const Solid& solid, const Position& point) {
  const auto [bottom, top] = solid.edges[0];
  const Position axis = top == bottom ? Position{0, 1, 0} : normalize(top - bottom);
  const Position offset = point - top + 1e-12 * length(point - top) * Position{0.3, 0.7, 0.11};
  const Position outward = cross(cross(axis, offset == Position{} ? Position{0.3, 0.7, 0.11} : offset), axis);
  const auto gap_at = [&, unit = normalize(outward)](double angle) {
    const Position normal = normalize(std::cos(angle) * axis + std::sin(angle) * unit);
    return Gap{dot(normal, point) - extent_of(solid, normal)[1], normal};
  };
  double best = -1e300;
  for (const double middle : {0.0, 0.8, 1.6, 2.4, 3.2}) {
    best = max(peak_of(0.4, [&](double x) { return gap_at(middle + x); }).distance, best);
  }
  return best;
}

}  // namespace

std::array<double, 2> extent_of(const Solid& solid, const Position& direction) {
  double low = 1e300;
  double high = -1e300;
  for (const Position& vertex : solid.vertices) {
    low = min(dot(direction, vertex), low);
    high = max(dot(direction, vertex), high);
  }
  for (const Ring& ring : solid.rings) {
    const double reach = ring.radius * (ring.axis == Position{} ? 1 : length(cross(direction, ring.axis)));
    low = min(dot(direction, ring.center) - reach, low);
    high = max(dot(direction, ring.center) + reach, high);
  }
  return {low - solid.radius, high + solid.radius};
}

Solid solid_of(const Shape& convex, const Transform& pose) {
  const Quat& q = pose.rotation;
  const auto rotation = normalize(Quaternion<double>{q.x, q.y, q.z, q.w});
  const auto place = [&](Position& point) { point = to_double(pose.position) + rotate(rotation, point); };
  Solid solid = unposed(convex);
  for (Position& vertex : solid.vertices) place(vertex);
  for (auto& [start, end] : solid.edges) {
    place(start);
    place(end);
  }
  for (Position& normal : solid.normals) normal = rotate(rotation, normal);
  for (Ring& ring : solid.rings) {
    place(ring.center);
    ring.axis = rotate(rotation, ring.axis);
  }
  return solid;
}

Solid solid_of(const std::array<Vec3, 3>& triangle) {
  const Position a = to_double(triangle[0]);
  const Position b = to_double(triangle[1]);
  const Position c = to_double(triangle[2]);
  return {{a, b, c}, {{a, b}, {b, c}, {c, a}}, {cross(b - a, c - a)}};
}

Gap gap_between(const Solid& a, const Solid& b, const std::optional<Position>& near) {
  Gap best{-1e300, {}};
  const auto offer = [&](const Position& axis) {
    if (length_squared(axis) < 1e-60) return;
    const Position normal = normalize(axis);
    const auto [low_a, high_a] = extent_of(a, normal);
    const auto [low_b, high_b] = extent_of(b, normal);
    for (const Gap& gap : {Gap{low_b - high_a, normal}, Gap{low_a - high_b, -normal}}) {
      if (gap.distance > best.distance && (!near || dot(*near, gap.normal) > 0.9994)) best = gap;
    }
  };
  const auto offer_features = [&](const Solid& one, const Solid& other) {
    for (const Position& normal : one.normals) offer(normal);
    for (const auto& [start, end] : one.edges) {
      offer(cross(end - start, {1, 2, 3}));
      for (const Position& vertex : other.vertices) offer(cross(end - start, cross(end - start, vertex - start)));
    }
  };
  offer(near.value_or(Position{1, 0, 0}));
  offer_features(a, b);
  offer_features(b, a);
  for (const Position& one : a.vertices) {
    for (const Position& other : b.vertices) offer(other - one);
  }
  for (const auto& one : a.edges) {
    for (const auto& other : b.edges) offer(cross(one[1] - one[0], other[1] - other[0]));
  }
  if (a.rings.empty() && b.rings.empty()) return best;
  return near ? climb(a, b, best, 0.024) : search_everywhere(a, b, best);
}

double distance_to(const Solid& solid, const Vec3& point) {
  if (!solid.rings.empty()) return distance_to_rings(solid, to_double(point));
  return gap_between(solid, {{to_double(point)}, {}, {}}).distance;
}

}  // namespace cairn::test
