// Restitution, after the last substep. A point gives back its share of the impulse that stopped it, but no more than
// sends it off at that share of the speed that it came with.
//
// The first rule shares a bounce fairly between the contacts of a body: were each to reach its speed in turn, energy
// would grow. The second leaves out the part of the impulse that only bore a load.
#pragma once

#include "solver/3d/contact_rows.hpp"

namespace cairn::space3 {

template <class L>
CAIRN_INLINE void measure_arrival(const ContactBatch<L>& c, ImpactBatch<L>& impact, const GroupContext<Space3>& group) {
  const Tolerances& tolerances = group.step->tolerances;
  const L least = group.step->settings.bounce_speed * tolerances.meter;
  impact.hit_speed = 0.0F;
  for (int i = 0; i < c.point_count; ++i) {
    const L gap = max(c.points[i].separation, L(0.0F));
    const auto arrived = impact.struck & ((impact.pressed[i] > 0.0F) | (gap < tolerances.slop));
    const L speed = select(arrived, sqrt(max(impact.approach[i] - impact.pull * gap, L(0.0F))), L(0.0F));
    impact.hit_speed = max(impact.hit_speed, speed);
    impact.leaving_speed[i] = select(speed > least, impact.restitution * speed, -gap / group.substep);
  }
  impact.bounces = (impact.hit_speed > least) & (impact.restitution > 0.0F);
}

template <class L>
void bounce_contacts(const GroupContext<Space3>& group, Range batches) {
  const Workspace<L> space(group);
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    const ContactBatch<L>& c = space.contacts[batch];
    ImpactBatch<L>& impact = space.impacts[batch];
    if (!c.watches) continue;
    measure_arrival(c, impact, group);
    impact.rebound = {};
    if (!any(impact.bounces)) continue;

    Vector3<L> impulse{};
    for (int i = 0; i < c.point_count; ++i) {
      const L share = impact.rebound[i] = select(impact.bounces, impact.restitution * impact.pressed[i], L(0.0F));
      impulse += {share, share * c.points[i].u, share * c.points[i].v};
    }
    BodyPair<L> bodies(space, group, batch);
    bodies.apply_opening(c, impulse);
    bodies.store();
  }
}

/// Takes back what sends points off too fast, once every contact has bounced.
template <class L>
CAIRN_INLINE void trim_bounce(const GroupContext<Space3>& group, const Workspace<L>& space, Index batch) {
  const ContactBatch<L>& c = space.contacts[batch];
  ImpactBatch<L>& impact = space.impacts[batch];
  BodyPair<L> bodies(space, group, batch);
  OpeningSolve<L> solve{opening(c, bodies.velocity(c))};
  const auto total = [&](int i) CAIRN_INLINE_LAMBDA -> L& { return impact.rebound[i]; };
  solve.converge(c, group.step->tolerances, impact.bounces, total, [&](int i) CAIRN_INLINE_LAMBDA {
    const L excess = at_point(c.points[i], solve.motion) - impact.leaving_speed[i];
    return min(impact.rebound[i] - c.points[i].mass * excess, impact.restitution * impact.pressed[i]);
  });
  bodies.apply_opening(c, solve.impulse);
  bodies.store();
}

}  // namespace cairn::space3
