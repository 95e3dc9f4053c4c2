// A scene to be watched: dominoes run round a brick tower, an iron ball brings it down, and cairns look on.
#include <array>

#include "scenes/catalog.hpp"
#include "scenes/quality.hpp"
#include "scenes/stage.hpp"

namespace cairn::scenes {
namespace {

constexpr float yard_reach = 9;
constexpr std::uint32_t wood_color = 0x8A6B50;

/// A kerb keeps the rubble on the table.
void add_table(Stage& stage) {
  stage.add_ground({yard_reach, 0.25F, yard_reach});
  for (const double side : {0.0, 0.25, 0.5, 0.75}) {
    stage.add({.kind = BodyKind::fixed, .position = around(yard_reach + 0.2, side, 0.05), .rotation = yaw(side)},
              {.shape = Box{{0.2F, 0.55F, yard_reach + 0.2F}}, .position = {0, 0, 0.2F}, .user_data = wood_color});
  }
}

void add_tower(Stage& stage) {
  constexpr int courses = 18;
  constexpr int bricks = 10;
  constexpr Vec3 half{0.2F, 0.17F, 0.38F};
  for (int course = 0; course < courses; ++course) {
    for (int brick = 0; brick < bricks; ++brick) {
      const double turns = (brick + 0.5 * (course % 2)) / bricks;
      const float shade = (static_cast<float>(course) + 0.4F * static_cast<float>(brick % 3)) / courses;
      stage.add({.position = around(1.42, turns, half.y * (2.0 * course + 1)), .rotation = yaw(turns)},
                {.shape = Box{half}, .density = 150, .user_data = gradient(shade)});
    }
  }
}

/// An arc that leaves a gap for the ramp. The first domino is already falling.
void add_dominoes(Stage& stage) {
  constexpr int count = 48;
  constexpr Vec3 half{0.3F, 0.6F, 0.07F};
  for (int i = 0; i < count; ++i) {
    const float along = static_cast<float>(i) / (count - 1);
    const double turns = 0.57 + 0.82 * along;
    BodyDef domino{.position = around(6.5, turns, half.y), .rotation = yaw(turns)};
    if (i == 0) {
      const Position spin = around(-3, turns, 0);
      domino.angular_velocity = {static_cast<float>(spin.x), 0, static_cast<float>(spin.z)};
    }
    stage.add(domino, {.shape = Box{half}, .material = {.friction = 0.3F}, .user_data = gradient(along)});
  }
}

void add_ramp_and_ball(Stage& stage) {
  stage.add({.kind = BodyKind::fixed, .position = {-8.6, 1, 0}},
            {.shape = Box{{0.15F, 1, 0.8F}}, .user_data = wood_color});
  stage.add({.kind = BodyKind::fixed, .position = {-7.2, 1.5, 0}, .rotation = roll(-0.065)},
            {.shape = Box{{4, 0.1F, 1}}, .user_data = wood_color});
  stage.add(
      {.position = {-10, 3.75, 0}},
      {.shape = Sphere{0.85F}, .density = 7800, .material = {.rolling_resistance = 0.12F}, .user_data = iron_color});
}

void add_cairn(Stage& stage, Random& random, Position foot) {
  constexpr std::array<std::uint32_t, 3> greys{0x7C8087, 0xA39E93, 0x62676E};
  Vec3 half{1, 0.3F, 0.85F};
  for (std::size_t stone = 0; stone < 6; ++stone) {
    const Quat heading = yaw(random.between(0, 1));
    stage.add({.position = {foot.x, foot.y + half.y, foot.z}, .rotation = heading},
              {.shape = stage.stone(random, half), .density = 2500, .user_data = greys[stone % greys.size()]});
    foot.y += 2 * half.y;
    half = {0.8F * half.x, 0.88F * half.y, 0.8F * half.z};
  }
}

/// Balls and pills that drop on the rubble.
void add_shower(Stage& stage, Random& random) {
  constexpr int count = 24;
  constexpr Material rubber{.restitution = 0.55F, .rolling_resistance = 0.1F, .restitution_combine = Combine::maximum};
  for (int i = 0; i < count; ++i) {
    const float along = static_cast<float>(i) / (count - 1);
    stage.add({.position = around(3.2, along * 0.96, 7.5 + 3 * along),
               .rotation = roll(random.between(0, 1)),
               .gravity_scale = 0.6F},
              {.shape = i % 2 == 0 ? Shape{Sphere{0.25F}} : Shape{Capsule{0.16F, 0.17F}},
               .density = 100,
               .material = rubber,
               .user_data = gradient(1 - along)});
  }
}

Result<Script> build_demo(World& world) {
  Stage stage(world);
  Random random(7);
  add_table(stage);
  add_tower(stage);
  add_dominoes(stage);
  add_ramp_and_ball(stage);
  for (const double corner : {0.125, 0.375, 0.625, 0.875}) add_cairn(stage, random, around(10.2, corner, 0));
  add_shower(stage, random);
  return stage.finish({.quality = deepest_penetration<Space3>});
}

}  // namespace

Scene demo() {
  return {.name = "demo",
          .description = "An iron ball fells a brick tower inside a ring of dominoes",
          .steps = 720,
          .quality_name = "penetration_m",
          .build = build_demo};
}

}  // namespace cairn::scenes
