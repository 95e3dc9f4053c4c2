// The last sweep of a step: restitution, and what the world and the next step need to know of each contact.
#pragma once

#include "solver/3d/contact_rows.hpp"

namespace cairn::space3 {

template <class L>
struct Impact {
  L speed = 0.0F;    ///< Of the fastest point that arrived.
  L impulse = 0.0F;  ///< Of the bounce.
};

/// Sends each point that arrived back at its share of the speed that it came with.
template <class L>
CAIRN_INLINE Impact<L> bounce(const ContactBatch<L>& c, const GroupContext<Space3>& group, const Workspace<L>& space,
                              Index batch) {
  // Enough for a box that lands flat to leave without a spin.
  constexpr int iterations = 12;
  const Tolerances& tolerances = group.step->tolerances;
  const L least = group.step->settings.bounce_speed * tolerances.meter;

  Impact<L> impact;
  PerPoint<L> target;
  for (int i = 0; i < c.point_count; ++i) {
    const PointRow<L>& point = c.points[i];
    const L gap = max(point.separation, L(0.0F));
    const auto arrived = c.watched & c.struck & ((point.impulse > 0.0F) | (gap < tolerances.slop));
    const L speed = select(arrived, sqrt(max(c.approach[i] - c.pull * gap, L(0.0F))), L(0.0F));
    impact.speed = max(impact.speed, speed);
    target[i] = select(speed > least, c.restitution * speed, -gap / group.substep);
  }
  const auto bounces = (impact.speed > least) & (c.restitution > 0.0F);
  if (!any(bounces)) return impact;

  BodyPair<L> bodies(space, group, batch);
  OpeningSolve<L> solve{opening(c, bodies.velocity(c))};
  PerPoint<L> totals{};
  for (int iteration = 0; iteration < iterations; ++iteration) {
    for (int i = 0; i < c.point_count; ++i) {
      const PointRow<L>& point = c.points[i];
      const L wanted = totals[i] + point.mass * (target[i] - at_point(point, solve.motion));
      solve.settle(c, point, totals[i], select(bounces, wanted, L(0.0F)));
    }
  }
  bodies.apply_opening(c, solve.impulse);
  bodies.store();
  impact.impulse = solve.impulse.x;
  return impact;
}

template <class L>
void finish_contacts(const GroupContext<Space3>& group, Range batches) {
  const Workspace<L> space(group);
  const StepContext<Space3>& step = *group.step;
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    const ContactBatch<L>& c = space.contacts[batch];
    const Impact<L> impact = c.watches ? bounce(c, group, space, batch) : Impact<L>{};
    const L step_impulse = c.step_impulse + impact.impulse;

    // A contact that bounced is parting, and one whose numbers overflowed starts afresh.
    const auto sound = step_impulse + abs(c.friction_u) + abs(c.friction_v) + abs(c.twist) < 1e30F;
    const auto keeps = sound & (impact.impulse <= 0.0F);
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
                     (impact.speed > step.settings.hit_speed * step.tolerances.meter);
    const auto touches = hit | (step_impulse > 0.0F) |
                         (nearest < select(touched, L(step.tolerances.touch_end), L(step.tolerances.touch_begin)));
    const ContactResultRow<L> result{c.rolls ? force(c.rolling_u) : L(0.0F), c.rolls ? force(c.rolling_v) : L(0.0F),
                                     select(hit, impact.speed, L(0.0F)), select(touches, L(1.0F), L(0.0F))};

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
