// Waking. Sleeping islands wake whole, and in the order of their nodes' ids.
#pragma once

#include "pipeline/pipeline.hpp"

namespace cairn {

template <class Space>
[[nodiscard]] bool reserve_room(Pipeline<Space>& pipeline, const Room& room);

/// Gives the node a slot, for which there is room. Its proxies and its sleeping pairs are the caller's concern.
template <class Space>
void occupy_slot(Pipeline<Space>& pipeline, Index id);

/// A dynamic node must have no contacts left. The last awake node takes its slot.
template <class Space>
void vacate_slot(Pipeline<Space>& pipeline, Index id);

/// Gathers nodes to wake, then the memory for it, and only then wakes them. One is in use at a time.
template <class Space>
class WakeList {
 public:
  explicit WakeList(Pipeline<Space>& pipeline) : pipeline_(&pipeline) {
    pipeline.scratch.seeds.clear();
    pipeline.scratch.loners.clear();
  }

  /// The node is a sleeper, or an enabled kinematic one that is at rest.
  void add(Index node) {
    CAIRN_ASSERT(pipeline_->nodes[node].enabled && !pipeline_->nodes[node].is_awake());
    complete_ &= pipeline_->scratch.seeds.try_push(node);
  }

  /// As `add`, but the rest of its island sleeps on until the next step finds that they touch. What is linked to it
  /// cannot wait.
  void add_alone(Index node) {
    bool is_linked = false;
    pipeline_->for_each_linked(node, [&](Index /*other*/) { is_linked = true; });
    complete_ &= (is_linked ? pipeline_->scratch.seeds : pipeline_->scratch.loners).try_push(node);
  }

  /// The node is about to leave the simulation or change its kind. If its island wakes, it stays behind.
  void spare(Index node) { spared_ = node; }

  /// Wakes them, and reserves `room` on top of what that takes. On failure nothing has changed.
  [[nodiscard]] bool commit(Room room = {});

 private:
  [[nodiscard]] bool gather_islands();
  void wake_node(Index id);

  Pipeline<Space>* pipeline_;
  Index spared_ = none;
  bool complete_ = true;
};

}  // namespace cairn
