#include "collision/2d/collide.hpp"
#include "collision/2d/proximity.hpp"
#include "collision/2d/rays.hpp"
#include "geometry/2d/shape.hpp"
#include "oracle_2d.hpp"

namespace cairn::test {
namespace {

constexpr CollideLimits usual_2d{0.02F, 0.005F};

Collision2 collision_2d(const Shape2D& a, const Shape2D& b, const Transform2D& b_in_a,
                        const CollideLimits& limits = usual_2d, CollideCache cache = 0) {
  Collision2 collision;
  collide(a, b, b_in_a, limits, cache, collision);
  return collision;
}

struct Meeting {
  Shape2D a;
  Shape2D b;
  Transform2D b_in_a;
  float size = 0;
};

/// Some are on a grid, so that they coincide, touch or lie in line. Others are moved until they barely touch.
Meeting any_meeting(int kind_a, int kind_b, int trial, Random& random) {
  const float size = std::array{1.0F, 1.0F, 0x1p-10F, 0x1p10F}[random.below(4)];
  const bool tidy = trial % 3 == 0;
  Meeting m{any_shape(kind_a, size * (trial % 7 == 1 ? 20 : 1), random, tidy),
            any_shape(kind_b, size, random, tidy),
            {in_square(random, 1.5F * size), any_turn(random)},
            size};
  if (tidy) {
    const auto step = [&] { return size * (static_cast<float>(random.below(13)) - 6) / 4; };
    m.b_in_a = {{step(), step()}, std::array<Rot2, 4>{{{1, 0}, {0, 1}, {-1, 0}, turn_by(pi / 2)}}[random.below(4)]};
    if (trial % 2 == 0) m.b_in_a.rotation = m.b_in_a.rotation * turn_by(std::pow(10.0F, random.between(-7, -2)));
  }
  if (trial % 4 == 1) {
    const Proximity2 nearest = proximity(piece_of(m.a), piece_of(m.b), m.b_in_a);
    m.b_in_a.position -= (nearest.separation + size * random.between(-0.01F, 0.01F)) * nearest.normal;
  }
  return m;
}

template <class Check>
void for_each_meeting(Check check) {
  Random random(1);
  for (int pair = 0; pair < convex_kinds * convex_kinds; ++pair) {
    for (int trial = 0; trial < 400 && !testing::Test::HasFailure(); ++trial) {
      SCOPED_TRACE(testing::Message() << pair / convex_kinds << " with " << pair % convex_kinds << ", trial " << trial);
      const Meeting m = any_meeting(pair / convex_kinds, pair % convex_kinds, trial, random);
      check(m, blob_of(m.a), blob_of(m.b, m.b_in_a));
    }
  }
}

TEST(Proximity2D, IsExactForEveryPair) {
  for_each_meeting([](const Meeting& m, const Blob& a, const Blob& b) {
    const Proximity2 found = proximity(piece_of(m.a), piece_of(m.b), m.b_in_a);
    const double tolerance = 4e-6 * (size_of(m.a).outer + size_of(m.b).outer + m.size);
    EXPECT_NEAR(found.separation, signed_distance(a, b), tolerance);
    EXPECT_NEAR(length(found.normal), 1, 1e-5);
    EXPECT_NEAR(gap_along(a, b, to_double(found.normal)), found.separation, 100 * tolerance);
    EXPECT_TRUE(is_near(found.on_b - found.on_a, found.separation * found.normal, tolerance));
    EXPECT_NEAR(signed_distance(a, blob_at(found.on_a)), 0, tolerance);
    EXPECT_NEAR(signed_distance(b, blob_at(found.on_b)), 0, tolerance);
  });
}

TEST(Collide2D, FindsTheTrueDepthAndPointsOnBothSurfacesForEveryPair) {
  CollideCache cache = 0;
  for_each_meeting([&](const Meeting& m, const Blob& a, const Blob& b) {
    const CollideLimits limits{0.2F * m.size, usual_2d.slop * m.size};
    const Collision2 collision = collision_2d(m.a, m.b, m.b_in_a, limits, ++cache % 5);
    const double distance = signed_distance(a, b);
    const double tolerance = 0.25 * limits.slop;
    if (collision.count == 0) {
      EXPECT_GE(collision.clearance, limits.margin);
      EXPECT_GT(distance, collision.clearance - tolerance);
      return;
    }
    const Manifold2& manifold = collision.manifolds[0];
    EXPECT_NEAR(least_separation(manifold), distance, tolerance);
    EXPECT_NEAR(gap_along(a, b, to_double(manifold.normal)), distance, 2 * tolerance);
    EXPECT_TRUE(manifold.point_count == 1 || manifold.points[0].feature != manifold.points[1].feature);
    for (const ManifoldPoint2& point : std::span(manifold.points).first(manifold.point_count)) {
      const Vec2 half_gap = (0.5F * point.separation) * manifold.normal;
      EXPECT_LE(point.separation, limits.margin);
      EXPECT_LT(signed_distance(a, blob_at(point.position - half_gap)), 2 * tolerance);
      EXPECT_LT(signed_distance(b, blob_at(point.position + half_gap)), 2 * tolerance);
    }
  });
}

TEST(Collide2D, GivesFlatSidesAPointAtEachEndOfTheirOverlapAndKeepsTheirNames) {
  const std::vector<Vec2> plank = rectangle({1, 0.25F});
  const std::vector<std::pair<Shape2D, Transform2D>> kinds{
      {Box2D{{1, 0.25F}}, {}},
      {must(make_polygon(plank)), {}},
      {must(make_polygon(rectangle({1, 0.15F}), {.radius = 0.1F})), {}},
      {Capsule2D{1, 0.25F}, {{}, {0, 1}}}};
  for (const auto& [a, pose_a] : kinds) {
    for (const auto& [b, pose_b] : kinds) {
      std::vector<std::uint32_t> names;
      for (const float shift : {0.0F, 1e-6F, -0.3F, 1.5F}) {
        for (const float tilt : {0.0F, 2e-3F, -2e-3F}) {
          SCOPED_TRACE(testing::Message() << a.index() << " under " << b.index() << ": " << shift << ", " << tilt);
          const Transform2D above{{shift, 0.5F}, turn_by(tilt)};
          const Manifold2 manifold = collision_2d(a, b, relative(pose_a, above * pose_b)).manifolds[0];
          ASSERT_EQ(manifold.point_count, 2U);
          const auto [left, right] = std::ranges::minmax(
              manifold.points, {}, [&, pose = pose_a](const auto& point) { return to_outer(pose, point.position).x; });
          EXPECT_TRUE(is_near(to_outer(pose_a, left.position), {max(shift, 0.0F) - 1, 0.25F}, 5e-3));
          EXPECT_TRUE(is_near(to_outer(pose_a, right.position), {min(shift, 0.0F) + 1, 0.25F}, 5e-3));
          if (names.empty()) names = {left.feature, right.feature};
          EXPECT_EQ(names, (std::vector{left.feature, right.feature}));
        }
      }
    }
  }
}

TEST(Collide2D, KeepsItsReferenceSideWhileThatIsNearlyTheBest) {
  for (const CollideCache last : {0U, 1U}) {
    for (const float tilt : {-1e-3F, 1e-3F}) {
      const Collision2 collision = collision_2d(Box2D{}, Box2D{}, {{0.2F, 1}, turn_by(tilt)}, usual_2d, last);
      EXPECT_EQ(collision.manifolds[0].normal_of_b, last == 1);
    }
  }
}

TEST(Collide2D, FindsWhereACapsuleBarelyTouchesABox) {
  const Collision2 collision = collision_2d(Box2D{{4, 0.5F}}, Capsule2D{0.25F, 0.5F}, {{2.037F, 1.25F}});
  ASSERT_EQ(collision.count, 1U);
  const Manifold2& manifold = collision.manifolds[0];
  ASSERT_EQ(manifold.point_count, 1U);
  EXPECT_TRUE(is_near(manifold.points[0].position, {2.037F, 0.5F}, 1e-3));
  EXPECT_TRUE(is_near(manifold.normal, {0, 1}, 1e-3));
  EXPECT_NEAR(manifold.points[0].separation, 0, 1e-3);
}

TEST(Pieces2D, ReachAsFarAsTheirShapesAndTheirBounds) {
  Random random(2);
  for (int trial = 0; trial < 300; ++trial) {
    const Shape2D shape = any_shape(trial % convex_kinds, 1, random);
    const Rot2 turn = any_turn(random);
    const Blob turned = blob_of(shape, {{}, turn});
    const Bounds2 bounds = bounds_of(shape, turn);
    for (const Vec2& axis : box_normals) {
      const Vec2 direction = unrotate(turn, axis);
      const double reach = turned.reach(to_double(axis));
      EXPECT_NEAR(dot(support(piece_of(shape), 3.0F * direction), direction), reach, 1e-5);
      EXPECT_NEAR(max(dot(bounds.low, axis), dot(bounds.high, axis)), reach, 1e-5);
      EXPECT_LE(reach, size_of(shape).outer + 1e-5);
    }
  }
}

TEST(Ray2D, StopsWhereItFirstTouchesEveryConvexShape) {
  Random random(3);
  int hits = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    SCOPED_TRACE(trial);
    const Shape2D shape = any_shape(trial % convex_kinds, 1, random);
    const Blob blob = blob_of(shape);
    const Vec2 origin = in_square(random, trial % 5 == 0 ? 1000 : 2);
    const Vec2 travel = trial % 11 == 0 ? Vec2{} : in_square(random, 1.5F) - origin;
    const auto at = [&](double fraction) { return to_double(origin) + fraction * to_double(travel); };
    const auto clearance_until = [&](double fraction) { return signed_distance(blob, {{at(0), at(fraction)}}); };
    const float limit = trial % 2 == 0 ? 1 : random.between(0, 2);
    const auto hit = cast_ray(shape, origin, travel, limit);
    if (!hit) {
      ASSERT_GT(clearance_until(limit), -1e-6);
    } else if (hit->fraction == 0) {
      ASSERT_LT(clearance_until(0), 1e-6);
    } else {
      ++hits;
      const double tolerance = 1e-6 * (1 + length(origin));
      ASSERT_LE(hit->fraction, limit);
      ASSERT_NEAR(clearance_until(hit->fraction), 0, tolerance);
      ASSERT_NEAR(gap_along(blob, {{at(hit->fraction)}}, to_double(hit->normal)), 0, tolerance);
      ASSERT_LE(dot(hit->normal, travel), 0);
    }
  }
  EXPECT_GT(hits, 500);
}

}  // namespace
}  // namespace cairn::test
