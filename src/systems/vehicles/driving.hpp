// From a driver's input to the angles and brakes of a vehicle's wheels, and to the rows of its drivetrain.
#pragma once

#include "systems/bodies/scalar_rows.hpp"
#include "systems/vehicles/gearbox.hpp"
#include "systems/vehicles/vehicles.hpp"

namespace cairn {

/// Where a vehicle's wheels are, along its forward and to its right.
template <class Space>
class WheelLayout {
 public:
  WheelLayout(const Vehicles<Space>& vehicles, Index body)
      : frame(vehicles.wheels[vehicles.first_wheel(body)].def.rotation) {
    Vec2 fixed;  // The sum of the places of those that do not steer, and their count.
    vehicles.for_each_wheel(body, [&](Index id) {
      const BasicWheelDef<Space>& def = vehicles.wheels[id].def;
      middle += (1 / static_cast<float>(vehicles.wheels[id].count)) * spot_of(def);
      if (!def.role.steers) fixed += Vec2{spot_of(def).x, 1};
      total.drive += def.role.drive;
      total.brake += def.role.brake;
      total.handbrake += def.role.handbrake;
      radius += def.role.drive * def.radius;
    });
    if (fixed.y > 0) middle.x = fixed.x / fixed.y;
    radius *= reciprocal_or_zero(total.drive);
    vehicles.for_each_wheel(body, [&](Index id) {
      const BasicWheelDef<Space>& def = vehicles.wheels[id].def;
      if (def.role.steers) wheelbase = max(wheelbase, abs(offset_of(def).x));
      half_track = max(half_track, abs(offset_of(def).y));
      softness[def.role.steers ? 0 : 1] = 1 / def.cornering_stiffness;
    });
  }

  /// From the middle of the axle about which it turns.
  [[nodiscard]] Vec2 offset_of(const BasicWheelDef<Space>& def) const { return spot_of(def) - middle; }
  [[nodiscard]] Index side_of(const BasicWheelDef<Space>& def) const { return offset_of(def).y > 0 ? 1 : 0; }

  typename Space::Rotation frame;
  Vec2 middle;
  WheelRole total{0, false, 0, 0};
  float radius = 0;  ///< Of the driven wheels.
  float wheelbase = 0;
  float half_track = 0;
  std::array<float, 2> softness{};  ///< The slip angle for each g, of a wheel that steers and of one that does not.

 private:
  [[nodiscard]] Vec2 spot_of(const BasicWheelDef<Space>& def) const {
    const auto own = unrotate(frame, def.position);
    if constexpr (Space::dimensions == 3) {
      return {own.x, own.z};
    } else {
      return {own.x, 0};
    }
  }
};

/// One vehicle as a step begins. It has wheels.
template <class Space>
class Driving {
 public:
  using Vector = typename Space::Vector;

  Driving(const Vehicles<Space>& vehicles, Index body)
      : bodies_(&vehicles.bodies),
        vehicle_(&vehicles.drivetrains[vehicles.drivetrain_of(body)]),
        def_(&vehicle_->def),
        body_(body),
        layout_(vehicles, body),
        axes_(axes_of(bodies_->pose_of(body).rotation * layout_.frame)),
        gravity_(bodies_->records[body].gravity_scale * bodies_->core.globals.gravity) {
    Vector ground{};
    vehicles.for_each_wheel(body, [&](Index id) {
      if (vehicles.wheels[id].state.load == 0) return;
      ground = vehicles.wheels[id].ground.velocity;
      height_ =
          -dot(axes_[1], vehicles.wheels[id].ground.offset + arm_to(*bodies_, body, bodies_->pose_of(body).position));
    });
    const float along = dot(bodies_->velocity_of(body).linear - ground, axes_[0]);
    speed = {def_->gearbox.final_drive < 0 ? -along : along, along * reciprocal_or_zero(layout_.radius), false};
    // Its engine keeps pace with the outer track.
    speed.spin /= 1 - min(1.3F * abs(track_steering()), 0.5F);
    const float first_gear = def_->engine.max_rpm * radians_of_rpm / abs(ratio_of(def_->gearbox, 1));
    speed.is_slow = abs(along) <= layout_.radius * min(3.0F, 0.25F * first_gear);
    // Skidding round on tracks is as hard as a slope of up to two in five.
    const float skid = 0.4F * min(2 * abs(track_steering()), 1.0F) * length(gravity_);
    const float rate = skid + max(dot(gravity_, along < 0 ? axes_[0] : -axes_[0]), 0.0F);
    speed.climbing_torque = bodies_->records[body].mass.mass * rate * layout_.radius;
    speed.slowing = rate * reciprocal_or_zero(layout_.radius);
  }

  [[nodiscard]] WheelInput input_for(const WheelRecord<Space>& wheel) const {
    const WheelRole& role = wheel.def.role;
    WheelInput input{role.drive > 0 ? wheel.state.input.drive : 0, service_brake(role) + handbrake(role)};
    if (!role.steers || Space::dimensions == 2) return input;
    const Vec2 offset = layout_.offset_of(wheel.def);
    const float bend = curvature();
    if (bend == 0) return input;
    if (def_->kind == VehicleKind::motorcycle) {
      // Its rider makes up for the slip of its tyres, or it would lean for a turn that it does not take.
      const float pull = square(speed.forward) * bend * reciprocal_or_zero(length(gravity_));
      input.steering =
          arctangent(cosine(lean()) * (offset.x * bend + pull * (layout_.softness[0] - layout_.softness[1])), 1);
    } else {
      input.steering = arctangent(offset.x * bend, 1 + def_->ackermann * offset.y * bend);
    }
    return input;
  }

  /// Gives the rows of its wheels their parts in it.
  [[nodiscard]] DrivetrainRows<Space> rows(const Vehicles<Space>& vehicles, std::span<WheelRows<Space>> wheels,
                                           float seconds) const {
    const VehicleState& state = vehicle_->state;
    const bool is_shifting = state.since_shift < def_->gearbox.shift_time;
    DrivetrainRows<Space> rows;
    rows.ends[1] = bodies_->slot_of(body_);
    rows.def = def_;
    rows.wheels = wheels;
    rows.engine_speed = max(state.rpm, def_->engine.idle_rpm) * radians_of_rpm;
    rows.ratio = is_shifting || layout_.total.drive == 0 ? 0 : ratio_of(def_->gearbox, state.gear);
    rows.throttle = is_shifting || is_against_gear() ? 0 : abs(state.input.throttle);
    if (def_->traction_control) rows.throttle *= traction_left(vehicles, rows.ratio);
    rows.engagement = 1 - state.input.clutch;
    if (def_->kind == VehicleKind::tracked && Space::dimensions == 3) {
      const float steering = track_steering();
      rows.tracks = {1 - 2 * max(steering, 0.0F), 1 + 2 * min(steering, 0.0F)};
    }
    share_drive(vehicles, wheels);
    add_air(rows, seconds);
    if constexpr (Space::dimensions == 3) {
      if (def_->kind == VehicleKind::motorcycle) add_balance(rows);
    }
    return rows;
  }

  GroundSpeed speed;

 private:
  [[nodiscard]] bool is_against_gear() const {
    const VehicleState& state = vehicle_->state;
    return !state.input.gear && state.input.throttle * static_cast<float>(state.gear) < 0;
  }

  /// All of it while the driven wheels slip by under 2% of its speed, and none at 12%.
  [[nodiscard]] float traction_left(const Vehicles<Space>& vehicles, float ratio) const {
    float spin = 0;
    vehicles.for_each_wheel(body_,
                            [&](Index id) { spin -= vehicles.wheels[id].def.role.drive * vehicles.wheels[id].slip.x; });
    const float pace = max(abs(speed.forward), 10 * layout_.radius) * layout_.total.drive;
    return clamp(1.2F - 10 * (ratio < 0 ? -spin : spin) * reciprocal_or_zero(pace), 0.0F, 1.0F);
  }

  [[nodiscard]] float service_brake(const WheelRole& role) const {
    const VehicleInput& input = vehicle_->state.input;
    const float pedal = max(input.brake, is_against_gear() ? abs(input.throttle) : 0);
    return pedal * def_->brake_force * (role.brake * reciprocal_or_zero(layout_.total.brake));
  }

  [[nodiscard]] float handbrake(const WheelRole& role) const {
    return vehicle_->state.input.handbrake * def_->handbrake_force *
           (role.handbrake * reciprocal_or_zero(layout_.total.handbrake));
  }

  /// Of the path that its steering asks for, to the left.
  [[nodiscard]] float curvature() const {
    const float steering = vehicle_->state.steering;
    const float inverse_base = reciprocal_or_zero(layout_.wheelbase);
    if (def_->kind != VehicleKind::motorcycle) return tangent(steering * def_->max_steering) * inverse_base;
    return steering * min(tangent(def_->max_steering) * inverse_base, bearable_curvature());
  }

  /// That which pulls it sideways as much as `max_lean` stands for.
  [[nodiscard]] float bearable_curvature() const {
    return tangent(def_->max_lean) * length(gravity_) / max(square(speed.forward), 1e-6F);
  }

  [[nodiscard]] float track_steering() const {
    if (def_->kind != VehicleKind::tracked) return 0;
    return vehicle_->state.steering * min(bearable_curvature() * layout_.half_track, 1.0F);
  }

  [[nodiscard]] static float tangent(float angle) { return sine(angle) / cosine(angle); }

  /// To the left.
  [[nodiscard]] float lean() const { return arctangent(-dot(axes_.back(), gravity_), -dot(axes_[1], gravity_)); }

  /// An axle is two driven wheels that follow each other in the list and lie on opposite sides, or else one.
  void share_drive(const Vehicles<Space>& vehicles, std::span<WheelRows<Space>> wheels) const {
    std::array<float, 2> of_side{};
    vehicles.for_each_wheel(body_, [&](Index id) {
      const WheelRecord<Space>& wheel = vehicles.wheels[id];
      WheelRows<Space>& rows = wheels[wheel.place];
      rows.shaft_force = std::exchange(rows.input.drive, 0.0F);
      rows.anti_lock_force = def_->anti_lock ? service_brake(wheel.def.role) : 0;
      rows.side_of_vehicle = layout_.side_of(wheel.def);
      rows.drive_share = wheel.def.role.drive * reciprocal_or_zero(layout_.total.drive);
      of_side[rows.side_of_vehicle] += rows.drive_share;
      if (rows.drive_share == 0) return;
      rows.axle_size = 1;
      if (wheel.place == 0 || def_->kind == VehicleKind::motorcycle) return;
      WheelRows<Space>& before = wheels[wheel.place - 1];
      if (before.axle_size != 1 || before.side_of_vehicle == rows.side_of_vehicle) return;
      before.axle_size += std::exchange(rows.axle_size, 0);
      before.drive_share = rows.drive_share = 0.5F * (before.drive_share + rows.drive_share);
    });
    if (def_->kind != VehicleKind::tracked || min(of_side[0], of_side[1]) == 0) return;
    vehicles.for_each_wheel(body_, [&](Index id) {
      WheelRows<Space>& rows = wheels[vehicles.wheels[id].place];
      rows.drive_share =
          0.5F * vehicles.wheels[id].def.role.drive / (layout_.total.drive * of_side[rows.side_of_vehicle]);
    });
  }

  /// The drag is implicit, so that no speed is turned round.
  void add_air(DrivetrainRows<Space>& rows, float seconds) const {
    const Vector velocity = bodies_->velocity_of(body_).linear;
    const float resistance = def_->drag * length(velocity);
    const float inverse_mass = reciprocal_or_zero(bodies_->records[body_].mass.mass);
    const Vector force = -(resistance / (1 + seconds * resistance * inverse_mass)) * velocity -
                         (def_->downforce * square(dot(velocity, axes_[0]))) * axes_[1];
    rows.air_force = length(force);
    rows.air = scalar_row<Space>(*bodies_, none, body_, {{}, {}, reciprocal_or_zero(rows.air_force) * force, {}});
  }

  /// It aims at the lean at which the turn needs no torque, tan φ = v² κ / g. It is critically damped about the line
  /// between its tyres, at three times the rate at which it would topple. One that has fallen stays down.
  void add_balance(DrivetrainRows<Space>& rows) const {
    const float now = lean();
    if (abs(now) > 1.3F) return;
    rows.lean = scalar_row<Space>(*bodies_, none, body_, {{}, {}, {}, -axes_[0]});
    const float height = height_ > 0 ? height_ : 2 * layout_.radius;
    const float inertia =
        reciprocal_or_zero(rows.lean.inverse_effective_mass) + bodies_->records[body_].mass.mass * square(height);
    const float rate = 3 * sqrt(length(gravity_) * reciprocal_or_zero(height));
    // Its centre of mass runs inside its tyres.
    const float bend = curvature() / max(1 - curvature() * height * sine(now), 0.5F);
    // Half of it is the turn that it really makes, which its steering tells only nearly.
    const float along = dot(bodies_->velocity_of(body_).linear, axes_[0]);
    const float yaw = -dot(bodies_->velocity_of(body_).angular, gravity_) * reciprocal_or_zero(length(gravity_));
    const float asked = square(speed.forward) * bend;
    const float pull = asked + 0.5F * clamp(along * yaw - asked, -0.1F * abs(asked), 0.1F * abs(asked));
    rows.lean_error = arctangent(pull, length(gravity_)) - now;
    rows.lean_stiffness = inertia * square(rate);
    rows.lean_damping = 2 * inertia * rate;
  }

  const Bodies<Space>* bodies_;
  const DrivetrainRecord* vehicle_;
  const VehicleDef* def_;
  Index body_;
  WheelLayout<Space> layout_;
  std::array<Vector, Space::dimensions> axes_;
  Vector gravity_;
  float height_ = 0;  ///< Of its centre of mass over its ground.
};

}  // namespace cairn
