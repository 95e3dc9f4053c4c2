// Small bodies in drums that turn or are stirred: Box3D's washer, and Box2D's tumbler, washer and spinner.
#include <array>
#include <numbers>

#include "scenes/peers.hpp"

namespace cairn::scenes {
namespace {

constexpr auto drum_speed = static_cast<float>(25 * std::numbers::pi / 180);

/// A piece of a tube about the Z axis, between two angles in degrees.
Result<Hull> make_stave(double from, double to, double inner, double outer, double half_length) {
  std::vector<Vec3> points;
  for (const double degrees : {from, to}) {
    for (const double radius : {inner, outer}) {
      const Position rim = around(radius, degrees / 360, 0);
      for (const double z : {-half_length, half_length}) points.push_back(narrow({rim.x, -rim.z, z}));
    }
  }
  return make_hull(points);
}

Result<Script> build_washer(World& world, int scale) {
  constexpr int side = 20;
  Stage stage(world);
  stage.add_ground({60, 1, 50 + 10.0F * scale});
  std::vector<ColliderDef> drum;
  const auto add_stave = [&](double from, double to, double inner) {
    drum.push_back(
        {.shape = stage.take(make_stave(from, to, inner, inner + 2, 2 + 8.0 * scale)), .user_data = iron_color});
  };
  for (int degrees = 0; degrees < 360; degrees += 10) {
    add_stave(degrees - 1, degrees + 11, 16);
    if (degrees % 90 == 0) add_stave(degrees, degrees + 10, 14);
  }
  stage.add({.kind = BodyKind::kinematic,
             .position = {0, 21, 0},
             .linear_velocity = {0.001F, -0.002F, 0},
             .angular_velocity = {0, 0, drum_speed}},
            drum);
  for (int column = 0; column < side; ++column) {
    const ColliderDef cube{.shape = Box{{0.2F, 0.2F, 0.2F}}, .user_data = gradient(column / (side - 1.0F))};
    for (int layer = 0; layer < side; ++layer) {
      for (int row = 0; row < side * scale; ++row)
        stage.add({.position = {0.8 * column - 8, 0.8 * layer + 13, 0.8 * row - 8 * scale}}, cube);
    }
  }
  return stage.finish({.quality = deepest_penetration<Space3>});
}

Result<Script2D> build_tumbler(World2D& world, int scale) {
  const int side = side_at(45, scale);
  const float half = 10.0F * side / 45;
  Stage2D stage(world);
  const BodyId stand = stage.take(world.add_body({.kind = BodyKind::fixed}));
  std::vector<ColliderDef2D> walls;
  for (const float at : {half, -half}) {
    walls.push_back({.shape = Box2D{{0.5F, half}}, .position = {at, 0}, .density = 50, .user_data = iron_color});
    walls.push_back({.shape = Box2D{{half, 0.5F}}, .position = {0, at}, .density = 50, .user_data = iron_color});
  }
  const BodyId drum = stage.add({.position = {0, half}}, walls);
  stage.join(hinge_joint<Space2>({{stand, {{0, half}}}, {drum}}, {.motor = {1e8F, drum_speed}}));
  for (int row = 0; row < side; ++row) {
    const ColliderDef2D square{
        .shape = Box2D{{0.125F, 0.125F}}, .density = 1, .user_data = gradient(row / (side - 1.0F))};
    for (int column = 0; column < side; ++column)
      stage.add({.position = {0.4 * column - 0.2 * side, 0.4 * row - 0.2 * side + half}}, square);
  }
  return stage.finish({.quality = deepest_penetration<Space2>});
}

Result<Script2D> build_washer_2d(World2D& world, int scale) {
  const int side = side_at(90, scale);
  const double radius = 16.0 * side / 90;
  const double axle = radius - 6;
  Stage2D stage(world);
  stage.take(world.add_body({.kind = BodyKind::fixed}));  // Box2D's has this too, and makes no use of it.
  std::vector<ColliderDef2D> drum;
  const auto add_stave = [&](double from, double to, double inner) {
    const std::array corners{on_circle(inner, from / 360), on_circle(inner + 2, from / 360),
                             on_circle(inner + 2, to / 360), on_circle(inner, to / 360)};
    drum.push_back({.shape = stage.take(make_polygon(corners)), .user_data = iron_color});
  };
  for (int degrees = 0; degrees < 360; degrees += 10) {
    add_stave(degrees - 1, degrees + 11, radius);
    if (degrees % 90 == 0) add_stave(degrees, degrees + 10, radius - 2);
  }
  stage.add({.kind = BodyKind::kinematic,
             .position = {0, axle},
             .linear_velocity = {0.001F, -0.002F},
             .angular_velocity = drum_speed},
            drum);
  for (int row = 0; row < side; ++row) {
    const ColliderDef2D square{.shape = Box2D{{0.1F, 0.1F}}, .density = 1, .user_data = gradient(row / (side - 1.0F))};
    for (int column = 0; column < side; ++column)
      stage.add({.position = {0.21 * column - 0.11 * side, 0.21 * row - 0.11 * side + axle}}, square);
  }
  return stage.finish({.quality = deepest_penetration<Space2>});
}

/// Its grains start deep in each other, and in the blade.
Result<Script2D> build_spinner(World2D& world, int scale) {
  constexpr float bottom = -8;
  const int columns = side_at(92, scale);
  const float radius = 40.0F * columns / 92;
  Stage2D stage(world);
  std::vector<Vec2> rim(360);
  for (int degrees = 0; degrees < 360; ++degrees) rim[degrees] = on_circle(radius, degrees / 360.0);
  const BodyId bowl = stage.add({.kind = BodyKind::fixed, .position = {0, bottom + radius}},
                                {.shape = stage.take(make_chain(rim, {.loop = true})),
                                 .material = peer_material(0.1F),
                                 .user_data = ground_color});
  const float reach = radius / 2;
  const std::array<Vec2, 4> corners{{{-0.4F, -reach}, {0.4F, -reach}, {0.4F, reach}, {-0.4F, reach}}};
  const BodyId blade = stage.add({.position = {0, bottom + reach}, .can_sleep = false},
                                 {.shape = stage.take(make_polygon(corners, {.radius = 0.2F})),
                                  .density = 1,
                                  .material = peer_material(0),
                                  .user_data = iron_color});
  stage.join(hinge_joint<Space2>({{bowl, {{0, -reach}}}, {blade}}, {.motor = {unlimited, 5}}));
  std::array<ColliderDef2D, 3> grains{{{.shape = Capsule2D{0.25F, 0.25F}, .rotation = {0, 1}, .user_data = gradient(0)},
                                       {.shape = Circle{0.35F}, .user_data = gradient(0.5F)},
                                       {.shape = Box2D{{0.35F, 0.35F}}, .user_data = gradient(1)}}};
  for (ColliderDef2D& grain : grains) {
    grain.density = 0.25F;
    grain.material = peer_material(0.1F, 0.1F);
  }
  for (int i = 0; i < 6076 * scale; ++i) {
    const int row = i / columns;
    stage.add({.position = {0.5 * (i % columns) - 0.25 * columns, bottom + radius / 4 + 0.5 * row}}, grains[i % 3]);
  }
  return stage.finish({.quality = deepest_penetration<Space2>});
}

}  // namespace

Scene washer() {
  return scalable<build_washer>(Scene{.name = "washer",
                                      .description = "8,000 cubes in a turning drum",
                                      .steps = 1000,
                                      .quality_name = "penetration_m",
                                      .world = {.gravity = round_gravity}});
}

Scene2D tumbler_2d() {
  return scalable<build_tumbler>(Scene2D{.name = "tumbler_2d",
                                         .description = "2,025 squares in a box that a motor turns",
                                         .steps = 750,
                                         .quality_name = "penetration_m",
                                         .world = {.gravity = project<Space2>(round_gravity)}});
}

Scene2D washer_2d() {
  return scalable<build_washer_2d>(Scene2D{.name = "washer_2d",
                                           .description = "8,100 squares in a turning drum",
                                           .steps = 500,
                                           .quality_name = "penetration_m",
                                           .world = {.gravity = project<Space2>(round_gravity)}});
}

Scene2D spinner_2d() {
  return scalable<build_spinner>(
      Scene2D{.name = "spinner_2d",
              .description = "A fast blade stirs 6,076 capsules, discs and squares in a ring",
              .steps = 500,
              .quality_name = "penetration_m",
              .world = {.gravity = project<Space2>(round_gravity)}});
}

}  // namespace cairn::scenes
