// Plays a recording back, a step at a time, and goes to any step of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "cairn/result.hpp"
#include "cairn/world.hpp"

namespace cairn {

namespace detail {
template <class Space>
struct Seeker;
}  // namespace detail

struct ReplayStep {
  std::uint64_t step = 0;           ///< The world's `step_count`. It goes back where the game restored a checkpoint.
  std::uint64_t recorded_hash = 0;  ///< The replay has diverged if the world's `hash` is another.
  float seconds = 0;                ///< s. Its length.
};

/// Where a replay first had another hash than was recorded.
struct ReplayDivergence {
  std::uint32_t steps_played = 0;  ///< With that step, so `seek` goes there with this.
  std::uint64_t step = 0;          ///< The world's `step_count` after it.
  /// A body that moved otherwise than was recorded. Where several did, it can take a few more steps to find one. A
  /// default handle until then, and in a recording of 0.1.0.
  BodyId body{};
};

/// Plays a recording in a world of its own, a step at a time.
template <class Space>
class BasicReplay {
 public:
  /// `recording` must outlive the replay. Of `host`, only the threads, instruction set, jobs and allocator count.
  explicit BasicReplay(std::span<const std::byte> recording, const BasicWorldDef<Space>& host = {});
  BasicReplay(const BasicReplay&) = delete;
  BasicReplay& operator=(const BasicReplay&) = delete;
  ~BasicReplay();

  /// Why the recording could not be opened, or could not be played on.
  [[nodiscard]] Status status() const { return status_; }
  /// Whether no step is left, or it cannot be played on.
  [[nodiscard]] bool is_finished() const;
  /// How many more times `next` will play a step.
  [[nodiscard]] std::uint32_t steps_left() const;
  /// How many steps lie behind it, with those that the game took back. It is 0 at the start.
  [[nodiscard]] std::uint32_t steps_played() const;
  /// Makes the recorded calls up to and including the next step.
  Result<ReplayStep> next();
  /// Goes back or on to where `steps_played` is `steps`, with the state and the events that playing straight there
  /// gives. It is refused beyond the end.
  Status seek(std::uint32_t steps);

  /// The earliest among all steps that it has played or passed over, wherever it is now.
  [[nodiscard]] std::optional<ReplayDivergence> divergence() const;

  /// As it is after the steps played so far.
  [[nodiscard]] const BasicWorld<Space>& world() const { return world_; }

 private:
  BasicWorld<Space> world_;
  detail::Seeker<Space>* seeker_ = nullptr;
  Status status_;
};

using Replay = BasicReplay<Space3>;
using Replay2D = BasicReplay<Space2>;

}  // namespace cairn
