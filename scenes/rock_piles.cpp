// Thousands of hulls that fall into heaps: Box3D's benchmarks of these names.
#include <array>
#include <numbers>

#include "scenes/peers.hpp"

namespace cairn::scenes {
namespace {

/// 32 points at random on a sphere. The generator and its seed are those of Pierre Terdiman's PEEL.
Result<Hull> make_boulder(float radius) {
  std::uint32_t state = 42;
  const auto draw = [&] {
    state = 2147001325U * state + 715136305U;
    return static_cast<float>(state % 65536) / 65535 - 0.5F;
  };
  std::vector<Vec3> points;
  while (points.size() < 32) {
    const Vec3 p{draw(), draw(), draw()};
    const float reach = std::sqrt(p.x * p.x + p.y * p.y + p.z * p.z);
    if (reach <= 0.5F) points.push_back({radius * p.x / reach, radius * p.y / reach, radius * p.z / reach});
  }
  return make_hull(points);
}

/// Ten points of a Fibonacci spiral about the Z axis.
Result<Hull> make_rock(double radius) {
  std::array<Vec3, 10> points;
  for (int i = 0; i < 10; ++i) {
    const double z = 0.9 - 0.2 * i;
    const Position rim = around(radius * std::sqrt(1 - z * z), i / std::numbers::phi, radius * z);
    points[i] = narrow({rim.x, -rim.z, rim.y});
  }
  return make_hull(points);
}

Result<Script> build_convex_pile(World& world, int scale) {
  constexpr int layers = 80;
  const int side = side_at(8, scale);
  Stage stage(world);
  stage.add_ground({250.0F * side / 8, 1, 250.0F * side / 8});
  ColliderDef boulder{.shape = stage.take(make_boulder(2))};
  for (int layer = 0; layer < layers; ++layer) {
    boulder.user_data = gradient(static_cast<float>(layer) / (layers - 1));
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column)
        stage.add({.position = {4.0 * column - 2 * side, 2 + 4.0 * layer, 4.0 * row - 2 * side}}, boulder);
    }
  }
  return stage.finish({.quality = deepest_penetration<Space3>});
}

void add_yard(Stage& stage, float half_width) {
  std::vector<ColliderDef> parts{{.shape = Box{{half_width + 70, 1, half_width + 70}}}};
  for (const float at : {-half_width, half_width}) {
    parts.push_back({.shape = Box{{1, 8, half_width}}, .position = {at, 8, 0}});
    parts.push_back({.shape = Box{{half_width, 8, 1}}, .position = {0, 8, at}});
  }
  for (ColliderDef& part : parts) part.user_data = ground_color;
  stage.add({.kind = BodyKind::fixed, .position = {0, -1, 0}}, parts);
}

Result<Script> build_junkyard(World& world, int scale) {
  constexpr int layers = 24;
  const int side = side_at(21, scale);
  const double edge = 2.0 * (side - 1);
  Stage stage(world);
  add_yard(stage, static_cast<float>(edge + 10));
  ColliderDef rock{.shape = stage.take(make_rock(1.5))};
  for (int layer = 0; layer < layers; ++layer) {
    rock.user_data = gradient(static_cast<float>(layer) / (layers - 1));
    for (int column = 0; column < side; ++column) {
      for (int row = 0; row < side; ++row)
        stage.add({.position = {4 * column - edge, 25 + 4.0 * layer, 4 * row - edge}}, rock);
    }
  }
  const BodyId pusher = stage.add({.kind = BodyKind::kinematic, .position = {35, 0, 0}},
                                  {.shape = stage.take(make_prism(16, 4, 0, 24)), .user_data = iron_color});
  const auto go_round = [pusher](World& now) {
    return now.move_to(pusher, {around(35, static_cast<double>(now.step_count() + 1) / 3600, 0)});
  };
  return stage.finish({.before_step = go_round, .quality = deepest_penetration<Space3>});
}

}  // namespace

Scene convex_pile() {
  return scalable<build_convex_pile>(Scene{.name = "convex_pile",
                                           .description = "A tower of 5,120 hulls of 32 points falls into a heap",
                                           .steps = 500,
                                           .quality_name = "penetration_m",
                                           .world = {.gravity = round_gravity}});
}

Scene junkyard() {
  return scalable<build_junkyard>(Scene{.name = "junkyard",
                                        .description = "10,584 rocks fall into a yard, where a pillar ploughs them",
                                        .steps = 500,
                                        .quality_name = "penetration_m",
                                        .world = {.gravity = round_gravity}});
}

}  // namespace cairn::scenes
