// Fields to and from bytes. A shared geometry is written where it first appears, and by its number after that.
#pragma once

#include "base/numbering.hpp"
#include "store/fields.hpp"

namespace cairn {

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

  template <class T, class Wanted>
  void put_list_if(std::span<const T> items, Wanted wanted) {
    put(static_cast<Index>(std::ranges::count_if(items, wanted)));
    for (const T& item : items) {
      if (wanted(item)) put(item);
    }
  }

  static constexpr bool is_file = true;

  bool begin_field(FieldId id) {
    write(id);
    return true;
  }
  void end_record() { write(FieldId{0}); }

  template <class T>
  void number(const char* /*name*/, T value) {
    write(value);
  }

  template <class AnyShape>
  void shape(const char* name, const AnyShape& value);

  Numbering geometries;  ///< By their content.
  bool leaves_out_terrain = false;
};

inline constexpr Status newer_data{
    ErrorCode::unsupported, lean_build
                                ? "the data needs the entry point cairn-physics/3d-full or 2d-full, or a newer release"
                                : "the data holds something newer than this release of Cairn reads"};

/// A collider outside rollback, as a save that leaves those out names it.
struct SignedProxy {
  std::uint64_t signature = 0;
  Index proxy = none;

  friend auto operator<=>(const SignedProxy&, const SignedProxy&) = default;
};

struct StoredGeometry {
  std::uint8_t kind;  ///< Its shape's place in the variant.
  detail::GeometryRef geometry;
};

class FileReader : public Walker<FileReader>, public ByteReader {
 public:
  /// Handles that it reads get this epoch.
  FileReader(std::span<const std::byte> bytes, const Allocator& memory, std::uint32_t epoch)
      : ByteReader(bytes), allocator(&memory), geometries(memory), epoch_(epoch) {}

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

  /// Reads a count, and calls `read_item()` that often while all is well.
  template <class ReadItem>
  void repeat(ReadItem read_item) {
    for (Index left = read_count(1); left > 0 && ok(); --left) read_item();
  }

  /// Appends to `items`, which grows only as items really arrive.
  template <class T>
  void get_list(Array<T>& items) {
    repeat([&] { have_memory(items.try_push(get<T>())); });
  }

  /// Each returns whether all is still well.
  bool have_memory(bool enough) { return require(enough ? Status{} : out_of_memory); }
  /// For the check of something that was read, which no writer would have failed.
  bool accept(Status validity) { return expect(validity.ok(), validity.message()); }

  /// Goes on in other bytes, unless it has failed.
  void seek(std::span<const std::byte> bytes) {
    if (ok()) static_cast<ByteReader&>(*this) = ByteReader(bytes);
  }

  static constexpr bool is_file = true;

  bool begin_field(FieldId id) {
    if (at_end() || rest()[0] != std::byte{id}) return false;
    take(1);
    return true;
  }
  void end_record();
  void epoch(std::uint32_t& value) const { value = epoch_; }

  template <class T>
  void number(const char* /*name*/, T& value) {
    value = read<T>();
  }

  template <class AnyShape>
  void shape(const char* name, AnyShape& value);

  const Allocator* allocator;
  Array<StoredGeometry> geometries;  ///< By their numbers.
  bool has_caches = false;  ///< That this simulation can use. A section may find that they do not fit after all.
  /// In order: the terrain that the world had before it was filled from the file, if it is to keep that.
  std::optional<std::span<const SignedProxy>> own_terrain;
  bool has_other_terrain = false;  ///< The file has failed by holding terrain as well.

 private:
  template <class Alternative>
  Alternative get_alternative(std::uint8_t kind);

  std::uint32_t epoch_;
};

}  // namespace cairn
