// A break at pool: hundreds of impacts between small, lively balls, most of them within one step.
#include <algorithm>
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/stage.hpp"

namespace cairn::scenes {
namespace {

constexpr float pool_radius = 0.028575F;
constexpr float table_half_length = 1.27F;
constexpr float table_half_width = 0.635F;
constexpr std::uint32_t cloth_color = 0x1F7A4D;
constexpr std::uint32_t cushion_color = 0x17593A;

/// A nine-foot table without pockets. The cloth takes the bounce out of whatever lands on it.
void add_pool_table(Stage& stage) {
  constexpr float half_rail = 0.03F;
  const Material cloth{.friction = 0.2F,
                       .rolling_resistance = 0.01F,
                       .friction_combine = Combine::maximum,
                       .restitution_combine = Combine::minimum};
  const Material rubber{.friction = 0.1F, .restitution = 0.8F, .restitution_combine = Combine::minimum};
  std::vector<ColliderDef> parts{
      {.shape = Box{{table_half_length + 2 * half_rail, half_rail, table_half_width + 2 * half_rail}},
       .position = {0, -half_rail, 0},
       .material = cloth,
       .user_data = cloth_color}};
  for (const float side : {-1.0F, 1.0F}) {
    parts.push_back({.shape = Box{{half_rail, half_rail, table_half_width}},
                     .position = {side * (table_half_length + half_rail), half_rail, 0},
                     .material = rubber,
                     .user_data = cushion_color});
    parts.push_back({.shape = Box{{table_half_length + 2 * half_rail, half_rail, half_rail}},
                     .position = {0, half_rail, side * (table_half_width + half_rail)},
                     .material = rubber,
                     .user_data = cushion_color});
  }
  stage.add({.kind = BodyKind::fixed}, parts);
}

Result<Script> build_pool_break(World& world) {
  constexpr int rows = 5;
  constexpr double spacing = 2 * pool_radius + 0.0002;
  constexpr double half_root_three = 0.8660254037844386;

  Stage stage(world);
  add_pool_table(stage);
  std::vector<BodyId> balls;
  const auto add_ball = [&](double x, double z, Vec3 velocity, std::uint32_t color) {
    balls.push_back(stage.add(
        {.position = {x, pool_radius, z}, .linear_velocity = velocity, .mass = {.mass = 0.17F}},
        {.shape = Sphere{pool_radius}, .material = {.friction = 0.05F, .restitution = 0.95F}, .user_data = color}));
  };
  add_ball(-table_half_length / 2, 0.1, {10, 0, -0.8F}, 0xF5F2E8);
  for (int row = 0; row < rows; ++row) {
    for (int i = 0; i <= row; ++i) {
      add_ball(table_half_length / 2 + half_root_three * spacing * row, spacing * (i - 0.5 * row), {},
               gradient(static_cast<float>(balls.size() - 1) / 14));
    }
  }

  const auto off_the_table = [balls](const World& now) {
    return static_cast<double>(std::ranges::count_if(balls, [&](BodyId ball) {
      const auto [x, y, z] = now.pose(ball).value().position;
      return std::abs(x) > table_half_length || y < 0 || std::abs(z) > table_half_width;
    }));
  };
  return stage.finish({.quality = off_the_table});
}

}  // namespace

Scene pool_break() {
  return {.name = "pool_break",
          .description = "A cue ball breaks a rack of fifteen at 10 m/s",
          .steps = 600,
          .quality_name = "off_the_table",
          .world = {.settings = {.bounce_speed = 0.02F}},
          .build = build_pool_break};
}

}  // namespace cairn::scenes
