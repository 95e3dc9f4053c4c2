// Terrain may be unloaded from under a sleeper, on some peers and not on others. The sleeper's pair then keeps what it
// remembers, and is attached again to the first proxy of the same signature. It raises an end and a begin, but neither
// the simulation nor the hash can tell.
#pragma once

#include "pipeline/events.hpp"
#include "pipeline/pairs.hpp"

namespace cairn {

/// Moves one end of a pair to or from `none`.
template <class Space>
void relink_pair(Pipeline<Space>& pipeline, Index id, Index from, Index to) {
  std::array ends = pipeline.pairs[id].edge.node;
  ends[pipeline.pairs[id].edge.side_of(from)] = to;
  pipeline.pairs.unlink(id);
  pipeline.pairs.link(id, ends[0], ends[1]);
  to == none ? ++pipeline.counts.detached_pairs : --pipeline.counts.detached_pairs;
}

/// The proxy's detached pair that waits for this signature, or `none`.
template <class Space>
Index find_detached(const Pipeline<Space>& pipeline, Index proxy, std::uint64_t signature) {
  Index found = none;
  pipeline.pairs.for_each_at(proxy, [&](Index id) {
    if (pipeline.pairs[id].is_detached() && pipeline.pairs[id].lost_signature() == signature) found = id;
  });
  return found;
}

/// For a pair whose terrain is going. Returns whether it is kept. There is room for its end event.
template <class Space>
bool detach_pair(Pipeline<Space>& pipeline, Index id, Index terrain) {
  const PairRecord& pair = pipeline.pairs[id];
  const Index other = pair.edge.other(terrain);
  if (pair.slot != none || !pipeline.node_of(other).is_responsive()) return false;
  const std::uint64_t signature = pipeline.hooks.signature_of(terrain);
  if (find_detached(pipeline, other, signature) != none) return false;
  if (pair.touching) {
    report_touch<Space>(pipeline, id, {}, pipeline.contact_events.pending);
    pipeline.pairs.edit(id).touching = true;
  }
  relink_pair(pipeline, id, terrain, none);
  pipeline.pairs.edit(id).set_lost_signature(signature);
  return true;
}

/// For active terrain, once it has its fat AABB.
template <class Space>
void attach_pairs(Pipeline<Space>& pipeline, Index terrain) {
  if (pipeline.counts.detached_pairs == 0) return;
  const std::uint64_t signature = pipeline.hooks.signature_of(terrain);
  Array<ListedPair>& attached = pipeline.scratch.pairs;
  Array<BasicContactEvent<Space>>& events = pipeline.contact_events.pending;
  // The edit in hand may yet end any pair that there is.
  const std::uint64_t reserved = std::min<std::uint64_t>(events.spare_room(), pipeline.pairs.size());
  const auto attach = [&](Index other) {
    const Index id = pipeline.node_of(other).is_responsive() ? find_detached(pipeline, other, signature) : none;
    if (id == none || rule_for(pipeline, other, terrain) != pipeline.pairs[id].rule ||
        pipeline.pairs.find(other, terrain) != none)
      return;
    if (!events.reserve(events.size() + reserved + attached.size() + 1) || !attached.try_push({id})) {
      pipeline.core.ran_out_of_memory = true;
      return;
    }
    relink_pair(pipeline, id, none, terrain);
  };
  pipeline.bvhs.query_resting(pipeline.proxies[terrain].fat_aabb, attach);
  pipeline.bvhs.moving.query(pipeline.proxies[terrain].fat_aabb, attach);
  drain_pairs(pipeline, [&](Index id) {
    if (!pipeline.pairs[id].touching) return;
    std::optional<Touch<Space>> touch;
    pipeline.hooks.find_touch(id, touch);
    pipeline.pairs.edit(id).touching = false;
    report_touch<Space>(pipeline, id, touch.value_or(Touch<Space>{}), pipeline.contact_events.pending);
  });
}

}  // namespace cairn
