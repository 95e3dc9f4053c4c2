// A pair's life. Callers have reserved the room.
#pragma once

#include "pipeline/pair_rules.hpp"

namespace cairn {

/// The pair is not yet awake.
template <class Space>
Index connect_pair(Pipeline<Space>& pipeline, Index a, Index b);

/// Wakes the pair, and has the next narrow phase collide it afresh.
template <class Space>
AwakePair<Space>& invalidate_pair(Pipeline<Space>& pipeline, Index id);

/// For a pair with no awake node. If it has nothing to remember it goes, as a node that wakes looks for pairs anyway.
template <class Space>
void retire_pair(Pipeline<Space>& pipeline, Index id);

template <class Space>
void end_pair(Pipeline<Space>& pipeline, Index id);

/// Those of the scratch list. They have lost their contacts, so this may go on beside the solver.
template <class Space>
void end_parted_pairs(Pipeline<Space>& pipeline);

/// Puts the scratch list in `PairOrder`, with each pair once. Those that are detached end, as their sleeper has
/// been disturbed.
template <class Space>
void sort_listed_pairs(Pipeline<Space>& pipeline);

/// Calls `visit` for each pair in the scratch list, once, in `PairOrder`, and empties the list.
template <class Space, class Visit>
void drain_pairs(Pipeline<Space>& pipeline, Visit visit) {
  sort_listed_pairs(pipeline);
  for (const ListedPair& pair : pipeline.scratch.pairs) visit(pair.id);
  pipeline.scratch.pairs.clear();
}

}  // namespace cairn
