// A new version of a height field or a chain. It costs what is awake and what lies near the changes, however much
// sleeps on the rest.
#pragma once

#include "pipeline/pairs.hpp"
#include "pipeline/proxies.hpp"
#include "solver/2d/angles.hpp"
#include "solver/3d/angles.hpp"
#include "systems/bodies/changes.hpp"
#include "systems/bodies/fat_aabbs.hpp"

namespace cairn {

template <class Space>
class TerrainEdit {
 public:
  /// `next` differs from the collider in its shape alone.
  TerrainEdit(Bodies<Space>& bodies, Index id, const Collider<Space>& next, Wake wake)
      : bodies_(&bodies),
        id_(id),
        pose_(bodies.pose_of(next.body)),
        next_(&next),
        edit_(bodies.pipeline, wake),
        near_pairs_(bodies.core.allocator) {}

  /// Nothing if the collider is not such terrain: solid, standing still, and much as it was.
  std::optional<Status> apply() {
    Pipeline<Space>& pipeline = bodies_->pipeline;
    const auto take = [](void* self, const Aabb<Space>& change) { static_cast<TerrainEdit*>(self)->involve(change); };
    if (!pipeline.is_active(id_) || next_->sensor || pipeline.node_of(id_).is_awake() ||
        !find_changes(bodies_->colliders[id_].shape, next_->shape, {take, this})) {
      return std::nullopt;
    }
    edit_.room.proxies = 1;
    if (const Status status = complete_ ? edit_.begin() : out_of_memory; !status.ok()) return status;

    redefine_collider(*bodies_, id_, *next_);
    // An awake pair remembers how far it can move before it meets anything, which may now be less.
    for (AwakePair<Space>& pair : pipeline.awake_pairs) {
      if (pair.proxy[0] == id_ || pair.proxy[1] == id_) pair.slack = AwakePair<Space>::stale;
    }
    for (const Index pair : near_pairs_) pipeline.scratch.pairs.push({pair});
    drain_pairs(pipeline, [&](Index pair) { invalidate_pair(pipeline, pair); });
    // Outside rollback it must be as on a peer that loads this version first.
    Aabb<Space> aabb = claimed_aabb(*bodies_, id_);
    if (!is_terrain(id_)) aabb = merge(aabb, pipeline.proxies[id_].fat_aabb);
    const bool differs = std::exchange(pipeline.proxies.edit(id_).fat_aabb, aabb) != aabb;
    if (differs) place_in_bvh(pipeline, id_);
    if (differs || may_pair_anew_) pipeline.search_afresh(id_);
    return Status{};
  }

 private:
  void involve(const Aabb<Space>& change) {
    const Pipeline<Space>& pipeline = bodies_->pipeline;
    const Aabb<Space> aabb = inflate(in_world(change), bodies_->core.tolerances.speculative_distance);
    disturb_within(*bodies_, edit_, aabb, bodies_->placed(id_, pose_));
    disturb_within(*bodies_, edit_, aabb, {*next_, *next_, pose_, next_->body, id_});
    const auto consider = [&](Index other) {
      if (other == id_) return;
      if (const Index pair = pipeline.pairs.find(id_, other); pair != none) {
        edit_.touch_pair(id_, pair);
        complete_ = complete_ && near_pairs_.try_push(pair);
      } else if (next_->reports_at_rest() || pipeline.proxies[other].reports_at_rest()) {
        may_pair_anew_ = true;
      }
    };
    pipeline.bvhs.moving.query(aabb, consider);
    pipeline.bvhs.query_still(aabb, consider);
  }

  [[nodiscard]] Aabb<Space> in_world(const Aabb<Space>& aabb) const {
    const auto half = 0.5F * (aabb.high - aabb.low);
    const auto rotation = pose_.rotation * next_->local.rotation;
    typename Space::Vector reach{};
    int axis = 0;
    for (const auto& direction : axes_of(rotation)) reach += component(half, axis++) * abs(direction);
    return place(Aabb<Space>{-reach, reach}, to_world(pose_, to_outer(next_->local, aabb.low + half)));
  }

  Bodies<Space>* bodies_;
  Index id_;
  BasicPose<Space> pose_;
  const Collider<Space>* next_;
  Edit<Space> edit_;
  Array<Index> near_pairs_;
  bool complete_ = true;
  bool may_pair_anew_ = false;  ///< Two colliders at rest that report each other keep a pair only while they touch.
};

}  // namespace cairn
