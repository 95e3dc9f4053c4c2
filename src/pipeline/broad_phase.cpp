#include "pipeline/broad_phase.hpp"

#include "base/sorting.hpp"
#include "pipeline/events.hpp"
#include "pipeline/pair_search.hpp"
#include "pipeline/pairs.hpp"

namespace cairn {

namespace {

/// A proxy's list says which pairs it has, at a cache miss for each link. While many search in each step it is quicker
/// to keep all the awake pairs in a hash table.
template <class Space>
void tabulate_pairs(Pipeline<Space>& pipeline) {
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

/// The move buffer may name proxies that have since been removed or disabled.
template <class Space>
[[nodiscard]] bool search_for_pairs(Pipeline<Space>& pipeline) {
  const Array<Index>& moved = pipeline.moved_proxies;
  WorkerLists<std::uint64_t>& found = pipeline.scratch.new_pairs;
  const bool labelled = label_filters(pipeline);
  if (!pipeline.former_aabbs.arrange(pipeline.bvhs.moving, moved.span())) return false;
  const auto leaves = pipeline.former_aabbs.leaves();
  pipeline.core.workers.for_each(static_cast<Index>(leaves.size()), 16, [&](Index begin, Index end, Index worker) {
    PairSearch<Space> search(pipeline, labelled, found[worker]);
    for (Index i = begin; i < end; ++i) search.from_leaf(leaves[i]);
    search.finish();
  });
  PairSearch<Space> search(pipeline, labelled, found[0]);
  for (const Index id : moved) {
    if (!pipeline.bvhs.moving.contains(id) && pipeline.proxies.contains(id) && pipeline.is_active(id))
      search.from_still(id);
  }
  search.finish();
  return found.gather();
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

void record_verdict(Recording& recording, PairRule verdict, const OwnSurface& surface) {
  Array<std::uint8_t>& bytes = recording.verdicts;
  const bool has_surface = surface == OwnSurface{} || (bytes.try_push(Recording::gave_surface) &&
                                                       bytes.append(std::bit_cast<Recording::SurfaceBytes>(surface)));
  if (!has_surface || !bytes.try_push(static_cast<std::uint8_t>(verdict))) recording.file.fail();
}

template <class Space>
void ask_contact_filter(Pipeline<Space>& pipeline, Index pair) {
  Core<Space>& core = pipeline.core;
  const ContactFilter& filter = core.contact_filter;
  const auto [a, b] = pipeline.pairs[pair].edge.node;
  PairRule verdict = PairRule::collide;
  if (filter.decide != nullptr) {
    core.locked = true;
    verdict = std::min(filter.decide(filter.context, side_of(pipeline, a), side_of(pipeline, b)), PairRule::ignore);
    core.locked = false;
    if (core.recording) record_verdict(*core.recording, verdict, core.filtered_surface);
  }
  PairRecord& record = pipeline.pairs.edit(pair);
  record.verdict = verdict;
  record.surface = std::exchange(core.filtered_surface, {});
  if (record.slot != none) pipeline.awake_pair(pair).has_own_surface = own_surface(pipeline, record) != OwnSurface{};
}

/// Terrain that comes upon something at rest can only report it, and does so at once. Among the awake pairs it would
/// change the order of the rest.
template <class Space>
void add_pair(Pipeline<Space>& pipeline, Index first, Index second) {
  const Index id = connect_pair(pipeline, first, second);
  if (!is_terrain(second) || pipeline.node_of(first).is_awake()) {
    invalidate_pair(pipeline, id).needs_verdict = pipeline.core.contact_filter.decide != nullptr;
    return;
  }
  ask_contact_filter(pipeline, id);
  std::optional<Touch<Space>> touch;
  pipeline.hooks.find_touch(id, touch);
  report_touch(pipeline, id, touch, pipeline.contact_events.pending);
  if (!touch && pipeline.pairs[id].verdict == PairRule::collide) end_pair(pipeline, id);
}

template <class Space>
[[nodiscard]] bool pair_moved_proxies(Pipeline<Space>& pipeline) {
  Array<Index>& moved = pipeline.moved_proxies;
  if (moved.empty()) return true;
  sort_unique(moved);
  tabulate_pairs(pipeline);
  if (!search_for_pairs(pipeline)) return false;
  Array<std::uint64_t>& keys = pipeline.scratch.new_pairs.gathered();
  std::ranges::transform(keys, keys.begin(), PairOrder::rank_of);
  sort_unique(keys);
  const auto with_terrain =
      std::ranges::count_if(keys, [](std::uint64_t rank) { return is_terrain(static_cast<Index>(rank)); });
  if (with_terrain > 1)
    sort_items(keys, [&](std::uint64_t a, std::uint64_t b) { return PairOrder::precedes(pipeline, a, b); });
  std::ranges::transform(keys, keys.begin(), PairOrder::key_of);
  const bool room = pipeline.pairs.reserve_more(keys.size()) && pipeline.awake_pairs.reserve_more(keys.size()) &&
                    pipeline.contact_events.pending.reserve_more(static_cast<std::uint64_t>(with_terrain));
  if (room) {
    for (Index i = 0; i < keys.size(); ++i) {
      prefetch_pair(pipeline, keys[min(i + 8, keys.size() - 1)], keys[min(i + 4, keys.size() - 1)]);
      add_pair(pipeline, static_cast<Index>(keys[i] >> 32), static_cast<Index>(keys[i]));
    }
    moved.clear();
    pipeline.former_aabbs.clear();
  }
  keys.clear();
  return room;
}

}  // namespace

template <class Space>
bool find_new_pairs(Pipeline<Space>& pipeline) {
  const Index first_unasked = std::exchange(pipeline.counts.awaits_verdicts, false) ? 0 : pipeline.awake_pairs.size();
  const bool found = pair_moved_proxies(pipeline);
  for (AwakePair<Space>& pair : pipeline.awake_pairs.span().subspan(first_unasked)) {
    if (std::exchange(pair.needs_verdict, false)) ask_contact_filter(pipeline, pair.id);
  }
  return found;
}

CAIRN_FOR_BOTH_SPACES(find_new_pairs);

}  // namespace cairn
