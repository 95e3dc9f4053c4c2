#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "hull_checks.hpp"
#include "qhull_oracle.hpp"
#include "support/random.hpp"
#include "support/shapes.hpp"
#include "support/test_allocator.hpp"

namespace cairn::test {
namespace {

void expect_counts(const Hull& hull, std::size_t vertices, std::size_t faces) {
  ASSERT_NE(hull.geometry.get(), nullptr);
  expect_sound(data_of(hull));
  EXPECT_EQ(data_of(hull).vertices.size(), vertices);
  EXPECT_EQ(data_of(hull).planes.size(), faces);
}

std::vector<Vec3> on_sphere(std::size_t count) {
  Random random(1);
  std::vector<Vec3> points(count);
  std::ranges::generate(points, [&] { return random.direction(); });
  return points;
}

TEST(Hull, OfABoxHasItsMeasures) {
  std::vector<Vec3> points = box_corners({1, 2, 3});
  for (Vec3& point : points) point += Vec3{2, 2, 9};
  const Hull box = must(make_hull(points));
  expect_counts(box, 8, 6);
  const HullData& hull = data_of(box);
  EXPECT_DOUBLE_EQ(hull.volume, 48);
  EXPECT_EQ(hull.centroid, (Vec3{2, 2, 9}));
  EXPECT_EQ(hull.bounds, (Bounds3{{1, 0, 6}, {3, 4, 12}}));
  EXPECT_FLOAT_EQ(hull.inner_radius, 1);
  EXPECT_FLOAT_EQ(hull.outer_radius, 13);
}

TEST(Hull, OfATurnedLatticeIsABoxEvenWithNoVertexToSpare) {
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    const Quat turn = random.rotation();
    const Vec3 shift = random.in_cube(trial % 2 == 0 ? 1 : 1000);
    std::vector<Vec3> points;
    for (const Vec3& cell : flat_terrain(6, 0.3F).vertices) {
      for (const float y : {0.0F, 0.2F, 0.4F}) points.push_back(shift + rotate(turn, cell + Vec3{0, y, 0}));
    }
    expect_counts(must(make_hull(points, {.max_vertices = 8})), 8, 6);
  }
}

TEST(Hull, OfATurnedPrismHasOneFaceForEachSideAndCap) {
  Random random(3);
  for (std::size_t sides = 3; sides <= 127; ++sides) {
    const Quat turn = random.rotation();
    std::vector<Vec3> points;
    for (std::size_t i = 0; i < sides; ++i) {
      const float angle = 2 * pi * static_cast<float>(i) / static_cast<float>(sides);
      for (const float y : {-0.5F, 0.5F}) points.push_back(rotate(turn, Vec3{std::cos(angle), y, std::sin(angle)}));
    }
    expect_counts(must(make_hull(points)), 2 * sides, sides + 2);
  }
}

TEST(Hull, OfRepeatedNoisyCornersIsTheCube) {
  Random random(4);
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<Vec3> points;
    for (const Vec3& corner : box_corners({0.5F, 0.5F, 0.5F})) {
      for (int copy = 0; copy < 10; ++copy) points.push_back(corner + random.in_cube(1e-7F));
    }
    const Hull cube = must(make_hull(points));
    expect_counts(cube, 8, 6);
    EXPECT_NEAR(data_of(cube).volume, 1, 1e-4);
  }
}

TEST(Hull, CanBeAsSmallOrAsLargeAsAnyShape) {
  for (const float half : {1e-6F, 1e7F}) {
    const Hull cube = must(make_hull(box_corners({half, half, half})));
    expect_counts(cube, 8, 6);
    EXPECT_NEAR(data_of(cube).volume / std::pow(2.0 * half, 3), 1, 1e-9);
  }
  expect_counts(must(make_hull(box_corners({5000, 0.05F, 5000}))), 8, 6);
}

TEST(Hull, KeepsEveryCornerThatQhullFinds) {
  const std::vector<Vec3> points = on_sphere(255);
  const Hull ball = must(make_hull(points));
  EXPECT_EQ(data_of(ball).vertices.size(), qhull_of(points).vertex_count);
}

TEST(Hull, OverItsLimitKeepsTheCornersThatMatterMost) {
  std::vector<Vec3> points = on_sphere(300);
  for (const Vec3& corner : box_corners({0.9F, 0.9F, 0.9F})) points.push_back(corner);
  const Hull cube = must(make_hull(points, {.max_vertices = 8}));
  EXPECT_NEAR(data_of(cube).volume, 1.8 * 1.8 * 1.8, 1e-5);
}

TEST(Hull, OfAMillionPointsOnASphereIsCloseToIt) {
  const Hull ball = must(make_hull(on_sphere(1'000'000)));
  expect_sound(data_of(ball));
  EXPECT_EQ(data_of(ball).vertices.size(), 255U);
  // Even 506 equal equilateral faces would lie 0.0096 inside the sphere.
  EXPECT_GT(data_of(ball).inner_radius, 0.975);
}

TEST(Hull, RefusesPointsWithoutVolumeAndSaysWhy) {
  const auto refused_as = [](const std::vector<Vec3>& points, const char* cause) {
    return refused(make_hull(points), ErrorCode::degenerate_geometry, cause);
  };
  EXPECT_TRUE(refused_as({}, "four points"));
  EXPECT_TRUE(refused_as({{1, 2, 3}}, "four points"));
  EXPECT_TRUE(refused_as(std::vector<Vec3>(100, {1, 2, 3}), "one another"));
  EXPECT_TRUE(refused_as(box_corners({1e-23F, 1e-23F, 1e-23F}), "one another"));

  Random random(5);
  for (int trial = 0; trial < 200; ++trial) {
    const Quat turn = trial == 0 ? Quat{} : random.rotation();
    const Vec3 shift = random.in_cube(static_cast<float>(trial % 4 * 10));
    std::vector<Vec3> line;
    std::vector<Vec3> plane;
    for (int i = 0; i < 50; ++i) {
      line.push_back(shift + rotate(turn, scale(random.in_cube(1), {1, 0, 0})));
      plane.push_back(shift + rotate(turn, scale(random.in_cube(1), {1, 0, 1})));
    }
    EXPECT_TRUE(refused_as(line, "line"));
    EXPECT_TRUE(refused_as(plane, "plane"));
  }
}

TEST(Hull, RefusesBadNumbersAndOptions) {
  std::vector<Vec3> points = box_corners({1, 1, 1});
  for (const std::uint32_t limit : {0U, 3U, 256U}) {
    EXPECT_TRUE(refused(make_hull(points, {.max_vertices = limit}), ErrorCode::invalid_argument, "max_vertices"));
  }
  TestAllocator memory;
  EXPECT_TRUE(refused(make_hull(points, {.allocator = {.allocate = memory.get().allocate}}),
                      ErrorCode::invalid_argument, "allocator"));
  for (const float bad : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), -2e7F}) {
    points.back().z = bad;
    EXPECT_TRUE(refused(make_hull(points), ErrorCode::invalid_argument, "finite"));
  }
  points.assign((1 << 24) + 1, {});
  EXPECT_TRUE(refused(make_hull(points), ErrorCode::limit_exceeded, "16,777,216"));
}

TEST(Hull, SurvivesEachAllocationFailing) {
  const std::vector<Vec3> points = on_sphere(60);
  const auto failures = fail_each_allocation([&](TestAllocator& memory) {
    const Result<Hull> result = make_hull(points, {.max_vertices = 20, .allocator = memory.get()});
    EXPECT_EQ(result.code(), memory.has_failed() ? ErrorCode::out_of_memory : ErrorCode::none);
  });
  EXPECT_GT(failures, 10U);
}

TEST(Hull, IsOneBlockThatItsLastCopyFrees) {
  TestAllocator memory;
  Hull first = must(make_hull(box_corners({1, 1, 1}), {.allocator = memory.get()}));
  Hull second = first;
  first = {};
  EXPECT_EQ(memory.bytes_in_use(), data_of(second).bytes);
  second = {};
  EXPECT_EQ(memory.bytes_in_use(), 0U);
}

}  // namespace
}  // namespace cairn::test
