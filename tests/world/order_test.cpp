// Impacts within one step come in their order, lose no time, and are only with what is really reached.
#include "support/random.hpp"
#include "world/stage.hpp"
#include "world/terrain.hpp"

namespace cairn::test {
namespace {

constexpr float pool_radius = 0.0286F;
/// Either side of the restitution above which every bounce of a free body is followed.
constexpr std::array restitutions{0.4F, 0.74F, 0.76F, 1.0F};

template <class Space>
struct Order : testing::Test {
  static constexpr BasicWorldDef<Space> no_gravity{.gravity = {}};

  static BasicColliderDef<Space> pool_ball(float restitution) {
    return {.shape = scenes::ball<Space>(pool_radius), .material = {.friction = 0, .restitution = restitution}};
  }

  /// It fills the quarter where x or y is over zero.
  static void add_corner(BasicStage<Space>& stage, bool concave, float restitution) {
    const Material material{.friction = 0, .restitution = restitution};
    if (concave) {
      stage.add_floor({.shape = profile<Space>({{0, -20}, {0, 0}, {-20, 0}}), .material = material});
      return;
    }
    stage.add_floor({.shape = box<Space>({0.02F, 10, 10}), .position = {0.02F, -10}, .material = material});
    stage.add_floor({.shape = box<Space>({10, 0.02F, 10}), .position = {-10, 0.02F}, .material = material});
  }
};
TYPED_TEST_SUITE(Order, Spaces);

TYPED_TEST(Order, ABankShotIntoACornerComesStraightBackOnTime) {
  for (const bool concave : {false, true}) {
    for (const float e : restitutions) {
      for (const float speed : {4.0F, 15.0F, 200.0F}) {
        for (const float phase : phases) {
          BasicStage<TypeParam> stage(this->no_gravity);
          this->add_corner(stage, concave, e);
          const Vec2 velocity{0.6F * speed, 0.8F * speed};
          const Vec2 arrival{(1 + 0.5F * phase) * dt, (1.5F - 0.4F * phase) * dt};
          const BodyId shot =
              stage.add({.position = {-pool_radius - velocity.x * arrival.x, -pool_radius - velocity.y * arrival.y},
                         .linear_velocity = {velocity.x, velocity.y}},
                        this->pool_ball(e));
          stage.run(3);
          SCOPED_TRACE(testing::Message() << concave << ' ' << e << ' ' << speed << ' ' << phase);
          EXPECT_TRUE(is_near(stage.linear(shot), {-e * velocity.x, -e * velocity.y}, 0.01 * speed));
          EXPECT_TRUE(is_near(stage.place(shot),
                              {-pool_radius - e * velocity.x * (3 * dt - arrival.x),
                               -pool_radius - e * velocity.y * (3 * dt - arrival.y)},
                              0.005));
        }
      }
    }
  }
}

TYPED_TEST(Order, ARowOfBallsPassesItsSpeedToTheLast) {
  for (const bool asleep : {false, true}) {
    for (const int count : {2, 5, 40}) {
      for (const float gap : {0.0F, 0.0003F, 0.003F, 0.05F}) {
        for (const float speed : {2.0F, 30.0F}) {
          BasicStage<TypeParam> stage(this->no_gravity);
          std::vector<BodyId> row{
              stage.add({.position = {-0.3, 0}, .linear_velocity = {speed, 0}}, this->pool_ball(1))};
          for (int i = 0; i < count; ++i)
            row.push_back(
                stage.add({.position = {i * (2.0 * pool_radius + gap), 0}, .asleep = asleep}, this->pool_ball(1)));
          stage.run(90);
          for (const BodyId ball : row) {
            EXPECT_NEAR(stage.linear(ball).x, ball == row.back() ? speed : 0, 0.01 * speed)
                << asleep << ' ' << count << ' ' << gap << ' ' << speed;
          }
        }
      }
    }
  }
}

TYPED_TEST(Order, NewtonsCradleLiftsItsLastBallAsHighAsTheFirstBegan) {
  using Space = TypeParam;
  constexpr float angle = 0.8F;
  for (const bool pinned : {false, true}) {
    for (const double gap : {0.0, 0.003}) {
      BasicStage<Space> stage;
      std::vector<BodyId> row;
      for (int i = 0; i < 5; ++i) {
        const typename Space::Position pivot{i * (2 * pool_radius + gap), 0};
        const auto rotation = turn_by<Space>(i == 0 ? -angle : 0);
        const typename Space::Vector string{0, 2};
        row.push_back(stage.add({.position = pivot - to_double(rotate(rotation, string)), .rotation = rotation},
                                this->pool_ball(1)));
        const BasicJointEnd<Space> top{.frame = {pivot}};
        must(stage.add_joint(pinned ? ball_joint<Space>({top, {row.back(), {to_double(string)}}})
                                    : distance_joint<Space>({top, {row.back()}}, 2)));
      }
      // Half a period. By the blow, those that hang still are asleep.
      stage.run(88);
      for (int i = 0; i < 5; ++i) {
        EXPECT_NEAR((2 + stage.place(row[i]).y) / (2 - 2 * std::cos(angle)), i == 4 ? 1 : 0, 0.03)
            << pinned << ' ' << gap << ' ' << i;
      }
      for (int step = 0; step < 900; ++step) {
        stage.run();
        ASSERT_LT(std::max(stage.place(row[0]).y, stage.place(row[4]).y), -2 * std::cos(angle) + 0.005) << step;
      }
    }
  }
}

TYPED_TEST(Order, ABallThatStrikesBothSidesOfAGrooveKeepsItsSpeed) {
  for (const float slope : {0.2F, 1.0F, 3.0F}) {
    for (const float phase : phases) {
      BasicStage<TypeParam> stage(this->no_gravity);
      stage.add_floor({.shape = profile<TypeParam>({{-1, slope}, {0, 0}, {1, slope}}),
                       .material = {.friction = 0, .restitution = 1}});
      const BodyId shot =
          stage.add({.position = {0, 0.2 + 5 * dt * phase}, .linear_velocity = {0, -5}}, this->pool_ball(1));
      stage.run(8);
      EXPECT_NEAR(stage.linear(shot).y, 5, 0.05) << slope << ' ' << phase;
    }
  }
}

TYPED_TEST(Order, TheThinnestCutSendsTheObjectBallOff) {
  for (const float speed : {8.0F, 30.0F}) {
    for (const float phase : phases) {
      BasicStage<TypeParam> stage(this->no_gravity);
      stage.add({.position = {-0.1 - speed * dt * phase, 0}, .linear_velocity = {speed, 0}}, this->pool_ball(1));
      const BodyId object = stage.add({.position = {0, 0.99 * 2 * pool_radius}}, this->pool_ball(1));
      stage.run(4);
      EXPECT_NEAR(length(stage.linear(object)) / speed, std::sqrt(1 - 0.99 * 0.99), 0.02) << speed << ' ' << phase;
    }
  }
}

TYPED_TEST(Order, ABarWhoseSpinIsCappedIsStillStoppedByAWall) {
  for (const float phase : phases) {
    BasicStage<TypeParam> stage(this->no_gravity);
    const Material lively{.restitution = 1};
    stage.add_floor({.shape = box<TypeParam>({50, 0.2F, 50}), .position = {0, -0.2F}, .material = lively});
    const BodyId bar = stage.add({.position = {0, 1 + 4 * phase},
                                  .rotation = turn_by<TypeParam>(0.5F),
                                  .linear_velocity = {0, -250},
                                  .speed_limits = {.angular = 5}},
                                 {.shape = box<TypeParam>({0.5F, 0.1F, 0.1F}), .material = lively});
    stage.run(2);
    EXPECT_GT(stage.linear(bar).y, -5) << phase;
    EXPECT_GT(stage.place(bar).y, 0.09) << phase;
  }
}

TYPED_TEST(Order, BarsThatSpinIntoEachOtherBarelyOverlap) {
  using Space = TypeParam;
  for (const float spin : {5.0F, 15.0F, 40.0F}) {
    for (const float phase : phases) {
      BasicStage<Space> stage(this->no_gravity);
      const auto bar = box<Space>({1, 0.1F, 0.3F});
      const auto add_bar = [&](double x, float angle) {
        return stage.add({.position = {x, 0},
                          .rotation = turn_by<Space>(angle),
                          .angular_velocity = scenes::project_spin<Space>({0, 0, spin})},
                         {.shape = bar});
      };
      const std::array bars{add_bar(0, 1.5F), add_bar(1.6, 1 + phase)};
      for (int step = 0; step < 60; ++step) {
        stage.run();
        const auto gap = signed_distance(bar, must(stage.pose(bars[0])), bar, must(stage.pose(bars[1])));
        ASSERT_GT(must(gap).distance, -0.02) << spin << ' ' << phase << ' ' << step;
      }
    }
  }
}

TYPED_TEST(Order, AStruckBallStrikesTheNextInTheSameStep) {
  for (const float e : restitutions) {
    for (const float phase : phases) {
      BasicStage<TypeParam> stage(this->no_gravity);
      const BodyId last = stage.add({.position = {2 * pool_radius + 0.04, 0}, .asleep = true}, this->pool_ball(e));
      stage.add({.asleep = true}, this->pool_ball(e));
      stage.add({.position = {-2 * pool_radius - 0.2 * phase, 0}, .linear_velocity = {30, 0}}, this->pool_ball(e));
      stage.run();
      EXPECT_NEAR(stage.linear(last).x, 30 * square((1 + e) / 2), 0.1) << e << ' ' << phase;
      EXPECT_EQ(stage.count(SleepEventKind::wake), 2);
      EXPECT_GE(stage.count(ContactEventKind::hit), 2);
    }
  }
}

TYPED_TEST(Order, AStruckBallWithoutBounceDoesNotPassTheNext) {
  for (const float speed : {3.0F, 12.0F, 60.0F}) {
    for (const float phase : phases) {
      BasicStage<TypeParam> stage(this->no_gravity);
      const BodyId last = stage.add({.position = {2 * pool_radius + 0.04, 0}}, this->pool_ball(0));
      const BodyId first = stage.add({}, this->pool_ball(0));
      const BodyId cue = stage.add(
          {.position = {-2 * pool_radius - speed * dt * phase, 0}, .linear_velocity = {speed, 0}}, this->pool_ball(0));
      stage.run(10);
      EXPECT_LT(stage.place(cue).x, stage.place(first).x) << speed << ' ' << phase;
      EXPECT_LT(stage.place(first).x, stage.place(last).x) << speed << ' ' << phase;
      EXPECT_NEAR(stage.linear(last).x, speed / 3, 0.05 * speed) << speed << ' ' << phase;
    }
  }
}

TYPED_TEST(Order, WhatStandsBehindAWallIsNotStruck) {
  using Space = TypeParam;
  for (const float e : {0.0F, 0.4F, 1.0F}) {
    for (const auto& [radius, speed] : {std::pair(0.03F, 10.0F), {0.03F, 300.0F}, {0.6F, 25.0F}}) {
      for (const float slant : {0.0F, 1.5F}) {
        for (const float phase : phases) {
          BasicStage<Space> stage(this->no_gravity);
          const Material material{.restitution = e};
          stage.add_floor({.shape = box<Space>({0.01F, 50, 50}), .position = {0.01F, 0}, .material = material});
          const BodyId vase = stage.add({.position = {0.53, 0.1 * slant}}, ball<Space>(material));
          const float lead = speed * dt * (1 + phase);
          stage.add({.position = {-radius - lead, -slant * lead}, .linear_velocity = {speed, slant * speed}},
                    {.shape = scenes::ball<Space>(radius), .material = material});
          stage.run(4);
          SCOPED_TRACE(testing::Message() << e << ' ' << radius << ' ' << speed << ' ' << slant << ' ' << phase);
          EXPECT_TRUE(is_near(stage.linear(vase), {}, 0));
          for (const auto& event : stage.logged()) EXPECT_TRUE(event.a.body != vase && event.b.body != vase);
        }
      }
    }
  }
}

TYPED_TEST(Order, AFlatCentredLandingAddsNoSpin) {
  for (const Vec3& half : {Vec3{0.5F, 0.05F, 0.3F}, Vec3{0.05F, 0.5F, 0.05F}, Vec3{0.3F, 0.3F, 0.3F}}) {
    for (const float e : restitutions) {
      for (const float phase : phases) {
        BasicStage<TypeParam> stage(this->no_gravity);
        stage.add_floor(ground<TypeParam>({.restitution = e}));
        const BodyId body = stage.add({.position = {0, half.y + 5 * dt * (1 + phase)}, .linear_velocity = {0, -5}},
                                      {.shape = box<TypeParam>(half), .material = {.restitution = e}});
        stage.run(5);
        EXPECT_TRUE(is_near(stage.linear(body), {0, 5 * e}, 0.05)) << half.x << ' ' << e << ' ' << phase;
        EXPECT_LT(length(stage.angular(body)), 0.05) << half.x << ' ' << e << ' ' << phase;
      }
    }
  }
}

TYPED_TEST(Order, ABodyOfManyPartsThatLandsFlatStaysDown) {
  for (const int count : {2, 3, 4, 20, 200}) {
    for (const float speed : {0.05F, 0.2F, 4.0F, 30.0F}) {
      for (const float phase : phases) {
        BasicStage<TypeParam> stage(this->no_gravity);
        stage.add_floor();
        std::vector<BasicColliderDef<TypeParam>> parts(count, {.shape = box<TypeParam>({0.15F, 0.15F, 0.15F})});
        for (int i = 0; i < count; ++i) parts[i].position.x = 0.15F * static_cast<float>(2 * i + 1 - count);
        const BodyId bar = must(
            stage.add_body({.position = {0, 0.15 + (1 + phase) * speed * dt}, .linear_velocity = {0, -speed}}, parts));
        stage.run(5);
        EXPECT_LT(length(stage.linear(bar)) + 0.15F * static_cast<float>(count) * length(stage.angular(bar)), 0.15)
            << count << ' ' << speed << ' ' << phase;
      }
    }
  }
}

TYPED_TEST(Order, ABallBouncesOffALightPlateAsOffTheFloorUnderIt) {
  using Space = TypeParam;
  for (const float phase : phases) {
    BasicStage<Space> stage;
    stage.add_floor();
    const Material lively{.restitution = 0.9F, .restitution_combine = Combine::maximum};
    stage.add({.position = {0, 0.02}, .mass = {.mass = 0.2F}}, {.shape = box<Space>({0.5F, 0.02F, 0.5F})});
    stage.run(5);
    const BodyId shot =
        stage.add({.position = {0, 0.54 + 20 * dt * phase}, .linear_velocity = {0, -20}}, ball<Space>(lively));
    stage.run(2);
    EXPECT_NEAR(stage.linear(shot).y, 18, 0.5) << phase;
  }
}

TYPED_TEST(Order, ASensorSeesTheWayThatABallTookAndNotItsChord) {
  using Space = TypeParam;
  BasicStage<Space> stage(this->no_gravity);
  this->add_corner(stage, false, 1);
  const auto add_sensor = [&](double x, double y) {
    return stage.add({.kind = BodyKind::fixed, .position = {x, y}},
                     {.shape = scenes::ball<Space>(0.05F), .sensor = true});
  };
  // It goes by (0, -1) and (-1, 0), to (-2, -1).
  const BodyId on_the_way = add_sensor(-0.5, -0.5);
  add_sensor(-1.5, -1.5);
  stage.add({.position = {-1 - pool_radius, -2 - pool_radius}, .linear_velocity = {3 / dt, 3 / dt}},
            this->pool_ball(1));
  stage.run();
  std::vector<BodyId> entered;
  for (const auto& event : stage.logged(ContactEventKind::begin)) {
    if (event.a.sensor || event.b.sensor) entered.push_back(event.a.sensor ? event.a.body : event.b.body);
  }
  EXPECT_EQ(entered, std::vector{on_the_way});
}

TYPED_TEST(Order, ABallWithMoreImpactsThanAStepFollowsKeepsItsSpeed) {
  for (const float impacts : {30.0F, 34.0F, 500.0F}) {
    BasicStage<TypeParam> stage(this->no_gravity);
    for (const float side : {-1.0F, 1.0F}) {
      stage.add_floor({.shape = box<TypeParam>({0.01F, 5, 5}),
                       .position = {side * (0.06F + pool_radius), 0},
                       .material = {.friction = 0, .restitution = 1}});
    }
    const float speed = 0.1F * impacts / dt;
    const BodyId shot = stage.add({.linear_velocity = {speed, 0}}, this->pool_ball(1));
    stage.run(20);
    EXPECT_LT(std::abs(stage.place(shot).x), 0.052) << impacts;
    EXPECT_NEAR(length(stage.linear(shot)), speed, 1e-3 * speed) << impacts;
  }
}

template <class Space>
using Sheet = InSpace<Space>;
TYPED_TEST_SUITE(Sheet, Spaces);

TYPED_TEST(Sheet, KeepsAPackOfCardsThatIsDroppedOnIt) {
  using Space = TypeParam;
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    Random random(seed);
    BasicStage<Space> stage;
    stage.add_floor({.shape = sheet<Space>(20, 3)});
    std::vector<BodyId> cards;
    for (int i = 0; i < 20; ++i) {
      cards.push_back(stage.add({.position = {0, 1 + 0.11 * i},
                                 .rotation = choose<Space>(random.rotation(), rotation_by(random.between(-pi, pi))),
                                 .angular_velocity = project_spin<Space>(random.in_cube(5))},
                                {.shape = box<Space>({0.043F, 0.0004F, 0.027F})}));
    }
    stage.run(240);
    for (const BodyId card : cards) EXPECT_GT(stage.place(card).y, 0) << seed;
  }
}

TYPED_TEST(Sheet, KeepsWhatIsPressedOnIt) {
  using Space = TypeParam;
  // Either side of the half thicknesses below which a body is watched at every contact, and in every sweep.
  for (const float half : {0.0001F, 0.00045F, 0.00055F, 0.0045F, 0.0055F, 0.05F}) {
    for (const BodyKind kind : {BodyKind::dynamic, BodyKind::kinematic}) {
      BasicStage<Space> stage;
      stage.add_floor({.shape = sheet<Space>(20, 3)});
      const BodyId plate = stage.add({.position = {0, half}}, {.shape = box<Space>({0.2F, half, 0.2F})});
      const BodyId press =
          stage.add({.kind = kind, .position = {0, 0.8}, .linear_velocity = {0, -2}, .mass = {.mass = 80}});
      stage.run(12);
      must(stage.set_linear_velocity(press, {}));
      stage.run(60);
      must(stage.remove_body(press));
      stage.run(60);
      EXPECT_NEAR(stage.place(plate).y, half, 0.5 * half + 1e-4) << half << ' ' << static_cast<int>(kind);
    }
  }
}

TYPED_TEST(Sheet, PushesOutANeedleThatHasPiercedItAtACorner) {
  using Space = TypeParam;
  BasicStage<Space> stage;
  stage.add_floor({.shape = profile<Space>({{-5, 0}, {0, 0}, {0, 5}}), .material = {.friction = 0}});
  const BodyId needle = stage.add({.position = {-0.4, 0.001}},
                                  {.shape = box<Space>({0.5F, 0.001F, 0.001F}), .material = {.friction = 0}});
  stage.run(30);
  EXPECT_LT(stage.place(needle).x, -0.495);
}

TYPED_TEST(Sheet, ThatCurvesKeepsABallThatRunsAlongIt) {
  constexpr float radius = 0.3F;
  for (const int sides : {24, 48, 256}) {
    std::vector<Vec2> ring;
    for (int i = 0; i <= sides; ++i) {
      const float angle = 2 * pi * static_cast<float>(i % sides) / static_cast<float>(sides);
      ring.push_back({radius * std::sin(angle), -radius * std::cos(angle)});
    }
    // The first two are either side of a step that takes the ball its own width.
    for (const float speed : {1.5F, 1.8F, 8.0F, 20.0F}) {
      BasicStage<TypeParam> stage({.gravity = {}});
      stage.add_floor({.shape = profile<TypeParam>(ring), .material = {.friction = 0}});
      const BodyId shot = stage.add({.position = {0, 0.0137 - radius}, .linear_velocity = {speed, 0}},
                                    {.shape = scenes::ball<TypeParam>(0.0135F), .material = {.friction = 0}});
      for (int step = 0; step < 60; ++step) {
        stage.run();
        ASSERT_LT(length(stage.place(shot)), radius - 0.001) << sides << ' ' << speed << ' ' << step;
      }
    }
  }
}

TYPED_TEST(Sheet, ThatCurvesPushesOutABoxAsWideAsItsFacets) {
  for (const float half : {0.345F, 0.351F, 0.36F}) {
    BasicStage<TypeParam> stage({.gravity = {}});
    stage.add_floor({.shape = profile<TypeParam>({{-1.05F, 0.012F}, {-0.35F, 0}, {0.35F, 0}, {1.05F, 0.012F}})});
    const BodyId crate = stage.add({.position = {0, half - 0.06}, .linear_velocity = {0, -30}},
                                   {.shape = box<TypeParam>({half, half, half})});
    stage.run(30);
    EXPECT_GT(stage.place(crate).y, half - 0.005) << half;
  }
}

TYPED_TEST(Sheet, OfATurningDrumKeepsWhatIsInIt) {
  using Space = TypeParam;
  for (const float spin : {2.0F, 6.0F, 20.0F}) {
    Random random(3);
    BasicStage<Space> stage;
    const auto outline = profile<Space>({{-2, -2}, {2, -2}, {2, 2}, {-2, 2}, {-2, -2}});
    stage.add({.kind = BodyKind::kinematic, .angular_velocity = project_spin<Space>({0, 0, spin})}, {.shape = outline});
    std::vector<BodyId> load;
    for (int i = 0; i < 30; ++i) {
      const float half = std::array{0.002F, 0.025F, 0.1F}[i % 3];
      load.push_back(stage.add({.position = to_double(project<Space>(random.in_cube(1.5F)))},
                               {.shape = i % 2 == 0 ? scenes::ball<Space>(half) : box<Space>({0.1F, half, 0.1F}),
                                .material = {.restitution = i % 5 == 0 ? 0.8F : 0}}));
    }
    stage.run(300);
    for (const BodyId body : load)
      EXPECT_LT(std::hypot(stage.place(body).x, stage.place(body).y), 2.83) << spin << ' ' << body.index;
  }
}

}  // namespace
}  // namespace cairn::test
