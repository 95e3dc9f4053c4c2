// Every kind of 2D shape and of body at once, kept in motion.
#include <array>
#include <vector>

#include "cairn/trigonometry.hpp"
#include "scenes/catalog.hpp"
#include "scenes/quality.hpp"
#include "scenes/stage.hpp"

namespace cairn::scenes {
namespace {

/// A chain 36 m across, with a rough middle and icy sides, under a roof of two segments that parts what falls.
void add_bowl(Stage2D& stage) {
  constexpr std::array<Material, 2> materials{{{.friction = 0.8F}, {.friction = 0.1F}}};
  std::vector<Vec2> points;
  std::vector<std::uint8_t> segment_materials;
  for (int i = -18; i <= 18; ++i) {
    const auto x = static_cast<float>(i);
    points.push_back({x, 3e-4F * x * x * x * x});
    if (i < 18) segment_materials.push_back(i < -8 || i >= 8 ? 1 : 0);
  }
  const Chain bowl = stage.take(make_chain(points, {.materials = materials, .segment_materials = segment_materials}));
  const std::array<ColliderDef2D, 3> parts{{{.shape = bowl, .user_data = ground_color},
                                            {.shape = Segment2D{{-2, 12}, {0, 14}}, .user_data = iron_color},
                                            {.shape = Segment2D{{0, 14}, {2, 12}}, .user_data = iron_color}}};
  stage.add({.kind = BodyKind::fixed}, parts);
}

Polygon pebble(Stage2D& stage, Random& random, int corners, float size, float rounding) {
  std::vector<Vec2> points(corners);
  for (int i = 0; i < corners; ++i) {
    const float turns = (static_cast<float>(i) + random.between(-0.2F, 0.2F)) / static_cast<float>(corners);
    const Position point = around(size, turns, 0);
    points[i] = {static_cast<float>(point.x), static_cast<float>(point.z)};
  }
  return stage.take(make_polygon(points, {.radius = rounding}));
}

std::vector<ColliderDef2D> arrowhead(Stage2D& stage) {
  constexpr std::array<Vec2, 4> outline{{{0, 0.5F}, {-0.45F, -0.35F}, {0, -0.1F}, {0.45F, -0.35F}}};
  std::array<Polygon, 2> halves;
  stage.check(split_outline(outline, halves, {.radius = 0.05F}));
  return {{.shape = halves[0]}, {.shape = halves[1]}};
}

/// The colliders of each kind of body in the pile.
std::vector<std::vector<ColliderDef2D>> make_kinds(Stage2D& stage, Random& random) {
  std::vector<std::vector<ColliderDef2D>> kinds{
      {{.shape = Circle{0.35F}, .material = {.restitution = 0.7F, .restitution_combine = Combine::maximum}}},
      {{.shape = Box2D{{0.4F, 0.25F}}, .material = {.friction = 0.4F, .static_friction = 0.7F}}},
      {{.shape = Capsule2D{0.25F, 0.22F}, .material = {.restitution = 0.3F, .rolling_resistance = 0.02F}}},
      {{.shape = pebble(stage, random, 7, 0.45F, 0), .density = 2000}},
      {{.shape = Capsule2D{0.3F, 0.12F}}, {.shape = Box2D{{0.3F, 0.14F}}, .position = {0, 0.3F}}},
      {{.shape = pebble(stage, random, 3, 0.35F, 0.12F), .material = {.friction = 0.1F}}},
      {{.shape = Box2D{{0.3F, 0.3F}}}, {.shape = Segment2D{{-0.3F, 0.33F}, {0.3F, 0.33F}}}},
      arrowhead(stage),
  };
  paint(kinds);
  return kinds;
}

Result<Script2D> build_mixed_pile_2d(World2D& world) {
  constexpr int columns = 20;
  constexpr int rows = 15;
  constexpr double spacing = 1.25;

  Stage2D stage(world);
  Random random(2);
  add_bowl(stage);
  const BodyId paddle = stage.add({.kind = BodyKind::kinematic, .position = {0, 5}},
                                  {.shape = Capsule2D{2.5F, 0.4F}, .user_data = iron_color});

  const auto kinds = make_kinds(stage, random);
  const auto any = [&](float limit) { return random.between(-limit, limit); };
  for (int i = 0; i < columns * rows; ++i) {
    const int row = i / columns;
    stage.add({.position = {spacing * (i % columns - 0.5 * (columns - 1)), 15 + spacing * row},
               .rotation = rotation_by(any(3)),
               .linear_velocity = {any(1), any(1) - 4},
               .angular_velocity = any(3)},
              kinds[i % kinds.size()]);
  }

  const auto stir = [paddle](World2D& now) {
    return now.set_angular_velocity(paddle, now.step_count() / 240 % 2 == 0 ? 1.0F : -1.0F);
  };
  return stage.finish({.before_step = stir, .quality = deepest_penetration<Space2>});
}

}  // namespace

Scene2D mixed_pile_2d() {
  return {.name = "mixed_pile_2d",
          .description = "300 bodies of every 2D shape, stirred by a paddle in a chain bowl",
          .steps = 480,
          .benchmark = true,
          .quality_name = "penetration_m",
          .build = build_mixed_pile_2d};
}

}  // namespace cairn::scenes
