// Height fields, materials by triangle and decomposed bodies in a world.
#include <cmath>

#include "cairn/decomposition.hpp"
#include "support/models.hpp"
#include "world/stage.hpp"

namespace cairn::test {
namespace {

constexpr std::uint32_t side = 41;

/// 20 m square, from the origin along X and Z.
HeightField level_field(const HeightFieldOptions& options = {}) {
  return {must(make_height_field(std::vector<float>(std::size_t{side} * side), side, options)).geometry,
          {0.5F, 1, 0.5F}};
}

std::vector<ColliderDef> parts_of(const Triangles& model, std::size_t most) {
  std::vector<Hull> hulls(most);
  hulls.resize(must(decompose(model.mesh(), hulls, {.tolerance = 0.03F})));
  std::vector<ColliderDef> parts;
  parts.reserve(hulls.size());
  for (const Hull& hull : hulls) parts.push_back({.shape = hull});
  return parts;
}

/// `floor` is slippery and level at zero, for 20 m along X and from 4 to 8 m along Z.
void expect_smooth_slides(const Shape& floor) {
  for (const Shape& shape : std::array<Shape, 4>{Box{}, Sphere{}, Capsule{0.25F, 0.25F}, Cylinder{}}) {
    for (const float phase : {0.0F, 0.29F, 0.67F}) {
      Stage stage;
      stage.add_floor({.shape = floor, .material = {.friction = 0}});
      const BodyId body = stage.add({.position = {2 + phase, 0.5, 5}}, {.shape = shape, .material = {.friction = 0}});
      stage.run(20);
      must(stage.set_linear_velocity(body, {4.7F, 0, phase}));
      float bump = 0;
      for (int step = 0; step < 180; ++step) {
        stage.run();
        bump = max(bump, abs(stage.linear(body).y));
      }
      EXPECT_LT(bump, 0.02F) << "shape " << shape.index() << " at " << phase;
      EXPECT_NEAR(stage.place(body).x - 2 - phase, 14.1, 0.02) << "shape " << shape.index() << " at " << phase;
    }
  }
}

TEST(OnAHeightField, BodiesSlideOverCellsTilesAndMaterialsWithoutABump) {
  const std::array<Material, 2> ice{{{.friction = 0}, {.friction = 0, .id = 1}}};
  std::vector<std::uint8_t> stripes(std::size_t{2} * 40 * 40);
  for (std::size_t i = 0; i < stripes.size(); ++i) stripes[i] = i / 7 % 2;
  expect_smooth_slides(level_field({ice, stripes}));
}

TEST(OnLevelArt, BodiesSlideOverFlushBlocksOfOneMesh) {
  Triangles blocks;
  for (int i = 0; i < 20 * 4; ++i) {
    const int row = i / 20;
    add_box(blocks, {static_cast<float>(i % 20) + 0.5F, -0.5F, static_cast<float>(row) + 4.5F}, {0.5F, 0.5F, 0.5F});
  }
  expect_smooth_slides(blocks.mesh());
}

TEST(OnLevelArt, BodiesSlideOverJunctionsThatShareNoVertex) {
  Triangles strips;
  Triangles planks;
  for (int i = 0; i < 20; ++i) {
    const auto x = static_cast<float>(i);
    const float reach = 9 + x;
    strips.add({x, 0, -reach}, {x, 0, reach}, {x + 1, 0, reach});
    strips.add({x, 0, -reach}, {x + 1, 0, reach}, {x + 1, 0, -reach});
    add_box(planks, {x + 0.5F, -0.5F, 0}, {0.5F, 0.5F, reach});
  }
  expect_smooth_slides(strips.mesh());
  expect_smooth_slides(planks.mesh());
}

TEST(OnLevelArt, ARampThatStandsOnAFloorTurnsABallByItsSlopeAlone) {
  Triangles level = flat_terrain(1, 40);
  level.add({3, 0, -2}, {3, 0, 2}, {19, 1.6F, 0});
  for (const float phase : phases) {
    Stage stage;
    stage.add_floor({.shape = level.mesh(), .material = {.friction = 0}});
    const BodyId body =
        stage.add({.position = {phase * 8 * dt, 0.5, 0}, .linear_velocity = {8, 0, 0}}, ball({.friction = 0}));
    for (int step = 0; step < 40; ++step) {
      stage.run();
      ASSERT_LT(stage.linear(body).y, 0.11F * 8) << phase;
    }
    EXPECT_GT(stage.place(body).y, 0.7);
  }
}

TEST(OnAHeightField, EachTriangleHasItsOwnFriction) {
  const std::array<Material, 2> materials{{{.friction = 0, .friction_combine = Combine::minimum}, {.friction = 0.6F}}};
  const HeightField field =
      must(with_triangle_materials(level_field({materials}), {20, 0, 20, 40}, std::vector<std::uint8_t>(1600, 1)));
  Stage stage;
  stage.add_floor({.shape = field});
  const BodyId box =
      stage.add({.position = {2, 0.1, 5}, .linear_velocity = {5, 0, 0}}, {.shape = Box{{0.25F, 0.1F, 0.25F}}});
  stage.run(60);
  EXPECT_NEAR(stage.linear(box).x, 5, 0.01);
  ASSERT_TRUE(stage.sleeps_within(3));
  EXPECT_NEAR(stage.place(box).x, 10 + 25 / (2 * 0.6 * g), 0.15);
}

TEST(OnAHeightField, EditsWakeWhatTheyMoveAndRollBack) {
  const HeightField field = level_field();
  Stage stage;
  const ColliderId ground = stage.first_collider(stage.add_floor({.shape = field}));
  const BodyId lowered = stage.add({.position = {5, 0.5, 5}});
  const BodyId raised = stage.add({.position = {10, 0.5, 10}});
  const BodyId dropped = stage.add({.position = {15, 0.5, 15}});
  ASSERT_TRUE(stage.sleeps_within(2));
  const std::uint64_t before = stage.hash();
  const auto checkpoint = must(stage.checkpoint());

  HeightField edited = must(with_heights(field, {7, 7, 7, 7}, std::vector(49, -1.0F)));
  edited = must(with_heights(edited, {17, 17, 7, 7}, std::vector(49, 0.2F)));
  edited = must(with_triangle_materials(edited, {28, 28, 4, 4}, std::vector(32, HeightField::hole)));
  must(stage.set_shape(ground, edited));
  stage.run(120);
  EXPECT_NEAR(stage.place(lowered).y, -0.5, 0.01);
  EXPECT_NEAR(stage.place(raised).y, 0.7, 0.01);
  EXPECT_NEAR(stage.linear(dropped).y, -2 * g, 0.01);
  must(stage.restore(checkpoint));
  EXPECT_EQ(stage.hash(), before);
}

TEST(OnAHeightField, GravityAlongXHoldsABoxToAWall) {
  Stage stage({.gravity = {-g, 0, 0}});
  stage.add_floor({.shape = level_field(), .rotation = turn_about({0, 0, 1}, -pi / 2)});
  const BodyId box = stage.add({.position = {2, -5, 5}});
  ASSERT_TRUE(stage.sleeps_within(3));
  EXPECT_TRUE(is_near(stage.place(box), {0.5, -5, 5}, 0.01));
}

TEST(Decomposed, ATorusKnotSettlesAndSleeps) {
  const Triangles knot = torus_knot(100, 10);
  const std::vector<ColliderDef> parts = parts_of(knot, 32);
  for (const float tilt : {0.0F, 0.7F, 1.5F}) {
    Stage stage;
    stage.add_floor();
    const BodyId body =
        must(stage.add_body({.position = {0, 3, 0}, .rotation = turn_about({0.6F, 0, 0.8F}, tilt)}, parts));
    ASSERT_TRUE(stage.sleeps_within(15)) << tilt;
    double lowest = 1;
    for (const Vec3& vertex : knot.vertices) {
      lowest = min(lowest, stage.place(body).y + rotate(must(stage.pose(body)).rotation, vertex).y);
    }
    EXPECT_NEAR(lowest, 0, 0.02) << tilt;
  }
}

TEST(Decomposed, ACupHoldsABall) {
  for (const auto& [model, floor] : {std::pair{cup(), 0.05}, {lathe({{0, 0}, {0.5F, 0}, {0.5F, 1}}, 48), 0.0}}) {
    Stage stage;
    stage.add_floor();
    const BodyId mug = must(stage.add_body({.position = {0, 0.01, 0}, .mass = {.mass = 2}}, parts_of(model, 32)));
    const BodyId ball = stage.add({.position = {0.1, 2, 0.05}},
                                  {.shape = Sphere{0.2F}, .density = 10, .material = {.rolling_resistance = 0.05F}});
    ASSERT_TRUE(stage.sleeps_within(10));
    const Position offset = stage.place(ball) - stage.place(mug);
    EXPECT_NEAR(offset.y, floor + 0.2, 0.03);
    EXPECT_LT(std::hypot(offset.x, offset.z), 0.3);
  }
}

}  // namespace
}  // namespace cairn::test
