// The fields of characters and wheels. As in world/fields.hpp, their order is the file format.
#pragma once

#include "world/supports/records.hpp"

namespace cairn {

template <class V, class Space>
void fields(V& v, Footing<Space>& x) {
  v("ground", x.collider);
  v("ground", x.generation);
  v("ground", x.material_id);
  v("ground", x.offset);
  v("ground", x.normal);
  v("ground", x.velocity);
}

template <class V, class Space>
void fields(V& v, BasicCharacterDef<Space>& x) {
  v("shape", x.shape);
  v("height", x.height);
  v("radius", x.radius);
  v("up", x.up);
  v("max_slope", x.max_slope);
  v("step_height", x.step_height);
  v("snap_distance", x.snap_distance);
  v("mass", x.mass);
  v("max_push_force", x.max_push_force);
  v("gravity_scale", x.gravity_scale);
  v("filter", x.filter);
  v.user_data(x.user_data);
}

template <class V, class Space>
void fields(V& v, BasicCharacterState<Space>& x) {
  v("pose", x.pose);
  v("walk", x.walk);
  v("flight", x.flight);
  v("grounded", x.grounded);
}

template <class V, class Space>
void fields(V& v, CharacterRecord<Space>& x) {
  v("body", x.body);
  v("", x.def);
  v("walk", x.walk);
  v("flight", x.flight);
  v("grounded", x.grounded);
  v("", x.footing);
  v("landing_speed", x.landing_speed);
}

template <class V>
void fields(V& v, AntiRollBar& x) {
  v("anti_roll", x.other);
  v("anti_roll", x.stiffness);
}

template <class V, class Space>
void fields(V& v, BasicWheelDef<Space>& x) {
  v("wheel_position", x.position);
  v("wheel_rotation", x.rotation);
  v("radius", x.radius);
  v("width", x.width);
  v("travel", x.travel);
  v("spring", x.spring);
  v("anti_roll", x.anti_roll);
  v("wheel_inertia", x.inertia);
  v("material", x.material);
  v("cornering_stiffness", x.cornering_stiffness);
  v("max_speed", x.max_speed);
  v("cast", x.cast);
  v("filter", x.filter);
}

template <class V>
void fields(V& v, WheelInput& x) {
  v("drive", x.drive);
  v("brake", x.brake);
  v("steering", x.steering);
}

template <class V>
void fields(V& v, WheelState& x) {
  v("", x.input);
  v("spin", x.spin);
  v("wheel_angle", x.angle);
  v("compression", x.compression);
  v("tyre_force", x.load);
  v("tyre_force", x.traction);
  v("tyre_force", x.side_force);
}

/// Apart from whose it is.
template <class V, class Space>
void fields(V& v, WheelRecord<Space>& x) {
  v("", x.def);
  v("", x.state);
  v("slip", x.slip);
  v("", x.footing);
}

}  // namespace cairn
