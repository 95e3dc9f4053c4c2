#include "systems/bodies/fat_aabbs.hpp"

#include "base/sorting.hpp"
#include "pipeline/proxies.hpp"
#include "systems/bodies/displacement.hpp"

namespace cairn {

namespace {

/// Finds which fat AABBs of an awake body must change, and how much clearance it then has.
template <class Space>
void fit_body(Bodies<Space>& bodies, Index slot, float seconds,
              typename WorkerLists<AabbChange<Space>>::List& changes) {
  using Vector = typename Space::Vector;
  const Pipeline<Space>& pipeline = bodies.pipeline;
  const Tolerances& tolerances = bodies.core.tolerances;
  AwakeBody<Space>& body = bodies.awake[slot];
  const BasicPose<Space> pose = bodies.pose_at(slot);
  const float distance = seconds * length(body.motion.linear);
  // Only a kinematic body can be past the world's cap. It is as good as teleported.
  const float reach = min(distance, seconds * bodies.core.globals.settings.max_linear_speed * tolerances.meter);
  const Vector travel = (distance > reach ? seconds * reach / distance : seconds) * body.motion.linear;
  const Displacement<Space> whole{{}, min(seconds * length(body.motion.angular), 2.0F) * body.frame.sweep_radius};
  float clearance = largest_float;
  pipeline.for_each_proxy(body.index, [&](Index id) {
    if (!pipeline.proxies[id].enabled) return;
    const ColliderRecord<Space>& collider = bodies.colliders[id];
    Aabb<Space> tight = tight_aabb(collider, pose, tolerances);
    const bool is_extended = bodies.traits[slot].controller != 0 && bodies.hooks.extend_aabb(id, pose, tight);
    const ShapeSize size = collider.size;
    const float margin = aabb_margin_of(size, tolerances);
    Displacement<Space> own = whole;
    if (whole.swing > margin && !is_extended) {
      const auto [middle, radius] = collider.ball;
      own = displacement_of<Space>(rotate(body.frame.rotation, middle - body.frame.center), radius,
                                   seconds * body.motion.angular);
    }
    own.travel += travel;
    const float pace = length(own.travel);
    // Beyond the coming step it covers a few more. Among others, a longer way would cost more in pairs than it saved.
    const float room = pipeline.proxies[id].first_pair == none ? largest_float : 0.75F * size.outer;
    const float spare = min(min(3 * pace, room), tolerances.max_aabb_prediction);
    const auto swept = [&](float steps, float extra) {
      return inflate(merge(tight, {tight.low + steps * own.travel, tight.high + steps * own.travel}),
                     own.swing + extra);
    };
    const Aabb<Space> fresh = swept(pace > 0 ? 1 + spare / pace : 1, margin);
    Aabb<Space> fat = pipeline.proxies[id].fat_aabb;
    if (!contains(fat, swept(1, 0)) || !contains(inflate(fresh, 4 * margin + pace + spare), fat)) {
      fat = fresh;
      changes.add({id, fat});
    }
    clearance = min(clearance, min_component(min(tight.low - fat.low, fat.high - tight.high)));
  });
  body.motion.clearance = clearance;
}

/// Renews the fat AABBs of the awake bodies for which `is_due(slot)`.
template <class Space, class IsDue>
[[nodiscard]] bool refit_bodies(Bodies<Space>& bodies, float seconds, IsDue is_due) {
  Pipeline<Space>& pipeline = bodies.pipeline;
  WorkerLists<AabbChange<Space>>& found = bodies.scratch.aabbs;
  const Index colliders_each = max<Index>(pipeline.bvhs.moving.size() / (bodies.awake.size() + 1), 1);
  bodies.core.workers.for_each(bodies.awake.size(), 256 / colliders_each + 1,
                               [&](Index begin, Index end, Index worker) {
                                 for (Index slot = begin; slot < end; ++slot) {
                                   if (is_due(slot)) fit_body(bodies, slot, seconds, found[worker]);
                                 }
                               });
  Array<AabbChange<Space>>& changes = found.gathered();
  const bool complete = found.gather() && pipeline.moved_proxies.reserve_more(changes.size());
  if (complete) {
    for (Index i = 0; i < changes.size(); ++i) {
      if (i + 8 < changes.size()) prefetch(&pipeline.proxies[changes[i + 8].collider].fat_aabb);
      move_proxy(pipeline, changes[i].collider, changes[i].aabb);
    }
    sort_unique<Index>(pipeline.moved_proxies);
  } else {
    for (AwakeBody<Space>& body : bodies.awake) body.motion.clearance = -1;
  }
  changes.clear();
  bodies.flags.needs_refit = !complete;
  return complete;
}

}  // namespace

template <class Space>
bool refit_after_edits(Bodies<Space>& bodies, float seconds) {
  if (!bodies.flags.needs_refit && seconds <= bodies.core.globals.last_seconds) return true;
  return refit_bodies(bodies, seconds, [&](Index slot) {
    const AwakeBody<Space>& body = bodies.awake[slot];
    return body.motion.clearance <
           seconds * (length(body.motion.linear) + length(body.motion.angular) * body.frame.sweep_radius);
  });
}

template <class Space>
bool refit_after_motion(Bodies<Space>& bodies, float seconds) {
  const std::span<const std::uint8_t> outcomes = bodies.pipeline.scratch.outcomes.span();
  return refit_bodies(bodies, seconds, [=](Index slot) { return (outcomes[slot] & outcome::near_bounds) != 0; });
}

CAIRN_FOR_BOTH_SPACES(refit_after_edits);
CAIRN_FOR_BOTH_SPACES(refit_after_motion);

}  // namespace cairn
