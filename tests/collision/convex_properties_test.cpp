// Every ordered pair of convex shapes, in seeded poses, against the oracle.
#include "collision/3d/proximity.hpp"
#include "collision/fixtures.hpp"

namespace cairn::test {
namespace {

struct Trial {
  Shape a;
  Shape b;
  Transform pose;
  CollideLimits limits;
  float size = 0;
};

/// Touching, apart, sunk or coincident, at sizes from millimetres to tens of metres.
Trial make_trial(RandomShapes& random, Kind kind_a, Kind kind_b) {
  Trial trial;
  const float size = trial.size = std::array{1.0F, 1.0F, 0.2F, 0.003F, 30.0F}[random.bits() % 5];
  trial.a = random.shape(kind_a, size);
  trial.b = kind_a == kind_b && random.bits() % 4 == 0 ? trial.a : random.shape(kind_b, size);
  trial.limits = {random.bits() % 3 == 0 ? 1.0F : usual.margin, usual.slop};
  trial.pose.rotation = random.rotation();
  const std::uint32_t placing = random.bits() % 16;
  if (placing == 0) return trial;
  trial.pose.position = random.vector(size);
  if (placing < 3) return trial;

  const Vec3 away = placing < 7 ? y_axis + random.vector(placing == 3 ? 0 : 0.2F) : random.direction();
  trial.pose.position = 4 * size * away;
  const Gap gap = gap_between(solid_of(trial.a), solid_of(trial.b, trial.pose));
  const float reach =
      std::array{0.0F, 0.002F * size, 0.03F * size, 0.2F * size, 2 * trial.limits.margin}[random.bits() % 5];
  trial.pose.position += to_float((random.between(-min(reach, 0.2F * size), reach) - gap.distance) * gap.normal);
  return trial;
}

/// Where the oracle has to search, it is also shown the engine's direction, which it measures for itself.
Gap gap_of(const Trial& trial, const Solid& a, const Solid& b) {
  const Gap found = gap_between(a, b);
  if (a.rings.empty() && b.rings.empty()) return found;
  const Position normal = normalize(to_double(proximity(piece_of(trial.a), piece_of(trial.b), trial.pose).normal));
  const Gap shown{extent_of(b, normal)[0] - extent_of(a, normal)[1], normal};
  return shown.distance > found.distance ? shown : found;
}

/// The slop as the narrow phase may take it for shapes of this size.
double slop_for(const Trial& trial) { return clamp(trial.limits.slop, 1.5e-4F * trial.size, 0.075F * trial.size); }

void expect_on_surface(const Solid& solid, const Vec3& point, bool is_deepest, double tolerance) {
  const double distance = distance_to(solid, point);
  EXPECT_LE(distance, tolerance);
  // The raised end of a tilted capsule is the bottom of its ball, which is inside the capsule.
  const bool has_balls = !solid.rings.empty() && solid.rings[0].axis == Position{};
  if (solid.vertices.size() != 2 && !has_balls) {
    EXPECT_GE(distance, -tolerance);
  } else if (is_deepest) {
    EXPECT_GE(distance,
              -tolerance - 0.005 * (has_balls ? max(solid.rings[0].radius, solid.rings[1].radius) : solid.radius));
  }
}

/// `slack` is the error allowed in the depth, in slops.
void expect_true(const Trial& trial, const Collision& collision, double slack) {
  const Solid a = solid_of(trial.a);
  const Solid b = solid_of(trial.b, trial.pose);
  const Gap gap = gap_of(trial, a, b);
  const double rounding = 4e-6 * (trial.size + length(trial.pose.position));
  const double tolerance = slack * slop_for(trial) + rounding;
  if (collision.count == 0) {
    EXPECT_GE(collision.clearance, trial.limits.margin);
    EXPECT_LE(collision.clearance, gap.distance + rounding);
    return;
  }
  ASSERT_EQ(collision.count, 1U);
  const Manifold& manifold = collision.manifolds[0];
  expect_well_formed(manifold, trial.limits.margin);
  const float least = least_separation(manifold);
  EXPECT_NEAR(least, gap.distance, tolerance);

  // Where directions tie, any of them is right. A face within 1.8° of the right one may stand in for it.
  if (const Position normal = to_double(manifold.normal); dot(normal, gap.normal) < 0.9994) {
    EXPECT_NEAR(gap_between(a, b, normal).distance, gap.distance, tolerance);
  }

  for (const ManifoldPoint& point : points_in(manifold)) {
    const Vec3 half = (point.separation / 2) * manifold.normal;
    expect_on_surface(a, point.position - half, point.separation == least, slop_for(trial) + rounding);
    expect_on_surface(b, point.position + half, point.separation == least, slop_for(trial) + rounding);
  }
}

class ConvexPair : public testing::TestWithParam<std::tuple<Kind, Kind>> {
 protected:
  template <class Check>
  void for_trials(std::uint32_t count, Check check) {
    const Kind a = std::get<0>(GetParam());
    const Kind b = std::get<1>(GetParam());
    for_seeds(trials_for(std::max(a, b), count),
              [&](RandomShapes& random) { check(make_trial(random, a, b), random); });
  }
};

void expect_true(Kind a, Kind b, std::uint32_t seed) {
  RandomShapes random(seed);
  const Trial trial = make_trial(random, a, b);
  expect_true(trial, collision_of(trial.a, trial.b, trial.pose, trial.limits), 0.45);
}

TEST(HardPairs, FindTheWayOutByEndsThatAreAllButParallel) { expect_true(Kind::cylinder, Kind::cylinder, 1125); }
TEST(HardPairs, KeepPointsAndNormalTogetherOnOneAxis) { expect_true(Kind::tapered_cylinder, Kind::capsule, 840); }
TEST(HardPairs, MeetAtSharpCornersThatAllButTouch) { expect_true(Kind::scaled_hull, Kind::triangle, 276); }

TEST_P(ConvexPair, MatchesTheOracle) {
  for_trials(1000, [](const Trial& trial, RandomShapes&) {
    expect_true(trial, collision_of(trial.a, trial.b, trial.pose, trial.limits), 0.45);
  });
}

// Points on both surfaces that are as far apart as the gap along the normal prove a distance. For a depth, the oracle
// must also find no shorter way out.
TEST_P(ConvexPair, HasItsExactProximity) {
  for_trials(500, [](const Trial& trial, RandomShapes&) {
    const Solid a = solid_of(trial.a);
    const Solid b = solid_of(trial.b, trial.pose);
    const auto [normal, separation, on_a, on_b] = proximity(piece_of(trial.a), piece_of(trial.b), trial.pose);
    const double rounding = 4e-6 * (trial.size + length(trial.pose.position));
    // Deep in a round shape, all directions are about as good, and the search ends early.
    const double tolerance = rounding + 1e-3 * max(-separation, 0.0F);
    ASSERT_NEAR(length(normal), 1, 1e-5);
    EXPECT_NEAR(extent_of(b, to_double(normal))[0] - extent_of(a, to_double(normal))[1], separation, rounding);
    EXPECT_GE(separation, gap_between(a, b).distance - tolerance);
    EXPECT_TRUE(is_near(on_b - on_a, separation * normal, static_cast<float>(rounding)));
    EXPECT_NEAR(distance_to(a, on_a), 0, 5 * tolerance);
    EXPECT_NEAR(distance_to(b, on_b), 0, 5 * tolerance);
  });
}

TEST_P(ConvexPair, StaysTrueWhileItsCacheFollowsAMotion) {
  for_trials(100, [](Trial trial, RandomShapes& random) {
    const Vec3 velocity = random.vector(0.01F * trial.size);
    const Quat spin = turn(random.direction(), 0.02F);
    CollideCache cache = 0;
    Collision collision;
    for (int step = 0; step < 8; ++step) {
      collide(trial.a, trial.b, trial.pose, trial.limits, cache, collision);
      expect_true(trial, collision, 1.2);
      trial.pose = {trial.pose.position + velocity, normalize(spin * trial.pose.rotation)};
    }
  });
}

TEST_P(ConvexPair, IsTrueWithAnyCacheValue) {
  for_trials(200, [](const Trial& trial, RandomShapes& random) {
    // Masks that leave small numbers in the fields make values that name real features.
    for (const std::uint32_t mask : {0xFFFFFFFFU, 0xC0038007U, 0xC007800FU}) {
      CollideCache cache = random.bits() & mask;
      Collision collision;
      collide(trial.a, trial.b, trial.pose, trial.limits, cache, collision);
      expect_true(trial, collision, 1.2);
    }
  });
}

TEST_P(ConvexPair, GivesTheSameContactWhenSwapped) {
  for_trials(300, [](const Trial& trial, RandomShapes&) {
    const Collision forward = collision_of(trial.a, trial.b, trial.pose, trial.limits);
    const Collision backward = collision_of(trial.b, trial.a, inverse(trial.pose), trial.limits);
    const float least = min(least_separation(forward), least_separation(backward));
    if (least > trial.limits.margin - slop_for(trial)) return;
    ASSERT_EQ(forward.count, backward.count);
    EXPECT_NEAR(least_separation(forward), least_separation(backward), slop_for(trial) / 2);
    // Only shapes that are clearly apart have just one right normal.
    if (least < 0.1F * trial.size) return;
    const Vec3 turned_back = -rotate(trial.pose.rotation, backward.manifolds[0].normal);
    EXPECT_TRUE(is_near(forward.manifolds[0].normal, turned_back, 0.1F));
  });
}

TEST_P(ConvexPair, ReportsMostOfTheRoomBetweenDistantShapes) {
  for_trials(50, [](Trial trial, RandomShapes& random) {
    trial.pose.position = (20 * trial.size + 2) * random.direction();
    const Gap gap = gap_between(solid_of(trial.a), solid_of(trial.b, trial.pose));
    const Collision collision = collision_of(trial.a, trial.b, trial.pose);
    expect_true(trial, collision, 0);
    EXPECT_GT(collision.clearance, gap.distance / 2);
  });
}

INSTANTIATE_TEST_SUITE_P(, ConvexPair, testing::Combine(testing::ValuesIn(all_kinds), testing::ValuesIn(all_kinds)),
                         name_of_pair);

}  // namespace
}  // namespace cairn::test
