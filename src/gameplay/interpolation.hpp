// Poses part of the way through the last step.
#pragma once

#include "systems/bodies/past.hpp"

namespace cairn {

/// Finds a body's move among those of the last step. Entries are checked when they are read, so none needs clearing.
template <class Space>
class MoveIndex {
 public:
  explicit MoveIndex(const Allocator& memory) : places_(memory) {}

  [[nodiscard]] bool reserve(const Bodies<Space>& bodies) {
    if (!places_.reserve(bodies.records.limit())) return false;
    while (places_.size() < bodies.records.limit()) places_.push(none);
    return true;
  }

  void update(const Bodies<Space>& bodies) {
    for (Index place = 0; place < bodies.moves.size(); ++place) {
      const Index body = bodies.moves[place].body.index;
      if (body < places_.size()) places_[body] = place;
    }
  }

  /// One that has been `corrected` since the step has its last move carried along.
  [[nodiscard]] BasicPose<Space> pose_of(const Bodies<Space>& bodies, BodyId body, float alpha, bool corrected) const {
    const BasicPose<Space> pose = bodies.pose_of(body.index);
    const Index place = bodies.node(body.index).is_awake() && body.index < places_.size() ? places_[body.index] : none;
    if (place >= bodies.moves.size()) return pose;
    const BasicBodyMove<Space>& move = bodies.moves[place];
    // A body that is not where the step left it has jumped.
    if (move.body != body || (move.pose != pose && !corrected)) return pose;
    const bool swung = bodies.traits[bodies.slot_of(body.index)].target != none;
    const BasicPose<Space> between = pose_between(
        move.previous, move.pose, swung ? typename Space::Vector{} : bodies.records[body.index].mass.center, alpha);
    if (move.pose == pose) return between;
    return {between.position + (pose.position - move.pose.position),
            turned(between.rotation, turn_to(move.pose.rotation, pose.rotation))};
  }

 private:
  Array<Index> places_;  ///< By body.
};

}  // namespace cairn
