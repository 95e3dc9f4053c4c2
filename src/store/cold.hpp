// Cold state: records that change rarely. A checkpoint copies nothing, but starts a journal, into which `Pool::edit`
// saves each record at its first change.
#pragma once

#include "base/links.hpp"
#include "store/table.hpp"

namespace cairn {

inline constexpr Status history_lost{ErrorCode::out_of_memory, "memory ran out for the history since this checkpoint"};

template <class Record, class Storage = Pool<Record>>
class Cold : public Storage, public Table {
 public:
  using Change = typename Journal<Record>::Entry;

  template <class... More>
  explicit Cold(const Allocator& allocator, More&&... more)
      : Storage(allocator, std::forward<More>(more)...),
        allocator_(&allocator),
        journals_(allocator),
        undone_(allocator) {}
  virtual ~Cold() = default;

  /// While a restore is being prepared: visits what each record that it will rewind once was, perhaps several times.
  template <class Visit>
  void for_each_change(Visit visit) const {
    for (const Index slot : restoring_) {
      for (const Change& change : journals_[slot].entries) visit(change);
    }
  }

  /// What records were at the checkpoint in this slot, if they changed before the next.
  [[nodiscard]] const Journal<Record>& journal(Index slot) const { return journals_[slot]; }

  /// The most records that it will rewind.
  [[nodiscard]] std::uint64_t change_count() const { return total_of(restoring_); }

  /// After the rewind: the records of the future that it took back.
  [[nodiscard]] std::span<const Change> undone() const { return undone_.entries.span(); }

  bool reserve_checkpoint(Index slot) override {
    if (slot < journals_.size()) return true;
    // The journals may move.
    const Index newest = newest_;
    follow(none);
    const bool grown = journals_.try_push(Journal<Record>(*allocator_));
    follow(newest);
    return grown;
  }

  void take_checkpoint(Index slot, Index previous) override {
    CAIRN_ASSERT(previous == newest_ && journals_[slot].entries.empty());
    if (previous != none) journals_[slot].entries.match_small_room(journals_[previous].entries);
    follow(slot);
  }

  bool reserve_merge(std::span<const Index> slots) override {
    return journals_[slots[0]].entries.reserve(total_of(slots));
  }

  void release(Index slot, Index previous, Index newest) override {
    if (previous != none) {
      follow(previous);
      this->absorb(journals_[slot]);
    }
    follow(newest);
    journals_[slot].entries.trim();
    journals_[slot].clear();
  }

  void free_slot(Index slot) override {
    CAIRN_ASSERT(slot == none ? newest_ == none : slot != newest_);
    if (slot == none) {
      journals_.clear();
      journals_.trim();
    }
    (slot == none ? undone_ : journals_[slot]) = Journal<Record>(*allocator_);
  }

  [[nodiscard]] std::size_t bytes_in(Index slot) const override { return journals_[slot].entries.bytes_held(); }

  Status reserve_restore(std::span<const Index> slots) override {
    restoring_ = slots;
    for (const Index slot : slots) {
      if (!journals_[slot].complete) return history_lost;
    }
    return reserve_merge(slots) ? Status{} : out_of_memory;
  }

  void restore() override {
    const Index target = restoring_[0];
    follow(target);
    for (const Index later : restoring_.subspan(1)) this->absorb(journals_[later]);
    this->rewind();
    follow(none);
    std::swap(journals_[target], undone_);
    follow(target);
  }

  void end_restore() override { undone_.clear(); }

 private:
  /// Sends changes to the journal in this slot, or nowhere.
  void follow(Index slot) {
    if (std::exchange(newest_, slot) != slot) this->journal_into(slot == none ? nullptr : &journals_[slot]);
  }

  [[nodiscard]] std::uint64_t total_of(std::span<const Index> slots) const {
    std::uint64_t total = 0;
    for (const Index slot : slots) total += journals_[slot].entries.size();
    return total;
  }

  const Allocator* allocator_;
  Array<Journal<Record>> journals_;  ///< Each runs up to the next checkpoint.
  Journal<Record> undone_;
  Index newest_ = none;
  std::span<const Index> restoring_;
};

template <class Record, class Node>
using ColdGraph = Cold<Record, Graph<Record, Node>>;

/// The generation for the record that the pool adds next. Zero is left to default handles.
template <class Record>
std::uint32_t next_generation(const Pool<Record>& pool, Zone zone) {
  return std::max<std::uint32_t>(pool[pool.next_index(zone)].generation + 1, 1);
}

template <class Record>
void remove_keeping_generation(Pool<Record>& pool, Index id) {
  Record remains;
  remains.generation = pool[id].generation;
  pool.remove(id, std::move(remains));
}

/// Gives a table whose records go by the indices of `index` a slot for each of those.
template <class Record, class IndexRecord>
[[nodiscard]] bool reserve_beside(Pool<Record>& table, const Pool<IndexRecord>& index, Zone zone) {
  return table.reserve_more(index.limit(zone) - table.size(zone), zone);
}

}  // namespace cairn
