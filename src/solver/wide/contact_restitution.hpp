// Restitution, after the last substep, on the rows of contact_rows.hpp. It is Poisson's rule, capped by Newton's.
//
//   e   the coefficient of restitution
//   P   the compression impulse: the sum of the point's λ over the substeps
//   w   the speed with which it arrived, taken in the substep in which the contact first pushed
//   R   its restitution impulse
//
// The first iteration applies R = e P. That shares a bounce fairly between the contacts of a body: were each to reach
// its speed in turn, energy would grow. The second takes back what only bore a load:
//
//   R' = clamp(R - m (Ċ - (e w - g t)), 0, e P)
//
// Here g is the acceleration with which forces close the contact, and t is the time that was left of the step after a
// time of impact, or else zero. A point that arrived no faster than `bounce_speed` aims at -max(C, 0) / h instead.
#pragma once

#include "solver/wide/contact_rows.hpp"

namespace cairn::wide {

template <class S, class L>
CAIRN_INLINE void measure_arrival(const ContactBatch<S, L>& c, ImpactBatch<S, L>& impact,
                                  const GroupContext<S>& group) {
  const Tolerances& tolerances = group.step->tolerances;
  const L least = group.step->settings.bounce_speed * tolerances.meter;
  const L slowing = c.has_extras ? 0.5F * impact.twice_acceleration * c.extra.time_left : L(0.0F);
  impact.hit_speed = 0.0F;
  for (int i = 0; i < c.point_count; ++i) {
    const L gap = max(c.points[i].separation, L(0.0F));
    const auto arrived = impact.has_pushed & ((impact.compression_impulse[i] > 0.0F) | (gap < tolerances.slop));
    const L speed =
        select(arrived, sqrt(max(impact.arrival_speed_squared[i] - impact.twice_acceleration * gap, L(0.0F))), L(0.0F));
    impact.hit_speed = max(impact.hit_speed, speed);
    impact.leaving_speed[i] = select(speed > least, impact.restitution * speed - slowing, -gap / group.substep);
  }
  impact.bounces = (impact.hit_speed > least) & (impact.restitution > 0.0F);
}

template <class S, class L>
void bounce_contacts(const GroupContext<S>& group, Range batches) {
  const Workspace<S, L> space(group);
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    const ContactBatch<S, L>& c = space.contacts[batch];
    ImpactBatch<S, L>& impact = space.impacts[batch];
    if (!c.tracks_impacts) continue;
    measure_arrival(c, impact, group);
    impact.restitution_impulse = {};
    if (!any(impact.bounces)) continue;

    NormalTilt<S, L> impulse{};
    for (int i = 0; i < c.point_count; ++i) {
      impact.restitution_impulse[i] =
          select(impact.bounces, impact.restitution * impact.compression_impulse[i], L(0.0F));
      impulse.add_at(c.points[i], impact.restitution_impulse[i]);
    }
    BodyPair<S, L> bodies(space, group, batch, space.velocities);
    bodies.apply(c, impulse);
    bodies.store();
  }
}

/// After a fast impact the bodies stayed together for the rest of the step. This moves them as far apart as their
/// bounce would have by now: by t times their mean speed over that time, which is K Σ R + g t / 2, with K that of J_n.
/// A body with joints stays, or they would be torn open.
template <class S, class L>
CAIRN_INLINE void advance_after_bounce(const GroupContext<S>& group, const Workspace<S, L>& space, Index batch) {
  const ContactBatch<S, L>& c = space.contacts[batch];
  const ImpactBatch<S, L>& impact = space.impacts[batch];
  const L time = c.extra.time_left;
  const L restitution_impulse = sum(impact.restitution_impulse);
  const L mean = restitution_impulse + 0.25F * impact.twice_acceleration * time * reciprocal_or_zero(c.response.along);
  const auto unless_jointed = [&](const Index* ends) CAIRN_INLINE_LAMBDA {
    const L flags = space.read_start(ends + batch * L::width, &BodyStart<S>::inertia).flags[0];
    return select((restitution_impulse > 0.0F) & !has_flag(flags, body_flag::jointed), time * mean, L(0.0F)) *
           c.basis.normal;
  };
  BodyPair<S, L> bodies(space, group, batch, space.shifts);
  bodies.apply_central(c, unless_jointed(group.ends_a), unless_jointed(group.ends_b));
  bodies.store();
}

/// Takes back what sends points off too fast, once every contact has bounced.
template <class S, class L>
CAIRN_INLINE void trim_bounce(const GroupContext<S>& group, const Workspace<S, L>& space, Index batch) {
  const ContactBatch<S, L>& c = space.contacts[batch];
  ImpactBatch<S, L>& impact = space.impacts[batch];
  BodyPair<S, L> bodies(space, group, batch, space.velocities);
  NormalSolve<S, L> solve{normal_tilt_of(c, bodies.relative(c))};
  const auto total = [&](int i) CAIRN_INLINE_LAMBDA -> L& { return impact.restitution_impulse[i]; };
  solve.converge(c, group.step->tolerances, impact.bounces, total, [&](int i) CAIRN_INLINE_LAMBDA {
    const L excess = solve.motion.at(c.points[i]) - impact.leaving_speed[i];
    return min(impact.restitution_impulse[i] - c.points[i].effective_mass * excess,
               impact.restitution * impact.compression_impulse[i]);
  });
  bodies.apply(c, solve.impulse);
  bodies.store();
  if (c.has_extras) advance_after_bounce(group, space, batch);
}

}  // namespace cairn::wide
