// The calls on characters. Their handles have been checked.
#pragma once

#include "world/api/motion_calls.hpp"
#include "world/api/support_checks.hpp"
#include "world/supports/characters.hpp"

namespace cairn::calls {

inline constexpr Status no_character{ErrorCode::wrong_body_kind, "the body is not a character"};

/// The least turn that gives the rotation's Y axis this direction.
template <class Vector, class Rotation>
Rotation upright(const Rotation& rotation, const Vector& up) {
  const Vector own = rotate(rotation, Vector{0, 1});
  if (own == up) return rotation;
  const auto axis = cross(own, up);
  const float sine = length(axis);
  const float angle = arctangent(sine, dot(own, up));
  if (sine > 1e-6F) return turned(rotation, (angle / sine) * axis);
  return angle < 1 ? rotation : turned(rotation, pi * cross(own, rotate(rotation, Vector{1, 0})));
}

template <class Space>
BasicCharacterDef<Space> own_part(BasicCharacterDef<Space> def) {
  def.up = {0, 1};
  def.filter = {};
  def.user_data = 0;
  return def;
}

template <class Space>
BasicCharacterDef<Space> character_def(const WorldState<Space>& world, Index id) {
  const BodyRecord<Space>& body = world.cold.bodies[id];
  BasicCharacterDef<Space> def = world.cold.characters[body.character()].def;
  def.up = rotate(world.pose_of(id).rotation, def.up);
  def.filter = world.cold.colliders[body.first_collider].filter;
  def.user_data = body.user_data;
  return def;
}

template <class Space>
BasicCharacterState<Space> character_state(const WorldState<Space>& world, Index id) {
  const CharacterRecord<Space>& character = world.cold.characters[world.cold.bodies[id].character()];
  return {world.pose_of(id), character.walk, character.flight, character.grounded};
}

template <class Space>
BasicColliderDef<Space> collider_of(const BasicCharacterDef<Space>& def) {
  return {.shape = upright_shape<Space>(def.shape, def.radius, def.height),
          .position = {0, 0.5F * def.height},
          .filter = def.filter};
}

template <class Space>
Result<BodyId> add_character(WorldState<Space>& world, typename Space::Position feet,
                             const BasicCharacterDef<Space>& def) {
  if (const Status status = first_failure({check_position(feet), check(def)}); !status.ok()) return status;
  if (!world.cold.characters.reserve_more(1) || !world.cold.bodies.reserve_more(1) ||
      !world.cold.colliders.reserve_more(1) || !reserve(world, {.bodies = 1, .colliders = 1})) {
    return out_of_memory;
  }
  BodyRecord<Space> body = to_record(BasicBodyDef<Space>{.kind = BodyKind::kinematic,
                                                         .position = feet,
                                                         .rotation = upright(typename Space::Rotation{}, def.up),
                                                         .user_data = def.user_data});
  body.generation = next_generation(world.cold.bodies, Zone::low);
  body.become_character(world.cold.characters.add({.body = world.cold.bodies.next_index(), .def = own_part(def)}));
  const Index id = world.cold.bodies.add(body);
  attach(world, to_record(collider_of(def), id));
  enter<Space>(world, id, {}, false);
  return world.body_id(id);
}

template <class Space>
Status set_character(WorldState<Space>& world, BodyId body, const BasicCharacterDef<Space>& def) {
  const BodyRecord<Space>& record = world.cold.bodies[body.index];
  if (!record.is_character()) return no_character;
  const BasicCharacterDef<Space> old = character_def(world, body.index);
  if (const Status status = check(def); !status.ok() || def == old) return status;
  if (record.enabled && (def.shape != old.shape || def.radius > old.radius || def.height > old.height)) {
    if (const Status status = check_room(world, body.index, def); !status.ok()) return status;
  }
  Edit<Space> edit(world, Wake::yes);
  edit.disturb(body.index);
  involve_colliders(world, edit, body.index);
  if (const Status status = edit.begin(); !status.ok()) return status;

  CharacterRecord<Space>& character = world.cold.characters.edit(record.character());
  character.def = own_part(def);
  if (def.gravity_scale == 0) character.flight = {};
  const BasicColliderDef<Space> next = collider_of(def);
  ColliderRecord<Space>& collider = world.cold.colliders.edit(record.first_collider);
  collider.shape = next.shape;
  collider.local.position = next.position;
  collider.filter = next.filter;
  world.cold.bodies.edit(body.index).user_data = def.user_data;
  update_mass(world, body.index);
  const BasicPose<Space> pose = world.pose_of(body.index);
  put_at<Space>(world, body.index, {pose.position, upright(pose.rotation, def.up)});
  return {};
}

/// Wakes it for a change to its record. A disabled one takes the change as it is.
template <class Space>
Status stir_character(WorldState<Space>& world, Index id) {
  return world.cold.bodies[id].enabled ? rouse(world, id) : Status{};
}

template <class Space>
Status walk(WorldState<Space>& world, BodyId body, typename Space::Vector velocity) {
  const Index id = world.cold.bodies[body.index].character();
  if (id == none) return no_character;
  if (const Status status = check_pace(velocity); !status.ok() || velocity == world.cold.characters[id].walk)
    return status;
  if (const Status status = stir_character(world, body.index); !status.ok()) return status;
  world.cold.characters.edit(id).walk = velocity;
  return {};
}

template <class Space>
Status jump(WorldState<Space>& world, BodyId body, float speed) {
  const Index id = world.cold.bodies[body.index].character();
  if (id == none) return no_character;
  if (!in_range(speed, 0, max_speed)) return invalid("a jump's speed must be from 0 to 1e9");
  if (world.cold.characters[id].def.gravity_scale == 0) return invalid("a character without gravity cannot jump");
  if (const Status status = stir_character(world, body.index); !status.ok()) return status;
  CharacterRecord<Space>& character = world.cold.characters.edit(id);
  const auto up = rotate(world.pose_of(body.index).rotation, typename Space::Vector{0, 1});
  const auto own = character.grounded ? character.footing.velocity : character.flight - dot(character.flight, up) * up;
  character.flight = own + speed * up;
  character.footing = {};
  character.grounded = false;
  return {};
}

template <class Space>
Status set_character_state(WorldState<Space>& world, BodyId body, const BasicCharacterState<Space>& state) {
  const BodyRecord<Space>& record = world.cold.bodies[body.index];
  if (!record.is_character()) return no_character;
  const Status validity = first_failure({check(state.pose), check_pace(state.walk), check_pace(state.flight),
                                         require(!state.grounded || state.flight == typename Space::Vector{},
                                                 "a character on the ground has no flight")});
  if (!validity.ok() || state == character_state(world, body.index)) return validity;
  Edit<Space> edit(world, Wake::no);
  if (record.enabled) edit.require_awake(body.index);
  involve_colliders(world, edit, body.index);
  if (const Status status = edit.begin(); !status.ok()) return status;

  put_at<Space>(world, body.index, {state.pose.position, unit(state.pose.rotation)});
  CharacterRecord<Space>& character = world.cold.characters.edit(record.character());
  character = {body.index, character.def, state.walk, state.flight, {}, 0, state.grounded};
  return {};
}

}  // namespace cairn::calls
