// The visitor by which worlds are compared. It sums a record up, and may also list its numbers by name.
#pragma once

#include "base/hasher.hpp"
#include "geometry/2d/shape.hpp"
#include "geometry/3d/shape.hpp"
#include "store/fields.hpp"

namespace cairn {

class FieldList {
 public:
  struct Field {
    const char* name;
    std::uint64_t digest;  ///< Of the record up to here.
    bool is_cache;
  };

  explicit FieldList(const Allocator& allocator) : items(allocator) {}

  void append(const char* name, std::uint64_t digest);

  void clear() {
    items.clear();
    in_caches = false;
  }

  Array<Field> items;
  bool in_caches = false;
  bool complete = true;  ///< False once memory has run out.
};

class FieldHasher : public Walker<FieldHasher>, public Hasher {
 public:
  explicit FieldHasher(FieldList* list = nullptr) : list_(list) {}

  template <class T>
  void number(const char* name, T value) {
    add(value);
    if (list_ != nullptr) list_->append(name, digest());
  }

  template <class AnyShape>
  void shape(const char* name, const AnyShape& value) {
    number(name, hash_of(value));
  }

  /// The rest of the record follows from the world's history, and so is seldom the cause of a difference.
  void begin_caches() {
    if (list_ != nullptr) list_->in_caches = true;
  }

 private:
  FieldList* list_;
};

/// The digest of what `describe(visitor)` shows.
template <class Describe>
std::uint64_t digest_of(Describe describe) {
  FieldHasher hasher;
  describe(hasher);
  return hasher.digest();
}

}  // namespace cairn
