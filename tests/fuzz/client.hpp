// The world that packets and saved bodies are offered to.
#pragma once

#include "exercise.hpp"
#include "scenes/embedding.hpp"

namespace cairn::fuzz {

/// User data. Before these come a character, a car, a wound drum with a bob, and three more.
enum Name : std::uint8_t { motorcycle = 8, rope = 11, cliff = 21, beam = 22, train = 23 };

template <class Space>
void add_cliff(BasicWorld<Space>& world) {
  constexpr auto size = scenes::project<Space>(Cell{10, 4, 2});
  typename Space::Grid cells;
  if constexpr (Space::dimensions == 3) {
    cells = make_voxels(size, {}, {.allocator = capped}).value();
  } else {
    cells = make_tiles(size, {}, {.allocator = capped}).value();
  }
  world.add_body({.kind = BodyKind::fixed, .position = {-20, 0}, .user_data = cliff},
                 {.shape = with_box(cells, {{}, size}, 1).value()});
}

/// It has the bodies which the seeds name.
template <class Space>
BasicWorld<Space> client() {
  BasicWorld<Space> world({.allocator = capped});
  world.add_body({.kind = BodyKind::fixed, .position = {0, -0.5}}, {.shape = scenes::box<Space>({50, 0.5F, 50})});
  std::vector named{world.add_character({}, {.user_data = 1}).value()};
  for (std::uint64_t name = 2; name <= 7; ++name) {
    const BasicBodyDef<Space> body{.kind = name == 6 ? BodyKind::kinematic : BodyKind::dynamic,
                                   .position = {1.1 * static_cast<double>(name), 0.5},
                                   .asleep = name > 4,
                                   .user_data = name};
    named.push_back(world.add_body(body, BasicColliderDef<Space>{}).value());
  }
  world.set_wheels(named[1], std::vector<BasicWheelDef<Space>>(4));
  world.add_joint(hinge_joint<Space>({{{}, {{0, 10}}}, {named[2]}}));
  world.add_joint(rope_joint<Space>({{named[2]}, {named[3]}}, 1));
  const std::array<typename Space::Vector, 2> ends{{{-0.5F, 0}, {0.5F, 0}}};
  world.add_soft_body({.mesh = make_rope(ends, 0.25F, capped).value(), .position = {0, 3}, .user_data = rope});

  world.add_vehicle({.position = {20, 0}, .kind = VehicleKind::motorcycle, .user_data = motorcycle});
  add_cliff(world);
  std::array<BasicColliderDef<Space>, 2> bricks;
  for (auto& brick : bricks) brick.shape = scenes::box<Space>({0.5F, 0.5F, 0.5F});
  bricks[1].position.x = 1;
  world.add_breakable({.position = {-5, 1}, .user_data = beam}, bricks);
  const BodyId cart = world.add_body({.position = {0, 20}, .user_data = train}, bricks[0]).value();
  const std::array<BasicPathPoint<Space>, 3> loop{{{{0, 0}}, {{3, 2}}, {{-3, 2}}}};
  world.set_path(world.add_joint(path_joint<Space>({{{}, {{0, 20}}}, {cart}}, {.motor = {1e5F, 3}})).value(), loop,
                 true);
  return world;
}

}  // namespace cairn::fuzz
