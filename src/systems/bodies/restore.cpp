#include "systems/bodies/restore.hpp"

#include "base/sorting.hpp"
#include "pipeline/proxies.hpp"
#include "store/digests.hpp"
#include "systems/bodies/changes.hpp"

namespace cairn {

namespace {

/// Each says whether two records differ in more than their lists of edges, and so in what their pairs should be.
inline bool is_altered(const Node& a, const Node& b) { return a.enabled != b.enabled; }

template <class Space>
bool is_altered(const SharedSlot<BodyRecord<Space>, BasicPose<Space>>& a,
                const SharedSlot<BodyRecord<Space>, BasicPose<Space>>& b) {
  return a.own != b.own;
}

template <class Space>
bool is_altered(const Proxy<Space>& a, const Proxy<Space>& b) {
  const auto shown = [](const Proxy<Space>& x) {
    return std::tie(x.generation, x.node, x.filter, x.reporting, x.sensor, x.enabled, x.fat_aabb, x.siblings.next);
  };
  return shown(a) != shown(b);
}

template <class Space>
bool is_altered(const SharedSlot<ColliderRecord<Space>, NothingOwn>& a,
                const SharedSlot<ColliderRecord<Space>, NothingOwn>& b) {
  const auto digest = [](const SharedSlot<ColliderRecord<Space>, NothingOwn>& x) {
    const ColliderRecord<Space> plain;
    return digest_of([&](FieldHasher& v) { v.look("", to_def({}, x.shared.value_or(&plain))); });
  };
  return digest(a) != digest(b);
}

/// Whether the slot holds the same node or proxy as the entry of a journal.
template <class Record>
bool is_same_owner(const Pool<Record>& pool, const typename Journal<Record>::Entry& entry) {
  return entry.present && pool.contains(entry.index) && pool[entry.index].generation == entry.record.generation;
}

/// Visits the latest records of a table's streamed zone, which the restore has just taken back.
template <class Record, class Visit>
void for_each_streamed(const Cold<Record>& table, Visit visit) {
  for (const auto& latest : table.undone()) {
    if (zone_of(latest.index) == Zone::high) visit(latest);
  }
}

/// In order, since they raise events.
template <class Space>
void end_departed_proxies(Pipeline<Space>& pipeline, Array<Index>& departed) {
  departed.clear();
  for_each_streamed(pipeline.proxies, [&](const auto& latest) {
    if (pipeline.proxies.contains(latest.index) && !is_same_owner(pipeline.proxies, latest))
      departed.push(latest.index);
  });
  sort_proxies(pipeline, departed);
  for (const Index id : departed) {
    pipeline.proxies.edit(id).enabled = false;
    synchronize_proxy(pipeline, id, {});
    pipeline.proxy_rules.disconnect_all(id);
  }
}

/// Lists in `altered`, in order, the bodies that this alters.
template <class Space>
void renew_streamed_bodies(Bodies<Space>& bodies, Array<Index>& altered) {
  Pipeline<Space>& pipeline = bodies.pipeline;
  altered.clear();
  for_each_streamed(pipeline.nodes, [&](const auto& latest) {
    if (!is_same_owner(pipeline.nodes, latest)) pipeline.node_rules.disconnect_all(latest.index);
    if (is_altered(pipeline.nodes[latest.index], latest.record)) altered.push(latest.index);
    Node node = latest.record;
    node.first_rule = pipeline.nodes[latest.index].first_rule;
    pipeline.nodes.put(latest.index, latest.present, node);
  });
  for_each_streamed(bodies.records, [&](const auto& latest) {
    if (is_altered(bodies.records.slot(latest.index), latest.record)) altered.push(latest.index);
    bodies.records.put(latest.index, latest.present, latest.record);
  });
  sort_items(altered);
}

}  // namespace

template <class Space>
bool reserve_report(Bodies<Space>& bodies) {
  const std::uint64_t changes = bodies.pipeline.nodes.change_count() + bodies.records.change_count();
  Array<Index>& changed = bodies.scratch.bodies;
  if (!changed.reserve(changes)) return false;
  changed.clear();
  const auto note = [&](const auto& change) {
    if (zone_of(change.index) == Zone::low) changed.push(change.index);
  };
  bodies.pipeline.nodes.for_each_change(note);
  bodies.records.for_each_change(note);
  sort_unique(changed);
  return bodies.scratch.former.reserve(changed.size()) &&
         bodies.restored_moves.reserve(changed.size() + bodies.awake.size()) &&
         bodies.returned.reserve(changed.size()) && bodies.removed.reserve(changed.size());
}

template <class Space>
void begin_report(Bodies<Space>& bodies) {
  Pipeline<Space>& pipeline = bodies.pipeline;
  bodies.restored_moves.clear();
  bodies.returned.clear();
  bodies.removed.clear();
  bodies.scratch.former.clear();
  for (const Index id : bodies.scratch.bodies) {
    const Node& node = pipeline.nodes[id];
    bodies.scratch.former.push(
        {{pipeline.node_id(id), node.user_data}, bodies.pose_of(id), pipeline.nodes.contains(id)});
    if (node.is_awake()) pipeline.graph.marked(node.slot) = true;
  }
  // A body whose records did not change had the same slot then.
  const std::span<const AwakeBody<Space>> then = bodies.awake.restored_items();
  for (Index slot = 0; slot < bodies.awake.size(); ++slot) {
    if (std::exchange(pipeline.graph.marked(slot), false)) continue;
    const AwakeBody<Space>& body = then[slot];
    CAIRN_ASSERT(body.index == bodies.awake[slot].index);
    const BasicPose<Space> pose{body.position, body.frame.rotation};
    if (pose != bodies.pose_at(slot))
      bodies.restored_moves.push(
          {{body.index, body.generation, bodies.core.epoch}, body.user_data, bodies.pose_at(slot), pose});
  }
}

template <class Space>
void end_report(Bodies<Space>& bodies) {
  const Pipeline<Space>& pipeline = bodies.pipeline;
  for (const FormerBody<Space>& former : bodies.scratch.former) {
    const Index id = former.ref.body.index;
    const BodyRef now{pipeline.node_id(id), pipeline.nodes[id].user_data};
    if (former.present && pipeline.contains(former.ref.body)) {
      if (former.pose != bodies.pose_of(id))
        bodies.restored_moves.push({now.body, now.user_data, former.pose, bodies.pose_of(id)});
      continue;
    }
    if (former.present) bodies.removed.push(former.ref);
    if (pipeline.nodes.contains(id)) bodies.returned.push(now);
  }
}

template <class Space>
bool reserve_streamed(Bodies<Space>& bodies) {
  Pipeline<Space>& pipeline = bodies.pipeline;
  std::uint64_t changes = 0;
  std::uint64_t pairs = pipeline.pairs.change_count();
  const auto count_pair = [&](Index /*pair*/) { ++pairs; };
  const auto count = [&]<class Record>(const Cold<Record>& table, auto for_each_pair) {
    table.for_each_change([&](const auto& change) {
      if (zone_of(change.index) != Zone::high) return;
      ++changes;
      if (is_altered(change.record, table[change.index])) for_each_pair(change.index);
    });
  };
  const auto of_body = [&](Index id) { pipeline.for_each_pair(id, count_pair); };
  const auto of_collider = [&](Index id) { pipeline.pairs.for_each_at(id, count_pair); };
  count(pipeline.nodes, of_body);
  count(bodies.records, of_body);
  count(pipeline.proxies, of_collider);
  count(bodies.colliders, of_collider);
  const auto reserve_more = [](auto& hot, std::uint64_t more) {
    return hot.reserve(hot.restored_items().size() + more);
  };
  return changes == 0 ||
         (bodies.scratch.bodies.reserve(changes) && bodies.scratch.others.reserve(changes) &&
          pipeline.scratch.pairs.reserve(pairs) && reserve_more(pipeline.awake_pairs, pairs) &&
          reserve_more(pipeline.contact_events.pending, pairs) && reserve_more(pipeline.moved_proxies, changes));
}

template <class Space>
bool keep_streamed(Bodies<Space>& bodies) {
  Pipeline<Space>& pipeline = bodies.pipeline;
  Array<Index>& altered_bodies = bodies.scratch.bodies;
  Array<Index>& altered = bodies.scratch.others;
  end_departed_proxies(pipeline, altered);
  const bool any_departed = !altered.empty();
  renew_streamed_bodies(bodies, altered_bodies);
  altered.clear();
  for_each_streamed(pipeline.proxies, [&](const auto& latest) {
    const Proxy<Space>& old = pipeline.proxies[latest.index];
    if (latest.present && (is_altered(old, latest.record) || std::ranges::binary_search(altered_bodies, old.node)))
      altered.push(latest.index);
    Proxy<Space> proxy = latest.record;
    proxy.first_pair = old.first_pair;
    proxy.first_rule = old.first_rule;
    recount(pipeline.counts, old, proxy);
    pipeline.proxies.put(latest.index, latest.present, proxy);
  });
  for_each_streamed(bodies.colliders, [&](const auto& latest) {
    if (latest.present && is_altered(bodies.colliders.slot(latest.index), latest.record)) altered.push(latest.index);
    bodies.colliders.put(latest.index, latest.present, latest.record);
  });
  sort_proxies(pipeline, altered);
  for (Index i = 0; i < altered.size(); ++i) {
    if (i == 0 || altered[i] != altered[i - 1]) synchronize_collider(bodies, altered[i]);
  }
  return any_departed || !altered_bodies.empty() || !altered.empty();
}

template <class Space>
bool copy_terrain(Bodies<Space>& bodies, const Bodies<Space>& from, Array<SignedProxy>& active) {
  Pipeline<Space>& pipeline = bodies.pipeline;
  const Pipeline<Space>& source = from.pipeline;
  const Index first = first_index(Zone::high);
  if (!reserve_records(bodies, Zone::high, source.nodes.limit(Zone::high), source.proxies.limit(Zone::high)) ||
      !bodies.records.reserve_values(source.nodes.size(Zone::high)) || !active.reserve(source.proxies.size(Zone::high)))
    return false;
  for (Index id = first; source.nodes.has_slot(id); ++id) {
    Node node = source.nodes[id];
    node.first_rule = none;
    pipeline.nodes.put(id, source.nodes.contains(id), node);
    if (source.nodes.contains(id)) bodies.records.share(id, from.records[id], from.rest_pose(id));
  }
  for (Index id = first; source.proxies.has_slot(id); ++id) {
    Proxy<Space> proxy = source.proxies[id];
    proxy.first_pair = proxy.first_rule = none;
    pipeline.proxies.put(id, source.proxies.contains(id), proxy);
    if (!source.proxies.contains(id)) continue;
    recount(pipeline.counts, {}, proxy);
    bodies.colliders.share(id, from.colliders[id]);
    if (pipeline.is_active(id)) active.push({bodies.signature_of(id), id});
  }
  sort_items(active);
  return true;
}

CAIRN_FOR_BOTH_SPACES(copy_terrain);
CAIRN_FOR_BOTH_SPACES(reserve_report);
CAIRN_FOR_BOTH_SPACES(begin_report);
CAIRN_FOR_BOTH_SPACES(end_report);
CAIRN_FOR_BOTH_SPACES(reserve_streamed);
CAIRN_FOR_BOTH_SPACES(keep_streamed);

}  // namespace cairn
