// What is hashed and saved of contacts. All of it is cache.
#pragma once

#include "solver/data/rows.hpp"

namespace cairn {

template <class V, class Space>
void parts(V& v, ContactForces<Space, float>& x) {
  v("contact_force", x.normal);
  v("contact_force", x.friction);
  v("contact_force", x.twist);
  v("contact_force", x.rolling);
}

template <class V, class Space>
void parts(V& v, Contact<Space>& x) {
  v("contact_normal", x.frame.normal);
  v("contact_normal", x.frame.tangent);
  v("contact_normal", x.depth.normal_b);
  v("contact_surface", x.frame.static_friction);
  v("contact_surface", x.frame.sliding_friction);
  v("contact_surface", x.anchors.restitution);
  v("contact_surface", x.anchors.rolling_arm);
  v("contact_surface", x.extra.surface_velocity);
  v("contact_surface", x.piece_material);
  v("contact_flags", x.depth.flags);
  v("contact_points", x.extra.time_left);
  v("contact_points", x.point_count);
  v("contact_points", x.anchors.anchor_a);
  v("contact_points", x.anchors.anchor_b);
  v("contact_points", x.depth.offset);
  v("contact_points", x.spread.place);
  v("contact_points", x.features);
  v("", x.result.forces);
  v("contact_force", x.result.step_impulse);
}

template <class V, class Space>
void parts(V& v, ContactWarmStart<Space>& x) {
  v("contact_normal", x.normal);
  v("contact_points", x.features);
  v("", x.forces);
}

}  // namespace cairn
