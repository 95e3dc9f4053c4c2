// A character among things that stand still.
#include "supports/yard.hpp"

namespace cairn::test {
namespace {

template <class Space>
struct Walking : testing::Test {
  static void cross_stairs(Yard<Space>& yard, const Vec3& velocity, double end) {
    yard.go(velocity);
    const double sign = velocity.x > 0 ? 1 : -1;
    const auto steps = static_cast<int>(1.05 * std::abs((end - yard.feet().x) / velocity.x) / dt) + 2;
    for (int i = 0; i < steps; ++i) {
      ASSERT_LE(level_speed(yard.stride()), 1.02 * length(velocity)) << yard.feet();
      ASSERT_TRUE(yard.grounded()) << yard.feet();
    }
    EXPECT_GT(sign * yard.feet().x, sign * end);
  }
};
TYPED_TEST_SUITE(Walking, Spaces);

TYPED_TEST(Walking, ItWalksUpAndDownStairsOnTheGroundAndNeverTooFast) {
  for (const CharacterShape shape : both_shapes) {
    for (const Build build : both_builds) {
      for (const float speed : {0.5F, 3.0F, 8.0F}) {
        for (unsigned slanted = 0; slanted < TypeParam::dimensions - 1; ++slanted) {
          for (const float phase : phases) {
            SCOPED_TRACE(testing::Message() << static_cast<int>(shape) << static_cast<int>(build) << ' ' << speed << ' '
                                            << slanted << ' ' << phase);
            Yard<TypeParam> yard({-0.5 - phase * speed * dt, 0}, {.shape = shape});
            yard.add_stairs(build, 0.18F, 0.28F);
            const Vec3 velocity = speed * normalize(Vec3{1, 0, static_cast<float>(slanted)});
            ASSERT_NO_FATAL_FAILURE(this->cross_stairs(yard, velocity, 3));
            ASSERT_NEAR(yard.feet().y, 1.8, 1e-3);
            ASSERT_NO_FATAL_FAILURE(this->cross_stairs(yard, -velocity, -0.5));
            ASSERT_NEAR(yard.feet().y, 0, 1e-3);
          }
        }
      }
    }
  }
}

TYPED_TEST(Walking, ItClimbsALedgeUpToItsStepHeightAndNoOther) {
  for (const CharacterShape shape : both_shapes) {
    for (const Build build : both_builds) {
      for (const float speed : {0.5F, 3.0F, 8.0F, 30.0F}) {
        for (const float ledge : {0.02F, 0.1F, 0.3F, 0.31F, 0.45F}) {
          for (const float phase : phases) {
            SCOPED_TRACE(testing::Message() << static_cast<int>(shape) << static_cast<int>(build) << ' ' << speed << ' '
                                            << ledge << ' ' << phase);
            Yard<TypeParam> yard({-0.5 - phase * speed * dt, 0}, {.shape = shape});
            yard.add_stairs(build, ledge, 4);
            yard.go({speed, 0, phase * speed});
            yard.run(static_cast<int>(2.5F / speed / dt));
            const bool climbs = ledge <= 0.3F;
            ASSERT_NEAR(yard.feet().y, climbs ? ledge : 0, 1e-3);
            ASSERT_TRUE(climbs ? yard.feet().x > 1 : std::abs(yard.feet().x + 0.3) < 1e-3) << yard.feet();
          }
        }
      }
    }
  }
}

TYPED_TEST(Walking, ItClimbsSlopesUpToItsLimitAndNoOthers) {
  for (const CharacterShape shape : both_shapes) {
    for (const float degrees : {30.0F, 44.0F, 46.0F, 70.0F}) {
      for (const float speed : {0.5F, 3.0F, 8.0F}) {
        for (const float phase : phases) {
          SCOPED_TRACE(testing::Message() << static_cast<int>(shape) << ' ' << degrees << ' ' << speed << ' ' << phase);
          Yard<TypeParam> yard({-0.5 - phase * speed * dt, 0}, {.shape = shape});
          yard.add_ramp(degrees * degree);
          yard.go({speed, 0, phase});
          for (int i = 0; i < 180; ++i) {
            yard.run();
            ASSERT_TRUE(yard.grounded());
          }
          if (degrees > 45) {
            ASSERT_NEAR(yard.feet().y, 0, 1e-3);
          } else {
            ASSERT_NEAR(yard.feet().x, 3 * speed - 0.5 - phase * speed * dt, 1e-3);
            ASSERT_TRUE(
                is_near(yard.stands_on().normal, {-std::sin(degrees * degree), std::cos(degrees * degree)}, 1e-3));
          }
        }
      }
    }
  }
}

TYPED_TEST(Walking, ItStandsStillOnASlopeAwakeOrAsleep) {
  for (const CharacterShape shape : both_shapes) {
    for (const bool sleeps : {false, true}) {
      Yard<TypeParam> yard({5, 3.5}, {.shape = shape});
      must(yard.set_settings({.allow_sleep = sleeps}));
      yard.add_ramp(30 * degree);
      yard.run(60);
      const auto spot = yard.feet();
      EXPECT_NEAR(spot.x, 5, 1e-4);
      yard.run(600);
      EXPECT_TRUE(is_near(yard.feet(), spot, 1e-4));
      EXPECT_EQ(yard.awake(yard.hero), !sleeps);
    }
  }
}

TYPED_TEST(Walking, ItSlidesDownASteepSlopeAsWithoutFrictionAndCannotJumpItsWayUp) {
  const float angle = 60 * degree;
  Yard<TypeParam> yard({5, 5 * std::tan(angle) + 0.3});
  yard.add_ramp(angle);
  yard.run(59);
  EXPECT_FALSE(yard.grounded());
  EXPECT_NEAR(length(yard.stride()), g * std::sin(angle), 0.15);
  yard.go({4, 0, 0});
  for (int i = 0; i < 600; ++i) {
    if (yard.grounded()) must(yard.jump(yard.hero, 4));
    yard.run();
    ASSERT_TRUE(i < 120 || yard.feet().y < 4 * 4 / (2 * g) + 0.01) << i << yard.feet();
  }
}

TYPED_TEST(Walking, ItStandsInAGrooveOfTwoSteepSides) {
  Yard<TypeParam> yard({0.4, 3});
  yard.add_floor({.shape = profile<TypeParam>({{-3, 6}, {0, 0}, {3, 6}})});
  EXPECT_TRUE(yard.sleeps_within(3));
  EXPECT_TRUE(yard.grounded());
  EXPECT_TRUE(is_near(yard.feet(), {0, 0.3 * (std::sqrt(5.0) - 1)}, 2e-3));
}

TYPED_TEST(Walking, ItKeepsToGroundThatDropsALittleAndFallsFromMore) {
  for (const float snap : {0.0F, 0.3F}) {
    for (const float drop : {0.25F, 1.0F}) {
      Yard<TypeParam> yard({-1, drop}, {.snap_distance = snap});
      yard.add_floor();
      yard.add_block({-5, 0, -5}, {0, drop, 5});
      yard.go({5, 0, 0});
      bool flew = false;
      for (int i = 0; i < 60; ++i) {
        EXPECT_NEAR(yard.stride().x, 5, 0.1);
        flew = flew || !yard.grounded();
      }
      EXPECT_EQ(flew, drop > snap) << snap << ' ' << drop;
      EXPECT_NEAR(yard.feet().y, 0, 1e-3);
    }
  }
}

TYPED_TEST(Walking, AJumpFollowsItsParabolaUntilACeilingEndsIt) {
  for (const CharacterShape shape : both_shapes) {
    Yard<TypeParam> yard({}, {.shape = shape});
    yard.add_floor();
    yard.add_block({5, 2.3F, -5}, {50, 3, 5});
    yard.go({5, 0, 0});
    yard.run();
    must(yard.jump(yard.hero, 5));
    for (int i = 1; i <= 61; ++i) {
      yard.run();
      const double t = i * dt;
      ASSERT_NEAR(yard.feet().y, 5 * t - g * t * t / 2, 1e-4);
      ASSERT_FALSE(yard.grounded());
      if (i == 30) yard.go({1, 0, 0});
    }
    yard.go({5, 0, 0});
    yard.run(60);
    must(yard.jump(yard.hero, 5));
    double peak = 0;
    int steps = 0;
    for (; !yard.grounded() && steps < 100; ++steps) {
      EXPECT_NEAR(yard.stride().x, 5, 1e-3);
      peak = max(peak, yard.feet().y);
    }
    EXPECT_NEAR(peak, 0.5, 2e-3);
    EXPECT_NEAR(steps * dt, (5 - std::sqrt(25 - g)) / g + std::sqrt(1 / g), 2 * dt);
  }
}

TYPED_TEST(Walking, NoSpeedTakesItThroughAThinWallOrFloor) {
  for (const float speed : {20.0F, 300.0F, 1e6F}) {
    for (const float phase : phases) {
      Yard<TypeParam> yard({-phase, 900 + phase});
      yard.add_floor({.shape = profile<TypeParam>({{-40, 0}, {20, 0}, {20, 1000}})});
      yard.go({speed, 0, 0});
      yard.run(900);
      ASSERT_TRUE(is_near(yard.feet(), {19.7, 0}, 1e-3)) << speed << ' ' << phase;
    }
  }
}

TYPED_TEST(Walking, ItCrouchesUnderABeamAndCannotStandUpThere) {
  for (const CharacterShape shape : both_shapes) {
    Yard<TypeParam> yard({}, {.shape = shape});
    const auto be = [&](float height) { return yard.change([&](auto& def) { def.height = height; }); };
    yard.add_floor();
    yard.add_block({1, 1.3F, -5}, {3, 2, 5});
    yard.go({2, 0, 0});
    yard.run(60);
    EXPECT_NEAR(yard.feet().x, 0.7, 1e-3);
    must(be(1));
    yard.run(30);
    const std::uint64_t before = yard.hash();
    EXPECT_TRUE(refused(be(1.8F), ErrorCode::no_room, "no room"));
    EXPECT_EQ(yard.hash(), before);
    must(be(1.29F));
    yard.run(60);
    must(be(1.8F));
    EXPECT_TRUE(is_near(yard.feet(), {3.7, 0}, 2e-3));
  }
}

TYPED_TEST(Walking, ItStepsOverTheSillOfALowDoor) {
  Yard<TypeParam> yard;
  yard.add_floor();
  yard.add_block({1, 0, -5}, {1.2F, 0.15F, 5});
  yard.add_block({0.5F, 2, -5}, {2, 3, 5});
  yard.go({2, 0, 0});
  yard.run(90);
  EXPECT_TRUE(is_near(yard.feet(), {3, 0}, 0.01));
}

TYPED_TEST(Walking, ItGetsOutOfWhatItIsPutIn) {
  for (const CharacterShape shape : both_shapes) {
    for (const Build build : both_builds) {
      Yard<TypeParam> yard({-0.1, -0.4}, {.shape = shape});
      yard.add_stairs(build, 3, 3);
      EXPECT_TRUE(yard.sleeps_within(0.5));
      EXPECT_TRUE(is_near(yard.feet(), {-0.3, 0}, 2e-3)) << static_cast<int>(shape) << static_cast<int>(build);
    }
  }
}

TYPED_TEST(Walking, ItJumpsThroughAOneWayPlatformAndStandsOnIt) {
  for (const float phase : phases) {
    Yard<TypeParam> yard({-3, 0});
    yard.add_floor();
    const BodyId platform = yard.add_block({-1, 1.2F + 0.1F * phase, -1}, {1, 1.4F + 0.1F * phase, 1});
    must(yard.set_one_way(yard.first_collider(platform), true));
    yard.go({3, 0, 0});
    yard.run(60);
    yard.go({});
    for (const float speed : {4.0F, 6.0F}) {
      must(yard.jump(yard.hero, speed));
      yard.run(90);
      EXPECT_TRUE(is_near(yard.feet(), {0, speed < 5 ? 0 : 1.4 + 0.1 * phase}, 1e-3));
    }
    EXPECT_EQ(yard.stands_on().body, platform);
  }
}

TYPED_TEST(Walking, ItsUpMayPointAnyWay) {
  using Space = TypeParam;
  const auto turn = turn_about<Space>({1, 2, 3}, 2.5F);
  const auto turned_to = [&](const Vec3& v) { return rotate(turn, project<Space>(v)); };
  for (const CharacterShape shape : both_shapes) {
    Yard<Space> yard(to_double(turned_to({-1, 0.5F, 0})), {.shape = shape, .up = turned_to({0, 1, 0})});
    yard.add({.kind = BodyKind::fixed, .rotation = turn},
             {.shape = profile<Space>({{-9, 0}, {1, 0}, {1, 0.2F}, {9, 0.2F}})});
    must(yard.walk(yard.hero, turned_to({2, 0, 0})));
    yard.run(120);
    EXPECT_TRUE(is_near(yard.feet(), to_double(turned_to({3, 0.2F, 0})), 2e-3));
    EXPECT_TRUE(is_near(yard.stands_on().normal, turned_to({0, 1, 0}), 1e-3));
  }
}

TYPED_TEST(Walking, WithoutGravityItClimbsAndHangs) {
  Yard<TypeParam> yard({}, {.gravity_scale = 0});
  yard.add_floor();
  yard.go({1, 2, 0});
  yard.run(60);
  yard.go({});
  EXPECT_TRUE(yard.sleeps_within(0.1F));
  EXPECT_TRUE(is_near(yard.feet(), {1, 2}, 1e-4));
  must(yard.change([](auto& def) { def.gravity_scale = 2; }));
  yard.run(15);
  EXPECT_NEAR(yard.feet().y, 2 - g / 16, 1e-4);
}

TYPED_TEST(Walking, ItWalksTheSameFarFromTheOrigin) {
  using Space = TypeParam;
  const auto path_from = [](double distance) {
    const auto origin = project<Space>(Position{distance, distance / 100, -distance});
    Yard<Space> yard(origin + PositionIn<Space>{-2, 0});
    yard.add_stairs(Build::mesh, 0.18F, 0.28F, origin);
    yard.go({2, 0, 1});
    std::vector<PositionIn<Space>> path;
    for (int i = 0; i < 300; ++i) {
      if (i == 200) must(yard.jump(yard.hero, 4));
      yard.run();
      path.push_back(yard.feet() - origin);
    }
    return path;
  };
  const auto home = path_from(0);
  EXPECT_TRUE(is_near(home.back(), project<Space>(Position{8, 1.8, 5}), 0.02));
  for (const double distance : {25e3, 1e6}) {
    const auto away = path_from(distance);
    for (std::size_t i = 0; i < home.size(); ++i) ASSERT_TRUE(is_near(away[i], home[i], 1e-3)) << distance << ' ' << i;
  }
}

TEST(Walls, ItSlidesAlongABoxAMeshOrManyBoxesAtTheExactSpeed) {
  for (const CharacterShape shape : both_shapes) {
    for (const int boxes : {0, 1, 30}) {
      for (const float phase : phases) {
        SCOPED_TRACE(testing::Message() << static_cast<int>(shape) << ' ' << boxes << ' ' << phase);
        Yard<Space3> yard({-0.5 - 0.05 * phase, 0, 0.5 + phase}, {.shape = shape});
        yard.add_floor();
        for (int i = 0; i < boxes; ++i) yard.add_block({0, 0, 30.0F * i / boxes}, {1, 3, 30.0F * (i + 1) / boxes});
        if (boxes == 0) {
          const std::vector<float> heights(std::size_t{4} * 31);
          yard.add({.kind = BodyKind::fixed, .rotation = turn_about({0, 0, 1}, pi / 2)},
                   {.shape = must(make_height_field(heights, 4))});
        }
        yard.go(4 * normalize(Vec3{1, 0, 1}));
        for (int i = 0; i < 540; ++i) ASSERT_NEAR(yard.stride().z, 2.828, 0.01) << yard.feet();
        EXPECT_NEAR(yard.feet().x, -0.3, 1e-3);
        EXPECT_NEAR(yard.feet().y, 0, 1e-3);
      }
    }
  }
}

TEST(Walls, ItComesToRestInACornerHoweverSharp) {
  for (const float half_angle : {10 * degree, 45 * degree, 70 * degree}) {
    Yard<Space3> yard({-4, 0, 0.2});
    yard.add_floor();
    for (const float side : {-1.0F, 1.0F}) {
      yard.add({.kind = BodyKind::fixed, .rotation = turn_about({0, 1, 0}, side * half_angle)},
               {.shape = Box{{10, 3, 0.5F}}, .position = {0, 0, 0.5F * side}});
    }
    yard.go({4, 0, 0});
    yard.run(180);
    for (int i = 0; i < 30; ++i) ASSERT_LT(length(yard.stride()), 0.01);
    EXPECT_TRUE(is_near(yard.feet(), {-0.3 / std::sin(half_angle), 0, 0}, 3e-3));
  }
}

}  // namespace
}  // namespace cairn::test
