// The last sweep of a step: it ends the bounces, and stores what the world and the next step need to know of each
// contact.
#pragma once

#include "solver/3d/contact_bounce.hpp"

namespace cairn::space3 {

template <class L>
void finish_contacts(const GroupContext<Space3>& group, Range batches) {
  const Workspace<L> space(group);
  const StepContext<Space3>& step = *group.step;
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    const ContactBatch<L>& c = space.contacts[batch];
    const ImpactBatch<L>& impact = space.impacts[batch];
    if (c.watches && any(impact.bounces)) trim_bounce(group, space, batch);
    const L hit_speed = c.watches ? impact.hit_speed : L(0.0F);
    const L rebound = c.watches ? sum(impact.rebound) : L(0.0F);
    const L step_impulse = c.step_impulse + rebound;

    // A contact that bounced is parting, and one whose numbers overflowed starts afresh.
    const auto sound = step_impulse + abs(c.friction_u) + abs(c.friction_v) + abs(c.twist) < 1e30F;
    const auto keeps = sound & (rebound <= 0.0F);
    const L rate = 1 / group.substep;
    const auto force = [&](const L& impulse)
                           CAIRN_INLINE_LAMBDA { return select(keeps, canonical(rate * impulse), L(0.0F)); };
    ContactForceRow<L> forces{
        {}, force(c.friction_u), force(c.friction_v), force(c.twist), select(sound, canonical(step_impulse), L(0.0F))};
    L nearest = no_point;
    unrolled<max_points>([&](int i) CAIRN_INLINE_LAMBDA {
      forces.normal[i] = force(c.points[i].impulse);
      nearest = min(nearest, c.points[i].separation);
    });

    const auto touched = has_flag(c.flags, contact_flag::touching);
    const auto hit = sound & has_flag(c.flags, contact_flag::reports_hits) &
                     (hit_speed > step.settings.hit_speed * step.tolerances.meter);
    const auto touches = hit | (step_impulse > 0.0F) |
                         (nearest < select(touched, L(step.tolerances.touch_end), L(step.tolerances.touch_begin)));
    const ContactResultRow<L> result{c.rolls ? force(c.rolling_u) : L(0.0F), c.rolls ? force(c.rolling_v) : L(0.0F),
                                     select(hit, hit_speed, L(0.0F)), select(touches, L(1.0F), L(0.0F))};

    const Index* slots = group.contacts + batch * L::width;
    ContactForceRow<float> idle_forces;
    ContactResultRow<float> idle_result;
    scatter(forces, [&](int lane) { return slots[lane] == none ? &idle_forces : &step.contacts[slots[lane]].forces; });
    scatter(result, [&](int lane) { return slots[lane] == none ? &idle_result : &step.contacts[slots[lane]].result; });

    const unsigned notable =
        (bits(touches) ^ bits(touched)) | bits(hit | (touches & has_flag(c.flags, contact_flag::reports_stays)));
    for (int lane = 0; (notable >> lane) != 0 && slots[lane] != none; ++lane) {
      if ((notable >> lane & 1) != 0) step.notices[slots[lane]] = 1;
    }
  }
}

}  // namespace cairn::space3
