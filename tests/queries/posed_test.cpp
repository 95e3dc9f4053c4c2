// The queries that need no world.
#include <cmath>

#include "math/transform.hpp"
#include "queries/models.hpp"

namespace cairn::test {
namespace {

template <class Space>
class Posed : public testing::Test {
 protected:
  using Pose = BasicPose<Space>;

  static Pose at(double x, double y, double z = 0) { return {project<Space>(Position{x, y, z})}; }
  static Pose moved(const Pose& pose, const typename Space::Vector& move) {
    return {pose.position + to_double(move), pose.rotation};
  }
  static Pose after(const BasicShapeMotion<Space>& motion, float fraction) {
    return {motion.start.position + fraction * to_double(motion.travel),
            turned(motion.start.rotation, fraction * motion.turn)};
  }

  typename Space::Vector direction() { return normalize(project<Space>(random.direction())); }

  /// Runs `trial(setting, tolerance)` in each setting, until one fails.
  template <class Trial>
  static void in_each_setting(int trials, Trial trial) {
    for (int i = 0; i < trials && !HasFailure(); ++i) {
      SCOPED_TRACE(i);
      const Setting& setting = settings[i % settings.size()];
      trial(setting, 2e-4 * setting.size);
    }
  }

  Random random{7};
};
TYPED_TEST_SUITE(Posed, Spaces);

TYPED_TEST(Posed, APointsSignedDistanceAndContainmentMatchTheOracle) {
  int inside = 0;
  this->in_each_setting(1500, [&](const Setting& setting, double tolerance) {
    const auto model = convex_model(TypeParam{}, this->random, setting.size);
    const auto pose = random_pose<TypeParam>(this->random, setting, 1);
    const float spread = std::array{0.0F, 0.4F, 1.0F, 10.0F}[this->random.below(4)];
    const auto offset = to_double(project<TypeParam>(this->random.in_cube(spread * setting.size)));
    const Solid solid = seen_from(pose.position, model.parts[0], pose);
    const double expected = solid.distance(lift(offset));
    const auto found = must(signed_distance(model.shape, pose, pose.position + offset));
    EXPECT_NEAR(found.distance, expected, tolerance);
    EXPECT_NEAR(solid.distance(lift(found.on_a - pose.position)), 0, tolerance);
    EXPECT_TRUE(
        is_near(lift(found.on_a + to_double(found.distance * found.normal)), lift(pose.position + offset), tolerance));
    if (abs(expected) < tolerance) return;
    EXPECT_EQ(must(contains(model.shape, pose, pose.position + offset)), expected < 0);
    inside += expected < 0 ? 1 : 0;
  });
  EXPECT_GT(inside, 300);
}

TYPED_TEST(Posed, NoWayOutIsShorterThanTheDepthAndTakingItLeavesATouch) {
  this->in_each_setting(600, [&](const Setting& setting, double tolerance) {
    const auto a = convex_model(TypeParam{}, this->random, setting.size);
    const auto b = this->random.below(8) == 0 ? a : convex_model(TypeParam{}, this->random, setting.size);
    const auto pose_a = random_pose<TypeParam>(this->random, setting, 1);
    const auto pose_b = this->random.below(6) == 0 ? pose_a : random_pose<TypeParam>(this->random, setting, 1);
    const double distance = surface_distance(a, pose_a, b, pose_b, 10 * tolerance);
    const Solid first = seen_from(pose_a.position, a.parts[0], pose_a);
    const Solid second = seen_from(pose_a.position, b.parts[0], pose_b);
    for (int i = 0; i < 50; ++i) {
      const Position axis = to_double(lift(this->direction()));
      EXPECT_LE(-first.extent(axis) - second.extent(-axis), distance + 10 * tolerance);
    }
    const auto found = must(signed_distance(a.shape, pose_a, b.shape, pose_b));
    EXPECT_NEAR(surface_distance(a, pose_a, b, this->moved(pose_b, -found.distance * found.normal), 10 * tolerance), 0,
                10 * tolerance);
  });
}

TYPED_TEST(Posed, AShapeWhollyInsideAClosedSurfaceLeavesByTheBestFace) {
  this->in_each_setting(100, [&](const Setting& setting, double tolerance) {
    const Vec3 half = setting.size * Vec3{4, 3.5F, 5};
    const auto hollow = hollow_box(TypeParam{}, half);
    const auto b = convex_model(TypeParam{}, this->random, setting.size);
    const auto pose_a = random_pose<TypeParam>(this->random, setting, 0);
    const auto pose_b = random_pose<TypeParam>(this->random, setting, 0.7F);
    const double expected = proven_distance<TypeParam>({box<TypeParam>(half), block_solid<TypeParam>(half)}, pose_a,
                                                       b.parts[0], pose_b, 10 * tolerance);
    const auto found = must(signed_distance(hollow, pose_a, b.shape, pose_b));
    EXPECT_NEAR(found.distance, expected, 10 * tolerance);
    EXPECT_NE(found.triangle, no_triangle);
    const auto swapped = must(signed_distance(b.shape, pose_b, hollow, pose_a));
    EXPECT_NEAR(swapped.distance, expected, 10 * tolerance);
    EXPECT_LT(dot(swapped.normal, found.normal), -0.999F);
    EXPECT_TRUE(must(contains(hollow, pose_a, pose_b.position)));
    EXPECT_EQ(must(time_of_impact(hollow, {pose_a}, b.shape, {pose_b})).value().fraction, 0);
  });
}

TYPED_TEST(Posed, UnderTerrainTheWayOutClearsBothSidesOfAValley) {
  const auto valley = ground(TypeParam{}, {4, 3, 2, 1, 0, 1, 2, 3, 4});
  const auto ball = scenes::ball<TypeParam>(0.5F);
  for (const double height : {0.6, 0.0, -3.0}) {
    const auto found = must(signed_distance(valley, {}, ball, this->at(4, height, 4)));
    EXPECT_NEAR(found.distance, height - std::sqrt(0.5), 1e-3);
    EXPECT_NEAR(found.normal.y, 1, 1e-4);
  }
  const auto slope = must(signed_distance(valley, {}, ball, this->at(7, 1, 4)));
  EXPECT_NEAR(slope.distance, -0.5 - std::sqrt(2), 1e-3);
  EXPECT_NEAR(slope.normal.x, -std::sqrt(0.5), 1e-3);

  const auto point = must(signed_distance(valley, {}, this->at(4, -3, 4).position));
  EXPECT_NEAR(point.distance, -3, 1e-5);
  EXPECT_NEAR(point.normal.y, 1, 1e-5);
  EXPECT_TRUE(must(contains(valley, {}, this->at(4, -3, 4).position)));
  EXPECT_FALSE(must(contains(valley, {}, this->at(4, 0.01, 4).position)));
  EXPECT_GT(must(signed_distance(valley, {}, this->at(5.5, 1.5, 4.25).position)).normal.y, 0.7F);
}

TYPED_TEST(Posed, FromRoughTerrainTheDistanceIsExactAndTheWayOutIsFree) {
  int overlaps = 0;
  int beaten = 0;
  this->in_each_setting(120, [&](const Setting& setting, double tolerance) {
    const auto a = concave_model(TypeParam{}, this->random, setting.size);
    const auto b = convex_model(TypeParam{}, this->random, setting.size);
    const auto pose_a = random_pose<TypeParam>(this->random, setting, 0);
    const auto pose_b = random_pose<TypeParam>(this->random, setting, 1);
    const auto found = must(signed_distance(a.shape, pose_a, b.shape, pose_b));
    if (found.distance >= 0) {
      EXPECT_NEAR(found.distance, surface_distance(a, pose_a, b, pose_b, 10 * tolerance), tolerance);
      return;
    }
    ++overlaps;
    EXPECT_NEAR(surface_distance(a, pose_a, b, this->moved(pose_b, -found.distance * found.normal), 10 * tolerance), 0,
                10 * tolerance);
    // The search is local, so another way out that ends in a touch may be shorter; but seldom.
    for (int i = 0; i < 24; ++i) {
      const auto move = 0.9F * found.distance * this->direction();
      const auto back = must(time_of_impact(a.shape, {pose_a}, b.shape, {this->moved(pose_b, move), -move}));
      if (!back || back->fraction == 0) continue;
      if (must(signed_distance(a.shape, pose_a, b.shape, this->moved(pose_b, (1 - back->fraction) * move))).distance <
          0)
        continue;
      ++beaten;
      break;
    }
  });
  EXPECT_GT(overlaps, 40);
  EXPECT_LE(beaten, overlaps / 20);
}

TYPED_TEST(Posed, MovingShapesAreApartUntilTheTimeOfImpactAndTouchThen) {
  int impacts = 0;
  this->in_each_setting(150, [&](const Setting& setting, double tolerance) {
    const bool concave = this->random.below(4) == 0;
    const auto a = concave ? concave_model(TypeParam{}, this->random, setting.size)
                           : convex_model(TypeParam{}, this->random, setting.size);
    const auto b = convex_model(TypeParam{}, this->random, setting.size);
    const auto turn = [&](float most) {
      const float size = this->random.below(3) == 0 ? 0 : most;
      return project_spin<TypeParam>(this->random.in_cube(size));
    };
    const BasicShapeMotion<TypeParam> motion_a{random_pose<TypeParam>(this->random, setting, 0),
                                               setting.size * this->direction(), turn(concave ? 0.3F : 8)};
    const auto above = rotate(motion_a.start.rotation, typename TypeParam::Vector{0, 5 * setting.size});
    const BasicShapeMotion<TypeParam> motion_b{this->moved(random_pose<TypeParam>(this->random, setting, 0.5F), above),
                                               -2 * above, turn(8)};
    const auto impact = must(time_of_impact(a.shape, motion_a, b.shape, motion_b));
    const auto distance_at = [&](float fraction) {
      return surface_distance(a, this->after(motion_a, fraction), b, this->after(motion_b, fraction), 10 * tolerance);
    };
    const float end = impact ? impact->fraction : 1;
    for (int i = 1; i <= 12 && end > 0; ++i)
      EXPECT_GT(distance_at(end * (1 - square(static_cast<float>(i) / 12))), -tolerance);
    if (end == 0 || !impact) return;
    ++impacts;
    EXPECT_NEAR(distance_at(end), 0, tolerance);
    const auto& point = impact->separation.on_a;
    EXPECT_NEAR(seen_from(point, a.part(impact->separation.triangle), this->after(motion_a, end)).distance({}), 0,
                tolerance);
    EXPECT_NEAR(seen_from(point, b.parts[0], this->after(motion_b, end)).distance({}), 0, tolerance);
    const auto swapped = must(time_of_impact(b.shape, motion_b, a.shape, motion_a));
    EXPECT_TRUE(is_near(lift(swapped.value().separation.normal), lift(-impact->separation.normal), 0.05));
  });
  EXPECT_GT(impacts, 70);
}

TYPED_TEST(Posed, ASpinningCrumbLandsOnAShapeTenThousandTimesItsSize) {
  for (int i = 0; i < 100 && !this->HasFailure(); ++i) {
    SCOPED_TRACE(i);
    const auto huge = convex_model(TypeParam{}, this->random, 100);
    const auto crumb = convex_model(TypeParam{}, this->random, 0.01F);
    const auto pose = random_pose<TypeParam>(this->random, {1, 1e6}, 1);
    const auto aim = must(signed_distance(huge.shape, pose, pose.position + to_double(300 * this->direction())));
    const BasicShapeMotion<TypeParam> fall{
        {aim.on_b}, -400 * aim.normal, project_spin<TypeParam>(this->random.in_cube(100))};
    const auto impact = must(time_of_impact(huge.shape, {pose}, crumb.shape, fall));
    if (!impact) {
      // Only a crumb that does not hold its own origin can pass a corner.
      EXPECT_GT(crumb.parts[0].solid.distance({}), -2e-4);
      continue;
    }
    EXPECT_NEAR(surface_distance(huge, pose, crumb, this->after(fall, impact->fraction), 0.05), 0, 2e-4);
    EXPECT_NEAR(400 * impact->fraction, aim.distance, 0.03);
  }
}

TYPED_TEST(Posed, BadInputIsRefused) {
  const auto ball = scenes::ball<TypeParam>(1);
  const auto hollow = hollow_box(TypeParam{}, {1, 1, 1});
  constexpr auto invalid = ErrorCode::invalid_argument;
  EXPECT_TRUE(refused(contains(scenes::ball<TypeParam>(-1), {}, {}), invalid, "radius"));
  EXPECT_TRUE(refused(signed_distance(ball, {}, this->at(NAN, 0).position), invalid, "position"));
  EXPECT_TRUE(refused(signed_distance(ball, {}, ball, this->at(0, INFINITY)), invalid, "position"));
  EXPECT_TRUE(refused(signed_distance(hollow, {}, hollow, {}), invalid, "concave"));
  EXPECT_TRUE(refused(time_of_impact(ball, {}, ball, {.travel = {NAN, 0}}), invalid, "travel"));
  EXPECT_TRUE(refused(time_of_impact(ball, {.turn = project_spin<TypeParam>({0, 0, 101})}, ball, {}), invalid, "turn"));
}

TEST(PosedPlane, MeetsEveryShapeButAnotherPlane) {
  Random random(3);
  const Model<Space3> plane{Plane{}, {{Plane{}, ground_solid()}}};
  for (int i = 0; i < 100; ++i) {
    const auto model = i % 5 == 0 ? concave_model(Space3{}, random, 1) : convex_model(Space3{}, random, 1);
    const Pose pose = random_pose<Space3>(random, {}, 1);
    const Pose under{{0, -8, 0}};
    EXPECT_NEAR(must(signed_distance(Plane{}, {}, model.shape, pose)).distance,
                surface_distance(model, pose, plane, {}, 1e-4), 1e-4);
    const ShapeMotion fall{pose, {1, -20, 0}, random.in_cube(5)};
    const float end = must(time_of_impact(model.shape, fall, Plane{}, {under})).value().fraction;
    const Pose landed{pose.position + end * to_double(fall.travel), turned(pose.rotation, end * fall.turn)};
    EXPECT_NEAR(surface_distance(model, landed, plane, under, 1e-4), 0, 2e-4);
  }
  EXPECT_TRUE(refused(signed_distance(Plane{}, {}, Plane{}, {}), ErrorCode::invalid_argument, "plane"));
}

}  // namespace
}  // namespace cairn::test
