// The fields of the types that only 3D has. As in world/fields.hpp, their order is the file format.
#pragma once

#include "cairn/space.hpp"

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
void fields(V& v, Cylinder& x) {
  v("half_height", x.half_height);
  v("radius", x.radius);
}

template <class V>
void fields(V& v, Cone& x) {
  v("half_height", x.half_height);
  v("radius", x.radius);
}

template <class V>
void fields(V& v, TaperedCapsule& x) {
  v("half_height", x.half_height);
  v("top_radius", x.top_radius);
  v("bottom_radius", x.bottom_radius);
}

template <class V>
void fields(V& v, TaperedCylinder& x) {
  v("half_height", x.half_height);
  v("top_radius", x.top_radius);
  v("bottom_radius", x.bottom_radius);
}

template <class V>
void fields(V& /*v*/, Plane& /*x*/) {}

template <class V>
void fields(V& /*v*/, Triangle& /*x*/) {}

template <class V>
void fields(V& v, Hull& x) {
  v("scale", x.scale);
}

template <class V>
void fields(V& v, Mesh& x) {
  v("scale", x.scale);
}

template <class V>
void fields(V& v, HeightField& x) {
  v("scale", x.scale);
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

}  // namespace cairn
