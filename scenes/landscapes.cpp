// Bodies that fall on wide ground: Box3D's trees100 and large_world, and Jolt's ConvexVsMesh.
#include <array>
#include <numbers>

#include "scenes/peers.hpp"

namespace cairn::scenes {
namespace {

Result<Script> build_trees(World& world, int scale) {
  constexpr int logs = 22;
  const int trees = 50 * scale;
  const int rows = 3 * trees + 50;
  Stage stage(world);
  const auto swell = [](int x, int z) { return 0.4 * sine_of_turns(x / 10.0) * sine_of_turns(z / 20.0); };
  // Its friction and the trees' average to what Box3D mixes from 0.6 and 0.9. There, the trees' rolling resistance
  // counts whole.
  stage.add({.kind = BodyKind::fixed}, {.shape = stage.take(make_sheet(150, rows, 1, Diagonal::rising, swell)),
                                        .material = {.friction = 0.57F, .rolling_resistance = 0.05F},
                                        .user_data = ground_color});
  std::vector<ColliderDef> trunk;
  double bottom = 1;
  double radius = 0.75;
  for (int log = 0; log < logs; ++log, radius *= 0.95) {
    trunk.push_back({.shape = stage.take(make_prism(6, radius, bottom - radius, bottom + 1.5 + radius)),
                     .density = 1,
                     .material = {.friction = 0.9F, .rolling_resistance = 0.05F},
                     .user_data = gradient(log / (logs - 1.0F))});
    bottom += 1.5 + 2 * radius;
  }
  for (int i = 0; i < trees; ++i) {
    const BodyId tree = stage.add({.position = {0, 1, 3.0 * i - 1.5 * trees + 5}}, trunk);
    const float spin = (i % 2 == 0 ? -0.25F : 0.25F) * (1 + static_cast<float>(i) / trees);
    stage.check(world.set_angular_velocity(tree, {0, 0, spin}));
    stage.check(world.set_linear_velocity(tree, {-spin * stage.take(world.mass_properties(tree)).center.y, 0, 0}));
  }
  return stage.finish({.quality = deepest_penetration<Space3>});
}

Result<Script> build_large_world(World& world, int scale) {
  const int side = side_at(1000, scale);
  Stage stage(world);
  for (int column = 0; column < side; ++column) {
    for (int row = 0; row < side; ++row) {
      stage.add({.kind = BodyKind::fixed, .position = {10 * column + 5 - 5.0 * side, 0, 10 * row + 5 - 5.0 * side}},
                {.shape = Box{{5, 0.25F, 5}}, .user_data = ground_color});
    }
  }
  const auto drop = [](World& now) -> Status {
    const std::uint64_t step = now.step_count();
    if (step == 0 || step > 500 || step % 5 != 0) return {};
    const auto place = [](std::uint64_t i) { return 800 * static_cast<double>(i) - 3600; };
    const std::uint64_t ball = step / 5 - 1;
    return now.add_body({.position = {place(ball % 10), 1.5, place(ball / 10)}},
                        {.shape = Sphere{}, .user_data = gradient(1)});
  };
  return stage.finish({.before_step = drop, .quality = deepest_penetration<Space3>});
}

Result<Script> build_convex_vs_mesh(World& world, int scale) {
  constexpr Material rubber{.friction = 0.5F, .restitution = 0.6F};
  const int reach = side_at(21, scale) / 2;
  const int cells = 5 * reach + 50;
  Stage stage(world);
  const auto hills = [](int x, int z) {
    return 5 * sine_of_turns(x / (4 * std::numbers::pi)) * sine_of_turns(z / (4 * std::numbers::pi) + 0.25);
  };
  stage.add({.kind = BodyKind::fixed, .position = {0, 5, 0}},
            {.shape = stage.take(make_sheet(cells, cells, 3, Diagonal::falling, hills)),
             .material = rubber,
             .user_data = ground_color});
  const std::array<Vec3, 5> spike{{{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
  const std::array<Shape, 4> shapes{Box{{0.5F, 0.75F, 1}}, Sphere{}, Capsule{0.75F, 0.5F},
                                    stage.take(make_hull(spike))};
  for (int column = -reach; column <= reach; ++column) {
    for (int layer = 0; layer < 4; ++layer) {
      for (int row = -reach; row <= reach; ++row) {
        stage.add(
            {.position = {7.5 * column, 15 + 2.0 * layer, 7.5 * row}, .damping = jolt_damping, .gyroscopic = false},
            {.shape = shapes[layer], .material = rubber, .user_data = gradient(layer / 3.0F)});
      }
    }
  }
  return stage.finish({.quality = deepest_penetration<Space3>});
}

}  // namespace

Scene trees100() {
  return scalable<build_trees>(Scene{.name = "trees100",
                                     .description = "50 trunks of 22 hulls each fall on a mesh of 60,000 triangles",
                                     .steps = 500,
                                     .quality_name = "penetration_m",
                                     .world = {.gravity = round_gravity, .settings = {.sleep_speed = 0.2F}}});
}

Scene large_world() {
  return scalable<build_large_world>(Scene{.name = "large_world",
                                           .description = "Balls are dropped one by one on a million fixed boxes",
                                           .steps = 500,
                                           .quality_name = "penetration_m",
                                           .world = {.gravity = round_gravity}});
}

Scene convex_vs_mesh() {
  return scalable<build_convex_vs_mesh>(Scene{.name = "convex_vs_mesh",
                                              .description = "1,764 shapes bounce on a mesh of 20,000 triangles",
                                              .steps = 500,
                                              .quality_name = "penetration_m",
                                              .world = {.settings = {.sleep_speed = 0.03F}}});
}

}  // namespace cairn::scenes
