#include "geometry/3d/mesh.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "support/random.hpp"
#include "support/shapes.hpp"
#include "support/test_allocator.hpp"

namespace cairn::test {
namespace {

const MeshTriangle& from_source(const Mesh& mesh, Index source) {
  return *std::ranges::find(data_of(mesh).triangles, source, &MeshTriangle::source);
}

std::ptrdiff_t count_edges(const Mesh& mesh, EdgeKind kind) {
  std::ptrdiff_t count = 0;
  for (const MeshTriangle& triangle : data_of(mesh).triangles) count += std::ranges::count(triangle.edges, kind);
  return count;
}

constexpr Vec3 hinge_tail{0, 0, 0};
constexpr Vec3 hinge_head{0, 0, 1};

/// A triangle that faces up, whose first edge is the hinge.
Triangles first_leaf() {
  Triangles triangles;
  triangles.add(hinge_tail, hinge_head, {1, 0, 0});
  return triangles;
}

TEST(Mesh, WeldsEqualVerticesAndDropsUnusedOnes) {
  Triangles grid = flat_terrain(4, 1);
  grid.vertices[7].y = -0.0F;
  grid.vertices.push_back({50, 50, 50});
  const Mesh mesh = grid.mesh();
  EXPECT_EQ(data_of(mesh).vertices.size(), 25U);
  EXPECT_EQ(data_of(mesh).bounds, (Bounds3{{-2, 0, -2}, {2, 0, 2}}));
  EXPECT_FLOAT_EQ(data_of(mesh).outer_radius, std::sqrt(8.0F));
  EXPECT_EQ(count_edges(mesh, EdgeKind::open), 16);
  EXPECT_EQ(count_edges(mesh, EdgeKind::flat), 3 * 32 - 16);
}

TEST(Mesh, KeepsTheNumberAndWindingOfEachTriangleWithArea) {
  Random random(1);
  Triangles soup;
  for (int i = 0; i < 100; ++i) {
    const std::array corners{random.in_cube(5), random.in_cube(5), random.in_cube(5)};
    soup.add(corners[0], corners[1], corners[2]);
    soup.add(corners[0], corners[1], corners[1]);
    soup.add(corners[0], 2 * corners[0], 4 * corners[0]);
  }
  const Mesh mesh = soup.mesh();
  std::set<Index> sources;
  for (Index i = 0; i < data_of(mesh).triangles.size(); ++i) {
    const Index source = data_of(mesh).triangles[i].source;
    sources.insert(source);
    EXPECT_EQ(source % 3, 0U);
    EXPECT_TRUE(std::ranges::equal(corners_of(data_of(mesh), i), std::span(soup.vertices).subspan(3 * source, 3)));
  }
  EXPECT_EQ(sources.size(), 100U);
}

TEST(Mesh, KeepsOneOfATriangleGivenForBothSides) {
  Triangles grid = flat_terrain(4, 1);
  const std::vector<std::uint32_t> front = grid.indices;
  grid.indices.insert(grid.indices.end(), front.rbegin(), front.rend());
  const Mesh mesh = grid.mesh();
  EXPECT_EQ(data_of(mesh).triangles.size(), 32U);
  EXPECT_EQ(count_edges(mesh, EdgeKind::open), 16);
}

TEST(Mesh, ClassifiesAnEdgeFromEachTrianglesOwnFront) {
  struct Case {
    Vec3 apex;
    EdgeKind from_above;
    EdgeKind from_below;
  };
  using enum EdgeKind;
  for (const Case& fold :
       {Case{{-1, 0, 0}, flat, flat}, Case{{-1, 5e-4F, 0}, flat, flat}, Case{{-1, 2e-3F, 0}, concave, convex},
        Case{{-1, -2e-3F, 0}, convex, concave}, Case{{0, 1, 0}, concave, convex}, Case{{1, -0.1F, 0}, convex, concave},
        Case{{2, 0, 0}, open, open}}) {
    SCOPED_TRACE(fold.apex);
    Triangles alike = first_leaf();
    alike.add(hinge_head, hinge_tail, fold.apex);
    EXPECT_EQ(from_source(alike.mesh(), 0).edges[0], fold.from_above);
    EXPECT_EQ(from_source(alike.mesh(), 1).edges[0], fold.from_above);
    Triangles opposed = first_leaf();
    opposed.add(hinge_tail, hinge_head, fold.apex);
    EXPECT_EQ(from_source(opposed.mesh(), 0).edges[0], fold.from_above);
    EXPECT_EQ(from_source(opposed.mesh(), 1).edges[0], fold.from_below);
  }
}

TEST(Mesh, JoinsOnlyAPlaneAtAnEdgeOfThreeTriangles) {
  Triangles fin = first_leaf();
  fin.add(hinge_head, hinge_tail, {-1, 0, 0});
  fin.add(hinge_head, hinge_tail, {0, 1, 0});
  EXPECT_EQ(count_edges(fin.mesh(), EdgeKind::open), 7);
  EXPECT_EQ(from_source(fin.mesh(), 2).edges[0], EdgeKind::open);
  fin.vertices[5].y = -1;
  EXPECT_EQ(count_edges(fin.mesh(), EdgeKind::open), 9);
}

TEST(Mesh, NamesTheNeighbourThatSharesEachEdge) {
  const Mesh hills = terrain(12, 1, [](float x, float z) { return std::sin(x) * std::cos(z); }).mesh();
  const MeshData& mesh = data_of(hills);
  EXPECT_EQ(count_edges(hills, EdgeKind::open), 48);
  for (Index side = 0; side < 3 * mesh.triangles.size(); ++side) {
    const MeshTriangle& self = mesh.triangles[side / 3];
    const Index edge = side % 3;
    ASSERT_EQ(self.neighbors[edge] == none, self.edges[edge] == EdgeKind::open);
    if (self.neighbors[edge] == none) continue;
    const Index beyond = vertex_beyond(mesh, side / 3, edge);
    EXPECT_TRUE(std::ranges::is_permutation(mesh.triangles[self.neighbors[edge]].vertices,
                                            std::array{self.vertices[edge], self.vertices[(edge + 1) % 3], beyond}));
    if (self.edges[edge] == EdgeKind::flat) continue;
    const auto [a, b, c] = corners_of(mesh, side / 3);
    EXPECT_EQ(dot(cross(b - a, c - a), mesh.vertices[beyond] - a) > 0, self.edges[edge] == EdgeKind::concave);
  }
}

TEST(Mesh, RefusesBadInputAndSaysWhy) {
  using Indices = std::vector<std::uint32_t>;
  std::vector<Vec3> vertices = first_leaf().vertices;
  EXPECT_TRUE(refused(make_mesh({}, {}), ErrorCode::degenerate_geometry, "area"));
  EXPECT_TRUE(refused(make_mesh(vertices, Indices{0, 1, 1}), ErrorCode::degenerate_geometry, "area"));
  EXPECT_TRUE(refused(make_mesh(box_corners({1e-23F, 1e-23F, 1e-23F}), Indices{0, 1, 2}),
                      ErrorCode::degenerate_geometry, "area"));
  EXPECT_TRUE(refused(make_mesh(vertices, Indices{0, 1, 2, 0}), ErrorCode::invalid_argument, "three indices"));
  EXPECT_TRUE(refused(make_mesh(vertices, Indices{0, 1, 3}), ErrorCode::invalid_argument, "past its last vertex"));
  EXPECT_TRUE(refused(make_mesh(vertices, Indices((3 << 24) + 3)), ErrorCode::limit_exceeded, "16,777,216"));
  for (const float bad : {std::numeric_limits<float>::quiet_NaN(), -std::numeric_limits<float>::infinity(), 2e7F}) {
    vertices[1].y = bad;
    EXPECT_TRUE(refused(make_mesh(vertices, Indices{0, 1, 2}), ErrorCode::invalid_argument, "finite"));
  }
}

TEST(Mesh, SurvivesEachAllocationFailing) {
  const Triangles grid = flat_terrain(12, 1);
  const auto failures = fail_each_allocation([&](TestAllocator& memory) {
    const Result<Mesh> result = make_mesh(grid.vertices, grid.indices, {.allocator = memory.get()});
    EXPECT_EQ(result.code(), memory.has_failed() ? ErrorCode::out_of_memory : ErrorCode::none);
  });
  EXPECT_GT(failures, 10U);
}

}  // namespace
}  // namespace cairn::test
