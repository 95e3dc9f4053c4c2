// Takes a probe through a world's BVHs. Ties go by `order_of`, so the BVHs' order reaches no result.
#pragma once

#include <algorithm>

#include "base/sorting.hpp"
#include "pipeline/events.hpp"
#include "systems/queries/past_views.hpp"
#include "systems/queries/probes.hpp"

namespace cairn {

/// The colliders that a filter lets a query see. While one with a predicate exists, the world refuses changes.
template <class Space>
class Search {
 public:
  using Hit = BasicQueryHit<Space>;

  /// `past` is the view for the filter's moment, if it has one.
  Search(const Bodies<Space>& bodies, const QueryFilter& filter, const PastView<Space>* past = nullptr)
      : bodies_(&bodies), pipeline_(&bodies.pipeline), filter_(&filter), past_(past) {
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
      if (rank == limit && best && comes_before(owner, collider)) return;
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
    const auto precedes = hit_order();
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
    sort_items(out, hit_order());
    return complete;
  }

 private:
  /// Calls `visit(collider, hit, rank)` for each hit within `limit`, which `visit` may lower. The hits have yet to be
  /// named. A hit never ranks below its AABB, so a lower limit hides none that could have won.
  template <class Probe, class Visit>
  void for_each(const Probe& probe, const float& limit, Visit visit) const {
    const auto examine = [&](Index found, float aabb_rank) {
      BasicPose<Space> pose;
      const Index id = admit(found, pose);
      if (id == none) return;
      const ColliderRecord<Space>& collider = collider_of(id);
      if (collider.local != BasicTransform<Space>{}) {
        pose = {to_world(pose, collider.local.position), pose.rotation * collider.local.rotation};
      }
      std::optional<Hit> hit = probe.examine(collider.shape, pose, limit);
      if (hit) visit(id, *hit, max(Probe::rank_of(*hit), aabb_rank));
    };
    pipeline_->bvhs.search(probe.ranks(), limit, examine, past_ != nullptr ? past_->changed.data() : nullptr);
  }

  /// The collider for what a BVH gave, with its body's pose, or `none` if the query does not see it.
  [[nodiscard]] Index admit(Index id, BasicPose<Space>& pose) const {
    if (id >= Bvhs<Space>::first_further_id) {
      id = past_->proxies.index_of(id - Bvhs<Space>::first_further_id);
    } else if (past_ != nullptr && past_->proxies.number_of(id) != none) {
      return none;
    }
    const Proxy<Space>& proxy = proxy_of(id);
    if ((proxy.filter.category & filter_->mask) == 0 || (proxy.sensor && !filter_->sensors)) return none;
    const Node& node = node_of(proxy);
    if (filter_->ignore == BodyId{proxy.node, node.generation, bodies_->core.epoch}) return none;
    if (filter_->accept && !filter_->accept(side_of(id, proxy, node, bodies_->core.epoch))) return none;
    pose = past_ != nullptr ? past_->pose_of(proxy.node, node, filter_->past->fraction) : bodies_->pose_of(proxy.node);
    return id;
  }

  [[nodiscard]] const Proxy<Space>& proxy_of(Index id) const {
    return past_ != nullptr ? past_->proxies[id] : pipeline_->proxies[id];
  }
  [[nodiscard]] const Node& node_of(const Proxy<Space>& proxy) const {
    return past_ != nullptr ? past_->earlier.nodes[proxy.node] : pipeline_->nodes[proxy.node];
  }
  [[nodiscard]] const ColliderRecord<Space>& collider_of(Index id) const {
    return past_ != nullptr ? past_->collider(id) : bodies_->colliders[id];
  }

  [[nodiscard]] bool comes_before(Index a, Index b) const { return pipeline_->order_of(a) < pipeline_->order_of(b); }

  [[nodiscard]] auto hit_order() const {
    return [this](const Hit& a, const Hit& b) {
      return a.fraction != b.fraction ? a.fraction < b.fraction : comes_before(a.collider.index, b.collider.index);
    };
  }

  void name(Hit& hit, Index collider) const {
    const Proxy<Space>& proxy = proxy_of(collider);
    static_cast<ContactSide&>(hit) = side_of(collider, proxy, node_of(proxy), bodies_->core.epoch);
    if (hit.triangle == none) return;
    const auto& shape = collider_of(collider).shape;
    if (const Material* material = material_of(shape, hit.triangle)) hit.material_id = material->id;
    hit.triangle = source_of(shape, hit.triangle);
  }

  const Bodies<Space>* bodies_;
  const Pipeline<Space>* pipeline_;
  const QueryFilter* filter_;
  const PastView<Space>* past_;
};

}  // namespace cairn
