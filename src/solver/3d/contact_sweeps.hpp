// The two sweeps of a substep. The first pushes overlaps apart like a stiff, well-damped spring, before the bodies
// move. The second, after they have moved, takes that push out of their velocities again and adds friction.
#pragma once

#include "solver/3d/contact_rows.hpp"

namespace cairn::space3 {

template <class L>
void push_contacts(const GroupContext<Space3>& group, Range batches) {
  const Workspace<L> space(group);
  const L rate = 1 / group.substep;
  const Tolerances& tolerances = group.step->tolerances;
  const L fastest_push = -tolerances.push_speed;
  const Softness& soft = group.between_dynamic;
  const Softness& firm = group.against_immovable;
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    ContactBatch<L>& c = space.contacts[batch];
    BodyPair<L> bodies(space, group, batch);
    OpeningSolve<L> solve{opening(c, bodies.velocity(c))};

    const L bias_rate = select(c.immovable, L(firm.bias_rate), L(soft.bias_rate));
    const L mass_scale = select(c.immovable, L(firm.mass_scale), L(soft.mass_scale));
    solve.settle(c, tolerances, [&](int i) CAIRN_INLINE_LAMBDA {
      const PointRow<L>& point = c.points[i];
      // A point that is still apart may close its gap in this substep, and no more.
      const auto apart = point.separation > 0.0F;
      const L bias =
          select(apart, rate * point.separation, max(bias_rate * point.separation, mass_scale * fastest_push));
      const L stiffness = select(apart, L(1.0F), mass_scale);
      const L at_rest = stiffness * point.impulse - point.mass * bias;
      return at_rest - (stiffness * point.mass) * at_point(point, solve.motion);
    });
    if (c.watches) watch(group, batch, space.impacts[batch], solve.load);

    bodies.apply_opening(c, solve.impulse);
    bodies.store();
  }
}

/// The share of the vector (u, v) that fits in a disc of radius `limit`.
template <class L>
CAIRN_INLINE L share_in_disc(const L& u, const L& v, const L& limit) {
  const L size = sqrt(u * u + v * v);
  return select(size > limit, limit / size, L(1.0F));
}

template <class L>
CAIRN_INLINE void resist_rolling(ContactBatch<L>& c, OpeningSolve<L>& solve, const L& load) {
  const L u = c.rolling_u - c.rolling_mass * solve.motion.y;
  const L v = c.rolling_v - c.rolling_mass * solve.motion.z;
  const auto resists = c.rolling_arm > 0.0F;
  const L share = share_in_disc(u, v, c.rolling_arm * load);
  const L next_u = select(resists, share * u, L(0.0F));
  const L next_v = select(resists, share * v, L(0.0F));
  solve.impulse += {0.0F, next_u - c.rolling_u, next_v - c.rolling_v};
  c.rolling_u = next_u;
  c.rolling_v = next_v;
}

template <class L>
CAIRN_INLINE void resist_slip(ContactBatch<L>& c, BodyPair<L>& bodies, const L& limit, const L& twist_limit) {
  const TwistRow<L> velocity = bodies.velocity(c);
  const L twist = clamp(c.twist - c.twist_mass * dot(velocity.angular, c.normal), -twist_limit, twist_limit);
  const L twist_change = twist - c.twist;
  const L slip_u = dot(velocity.linear, c.tangent) + twist_change * c.twist_to_u;
  const L slip_v = dot(velocity.linear, cross(c.normal, c.tangent)) + twist_change * c.twist_to_v;

  const L stick_u = c.friction_u - (c.mass_uu * slip_u + c.mass_uv * slip_v);
  const L stick_v = c.friction_v - (c.mass_uv * slip_u + c.mass_vv * slip_v);
  const L slide_u = c.friction_u - c.sliding_mass * slip_u;
  const L slide_v = c.friction_v - c.sliding_mass * slip_v;
  const L share = share_in_disc(slide_u, slide_v, limit);
  const auto sticks = stick_u * stick_u + stick_v * stick_v < limit * limit;
  const L u = select(sticks, stick_u, share * slide_u);
  const L v = select(sticks, stick_v, share * slide_v);

  bodies.apply_friction(c, u - c.friction_u, v - c.friction_v, twist_change);
  c.friction_u = u;
  c.friction_v = v;
  c.twist = twist;
}

template <class L>
void relax_contacts(const GroupContext<Space3>& group, Range batches) {
  const Workspace<L> space(group);
  const L rate = 1 / group.substep;
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    ContactBatch<L>& c = space.contacts[batch];
    ImpactBatch<L>& impact = space.impacts[batch];
    const Vector3<L> opened = opening(c, relative_motion(c, space.read_shifts(group.ends_a + batch * L::width),
                                                         space.read_shifts(group.ends_b + batch * L::width)));
    BodyPair<L> bodies(space, group, batch);
    OpeningSolve<L> solve{opening(c, bodies.velocity(c))};

    PerPoint<L> masses;
    for (int i = 0; i < c.point_count; ++i) {
      PointRow<L>& point = c.points[i];
      point.separation = c.start_separation[i] + at_point(point, opened);
      // A point that has yet to push is left to the next substep, so that an impact lies within one substep.
      const auto waiting = (point.separation > 0.0F) & (point.impulse <= 0.0F);
      masses[i] = select(waiting, L(0.0F), point.mass);
    }
    solve.settle(c, group.step->tolerances, [&](int i) CAIRN_INLINE_LAMBDA {
      const PointRow<L>& point = c.points[i];
      const L at_rest = point.impulse - masses[i] * (rate * max(point.separation, L(0.0F)));
      return at_rest - masses[i] * at_point(point, solve.motion);
    });

    const L load = solve.load;
    L load_moment = 0.0F;
    for (int i = 0; i < c.point_count; ++i) load_moment = load_moment + c.points[i].impulse * c.radius[i];
    if (group.last_relax) c.step_impulse = c.step_impulse + load;
    if (c.watches) watch(group, batch, impact, load);
    if (c.watches && group.last_relax) {
      for (int i = 0; i < c.point_count; ++i) impact.pressed[i] = impact.pressed[i] + c.points[i].impulse;
    }

    L twist_limit = c.friction * load_moment;
    if (c.rolls) {
      resist_rolling(c, solve, load);
      twist_limit = twist_limit + c.rolling_arm * load;
    }
    bodies.apply_opening(c, solve.impulse);
    resist_slip(c, bodies, c.friction * load, twist_limit);
    bodies.store();
  }
}

}  // namespace cairn::space3
