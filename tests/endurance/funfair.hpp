// A game of soft bodies, a grid, breakable walls, a car and a train. It has no state outside its world.
#pragma once

#include "cairn/cairn.hpp"
#include "scenes/scenes.hpp"
#include "support/random.hpp"
#include "world/stage.hpp"

namespace cairn::test {

/// Each round brings a wall, a shot and a soft body, and clears away what is left of the last. The rest stays for good.
template <class Space>
class Funfair {
 public:
  static constexpr std::uint32_t round_steps = 60;
  static constexpr std::uint32_t soft_kinds = 4;
  /// User data. Fragments have none.
  enum Name : std::uint8_t { floor = 1, pit, car, train, flag, wall, shot, toy };

  explicit Funfair(const Allocator& allocator) : world({.allocator = allocator}), allocator_(allocator) {
    must(world.add_body({.kind = BodyKind::fixed, .user_data = floor}, ground<Space>()));
    must(world.add_body({.kind = BodyKind::fixed, .position = {10, 0}, .user_data = pit}, {.shape = make_grid()}));
    must(world.add_vehicle({.position = {-25, 0}, .user_data = car}));
    const BodyId cart = must(world.add_body({.position = {0, 20}, .user_data = train}, cube<Space>()));
    rail_ = must(world.add_joint(path_joint<Space>({{{}, {{0, 20}}}, {cart}}, {.motor = {100, 3}})));
    const BodyId cloth = must(world.add_soft_body({.mesh = make_sheet(), .position = {30, 3}, .user_data = flag}));
    must(world.set_pins(cloth, std::array{BasicSoftPin<Space>{0}}));
  }

  void step() {
    const auto now = static_cast<std::uint32_t>(world.step_count());
    Random random(now);
    if (now % round_steps == 0) begin_round(now / round_steps, random);
    if (now % round_steps == 30) {
      const auto blade = project<Space>(Vec3{1, 0.1F, 0});
      points_cut += must(world.cut(named(toy), {must(world.pose(named(toy))).position, blade, 2}));
    }
    // It drives round the place where it started, or in 2D to and fro about it.
    const bool is_past = must(world.pose(named(car))).position.x > -25;
    must(world.set_vehicle_input(named(car), {.throttle = is_past ? -0.3F : 0.3F, .steering = 1}));
    must(world.set_wind(named(flag), project<Space>(random.in_cube(6))));
    const Vec3 spot = random.in_cube(1.4F);
    must(world.fill_sphere(cells(), project<Space>(Position{11.5 + spot.x, 0.5, 1.5 + spot.z}), 0.6F, 0));
    must(world.step(dt));
    for (const SplitEvent& event : world.split_events()) ++(event.user_data == pit ? clods : shards);
  }

  [[nodiscard]] BodyId named(Name name) const { return must(world.find_body(name)).value_or(BodyId{}); }

  BasicWorld<Space> world;
  // Counts by which to see that things happen.
  std::size_t points_cut = 0;
  std::size_t clods = 0;
  std::size_t shards = 0;

 private:
  static constexpr auto grid_size = project<Space>(Cell{12, 6, 12});

  void begin_round(std::uint32_t round, Random& random) {
    for (const BodyId body : scenes::bodies_of(world)) {
      const std::uint64_t name = must(world.user_data(body));
      if (name == 0 || name >= wall) must(world.remove_body(body));
    }
    must(world.fill_box(cells(), {{}, grid_size}, 1));

    const float reach = random.between(3, 5);
    const std::array<BasicPathPoint<Space>, 4> loop{{{{0, 0}}, {{reach, 2}}, {{0, 4}}, {{-reach, 2}}}};
    must(world.set_path(rail_, loop, true));

    std::array<BasicColliderDef<Space>, 8> pieces;
    must(shatter({.shape = box<Space>({0.1F, 1, 1})}, pieces, shattering(round)));
    must(world.add_breakable({.position = {0, 1}, .user_data = wall}, pieces, {1e4F, 1e6F, 1e4F}));
    must(world.add_body({.position = {-3, 1}, .linear_velocity = {25, 0}, .user_data = shot},
                        {.shape = scenes::ball<Space>(0.3F), .density = 5000}));
    must(world.add_soft_body({.mesh = make_toy(static_cast<SoftKind>(round % soft_kinds)),
                              .position = {20, 1},
                              .angular_velocity = project_spin<Space>(random.in_cube(1)),
                              .user_data = toy}));
  }

  [[nodiscard]] ColliderId cells() const { return scenes::colliders_of(world, named(pit)).at(0); }

  [[nodiscard]] BasicShatterOptions<Space> shattering(std::uint32_t seed) const {
    return {.pieces = 8, .seed = seed, .allocator = allocator_};
  }

  [[nodiscard]] typename Space::Shape make_grid() const {
    if constexpr (Space::dimensions == 3) {
      return must(make_voxels(grid_size, {}, {.cell_size = {0.25F, 0.25F, 0.25F}, .allocator = allocator_}));
    } else {
      return must(make_tiles(grid_size, {}, {.cell_size = {0.25F, 0.25F}, .allocator = allocator_}));
    }
  }

  [[nodiscard]] BasicSoftMesh<Space> make_sheet() const {
    if constexpr (Space::dimensions == 3) {
      return must(make_cloth_grid(1, 1, 4, 4, allocator_));
    } else {
      const std::array<Vec2, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
      return must(make_cloth(corners, std::array{0U, 1U, 2U, 0U, 2U, 3U}, allocator_));
    }
  }

  [[nodiscard]] BasicSoftMesh<Space> make_toy(SoftKind kind) const {
    if (kind == SoftKind::cloth) return make_sheet();
    if (kind == SoftKind::solid) return must(make_solid(box<Space>({0.4F, 0.4F, 0.4F}), 0.4F, allocator_));
    if (kind == SoftKind::rope) return must(make_rope(std::array<VectorIn<Space>, 2>{{{-1}, {1}}}, 0.25F, allocator_));
    if constexpr (Space::dimensions == 3) {
      return must(make_soft_ball(0.5F, 0.4F, allocator_));
    } else {
      return must(make_soft_ring(0.5F, 0.3F, allocator_));
    }
  }

  Allocator allocator_;
  JointId rail_;
};

}  // namespace cairn::test
