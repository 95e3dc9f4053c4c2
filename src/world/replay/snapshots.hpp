// Whole states at even distances through what a replay has played. They reach what bookmarks cannot: steps ahead, and
// steps that a restore or a load has cut off.
//
// A snapshot lacks the game's earlier checkpoints, so it leads only up to the first restore of one of those.
#pragma once

#include "store/store.hpp"
#include "store/streams.hpp"
#include "world/replay/position.hpp"

namespace cairn {

struct Snapshot {
  ReplayPosition position;
  /// The serial number of the first checkpoint that a state from here does not lack. If that is below the position's
  /// next, the state is that checkpoint's own.
  std::uint64_t first_serial = 0;
  Array<std::byte> state;  ///< Empty if a keyframe follows the position.
  Array<StoredGeometry> geometries;
  Index reach = none;  ///< The most steps played that it is known to lead to.

  [[nodiscard]] std::size_t bytes() const { return state.bytes_held() + geometries.bytes_held(); }
};

class Snapshots {
 public:
  /// Loading one is not worth it to skip fewer steps.
  static constexpr Index least_spacing = 32;

  explicit Snapshots(const Allocator& allocator) : allocator_(&allocator), all_(allocator) {}

  /// The first is the recording's start, which stays.
  [[nodiscard]] bool begin(const ReplayPosition& start) { return all_.try_push(keyframe_at(start)); }

  /// The latest that leads to `steps`, by a step at least. Failing that, the start.
  [[nodiscard]] const Snapshot& before(Index steps) const {
    Index i = all_.size() - 1;
    while (i > 0 && (all_[i].position.steps_played >= steps || all_[i].reach < steps)) --i;
    return all_[i];
  }

  /// For one that would not load.
  void give_up(const Snapshot& snapshot) { all_[static_cast<Index>(&snapshot - all_.begin())].reach = 0; }

  // ---- What the player tells it. It only ever gains snapshots beyond all that was played before.

  void before_keyframe(const ReplayPosition& position) {
    if (advances(position) && position.steps_played >= all_.back().position.steps_played + spacing_)
      keep(keyframe_at(position));
  }

  /// A state is about as large as the last one that was read or written.
  void after_keyframe(std::size_t bytes) { state_bytes_ = bytes; }

  void before_step(const ReplayPosition& position, const Store& store, const FileReader& file) {
    if (!advances(position) || position.steps_played < last_taken_ + spacing_) return;
    take(position, position.next_serial, store, file);
    may_retry_ = true;
  }

  /// The step after `position` restores the checkpoint of this serial number.
  void before_restore(const ReplayPosition& position, std::uint64_t serial) {
    bool has_cut = false;
    for (Snapshot& snapshot : all_) {
      if (snapshot.position.rest.size() <= position.rest.size() || snapshot.first_serial <= serial ||
          snapshot.reach <= position.steps_played)
        continue;
      snapshot.reach = position.steps_played;
      has_cut = true;
    }
    if (has_cut) thin();
    owes_one_ = owes_one_ || has_cut;
  }

  /// What a restore has cut off is best replaced at once: no later restore is likely to go further back. If the state
  /// is not that of the `restored` checkpoint itself, the game may cut it off again and again, so it gets one try.
  void after_restore(const ReplayPosition& position, std::optional<std::uint64_t> restored, const Store& store,
                     const FileReader& file) {
    if (advances(position) && std::exchange(owes_one_, false) && (restored || std::exchange(may_retry_, false)))
      take(position, restored.value_or(position.next_serial), store, file);
  }

 private:
  static constexpr Index most = 512;
  static constexpr std::size_t most_bytes = std::size_t{64} << 20;
  static constexpr std::size_t largest_state = most_bytes / 4;

  [[nodiscard]] Snapshot keyframe_at(const ReplayPosition& position) const {
    return {position, 0, Array<std::byte>(*allocator_), Array<StoredGeometry>(*allocator_)};
  }

  bool advances(const ReplayPosition& position) {
    if (position.rest.size() >= least_rest_) return false;
    least_rest_ = position.rest.size();
    return true;
  }

  void take(const ReplayPosition& position, std::uint64_t first_serial, const Store& store, const FileReader& file) {
    last_taken_ = position.steps_played;
    if (state_bytes_ > largest_state) return;
    FileWriter writer(*allocator_);
    store.save(writer);
    state_bytes_ = writer.size();
    Snapshot snapshot = keyframe_at(position);
    snapshot.first_serial = first_serial;
    if (writer.is_complete() && state_bytes_ <= largest_state && snapshot.state.append(writer.bytes()) &&
        snapshot.geometries.append(file.geometries.span()))
      keep(std::move(snapshot));
  }

  void keep(Snapshot snapshot) {
    if (!all_.try_push(std::move(snapshot))) return;
    while (has_too_many()) {
      spacing_ *= 2;
      thin();
    }
  }

  [[nodiscard]] bool has_too_many() const {
    std::size_t bytes = 0;
    for (const Snapshot& snapshot : all_) bytes += snapshot.bytes();
    return all_.size() > most || bytes > most_bytes;
  }

  /// Drops each that leads less far than the spacing, or follows closer than that on one that leads as far.
  void thin() {
    Index kept = 1;
    for (Index i = 1; i < all_.size(); ++i) {
      const Snapshot& earlier = all_[kept - 1];
      const std::uint64_t steps = all_[i].position.steps_played;
      const bool is_covered = earlier.reach >= all_[i].reach && steps < earlier.position.steps_played + spacing_;
      if (!is_covered && all_[i].reach >= steps + spacing_) std::swap(all_[kept++], all_[i]);
    }
    all_.truncate(kept);
  }

  const Allocator* allocator_;
  Array<Snapshot> all_;
  std::uint64_t spacing_ = least_spacing;  ///< In steps. It doubles whenever there are too many.
  std::size_t least_rest_ = SIZE_MAX;
  std::size_t state_bytes_ = 0;
  Index last_taken_ = 0;
  bool owes_one_ = false;
  bool may_retry_ = false;
};

}  // namespace cairn
