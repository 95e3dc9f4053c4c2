// Ragdolls that fall on tiled shelves, and are replaced column by column: Box2D's rain.
#include <array>
#include <numbers>

#include "cairn/joints.hpp"
#include "cairn/trigonometry.hpp"
#include "scenes/peers.hpp"

namespace cairn::scenes {
namespace {

/// An upright capsule and its hinge. Heights are in m above the figure's origin, and angles in degrees.
struct PuppetPart {
  double height = 0;  ///< Of the body's origin.
  Capsule2D capsule;
  float shift = 0;  ///< Of the capsule, from that origin.
  int parent = 0;
  double pivot = 0;
  std::array<float, 2> range{};  ///< From `bend`.
  float friction = 0;            ///< N·m
  float damping = 0;
  float bend = 0;  ///< Where its spring is at rest.
  bool has_foot = false;
};

/// The sizes and limits are those of the ragdoll in Erin Catto's Box2D. It is seen from the side, so its limbs
/// coincide.
constexpr std::array<PuppetPart, 11> puppet_parts = [] {
  constexpr PuppetPart hips{0.95, {0.02F, 0.095F}};
  constexpr PuppetPart chest{1.2, {0.135F, 0.09F}, 0, 0, 1, {-45, 0}, 0.025F};
  constexpr PuppetPart head{1.475, {0.0385F, 0.075F}, 0.0005F, 1, 1.4, {-54, 18}, 0.0125F, 0.1F};
  constexpr PuppetPart thigh{0.775, {0.125F, 0.06F}, 0, 0, 0.9, {-9, 72}, 0.05F};
  constexpr PuppetPart arm{1.225, {0.125F, 0.035F}, 0, 1, 1.35, {-18, 144}, 0.025F};
  const auto shin = [](int parent) {
    return PuppetPart{0.475, {0.14F, 0.045F}, -0.015F, parent, 0.625, {-90, -3.6F}, 0.025F, 0, 0, true};
  };
  const auto forearm = [](int parent) {
    return PuppetPart{0.975, {0.125F, 0.03F}, 0, parent, 1.1, {-36, 54}, 0.005F, 0.1F, 45};
  };
  return std::array{hips, chest, head, thigh, shin(3), thigh, shin(5), arm, forearm(7), arm, forearm(9)};
}();

JointDef2D hinge_of(const PuppetPart& part, BodyId parent, BodyId body) {
  constexpr auto degree = static_cast<float>(std::numbers::pi / 180);
  const Pose2D in_parent{{0, part.pivot - puppet_parts[part.parent].height}, rotation_by(degree * part.bend)};
  return hinge_joint<Space2>({{parent, in_parent}, {body, {{0, part.pivot - part.height}}}},
                             {.limit = {degree * part.range[0], degree * part.range[1]},
                              .spring = spring_of_frequency(5, 0.5F),
                              .friction = part.friction});
}

/// Its feet meet only the shelves, and the rest of it all but the figures of its own `group`. Each body's user data is
/// `tag`.
void add_puppet(Stage2D& stage, const Polygon& foot, const Position2D& origin, int group, std::uint64_t tag) {
  std::array<BodyId, puppet_parts.size()> bodies;
  for (std::size_t i = 0; i < puppet_parts.size(); ++i) {
    const PuppetPart& part = puppet_parts[i];
    const std::array<ColliderDef2D, 2> colliders{{{.shape = part.capsule,
                                                   .position = {0, part.shift},
                                                   .density = 1,
                                                   .material = peer_material(0.2F),
                                                   .filter = {.category = 2, .group = -group},
                                                   .user_data = gradient(part.height / 1.5)},
                                                  {.shape = foot,
                                                   .density = 1,
                                                   .material = peer_material(0.05F),
                                                   .filter = {.category = 2, .mask = 1},
                                                   .user_data = iron_color}}};
    bodies[i] = stage.add({.position = {origin.x, origin.y + part.height}, .damping = {part.damping}, .user_data = tag},
                          std::span(colliders).first(part.has_foot ? 2 : 1));
    if (i > 0) stage.join(hinge_of(part, bodies[part.parent], bodies[i]));
  }
}

Result<Script2D> build_rain_2d(World2D& world, int scale) {
  constexpr int columns = 40;
  constexpr int abreast = 5;
  constexpr float storey = 45;
  const int shelves = 5 * scale;
  Stage2D stage(world);
  std::vector<ColliderDef2D> tiles;
  for (int shelf = 0; shelf < shelves; ++shelf) {
    for (int i = -250; i <= 250; ++i) {
      tiles.push_back({.shape = Box2D{{0.25F, 0.25F}},
                       .position = {0.5F * i, storey * shelf},
                       .material = peer_material(0.6F),
                       .user_data = ground_color});
    }
  }
  stage.add({.kind = BodyKind::fixed}, tiles);
  constexpr std::array<Vec2, 4> outline{{{-0.03F, -0.185F}, {0.11F, -0.185F}, {0.11F, -0.16F}, {-0.03F, -0.14F}}};
  const Polygon foot = stage.take(make_polygon(outline, {.radius = 0.015F}));

  // Every eighth step, one column gets new figures over each shelf.
  const auto shower = [=](World2D& now) {
    if (now.step_count() % 8 != 0) return Status{};
    const std::uint64_t count = now.step_count() / 8;
    const std::uint64_t tag = count % columns + 1;
    Stage2D sky(now);
    for (const BodyId body : count < columns ? std::vector<BodyId>{} : bodies_of(now)) {
      if (now.user_data(body).value() == tag) sky.check(now.remove_body(body));
    }
    const double left = 6.25 * (static_cast<double>(tag) - 0.5 * (columns + 1));
    for (int shelf = 0; shelf < shelves; ++shelf) {
      for (int i = 0; i < abreast; ++i) add_puppet(sky, foot, {left + 0.5 * i, 40 + storey * shelf}, i + 1, tag);
    }
    return sky.status();
  };
  return stage.finish({.before_step = shower, .quality = widest_joint_gap<Space2>});
}

}  // namespace

Scene2D rain_2d() {
  return scalable<build_rain_2d>(
      Scene2D{.name = "rain_2d",
              .description = "1,000 ragdolls fall on five tiled shelves, and are replaced 25 at a time",
              .steps = 1000,
              .quality_name = "joint_gap_m",
              .world = {.gravity = project<Space2>(round_gravity), .settings = {.sleep_speed = 0.1F}}});
}

}  // namespace cairn::scenes
