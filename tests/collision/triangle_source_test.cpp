// Rays, containment and contact for meshes and height fields, against brute force and closed forms.
#include <cmath>

#include "collision/3d/collide.hpp"
#include "collision/3d/triangle_rays.hpp"
#include "geometry/3d/shape.hpp"
#include "support/grids.hpp"
#include "support/models.hpp"

namespace cairn::test {
namespace {

/// The first crossing, by planes and areas. A positive `slack` widens each triangle, and a negative one narrows it.
double first_crossing(const Triangles& all, const Vec3& origin, const Vec3& travel, double slack) {
  double first = 2;
  for (std::size_t i = 0; i < all.vertices.size(); i += 3) {
    const std::array p{to_double(all.vertices[i]), to_double(all.vertices[i + 1]), to_double(all.vertices[i + 2])};
    const Position normal = cross(p[1] - p[0], p[2] - p[0]);
    if (dot(normal, to_double(travel)) == 0) continue;
    const double fraction = dot(normal, p[0] - to_double(origin)) / dot(normal, to_double(travel));
    const Position at = to_double(origin) + fraction * to_double(travel);
    bool within = fraction >= 0 && fraction <= 1;
    for (std::size_t k = 0; k < 3; ++k) {
      within = within && dot(cross(p[k] - at, p[(k + 1) % 3] - at), normal) >= -slack * length_squared(normal);
    }
    if (within) first = min(first, fraction);
  }
  return first;
}

void expect_true_ray(const Shape& shape, const Triangles& all, const Vec3& origin, const Vec3& travel) {
  const auto hit = cast_ray(triangles_of(shape), origin, travel, 1);
  const double fraction = hit ? hit->fraction : 2;
  ASSERT_GE(fraction, first_crossing(all, origin, travel, 1e-6) - 1e-6);
  ASSERT_LE(fraction, first_crossing(all, origin, travel, -1e-6) + 1e-6);
  if (!hit) return;
  const auto p = std::span(all.vertices).subspan(std::size_t{3} * source_of(shape, hit->piece));
  const Vec3 front = to_float(normalize(cross(to_double(p[1] - p[0]), to_double(p[2] - p[0]))));
  EXPECT_TRUE(is_near(hit->normal, dot(front, travel) < 0 ? front : -front, 1e-4));
  EXPECT_FALSE(cast_ray(triangles_of(shape), origin, travel, 0.999F * hit->fraction - 1e-9F));
}

TEST(TriangleRays, FindWhatBruteForceFindsAtAnyScale) {
  Random random(1);
  const Grid grid(random, 19, 7, 2);
  for (const Vec3& factors : {Vec3{1, 1, 1}, {-0.7F, 3, 1.9F}, {1e-4F, -1e-4F, 2e-4F}, {3e4F, 1e4F, -1e4F}}) {
    const Triangles all = grid.triangles(factors);
    for (int i = 0; i < 300; ++i) {
      const Vec3 target = scale(factors, Vec3{9, 0.5F, 3} + scale({10, 1, 4}, random.in_cube(1)));
      Vec3 offset = scale(factors, random.in_cube(i % 10 == 0 ? 2000 : 8));
      if (i % 3 == 0) offset.x = 0;
      if (i % 4 == 0) offset.z = 0;
      expect_true_ray(HeightField{grid.field().geometry, factors}, all, target - offset, 2 * offset);
      if (i % 5 < 2) expect_true_ray(Mesh{grid.mesh().geometry, factors}, all, target - offset, 2 * offset);
    }
  }
}

void expect_hits_around(const TriangleSource& flat, float x, float z) {
  for (const float across : {std::nextafter(x, -1e9F), x, std::nextafter(x, 1e9F)}) {
    for (const float down : {std::nextafter(z, -1e9F), z, std::nextafter(z, 1e9F)}) {
      const auto hit = cast_ray(flat, {across, 1, down}, {0, -2, 0}, 1);
      ASSERT_EQ(hit.has_value(), overlaps(flat.bounds(), {{across, 0, down}, {across, 0, down}}))
          << across << ' ' << down;
      ASSERT_TRUE(!hit || (hit->fraction == 0.5F && hit->normal == Vec3{0, 1, 0}));
    }
  }
}

TEST(TriangleRays, HitEveryGridLineAndOneFloatToEitherSide) {
  constexpr int cells = 18;
  const std::vector<float> level(std::size_t{cells + 1} * (cells + 1));
  const Mesh mesh = patchwork(cells, cells, [](int i, int j) {
                      return Vec3{static_cast<float>(i), 0, static_cast<float>(j)};
                    }).mesh();
  for (const float size : {1.0F, 0.1F, -37.3F}) {
    const Vec3 factors{size, 1, size};
    for (const Shape& shape : std::array<Shape, 3>{
             Mesh{mesh.geometry, factors}, HeightField{must(make_height_field(level, cells + 1)).geometry, factors},
             HeightField{must(make_height_field(level, cells + 1, {.subdivisions = 3})).geometry, factors}}) {
      for (int i = 0; i <= 2 * cells; ++i) {
        for (int j = 0; j <= 2 * cells; ++j) {
          expect_hits_around(triangles_of(shape), size * static_cast<float>(i) / 2, size * static_cast<float>(j) / 2);
        }
      }
    }
  }
}

TEST(TriangleRays, NoneEscapesAClosedMeshThroughACornerOrAnEdge) {
  Random random(2);
  const Triangles knot = torus_knot(60, 7);
  const Mesh mesh = knot.mesh();
  const Vec3 inside{1.5F, 0, 0};
  for (std::size_t i = 0; i + 1 < knot.vertices.size(); ++i) {
    const Vec3 origin = inside + random.in_cube(0.05F);
    const Vec3 target = i % 2 == 0 ? knot.vertices[i] : 0.5F * (knot.vertices[i] + knot.vertices[i + 1]);
    ASSERT_TRUE(cast_ray(mesh, origin, target - origin, largest_float)) << i;
  }
}

void turn_over(Triangles& triangles, std::size_t first, std::size_t every) {
  for (std::size_t i = 3 * first; i < triangles.indices.size(); i += 3 * every) {
    std::swap(triangles.indices[i], triangles.indices[i + 1]);
  }
}

template <class Inside>
void expect_encloses(const Triangles& triangles, Inside inside) {
  Random random(3);
  for (const Vec3& factors : {Vec3{1, 1, 1}, {-2, 0.5F, 3}}) {
    const Mesh mesh{triangles.mesh().geometry, factors};
    for (int i = 0; i < 500; ++i) {
      Vec3 point = random.in_cube(2.5F);
      if (i % 4 == 0) point = {0, point.y, 0};
      ASSERT_EQ(encloses(TriangleSource(mesh), scale(factors, point)), inside(point)) << point;
    }
  }
}

TEST(Enclosure, SolidsMayOverlapBeWoundCarelesslyOrStandOnOpenGround) {
  Triangles level;
  add_box(level, {}, {1, 1, 1});
  turn_over(level, 0, 2);
  add_box(level, {0.9F, 1, 0}, {1, 1, 0.5F});
  const Triangles ground = terrain(4, 1, [](float x, float /*z*/) { return 0.3F * x; });
  for (std::size_t i = 0; i < ground.vertices.size(); i += 3)
    level.add(ground.vertices[i], ground.vertices[i + 1], ground.vertices[i + 2]);
  expect_encloses(level,
                  [](const Vec3& p) { return is_within(p, 1) || is_within(Vec3{p.x - 0.9F, p.y - 1, 2 * p.z}, 1.0F); });
}

TEST(Enclosure, ARowOfFlushBoxesIsOneSolid) {
  Triangles row;
  for (const float x : {-1.0F, 0.0F, 1.0F}) add_box(row, {x, 0, 0}, {0.5F, 1.5F, 1.5F});
  expect_encloses(row, [](const Vec3& p) { return is_within(p, 1.5F); });
}

TEST(Enclosure, AShellThatFacesInwardIsACavityOrARoom) {
  Triangles hollow;
  add_box(hollow, {}, {2, 2, 2});
  add_box(hollow, {}, {1, 1, 1});
  turn_over(hollow, 12, 1);
  expect_encloses(hollow, [](const Vec3& p) { return is_within(p, 2) && !is_within(p, 1); });
  turn_over(hollow, 0, 1);
  expect_encloses(hollow, [](const Vec3& p) { return is_within(p, 1); });
}

TEST(Enclosure, SlitsDoNotOpenASolidButAMissingFaceDoes) {
  Triangles box;
  add_box(box, {}, {1, 1, 1});
  const std::array last{box.vertices[33], box.vertices[34], box.vertices[35]};
  box.indices.resize(33);
  expect_encloses(box, [](const Vec3& /*p*/) { return false; });
  const Vec3 junction = 0.5F * (last[0] + last[1]) + Vec3{0, 0, 2e-7F};
  box.add(last[0], junction, last[2]);
  box.add(junction, last[1], last[2]);
  expect_encloses(box, [](const Vec3& p) { return is_within(p, 1); });
}

TEST(Enclosure, WhatIsUnderTerrainHasATriangleAboveIt) {
  Random random(4);
  const Grid grid(random, 9, 20, 2);
  for (const Vec3& factors : {Vec3{1, 1, 1}, {-2, 0.5F, 3}, {1, -1, 1}}) {
    const HeightField field{grid.field().geometry, factors};
    const Triangles all = grid.triangles(factors);
    for (int i = 0; i < 300; ++i) {
      const Vec3 point = scale(factors, Vec3{4, 0, 10} + scale({5, 2, 11}, random.in_cube(1)));
      ASSERT_EQ(encloses(TriangleSource(field), point), first_crossing(all, point, {0, 9 * factors.y, 0}, 0) <= 1)
          << point;
    }
  }
}

Collision contact_of(const Shape& a, const Shape& b, const Transform& b_in_a) {
  Collision collision;
  CollideCache cache = 0;
  collide(a, b, b_in_a, {0.02F, 0.005F}, cache, collision);
  return collision;
}

float deepest_of(const Collision& collision) {
  float least = 0.015F;
  for (Index i = 0; i < collision.count; ++i) least = min(least, least_separation(collision.manifolds[i]));
  return least;
}

TEST(ConcaveContact, AHeightFieldAndAScaledMeshTouchAsThePlainMeshDoes) {
  Random random(5);
  const Grid grid(random, 20, 6, 0.4F);
  const Vec3 factors{-0.5F, 0.7F, 0.8F};
  const Mesh baked = grid.mesh(factors);
  const std::array<Shape, 2> others{HeightField{grid.field().geometry, factors}, Mesh{grid.mesh().geometry, factors}};
  for (const Shape& shape : std::array<Shape, 3>{Sphere{0.4F}, Capsule{0.3F, 0.2F}, Box{{0.4F, 0.2F, 0.3F}}}) {
    int touches = 0;
    for (int i = 0; i < 60; ++i) {
      Transform pose{{random.between(-9.5F, 0), 0.9F, random.between(0, 4)}, random.rotation()};
      while (pose.position.y > 0 && deepest_of(contact_of(baked, shape, pose)) > 0) pose.position.y -= 0.01F;
      const float expected = deepest_of(contact_of(baked, shape, pose));
      touches += expected <= 0 ? 1 : 0;
      for (const Shape& other : others) EXPECT_NEAR(deepest_of(contact_of(other, shape, pose)), expected, 0.002F);
    }
    EXPECT_GT(touches, 50);
  }
}

TEST(ConcaveContact, ASunkShapeMeetsNoWallAtAnyPlaceNearAJoint) {
  Random random(6);
  for (const float length : {2.0F, 3.0F}) {
    Triangles planks;
    add_box(planks, {-1, -0.5F, 0}, {1, 0.5F, 2});
    add_box(planks, {1, -0.5F, 0}, {1, 0.5F, length});
    const Mesh mesh = planks.mesh();
    for (const Shape& shape : std::array<Shape, 5>{Box{}, Sphere{}, Capsule{0.25F, 0.25F}, Cylinder{}, Cone{}}) {
      for (int i = 0; i < 300; ++i) {
        const float x = random.between(-0.02F, 0.02F) + 0.5F * static_cast<float>(i % 3 - 1);
        const Vec3 place{x, 0.5F - random.between(-0.0005F, 0.0009F), random.between(-1, 1)};
        const Collision collision = contact_of(mesh, shape, {place, {}});
        ASSERT_GT(collision.count, 0);
        for (const Manifold& manifold : std::span(collision.manifolds).first(collision.count)) {
          ASSERT_TRUE(is_near(manifold.normal, {0, 1, 0}, 0.005)) << shape.index() << " at " << place << ", " << length;
        }
      }
    }
  }
}

TEST(ConcaveContact, EachMaterialUnderABoxHasAManifoldOnItsOwnGround) {
  const std::vector<std::uint8_t> halves{0, 0, 1, 1, 0, 0, 1, 1};
  const Shape field = must(make_height_field(std::vector<float>(9), 3, {three_materials, halves}));
  const Collision collision = contact_of(field, Box{}, {{1.1F, 0.499F, 1}, {}});
  ASSERT_EQ(collision.count, 2);
  for (const Manifold& manifold : std::span(collision.manifolds).first(2)) {
    const bool is_left = material_of(field, manifold.pieces[0])->id == 10;
    EXPECT_EQ(halves[source_of(field, manifold.pieces[0])], is_left ? 0 : 1);
    EXPECT_EQ(manifold.normal, (Vec3{0, 1, 0}));
    ASSERT_EQ(manifold.point_count, 4);
    Vec3 sum;
    for (const ManifoldPoint& point : manifold.points) sum += point.position;
    EXPECT_TRUE(is_near(0.25F * sum, {is_left ? 0.8F : 1.3F, 0, 1}, 0.002));
  }
}

}  // namespace
}  // namespace cairn::test
