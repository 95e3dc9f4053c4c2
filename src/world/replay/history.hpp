// The checkpoints in a replay's world: those that the game took, and the replay's own bookmarks among them.
//
// Going back to a bookmark needs none of the game's checkpoints that have been released since. Had the game restored
// one from before the bookmark, that would have abandoned the bookmark.
#pragma once

#include "store/store.hpp"
#include "world/replay/position.hpp"

namespace cairn {

struct Bookmark {
  Checkpoint checkpoint;
  ReplayPosition position;
  Index geometry_count = 0;
};

class ReplayHistory {
 public:
  explicit ReplayHistory(const Allocator& allocator) : games_(allocator), bookmarks_(allocator) {}

  /// For a new state, or one that is no use any more.
  void clear() {
    games_.clear();
    bookmarks_.clear();
  }

  /// The store has restored this checkpoint.
  void abandon_after(Checkpoint restored) {
    while (!games_.empty() && games_.back().checkpoint.serial > restored.serial) games_.pop();
    while (!bookmarks_.empty() && bookmarks_.back().checkpoint.serial > restored.serial) bookmarks_.pop();
  }

  // ---- The game's, by their serial numbers in the recording

  Status take(Store& store, std::uint64_t serial) {
    if (!games_.reserve_more(1)) return out_of_memory;
    const Result<Checkpoint> taken = store.take_checkpoint();
    if (taken.ok()) games_.push({serial, taken.value()});
    return taken;
  }

  /// A default checkpoint if it is not live.
  [[nodiscard]] Checkpoint find(std::uint64_t serial) const {
    const Index place = place_of(serial);
    return place != none ? games_[place].checkpoint : Checkpoint{};
  }

  Status release(Store& store, std::uint64_t serial) {
    const Index place = place_of(serial);
    return place != none ? release_at(store, games_, place) : stale_checkpoint;
  }

  // ---- Bookmarks

  /// Takes one if it is due and there is memory for it.
  void offer_bookmark(Store& store, const ReplayPosition& position, Index geometry_count) {
    if (!bookmarks_.empty() && position.steps_played < steps_at(bookmarks_.size() - 1) + spacing) return;
    if (!bookmarks_.reserve_more(1)) return;
    const Result<Checkpoint> taken = store.take_checkpoint();
    if (!taken.ok()) return;
    bookmarks_.push({taken.value(), position, geometry_count});
    while (has_too_many(store) && release_at(store, bookmarks_, least_missed()).ok()) {
    }
  }

  /// The latest that leads to `steps`, by a step at least unless it is the start. It may be null.
  [[nodiscard]] const Bookmark* bookmark_before(Index steps) const {
    for (Index i = bookmarks_.size(); i-- > 0;) {
      if (steps_at(i) < steps || steps_at(i) == 0) return &bookmarks_[i];
    }
    return nullptr;
  }

 private:
  static constexpr Index spacing = 4;  // steps
  static constexpr Index fewest = 4;
  static constexpr Index most = 64;
  static constexpr std::size_t most_bytes = std::size_t{64} << 20;

  struct GameCheckpoint {
    std::uint64_t serial;
    Checkpoint checkpoint;
  };

  [[nodiscard]] Index place_of(std::uint64_t serial) const {
    const GameCheckpoint* found = std::ranges::lower_bound(games_, serial, {}, &GameCheckpoint::serial);
    return found != games_.end() && found->serial == serial ? static_cast<Index>(found - games_.begin()) : none;
  }

  template <class Item>
  static Status release_at(Store& store, Array<Item>& items, Index place) {
    const Status status = store.release(items[place].checkpoint);
    if (!status.ok()) return status;
    std::copy(items.begin() + place + 1, items.end(), items.begin() + place);
    items.pop();
    return {};
  }

  [[nodiscard]] Index steps_at(Index bookmark) const { return bookmarks_[bookmark].position.steps_played; }

  [[nodiscard]] bool has_too_many(const Store& store) const {
    if (bookmarks_.size() > most) return true;
    std::size_t bytes = 0;
    for (const Bookmark& bookmark : bookmarks_) bytes += store.bytes_of(bookmark.checkpoint);
    return bookmarks_.size() > fewest && bytes > most_bytes;
  }

  /// The one that leaves the least gap for its age, so that gaps grow in proportion to how far back they lie.
  [[nodiscard]] Index least_missed() const {
    const Index newest = bookmarks_.size() - 1;
    const auto gap = [&](Index i) { return std::uint64_t{steps_at(i + 1) - steps_at(i - 1)}; };
    const auto age = [&](Index i) { return std::uint64_t{steps_at(newest) - steps_at(i)}; };
    Index least = 1;
    for (Index i = 2; i < newest; ++i) {
      if (gap(i) * age(least) < gap(least) * age(i)) least = i;
    }
    return least;
  }

  Array<GameCheckpoint> games_;
  Array<Bookmark> bookmarks_;
};

}  // namespace cairn
