// Between the joints that a game defines and the records that a world keeps.
#pragma once

#include "systems/joints/joints.hpp"

namespace cairn {

/// The axis of a definition, constant or not, that acts on a coordinate.
template <class Def>
auto& axis_of(Def& def, std::size_t coordinate) {
  if (coordinate < def.linear.size()) return def.linear[coordinate];
  coordinate -= def.linear.size();
  if (coordinate < def.angular.size()) return def.angular[coordinate];
  return *std::array{&def.distance, &def.cone, &def.coupling.axis}[coordinate - def.angular.size()];
}

inline bool is_locked(const JointAxis& axis) { return axis.limit.low == axis.limit.high && !axis.limit.softness; }

inline bool is_free(const JointAxis& axis) {
  return axis.limit.low == -unlimited && axis.limit.high == unlimited && axis.spring.stiffness == 0 &&
         axis.spring.damping == 0 && axis.motor.max_force == 0 && axis.friction == 0;
}

inline AxisRow<float> to_row(const JointAxis& axis) {
  const Spring softness = axis.limit.softness.value_or(Spring{});
  const int flags = (axis.spring.per_mass ? axis_flag::spring_per_mass : 0) |
                    (axis.limit.softness ? axis_flag::soft_limit : 0) |
                    (softness.per_mass ? axis_flag::limit_per_mass : 0) | (axis.motor.position ? axis_flag::servo : 0);
  return {axis.limit.low,        axis.limit.high,          softness.stiffness, softness.damping,
          axis.spring.stiffness, axis.spring.damping,      axis.rest,          axis.rest_speed,
          axis.max_spring_force, axis.motor.max_force,     axis.motor.speed,   axis.motor.position.value_or(0),
          axis.friction,         static_cast<float>(flags)};
}

inline JointAxis to_axis(const AxisRow<float>& row) {
  const auto has = [&](int flag) { return (static_cast<int>(row.flags) & flag) != 0; };
  JointAxis axis{{row.low, row.high},
                 {row.stiffness, row.damping, has(axis_flag::spring_per_mass)},
                 row.rest,
                 row.rest_speed,
                 row.max_spring_force,
                 {row.max_motor_force, row.motor_speed},
                 row.friction};
  if (has(axis_flag::soft_limit))
    axis.limit.softness = {row.limit_stiffness, row.limit_damping, has(axis_flag::limit_per_mass)};
  if (has(axis_flag::servo)) axis.motor.position = row.motor_position;
  return axis;
}

template <class Space>
JointLayout layout_of(const BasicJointDef<Space>& def) {
  JointLayout layout{.twist_axis = def.twist_axis, .coupling = def.coupling.kind};
  for (int i = 0; i < Coordinates<Space>::count; ++i) {
    const JointAxis& axis = axis_of(def, i);
    if (!is_free(axis)) (is_locked(axis) ? layout.locked : layout.driven) |= 1U << i;
  }
  // A length whose parts are all locked has nothing to act on.
  const auto drop_if_held = [&](int coordinate, const auto& axes, const auto& weights) {
    if (!std::ranges::equal(axes, weights,
                            [](const JointAxis& axis, float weight) { return weight == 0 || is_locked(axis); }))
      return;
    layout.locked &= ~(1U << coordinate);
    layout.driven &= ~(1U << coordinate);
  };
  drop_if_held(Coordinates<Space>::distance, def.linear, def.distance_weights);
  drop_if_held(Coordinates<Space>::cone, def.angular, def.cone_weights);
  // The ends of a path are stops.
  if (def.coupling.kind == CouplingKind::path && is_free(def.coupling.axis))
    layout.driven |= 1U << Coordinates<Space>::coupling;
  const auto at_zero = [](const JointAxis& axis) { return axis.limit == locked; };
  layout.pinned = std::ranges::all_of(def.linear, at_zero);
  layout.only_pinned = layout.pinned && (layout.locked | layout.driven) == Coordinates<Space>::linear_bits &&
                       def.break_force == unlimited && def.break_torque == unlimited;
  if (std::ranges::count_if(def.angular, at_zero) == 2) {
    layout.twist_axis = static_cast<std::uint8_t>(std::ranges::find_if_not(def.angular, at_zero) - def.angular.begin());
  }
  return layout;
}

template <class Space>
bool is_weld(const JointRecord<Space>& joint) {
  using C = Coordinates<Space>;
  const auto at_zero = [](const AxisRow<float>& axis) { return axis.low == 0; };
  return joint.layout.locked == (C::linear_bits | C::angular_bits) && joint.layout.driven == 0 &&
         std::ranges::all_of(std::span(joint.spec.axes).first(C::distance), at_zero);
}

/// Sets all of a joint but its slot and its state.
template <class Space>
void define(JointRecord<Space>& joint, const BasicJointDef<Space>& def) {
  JointSpec<Space>& spec = joint.spec;
  for (const int side : {0, 1}) {
    const BasicJointEnd<Space>& end = side == 0 ? def.ends.a : def.ends.b;
    joint.body[side] = end.body ? end.body->index : none;
    spec.frames[side] = {unit(end.frame.rotation), end.body ? to_float(end.frame.position) : typename Space::Vector{}};
    spec.origins[side] = end.body ? typename Space::Position{} : end.frame.position;
  }
  spec.breaks = {def.break_force, def.break_torque};
  std::ranges::copy(def.cone_weights, std::ranges::copy(def.distance_weights, spec.measures.weights.begin()).out);
  spec.measures.ratio = def.coupling.ratio;
  for (int i = 0; i < Coordinates<Space>::count; ++i) spec.axes[i] = to_row(axis_of(def, i));
  spec.pulleys = {def.coupling.pulley_a, def.coupling.pulley_b};
  if (def.coupling.kind != CouplingKind::path) joint.path = {};
  joint.layout = layout_of(def);
  joint.twist_axis = def.twist_axis;
  joint.collide = def.collide;
  joint.user_data = def.user_data;
}

/// `handle_of` gives a body's handle from its index.
template <class Space, class HandleOf>
BasicJointDef<Space> to_def(const JointRecord<Space>& joint, HandleOf handle_of) {
  const JointSpec<Space>& spec = joint.spec;
  BasicJointDef<Space> def{.twist_axis = joint.twist_axis,
                           .coupling = {joint.layout.coupling, spec.measures.ratio, spec.pulleys[0], spec.pulleys[1]},
                           .break_force = spec.breaks.force,
                           .break_torque = spec.breaks.torque,
                           .collide = joint.collide,
                           .user_data = joint.user_data};
  for (const int side : {0, 1}) {
    BasicJointEnd<Space>& end = side == 0 ? def.ends.a : def.ends.b;
    if (joint.body[side] != none) end.body = handle_of(joint.body[side]);
    end.frame = {end.body ? to_double(spec.frames[side].position) : spec.origins[side], spec.frames[side].rotation};
  }
  std::copy_n(spec.measures.weights.begin(), def.distance_weights.size(), def.distance_weights.begin());
  std::copy_n(spec.measures.weights.begin() + def.linear.size(), def.cone_weights.size(), def.cone_weights.begin());
  for (int i = 0; i < Coordinates<Space>::count; ++i) axis_of(def, i) = to_axis(spec.axes[i]);
  return def;
}

template <class Space>
BasicJointDef<Space> def_of(const Pipeline<Space>& pipeline, const JointRecord<Space>& joint) {
  return to_def(joint, [&](Index body) { return pipeline.node_id(body); });
}

}  // namespace cairn
