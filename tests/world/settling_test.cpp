// What has come to rest sleeps, and rocking gains no energy.
#include "support/random.hpp"
#include "world/stage.hpp"

namespace cairn::test {
namespace {

Shape prism(int sides) {
  std::vector<Vec3> points;
  for (int i = 0; i < sides; ++i) {
    const float angle = 2 * pi * static_cast<float>(i) / static_cast<float>(sides);
    for (const float y : {-0.2F, 0.2F}) points.push_back({0.6F * std::cos(angle), y, 0.6F * std::sin(angle)});
  }
  return must(make_hull(points));
}

TEST(Settling, FlatFacesSleepOnUnevenGround) {
  constexpr std::uint32_t samples = 61;
  const std::vector<Shape> shapes{Box{{1.2F, 0.03F, 0.3F}}, prism(24), Cylinder{0.25F, 0.5F}, Cone{0.3F, 0.5F}};
  Random random(1);
  for (const float cell : {0.1F, 0.25F, 0.6F}) {
    for (const float roughness : {0.005F, 0.02F, 0.06F}) {
      for (std::size_t trial = 0; trial < 3 * shapes.size(); ++trial) {
        std::vector<float> heights(std::size_t{samples} * samples);
        for (float& height : heights) height = random.between(-roughness, roughness);
        Stage stage;
        stage.add_floor({.shape = HeightField{must(make_height_field(heights, samples)).geometry, {cell, cell, cell}},
                         .position = {-30 * cell, 0, -30 * cell}});
        stage.add({.position = {0, 0.5, 0}, .rotation = turn_about({0, 1, 0}, random.between(0, 7))},
                  {.shape = shapes[trial % shapes.size()]});
        EXPECT_TRUE(stage.sleeps_within(10)) << cell << ' ' << roughness << ' ' << trial;
      }
    }
  }
}

TEST(Settling, HeapsOfCylindersAndConesSleep) {
  for (std::uint32_t seed = 0; seed < 5; ++seed) {
    Random random(seed);
    Stage stage;
    stage.add_floor();
    for (const float side : {-1.7F, 1.7F}) {
      stage.add_floor({.shape = Box{{0.5F, 5, 3}}, .position = {side, 5, 0}});
      stage.add_floor({.shape = Box{{3, 5, 0.5F}}, .position = {0, 5, side}});
    }
    for (int i = 0; i < 60; ++i) {
      const int layer = i / 4;
      const float half_height = random.between(0.2F, 0.35F);
      const float radius = random.between(0.15F, 0.3F);
      stage.add({.position = {i % 2 - 0.5, 0.5 + layer, i % 4 < 2 ? -0.5 : 0.5}, .rotation = random.rotation()},
                {.shape = i % 3 == 0 ? Shape(Cylinder{half_height, radius}) : Shape(Cone{half_height, radius})});
    }
    EXPECT_TRUE(stage.sleeps_within(40)) << seed;
  }
}

TEST(Settling, ARimThatIsPressedIntoTheFootOfAWallIsNotWedgedUnderIt) {
  Stage stage({.gravity = {60, -60, 0}});
  stage.add_floor({.shape = Plane{}, .material = {.friction = 0}});
  stage.add_floor({.shape = Box{{0.5F, 1, 3}}, .position = {0.8F, 1, 0}, .material = {.friction = 0}});
  const BodyId cone = stage.add({.position = {0, 0.099, 0}}, {.shape = Cone{0.1F, 0.3F}});
  stage.run(25);
  float on_floor = 0;
  for (const ContactPoint& point : stage.contact_points(cone)) on_floor += point.normal.y > 0.99F ? point.force : 0;
  EXPECT_NEAR(on_floor / must(stage.mass_properties(cone)).mass, 60, 3);
}

TEST(Settling, ARodThatLandsFlatOnItsEndStaysThere) {
  for (const float radius : {0.1F, 0.05F, 0.015F}) {
    for (const Shape& shape : {Shape(Box{{radius, 0.5F, radius}}), Shape(Cylinder{0.5F, radius})}) {
      for (const float phase : phases) {
        Stage stage;
        stage.add_floor();
        const BodyId rod =
            stage.add({.position = {0, 0.55 + 8 * dt * phase, 0}, .linear_velocity = {0, -8, 0}}, {.shape = shape});
        stage.run(3);
        EXPECT_LT(length(stage.linear(rod)) + 0.5F * length(stage.angular(rod)), 0.05) << radius << ' ' << phase;
      }
    }
  }
}

template <class Space>
using Rocking = InSpace<Space>;
TYPED_TEST_SUITE(Rocking, Spaces);

TYPED_TEST(Rocking, OfARolyPolyGoesOnAndNeverGrows) {
  using Space = TypeParam;
  for (const float angle : {0.1F, 0.5F, 1.0F}) {
    BasicStage<Space> stage;
    stage.add_floor();
    const typename Space::Vector weight{0, -0.2F};
    const BodyId toy =
        stage.add({.position = {0, 0.5}, .rotation = turn_by<Space>(angle), .mass = {.center = weight}}, ball<Space>());
    const auto highest_lift = [&](int steps) {
      float highest = 0;
      for (int step = 0; step < steps; ++step) {
        stage.run();
        highest = std::max(highest, rotate(must(stage.pose(toy)).rotation, weight).y - weight.y);
      }
      return highest / (0.2F * (1 - std::cos(angle)));
    };
    EXPECT_LT(highest_lift(600), 1.01) << angle;
    EXPECT_GT(highest_lift(150), 0.7) << angle;
  }
}

}  // namespace
}  // namespace cairn::test
