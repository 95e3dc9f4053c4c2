// The Jacobian of a batch of contacts: from the bodies' motion to the contact's, and from its impulses back.
//
// A contact has one normal n, from a to b, and one anchor on each body. Point i lies at pᵢ from the anchors, in the
// plane of the tangents t₁ and t₂. Its separation must not be negative:
//
//   Cᵢ ≥ 0,   λᵢ ≥ 0,   Jᵢ = L(r_a + pᵢ, r_b + pᵢ, n).
//
// With pᵢ = xᵢ t₁ + yᵢ t₂, every Jᵢ is a sum of the same three rows, those of a `NormalTilt`:
//
//   Jᵢ = J_n + xᵢ J_x + yᵢ J_y,   J_n = L(r_a, r_b, n),   J_x = (0, t₂, 0, -t₂),   J_y = (0, -t₁, 0, t₁).
//
// Their 3×3 matrix K̃ has `response` as its first row and column, and `tilt_response` as the rest. So the effective mass
// of a point is mᵢ = 1 / ((1, xᵢ, yᵢ) K̃ (1, xᵢ, yᵢ)ᵀ). In 2D there is one tangent, and J_x = (0, -1, 0, 1).
//
// The Jacobians are those of the poses at the start of the step, and are constant over it.
#pragma once

#include "solver/wide/workspace.hpp"

namespace cairn::wide {

/// The motion of the second body against the first, at the anchors.
template <class S, class L>
CAIRN_INLINE Twist<S, L> relative_motion(const ContactBatch<S, L>& c, const Twist<S, L>& a, const Twist<S, L>& b) {
  return {(b.linear + cross(b.angular, c.b.arm)) - (a.linear + cross(a.angular, c.a.arm)), b.angular - a.angular};
}

/// (J_n V, J_x V, J_y V): the part of a relative motion that changes separations.
template <class S, class L>
CAIRN_INLINE NormalTilt<S, L> normal_tilt_of(const ContactBatch<S, L>& c, const Twist<S, L>& relative) {
  return {dot(relative.linear, c.basis.normal), c.basis.tilt(relative.angular)};
}

/// K̃ (1, x, y)ᵀ: what a unit impulse at the point causes.
template <class S, class L>
CAIRN_INLINE NormalTilt<S, L> response_at(const ContactBatch<S, L>& c, const PointRow<S, L>& point) {
  return {c.response.at(point), c.response.tilt + c.tilt_response * point.place};
}

/// The relative motion that one row of the bodies' starts holds.
template <class S, class L>
CAIRN_INLINE Twist<S, L> relative_start(const GroupContext<S>& group, const Workspace<S, L>& space, Index batch,
                                        Twist<S, float> BodyStart<S>::* row) {
  return relative_motion(space.contacts[batch], space.read_start(group.ends_a + batch * L::width, row),
                         space.read_start(group.ends_b + batch * L::width, row));
}

/// The velocities, or the shifts, of the two bodies of each lane, held while a batch works on them.
template <class S, class L>
class BodyPair {
 public:
  CAIRN_INLINE BodyPair(const Workspace<S, L>& space, const GroupContext<S>& group, Index batch, Twist<S, float>* rows)
      : space_(&space),
        rows_(rows),
        numbers_a_(group.ends_a + batch * L::width),
        numbers_b_(group.ends_b + batch * L::width),
        a_(space.read(rows, numbers_a_)),
        b_(space.read(rows, numbers_b_)) {}

  [[nodiscard]] CAIRN_INLINE Twist<S, L> relative(const ContactBatch<S, L>& c) const {
    return relative_motion(c, a_, b_);
  }

  /// Takes one impulse from the first body's centre, and gives the other to the second's.
  CAIRN_INLINE void apply_central(const ContactBatch<S, L>& c, const VectorOf<S, L>& from_a,
                                  const VectorOf<S, L>& to_b) {
    a_.linear -= scale(c.a.inverse_mass, from_a);
    b_.linear += scale(c.b.inverse_mass, to_b);
  }

  /// Gives an impulse to the second body at its anchor, and its opposite to the first.
  CAIRN_INLINE void apply(const ContactBatch<S, L>& c, const Twist<S, L>& impulse) {
    apply_central(c, impulse.linear, impulse.linear);
    a_.angular -= c.a.inverse_inertia * (cross(c.a.arm, impulse.linear) + impulse.angular);
    b_.angular += c.b.inverse_inertia * (cross(c.b.arm, impulse.linear) + impulse.angular);
  }

  CAIRN_INLINE void apply(const ContactBatch<S, L>& c, const NormalTilt<S, L>& impulse) {
    apply(c, Twist<S, L>{impulse.along * c.basis.normal, c.basis.turn(impulse.tilt)});
  }

  CAIRN_INLINE void store() const {
    space_->write(rows_, numbers_a_, a_);
    space_->write(rows_, numbers_b_, b_);
  }

 private:
  const Workspace<S, L>* space_;
  Twist<S, float>* rows_;
  const Index* numbers_a_;
  const Index* numbers_b_;
  Twist<S, L> a_;
  Twist<S, L> b_;
};

/// Projected Gauss-Seidel over a contact's points: their relative motion as it changes, and the impulse gathered for
/// the bodies.
///
/// `total(i)` is the accumulated impulse of a point, and `wanted(i)` what it would have to be for the present `motion`.
template <class S, class L>
struct NormalSolve {
  NormalTilt<S, L> motion;
  NormalTilt<S, L> impulse{};
  L load = 0.0F;          ///< The sum of the accumulated impulses.
  L total_change = 0.0F;  ///< How much the last pass changed them.

  /// Moves each accumulated impulse to what is wanted, or to zero if that would pull.
  template <class Total, class Wanted>
  CAIRN_INLINE void pass(const ContactBatch<S, L>& c, const Total& total, const Wanted& wanted) {
    load = total_change = 0.0F;
    for (int i = 0; i < c.point_count; ++i) {
      const PointRow<S, L>& point = c.points[i];
      const L next = max(wanted(i), L(0.0F));
      const L change = next - total(i);
      total(i) = next;
      motion.add(change, response_at(c, point));
      impulse.add_at(point, change);
      load += next;
      total_change += abs(change);
    }
  }

  /// Points that lie close together for their body's size answer almost alike, so a pass barely shifts a load from one
  /// to another. This does just that, for each two that push, by the row Jᵢ - Jⱼ.
  template <class Total, class Wanted>
  CAIRN_INLINE void exchange(const ContactBatch<S, L>& c, typename L::Mask active, const Total& total,
                             const Wanted& wanted) {
    for (int i = 1; i < c.point_count; ++i) {
      for (int j = 0; j < i; ++j) {
        const L next_i = wanted(i);
        const L next_j = wanted(j);
        const PlanarOf<S, L> apart = c.points[i].place - c.points[j].place;
        const PlanarOf<S, L> tilt = c.tilt_response * apart;
        const L mass_i = c.points[i].effective_mass;
        const L mass_j = c.points[j].effective_mass;
        const L best =
            ((next_i - total(i)) * reciprocal_or_zero(mass_i) - (next_j - total(j)) * reciprocal_or_zero(mass_j)) /
            (dot(apart, tilt) + 1e-3F * c.response.along + 1e-30F);
        const L change = select(active & (min(next_i, next_j) > 0.0F), min(max(best, -total(i)), total(j)), L(0.0F));
        total(i) += change;
        total(j) -= change;
        motion.add(change, {dot(c.response.tilt, apart), tilt});
        impulse.tilt += change * apart;
      }
    }
  }

  /// Repeats the pass in each `active` lane until that lane has settled.
  template <class Total, class Wanted>
  CAIRN_INLINE void converge(const ContactBatch<S, L>& c, const Tolerances& tolerances, typename L::Mask active,
                             const Total& total, const Wanted& wanted) {
    constexpr int max_passes = 12;
    for (int i = 0; i < max_passes && any(active); ++i) {
      if (i % 2 == 1) exchange(c, active, total, wanted);
      pass(c, total, [&](int point) CAIRN_INLINE_LAMBDA { return select(active, wanted(point), total(point)); });
      active = active & c.has_many_points & (total_change * c.response.along > 0.1F * tolerances.slip_speed);
    }
  }

  /// One pass is enough under a lasting load, whose errors the next substep takes back. What a pass gives too much
  /// in an impact is never taken back, since the bodies part, so there it is repeated.
  template <class Wanted>
  CAIRN_INLINE void settle(ContactBatch<S, L>& c, const Tolerances& tolerances, const Wanted& wanted) {
    const auto total = [&](int i) CAIRN_INLINE_LAMBDA -> L& { return c.points[i].impulse; };
    pass(c, total, wanted);
    const auto sudden =
        (total_change > min(c.start_load, load)) & (total_change * c.response.along > 2 * tolerances.slip_speed);
    converge(c, tolerances, c.has_many_points & sudden, total, wanted);
  }
};

/// Takes the arrival speed of each tracked lane that pushes for the first time in the step. It is read from the
/// velocities that the substep began with, since by now the body's other contacts may have stopped it, or thrown it at
/// this one.
template <class S, class L>
void note_impacts(const GroupContext<S>& group, Index batch, typename L::Mask starts_pushing) {
  const Workspace<S, L> space(group);
  const ContactBatch<S, L>& c = space.contacts[batch];
  ImpactBatch<S, L>& impact = space.impacts[batch];
  const L gain = -dot(relative_start(group, space, batch, &BodyStart<S>::gain).linear, c.basis.normal);
  const NormalTilt<S, L> motion = normal_tilt_of(c, relative_start(group, space, batch, &BodyStart<S>::velocity));
  impact.twice_acceleration = (2 / group.substep) * gain;
  for (int i = 0; i < c.point_count; ++i) {
    const PointRow<S, L>& point = c.points[i];
    const L closing = gain - motion.at(point);
    const L arrival =
        select(closing > 0.0F, closing * closing + impact.twice_acceleration * max(point.separation, L(0.0F)), L(0.0F));
    impact.arrival_speed_squared[i] = select(starts_pushing, arrival, impact.arrival_speed_squared[i]);
  }
  impact.has_pushed = impact.has_pushed | starts_pushing;
}

template <class S, class L>
CAIRN_INLINE void track_impacts(const GroupContext<S>& group, Index batch, const ImpactBatch<S, L>& impact,
                                const L& load) {
  const auto starts_pushing = impact.tracked & !impact.has_pushed & (load > 0.0F);
  if (any(starts_pushing)) note_impacts<S, L>(group, batch, starts_pushing);
}

}  // namespace cairn::wide
