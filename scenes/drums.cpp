// Small boxes in turning drums: Box3D's washer and Box2D's tumbler.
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

}  // namespace cairn::scenes
