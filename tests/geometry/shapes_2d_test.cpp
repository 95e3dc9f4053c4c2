#include "support/shapes_2d.hpp"

#include <algorithm>
#include <limits>

#include "geometry/2d/chain.hpp"
#include "geometry/2d/mass.hpp"
#include "geometry/2d/shape.hpp"
#include "geometry/2d/stored_geometry.hpp"
#include "support/test_allocator.hpp"

namespace cairn::test {
namespace {

using Outline = std::vector<Vec2>;
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

MassProperties2D mass_of(const Shape2D& shape, const Transform2D& pose = {}) {
  MassSum2 sum;
  sum.add(shape, pose, 1);
  return sum.resolve({}, 1);
}

/// How far a point is outside a polygon's sides.
float height_above(const Polygon& polygon, const Vec2& point) {
  const std::span<const Vec2> v = vertices_of(polygon);
  float height = -largest_float;
  for (std::size_t i = 0; i < v.size(); ++i) {
    height = max(height, cross(point - v[i], normalize(v[(i + 1) % v.size()] - v[i])));
  }
  return height;
}

TEST(Polygon, HoldsAllItsPointsAndHasOnlyThemAsCornersInAnyOrder) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const float size = std::pow(10.0F, random.between(-3, 5));
    const Vec2 stretch{size, size * std::pow(10.0F, random.between(-2, 0))};
    const Rot2 turn = any_turn(random);
    Outline points(4 + random.below(100));
    for (Vec2& point : points) point = rotate(turn, scale(stretch, in_square(random, 1)));
    const Polygon polygon = must(make_polygon(points));
    for (const Vec2& point : points) ASSERT_LT(height_above(polygon, point), 2e-4F * size) << trial;
    for (const Vec2& vertex : vertices_of(polygon)) ASSERT_EQ(std::ranges::count(points, vertex), 1) << trial;
    std::ranges::reverse(points);
    EXPECT_EQ(hash_of(must(make_polygon(points))), hash_of(polygon)) << trial;
  }
}

TEST(Polygon, OfNoisyCornersAndPointsAlongItsSidesIsASquare) {
  Random random(2);
  Outline points;
  for (const Vec2& corner : rectangle({0.5F, 0.5F})) {
    for (int i = 0; i < 10; ++i) {
      points.push_back(corner + in_square(random, 1e-7F));
      points.push_back(scale(corner, {random.between(0, 1), 1}) + in_square(random, 1e-7F));
    }
  }
  const Polygon polygon = must(make_polygon(points));
  EXPECT_EQ(vertices_of(polygon).size(), 4U);
  EXPECT_NEAR(mass_of(polygon).mass, 1, 1e-4);
}

TEST(Polygon, KeepsTheCornersThatMatterMostWithinItsLimit) {
  const Outline circle = star(5000, [](int) { return 1.0F; });
  for (const std::uint32_t limit : {3U, 8U, 64U}) {
    const Polygon polygon = must(make_polygon(circle, {.max_vertices = limit}));
    EXPECT_EQ(vertices_of(polygon).size(), limit);
    const double regular = limit * std::sin(2 * pi / limit) / 2;
    EXPECT_GT(mass_of(polygon).mass, (limit == 3 ? 0.75 : 0.98) * regular);
  }
}

TEST(Polygon, WithoutAreaOrWithBadNumbersIsRefusedWithItsCause) {
  using enum ErrorCode;
  const Outline square = rectangle({1, 1});
  EXPECT_TRUE(refused(make_polygon(Outline(1)), degenerate_geometry, "three points"));
  EXPECT_TRUE(refused(make_polygon(Outline(100, {1, 2})), degenerate_geometry, "within 1e-6"));
  EXPECT_TRUE(refused(make_polygon(profile(49, 0.1F, [](float x) { return 0.3F * x; })), degenerate_geometry, "line"));
  EXPECT_TRUE(refused(make_polygon(rectangle({1e-23F, 1e-23F})), degenerate_geometry, "within 1e-6"));
  EXPECT_TRUE(refused(make_polygon(Outline{{1e7F, 0}, {1e7F, 1}, {9999999, 0}}), degenerate_geometry, "so large"));
  EXPECT_TRUE(refused(make_polygon(rectangle({1, not_a_number})), invalid_argument, "finite"));
  EXPECT_TRUE(refused(make_polygon(square, {.radius = -1}), invalid_argument, "radius"));
  EXPECT_TRUE(refused(make_polygon(square, {.max_vertices = 65}), invalid_argument, "max_vertices"));
  EXPECT_TRUE(refused(make_polygon(Outline((1 << 20) + 1)), limit_exceeded));
  EXPECT_TRUE(vertices_of(Polygon{}).empty());
}

TEST(Shape2D, WithABadSizeOrNoGeometryIsRefused) {
  const Polygon square = must(make_polygon(rectangle({1, 1})));
  for (const Shape2D& shape : std::vector<Shape2D>{Circle{0}, Circle{not_a_number}, Box2D{{1, 2e7F}}, Capsule2D{-1},
                                                   Capsule2D{1, 0}, Polygon{}, Polygon{square.geometry, not_a_number},
                                                   Segment2D{{1, 1}, {1, 1}}, Segment2D{{not_a_number}}, Chain{}}) {
    EXPECT_TRUE(refused(check(shape), ErrorCode::invalid_argument)) << shape.index();
  }
  must(check(Capsule2D{0, 1}));
}

TEST(Mass2D, MatchesClosedForms) {
  const auto expect = [](const Shape2D& shape, double mass, const Vec2& center, double inertia) {
    SCOPED_TRACE(shape.index());
    EXPECT_NEAR(mass_of(shape).mass / mass, 1, 1e-5);
    EXPECT_TRUE(is_near(mass_of(shape).center, center, 1e-5));
    EXPECT_NEAR(mass_of(shape).inertia / inertia, 1, 1e-5);
  };
  expect(Circle{2}, 4 * pi, {}, 8 * pi);
  expect(Box2D{{1, 2}}, 8, {}, 8 * (4 + 16) / 12.0);
  expect(must(make_polygon(Outline{{100, 0}, {103, 0}, {100, 6}})), 9, {101, 2}, 9 * (9 + 36) / 18.0);
  expect(Segment2D{}, 1, {}, 0.125);
}

TEST(Mass2D, OfRoundedShapesIsThatOfTheirOutlines) {
  const Outline triangle{{1, 0}, {3, 0.5F}, {1.5F, 2}};
  const Outline spine{{0, -2}, {0, 2}};
  const std::array<std::pair<Shape2D, Outline>, 2> cases{
      {{must(make_polygon(triangle, {.radius = 0.7F})), triangle}, {Capsule2D{2, 0.7F}, spine}}};
  for (const auto& [shape, core] : cases) {
    Outline outline;
    for (const Vec2& rim : star(2000, [](int) { return 0.7F; })) {
      outline.push_back(rim + std::ranges::max(core, {}, [&](const Vec2& point) { return dot(point, rim); }));
    }
    MassSum2 fan;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      fan.add(must(make_polygon(Outline{core[0], outline[i], outline[(i + 1) % outline.size()]})), {}, 1);
    }
    const MassProperties2D expected = fan.resolve({}, 1);
    EXPECT_NEAR(mass_of(shape).mass / expected.mass, 1, 1e-4);
    EXPECT_TRUE(is_near(mass_of(shape).center, expected.center, 1e-4));
    EXPECT_NEAR(mass_of(shape).inertia / expected.inertia, 1, 1e-4);
  }
}

TEST(Mass2D, AddsPartsAndCountsDensityPerSquareMetre) {
  MassSum2 sum;
  sum.add(Box2D{{50, 50}}, {}, 1);
  sum.add(must(make_polygon(Outline{{-50, 150}, {50, 150}, {50, 250}, {-50, 250}})), {{}, turn_by(-pi / 2)}, 3);
  const MassProperties2D mass = sum.resolve({}, 100);
  EXPECT_NEAR(mass.mass, 4, 1e-5);
  EXPECT_TRUE(is_near(mass.center, {150, 0}, 1e-3));
  EXPECT_NEAR(mass.inertia, 1e4 * (4.0 / 6 + 3), 0.1);
  EXPECT_NEAR(sum.resolve({.mass = 8}, 100).inertia, 2 * mass.inertia, 0.1);
  EXPECT_EQ(sum.resolve({.mass = 0}, 100).inertia, 0);
  EXPECT_EQ(sum.resolve({.inertia = 5}, 100).inertia, 5);
}

const Outline kite{{0, 0}, {0, 0}, {1, 1}, {2, 0}, {2, 0}, {1, -3}, {0, 0}};
const std::array palette{Material{.id = 10}, Material{.static_friction = 1, .id = 11}};
const std::array<std::uint8_t, 7> kite_materials{0, 1, 0, 0, 1, 1, 0};
const ChainOptions kite_options{true, palette, kite_materials};

TEST(Chain, LeavesOutRepeatedPointsAndKeepsTheNumbersAndMaterialsOfTheRest) {
  const Chain chain = must(make_chain(kite, kite_options));
  const std::array<Index, 4> sources{1, 2, 4, 5};
  ASSERT_EQ(data_of(chain).count(), sources.size());
  for (Index i = 0; i < sources.size(); ++i) {
    EXPECT_EQ(source_of(chain, i), sources[i]);
    EXPECT_EQ(*material_of(chain, i), palette[kite_materials[sources[i]]]);
  }
  EXPECT_EQ(material_of(must(make_chain(kite)), 0), nullptr);
  EXPECT_NE(hash_of(must(make_chain(kite, {.loop = true}))), hash_of(must(make_chain(kite))));
}

TEST(Chain, ThatIsTooShortOrHasBadNumbersIsRefusedWithItsCause) {
  using enum ErrorCode;
  EXPECT_TRUE(refused(make_chain({}), degenerate_geometry, "two points"));
  EXPECT_TRUE(refused(make_chain(Outline(9), {.loop = true}), degenerate_geometry));
  EXPECT_TRUE(refused(make_chain(flat_profile(1, 1), {.loop = true}), degenerate_geometry, "three"));
  EXPECT_TRUE(refused(make_chain(flat_profile(4, 1e7F)), invalid_argument, "1e7"));
  EXPECT_TRUE(refused(make_chain(kite, {false, palette, kite_materials}), invalid_argument, "each segment"));
  EXPECT_TRUE(refused(make_chain(kite, {true, {}, kite_materials}), invalid_argument, "material"));
  EXPECT_TRUE(refused(make_chain(kite, {.materials = std::array{Material{-1}}}), invalid_argument, "friction"));
}

TEST(Chain, FindsJustTheSegmentsNearABox) {
  Random random(3);
  for (const int count : {1, 4, 5, 33, 1000}) {
    const Outline points = profile(count, 0.1F, [&](float) { return random.between(-1, 1); });
    const Chain chain = must(make_chain(points));
    for (int trial = 0; trial < 50; ++trial) {
      const Vec2 center = points[random.below(count)] + in_square(random, 0.5F);
      const Bounds2 box = inflate(Bounds2{center, center}, random.between(0, 1));
      std::vector<Index> expected;
      for (int i = 0; i < count; ++i) {
        if (overlaps({min(points[i], points[i + 1]), max(points[i], points[i + 1])}, box)) expected.push_back(i);
      }
      std::vector<Index> found;
      for_each_segment(data_of(chain), box, [&](Index segment) { found.push_back(segment); });
      ASSERT_EQ(found, expected);
    }
  }
}

template <class Geometry>
void expect_stored_safely(const Geometry& geometry) {
  const Allocator allocator;
  ByteWriter writer(allocator);
  write_geometry(writer, geometry);
  const auto read = [&](std::span<const std::byte> bytes) {
    ByteReader reader(bytes);
    Geometry copy;
    read_geometry(reader, allocator, copy);
    EXPECT_EQ(reader.ok(), check(copy).ok());
    EXPECT_TRUE(reader.ok() || refused(reader.status(), ErrorCode::damaged_data));
    return reader.ok() ? hash_of(copy) : 0;
  };
  EXPECT_EQ(read(writer.bytes()), hash_of(geometry));
  for (Index i = 0; i < writer.size(); ++i) {
    EXPECT_EQ(read(writer.bytes().first(i)), 0U);
    std::vector altered(writer.bytes().begin(), writer.bytes().end());
    altered[i] ^= std::byte{0x41};
    read(altered);
  }
}

TEST(StoredGeometry2D, ComesBackTheSameOrIsRefused) {
  expect_stored_safely(must(make_polygon(star(7, [](int) { return 2.0F; }))));
  expect_stored_safely(must(make_chain(kite, kite_options)));
}

std::vector<Polygon> split(const Outline& outline, const PolygonOptions& options = {}) {
  std::vector<Polygon> pieces(outline.size() - 2);
  pieces.resize(must(split_outline(outline, pieces, options)));
  return pieces;
}

/// By counting crossings.
bool is_inside(const Outline& outline, const Vec2& point) {
  bool inside = false;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 a = outline[i] - point;
    const Vec2 b = outline[(i + 1) % outline.size()] - point;
    if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0)) inside = !inside;
  }
  return inside;
}

void expect_tiled(const Outline& outline, const PolygonOptions& options, Random& random) {
  const std::vector<Polygon> pieces = split(outline, options);
  double area = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) area += cross(outline[i], outline[(i + 1) % outline.size()]) / 2;
  double covered = 0;
  for (const Polygon& piece : pieces) {
    EXPECT_LE(vertices_of(piece).size(), options.max_vertices);
    covered += mass_of(piece).mass;
  }
  EXPECT_NEAR(covered / abs(area), 1, 1e-3);
  for (int i = 0; i < 50; ++i) {
    const Vec2 point = in_square(random, 10);
    const auto holders = [&](float tolerance) {
      return std::ranges::count_if(pieces,
                                   [&](const Polygon& piece) { return height_above(piece, point) < tolerance; });
    };
    const int expected = is_inside(outline, point) ? 1 : 0;
    ASSERT_TRUE(holders(-1e-3F) <= expected && holders(1e-3F) >= expected) << point;
  }
}

TEST(Outline, IsTiledExactlyByItsPiecesInEitherWinding) {
  Random random(4);
  for (int trial = 0; trial < 150; ++trial) {
    SCOPED_TRACE(trial);
    Outline outline = star(3 + static_cast<int>(random.below(80)), [&](int) { return random.between(1, 10); });
    if (trial % 3 == 1) {
      // A skyline has many points on one line.
      outline = {{10, -10}, {-10, -10}};
      for (int x = -10; x < 10; ++x) {
        const auto y = static_cast<float>(random.below(4));
        outline.insert(outline.end(), {{static_cast<float>(x), y}, {static_cast<float>(x + 1), y}});
      }
    }
    const Rot2 turn = trial % 4 == 0 ? Rot2{} : any_turn(random);
    for (Vec2& point : outline) point = rotate(turn, point);
    if (trial % 2 == 0) std::ranges::reverse(outline);
    expect_tiled(outline, {.max_vertices = trial % 5 == 0 ? 4U : 64U}, random);
  }
  Outline spiral;
  for (int i = -300; i <= 300; ++i) {
    const auto along = static_cast<float>(abs(i + 0.5F));
    spiral.push_back(rotate(turn_by(0.1F * along), {0.028F * along + (i < 0 ? 0.5F : 1.5F), 0}));
  }
  expect_tiled(spiral, {}, random);
}

const Outline ell{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}};

TEST(Outline, IsCutNoMoreThanItMustBe) {
  EXPECT_EQ(split(star(40, [](int) { return 1.0F; })).size(), 1U);
  Outline slanted = flat_profile(30, 0.1F);
  slanted.push_back({0, 1});
  for (Vec2& point : slanted) point = rotate(turn_by(0.4F), point);
  EXPECT_EQ(split(slanted).size(), 1U);
  EXPECT_EQ(must(split_outline(ell, {})), 2U);
  EXPECT_EQ(split(ell, {.radius = 0.25F})[1].radius, 0.25F);
}

TEST(Outline, ThatCrossesTouchesOrHasNoAreaIsRefusedWithItsCause) {
  for (const Outline& outline :
       {Outline{{0, 0}, {1, 1}, {1, 0}, {0, 1}}, Outline{{0, 0}, {4, 0}, {4, 2}, {2, 0}, {0, 2}},
        Outline{{0, 0}, {2, 0}, {1, 0}, {1, 1}}}) {
    EXPECT_TRUE(refused(split_outline(outline, {}), ErrorCode::invalid_argument, "cross"));
  }
  EXPECT_TRUE(refused(split_outline(flat_profile(9, 1), {}), ErrorCode::degenerate_geometry, "line"));
  EXPECT_TRUE(refused(split_outline({}, {}), ErrorCode::degenerate_geometry));
  EXPECT_TRUE(refused(split_outline(rectangle({1, not_a_number}), {}), ErrorCode::invalid_argument, "finite"));
  EXPECT_TRUE(refused(split_outline(Outline(16385), {}), ErrorCode::limit_exceeded));
}

TEST(Outline, WithoutMemoryIsRefusedAndWritesNothing) {
  const auto attempt = [](TestAllocator& memory) {
    std::array<Polygon, 2> pieces;
    const Status status = split_outline(ell, pieces, {.allocator = memory.get()});
    EXPECT_EQ(status.code(), memory.has_failed() ? ErrorCode::out_of_memory : ErrorCode::none);
    EXPECT_EQ(check(pieces[0]).ok(), status.ok());
  };
  EXPECT_GT(fail_each_allocation(attempt), 5U);
}

}  // namespace
}  // namespace cairn::test
