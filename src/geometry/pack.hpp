// Puts finished geometry into its one block of memory.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "base/array.hpp"
#include "geometry/geometry.hpp"

namespace cairn {

/// A list of `Data`, and the items that it is to hold.
template <class Data, class T>
struct Part {
  Part(std::span<const T> Data::* member, const Array<T>& source) : list(member), items(source.span()) {}
  Part(std::span<const T> Data::* member, std::span<const T> source) : list(member), items(source) {}

  std::span<const T> Data::* list;
  std::span<const T> items;
};

/// What every edit makes anew does without a cache line of its own, which a heap is slow to find.
template <class Data>
inline constexpr std::size_t alignment_for = requires { Data::is_short_lived; } ? alignof(Data) : cache_line;

/// New geometry with one reference, or null if memory runs out. The parts follow the head in the order given, and the
/// first is aligned as the whole is.
template <class Data, class... T>
[[nodiscard]] Data* pack(const Allocator& allocator, const Part<Data, T>&... parts) {
  constexpr auto round_up = [](std::size_t offset, std::size_t step) { return (offset + step - 1) / step * step; };
  const std::size_t head = round_up(sizeof(Data), alignment_for<Data>);
  std::size_t bytes = head;  // NOLINT(misc-const-correctness): it changes unless there are no parts.
  ((bytes = round_up(bytes, alignof(T)) + parts.items.size_bytes()), ...);

  void* block = allocate(allocator, bytes, alignment_for<Data>);
  if (block == nullptr) return nullptr;
  Data* data = std::construct_at(static_cast<Data*>(block));
  data->allocator = allocator;
  data->bytes = bytes;
  data->alignment = alignment_for<Data>;

  std::size_t offset = head;
  [[maybe_unused]] const auto place = [&]<class Item>(const Part<Data, Item>& part) {
    offset = round_up(offset, alignof(Item));
    void* start = static_cast<std::byte*>(block) + offset;
    std::uninitialized_copy(part.items.begin(), part.items.end(), static_cast<Item*>(start));
    data->*part.list = {static_cast<const Item*>(start), part.items.size()};
    offset += part.items.size_bytes();
  };
  (place(parts), ...);
  CAIRN_ASSERT(offset == bytes);
  return data;
}

}  // namespace cairn
