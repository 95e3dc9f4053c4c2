// Turns constraints into the bounded rows of one system.
#pragma once

#include "solver/data/kernels.hpp"
#include "solver/direct/active_set.hpp"
#include "solver/direct/plan.hpp"

namespace cairn {

template <class Space>
inline constexpr int freedoms = Coordinates<Space>::distance;

/// S, with M⁻¹ = S Sᵀ. What is locked or infinitely heavy is zero in it.
template <class Space>
struct MassRoot {
  static constexpr int linear_count = Coordinates<Space>::linear_count;
  static constexpr int angular_count = Coordinates<Space>::angular_count;

  Column<linear_count> linear;
  Block<angular_count> angular;  ///< Its lower triangle.
  float inverse_mass;
  InertiaOf<Space, float> inverse_inertia;

  static MassRoot of(const InertiaRow<Space, float>& body) {
    MassRoot root{{}, {}, body.inverse_mass, body.inverse_inertia};
    for (int axis = 0; axis < linear_count; ++axis) {
      const bool is_locked = (static_cast<int>(body.flags[0]) & body_flag::lock_linear << axis) != 0;
      root.linear[axis] = is_locked ? 0 : sqrt(body.inverse_mass);
    }
    if constexpr (Space::dimensions == 2) {
      root.angular[0][0] = sqrt(body.inverse_inertia);
    } else {
      const Symmetric3<float>& w = body.inverse_inertia;
      Block<3>& s = root.angular = {{{w.xx}, {w.xy, w.yy}, {w.xz, w.yz, w.zz}}};
      for (int k = 0; k < 3; ++k) {
        const double whole = s[k][k];
        for (int i = k; i < 3; ++i) {
          for (int m = 0; m < k; ++m) s[i][k] -= s[i][m] * s[k][m];
        }
        // Anything less is the rounding of a zero.
        const double unit = s[k][k] > 3e-7 * whole && whole > 0 ? 1 / sqrt(s[k][k]) : 0;
        for (int i = k; i < 3; ++i) s[i][k] *= unit;
      }
    }
    return root;
  }

  /// J S
  [[nodiscard]] Column<freedoms<Space>> scaled(const typename Space::Vector& along,
                                               const typename Space::Angular& about) const {
    const auto turn = std::bit_cast<std::array<float, angular_count>>(about);
    Column<freedoms<Space>> row{};
    for (int i = 0; i < linear_count; ++i) row[i] = linear[i] * component(along, i);
    for (int i = 0; i < angular_count; ++i) {
      for (int k = 0; k <= i; ++k) row[linear_count + k] += turn[i] * angular[i][k];
    }
    return row;
  }

  /// Roughly.
  [[nodiscard]] double twice_energy(const Twist<Space, float>& velocity) const {
    return length_squared(velocity.linear) * reciprocal_or_zero(inverse_mass) +
           length_squared(velocity.angular) * angular_count * reciprocal_or_zero(trace(inverse_inertia));
  }

  /// V ← V + share S y
  void add_motion(Twist<Space, float>& velocity, double share, const Column<freedoms<Space>>& y) const {
    auto along = std::bit_cast<std::array<float, linear_count>>(velocity.linear);
    auto about = std::bit_cast<std::array<float, angular_count>>(velocity.angular);
    for (int i = 0; i < linear_count; ++i) along[i] = static_cast<float>(along[i] + share * linear[i] * y[i]);
    for (int i = 0; i < angular_count; ++i) {
      double sum = about[i];
      for (int k = 0; k <= i; ++k) sum += share * angular[i][k] * y[linear_count + k];
      about[i] = static_cast<float>(sum);
    }
    velocity = {std::bit_cast<typename Space::Vector>(along), std::bit_cast<typename Space::Angular>(about)};
  }
};

/// The most that any row of a system can have to move.
struct SystemSize {
  double mass = 0;
  double inertia = 0;
  double bodies = 0;
  double length = 0;
};

/// A rigid row's D, over its own two bodies' effective mass and over the mass of its system times the count of its
/// bodies. The second makes one solve reach through the longest chain. Greater ones would make rows that repeat each
/// other fight over rounding errors.
struct Rigidity {
  double over_own;
  double over_system;
};

template <class Space>
class RowWriter {
 public:
  using Row = BoundedRow<freedoms<Space>>;

  RowWriter(const GroupContext<Space>& context, const Twist<Space, float>* velocities, const MassRoot<Space>* roots,
            SystemSize size, Row* rows)
      : group(&context), velocities_(velocities), roots_(roots), size_(size), rows_(rows) {}

  /// The rows that follow are this link's. `numbers` are those of its bodies in the group.
  void begin(const DirectLink& link, const std::array<Index, 2>& numbers, std::array<bool, 2> moves = {true, true}) {
    const Twist<Space, float>& a = velocities_[numbers[0]];
    const Twist<Space, float>& b = velocities_[numbers[1]];
    velocity = {a.linear, a.angular, b.linear, b.angular};
    body_ = {moves[0] ? link.body[0] : none, moves[1] ? link.body[1] : none};
    block_ = moves[0] && moves[1] ? link.block : none;
  }

  /// A rigid row without bounds, which holds its speed at zero.
  [[nodiscard]] Row rigid(const JacobianRow<Space, float>& jacobian, Rigidity rigidity) const {
    constexpr double greatest_ratio = 1e11;  // Doubles then leave five digits.
    Row row{};
    row.body = body_;
    row.block = block_;
    // K as if no axis were locked, so that a row that lies almost along a lock cannot fling its body.
    double response = 0;
    const auto add_side = [&](int side, const auto& along, const auto& about) {
      if (body_[side] == none) return;
      const MassRoot<Space>& root = roots_[body_[side]];
      row.jacobian[side] = root.scaled(along, about);
      const double unlocked =
          root.inverse_mass * length_squared(along) + 0.01F * trace(root.inverse_inertia) * length_squared(about);
      response += max(inner<freedoms<Space>>(row.jacobian[side], row.jacobian[side]), unlocked);
    };
    add_side(0, jacobian.linear_a, jacobian.angular_a);
    add_side(1, jacobian.linear_b, jacobian.angular_b);
    const double own = response > 0 ? 1 / response : 0;
    const bool turns = jacobian.linear_b == typename Space::Vector{};
    row.gain = clamp(rigidity.over_system * size_.bodies * (turns ? size_.inertia : size_.mass),
                     rigidity.over_own * own, greatest_ratio * own);
    row.speed = speed_of(jacobian);
    row.low = -(row.high = largest_float);
    row.own_mass = own;
    row.tolerance =
        0.002 * (turns ? min(group->step->tolerances.meter / size_.length, 1.0) : group->step->tolerances.meter);
    return row;
  }

  /// Has a rigid row aim at a speed. Before the bodies move it `yields` to its impulse by 1 / D, so that constraints
  /// that cannot all hold do not wind up against each other.
  static void aim(Row& row, double speed, double impulse, bool yields) {
    row.impulse = impulse;
    row.offset = row.gain * speed + (yields ? 0 : impulse);
  }

  [[nodiscard]] const SystemSize& size() const { return size_; }
  Row& add(const Row& row) { return rows_[count++] = row; }

  const GroupContext<Space>* group;
  PairVelocity<Space, float> velocity;
  Index count = 0;

 private:
  /// In double, where rows that repeat each other agree.
  [[nodiscard]] double speed_of(const JacobianRow<Space, float>& jacobian) const {
    using Parts = std::array<float, 2 * freedoms<Space>>;
    const auto row = std::bit_cast<Parts>(jacobian);
    const auto parts = std::bit_cast<Parts>(velocity);
    double sum = 0;
    for (std::size_t i = 0; i < row.size(); ++i) sum += double{row[i]} * parts[i];
    return sum;
  }

  const Twist<Space, float>* velocities_;
  const MassRoot<Space>* roots_;
  SystemSize size_;
  Row* rows_;
  std::array<Index, 2> body_{};
  Index block_ = none;
};

}  // namespace cairn
