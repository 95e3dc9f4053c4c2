// The pipeline's tables. A save holds the generations of nodes, proxies and links here, and their owners add the
// records. The order of an end's edges, and the ids of pairs and rules, are in no description: they never reach a
// result.
#include "pipeline/checks.hpp"
#include "pipeline/fields.hpp"
#include "pipeline/pairs.hpp"
#include "pipeline/saving.hpp"
#include "store/table_list.hpp"

namespace cairn {

/// What an awake pair has cached.
template <class V, class Space>
// NOLINTNEXTLINE(misc-use-anonymous-namespace): lookup by argument would not find it there.
static void parts(V& v, AwakePair<Space>& x) {
  v("pair_cache", x.seen.position);
  v("pair_cache", x.seen.rotation);
  v("pair_cache", x.lever);
  v("pair_cache", x.tolerance);
  v("pair_cache", x.slack);
  v("pair_cache", x.cache);
}

namespace {

template <class Space>
struct SavedGlobals {
  float units_per_meter = 1;
  typename Space::Vector gravity = Space::default_gravity;
  Settings settings{};
  std::uint64_t step_count = 0;
};

template <class V, class Space>
void fields(V& v, SavedGlobals<Space>& x) {
  v(1, "units_per_meter", x.units_per_meter);
  v(2, "gravity", x.gravity);
  v(3, "settings", x.settings);
  v(4, "step_count", x.step_count);
}

template <class Space>
struct GlobalsTable {
  static constexpr std::uint8_t id = 1;

  static SavedGlobals<Space> saved(const Core<Space>& core) {
    return {core.tolerances.meter, core.globals.gravity, core.globals.settings, core.globals.step_count};
  }

  static RecordKey key(const Pipeline<Space>& /*pipeline*/, Index /*i*/) { return {}; }

  static void describe(auto& v, const Pipeline<Space>& pipeline, Index /*i*/) {
    v.look("", saved(pipeline.core));
    v.look("step_length", pipeline.core.globals.last_seconds);
    v.look("step_length", pipeline.core.globals.typical_seconds);
  }

  static void save(FileWriter& file, const Pipeline<Space>& pipeline) { file.put(saved(pipeline.core)); }

  static void load(FileReader& file, Pipeline<Space>& pipeline) {
    const auto [meter, gravity, settings, step_count] = file.get<SavedGlobals<Space>>();
    if (!file.accept(first_failure({check_gravity(gravity), check(settings), check_unit(meter)}))) return;
    pipeline.core.tolerances = Tolerances(meter);
    static_cast<Globals<Space>&>(pipeline.core.globals) = {gravity, settings, step_count};
  }

  static void save_cache(FileWriter& file, const Pipeline<Space>& pipeline) {
    file.put(pipeline.core.globals.last_seconds, pipeline.core.globals.typical_seconds);
  }
  static void load_cache(FileReader& file, Pipeline<Space>& pipeline) {
    file.fill(pipeline.core.globals.last_seconds, pipeline.core.globals.typical_seconds);
  }
};

/// For a table whose indices are in handles, and whose free slots keep a generation.
template <class Space, auto Member, Subject About>
struct HandleTable {
  static RecordKey key(const Pipeline<Space>& /*pipeline*/, Index i) { return {About, i}; }

  /// Returns whether the slot holds a record.
  static bool describe_slot(auto& v, const Pipeline<Space>& pipeline, Index i) {
    const auto& pool = pipeline.*Member;
    v.look("existence", pool.contains(i));
    v.look("generation", pool[i].generation);
    return pool.contains(i);
  }

  static void save(FileWriter& file, const Pipeline<Space>& pipeline) {
    const auto& pool = pipeline.*Member;
    for (const Zone zone : zones) {
      Index count = pool.limit(zone);
      while (count > 0 && pool[first_index(zone) + count - 1].generation == 0) --count;
      file.put(count);
      for (Index i = 0; i < count; ++i) file.put(pool[first_index(zone) + i].generation);
    }
  }

  static void load(FileReader& file, Pipeline<Space>& pipeline) {
    auto& pool = pipeline.*Member;
    for (const Zone zone : zones) {
      const Index count = file.read_count(sizeof(std::uint32_t));
      if (!file.have_memory(pool.reserve_more(count, zone))) return;
      for (Index i = 0; i < count; ++i) file.fill(pool.edit(first_index(zone) + i).generation);
    }
  }
};

template <class Space>
struct NodeTable : HandleTable<Space, &Pipeline<Space>::nodes, Subject::node> {
  static constexpr std::uint8_t id = 2;

  static void describe(auto& v, const Pipeline<Space>& pipeline, Index i) {
    if (!NodeTable::describe_slot(v, pipeline, i)) return;
    const Node& node = pipeline.nodes[i];
    v.look("kind", node.kind);
    v.look("enabled", node.enabled);
    v.look("character", node.autonomous);
    v.look("asleep", node.is_awake());
    v.begin_caches();
    v.look("colliders", node.first_proxy);
    v.look("island", node.island.next);
    v.look("body_order", node.slot);
  }
};

template <class Space>
struct ProxyTable : HandleTable<Space, &Pipeline<Space>::proxies, Subject::proxy> {
  static constexpr std::uint8_t id = 3;

  /// Its reach, its material's id and whether it is a medium follow from its owner's record.
  static void describe(auto& v, const Pipeline<Space>& pipeline, Index i) {
    if (!ProxyTable::describe_slot(v, pipeline, i)) return;
    const Proxy<Space>& proxy = pipeline.proxies[i];
    v.look("body", proxy.node);
    v.look("filter", proxy.filter);
    v.look("reporting", proxy.reporting);
    v.look("sensor", proxy.sensor);
    v.look("enabled", proxy.enabled);
    v.begin_caches();
    v.look("fat_aabb", proxy.fat_aabb);
    v.look("colliders", proxy.siblings.next);
  }

  static void save_cache(FileWriter& file, const Pipeline<Space>& pipeline) {
    pipeline.proxies.for_each([&](Index /*i*/, const Proxy<Space>& proxy) { file.put(proxy.fat_aabb); });
  }

  static void load_cache(FileReader& file, Pipeline<Space>& pipeline) {
    pipeline.proxies.for_each(
        [&](Index i, const Proxy<Space>& /*proxy*/) { file.fill(pipeline.proxies.edit(i).fat_aabb); });
  }
};

template <class Space>
struct LinkTable : HandleTable<Space, &Pipeline<Space>::links, Subject::link> {
  static constexpr std::uint8_t id = 4;

  static void describe(auto& v, const Pipeline<Space>& pipeline, Index i) {
    if (!LinkTable::describe_slot(v, pipeline, i)) return;
    v.look("body", pipeline.links[i].edge.node);
    v.look("collide", pipeline.links[i].collide);
  }
};

template <class Record, class End>
bool may_connect(FileReader& file, const Graph<Record, End>& graph, const Pool<End>& pool,
                 const std::array<Index, 2>& ends) {
  return file.expect(
      ends[0] != ends[1] && pool.contains(ends[0]) && pool.contains(ends[1]) && graph.find(ends[0], ends[1]) == none,
      "the data holds a pair twice, or one of things that it does not hold");
}

RecordKey key_of_edge(Subject subject, const Edge& edge) {
  return {subject, min(edge.node[0], edge.node[1]), max(edge.node[0], edge.node[1])};
}

struct SavedRule {
  std::array<Index, 2> ends{};
  PairRule rule = PairRule::collide;
};

template <class V>
void fields(V& v, SavedRule& x) {
  v(1, "pair_rule", x.ends);
  v(2, "pair_rule", x.rule);
}

template <class Space, std::uint8_t Id, auto Rules, auto Ends, Subject About>
struct RuleTable {
  static constexpr std::uint8_t id = Id;
  static constexpr LoadPass pass = LoadPass::relations;

  static RecordKey key(const Pipeline<Space>& pipeline, Index i) {
    return key_of_edge(About, (pipeline.*Rules)[i].edge);
  }
  static void describe(auto& v, const Pipeline<Space>& pipeline, Index i) {
    v.look("pair_rule", (pipeline.*Rules)[i].rule);
  }

  static void save(FileWriter& file, const Pipeline<Space>& pipeline) {
    Array<Index> ids(pipeline.core.allocator);
    if (!list_edges<RuleRecord>(pipeline.*Rules, ids, [](const RuleRecord& /*rule*/) { return true; })) file.fail();
    file.put(ids.size());
    for (const Index i : ids)
      file.put(SavedRule{{key(pipeline, i).index, key(pipeline, i).detail}, (pipeline.*Rules)[i].rule});
  }

  static void load(FileReader& file, Pipeline<Space>& pipeline) {
    auto& rules = pipeline.*Rules;
    file.repeat([&] {
      const auto [ends, rule] = file.get<SavedRule>();
      if (file.accept(check(rule)) && may_connect(file, rules, pipeline.*Ends, ends) &&
          file.have_memory(rules.reserve_more(1))) {
        rules.connect(ends[0], ends[1], {{}, rule});
      }
    });
  }
};

struct SavedPair {
  std::array<Index, 2> ends{};
  PairRule verdict = PairRule::collide;
  bool touching = false;
  bool announced = false;
  bool awake = false;
  bool needs_verdict = false;
};

template <class V>
void fields(V& v, SavedPair& x) {
  v(1, "pair", x.ends);
  v(2, "verdict", x.verdict);
  v(3, "touching", x.touching);
  v(4, "announced", x.announced);
  v(5, "pair", x.awake);
  v(6, "verdict", x.needs_verdict);
}

template <class Space>
struct PairsTable {
  static constexpr std::uint8_t id = 7;
  static constexpr LoadPass pass = LoadPass::relations;

  static SavedPair saved(const PairRecord& pair) {
    return {pair.edge.node, pair.verdict, pair.touching, pair.announced, pair.slot != none};
  }

  static RecordKey key(const Pipeline<Space>& pipeline, Index i) {
    return key_of_edge(Subject::proxy, pipeline.pairs[i].edge);
  }

  static void describe(auto& v, const Pipeline<Space>& pipeline, Index i) {
    const PairRecord& pair = pipeline.pairs[i];
    v.begin_caches();
    v.look("", saved(pair));
    v.look("pair_order", pair.slot);
    v.look("contact_force", pair.first_warm_start == none ? 0 : pipeline.hooks.digest_warm_starts(pair));
  }

  static void save(FileWriter& file, const Pipeline<Space>& pipeline) {
    Array<Index> ids(pipeline.core.allocator);
    if (!list_saved_pairs(pipeline, ids)) file.fail();
    file.put(ids.size());
    for (const Index i : ids) {
      SavedPair pair = saved(pipeline.pairs[i]);
      pair.needs_verdict = pair.awake && pipeline.awake_pair(i).needs_verdict;
      file.put(pair);
    }
  }

  static void load(FileReader& file, Pipeline<Space>& pipeline) {
    file.repeat([&] { load_pair(file, pipeline, file.get<SavedPair>()); });
  }

  static void load_pair(FileReader& file, Pipeline<Space>& pipeline, const SavedPair& pair) {
    if (!file.accept(check(pair.verdict)) || !may_connect(file, pipeline.pairs, pipeline.proxies, pair.ends)) return;
    const PairRule rule = rule_for(pipeline, pair.ends[0], pair.ends[1]);
    const auto fits = [&](Index proxy) {
      return pipeline.is_active(proxy) && (pair.awake || !pipeline.node_of(proxy).is_awake());
    };
    file.expect(rule != PairRule::ignore && std::ranges::all_of(pair.ends, fits) && (pair.touching || !pair.announced),
                "the data holds a pair that cannot exist");
    if (!file.have_memory(pipeline.pairs.reserve_more(1) && pipeline.awake_pairs.reserve_more(1))) return;
    const Index i = pipeline.pairs.connect(pair.ends[0], pair.ends[1],
                                           {{}, none, none, rule, pair.verdict, pair.touching, pair.announced});
    if (pair.awake) invalidate_pair(pipeline, i).needs_verdict = pair.needs_verdict;
    if (pair.needs_verdict) pipeline.counts.awaits_verdicts = true;
  }
};

template <class Space>
struct AwakeNodeTable {
  static constexpr std::uint8_t id = 8;

  static RecordKey key(const Pipeline<Space>& pipeline, Index slot) {
    return {Subject::node, pipeline.graph.node(slot).body};
  }

  static void describe(auto& v, const Pipeline<Space>& pipeline, Index slot) {
    v.begin_caches();
    v.look("direct_steps", pipeline.graph.node(slot).direct_steps);
  }

  static void save_cache(FileWriter& file, const Pipeline<Space>& pipeline) {
    for (const BodyNode& node : pipeline.graph.nodes()) file.put(node.direct_steps);
  }

  static void load_cache(FileReader& file, Pipeline<Space>& pipeline) {
    for (Index slot = 0; slot < pipeline.graph.node_count(); ++slot) file.fill(pipeline.graph.direct_steps(slot));
  }
};

template <class Space>
struct AwakePairTable {
  static constexpr std::uint8_t id = 9;

  static RecordKey key(const Pipeline<Space>& pipeline, Index slot) {
    return key_of_edge(Subject::proxy, {pipeline.awake_pairs[slot].proxy});
  }

  static void describe(auto& v, const Pipeline<Space>& pipeline, Index slot) {
    const AwakePair<Space>& pair = pipeline.awake_pairs[slot];
    v.begin_caches();
    v.look("", pair);
    v.look("verdict", pair.needs_verdict);
    v.look("contact_order", pair.first_contact);
  }

  static void save_cache(FileWriter& file, const Pipeline<Space>& pipeline) {
    for (const AwakePair<Space>& pair : pipeline.awake_pairs) file.put(pair);
  }

  static void load_cache(FileReader& file, Pipeline<Space>& pipeline) {
    for (AwakePair<Space>& pair : pipeline.awake_pairs) file.fill(pair);
  }
};

}  // namespace

template <class Space>
void list_tables(Pipeline<Space>& pipeline) {
  using P = Pipeline<Space>;
  TableList<P> list(pipeline.core.store, pipeline);
  list.template add<GlobalsTable<Space>>(pipeline.core.globals);
  list.template add<NodeTable<Space>>(pipeline.nodes);
  list.template add<ProxyTable<Space>>(pipeline.proxies);
  list.template add<LinkTable<Space>>(pipeline.links);
  list.template add<RuleTable<Space, 5, &P::node_rules, &P::nodes, Subject::node>>(pipeline.node_rules);
  list.template add<RuleTable<Space, 6, &P::proxy_rules, &P::proxies, Subject::proxy>>(pipeline.proxy_rules);
  list.template add<PairsTable<Space>>(pipeline.pairs);
  pipeline.graph.list_tables(list, AwakeNodeTable<Space>{});
  list.template add<AwakePairTable<Space>>(pipeline.awake_pairs);
  list.template add_events<10>(pipeline.contact_events);
  list.template add_events<11>(pipeline.sleep_events);
  list.template add_list<12, LoadPass::caches>(pipeline.moved_proxies);
  list.add(pipeline.counts);
}

template void list_tables(Pipeline<Space2>&);
template void list_tables(Pipeline<Space3>&);

}  // namespace cairn
