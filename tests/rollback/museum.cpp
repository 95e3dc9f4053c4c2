#include "museum.hpp"

#include <algorithm>
#include <tuple>

#include "calls.hpp"
#include "collision/2d/pieces.hpp"
#include "collision/3d/pieces.hpp"
#include "geometry/2d/shape.hpp"

namespace cairn::test {
namespace {

constexpr Vec3 gravity{0, -8, 0};
constexpr Settings settings{3, 2, 2, 4, true, 0.06F, 0.4F, 1.5F, 0.5F, 400, 90};

template <class Space>
struct Exhibit {
  BodyId id;
  BasicBodyDef<Space> body;
  std::vector<BasicColliderDef<Space>> colliders;
};

enum Name : std::uint8_t { floor, lower, upper, roller, ghost, paddle, probe, ornate, stored, gallery };

template <class Space>
Exhibit<Space> ornate_exhibit(const typename Space::Shape& brick, const typename Space::Shape& capsule) {
  constexpr Quat askew{0.5F, -0.5F, 0.5F, 0.5F};
  const auto tilted = choose<Space>(askew, Rot2{0.6F, -0.8F});
  const BasicColliderDef<Space> ornament{capsule,
                                         project<Space>(Vec3{1, 2, 3}),
                                         tilted,
                                         700,
                                         {0.3F, 0.4F, 0.5F, 0.1F, Combine::minimum, Combine::multiply, 77},
                                         {6, 9, -3},
                                         {false, false, true, true, true},
                                         true,
                                         true,
                                         project<Space>(Vec3{4, 5, 6}),
                                         Water{2, 3},
                                         false,
                                         0xFEDCBA9876543210};
  return {{6, 1},
          {.position = project<Space>(Position{1e6 + 0.001, 7, 8}),
           .rotation = tilted,
           .mass = {5, project<Space>(Vec3{0.1F, 0.2F, 0.3F}), choose<Space>(Inertia{{2, 3, 4}, askew}, 3.0F)},
           .gravity_scale = 0.5F,
           .damping = {0.1F, 0.2F},
           .speed_limits = {30, 40},
           .locks = choose<Space>(AxisLocks{true, false, true, false, true, true}, AxisLocks2D{true, false, true}),
           .dominance = -2,
           .min_substeps = 6,
           .gyroscopic = false,
           .bullet = true,
           .can_sleep = false,
           .user_data = 0x0123456789ABCDEF},
          {ornament, {.shape = brick}}};
}

template <class Space>
std::vector<Exhibit<Space>> exhibits() {
  const auto shapes = museum_shapes(Space{});
  const auto at = [](double x, double y, double z) { return project<Space>(Position{x, y, z}); };
  std::vector<Exhibit<Space>> all{
      {{first_outside_index, 1},
       {.kind = BodyKind::fixed, .outside_rollback = true},
       {{.shape = shapes[0], .user_data = 4}}},
      {{0, 2}, {.position = at(2, 0.25, -4), .asleep = true}, {{.shape = shapes[1], .user_data = 4}}},
      {{1, 1}, {.position = at(2, 0.75, -4), .asleep = true}, {{.shape = shapes[1], .user_data = 4}}},
      {{2, 1},
       {.position = at(-3, 0.5, 1), .can_sleep = false},
       {{.shape = scenes::ball<Space>(0.5F), .user_data = 4}}},
      // It passes through the roller by the filter's verdict.
      {{3, 1},
       {.kind = BodyKind::fixed, .position = at(-3, 1, 1)},
       {{.shape = box<Space>({0.1F, 0.2F, 0.3F}), .user_data = 13}}},
      {{4, 1}, {.kind = BodyKind::kinematic, .position = {0, 9}}, {}},
      {{5, 1},
       {.position = {0, 50},
        .linear_velocity = {3, 1},
        .angular_velocity = project_spin<Space>({0, 0, 2}),
        .mass = {2, typename Space::Vector{}, choose<Space>(Inertia{{4, 4, 4}}, 4.0F)},
        .gravity_scale = 0},
       {}},
      ornate_exhibit<Space>(shapes[1], shapes[2]),
      {{7, 1}, {.position = at(5, 5, 5), .enabled = false}, {}},
      {{8, 1}, {.kind = BodyKind::fixed, .enabled = false}, {}},
  };
  for (const auto& shape : std::span(shapes).subspan(3)) all[gallery].colliders.push_back({.shape = shape});
  return all;
}

/// It has a disabled body, and so stays as it is.
template <class Space>
BasicJointDef<Space> ornate_joint(const std::vector<Exhibit<Space>>& all) {
  const auto tilted = all[ornate].body.rotation;
  BasicJointDef<Space> def{.ends = {{all[stored].id, {{0.5, 1.5}, tilted}}, {std::nullopt, {{1e6 + 0.001, 2}}}},
                           .twist_axis = choose<Space>(2, 0),
                           .distance = {{0.5F, 2}},
                           .cone = {.friction = 3},
                           .coupling = {CouplingKind::pulley, 2, {1, 2}, {3, 4}, {{0, 9}}},
                           .break_force = 5,
                           .break_torque = 6,
                           .collide = true,
                           .user_data = 0x1122334455667788};
  def.linear[1] = {{-1, 2, Spring{3, 4, true}}, {5, 6}, 7, 8, 9, {10, 11, 12}, 13};
  def.angular.back().limit = locked;
  def.distance_weights[1] = 0.25F;
  def.cone_weights[0] = 0.75F;
  return def;
}

/// A character, and wheels. Their bodies are disabled too.
template <class Space>
struct Riders {
  static constexpr BodyId character{9, 1};
  static constexpr BasicCharacterDef<Space> def{
      CharacterShape::box, 1.5F, 0.25F, {0, 1}, 0.5F, 0.125F, 0.375F, 60, 400, 2, {3, 5, -7}, 0x99887766};
  static constexpr BasicCharacterState<Space> state{{{3, 20}}, {1, 2}, {4, 5}};
  static constexpr WheelState rolling{{100, 200, 0.5F}, 3, 1, 0.125F, 700, 80, 90};

  static std::array<BasicWheelDef<Space>, 2> wheels(const std::vector<Exhibit<Space>>& all) {
    const BasicColliderDef<Space>& ornament = all[ornate].colliders[0];
    return {{{ornament.position,
              ornament.rotation,
              0.5F,
              0.25F,
              0.375F,
              {6, 7},
              AntiRollBar{1, 8},
              9,
              ornament.material,
              10,
              11,
              WheelCast::shape,
              ornament.filter},
             {}}};
  }

  static void add(BasicWorld<Space>& world, const std::vector<Exhibit<Space>>& all) {
    must(world.set_enabled(must(world.add_character({0, 30})), false));
    must(world.set_character(character, def));
    must(world.set_character_state(character, {state.pose, {}, {4, 0}}));
    must(world.walk(character, state.walk));
    must(world.jump(character, 5));
    must(world.set_wheels(all[stored].id, wheels(all)));
    must(world.set_wheel_states(all[stored].id, std::array{rolling, WheelState{}}));
    must(world.drive(all[stored].id, std::array{rolling.input, rolling.input}));
  }

  static void expect_in(const BasicWorld<Space>& world, const std::vector<Exhibit<Space>>& all) {
    EXPECT_EQ(must(world.character_def(character)), def);
    EXPECT_EQ(must(world.character_state(character)), state);
    std::array<BasicWheelDef<Space>, 2> defs;
    std::array<BasicWheelReading<Space>, 2> readings;
    EXPECT_EQ(must(world.wheel_defs(all[stored].id, defs)), must(world.read_wheels(all[stored].id, readings)));
    EXPECT_EQ(defs, wheels(all));
    EXPECT_EQ(readings[0].state, rolling);
    EXPECT_EQ(readings[1].state, WheelState{rolling.input});
  }
};

/// Makes the body one call at a time, so that the recording holds each.
template <class Space>
void add_by_edits(BasicWorld<Space>& world, const Exhibit<Space>& exhibit) {
  const BasicBodyDef<Space>& def = exhibit.body;
  const BodyId body = must(world.add_body({.kind = BodyKind::fixed, .enabled = false}));
  for (const Status& status :
       {world.set_kind(body, def.kind), world.set_enabled(body, def.enabled),
        world.teleport(body, {def.position, def.rotation}), world.set_mass(body, def.mass),
        world.set_gravity_scale(body, def.gravity_scale), world.set_locks(body, def.locks),
        world.set_dominance(body, def.dominance), world.set_damping(body, def.damping),
        world.set_speed_limits(body, def.speed_limits), world.set_min_substeps(body, def.min_substeps),
        world.set_gyroscopic(body, def.gyroscopic), world.set_bullet(body, def.bullet),
        world.set_can_sleep(body, def.can_sleep), world.set_user_data(body, def.user_data)}) {
    must(status);
  }
  must(world.remove_collider(must(world.add_collider(body, {}))));
  for (const BasicColliderDef<Space>& part : exhibit.colliders) {
    const ColliderId id = must(world.add_collider(body, {}));
    for (const Status& status :
         {world.set_shape(id, part.shape), world.set_local_pose(id, {part.position, part.rotation}),
          world.set_density(id, part.density), world.set_material(id, part.material), world.set_filter(id, part.filter),
          world.set_reporting(id, part.reporting), world.set_sensor(id, part.sensor),
          world.set_one_way(id, part.one_way), world.set_surface_velocity(id, part.surface_velocity),
          world.set_water(id, part.water), world.set_enabled(id, part.enabled),
          world.set_user_data(id, part.user_data)}) {
      must(status);
    }
  }
}

template <class Space>
void fill(BasicWorld<Space>& world, const std::vector<Exhibit<Space>>& all) {
  must(world.set_gravity(project<Space>(gravity)));
  must(world.set_settings(settings));
  must(world.set_contact_filter(choosy_filter()));
  must(world.remove_body(must(world.add_body({}))));
  for (const Exhibit<Space>& exhibit : all) {
    if (&exhibit == &all[ornate]) {
      add_by_edits(world, exhibit);
    } else {
      must(world.add_body(exhibit.body, exhibit.colliders));
    }
  }
  must(world.set_pair_rule(all[roller].id, all[lower].id, PairRule::ignore));
  must(world.set_pair_rule(colliders_of(world, all[roller].id)[0], colliders_of(world, all[upper].id)[0],
                           PairRule::report));
  const BasicJointDef<Space> plain{.ends = {{}, {all[roller].id}}};
  must(world.remove_joint(must(world.add_joint(plain))));
  must(world.set_joint(must(world.add_joint(plain)), ornate_joint(all)));
  Riders<Space>::add(world, all);
}

/// Gives the world contacts and memories of them, puts every body back, and leaves work for the next step.
template <class Space>
void run(BasicWorld<Space>& world, const std::vector<Exhibit<Space>>& all) {
  must(world.wake(all[lower].id));
  const BodyId passing =
      must(world.add_body({.position = project<Space>(Position{7, 0.5, 7})}, BasicColliderDef<Space>{.user_data = 4}));
  for (int step = 0; step < 3; ++step) must(world.step(1.0F / 60));
  const Checkpoint checkpoint = must(world.checkpoint());
  must(world.remove_body(all[probe].id));
  must(world.step(1.0F / 60));
  must(world.restore(checkpoint));
  must(world.release(checkpoint));

  EXPECT_EQ(must(world.explode({project<Space>(Position{7, 1.5, 7}), 20, 0.9F, 0.1F, 5})), 1U);
  must(world.add_joint({.ends = {{}, {passing}}, .user_data = 8}));
  must(world.remove_body(passing));
  must(world.sleep(all[lower].id));
  for (const Name name : {lower, upper, roller, probe, ornate}) {
    const BasicBodyDef<Space>& def = all[name].body;
    must(world.set_state(all[name].id, {.pose = {def.position, def.rotation}, .asleep = def.asleep}));
  }
  const BodyId id = all[probe].id;
  const auto spin = [](float rate) { return project_spin<Space>({0, 0, rate}); };
  for (const Status& status :
       {world.set_linear_velocity(id, {1, 0}), world.set_angular_velocity(id, spin(1)), world.apply_impulse(id, {4, 0}),
        world.apply_impulse(id, {0, 2}, {0, 51}), world.apply_angular_impulse(id, spin(4)),
        world.apply_force(id, {2048, 0}), world.apply_force(id, {0, 4096}, {0, 51}), world.apply_torque(id, spin(4096)),
        world.move_to(all[paddle].id, {{0, 9.125}}), world.refilter(colliders_of(world, all[ghost].id)[0])}) {
    must(status);
  }
}

/// The extremes and the material of each piece of the shape, whatever order a builder gives them.
template <class Space>
auto outline_of(const typename Space::Shape& shape) {
  std::vector<std::tuple<float, float, float, std::uint32_t>> outline;
  const auto reach = project<Space>(Vec3{99, 99, 99});
  for_each_piece(shape, {-reach, reach}, [&](const auto& piece, Index number) {
    const Material* material = material_of(shape, number);
    for (const Vec3& direction : {Vec3{1, 2, 3}, Vec3{-3, -1, 2}, Vec3{2, -3, -1}, Vec3{-1, 3, -2}}) {
      const Vec3 point = lift(support(piece, project<Space>(direction)));
      outline.emplace_back(point.x, point.y, point.z, material != nullptr ? material->id : 0);
    }
  });
  std::ranges::sort(outline);
  return outline;
}

template <class Space>
void expect_same(const BasicColliderDef<Space>& a, const BasicColliderDef<Space>& b) {
  const auto plain = [](const BasicColliderDef<Space>& def) {
    return std::tuple(def.shape.index(), outline_of<Space>(def.shape), def.position, def.rotation, def.density,
                      def.material, def.filter, def.reporting, def.sensor, def.one_way, def.surface_velocity, def.water,
                      def.enabled, def.user_data);
  };
  EXPECT_TRUE(plain(a) == plain(b));
}

template <class Space>
void expect_same_but_for_motion(const BasicBodyDef<Space>& a, const BasicBodyDef<Space>& b) {
  const auto plain = [](const BasicBodyDef<Space>& def) {
    return std::tuple(def.kind, def.mass, def.gravity_scale, def.damping, def.speed_limits, def.locks, def.dominance,
                      def.min_substeps, def.gyroscopic, def.bullet, def.can_sleep, def.asleep, def.enabled,
                      def.outside_rollback, def.user_data);
  };
  EXPECT_TRUE(plain(a) == plain(b));
}

template <class Space>
void expect_same(const BasicBodyDef<Space>& a, const BasicBodyDef<Space>& b) {
  expect_same_but_for_motion(a, b);
  EXPECT_EQ(a.position, b.position);
  EXPECT_EQ(a.rotation, b.rotation);
  EXPECT_EQ(a.linear_velocity, b.linear_velocity);
  EXPECT_EQ(a.angular_velocity, b.angular_velocity);
}

template <class Space>
void expect_exhibits(const BasicWorld<Space>& world,
                     void (*expect_body)(const BasicBodyDef<Space>&, const BasicBodyDef<Space>&)) {
  const std::vector<Exhibit<Space>> all = exhibits<Space>();
  EXPECT_EQ(lift(world.gravity()), gravity);
  EXPECT_EQ(world.settings(), settings);
  EXPECT_EQ(world.body_count(), all.size() + 1);
  Riders<Space>::expect_in(world, all);
  EXPECT_EQ(world.joint_count(), 1U);
  EXPECT_EQ(must(world.joint_def({0, 2})), ornate_joint(all));
  for (const Exhibit<Space>& exhibit : all) {
    SCOPED_TRACE(testing::Message() << "body " << exhibit.id.index);
    expect_body(must(world.body_def(exhibit.id)), exhibit.body);
    const std::vector<ColliderId> colliders = colliders_of(world, exhibit.id);
    ASSERT_EQ(colliders.size(), exhibit.colliders.size());
    for (std::size_t i = 0; i < colliders.size(); ++i)
      expect_same(must(world.collider_def(colliders[i])), exhibit.colliders[i]);
  }
}

}  // namespace

template <class Space>
MuseumFiles Museum<Space>::write() {
  const std::vector<Exhibit<Space>> all = exhibits<Space>();
  BasicWorld<Space> world;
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

template <class Space>
void Museum<Space>::expect_as_saved(const BasicWorld<Space>& world) {
  EXPECT_EQ(world.step_count(), 3U);
  expect_exhibits(world, expect_same<Space>);
}

template <class Space>
void Museum<Space>::expect_after_last_step(const BasicWorld<Space>& world) {
  const std::vector<Exhibit<Space>> all = exhibits<Space>();
  EXPECT_EQ(world.step_count(), 4U);
  expect_exhibits(world, expect_same_but_for_motion<Space>);
  for (const Name name : {floor, lower, upper, roller, ghost, probe, ornate, stored}) {
    EXPECT_TRUE(is_near(lift(must(world.pose(all[name].id)).position), lift(all[name].body.position), 0.01));
  }
  EXPECT_EQ(must(world.pose(all[paddle].id)).position.y, 9.125);
  const Velocity velocity = lift(must(world.velocity(all[probe].id)));
  EXPECT_TRUE(is_near(velocity.linear, {4, 3, 0}, 1e-3));
  EXPECT_TRUE(is_near(velocity.angular, {0, 0, 3}, 1e-3));

  // The body that was removed ends its contact, and no other pair begins or ends.
  EXPECT_EQ(std::ranges::count(world.contact_events(), ContactEventKind::end, &BasicContactEvent<Space>::kind), 1);
  EXPECT_EQ(std::ranges::count(world.contact_events(), ContactEventKind::begin, &BasicContactEvent<Space>::kind), 0);
  EXPECT_EQ(std::ranges::count(world.sleep_events(), SleepEventKind::sleep, &SleepEvent::kind), 2);
  EXPECT_EQ(std::ranges::count(world.joint_events(), 8U, &JointEvent::user_data), 1);
}

template <class Space>
void Museum<Space>::expect_prefab(const BasicPrefab<Space>& prefab) {
  const Exhibit<Space> exhibit = exhibits<Space>()[ornate];
  expect_same(prefab.body(), exhibit.body);
  ASSERT_EQ(prefab.colliders().size(), exhibit.colliders.size());
  for (std::size_t i = 0; i < exhibit.colliders.size(); ++i) expect_same(prefab.colliders()[i], exhibit.colliders[i]);
}

template struct Museum<Space3>;
template struct Museum<Space2>;

}  // namespace cairn::test
