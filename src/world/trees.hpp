// The trees that hold the active colliders' fat boxes. They are derived state.
// Every awake collider is in `moving`. Others may linger there, so a tree never tells whether a body sleeps.
#pragma once

#include "base/pool.hpp"
#include "collision/tree.hpp"

namespace cairn {

template <class Space>
struct Trees {
  using Vector = typename Space::Vector;

  explicit Trees(const Allocator& memory)
      : fixed(memory), scenery(memory), resting(memory), moving(memory), lingering(memory) {}

  /// Makes room for `count` calls of `place`, for colliders of this pool.
  template <class Record>
  [[nodiscard]] bool reserve(Index count, const Pool<Record>& colliders) {
    const Index limit = colliders.limit();
    const Index scenery_limit = colliders.limit(Zone::high);
    return fixed.reserve(count, limit) && resting.reserve(count, limit) && moving.reserve(count, limit) &&
           (scenery_limit == 0 || scenery.reserve(count, scenery_limit));
  }

  /// Puts the collider in `tree` alone, or in `scenery` if it is outside rollback.
  void place(Tree<Vector>& tree, Index collider, const Bounds<Vector>& box) {
    Tree<Vector>& home = zone_of(collider) == Zone::high ? scenery : tree;
    if (home.contains(collider % zone_size)) {
      home.move(collider % zone_size, box);
    } else {
      remove(collider);
      home.insert(collider % zone_size, box);
    }
  }

  void remove(Index collider) {
    if (zone_of(collider) == Zone::high) {
      if (scenery.contains(collider % zone_size)) scenery.remove(collider % zone_size);
      return;
    }
    for (Tree<Vector>* tree : {&moving, &resting, &fixed}) {
      if (tree->contains(collider)) tree->remove(collider);
    }
  }

  /// Visits the colliders of every tree but `moving`.
  template <class Visit>
  void query_still(const Bounds<Vector>& box, Visit visit) const {
    resting.query(box, visit);
    fixed.query(box, visit);
    scenery.query(box, [&](Index place) { visit(first_index(Zone::high) + place); });
  }

  /// Notes a collider that is no longer awake. One that cannot be noted merely stays where it is.
  void let_linger(Index collider) { static_cast<void>(lingering.try_push(collider)); }

  void maintain() {
    for (Tree<Vector>* tree : {&moving, &resting, &fixed, &scenery}) tree->maintain();
  }

  Tree<Vector> fixed;
  Tree<Vector> scenery;  ///< Colliders outside rollback, by their places in their zone.
  Tree<Vector> resting;
  Tree<Vector> moving;
  Array<Index> lingering;
};

}  // namespace cairn
