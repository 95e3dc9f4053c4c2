// Fast bodies pass through nothing, and nothing comes of what they miss.
#include "support/random.hpp"
#include "support/spaces.hpp"
#include "world/stage.hpp"
#include "world/terrain.hpp"

namespace cairn::test {
namespace {

template <class Space>
struct Continuous : testing::Test {
  using Shape = typename Space::Shape;

  static constexpr BasicWorldDef<Space> no_gravity{.gravity = {}};

  /// 1 cm thick, with its left face at `x`.
  static BodyId add_wall(BasicStage<Space>& stage, double x, const Material& material = {}) {
    return stage.add({.kind = BodyKind::fixed, .position = {x + 0.005, 0}},
                     {.shape = box<Space>({0.005F, 50, 50}), .material = material});
  }

  static BodyId add_shot(BasicStage<Space>& stage, const BasicBodyDef<Space>& body, const Material& material = {}) {
    return stage.add(body, {.shape = scenes::ball<Space>(0.1F), .material = material});
  }

  static typename Space::Rotation any_rotation(Random& random) {
    return choose<Space>(random.rotation(), rotation_by(random.between(-pi, pi)));
  }
};
TYPED_TEST_SUITE(Continuous, Spaces);

constexpr Material elastic{.friction = 0, .restitution = 1};

TYPED_TEST(Continuous, NoneOfAThousandCubesDroppedFromUpToAKilometrePassesAThinFloor) {
  using Space = TypeParam;
  for (const bool concave : {false, true}) {
    Random random(1);
    BasicStage<Space> stage;
    stage.add_floor({.shape = concave ? sheet<Space>(6000, 40) : box<Space>({6000, 0.005F, 6000})});
    std::vector<BodyId> cubes;
    for (int i = 0; i < 1000; ++i) {
      const float half = i % 2 == 0 ? 0.5F : 0.05F;
      cubes.push_back(stage.add({.position = {4.0 * i - 2000, 1.0 + i}, .rotation = this->any_rotation(random)},
                                {.shape = box<Space>({half, half, half}), .filter = {.group = -1}}));
    }
    stage.run(60 * 16);
    for (const BodyId cube : cubes) ASSERT_GT(stage.place(cube).y, 0) << cube.index << ' ' << concave;
  }
}

TYPED_TEST(Continuous, ABounceLosesNeitherSpeedNorTime) {
  for (const float speed : {2.0F, 10.0F, 100.0F, 480.0F}) {
    for (const float phase : phases) {
      BasicStage<TypeParam> stage(this->no_gravity);
      this->add_wall(stage, 0.1, elastic);
      const float arrival = (2 + phase) * dt;
      const BodyId shot = this->add_shot(
          stage, {.position = {-speed * arrival, 0}, .linear_velocity = {speed, 0.25F * speed}}, elastic);
      stage.run(4);
      EXPECT_TRUE(is_near(stage.linear(shot), {-speed, 0.25F * speed}, 1e-3 * speed)) << speed << ' ' << phase;
      EXPECT_TRUE(is_near(stage.place(shot), {-speed * (4 * dt - arrival), speed * dt}, 0.005))
          << speed << ' ' << phase;
      ASSERT_EQ(stage.count(ContactEventKind::hit), 1);
      EXPECT_NEAR(stage.logged(ContactEventKind::hit)[0].approach_speed, speed, 1e-3 * speed);
    }
  }
}

TYPED_TEST(Continuous, ANearMissChangesNothing) {
  using Space = TypeParam;
  for (const auto& obstacle : {box<Space>({0.5F, 0.5F, 0.5F}), scenes::ball<Space>(0.5F)}) {
    for (const auto& shape : {box<Space>({0.1F, 0.1F, 0.1F}), scenes::ball<Space>(0.1F)}) {
      for (const float speed : {5.0F, 30.0F, 200.0F}) {
        for (const float phase : phases) {
          BasicStage<Space> stage(this->no_gravity);
          stage.add({.kind = BodyKind::fixed}, {.shape = obstacle});
          const BodyId shot = stage.add({.position = {-1 - phase * speed * dt, 0.603}, .linear_velocity = {speed, 0}},
                                        {.shape = shape});
          stage.run(30);
          EXPECT_TRUE(is_near(stage.linear(shot), {speed, 0}, 0)) << speed << ' ' << phase;
          EXPECT_TRUE(stage.logged().empty()) << speed << ' ' << phase;
        }
      }
    }
  }
}

TYPED_TEST(Continuous, ANearMissOfSmallOrSlowBodiesChangesNothing) {
  using Space = TypeParam;
  for (const bool concave : {false, true}) {
    for (const auto& shape : {box<Space>({0.015F, 0.015F, 0.015F}), scenes::ball<Space>(0.015F)}) {
      for (const float speed : {0.05F, 0.1F, 0.5F, 1.0F, 2.5F, 4.0F}) {
        for (const float phase : phases) {
          BasicStage<Space> stage(this->no_gravity);
          stage.add_floor(
              {.shape = concave ? profile<Space>({{-0.015F, -1}, {-0.015F, 0.015F}, {0.015F, 0.015F}}) : shape});
          const BodyId shot =
              stage.add({.position = {-0.05 - (1 + phase) * speed * dt, 0.0307}, .linear_velocity = {speed, 0}},
                        {.shape = shape});
          stage.run(120);
          EXPECT_TRUE(is_near(stage.linear(shot), {speed, 0}, 0))
              << concave << ' ' << shape.index() << ' ' << speed << ' ' << phase;
          EXPECT_TRUE(stage.logged().empty()) << concave << " " << shape.index() << " " << speed << " " << phase;
        }
      }
    }
  }
}

TYPED_TEST(Continuous, AGlancingBlowIsReflectedAboutTheNormalOfTheImpact) {
  using Space = TypeParam;
  for (const float phase : phases) {
    BasicStage<Space> stage(this->no_gravity);
    stage.add({.kind = BodyKind::fixed}, {.shape = scenes::ball<Space>(0.5F), .material = elastic});
    const BodyId shot = this->add_shot(stage, {.position = {-2 - phase, 0.3}, .linear_velocity = {60, 0}}, elastic);
    stage.run(5);
    // It strikes 30° from head-on.
    EXPECT_TRUE(is_near(stage.linear(shot), {-30, 60 * std::sin(60 * degree)}, 0.1)) << phase;
  }
}

TYPED_TEST(Continuous, AWallBehindTheFirstIsNeverTouched) {
  for (const auto& [hidden_first, radius] : {std::pair(false, 0.1F), {true, 0.1F}, {false, 4.0F}, {true, 4.0F}}) {
    for (const float phase : phases) {
      BasicStage<TypeParam> stage(this->no_gravity);
      const BodyId first = this->add_wall(stage, hidden_first ? 0.05 : 0);
      const BodyId second = this->add_wall(stage, hidden_first ? 0 : 0.05);
      const BodyId shot = stage.add({.position = {-8 - 3 * phase, 0}, .linear_velocity = {200, 0}},
                                    {.shape = scenes::ball<TypeParam>(radius)});
      stage.run(5);
      EXPECT_NEAR(stage.place(shot).x, -radius, 0.002);
      ASSERT_FALSE(stage.logged().empty());
      for (const auto& event : stage.logged()) side_of(event, hidden_first ? second : first);
    }
  }
}

TYPED_TEST(Continuous, ABallBouncingSeveralTimesAStepStaysBetweenTwoWalls) {
  for (const float phase : phases) {
    BasicStage<TypeParam> stage(this->no_gravity);
    this->add_wall(stage, -0.51, elastic);
    this->add_wall(stage, 0.5, elastic);
    const BodyId shot = this->add_shot(stage, {.position = {0.3 * phase, 0}, .linear_velocity = {300, 0}}, elastic);
    for (int step = 0; step < 60; ++step) {
      stage.run();
      ASSERT_LT(std::abs(stage.place(shot).x), 0.41) << phase << ' ' << step;
    }
    EXPECT_NEAR(length(stage.linear(shot)), 300, 3);
  }
}

TYPED_TEST(Continuous, ABodyStruckWithinAStepDoesNotPassTheWallBehindIt) {
  for (const float phase : phases) {
    BasicStage<TypeParam> stage(this->no_gravity);
    this->add_wall(stage, 0.6);
    const BodyId target = this->add_shot(stage, {.asleep = true}, elastic);
    this->add_shot(stage, {.position = {-4 - 3 * phase, 0}, .linear_velocity = {200, 0}}, elastic);
    for (int step = 0; step < 10; ++step) {
      stage.run();
      ASSERT_LT(stage.place(target).x, 0.55) << phase;
    }
    EXPECT_GE(stage.count(ContactEventKind::hit), 2);
  }
}

TYPED_TEST(Continuous, AFastSpinningRodStrikesAThinPost) {
  using Space = TypeParam;
  for (const float phase : phases) {
    BasicStage<Space> stage(this->no_gravity);
    stage.add({.kind = BodyKind::fixed, .position = {0, 0.9}}, {.shape = box<Space>({0.01F, 0.01F, 1})});
    const auto spin = project_spin<Space>({0, 0, 90});
    const BodyId rod = stage.add({.rotation = turned(typename Space::Rotation{}, ((phase - 0.5F) / 45) * spin),
                                  .angular_velocity = spin,
                                  .locks = {.linear_x = true, .linear_y = true}},
                                 {.shape = box<Space>({1, 0.02F, 0.02F})});
    stage.run(10);
    const auto along = rotate(must(stage.pose(rod)).rotation, typename Space::Vector{1, 0});
    EXPECT_NEAR(along.x, 0.03 / 0.9, 0.01) << phase;
    EXPECT_GT(along.y, 0.99) << phase;
    EXPECT_LT(length(stage.angular(rod)), 0.5) << phase;
  }
}

TYPED_TEST(Continuous, ThinRodsThrownSpinningAtAFloorComeToRestOnIt) {
  using Space = TypeParam;
  Random random(2);
  BasicStage<Space> stage;
  stage.add_floor({.shape = sheet<Space>(2000, 40)});
  std::vector<BodyId> rods;
  for (int i = 0; i < 400; ++i) {
    rods.push_back(stage.add({.position = {3.0 * i, 2},
                              .rotation = this->any_rotation(random),
                              .linear_velocity = {0, random.between(-100, 0)},
                              .angular_velocity = project_spin<Space>(random.in_cube(55))},
                             {.shape = box<Space>({0.5F, 0.02F, 0.02F}), .filter = {.group = -1}}));
  }
  EXPECT_TRUE(stage.sleeps_within(40));
  for (const BodyId rod : rods) EXPECT_GT(stage.place(rod).y, 0.015) << rod.index;
}

TYPED_TEST(Continuous, ABodySlidingFastOverTerrainBouncesOffAWallOfTheSameShape) {
  using Space = TypeParam;
  for (const auto& shape : {box<Space>({0.2F, 0.2F, 0.2F}), scenes::ball<Space>(0.2F)}) {
    for (const float phase : phases) {
      BasicStage<Space> stage;
      stage.add_floor({.shape = profile<Space>({{-30, 0}, {-7, 0}, {-3, 0}, {0, 0}, {0, 5}}), .material = elastic});
      const double start = -10 - phase;
      const BodyId slider = stage.add({.position = {start, 0.2}}, {.shape = shape, .material = elastic});
      stage.run(20);
      must(stage.set_linear_velocity(slider, {60, 0}));
      stage.run(15);
      EXPECT_TRUE(is_near(stage.linear(slider), {-60, 0}, 0.2)) << phase;
      EXPECT_TRUE(is_near(stage.place(slider), {-0.4 - start - 15, 0.2}, 0.03)) << phase;
    }
  }
}

TYPED_TEST(Continuous, BulletsThatMeetHeadOnNeverSwapSides) {
  for (int gap = 0; gap < 50; ++gap) {
    BasicStage<TypeParam> stage(this->no_gravity);
    const double half = 0.11 + 0.073 * gap;
    const BodyId left = this->add_shot(stage, {.position = {-half, 0}, .linear_velocity = {100, 0}, .bullet = true});
    const BodyId right = this->add_shot(stage, {.position = {half, 0}, .linear_velocity = {-100, 0}, .bullet = true});
    for (int step = 0; step < 6; ++step) {
      stage.run();
      ASSERT_GT(stage.place(right).x - stage.place(left).x, 0.195) << gap;
    }
    EXPECT_EQ(stage.count(ContactEventKind::hit), 1);
  }
}

TYPED_TEST(Continuous, ABulletThatRicochetsDoesNotPassAMovingTarget) {
  using Space = TypeParam;
  BasicStage<Space> stage(this->no_gravity);
  this->add_wall(stage, 0.5, elastic);
  const BodyId plate =
      stage.add({.position = {-0.5, 0}, .linear_velocity = {0, 1}}, {.shape = box<Space>({0.01F, 5, 5})});
  const BodyId shot = this->add_shot(stage, {.linear_velocity = {200, 0}, .bullet = true}, elastic);
  for (int step = 0; step < 6; ++step) {
    stage.run();
    ASSERT_GT(stage.place(shot).x, stage.place(plate).x) << step;
  }
  EXPECT_LT(stage.linear(plate).x, 0);
}

}  // namespace
}  // namespace cairn::test
