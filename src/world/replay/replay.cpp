// Takes a replay to any step by the shortest way that its player has left, and watches for where it diverges.
#include "cairn/replay.hpp"

#include "pipeline/gate.hpp"
#include "world/replay/player.hpp"

namespace cairn {

template <class Space>
struct detail::Seeker {
  Seeker(const BasicWorldDef<Space>& host, Core<Space>*& core) : player(host, core) {}

  /// The last step is always played, since it alone gives the events.
  Status seek(Index target) {
    const StandardFloats floats;
    while (player.file.ok() && (player.is_lost || player.steps_played != target)) {
      approach(target);
      while (player.file.ok() && !player.is_lost && player.steps_played < target) {
        player.play();
        if (player.steps_played > steps_checked_) check_step();
      }
    }
    return player.file.status();
  }

  Player<Space> player;
  std::optional<ReplayDivergence> divergence;

 private:
  void approach(Index target) {
    const bool is_behind = !player.is_lost && player.steps_played < target;
    const Bookmark* bookmark = is_behind ? nullptr : player.history.bookmark_before(target);
    const Snapshot& snapshot = player.snapshots.before(target);
    const auto is_near_enough = [&](std::uint64_t steps) {
      return steps + Snapshots::least_spacing > snapshot.position.steps_played;
    };
    if (is_behind && is_near_enough(player.steps_played)) return;
    if (bookmark != nullptr && is_near_enough(bookmark->position.steps_played)) {
      player.go_to(*bookmark);
    } else {
      player.go_to(snapshot);
    }
  }

  void check_step() {
    steps_checked_ = player.steps_played;
    const WorldState<Space>& world = player.world();
    if (!divergence && world.store.hash() != player.step.recorded_hash)
      divergence = {player.steps_played, player.step.step};
    if (!divergence || divergence->body != BodyId{}) return;
    const Index body = MotionSketch::find_stray(world.template get<Bodies<Space>>(), player.sketch.span());
    if (body != none) divergence->body = world.pipeline.node_id(body);
  }

  Index steps_checked_ = 0;
};

template <class Space>
BasicReplay<Space>::BasicReplay(std::span<const std::byte> recording, const BasicWorldDef<Space>& host)
    : world_(host), status_(world_.status()) {
  if (!status_.ok()) return;
  void* memory = allocate(host.allocator, sizeof(detail::Seeker<Space>));
  if (memory != nullptr) {
    const StandardFloats floats;
    seeker_ = std::construct_at(static_cast<detail::Seeker<Space>*>(memory), host, Core<Space>::slot_in(world_));
    seeker_->player.begin(recording);
  }
  status_ = reported(seeker_ != nullptr ? seeker_->player.file.status() : out_of_memory, "Replay");
}

template <class Space>
BasicReplay<Space>::~BasicReplay() {
  if (seeker_ == nullptr) return;
  const Allocator allocator = seeker_->player.host.allocator;
  std::destroy_at(seeker_);
  release(allocator, seeker_, sizeof(detail::Seeker<Space>));
}

template <class Space>
bool BasicReplay<Space>::is_finished() const {
  return steps_left() == 0;
}

template <class Space>
std::uint32_t BasicReplay<Space>::steps_left() const {
  return status_.ok() ? seeker_->player.step_total - steps_played() : 0;
}

template <class Space>
std::uint32_t BasicReplay<Space>::steps_played() const {
  return seeker_ != nullptr ? seeker_->player.steps_played : 0;
}

template <class Space>
Result<ReplayStep> BasicReplay<Space>::next() {
  if (is_finished()) return reported(status_.ok() ? invalid("the recording has no more steps") : status_);
  if (const Status status = check_changeable(Core<Space>::of(world_), {}); !status.ok()) return reported(status);
  status_ = seeker_->seek(steps_played() + 1);
  if (!status_.ok()) return reported(status_);
  return seeker_->player.step;
}

template <class Space>
Status BasicReplay<Space>::seek(std::uint32_t steps) {
  if (!status_.ok()) return reported(status_);
  if (steps > seeker_->player.step_total) return reported(invalid("the recording has fewer steps than that"));
  if (const Status status = check_changeable(Core<Space>::of(world_), {}); !status.ok()) return reported(status);
  status_ = seeker_->seek(steps);
  return reported(status_);
}

template <class Space>
std::optional<ReplayDivergence> BasicReplay<Space>::divergence() const {
  return seeker_ != nullptr ? seeker_->divergence : std::nullopt;
}

template class BasicReplay<Space2>;
template class BasicReplay<Space3>;

}  // namespace cairn
