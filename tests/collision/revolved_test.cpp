// The manifolds of cylinders, cones and tapered shapes by name, and of planes and scaled hulls against their equals.
#include <cmath>

#include "collision/3d/contact.hpp"
#include "collision/3d/proximity.hpp"
#include "collision/3d/reduce.hpp"
#include "collision/fixtures.hpp"

namespace cairn::test {
namespace {

const Box slab{{4, 0.5F, 4}};

TEST(Cylinders, BarelyTouchACapsuleWithALevelNormal) {
  const Capsule capsule{2.0311F, 7.1973F};
  const Cylinder cylinder{0.3F, 0.4975F};
  const Transform pose{{-0.95166F, -2.09155F, -7.63574F}, {}};
  const Vec3 level = normalize(scale(pose.position, {1, 0, 1}));
  for (const float sign : {1.0F, -1.0F}) {
    const Shape a = sign > 0 ? Shape(capsule) : Shape(cylinder);
    const Shape b = sign > 0 ? Shape(cylinder) : Shape(capsule);
    const Transform b_in_a{sign * pose.position, {}};
    const Manifold manifold = manifold_of(a, b, b_in_a);
    const Proximity nearest = proximity(piece_of(a), piece_of(b), b_in_a);
    for (const float separation : {least_separation(manifold), nearest.separation}) EXPECT_NEAR(separation, 0, 1e-3);
    for (const Vec3& normal : {manifold.normal, nearest.normal}) EXPECT_TRUE(is_near(normal, sign * level, pi / 180));
  }
}

TEST(Cylinders, StandOnTheSameFourPointsOfTheirRimThroughNoise) {
  for (const Shape& below :
       {Shape(slab), Shape(hull_of(slab)), Shape(Cylinder{0.5F, 0.4F}), Shape(Cylinder{0.5F, 3})}) {
    const Manifold start = manifold_of(below, Cylinder{1, 0.4F}, {{0, 1.4995F, 0}, {}});
    for_seeds(100, [&](RandomShapes& random) {
      const Vec3 axis = random.direction();
      const Transform pose{Vec3{0, 1.4995F, 0} + random.vector(2e-4F), turn(axis, 1e-6F)};
      const Manifold manifold = manifold_of(below, Cylinder{1, 0.4F}, pose);
      EXPECT_EQ(features_of(manifold), features_of(start));
      EXPECT_NEAR(area_of(manifold), 2 * 0.4 * 0.4, 1e-3);
      for (const ManifoldPoint& point : points_in(start)) EXPECT_TRUE(has_point(manifold, point.position, 0.02F));
    });
  }
}

TEST(Cylinders, TouchAtTheLowestPointOfATiltedRim) {
  for_seeds(100, [](RandomShapes& random) {
    const float tilt = random.between(0.003F, 0.7F);
    const Quat rotation = turn(z_axis, -tilt) * turn(y_axis, random.between(0, 7));
    const Vec3 lowest = rotate(turn(z_axis, -tilt), Vec3{0.4F, -1, 0});
    const Manifold manifold = manifold_of(slab, Cylinder{1, 0.4F}, {0.5F * y_axis - lowest, rotation});
    EXPECT_TRUE(has_point(manifold, 0.5F * y_axis, 0.006F));
    EXPECT_NEAR(least_separation(manifold), 0, 1e-5);
  });
}

TEST(Cylinders, AreCutWhereTheirRimLeavesATable) {
  const Manifold manifold = manifold_of(slab, Cylinder{1, 0.5F}, {{4.3F, 1.499F, 0}, {}});
  EXPECT_EQ(manifold.point_count, 3U);
  for (const Vec3& corner : {Vec3{4, 0, 0.4F}, Vec3{4, 0, -0.4F}, Vec3{3.8F, 0, 0}}) {
    EXPECT_TRUE(has_point(manifold, corner + 0.4995F * y_axis, 1e-4F));
  }
}

TEST(Cylinders, SpanTheLensBetweenTwoEnds) {
  const Manifold manifold = manifold_of(Cylinder{}, Cylinder{}, {{0.8F, 0.999F, 0}, {}});
  for (const Vec3& corner : {Vec3{0.4F, 0, 0.3F}, Vec3{0.4F, 0, -0.3F}, Vec3{0.3F, 0, 0}, Vec3{0.5F, 0, 0}}) {
    EXPECT_TRUE(has_point(manifold, corner + 0.4995F * y_axis, 1e-4F));
  }
}

TEST(Cylinders, CarryABoxByItsCornersAndARodAsFarAsTheirRim) {
  EXPECT_NEAR(area_of(manifold_of(Cylinder{0.5F, 2}, Box{}, {{0.3F, 0.999F, 0}, turn(y_axis, 1)})), 1, 1e-4);
  for (const Shape& rod : {Shape(Capsule{3, 0.1F}), Shape(Cylinder{3, 0.1F})}) {
    const Manifold manifold = manifold_of(Cylinder{}, rod, {{0, 0.6F, 0.3F}, turn(z_axis, pi / 2)});
    for (const float x : {-0.4F, 0.4F}) EXPECT_TRUE(has_point(manifold, {x, 0.5F, 0.3F}, 1e-4F));
  }
}

TEST(Cylinders, LieOnEachOtherAlongTheStretchThatTheyShare) {
  const Vec3 normal = normalize(Vec3{3, 0, 4});
  const Manifold manifold =
      manifold_of(Cylinder{1, 0.3F}, Cylinder{1, 0.2F}, {0.5F * normal + 0.6F * y_axis, turn(y_axis, 2)});
  EXPECT_TRUE(is_near(manifold.normal, normal, 1e-6F));
  for (const float y : {-0.4F, 1.0F}) EXPECT_TRUE(has_point(manifold, 0.3F * normal + y * y_axis, 1e-5F));
}

TEST(TaperedShapes, LieOnBothEndsOfTheirSideHoweverTheyHaveRolled) {
  for (const Shape& shape : {Shape(Cone{}), Shape(TaperedCylinder{}), Shape(TaperedCapsule{})}) {
    const bool has_balls = std::holds_alternative<TaperedCapsule>(shape);
    const float excess = std::holds_alternative<Cone>(shape) ? 0.5F : 0.25F;
    const float lean = has_balls ? std::asin(excess) : std::atan(excess);
    CollideCache cache = 0;
    Collision collision;
    for (int step = 0; step < 50; ++step) {
      const Quat rotation = turn(z_axis, pi / 2 + lean) * turn(y_axis, 0.13F * step);
      const auto lowest = static_cast<float>(extent_of(solid_of(shape, {{}, rotation}), {0, 1, 0})[0]);
      collide(slab, shape, {(0.5F - lowest) * y_axis, rotation}, usual, cache, collision);
      const Manifold& manifold = collision.manifolds[0];
      ASSERT_EQ(manifold.point_count, 2U);
      EXPECT_EQ(manifold.normal, y_axis);
      for (const ManifoldPoint& point : points_in(manifold)) EXPECT_NEAR(point.separation, 0, 1e-6);
      EXPECT_NEAR(length(manifold.points[1].position - manifold.points[0].position),
                  has_balls ? std::cos(lean) : 1 / std::cos(lean), 1e-5);
    }
  }
}

TEST(TaperedShapes, AreOneBallWhereThatHoldsTheOther) {
  for_seeds(200, [](RandomShapes& random) {
    const Shape other = random.shape(all_kinds[random.bits() % all_kinds.size()], 1);
    const Transform pose{random.vector(2), random.rotation()};
    const float expected =
        proximity(piece_of(Sphere{1}), piece_of(other), {pose.position - 0.2F * y_axis, pose.rotation}).separation;
    EXPECT_NEAR(proximity(TaperedCapsule{0.2F, 1, 0.3F}, piece_of(other), pose).separation, expected,
                1e-5 + 1e-3 * max(-expected, 0.0F));
  });
}

TEST(RoundShapes, KeepTheirNormalOnTheCurveOfAGiant) {
  for (const Shape& giant : {Shape(Cylinder{100, 1000}), Shape(TaperedCapsule{100, 1000, 1000})}) {
    for (const Shape& coin :
         {Shape(Cylinder{0.05F, 0.1F}), Shape(Cone{0.05F, 0.1F}), Shape(Box{{0.1F, 0.05F, 0.1F}})}) {
      const Quat standing = turn(y_axis, 0.7F) * turn(z_axis, -pi / 2);
      const Vec3 outward = rotate(standing, y_axis);
      const Manifold manifold = manifold_of(giant, coin, {1000.049F * outward, standing});
      EXPECT_TRUE(is_near(manifold.normal, outward, 1e-4F));
      EXPECT_NEAR(least_separation(manifold), -0.001, 3e-4);
      EXPECT_GE(manifold.point_count, 2U);
    }
  }
}

TEST(RoundShapes, StayWellFormedAsNeedlesAndWafersAtTheEndsOfTheRange) {
  for_seeds(3000, [](RandomShapes& random) {
    const auto size = [&] { return std::array{1e-6F, 1e-3F, 1.0F, 1e5F}[random.bits() % 4]; };
    const auto extreme = [&] {
      const Vec3 s{size(), size(), size()};
      const std::array<Shape, 6> shapes{
          Cylinder{s.x, s.y}, Cone{s.x, s.y}, TaperedCapsule{s.x, s.y, s.z}, TaperedCylinder{s.x, s.y, s.z}, Box{s},
          Capsule{s.x, s.y}};
      return shapes[random.bits() % shapes.size()];
    };
    const Shape a = extreme();
    const Shape b = extreme();
    const float reach = size();
    const Transform pose{random.vector(reach), random.rotation()};
    const auto [normal, separation, on_a, on_b] = proximity(piece_of(a), piece_of(b), pose);
    const double rounding = 4e-6 * (size_of(a).outer + size_of(b).outer + reach);
    const Position along = to_double(normal);
    EXPECT_NEAR(extent_of(solid_of(b, pose), along)[0] - extent_of(solid_of(a), along)[1], separation, rounding);
    EXPECT_TRUE(is_within(on_a, 1e6F) && is_within(on_b, 1e6F));
    const Collision collision = collision_of(a, b, pose);
    EXPECT_TRUE(collision.count == 1 || separation > usual.margin - rounding);
  });
}

/// The features that are kept of a patch whose normal is Y.
std::set<std::uint32_t> kept_of(const std::vector<ManifoldPoint>& points) {
  Manifold manifold{.normal = y_axis, .points = {}};
  reduce(points, usual, manifold);
  return features_of(manifold);
}

TEST(Patches, OnUnevenGroundKeepWhatCarriesTheShapeBeforeWhatSpansMost) {
  const std::set<std::uint32_t> carrying{0, 1, 2, 3};
  EXPECT_EQ(kept_of({{{1, 0, 1}, 0, 0},
                     {{-1, 0, -1}, 0, 1},
                     {{-1, 0, 1}, 0, 2},
                     {{0.5F, 0, -0.5F}, 0, 3},
                     {{2, 0, -2}, 0.015F, 4}}),
            carrying);
  // The last is a bump within the other three.
  EXPECT_EQ(kept_of({{{1, 0, 1}, 0, 0}, {{-1, 0, -1}, 0.002F, 1}, {{-1, 0, 1}, 0.002F, 2}, {{-0.4F, 0, 0.4F}, 0, 3}}),
            carrying);
}

TEST(Planes, MeetEveryShapeAtItsLowestPoint) {
  for_seeds(1000, [](RandomShapes& random) {
    const float size = std::array{1.0F, 0.003F, 30.0F}[random.bits() % 3];
    const Shape shape = random.shape(all_kinds[random.bits() % all_kinds.size()], size);
    Transform pose{random.vector(5 * size), random.rotation()};
    const float gap = std::array{-3 * size, -0.002F * size, 0.0F, 0.01F, 0.5F}[random.bits() % 5];
    pose.position.y += gap - static_cast<float>(extent_of(solid_of(shape, pose), {0, 1, 0})[0]);
    const float tolerance = 1e-5F * (size + abs(gap)) + 0.1F * min(usual.slop, 0.1F * size);
    EXPECT_NEAR(proximity(Plane{}, piece_of(shape), pose).separation, gap, tolerance);
    EXPECT_NEAR(proximity(piece_of(shape), Plane{}, inverse(pose)).separation, gap, tolerance);
    if (gap > usual.margin) {
      EXPECT_NEAR(collision_of(shape, Plane{}, inverse(pose)).clearance, gap, tolerance);
      return;
    }
    const Manifold manifold = manifold_of(Plane{}, shape, pose);
    EXPECT_EQ(manifold.normal, y_axis);
    EXPECT_NEAR(least_separation(manifold), gap, tolerance);
    for (const ManifoldPoint& point : points_in(manifold)) {
      EXPECT_LE(distance_to(solid_of(shape, pose), point.position + (point.separation / 2) * y_axis), tolerance);
    }
    EXPECT_TRUE(is_near(manifold_of(shape, Plane{}, inverse(pose)).normal, unrotate(pose.rotation, -y_axis), 1e-5F));
  });
}

TEST(Planes, DoNotCollideWithEachOther) { EXPECT_EQ(collision_of(Plane{}, Plane{}, {{}, turn(x_axis, 1)}).count, 0U); }

TEST(ScaledHulls, GiveTheirWholePatchWithItsTrueNamesInAnyMirror) {
  const Hull unit = hull_of(Box{{1, 1, 1}});
  for_seeds(300, [&](RandomShapes& random) {
    const auto mirrored = [&](const Vec3& half) {
      const auto sign = [&] { return random.bits() % 2 == 0 ? 1.0F : -1.0F; };
      return Hull{unit.geometry, scale(half, {sign(), sign(), sign()})};
    };
    const Box lower{{0.5F, 0.3F, 0.6F}};
    const Box upper{{0.7F, 0.2F, 0.4F}};
    const Hull a = mirrored(lower.half_extents);
    const Hull b = mirrored(upper.half_extents);
    const Transform pose{scale(random.vector(0.8F), {1, 0, 1}) + 0.4995F * y_axis, turn(y_axis, random.between(0, 7))};
    const Manifold manifold = manifold_of(a, b, pose);
    // Which four of up to eight corners are kept depends on their order.
    EXPECT_GT(area_of(manifold), 0.7F * area_of(manifold_of(lower, upper, pose)) - 0.003F);
    const auto expect_at = [](const Solid& solid, Part part, const Vec3& position) {
      const Index vertex = part & part_index_mask;
      EXPECT_TRUE(part != vertex_part(vertex) || is_near(position, to_float(solid.vertices[vertex]), 0.02F));
    };
    for (const ManifoldPoint& point : points_in(manifold)) {
      expect_at(solid_of(a), first_part(point.feature), point.position);
      expect_at(solid_of(b, pose), second_part(point.feature), point.position);
    }
  });
}

}  // namespace
}  // namespace cairn::test
