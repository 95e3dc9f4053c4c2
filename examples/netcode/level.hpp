// What the server's world holds. Clients are only ever told of it.
#pragma once

#include "game.hpp"

inline void add_car(cairn::World& world, Name name, const cairn::Position& place) {
  const cairn::BodyId car = must(world.add_body({.position = place, .mass = {.mass = 1000}, .user_data = name},
                                                {.shape = cairn::Box{{2, 0.3F, 0.9F}}}))
                                .value();
  std::vector<cairn::WheelDef> wheels;
  for (const float x : {-1.4F, 1.4F}) {
    for (const float z : {-0.8F, 0.8F}) wheels.push_back({.position = {x, -0.2F, z}, .max_speed = 12});
  }
  must(world.set_wheels(car, wheels));
  must(world.drive(car, std::vector(wheels.size(), cairn::WheelInput{.drive = 500})));
}

/// It turns for ever, so it has many whole turns when it comes into view.
inline void add_windmill(cairn::World& world, Name name, const cairn::Position& place) {
  const cairn::BodyId sails =
      must(world.add_body({.position = place, .user_data = name}, {.shape = cairn::Box{{0.1F, 2, 0.3F}}})).value();
  const cairn::JointEnds axle = must(world.ends_at(std::nullopt, sails, {place})).value();
  must(world.add_joint(cairn::hinge_joint(axle, {.motor = {.max_force = 5000, .speed = 3}})));
}

inline void build_level(cairn::World& world) {
  for (const Name player : {1, 2}) must(world.add_character({0, 0, player == 1 ? -2.0 : 2.0}, {.user_data = player}));
  must(world.add_body({.kind = cairn::BodyKind::kinematic, .position = {10, 6, 0}, .user_data = drone},
                      {.shape = cairn::Sphere{0.2F}}));
  add_car(world, 4, {-20, 0.8, 12});
  add_windmill(world, 5, {70, 6, -12});
  Name name = 100;
  for (int x = 12; x < 300; x += 8) {
    for (const double z : {-8.0, -2.0, 2.0, 8.0}) {
      for (const double y : {0.3, 0.9}) {
        must(world.add_body({.position = {1.0 * x, y, z}, .mass = {.mass = 5}, .asleep = true, .user_data = name++},
                            {.shape = cairn::Box{{0.3F, 0.3F, 0.3F}}}));
      }
    }
  }
}

/// The drone weaves along the road at up to 20 m/s.
inline void steer_drone(cairn::World& world, int tick) {
  const float time = tick_seconds * static_cast<float>(tick + 1);
  must(world.move_to(present(named(world, drone)), {{10 + 5 * time, 6, 10 * cairn::sine(2 * time)}}));
}
