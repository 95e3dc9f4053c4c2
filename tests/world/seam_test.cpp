// Bodies slide over the joins between separate colliders, and are still stopped by real steps and walls.
#include "support/spaces.hpp"
#include "world/stage.hpp"
#include "world/terrain.hpp"

namespace cairn::test {
namespace {

constexpr Material frictionless{.friction = 0};

template <class Space>
struct Seams : testing::Test {
  using Shape = typename Space::Shape;

  static std::vector<Shape> riders() {
    return {box<Space>({0.4F, 0.4F, 0.4F}), scenes::ball<Space>(0.4F),
            choose<Space>(Capsule{0.1F, 0.3F}, Capsule2D{0.1F, 0.3F})};
  }

  static BasicBodyDef<Space> upright(BasicBodyDef<Space> body) {
    body.locks =
        choose<Space>(AxisLocks{.angular_x = true, .angular_y = true, .angular_z = true}, AxisLocks2D{.angular = true});
    return body;
  }

  /// The rider settles, and then slides at 4.7 m/s for 3 s.
  static void expect_smooth_ride(BasicStage<Space>& stage, const BasicBodyDef<Space>& body, const Shape& shape) {
    const BodyId rider = stage.add(body, {.shape = shape, .material = frictionless});
    stage.run(25);
    must(stage.set_linear_velocity(rider, {4.7F, 0}));
    for (int step = 0; step < 180; ++step) {
      stage.run();
      ASSERT_LT(std::abs(stage.linear(rider).y), 0.02) << "step " << step << ", shape " << shape.index();
    }
    EXPECT_NEAR(stage.place(rider).x - body.position.x, 14.1, 0.141) << "shape " << shape.index();
  }

  /// `build(stage)` makes ground that is level at zero from x = 0 to 20.
  template <class Build>
  static void expect_no_seams(Build build) {
    for (const float phase : phases) {
      const BasicBodyDef<Space> body{.position = {1 + 0.5 * phase, 0.4}};
      for (const Shape& shape : riders()) {
        BasicStage<Space> stage;
        build(stage);
        expect_smooth_ride(stage, upright(body), shape);
      }
      BasicStage<Space> stage;
      build(stage);
      expect_smooth_ride(stage, body, riders()[0]);
    }
  }

  static std::vector<BasicColliderDef<Space>> tiles() {
    std::vector<BasicColliderDef<Space>> row(30, cube<Space>(frictionless));
    for (std::size_t i = 0; i < row.size(); ++i) row[i].position = {static_cast<float>(i), -0.5F};
    return row;
  }
};
TYPED_TEST_SUITE(Seams, Spaces);

TYPED_TEST(Seams, BetweenFixedBodies) {
  this->expect_no_seams([&](auto& stage) {
    for (int i = 0; i < 30; ++i)
      stage.add({.kind = BodyKind::fixed, .position = {1.0 * i, -0.5}}, cube<TypeParam>(frictionless));
  });
}

TYPED_TEST(Seams, BetweenThePartsOfOneBody) {
  for (const BodyKind kind : {BodyKind::fixed, BodyKind::dynamic}) {
    this->expect_no_seams([&](auto& stage) {
      stage.add({.kind = BodyKind::fixed, .position = {0, -1}}, ground<TypeParam>());
      must(stage.add_body({.kind = kind, .mass = {.mass = 30000}}, this->tiles()));
    });
  }
}

TYPED_TEST(Seams, BetweenChunksOfTerrain) {
  using Space = TypeParam;
  this->expect_no_seams([&](auto& stage) {
    for (int i = 0; i < 10; ++i) {
      const std::array<float, 9> heights{};
      stage.add({.kind = BodyKind::fixed, .position = project<Space>(Position{2.0 * i, 0, -0.7})},
                {.shape = choose<Space>(must(make_height_field(heights, 3)), profile<Space2>({{0, 0}, {1, 0}, {2, 0}})),
                 .material = frictionless});
    }
  });
}

TYPED_TEST(Seams, ACompoundSlidesOverAPost) {
  for (const float phase : phases) {
    BasicStage<TypeParam> stage;
    for (const double x : {12.0, 24.0})
      stage.add({.kind = BodyKind::fixed, .position = {x, -1.5}}, cube<TypeParam>(frictionless));
    const BodyId sledge = must(stage.add_body({.position = {phase, 0}}, this->tiles()));
    stage.run(25);
    must(stage.set_linear_velocity(sledge, {4.7F, 0}));
    stage.run(90);
    EXPECT_TRUE(is_near(stage.linear(sledge), {4.7F, 0}, 0.02)) << phase;
  }
}

TYPED_TEST(Seams, ABodyOfTwoThousandPartsLandsOnLooseCubesAndSleeps) {
  using Space = TypeParam;
  for (const int cubes : {3, 50}) {
    BasicStage<Space> stage;
    stage.add_floor();
    for (int i = 0; i < cubes; ++i) {
      stage.add({.position = {(i + 0.5) * 60 / cubes - 30, 0.5}, .asleep = true}, {.shape = cube<Space>().shape});
    }
    std::vector<BasicColliderDef<Space>> parts(2000, {.shape = box<Space>({0.15F, 0.05F, 0.15F}), .density = 10});
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const std::size_t row = i / 200;
      parts[i].position = {0.3F * static_cast<float>(i % 200) - 29.85F, 0.1F * static_cast<float>(row) + 0.05F};
    }
    const BodyId wall = must(stage.add_body({.position = {0, 2}}, parts));
    EXPECT_TRUE(stage.sleeps_within(3));
    EXPECT_NEAR(stage.place(wall).y, 1, 0.002);
    EXPECT_TRUE(is_near(stage.place(wall), {0, 1}, 0.01));
  }
}

TYPED_TEST(Seams, AStepOfTwoCentimetresStillStopsABox) {
  for (const float phase : phases) {
    BasicStage<TypeParam> stage;
    stage.add_floor(ground<TypeParam>(frictionless));
    stage.add({.kind = BodyKind::fixed, .position = {3, -0.48}}, cube<TypeParam>(frictionless));
    const BodyId rider = stage.add(this->upright({.position = {phase, 0.5}, .linear_velocity = {4.7F, 0}}),
                                   cube<TypeParam>(frictionless));
    stage.run(60);
    EXPECT_TRUE(is_near(stage.place(rider), {2, 0.5}, 0.005)) << phase;
  }
}

TYPED_TEST(Seams, ABoxMountsARampThatIsFlushWithTheFloor) {
  using Space = TypeParam;
  for (const float angle : {2 * degree, 20 * degree}) {
    for (const float phase : phases) {
      BasicStage<Space> stage;
      stage.add_floor(ground<Space>(frictionless));
      stage.add({.kind = BodyKind::fixed,
                 .position = {3, 0},
                 .rotation = turned(typename Space::Rotation{}, project_spin<Space>({0, 0, angle}))},
                {.shape = box<Space>({5, 0.5F, 5}), .position = {5, -0.5F}, .material = frictionless});
      const BodyId rider = stage.add(this->upright({.position = {phase, 0.5}}), cube<Space>(frictionless));
      stage.run(20);
      must(stage.set_linear_velocity(rider, {4.7F, 0}));
      stage.run(45);
      // It keeps the part of its velocity that lies along the ramp.
      const double energy = 0.5 * length_squared(stage.linear(rider)) + g * (stage.place(rider).y - 0.5);
      EXPECT_NEAR(energy, 0.5 * square(4.7F * std::cos(angle)), 0.2) << angle << ' ' << phase;
      EXPECT_GT(stage.place(rider).x, 3);
    }
  }
}

}  // namespace
}  // namespace cairn::test
