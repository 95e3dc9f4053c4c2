#include "collision/oracle.hpp"

#include "geometry/3d/hull.hpp"

namespace cairn::test {
namespace {

Solid polyhedron(const HullData& hull) {
  Solid solid;
  for (const Vec3& vertex : hull.vertices) solid.vertices.push_back(to_double(vertex));
  for (const HullEdge& edge : hull.edges) solid.edges.push_back({solid.vertices[edge.tail], solid.vertices[edge.head]});
  for (const HullPlane& plane : hull.planes) solid.normals.push_back(to_double(plane.normal));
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

Solid unposed(const Shape& shape) {
  if (const auto* hull = std::get_if<Hull>(&shape)) return polyhedron(data_of(*hull));
  if (const auto* box = std::get_if<Box>(&shape)) return cuboid(to_double(box->half_extents));
  if (const auto* sphere = std::get_if<Sphere>(&shape)) return {{Position{}}, {}, {}, sphere->radius};
  const auto& capsule = std::get<Capsule>(shape);
  const Position top{0, capsule.half_height, 0};
  return {{-top, top}, {{-top, top}}, {}, capsule.radius};
}

std::array<double, 2> extent_of(const Solid& solid, const Position& direction) {
  double low = 1e300;
  double high = -1e300;
  for (const Position& vertex : solid.vertices) {
    low = min(dot(direction, vertex), low);
    high = max(dot(direction, vertex), high);
  }
  return {low - solid.radius, high + solid.radius};
}

}  // namespace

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
  return best;
}

double distance_to(const Solid& solid, const Vec3& point) {
  return gap_between(solid, {{to_double(point)}, {}, {}}).distance;
}

}  // namespace cairn::test
