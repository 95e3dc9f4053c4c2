// The tables of pair rules and pairs. The order of an end's edges, and their own ids, are in no description: they never
// reach a result. A save that leaves terrain out has `none` for such an end, and its signature.
#pragma once

#include "pipeline/checks.hpp"
#include "pipeline/pairs.hpp"
#include "pipeline/saving.hpp"

namespace cairn {

template <class Record, class End>
bool may_connect(FileReader& file, const Graph<Record, End>& graph, const Pool<End>& pool,
                 const std::array<Index, 2>& ends) {
  return file.expect(
      ends[0] != ends[1] && pool.contains(ends[0]) && pool.contains(ends[1]) && graph.find(ends[0], ends[1]) == none,
      "the data holds a pair twice, or one of things that it does not hold");
}

inline RecordKey key_of_edge(Subject subject, const Edge& edge) {
  return {subject, min(edge.node[0], edge.node[1]), anonymous(max(edge.node[0], edge.node[1]))};
}

/// The first of the loading world's own proxies that has this signature and is `wanted`, or `none`.
template <class Wanted>
Index find_own_terrain(const FileReader& file, std::uint64_t signature, Wanted wanted) {
  const std::span<const SignedProxy> all = file.own_terrain.value_or(std::span<const SignedProxy>{});
  for (auto own = std::ranges::lower_bound(all, signature, {}, &SignedProxy::signature);
       own != all.end() && own->signature == signature; ++own) {
    if (wanted(own->proxy)) return own->proxy;
  }
  return none;
}

struct SavedRule {
  std::array<Index, 2> ends{};
  PairRule rule = PairRule::collide;
  std::uint64_t signature = 0;  ///< For a node, that of its first proxy.
  PairSurface surface{};
};

template <class V>
void fields(V& v, SavedRule& x) {
  v(1, "pair_rule", x.ends);
  v(2, "pair_rule", x.rule);
  if (x.ends[1] == none) v(3, "pair_rule", x.signature);
  v(4, "pair_surface", x.surface);
}

template <class Space, std::uint8_t Id, auto Rules, auto Ends, Subject About>
struct RuleTable {
  static constexpr std::uint8_t id = Id;
  static constexpr LoadPass pass = LoadPass::relations;

  static bool shows(const Pipeline<Space>& pipeline, Index i) { return !is_terrain(key(pipeline, i).index); }
  static RecordKey key(const Pipeline<Space>& pipeline, Index i) {
    return key_of_edge(About, (pipeline.*Rules)[i].edge);
  }
  static void describe(auto& v, const Pipeline<Space>& pipeline, Index i) {
    v.look("pair_rule", (pipeline.*Rules)[i].rule);
    v.look("", unpacked((pipeline.*Rules)[i].surface));
  }

  static void save(FileWriter& file, const Pipeline<Space>& pipeline) {
    const auto& rules = pipeline.*Rules;
    const auto proxy_of = [&](Index end) { return About == Subject::node ? pipeline.nodes[end].first_proxy : end; };
    const auto can_be_named = [&](const RuleRecord& rule) {
      const auto [first, second] = std::minmax(rule.edge.node[0], rule.edge.node[1]);
      return is_saved(file, second) || (is_saved(file, first) && proxy_of(second) != none);
    };
    Array<Index> ids(pipeline.core.allocator);
    if (!list_edges<RuleRecord>(rules, ids, can_be_named)) file.fail();
    file.put(ids.size());
    for (const Index i : ids) {
      const auto [first, second] = std::minmax(rules[i].edge.node[0], rules[i].edge.node[1]);
      file.put(is_saved(file, second) ? SavedRule{{first, second}, rules[i].rule, 0, unpacked(rules[i].surface)}
                                      : SavedRule{{first, none},
                                                  rules[i].rule,
                                                  pipeline.hooks.signature_of(proxy_of(second)),
                                                  unpacked(rules[i].surface)});
    }
  }

  static void load(FileReader& file, Pipeline<Space>& pipeline) {
    auto& rules = pipeline.*Rules;
    const auto end_of = [&](Index proxy) { return About == Subject::node ? pipeline.proxies[proxy].node : proxy; };
    file.repeat([&] {
      auto saved = file.get<SavedRule>();
      std::array<Index, 2>& ends = saved.ends;
      if (ends[1] == none && (pipeline.*Ends).contains(ends[0])) {
        const Index own = find_own_terrain(file, saved.signature,
                                           [&](Index proxy) { return rules.find(ends[0], end_of(proxy)) == none; });
        if (own == none) return;
        ends[1] = end_of(own);
      }
      if (file.accept(first_failure({check(saved.rule), check(saved.surface)})) &&
          may_connect(file, rules, pipeline.*Ends, ends) && file.have_memory(rules.reserve_more(1))) {
        rules.connect(ends[0], ends[1], {{}, saved.rule, packed(saved.surface)});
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
  // Where an end is `none`:
  std::uint64_t signature = 0;
  PairRule rule = PairRule::collide;

  PairSurface surface{};
};

template <class V>
void fields(V& v, SavedPair& x) {
  v(1, "pair", x.ends);
  v(2, "verdict", x.verdict);
  v(3, "touching", x.touching);
  v(4, "announced", x.announced);
  v(5, "pair", x.awake);
  v(6, "verdict", x.needs_verdict);
  if (max(x.ends[0], x.ends[1]) == none) {
    v(7, "pair", x.signature);
    v(8, "pair", x.rule);
  }
  v(9, "pair_surface", x.surface);
}

template <class Space>
struct PairsTable {
  static constexpr std::uint8_t id = 7;
  static constexpr const char* impossible = "the data holds a pair that cannot exist";
  static constexpr LoadPass pass = LoadPass::relations;

  static SavedPair saved(const PairRecord& pair) {
    SavedPair result{pair.edge.node, pair.verdict, pair.touching, pair.announced, pair.slot != none};
    result.surface = unpacked(pair.surface);
    return result;
  }

  /// What terrain only reports of a body at rest has no bearing on that body.
  static bool shows(const Pipeline<Space>& pipeline, Index i) {
    const PairRecord& pair = pipeline.pairs[i];
    return pair.slot != none || pair.rule == PairRule::collide || !is_terrain(key(pipeline, i).detail);
  }

  static RecordKey key(const Pipeline<Space>& pipeline, Index i) {
    return key_of_edge(Subject::proxy, pipeline.pairs[i].edge);
  }

  static void describe(auto& v, const Pipeline<Space>& pipeline, Index i) {
    const PairRecord& pair = pipeline.pairs[i];
    SavedPair shown = saved(pair);
    shown.ends = {anonymous(shown.ends[0]), anonymous(shown.ends[1])};
    if (is_terrain(shown.ends[0] | shown.ends[1])) shown.announced = false;
    v.begin_caches();
    v.look("", shown);
    v.look("pair_order", pair.slot);
    v.look("contact_force", pair.first_warm_start == none ? 0 : pipeline.hooks.digest_warm_starts(pair));
  }

  static void save(FileWriter& file, const Pipeline<Space>& pipeline) {
    Array<Index> ids(pipeline.core.allocator);
    if (!list_saved_pairs(pipeline, ids)) file.fail();
    file.put(ids.size());
    for (const Index i : ids) {
      const PairRecord& record = pipeline.pairs[i];
      SavedPair pair = saved(record);
      pair.needs_verdict = pair.awake && pipeline.awake_pair(i).needs_verdict;
      pair.rule = record.rule;
      if (Index& end = *std::ranges::max_element(pair.ends); end == none) {
        pair.signature = record.lost_signature();
      } else if (!is_saved(file, end)) {
        pair.signature = pipeline.hooks.signature_of(std::exchange(end, none));
      }
      file.put(pair);
    }
  }

  static void load(FileReader& file, Pipeline<Space>& pipeline) {
    file.repeat([&] { load_pair(file, pipeline, file.get<SavedPair>()); });
  }

  /// For a pair whose terrain this world lacks. If it was awake the world cannot go on as it would have, and its
  /// contacts start cold.
  static void load_detached(FileReader& file, Pipeline<Space>& pipeline, const SavedPair& pair, Index proxy) {
    if (pair.awake) {
      file.has_caches = false;
    } else if (file.expect(pair.rule < PairRule::ignore && !pipeline.node_of(proxy).is_awake(), impossible) &&
               file.have_memory(pipeline.pairs.reserve_more(1))) {
      const Index i =
          pipeline.pairs.connect(pair.ends[0], pair.ends[1],
                                 {{}, none, none, pair.rule, pair.verdict, pair.touching, false, packed(pair.surface)});
      pipeline.pairs.edit(i).set_lost_signature(pair.signature);
      ++pipeline.counts.detached_pairs;
    }
  }

  static void load_pair(FileReader& file, Pipeline<Space>& pipeline, SavedPair pair) {
    const Index first = min(pair.ends[0], pair.ends[1]);
    // Format 1 may hold a pair between two pieces of terrain.
    if (!file.accept(first_failure({check(pair.verdict), check(pair.surface)})) ||
        !file.expect(pipeline.proxies.contains(first), impossible) || is_terrain(first))
      return;
    if (Index& end = *std::ranges::max_element(pair.ends); end == none) {
      end = find_own_terrain(file, pair.signature, [&](Index proxy) {
        return pipeline.pairs.find(first, proxy) == none && rule_for(pipeline, first, proxy) == pair.rule;
      });
      if (end == none) {
        load_detached(file, pipeline, pair, first);
        return;
      }
    }
    if (!may_connect(file, pipeline.pairs, pipeline.proxies, pair.ends)) return;
    const PairRule rule = rule_for(pipeline, pair.ends[0], pair.ends[1]);
    const auto fits = [&](Index proxy) {
      return pipeline.is_active(proxy) && (pair.awake || !pipeline.node_of(proxy).is_awake());
    };
    file.expect(rule != PairRule::ignore && std::ranges::all_of(pair.ends, fits) && (pair.touching || !pair.announced),
                impossible);
    if (!file.have_memory(pipeline.pairs.reserve_more(1) && pipeline.awake_pairs.reserve_more(1))) return;
    const Index i = pipeline.pairs.connect(
        pair.ends[0], pair.ends[1],
        {{}, none, none, rule, pair.verdict, pair.touching, pair.announced, packed(pair.surface)});
    if (pair.awake) invalidate_pair(pipeline, i).needs_verdict = pair.needs_verdict;
    if (pair.needs_verdict) pipeline.counts.awaits_verdicts = true;
  }
};

}  // namespace cairn
