#include "lively.hpp"

#include "support/random.hpp"
#include "support/shapes.hpp"

namespace cairn::test {
namespace {

Shape random_shape(Random& random) {
  const Vec3 size = Vec3{0.4F, 0.4F, 0.4F} + random.in_cube(0.15F);
  switch (random.below(4)) {
    case 0:
      return Sphere{size.x};
    case 1:
      return Capsule{size.x, size.y / 2};
    case 2:
      return Box{size};
    default:
      std::vector<Vec3> points(14);
      for (Vec3& point : points) point = 0.5F * random.direction();
      return must(make_hull(points));
  }
}

/// The bodies start in layers of 25.
Status add_random_body(Stage& stage, Random& random, std::uint32_t slot) {
  const std::uint32_t layer = slot / 25;
  const BodyDef body{.position = {1.3 * (slot % 5) - 2.6, 1.6 + 1.3 * layer, 1.3 * (slot / 5 % 5) - 2.6},
                     .rotation = random.rotation(),
                     .linear_velocity = slot % 11 == 3 ? Vec3{} : random.in_cube(2) - Vec3{0, 3, 0},
                     .damping = {0, slot % 3 == 0 ? 0.5F : 0},
                     .locks = {.angular_x = slot % 13 == 5},
                     .dominance = static_cast<std::int8_t>(slot % 29 == 7),
                     .min_substeps = static_cast<std::uint8_t>(slot % 97 == 9 ? 6 : 0),
                     .asleep = slot % 11 == 3};
  std::vector<ColliderDef> colliders(slot % 6 == 0 ? 2 : 1);
  for (ColliderDef& collider : colliders) {
    collider = {.shape = random_shape(random),
                .position = random.in_cube(0.2F),
                .material = {.friction = random.between(0, 0.7F),
                             .static_friction = 0.8F,
                             .restitution = slot % 4 == 0 ? 0.8F : 0,
                             .rolling_resistance = slot % 5 == 0 ? 0.1F : 0},
                .reporting = {.stays = slot % 9 == 0}};
  }
  return stage.add_body(body, colliders);
}

Status edit_at_random(Stage& stage, Random& random, int step) {
  const std::vector<BodyId> all = stage.all_bodies();
  const std::size_t index = 3 + random.below(static_cast<std::uint32_t>(all.size()) - 3);
  const BodyId body = all[index];
  const ColliderId collider = stage.first_collider(body);
  switch (step % 16) {
    case 0:
      return stage.apply_impulse(body, random.in_cube(500), {});
    case 1:
      return stage.remove_body(body);
    case 2:
      return add_random_body(stage, random, 50 + random.below(25));
    case 3:
      return stage.set_shape(collider, random_shape(random));
    case 4:
      return stage.set_pair_rule(body, all[index - 1], PairRule::ignore);
    case 5:
      return stage.teleport(body, {{0, 2, 0}});
    case 6:
      return stage.set_kind(body, BodyKind::kinematic);
    case 7:
      return stage.set_enabled(body, false);
    case 8:
      return stage.add_collider(body, {.shape = Sphere{0.3F}, .position = {0.3F, 0, 0}});
    case 9:
      return stage.set_filter(collider, {.group = -1});
    case 10:
      return stage.set_gravity({random.between(-1, 1), -g, 0});
    case 11:
      return stage.set_pair_rule(collider, stage.first_collider(all[1]), PairRule::report);
    case 12:
      return stage.set_kind(body, BodyKind::fixed);
    case 13:
      return stage.set_enabled(body, true);
    case 14:
      return stage.refilter(collider);
    default:
      return stage.set_kind(body, BodyKind::dynamic);
  }
}

}  // namespace

void play_lively_scene(Stage& stage, std::uint32_t count, int steps, const Caller& call) {
  const Mesh bowl = terrain(16, 1, [](float x, float z) { return 0.04F * (x * x + z * z); }).mesh();
  call([&] { return stage.add_body({.kind = BodyKind::fixed}, {.shape = bowl}); });
  call([&] {
    return stage.add_body({.kind = BodyKind::kinematic, .angular_velocity = {0, 2, 0}},
                          {.shape = Box{{3, 0.8F, 0.2F}}});
  });
  // Each call has its own seed, so that trying it again makes the same call.
  std::uint32_t seed = 0;
  for (; seed < count; ++seed) {
    call([&] {
      Random random(seed);
      return add_random_body(stage, random, seed);
    });
  }
  const std::vector<BodyId> all = stage.all_bodies();
  for (std::size_t i = 4; i < 8; ++i) {
    JointDef weld = weld_joint(must(stage.ends_at(all[i - 1], all[i], {stage.place(all[i])})));
    weld.break_force = i == 7 ? 1 : unlimited;
    call([&] { return stage.add_joint(weld); });
  }
  for (int step = 0; step < steps; ++step, ++seed) {
    call([&] {
      Random random(seed);
      return edit_at_random(stage, random, step);
    });
    call([&] { return stage.step(dt); });
    stage.log_events();
  }
}

void play_lively_scene(Stage& stage, std::uint32_t count, int steps) {
  play_lively_scene(stage, count, steps, [](const auto& action) { must(action()); });
}

}  // namespace cairn::test
