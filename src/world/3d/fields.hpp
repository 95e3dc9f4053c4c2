// The fields of the types that only 3D has. As in world/fields.hpp, their order is the file format.
#pragma once

#include "cairn/space.hpp"
#include "solver/3d/records.hpp"

namespace cairn {

template <class V>
void fields(V& v, Sphere& x) {
  v("radius", x.radius);
}

template <class V>
void fields(V& v, Box& x) {
  v("half_extents", x.half_extents);
}

template <class V>
void fields(V& v, Capsule& x) {
  v("half_height", x.half_height);
  v("radius", x.radius);
}

template <class V>
void fields(V& v, Inertia& x) {
  v("inertia", x.moments);
  v("inertia", x.axes);
}

template <class V>
void fields(V& v, AxisLocks& x) {
  v("locks", x.linear_x);
  v("locks", x.linear_y);
  v("locks", x.linear_z);
  v("locks", x.angular_x);
  v("locks", x.angular_y);
  v("locks", x.angular_z);
}

template <class V>
void fields(V& v, Contact<Space3>& x) {
  v("contact_normal", x.frame.normal);
  v("contact_normal", x.frame.tangent);
  v("contact_normal", x.depth.normal_b);
  v("contact_surface", x.frame.static_friction);
  v("contact_surface", x.frame.sliding_friction);
  v("contact_surface", x.anchors.restitution);
  v("contact_surface", x.anchors.rolling_arm);
  v("contact_flags", x.depth.flags);
  v("contact_points", x.point_count);
  v("contact_points", x.anchors.anchor_a);
  v("contact_points", x.anchors.anchor_b);
  v("contact_points", x.depth.offset);
  v("contact_points", x.spread.u);
  v("contact_points", x.spread.v);
  v("contact_points", x.features);
  v("contact_force", x.forces.normal);
  v("contact_force", x.forces.friction_u);
  v("contact_force", x.forces.friction_v);
  v("contact_force", x.forces.twist);
  v("contact_force", x.result.rolling_u);
  v("contact_force", x.result.rolling_v);
}

template <class V>
void fields(V& v, ContactMemory<Space3>& x) {
  v("contact_normal", x.normal);
  v("contact_points", x.features);
  v("contact_force", x.normal_forces);
  v("contact_force", x.friction_u);
  v("contact_force", x.friction_v);
  v("contact_force", x.twist);
  v("contact_force", x.rolling_u);
  v("contact_force", x.rolling_v);
}

}  // namespace cairn
