// Seeded families of points, each at many sizes, turns and distances from the origin, against qhull.
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "hull_checks.hpp"
#include "qhull_oracle.hpp"
#include "support/random.hpp"
#include "support/shapes.hpp"

namespace cairn::test {
namespace {

using Points = std::vector<Vec3>;

template <class Make>
Points generate(std::uint32_t count, Make make) {
  Points points(count);
  std::ranges::generate(points, make);
  return points;
}

float power_of_ten(Random& random, float low, float high) { return std::pow(10.0F, random.between(low, high)); }

Points cloud(Random& random) {
  return generate(6 + random.below(500), [&] { return random.in_cube(1); });
}

Points sphere(Random& random) {
  return generate(6 + random.below(250), [&] { return random.direction(); });
}

Points noisy_box(Random& random) {
  const float noise = power_of_ten(random, -8, -2);
  return generate(100 + random.below(150), [&] {
    const Vec3 point = random.in_cube(3);
    return min(max(point, {-1, -1, -1}), {1, 1, 1}) + random.in_cube(noise);
  });
}

/// From cylinders to cones, with points in the middle of each cap.
Points cylinder(Random& random) {
  const std::uint32_t sides = 3 + random.below(120);
  const float half_height = power_of_ten(random, -1.5F, 1);
  const float top = static_cast<float>(random.below(3)) / 2;
  Points points{{0, half_height, 0}, {0, -half_height, 0}};
  for (std::uint32_t i = 0; i < sides; ++i) {
    const float angle = 2 * pi * static_cast<float>(i) / static_cast<float>(sides);
    points.push_back({top * std::cos(angle), half_height, top * std::sin(angle)});
    points.push_back({std::cos(angle), -half_height, std::sin(angle)});
  }
  return points;
}

Points lattice(Random& random) {
  const std::uint32_t side = 2 + random.below(6);
  const auto coordinate = [&] { return static_cast<float>(random.below(side)); };
  return generate(40 + random.below(300), [&] { return Vec3{coordinate(), coordinate(), coordinate()}; });
}

/// Plates, blades and needles.
Points sliver(Random& random) {
  const Vec3 size{1, power_of_ten(random, -3, 0), power_of_ten(random, -3.5F, -2)};
  Points points = random.below(2) == 0 ? sphere(random) : noisy_box(random);
  for (Vec3& point : points) point = scale(size, point);
  return points;
}

/// So shallow that neighbouring triangles are coplanar and distant ones are not.
Points dome(Random& random) {
  const float rise = power_of_ten(random, -5, -2);
  Points points = generate(20 + random.below(230), [&] {
    const Vec3 p = random.in_cube(1);
    return Vec3{p.x, -rise * (p.x * p.x + p.z * p.z), p.z};
  });
  points.push_back({0, -1, 0});
  return points;
}

Points clusters(Random& random) {
  const float noise = power_of_ten(random, -7, -3);
  const Points centers = generate(12, [&] { return random.direction(); });
  return generate(250, [&] {
    const Vec3 center = centers[random.below(12)];
    return center + random.in_cube(noise);
  });
}

struct Family {
  const char* name;
  Points (*make)(Random&);
  float distance;  ///< The furthest from the origin that floats can still show the shape, in its own sizes.
};

std::ostream& operator<<(std::ostream& out, const Family& family) { return out << family.name; }

class HullFamily : public testing::TestWithParam<Family> {
 protected:
  template <class Check>
  static void for_each_sample(std::uint32_t count, Check check) {
    for (std::uint32_t seed = 0; seed < count && !HasFailure(); ++seed) {
      SCOPED_TRACE("seed " + std::to_string(seed));
      Random random(seed);
      Points points = GetParam().make(random);
      const Quat turn = seed % 2 == 0 ? Quat{} : random.rotation();
      const Vec3 shift = seed % 3 == 0 ? random.in_cube(GetParam().distance) : Vec3{};
      const float size = seed % 5 == 0 ? power_of_ten(random, -2, 3) : 1;
      for (Vec3& point : points) point = size * (rotate(turn, point) + shift);
      check(points, random);
    }
  }
};

TEST_P(HullFamily, HoldsItsPointsAndHasTheVolumeThatQhullFinds) {
  for_each_sample(200, [](const Points& points, Random& /*random*/) {
    const Result<Hull> result = make_hull(points);
    ASSERT_TRUE(result.ok()) << result.message();
    const HullData& hull = data_of(result.value());
    expect_sound(hull);
    for (const Vec3& vertex : hull.vertices) ASSERT_NE(std::ranges::find(points, vertex), points.end());
    EXPECT_LE(greatest_height(hull, points), 4 * detail_of(hull));
    const OracleHull oracle = qhull_of(points);
    EXPECT_LE(hull.volume, oracle.volume * (1 + 1e-5));
    EXPECT_GE(hull.volume, oracle.volume - min(oracle.area * detail_of(hull), 0.05 * oracle.volume));
  });
}

TEST_P(HullFamily, KeepsToAnyVertexLimit) {
  for_each_sample(60, [](const Points& points, Random& random) {
    const std::uint32_t limit = 4 + random.below(40);
    const Result<Hull> result = make_hull(points, {.max_vertices = limit});
    ASSERT_TRUE(result.ok()) << result.message();
    expect_sound(data_of(result.value()));
    EXPECT_LE(data_of(result.value()).vertices.size(), limit);
  });
}

INSTANTIATE_TEST_SUITE_P(Points, HullFamily,
                         testing::Values(Family{"cloud", cloud, 1e4F}, Family{"sphere", sphere, 1e4F},
                                         Family{"noisy_box", noisy_box, 1e4F}, Family{"cylinder", cylinder, 1e3F},
                                         Family{"lattice", lattice, 1e4F}, Family{"sliver", sliver, 10},
                                         Family{"dome", dome, 1e3F}, Family{"clusters", clusters, 1e3F}),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace cairn::test
