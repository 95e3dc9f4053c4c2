// From a wheel's cast to its constraints.
#pragma once

#include "solver/scalar/wheel.hpp"
#include "systems/bodies/scalar_rows.hpp"
#include "systems/vehicles/wheel_casts.hpp"

namespace cairn {

/// Along the ground: forward, and along the axle.
inline std::array<Vec3, 2> tread_axes(const Vec3& normal, const Quat& mount) {
  const Vec3 forward = normalize(cross(normal, rotate(mount, Vec3{0, 0, 1})));
  return {forward, cross(forward, normal)};
}
inline std::array<Vec2, 2> tread_axes(const Vec2& normal, const Rot2& /*mount*/) {
  return {-perpendicular(normal), {}};
}

/// A flat tread meets the ground anywhere across its width, and that choice must not rock the car.
inline Vec3 in_middle_plane(const Vec3& offset, const Quat& mount) {
  const Vec3 axle = rotate(mount, Vec3{0, 0, 1});
  return offset - dot(offset, axle) * axle;
}
inline Vec2 in_middle_plane(const Vec2& offset, const Rot2& /*mount*/) { return offset; }

/// The solver takes the ground for an endless ramp, but a tyre at the edge of a kerb is over it within the step. So the
/// normal is made no steeper than the rise that is really ahead.
template <class Space>
void ease_edge(const Bodies<Space>& bodies, const WheelRecord<Space>& wheel, WheelTouch<Space>& touch,
               const typename Space::Vector& up, float seconds) {
  auto& normal = touch.ground.normal;
  auto travel = seconds * (bodies.velocity_of(wheel.body).linear - touch.ground.velocity);
  travel -= dot(travel, up) * up;
  const float lean = dot(normal, up);
  const float ramp = -dot(travel, normal) / lean;
  if (ramp <= bodies.core.tolerances.slop) return;
  const auto ahead = WheelCaster<Space>(bodies, wheel, bodies.core.tolerances.speculative_distance, travel).first();
  const float rise = ahead ? max(touch.extension - ahead->extension, 0.0F) : 0;
  if (rise < ramp - bodies.core.tolerances.slop) normal = normalize(lean * up + (rise / ramp) * (normal - lean * up));
}

template <class Space>
void cast_wheel(const Bodies<Space>& bodies, const WheelRecord<Space>& wheel, WheelTouch<Space>& touch, float seconds) {
  const BasicPose<Space> chassis = bodies.pose_of(wheel.body);
  const auto up = rotate(chassis.rotation * wheel.def.rotation, typename Space::Vector{0, 1});
  const float falling = -dot(up, velocity_at(bodies, wheel.body, to_world(chassis, wheel.def.position)));
  const WheelCaster<Space> caster(bodies, wheel,
                                  bodies.core.tolerances.speculative_distance + seconds * max(falling, 0.0F));
  const auto hit = caster.first();
  touch.extension = hit ? hit->extension : wheel.def.travel;
  if (!hit) return;
  const auto offset = to_float(caster.mount.position - chassis.position) +
                      in_middle_plane(to_float(hit->point - caster.mount.position), caster.mount.rotation);
  touch.ground = ground_point_on(bodies, hit->owner, hit->triangle, chassis.position, offset, hit->normal);
  touch.material = &material_at(bodies.colliders[hit->owner], hit->triangle);
  if (wheel.def.cast == WheelCast::shape) ease_edge(bodies, wheel, touch, up, seconds);
}

template <class Space>
void meet_ground(const Bodies<Space>& bodies, const WheelRecord<Space>& wheel, const WheelTouch<Space>& touch,
                 WheelRows<Space>& rows) {
  const GroundPoint<Space>& under = touch.ground;
  const BasicPose<Space> chassis = bodies.pose_of(wheel.body);
  const auto point = chassis.position + to_double(under.offset);
  Index ground = bodies.body_of(under.collider);
  auto drift = velocity_at(bodies, ground, point);
  const BasicVelocity<Space> own = bodies.velocity_of(ground);
  const auto turning = cross(own.angular, own.linear - bodies.velocity_of(wheel.body).linear);
  if (bodies.node(ground).is_dynamic()) {
    rows.ends[0] = bodies.node(ground).slot;
    drift = {};
  } else {
    ground = none;
  }
  drift += surface_velocity_of(bodies, under.collider, under.normal);
  const auto ground_arm = ground == none ? typename Space::Vector{} : arm_to(bodies, ground, point);
  const auto arm = arm_to(bodies, wheel.body, point);
  // A tyre spreads over a coin and presses on what lies under that. So no ground answers as though it were lighter than
  // this.
  const float least_mass = bodies.records[wheel.body].mass.mass / (30 * static_cast<float>(wheel.count));
  const float yield = ground == none ? 1 : min(bodies.records[ground].mass.mass * reciprocal_or_zero(least_mass), 1.0F);
  const BodyRecord<Space>& record = bodies.records[wheel.body];
  const MassRow<Space, float>& mass = bodies.awake[rows.ends[1]].mass;
  const auto inverse_mass = mass.inverse_mass * free_linear(record.locks);
  const auto inverse_inertia = inverse_inertia_of(mass, chassis.rotation, free_angular(record.locks));
  const auto row = [&](const typename Space::Vector& direction) -> ScalarRow<Space> {
    if (ground == none) {
      const JacobianRow<Space, float> jacobian{{}, {}, direction, cross(arm, direction)};
      const JacobianRow<Space, float> response{
          {}, {}, scale(inverse_mass, direction), inverse_inertia * jacobian.angular_b};
      return {jacobian, response, jacobian.times(response), -dot(drift, direction)};
    }
    ScalarRow<Space> made = scalar_row(
        bodies, ground, wheel.body, linear_jacobian<Space, float>(ground_arm, arm, direction), -dot(drift, direction));
    made.response.linear_a = yield * made.response.linear_a;
    made.response.angular_a = yield * made.response.angular_a;
    made.inverse_effective_mass = made.jacobian.times(made.response);
    return made;
  };
  const auto mount = mount_of(wheel, chassis).rotation;
  const auto [forward, side] = tread_axes(under.normal, mount);
  rows.normal = row(under.normal);
  rows.forward = row(forward);
  rows.side = row(side);
  // As for a contact, the turn is shared by mass: a stone that spins under a tyre turns no car.
  const float share =
      ground == none ? 1
                     : bodies.records[ground].mass.mass *
                           reciprocal_or_zero(bodies.records[ground].mass.mass + bodies.records[wheel.body].mass.mass);
  rows.turning = share * Vec2{dot(turning, forward), dot(turning, side)};
  rows.normal_cosine = unrotate(mount, under.normal).y;

  const Surface surface = surface_between(wheel.def.material, *touch.material, 1);
  rows.static_friction = surface.static_friction;
  rows.sliding_friction = surface.sliding_friction;
  rows.rolling_resistance = max(surface.rolling_arm, wheel.def.material.rolling_resistance);
  rows.load = wheel.state.load;
  rows.tire_force = {wheel.state.traction, wheel.state.side_force};
  rows.slip = wheel.slip;
}

/// `first` is the place of the chassis's first wheel among all the rows.
template <class Space>
WheelRows<Space> wheel_rows(const Bodies<Space>& bodies, const WheelRecord<Space>& wheel,
                            const WheelTouch<Space>& touch, Index first) {
  const BasicWheelDef<Space>& def = wheel.def;
  const BodyRecord<Space>& chassis = bodies.records[wheel.body];
  const float share = def.spring.per_mass ? chassis.mass.mass / static_cast<float>(wheel.count) : 1;
  WheelRows<Space> rows;
  rows.ends[1] = bodies.slot_of(wheel.body);
  rows.extension = touch.extension;
  rows.travel = def.travel;
  rows.stiffness = share * def.spring.stiffness;
  rows.damping = share * def.spring.damping;
  if (def.anti_roll) {
    rows.partner = first + def.anti_roll->other;
    rows.bar_stiffness = def.anti_roll->stiffness;
  }
  rows.rim_speed = wheel.state.spin * def.radius;
  rows.rim_inverse_mass =
      reciprocal_or_zero(def.inertia ? *def.inertia / square(def.radius) : 0.01F * chassis.mass.mass);
  rows.max_rim_speed = def.max_speed;
  rows.input = wheel.state.input;
  rows.radius = def.radius;
  rows.inverse_radius = 1 / def.radius;
  rows.grips = {def.forward_grip, def.side_grip};
  rows.cornering_stiffness = def.cornering_stiffness;
  if (touch.material != nullptr) meet_ground(bodies, wheel, touch, rows);
  return rows;
}

}  // namespace cairn
