// Solves bounded rows by Mehrotra's predictor and corrector. It takes about a dozen factorisations whatever the
// problem, and makes no use of a good guess. With s a row's distance from a bound, it follows
//
//   r = Ċ' + (λ' - offset) / D = z_low - z_high,      s z = μ,
//
// as μ falls to zero. Newton's step for that has the gains G = 1 / (1 / D + Σ z / s).
#pragma once

#include "solver/direct/bounded_rows.hpp"

namespace cairn {

template <int N>
class InteriorPoint {
 public:
  using Row = BoundedRow<N>;

  explicit InteriorPoint(const BoundedRows<N>& system) : system_(system) {}

  /// The motion that the system has from an earlier attempt sets the scale at which it starts. Returns whether it
  /// has converged.
  [[nodiscard]] bool solve() {
    start();
    for (int round = 0; !weigh(); ++round) {
      if (round == max_rounds) return false;
      system_.factorise();
      const double gap = gap_after(0);
      const double reach = min(find_step(), 1.0);
      const double share = gap_after(reach) / max(gap, 1e-300);
      for_each_barrier([&](Row& row, auto& barrier, double way, double room) {
        barrier.target = share * share * share * gap - reach * way * row.change * speed_change(row, barrier, way, room);
      });
      advance(min(0.99 * find_step(), 1.0));
    }
    for (Row& row : system_.rows) row.is_free = row.weight > 0;
    for_each_barrier([&](Row& row, auto& barrier, double way, double room) {
      if (room > barrier.speed * row.own_mass) return;
      row.is_free = false;
      row.next = way > 0 ? row.low : row.high;
    });
    return true;
  }

 private:
  static constexpr int max_rounds = 40;
  /// Of each row's tolerance.
  static constexpr double precision = 0.05;

  static bool can_move(const Row& row) {
    return row.gain > 0 && row.high - row.low > 1e-6 * row.tolerance * row.own_mass;
  }

  /// `visit` gets the sign of λ' in s, and s.
  template <class Visit>
  CAIRN_INLINE void for_each_barrier(Row& row, Visit visit) const {
    for (const int side : {0, 1}) {
      const double way = 1 - 2 * side;
      if (row.barriers[side].speed > 0)
        visit(row, row.barriers[side], way, max(way * (row.next - (side == 0 ? row.low : row.high)), 1e-100));
    }
  }
  template <class Visit>
  CAIRN_INLINE void for_each_barrier(Visit visit) const {
    for (Row& row : system_.rows) for_each_barrier(row, visit);
  }

  [[nodiscard]] double residual(const Row& row) const { return (row.next - row.wanted(system_.motion)) / row.gain; }

  static double speed_change(const Row& row, const typename Row::Barrier& barrier, double way, double room) {
    return (barrier.target - barrier.speed * way * row.change) / room - barrier.speed;
  }

  /// Every s z starts at one energy, which is a little under the most that is at stake.
  void start() const {
    double energy = 0;
    for (Index body = system_.matrix.bodies.begin; body < system_.matrix.bodies.end; ++body)
      energy = max(energy, inner<N>(system_.motion[body], system_.motion[body]));
    for (const Row& row : system_.rows)
      energy = max(energy, row.tolerance * (abs(row.impulse) + row.tolerance * row.own_mass));
    energy *= 0.01;
    system_.clear(system_.motion);
    for (Row& row : system_.rows) {
      row.barriers = {};
      const double margin = min(sqrt(energy * row.own_mass), 0.5 * (row.high - row.low));
      row.next = can_move(row) ? min(max(row.impulse, row.low + margin), row.high - margin)
                               : clamp(row.offset, row.low, row.high);
      row.push(system_.motion, row.next - row.impulse);
      if (!can_move(row)) continue;
      if (row.low > -largest_float) row.barriers[0].speed = energy / max(row.next - row.low, margin);
      if (row.high < largest_float) row.barriers[1].speed = energy / max(row.high - row.next, margin);
    }
  }

  /// Sets the gains, and aims at μ = 0. Returns whether that has been reached.
  [[nodiscard]] bool weigh() const {
    bool solved = true;
    for (Row& row : system_.rows) {
      row.weight = 0;
      if (!can_move(row)) continue;
      const double tolerance = precision * row.tolerance;
      double compliance = 1 / row.gain;
      double unexplained = residual(row);
      for_each_barrier(row, [&](Row& /*row*/, auto& barrier, double way, double room) {
        compliance += barrier.speed / room;
        unexplained -= way * barrier.speed;
        barrier.target = 0;
        solved = solved && (barrier.speed < tolerance || room < tolerance * row.own_mass);
      });
      row.weight = 1 / compliance;
      solved = solved && abs(unexplained) < tolerance;
    }
    return solved;
  }

  /// Newton's step towards the targets. Returns how many times it could be taken before an s or a z reached zero.
  [[nodiscard]] double find_step() const {
    system_.clear(system_.spare);
    for (Row& row : system_.rows) {
      double speed = row.weight > 0 ? -residual(row) : 0;
      for_each_barrier(
          row, [&](Row& /*row*/, auto& barrier, double way, double room) { speed += way * barrier.target / room; });
      row.push(system_.spare, row.change = row.weight * speed);
    }
    system_.matrix.solve(system_.spare);
    for (Row& row : system_.rows) row.change -= row.weight * row.along(system_.spare);
    double fastest = 1e-9;
    for_each_barrier([&](Row& row, auto& barrier, double way, double room) {
      fastest = max(fastest, max(-way * row.change / room, -speed_change(row, barrier, way, room) / barrier.speed));
    });
    return 1 / fastest;
  }

  /// The mean of s z after that share of the step.
  [[nodiscard]] double gap_after(double share) const {
    double sum = 0;
    double count = 0;
    for_each_barrier([&](Row& row, auto& barrier, double way, double room) {
      sum += share > 0
                 ? (room + share * way * row.change) * (barrier.speed + share * speed_change(row, barrier, way, room))
                 : room * barrier.speed;
      ++count;
    });
    return sum / max(count, 1.0);
  }

  void advance(double share) const {
    for_each_barrier([&](Row& row, auto& barrier, double way, double room) {
      barrier.speed += share * speed_change(row, barrier, way, room);
    });
    for (Row& row : system_.rows) row.next += share * row.change;
    for (Index body = system_.matrix.bodies.begin; body < system_.matrix.bodies.end; ++body)
      add_times<N>(system_.motion[body], share, system_.spare[body]);
  }

  const BoundedRows<N>& system_;
};

}  // namespace cairn
