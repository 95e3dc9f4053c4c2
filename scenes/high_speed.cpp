// Bodies that bounce about a closed room, at first by 4 m a step: Jolt's HighSpeed.
#include <algorithm>
#include <array>
#include <numbers>
#include <random>

#include "scenes/peers.hpp"

namespace cairn::scenes {
namespace {

/// The standard fixes this generator's bits. With its default seed, each body starts as it does in Jolt.
class Twister {  // NOLINT(bugprone-random-generator-seed): every run must draw the same.
 public:
  double between(double low, double high) { return low + (high - low) * (static_cast<double>(bits_()) / 0xFFFFFFFF); }

  /// Evenly spread, by Shoemake's method.
  Quat rotation() {
    const double share = between(0, 1);
    const Vec2 first = on_circle(std::sqrt(1 - share), between(0, 1));
    const Vec2 second = on_circle(std::sqrt(share), between(0, 1));
    return {first.y, first.x, second.y, second.x};
  }

  Vec3 on_sphere(double radius) {
    const double z = between(-1, 1);
    const Vec2 rim = on_circle(radius * std::sqrt(1 - z * z), between(0, 1));
    return {rim.y, rim.x, static_cast<float>(radius * z)};
  }

 private:
  std::mt19937 bits_;
};

/// Its floor is at y = 0, so that nothing in it counts as lost.
void add_room(Stage& stage, float half) {
  const auto add_wall = [&](const Position& middle, Vec3 half_extents) {
    stage.add({.kind = BodyKind::fixed, .position = middle},
              {.shape = Box{half_extents}, .material = peer_material(1, 1), .user_data = ground_color});
  };
  for (const double at : {-half, half}) {
    add_wall({0, half + at, 0}, {half, 0.2F, half});
    add_wall({0, half, at}, {half, half, 0.2F});
    add_wall({at, half, 0}, {0.2F, half, half});
  }
}

Result<Script> build_high_speed(World& world, int scale) {
  constexpr SpeedLimits limits{500, static_cast<float>(15 * std::numbers::pi)};
  int half = 50;
  while (half * half * half < 50 * 50 * 50 * scale) ++half;
  Stage stage(world);
  add_room(stage, static_cast<float>(half));
  std::vector<std::vector<ColliderDef>> kinds{{{.shape = Sphere{}}},
                                              {{.shape = Box{{0.25F, 0.5F, 0.5F}}}},
                                              {{.shape = Capsule{0.5F, 0.125F}, .position = {0, 0.5F, 0}},
                                               {.shape = Box{{0.5F, 0.125F, 0.125F}}, .position = {0.5F, 0, 0}}}};
  paint(kinds);
  Twister random;
  const auto across = [&] { return half * random.between(-0.9, 0.9); };
  for (int i = 0; i < 5000 * scale; ++i) {
    BodyDef body{.position = {across(), half + across(), across()},
                 .rotation = random.rotation(),
                 .damping = jolt_damping,
                 .speed_limits = limits,
                 .gyroscopic = false,
                 .bullet = true};
    const auto friction = static_cast<float>(random.between(0.5, 1));
    const auto restitution = static_cast<float>(random.between(0.9, 1));
    body.linear_velocity = random.on_sphere(250);
    std::vector<ColliderDef>& parts = kinds[i % kinds.size()];
    for (ColliderDef& part : parts) part.material = peer_material(friction, restitution);
    stage.add(body, parts);
  }
  // A body's origin may lie outside its colliders, and so a little way into a wall.
  const auto escaped = [half](const World& now) {
    return static_cast<double>(std::ranges::count_if(bodies_of(now), [&](BodyId body) {
      const auto [x, y, z] = now.pose(body).value().position;
      return std::max({std::abs(x), std::abs(y - half), std::abs(z)}) > half + 0.2;
    }));
  };
  return stage.finish({.quality = escaped});
}

}  // namespace

Scene high_speed() {
  return scalable<build_high_speed>(Scene{.name = "high_speed",
                                          .description = "5,000 bullets bounce about a closed room, from 250 m/s",
                                          .steps = 500,
                                          .quality_name = "out_of_the_room",
                                          .world = {.settings = {.sleep_speed = 0.03F}}});
}

}  // namespace cairn::scenes
