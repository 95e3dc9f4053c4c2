#include "pipeline/broad_phase.hpp"

#include "base/sorting.hpp"
#include "pipeline/events.hpp"
#include "pipeline/pairs.hpp"

namespace cairn {

namespace {

using PairKeys = WorkerLists<std::uint64_t>::List;

/// Which proxies one is already paired with. Its list says so, at a cache miss for each link. While many search in each
/// step it is quicker to keep all the awake pairs in a hash table.
template <class Space>
class Partners {
 public:
  /// Does nothing if it would not pay.
  static void tabulate(Pipeline<Space>& pipeline) {
    constexpr Index least_pairs = 2048;
    const Index count = pipeline.awake_pairs.size();
    if (pipeline.pair_table.is_kept() || count < least_pairs) return;
    // In a crush, each of a proxy's many neighbours would cost a walk along its whole list.
    const std::uint64_t crowding = count / std::max(pipeline.graph.node_count(), 1U);
    if (pipeline.moved_proxies.size() < count / std::max<std::uint64_t>(64, crowding * crowding)) return;
    pipeline.pair_table.start(count);
    for (const AwakePair<Space>& pair : pipeline.awake_pairs)
      pipeline.pair_table.insert(pair_key(pair.proxy[0], pair.proxy[1]));
  }

  Partners(const Pipeline<Space>& pipeline, Index proxy)
      : pipeline_(&pipeline),
        proxy_(proxy),
        tabulated_(pipeline.pair_table.is_kept() && pipeline.node_of(proxy).is_awake()) {
    if (tabulated_) return;
    Index pair = pipeline.proxies[proxy].first_pair;
    for (; pair != none && count_ < first_.size(); pair = pipeline.pairs[pair].edge.next_of(proxy)) {
      first_[count_++] = pipeline.pairs[pair].edge.other(proxy);
    }
    has_more_ = pair != none;
  }

  [[nodiscard]] bool include(Index other) const {
    if (tabulated_) return pipeline_->pair_table.contains(pair_key(proxy_, other));
    if (has_more_) return pipeline_->pairs.find(proxy_, other) != none;
    return std::find(first_.begin(), first_.begin() + count_, other) != first_.begin() + count_;
  }

 private:
  const Pipeline<Space>* pipeline_;
  Index proxy_;
  bool tabulated_;  ///< Every pair of an awake node is awake.
  bool has_more_ = false;
  Index count_ = 0;
  std::array<Index, 64> first_;
};

/// What the filters beneath a node of a BVH have in common. The low half is the union of their categories, folded, and
/// the high half is a negative group that they are all in, if that fits.
struct FilterLabel {
  static std::uint32_t fold(std::uint64_t bits) { return (bits | bits >> 16 | bits >> 32 | bits >> 48) & 0xFFFF; }
  static std::uint32_t group_of(const Filter& filter) {
    return filter.group < 0 && filter.group > -0x10000 ? static_cast<std::uint32_t>(-filter.group) : 0;
  }

  static std::uint32_t of(const Filter& filter) { return group_of(filter) << 16 | fold(filter.category); }
  static std::uint32_t merge(std::uint32_t a, std::uint32_t b) { return a >> 16 == b >> 16 ? a | b : (a | b) & 0xFFFF; }

  static bool may_meet(const Filter& filter, std::uint32_t label) {
    return filter.group > 0 ||
           ((label & fold(filter.mask)) != 0 && (label >> 16 == 0 || label >> 16 != group_of(filter)));
  }
};

/// Proxies that their filters keep from their like can lie in one spot in any number, and each would visit all the
/// rest. Where that could cost more than a pass over the BVH, this labels it.
template <class Space>
bool label_filters(Pipeline<Space>& pipeline) {
  const auto aloof = static_cast<std::uint64_t>(std::ranges::count_if(pipeline.moved_proxies, [&](Index id) {
    return pipeline.proxies.contains(id) && !filters_meet(pipeline.proxies[id].filter, pipeline.proxies[id].filter);
  }));
  if (aloof * aloof <= 64 * std::uint64_t{pipeline.bvhs.moving.size()}) return false;
  pipeline.bvhs.moving.label([&](Index id) { return FilterLabel::of(pipeline.proxies[id].filter); },
                             FilterLabel::merge);
  return true;
}

/// Whether two proxies pair while neither is awake. A sleeper makes its other pairs when it wakes.
template <class Space>
bool pair_at_rest(const Pipeline<Space>& pipeline, Index a, Index b) {
  return pipeline.proxies[a].sensor || pipeline.proxies[b].sensor ||
         (!pipeline.node_of(a).is_dynamic() && !pipeline.node_of(b).is_dynamic());
}

/// `for_each_near(aabb, visit)` gives at least the other nodes' proxies that may pair with this one.
template <class Space, class ForEachNear>
void search_for_pairs(const Pipeline<Space>& pipeline, Index id, PairKeys& keys, ForEachNear for_each_near) {
  const Aabb<Space>& aabb = pipeline.proxies[id].fat_aabb;
  const Node& node = pipeline.node_of(id);
  const Partners<Space> partners(pipeline, id);
  const auto consider = [&](Index other) {
    if (partners.include(other) || !overlaps(aabb, pipeline.proxies[other].fat_aabb)) return;
    if (!node.is_awake() && !pipeline.node_of(other).is_awake() && !pair_at_rest(pipeline, id, other)) return;
    if (rule_for(pipeline, id, other) != PairRule::ignore) keys.add(pair_key(id, other));
  };
  // Candidates wait while their places in the table are fetched.
  std::array<Index, 32> waiting;
  Index count = 0;
  for_each_near(aabb, [&](Index other) {
    if (other == id) return;
    if (count == waiting.size()) {
      consider(other);
    } else {
      pipeline.pair_table.prefetch_key(pair_key(id, other));
      waiting[count++] = other;
    }
  });
  for (Index i = 0; i < count; ++i) consider(waiting[i]);
}

/// For active proxies of one node. Many of them would mostly find each other, so they ask the BVHs once for all, unless
/// the node is in a crowd.
template <class Space>
void search_from_node(const Pipeline<Space>& pipeline, std::span<const Index> moved, bool labelled, PairKeys& keys) {
  const Pool<Proxy<Space>>& proxies = pipeline.proxies;
  const Filter* filter = nullptr;
  const auto in_bvhs = [&](const auto& aabb, auto visit) {
    pipeline.bvhs.moving.traverse(
        [&aabb, filter](const auto& node) {
          return filter == nullptr || FilterLabel::may_meet(*filter, node.label) ? node.overlapping(aabb) : 0;
        },
        visit);
    if (pipeline.node_of(moved[0]).is_awake() || pipeline.counts.reporters_at_rest > 0)
      pipeline.bvhs.query_still(aabb, visit);
  };
  std::array<Index, 32> nearby;
  std::size_t count = nearby.size() + 1;
  if (moved.size() >= 8 && !labelled) {
    auto all = proxies[moved[0]].fat_aabb;
    for (const Index id : moved) all = merge(all, proxies[id].fat_aabb);
    count = 0;
    in_bvhs(all, [&](Index other) {
      if (proxies[other].node != proxies[moved[0]].node && count++ < nearby.size()) nearby[count - 1] = other;
    });
  }
  const auto among_nearby = [&](const auto& /*aabb*/, auto visit) {
    std::ranges::for_each(std::span(nearby).first(count), visit);
  };
  for (const Index id : moved) {
    if (count > nearby.size()) {
      if (labelled) filter = &proxies[id].filter;
      search_for_pairs(pipeline, id, keys, in_bvhs);
    } else if (count > 0) {
      search_for_pairs(pipeline, id, keys, among_nearby);
    }
  }
}

/// The list may name proxies that have since been removed or disabled.
template <class Space>
void search_from(const Pipeline<Space>& pipeline, std::span<const Index> moved, bool labelled, PairKeys& keys) {
  const auto node_of = [&](Index id) {
    return pipeline.proxies.contains(id) && pipeline.is_active(id) ? pipeline.proxies[id].node : none;
  };
  while (!moved.empty()) {
    const Index node = node_of(moved[0]);
    std::size_t count = 1;
    while (count < moved.size() && node_of(moved[count]) == node) ++count;
    if (node != none) search_from_node(pipeline, moved.first(count), labelled, keys);
    moved = moved.subspan(count);
  }
}

/// Fetches the proxies of one pair that is about to be made, and what those of a sooner one lead to.
template <class Space>
CAIRN_INLINE void prefetch_pair(const Pipeline<Space>& pipeline, std::uint64_t later, std::uint64_t sooner) {
  pipeline.pair_table.prefetch_key(later);
  for (const int shift : {0, 32}) {
    prefetch_all(&pipeline.proxies[static_cast<Index>(later >> shift)], 1);
    const Proxy<Space>& proxy = pipeline.proxies[static_cast<Index>(sooner >> shift)];
    prefetch_all(&pipeline.nodes[proxy.node], 1);
    if (proxy.first_pair != none) prefetch(&pipeline.pairs[proxy.first_pair]);
  }
}

template <class Space>
[[nodiscard]] bool pair_moved_proxies(Pipeline<Space>& pipeline) {
  Array<Index>& moved = pipeline.moved_proxies;
  if (moved.empty()) return true;
  sort_unique(moved);
  Partners<Space>::tabulate(pipeline);
  const bool labelled = label_filters(pipeline);
  WorkerLists<std::uint64_t>& found = pipeline.scratch.new_pairs;
  pipeline.core.workers.for_each(moved.size(), 64, [&](Index begin, Index end, Index worker) {
    search_from<Space>(pipeline, moved.span().subspan(begin, end - begin), labelled, found[worker]);
  });
  if (!found.gather()) return false;
  Array<std::uint64_t>& keys = found.gathered();
  std::ranges::transform(keys, keys.begin(), PairOrder::rank_of);
  sort_unique(keys);
  std::ranges::transform(keys, keys.begin(), PairOrder::key_of);
  const bool room = pipeline.pairs.reserve_more(keys.size()) && pipeline.awake_pairs.reserve_more(keys.size());
  if (room) {
    for (Index i = 0; i < keys.size(); ++i) {
      prefetch_pair(pipeline, keys[min(i + 8, keys.size() - 1)], keys[min(i + 4, keys.size() - 1)]);
      add_pair(pipeline, static_cast<Index>(keys[i] >> 32), static_cast<Index>(keys[i]));
    }
    moved.clear();
  }
  keys.clear();
  return room;
}

/// Puts the awake pairs from slot `first` on to the contact filter, if they need it.
template <class Space>
void ask_contact_filter(Pipeline<Space>& pipeline, Index first) {
  Core<Space>& core = pipeline.core;
  const ContactFilter& filter = core.contact_filter;
  for (AwakePair<Space>& pair : pipeline.awake_pairs.span().subspan(first)) {
    if (!std::exchange(pair.needs_verdict, false)) continue;
    PairRule verdict = PairRule::collide;
    if (filter.decide != nullptr) {
      core.locked = true;
      verdict = filter.decide(filter.context, side_of(pipeline, pair.proxy[0]), side_of(pipeline, pair.proxy[1]));
      core.locked = false;
      if (core.recording && !core.recording->verdicts.try_push(verdict)) core.recording->file.fail();
    }
    pipeline.pairs.edit(pair.id).verdict = std::min(verdict, PairRule::ignore);
  }
}

}  // namespace

template <class Space>
bool find_new_pairs(Pipeline<Space>& pipeline) {
  const Index first_unasked = std::exchange(pipeline.counts.awaits_verdicts, false) ? 0 : pipeline.awake_pairs.size();
  const bool found = pair_moved_proxies(pipeline);
  ask_contact_filter(pipeline, first_unasked);
  return found;
}

CAIRN_FOR_BOTH_SPACES(find_new_pairs);

}  // namespace cairn
