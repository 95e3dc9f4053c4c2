// Keeps corrections from showing as jumps. What one changes in a body's pose is added back to the pose that is drawn,
// and fades.
//
// A correction of the present is measured at once. A rollback is measured when the world is back at the step that it
// left, so it covers every body that the replay takes elsewhere. A client that is adjusting its clock may stop a little
// short of that. If a frame ends further back, the game has rewound on purpose, and nothing is blended.
#pragma once

#include "cairn/driver.hpp"
#include "gameplay/interpolation.hpp"
#include "systems/replication/replication.hpp"

namespace cairn {

/// A body for which there is no memory merely jumps.
template <class Space>
class Blending {
 public:
  Blending(const Allocator& memory, const MoveIndex<Space>& moves) : moves_(&moves), errors_(memory), places_(memory) {}

  void set_timing(const Timing& timing) {
    seconds_ = timing.blend_seconds;
    max_distance_ = timing.max_blend_distance;
  }

  [[nodiscard]] BasicPose<Space> drawn_pose(const Bodies<Space>& bodies, BodyId body, float alpha) const {
    const BasicPose<Space> pose = unblended_pose(bodies, body, alpha);
    const Index place = place_of(body);
    if (place == none) return pose;
    const auto& center = bodies.records[body.index].mass.center;
    const auto rotation = turned(pose.rotation, errors_[place].turn);
    const auto shift = errors_[place].offset + (rotate(pose.rotation, center) - rotate(rotation, center));
    return {pose.position + to_double(shift), rotation};
  }

  void begin_frame(const Bodies<Space>& bodies, double frame_seconds) {
    end_replay_within(bodies, max_shortfall);
    const auto seconds = static_cast<float>(min<double>(frame_seconds, largest_float));
    for (Error& error : errors_) {
      const float left = max(min(error.seconds_left, seconds_) - seconds, 0.0F);
      const float share = left * reciprocal_or_zero(left + seconds);
      error.offset = share * error.offset;
      error.turn = share * error.turn;
      error.seconds_left = left;
    }
    drop_faded(bodies);
  }

  void end_frame(const Bodies<Space>& bodies) {
    end_replay_within(bodies, max_shortfall);
    if (std::exchange(resumed_step_, std::nullopt)) errors_.clear();
  }

  void after_load() {
    errors_.clear();
    resumed_step_.reset();
  }

  void before_restore(const Bodies<Space>& bodies, float alpha) {
    if (resumed_step_) return;
    resumed_step_ = bodies.core.globals.step_count;
    alpha_ = alpha;
    for (const BasicBodyMove<Space>& move : bodies.moves) {
      if (bodies.pipeline.contains(move.body))
        note({move.body, bodies.node(move.body.index).user_data}, unblended_pose(bodies, move.body, alpha));
    }
    for (Error& error : errors_) error.corrected = false;
  }

  void after_restore(const Bodies<Space>& bodies) {
    for (const FormerBody<Space>& former : bodies.scratch.former) {
      if (former.present) note(former.ref, former.pose);
    }
    for (const BodyRef& back : bodies.returned) note(back, std::nullopt);
    follow(bodies, bodies.restored_moves.span());
  }

  void after_step(const Bodies<Space>& bodies) {
    for (Error& error : errors_) error.corrected = false;
    follow(bodies, bodies.moves.span());
  }

  void after_add(const Bodies<Space>& bodies, Index body) {
    if (resumed_step_) note({bodies.pipeline.node_id(body)}, std::nullopt);
  }

  void after_teleport(const Bodies<Space>& bodies, Index body) {
    const Index place = place_of(bodies.pipeline.node_id(body));
    if (place != none && !resumed_step_) errors_[place] = {errors_[place].body};
  }

  void before_correction(const Bodies<Space>& bodies, Index id, float alpha) {
    const BodyRef body{bodies.pipeline.node_id(id), bodies.node(id).user_data};
    if (resumed_step_) {
      note(body, bodies.pose_of(id));
    } else {
      alpha_ = alpha;
      uncorrected_ = unblended_pose(bodies, body.body, alpha);
    }
  }

  void after_correction(const Bodies<Space>& bodies, Index id) {
    if (Error* error = resumed_step_ ? nullptr : find_or_add(bodies.pipeline.node_id(id))) {
      error->corrected = true;
      add_jump(bodies, *error, uncorrected_);
    }
  }

 private:
  static constexpr std::uint64_t max_shortfall = 2;  ///< steps

  struct Error {
    BodyId body;
    typename Space::Vector offset{};  ///< Of its centre of mass.
    typename Space::Angular turn{};
    float seconds_left = 0;
    bool corrected = false;  ///< Since the last step.
    // During a replay:
    bool noted = false;
    std::optional<BasicPose<Space>> former{};  ///< None if the body was not there.
    std::uint64_t user_data = 0;               ///< A replay may give its handle to another body.
  };

  [[nodiscard]] Index place_of(BodyId body) const {
    const Index place = body.index < places_.size() ? places_[body.index] : none;
    return place < errors_.size() && errors_[place].body == body ? place : none;
  }

  [[nodiscard]] BasicPose<Space> unblended_pose(const Bodies<Space>& bodies, BodyId body, float alpha) const {
    const Index place = place_of(body);
    return moves_->pose_of(bodies, body, alpha, place != none && errors_[place].corrected);
  }

  [[nodiscard]] bool reserve_place(BodyId body) {
    if (is_terrain(body.index) || !places_.reserve(body.index + 1)) return false;
    while (places_.size() <= body.index) places_.push(none);
    return true;
  }

  Error* find_or_add(BodyId body) {
    if (const Index place = place_of(body); place != none) return &errors_[place];
    if (seconds_ == 0 || !reserve_place(body) || !errors_.try_push({body})) return nullptr;
    places_[body.index] = errors_.size() - 1;
    return &errors_.back();
  }

  /// Where the body was drawn before the rollback. The first word on that counts.
  void note(const BodyRef& body, const std::optional<BasicPose<Space>>& former) {
    Error* error = find_or_add(body.body);
    if (error == nullptr || std::exchange(error->noted, true)) return;
    error->former = former;
    error->user_data = body.user_data;
  }

  void follow(const Bodies<Space>& bodies, std::span<const BasicBodyMove<Space>> moves) {
    if (!resumed_step_) return;
    for (const BasicBodyMove<Space>& move : moves) note({move.body, move.user_data}, move.previous);
    end_replay_within(bodies, 0);
  }

  /// The body that is now what this one was: a replay may have added it again under another handle.
  [[nodiscard]] static BodyId successor_of(const Bodies<Space>& bodies, const Error& error) {
    if (bodies.pipeline.contains(error.body) && bodies.node(error.body.index).user_data == error.user_data)
      return error.body;
    if (error.user_data == 0) return {};
    const Index found = bodies.core.template get<Replication<Space>>().names.find(error.user_data).value_or(none);
    return found == none ? BodyId{} : bodies.pipeline.node_id(found);
  }

  void end_replay_within(const Bodies<Space>& bodies, std::uint64_t steps) {
    if (!resumed_step_ || *resumed_step_ - bodies.core.globals.step_count > steps) return;
    resumed_step_.reset();
    for (Error& error : errors_) {
      if (!std::exchange(error.noted, false)) continue;
      const BodyId body = error.former ? successor_of(bodies, error) : BodyId{};
      error.body = body;
      if (body == BodyId{} || !reserve_place(body)) {
        error = {};
      } else {
        add_jump(bodies, error, *error.former);
      }
    }
    drop_faded(bodies);
  }

  void add_jump(const Bodies<Space>& bodies, Error& error, const BasicPose<Space>& from) const {
    const BasicPose<Space> to = moves_->pose_of(bodies, error.body, alpha_, error.corrected);
    if (from == to) return;
    const auto& center = bodies.records[error.body.index].mass.center;
    error.offset += to_float(to_world(from, center) - to_world(to, center));
    error.turn = turn_to(to.rotation, turned(from.rotation, error.turn));
    error.seconds_left = seconds_;
    if (length(error.offset) > max_distance_ * bodies.core.tolerances.meter) error = {error.body};
  }

  void drop_faded(const Bodies<Space>& bodies) {
    Index kept = 0;
    for (const Error& error : errors_) {
      if (error.seconds_left == 0 && !error.noted && !error.corrected) continue;
      // One that was removed may come after another that has its index.
      if (bodies.pipeline.contains(error.body) || error.noted) places_[error.body.index] = kept;
      errors_[kept++] = error;
    }
    errors_.truncate(kept);
  }

  const MoveIndex<Space>* moves_;
  Array<Error> errors_;
  Array<Index> places_;  ///< By body. Entries are checked when they are read.
  float seconds_ = 0;
  float max_distance_ = 0;
  std::optional<std::uint64_t> resumed_step_;  ///< During a replay: the step that the world had reached.
  float alpha_ = 0;                            ///< When the replay or the correction began.
  BasicPose<Space> uncorrected_;
};

}  // namespace cairn
