// The common shapes and every kind of body at once, kept in motion: the scene in which a wrong bit shows soonest.
#include <array>
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/quality.hpp"
#include "scenes/stage.hpp"

namespace cairn::scenes {
namespace {

/// A mesh with a flat middle and steep sides, 24 m across.
void add_bowl(Stage& stage) {
  constexpr std::uint32_t sectors = 32;
  constexpr std::array<std::pair<double, double>, 6> radii_and_heights{
      {{2.5, 0}, {5, 0}, {7, 0.5}, {9, 2}, {11, 5}, {12, 9}}};

  std::vector<Vec3> vertices{{0, 0, 0}};
  std::vector<std::uint32_t> indices;
  for (const auto& [radius, height] : radii_and_heights) {
    const auto ring = static_cast<std::uint32_t>(vertices.size());
    for (std::uint32_t sector = 0; sector < sectors; ++sector) {
      const Position point = around(radius, static_cast<double>(sector) / sectors, height);
      vertices.push_back({static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)});
      const std::uint32_t here = ring + sector;
      const std::uint32_t next = ring + (sector + 1) % sectors;
      if (ring == 1) {
        indices.insert(indices.end(), {0, here, next});
      } else {
        indices.insert(indices.end(), {here - sectors, here, next, here - sectors, next, next - sectors});
      }
    }
  }
  stage.add({.kind = BodyKind::fixed}, {.shape = stage.take(make_mesh(vertices, indices)), .user_data = ground_color});
}

/// The colliders of each kind of body in the pile.
std::vector<std::vector<ColliderDef>> make_kinds(Stage& stage, Random& random) {
  std::vector<std::vector<ColliderDef>> kinds{
      {{.shape = Sphere{0.35F}, .material = {.restitution = 0.7F, .restitution_combine = Combine::maximum}}},
      {{.shape = Box{{0.4F, 0.25F, 0.3F}}, .material = {.friction = 0.4F, .static_friction = 0.7F}}},
      {{.shape = Capsule{0.25F, 0.22F}, .material = {.restitution = 0.3F, .rolling_resistance = 0.02F}}},
      {{.shape = stage.stone(random, {0.5F, 0.3F, 0.4F}), .density = 2500}},
      {{.shape = Capsule{0.3F, 0.1F}}, {.shape = Box{{0.3F, 0.14F, 0.14F}}, .position = {0, 0.3F, 0}}},
      {{.shape = stage.stone(random, {0.35F, 0.35F, 0.35F}), .material = {.friction = 0.1F}}},
      {{.shape = Box{{0.3F, 0.3F, 0.3F}}, .density = 500}},
  };
  paint(kinds);
  return kinds;
}

Result<Script> build_mixed_pile(World& world) {
  constexpr int side = 8;
  constexpr int layers = 8;
  constexpr double spacing = 1.3;
  constexpr double edge = 0.5 * spacing * (side - 1);

  Stage stage(world);
  Random random(1);
  add_bowl(stage);
  const BodyId paddle = stage.add({.kind = BodyKind::kinematic, .position = {0, 0.55, 0}},
                                  {.shape = Box{{4, 0.5F, 0.2F}}, .user_data = iron_color});

  const auto kinds = make_kinds(stage, random);
  const auto any = [&](float limit) { return random.between(-limit, limit); };
  for (int i = 0; i < side * side * layers; ++i) {
    const int layer = i / (side * side);
    const int row = i / side % side;
    stage.add({.position = {spacing * (i % side) - edge, 2.5 + spacing * layer, spacing * row - edge},
               .rotation = {any(0.7F), any(0.7F), any(0.7F), 0.6F},
               .linear_velocity = {any(1), any(1), any(1)},
               .angular_velocity = {any(3), any(3), any(3)}},
              kinds[i % kinds.size()]);
  }

  const auto stir = [paddle](World& now) {
    const bool forwards = now.step_count() / 180 % 2 == 0;
    return now.set_angular_velocity(paddle, {0, forwards ? 1.0F : -1.0F, 0});
  };
  return stage.finish({.before_step = stir, .quality = deepest_penetration<Space3>});
}

}  // namespace

Scene mixed_pile() {
  return {.name = "mixed_pile",
          .description = "512 balls, boxes, capsules and hulls, stirred by a paddle in a mesh bowl",
          .steps = 300,
          .benchmark = true,
          .quality_name = "penetration_m",
          .build = build_mixed_pile};
}

}  // namespace cairn::scenes
