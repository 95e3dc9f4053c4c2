// Point-to-point constraints: a batch of joints that only hold two points together, as in a net. It needs no list of
// rows, which spares it most of the memory and arithmetic of a `JointBatch`.
//
// C is the vector from the anchor of a to that of b, and [r] is the matrix of the cross product with r:
//
//   J  = (-1, [r_a], 1, -[r_b])
//   K  = 1/m_a + 1/m_b + [r_a] I_a⁻¹ [r_a]ᵀ + [r_b] I_b⁻¹ [r_b]ᵀ
//   λ' = s λ - K⁻¹ (s Ċ + β C)
//
// s and β are those of data/stiffness.hpp.
#pragma once

#include "solver/wide/joint_anchors.hpp"

namespace cairn::wide {

template <class S, class L>
class PinBatch {
 public:
  using Vector = VectorOf<S, L>;

  CAIRN_INLINE void load(const GroupContext<S>& group, const Workspace<S, L>& space, const JointSource<S, L>& source,
                         const JointBodies<S, L>& bodies) {
    const PerCoordinate<S, L> forces = anchors_.load(space, source, bodies);
    impulse_ =
        map_parts<L>(Vector{}, [&](const L& /*zero*/, int i) CAIRN_INLINE_LAMBDA { return group.substep * forces[i]; });
    step_impulse_ = -impulse_;  // Each substep adds that of the one before.
    update_jacobians(group, bodies);
    warm_start_correction_ = {};
    PairVelocity<S, L> velocity = bodies.read(space.velocities);
    apply(velocity, impulse_);
    bodies.write_velocities(velocity);
  }

  CAIRN_INLINE void solve(const GroupContext<S>& group, const Workspace<S, L>& space, const JointBodies<S, L>& bodies) {
    const JointPass pass = group.joint_pass;
    stream_next<0>(group, *this, &anchors_.twist);
    if (pass.first && !pass.pushes) {
      const auto spin = [&](int side) CAIRN_INLINE_LAMBDA {
        return anchors_.sides[side].inverse_inertia * cross(arms_[side], impulse_);
      };
      const std::array before{spin(0), spin(1)};
      anchors_.follow(bodies);
      update_jacobians(group, bodies);
      warm_start_correction_ = {before[0] - spin(0), spin(1) - before[1]};
    }
    PairVelocity<S, L> velocity = bodies.read(space.velocities);
    stream_next<1>(group, *this, &anchors_.twist);
    if (pass.first && !pass.pushes) anchors_.estimate_twist(velocity, group.substep);
    if (pass.first && pass.pushes) {
      velocity.angular_a += warm_start_correction_[0];
      velocity.angular_b += warm_start_correction_[1];
      step_impulse_ += impulse_;
    }
    const Softness soft = pass.pushes ? group.in_joints : Softness{};
    const Vector parting = (velocity.linear_b + cross(velocity.angular_b, arms_[1])) -
                           (velocity.linear_a + cross(velocity.angular_a, arms_[0]));
    const Vector change =
        L(soft.mass_scale - 1) * impulse_ - impulse_for(L(soft.mass_scale) * parting + L(soft.bias_rate) * gap_);
    stream_next<2>(group, *this, &anchors_.twist);
    impulse_ += change;
    apply(velocity, change);
    bodies.write_velocities(velocity);
  }

  CAIRN_INLINE void store(const GroupContext<S>& group, Index batch) const {
    JointStateRow<S, L> state;
    unrolled<size>([&](int i) CAIRN_INLINE_LAMBDA { state.forces[i] = (1 / group.substep) * component(impulse_, i); });
    state.force = L(1 / group.step->seconds) * (step_impulse_ + impulse_);
    anchors_.store(group, batch, state, 0, 0);
  }

 private:
  static constexpr int size = S::dimensions;

  static CAIRN_INLINE constexpr int place(int row, int column) { return row * (row + 1) / 2 + column; }

  CAIRN_INLINE void apply(PairVelocity<S, L>& velocity, const Vector& impulse) const {
    velocity.add(1.0F, anchors_.response(linear_jacobian<S, L>(arms_[0], arms_[1], impulse)));
  }

  CAIRN_INLINE void update_jacobians(const GroupContext<S>& group, const JointBodies<S, L>& bodies) {
    gap_ = anchors_.offset;
    L matrix[size * (size + 1) / 2];
    unrolled<2>([&](int side) CAIRN_INLINE_LAMBDA {
      const JointSide<S, L>& own = anchors_.sides[side];
      const PoseRow<S, L> body = bodies.pose(side);
      arms_[side] = rotate(body.rotation, own.arm);
      gap_ = side == 0 ? gap_ - (body.travel + arms_[0]) : gap_ + (body.travel + arms_[1]);
      const auto levers = angular_jacobians_of(arms_[side]);
      unrolled<size>([&](int i) CAIRN_INLINE_LAMBDA {
        const AngularOf<S, L> turn = own.inverse_inertia * levers[i];
        unrolled<size>([&](int k) CAIRN_INLINE_LAMBDA {
          if (k > i) return;
          const L entry = k == i ? dot(levers[k], turn) + component(own.inverse_mass, i) : dot(levers[k], turn);
          matrix[place(i, k)] = side == 0 ? entry : matrix[place(i, k)] + entry;
        });
      });
    });
    const L most = max_position_error(group, arms_);
    gap_ =
        map_parts<L>(gap_, [&](const L& part, int /*axis*/) CAIRN_INLINE_LAMBDA { return clamp(part, -most, most); });
    factorise(matrix);
  }

  /// As LDLᵀ, with the inverse of D on the diagonal.
  CAIRN_INLINE void factorise(L* matrix) {
    unrolled<size>([&](int i) CAIRN_INLINE_LAMBDA {
      const L response = matrix[place(i, i)];
      L inverse_effective_mass = response;
      for (int k = 0; k < i; ++k) {
        for (int m = 0; m < k; ++m) matrix[place(i, k)] -= matrix[place(i, m)] * factor_[place(k, m)];
        factor_[place(i, k)] = matrix[place(i, k)] * factor_[place(k, k)];
        inverse_effective_mass -= matrix[place(i, k)] * factor_[place(i, k)];
      }
      factor_[place(i, i)] = reciprocal_or_zero(usable_inverse_effective_mass(
          inverse_effective_mass, response, anchors_.least_linear_inverse_effective_mass(response)));
    });
  }

  /// K⁻¹ · `speed`, by substitution.
  [[nodiscard]] CAIRN_INLINE Vector impulse_for(const Vector& speed) const {
    auto x = std::bit_cast<std::array<L, size>>(speed);
    unrolled<size>([&](int i) CAIRN_INLINE_LAMBDA {
      for (int k = 0; k < i; ++k) x[i] -= factor_[place(i, k)] * x[k];
    });
    unrolled<size>([&](int from_end) CAIRN_INLINE_LAMBDA {
      const int i = size - 1 - from_end;
      x[i] = factor_[place(i, i)] * x[i];
      for (int k = i + 1; k < size; ++k) x[i] -= factor_[place(k, i)] * x[k];
    });
    return std::bit_cast<Vector>(x);
  }

  std::array<Vector, 2> arms_;
  Vector gap_;
  Vector impulse_;
  Vector step_impulse_;
  std::array<AngularOf<S, L>, 2>
      warm_start_correction_;  ///< The spins that the next warm start lacks, since the bodies have turned.
  L factor_[size * (size + 1) / 2];
  JointAnchors<S, L> anchors_;
};

}  // namespace cairn::wide
