#include "systems/continuous/continuous.hpp"

#include "base/sorting.hpp"
#include "pipeline/broad_phase.hpp"
#include "pipeline/proxies.hpp"
#include "systems/bodies/fat_aabbs.hpp"
#include "systems/continuous/motion_clamp.hpp"

namespace cairn {

namespace {

/// A rod that spins about its length must go on doing so, and not tumble about the axis that it no longer has. Neither
/// its energy nor its spin may rise.
template <class Space>
void put_back(AwakeBody<Space>& body, const BasicPose<Space>& pose) {
  if constexpr (Space::dimensions == 3) {
    const int flags = static_cast<int>(body.load.flags);
    const bool turns_freely =
        (flags & 7 * body_flag::lock_angular) == 0 && min_component(body.mass.inverse_moments) > 0;
    if ((flags & body_flag::anisotropic) != 0 && turns_freely) {
      const Vec3 angular = with_same_energy(body.mass, body.frame.rotation, pose.rotation, body.motion.angular);
      body.motion.angular = min(length(body.motion.angular) * reciprocal_or_zero(length(angular)), 1.0F) * angular;
    }
  }
  body.position = pose.position;
  body.frame.rotation = pose.rotation;
}

}  // namespace

/// Grows the body's fat AABBs over the path that it took.
template <class Space>
bool Continuous<Space>::cover_path(Index body) {
  const Path<Space> path = path_taken(bodies, body);
  const BasicPose<Space> end = bodies.pose_of(body);
  bool complete = true;
  pipeline.for_each_proxy(body, [&](Index id) {
    const Proxy<Space>& proxy = pipeline.proxies[id];
    const ColliderRecord<Space>& collider = bodies.colliders[id];
    if (!proxy.enabled) return;
    // Its fat AABB held it at the start, and a small bulge of the arc is within the margin of that.
    const float bulge = 0.125F * length(path.turn) * path.swing(collider);
    Aabb<Space> aabb = tight_aabb(collider, end, core.tolerances);
    if (bulge > 0.5F * core.tolerances.speculative_distance)
      aabb = inflate(merge(aabb, tight_aabb(collider, path.start, core.tolerances)), bulge);
    if (contains(proxy.fat_aabb, aabb)) return;
    complete = complete && pipeline.moved_proxies.reserve_more(1);
    if (complete) move_proxy(pipeline, id, merge(proxy.fat_aabb, aabb));
  });
  return complete;
}

template <class Space>
bool Continuous<Space>::pair_along_paths(std::span<const Index> movers) {
  const Index first_new = pipeline.awake_pairs.size();
  bool complete = std::ranges::all_of(movers, [&](Index body) { return cover_path(body); }) && find_new_pairs(pipeline);
  for (const AwakePair<Space>& pair : pipeline.awake_pairs.span().subspan(first_new)) {
    if (pipeline.pairs[pair.id].action() == PairRule::report) complete = complete && contacts.watch(pair.id);
  }
  return complete;
}

/// For a fast body. One that tumbles along a surface meets the next only roughly as predicted, and what a bullet is to
/// hit may itself have deviated.
template <class Space>
bool Continuous<Space>::may_have_deviated(Index slot) const {
  return (pipeline.scratch.outcomes[slot] & outcome::deviated) != 0 ||
         (pipeline.graph.node(slot).colors != 0 && bodies.awake[slot].frame.sweep_radius > 0) ||
         bodies.traits[slot].bullet;
}

/// Drops the candidates that nothing could stop, which spares those within a moving pile a walk over their pairs. The
/// narrow phase has seen all the older pairs.
template <class Space>
void Continuous<Space>::keep_stoppable(Index first_new_pair) {
  Array<std::uint8_t>& outcomes = pipeline.scratch.outcomes;
  for (const auto& slots : contacts.scratch.near_still.all()) {
    for (const Index slot : slots) outcomes[slot] |= outcome::near_still;
  }
  for (const AwakePair<Space>& pair : pipeline.awake_pairs.span().subspan(first_new_pair)) {
    if (pair.lone_slot() != none) outcomes[pair.lone_slot()] |= outcome::near_still;
  }
  const auto is_free = [&](Index id) {
    const Index slot = bodies.slot_of(id);
    return !bodies.traits[slot].bullet && (outcomes[slot] & outcome::near_still) == 0;
  };
  candidates_.truncate(static_cast<Index>(std::ranges::remove_if(candidates_, is_free).begin() - candidates_.begin()));
}

template <class Space>
void Continuous<Space>::trim() {
  candidates_ = Array<Index>(core.allocator);
  stops_ = Array<std::optional<BasicPose<Space>>>(core.allocator);
}

template <class Space>
bool Continuous<Space>::clamp_motion() {
  Array<std::uint8_t>& outcomes = pipeline.scratch.outcomes;
  candidates_.clear();
  clamped_with_links.clear();
  for (Index slot = 0; slot < outcomes.size(); ++slot) {
    if ((outcomes[slot] & outcome::fast) == 0 || !may_have_deviated(slot)) continue;
    outcomes[slot] |= outcome::near_bounds;
    if (!candidates_.try_push(bodies.awake[slot].index)) return false;
  }
  if (candidates_.empty()) return true;

  // The rest kept near their predicted paths, along which they already have pairs.
  const auto is_on_course = [&](Index id) {
    const Index slot = bodies.slot_of(id);
    return (outcomes[slot] & outcome::deviated) == 0 && !bodies.traits[slot].bullet;
  };
  const Index first_new_pair = pipeline.awake_pairs.size();
  if (!pair_along_paths(std::ranges::partition(candidates_, is_on_course))) return false;
  keep_stoppable(first_new_pair);

  if (!stops_.resize(candidates_.size()) || !clamped_with_links.reserve(candidates_.size())) return false;
  core.workers.for_each(candidates_.size(), 8, [&](Index begin, Index end, Index /*worker*/) {
    for (Index i = begin; i < end; ++i) stops_[i] = MotionClamp<Space>(contacts, candidates_[i]).pose();
  });
  for (Index i = 0; i < candidates_.size(); ++i) {
    if (!stops_[i]) continue;
    const Index slot = bodies.slot_of(candidates_[i]);
    if (bodies.node(candidates_[i]).first_link != none) {
      clamped_with_links.push(
          {candidates_[i], length(to_float(stops_[i]->position - bodies.moves[slot].pose.position))});
    }
    bodies.moves[slot].pose = *stops_[i];
    put_back(bodies.awake[slot], *stops_[i]);
  }
  sort_items(clamped_with_links, {},
             [](const ClampedBody& clamped) { return std::pair(-clamped.distance, clamped.body); });
  return true;
}

template struct Continuous<Space2>;
template struct Continuous<Space3>;

}  // namespace cairn
