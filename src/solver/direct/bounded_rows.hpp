// The problem that the direct solver poses. Each row gives an impulse that falls as its speed rises:
//
//   λ' = clamp(offset - D Ċ', low, high).
//
// A spring has its own D. A rigid row has one far above any mass that it moves, which makes each solve a step of an
// augmented Lagrangian method. With M⁻¹ = S Sᵀ, J̃ = J S and ΔV = S y, the motion is y = Σ J̃ᵀ (λ' - λ). This is a convex
// quadratic program, and each way to solve it comes down to systems in 1 + Σ G J̃ᵀ J̃, for some gains G.
#pragma once

#include "solver/direct/cholesky.hpp"

namespace cairn {

template <int N>
struct BoundedRow {
  std::array<Column<N>, 2> jacobian;  ///< J̃
  std::array<Index, 2> body;
  Index block;
  double gain;  ///< D
  double offset;
  double low;
  double high;
  double speed;      ///< Ċ
  double impulse;    ///< λ
  double closing;    ///< The further speed that would correct its position.
  double own_mass;   ///< The effective mass of its two bodies alone.
  double tolerance;  ///< A speed too small to solve again for.
  /// For friction: its bounds are this coefficient times the sum of those rows' impulses.
  Range normals;
  double friction;

  // Found by the solve.
  double next;    ///< λ'
  double plain;   ///< λ' before positions were corrected.
  double weight;  ///< G
  bool is_free;   ///< It is within its bounds.

  /// For the interior point method, at each bound.
  struct Barrier {
    double speed;   ///< z, by which the row is pressed against the bound. Zero if there is none.
    double target;  ///< For z times the distance from the bound.
  };
  std::array<Barrier, 2> barriers;
  double change;  ///< Of λ', in one of its steps.

  [[nodiscard]] double along(const Column<N>* motion) const {
    double sum = 0;
    for (const int side : {0, 1}) {
      if (body[side] != none) sum += inner<N>(jacobian[side], motion[body[side]]);
    }
    return sum;
  }

  void push(Column<N>* motion, double amount) const {
    for (const int side : {0, 1}) {
      if (body[side] != none) add_times<N>(motion[body[side]], amount, jacobian[side]);
    }
  }

  /// What it would give without its bounds.
  [[nodiscard]] double wanted(const Column<N>* motion) const { return offset - gain * (speed + along(motion)); }
};

/// A view of one system's arrays.
template <int N>
struct BoundedRows {
  Cholesky<N> matrix;
  std::span<BoundedRow<N>> rows;
  double* factored;   ///< The weight with which each row is in the factor.
  Column<N>* motion;  ///< y
  Column<N>* spare;   ///< As long as y.
  int* budget;        ///< How many more factorisations the step can afford.

  /// The last factor is kept if it has the same weights.
  void factorise() const {
    bool changed = rows.empty();
    for (std::size_t i = 0; i < rows.size(); ++i)
      changed = std::exchange(factored[i], rows[i].weight) != rows[i].weight || changed;
    if (!changed) return;
    --*budget;
    matrix.set_identity();
    for (const BoundedRow<N>& row : rows) {
      if (row.weight > 0) matrix.add_row(row.body, row.block, row.jacobian, row.weight);
    }
    matrix.factorise();
  }

  void clear(Column<N>* vector) const {
    std::fill(vector + matrix.bodies.begin, vector + matrix.bodies.end, Column<N>{});
  }

  /// The row's inverse effective mass while the other rows of the factor hold. With its own it is K / (1 + G K).
  [[nodiscard]] double inverse_effective_mass(const BoundedRow<N>& row) const {
    clear(spare);
    row.push(spare, 1);
    double with_own = 0;
    for (Index body = min(row.body[0], row.body[1]); body != none;) {
      matrix.substitute_forward(spare, body);
      with_own += inner<N>(spare[body], spare[body]);
      const Range column = matrix.pattern->columns[body];
      body = column.size() > 0 ? matrix.pattern->blocks[column.begin] : none;
    }
    return with_own / max(1 - row.weight * with_own, 1e-14);
  }
};

}  // namespace cairn
