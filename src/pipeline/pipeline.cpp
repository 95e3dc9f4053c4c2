#include "pipeline/pipeline.hpp"

#include "pipeline/proxies.hpp"

namespace cairn {

template <class Space>
Pipeline<Space>::Pipeline(Core<Space>& world) : core(world) {
  list_tables(*this);
}

template <class Space>
Pipeline<Space>::~Pipeline() = default;

template <class Space>
void Pipeline<Space>::trim() {
  graph.trim();
  pair_table = PairTable(core.allocator);
  former_aabbs = FormerAabbs<typename Space::Vector>(core.allocator);
  former_aabbs.forget();
  scratch = PipelineScratch(core.allocator);
}

template <class Space>
bool Pipeline<Space>::begin_step(float /*seconds*/) {
  scratch.parted_pairs.clear();
  return scratch.new_pairs.start(core.workers.count());
}

/// Without caches the proxies have no fat AABBs yet, and their owners place them.
template <class Space>
void Pipeline<Space>::after_load(FileReader& file) {
  former_aabbs.forget();
  nodes.for_each([&](Index /*id*/, const Node& node) {
    file.expect(!node.is_sleeper() || node.island.next != none, "the data lacks the motion of an awake body");
  });
  proxies.for_each([&](Index id, const Proxy<Space>& /*proxy*/) {
    if (file.has_caches && is_active(id) && file.have_memory(bvhs.reserve(1, proxies))) place_in_bvh(*this, id);
  });
  if (!file.has_caches || !file.own_terrain) return;
  if (!file.have_memory(moved_proxies.reserve_more(file.own_terrain->size()))) return;
  for (const SignedProxy& kept : *file.own_terrain) search_afresh(kept.proxy);
}

template <class Space>
bool Pipeline<Space>::reserve_restore() {
  std::uint64_t inserts = 0;
  nodes.for_each_change([&](const auto& change) {
    if (change.record.is_awake() != nodes[change.index].is_awake())
      for_each_proxy(change.index, [&](Index /*proxy*/) { ++inserts; });
  });
  proxies.for_each_change([&](const auto& change) {
    // One that stays with an awake node only moves within its BVH.
    const bool stays = zone_of(change.index) == Zone::low && bvhs.moving.contains(change.index) &&
                       change.record.node == proxies[change.index].node && node_of(change.index).is_awake();
    if (!stays) ++inserts;
  });
  return bvhs.reserve(static_cast<Index>(min<std::uint64_t>(inserts, zone_size)), proxies);
}

template <class Space>
void Pipeline<Space>::before_restore() {
  pair_table.drop();
  former_aabbs.forget();
  graph.before_restore();
}

/// Repairs the BVHs for the records that changed. Those that stay outside rollback are their owners' concern.
template <class Space>
void Pipeline<Space>::after_restore() {
  follow_restored_proxies();
  follow_restored_nodes();
}

template <class Space>
void Pipeline<Space>::follow_restored_proxies() {
  for (const auto& future : proxies.undone()) {
    const Index id = future.index;
    if (is_terrain(id) && !core.rewinds_terrain) continue;
    if (!proxies.contains(id) || !is_active(id)) {
      bvhs.remove(id);
      continue;
    }
    if (is_terrain(id)) {
      place_in_bvh(*this, id);
      continue;
    }
    const bool fixed = node_of(id).kind == BodyKind::fixed;
    const bool has_moved = proxies[id].fat_aabb != future.record.fat_aabb;
    if (!fixed && bvhs.moving.contains(id)) {
      // A sleeper's move among millions can wait. It will most likely be woken again.
      if (has_moved) bvhs.moving.move(id, proxies[id].fat_aabb);
      if (!node_of(id).is_awake() && proxies[id].node != future.record.node) bvhs.defer_move(id);
    } else if (has_moved || !(fixed ? bvhs.fixed : bvhs.resting).contains(id)) {
      place_in_bvh(*this, id);
    }
  }
}

/// A node that woke or fell asleep takes its proxies to another BVH.
template <class Space>
void Pipeline<Space>::follow_restored_nodes() {
  for (const auto& future : nodes.undone()) {
    const Node& node = nodes[future.index];
    if (node.is_awake() == future.record.is_awake() && node.generation == future.record.generation) continue;
    for_each_proxy(future.index, [&](Index id) {
      if (zone_of(id) == Zone::high || !is_active(id) || node.is_awake() == bvhs.moving.contains(id)) return;
      if (node.is_awake()) {
        place_in_bvh(*this, id);
      } else {
        bvhs.defer_move(id);
      }
    });
  }
}

template struct Pipeline<Space2>;
template struct Pipeline<Space3>;

}  // namespace cairn
