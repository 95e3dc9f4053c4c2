// Contacts on ground that turns. A contact keeps its Jacobian for a step, so it would carry a body along the tangent of
// its circle: off a turntable, and into the wall of a drum.
//
// For two bodies that turn together at ω, with v the velocity of the second centre of mass against the first, what the
// Jacobian leaves out is an acceleration of the anchors:
//
//   A = -ω × v,   Ċ = J V + t A,   C = C₀ + J Δx + t² A / 2.
//
// A substep moves the bodies at their velocities of its middle, so that is the t of its Ċ. ω is the mean by mass, which
// makes it that of the ground. Between bodies that roll on each other the normal part of A would be wrong, and would
// feed a pile energy, so only an immovable side has it.
#pragma once

#include "solver/wide/contact_rows.hpp"

namespace cairn::wide {

template <class S, class L>
CAIRN_INLINE void load_turning(ContactBatch<S, L>& c, const Twist<S, L>& a, const Twist<S, L>& b,
                               const L& inverse_mass_a, const L& inverse_mass_b, const Tolerances& tolerances) {
  const L share_of_b = inverse_mass_a * reciprocal_or_zero(inverse_mass_a + inverse_mass_b);
  const VectorOf<S, L> acceleration =
      cross((1.0F - share_of_b) * a.angular + share_of_b * b.angular, a.linear - b.linear);
  // Under 1 mm/s², a body would drift by less than 0.01 mm/s.
  const auto turns = length_squared(acceleration) > square(1e-3F * tolerances.meter);
  c.turns = any(turns);
  if (!c.turns) return;
  c.turning_along = select(turns & c.immovable, dot(acceleration, c.basis.normal), L(0.0F));
  c.turning_across = select(turns, c.basis.planar(acceleration), PlanarOf<S, L>{});
}

/// The part of Ċ along the tangents that is not in J V.
template <class S, class L>
CAIRN_INLINE PlanarOf<S, L> surface_slip(const ContactBatch<S, L>& c, float time) {
  const PlanarOf<S, L> belt = c.has_extras ? c.extra.surface_velocity : PlanarOf<S, L>{};
  return c.turns ? belt + L(time) * c.turning_across : belt;
}

}  // namespace cairn::wide
