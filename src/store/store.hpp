// The list of a world's tables. Checkpoints, restores, the hash, differences, saves and loads walk it, and know no
// system by name. None of them runs within a step.
#pragma once

#include <array>
#include <mutex>

#include "cairn/rollback.hpp"
#include "store/table.hpp"

namespace cairn {

inline constexpr Status stale_checkpoint{ErrorCode::stale_handle,
                                         "the checkpoint was released or abandoned, or is another world's"};

/// The first thing in which two stores differ.
struct FieldDifference {
  const char* field = nullptr;  ///< Null if there is none.
  RecordKey key;
};

class Store {
 public:
  /// `mark` tells its checkpoints from those of every other store. No result or file carries it.
  Store(const Allocator& allocator, std::uint32_t mark) : allocator_(&allocator), mark_(mark) {}

  void add(Table& table);

  // ---- History

  Result<Checkpoint> take_checkpoint();
  Status release(Checkpoint checkpoint);

  /// A restore has three stages, between which the systems see to what is derived. Only the first can fail.
  [[nodiscard]] Status reserve_restore(Checkpoint checkpoint);
  void restore();
  void end_restore();

  /// The slots from that of the checkpoint to the newest. There are none unless it is live.
  [[nodiscard]] std::span<const Index> slots_since(Checkpoint checkpoint) const;
  /// While this stays the same, the journals of live checkpoints only grow.
  [[nodiscard]] std::uint64_t rewrite_count() const { return rewrite_count_; }

  std::uint64_t next_serial = 1;

  // ---- Memory

  /// What a live checkpoint holds in the tables.
  [[nodiscard]] std::size_t bytes_of(Checkpoint checkpoint) const;
  /// Gives memory back if `awake`, a count of what is awake, has fallen far below its peak. Returns whether it did.
  bool trim_after_peak(Index awake);

  // ---- Comparing

  /// Any number of threads may ask at once.
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] Result<FieldDifference> first_difference(const Store& other) const;

  // ---- Files

  /// Equal states give equal bytes, whatever their tables have been through.
  void save(FileWriter& file) const;
  /// Fills empty tables, and leaves the reader after the last chunk.
  void load(FileReader& file);

  static constexpr Index max_tables = 64;

 private:
  [[nodiscard]] std::span<Table* const> tables() const { return std::span(tables_).first(table_count_); }
  /// Its place among the live ones, or `none`.
  [[nodiscard]] Index find(Checkpoint checkpoint) const;
  [[nodiscard]] Index newest_slot() const { return slots_.empty() ? none : slots_.back(); }

  const Allocator* allocator_;
  std::uint32_t mark_;
  std::array<Table*, max_tables> tables_{};
  Index table_count_ = 0;

  Array<std::uint64_t> serials_{*allocator_};  ///< Of the live checkpoints, oldest first.
  Array<Index> slots_{*allocator_};            ///< Likewise.
  Array<Index> idle_slots_{*allocator_};       ///< It has room for every slot.
  Index freed_slots_ = 0;                      ///< The first of those, which hold no memory.
  Index restoring_ = none;
  std::uint64_t rewrite_count_ = 0;
  Index awake_peak_ = 0;
  mutable std::mutex digest_mutex_;
};

}  // namespace cairn
