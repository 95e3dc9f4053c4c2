// What the systems' sections of a save share with the pipeline's.
#pragma once

#include "base/sorting.hpp"
#include "pipeline/pair_rules.hpp"

namespace cairn {

/// Whether a save may put a record at this index, whose generation it has already given.
template <class Record>
bool expect_free(FileReader& file, const Pool<Record>& pool, Index id) {
  return file.expect(pool.has_slot(id) && !pool.contains(id) && pool[id].generation != 0,
                     "the data gives a body, a collider or a joint an index that is not free");
}

/// Whether the file is to hold this node or proxy.
inline bool is_saved(const FileWriter& file, Index id) { return !file.leaves_out_terrain || !is_terrain(id); }

/// Appends the edges that `wanted` accepts, in the order of their ends.
template <class Record, class Wanted>
[[nodiscard]] bool list_edges(const Pool<Record>& edges, Array<Index>& ids, Wanted wanted) {
  const Index first = ids.size();
  bool complete = true;
  edges.for_each([&](Index id, const Record& record) { complete = complete && (!wanted(record) || ids.try_push(id)); });
  sort_items(ids.span().subspan(first), {}, [&](Index id) {
    std::pair<std::uint64_t, std::uint64_t> key{pair_key(edges[id].edge), 0};
    if constexpr (std::is_same_v<Record, PairRecord>) {
      if (edges[id].is_detached()) key.second = edges[id].lost_signature();
    }
    return key;
  });
  return complete;
}

/// In the order of a save: the awake ones by slot, and then the rest by key. A load gives them the ids 0, 1, 2 and so
/// on.
template <class Space>
[[nodiscard]] bool list_saved_pairs(const Pipeline<Space>& pipeline, Array<Index>& ids) {
  if (!ids.reserve(pipeline.pairs.size())) return false;
  for (const AwakePair<Space>& pair : pipeline.awake_pairs) ids.push(pair.id);
  return list_edges(pipeline.pairs, ids, [](const PairRecord& pair) { return pair.slot == none; });
}

}  // namespace cairn
