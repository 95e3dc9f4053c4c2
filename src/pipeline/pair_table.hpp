// The keys of the awake pairs, for steps in which many proxies search. It is derived, and may be dropped at any time.
#pragma once

#include <bit>

#include "base/array.hpp"
#include "base/platform.hpp"

namespace cairn {

/// Open addressing. No key is zero.
class PairTable {
 public:
  explicit PairTable(const Allocator& allocator) : keys_(allocator) {}

  [[nodiscard]] bool is_kept() const { return !keys_.empty(); }
  void drop() { keys_.clear(); }

  /// Starts an empty table, unless memory is short.
  void start(Index count) {
    size_ = 0;
    if (!keys_.assign(std::bit_ceil(std::uint64_t{5} * count / 2), 0)) drop();
  }

  void insert(std::uint64_t key) {
    if (std::uint64_t{8} * ++size_ > std::uint64_t{5} * keys_.size()) drop();
    if (is_kept()) keys_[find(key)] = key;
  }

  /// Later keys of its run move up, so that no search ends too soon.
  void erase(std::uint64_t key) {
    if (!is_kept()) return;
    --size_;
    Index hole = find(key);
    for (Index place = next(hole); keys_[place] != 0; place = next(place)) {
      if (((place - home(keys_[place])) & mask()) >= ((place - hole) & mask()))
        keys_[std::exchange(hole, place)] = keys_[place];
    }
    keys_[hole] = 0;
  }

  [[nodiscard]] bool contains(std::uint64_t key) const { return keys_[find(key)] != 0; }
  void prefetch_key(std::uint64_t key) const {
    if (is_kept()) prefetch(&keys_[home(key)]);
  }

 private:
  [[nodiscard]] Index mask() const { return keys_.size() - 1; }
  [[nodiscard]] Index next(Index place) const { return (place + 1) & mask(); }
  [[nodiscard]] Index home(std::uint64_t key) const {
    return static_cast<Index>(key * 0x9E3779B97F4A7C15 >> 32) & mask();
  }
  /// The key's place, or else the empty place where it belongs.
  [[nodiscard]] Index find(std::uint64_t key) const {
    Index place = home(key);
    while (keys_[place] != key && keys_[place] != 0) place = next(place);
    return place;
  }

  Array<std::uint64_t> keys_;
  Index size_ = 0;
};

}  // namespace cairn
