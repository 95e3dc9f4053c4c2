// Forces and impulses on a body, and how it answers them.
#pragma once

#include "systems/bodies/bodies.hpp"

namespace cairn {

/// A force and a torque, or an impulse and an angular one, about the centre of mass.
template <class Space>
struct Wrench {
  typename Space::Vector linear{};
  typename Space::Angular angular{};

  [[nodiscard]] Status check(const Node& node) const {
    if (node.autonomous && linear == typename Space::Vector{} && angular != typename Space::Angular{})
      return {ErrorCode::wrong_body_kind, "no torque turns a character: use teleport"};
    return first_failure({check_force(linear), check_force(angular)});
  }
  [[nodiscard]] bool moves(const Node& node) const {
    return node.is_dynamic() && node.enabled && !is_zero<Space>({linear, angular});
  }
};

/// From the body's centre of mass.
template <class Space>
typename Space::Vector arm_to(const Bodies<Space>& bodies, Index body, const typename Space::Position& point) {
  const Index slot = bodies.slot_of(body);
  const auto& center = slot != none ? bodies.awake[slot].frame.center : bodies.records[body].mass.center;
  return to_float(point - to_world(bodies.pose_of(body), center));
}

template <class Space>
typename Space::Vector velocity_at(const Bodies<Space>& bodies, Index body, const typename Space::Position& point) {
  if (!bodies.node(body).is_awake()) return {};
  const BasicVelocity<Space> velocity = bodies.velocity_of(body);
  return velocity.linear + cross(velocity.angular, arm_to(bodies, body, point));
}

template <class Space>
Wrench<Space> wrench_at(const Bodies<Space>& bodies, Index body, const typename Space::Vector& linear,
                        const typename Space::Position& point) {
  return {linear, cross(arm_to(bodies, body, point), linear)};
}

/// The change of velocity that an impulse gives a dynamic body: M⁻¹ times the impulse, with locked axes left out.
template <class Space>
BasicVelocity<Space> response_of(const Bodies<Space>& bodies, Index body, const Wrench<Space>& impulse) {
  const BodyRecord<Space>& record = bodies.records[body];
  const MassRow<Space, float> mass = inverse_of(record.mass);
  return {mass.inverse_mass * scale(free_linear(record.locks), impulse.linear),
          inverse_inertia_of(mass, bodies.pose_of(body).rotation, free_angular(record.locks)) * impulse.angular};
}

inline constexpr Status too_fast = invalid("the impulse would give the body a velocity past 1e9");

/// Its linear locks are left to `store_velocity`.
template <class Space>
BasicVelocity<Space> velocity_after(const Bodies<Space>& bodies, Index body, const Wrench<Space>& impulse) {
  BasicVelocity<Space> velocity = bodies.velocity_of(body);
  velocity.linear += reciprocal_or_zero(bodies.records[body].mass.mass) * impulse.linear;
  velocity.angular += response_of(bodies, body, impulse).angular;
  return velocity;
}

/// The body is awake.
template <class Space>
void give_impulse(Bodies<Space>& bodies, Index body, const Wrench<Space>& impulse) {
  if (!bodies.node(body).autonomous) {
    bodies.store_velocity(body, velocity_after(bodies, body, impulse));
    return;
  }
  const BasicVelocity<Space> before = bodies.velocity_of(body);
  const auto change = response_of(bodies, body, impulse).linear;
  bodies.store_velocity(body, {before.linear + change, before.angular});
  bodies.hooks.take_push(body, change);
}

}  // namespace cairn
