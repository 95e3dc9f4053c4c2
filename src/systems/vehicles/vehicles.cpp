#include "systems/vehicles/vehicles.hpp"

#include "pipeline/sleeping.hpp"
#include "pipeline/solver_input.hpp"
#include "pipeline/waking.hpp"
#include "systems/vehicles/definition.hpp"
#include "systems/vehicles/drivetrain_definition.hpp"
#include "systems/vehicles/driving.hpp"
#include "systems/vehicles/rows.hpp"

namespace cairn {

template <class Space>
Vehicles<Space>::Vehicles(Core<Space>& world) : core(world) {
  list_tables(*this);
}

template <class Space>
Vehicles<Space>::~Vehicles() = default;

template <class Space>
void Vehicles<Space>::resize_wheels(Index body, Index count) {
  if (count == 0) remove_drivetrain(body);
  BodyRecord<Space> chassis = bodies.records[body];
  CAIRN_ASSERT(chassis.controller == 0 || chassis.controller == chunk.system);
  chassis.controller = count > 0 ? chunk.system : 0;
  Index* link = &chassis.control;
  for (Index place = 0; place < count; ++place) {
    if (*link == none) *link = wheels.add({.body = body, .place = place});
    WheelRecord<Space>& wheel = wheels.edit(*link);
    wheel.count = count;
    link = &wheel.next;
  }
  for (Index id = std::exchange(*link, none); id != none;) wheels.remove(std::exchange(id, wheels[id].next));
  if (chassis != bodies.records[body]) bodies.records.share(body, chassis, bodies.rest_pose(body));
}

template <class Space>
void Vehicles<Space>::remove_drivetrain(Index body) {
  if (drivetrain_of(body) == none) return;
  drivetrains.remove(std::exchange(wheels.edit(first_wheel(body)).drivetrain, none));
  for_each_wheel(body, [&](Index id) { wheels.edit(id).state.input = {}; });
}

template <class Space>
BasicWheelReading<Space> Vehicles<Space>::read_wheel(const WheelRecord<Space>& wheel) const {
  const BasicPose<Space> mount = mount_of(wheel, bodies.pose_of(wheel.body));
  typename Space::Angular roll{};
  if constexpr (Space::dimensions == 3) {
    roll.z = -wheel.state.angle;
  } else {
    roll = -wheel.state.angle;
  }
  return {wheel.state,
          read_ground(bodies, wheel.body, wheel.def.filter, wheel.ground),
          wheel.slip.x,
          wheel.slip.y,
          {to_world(mount, {0, wheel.state.compression - wheel.def.travel}),
           mount.rotation * turned(typename Space::Rotation{}, roll)}};
}

/// The fat AABB of a chassis's first collider covers its wheels too, so that what comes under them can find it asleep.
template <class Space>
bool Vehicles<Space>::carries_wheels(Index collider) const {
  const Index body = pipeline.proxies[collider].node;
  return first_wheel(body) != none && bodies.node(body).first_proxy == collider && bodies.node(body).is_dynamic();
}

/// Calls `visit(center, radius)`, in the chassis's frame, for balls whose hull holds every wheel wherever it may be.
template <class Space>
template <class Visit>
void Vehicles<Space>::for_each_wheel_ball(Index body, Visit visit) const {
  for_each_wheel(body, [&](Index id) {
    const BasicWheelDef<Space>& def = wheels[id].def;
    const float radius = length(Vec2{def.radius, 0.5F * def.width}) + core.tolerances.speculative_distance;
    visit(def.position, radius);
    visit(def.position + rotate(def.rotation, typename Space::Vector{0, -def.travel}), radius);
  });
}

template <class Space>
void Vehicles<Space>::node_stopped(Index body, Index /*slot*/) {
  for_each_wheel(body, [&](Index id) {
    wheels.edit(id).state.spin = 0;
    wheels.edit(id).slip = {};
  });
  if (drivetrain_of(body) == none) return;
  DrivetrainRecord& vehicle = drivetrains.edit(drivetrain_of(body));
  vehicle.state.rpm = vehicle.def.engine.idle_rpm;
  vehicle.state.since_shift = long_since_shift;
  for_each_wheel(body, [&](Index id) { wheels.edit(id).state.input.drive = 0; });
}

template <class Space>
void Vehicles<Space>::extend_radius(Index body, float& radius) const {
  for_each_wheel_ball(body, [&](const auto& center, float /*own*/) {
    radius = max(radius, length(center - bodies.records[body].mass.center));
  });
}

template <class Space>
bool Vehicles<Space>::extend_aabb(Index collider, const BasicPose<Space>& pose, Aabb<Space>& aabb) const {
  if (!carries_wheels(collider)) return false;
  for_each_wheel_ball(pipeline.proxies[collider].node, [&](const auto& center, float radius) {
    aabb = merge(aabb, place(inflate(Aabb<Space>{}, radius), to_world(pose, center)));
  });
  return true;
}

template <class Space>
bool Vehicles<Space>::stands_on(Index sleeper, const PlacedCollider<Space>& ground) const {
  if (!carries_wheels(sleeper)) return false;
  bool reached = false;
  for_each_wheel(pipeline.proxies[sleeper].node, [&](Index id) {
    const float ahead = core.tolerances.speculative_distance - wheels[id].state.compression;
    reached = reached || WheelCaster<Space>(bodies, wheels[id], ahead).meets(ground);
  });
  return reached;
}

template <class Space>
bool Vehicles<Space>::list_ground(Index body, Array<Index>& ground) const {
  bool complete = true;
  for_each_wheel(body, [&](Index id) {
    const Index under = body_under(pipeline, wheels[id].ground);
    complete = complete && (under == none || ground.try_push(under));
  });
  return complete;
}

template <class Space>
void Vehicles<Space>::removing_body(Index body) {
  if (first_wheel(body) != none) resize_wheels(body, 0);
}

template <class Space>
bool Vehicles<Space>::begin_step(float /*seconds*/) {
  touches.clear();
  return true;
}

template <class Space>
void Vehicles<Space>::follow_input(Index body, float seconds) {
  if (drivetrain_of(body) == none) return;
  DrivetrainRecord& vehicle = drivetrains.edit(drivetrain_of(body));
  VehicleState& state = vehicle.state;
  const float reach = seconds * vehicle.def.steering_rate;
  state.steering = clamp(state.input.steering, state.steering - reach, state.steering + reach);
  const Driving<Space> driving(*this, body);
  change_gear(vehicle.def, state, driving.speed, seconds);
  for_each_wheel(body, [&](Index id) { wheels.edit(id).state.input = driving.input_for(wheels[id]); });
}

template <class Space>
bool Vehicles<Space>::find_ground(Range slots, float seconds) {
  if (wheels.size() == 0) return true;
  const Index known = touches.size();
  bool complete = true;
  for (Index slot = slots.begin; slot < slots.end; ++slot) {
    if (bodies.traits[slot].controller != chunk.system || !pipeline.graph.node(slot).dynamic) continue;
    follow_input(pipeline.graph.node(slot).body, seconds);
    for_each_wheel(pipeline.graph.node(slot).body,
                   [&](Index wheel) { complete = complete && touches.try_push({wheel, {}}); });
  }
  if (!complete) return false;
  core.workers.for_each(touches.size() - known, 32, [&](Index begin, Index end, Index /*worker*/) {
    for (Index i = known + begin; i < known + end; ++i)
      cast_wheel(bodies, wheels[touches[i].wheel], touches[i], seconds);
  });
  WakeList<Space> sleepers(pipeline);
  for (const WheelTouch<Space>& touch : touches.span().subspan(known)) {
    const Index ground = body_under(pipeline, touch.ground);
    if (ground != none && bodies.node(ground).is_sleeper()) sleepers.add(ground);
  }
  return sleepers.commit();
}

template <class Space>
bool Vehicles<Space>::add_drivetrains(SolverInput<Space>& input, float seconds) {
  input.scalar.drivetrains.clear();
  for (Index i = 0; i < touches.size(); i += wheels[touches[i].wheel].count) {
    const WheelRecord<Space>& first = wheels[touches[i].wheel];
    if (drivetrain_of(first.body) == none) continue;
    const std::span<WheelRows<Space>> own = input.scalar.wheels.span().subspan(i, first.count);
    if (!input.scalar.drivetrains.try_push(Driving<Space>(*this, first.body).rows(*this, own, seconds))) return false;
  }
  return true;
}

/// A chassis and its dynamic ground are tied into one island.
template <class Space>
bool Vehicles<Space>::add_constraints(SolverInput<Space>& input, float seconds) {
  Array<WheelRows<Space>>& rows = input.scalar.wheels;
  if (!rows.resize(touches.size()) || !input.ties.reserve_more(touches.size())) return false;
  core.workers.for_each(touches.size(), 64, [&](Index begin, Index end, Index /*worker*/) {
    for (Index i = begin; i < end; ++i) {
      const WheelRecord<Space>& wheel = wheels[touches[i].wheel];
      rows[i] = wheel_rows(bodies, wheel, touches[i], i - wheel.place);
    }
  });
  for (const WheelRows<Space>& wheel : rows) {
    if (wheel.ends[0] != none) input.ties.push(wheel.ends);
  }
  return add_drivetrains(input, seconds);
}

/// A chassis that sleeps is found, by what comes under its wheels, through its first collider.
template <class Space>
bool Vehicles<Space>::may_park(const WheelRecord<Space>& wheel) const {
  const Index first = bodies.node(wheel.body).first_proxy;
  const Index ground = body_under(pipeline, wheel.ground);
  const bool carried =
      ground != none && !bodies.node(ground).is_dynamic() && wheel.ground.velocity != typename Space::Vector{};
  return first != none && pipeline.proxies[first].enabled && !carried &&
         (drivetrain_of(wheel.body) != none || abs(wheel.state.input.drive) <= wheel.state.input.brake);
}

/// A vehicle stays awake while its throttle is open, or its engine or its steering has yet to settle.
template <class Space>
void Vehicles<Space>::read_drivetrains(const SolverInput<Space>& input) {
  for (const DrivetrainRows<Space>& rows : input.scalar.drivetrains) {
    DrivetrainRecord& vehicle = drivetrains.edit(drivetrain_of(pipeline.graph.node(rows.ends[1]).body));
    VehicleState& state = vehicle.state;
    const float idle = vehicle.def.engine.idle_rpm;
    state.rpm = rows.engine_speed / radians_of_rpm;
    if (!in_range(state.rpm, 0, most_rpm)) state.rpm = idle;
    const bool is_slowing = vehicle.def.engine.braking > 0 && state.rpm > idle + 0.02F * vehicle.def.engine.max_rpm;
    if (state.input.throttle != 0 || is_slowing || state.steering != state.input.steering)
      pipeline.keep_awake(rows.ends[1]);
  }
}

template <class Space>
void Vehicles<Space>::read_solution(const SolverInput<Space>& input) {
  CAIRN_ASSERT(input.scalar.wheels.size() == touches.size());
  if constexpr (!lean_build) read_drivetrains(input);
  for (Index i = 0; i < touches.size(); ++i) {
    const WheelRows<Space>& rows = input.scalar.wheels[i];
    WheelRecord<Space>& wheel = wheels.edit(touches[i].wheel);
    const float radius = wheel.def.radius;
    const float angle = wheel.state.angle + rows.rolled / radius;
    wheel.state = {rows.input,
                   rows.rim_speed / radius,
                   abs(angle) <= pi ? angle : angle_of(rotation_by(angle)),
                   rows.compression(),
                   rows.load,
                   rows.tire_force.x,
                   rows.tire_force.y};
    if (rows.drive_share > 0) wheel.state.input.drive = rows.shaft_force;
    const bool is_on_ground = touches[i].material != nullptr && (rows.extension < rows.travel || rows.load > 0);
    wheel.ground = is_on_ground ? touches[i].ground : GroundPoint<Space>{};
    wheel.slip = is_on_ground ? rows.slip : Vec2{};
    // As for a body, numbers that overflowed are put to rest.
    if (!check_motion(wheel).ok()) {
      wheel.state = {rows.input};
      wheel.slip = {};
    }
    if (!may_park(wheel)) pipeline.keep_awake(rows.ends[1]);
  }
}

template <class Space>
void Vehicles<Space>::find_friction() {
  for (const WheelTouch<Space>& touch : touches) {
    const WheelRecord<Space>& wheel = wheels[touch.wheel];
    const Index ground = body_under(pipeline, wheel.ground);
    if (ground != none)
      note_friction(pipeline,
                    {bodies.slot_of(wheel.body), bodies.node(ground).is_dynamic() ? bodies.slot_of(ground) : none});
  }
}

template struct Vehicles<Space2>;
template struct Vehicles<Space3>;

}  // namespace cairn
