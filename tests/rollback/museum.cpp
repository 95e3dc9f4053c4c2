#include "museum.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>

#include "calls.hpp"
#include "geometry/3d/hull.hpp"
#include "geometry/3d/mesh.hpp"
#include "support/shapes.hpp"

namespace cairn::test {
namespace {

constexpr Vec3 gravity{0, -8, 0};
constexpr Settings settings{3, 2, 2, true, 0.06F, 0.4F, 1.5F, 0.5F, 400, 90};
constexpr Quat tilted{0.5F, -0.5F, 0.5F, 0.5F};

struct Exhibit {
  BodyId id;
  BodyDef body;
  std::vector<ColliderDef> colliders;
};

enum Name : std::uint8_t { floor, lower, upper, roller, ghost, paddle, probe, ornate, stored };

std::vector<Exhibit> exhibits() {
  const Hull brick = must(make_hull(box_corners({0.5F, 0.25F, 0.5F})));
  const ColliderDef ornament{Capsule{0.25F, 0.125F},
                             {1, 2, 3},
                             tilted,
                             700,
                             {0.3F, 0.4F, 0.5F, 0.1F, Combine::minimum, Combine::multiply, 77},
                             {6, 9, -3},
                             {false, false, true, true},
                             false,
                             0xFEDCBA9876543210};
  return {
      {{first_outside_index, 1},
       {.kind = BodyKind::fixed, .outside_rollback = true},
       {{.shape = flat_terrain(1, 20).mesh(), .user_data = 4}}},
      {{0, 2}, {.position = {2, 0.25, -4}, .asleep = true}, {{.shape = brick, .user_data = 4}}},
      {{1, 1}, {.position = {2, 0.75, -4}, .asleep = true}, {{.shape = brick, .user_data = 4}}},
      {{2, 1}, {.position = {-3, 0.5, 1}, .can_sleep = false}, {{.shape = Sphere{}, .user_data = 4}}},
      // It passes through the roller by the filter's verdict.
      {{3, 1},
       {.kind = BodyKind::fixed, .position = {-3, 1, 1}},
       {{.shape = Box{{0.1F, 0.2F, 0.3F}}, .user_data = 13}}},
      {{4, 1}, {.kind = BodyKind::kinematic, .position = {0, 9, 0}}, {}},
      {{5, 1},
       {.position = {0, 50, 0},
        .linear_velocity = {3, 0, 1},
        .angular_velocity = {0, 0, 2},
        .mass = {2, Vec3{}, Inertia{{4, 4, 4}}},
        .gravity_scale = 0},
       {}},
      {{6, 1},
       {BodyKind::dynamic,
        {1e6 + 0.001, 7, 8},
        tilted,
        {},
        {},
        {5, Vec3{0.1F, 0.2F, 0.3F}, Inertia{{2, 3, 4}, tilted}},
        0.5F,
        {0.1F, 0.2F},
        {30, 40},
        {true, false, true, false, true, true},
        -2,
        6,
        false,
        false,
        false,
        true,
        false,
        0x0123456789ABCDEF},
       {ornament, {.shape = brick}}},
      {{7, 1}, {.position = {5, 5, 5}, .enabled = false}, {}},
  };
}

std::vector<ColliderId> colliders_of(const World& world, BodyId body) {
  std::vector<ColliderId> colliders(must(world.colliders(body, {})));
  must(world.colliders(body, colliders));
  return colliders;
}

/// Makes the body one call at a time, so that the recording holds each.
void add_by_edits(World& world, const Exhibit& exhibit) {
  const BodyDef& def = exhibit.body;
  const BodyId body = must(world.add_body({.kind = BodyKind::fixed, .enabled = false}));
  for (const Status& status :
       {world.set_kind(body, def.kind), world.set_enabled(body, def.enabled),
        world.teleport(body, {def.position, def.rotation}), world.set_mass(body, def.mass),
        world.set_gravity_scale(body, def.gravity_scale), world.set_locks(body, def.locks),
        world.set_dominance(body, def.dominance), world.set_damping(body, def.damping),
        world.set_speed_limits(body, def.speed_limits), world.set_min_substeps(body, def.min_substeps),
        world.set_gyroscopic(body, def.gyroscopic), world.set_can_sleep(body, def.can_sleep),
        world.set_user_data(body, def.user_data)}) {
    must(status);
  }
  must(world.remove_collider(must(world.add_collider(body, {}))));
  for (const ColliderDef& part : exhibit.colliders) {
    const ColliderId id = must(world.add_collider(body, {}));
    for (const Status& status :
         {world.set_shape(id, part.shape), world.set_local_pose(id, {part.position, part.rotation}),
          world.set_density(id, part.density), world.set_material(id, part.material), world.set_filter(id, part.filter),
          world.set_reporting(id, part.reporting), world.set_enabled(id, part.enabled),
          world.set_user_data(id, part.user_data)}) {
      must(status);
    }
  }
}

void fill(World& world, const std::vector<Exhibit>& all) {
  must(world.set_gravity(gravity));
  must(world.set_settings(settings));
  must(world.set_contact_filter(choosy_filter()));
  must(world.remove_body(must(world.add_body({}))));
  for (const Exhibit& exhibit : all) {
    if (&exhibit == &all[ornate]) {
      add_by_edits(world, exhibit);
    } else {
      must(world.add_body(exhibit.body, exhibit.colliders));
    }
  }
  must(world.set_pair_rule(all[roller].id, all[lower].id, PairRule::ignore));
  must(world.set_pair_rule(colliders_of(world, all[roller].id)[0], colliders_of(world, all[upper].id)[0],
                           PairRule::report));
}

/// Gives the world contacts and memories of them, puts every body back, and leaves work for the next step.
void run(World& world, const std::vector<Exhibit>& all) {
  must(world.wake(all[lower].id));
  const BodyId passing = must(world.add_body({.position = {7, 0.5, 7}}, ColliderDef{.user_data = 4}));
  for (int step = 0; step < 3; ++step) must(world.step(1.0F / 60));
  const Checkpoint checkpoint = must(world.checkpoint());
  must(world.remove_body(all[probe].id));
  must(world.step(1.0F / 60));
  must(world.restore(checkpoint));
  must(world.release(checkpoint));

  must(world.remove_body(passing));
  must(world.sleep(all[lower].id));
  for (const Name name : {lower, upper, roller, probe, ornate}) {
    const BodyDef& def = all[name].body;
    must(world.set_state(all[name].id, {.pose = {def.position, def.rotation}, .asleep = def.asleep}));
  }
  const BodyId id = all[probe].id;
  for (const Status& status :
       {world.set_linear_velocity(id, {1, 0, 0}), world.set_angular_velocity(id, {0, 0, 1}),
        world.apply_impulse(id, {4, 0, 0}), world.apply_impulse(id, {0, 0, 2}, {0, 50, 1}),
        world.apply_angular_impulse(id, {0, 0, 4}), world.apply_force(id, {2048, 0, 0}),
        world.apply_force(id, {0, 0, 4096}, {0, 50, 1}), world.apply_torque(id, {0, 0, 4096}),
        world.move_to(all[paddle].id, {{0, 9.125, 0}}), world.refilter(colliders_of(world, all[ghost].id)[0])}) {
    must(status);
  }
}

/// What defines the shape, whatever order a builder gives it.
std::vector<std::array<float, 3>> outline_of(const Shape& shape) {
  std::vector<std::array<float, 3>> points;
  std::visit(
      [&]<class Kind>(const Kind& kind) {
        if constexpr (requires { kind.geometry; }) {
          for (const Vec3& vertex : data_of(kind).vertices) points.push_back({vertex.x, vertex.y, vertex.z});
        } else {
          std::memcpy(points.emplace_back().data(), &kind, sizeof kind);
        }
      },
      shape);
  std::ranges::sort(points);
  return points;
}

void expect_same(const ColliderDef& a, const ColliderDef& b) {
  const auto plain = [](const ColliderDef& def) {
    return std::tuple(def.shape.index(), outline_of(def.shape), def.position, def.rotation, def.density, def.material,
                      def.filter, def.reporting, def.enabled, def.user_data);
  };
  EXPECT_TRUE(plain(a) == plain(b));
}

void expect_same_but_for_motion(const BodyDef& a, const BodyDef& b) {
  const auto plain = [](const BodyDef& def) {
    return std::tuple(def.kind, def.mass, def.gravity_scale, def.damping, def.speed_limits, def.locks, def.dominance,
                      def.min_substeps, def.gyroscopic, def.can_sleep, def.asleep, def.enabled, def.outside_rollback,
                      def.user_data);
  };
  EXPECT_TRUE(plain(a) == plain(b));
}

void expect_same(const BodyDef& a, const BodyDef& b) {
  expect_same_but_for_motion(a, b);
  EXPECT_EQ(a.position, b.position);
  EXPECT_EQ(a.rotation, b.rotation);
  EXPECT_EQ(a.linear_velocity, b.linear_velocity);
  EXPECT_EQ(a.angular_velocity, b.angular_velocity);
}

void expect_exhibits(const World& world, void (*expect_body)(const BodyDef&, const BodyDef&)) {
  const std::vector<Exhibit> all = exhibits();
  EXPECT_EQ(world.gravity(), gravity);
  EXPECT_EQ(world.settings(), settings);
  EXPECT_EQ(world.body_count(), all.size());
  for (const Exhibit& exhibit : all) {
    SCOPED_TRACE(testing::Message() << "body " << exhibit.id.index);
    expect_body(must(world.body_def(exhibit.id)), exhibit.body);
    const std::vector<ColliderId> colliders = colliders_of(world, exhibit.id);
    ASSERT_EQ(colliders.size(), exhibit.colliders.size());
    for (std::size_t i = 0; i < colliders.size(); ++i)
      expect_same(must(world.collider_def(colliders[i])), exhibit.colliders[i]);
  }
}

}  // namespace

MuseumFiles write_museum() {
  const std::vector<Exhibit> all = exhibits();
  World world;
  const Checkpoint before_recording = must(world.checkpoint());
  must(world.add_body({}));
  must(world.start_recording());
  must(world.restore(before_recording));
  fill(world, all);
  run(world, all);
  MuseumFiles files{file_of(world.save()), file_of(world.save_body(all[ornate].id)), {}};
  must(world.step(museum_step));
  files.recording = file_of(world.recording());
  return files;
}

void expect_museum_as_saved(const World& world) {
  EXPECT_EQ(world.step_count(), 3U);
  expect_exhibits(world, expect_same);
}

void expect_museum_after_last_step(const World& world) {
  const std::vector<Exhibit> all = exhibits();
  EXPECT_EQ(world.step_count(), 4U);
  expect_exhibits(world, expect_same_but_for_motion);
  for (const Name name : {floor, lower, upper, roller, ghost, probe, ornate, stored}) {
    EXPECT_TRUE(is_near(must(world.pose(all[name].id)).position, all[name].body.position, 0.01));
  }
  EXPECT_EQ(must(world.pose(all[paddle].id)).position.y, 9.125);
  EXPECT_TRUE(is_near(must(world.velocity(all[probe].id)).linear, {4, 0, 3}, 1e-3));
  EXPECT_TRUE(is_near(must(world.velocity(all[probe].id)).angular, {0, 0, 3}, 1e-3));

  // The body that was removed ends its contact, and no other pair begins or ends.
  EXPECT_EQ(std::ranges::count(world.contact_events(), ContactEventKind::end, &ContactEvent::kind), 1);
  EXPECT_EQ(std::ranges::count(world.contact_events(), ContactEventKind::begin, &ContactEvent::kind), 0);
  EXPECT_EQ(std::ranges::count(world.sleep_events(), SleepEventKind::sleep, &SleepEvent::kind), 2);
}

void expect_museum_prefab(const Prefab& prefab) {
  const Exhibit exhibit = exhibits()[ornate];
  expect_same(prefab.body(), exhibit.body);
  ASSERT_EQ(prefab.colliders().size(), exhibit.colliders.size());
  for (std::size_t i = 0; i < exhibit.colliders.size(); ++i) expect_same(prefab.colliders()[i], exhibit.colliders[i]);
}

}  // namespace cairn::test
