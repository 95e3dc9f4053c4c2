// Plays a recording. Each system makes its own calls again, with the checks that a game's pass.
#include "cairn/replay.hpp"

#include "world/lifetime.hpp"
#include "world/recorder.hpp"
#include "world/restore.hpp"

namespace cairn {

template <class Space>
struct detail::Player {
  Player(const BasicWorldDef<Space>& def, Core<Space>*& core) : host(def), core_(&core) {}

  void begin(std::span<const std::byte> recording) {
    file.require(opened_.open<Space>(recording, FileKind::recording));
    file.seek(opened_.contents);
    std::uint8_t system = 0;
    WorldEntry entry{};
    file.fill(steps_left, system, entry);
    if (file.expect(system == of_the_world && entry == WorldEntry::keyframe,
                    "the recording does not begin with a state"))
      play_keyframe();
  }

  void play_to_next_step() {
    while (file.ok()) {
      const auto system = file.get<std::uint8_t>();
      const auto number = file.get<std::uint8_t>();
      if (!file.ok() || (system == of_the_world && WorldEntry{number} == WorldEntry::step)) return;
      const bool known = system == of_the_world ? play_own(WorldEntry{number}) : play_in_system(system, number);
      if (!known) file.require(newer_data);
      check_memory({});
    }
  }

  ReplayStep play_step() {
    --steps_left;
    const auto seconds = file.get<float>();
    verdicts_.clear();
    next_verdict_ = 0;
    file.get_list(verdicts_);
    const auto hash = file.get<std::uint64_t>();
    if (file.ok()) {
      const Status status = take_step(world(), seconds);
      check_memory(status);
      file.accept(status);
    }
    return {world().globals.step_count, hash};
  }

  const BasicWorldDef<Space> host;
  FileReader file{{}, host.allocator, host.epoch};
  Index steps_left = 0;

 private:
  [[nodiscard]] WorldState<Space>& world() const { return WorldState<Space>::of(**core_); }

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
    Store& store = world().store;
    switch (entry) {
      case WorldEntry::checkpoint:
        check_memory(store.take_checkpoint());
        return true;
      case WorldEntry::restore:
        check_memory(restore_checkpoint(world(), store.checkpoint_of(file.get<std::uint64_t>())));
        return true;
      case WorldEntry::release:
        check_memory(store.release(store.checkpoint_of(file.get<std::uint64_t>())));
        return true;
      case WorldEntry::contact_filter:
        world().contact_filter = get_filter();
        return true;
      case WorldEntry::keyframe:
        play_keyframe();
        return true;
      default:
        return false;
    }
  }

  void play_keyframe() {
    const auto next_serial = file.get<std::uint64_t>();
    const ContactFilter filter = get_filter();
    file.forget_geometries();
    file.has_caches = opened_.has_caches;
    const Result<Core<Space>*> loaded = load_state(file, host);
    if (!file.require(loaded)) return;
    destroy_state(std::exchange(*core_, loaded.value()));
    world().store.next_serial = next_serial;
    world().contact_filter = filter;
  }

  ContactFilter get_filter() { return file.get<bool>() ? ContactFilter{recorded_verdict, this} : ContactFilter{}; }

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
  Array<std::uint8_t> verdicts_{host.allocator};
  Index next_verdict_ = 0;
};

template <class Space>
BasicReplay<Space>::BasicReplay(std::span<const std::byte> recording, const BasicWorldDef<Space>& host)
    : world_(host), status_(world_.status()) {
  if (!status_.ok()) return;
  void* memory = allocate(host.allocator, sizeof(detail::Player<Space>));
  if (memory != nullptr) {
    const StandardFloats floats;
    player_ = std::construct_at(static_cast<detail::Player<Space>*>(memory), host, Core<Space>::slot_in(world_));
    player_->begin(recording);
  }
  status_ = reported(player_ != nullptr ? player_->file.status() : out_of_memory, "Replay");
}

template <class Space>
BasicReplay<Space>::~BasicReplay() {
  if (player_ == nullptr) return;
  const Allocator allocator = player_->host.allocator;
  std::destroy_at(player_);
  release(allocator, player_, sizeof(detail::Player<Space>));
}

template <class Space>
bool BasicReplay<Space>::is_finished() const {
  return steps_left() == 0;
}

template <class Space>
std::uint32_t BasicReplay<Space>::steps_left() const {
  return status_.ok() ? player_->steps_left : 0;
}

template <class Space>
Result<ReplayStep> BasicReplay<Space>::next() {
  if (is_finished()) return reported(status_.ok() ? invalid("the recording has no more steps") : status_);
  const StandardFloats floats;
  player_->play_to_next_step();
  const ReplayStep step = player_->play_step();
  status_ = player_->file.status();
  if (!status_.ok()) return reported(status_);
  return step;
}

template class BasicReplay<Space2>;
template class BasicReplay<Space3>;

}  // namespace cairn
