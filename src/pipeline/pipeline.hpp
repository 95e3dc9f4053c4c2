// Where the systems meet: the broad phase, pairs, islands, sleep and their events, over the nodes and proxies of any
// system. It does not know what those are.
//
// Every pair of an awake node is awake, and every active proxy is in a BVH. A dynamic, enabled node has either a slot
// or a place in a sleeping island.
#pragma once

#include "pipeline/bvhs.hpp"
#include "pipeline/constraint_graph.hpp"
#include "pipeline/former_aabbs.hpp"
#include "pipeline/hooks.hpp"
#include "pipeline/pair_table.hpp"
#include "pipeline/validation.hpp"
#include "pipeline/worker_lists.hpp"
#include "store/cold.hpp"

namespace cairn {

/// What follows from the proxies and pairs, and spares a search of them.
struct PipelineCounts {
  Index reporters_at_rest = 0;
  Index media = 0;
  Index detached_pairs = 0;
  bool awaits_verdicts = false;  ///< Some awake pair is to be put to the contact filter again.
};

/// What an island's constraints say of its rest.
struct IslandRest {
  float energy_gain = 0;  ///< Twice the kinetic energy that it gained in the step.
  float residual = 0;     ///< m/s. The sum of the speeds at which its contacts give way.
  float fastest = 0;      ///< m/s. Of any point of the nodes that friction acts on.
  bool grounded = false;  ///< Friction holds it to something that is not dynamic.
  bool rolls = false;     ///< It has a contact of a single point.
};

/// Memory that holds nothing between steps and calls. It is kept so that a steady step allocates nothing.
struct PipelineScratch {
  explicit PipelineScratch(const Allocator& memory) : allocator(&memory) {}

  const Allocator* allocator;
  Array<std::uint8_t> outcomes{*allocator};  ///< By slot, from the solver on: the bits of `outcome`.
  Array<std::uint8_t> vetoes{*allocator};    ///< By island: it may not sleep, or has overflowed.
  Array<IslandRest> island_rests{*allocator};
  Array<Index> parted_pairs{*allocator};  ///< Their fat AABBs no longer overlap, and they have no contacts.
  Array<ListedPair> pairs{*allocator};
  WorkerLists<std::uint64_t> new_pairs{*allocator};
  Array<std::uint64_t> keys{*allocator};
  Array<Index> nodes{*allocator};
  // Those of the wake list and the edit in hand.
  Array<Index> seeds{*allocator};
  Array<Index> loners{*allocator};
  Array<Index> restless{*allocator};
  BitSet gathered{*allocator};
};

template <class Space>
struct Pipeline {
  static constexpr ChunkId chunk{1, 1};

  explicit Pipeline(Core<Space>& world);
  ~Pipeline();

  Core<Space>& core;
  const PipelineHooks<Space> hooks{&core};

  Cold<Node> nodes{core.allocator};
  Cold<Proxy<Space>> proxies{core.allocator};
  ColdGraph<Link, Node> links{core.allocator, nodes, &Node::first_link};
  ColdGraph<RuleRecord, Node> node_rules{core.allocator, nodes, &Node::first_rule};
  ColdGraph<RuleRecord, Proxy<Space>> proxy_rules{core.allocator, proxies, &Proxy<Space>::first_rule};
  ColdGraph<PairRecord, Proxy<Space>> pairs{core.allocator, proxies, &Proxy<Space>::first_pair};

  ConstraintGraph graph{core.allocator};
  Hot<AwakePair<Space>> awake_pairs{core.allocator};
  Hot<Index> moved_proxies{core.allocator};  ///< The move buffer: those that are to look for new pairs.
  HotValue<PipelineCounts> counts{core.allocator};
  Events<BasicContactEvent<Space>> contact_events{core.allocator};
  Events<SleepEvent> sleep_events{core.allocator};

  Bvhs<Space> bvhs{core.allocator};
  PairTable pair_table{core.allocator};
  FormerAabbs<typename Space::Vector> former_aabbs{core.allocator};
  PipelineScratch scratch{core.allocator};

  // ---- Handles

  [[nodiscard]] BodyId node_id(Index node) const { return {node, nodes[node].generation, core.epoch}; }
  [[nodiscard]] ColliderId proxy_id(Index proxy) const { return {proxy, proxies[proxy].generation, core.epoch}; }
  [[nodiscard]] JointId link_id(Index link) const { return {link, links[link].generation, core.epoch}; }
  [[nodiscard]] bool contains(BodyId id) const { return nodes.contains(id.index) && node_id(id.index) == id; }
  [[nodiscard]] bool contains(ColliderId id) const { return proxies.contains(id.index) && proxy_id(id.index) == id; }
  [[nodiscard]] bool contains(JointId id) const { return links.contains(id.index) && link_id(id.index) == id; }

  // ---- Reading

  [[nodiscard]] const Node& node_of(Index proxy) const { return nodes[proxies[proxy].node]; }
  [[nodiscard]] bool is_active(Index proxy) const { return proxies[proxy].enabled && node_of(proxy).enabled; }
  [[nodiscard]] AwakePair<Space>& awake_pair(Index id) { return awake_pairs[pairs[id].slot]; }
  [[nodiscard]] const AwakePair<Space>& awake_pair(Index id) const { return awake_pairs[pairs[id].slot]; }

  /// Where a proxy comes in any order that reaches a result. Terrain comes last, by signature, since its indices tell
  /// only of the order in which it was loaded. They decide between those whose signatures agree in 33 bits.
  [[nodiscard]] std::uint64_t order_of(Index proxy) const {
    return is_terrain(proxy) ? std::uint64_t{1} << 63 | hooks.signature_of(proxy) << 30 | proxy % zone_size : proxy;
  }

  template <class Visit>
  void for_each_proxy(Index node, Visit visit) const {
    for_each_in_ring(proxies, &Proxy<Space>::siblings, nodes[node].first_proxy, visit);
  }

  /// In no order that may reach a result.
  template <class Visit>
  void for_each_pair(Index node, Visit visit) const {
    for_each_proxy(node, [&](Index proxy) { pairs.for_each_at(proxy, visit); });
  }

  /// Calls `visit(other)` for the dynamic, enabled node at the far end of each of its links.
  template <class Visit>
  void for_each_linked(Index node, Visit visit) const {
    links.for_each_at(node, [&](Index link) {
      const Index other = links[link].edge.other(node);
      if (other != none && nodes[other].is_dynamic() && nodes[other].enabled) visit(other);
    });
  }

  /// After the solver: whether the node in this slot has been slow for long enough to sleep.
  [[nodiscard]] bool has_rested(Index slot) const { return (scratch.outcomes[slot] & outcome::rested) != 0; }
  void keep_awake(Index slot) { scratch.outcomes[slot] &= static_cast<std::uint8_t>(~outcome::rested); }

  /// Has the proxy look for all its pairs. The move buffer has room for it.
  void search_afresh(Index proxy) {
    moved_proxies.push(proxy);
    former_aabbs.note(proxy, former_aabbs.nowhere());
  }

  // ---- Phases

  void trim();
  [[nodiscard]] bool begin_step(float seconds);
  void after_load(FileReader& file);
  [[nodiscard]] bool reserve_restore();
  void before_restore();
  void after_restore();

 private:
  void follow_restored_proxies();
  void follow_restored_nodes();
};

template <class Space>
void list_tables(Pipeline<Space>& pipeline);
template <class Space>
void validate(const Pipeline<Space>& pipeline, Validation& validation);

}  // namespace cairn
