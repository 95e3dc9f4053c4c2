#include "geometry/3d/stored_geometry.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "geometry/3d/shape.hpp"
#include "geometry/3d/triangle.hpp"
#include "geometry/3d/triangle_source.hpp"
#include "geometry/materials.hpp"
#include "hull_checks.hpp"
#include "support/grids.hpp"
#include "support/random.hpp"
#include "support/shapes.hpp"
#include "support/test_allocator.hpp"

namespace cairn::test {
namespace {

using Stored = std::vector<std::byte>;

template <class Geometry>
Stored stored(const Geometry& geometry) {
  const Allocator allocator;
  ByteWriter writer(allocator);
  write_geometry(writer, geometry);
  return {writer.bytes().begin(), writer.bytes().end()};
}

template <class Geometry>
Result<Geometry> read(std::span<const std::byte> bytes, const Allocator& allocator = {}) {
  ByteReader reader(bytes);
  Geometry geometry;
  read_geometry(reader, allocator, geometry);
  EXPECT_EQ(geometry.geometry.get() != nullptr, reader.ok());
  if (!reader.ok()) return reader.status();
  return geometry;
}

template <class Data, class... T>
bool have_same_bits(const Data& a, const Data& b, std::span<const T> Data::*... lists) {
  return (std::ranges::equal(std::as_bytes(a.*lists), std::as_bytes(b.*lists)) && ...);
}

void expect_same(const HullData& a, const HullData& b) {
  using H = HullData;
  EXPECT_TRUE(have_same_bits(a, b, &H::vertices, &H::x, &H::y, &H::z, &H::planes, &H::edges, &H::loops,
                             &H::loop_vertices, &H::loop_edges, &H::fans, &H::fan_vertices, &H::fan_faces));
  EXPECT_TRUE(a.centroid == b.centroid && a.inner_radius == b.inner_radius && a.volume == b.volume);
  using Bits = std::array<std::uint64_t, 6>;
  EXPECT_EQ(std::bit_cast<Bits>(a.inertia), std::bit_cast<Bits>(b.inertia));
}

void expect_same(const MeshData& a, const MeshData& b) {
  EXPECT_TRUE(have_same_bits(a, b, &MeshData::vertices, &MeshData::nodes, &MeshData::facing));
  EXPECT_TRUE(std::ranges::equal(a.materials, b.materials));
  EXPECT_TRUE(std::ranges::equal(a.triangles, b.triangles, [](const MeshTriangle& s, const MeshTriangle& t) {
    return s.vertices == t.vertices && s.neighbors == t.neighbors && s.source == t.source && s.edges == t.edges &&
           s.material == t.material;
  }));
}

void expect_same(const HeightFieldData& a, const HeightFieldData& b) {
  EXPECT_TRUE(std::ranges::equal(a.materials, b.materials));
  ASSERT_TRUE(a.columns == b.columns && a.rows == b.rows && a.subdivisions == b.subdivisions);
  for (Index i = 0; i < 2 * a.columns * a.rows; ++i) {
    const GridTriangle at{i / 2 % a.columns, i / 2 / a.columns, i % 2};
    EXPECT_EQ(material_at(a, at), material_at(b, at));
    EXPECT_EQ(height_at(a, at.column + at.half, at.row + at.half), height_at(b, at.column + at.half, at.row + at.half));
  }
}

template <class Geometry>
void expect_round_trip(const Geometry& geometry) {
  const Result<Geometry> copy = read<Geometry>(stored(geometry));
  ASSERT_TRUE(copy.ok()) << copy.message();
  const auto& a = data_of(geometry);
  const auto& b = data_of(copy.value());
  expect_same(a, b);
  EXPECT_EQ(a.bounds, b.bounds);
  EXPECT_EQ(size_of(geometry).outer, size_of(copy.value()).outer);
  EXPECT_EQ(a.content_hash, b.content_hash);
}

Hull cube() { return must(make_hull(box_corners({1, 1, 1}))); }

/// Every third triangle has no area, so source numbers have gaps.
Mesh scraps(Random& random, Index count) {
  Triangles triangles = terrain(2, 1, [](float x, float z) { return x * z; });
  for (Index i = 0; i < count; ++i) {
    const Vec3 at = random.in_cube(10);
    triangles.add(at, at + random.direction(), i % 3 == 0 ? at : at + random.direction());
  }
  return triangles.mesh();
}

TEST(StoredGeometry, GivesATriangleBackAndRefusesADamagedOne) {
  const Triangle triangle = must(make_triangle({1, 2, 3}, {4, 5, 7}, {0, 0, 1}));
  const Stored bytes = stored(triangle);
  EXPECT_EQ(data_of(must(read<Triangle>(bytes))).vertices, data_of(triangle).vertices);
  EXPECT_FALSE(read<Triangle>(std::span(bytes).first(30)).ok());
  EXPECT_FALSE(read<Triangle>(Stored(bytes.size())).ok());
}

TEST(StoredGeometry, HullsComeBackWithTheSameBits) {
  Random random(1);
  expect_round_trip(cube());
  for (Index round = 0; round < 60; ++round) {
    const Vec3 centre = random.in_cube(round % 2 == 0 ? 0 : 30);
    const float thickness = round % 3 == 0 ? 0.003F : 1;
    std::vector<Vec3> points(8 + round * round / 4);
    for (Vec3& point : points) {
      const Vec3 direction = random.direction();
      point = centre + Vec3{direction.x, thickness * direction.y, direction.z};
    }
    expect_round_trip(must(make_hull(points)));
  }
}

TEST(StoredGeometry, MeshesComeBackWithTheSameBits) {
  Random random(2);
  for (const Index count : {0U, 5U, 100U, 5000U}) expect_round_trip(scraps(random, count));
  expect_round_trip(flat_terrain(30, 1).mesh());
  expect_round_trip(Grid(random, 9, 5, 1).mesh());
}

HeightField small_field() {
  Random random(3);
  return Grid(random, 3, 2, 1).field();
}

TEST(StoredGeometry, HeightFieldsComeBackWithTheSameBits) {
  Random random(4);
  for (const Index subdivisions : {1U, 3U}) expect_round_trip(Grid(random, 19, 8, 1).field(subdivisions));
}

template <class Geometry>
void expect_cuts_refused(const Geometry& geometry) {
  const Stored bytes = stored(geometry);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_TRUE(refused(read<Geometry>(std::span(bytes).first(size)), ErrorCode::damaged_data)) << size;
  }
}

TEST(StoredGeometry, EveryTruncationIsRefused) {
  expect_cuts_refused(cube());
  expect_cuts_refused(small_field());
  expect_cuts_refused(flat_terrain(2, 1).mesh());
}

/// Flips each bit in turn, and has `check` look at what is still accepted.
template <class Geometry, class Check>
void flip_each_bit(const Geometry& geometry, Check check) {
  const Stored bytes = stored(geometry);
  for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    SCOPED_TRACE(bit);
    Stored mutated = bytes;
    mutated[bit / 8] ^= std::byte{1} << bit % 8;
    const Result<Geometry> result = read<Geometry>(mutated);
    if (result.ok()) {
      check(data_of(result.value()));
      expect_round_trip(result.value());
    } else {
      EXPECT_TRUE(refused(result, ErrorCode::damaged_data));
    }
  }
}

TEST(StoredGeometry, AMutatedCubeIsRefusedUnlessItIsStillACube) {
  const Hull original = cube();
  flip_each_bit(original, [&](const HullData& hull) {
    EXPECT_TRUE(have_same_bits(hull, data_of(original), &HullData::edges, &HullData::loop_vertices));
    EXPECT_NEAR(hull.volume, 8, 0.02);
    EXPECT_NEAR(greatest_height(hull, data_of(original).vertices), 0, 0.01);
  });
}

TEST(StoredGeometry, AMutatedMeshIsRefusedUnlessItIsStillAMesh) {
  flip_each_bit(flat_terrain(2, 1).mesh(), [](const MeshData& mesh) {
    Index found = 0;
    search_box(MeshView(mesh, {1, 1, 1}), mesh.bounds, [&](Index /*triangle*/, const Corners& corners) {
      const auto [a, b, c] = corners;
      found += length(cross(to_double(b) - to_double(a), to_double(c) - to_double(a))) > 0 ? 1U : 0U;
    });
    EXPECT_EQ(found, 8U);
  });
}

TEST(StoredGeometry, AMutatedHeightFieldIsRefusedUnlessItsMaterialsAreSound) {
  flip_each_bit(small_field(), [](const HeightFieldData& field) {
    for (const Material& material : field.materials) must(check(material));
    const std::uint8_t number = material_at(field, {});
    EXPECT_TRUE(number == HeightField::hole || is_in_palette(number, field.materials));
  });
}

TEST(StoredGeometry, AHullThatIsInsideOutOrOpenIsRefused) {
  constexpr std::size_t first_loop = 1 + 8 * 12 + 2 + 12 + 1;
  constexpr std::size_t face_bytes = 12 + 1 + 4;
  Stored bytes = stored(cube());
  const auto turn_over = [&](std::size_t face) {
    std::ranges::reverse(std::span(bytes).subspan(first_loop + face * face_bytes, 4));
  };
  turn_over(0);
  EXPECT_TRUE(refused(read<Hull>(bytes), ErrorCode::damaged_data, "closed"));
  for (std::size_t face = 1; face < 6; ++face) turn_over(face);
  EXPECT_TRUE(refused(read<Hull>(bytes), ErrorCode::damaged_data, "convex"));
}

template <class Geometry>
void expect_survives_lack_of_memory(const Geometry& geometry) {
  const Stored bytes = stored(geometry);
  const auto failures = fail_each_allocation([&](TestAllocator& memory) {
    const ErrorCode code = read<Geometry>(bytes, memory.get()).code();
    EXPECT_EQ(code, memory.has_failed() ? ErrorCode::out_of_memory : ErrorCode::none);
  });
  EXPECT_GT(failures, 0U);
}

TEST(StoredGeometry, ReadingSurvivesAnyAllocationFailing) {
  expect_survives_lack_of_memory(cube());
  expect_survives_lack_of_memory(small_field());
  expect_survives_lack_of_memory(flat_terrain(2, 1).mesh());
}

}  // namespace
}  // namespace cairn::test
