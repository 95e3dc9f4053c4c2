// The calls on wheels. Their handles have been checked.
#pragma once

#include "world/api/motion_calls.hpp"
#include "world/api/support_checks.hpp"

namespace cairn::calls {

template <class Space>
Index wheel_count(const WorldState<Space>& world, Index body) {
  const Index first = world.cold.bodies[body].first_wheel();
  return first == none ? 0 : world.cold.wheels[first].count;
}

template <class Space>
Status check_chassis(const WorldState<Space>& world, Index body, std::size_t count) {
  if (count > max_wheels) return {ErrorCode::limit_exceeded, "a chassis can have at most 256 wheels"};
  if (count > 0 && (zone_of(body) == Zone::high || world.cold.bodies[body].is_character()))
    return {ErrorCode::wrong_body_kind, "a character, or a body outside rollback, cannot have wheels"};
  return {};
}

template <class Space>
BasicWheelDef<Space> with_unit_rotation(BasicWheelDef<Space> def) {
  def.rotation = unit(def.rotation);
  return def;
}

template <class Space>
Status set_wheels(WorldState<Space>& world, BodyId chassis, std::span<const BasicWheelDef<Space>> defs, Wake wake) {
  if (const Status status = check_chassis(world, chassis.index, defs.size()); !status.ok()) return status;
  for (std::size_t i = 0; i < defs.size(); ++i) {
    if (const Status status = check(defs[i], i, defs.size()); !status.ok()) return status;
  }
  bool same = wheel_count(world, chassis.index) == defs.size();
  world.for_each_wheel(chassis.index, [&](Index id) {
    same = same && world.cold.wheels[id].def == with_unit_rotation(defs[world.cold.wheels[id].place]);
  });
  if (same) return {};
  if (!world.cold.wheels.reserve_more(defs.size())) return out_of_memory;
  const Index collider = world.cold.bodies[chassis.index].first_collider;
  Edit<Space> edit(world, wake);
  edit.disturb(chassis.index);
  if (collider != none) edit.touch(collider);
  if (const Status status = edit.begin(); !status.ok()) return status;

  resize_wheels(world, chassis.index, static_cast<Index>(defs.size()));
  world.for_each_wheel(chassis.index, [&](Index id) {
    WheelRecord<Space>& wheel = world.cold.wheels.edit(id);
    wheel.def = with_unit_rotation(defs[wheel.place]);
    wheel.state.compression = min(wheel.state.compression, wheel.def.travel);
  });
  load_properties(world, chassis.index);
  if (collider != none) settle(world, collider);
  return {};
}

/// Gives each wheel `next(state, item)`. It wakes the chassis if one that changes then `wakes`.
template <class Space, class Item, class Next, class Wakes>
Status change_wheels(WorldState<Space>& world, Index chassis, std::span<const Item> items, Next next, Wakes wakes) {
  if (items.size() != wheel_count(world, chassis)) return invalid("the list must have one item for each wheel");
  for (const Item& item : items) {
    if (const Status status = check(item); !status.ok()) return status;
  }
  const auto for_each_change = [&](auto visit) {
    world.for_each_wheel(chassis, [&](Index id) {
      const WheelRecord<Space>& wheel = world.cold.wheels[id];
      const WheelState state = next(wheel.state, items[wheel.place]);
      if (state != wheel.state) visit(id, state);
    });
  };
  Edit<Space> edit(world, Wake::yes);
  for_each_change([&](Index /*id*/, const WheelState& state) {
    if (wakes(state)) edit.disturb(chassis);
  });
  if (const Status status = edit.begin(); !status.ok()) return status;
  for_each_change([&](Index id, const WheelState& state) { world.cold.wheels.edit(id).state = state; });
  return {};
}

template <class Space>
Status drive(WorldState<Space>& world, BodyId chassis, std::span<const WheelInput> inputs) {
  const auto next = [](WheelState state, const WheelInput& input) {
    state.input = input;
    return state;
  };
  return change_wheels(world, chassis.index, inputs, next, [](const WheelState& /*state*/) { return true; });
}

template <class Space>
Status set_wheel_states(WorldState<Space>& world, BodyId chassis, std::span<const WheelState> states) {
  return change_wheels(
      world, chassis.index, states, [](const WheelState& /*old*/, const WheelState& state) { return state; },
      [](const WheelState& state) { return state.spin != 0 || abs(state.input.drive) > state.input.brake; });
}

}  // namespace cairn::calls
