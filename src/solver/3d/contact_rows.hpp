// The Jacobian of a batch of contacts: from the bodies' motion to the contact's, and from its impulses back.
#pragma once

#include "solver/3d/workspace.hpp"

namespace cairn::space3 {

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

/// Gauss-Seidel over a contact's points: the three motions as they change, and the impulse gathered for the bodies.
template <class L>
struct OpeningSolve {
  Vector3<L> motion;
  Vector3<L> impulse{};

  /// Moves the accumulated impulse `total` to `wanted`, or to zero if that would pull.
  CAIRN_INLINE void settle(const ContactBatch<L>& c, const PointRow<L>& point, L& total, const L& wanted) {
    const L next = max(wanted, L(0.0F));
    const L change = next - total;
    total = next;
    motion += change * response_at(c, point);
    impulse += {change, change * point.u, change * point.v};
  }
};

/// The square of the speed at which a point would arrive at the surface, from `separation` and closing at `closing`.
template <class L>
CAIRN_INLINE L arrival_speed_squared(const ContactBatch<L>& c, const L& closing, const L& separation) {
  return select(closing > 0.0F, closing * closing + c.pull * max(separation, L(0.0F)), L(0.0F));
}

}  // namespace cairn::space3
