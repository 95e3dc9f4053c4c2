// Poses part of the way through the last step.
#pragma once

#include "math/transform.hpp"
#include "math/turns.hpp"
#include "systems/bodies/bodies.hpp"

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

  [[nodiscard]] BasicPose<Space> pose_of(const Bodies<Space>& bodies, BodyId body, float alpha) const {
    const BasicPose<Space> pose = bodies.pose_of(body.index);
    const Index place = bodies.node(body.index).is_awake() && body.index < places_.size() ? places_[body.index] : none;
    if (place >= bodies.moves.size()) return pose;
    const BasicBodyMove<Space>& move = bodies.moves[place];
    // A body that is not where the step left it has jumped.
    if (move.body != body || move.pose != pose) return pose;
    const bool swung = bodies.traits[bodies.slot_of(body.index)].target != none;
    return pose_between(move.previous, pose, swung ? typename Space::Vector{} : bodies.records[body.index].mass.center,
                        alpha);
  }

 private:
  Array<Index> places_;  ///< By body.
};

}  // namespace cairn
