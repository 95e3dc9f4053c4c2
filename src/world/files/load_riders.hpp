// The characters and wheels of a save. Their bodies have been read.
#pragma once

#include "world/api/character_calls.hpp"
#include "world/api/wheel_calls.hpp"

namespace cairn {

template <class Space>
bool accept_footing(FileReader<Space>& file, const Footing<Space>& footing) {
  return file.expect(is_within(footing.offset, 2 * max_offset) && is_within(footing.normal, 2) &&
                         is_within(footing.velocity, largest_float),
                     "the data holds ground that cannot exist");
}

template <class Space>
void load_character(WorldState<Space>& world, FileReader<Space>& file) {
  const auto character = file.template get<CharacterRecord<Space>>();
  if (!file.accept(first_failure({check(character.def), check_pace(character.walk), check_pace(character.flight)})) ||
      !accept_footing(file, character.footing) || !file.have_memory(world.cold.characters.reserve_more(1))) {
    return;
  }
  const auto fits = [&](const BodyRecord<Space>& body) {
    if (body.kind != BodyKind::kinematic || body.is_character() || body.first_collider == none) return false;
    const ColliderRecord<Space>& collider = world.cold.colliders[body.first_collider];
    return !collider.sensor && hash_of(collider.shape) == hash_of(calls::collider_of(character.def).shape);
  };
  if (file.expect(world.cold.bodies.contains(character.body) && fits(world.cold.bodies[character.body]) &&
                      character.def == calls::own_part(character.def) &&
                      in_range(character.landing_speed, 0, largest_float),
                  "the data holds a character that cannot exist")) {
    world.cold.bodies.edit(character.body).become_character(world.cold.characters.add(character));
  }
}

template <class Space>
void load_wheels(WorldState<Space>& world, FileReader<Space>& file) {
  for (auto body = file.template get<Index>(); body != none && file.ok(); file.fill(body)) {
    const Index count = file.read_count(1);
    if (!file.expect(world.cold.bodies.contains(body) && world.cold.bodies[body].first_wheel() == none && count > 0,
                     "the data gives wheels to a body twice, or to one that it does not hold") ||
        !file.accept(calls::check_chassis(world, body, count)) ||
        !file.have_memory(world.cold.wheels.reserve_more(count))) {
      return;
    }
    resize_wheels(world, body, count);
    world.for_each_wheel(body, [&](Index id) {
      WheelRecord<Space>& wheel = world.cold.wheels.edit(id);
      file.fill(wheel);
      accept_footing(file, wheel.footing);
      if (file.accept(first_failure({check(wheel.def, wheel.place, count), check_motion(wheel)})))
        wheel.def.rotation = unit(wheel.def.rotation);
    });
  }
}

}  // namespace cairn
