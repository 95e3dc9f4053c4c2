// Bodies that fall on wide ground: Box3D's trees and large_world, and Jolt's ConvexVsMesh and LargeMesh.
#include <array>
#include <memory>
#include <numbers>

#include "scenes/peers.hpp"

namespace cairn::scenes {
namespace {

/// The ground has `Fineness` cells to a metre.
template <int Fineness>
Result<Script> build_trees(World& world, int scale) {
  constexpr int logs = 22;
  const int trees = 50 * scale;
  const int rows = Fineness * (3 * trees + 50);
  Stage stage(world);
  const auto swell = [](int x, int z) {
    return 0.4 * sine_of_turns(x / (10.0 * Fineness)) * sine_of_turns(z / (20.0 * Fineness));
  };
  const Mesh ground = stage.take(make_sheet(150 * Fineness, rows, 1.0 / Fineness, Diagonal::rising, swell));
  // Its friction and the trees' average to what Box3D mixes from 0.6 and 0.9. There, the trees' rolling resistance
  // counts whole.
  stage.add({.kind = BodyKind::fixed},
            {.shape = ground, .material = {.friction = 0.57F, .rolling_resistance = 0.05F}, .user_data = ground_color});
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
  // The quality figure reads only these. A pass over the boxes would empty the caches, and slow the next step.
  const auto balls = std::make_shared<std::array<BodyId, 100>>();
  const auto drop = [balls](World& now) -> Status {
    const std::uint64_t step = now.step_count();
    if (step == 0 || step > 500 || step % 5 != 0) return {};
    const auto place = [](std::uint64_t i) { return 800 * static_cast<double>(i) - 3600; };
    const std::uint64_t ball = step / 5 - 1;
    Stage sky(now);
    (*balls)[ball] =
        sky.add({.position = {place(ball % 10), 1.5, place(ball / 10)}}, {.shape = Sphere{}, .user_data = gradient(1)});
    return sky.status();
  };
  const auto overlap = [balls](const World& now) { return deepest_penetration_of(now, *balls); };
  return stage.finish({.before_step = drop, .quality = overlap});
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

/// Jolt stretches its hills over ever more cells, 500 at a time, until a mesh cannot hold them. This is the last size
/// that one of Cairn's can. All is 50 m higher here, so that nothing in a valley counts as lost.
Result<Script> build_large_mesh(World& world, int scale) {
  constexpr Material rubber{.friction = 0.5F, .restitution = 0.6F};
  constexpr int cells = 2500;
  constexpr int layers = 10;
  const int reach = side_at(21, scale) / 2;
  Stage stage(world);
  std::vector<Vec2> waves(cells + 1);
  for (int i = 0; i <= cells; ++i) waves[i] = on_circle(1, i / (100 * std::numbers::pi));
  const auto hills = [&](int x, int z) { return 50.0 * waves[x].y * waves[z].x; };
  stage.add({.kind = BodyKind::fixed, .position = {0, 50, 0}},
            {.shape = stage.take(make_sheet(cells, cells, 1, Diagonal::falling, hills)),
             .material = rubber,
             .user_data = ground_color});
  for (int column = -reach; column <= reach; ++column) {
    for (int layer = 0; layer < layers; ++layer) {
      const ColliderDef brick{
          .shape = Box{{0.5F, 0.75F, 1}}, .material = rubber, .user_data = gradient(layer / (layers - 1.0F))};
      for (int row = -reach; row <= reach; ++row) {
        stage.add(
            {.position = {7.5 * column, 105 + 2.0 * layer, 7.5 * row}, .damping = jolt_damping, .gyroscopic = false},
            brick);
      }
    }
  }
  return stage.finish({.quality = deepest_penetration<Space3>});
}

template <int Fineness>
Scene trees_scene(std::string_view name, std::string_view description) {
  return scalable<build_trees<Fineness>>(Scene{.name = name,
                                               .description = description,
                                               .steps = 500,
                                               .quality_name = "penetration_m",
                                               .world = {.gravity = round_gravity, .settings = {.sleep_speed = 0.2F}}});
}

}  // namespace

Scene trees100() { return trees_scene<1>("trees100", "50 trunks of 22 hulls each fall on a mesh of 60,000 triangles"); }

Scene trees50() { return trees_scene<2>("trees50", "50 trunks of 22 hulls each fall on a mesh of 240,000 triangles"); }

Scene trees25() { return trees_scene<4>("trees25", "50 trunks of 22 hulls each fall on a mesh of 960,000 triangles"); }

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

Scene large_mesh() {
  return scalable<build_large_mesh>(Scene{.name = "large_mesh",
                                          .description = "4,410 boxes bounce on a mesh of 12.5 million triangles",
                                          .steps = 500,
                                          .quality_name = "penetration_m",
                                          .world = {.settings = {.sleep_speed = 0.03F}}});
}

}  // namespace cairn::scenes
