// The calls on wheels and drivetrains.
#include "pipeline/gate.hpp"
#include "systems/bodies/changes.hpp"
#include "systems/vehicles/definition.hpp"
#include "systems/vehicles/drivetrain_definition.hpp"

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

template <class Space>
Status wake_chassis(Vehicles<Space>& vehicles, Index chassis) {
  return vehicles.bodies.node(chassis).is_responsive() ? wake_body(vehicles.bodies, chassis) : Status{};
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
  if (const Status status = must_wake ? wake_chassis(vehicles, chassis) : Status{}; !status.ok()) return status;
  for_each_change([&](Index id, const WheelState& state) { vehicles.wheels.edit(id).state = state; });
  return {};
}

template <class Space>
Status drive(Vehicles<Space>& vehicles, BodyId chassis, std::span<const WheelInput> inputs) {
  if (vehicles.drivetrain_of(chassis.index) != none)
    return {ErrorCode::wrong_body_kind,
            "the wheels of a vehicle with an engine follow its input: use set_vehicle_input"};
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

constexpr Status no_drivetrain{ErrorCode::wrong_body_kind, "the body has no engine: use set_vehicle or add_vehicle"};

template <class Space>
Status set_vehicle(Vehicles<Space>& vehicles, BodyId chassis, const VehicleDef& def) {
  if (lean_build) return not_in_lean_build;
  if (vehicles.first_wheel(chassis.index) == none)
    return {ErrorCode::wrong_body_kind, "a vehicle needs wheels: use set_wheels first"};
  const Index id = vehicles.drivetrain_of(chassis.index);
  if (const Status status = check(def); !status.ok() || (id != none && vehicles.drivetrains[id].def == def))
    return status;
  if (!vehicles.drivetrains.reserve_more(1)) return out_of_memory;
  if (const Status status = wake_chassis(vehicles, chassis.index); !status.ok()) return status;

  if (id == none) {
    vehicles.for_each_wheel(chassis.index, [&](Index wheel) { vehicles.wheels.edit(wheel).state.input = {}; });
    vehicles.add_drivetrain({chassis.index, def, {.rpm = def.engine.idle_rpm}});
    return {};
  }
  DrivetrainRecord& vehicle = vehicles.drivetrains.edit(id);
  vehicle.def = def;
  vehicle.state.gear = min(vehicle.state.gear, gear_count(def.gearbox));
  if (std::optional<std::int32_t>& gear = vehicle.state.input.gear) gear = min(*gear, gear_count(def.gearbox));
  return {};
}

template <class Space>
Status remove_vehicle(Vehicles<Space>& vehicles, BodyId chassis) {
  if (vehicles.drivetrain_of(chassis.index) == none) return no_drivetrain;
  if (const Status status = wake_chassis(vehicles, chassis.index); !status.ok()) return status;
  vehicles.remove_drivetrain(chassis.index);
  return {};
}

template <class Space>
Status change_vehicle(Vehicles<Space>& vehicles, Index id, const VehicleState& state, bool wakes) {
  const DrivetrainRecord& vehicle = vehicles.drivetrains[id];
  if (const Status status = check(state, vehicle.def.gearbox); !status.ok() || (state == vehicle.state && !wakes))
    return status;
  if (const Status status = wakes ? wake_chassis(vehicles, vehicle.body) : Status{}; !status.ok()) return status;
  vehicles.drivetrains.edit(id).state = state;
  return {};
}

template <class Space>
Status set_vehicle_input(Vehicles<Space>& vehicles, BodyId chassis, const VehicleInput& input) {
  const Index id = vehicles.drivetrain_of(chassis.index);
  if (id == none) return no_drivetrain;
  VehicleState state = vehicles.drivetrains[id].state;
  const bool is_stalled = input.throttle != 0 && !vehicles.bodies.node(chassis.index).is_awake();
  const bool is_new = std::exchange(state.input, input) != input;
  return change_vehicle(vehicles, id, state, is_new || is_stalled);
}

template <class Space>
Status set_vehicle_state(Vehicles<Space>& vehicles, BodyId chassis, const VehicleState& state) {
  const Index id = vehicles.drivetrain_of(chassis.index);
  if (id == none) return no_drivetrain;
  return change_vehicle(vehicles, id, state, state.input.throttle != 0 && state != vehicles.drivetrains[id].state);
}

template <class Value, class Space>
Result<Value> read_vehicle(const Core<Space>* core, Caller caller, BodyId chassis, Value DrivetrainRecord::* part) {
  return read<Value, Vehicles<Space>>(core, caller, chassis,
                                      [&](const Vehicles<Space>& vehicles, Index body) -> Result<Value> {
                                        if (vehicles.drivetrain_of(body) == none) return no_drivetrain;
                                        return vehicles.drivetrains[vehicles.drivetrain_of(body)].*part;
                                      });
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
struct CallTable<Vehicles<S>>
    : CallList<calls::set_wheels<S>, calls::drive<S>, calls::set_wheel_states<S>, calls::set_vehicle<S>,
               calls::remove_vehicle<S>, calls::set_vehicle_input<S>, calls::set_vehicle_state<S>> {};

template <class Space>
bool play_call(Vehicles<Space>& vehicles, std::uint8_t number, FileReader& file) {
  using OfWheels = CallList<calls::set_wheels<Space>, calls::drive<Space>, calls::set_wheel_states<Space>>;
  if constexpr (lean_build) return OfWheels::play(vehicles, number, file) || !file.require(not_in_lean_build);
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

template <class Space>
Status BasicWorld<Space>::set_vehicle(BodyId chassis, const VehicleDef& def) {
  return change<calls::set_vehicle<Space>>(core_, status_, chassis, def);
}

template <class Space>
Status BasicWorld<Space>::remove_vehicle(BodyId chassis) {
  return change<calls::remove_vehicle<Space>>(core_, status_, chassis);
}

template <class Space>
Result<VehicleDef> BasicWorld<Space>::vehicle_def(BodyId chassis) const {
  return calls::read_vehicle(core_, status_, chassis, &DrivetrainRecord::def);
}

template <class Space>
Status BasicWorld<Space>::set_vehicle_input(BodyId chassis, const VehicleInput& input) {
  return change<calls::set_vehicle_input<Space>>(core_, status_, chassis, input);
}

template <class Space>
Result<VehicleState> BasicWorld<Space>::vehicle_state(BodyId chassis) const {
  return calls::read_vehicle(core_, status_, chassis, &DrivetrainRecord::state);
}

template <class Space>
Status BasicWorld<Space>::set_vehicle_state(BodyId chassis, const VehicleState& state) {
  return change<calls::set_vehicle_state<Space>>(core_, status_, chassis, state);
}

template bool play_call(Vehicles<Space2>&, std::uint8_t, FileReader&);
template bool play_call(Vehicles<Space3>&, std::uint8_t, FileReader&);
CAIRN_WORLD_MEMBERS;

}  // namespace cairn
