#include "hull_checks.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <utility>

namespace cairn::test {
namespace {

double height_over(const HullPlane& plane, const Vec3& point) {
  return dot(to_double(plane.normal), to_double(point)) - plane.offset;
}

void expect_flat_convex_loop(const HullData& hull, Index face) {
  const auto loop = loop_of(hull, face);
  const HullPlane& plane = hull.planes[face];
  ASSERT_GE(loop.size(), 3U);
  ASSERT_EQ(std::set(loop.begin(), loop.end()).size(), loop.size());
  ASSERT_NEAR(length(plane.normal), 1, 1e-6);
  const double detail = detail_of(hull);
  for (Index i = 0; i < loop.size(); ++i) {
    const Position tail = to_double(hull.vertices[loop[i]]);
    const Position along = to_double(hull.vertices[loop[(i + 1) % loop.size()]]) - tail;
    const Position inward = normalize(cross(to_double(plane.normal), along));
    ASSERT_NEAR(height_over(plane, hull.vertices[loop[i]]), 0, 3 * detail);
    for (const Index other : loop) ASSERT_GE(dot(inward, to_double(hull.vertices[other]) - tail), -detail);
  }
}

void expect_loop_matches_edges(const HullData& hull, Index face) {
  const auto loop = loop_of(hull, face);
  for (Index i = 0; i < loop.size(); ++i) {
    const HullEdge& edge = hull.edges[hull.loop_edges[hull.loops[face].first + i]];
    ASSERT_NE(edge.left, edge.right);
    ASSERT_TRUE(edge.left == face || edge.right == face);
    ASSERT_EQ(edge.left == face ? edge.tail : edge.head, loop[i]);
    ASSERT_EQ(edge.left == face ? edge.head : edge.tail, loop[(i + 1) % loop.size()]);
  }
}

void expect_edges_match_fans(const HullData& hull) {
  const auto face_left_of = [&](Index from, Index to) -> Index {
    const auto neighbors = neighbors_of(hull, from);
    const auto found = std::ranges::find(neighbors, to);
    return found == neighbors.end() ? none : faces_at(hull, from)[static_cast<Index>(found - neighbors.begin())];
  };
  ASSERT_EQ(hull.fan_vertices.size(), 2 * hull.edges.size());
  for (const HullRange& fan : hull.fans) ASSERT_GE(fan.count, 3);
  for (const HullEdge& edge : hull.edges) {
    ASSERT_EQ(face_left_of(edge.tail, edge.head), edge.left);
    ASSERT_EQ(face_left_of(edge.head, edge.tail), edge.right);
    const Vec3 along = hull.vertices[edge.head] - hull.vertices[edge.tail];
    ASSERT_GE(dot(cross(hull.planes[edge.left].normal, hull.planes[edge.right].normal), normalize(along)), -1e-6);
  }
}

void expect_padded_copies(const HullData& hull) {
  for (const auto list : {hull.x, hull.y, hull.z}) {
    ASSERT_EQ(reinterpret_cast<std::uintptr_t>(list.data()) % cache_line, 0U);
    ASSERT_EQ(list.size() % HullData::padding, 0U);
    ASSERT_GE(list.size(), hull.vertices.size());
  }
  for (Index i = 0; i < hull.x.size(); ++i) {
    ASSERT_TRUE((Vec3{hull.x[i], hull.y[i], hull.z[i]} == hull.vertices[i < hull.vertices.size() ? i : 0]));
  }
}

}  // namespace

double detail_of(const HullData& hull) {
  return 2e-5 * length(hull.bounds.high - hull.bounds.low) + 2.4e-7 * hull.outer_radius;
}

void expect_sound(const HullData& hull) {
  ASSERT_EQ(hull.vertices.size() + hull.planes.size(), hull.edges.size() + 2);
  ASSERT_EQ(hull.loop_vertices.size(), 2 * hull.edges.size());
  ASSERT_LE(hull.vertices.size(), HullData::max_vertices);
  for (Index face = 0; face < hull.planes.size(); ++face) {
    expect_flat_convex_loop(hull, face);
    expect_loop_matches_edges(hull, face);
  }
  expect_edges_match_fans(hull);
  expect_padded_copies(hull);
  EXPECT_LE(greatest_height(hull, hull.vertices), 1e-7 * hull.outer_radius);
  EXPECT_GT(hull.inner_radius, 0);
  EXPECT_NEAR(greatest_height(hull, {&hull.centroid, 1}), -hull.inner_radius, 3 * detail_of(hull));
}

double greatest_height(const HullData& hull, std::span<const Vec3> points) {
  double greatest = -largest_float;
  for (const HullPlane& plane : hull.planes) {
    for (const Vec3& point : points) greatest = max(greatest, height_over(plane, point));
  }
  return greatest;
}

}  // namespace cairn::test
