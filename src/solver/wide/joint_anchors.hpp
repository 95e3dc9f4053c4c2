// What every batch of joints has: its records, its bodies, and how it is fixed to them.
#pragma once

#include "base/platform.hpp"
#include "solver/joints/jacobians.hpp"
#include "solver/wide/workspace.hpp"

namespace cairn::wide {

/// The records of a batch of joints. Idle lanes repeat the first, between bodies that nothing moves, and are never
/// stored.
template <class S, class L>
struct JointSource {
  const JointSpec<S>* specs[L::width];
  AwakeJoint<S>* joints[L::width];

  CAIRN_INLINE JointSource(const GroupContext<S>& group, Index batch) {
    const Index* slots = group.joints + batch * L::width;
    CAIRN_ASSERT(batch < group.joint_batches && slots[0] != none);
    for (int lane = 0; lane < L::width; ++lane) {
      const Index slot = slots[slots[lane] == none ? 0 : lane];
      specs[lane] = group.step->joint_specs[slot];
      joints[lane] = group.step->joints + slot;
    }
  }

  /// Records lie far apart in memory, where the processor would not predict them.
  static CAIRN_INLINE void prefetch_next(const GroupContext<S>& group, Index batch) {
    if (batch + 1 == group.joint_batches) return;
    const Index* slots = group.joints + (batch + 1) * L::width;
    for (int lane = 0; lane < L::width && slots[lane] != none; ++lane) {
      const auto* joint = reinterpret_cast<const std::byte*>(group.step->joints + slots[lane]);
      for (std::size_t line = 0; line < sizeof(AwakeJoint<S>); line += cache_line) prefetch(joint + line);
    }
  }

  /// Where one end's body began the step. For the world, where its frame is.
  [[nodiscard]] CAIRN_INLINE auto origin(const Workspace<S, L>& space, const Index* numbers, int side, int lane) const {
    return space.starts[numbers[lane]].position + joints[lane]->attachment.origins[side];
  }
};

/// The two bodies of each lane.
template <class S, class L>
class JointBodies {
 public:
  CAIRN_INLINE JointBodies(const GroupContext<S>& group, const Workspace<S, L>& space, Index batch)
      : space_(&space), numbers_{group.joint_ends[0] + batch * L::width, group.joint_ends[1] + batch * L::width} {}

  [[nodiscard]] CAIRN_INLINE const Index* numbers(int side) const { return numbers_[side]; }

  [[nodiscard]] CAIRN_INLINE JacobianRow<S, L> read(const Twist<S, float>* rows) const {
    const Twist<S, L> a = space_->read(rows, numbers_[0]);
    const Twist<S, L> b = space_->read(rows, numbers_[1]);
    return {a.linear, a.angular, b.linear, b.angular};
  }
  CAIRN_INLINE void write_velocities(const PairVelocity<S, L>& velocity) const {
    space_->write(space_->velocities, numbers_[0], {velocity.linear_a, velocity.angular_a});
    space_->write(space_->velocities, numbers_[1], {velocity.linear_b, velocity.angular_b});
  }
  [[nodiscard]] CAIRN_INLINE PoseRow<S, L> pose(int side) const {
    return gather<L>([&](int lane) { return space_->poses + numbers_[side][lane]; });
  }

  [[nodiscard]] CAIRN_INLINE InertiaOf<S, L> inverse_inertia(int side) const {
    return space_->read_start(numbers_[side], &BodyStart<S>::inertia).inverse_inertia;
  }

 private:
  const Workspace<S, L>* space_;
  const Index* numbers_[2];
};

/// One body's side of a joint.
template <class S, class L>
struct JointSide {
  VectorOf<S, L> inverse_mass;
  InertiaOf<S, L> inverse_inertia;
  VectorOf<S, L> arm;  ///< In the body's frame, as is the next.
  RotationOf<S, L> frame;
};

template <class S, class L>
struct JointAnchors {
  std::array<JointSide<S, L>, 2> sides;
  VectorOf<S, L> offset;  ///< Between the centres of mass, as the step began.
  L twist;
  L coupled;
  bool anisotropic[2];  ///< On each side, whether any body is.

  /// Returns the forces of the warm start.
  CAIRN_INLINE PerCoordinate<S, L> load(const Workspace<S, L>& space, const JointSource<S, L>& source,
                                        const JointBodies<S, L>& bodies) {
    offset = narrowed<S, L>([&](int lane) CAIRN_INLINE_LAMBDA {
      return source.origin(space, bodies.numbers(1), 1, lane) - source.origin(space, bodies.numbers(0), 0, lane);
    });
    for (int side = 0; side < 2; ++side) {
      const auto frame = gather<L>([&](int lane) { return &source.joints[lane]->attachment.frames[side]; });
      const auto body = space.read_start(bodies.numbers(side), &BodyStart<S>::frame);
      const auto mass = space.read_start(bodies.numbers(side), &BodyStart<S>::inertia);
      sides[side] = {mass.inverse_mass * free_axes<VectorOf<S, L>>(mass.flags[0], body_flag::lock_linear),
                     mass.inverse_inertia, frame.position - body.center, frame.rotation};
      anisotropic[side] = any(has_flag(mass.flags[0], body_flag::anisotropic));
      offset += L(side == 0 ? -1.0F : 1.0F) * rotate(body.rotation, body.center);
    }
    const auto state =
        gather<L>([&](int lane) -> const JointStateRow<S, float>* { return &source.joints[lane]->state; });
    twist = state.twist;
    coupled = state.coupled;
    return state.forces;
  }

  CAIRN_INLINE void follow(const JointBodies<S, L>& bodies) {
    if constexpr (S::dimensions == 3) {
      for (int side = 0; side < 2; ++side) {
        if (anisotropic[side]) sides[side].inverse_inertia = bodies.inverse_inertia(side);
      }
    }
  }

  /// A 2D hinge may have no row for its angle, and may turn more than half way round in a step. The speeds at which its
  /// bodies have just moved tell `store` how many whole turns to count.
  CAIRN_INLINE void estimate_twist(const PairVelocity<S, L>& velocity, float substep) {
    if constexpr (S::dimensions == 2) twist += substep * (velocity.angular_b - velocity.angular_a);
  }

  [[nodiscard]] CAIRN_INLINE JacobianRow<S, L> response(const JacobianRow<S, L>& impulse) const {
    return {scale(sides[0].inverse_mass, impulse.linear_a), sides[0].inverse_inertia * impulse.angular_a,
            scale(sides[1].inverse_mass, impulse.linear_b), sides[1].inverse_inertia * impulse.angular_b};
  }

  /// A linear row whose inverse effective mass is under this, once the rows before it hold, is voided by its bodies'
  /// own locks.
  [[nodiscard]] CAIRN_INLINE L least_linear_inverse_effective_mass(const L& response) const {
    const VectorOf<S, L> both = sides[0].inverse_mass + sides[1].inverse_mass;
    return select(min_component(both) > 0.0F, L(-largest_float), max(1e-3F * max_component(both), 2e-6F * response));
  }

  /// `broken` and `working` have a bit for each lane.
  CAIRN_INLINE void store(const GroupContext<S>& group, Index batch, JointStateRow<S, L> state, unsigned broken,
                          unsigned working) const {
    state.twist = twist;
    state.coupled = coupled;
    if constexpr (S::dimensions == 2) {
      // Without a row for the angle, `twist` is only an estimate.
      const Workspace<S, L> space(group);
      const JointBodies<S, L> bodies(group, space, batch);
      ConstraintValue<S, L> angle;
      evaluate_angles(bodies.pose(0).rotation * sides[0].frame, bodies.pose(1).rotation * sides[1].frame, 0, &angle);
      state.twist = unwound(angle.position, twist);
    }
    // A joint whose numbers overflowed starts afresh.
    const auto sound = abs(sum(std::bit_cast<std::array<L, sizeof(state) / sizeof(L)>>(state))) < 1e30F;
    state = map_parts<L>(
        state, [&](const L& part, int /*index*/) CAIRN_INLINE_LAMBDA { return select(sound, part + 0.0F, L(0.0F)); });

    const StepContext<S>& step = *group.step;
    const Index* slots = group.joints + batch * L::width;
    JointStateRow<S, float> idle;
    scatter<L>(state, [&](int lane) {
      return slots[lane] == none ? &idle : static_cast<JointStateRow<S, float>*>(&step.joints[slots[lane]].state);
    });
    for (int lane = 0; lane < L::width && slots[lane] != none; ++lane) {
      step.joint_outcomes[slots[lane]] = static_cast<std::uint8_t>((broken >> lane & 1) * joint_outcome::broken |
                                                                   (working >> lane & 1) * joint_outcome::working);
    }
  }
};

/// A wider gap than this is closed no faster, or it would spin the bodies further in a substep than their rows hold
/// for.
template <class S, class Vector>
CAIRN_INLINE auto max_position_error(const GroupContext<S>& group, const std::array<Vector, 2>& arms) {
  return 0.15F * group.step->tolerances.meter + max_component(abs(arms[0])) + max_component(abs(arms[1]));
}

/// A row's inverse effective mass once those before it hold, or zero if that is not above `least`. The floor covers
/// rounding, for a small body on a long arm.
template <class L>
CAIRN_INLINE L usable_inverse_effective_mass(const L& inverse_effective_mass, const L& response, const L& least) {
  return select(inverse_effective_mass > least, max(inverse_effective_mass, 4e-6F * response), L(0.0F));
}

}  // namespace cairn::wide
