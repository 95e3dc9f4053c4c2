// A growable array that can fail to grow. Callers reserve first, and only then change anything.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "base/basics.hpp"
#include "base/memory.hpp"

namespace cairn {

/// The memory of an array. One copy of its code serves every type of item.
struct ArrayBlock {
  /// Moves items to new memory. Null if a copy of their bytes does.
  using Relocate = void (*)(void* from, Index count, void* to);
  static constexpr Index min_capacity = 8;

  bool grow(std::uint64_t count, std::size_t item_size, Relocate relocate);
  bool reallocate(Index new_capacity, std::size_t item_size, Relocate relocate);
  void free(std::size_t item_size) const;

  const Allocator* allocator;
  void* items = nullptr;
  Index size = 0;
  Index capacity = 0;
};

template <class T>
class Array {
 public:
  /// The allocator must outlive the array.
  explicit Array(const Allocator& allocator) : block_{&allocator} {}
  explicit Array(const Allocator&&) = delete;
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;
  Array(Array&& other) noexcept : block_{other.block_.allocator} { swap(other); }
  Array& operator=(Array&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Array() {
    clear();
    block_.free(sizeof(T));
  }

  [[nodiscard]] Index size() const { return block_.size; }
  [[nodiscard]] bool empty() const { return block_.size == 0; }
  [[nodiscard]] Index spare_room() const { return block_.capacity - block_.size; }
  [[nodiscard]] std::size_t bytes_held() const { return std::size_t{block_.capacity} * sizeof(T); }

  T& operator[](Index i) {
    CAIRN_ASSERT(i < block_.size);
    return data()[i];
  }
  const T& operator[](Index i) const {
    CAIRN_ASSERT(i < block_.size);
    return data()[i];
  }
  [[nodiscard]] T* data() { return static_cast<T*>(block_.items); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(block_.items); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] T* end() { return data() + block_.size; }
  [[nodiscard]] const T* end() const { return data() + block_.size; }
  [[nodiscard]] T& back() { return (*this)[block_.size - 1]; }
  [[nodiscard]] const T& back() const { return (*this)[block_.size - 1]; }
  [[nodiscard]] std::span<T> span() { return {data(), block_.size}; }
  [[nodiscard]] std::span<const T> span() const { return {data(), block_.size}; }

  /// Makes room for `count` items in all.
  [[nodiscard]] bool reserve(std::uint64_t count) {
    return count <= block_.capacity || block_.grow(count, sizeof(T), relocator());
  }
  [[nodiscard]] bool reserve_more(std::uint64_t count) { return reserve(block_.size + count); }

  /// Takes as much room as `other` has, if that is too little to be trimmed and there is memory for it.
  void match_small_room(const Array& other) {
    if (other.block_.capacity > block_.capacity && other.bytes_held() <= trim_threshold)
      reallocate(other.block_.capacity);
  }

  /// Gives memory back if under a quarter of it is in use.
  void trim() {
    if (bytes_held() > trim_threshold && block_.size < block_.capacity / 4)
      reallocate(std::max(2 * block_.size, ArrayBlock::min_capacity));
  }

  /// Appends into room that was reserved.
  T& push(T item) {
    CAIRN_ASSERT(block_.size < block_.capacity);
    return *std::construct_at(data() + block_.size++, std::move(item));
  }
  [[nodiscard]] bool try_push(T item) {
    if (!reserve_more(1)) return false;
    push(std::move(item));
    return true;
  }

  /// New items are not initialised, so `T` must be plain data.
  [[nodiscard]] bool resize(std::uint64_t count) {
    static_assert(std::is_trivially_copyable_v<T>);
    if (!reserve(count)) return false;
    block_.size = static_cast<Index>(count);
    return true;
  }
  [[nodiscard]] bool assign(std::uint64_t count, const T& item) {
    if (!resize(count)) return false;
    std::fill_n(data(), block_.size, item);
    return true;
  }
  [[nodiscard]] bool append(std::span<const T> items) {
    if (!reserve_more(items.size())) return false;
    std::uninitialized_copy(items.begin(), items.end(), end());
    block_.size += static_cast<Index>(items.size());
    return true;
  }

  /// Takes on these items, for which it has room.
  void copy_from(std::span<const T> items) {
    static_assert(std::is_trivially_copyable_v<T>);
    CAIRN_ASSERT(items.size() <= block_.capacity);
    block_.size = static_cast<Index>(items.size());
    std::copy(items.begin(), items.end(), data());
  }

  /// Hands the items and their `bytes_held` over to the caller.
  [[nodiscard]] std::span<T> give_up() {
    block_.capacity = 0;
    return {static_cast<T*>(std::exchange(block_.items, nullptr)), std::exchange(block_.size, 0)};
  }

  void truncate(Index count) {
    CAIRN_ASSERT(count <= block_.size);
    std::destroy(data() + count, end());
    block_.size = count;
  }
  void pop() { truncate(block_.size - 1); }
  void clear() { truncate(0); }

  void swap(Array& other) noexcept { std::swap(block_, other.block_); }

 private:
  static constexpr std::size_t trim_threshold = std::size_t{1} << 14;

  static constexpr ArrayBlock::Relocate relocator() {
    if constexpr (std::is_trivially_copyable_v<T>) return nullptr;
    return [](void* from, Index count, void* to) {
      std::uninitialized_move_n(static_cast<T*>(from), count, static_cast<T*>(to));
      std::destroy_n(static_cast<T*>(from), count);
    };
  }

  void reallocate(Index capacity) { block_.reallocate(capacity, sizeof(T), relocator()); }

  ArrayBlock block_;
};

}  // namespace cairn
