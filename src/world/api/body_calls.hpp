// The calls that add, remove and change bodies. Their handles have been checked.
#pragma once

#include "world/api/collider_calls.hpp"
#include "world/joints/ending.hpp"
#include "world/joints/reading.hpp"

namespace cairn::calls {

template <class Space>
bool may_sleep(const WorldState<Space>& world, const BodyRecord<Space>& body) {
  return body.can_sleep && world.hot.globals.settings.allow_sleep;
}

/// Starts a body that is in no island and has no slot: awake if it must be, and otherwise still.
template <class Space>
void enter(WorldState<Space>& world, Index id, const BasicVelocity<Space>& velocity, bool asleep) {
  const BodyRecord<Space>& body = world.cold.bodies[id];
  update_mass(world, id);
  if (body.enabled && body.kind != BodyKind::fixed) {
    if (!is_zero(velocity) || body.is_character() || (body.is_dynamic() && !(asleep && may_sleep(world, body)))) {
      occupy_body_slot(world, id);
      store_velocity(world, id, velocity);
    } else if (body.is_dynamic()) {
      join_ring(world.cold.bodies, &BodyRecord<Space>::island, none, id);
    }
  }
  settle_colliders(world, id);
  settle_joints(world, id);
}

/// Takes a body that has no contacts out of its slot or its sleeping island.
template <class Space>
void withdraw(WorldState<Space>& world, Index id) {
  if (world.cold.bodies[id].is_awake()) vacate_body_slot(world, id);
  leave_ring(world.cold.bodies, &BodyRecord<Space>::island, id);
}

template <class Space>
Result<BodyId> add_body(WorldState<Space>& world, const BasicBodyDef<Space>& def,
                        std::span<const BasicColliderDef<Space>> colliders, Wake wake) {
  if (const Status status = check(def); !status.ok()) return status;
  BodyRecord<Space> record = to_record(def);
  const BasicVelocity<Space> velocity{def.linear_velocity, def.angular_velocity};
  const bool sleeper = def.asleep && record.is_dynamic() && def.enabled;
  if (!is_zero(velocity) && (def.kind == BodyKind::fixed || !def.enabled)) return fixed_cannot_move;
  if (sleeper && !(is_zero(velocity) && may_sleep(world, record))) {
    return invalid("a body created asleep must be at rest and allowed to sleep");
  }
  for (const BasicColliderDef<Space>& collider : colliders) {
    if (const Status status = check(collider, def.kind); !status.ok()) return status;
  }
  const Zone zone = def.outside_rollback ? Zone::high : Zone::low;
  if (!world.cold.bodies.reserve_more(1, zone) || !world.cold.colliders.reserve_more(colliders.size(), zone))
    return out_of_memory;

  Edit<Space> edit(world, wake);
  // An awake body wakes what it touches by itself, in the next step.
  for (const BasicColliderDef<Space>& collider : colliders) {
    if (def.enabled && (!record.is_dynamic() || collider.water))
      edit.disturb_around(to_record(collider, none), record.pose);
  }
  edit.room.bodies = 1;
  edit.room.colliders = colliders.size();
  if (const Status status = edit.begin(); !status.ok()) return status;

  record.generation = next_generation(world.cold.bodies, zone);
  const Index id = world.cold.bodies.add(record, zone);
  for (const BasicColliderDef<Space>& collider : colliders) attach(world, to_record(collider, id));
  enter(world, id, velocity, sleeper);
  return world.body_id(id);
}

/// Has an edit disturb what the body touches, and make room to settle its colliders.
template <class Space>
void involve_colliders(const WorldState<Space>& world, Edit<Space>& edit, Index body) {
  world.for_each_collider(body, [&](Index collider) {
    edit.disturb_around(collider);
    edit.touch(collider);
  });
}

template <class Space>
void disturb_arrival(const WorldState<Space>& world, Edit<Space>& edit, Index body, const BasicPose<Space>& pose) {
  world.for_each_collider(body,
                          [&](Index collider) { edit.disturb_around(world.cold.colliders[collider], pose, collider); });
}

template <class Space>
Status remove_body(WorldState<Space>& world, BodyId body, Wake wake) {
  Array<Index>& joints = world.scratch.joints;
  if (!list_joints(world, body.index, joints) || !world.hot.joint_events.reserve_more(joints.size()))
    return out_of_memory;
  Edit<Space> edit(world, wake);
  edit.disturb_joined(body.index);
  edit.extract(body.index);
  involve_colliders(world, edit, body.index);
  if (const Status status = edit.begin(); !status.ok()) return status;

  const BodyRecord<Space>& record = world.cold.bodies[body.index];
  for (const Index joint : joints) {
    world.hot.joint_events.push(joint_event(world, joint, JointEventKind::body_removed));
    erase_joint(world, joint);
  }
  while (record.first_collider != none) detach(world, record.first_collider);
  withdraw(world, body.index);
  world.cold.body_rules.disconnect_all(body.index);
  resize_wheels(world, body.index, 0);
  if (record.is_character()) world.cold.characters.remove(record.character());
  remove_keeping_generation(world.cold.bodies, body.index);
  return {};
}

/// Takes a body out of the simulation and enters it again as another kind, or enabled, or disabled.
template <class Space>
Status reenter(WorldState<Space>& world, Index id, BodyKind kind, bool enabled, Wake wake) {
  const BodyRecord<Space>& body = world.cold.bodies[id];
  if (body.kind == kind && body.enabled == enabled) return {};
  if (body.first_joint != none) wake = Wake::yes;
  Edit<Space> edit(world, wake);
  edit.disturb_joined(id);
  world.cold.joints.for_each_at(id, [&](Index /*joint*/) { ++edit.room.joints; });
  edit.extract(id);
  involve_colliders(world, edit, id);
  if (enabled && !body.enabled) disturb_arrival(world, edit, id, body.pose);
  ++edit.room.bodies;
  if (const Status status = edit.begin(); !status.ok()) return status;

  const BasicVelocity<Space> velocity = world.velocity_of(id);
  const bool asleep = wake == Wake::no && !body.is_awake();
  world.for_each_pair(id, [&](Index pair) { world.scratch.pairs.push({pair}); });
  drain_pairs(world, [&](Index pair) {
    // The loads of the old kind are no guide to those of the new.
    drop_contacts(world, stir_pair(world, pair));
    forget_contacts(world, pair);
  });
  withdraw(world, id);
  world.cold.joints.for_each_at(id, [&](Index joint) {
    vacate_joint_slot(world, joint);
    edit_joint_state(world, joint).forces = {};
  });
  BodyRecord<Space>& edited = world.cold.bodies.edit(id);
  edited.kind = kind;
  edited.enabled = enabled;
  give_mass(edited, given_mass(body));
  enter(world, id, velocity, asleep);
  return {};
}

template <class Space>
Status set_kind(WorldState<Space>& world, BodyId body, BodyKind kind, Wake wake) {
  if (world.cold.bodies[body.index].is_character() && kind != BodyKind::kinematic) return character_moves_itself;
  Status validity = check_kind(kind, zone_of(body.index) == Zone::high);
  world.for_each_collider(body.index, [&](Index collider) {
    validity = first_failure({validity, check_shape(world.cold.colliders[collider].shape, kind)});
  });
  return validity.ok() ? reenter(world, body.index, kind, world.cold.bodies[body.index].enabled, wake) : validity;
}

template <class Space>
Status set_body_enabled(WorldState<Space>& world, BodyId body, bool enabled, Wake wake) {
  return reenter(world, body.index, world.cold.bodies[body.index].kind, enabled, wake);
}

template <class Space>
void put_at(WorldState<Space>& world, Index id, const BasicPose<Space>& pose) {
  // A character that is only turned to face another way keeps its ground.
  if (const BodyRecord<Space>& body = world.cold.bodies[id]; body.is_character()) {
    const BasicTransform<Space> change = relative(world.pose_of(id), pose);
    const bool stays = change.position == typename Space::Vector{} &&
                       rotate(change.rotation, typename Space::Vector{0, 1}).y > 1 - 1e-6F;
    if (!stays) world.cold.characters.edit(body.character()).footing = {};
  }
  if (const Index slot = world.cold.bodies[id].slot; slot != none) {
    world.hot.bodies[slot].position = pose.position;
    world.hot.bodies[slot].frame.rotation = pose.rotation;
    if (std::exchange(world.hot.nodes[slot].target, none) != none) store_velocity<Space>(world, id, {});
  } else {
    world.cold.bodies.edit(id).pose = pose;
  }
  settle_colliders(world, id);
  world.cold.joints.for_each_at(id, [&](Index joint) { recount_turns(world, joint); });
}

template <class Space>
Status teleport(WorldState<Space>& world, BodyId body, const BasicPose<Space>& to, Wake wake) {
  if (const Status status = check(to); !status.ok()) return status;
  const BasicPose<Space> pose{to.position, unit(to.rotation)};
  if (pose == world.pose_of(body.index)) return {};
  const BodyRecord<Space>& record = world.cold.bodies[body.index];
  Edit<Space> edit(world, wake);
  edit.disturb(body.index);
  edit.disturb_joined(body.index);
  involve_colliders(world, edit, body.index);
  if (record.enabled) disturb_arrival(world, edit, body.index, pose);
  if (const Status status = edit.begin(); !status.ok()) return status;

  put_at(world, body.index, pose);
  return {};
}

/// Sets a field that only the body's own motion depends on.
template <class Space, class Value>
Status set_field(WorldState<Space>& world, BodyId body, Value BodyRecord<Space>::* field, const Value& value, Wake wake,
                 Status validity = {}) {
  if (!validity.ok() || world.cold.bodies[body.index].*field == value) return validity;
  Edit<Space> edit(world, wake);
  edit.disturb(body.index);
  if (const Status status = edit.begin(); !status.ok()) return status;
  world.cold.bodies.edit(body.index).*field = value;
  load_properties(world, body.index);
  return {};
}

template <class Space>
Status set_mass(WorldState<Space>& world, BodyId body, const BasicMassDef<Space>& def, Wake wake) {
  if (world.cold.bodies[body.index].is_character()) return character_weighs_itself;
  if (const Status status = check(def); !status.ok()) return status;
  const BasicMassDef<Space> mass = with_unit_axes(def);
  if (mass == given_mass(world.cold.bodies[body.index])) return {};
  Edit<Space> edit(world, wake);
  edit.disturb(body.index);
  if (const Status status = edit.begin(); !status.ok()) return status;
  give_mass(world.cold.bodies.edit(body.index), mass);
  update_mass(world, body.index);
  return {};
}

template <class Space>
Status set_gravity_scale(WorldState<Space>& world, BodyId body, float scale, Wake wake) {
  if (world.cold.bodies[body.index].is_character()) return character_weighs_itself;
  return set_field(world, body, &BodyRecord<Space>::gravity_scale, scale, wake, check_gravity_scale(scale));
}

template <class Space>
Status set_locks(WorldState<Space>& world, BodyId body, typename Space::AxisLocks locks, Wake wake) {
  const Status status = set_field(world, body, &BodyRecord<Space>::locks, locks, wake);
  if (status.ok() && world.cold.bodies[body.index].is_awake())
    store_velocity(world, body.index, world.velocity_of(body.index));
  return status;
}

template <class Space>
Status set_dominance(WorldState<Space>& world, BodyId body, std::int8_t dominance, Wake wake) {
  const bool changes = world.cold.bodies[body.index].dominance != dominance;
  const Status status = set_field(world, body, &BodyRecord<Space>::dominance, dominance, wake);
  if (status.ok() && changes && world.cold.bodies[body.index].is_awake()) {
    world.for_each_pair(body.index, [&](Index pair) { stir_pair(world, pair); });
  }
  return status;
}

template <class Space>
Status set_damping(WorldState<Space>& world, BodyId body, Damping damping) {
  return set_field(world, body, &BodyRecord<Space>::damping, damping, Wake::no, check(damping));
}

template <class Space>
Status set_speed_limits(WorldState<Space>& world, BodyId body, SpeedLimits limits) {
  return set_field(world, body, &BodyRecord<Space>::speed_limits, limits, Wake::no, check(limits));
}

template <class Space>
Status set_min_substeps(WorldState<Space>& world, BodyId body, std::uint8_t substeps) {
  return set_field(world, body, &BodyRecord<Space>::min_substeps, substeps, Wake::no, check_min_substeps(substeps));
}

template <class Space>
Status set_gyroscopic(WorldState<Space>& world, BodyId body, bool gyroscopic) {
  return set_field(world, body, &BodyRecord<Space>::gyroscopic, gyroscopic, Wake::no);
}

template <class Space>
Status set_bullet(WorldState<Space>& world, BodyId body, bool bullet) {
  return set_field(world, body, &BodyRecord<Space>::bullet, bullet, Wake::no);
}

template <class Space>
Status set_can_sleep(WorldState<Space>& world, BodyId body, bool can_sleep) {
  return set_field(world, body, &BodyRecord<Space>::can_sleep, can_sleep, can_sleep ? Wake::no : Wake::yes);
}

template <class Space>
Status set_body_user_data(WorldState<Space>& world, BodyId body, std::uint64_t user_data) {
  return set_field(world, body, &BodyRecord<Space>::user_data, user_data, Wake::no);
}

}  // namespace cairn::calls
