#include "dice.hpp"

#include "support/shapes.hpp"

namespace cairn::test {

Dice::Dice(const World& world, std::uint32_t seed, Side side)
    : Random(seed), world_(&world), side_(side), all_bodies_(world.body_count()) {
  world.bodies(all_bodies_);
  for (const BodyId body : all_bodies_) {
    if ((body.index >= first_outside_index) == (side == Side::outside_rollback)) bodies_.push_back(body);
  }
}

ColliderId Dice::collider_of(BodyId body) {
  std::vector<ColliderId> colliders(world_->colliders(body, {}).value());
  world_->colliders(body, colliders);
  return pick(colliders);
}

Shape Dice::shape() {
  const Vec3 size = Vec3{0.4F, 0.4F, 0.4F} + in_cube(0.15F);
  if (one_in(12)) return terrain(2, 1, [&](float x, float z) { return size.y * x * z; }).mesh();
  if (one_in(5)) return Sphere{size.x};
  if (one_in(4)) return Capsule{size.x, size.y / 2};
  if (!one_in(3)) return Box{size};
  std::vector<Vec3> points = box_corners(size);
  for (Vec3& point : points) point += in_cube(0.05F);
  return must(make_hull(points));
}

Material Dice::material() {
  return {.friction = between(0.2F, 0.8F),
          .static_friction = one_in(3) ? std::optional(0.9F) : std::nullopt,
          .restitution = one_in(4) ? 0.6F : 0,
          .rolling_resistance = one_in(3) ? 0 : 0.2F,
          .friction_combine = static_cast<Combine>(below(5)),
          .restitution_combine = static_cast<Combine>(below(5)),
          .id = below(100)};
}

Filter Dice::filter() {
  return {.category = 1U << below(2), .mask = one_in(4) ? 1U : 3U, .group = static_cast<std::int32_t>(below(3)) - 1};
}

Reporting Dice::reporting() { return {!one_in(5), !one_in(5), one_in(5), one_in(6)}; }

MassDef Dice::mass() {
  MassDef mass;
  if (one_in(4)) mass.mass = between(50, 500);
  if (one_in(5)) mass.center = in_cube(0.1F);
  if (one_in(5)) mass.inertia = Inertia{Vec3{40, 40, 40} + in_cube(10), rotation()};
  return mass;
}

AxisLocks Dice::locks() { return {one_in(12), one_in(12), one_in(12), one_in(8), one_in(8), one_in(8)}; }

Settings Dice::settings() {
  return {.substeps = 2 + below(3),
          .velocity_iterations = 1 + below(2),
          .relax_iterations = 1 + below(2),
          .allow_sleep = !one_in(8),
          .sleep_speed = between(0.1F, 2),
          .sleep_time = between(0.03F, 0.2F),
          .bounce_speed = between(0.5F, 2),
          .hit_speed = between(0.2F, 2),
          .max_linear_speed = between(10, 30),
          .max_angular_speed = between(10, 30)};
}

BodyState Dice::state() {
  if (one_in(2)) return {.pose = pose(), .asleep = one_in(2)};
  return {pose(), {in_cube(2), in_cube(2)}, between(0, 0.1F)};
}

BodyDef Dice::body_def() {
  BodyDef body{.kind = side_ == Side::outside_rollback ? BodyKind::fixed : kind(),
               .position = place(),
               .rotation = rotation(),
               .mass = mass(),
               .gravity_scale = between(0.8F, 1.5F),
               .damping = {between(0, 1), between(0, 2)},
               .locks = locks(),
               .enabled = !one_in(15),
               .outside_rollback = side_ == Side::outside_rollback,
               .user_data = below(1000)};
  body.asleep = body.kind == BodyKind::dynamic && one_in(4);
  if (body.kind != BodyKind::fixed && body.enabled && !body.asleep) body.linear_velocity = in_cube(1);
  return body;
}

ColliderDef Dice::collider_def() {
  return {shape(),  in_cube(0.2F), rotation(),  between(300, 1000), material(),
          filter(), reporting(),   !one_in(15), below(1000)};
}

std::vector<ColliderDef> Dice::collider_defs() {
  std::vector<ColliderDef> colliders(one_in(4) ? below(4) : 1);
  for (ColliderDef& collider : colliders) collider = collider_def();
  return colliders;
}

}  // namespace cairn::test
