// A cold table as it was at a checkpoint, read from its journals without a restore. Records outside rollback have no
// past, and are read as they are now.
#pragma once

#include "base/numbering.hpp"
#include "store/cold.hpp"

namespace cairn {

/// Where in the journals each record that has changed first appears. They are numbered in that order.
class ChangedRecords {
 public:
  explicit ChangedRecords(const Allocator& allocator) : numbers_(allocator), places_(allocator) {}

  [[nodiscard]] Index count() const { return places_.size(); }
  [[nodiscard]] Index index_of(Index number) const { return places_[number].index; }
  /// It is `none` for a record that has not changed.
  [[nodiscard]] Index number_of(Index index) const { return numbers_.find(index); }

 protected:
  struct Place {
    Index index;
    Index slot;
    Index entry;
  };

  [[nodiscard]] CAIRN_NOINLINE bool note(const Place& place) {
    if (zone_of(place.index) == Zone::high) return true;
    const Index number = places_.reserve_more(1) ? numbers_.number_of(place.index) : none;
    if (number == places_.size()) places_.push(place);
    return number != none;
  }

  [[nodiscard]] const Place* place_of(Index index) const {
    const Index number = numbers_.find(index);
    return number == none ? nullptr : &places_[number];
  }

 private:
  Numbering numbers_;
  Array<Place> places_;
};

/// It lasts while the checkpoint is live and the store's `rewrite_count` stays the same.
template <class Record>
class PastTable : public ChangedRecords {
 public:
  PastTable(const Cold<Record>& table, const Allocator& allocator) : ChangedRecords(allocator), table_(&table) {}

  /// Reads what the journals have gained. If that is nothing it writes nothing, so others may be reading meanwhile.
  [[nodiscard]] Status catch_up(std::span<const Index> slots) {
    for (;; ++journals_read_, entries_read_ = 0) {
      const Index slot = slots[journals_read_];
      const Journal<Record>& journal = table_->journal(slot);
      if (!journal.complete) return history_lost;
      for (; entries_read_ < journal.entries.size(); ++entries_read_) {
        if (!note({journal.entries[entries_read_].index, slot, entries_read_})) return out_of_memory;
      }
      if (journals_read_ + 1 == slots.size()) return {};
    }
  }

  [[nodiscard]] bool contains(Index i) const {
    const Place* place = place_of(i);
    return place == nullptr ? table_->contains(i) : table_->journal(place->slot).entries[place->entry].present;
  }

  const Record& operator[](Index i) const {
    const Place* place = place_of(i);
    return place == nullptr ? (*table_)[i] : table_->journal(place->slot).entries[place->entry].record;
  }

 private:
  const Cold<Record>* table_;
  Index journals_read_ = 0;
  Index entries_read_ = 0;  ///< Of the next.
};

}  // namespace cairn
