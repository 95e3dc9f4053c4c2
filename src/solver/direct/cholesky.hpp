// The sparse Cholesky factorisation H = L Lᵀ of one system, in blocks of N by N for bodies of N degrees of freedom.
// H is at least the identity, so no pivot is under one, however its constraints repeat each other.
#pragma once

#include "math/lanes/lanes.hpp"
#include "math/scalar.hpp"
#include "solver/direct/pattern.hpp"

namespace cairn {

template <int N>
using Column = std::array<double, N>;
/// By rows.
template <int N>
using Block = std::array<Column<N>, N>;

template <int N>
CAIRN_INLINE double inner(const Column<N>& a, const Column<N>& b) {
  double sum = a[0] * b[0];
  unrolled<N - 1>([&](int i) CAIRN_INLINE_LAMBDA { sum += a[i + 1] * b[i + 1]; });
  return sum;
}

template <int N>
CAIRN_INLINE void add_times(Column<N>& to, double amount, const Column<N>& unit) {
  unrolled<N>([&](int i) CAIRN_INLINE_LAMBDA { to[i] += amount * unit[i]; });
}

/// A view of arrays that go by the pattern's numbers. Only the lower triangles of the diagonal blocks count.
template <int N>
struct Cholesky {
  const Pattern* pattern;
  Range bodies;
  Block<N>* diagonal;
  Block<N>* below;

  [[nodiscard]] Range blocks() const {
    return {pattern->columns[bodies.begin].begin, pattern->columns[bodies.end - 1].end};
  }

  void set_identity() const {
    for (Index body = bodies.begin; body < bodies.end; ++body) {
      diagonal[body] = {};
      for (int i = 0; i < N; ++i) diagonal[body][i][i] = 1;
    }
    std::fill(below + blocks().begin, below + blocks().end, Block<N>{});
  }

  /// Adds `gain` Jᵀ J, for a row J that has a part for each of two bodies. One of them may be `none`.
  void add_row(const std::array<Index, 2>& body, Index block, const std::array<Column<N>, 2>& parts,
               double gain) const {
    for (const int side : {0, 1}) {
      if (body[side] == none) continue;
      const Column<N> part = parts[side];
      for (int i = 0; i < N; ++i) {
        const double amount = gain * part[i];
        for (int k = 0; k <= i; ++k) diagonal[body[side]][i][k] += amount * part[k];
      }
    }
    if (block == none) return;
    const int later = body[1] > body[0] ? 1 : 0;
    const Column<N> earlier = parts[1 - later];
    for (int i = 0; i < N; ++i) add_times<N>(below[block][i], gain * parts[later][i], earlier);
  }

  /// Leaves the reciprocals of L's diagonal in its place.
  void factorise() const {
    for (Index body = bodies.begin; body < bodies.end; ++body) {
      Block<N>& pivot = diagonal[body];
      for (int i = 0; i < N; ++i) {
        divide(pivot[i], pivot, i);
        double rest = pivot[i][i];
        for (int k = 0; k < i; ++k) rest -= square(pivot[i][k]);
        pivot[i][i] = rest > 1 ? 1 / sqrt(rest) : 1;
      }
      const Range column = pattern->columns[body];
      for (Index block = column.begin; block < column.end; ++block) {
        for (Column<N>& row : below[block]) divide(row, pivot, N);
      }
      for (Index block = column.begin; block < column.end; ++block) update(block, column.end);
    }
  }

  /// x ← L⁻¹ x, for one body and those that it reaches.
  void substitute_forward(Column<N>* x, Index body) const {
    divide(x[body], diagonal[body], N);
    const Range column = pattern->columns[body];
    for (Index block = column.begin; block < column.end; ++block) {
      for (int i = 0; i < N; ++i) x[pattern->blocks[block]][i] -= inner<N>(below[block][i], x[body]);
    }
  }

  /// x ← H⁻¹ x
  void solve(Column<N>* x) const {
    for (Index body = bodies.begin; body < bodies.end; ++body) substitute_forward(x, body);
    for (Index body = bodies.end; body-- > bodies.begin;) {
      Column<N> own = x[body];
      const Range column = pattern->columns[body];
      for (Index block = column.begin; block < column.end; ++block) {
        for (int i = 0; i < N; ++i) add_times<N>(own, -x[pattern->blocks[block]][i], below[block][i]);
      }
      for (int i = N - 1; i >= 0; --i) {
        own[i] *= diagonal[body][i][i];
        for (int k = 0; k < i; ++k) own[k] -= own[i] * diagonal[body][i][k];
      }
      x[body] = own;
    }
  }

 private:
  /// The first `count` numbers of x ← L⁻¹ x, for one block of the diagonal.
  static CAIRN_INLINE void divide(Column<N>& x, const Block<N>& pivot, int count) {
    for (int i = 0; i < count; ++i) {
      double rest = x[i];
      for (int k = 0; k < i; ++k) rest -= x[k] * pivot[i][k];
      x[i] = rest * pivot[i][i];
    }
  }

  /// Takes this block's products with the rest of its column from the column of the body that it has come to.
  void update(Index block, Index column_end) const {
    const Index body = pattern->blocks[block];
    const Block<N> own = below[block];
    for (int i = 0; i < N; ++i) {
      for (int k = 0; k <= i; ++k) diagonal[body][i][k] -= inner<N>(own[i], own[k]);
    }
    Index target = pattern->columns[body].begin;
    for (Index later = block + 1; later < column_end; ++later) {
      while (pattern->blocks[target] != pattern->blocks[later]) ++target;
      CAIRN_ASSERT(target < pattern->columns[body].end);
      for (int i = 0; i < N; ++i) {
        const Column<N> row = below[later][i];
        for (int k = 0; k < N; ++k) below[target][i][k] -= inner<N>(row, own[k]);
      }
    }
  }
};

}  // namespace cairn
