// Poses part of the way through the last step.
#pragma once

#include "math/transform.hpp"
#include "math/turns.hpp"
#include "world/state.hpp"

namespace cairn {

/// The centre of mass goes straight, and the body turns evenly about it.
template <class Space>
BasicPose<Space> pose_between(const BasicPose<Space>& from, const BasicPose<Space>& to,
                              const typename Space::Vector& center, float share) {
  const auto rotation = turned(from.rotation, share * turn_to(from.rotation, to.rotation));
  const auto travel = to_world(to, center) - to_world(from, center);
  const auto swing = rotate(from.rotation, center) - rotate(rotation, center);
  return {from.position + double{share} * travel + to_double(swing), rotation};
}

/// Finds a body's move in the world's report. Entries are checked when they are read, so none needs clearing.
template <class Space>
class MoveIndex {
 public:
  explicit MoveIndex(const Allocator& memory) : places_(memory) {}

  [[nodiscard]] bool reserve(const WorldState<Space>& world) {
    if (!places_.reserve(world.cold.bodies.limit())) return false;
    while (places_.size() < world.cold.bodies.limit()) places_.push(none);
    return true;
  }

  void update(const Report<Space>& report) {
    for (Index place = 0; place < report.moves.size(); ++place) {
      const Index body = report.moves[place].body.index;
      if (body < places_.size()) places_[body] = place;
    }
  }

  [[nodiscard]] BasicPose<Space> pose_of(const WorldState<Space>& world, BodyId body, float alpha) const {
    const BodyRecord<Space>& record = world.cold.bodies[body.index];
    const BasicPose<Space> pose = world.hot.pose_of(record);
    const Index place = record.is_awake() && body.index < places_.size() ? places_[body.index] : none;
    if (place >= world.report.moves.size()) return pose;
    const BasicBodyMove<Space>& move = world.report.moves[place];
    // A body that is not where the step left it has jumped.
    return move.body == body && move.pose == pose ? pose_between(move.previous, pose, record.mass.center, alpha) : pose;
  }

 private:
  Array<Index> places_;  ///< By body.
};

}  // namespace cairn
