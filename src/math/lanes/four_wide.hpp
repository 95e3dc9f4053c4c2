// The rows of any lane type that is four wide and can `transpose` the 4×4 block of four of its values.
#pragma once

#include "math/lanes/lanes.hpp"

namespace cairn {

template <class L, class Address>
CAIRN_INLINE std::array<L, row_floats> load_rows_by_fours(const Address& address) {
  std::array<L, row_floats> rows;
  unrolled<4>([&](int i) CAIRN_INLINE_LAMBDA {
    const float* from = address(i);
    rows[i] = L::load(from);
    rows[i + 4] = L::load(from + 4);
  });
  L::transpose(rows[0], rows[1], rows[2], rows[3]);
  L::transpose(rows[4], rows[5], rows[6], rows[7]);
  return rows;
}

template <class L, class Address>
CAIRN_INLINE void store_rows_by_fours(std::array<L, row_floats> rows, const Address& address) {
  L::transpose(rows[0], rows[1], rows[2], rows[3]);
  L::transpose(rows[4], rows[5], rows[6], rows[7]);
  unrolled<4>([&](int i) CAIRN_INLINE_LAMBDA {
    float* to = address(i);
    rows[i].store(to);
    rows[i + 4].store(to + 4);
  });
}

}  // namespace cairn
