// Cold records that many slots have alike, such as those of a million equal crates. Equal ones are kept once, which no
// result can tell.
#pragma once

#include "base/interning.hpp"
#include "store/cold.hpp"

namespace cairn {

/// `Own` is what each slot has to itself.
template <class Record, class Own>
struct SharedSlot {
  typename Interner<Record>::Reference shared;
  [[no_unique_address]] Own own{};
};

struct NothingOwn {};

/// A reference to a record lasts until its slot next changes. `share` and `change` need the room of `reserve_values`.
template <class Record, class Own = NothingOwn>
class SharedCold : public Interner<Record>, public Cold<SharedSlot<Record, Own>> {
 public:
  using Slot = SharedSlot<Record, Own>;

  explicit SharedCold(const Allocator& allocator) : Interner<Record>(allocator), Cold<Slot>(allocator) {}

  /// A free slot has the default record.
  [[nodiscard]] CAIRN_INLINE const Slot& slot(Index i) const { return Cold<Slot>::operator[](i); }
  [[nodiscard]] CAIRN_INLINE const Record& record_of(const Slot& of) const { return of.shared.value_or(&default_); }
  CAIRN_INLINE const Record& operator[](Index i) const { return record_of(slot(i)); }

  /// Fills a slot, whatever it held.
  void share(Index i, const Record& record, const Own& own = {}) { this->put(i, true, {this->intern(record), own}); }

  /// Gives the slot its record as `alter(record)` leaves it.
  template <class Alter>
  void change(Index i, Alter alter) {
    Record record = (*this)[i];
    alter(record);
    this->edit(i).shared = this->intern(record);
  }

  template <class Visit>
  void for_each(Visit visit) const {
    Cold<Slot>::for_each([&](Index i, const Slot& each) { visit(i, record_of(each)); });
  }

 private:
  Record default_{};
};

}  // namespace cairn
