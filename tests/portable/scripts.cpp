#include "portable/scripts.hpp"

#include <array>
#include <bit>
#include <vector>

#include "cairn/decomposition.hpp"
#include "cairn/trigonometry.hpp"
#include "scenes/stage.hpp"

namespace cairn::testing {
namespace {

using scenes::BasicScript;
using scenes::BasicStage;
using scenes::bodies_of;
using scenes::box;
using scenes::choose;
using scenes::project;
using scenes::project_spin;

constexpr double far = 1e6;

Vec3 heading(std::uint64_t turn, float length) {
  const auto angle = static_cast<float>(turn);
  return {length * cosine(angle), length * arctangent(sine(angle), 8), length * sine(angle)};
}

Shape some_shape(Space3 /*space*/, std::uint64_t turn) {
  const std::array<Shape, 7> plain{Sphere{0.4F},
                                   Capsule{0.3F, 0.2F},
                                   Box{{0.5F, 0.2F, 0.3F}},
                                   Cylinder{0.3F, 0.4F},
                                   Cone{0.4F, 0.4F},
                                   TaperedCapsule{0.3F, 0.1F, 0.3F},
                                   TaperedCylinder{0.3F, 0.2F, 0.4F}};
  if (turn % 10 < plain.size()) return plain[turn % 10];
  std::vector<Vec3> points{{0, 0.4F, 0}, {0, -0.3F, 0.1F}};
  for (std::uint64_t i = 0; i < 9; ++i) points.push_back(heading(turn + 2 * i, 0.5F));
  if (turn % 10 == 7) return make_triangle(points[0], points[1], points[2]).value();
  return Hull{make_hull(points).value().geometry, {turn % 10 == 8 ? 1.0F : -1.5F, 1, 1}};
}

/// Level at zero, with bumps where the thrown bodies land.
std::vector<ColliderDef> ground(Space3 /*space*/) {
  constexpr std::array<float, 9> heights{-0.1F, 0.2F, 0, 0.3F, 0.6F, 0.1F, 0, 0.4F, -0.2F};
  const HeightField bumps{make_height_field(heights, 3, {.subdivisions = 4}).value().geometry, {3, 1, 2}};
  std::vector<ColliderDef> parts{{.shape = Plane{}}, {.shape = bumps, .position = {-1, 0, -3}}};
  constexpr std::array<Vec3, 5> saddle{{{0, 0.5F, 0}, {1, 1, 0.1F}, {0.2F, 0, 1}, {-1, 1, 0.3F}, {0.1F, 0, -1}}};
  const Mesh mesh = make_mesh(saddle, std::array{0U, 1U, 2U, 0U, 2U, 3U, 0U, 3U, 4U, 0U, 4U, 1U}).value();
  std::array<Hull, 3> hulls;
  for (const Hull& hull : std::span(hulls).first(decompose(mesh, hulls, {.tolerance = 0.1F}).value())) {
    parts.push_back({.shape = hull, .position = {-3, 0, 0}});
  }
  return parts;
}

std::vector<ColliderDef2D> ground(Space2 /*space*/) {
  constexpr std::array<Vec2, 5> bumps{{{-12, 4}, {-6, 0}, {8, 0}, {10, 0.7F}, {13, 3}}};
  return {{.shape = Segment2D{{-40, -1}, {40, -1}}}, {.shape = make_chain(bumps).value()}};
}

Shape2D some_shape(Space2 /*space*/, std::uint64_t turn) {
  if (turn % 5 == 0) return Circle{0.4F};
  if (turn % 5 == 1) return Capsule2D{0.3F, 0.2F};
  if (turn % 5 == 2) return Box2D{{0.5F, 0.2F}};
  std::vector<Vec2> points;
  for (std::uint64_t i = 0; i < 7; ++i) {
    const Vec3 point = heading(turn + 2 * i, 0.5F);
    points.push_back({point.x, point.z});
  }
  return make_polygon(points, {.radius = turn % 5 == 3 ? 0 : 0.1F}).value();
}

template <class Space>
typename Space::Rotation some_rotation(std::uint64_t turn) {
  const Vec3 axis = heading(turn, 0.5F);
  return choose<Space>(Quat{axis.x, axis.y, axis.z, 0.7F}, Rot2{axis.x, 0.7F});
}

template <class Space>
Status throw_in(BasicWorld<Space>& world, std::uint64_t turn) {
  return world.add_body({.position = project<Space>(Position{far + static_cast<double>(turn % 5), 3, -far}),
                         .rotation = some_rotation<Space>(turn),
                         .linear_velocity = project<Space>(heading(turn, 4)),
                         .angular_velocity = project_spin<Space>(heading(turn + 1, 8)),
                         .user_data = turn << 40},
                        {.shape = some_shape(Space{}, turn), .material = {.restitution = 0.3F}});
}

/// Changes one of the bodies, but never the ground, which is the first.
template <class Space>
Status edit(BasicWorld<Space>& world, std::uint64_t turn) {
  const std::vector<BodyId> bodies = bodies_of(world);
  const BodyId body = bodies[1 + 7 * turn % (bodies.size() - 1)];
  ColliderId collider;
  world.colliders(body, {&collider, 1});
  BasicBodyState<Space> state = world.state(body).value();
  state.velocity.angular = project_spin<Space>(heading(turn, 2));
  state.asleep = false;

  switch (turn % 17) {
    case 0:
      return world.remove_body(body);
    case 1:
      return world.apply_impulse(body, project<Space>(heading(turn, 512)), project<Space>(Position{far, 1, -far}));
    case 2:
      return world.set_shape(collider, some_shape(Space{}, turn));
    case 3:
      return world.add_collider(body,
                                {.shape = some_shape(Space{}, turn), .position = project<Space>(heading(turn, 0.5F))});
    case 4:
      return world.teleport(
          body, {.position = project<Space>(Position{far, 5, -far}), .rotation = some_rotation<Space>(turn)});
    case 5:
      return world.set_mass(body, {.mass = 77.7F});
    case 6:
      return world.set_state(body, state);
    case 7:
      return world.set_damping(body, {.linear = 0.3F, .angular = 0.7F});
    case 8:
      return world.set_material(collider, {.friction = 0.9F, .rolling_resistance = 0.1F});
    case 9:
      return world.apply_torque(body, project_spin<Space>(heading(turn, 1024)));
    case 10:
      return world.set_sensor(collider, turn % 2 == 0);
    case 11:
      return world.set_one_way(collider, true);
    case 12:
      return world.set_surface_velocity(collider, project<Space>(heading(turn, 2)));
    case 13:
      return world.set_bullet(body, true);
    case 14:
      return world.set_linear_velocity(body, {3, -90});
    default:
      return world.set_min_substeps(body, 7);
  }
}

/// Plays a future and takes it back.
template <class Space>
Status mispredict(BasicWorld<Space>& world) {
  const std::uint64_t hash = world.hash();
  const Result<Checkpoint> checkpoint = world.checkpoint();
  if (!checkpoint.ok()) return checkpoint;
  for (std::uint64_t turn = 1000; turn < 1004; ++turn) {
    for (const Status& status : {throw_in(world, turn), edit(world, turn), world.step(scenes::step_seconds)}) {
      if (!status.ok()) return status;
    }
  }
  if (const Status restored = world.restore(checkpoint.value()); !restored.ok()) return restored;
  if (world.hash() != hash) return {ErrorCode::damaged_data, "a restore did not bring back the hash"};
  return world.release(checkpoint.value());
}

template <class Space>
Status play(BasicWorld<Space>& world) {
  const std::uint64_t step = world.step_count();
  if (step % 40 == 39) return mispredict(world);
  if (step % 40 == 20) return world.explode({project<Space>(Position{far, 1, -far}), 700, 4, 1});
  return step % 3 == 0 ? throw_in(world, step / 3) : edit(world, step);
}

template <class Space>
Result<BasicScript<Space>> build_edits(BasicWorld<Space>& world) {
  BasicStage stage(world);
  stage.add({.kind = BodyKind::fixed, .position = project<Space>(Position{far, 0, -far})}, ground(Space{}));
  for (int column = 0; column < 8; ++column) {
    for (int level = 0; level < 4; ++level) {
      stage.add({.position = project<Space>(Position{far + 1.5 * column - 4, 0.5 + level, 2 - far}), .asleep = true},
                {.shape = box<Space>({0.5F, 0.5F, 0.5F})});
    }
  }
  return stage.finish({.before_step = play<Space>});
}

/// By its bits, since a comparison would take it for zero on a host that flushes.
bool is_denormal(float value) {
  const std::uint32_t magnitude = std::bit_cast<std::uint32_t>(value) << 1;
  return magnitude != 0 && magnitude >> 24 == 0;
}

template <class Space>
Status nudge(BasicWorld<Space>& world) {
  for (const BodyId body : bodies_of(world)) {
    if (world.step_count() % 30 == 29 && !is_denormal(world.velocity(body).value().linear.x)) {
      return {ErrorCode::damaged_data, "a velocity that should be denormal is not"};
    }
    if (const Status status = world.apply_impulse(body, choose<Space>(Vec3{0, 0, 3e-39F}, Vec2{0, 3e-39F}));
        !status.ok())
      return status;
  }
  return {};
}

/// A row of balls that touch, so that the contact kernels meet denormals too, and long enough for two threads.
template <class Space>
Result<BasicScript<Space>> build_denormals(BasicWorld<Space>& world) {
  BasicStage stage(world);
  for (int i = 0; i < 600; ++i) {
    stage.add({.position = {0, static_cast<double>(i)},
               .linear_velocity = {2e-38F, i % 2 == 0 ? 1e-39F : -1e-39F},
               .angular_velocity = project_spin<Space>({0, 1e-40F, 1e-40F}),
               .mass = {.mass = 1.5F},
               .damping = {.linear = 4}},
              {.shape = scenes::ball<Space>(0.5F)});
  }
  return stage.finish({.before_step = nudge<Space>});
}

/// Every seventh step overflows the speck's island, which is then set moving again.
template <class Space>
Status overload(BasicWorld<Space>& world) {
  const BodyId speck = bodies_of(world).back();
  if (world.step_count() % 7 == 5) return world.apply_force(speck, {0, -1e23F}, {0.3, 3.5});
  if (world.step_count() % 7 != 6) return {};
  if (world.sleep_events().empty()) return {ErrorCode::damaged_data, "a step that should overflow does not"};
  return world.set_linear_velocity(speck, {0.5F, 0});
}

/// A crowd at one point, and a column with a speck on top.
template <class Space>
Result<BasicScript<Space>> build_mishaps(BasicWorld<Space>& world) {
  BasicStage stage(world);
  const BasicColliderDef<Space> cube{.shape = box<Space>({0.5F, 0.5F, 0.5F})};
  stage.add({.kind = BodyKind::fixed, .position = {0, -0.5}}, {.shape = box<Space>({50, 0.5F, 50})});
  for (int i = 0; i < 20; ++i) stage.add({.position = {20, 2}}, cube);
  for (int level = 0; level < 3; ++level) stage.add({.position = {0, 0.5 + level}}, cube);
  stage.add({.position = {0, 3.5}, .mass = {.mass = 1e-20F}}, cube);
  return stage.finish({.before_step = overload<Space>});
}

}  // namespace

template <class Space>
scenes::BasicScene<Space> mishaps() {
  return {.name = Space::dimensions == 3 ? "mishaps" : "mishaps_2d",
          .description = {},
          .steps = 60,
          .quality_name = {},
          .world = {.settings = {.allow_sleep = false}},
          .build = build_mishaps<Space>};
}

template <class Space>
scenes::BasicScene<Space> edits() {
  return {.name = Space::dimensions == 3 ? "edits" : "edits_2d",
          .description = {},
          .steps = 240,
          .quality_name = {},
          .build = build_edits<Space>};
}

template <class Space>
scenes::BasicScene<Space> denormals() {
  return {.name = Space::dimensions == 3 ? "denormals" : "denormals_2d",
          .description = {},
          .steps = 30,
          .quality_name = {},
          .world = {.gravity = {}, .settings = {.allow_sleep = false}},
          .build = build_denormals<Space>};
}

template scenes::Scene mishaps();
template scenes::Scene2D mishaps();
template scenes::Scene edits();
template scenes::Scene denormals();
template scenes::Scene2D edits();
template scenes::Scene2D denormals();

}  // namespace cairn::testing
