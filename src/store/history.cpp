// Checkpoints. Each has a slot, under which every table keeps what it needs to go back there.
#include <algorithm>

#include "store/store.hpp"

namespace cairn {

void Store::add(Table& table) {
  CAIRN_ASSERT(table_count_ < max_tables && serials_.empty());
  CAIRN_ASSERT(std::ranges::count(tables(), &table) == 0);
  tables_[table_count_++] = &table;
}

Index Store::find(Checkpoint checkpoint) const {
  const std::uint64_t* found = std::ranges::lower_bound(serials_, checkpoint.serial);
  const bool live = checkpoint.epoch == mark_ && found != serials_.end() && *found == checkpoint.serial;
  return live ? static_cast<Index>(found - serials_.begin()) : none;
}

std::span<const Index> Store::slots_since(Checkpoint checkpoint) const {
  return slots_.span().subspan(std::min(find(checkpoint), slots_.size()));
}

Result<Checkpoint> Store::take_checkpoint() {
  const Index slot = idle_slots_.empty() ? slots_.size() : idle_slots_.back();
  if (!serials_.reserve_more(1) || !slots_.reserve_more(1) || !idle_slots_.reserve(slots_.size() + 1))
    return out_of_memory;
  for (Table* table : tables()) {
    if (!table->reserve_checkpoint(slot)) return out_of_memory;
  }
  for (Table* table : tables()) table->take_checkpoint(slot, newest_slot());
  if (!idle_slots_.empty()) idle_slots_.pop();
  freed_slots_ = std::min(freed_slots_, idle_slots_.size());
  slots_.push(slot);
  return Checkpoint{serials_.push(next_serial++), mark_};
}

Status Store::release(Checkpoint checkpoint) {
  const Index place = find(checkpoint);
  if (place == none) return stale_checkpoint;
  for (Table* table : tables()) {
    if (place > 0 && !table->reserve_merge(slots_.span().subspan(place - 1, 2))) return out_of_memory;
  }
  if (place > 0) ++rewrite_count_;
  const Index slot = idle_slots_.push(slots_[place]);
  std::copy(slots_.begin() + place + 1, slots_.end(), slots_.begin() + place);
  std::copy(serials_.begin() + place + 1, serials_.end(), serials_.begin() + place);
  slots_.pop();
  serials_.pop();
  for (Table* table : tables()) table->release(slot, place > 0 ? slots_[place - 1] : none, newest_slot());

  if (slots_.empty()) {
    for (Table* table : tables()) table->free_slot(none);
    idle_slots_.clear();
    freed_slots_ = 0;
  }
  // A ring takes its memory back at the next checkpoint. Any more than that is returned.
  for (; idle_slots_.size() - freed_slots_ > slots_.size(); ++freed_slots_) {
    for (Table* table : tables()) table->free_slot(idle_slots_[freed_slots_]);
  }
  return {};
}

Status Store::reserve_restore(Checkpoint checkpoint) {
  restoring_ = find(checkpoint);
  if (restoring_ == none) return stale_checkpoint;
  for (Table* table : tables()) {
    if (const Status status = table->reserve_restore(slots_.span().subspan(restoring_)); !status.ok()) return status;
  }
  return {};
}

void Store::restore() {
  CAIRN_ASSERT(restoring_ < slots_.size());
  ++rewrite_count_;
  for (Table* table : tables()) table->restore();
  for (; slots_.size() > restoring_ + 1; slots_.pop()) idle_slots_.push(slots_.back());
  serials_.truncate(slots_.size());
}

void Store::end_restore() {
  for (Table* table : tables()) table->end_restore();
  restoring_ = none;
}

std::size_t Store::bytes_of(Checkpoint checkpoint) const {
  const Index slot = slots_[find(checkpoint)];
  std::size_t bytes = 0;
  for (const Table* table : tables()) bytes += table->bytes_in(slot);
  return bytes;
}

bool Store::trim_after_peak(Index awake) {
  // Below this there is too little to give back, and an eighth leaves room to wake again without growing at once.
  constexpr Index least_peak = 256;
  constexpr Index shrinkage = 8;
  awake_peak_ = std::max(awake_peak_, awake);
  if (awake_peak_ < least_peak || awake >= awake_peak_ / shrinkage) return false;
  awake_peak_ = awake;
  for (Table* table : tables()) table->trim();
  return true;
}

}  // namespace cairn
