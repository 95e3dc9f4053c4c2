// A growable array that can fail to grow. Callers reserve first, and only then change anything.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "base/basics.hpp"
#include "base/memory.hpp"

namespace cairn {

template <class T>
class Array {
 public:
  /// The allocator must outlive the array.
  explicit Array(const Allocator& allocator) : allocator_(&allocator) {}
  explicit Array(const Allocator&&) = delete;
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;
  Array(Array&& other) noexcept : allocator_(other.allocator_) { swap(other); }
  Array& operator=(Array&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Array() {
    clear();
    release(*allocator_, items_, bytes_held());
  }

  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t bytes_held() const { return std::size_t{capacity_} * sizeof(T); }

  T& operator[](Index i) {
    assert(i < size_);
    return items_[i];
  }
  const T& operator[](Index i) const {
    assert(i < size_);
    return items_[i];
  }
  [[nodiscard]] T* data() { return items_; }
  [[nodiscard]] const T* data() const { return items_; }
  [[nodiscard]] T* begin() { return items_; }
  [[nodiscard]] const T* begin() const { return items_; }
  [[nodiscard]] T* end() { return items_ + size_; }
  [[nodiscard]] const T* end() const { return items_ + size_; }
  [[nodiscard]] T& back() { return (*this)[size_ - 1]; }
  [[nodiscard]] const T& back() const { return (*this)[size_ - 1]; }
  [[nodiscard]] std::span<T> span() { return {items_, size_}; }
  [[nodiscard]] std::span<const T> span() const { return {items_, size_}; }

  /// Makes room for `count` items in all.
  [[nodiscard]] bool reserve(std::uint64_t count) {
    if (count <= capacity_) return true;
    if (count > max_size) return false;
    const std::uint64_t grown = std::max<std::uint64_t>({count, std::uint64_t{capacity_} * 3 / 2, min_capacity});
    return reallocate(static_cast<Index>(std::min(grown, max_size)));
  }
  [[nodiscard]] bool reserve_more(std::uint64_t count) { return reserve(size_ + count); }

  /// Takes as much room as `other` has, if that is too little to be trimmed and there is memory for it.
  void match_small_room(const Array& other) {
    if (other.capacity_ > capacity_ && other.bytes_held() <= trim_threshold) reallocate(other.capacity_);
  }

  /// Gives memory back if under a quarter of it is in use.
  void trim() {
    if (bytes_held() > trim_threshold && size_ < capacity_ / 4) reallocate(std::max(2 * size_, min_capacity));
  }

  /// Appends into room that was reserved.
  T& push(T item) {
    assert(size_ < capacity_);
    return *std::construct_at(items_ + size_++, std::move(item));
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
    size_ = static_cast<Index>(count);
    return true;
  }
  [[nodiscard]] bool assign(std::uint64_t count, const T& item) {
    if (!resize(count)) return false;
    std::fill_n(items_, size_, item);
    return true;
  }
  [[nodiscard]] bool append(std::span<const T> items) {
    if (!reserve_more(items.size())) return false;
    std::uninitialized_copy(items.begin(), items.end(), end());
    size_ += static_cast<Index>(items.size());
    return true;
  }

  /// Takes on these items, for which it has room.
  void copy_from(std::span<const T> items) {
    static_assert(std::is_trivially_copyable_v<T>);
    assert(items.size() <= capacity_);
    size_ = static_cast<Index>(items.size());
    std::copy(items.begin(), items.end(), items_);
  }

  /// Hands the items and their `bytes_held` over to the caller.
  [[nodiscard]] std::span<T> give_up() {
    capacity_ = 0;
    return {std::exchange(items_, nullptr), std::exchange(size_, 0)};
  }

  void truncate(Index count) {
    assert(count <= size_);
    std::destroy(items_ + count, end());
    size_ = count;
  }
  void pop() { truncate(size_ - 1); }
  void clear() { truncate(0); }

  void swap(Array& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(items_, other.items_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  static constexpr std::uint64_t max_size = std::min<std::uint64_t>(none - 1, SIZE_MAX / sizeof(T));
  static constexpr Index min_capacity = 8;
  static constexpr std::size_t trim_threshold = std::size_t{1} << 14;

  bool reallocate(Index capacity) {
    T* items = static_cast<T*>(allocate(*allocator_, std::size_t{capacity} * sizeof(T)));
    if (items == nullptr) return false;
    std::uninitialized_move(begin(), end(), items);
    std::destroy(begin(), end());
    release(*allocator_, items_, bytes_held());
    items_ = items;
    capacity_ = capacity;
    return true;
  }

  const Allocator* allocator_;
  T* items_ = nullptr;
  Index size_ = 0;
  Index capacity_ = 0;
};

}  // namespace cairn
