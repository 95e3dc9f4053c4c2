// The invariants of nodes, proxies, pairs and the BVHs. Fat AABBs are left out: a damaged save may hold any.
#include "pipeline/pair_rules.hpp"

namespace cairn {

namespace {

template <class Space>
void validate_nodes(const Pipeline<Space>& pipeline, Validation& v) {
  Index awake = 0;
  Index proxies = 0;
  v.for_each(pipeline.nodes, [&](Index id, const Node& node) {
    v.require(node.generation != 0 && (!node.autonomous || node.kind == BodyKind::kinematic), id);
    proxies += v.check_ring(pipeline.proxies, &Proxy<Space>::siblings, node.first_proxy,
                            [&](const Proxy<Space>& proxy) { return proxy.node == id; });
    if (node.is_awake() &&
        v.require(node.slot < pipeline.graph.node_count() && node.enabled && node.kind != BodyKind::fixed, id)) {
      ++awake;
      v.require(
          pipeline.graph.node(node.slot).body == id && pipeline.graph.node(node.slot).dynamic == node.is_dynamic(), id);
    }
    const Index next = node.island.next;
    if (node.is_sleeper()) {
      v.require(pipeline.nodes.contains(next) && pipeline.nodes[next].is_sleeper() &&
                    pipeline.nodes[next].island.previous == id,
                id);
    } else {
      v.require(next == none && node.island.previous == none, id);
    }
  });
  v.require(awake == pipeline.graph.node_count() && proxies == pipeline.proxies.size());
}

template <class Space>
void validate_proxies(const Pipeline<Space>& pipeline, Validation& v) {
  const Bvhs<Space>& bvhs = pipeline.bvhs;
  PipelineCounts counts;
  Index leaves = 0;
  v.for_each(pipeline.proxies, [&](Index id, const Proxy<Space>& proxy) {
    v.require(proxy.generation != 0 && zone_of(id) == zone_of(proxy.node) && (proxy.sensor || !proxy.medium), id);
    counts.reporters_at_rest += proxy.reports_at_rest() ? 1 : 0;
    counts.media += proxy.medium ? 1 : 0;
    if (!pipeline.is_active(id)) return;
    const Node& node = pipeline.nodes[proxy.node];
    if (zone_of(id) == Zone::high) {
      v.require(bvhs.streamed.contains(id % zone_size) && node.kind == BodyKind::fixed, id);
    } else if (!bvhs.moving.contains(id)) {
      v.require(!node.is_awake() && (node.kind == BodyKind::fixed ? bvhs.fixed : bvhs.resting).contains(id), id);
    } else if (bvhs.resting.contains(id)) {
      ++leaves;
    }
    ++leaves;
  });
  v.require(counts.reporters_at_rest == pipeline.counts.reporters_at_rest && counts.media == pipeline.counts.media);
  v.require(bvhs.fixed.size() + bvhs.streamed.size() + bvhs.resting.size() + bvhs.moving.size() == leaves);
  v.require(bvhs.fixed.is_valid() && bvhs.streamed.is_valid() && bvhs.resting.is_valid() && bvhs.moving.is_valid());
}

template <class Space>
void validate_awake_pair(const Pipeline<Space>& pipeline, Validation& v, Index id, const PairRecord& record) {
  if (!v.require(record.slot < pipeline.awake_pairs.size(), id)) return;
  const AwakePair<Space>& pair = pipeline.awake_pairs[record.slot];
  v.require(pair.id == id && pair.proxy == record.edge.node && (!pair.needs_verdict || pipeline.counts.awaits_verdicts),
            id);
  v.require(!pipeline.pair_table.is_kept() || pipeline.pair_table.contains(pair_key(record.edge)), id);
  for (const int side : {0, 1}) {
    const Node& node = pipeline.node_of(record.edge.node[side]);
    v.require(pair.node[side] == pipeline.proxies[record.edge.node[side]].node && pair.slot[side] == node.slot, id);
    v.require(pair.first_contact == none || !node.is_sleeper(), id);
  }
}

template <class Space>
void validate_pairs(const Pipeline<Space>& pipeline, Validation& v) {
  Index awake = 0;
  Index detached = 0;
  v.for_each(pipeline.pairs, [&](Index id, const PairRecord& pair) {
    const auto [a, b] = pair.edge.node;
    if (pair.is_detached()) {
      ++detached;
      v.require(
          !is_terrain(min(a, b)) && pair.slot == none && !pair.announced && !pipeline.node_of(min(a, b)).is_awake(),
          id);
      return;
    }
    v.require(pipeline.is_active(a) && pipeline.is_active(b) && pipeline.pairs.find(a, b) == id, id);
    v.require(
        pair.rule == rule_for(pipeline, a, b) && pair.rule != PairRule::ignore && (pair.touching || !pair.announced),
        id);
    if (pair.slot == none) {
      v.require(!pipeline.node_of(a).is_awake() && !pipeline.node_of(b).is_awake(), id);
    } else {
      ++awake;
      validate_awake_pair(pipeline, v, id, pair);
    }
  });
  v.require(awake == pipeline.awake_pairs.size() && detached == pipeline.counts.detached_pairs);
}

}  // namespace

template <class Space>
void validate(const Pipeline<Space>& pipeline, Validation& validation) {
  validate_nodes(pipeline, validation);
  validation.check_graph(pipeline.links, pipeline.nodes, &Node::first_link);
  validation.check_graph(pipeline.node_rules, pipeline.nodes, &Node::first_rule);
  validation.check_graph(pipeline.proxy_rules, pipeline.proxies, &Proxy<Space>::first_rule);
  validation.check_graph(pipeline.pairs, pipeline.proxies, &Proxy<Space>::first_pair);
  validate_proxies(pipeline, validation);
  validate_pairs(pipeline, validation);
  validation.require(validation.ok() && pipeline.graph.is_valid() && !pipeline.core.locked &&
                     pipeline.scratch.pairs.empty());
}

template void validate(const Pipeline<Space2>&, Validation&);
template void validate(const Pipeline<Space3>&, Validation&);

}  // namespace cairn
