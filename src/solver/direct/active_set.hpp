// Solves bounded rows from a guess of which are within their bounds. Those have G = D, and give
//
//   (1 + Σ G J̃ᵀ J̃) y = Σ J̃ᵀ (λ̂ - λ),
//
// where λ̂ is offset - D Ċ for them, and the bound for the rest. Every wrong guess is then changed, and the system
// solved again: a primal-dual active set method. From the impulses of the last solve it mostly takes one round. But it
// can cycle, so after a few it leaves the problem to the interior point method. Where many bodies collide at once even
// that costs too much, so a step has a budget, and after it makes do with Gauss-Seidel.
//
// The bounds of friction stand still within a solve, which is repeated if the loads have changed.
#pragma once

#include "solver/direct/interior_point.hpp"

namespace cairn {

template <int N>
class ActiveSet {
 public:
  using Row = BoundedRow<N>;

  /// It guesses what Gauss-Seidel would make of each row.
  explicit ActiveSet(const BoundedRows<N>& rows) : system(rows) {
    for (Row& row : system.rows) {
      row.next = row.impulse;
      if (row.normals.size() > 0) row.low = -(row.high = grip_of(row));
      const double likely = row.impulse + min(row.own_mass / max(row.gain, 1e-300), 1.0) *
                                              (row.offset - row.gain * row.speed - row.impulse);
      row.is_free = row.low < likely && likely < row.high;
      if (!row.is_free) row.next = clamp(likely, row.low, row.high);
    }
  }

  void factorise() const {
    for (Row& row : system.rows) row.weight = row.is_free ? row.gain : 0;
    system.factorise();
  }

  [[nodiscard]] bool is_spent() const { return *system.budget <= 0; }

  /// The first solve.
  void solve() const {
    if (is_spent()) start_sweeps();
    solve_again();
    for (int pass = 1; pass < max_passes && follow_loads(pass); ++pass) solve_again();
  }

  /// After the offsets or the bounds have changed.
  void solve_again() const {
    if (!is_spent()) {
      if (pivot() || InteriorPoint<N>(system).solve()) return;
      *system.budget = 0;
      start_sweeps();
    }
    sweep();
    scale_back();
  }

  BoundedRows<N> system;

 private:
  static constexpr int max_rounds = 6;
  static constexpr int max_passes = 8;

  static constexpr int sweeps = 3;

  void start_sweeps() const {
    system.clear(system.motion);
    for (Row& row : system.rows) row.next = row.impulse;
    scale_back();
  }

  /// Keeps the share of all the impulses that leaves the least energy, which is never more than with none of them.
  /// Sweeps could not take back a warm start that repeats a blow, nor all that leant on friction that has let go.
  void scale_back() const {
    system.clear(system.spare);
    for (const Row& row : system.rows) row.push(system.spare, row.next);
    double work = 0;
    double size = 1e-300;
    for (const Row& row : system.rows) {
      if (row.gain == 0) continue;
      work += row.next * (row.next - row.wanted(system.motion)) / row.gain;
      size += row.next * (row.along(system.spare) + row.next / row.gain);
    }
    const double excess = clamp(work / size, 0.0, 1.0);
    for (Row& row : system.rows) {
      row.push(system.motion, -excess * row.next);
      row.next *= 1 - excess;
    }
  }

  /// Projected Gauss-Seidel, from the present impulses and motion.
  void sweep() const {
    for (int i = 0; i < sweeps; ++i) {
      for (Row& row : system.rows) {
        if (row.normals.size() > 0) row.low = -(row.high = grip_of(row));
        const double own = inner<N>(row.jacobian[0], row.jacobian[0]) + inner<N>(row.jacobian[1], row.jacobian[1]);
        const double next =
            clamp(row.next + (row.wanted(system.motion) - row.next) / (1 + row.gain * own), row.low, row.high);
        row.push(system.motion, next - std::exchange(row.next, next));
        row.is_free = row.low < next && next < row.high;
      }
    }
  }

  [[nodiscard]] double grip_of(const Row& row) const {
    double load = 0;
    for (Index i = row.normals.begin; i < row.normals.end; ++i) load += max(system.rows[i].next, 0.0);
    return row.friction * load;
  }

  /// Returns whether any bound of friction was so far out as to matter, and if so moves them. Friction that outlasted
  /// its load would be a rigid link, through which a heavy body could fling a light one. So after the first pass the
  /// bounds only fall, and in the end those that are still too great fall to nothing.
  [[nodiscard]] bool follow_loads(int pass) const {
    const auto is_stale = [&](const Row& row) {
      if (row.normals.size() == 0) return false;
      const double grip = grip_of(row);
      const double excess = abs(row.next) - grip;
      return (pass == 1 && !row.is_free ? abs(excess) : excess) >
             (pass == 1 ? 0.03 : 0.25) * grip + 10 * row.tolerance * row.own_mass;
    };
    if (std::ranges::none_of(system.rows, is_stale)) return false;
    for (Row& row : system.rows) {
      if (row.normals.size() == 0) continue;
      if (pass == 1) {
        row.high = grip_of(row);
      } else if (is_stale(row)) {
        row.high = pass < 4 ? grip_of(row) : 0;
      }
      row.low = -row.high;
      row.is_free = row.is_free && abs(row.next) < row.high;
    }
    return true;
  }

  /// Solves as if the guess were right.
  void solve_guess() const {
    factorise();
    system.clear(system.motion);
    for (Row& row : system.rows) {
      if (!row.is_free) row.next = row.next < 0.5 * (row.low + row.high) ? row.low : row.high;
      const double change = (row.is_free ? row.offset - row.gain * row.speed : row.next) - row.impulse;
      if (change != 0) row.push(system.motion, change);
    }
    system.matrix.solve(system.motion);
    for (Row& row : system.rows) {
      if (row.is_free) row.next = row.wanted(system.motion);
    }
  }

  /// Returns whether it has found the solution.
  [[nodiscard]] bool pivot() const {
    for (int round = 0; round < max_rounds; ++round) {
      solve_guess();
      if (std::ranges::none_of(system.rows, [&](const Row& row) { return is_wrong(row, 1); })) return true;
      for (Row& row : system.rows) {
        if (is_wrong(row, 0.01)) row.is_free = !row.is_free;
      }
    }
    return false;
  }

  /// Whether a free row is past a bound, or one that is held should leave its own, by a share of its tolerance.
  [[nodiscard]] bool is_wrong(const Row& row, double share) const {
    const double tolerance = share * row.tolerance;
    if (row.is_free) return max(row.low - row.next, row.next - row.high) > tolerance * row.own_mass;
    const double pull = row.wanted(system.motion) - row.next;
    return abs(pull) > tolerance * row.gain &&
           (pull > 0 ? row.high - row.next : row.next - row.low) > tolerance * row.own_mass;
  }
};

}  // namespace cairn
