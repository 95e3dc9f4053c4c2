// The broad phase's dynamic bounding volume hierarchy (BVH): AABBs by id, for finding those that overlap another.
// It is a B-tree. All leaves are at one depth and every node but the root has three to eight entries, so it is balanced
// however it was filled. Each entry's AABB covers all beneath it at all times.
// It is derived state: its shape, and so the order of a query's visits, must never reach a result.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/platform.hpp"
#include "collision/bvh/node.hpp"
#include "collision/bvh/storage.hpp"
#include "math/bounds.hpp"
#include "math/lanes/lanes.hpp"

namespace cairn {

/// Boxes may be infinite, but hold no NaN.
template <class Vector>
class Bvh {
 public:
  /// The allocator must outlive the BVH.
  explicit Bvh(const Allocator& allocator) : nodes_(allocator), places_(allocator) {}
  explicit Bvh(const Allocator&&) = delete;

  /// After this, `extra` inserts of ids below `id_limit` need no memory, whatever is removed or moved between them.
  /// It holds room for the worst case, so a long run of inserts is leaner if it reserves a few at a time.
  [[nodiscard]] bool reserve(Index extra, Index id_limit);

  /// The id must be absent, and room must have been reserved.
  void insert(Index id, const Bounds<Vector>& box);
  /// The id must be present.
  void remove(Index id);
  /// The id must be present. Queries see the new box at once.
  void move(Index id, const Bounds<Vector>& box);

  /// These two, in this order, win back the speed that moves cost queries, with work in proportion to the moves. The
  /// second allocates only if the BVH has outgrown its headroom, and does less if that fails.
  void refit();
  void optimize();

  /// Fills an empty BVH, far faster than inserts would, with entries that lie roughly as those of `model` do.
  /// `replace(id)` gives the entry for each of its ids, with a child of `none` to leave it out. The result may have
  /// nodes of under three entries, and so can only be searched.
  template <class Replace>
  [[nodiscard]] bool mirror(const Bvh& model, const Replace& replace) {
    CAIRN_ASSERT(root_ == none);
    if (!nodes_.reserve(model.nodes_.taken())) return false;
    if (model.root_ != none) root_ = mirror(model, model.root_, replace);
    return true;
  }

  /// Gives memory back if a large BVH has lost nearly all of its boxes. Room that was reserved is gone then.
  void trim();

  /// Calls `visit(id)` once for each box that overlaps or touches `box`. Many threads may query at once.
  template <class Visit>
  void query(const Bounds<Vector>& box, Visit visit) const {
#if defined(__wasm__)
    // One copy of the descent serves every caller, which keeps the download small.
    query_through(box, [](void* callback, Index id) { (*static_cast<Visit*>(callback))(id); }, &visit);
#else
    traverse([box](const BvhNode<Vector>& node) { return node.overlapping(box); }, visit);
#endif
  }

  /// `query` for those of the `boxes` that have a bit in `wanted`. Calls `visit(leaf, slot, near)`, where `near` has
  /// the bits of those that overlap that entry. `narrow(node, wanted)` may take bits out for all beneath a node.
  template <class Narrow, class Visit>
  void query_together(const BvhNode<Vector>& boxes, unsigned wanted, const Narrow& narrow, const Visit& visit) const {
    if (root_ == none) return;
    Bounds<Vector> all = boxes.box(std::countr_zero(wanted));
    for (unsigned rest = wanted & (wanted - 1); rest != 0; rest &= rest - 1)
      all = merge(all, boxes.box(std::countr_zero(rest)));
    struct Pending {
      Index index;
      unsigned wanted;
    };
    Pending stack[max_levels * Node::width];
    Index depth = 0;
    stack[depth++] = {root_, wanted};
    while (depth > 0) {
      const Index index = stack[--depth].index;
      const Node& node = nodes_[index];
      const unsigned own = narrow(node, stack[depth].wanted);
      if (own == 0) continue;
      const bool is_alone = (own & (own - 1)) == 0;
      unsigned slots = node.overlapping(is_alone ? boxes.box(std::countr_zero(own)) : all);
      for (; slots != 0; slots &= slots - 1) {
        const Index slot = std::countr_zero(slots);
        const unsigned near = is_alone ? own : own & boxes.overlapping(node.box(slot));
        if (node.level == 0) {
          visit(index, slot, near);
        } else {
          prefetch_all(&nodes_[node.children[slot]], 1);
          stack[depth] = {node.children[slot], near};
          depth += static_cast<Index>(near != 0);
        }
      }
    }
  }

  /// Labels each node with the `merge` of `of_id` over all the ids beneath it, for `traverse` to test.
  template <class OfId, class Merge>
  void label(OfId of_id, Merge merge) {
    if (root_ != none) label(root_, of_id, merge);
  }

  /// Descends into the slots that `test(node)` returns a bit for, and calls `visit(id)` for those of leaves.
  template <class Test, class Visit>
  void traverse(Test test, Visit visit) const {
    if (root_ != none) descend({&root_, 1}, test, visit);
  }

  /// Calls `visit(id, rank)` for each box whose rank is within `limit`, which `visit` may lower. Lower ranks tend to
  /// come first. `rank` is one of those in ranks.hpp.
  template <class Rank, class Visit>
  void search(const Rank& rank, const float& limit, Visit visit) const {
    if (root_ == none) return;
    constexpr Index is_id = Index{1} << 31;
    struct Pending {
      float rank;
      Index child;
    };
    Pending stack[max_levels * Node::width];
    Index depth = 0;
    stack[depth++] = {limit, root_};
    while (depth > 0) {
      const Pending next = stack[--depth];
      if (next.rank > limit) continue;
      if (next.child >= is_id) {
        visit(next.child - is_id, next.rank);
        continue;
      }
      const Node& node = nodes_[next.child];
      float ranks[Node::width];
      unsigned hits = (rank(node, 0, limit, ranks) | rank(node, 4, limit, ranks + 4) << 4) & node.occupied();
      const Index flag = node.level == 0 ? is_id : 0;
      for (const Index base = depth; hits != 0; hits &= hits - 1) {
        const int slot = std::countr_zero(hits);
        if (flag == 0) prefetch_all(&nodes_[node.children[slot]], 1);
        CAIRN_ASSERT(depth < max_levels * Node::width);
        Index place = depth++;
        for (; place > base && stack[place - 1].rank < ranks[slot]; --place) stack[place] = stack[place - 1];
        stack[place] = {ranks[slot], node.children[slot] | flag};
      }
    }
  }

  [[nodiscard]] bool contains(Index id) const { return places_.contains(id); }
  /// The id must be present.
  [[nodiscard]] Bounds<Vector> box_of(Index id) const {
    CAIRN_ASSERT(contains(id));
    return nodes_[places_[id] / Node::width].box(places_[id] % Node::width);
  }
  /// The leaf and the slot of an id, which must be present.
  [[nodiscard]] std::array<Index, 2> place_of(Index id) const {
    return {places_[id] / Node::width, places_[id] % Node::width};
  }
  [[nodiscard]] const BvhNode<Vector>& node(Index index) const { return nodes_[index]; }
  [[nodiscard]] Index node_limit() const { return nodes_.taken() + nodes_.spare(); }
  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] std::size_t bytes_held() const { return nodes_.bytes_held() + places_.bytes_held(); }
  /// Checks every invariant, in time proportional to the size.
  [[nodiscard]] bool is_valid() const;

 private:
  using Node = BvhNode<Vector>;
  using Entry = BvhEntry<Vector>;

  /// With three entries a node, one more level would take more ids than there are.
  static constexpr Index max_levels = 20;

  CAIRN_NOINLINE void query_through(const Bounds<Vector>& box, void (*visit)(void* callback, Index id),
                                    void* callback) const {
    traverse([box](const Node& node) { return node.overlapping(box); }, [&](Index id) { visit(callback, id); });
  }

  /// A level at a time and without a branch for each slot, so that the tests of many nodes overlap.
  template <class Test, class Visit>
  void descend(std::span<const Index> level, const Test& test, Visit& visit) const {
    std::array<Index, 8 * Node::width> hits;
    for (std::size_t next = 0; next < level.size();) {
      Index count = 0;
      for (; next < level.size() && count + Node::width <= hits.size(); ++next) {
        const Node& node = nodes_[level[next]];
        const unsigned found = test(node);
        unrolled<Node::width>([&](int slot) CAIRN_INLINE_LAMBDA {
          hits[count] = node.children[slot];
          count += found >> slot & 1U;
        });
      }
      if (nodes_[level[0]].level > 0) {
        descend({hits.data(), count}, test, visit);
      } else {
        for (Index i = 0; i < count; ++i) visit(hits[i]);
      }
    }
  }

  template <class OfId, class Merge>
  std::uint32_t label(Index index, const OfId& of_id, const Merge& merge) {
    Node& node = nodes_[index];
    for (Index slot = 0; slot < node.count; ++slot) {
      const std::uint32_t own = node.level == 0 ? of_id(node.children[slot]) : label(node.children[slot], of_id, merge);
      node.label = slot == 0 ? own : merge(node.label, own);
    }
    return node.label;
  }

  template <class Replace>
  Index mirror(const Bvh& model, Index index, const Replace& replace) {
    const Node& original = model.nodes_[index];
    Index copy = none;
    for (Index slot = 0; slot < original.count; ++slot) {
      Entry entry = original.level == 0 ? replace(original.children[slot])
                                        : Entry{{}, mirror(model, original.children[slot], replace)};
      if (entry.child == none) continue;
      if (original.level > 0) entry.box = nodes_[entry.child].bounds();
      if (copy == none) copy = make_node(original.level);
      Node& node = nodes_[copy];
      node.set_box(node.count, entry.box);
      node.children[node.count++] = entry.child;
    }
    return copy;
  }

  [[nodiscard]] std::uint64_t nodes_for(Index inserts) const;
  [[nodiscard]] std::uint64_t nodes_to_relocate() const;
  Index make_node(Index level);
  void discard_node(Index index);
  void put(Index index, Index slot, const Entry& entry);
  void append(Index index, const Entry& entry);
  void erase(Index index, Index slot);

  void cover(Index index, const Bounds<Vector>& box);
  void fit_node(Index index);
  void refit_ancestors(Index index);
  void list_as_moved(Index index, Index& first);

  void attach(Entry entry, Index level);
  bool pass_to_sibling(Index index, const Entry& entry);
  Entry split(Index index, const Entry& entry);
  void detach(Index place);
  void relocate(Index place, const Bounds<Vector>& box);
  void add_staleness(Index index, Index amount);
  [[nodiscard]] bool is_stale(Index index) const;
  void reinsert_outliers(Index index);

  [[nodiscard]] bool is_valid(Index index, Index& node_count, Index& id_count) const;

  ChunkPool<Node, 64> nodes_;
  IdMap places_;  ///< Each id's leaf and slot, as in `Node::place`.
  Index root_ = none;
  Index size_ = 0;
  Index promised_inserts_ = 0;
  Index first_moved_ = none;
};

extern template class Bvh<Vec2>;
extern template class Bvh<Vec3>;

}  // namespace cairn
