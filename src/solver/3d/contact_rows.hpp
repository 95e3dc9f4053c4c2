// The Jacobian of a batch of contacts: from the bodies' motion to the contact's, and from its impulses back.
#pragma once

#include "solver/3d/workspace.hpp"

namespace cairn::space3 {

/// Reads one row from the start of each lane's body.
template <template <class> class Row, class L>
CAIRN_INLINE Row<L> gather_start(const Workspace<L>& space, const Index* numbers, Row<float> BodyStart::* row) {
  return gather<Row, L>([&](int lane) { return &(space.starts[numbers[lane]].*row); });
}

/// The motion of the second body against the first, at the anchors.
template <class L>
CAIRN_INLINE TwistRow<L> relative_motion(const ContactBatch<L>& c, const TwistRow<L>& a, const TwistRow<L>& b) {
  return {(b.linear + cross(b.angular, c.b.arm)) - (a.linear + cross(a.angular, c.a.arm)), b.angular - a.angular};
}

/// The part of a relative motion that opens or closes points, in the space of three motions.
template <class L>
CAIRN_INLINE Vector3<L> opening(const ContactBatch<L>& c, const TwistRow<L>& relative) {
  return {dot(relative.linear, c.normal), dot(relative.angular, cross(c.tangent, c.normal)),
          dot(relative.angular, c.tangent)};
}

template <class L>
CAIRN_INLINE L at_point(const PointRow<L>& point, const Vector3<L>& motion) {
  return motion.x + point.u * motion.y + point.v * motion.z;
}

/// The change of the three motions for a unit impulse at the point.
template <class L>
CAIRN_INLINE Vector3<L> response_at(const ContactBatch<L>& c, const PointRow<L>& point) {
  const Symmetric3<L>& k = c.response;
  return {k.xx + point.u * k.xy + point.v * k.xz, k.xy + point.u * k.yy + point.v * k.yz,
          k.xz + point.u * k.yz + point.v * k.zz};
}

/// The velocities of the two bodies of each lane, held while a batch works on them.
template <class L>
class BodyPair {
 public:
  CAIRN_INLINE BodyPair(const Workspace<L>& space, const GroupContext<Space3>& group, Index batch)
      : space_(&space),
        numbers_a_(group.ends_a + batch * L::width),
        numbers_b_(group.ends_b + batch * L::width),
        a_(space.read_velocities(numbers_a_)),
        b_(space.read_velocities(numbers_b_)) {}

  [[nodiscard]] CAIRN_INLINE TwistRow<L> velocity(const ContactBatch<L>& c) const { return relative_motion(c, a_, b_); }

  /// Gives an impulse at the anchor and an angular impulse to the second body, and their opposites to the first.
  CAIRN_INLINE void apply(const ContactBatch<L>& c, const Vector3<L>& linear, const Vector3<L>& angular) {
    a_.linear -= scale(c.a.inverse_mass, linear);
    a_.angular -= c.a.inverse_inertia * (cross(c.a.arm, linear) + angular);
    b_.linear += scale(c.b.inverse_mass, linear);
    b_.angular += c.b.inverse_inertia * (cross(c.b.arm, linear) + angular);
  }

  /// Applies an impulse given in the space of three motions.
  CAIRN_INLINE void apply_opening(const ContactBatch<L>& c, const Vector3<L>& impulse) {
    apply(c, impulse.x * c.normal, impulse.y * cross(c.tangent, c.normal) + impulse.z * c.tangent);
  }

  CAIRN_INLINE void apply_friction(const ContactBatch<L>& c, const L& u, const L& v, const L& twist) {
    apply(c, u * c.tangent + v * cross(c.normal, c.tangent), twist * c.normal);
  }

  CAIRN_INLINE void store() const {
    space_->write_velocities(numbers_a_, a_);
    space_->write_velocities(numbers_b_, b_);
  }

 private:
  const Workspace<L>* space_;
  const Index* numbers_a_;
  const Index* numbers_b_;
  TwistRow<L> a_;
  TwistRow<L> b_;
};

template <class L>
CAIRN_INLINE L sum(const PerPoint<L>& values) {
  return (values[0] + values[1]) + (values[2] + values[3]);
}

/// Gauss-Seidel over a contact's points: the three motions as they change, and the impulse gathered for the bodies.
///
/// `total(i)` is the accumulated impulse of a point, and `wanted(i)` what it would have to be for the present `motion`.
template <class L>
struct OpeningSolve {
  Vector3<L> motion;
  Vector3<L> impulse{};
  L load = 0.0F;  ///< The sum of the accumulated impulses.
  L stir = 0.0F;  ///< How much the last pass changed them.

  /// Moves each accumulated impulse to what is wanted, or to zero if that would pull.
  template <class Total, class Wanted>
  CAIRN_INLINE void pass(const ContactBatch<L>& c, const Total& total, const Wanted& wanted) {
    load = stir = 0.0F;
    for (int i = 0; i < c.point_count; ++i) {
      const PointRow<L>& point = c.points[i];
      const L next = max(wanted(i), L(0.0F));
      const L change = next - total(i);
      total(i) = next;
      motion += change * response_at(c, point);
      impulse += {change, change * point.u, change * point.v};
      load = load + next;
      stir = stir + abs(change);
    }
  }

  /// Repeats the pass in each `active` lane until that lane has settled.
  template <class Total, class Wanted>
  CAIRN_INLINE void converge(const ContactBatch<L>& c, const Tolerances& tolerances, typename L::Mask active,
                             const Total& total, const Wanted& wanted) {
    constexpr int max_passes = 12;
    for (int i = 0; i < max_passes && any(active); ++i) {
      pass(c, total, [&](int point) CAIRN_INLINE_LAMBDA { return select(active, wanted(point), total(point)); });
      active = active & c.spread & (stir * c.response.xx > 0.1F * tolerances.slip_speed);
    }
  }

  /// One pass is enough under a lasting load, whose errors the next substep takes back. What a pass gives too much
  /// in an impact is never taken back, since the bodies part, so there it is repeated.
  template <class Wanted>
  CAIRN_INLINE void settle(ContactBatch<L>& c, const Tolerances& tolerances, const Wanted& wanted) {
    const auto total = [&](int i) CAIRN_INLINE_LAMBDA -> L& { return c.points[i].impulse; };
    pass(c, total, wanted);
    const auto sudden = (stir > min(c.start_load, load)) & (stir * c.response.xx > 2 * tolerances.slip_speed);
    converge(c, tolerances, c.spread & sudden, total, wanted);
  }
};

/// Takes the approach of each watched lane that pushes for the first time in the step. It is read from the velocities
/// that the substep began with, since by now the body's other contacts may have stopped it, or thrown it at this one.
template <class L>
void note_strikes(const GroupContext<Space3>& group, Index batch, typename L::Mask strikes) {
  const Workspace<L> space(group);
  const ContactBatch<L>& c = space.contacts[batch];
  ImpactBatch<L>& impact = space.impacts[batch];
  const auto relative = [&](TwistRow<float> BodyStart::* row) CAIRN_INLINE_LAMBDA {
    return relative_motion(c, gather_start(space, group.ends_a + batch * L::width, row),
                           gather_start(space, group.ends_b + batch * L::width, row));
  };
  const L gain = -dot(relative(&BodyStart::gain).linear, c.normal);
  const Vector3<L> motion = opening(c, relative(&BodyStart::velocity));
  impact.pull = (2 / group.substep) * gain;
  for (int i = 0; i < c.point_count; ++i) {
    const PointRow<L>& point = c.points[i];
    const L closing = gain - at_point(point, motion);
    const L arrival = select(closing > 0.0F, closing * closing + impact.pull * max(point.separation, L(0.0F)), L(0.0F));
    impact.approach[i] = select(strikes, arrival, impact.approach[i]);
  }
  impact.struck = impact.struck | strikes;
}

template <class L>
CAIRN_INLINE void watch(const GroupContext<Space3>& group, Index batch, const ImpactBatch<L>& impact, const L& load) {
  const auto strikes = impact.watched & !impact.struck & (load > 0.0F);
  if (any(strikes)) note_strikes<L>(group, batch, strikes);
}

}  // namespace cairn::space3
