// The calls on wheels.
#include "pipeline/gate.hpp"
#include "systems/bodies/changes.hpp"
#include "systems/vehicles/definition.hpp"

namespace cairn {

namespace calls {
namespace {

template <class Space>
BasicWheelDef<Space> normalized(BasicWheelDef<Space> def) {
  def.rotation = unit(def.rotation);
  return def;
}

template <class Space>
Status set_wheels(Vehicles<Space>& vehicles, BodyId chassis, std::span<const BasicWheelDef<Space>> defs, Wake wake) {
  const Index body = chassis.index;
  if (const Status status = check_chassis(vehicles.bodies.node(body), is_terrain(body), defs.size()); !status.ok())
    return status;
  for (std::size_t i = 0; i < defs.size(); ++i) {
    if (const Status status = check(defs[i], i, defs.size()); !status.ok()) return status;
  }
  bool same = vehicles.wheel_count(body) == defs.size();
  vehicles.for_each_wheel(
      body, [&](Index id) { same = same && vehicles.wheels[id].def == normalized(defs[vehicles.wheels[id].place]); });
  if (same) return {};
  if (!vehicles.wheels.reserve_more(defs.size())) return out_of_memory;
  const Index collider = vehicles.bodies.node(body).first_proxy;
  Edit<Space> edit(vehicles.pipeline, wake);
  edit.disturb(body);
  if (collider != none) edit.touch(collider);
  if (const Status status = edit.begin(); !status.ok()) return status;

  vehicles.resize_wheels(body, static_cast<Index>(defs.size()));
  vehicles.for_each_wheel(body, [&](Index id) {
    WheelRecord<Space>& wheel = vehicles.wheels.edit(id);
    wheel.def = normalized(defs[wheel.place]);
    wheel.state.compression = min(wheel.state.compression, wheel.def.travel);
  });
  vehicles.bodies.load_properties(body);
  if (collider != none) synchronize_collider(vehicles.bodies, collider);
  return {};
}

/// Gives each wheel `next(state, item)`. It wakes the chassis if one that changes then `wakes`.
template <class Space, class Item, class Next, class Wakes>
Status change_wheels(Vehicles<Space>& vehicles, Index chassis, std::span<const Item> items, Next next, Wakes wakes) {
  if (items.size() != vehicles.wheel_count(chassis)) return invalid("the list must have one item for each wheel");
  for (const Item& item : items) {
    if (const Status status = check(item); !status.ok()) return status;
  }
  const auto for_each_change = [&](auto visit) {
    vehicles.for_each_wheel(chassis, [&](Index id) {
      const WheelRecord<Space>& wheel = vehicles.wheels[id];
      const WheelState state = next(wheel.state, items[wheel.place]);
      if (state != wheel.state) visit(id, state);
    });
  };
  bool must_wake = false;
  for_each_change([&](Index /*id*/, const WheelState& state) { must_wake = must_wake || wakes(state); });
  if (must_wake && vehicles.bodies.node(chassis).is_responsive()) {
    if (const Status status = wake_body(vehicles.bodies, chassis); !status.ok()) return status;
  }
  for_each_change([&](Index id, const WheelState& state) { vehicles.wheels.edit(id).state = state; });
  return {};
}

template <class Space>
Status drive(Vehicles<Space>& vehicles, BodyId chassis, std::span<const WheelInput> inputs) {
  const auto next = [](WheelState state, const WheelInput& input) {
    state.input = input;
    return state;
  };
  return change_wheels(vehicles, chassis.index, inputs, next, [](const WheelState& /*state*/) { return true; });
}

template <class Space>
Status set_wheel_states(Vehicles<Space>& vehicles, BodyId chassis, std::span<const WheelState> states) {
  return change_wheels(
      vehicles, chassis.index, states, [](const WheelState& /*old*/, const WheelState& state) { return state; },
      [](const WheelState& state) { return state.spin != 0 || abs(state.input.drive) > state.input.brake; });
}

template <class Value, class Space, class Read>
Result<std::size_t> list_wheels(const Core<Space>* core, Caller caller, BodyId chassis, std::span<Value> out,
                                Read reading) {
  return read<std::size_t, Vehicles<Space>>(core, caller, chassis, [&](const Vehicles<Space>& vehicles, Index body) {
    Listing<Value> listing{out};
    vehicles.for_each_wheel(body, [&](Index id) { listing.add(reading(vehicles, vehicles.wheels[id])); });
    return listing.count;
  });
}

}  // namespace
}  // namespace calls

template <class S>
struct CallTable<Vehicles<S>> : CallList<calls::set_wheels<S>, calls::drive<S>, calls::set_wheel_states<S>> {};

template <class Space>
bool play_call(Vehicles<Space>& vehicles, std::uint8_t number, FileReader& file) {
  return CallTable<Vehicles<Space>>::play(vehicles, number, file);
}

template <class Space>
Status BasicWorld<Space>::set_wheels(BodyId chassis, std::span<const WheelDef> wheels, Wake wake) {
  return change<calls::set_wheels<Space>>(core_, status_, chassis, wheels, wake);
}

template <class Space>
Result<std::size_t> BasicWorld<Space>::wheel_defs(BodyId chassis, std::span<WheelDef> out) const {
  return calls::list_wheels(core_, status_, chassis, out,
                            [](const Vehicles<Space>& /*all*/, const WheelRecord<Space>& wheel) { return wheel.def; });
}

template <class Space>
Status BasicWorld<Space>::drive(BodyId chassis, std::span<const WheelInput> inputs) {
  return change<calls::drive<Space>>(core_, status_, chassis, inputs);
}

template <class Space>
Result<std::size_t> BasicWorld<Space>::read_wheels(BodyId chassis, std::span<WheelReading> out) const {
  return calls::list_wheels(
      core_, status_, chassis, out,
      [](const Vehicles<Space>& all, const WheelRecord<Space>& wheel) { return all.read_wheel(wheel); });
}

template <class Space>
Status BasicWorld<Space>::set_wheel_states(BodyId chassis, std::span<const WheelState> states) {
  return change<calls::set_wheel_states<Space>>(core_, status_, chassis, states);
}

template bool play_call(Vehicles<Space2>&, std::uint8_t, FileReader&);
template bool play_call(Vehicles<Space3>&, std::uint8_t, FileReader&);
CAIRN_WORLD_MEMBERS;

}  // namespace cairn
