// A table is one part of a world's state. It keeps its own past, in a numbered slot for each checkpoint.
#pragma once

#include <compare>
#include <span>

#include "base/array.hpp"

namespace cairn {

class FieldList;
class FileReader;
class FileWriter;
class Table;

/// What a record is about, in the order in which differences are reported.
enum class Subject : std::uint8_t { node, proxy, link, world };

/// Names a record in the same way in any two equal worlds, wherever each keeps it. Records may share one.
struct RecordKey {
  Subject subject = Subject::world;
  Index index = 0;
  Index detail = 0;

  friend auto operator<=>(const RecordKey&, const RecordKey&) = default;
};

struct RecordSummary {
  RecordKey key;
  Index place;  ///< In its table.
  std::uint64_t digest;
};

/// A file's tables are read in three passes, each in the order of the list.
enum class LoadPass : std::uint8_t {
  objects,    ///< What a game defines. Only these may hold geometry.
  relations,  ///< What holds between the objects of any systems.
  caches,     ///< What lets a loaded world go on with the same bits. Only the same simulation reads these.
};

/// A table's description, without its types. `TableList::add` makes it. A function that is null leaves the table out.
struct TableOperations {
  struct Section {
    LoadPass pass = LoadPass::objects;
    void (*save)(FileWriter& file, const Table& table) = nullptr;
    void (*load)(FileReader& file, Table& table) = nullptr;
  };

  std::uint8_t id = 0;
  std::uint64_t (*digest)(const Table& table) = nullptr;
  bool (*summarize)(const Table& table, Array<RecordSummary>& out) = nullptr;
  void (*list_fields)(const Table& table, Index place, FieldList& out) = nullptr;
  Section state{};
  Section cache{};
};

/// A system's number and version in files.
struct ChunkId {
  std::uint8_t system = 0;
  std::uint8_t version = 0;
};

class Table {
 public:
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  /// Gets the memory for a checkpoint in this slot.
  [[nodiscard]] virtual bool reserve_checkpoint(Index slot) = 0;
  /// `previous` is the slot of the checkpoint before, or `none`.
  virtual void take_checkpoint(Index slot, Index previous) = 0;

  /// Gets the memory to join what happened after several successive checkpoints into the first one's slot.
  [[nodiscard]] virtual bool reserve_merge(std::span<const Index> /*slots*/) { return true; }
  /// The checkpoint in `slot` is gone. The other two are the one before it and the newest that is left, or `none`.
  virtual void release(Index /*slot*/, Index /*previous*/, Index /*newest*/) {}
  /// Gives back the memory of an idle slot, or with `none` of them all.
  virtual void free_slot(Index slot) = 0;
  /// What the slot holds, apart from anything that its records refer to.
  [[nodiscard]] virtual std::size_t bytes_in(Index /*slot*/) const { return 0; }

  /// `slots` run from the checkpoint that is to be restored to the newest, and stay valid until `restore` returns.
  [[nodiscard]] virtual Status reserve_restore(std::span<const Index> slots) = 0;
  virtual void restore() = 0;
  virtual void end_restore() {}

  /// Gives back the memory that what is awake no longer fills.
  virtual void trim() {}

  // Set when it is listed.
  ChunkId chunk;
  void* system = nullptr;
  const TableOperations* operations = nullptr;

 protected:
  Table() = default;
  ~Table() { CAIRN_ASSERT(system != nullptr); }  // Or rollback has been passing it by.
};

}  // namespace cairn
