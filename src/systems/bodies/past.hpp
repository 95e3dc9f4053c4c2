// Bodies as they were at a checkpoint.
#pragma once

#include "math/turns.hpp"
#include "store/past.hpp"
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

template <class Space>
class PastBodies {
 public:
  explicit PastBodies(const Bodies<Space>& bodies)
      : nodes(bodies.pipeline.nodes, bodies.core.allocator),
        records(bodies.records, bodies.core.allocator),
        bodies_(&bodies) {}

  /// `slots` are those since the checkpoint. It must be called before anything is read, and after the world changes.
  [[nodiscard]] Status catch_up(std::span<const Index> slots) {
    if (slot_ == none) slot_ = slots[0];
    return first_failure({nodes.catch_up(slots), records.catch_up(slots)});
  }

  /// `node` is the body's at the checkpoint.
  [[nodiscard]] BasicPose<Space> pose_of(Index body, const Node& node) const {
    if (!node.is_awake()) return records[body].own;
    const AwakeBody<Space>& awake = bodies_->awake.items_at(slot_)[node.slot];
    return {awake.position, awake.frame.rotation};
  }

  [[nodiscard]] typename Space::Vector center_of(Index body, const Node& node) const {
    if (node.is_awake()) return bodies_->awake.items_at(slot_)[node.slot].frame.center;
    return bodies_->records.record_of(records[body]).mass.center;
  }

  /// Its node, if the body was there.
  [[nodiscard]] const Node* find(Index body, std::uint32_t generation) const {
    return nodes.contains(body) && nodes[body].generation == generation ? &nodes[body] : nullptr;
  }

  PastTable<Node> nodes;
  PastTable<SharedSlot<BodyRecord<Space>, BasicPose<Space>>> records;

 private:
  const Bodies<Space>* bodies_;
  Index slot_ = none;
};

}  // namespace cairn
