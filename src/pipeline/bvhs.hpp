// The BVHs that hold the active proxies' fat AABBs. They are derived state. Every proxy of an awake node is in
// `moving`. One that falls asleep leaves it some steps later, so a BVH never tells whether a node sleeps.
//
// A sleeper that wakes leaves a stale leaf in `resting` until it has moved away. Most fall asleep again where they
// were, or are put back by a restore, and an insert among millions is the dearest part of that.
#pragma once

#include "base/pool.hpp"
#include "collision/bvh/bvh.hpp"

namespace cairn {

template <class Space>
struct Bvhs {
  using Vector = typename Space::Vector;

  explicit Bvhs(const Allocator& memory)
      : fixed(memory), streamed(memory), resting(memory), moving(memory), deferred(memory) {}

  /// Makes room for `count` calls of `place`, for proxies of this pool.
  template <class Record>
  [[nodiscard]] bool reserve(Index count, const Pool<Record>& proxies) {
    const Index limit = proxies.limit();
    const Index streamed_limit = proxies.limit(Zone::high);
    return fixed.reserve(count, limit) && resting.reserve(count, limit) && moving.reserve(count, limit) &&
           (streamed_limit == 0 || streamed.reserve(count, streamed_limit));
  }

  /// Puts the proxy in `bvh`, or in `streamed` if it is outside rollback.
  void place(Bvh<Vector>& bvh, Index proxy, const Bounds<Vector>& aabb) {
    if (zone_of(proxy) == Zone::high) {
      put(streamed, proxy % zone_size, aabb);
      return;
    }
    if (&bvh != &moving && moving.contains(proxy)) moving.remove(proxy);
    if (&bvh != &fixed && fixed.contains(proxy)) fixed.remove(proxy);
    if (&bvh != &resting && resting.contains(proxy) && (&bvh == &fixed || !overlaps(resting.box_of(proxy), aabb))) {
      resting.remove(proxy);
    }
    put(bvh, proxy, aabb);
  }

  /// For a proxy that is in `moving`.
  void follow(Index proxy, const Bounds<Vector>& aabb) {
    moving.move(proxy, aabb);
    if (resting.contains(proxy) && !overlaps(resting.box_of(proxy), aabb)) resting.remove(proxy);
  }

  /// Whether an entry of `resting` is a stale leaf, which a query must pass over.
  [[nodiscard]] bool is_stale_leaf(Index proxy) const { return moving.contains(proxy); }

  template <class Visit>
  void query_resting(const Bounds<Vector>& aabb, Visit visit) const {
    resting.query(aabb, [&](Index proxy) {
      if (!is_stale_leaf(proxy)) visit(proxy);
    });
  }

  void remove(Index proxy) {
    if (zone_of(proxy) == Zone::high) {
      if (streamed.contains(proxy % zone_size)) streamed.remove(proxy % zone_size);
      return;
    }
    for (Bvh<Vector>* bvh : {&moving, &resting, &fixed}) {
      if (bvh->contains(proxy)) bvh->remove(proxy);
    }
  }

  /// Visits the proxies of every BVH but `moving`.
  template <class Visit>
  void query_still(const Bounds<Vector>& aabb, Visit visit) const {
    query_resting(aabb, visit);
    fixed.query(aabb, visit);
    streamed.query(aabb, [&](Index place) { visit(first_index(Zone::high) + place); });
  }

  /// Added to the ids that `search` finds in the further BVHs, which are two if there are any.
  static constexpr Index first_further_id = 2 * zone_size;

  /// `Bvh::search`, over every active proxy.
  template <class Rank, class Visit>
  void search(const Rank& rank, const float& limit, Visit visit, const Bvh<Vector>* further = nullptr) const {
    for (const Bvh<Vector>* bvh :
         {&fixed, &streamed, &resting, &moving, further, further == nullptr ? nullptr : further + 1}) {
      if (bvh == nullptr) return;
      const bool is_further = further != nullptr && (bvh == further || bvh == further + 1);
      const Index first = (bvh == &streamed ? first_index(Zone::high) : 0) + (is_further ? first_further_id : 0);
      bvh->search(rank, limit, [&](Index id, float aabb_rank) {
        if (bvh != &resting || !is_stale_leaf(id)) visit(first + id, aabb_rank);
      });
    }
  }

  /// Notes a proxy that is no longer awake. One that cannot be noted merely stays where it is.
  void defer_move(Index proxy) { static_cast<void>(deferred.try_push(proxy)); }

  void refit() {
    for (Bvh<Vector>* bvh : {&moving, &resting, &fixed, &streamed}) bvh->refit();
  }

  void optimize() {
    for (Bvh<Vector>* bvh : {&moving, &resting, &fixed, &streamed}) bvh->optimize();
  }

  Bvh<Vector> fixed;
  Bvh<Vector> streamed;  ///< Colliders outside rollback, by their places in their zone.
  Bvh<Vector> resting;
  Bvh<Vector> moving;
  Array<Index> deferred;

 private:
  static void put(Bvh<Vector>& bvh, Index id, const Bounds<Vector>& aabb) {
    if (!bvh.contains(id)) {
      bvh.insert(id, aabb);
    } else if (bvh.box_of(id) != aabb) {
      bvh.move(id, aabb);
    }
  }
};

}  // namespace cairn
