// Hot state: what is awake, in dense arrays of plain data. A checkpoint copies it whole.
#pragma once

#include "store/table.hpp"

namespace cairn {

template <class T>
class Hot : public Array<T>, public Table {
 public:
  explicit Hot(const Allocator& allocator) : Array<T>(allocator), allocator_(&allocator), copies_(allocator) {}
  virtual ~Hot() = default;

  /// The items at the checkpoint in this slot.
  [[nodiscard]] std::span<const T> items_at(Index slot) const { return copies_[slot].span(); }
  /// While a restore is being prepared: the items that it will bring back.
  [[nodiscard]] std::span<const T> restored_items() const { return items_at(restoring_); }

  /// The last item takes its place.
  void swap_remove(Index i) {
    (*this)[i] = this->back();
    this->pop();
  }

  bool reserve_checkpoint(Index slot) override {
    if (slot == copies_.size() && !copies_.try_push(Array<T>(*allocator_))) return false;
    return copies_[slot].reserve(this->size());
  }

  /// What one checkpoint of a ring needed for a rare event goes round to all, so that none allocates for it later.
  void take_checkpoint(Index slot, Index previous) override {
    copies_[slot].copy_from(this->span());
    copies_[slot].trim();
    if (previous != none) copies_[slot].match_small_room(copies_[previous]);
  }

  void free_slot(Index slot) override {
    if (slot == none) {
      copies_.clear();
      copies_.trim();
    } else {
      copies_[slot] = Array<T>(*allocator_);
    }
  }

  [[nodiscard]] std::size_t bytes_in(Index slot) const override { return copies_[slot].bytes_held(); }

  Status reserve_restore(std::span<const Index> slots) override {
    restoring_ = slots[0];
    return this->reserve(restored_items().size()) ? Status{} : out_of_memory;
  }

  void restore() override { this->copy_from(restored_items()); }

  void trim() override { Array<T>::trim(); }

 private:
  const Allocator* allocator_;
  Array<Array<T>> copies_;
  Index restoring_ = none;
};

/// A single record of plain data.
template <class T>
class HotValue : public T, public Table {
 public:
  explicit HotValue(const Allocator& allocator) : copies_(allocator) {}
  virtual ~HotValue() = default;

  bool reserve_checkpoint(Index slot) override { return slot < copies_.size() || copies_.try_push({}); }
  void take_checkpoint(Index slot, Index /*previous*/) override { copies_[slot] = *this; }

  void free_slot(Index slot) override {
    if (slot != none) return;
    copies_.clear();
    copies_.trim();
  }

  Status reserve_restore(std::span<const Index> slots) override {
    restoring_ = slots[0];
    return {};
  }

  void restore() override { static_cast<T&>(*this) = copies_[restoring_]; }

 private:
  Array<T> copies_;
  Index restoring_ = none;
};

/// Events of one kind. A game sees those that the last step published, and those of later edits wait for the next.
template <class Event>
struct Events {
  explicit Events(const Allocator& allocator) : pending(allocator), published(allocator) {}

  /// Makes room to publish, and for the step to raise `more`.
  [[nodiscard]] bool reserve(std::uint64_t more = 0) { return published.reserve(pending.size() + more); }

  void publish() {
    published.copy_from(pending.span());
    pending.clear();
  }

  Hot<Event> pending;
  Hot<Event> published;
};

}  // namespace cairn
