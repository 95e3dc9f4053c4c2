// Runs a world in steps of one length, whatever the frame rate.
#pragma once

#include <cstdint>
#include <span>

#include "cairn/event_queue.hpp"
#include "cairn/result.hpp"
#include "cairn/world.hpp"

namespace cairn {

struct Timing {
  double step_seconds = 1.0 / 60;  ///< From 1e-6 to 1.
  /// The most that the accumulator holds, from one step to 10,000. Past it the game slows down rather than lag.
  double max_frame_seconds = 0.1;
  /// s, up to 60. How long the drawn pose of a corrected body takes to reach its true one. With zero it jumps there.
  float blend_seconds = 0.1F;
  /// m, whatever the world's `units_per_meter`. A body that a correction moves further jumps.
  float max_blend_distance = 4;

  friend bool operator==(const Timing&, const Timing&) = default;
};

template <class Space>
class BasicSimulation;

/// A world has one driver at most. The driver follows it if it is moved, and refuses every call once it is gone.
///
/// A force or torque given between frames lasts for the time that the next frame adds, however that falls across steps.
/// One given in the hook lasts for one step.
template <class Space>
class BasicDriver {
 public:
  using Pose = BasicPose<Space>;

  explicit BasicDriver(BasicWorld<Space>& world, const Timing& timing = {});
  BasicDriver(const BasicDriver&) = delete;
  BasicDriver& operator=(const BasicDriver&) = delete;
  ~BasicDriver();

  /// Why the driver has no world.
  [[nodiscard]] Status status() const;

  /// Adds the frame's time to the accumulator, runs the whole steps that it holds, and returns `alpha`.
  /// `before_step()` runs before each of them, and may make any call but this one. If a step fails or the hook throws,
  /// the frame's other steps are dropped.
  template <class Hook>
  Result<float> step(double frame_seconds, Hook&& before_step) {
    Status outcome = detail::reported(begin_frame(frame_seconds), "step");
    if (!outcome.ok()) return outcome;
    const Frame frame{*this};
    while (outcome.ok() && is_step_due()) {
      before_step();
      if (is_step_due()) outcome = take_step();
    }
    if (!outcome.ok()) return outcome;
    return alpha();
  }
  Result<float> step(double frame_seconds) {
    return step(frame_seconds, [] {});
  }

  /// The share of a step that is left in the accumulator, in [0, 1).
  [[nodiscard]] float alpha() const;
  /// How many steps the last frame took.
  [[nodiscard]] std::uint32_t steps_in_last_frame() const;
  /// Empties the accumulator, as after a pause. From the hook, it ends the frame before the coming step.
  Status reset_accumulator();

  /// What it was made with, or last given.
  [[nodiscard]] Timing timing() const { return timing_; }
  /// Applies from the next frame on. `alpha` stays as it is.
  Status set_timing(const Timing& timing);

  /// It gets the events of every step of the world, even of one that the game takes itself.
  [[nodiscard]] BasicEventQueue<Space>& events() { return events_; }

  /// Where to draw a body: `alpha` of the way through its last step. One that has since been put elsewhere, or is not
  /// awake, is where the world has it. What a correction or a rollback has changed is blended in.
  [[nodiscard]] Result<Pose> interpolated_pose(BodyId body) const;
  /// Where to draw each body, in their order. `out` must be at least as long.
  Status interpolated_poses(std::span<const BodyId> bodies, std::span<Pose> out) const;

 private:
  friend class BasicSimulation<Space>;

  struct Frame {
    BasicDriver& driver;
    ~Frame() { driver.end_frame(); }
  };

  BasicDriver() = default;

  /// Starts afresh with this world. After a failure it still has the old one.
  Status follow(BasicWorld<Space>& world, const Timing& timing);
  [[nodiscard]] detail::DriverState<Space>* state() const { return events_.state_; }

  Status begin_frame(double seconds);
  [[nodiscard]] bool is_step_due() const;
  Status take_step();
  void end_frame();

  BasicEventQueue<Space> events_;
  Timing timing_;
  Status failure_;
  bool in_frame_ = false;
};

using Driver = BasicDriver<Space3>;
using Driver2D = BasicDriver<Space2>;

}  // namespace cairn
