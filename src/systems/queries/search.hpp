// Takes a probe through a world's BVHs. Ties go to the lowest collider, so the BVHs' order reaches no result.
#pragma once

#include <algorithm>
#include <tuple>

#include "base/sorting.hpp"
#include "pipeline/events.hpp"
#include "systems/bodies/bodies.hpp"
#include "systems/queries/probes.hpp"

namespace cairn {

/// The colliders that a filter lets a query see. While one with a predicate exists, the world refuses changes.
template <class Space>
class Search {
 public:
  using Hit = BasicQueryHit<Space>;

  Search(const Bodies<Space>& bodies, const QueryFilter& filter)
      : bodies_(&bodies),
        pipeline_(&bodies.pipeline),
        filter_(&filter),
        ignored_(pipeline_->contains(filter.ignore) ? filter.ignore.index : none) {
    if (filter.accept) ++bodies.core.open_predicates;
  }
  ~Search() {
    if (filter_->accept) --bodies_->core.open_predicates;
  }
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  template <class Probe>
  [[nodiscard]] std::optional<Hit> first(const Probe& probe) const {
    std::optional<Hit> best;
    Index owner = none;
    float limit = probe.limit();
    for_each(probe, limit, [&](Index collider, const Hit& hit, float rank) {
      if (rank == limit && collider > owner) return;
      best = hit;
      owner = collider;
      limit = rank;
    });
    if (best) name(*best, owner);
    return best;
  }

  template <class Probe>
  [[nodiscard]] bool any(const Probe& probe) const {
    float limit = probe.limit();
    for_each(probe, limit, [&](Index /*collider*/, const Hit& /*hit*/, float /*rank*/) { limit = -largest_float; });
    return limit == -largest_float;
  }

  /// Counts every hit, and keeps the first that fit, in order.
  template <class Probe>
  [[nodiscard]] std::size_t fill(const Probe& probe, std::span<Hit> out) const {
    std::size_t count = 0;
    for_each(probe, probe.limit(), [&](Index collider, Hit& hit, float /*rank*/) {
      name(hit, collider);
      if (count < out.size()) {
        out[count] = hit;
        std::ranges::push_heap(out.first(count + 1), precedes);
      } else if (!out.empty() && precedes(hit, out.front())) {
        std::ranges::pop_heap(out, precedes);
        out.back() = hit;
        std::ranges::push_heap(out, precedes);
      }
      ++count;
    });
    std::ranges::sort_heap(out.first(std::min(count, out.size())), precedes);
    return count;
  }

  /// Lists every hit, in order. False if memory ran out.
  template <class Probe>
  [[nodiscard]] bool list(const Probe& probe, Array<Hit>& out) const {
    bool complete = true;
    for_each(probe, probe.limit(), [&](Index collider, Hit& hit, float /*rank*/) {
      name(hit, collider);
      complete = complete && out.try_push(hit);
    });
    sort_items(out, precedes);
    return complete;
  }

 private:
  /// Calls `visit(collider, hit, rank)` for each hit within `limit`, which `visit` may lower. The hits have yet to be
  /// named. A hit never ranks below its AABB, so a lower limit hides none that could have won.
  template <class Probe, class Visit>
  void for_each(const Probe& probe, const float& limit, Visit visit) const {
    pipeline_->bvhs.search(probe.ranks(), limit, [&](Index id, float aabb_rank) {
      const ColliderRecord<Space>& collider = bodies_->colliders[id];
      if (!sees(id, pipeline_->proxies[id], bodies_->body_of(id))) return;
      BasicPose<Space> pose = bodies_->pose_of(bodies_->body_of(id));
      if (collider.local != BasicTransform<Space>{}) {
        pose = {to_world(pose, collider.local.position), pose.rotation * collider.local.rotation};
      }
      std::optional<Hit> hit = probe.examine(collider.shape, pose, limit);
      if (hit) visit(id, *hit, max(Probe::rank_of(*hit), aabb_rank));
    });
  }

  static bool precedes(const Hit& a, const Hit& b) {
    return std::tie(a.fraction, a.collider.index) < std::tie(b.fraction, b.collider.index);
  }

  [[nodiscard]] bool sees(Index id, const ProxyDef& proxy, Index body) const {
    if ((proxy.filter.category & filter_->mask) == 0 || body == ignored_) return false;
    if (proxy.sensor && !filter_->sensors) return false;
    return !filter_->accept || filter_->accept(side_of(*pipeline_, id));
  }

  void name(Hit& hit, Index collider) const {
    static_cast<ContactSide&>(hit) = side_of(*pipeline_, collider);
    if (hit.triangle == none) return;
    const auto& shape = bodies_->colliders[collider].shape;
    if (const Material* material = material_of(shape, hit.triangle)) hit.material_id = material->id;
    hit.triangle = source_of(shape, hit.triangle);
  }

  const Bodies<Space>* bodies_;
  const Pipeline<Space>* pipeline_;
  const QueryFilter* filter_;
  Index ignored_;
};

}  // namespace cairn
