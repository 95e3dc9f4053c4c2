// Sorting. The order of ties differs between platforms, so nothing may depend on it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <utility>

#include "base/array.hpp"

namespace cairn {

/// On the web by the C library, as a copy for each of some thirty kinds of item would add kilobytes to the download.
template <class Items, class Less = std::ranges::less, class Key = std::identity>
void sort_items(Items&& items, Less less = {}, Key key = {}) {
#if defined(__wasm__)
  using Item = std::ranges::range_value_t<Items>;
  auto precedes = [&](const void* a, const void* b) {
    return std::invoke(less, std::invoke(key, *static_cast<const Item*>(a)),
                       std::invoke(key, *static_cast<const Item*>(b)));
  };
  const auto compare = [](const void* a, const void* b, void* order) {
    const auto& test = *static_cast<decltype(precedes)*>(order);
    return test(a, b) ? -1 : int{test(b, a)};
  };
  qsort_r(std::ranges::data(items), std::ranges::size(items), sizeof(Item), compare, &precedes);
#else
  std::ranges::sort(items, less, key);
#endif
}

/// For whole numbers, of which a busy step has thousands. By radix, a byte at a time, in the array's own spare room.
/// Bytes on which all agree cost nothing.
template <std::unsigned_integral T>
void sort_numbers(Array<T>& items) {
  constexpr Index least_for_radix = 256;
  const Index count = items.size();
  if (std::ranges::is_sorted(items)) return;
  if (count < least_for_radix || !items.resize(std::uint64_t{2} * count)) {
    sort_items(items);
    return;
  }
  std::span<T> from = items.span().first(count);
  std::span<T> to = items.span().last(count);
  T varying = 0;
  for (const T item : from) varying |= item ^ from[0];
  for (unsigned shift = 0; shift < 8 * sizeof(T); shift += 8) {
    if ((varying >> shift & 255U) == 0) continue;
    std::array<Index, 256> places{};
    for (const T item : from) ++places[item >> shift & 255U];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), Index{0});
    for (const T item : from) to[places[item >> shift & 255U]++] = item;
    std::swap(from, to);
  }
  if (from.data() != items.data()) std::ranges::copy(from, items.begin());
  items.truncate(count);
}

template <std::unsigned_integral T>
void sort_unique(Array<T>& items) {
  sort_numbers(items);
  items.truncate(static_cast<Index>(std::ranges::unique(items).begin() - items.begin()));
}

}  // namespace cairn
