// Fields to and from bytes. A shared geometry is written where it first appears, and by its number after that.
#pragma once

#include "geometry/2d/stored_geometry.hpp"
#include "geometry/3d/stored_geometry.hpp"
#include "geometry/geometry.hpp"
#include "world/2d/fields.hpp"
#include "world/3d/fields.hpp"
#include "world/fields.hpp"
#include "world/files/container.hpp"
#include "world/joints/fields.hpp"
#include "world/supports/fields.hpp"

namespace cairn {

/// Numbers geometries by their content, in the order in which they come.
class GeometryNumbers {
 public:
  explicit GeometryNumbers(const Allocator& allocator) : allocator_(&allocator), slots_(allocator) {}

  [[nodiscard]] Index count() const { return count_; }

  /// A new geometry gets the number `count()`. Gives `none` without memory.
  [[nodiscard]] Index number_of(std::uint64_t content_hash) {
    if (count_ >= slots_.size() / 2 && !grow()) return none;
    Slot& slot = find(content_hash);
    if (slot.number == none) slot = {content_hash, count_++};
    return slot.number;
  }

  void clear() {
    slots_.clear();
    count_ = 0;
  }

 private:
  struct Slot {
    std::uint64_t hash = 0;
    Index number = none;
  };

  Slot& find(std::uint64_t hash) {
    for (auto i = static_cast<Index>(hash);; ++i) {
      Slot& slot = slots_[i % slots_.size()];
      if (slot.number == none || slot.hash == hash) return slot;
    }
  }

  bool grow() {
    Array<Slot> other(*allocator_);
    if (!other.assign(std::max<std::uint64_t>(16, std::uint64_t{2} * slots_.size()), {})) return false;
    other.swap(slots_);
    for (const Slot& slot : other) {
      if (slot.number != none) find(slot.hash) = slot;
    }
    return true;
  }

  const Allocator* allocator_;
  Array<Slot> slots_;
  Index count_ = 0;
};

class FileWriter : public Walker<FileWriter>, public ByteWriter {
 public:
  explicit FileWriter(const Allocator& allocator) : ByteWriter(allocator), geometries(allocator) {}

  template <class... Values>
  void put(const Values&... values) {
    (look("", values), ...);
  }

  template <class T>
  void put_list(std::span<const T> items) {
    put(static_cast<Index>(items.size()));
    for (const T& item : items) put(item);
  }

  template <class T>
  void number(const char* /*name*/, T value) {
    write(value);
  }
  void user_data(std::uint64_t value) { write(value); }

  template <class Shape>
  void shape(const char* /*name*/, const Shape& value) {
    write(static_cast<std::uint8_t>(value.index()));
    std::visit([this](const auto& alternative) { this->put_alternative(alternative); }, value);
  }

  GeometryNumbers geometries;

 private:
  template <class Alternative>
  void put_alternative(const Alternative& alternative) {
    if constexpr (requires { alternative.geometry; }) {
      const Index known = geometries.count();
      const Index found = geometries.number_of(alternative.geometry.get()->content_hash);
      if (found == none) fail();
      write(found);
      if (found == known) write_geometry(*this, alternative);
    }
    put(alternative);
  }
};

template <class Space>
class FileReader : public Walker<FileReader<Space>>, public ByteReader {
 public:
  using Shape = typename Space::Shape;

  /// Handles that it reads get this epoch.
  FileReader(const OpenFile& file, const Allocator& allocator, std::uint32_t epoch)
      : ByteReader(file.contents), info(file.info), geometries(allocator), allocator_(&allocator), epoch_(epoch) {}

  template <class T>
  T get() {
    T value{};
    fill(value);
    return value;
  }

  template <class... Values>
  void fill(Values&... values) {
    ((*this)("", values), ...);
  }

  /// Appends to `items`, which grows only as items really arrive.
  template <class T>
  void get_list(Array<T>& items) {
    for (Index left = read_count(1); left > 0 && ok(); --left) have_memory(items.try_push(get<T>()));
  }

  /// Returns whether all is still well.
  bool have_memory(bool enough) { return require(enough ? Status{} : out_of_memory); }

  /// For the check of something that was read, which no writer would have failed.
  bool accept(Status validity) { return expect(validity.ok(), validity.message()); }

  template <class T>
  void number(const char* /*name*/, T& value) {
    value = read<T>();
  }
  void user_data(std::uint64_t& value) { value = read<std::uint64_t>(); }
  void epoch(std::uint32_t& value) const { value = epoch_; }

  void shape(const char* /*name*/, Shape& value) {
    const auto kind = read<std::uint8_t>();
    expect(kind < std::variant_size_v<Shape>, "the data holds an unknown kind of shape");
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      ((I == kind ? get_alternative<std::variant_alternative_t<I, Shape>>(value) : void()), ...);
    }(std::make_index_sequence<std::variant_size_v<Shape>>{});
  }

  FileInfo info;
  Array<Shape> geometries;

 private:
  template <class Alternative>
  void get_alternative(Shape& value) {
    Alternative alternative;
    if constexpr (requires { alternative.geometry; }) {
      const auto found = read<Index>();
      if (found == geometries.size()) {
        read_geometry(*this, *allocator_, alternative);
        have_memory(geometries.try_push(alternative));
      }
      const auto* stored = found < geometries.size() ? std::get_if<Alternative>(&geometries[found]) : nullptr;
      if (!expect(stored != nullptr, "the data names a geometry that it does not hold")) return;
      alternative = *stored;
    }
    fill(alternative);
    value = alternative;
  }

  const Allocator* allocator_;
  std::uint32_t epoch_;
};

}  // namespace cairn
