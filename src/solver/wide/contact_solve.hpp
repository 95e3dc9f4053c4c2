// The non-penetration constraint, in the two iterations of a substep. contact_rows.hpp has its Jacobian and effective
// mass m, and data/stiffness.hpp has s and β. After Erin Catto's soft step in Box2D and Box3D.
//
// Push, before the bodies move. A speculative point may close its gap in this substep and no more, and an overlap is a
// soft constraint that parts no faster than `push_speed`:
//
//   C > 0:   λ' = max(0, λ - m (Ċ + C / h))
//   C ≤ 0:   λ' = max(0, s λ - m (s Ċ + max(β C, -s · push_speed)))
//
// Relax, after they have moved. With Δx the bodies' travel and turn since the step began, C = C₀ + J Δx. The rows are
// rigid, which takes the push out of the velocities again:
//
//   λ' = max(0, λ - m (Ċ + max(C, 0) / h))
//
// Rolling resistance and friction follow, bounded by the normal impulse N = Σ λᵢ that this leaves.
#pragma once

#include "solver/wide/contact_turning.hpp"

namespace cairn::wide {

template <class S, class L>
void push_contacts(const GroupContext<S>& group, Range batches) {
  const Workspace<S, L> space(group);
  const L rate = 1 / group.substep;
  const Tolerances& tolerances = group.step->tolerances;
  const L fastest_push = -tolerances.push_speed;
  const Softness& soft = group.between_dynamic;
  const Softness& firm = group.against_immovable;
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    ContactBatch<S, L>& c = space.contacts[batch];
    stream_next<0>(group, c, &c.start_separation);
    BodyPair<S, L> bodies(space, group, batch, space.velocities);
    NormalSolve<S, L> solve{normal_tilt_of(c, bodies.relative(c))};
    if (c.turns) solve.motion.along += group.time * c.turning_along;
    stream_next<1>(group, c, &c.start_separation);

    const L bias_rate = select(c.immovable, L(firm.bias_rate), L(soft.bias_rate));
    const L mass_scale = select(c.immovable, L(firm.mass_scale), L(soft.mass_scale));
    solve.settle(c, tolerances, [&](int i) CAIRN_INLINE_LAMBDA {
      const PointRow<S, L>& point = c.points[i];
      // A point that is still apart may close its gap in this substep, and no more.
      const auto apart = point.separation > 0.0F;
      const L bias =
          select(apart, rate * point.separation, max(bias_rate * point.separation, mass_scale * fastest_push));
      const L stiffness = select(apart, L(1.0F), mass_scale);
      const L at_rest = stiffness * point.impulse - point.effective_mass * bias;
      return select(c.is_direct, point.impulse, at_rest - (stiffness * point.effective_mass) * solve.motion.at(point));
    });
    if (c.tracks_impacts) track_impacts(group, batch, space.impacts[batch], solve.load);
    stream_next<2>(group, c, &c.start_separation);

    bodies.apply(c, solve.impulse);
    bodies.store();
  }
}

/// Rolling resistance holds the tilt rates at zero, with an angular impulse of at most `rolling_arm` · N:
///
///   Ċ = (J_x V, J_y V),   λ' = λ - m Ċ, clamped to that disc.
///
/// m is one over the largest eigenvalue of those rows' K. With one mass, a clamped impulse opposes the rolling.
template <class S, class L>
CAIRN_INLINE void solve_rolling_resistance(ContactBatch<S, L>& c, NormalSolve<S, L>& solve) {
  const auto wanted = within_disc(c.rolling - c.rolling_mass * solve.motion.tilt, c.rolling_arm * solve.load);
  const auto next = select(c.rolling_arm > 0.0F, wanted, PlanarOf<S, L>{});
  solve.impulse.tilt += next - c.rolling;
  c.rolling = next;
}

/// How fast the second surface slides over the first.
template <class S, class L>
CAIRN_INLINE PlanarOf<S, L> slip_of(const ContactBatch<S, L>& c, const Twist<S, L>& velocity, float time) {
  return c.basis.planar(velocity.linear) + surface_slip(c, time);
}

/// Gives `Friction` its bounds: μ N for sliding, and μ Σ λᵢ |pᵢ| + `rolling_arm` · N for twist.
template <class S, class L>
CAIRN_INLINE void solve_friction(ContactBatch<S, L>& c, BodyPair<S, L>& bodies, const L& load, float time) {
  const auto twist_limit = [&](const PerPoint<S, L>& radius) CAIRN_INLINE_LAMBDA {
    L moment = 0.0F;
    for (int i = 0; i < c.point_count; ++i) moment += c.points[i].impulse * radius[i];
    return c.rolls ? c.friction_coefficient * moment + c.rolling_arm * load : c.friction_coefficient * moment;
  };
  const Twist<S, L> velocity = bodies.relative(c);
  const auto slip = select(c.is_direct, PlanarOf<S, L>{}, slip_of(c, velocity, time));
  bodies.apply(c, c.friction.solve(c.basis, slip, select(c.is_direct, AngularOf<S, L>{}, velocity.angular),
                                   c.friction_coefficient * load, twist_limit));
}

template <class S, class L>
void relax_contacts(const GroupContext<S>& group, Range batches) {
  const Workspace<S, L> space(group);
  const L rate = 1 / group.substep;
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    ContactBatch<S, L>& c = space.contacts[batch];
    ImpactBatch<S, L>& impact = space.impacts[batch];
    stream_next<0>(group, c, &c.flags);
    NormalTilt<S, L> parted = normal_tilt_of(c, BodyPair<S, L>(space, group, batch, space.shifts).relative(c));
    BodyPair<S, L> bodies(space, group, batch, space.velocities);
    NormalSolve<S, L> solve{normal_tilt_of(c, bodies.relative(c))};
    if (c.turns) {
      parted.along += 0.5F * square(group.time + 0.5F * group.substep) * c.turning_along;
      solve.motion.along += group.time * c.turning_along;
    }

    stream_next<1>(group, c, &c.flags);
    PerPoint<S, L> masses;
    for (int i = 0; i < c.point_count; ++i) {
      PointRow<S, L>& point = c.points[i];
      point.separation = c.start_separation[i] + parted.at(point);
      // A point that has yet to push is left to the next substep, so that an impact lies within one substep.
      const auto waiting = (point.separation > 0.0F) & (point.impulse <= 0.0F);
      masses[i] = select(waiting | c.is_direct, L(0.0F), point.effective_mass);
    }
    solve.settle(c, group.step->tolerances, [&](int i) CAIRN_INLINE_LAMBDA {
      const PointRow<S, L>& point = c.points[i];
      const L at_rest = point.impulse - masses[i] * (rate * max(point.separation, L(0.0F)));
      return at_rest - masses[i] * solve.motion.at(point);
    });

    if (group.last_relax) c.step_impulse += solve.load;
    if (c.tracks_impacts) track_impacts(group, batch, impact, solve.load);
    if (c.tracks_impacts && group.last_relax) {
      for (int i = 0; i < c.point_count; ++i) impact.compression_impulse[i] += c.points[i].impulse;
    }

    stream_next<2>(group, c, &c.flags);
    if (c.rolls) solve_rolling_resistance(c, solve);
    bodies.apply(c, solve.impulse);
    solve_friction(c, bodies, solve.load, group.time);
    bodies.store();
  }
}

}  // namespace cairn::wide
