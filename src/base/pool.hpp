// Cold records, addressed by index. They never move, the lowest free index is used first, and `edit` is the one way
// to change one.
#pragma once

#include <array>
#include <memory>

#include "base/bit_set.hpp"

namespace cairn {

template <class Record>
class Pool {
 public:
  static constexpr Index max_size = Index{1} << 30;

  explicit Pool(const Allocator& allocator) : allocator_(&allocator), chunks_(allocator), free_(allocator) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() {
    for (Chunk* chunk : chunks_) {
      std::destroy_at(chunk);
      release(*allocator_, chunk, sizeof(Chunk));
    }
  }

  [[nodiscard]] Index size() const { return size_; }
  /// Every index is below this.
  [[nodiscard]] Index limit() const { return chunks_.size() * chunk_size; }
  [[nodiscard]] bool contains(Index i) const { return i < limit() && !free_.contains(i); }

  const Record& operator[](Index i) const { return chunks_[i / chunk_size]->records[i % chunk_size]; }
  Record& edit(Index i) { return chunks_[i / chunk_size]->records[i % chunk_size]; }

  /// Makes room for `count` calls of `add`.
  [[nodiscard]] bool reserve_more(std::uint64_t count) {
    if (size_ + count > max_size) return false;
    while (size_ + count > limit()) {
      if (!grow()) return false;
    }
    return true;
  }

  /// The index that `add` gives next, once there is room.
  [[nodiscard]] Index next_index() const { return free_.lowest(); }

  Index add(Record record) {
    const Index i = next_index();
    edit(i) = std::move(record);
    free_.erase(i);
    ++size_;
    return i;
  }

  /// `remains` stays in the free slot, to carry what outlives a record, such as its generation.
  void remove(Index i, Record remains = {}) {
    edit(i) = std::move(remains);
    free_.insert(i);
    --size_;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (Index i = 0; i < limit(); ++i) {
      if (!free_.contains(i)) visit(i, (*this)[i]);
    }
  }

 private:
  static constexpr Index chunk_size = 256;

  struct Chunk {
    std::array<Record, chunk_size> records{};
  };

  bool grow() {
    const Index first = limit();
    if (!chunks_.reserve_more(1) || !free_.reserve(first + chunk_size)) return false;
    void* memory = allocate(*allocator_, sizeof(Chunk));
    if (memory == nullptr) return false;
    chunks_.push(std::construct_at(static_cast<Chunk*>(memory)));
    for (Index i = first; i < limit(); ++i) free_.insert(i);
    return true;
  }

  const Allocator* allocator_;
  Array<Chunk*> chunks_;
  BitSet free_;
  Index size_ = 0;
};

}  // namespace cairn
