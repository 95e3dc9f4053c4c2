// The fields of joints.
#pragma once

#include "cairn/events.hpp"
#include "solver/common/joint_records.hpp"
#include "systems/joints/spring.hpp"

namespace cairn {

template <class V>
void fields(V& v, Limit& x) {
  v(1, "limit", x.low);
  v(2, "limit", x.high);
  v(3, "softness", x.softness);
}

template <class V>
void fields(V& v, Motor& x) {
  v(1, "motor", x.max_force);
  v(2, "motor", x.speed);
  v(3, "motor", x.position);
}

template <class V>
void fields(V& v, JointAxis& x) {
  v(1, "limit", x.limit.low);
  v(2, "limit", x.limit.high);
  v(3, "softness", x.limit.softness);
  v(4, "spring", x.spring);
  v(5, "rest", x.rest);
  v(6, "rest_speed", x.rest_speed);
  v(7, "max_spring_force", x.max_spring_force);
  v(8, "motor", x.motor.max_force);
  v(9, "motor", x.motor.speed);
  v(10, "motor", x.motor.position);
  v(11, "friction", x.friction);
}

template <class V, class Space>
void fields(V& v, BasicJointEnd<Space>& x) {
  v(1, "body", x.body);
  v(2, "frame", x.frame.position);
  v(3, "frame", x.frame.rotation);
}

template <class V, class Space>
void fields(V& v, BasicPathPoint<Space>& x) {
  v(1, "path", x.position);
  v(2, "path", x.bank);
}

template <class V, class Space>
void fields(V& v, BasicJointDef<Space>& x) {
  v(1, "a", x.ends.a);
  v(2, "b", x.ends.b);
  v(3, "linear", x.linear);
  v(4, "angular", x.angular);
  v(5, "twist_axis", x.twist_axis);
  v(6, "distance", x.distance);
  v(7, "distance_weights", x.distance_weights);
  v(8, "cone", x.cone);
  v(9, "cone_weights", x.cone_weights);
  v(10, "coupling", x.coupling.kind);
  v(11, "ratio", x.coupling.ratio);
  v(12, "pulley_a", x.coupling.pulley_a);
  v(13, "pulley_b", x.coupling.pulley_b);
  v(14, "coupling", x.coupling.axis);
  v(15, "break_force", x.break_force);
  v(16, "break_torque", x.break_torque);
  v(17, "collide", x.collide);
  v.user_data(18, x.user_data);
}

template <class V, class Space>
void fields(V& v, JointMemory<Space>& x) {
  v(1, "twist", x.twist);
  v(2, "coupling", x.coupled);
  v(3, "joint_force", x.force);
  v(4, "joint_force", x.torque);
  v(5, "joint_force", x.forces);
  v(6, "motor_force", x.motor_forces);
}

template <class V, class Space>
void fields(V& v, BasicJointState<Space>& x) {
  v(1, "twist", x.twist);
  v(2, "coupling", x.coupling);
  v(3, "joint_force", x.warm_start);
}

template <class V>
void fields(V& v, JointEvent& x) {
  v(1, "event", x.kind);
  v(2, "event", x.step);
  v(3, "event", x.joint);
  v(4, "event", x.body_a);
  v(5, "event", x.body_b);
  v.user_data(6, x.user_data);
}

}  // namespace cairn
