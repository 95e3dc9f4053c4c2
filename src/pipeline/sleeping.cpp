#include "pipeline/sleeping.hpp"

#include "base/sorting.hpp"
#include "pipeline/events.hpp"
#include "pipeline/pairs.hpp"
#include "pipeline/waking.hpp"

namespace cairn {

template <class Space>
bool put_to_sleep(Pipeline<Space>& pipeline, std::span<const Index> nodes, Array<SleepEvent>& events) {
  CAIRN_ASSERT(!nodes.empty() && std::ranges::is_sorted(nodes));
  const bool dynamic = pipeline.nodes[nodes[0]].is_dynamic();
  CAIRN_ASSERT(dynamic || nodes.size() == 1);
  Array<ListedPair>& pairs = pipeline.scratch.pairs;
  bool complete = events.reserve_more(nodes.size());
  for (const Index id : nodes)
    pipeline.for_each_pair(id, [&](Index pair) { complete = complete && pairs.try_push({pair}); });
  if (!complete || (dynamic && !pipeline.hooks.reserve_sleep(pairs.span()))) {
    pairs.clear();
    return false;
  }

  const auto stays_awake = [&](Index id) {
    return pipeline.nodes[id].is_awake() && !std::ranges::binary_search(nodes, id);
  };
  drain_pairs(pipeline, [&](Index id) {
    AwakePair<Space>& pair = pipeline.awake_pair(id);
    // A pair that an edit made stale has yet to find out whether it touches.
    const bool needed = pair.slack == AwakePair<Space>::stale || stays_awake(pair.node[0]) || stays_awake(pair.node[1]);
    if (dynamic) {
      if (pair.first_contact != none) pipeline.hooks.pair_sleeping(pair);
      pair.slack = AwakePair<Space>::stale;
    }
    if (!needed) retire_pair(pipeline, id);
  });
  for (const Index id : nodes) {
    vacate_slot(pipeline, id);
    if (dynamic) join_ring(pipeline.nodes, &Node::island, id == nodes[0] ? none : nodes[0], id);
    report_sleep(pipeline, id, SleepEventKind::sleep, events);
    pipeline.for_each_proxy(id, [&](Index proxy) {
      pipeline.bvhs.defer_move(proxy);
      // If it has yet to search, it can no longer count on the pairs that it had.
      if (!pipeline.moved_proxies.empty()) pipeline.former_aabbs.note(proxy, pipeline.former_aabbs.nowhere());
    });
  }
  return true;
}

template <class Space>
Candidates veto_restless_islands(Pipeline<Space>& pipeline) {
  const ConstraintGraph& graph = pipeline.graph;
  PipelineScratch& scratch = pipeline.scratch;
  if (!scratch.vetoes.assign(graph.islands().all().size(), 0)) return Candidates::no_memory;
  const bool allow_sleep = pipeline.core.globals.settings.allow_sleep;
  for (Index slot = 0; slot < graph.node_count(); ++slot) {
    if (!pipeline.has_rested(slot) || (!allow_sleep && graph.node(slot).dynamic))
      scratch.vetoes[graph.islands().of_body(slot)] = 1;
  }
  if (std::ranges::find(scratch.vetoes, 0) == scratch.vetoes.end()) return Candidates::no_island;
  return scratch.island_rests.assign(scratch.vetoes.size(), {}) ? Candidates::some_islands : Candidates::no_memory;
}

template <class Space>
bool sleep_islands(Pipeline<Space>& pipeline) {
  const ConstraintGraph& graph = pipeline.graph;
  PipelineScratch& scratch = pipeline.scratch;
  // Slots change as nodes leave, so the nodes are first listed by island and id.
  scratch.keys.clear();
  for (Index slot = 0; slot < graph.node_count(); ++slot) {
    const Index island = graph.islands().of_body(slot);
    if (scratch.vetoes[island] == 0 && !scratch.keys.try_push(std::uint64_t{island} << 32 | graph.node(slot).body))
      return false;
  }
  sort_numbers(scratch.keys);
  if (scratch.keys.size() > graph.node_count() / 4) pipeline.pair_table.drop();
  if (!scratch.nodes.resize(scratch.keys.size())) return false;
  std::ranges::transform(scratch.keys, scratch.nodes.begin(),
                         [](std::uint64_t key) { return static_cast<Index>(key); });
  for (Index first = 0; first < scratch.keys.size();) {
    Index count = 1;
    while (first + count < scratch.keys.size() && scratch.keys[first + count] >> 32 == scratch.keys[first] >> 32)
      ++count;
    if (!put_to_sleep(pipeline, scratch.nodes.span().subspan(first, count), pipeline.sleep_events.published))
      return false;
    first += count;
  }
  return true;
}

CAIRN_FOR_BOTH_SPACES(put_to_sleep);
CAIRN_FOR_BOTH_SPACES(veto_restless_islands);
CAIRN_FOR_BOTH_SPACES(sleep_islands);

}  // namespace cairn
