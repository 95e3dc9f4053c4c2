// Plays the entries of a recording, and leaves bookmarks and snapshots as it goes. Each system makes its own calls
// again, with the checks that a game's pass.
#pragma once

#include "cairn/replay.hpp"
#include "world/lifetime.hpp"
#include "world/recorder.hpp"
#include "world/replay/history.hpp"
#include "world/replay/snapshots.hpp"
#include "world/restore.hpp"

namespace cairn {

template <class Space>
class Player {
 public:
  Player(const BasicWorldDef<Space>& def, Core<Space>*& core) : host(def), core_(&core) {}

  void begin(std::span<const std::byte> recording) {
    file.require(opened_.open<Space>(recording, FileKind::recording));
    file.seek(opened_.contents);
    std::uint8_t system = 0;
    WorldEntry entry{};
    file.fill(step_total, system, entry);
    if (file.expect(system == of_the_world && entry == WorldEntry::keyframe,
                    "the recording does not begin with a state") &&
        file.have_memory(snapshots.begin(position())))
      play_keyframe();
  }

  /// Plays up to and including the next step, unless it fails or is lost on the way.
  void play() {
    history.offer_bookmark(world().store, position(), file.geometries.size());
    snapshots.before_step(position(), world().store, file);
    sketch.clear();
    while (file.ok() && !is_lost) {
      const auto system = file.get<std::uint8_t>();
      const auto number = file.get<std::uint8_t>();
      if (!file.ok()) return;
      if (system == of_the_world && WorldEntry{number} == WorldEntry::step) {
        play_step();
        return;
      }
      const bool known = system == of_the_world ? play_own(WorldEntry{number}) : play_in_system(system, number);
      if (!known) file.require(newer_data);
      check_memory({});
    }
  }

  void go_to(Bookmark bookmark) {
    if (!rewind_to(world(), bookmark.checkpoint).ok()) {
      lose_the_way();
      return;
    }
    history.abandon_after(bookmark.checkpoint);
    file.geometries.truncate(bookmark.geometry_count);
    resume_at(bookmark.position);
  }

  void go_to(const Snapshot& snapshot) {
    resume_at(snapshot.position);
    if (snapshot.state.empty()) {
      play_keyframe();
    } else if (!load(snapshot)) {
      snapshots.give_up(snapshot);
      lose_the_way();
    }
  }

  [[nodiscard]] WorldState<Space>& world() const { return WorldState<Space>::of(**core_); }

  const BasicWorldDef<Space> host;
  FileReader file{{}, host.allocator, host.epoch};
  ReplayHistory history{host.allocator};
  Snapshots snapshots{host.allocator};
  Index step_total = 0;
  Index steps_played = 0;
  bool is_lost = false;  ///< The world leads no further, and a snapshot must take its place.

  // Of the last step.
  ReplayStep step;
  Array<SketchCell> sketch{host.allocator};

 private:
  [[nodiscard]] ReplayPosition position() const {
    return {file.rest(), steps_played, next_serial_, world().contact_filter.decide != nullptr};
  }

  void resume_at(const ReplayPosition& position) {
    file.seek(position.rest);
    steps_played = position.steps_played;
    next_serial_ = position.next_serial;
    set_filter(position.has_filter);
  }

  void lose_the_way() {
    history.clear();
    is_lost = true;
  }

  void take_state(Core<Space>* loaded, std::uint64_t first_serial, bool has_filter) {
    destroy_state(std::exchange(*core_, loaded));
    set_filter(has_filter);
    history.clear();
    first_serial_ = first_serial;
    is_lost = false;
  }

  [[nodiscard]] bool load(const Snapshot& snapshot) {
    FileReader reader(snapshot.state.span(), host.allocator, host.epoch);
    reader.has_caches = true;
    const Result<Core<Space>*> loaded = load_state(reader, host);
    if (!loaded.ok()) return false;
    take_state(loaded.value(), snapshot.first_serial, snapshot.position.has_filter);
    file.geometries.clear();
    return file.geometries.append(snapshot.geometries.span()) &&
           (first_serial_ == next_serial_ || history.take(world().store, first_serial_).ok());
  }

  /// A call that succeeded but put off some of its work has left the recorded path too.
  void check_memory(const Status& status) {
    file.have_memory(status.code() != ErrorCode::out_of_memory && !world().ran_out_of_memory);
  }

  /// These two return whether there is such an entry. One that is refused now has diverged, which the next hash shows.
  bool play_in_system(std::uint8_t id, std::uint8_t number) {
    return world().any([&]<class System>(System& system) -> decltype(play_call(system, number, file)) {
      return System::chunk.system == id && play_call(system, number, file);
    });
  }

  bool play_own(WorldEntry entry) {
    switch (entry) {
      case WorldEntry::checkpoint:
        check_memory(history.take(world().store, next_serial_++));
        return true;
      case WorldEntry::restore:
        play_restore(file.get<std::uint64_t>());
        return true;
      case WorldEntry::release:
        check_memory(history.release(world().store, file.get<std::uint64_t>()));
        return true;
      case WorldEntry::contact_filter:
        set_filter(file.get<bool>());
        return true;
      case WorldEntry::keyframe:
        snapshots.before_keyframe(position());
        play_keyframe();
        return true;
      case WorldEntry::sketch:
        file.get_list(sketch);
        return true;
      default:
        return false;
    }
  }

  void play_step() {
    step.seconds = file.get<float>();
    verdicts_.clear();
    next_verdict_ = 0;
    file.get_list(verdicts_);
    step.recorded_hash = file.get<std::uint64_t>();
    if (!file.ok()) return;
    const Status status = take_step(world(), step.seconds);
    check_memory(status);
    if (!file.accept(status)) return;
    step.step = world().globals.step_count;
    ++steps_played;
  }

  void play_restore(std::uint64_t serial) {
    if (!file.ok()) return;
    snapshots.before_restore(position(), serial);
    if (serial < first_serial_) {
      lose_the_way();
      return;
    }
    const Checkpoint checkpoint = history.find(serial);
    const Status status = restore_checkpoint(world(), checkpoint);
    check_memory(status);
    if (!status.ok()) return;
    history.abandon_after(checkpoint);
    const bool is_exact = !world().template get<Bodies<Space>>().kept_terrain_edits;
    snapshots.after_restore(position(), is_exact ? std::optional(serial) : std::nullopt, world().store, file);
  }

  void play_keyframe() {
    const std::size_t rest_before = file.rest().size();
    next_serial_ = file.get<std::uint64_t>();
    const bool has_filter = file.get<bool>();
    file.geometries.clear();
    file.has_caches = opened_.has_caches;
    const Result<Core<Space>*> loaded = load_state(file, host);
    if (!file.require(loaded)) return;
    take_state(loaded.value(), 0, has_filter);
    snapshots.after_keyframe(rest_before - file.rest().size());
  }

  void set_filter(bool has_filter) {
    world().contact_filter = has_filter ? ContactFilter{recorded_verdict, this} : ContactFilter{};
  }

  /// A replay that has diverged may ask for more verdicts than were given.
  static PairRule recorded_verdict(void* context, const ContactSide& /*a*/, const ContactSide& /*b*/) {
    Player& player = *static_cast<Player*>(context);
    const auto next = [&] {
      return player.next_verdict_ < player.verdicts_.size() ? player.verdicts_[player.next_verdict_++]
                                                            : std::uint8_t{0};
    };
    const std::uint8_t first = next();
    if (first != Recording::gave_surface) return PairRule{first};
    Recording::SurfaceBytes bytes;
    std::ranges::generate(bytes, next);
    const PairSurface surface = unpacked(std::bit_cast<OwnSurface>(bytes));
    if (check(surface).ok()) player.world().filtered_surface = packed(surface);
    return PairRule{next()};
  }

  Core<Space>** core_;
  OpenFile opened_{host.allocator};
  std::uint64_t next_serial_ = 0;
  std::uint64_t first_serial_ = 0;  ///< The world came from a snapshot that lacks the game's earlier checkpoints.
  Array<std::uint8_t> verdicts_{host.allocator};
  Index next_verdict_ = 0;
};

}  // namespace cairn
