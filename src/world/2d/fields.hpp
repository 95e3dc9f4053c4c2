// The fields of the types that only 2D has. As in world/fields.hpp, their order is the file format.
#pragma once

#include "cairn/space.hpp"

namespace cairn {

template <class V>
void fields(V& v, Circle& x) {
  v("radius", x.radius);
}

template <class V>
void fields(V& v, Box2D& x) {
  v("half_extents", x.half_extents);
}

template <class V>
void fields(V& v, Capsule2D& x) {
  v("half_height", x.half_height);
  v("radius", x.radius);
}

template <class V>
void fields(V& v, Polygon& x) {
  v("radius", x.radius);
}

template <class V>
void fields(V& v, Segment2D& x) {
  v("start", x.start);
  v("end", x.end);
}

template <class V>
void fields(V& /*v*/, Chain& /*x*/) {}

template <class V>
void fields(V& v, AxisLocks2D& x) {
  v("locks", x.linear_x);
  v("locks", x.linear_y);
  v("locks", x.angular);
}

}  // namespace cairn
