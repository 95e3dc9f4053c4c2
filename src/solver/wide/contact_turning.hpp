// Contacts on ground that turns. A contact keeps its Jacobian for a step, so it would carry a body along the tangent of
// its circle: off a turntable, and into the wall of a drum.
//
// For two bodies that turn together at ω, with v the velocity of the second centre of mass against the first, what the
// Jacobian leaves out is an acceleration of the anchors:
//
//   A = -ω × v,   Ċ = J V + t A,   C = C₀ + J Δx + t² A / 2.
//
// A substep moves the bodies at their velocities of its middle, so that is the t of its Ċ. A itself turns, and is taken
// at h / 2 + T / 3 into a step of length T, which gives the right travel to the next order.
//
// ω is that of the ground: the side that is immovable, or else the larger. A body that does not turn with its ground
// may be on a roller, whose normal stands still. It gets only the part of A along the tangents, and only on ground that
// is far heavier than itself, or a pile of rolling bodies would be fed energy.
#pragma once

#include "solver/wide/contact_rows.hpp"

namespace cairn::wide {

template <class S, class L>
CAIRN_INLINE void load_turning(const GroupContext<S>& group, ContactBatch<S, L>& c, const Twist<S, L>& a,
                               const Twist<S, L>& b, const L& inverse_mass_a, const L& inverse_mass_b) {
  const StepContext<S>& step = *group.step;
  const AngularOf<S, L> spin = select(inverse_mass_b > 0.0F, a.angular, b.angular);
  VectorOf<S, L> acceleration = cross(spin, a.linear - b.linear);
  // Under 1 mm/s², a body would drift by less than 0.01 mm/s.
  auto turns = length_squared(acceleration) > square(1e-3F * step.tolerances.meter);
  c.turns = any(turns);
  if (!c.turns) return;

  const auto ramp = [](const L& value) CAIRN_INLINE_LAMBDA { return min(max(value, L(0.0F)), L(1.0F)); };
  const L spin_squared = length_squared(spin);
  const L together = ramp(1.0F - 16 * length_squared(b.angular - a.angular) / (spin_squared + 1e-20F));
  const L heavier = select(c.immovable, L(1.0F), ramp(1.0F - 4 * inverse_mass_a * reciprocal_or_zero(inverse_mass_b)));
  // The series fails from about half a radian in a step.
  const L slow = ramp(2.0F - 8 * square(step.seconds) * spin_squared);
  const L share = slow * max(together, heavier);
  turns = turns & (share > 0.0F);
  c.turns = any(turns);
  acceleration += L(0.5F * group.substep + step.seconds / 3) * cross(spin, acceleration);
  c.turning_along = select(turns, slow * together * dot(acceleration, c.basis.normal), L(0.0F));
  c.turning_across = select(turns, share * c.basis.planar(acceleration), PlanarOf<S, L>{});
}

/// The part of Ċ along the tangents that is not in J V.
template <class S, class L>
CAIRN_INLINE PlanarOf<S, L> surface_slip(const ContactBatch<S, L>& c, float time) {
  const PlanarOf<S, L> belt = c.has_extras ? c.extra.surface_velocity : PlanarOf<S, L>{};
  return c.turns ? belt + L(time) * c.turning_across : belt;
}

}  // namespace cairn::wide
