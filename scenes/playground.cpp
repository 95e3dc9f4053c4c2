// A character and a car, with scripted input, among most else that a game has. In 2D it is all seen from the side.
#include "cairn/ragdoll.hpp"
#include "scenes/catalog.hpp"
#include "scenes/quality.hpp"
#include "scenes/stage.hpp"

namespace cairn::scenes {
namespace {

constexpr int west = -60;
constexpr int east = 30;

/// Hills for the car in the west. The character has level ground, and a ravine from x = 7 to 13.
float height_at(int x, int z) {
  if (x > 7 && x < 13) return -3;
  const double swell = x > -54 && x < -14 ? 1 - around(1, (x + 54) / 20.0, 0).x : 0;
  return static_cast<float>(swell * (0.4 + 0.1 * around(1, z / 12.0, 0).x));
}

template <class Space>
class Playground : public BasicStage<Space> {
 public:
  using Place = typename Space::Position;
  static constexpr int wheel_count = 2 * (Space::dimensions - 1);

  explicit Playground(BasicWorld<Space>& world) : BasicStage<Space>(world), world_(&world) {}

  void add_terrain() {
    if constexpr (Space::dimensions == 3) {
      std::vector<float> heights;
      for (int z = -15; z <= 15; ++z) {
        for (int x = west; x <= east; ++x) heights.push_back(height_at(x, z));
      }
      this->add({.kind = BodyKind::fixed, .position = {west, 0, -15}},
                {.shape = this->take(make_height_field(heights, east - west + 1)), .user_data = ground_color});
    } else {
      std::vector<Vec2> points;
      for (int x = west; x <= east; ++x) points.push_back({static_cast<float>(x), height_at(x, 0)});
      this->add({.kind = BodyKind::fixed}, {.shape = this->take(make_chain(points)), .user_data = ground_color});
    }
    this->add({.kind = BodyKind::fixed, .position = {10, -2}},
              {.shape = box<Space>({3, 1, 15}), .sensor = true, .water = Water{}, .user_data = 0x3F8FD2});
    for (int i = 0; i < 4; ++i) block({4.5, 0.09 + 0.18 * i}, {2.5F - 0.3F * i, 0.09F, 1.5F}, 0.5F, 0.3F * i);
    block({14.5, 0.36}, {1.5F, 0.36F, 1.5F}, 0.5F);
    block({20, 2.9}, {2, 0.1F, 1.5F}, 0.5F);
  }

  /// Planks that are pinned at both edges hang between the top of the stairs and the far bank.
  void add_bridge() {
    constexpr int planks = 12;
    std::optional<BodyId> last;
    for (int i = 0; i <= planks; ++i) {
      std::optional<BodyId> plank;
      if (i < planks) plank = crate({7.25 + 0.5 * i, 0.68}, {0.23F, 0.04F, 0.7F}, 8, 0.65F);
      for (unsigned side = 0; side < Space::dimensions - 1; ++side) {
        const Place pin = project<Space>(Position{7 + 0.5 * i, 0.68, 1.4 * side - 0.7});
        auto ends = this->take(world_->ends_at(last, plank, {pin}));
        if (!plank) ends.b.frame.position.x -= 0.02;
        this->join(ball_joint(ends));
      }
      last = plank;
    }
  }

  BodyId add_lift() {
    return this->add({.kind = BodyKind::kinematic, .position = {17, 0.62}},
                     {.shape = box<Space>({0.99F, 0.1F, 1.5F}), .user_data = iron_color});
  }

  void add_props() {
    for (int row = 0; row < 3; ++row) {
      for (int i = row; i < 3; ++i)
        crate({-13.0 + 0.7 * i - 0.35 * row, 0.3 + 0.6 * row}, {0.3F, 0.3F, 0.3F}, 10, 0.8F);
    }
    for (int i = 0; i < 3; ++i) crate({9.0 + i, -0.5}, {0.3F, 0.2F, 0.3F}, choose<Space>(60.0F, 100.0F), 0.8F);
    crate({20.5, 3.4}, {0.4F, 0.4F, 0.4F}, 20, 0.8F);
    auto skeleton = choose<Space>(humanoid(), humanoid_2d());
    for (int i = 0; i < 2; ++i) {
      for (auto& bone : skeleton) bone.collider.user_data = gradient(0.2F + 0.2F * i);
      this->check(BasicRagdoll<Space>::add(*world_, skeleton, {{.position = {23.0 + i, 1.0 + 2 * i}}}));
    }
  }

  /// Its skirt is too low for a crate to get under it, and lift it off its wheels.
  BodyId add_car() {
    const auto part = [](const Vec3& position, const Vec3& half_extents, std::uint32_t color) {
      return BasicColliderDef<Space>{
          .shape = box<Space>(half_extents), .position = project<Space>(position), .user_data = color};
    };
    const std::array parts{part({}, {1.9F, 0.25F, 0.85F}, gradient(1)),
                           part({0, -0.28F, 0}, {1.95F, 0.1F, 0.8F}, iron_color)};
    const BodyId car = this->add({.position = {-57, 0.6}, .mass = {.mass = 1200}}, parts);
    std::array<BasicWheelDef<Space>, wheel_count> wheels;
    for (int i = 0; i < wheel_count; ++i) {
      const bool front = 2 * i < wheel_count;
      wheels[i] = {.position = project<Space>(Vec3{front ? 1.3F : -1.3F, 0, i % 2 == 0 ? -0.8F : 0.8F}),
                   .cast = front ? WheelCast::shape : WheelCast::ray};
    }
    if (wheel_count == 4) wheels[0].anti_roll = {1, 1e4F};
    this->check(world_->set_wheels(car, wheels));
    return car;
  }

  BodyId add_hero() {
    const BodyId hero = this->take(world_->add_character({0, 0}));
    this->check(world_->set_user_data(colliders_of(*world_, hero).at(0), gradient(0)));
    return hero;
  }

 private:
  void block(const Place& place, const Vec3& half_extents, float hue, double shift = 0) {
    this->add({.kind = BodyKind::fixed, .position = {place.x + shift, place.y}},
              {.shape = box<Space>(half_extents), .user_data = gradient(hue)});
  }
  BodyId crate(const Place& place, const Vec3& half_extents, float mass, float hue) {
    return this->add({.position = place, .mass = {.mass = mass}},
                     {.shape = box<Space>(half_extents), .user_data = gradient(hue)});
  }

  BasicWorld<Space>* world_;
};

/// It walks up the stairs and over the bridge, rides the lift, jumps, and pushes a crate off the ledge.
template <class Space>
Status steer_hero(BasicWorld<Space>& world, BodyId hero, BodyId lift) {
  const std::uint64_t step = world.step_count();
  const bool rides = step >= 255 && step < 350;
  const float pace = step < 350 ? 4.0F : 3.3F;
  const Status walked = world.walk(hero, {rides || step >= 430 ? 0 : pace, 0});
  const Status lifted = world.set_linear_velocity(lift, {0, step >= 260 && step < 320 ? 2.28F : 0});
  if (!walked.ok() || !lifted.ok()) return walked.ok() ? lifted : walked;
  return step == 330 ? world.jump(hero, 3) : Status{};
}

/// It weaves over the hills, and brakes into the crates.
template <class Space>
Status steer_car(BasicWorld<Space>& world, BodyId car) {
  constexpr int count = Playground<Space>::wheel_count;
  const std::uint64_t step = world.step_count();
  std::array<WheelInput, count> inputs;
  for (int i = 0; i < count; ++i) {
    const float weave = (step + 30) / 60 % 2 == 0 ? 0.025F : -0.025F;
    inputs[i] = {step < 180 ? 4000.0F / count : 0, step >= 360 ? 9000.0F / count : 0, i < 2 && step < 330 ? weave : 0};
  }
  return world.drive(car, inputs);
}

template <class Space>
Result<BasicScript<Space>> build_playground(BasicWorld<Space>& world) {
  Playground<Space> ground(world);
  const BodyId hero = ground.add_hero();
  const BodyId car = ground.add_car();
  const BodyId lift = ground.add_lift();
  ground.add_terrain();
  ground.add_bridge();
  ground.add_props();
  const auto play = [=](BasicWorld<Space>& now) {
    const Status status = steer_hero(now, hero, lift);
    return status.ok() ? steer_car(now, car) : status;
  };
  return ground.finish({.before_step = play, .quality = widest_joint_gap<Space>});
}

template <class Space>
BasicScene<Space> playground_in(std::string_view name) {
  return {.name = name,
          .description = "A character, a car, ragdolls, a rope bridge, a lift, crates and water on terrain",
          .steps = 540,
          .quality_name = "joint_gap_m",
          .build = build_playground<Space>};
}

}  // namespace

Scene playground() { return playground_in<Space3>("playground"); }

Scene2D playground_2d() { return playground_in<Space2>("playground_2d"); }

}  // namespace cairn::scenes
