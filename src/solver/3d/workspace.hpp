// The memory in which one group is solved: bodies as rows for contacts to gather, and everything else in batches.
#pragma once

#include "base/workers.hpp"
#include "math/lanes/lanes.hpp"
#include "math/matrix3.hpp"
#include "solver/3d/records.hpp"
#include "solver/kernels.hpp"

namespace cairn::space3 {

/// A velocity, or a small displacement and turn.
template <class T>
struct TwistRow {
  Vector3<T> linear;
  Vector3<T> angular;
  std::array<T, 2> unused{};
};

template <class T>
struct InertiaRow {
  Symmetric3<T> inverse_inertia;  ///< In world axes.
  T inverse_mass{};
  T flags{};
};

/// A body as it was at the start of the step.
struct alignas(32) BodyStart {
  Position position;
  alignas(32) FrameRow<float> frame;
  InertiaRow<float> inertia;
  TwistRow<float> velocity;  ///< This alone moves on: to the start of each substep.
  TwistRow<float> gain;      ///< What forces add to the velocity in a substep.
};

template <class L>
struct BodyBatch {
  Vector3<L> linear_gain;
  Vector3<L> angular_gain;
  Vector3<L> free_linear;  ///< What the velocity would be in this substep without contacts.
  Vector3<L> free_angular;
  Vector3<L> travel;  ///< Of the centre of mass, so far in the step.
  Vector3<L> turn;    ///< The integral of the angular velocity.
  Quaternion<L> rotation;
  L linear_decay;
  L angular_decay;
  L max_linear_speed;
  L max_angular_speed;
  Vector3<L> gyroscopic;
  Quaternion<L> axes;
  bool tumbles;  ///< Some lane has a gyroscopic term.
};

/// One body's side of a contact.
template <class L>
struct ContactEnd {
  Vector3<L> arm;           ///< From the centre of mass to the anchor.
  Vector3<L> inverse_mass;  ///< Along each world axis.
  Symmetric3<L> inverse_inertia;
};

template <class L>
struct PointRow {
  L u;
  L v;
  L mass;
  L impulse;
  L separation;
};

/// The points of a contact share a normal and a plane. So all their rows lie in a space of three motions, which
/// vectors here hold as x, y and z: along the normal at the anchor, tilt along u, and tilt along v. The row of the
/// point at (u, v) is (1, u, v), and the points are solved there, without touching the bodies in between.
///
/// Fields are ordered by how many sweeps stream them.
template <class L>
struct ContactBatch {
  int point_count;             ///< The most in any lane.
  bool rolls;                  ///< Some lane has rolling resistance.
  bool watches;                ///< Some lane is `watched`.
  typename L::Mask immovable;  ///< One side cannot be pushed, so the contact is stiffer.
  typename L::Mask spread;     ///< It has more than one point.

  Vector3<L> normal;
  Vector3<L> tangent;
  ContactEnd<L> a;
  ContactEnd<L> b;
  Symmetric3<L> response;  ///< The inverse mass in the space of three motions.
  L start_load;            ///< The sum of the impulses that it began the step with.
  PerPoint<PointRow<L>> points;

  PerPoint<L> start_separation;
  PerPoint<L> radius;
  L friction;
  L friction_u;
  L friction_v;
  L mass_uu;  ///< The mass matrix for sticking.
  L mass_uv;
  L mass_vv;
  L sliding_mass;  ///< One mass for both directions, so that sliding friction exactly opposes the slip.
  L twist;
  L twist_mass;
  L twist_to_u;  ///< The slip that a unit of twist impulse causes.
  L twist_to_v;
  L step_impulse;
  L flags;

  L rolling_arm;
  L rolling_mass;
  L rolling_u;
  L rolling_v;
};

/// What a batch that `watches` needs for hits and bounces. It lies apart, so that sweeps do not stream it.
template <class L>
struct ImpactBatch {
  typename L::Mask watched;  ///< It may bounce or report a hit, so its approach is followed.
  typename L::Mask struck;   ///< It is watched, and has pushed in this step.
  typename L::Mask bounces;
  L pull;                ///< Twice the acceleration with which forces close it.
  PerPoint<L> approach;  ///< The square of the speed at which each point would arrive.
  PerPoint<L> pressed;   ///< The impulse that each point has given in this step.
  L restitution;
  L hit_speed;  ///< Of the fastest point that arrived.
  PerPoint<L> leaving_speed;
  PerPoint<L> rebound;  ///< The impulse of the bounce.
};

template <class L>
struct Workspace {
  /// Lanes that name a guest write to a row of the worker's own, a cache line from the next.
  static constexpr Index spare_rows = 2 * max_workers;

  static CAIRN_INLINE std::size_t aligned(std::size_t size) {
    return (size + cache_line - 1) / cache_line * cache_line;
  }

  static std::size_t bytes(Index body_count, Index contact_batches) {
    return aligned((2 * std::size_t{body_count} + spare_rows) * sizeof(TwistRow<float>)) +
           aligned(body_count * sizeof(BodyStart)) + aligned(body_count / L::width * sizeof(BodyBatch<L>)) +
           aligned(contact_batches * sizeof(ContactBatch<L>)) + contact_batches * sizeof(ImpactBatch<L>);
  }

  CAIRN_INLINE explicit Workspace(const GroupContext<Space3>& group)
      : velocities(reinterpret_cast<TwistRow<float>*>(group.scratch)),
        shifts(velocities + group.body_count + spare_rows),
        starts(after<BodyStart>(group, shifts + group.body_count)),
        bodies(after<BodyBatch<L>>(group, starts + group.body_count)),
        contacts(after<ContactBatch<L>>(group, bodies + group.body_count / L::width)),
        impacts(after<ImpactBatch<L>>(group, contacts + group.contact_batches)),
        member_count(group.member_count),
        spare_row(group.body_count + 2 * group.worker) {}

  [[nodiscard]] CAIRN_INLINE TwistRow<L> read_velocities(const Index* numbers) const {
    return read(velocities, numbers);
  }
  [[nodiscard]] CAIRN_INLINE TwistRow<L> read_shifts(const Index* numbers) const { return read(shifts, numbers); }

  CAIRN_INLINE void write_velocities(const Index* numbers, const TwistRow<L>& twist) const {
    scatter(twist, [&](int lane) { return velocities + (numbers[lane] < member_count ? numbers[lane] : spare_row); });
  }

  TwistRow<float>* velocities;
  TwistRow<float>* shifts;  ///< Travel and turn so far in the step.
  BodyStart* starts;
  BodyBatch<L>* bodies;
  ContactBatch<L>* contacts;
  ImpactBatch<L>* impacts;
  Index member_count;
  Index spare_row;

 private:
  template <class T>
  static CAIRN_INLINE T* after(const GroupContext<Space3>& group, const void* end) {
    return reinterpret_cast<T*>(group.scratch + aligned(static_cast<const std::byte*>(end) - group.scratch));
  }

  static CAIRN_INLINE TwistRow<L> read(const TwistRow<float>* rows, const Index* numbers) {
    return gather<TwistRow, L>([&](int lane) { return rows + numbers[lane]; });
  }
};

/// Turns a negative zero into a positive one.
template <class L>
CAIRN_INLINE L canonical(const L& value) {
  return value + 0.0F;
}

template <class L>
CAIRN_INLINE Vector3<L> canonical(const Vector3<L>& v) {
  return {canonical(v.x), canonical(v.y), canonical(v.z)};
}

/// One in each direction that is not locked, and zero in the rest.
template <class L>
CAIRN_INLINE Vector3<L> free_axes(const L& flags, int lock) {
  return {select(has_flag(flags, lock), L(0.0F), L(1.0F)), select(has_flag(flags, lock << 1), L(0.0F), L(1.0F)),
          select(has_flag(flags, lock << 2), L(0.0F), L(1.0F))};
}

}  // namespace cairn::space3
