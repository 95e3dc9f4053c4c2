// The last pass over the contacts in a step: it ends the bounces, and stores what the world and the next step need to
// know of each contact.
#pragma once

#include "solver/wide/contact_restitution.hpp"

namespace cairn::wide {

/// How much of the last substep's `load` is to warm-start the next step. A blow is over by then, and given again it
/// would throw the bodies apart. So a load counts only as far as earlier ones foretold it, and 0.5 m/s more. Those of
/// this step foretell nothing if it began with the contact closing at 2 m/s.
template <class S, class L>
CAIRN_INLINE L lasting_share(const ContactBatch<S, L>& c, const L& load, const Tolerances& tolerances) {
  const L calm = min(max(2.0F - c.start_closing * (1 / tolerances.meter), L(0.0F)), L(1.0F));
  const L foretold =
      (calm * max(c.step_impulse - load, L(0.0F)) + c.start_load) * c.response.along + 0.5F * tolerances.meter;
  const L speed = load * c.response.along;
  return select(speed > foretold, foretold / max(speed, foretold), L(1.0F));
}

template <class S, class L>
void finish_contacts(const GroupContext<S>& group, Range batches) {
  const Workspace<S, L> space(group);
  const StepContext<S>& step = *group.step;
  const L rate = 1 / group.substep;
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    const ContactBatch<S, L>& c = space.contacts[batch];
    const ImpactBatch<S, L>& impact = space.impacts[batch];
    if (c.tracks_impacts && any(impact.bounces)) trim_bounce(group, space, batch);
    const L hit_speed = c.tracks_impacts ? impact.hit_speed : L(0.0F);
    const L restitution_impulse = c.tracks_impacts ? sum(impact.restitution_impulse) : L(0.0F);
    const L step_impulse = c.step_impulse + restitution_impulse;

    ContactForces<S, L> impulses{
        {}, c.friction.impulse, c.friction.twist_impulse(), c.rolls ? c.rolling : PlanarOf<S, L>{}};
    L nearest = no_point;
    unrolled<max_points<S>>([&](int i) CAIRN_INLINE_LAMBDA {
      impulses.normal[i] = c.points[i].impulse;
      nearest = min(nearest, c.points[i].separation);
    });

    // A contact that bounced is parting, and one whose numbers overflowed starts afresh.
    const L friction = sum(std::bit_cast<std::array<L, S::dimensions - 1>>(abs(impulses.friction)));
    const auto sound = step_impulse + sum(impulses.normal) + friction + abs(impulses.twist) + abs(hit_speed) < 1e30F;
    const auto keeps = sound & (restitution_impulse <= 0.0F);
    const L lasting_rate = rate * lasting_share(c, sum(impulses.normal), step.tolerances);
    const auto to_force = [&](const L& impulse, int /*index*/)
                              CAIRN_INLINE_LAMBDA { return select(keeps, lasting_rate * impulse, L(0.0F)); };

    const auto touched = has_flag(c.flags, contact_flag::touching);
    const auto hit = sound & has_flag(c.flags, contact_flag::reports_hits) &
                     (hit_speed > step.settings.hit_speed * step.tolerances.meter);
    const auto touches = hit | (step_impulse > 0.0F) |
                         (nearest < select(touched, L(step.tolerances.touch_end), L(step.tolerances.touch_begin)));
    const ContactResultRow<S, L> result{map_parts<L>(impulses, to_force), select(sound, step_impulse, L(0.0F)),
                                        select(hit, hit_speed, L(0.0F)), select(touches, L(1.0F), L(0.0F))};

    const Index* slots = group.contacts + batch * L::width;
    ContactResultRow<S, float> idle;
    scatter<L>(canonical<L>(result),
               [&](int lane) { return slots[lane] == none ? &idle : &step.contacts[slots[lane]].result; });

    const unsigned notable =
        (bits(touches) ^ bits(touched)) | bits(hit | (touches & has_flag(c.flags, contact_flag::reports_stays)));
    for (int lane = 0; (notable >> lane) != 0 && slots[lane] != none; ++lane) {
      if ((notable >> lane & 1) != 0) step.notices[slots[lane]] = 1;
    }
  }
}

}  // namespace cairn::wide
