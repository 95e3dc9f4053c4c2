// Numbers keys from zero, in the order in which they first come.
#pragma once

#include "base/array.hpp"

namespace cairn {

class Numbering {
 public:
  explicit Numbering(const Allocator& allocator) : allocator_(&allocator), slots_(allocator) {}

  [[nodiscard]] Index count() const { return count_; }

  /// A new key gets the number `count()`. Gives `none` without memory.
  [[nodiscard]] CAIRN_NOINLINE Index number_of(std::uint64_t key) {
    if (count_ >= slots_.size() / 2 && !grow()) return none;
    Slot& slot = slots_[place_of(key)];
    if (slot.number == none) slot = {key, count_++};
    return slot.number;
  }

  /// Gives `none` for a key that has not come.
  [[nodiscard]] Index find(std::uint64_t key) const { return count_ == 0 ? none : slots_[place_of(key)].number; }

  void clear() {
    slots_.clear();
    count_ = 0;
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    Index number = none;
  };

  [[nodiscard]] Index place_of(std::uint64_t key) const {
    for (auto i = static_cast<Index>(key * 0x9E3779B97F4A7C15 >> 32);; ++i) {
      const Index place = i & (slots_.size() - 1);
      if (slots_[place].number == none || slots_[place].key == key) return place;
    }
  }

  bool grow() {
    Array<Slot> other(*allocator_);
    if (!other.assign(std::max<std::uint64_t>(16, std::uint64_t{2} * slots_.size()), {})) return false;
    other.swap(slots_);
    for (const Slot& slot : other) {
      if (slot.number != none) slots_[place_of(slot.key)] = slot;
    }
    return true;
  }

  const Allocator* allocator_;
  Array<Slot> slots_;
  Index count_ = 0;
};

}  // namespace cairn
