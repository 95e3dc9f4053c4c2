// What every lane type offers, and the helpers written once over it.
//
// A lane type holds `width` floats and gives, in each lane, exactly the bits of the same operation on one float:
//   + - * / and negation; sqrt, abs, min, max; < <= > giving a Mask; select; has_flag
//   Mask: & | ! and bits(), with lane 0 lowest
//   load, store:             `width` floats in a row
//   load_rows, store_rows:   eight floats at `address(lane)` for each lane, transposed to or from eight Lanes
// Operators are hidden friends, so they never hide those of vectors.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <utility>

#include "base/basics.hpp"

namespace cairn {

/// Records that kernels gather are made of rows: structs of this many floats, as templates over the number type.
inline constexpr int row_floats = 8;

template <class Mask>
CAIRN_INLINE bool any(const Mask& mask) {
  return bits(mask) != 0;
}

/// Reads the row at `address(lane)` into each lane.
template <template <class> class Row, class L, class Address>
CAIRN_INLINE Row<L> gather(const Address& address) {
  static_assert(std::is_convertible_v<decltype(address(0)), const Row<float>*>);
  return std::bit_cast<Row<L>>(L::load_rows([&](int lane) { return reinterpret_cast<const float*>(address(lane)); }));
}

/// Writes each lane to the row at `address(lane)`.
template <template <class> class Row, class L, class Address>
CAIRN_INLINE void scatter(const Row<L>& row, const Address& address) {
  static_assert(std::is_convertible_v<decltype(address(0)), Row<float>*>);
  L::store_rows(std::bit_cast<std::array<L, row_floats>>(row),
                [&](int lane) { return reinterpret_cast<float*>(address(lane)); });
}

/// Calls `body(i)` for each i below `Count`, unrolled whatever the compiler's limits.
template <int Count, class Body>
CAIRN_INLINE void unrolled(const Body& body) {
  [&]<int... I>(std::integer_sequence<int, I...>)
      CAIRN_INLINE_LAMBDA { (body(I), ...); }(std::make_integer_sequence<int, Count>{});
}

}  // namespace cairn
