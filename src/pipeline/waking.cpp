#include "pipeline/waking.hpp"

#include "base/sorting.hpp"
#include "pipeline/events.hpp"
#include "pipeline/pairs.hpp"
#include "pipeline/proxies.hpp"

namespace cairn {

namespace {

/// Tells the node's awake pairs, and their contacts, which slot it has.
template <class Space>
void set_slot(Pipeline<Space>& pipeline, Index node, Index slot) {
  pipeline.nodes.edit(node).slot = slot;
  pipeline.for_each_pair(node, [&](Index id) {
    if (pipeline.pairs[id].slot == none) return;
    AwakePair<Space>& pair = pipeline.awake_pair(id);
    const int side = pair.node[0] == node ? 0 : 1;
    pair.slot[side] = slot;
    if (pair.first_contact != none) pipeline.hooks.pair_renumbered(pair, side);
  });
}

template <class Space>
void add_waking(const Pipeline<Space>& pipeline, Index node, Room& room) {
  ++room.nodes;
  pipeline.links.for_each_at(node, [&](Index /*link*/) { ++room.links; });
  pipeline.for_each_proxy(node, [&](Index proxy) {
    ++room.proxies;
    pipeline.pairs.for_each_at(proxy, [&](Index /*pair*/) { ++room.pairs; });
  });
}

}  // namespace

template <class Space>
bool reserve_room(Pipeline<Space>& pipeline, const Room& room) {
  return (room.proxies == 0 || pipeline.bvhs.reserve(static_cast<Index>(room.proxies), pipeline.proxies)) &&
         pipeline.graph.reserve_nodes(room.nodes) && pipeline.sleep_events.pending.reserve_more(room.nodes) &&
         pipeline.moved_proxies.reserve_more(room.proxies) && pipeline.awake_pairs.reserve_more(room.pairs) &&
         pipeline.scratch.pairs.reserve(room.pairs) && pipeline.contact_events.pending.reserve_more(room.endings) &&
         ((room.nodes + room.links == 0 && !room.is_edit) || pipeline.hooks.reserve(room));
}

template <class Space>
void occupy_slot(Pipeline<Space>& pipeline, Index id) {
  const Node& node = pipeline.nodes[id];
  CAIRN_ASSERT(node.enabled && node.kind != BodyKind::fixed && !node.is_awake() && node.island.next == none);
  pipeline.graph.add_node(id, node.is_dynamic());
  set_slot(pipeline, id, pipeline.graph.node_count() - 1);
  pipeline.hooks.node_woke(id);
}

template <class Space>
void vacate_slot(Pipeline<Space>& pipeline, Index id) {
  const Index slot = pipeline.nodes[id].slot;
  CAIRN_ASSERT(pipeline.graph.node(slot).body == id);
  pipeline.graph.remove_node(slot);
  set_slot(pipeline, id, none);
  if (slot < pipeline.graph.node_count()) set_slot(pipeline, pipeline.graph.node(slot).body, slot);
  pipeline.hooks.node_stopped(id, slot);
}

template <class Space>
bool WakeList<Space>::commit(Room room) {
  Pipeline<Space>& pipeline = *pipeline_;
  const PipelineScratch& scratch = pipeline.scratch;
  if (scratch.seeds.empty() && scratch.loners.empty()) return complete_ && reserve_room(pipeline, room);
  if (!complete_ || !gather_islands()) return false;
  for (const Index id : scratch.nodes) add_waking(pipeline, id, room);
  if (!reserve_room(pipeline, room)) return false;

  for (const Index id : scratch.loners) leave_ring(pipeline.nodes, &Node::island, id);
  for (const Index id : scratch.nodes) {
    pipeline.nodes.edit(id).island = id == spared_ && pipeline.nodes[id].is_dynamic() ? RingLink{id, id} : RingLink{};
    if (id != spared_) wake_node(id);
  }
  drain_pairs(pipeline, [&](Index pair) { invalidate_pair(pipeline, pair); });
  return true;
}

// Links are followed too, since nodes that were created asleep are in no ring together.
template <class Space>
bool WakeList<Space>::gather_islands() {
  const Pool<Node>& nodes = pipeline_->nodes;
  PipelineScratch& scratch = pipeline_->scratch;
  scratch.nodes.clear();
  bool complete = scratch.gathered.reserve(nodes.limit());
  const auto gather = [&](Index id) {
    complete = complete && scratch.nodes.try_push(id);
    if (!complete) return;
    scratch.gathered.insert(id);
    if (!nodes[id].is_dynamic()) return;
    pipeline_->for_each_linked(id, [&](Index other) {
      if (nodes[other].is_sleeper()) complete = complete && scratch.seeds.try_push(other);
    });
  };
  for (Index i = 0; complete && i < scratch.seeds.size(); ++i) {
    const Index seed = scratch.seeds[i];
    if (scratch.gathered.contains(seed)) continue;
    if (nodes[seed].is_dynamic()) {
      for_each_in_ring(nodes, &Node::island, seed, gather);
    } else {
      gather(seed);
    }
  }
  for (const Index loner : scratch.loners) {
    if (complete && !scratch.gathered.contains(loner)) gather(loner);
  }
  for (const Index id : scratch.nodes) scratch.gathered.erase(id);
  sort_items(scratch.nodes);
  return complete;
}

template <class Space>
void WakeList<Space>::wake_node(Index id) {
  Pipeline<Space>& pipeline = *pipeline_;
  occupy_slot(pipeline, id);
  report_sleep(pipeline, id, SleepEventKind::wake, pipeline.sleep_events.pending);
  pipeline.for_each_proxy(id, [&](Index proxy) {
    if (!pipeline.proxies[proxy].enabled) return;
    if (!pipeline.bvhs.moving.contains(proxy)) place_in_bvh(pipeline, proxy);
    pipeline.search_afresh(proxy);
    pipeline.pairs.for_each_at(proxy, [&](Index pair) {
      if (pipeline.pairs[pair].slot == none) pipeline.scratch.pairs.push({pair});
    });
  });
}

CAIRN_FOR_BOTH_SPACES(reserve_room);
CAIRN_FOR_BOTH_SPACES(occupy_slot);
CAIRN_FOR_BOTH_SPACES(vacate_slot);
template class WakeList<Space2>;
template class WakeList<Space3>;

}  // namespace cairn
