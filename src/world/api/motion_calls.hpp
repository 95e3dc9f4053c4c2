// The calls that set a body moving or stop it. Their handles have been checked.
#pragma once

#include "base/sorting.hpp"
#include "world/api/body_calls.hpp"
#include "world/sleeping.hpp"

namespace cairn::calls {

template <class Space>
Status rouse(WorldState<Space>& world, Index body) {
  Edit<Space> edit(world, Wake::yes);
  edit.require_awake(body);
  return edit.begin();
}

template <class Space>
Status set_velocity(WorldState<Space>& world, Index id, const BasicVelocity<Space>& velocity) {
  if (const Status status = check(velocity); !status.ok()) return status;
  const BodyRecord<Space>& body = world.cold.bodies[id];
  if (body.is_character()) return character_moves_itself;
  if (!is_zero(velocity)) {
    if (body.kind == BodyKind::fixed || !body.enabled) return fixed_cannot_move;
    if (const Status status = rouse(world, id); !status.ok()) return status;
  }
  if (!body.is_awake()) return {};
  world.hot.nodes[body.slot].target = none;
  store_velocity(world, id, velocity);
  return {};
}

/// The velocity that the body would keep if left alone: one on its way to a target would stop.
template <class Space>
BasicVelocity<Space> lasting_velocity(const WorldState<Space>& world, Index id) {
  const Index slot = world.cold.bodies[id].slot;
  return slot != none && world.hot.nodes[slot].target != none ? BasicVelocity<Space>{} : world.velocity_of(id);
}

template <class Space>
Status set_linear_velocity(WorldState<Space>& world, BodyId body, typename Space::Vector velocity) {
  return set_velocity<Space>(world, body.index, {velocity, lasting_velocity(world, body.index).angular});
}

template <class Space>
Status set_angular_velocity(WorldState<Space>& world, BodyId body, typename Space::Angular velocity) {
  return set_velocity<Space>(world, body.index, {lasting_velocity(world, body.index).linear, velocity});
}

template <class Space>
Status move_to(WorldState<Space>& world, BodyId body, const BasicPose<Space>& to) {
  if (const Status status = check(to); !status.ok()) return status;
  const BodyRecord<Space>& record = world.cold.bodies[body.index];
  if (record.is_character()) return character_moves_itself;
  if (record.kind != BodyKind::kinematic || !record.enabled) {
    return {ErrorCode::wrong_body_kind, "only an enabled kinematic body can be moved to a target"};
  }
  const BasicPose<Space> pose{to.position, unit(to.rotation)};
  if (!record.is_awake() && pose == record.pose) return {};
  Array<Target<Space>>& targets = world.hot.targets;
  if (!targets.reserve_more(1)) return out_of_memory;
  if (const Status status = rouse(world, body.index); !status.ok()) return status;
  Index& entry = world.hot.nodes[record.slot].target;
  if (entry == none) {
    entry = targets.size();
    targets.push({});
  }
  targets[entry] = {pose, body.index};
  return {};
}

/// A force and a torque, or an impulse and an angular one, about the centre of mass.
template <class Space>
struct Effort {
  typename Space::Vector linear{};
  typename Space::Angular angular{};

  [[nodiscard]] Status check() const { return first_failure({check_effort(linear), check_effort(angular)}); }
  [[nodiscard]] bool moves(const BodyRecord<Space>& body) const {
    return body.is_dynamic() && body.enabled && !is_zero<Space>({linear, angular});
  }
};

template <class Space>
Effort<Space> effort_at(const WorldState<Space>& world, Index body, const typename Space::Vector& linear,
                        const typename Space::Position& point) {
  const auto center = to_world(world.pose_of(body), world.cold.bodies[body].mass.center);
  return {linear, cross(to_float(point - center), linear)};
}

template <class Space>
Status add_force(WorldState<Space>& world, Index id, const Effort<Space>& effort) {
  const BodyRecord<Space>& body = world.cold.bodies[id];
  if (const Status status = effort.check(); !status.ok() || !effort.moves(body)) return status;
  if (const Status status = rouse(world, id); !status.ok()) return status;
  world.hot.bodies[body.slot].load.force += effort.linear;
  world.hot.bodies[body.slot].load.torque += effort.angular;
  return {};
}

inline constexpr Status too_fast = invalid("the impulse would give the body a velocity past 1e9");

template <class Space>
BasicVelocity<Space> velocity_after(const WorldState<Space>& world, Index id, const Effort<Space>& impulse) {
  const BodyRecord<Space>& body = world.cold.bodies[id];
  BasicVelocity<Space> velocity = world.velocity_of(id);
  velocity.linear += reciprocal_or_zero(body.mass.mass) * impulse.linear;
  velocity.angular +=
      inverse_inertia_of(inverse_of(body.mass), world.pose_of(id).rotation, free_angular(body.locks)) * impulse.angular;
  return velocity;
}

template <class Space>
Status add_impulse(WorldState<Space>& world, Index id, const Effort<Space>& effort) {
  const BodyRecord<Space>& body = world.cold.bodies[id];
  if (const Status status = effort.check(); !status.ok() || !effort.moves(body)) return status;
  const BasicVelocity<Space> velocity = velocity_after(world, id, effort);
  return check(velocity).ok() ? set_velocity(world, id, velocity) : too_fast;
}

template <class Space>
Status apply_force(WorldState<Space>& world, BodyId body, typename Space::Vector force) {
  return add_force<Space>(world, body.index, {.linear = force});
}

template <class Space>
Status apply_force_at(WorldState<Space>& world, BodyId body, typename Space::Vector force,
                      typename Space::Position point) {
  const Status status = check_position(point);
  return status.ok() ? add_force(world, body.index, effort_at(world, body.index, force, point)) : status;
}

template <class Space>
Status apply_torque(WorldState<Space>& world, BodyId body, typename Space::Angular torque) {
  return add_force<Space>(world, body.index, {.angular = torque});
}

template <class Space>
Status apply_impulse(WorldState<Space>& world, BodyId body, typename Space::Vector impulse) {
  return add_impulse<Space>(world, body.index, {.linear = impulse});
}

template <class Space>
Status apply_impulse_at(WorldState<Space>& world, BodyId body, typename Space::Vector impulse,
                        typename Space::Position point) {
  const Status status = check_position(point);
  return status.ok() ? add_impulse(world, body.index, effort_at(world, body.index, impulse, point)) : status;
}

template <class Space>
Status apply_angular_impulse(WorldState<Space>& world, BodyId body, typename Space::Angular impulse) {
  return add_impulse<Space>(world, body.index, {.angular = impulse});
}

inline constexpr Status only_dynamic_sleep{ErrorCode::wrong_body_kind,
                                           "only an enabled dynamic body wakes and sleeps on request"};

template <class Space>
Status wake(WorldState<Space>& world, BodyId body) {
  const BodyRecord<Space>& record = world.cold.bodies[body.index];
  return record.is_dynamic() && record.enabled ? rouse(world, body.index) : only_dynamic_sleep;
}

/// Lists, in order, the awake bodies that contacts and joints join to this one. Gives up at the first that is not
/// `ready` to sleep.
template <class Space, class Ready>
Status list_island(WorldState<Space>& world, Index first, Array<Index>& island, Ready ready) {
  const auto marked = [&](Index body) -> bool& { return world.hot.nodes[world.cold.bodies[body].slot].marked; };
  island.clear();
  Status status;
  const auto include = [&](Index body) {
    const BodyRecord<Space>& record = world.cold.bodies[body];
    if (!record.is_dynamic() || !record.is_awake() || marked(body)) return;
    marked(body) = island.try_push(body);
    if (!marked(body)) status = out_of_memory;
    if (!ready(body)) status = invalid("a body in this island is not allowed to sleep");
  };
  include(first);
  for (Index i = 0; i < island.size() && status.ok(); ++i) {
    world.for_each_joined(island[i], include);
    world.for_each_wheel(island[i], [&](Index wheel) {
      if (const Index ground = ground_of(world, world.cold.wheels[wheel].footing); ground != none) include(ground);
    });
    world.for_each_pair(island[i], [&](Index id) {
      const AwakePair<Space>& pair = world.hot.pairs[world.cold.pairs[id].slot];
      const PairRecord& record = world.cold.pairs[id];
      // An edit may have parted the two since their contacts were made.
      const bool holds =
          record.action() == PairRule::collide && overlaps(world.cold.colliders[record.edge.node[0]].fat_box,
                                                           world.cold.colliders[record.edge.node[1]].fat_box);
      if (holds && (pair.first_contact != none || record.first_memory != none))
        std::ranges::for_each(pair.body, include);
    });
  }
  for (const Index body : island) marked(body) = false;
  sort_items(island);
  return status;
}

template <class Space>
Status sleep(WorldState<Space>& world, BodyId body) {
  const BodyRecord<Space>& record = world.cold.bodies[body.index];
  if (!record.is_dynamic() || !record.enabled) return only_dynamic_sleep;
  if (!record.is_awake()) return {};
  Array<Index>& island = world.scratch.bodies;
  const Status listed =
      list_island(world, body.index, island, [&](Index id) { return may_sleep(world, world.cold.bodies[id]); });
  if (!listed.ok()) return listed;
  return put_to_sleep(world, island.span(), world.hot.sleep_events) ? Status{} : out_of_memory;
}

}  // namespace cairn::calls
