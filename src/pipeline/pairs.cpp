#include "pipeline/pairs.hpp"

#include "base/sorting.hpp"
#include "pipeline/events.hpp"

namespace cairn {

namespace {

/// Takes the pair out of the awake ones. The last of them takes its slot.
template <class Space>
void vacate_pair_slot(Pipeline<Space>& pipeline, Index id) {
  const Index slot = pipeline.pairs[id].slot;
  CAIRN_ASSERT(pipeline.awake_pairs[slot].first_contact == none);
  pipeline.pair_table.erase(pair_key(pipeline.pairs[id].edge));
  pipeline.pairs.edit(pipeline.awake_pairs.back().id).slot = slot;
  pipeline.pairs.edit(id).slot = none;
  pipeline.awake_pairs.swap_remove(slot);
}

}  // namespace

template <class Space>
Index connect_pair(Pipeline<Space>& pipeline, Index a, Index b) {
  CAIRN_ASSERT(pipeline.is_active(a) && pipeline.is_active(b));
  // Drift is measured on the second proxy, so reuse lasts longest if that is the smaller.
  if (pipeline.proxies[a].reach < pipeline.proxies[b].reach) std::swap(a, b);
  PairRecord record;
  record.rule = rule_for(pipeline, a, b);
  CAIRN_ASSERT(record.rule != PairRule::ignore);
  return pipeline.pairs.connect(a, b, record);
}

template <class Space>
AwakePair<Space>& invalidate_pair(Pipeline<Space>& pipeline, Index id) {
  const PairRecord& record = pipeline.pairs[id];
  const std::array proxies{&pipeline.proxies[record.edge.node[0]], &pipeline.proxies[record.edge.node[1]]};
  if (record.slot == none) {
    pipeline.pairs.edit(id).slot = pipeline.awake_pairs.size();
    AwakePair<Space>& pair = pipeline.awake_pairs.push({});
    pair.id = id;
    pair.proxy = record.edge.node;
    pipeline.pair_table.insert(pair_key(record.edge));
    for (const int side : {0, 1}) {
      pair.node[side] = proxies[side]->node;
      pair.slot[side] = pipeline.nodes[pair.node[side]].slot;
    }
  }
  AwakePair<Space>& pair = pipeline.awake_pairs[record.slot];
  pair.slack = AwakePair<Space>::stale;
  pair.has_medium = pipeline.counts.media > 0 && (proxies[0]->medium || proxies[1]->medium);
  pair.has_own_surface = own_surface(pipeline, record) != OwnSurface{};
  return pair;
}

template <class Space>
void retire_pair(Pipeline<Space>& pipeline, Index id) {
  const PairRecord& pair = pipeline.pairs[id];
  if (pair.touching || pair.first_warm_start != none || pair.verdict != PairRule::collide ||
      pair.surface != OwnSurface{}) {
    vacate_pair_slot(pipeline, id);
  } else {
    end_pair(pipeline, id);
  }
}

template <class Space>
void end_pair(Pipeline<Space>& pipeline, Index id) {
  const PairRecord& pair = pipeline.pairs[id];
  if (pair.touching) report_touch<Space>(pipeline, id, {}, pipeline.contact_events.pending);
  const bool is_awake = pair.slot != none;
  if (pair.first_warm_start != none || (is_awake && pipeline.awake_pairs[pair.slot].first_contact != none))
    pipeline.hooks.clear_pair(id);
  if (is_awake) vacate_pair_slot(pipeline, id);
  if (pair.is_detached()) --pipeline.counts.detached_pairs;
  pipeline.pairs.disconnect(id);
}

// Each is linked to records all over memory, which are fetched a few turns ahead.
template <class Space>
void end_parted_pairs(Pipeline<Space>& pipeline) {
  const Array<Index>& parted = pipeline.scratch.parted_pairs;
  const Array<AwakePair<Space>>& awake = pipeline.awake_pairs;
  for (Index i = 0; i < parted.size(); ++i) {
    prefetch_all(&pipeline.pairs[parted[min(i + 8, parted.size() - 1)]], 1);
    const PairRecord& sooner = pipeline.pairs[parted[min(i + 4, parted.size() - 1)]];
    pipeline.pair_table.prefetch_key(pair_key(sooner.edge));
    pipeline.pairs.prefetch_disconnect(sooner.edge);
    prefetch_all(&awake[sooner.slot], 1);
    if (awake.size() > 4) prefetch(&pipeline.pairs[awake[awake.size() - 4].id]);
    CAIRN_ASSERT(pipeline.awake_pair(parted[i]).first_contact == none);
    end_pair(pipeline, parted[i]);
  }
  pipeline.scratch.parted_pairs.clear();
}

template <class Space>
void sort_listed_pairs(Pipeline<Space>& pipeline) {
  Array<ListedPair>& pairs = pipeline.scratch.pairs;
  Index kept = 0;
  for (const ListedPair pair : pairs) {
    if (pipeline.pairs[pair.id].is_detached()) {
      end_pair(pipeline, pair.id);
    } else {
      pairs[kept++] = {pair.id, PairOrder::rank_of(pair_key(pipeline.pairs[pair.id].edge))};
    }
  }
  pairs.truncate(kept);
  sort_items(pairs,
             [&](const ListedPair& a, const ListedPair& b) { return PairOrder::precedes(pipeline, a.rank, b.rank); });
  pairs.truncate(static_cast<Index>(std::ranges::unique(pairs, {}, &ListedPair::id).begin() - pairs.begin()));
}

CAIRN_FOR_BOTH_SPACES(connect_pair);
CAIRN_FOR_BOTH_SPACES(invalidate_pair);
CAIRN_FOR_BOTH_SPACES(retire_pair);
CAIRN_FOR_BOTH_SPACES(end_pair);
CAIRN_FOR_BOTH_SPACES(end_parted_pairs);
CAIRN_FOR_BOTH_SPACES(sort_listed_pairs);

}  // namespace cairn
