// Characters that run from goal to goal over hills, stairs, boxes and each other: Jolt's CharacterVirtual.
#include <algorithm>
#include <numbers>

#include "scenes/peers.hpp"

namespace cairn::scenes {
namespace {

constexpr CharacterDef runner_def{.height = 1.95F,
                                  .radius = 0.3F,
                                  .max_slope = static_cast<float>(50 * std::numbers::pi / 180),
                                  .step_height = 0.4F,
                                  .snap_distance = 0.5F,
                                  .max_push_force = 100};

/// The FNV-1a hash of its eight bytes, lowest first. With it, the runners choose the goals that Jolt's do.
std::uint64_t scrambled(std::uint64_t number) {
  std::uint64_t hash = 14695981039346656037U;
  for (int shift = 0; shift < 64; shift += 8) hash = (hash ^ ((number >> shift) & 0xFF)) * 1099511628211U;
  return hash;
}

/// On a grid of `side` by `side` places, 4 m apart.
Position grid_place(int side, int column, int row, double height) {
  return {4.0 * column - 2 * side, height, 4.0 * row - 2 * side};
}

/// The velocity that `lot` draws for a runner at `feet`. Its goal hangs in the air, so it slows as it comes under that.
Vec3 pace_to_goal(const Position& feet, std::uint64_t lot, int side) {
  const Position goal = grid_place(side, static_cast<int>(lot % side), static_cast<int>(lot / side % side), 5);
  const double speed = 5 + 0.5 * static_cast<double>(lot / side / side % 10);
  const Position way{goal.x - feet.x, goal.y - feet.y, goal.z - feet.z};
  const double rate = speed / std::max(std::sqrt(way.x * way.x + way.y * way.y + way.z * way.z), 1e-6);
  return narrow({rate * way.x, 0, rate * way.z});
}

/// m. Between any two of their capsules.
double deepest_overlap_of_runners(const World& world, std::span<const BodyId> runners) {
  constexpr double width = 2 * runner_def.radius;
  std::vector<Position> passed;
  double deepest = 0;
  for (const BodyId runner : runners) {
    const Position feet = world.pose(runner).value().position;
    for (const Position& other : passed) {
      const double above = std::max(std::abs(feet.y - other.y) - (runner_def.height - width), 0.0);
      const Position gap{feet.x - other.x, above, feet.z - other.z};
      deepest = std::max(deepest, width - std::sqrt(gap.x * gap.x + gap.y * gap.y + gap.z * gap.z));
    }
    passed.push_back(feet);
  }
  return deepest;
}

/// Hills, a stepped pyramid and a fence.
void add_course(Stage& stage, int cells) {
  const auto add_part = [&](const Position& place, const Shape& shape, std::uint32_t color) {
    stage.add({.kind = BodyKind::fixed, .position = place},
              {.shape = shape, .material = {.friction = 0.2F}, .user_data = color});
  };
  const auto hills = [](int x, int z) { return 2 * sine_of_radians(x / 5.0) * cosine_of_radians(z / 5.0); };
  add_part({}, stage.take(make_sheet(cells, cells, 0.5, Diagonal::falling, hills)), ground_color);
  for (int stair = 0; stair < 10; ++stair) {
    const float half = 4 - 0.4F * stair;
    add_part({-4, 0.3 * stair - 1, 0}, Box{{half, 0.15F, half}}, iron_color);
  }
  for (int post = 0; post < 10; ++post) add_part({2, 1, 2 + 0.2 * post}, Box{{0.1F, 2.5F, 0.1F}}, iron_color);
}

Result<Script> build_runners(World& world, int scale) {
  const int side = side_at(10, scale);
  Stage stage(world);
  add_course(stage, 10 * side);
  for (int i = 0; i < side * side; ++i) {
    stage.add({.position = grid_place(side, i / side, i % side, 5),
               .mass = {1},
               .damping = jolt_damping,
               .gyroscopic = false},
              {.shape = Box{{0.25F, 0.25F, 0.25F}}, .material = {.friction = 0.2F}, .user_data = gradient(0.5F)});
  }
  std::vector<BodyId> runners(side * side);
  for (int i = 0; i < side * side; ++i) {
    runners[i] = stage.take(world.add_character(grid_place(side, i % side, i / side, 2), runner_def));
    for (const ColliderId capsule : colliders_of(world, runners[i]))
      stage.check(world.set_user_data(capsule, gradient(1)));
  }
  // Each draws a new goal every two seconds.
  const auto steer = [runners, side](World& now) {
    const std::uint64_t first = (now.step_count() + 1) / 120 * runners.size();
    Stage course(now);
    for (std::size_t i = 0; i < runners.size(); ++i) {
      const Position feet = course.take(now.pose(runners[i])).position;
      course.check(now.walk(runners[i], pace_to_goal(feet, scrambled(first + i), side)));
    }
    return course.status();
  };
  const auto overlap = [runners](const World& now) {
    return std::max(deepest_penetration(now), deepest_overlap_of_runners(now, runners));
  };
  return stage.finish({.before_step = steer, .quality = overlap});
}

}  // namespace

Scene character_virtual() {
  return scalable<build_runners>(Scene{.name = "character_virtual",
                                       .description = "100 characters run over hills and stairs, among 100 loose boxes",
                                       .steps = 500,
                                       .quality_name = "penetration_m",
                                       .world = {.settings = {.sleep_speed = 0.03F}}});
}

}  // namespace cairn::scenes
