// Immutable values of which equal ones are kept once. A value lives as long as it has references, which only one thread
// may copy or drop.
#pragma once

#include <memory>
#include <utility>

#include "base/array.hpp"

namespace cairn {

/// `T` has `==`, and a `digest()` that tells apart whatever that does not, such as the signs of zeros.
template <class T>
class Interner {
  struct Block {
    T value{};
    Interner* owner = nullptr;
    Block* next = nullptr;  ///< In its bucket, or among the spare ones.
    Index digest = 0;
    Index references = 0;
  };

 public:
  /// It must not outlive its interner.
  class Reference {
   public:
    Reference() = default;
    explicit Reference(Block* block) : block_(block) {
      if (block_ != nullptr) ++block_->references;
    }
    Reference(const Reference& other) : Reference(other.block_) {}
    Reference(Reference&& other) noexcept : block_(std::exchange(other.block_, nullptr)) {}
    Reference& operator=(Reference other) noexcept {
      std::swap(block_, other.block_);
      return *this;
    }
    ~Reference() {
      if (block_ != nullptr && --block_->references == 0) block_->owner->discard(block_);
    }

    [[nodiscard]] CAIRN_INLINE const T& value_or(const T* otherwise) const {
      return block_ != nullptr ? block_->value : *otherwise;
    }

   private:
    Block* block_ = nullptr;
  };

  explicit Interner(const Allocator& allocator) : allocator_(&allocator), chunks_(allocator), buckets_(allocator) {}
  Interner(const Interner&) = delete;
  Interner& operator=(const Interner&) = delete;
  ~Interner() {
    for (Block* chunk : chunks_) {
      std::destroy_n(chunk, chunk_size);
      release(*allocator_, chunk, chunk_size * sizeof(Block));
    }
  }

  /// Makes room for `count` calls of `intern`.
  [[nodiscard]] bool reserve_values(std::uint64_t count) {
    while (spare_count_ < count) {
      if (!grow()) return false;
    }
    promised_ = std::max(promised_, count);
    return true;
  }

  CAIRN_NOINLINE Reference intern(const T& value) {
    CAIRN_ASSERT(promised_ > 0);
    --promised_;
    const auto digest = static_cast<Index>(value.digest());
    for (Block* block = bucket_of(digest); block != nullptr; block = block->next) {
      if (block->digest == digest && block->value == value) return Reference(block);
    }
    Block* const block = std::exchange(first_spare_, first_spare_->next);
    --spare_count_;
    *block = {value, this, std::exchange(bucket_of(digest), block), digest};
    return Reference(block);
  }

 private:
  static constexpr Index chunk_size = 32;

  Block*& bucket_of(Index digest) { return buckets_[digest & (buckets_.size() - 1)]; }

  CAIRN_NOINLINE void discard(Block* block) {
    Block** link = &bucket_of(block->digest);
    while (*link != block) link = &(*link)->next;
    *link = block->next;
    make_spare(block);
  }

  void make_spare(Block* block) {
    *block = {.next = first_spare_};
    first_spare_ = block;
    ++spare_count_;
  }

  CAIRN_NOINLINE bool grow() {
    if (!chunks_.reserve_more(1) || (chunks_.size() * chunk_size == buckets_.size() && !double_buckets())) return false;
    auto* const chunk = static_cast<Block*>(allocate(*allocator_, chunk_size * sizeof(Block)));
    if (chunk == nullptr) return false;
    chunks_.push(chunk);
    for (Index i = chunk_size; i > 0; --i) make_spare(std::construct_at(chunk + i - 1));
    return true;
  }

  bool double_buckets() {
    Array<Block*> old(*allocator_);
    if (!old.assign(std::max(2 * buckets_.size(), chunk_size), nullptr)) return false;
    old.swap(buckets_);
    for (Block* block : old) {
      while (block != nullptr) block = std::exchange(block->next, std::exchange(bucket_of(block->digest), block));
    }
    return true;
  }

  const Allocator* allocator_;
  Array<Block*> chunks_;
  Array<Block*> buckets_;
  Block* first_spare_ = nullptr;
  std::uint64_t spare_count_ = 0;
  std::uint64_t promised_ = 0;  ///< Only for the assertion.
};

}  // namespace cairn
