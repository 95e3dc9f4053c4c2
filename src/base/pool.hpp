// Cold records, addressed by index. They never move, and the lowest free index is used first.
//
// `edit` is the one way to change a record. It saves the old one in the journal at its first change, and notes that
// its digest is out of date, so that rollback and hashing cost what changed and not what exists.
#pragma once

#include <array>
#include <memory>

#include "base/bit_set.hpp"

namespace cairn {

/// A pool has two ranges of indices, so that what is added to one never changes the indices that the other gives.
enum class Zone : std::uint8_t { low, high };

inline constexpr std::array zones{Zone::low, Zone::high};
inline constexpr Index zone_size = Index{1} << 30;

constexpr Zone zone_of(Index i) { return i < zone_size ? Zone::low : Zone::high; }
constexpr Index first_index(Zone zone) { return zone == Zone::low ? 0 : zone_size; }

/// Records as they were before their first change since some moment.
template <class Record>
struct Journal {
  struct Entry {
    Index index;
    bool present;
    Record record;
  };

  explicit Journal(const Allocator& allocator) : entries(allocator) {}

  void clear() {
    entries.clear();
    complete = true;
  }

  Array<Entry> entries;
  bool complete = true;  ///< False once memory ran out for an entry.
};

/// False for records that are hashed as part of others, which saves the room for their own digests.
template <class Record>
inline constexpr bool has_digests = true;

template <class Record>
class Pool {
 public:
  CAIRN_NOINLINE explicit Pool(const Allocator& allocator)
      : allocator_(&allocator), parts_{Part(allocator), Part(allocator)} {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  CAIRN_NOINLINE ~Pool() {
    for (const Part& part : parts_) {
      for (Chunk* chunk : part.chunks) {
        std::destroy_at(chunk);
        release(*allocator_, chunk, sizeof(Chunk));
      }
    }
  }

  [[nodiscard]] Index size() const { return parts_[0].size + parts_[1].size; }
  [[nodiscard]] Index size(Zone zone) const { return part(zone).size; }
  /// How many slots the zone has, free ones included.
  [[nodiscard]] Index limit(Zone zone = Zone::low) const { return part(zone).chunks.size() * chunk_size; }
  [[nodiscard]] bool has_slot(Index i) const { return i - first_index(zone_of(i)) < limit(zone_of(i)); }
  [[nodiscard]] bool contains(Index i) const { return has_slot(i) && !part_of(i).free.contains(i % zone_size); }

  CAIRN_INLINE const Record& operator[](Index i) const { return chunk_of(i).records[i % chunk_size]; }

  Record& edit(Index i) {
    part_of(i).undigested.insert(i % zone_size);
    if (journal_ != nullptr && !is_journaled(i)) save(i);
    return chunk_of(i).records[i % chunk_size];
  }

  /// Makes room for `count` calls of `add`.
  [[nodiscard]] bool reserve_more(std::uint64_t count, Zone zone = Zone::low) {
    if (part(zone).size + count > zone_size) return false;
    while (part(zone).size + count > limit(zone)) {
      if (!grow(zone)) return false;
    }
    return true;
  }

  /// The index that `add` gives next, once there is room.
  [[nodiscard]] Index next_index(Zone zone = Zone::low) const { return first_index(zone) + part(zone).free.lowest(); }

  Index add(Record record, Zone zone = Zone::low) {
    CAIRN_ASSERT(part(zone).size < limit(zone));
    const Index i = next_index(zone);
    put(i, true, std::move(record));
    return i;
  }

  /// `remains` stays in the free slot, to carry what outlives a record, such as its generation.
  void remove(Index i, Record remains = {}) {
    CAIRN_ASSERT(contains(i));
    put(i, false, std::move(remains));
  }

  /// Fills a slot, whatever it held.
  CAIRN_NOINLINE void put(Index i, bool present, Record record) {
    edit(i) = std::move(record);
    set_present(i, present);
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (Index i = first_from(0); i != none; i = first_from(i + 1)) visit(i, (*this)[i]);
  }

  /// The sum of `digest_of(index)` over all slots. It must be zero for one that was never used. Not for two threads.
  template <class DigestOf>
  [[nodiscard]] std::uint64_t digest(DigestOf digest_of) const {
    for (const Zone zone : zones) {
      BitSet& undigested = part(zone).undigested;
      for (Index place = undigested.lowest(); place != none; place = undigested.lowest()) {
        undigested.erase(place);
        const Index i = first_index(zone) + place;
        std::uint64_t& kept = chunk_of(i).digests[i % chunk_size];
        digest_ -= kept;
        kept = digest_of(i);
        digest_ += kept;
      }
    }
    return digest_;
  }

  /// Changes are saved in `journal` from now on, or nowhere if it is null.
  CAIRN_NOINLINE void journal_into(Journal<Record>* journal) {
    if (journal_ != nullptr) {
      for (const auto& entry : journal_->entries) part_of(entry.index).journaled.erase(entry.index % zone_size);
    }
    journal_ = journal;
    if (journal_ != nullptr) {
      for (const auto& entry : journal_->entries) part_of(entry.index).journaled.insert(entry.index % zone_size);
    }
  }

  [[nodiscard]] bool is_journaled(Index i) const { return part_of(i).journaled.contains(i % zone_size); }

  /// Extends the journal in use, which has room, by the one that followed it.
  CAIRN_NOINLINE void absorb(Journal<Record>& later) {
    CAIRN_ASSERT(journal_ != nullptr && journal_ != &later);
    for (auto& entry : later.entries) {
      if (is_journaled(entry.index)) continue;
      part_of(entry.index).journaled.insert(entry.index % zone_size);
      journal_->entries.push(std::move(entry));
    }
    journal_->complete = journal_->complete && later.complete;
    later.clear();
  }

  /// Puts back the records of the journal in use, which then holds the ones that they replaced.
  void rewind() {
    CAIRN_ASSERT(journal_ != nullptr);
    for (auto& entry : journal_->entries) {
      part_of(entry.index).undigested.insert(entry.index % zone_size);
      std::swap(chunk_of(entry.index).records[entry.index % chunk_size], entry.record);
      set_present(entry.index, std::exchange(entry.present, contains(entry.index)));
    }
  }

 private:
  static constexpr Index chunk_size = 256;

  struct Chunk {
    std::array<Record, chunk_size> records{};
    std::array<std::uint64_t, has_digests<Record> ? chunk_size : 0> digests{};
  };

  struct Part {
    explicit Part(const Allocator& allocator)
        : chunks(allocator), free(allocator), journaled(allocator), undigested(allocator) {}

    Array<Chunk*> chunks;
    BitSet free;
    BitSet journaled;
    mutable BitSet undigested;
    Index size = 0;
  };

  [[nodiscard]] const Part& part(Zone zone) const { return parts_[static_cast<Index>(zone)]; }
  [[nodiscard]] CAIRN_INLINE const Part& part_of(Index i) const { return parts_[i / zone_size]; }
  [[nodiscard]] CAIRN_INLINE Part& part_of(Index i) { return parts_[i / zone_size]; }
  [[nodiscard]] CAIRN_INLINE Chunk& chunk_of(Index i) const {
    CAIRN_ASSERT(has_slot(i));
    return *part_of(i).chunks[i % zone_size / chunk_size];
  }

  /// The first record at this index or after it, or `none`.
  [[nodiscard]] Index first_from(Index i) const {
    for (; i < 2 * zone_size; i = has_slot(i) ? i + 1 : (i / zone_size + 1) * zone_size) {
      if (contains(i)) return i;
    }
    return none;
  }

  void set_present(Index i, bool present) {
    if (present == contains(i)) return;
    Part& owner = part_of(i);
    if (present) {
      owner.free.erase(i % zone_size);
      ++owner.size;
    } else {
      owner.free.insert(i % zone_size);
      CAIRN_ASSERT(owner.size > 0);
      --owner.size;
    }
  }

  CAIRN_NOINLINE void save(Index i) {
    if (journal_->entries.try_push({i, contains(i), (*this)[i]})) {
      part_of(i).journaled.insert(i % zone_size);
    } else {
      journal_->complete = false;
    }
  }

  CAIRN_NOINLINE bool grow(Zone zone) {
    Part& owner = part_of(first_index(zone));
    const Index first = limit(zone);
    const Index end = first + chunk_size;
    if (!owner.chunks.reserve_more(1) || !owner.free.reserve(end) || !owner.journaled.reserve(end) ||
        !owner.undigested.reserve(end)) {
      return false;
    }
    void* memory = allocate(*allocator_, sizeof(Chunk));
    if (memory == nullptr) return false;
    owner.chunks.push(std::construct_at(static_cast<Chunk*>(memory)));
    for (Index i = first; i < end; ++i) owner.free.insert(i);
    return true;
  }

  const Allocator* allocator_;
  std::array<Part, zones.size()> parts_;
  Journal<Record>* journal_ = nullptr;
  mutable std::uint64_t digest_ = 0;
};

}  // namespace cairn
