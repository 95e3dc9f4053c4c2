// Thousands of polygons that are heaped up or scattered: Box2D's compounds, junkyard and smash.
#include <array>
#include <numbers>

#include "scenes/peers.hpp"

namespace cairn::scenes {
namespace {

/// A floor and two walls, of tiles that lie a metre apart and overlap a little.
std::vector<ColliderDef2D> tiled_bin(int half_width, int height) {
  std::vector<ColliderDef2D> tiles;
  const auto lay = [&](Vec2 half_extents, int x, int y) {
    tiles.push_back({.shape = Box2D{half_extents},
                     .position = {static_cast<float>(x), static_cast<float>(y)},
                     .material = peer_material(0.6F),
                     .user_data = ground_color});
  };
  for (int x = -half_width; x <= half_width; ++x) lay({0.55F, 0.5F}, x, 0);
  for (const int x : {-half_width, half_width}) {
    for (int y = 1; y <= height; ++y) lay({0.5F, 0.55F}, x, y);
  }
  return tiles;
}

Result<Script2D> build_compounds(World2D& world, int scale) {
  constexpr int layers = 150;
  const int columns = 20 * scale;
  Stage2D stage(world);
  std::vector<ColliderDef2D> bin = tiled_bin(2 * columns, 100);
  bin.push_back({.shape = Segment2D{{-40.0F * columns, -80}, {40.0F * columns, -80}},
                 .material = peer_material(0.6F),
                 .user_data = ground_color});
  stage.add({.kind = BodyKind::fixed}, bin);
  std::vector<ColliderDef2D> wings;
  for (const float way : {-1.0F, 1.0F}) {
    const std::array<Vec2, 3> corners{{{way, 0}, {-0.5F * way, 1}, {0, 2}}};
    wings.push_back({.shape = stage.take(make_polygon(corners)), .density = 1, .material = peer_material(0.5F)});
  }
  for (int column = 0; column < columns; ++column) {
    for (int layer = 0; layer < layers; ++layer) {
      for (ColliderDef2D& wing : wings) wing.user_data = gradient(layer / (layers - 1.0F));
      const double stagger = layer % 2 == 0 ? 0.25 : -0.25;
      stage.add({.position = {2 * column + 1 - columns + stagger, 5.575 + 2.25 * layer}}, wings);
    }
  }
  return stage.finish({.quality = deepest_penetration<Space2>});
}

Result<Script2D> build_junkyard_2d(World2D& world, int scale) {
  constexpr int layers = 40;
  const int columns = 200 * scale;
  Stage2D stage(world);
  stage.add({.kind = BodyKind::fixed}, tiled_bin(80 * scale, 50));
  std::array<Vec2, 5> corners;
  for (int i = 0; i < 5; ++i) corners[i] = on_circle(0.25, i / std::numbers::phi);
  ColliderDef2D chip{.shape = stage.take(make_polygon(corners)), .density = 1, .material = peer_material(0.6F)};
  for (int column = 0; column < columns; ++column) {
    for (int layer = 0; layer < layers; ++layer) {
      chip.user_data = gradient(layer / (layers - 1.0F));
      const double stagger = layer % 2 == 0 ? -0.1 : 0.1;
      stage.add({.position = {0.75 * column - 0.375 * columns + stagger, 15.0 + layer}}, chip);
    }
  }
  const BodyId plough =
      stage.add({.kind = BodyKind::kinematic},
                {.shape = Box2D{{2, 4}}, .position = {0, 4}, .material = peer_material(0.6F), .user_data = iron_color});
  const auto to_and_fro = [plough](World2D& now) {
    const double radians = static_cast<double>(now.step_count()) / 300;
    return now.move_to(plough, {{60 * sine_of_radians(radians), 0}});
  };
  return stage.finish({.before_step = to_and_fro, .quality = deepest_penetration<Space2>});
}

Result<Script2D> build_smash(World2D& world, int scale) {
  const int columns = side_at(120, scale);
  const int rows = side_at(80, scale);
  const float half = rows / 20.0F;
  Stage2D stage(world);
  stage.add({.position = {-16 - half, 0}, .linear_velocity = {40, 0}},
            {.shape = Box2D{{half, half}}, .density = 8, .user_data = iron_color});
  for (int column = 0; column < columns; ++column) {
    const ColliderDef2D square{
        .shape = Box2D{{0.2F, 0.2F}}, .density = 1, .user_data = gradient(column / (columns - 1.0F))};
    for (int row = 0; row < rows; ++row)
      stage.add({.position = {30 + 0.4 * column, 0.4 * row - 0.2 * rows}, .asleep = true}, square);
  }
  return stage.finish({.quality = deepest_penetration<Space2>});
}

}  // namespace

Scene2D compounds_2d() {
  return scalable<build_compounds>(Scene2D{.name = "compounds_2d",
                                           .description = "3,000 bodies of two triangles each fall into a bin",
                                           .steps = 500,
                                           .quality_name = "penetration_m",
                                           .world = {.gravity = project<Space2>(round_gravity)}});
}

Scene2D junkyard_2d() {
  return scalable<build_junkyard_2d>(
      Scene2D{.name = "junkyard_2d",
              .description = "8,000 pentagons fall into a bin, where a block ploughs them",
              .steps = 800,
              .quality_name = "penetration_m",
              .world = {.gravity = project<Space2>(round_gravity)}});
}

Scene2D smash_2d() {
  return scalable<build_smash>(
      Scene2D{.name = "smash_2d",
              .description = "A heavy block flies into 9,600 sleeping squares, without gravity",
              .steps = 300,
              .quality_name = "penetration_m",
              .world = {.gravity = {0, 0}}});
}

}  // namespace cairn::scenes
