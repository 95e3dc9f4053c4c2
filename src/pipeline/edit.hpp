// One change to a world. It first says what it will disturb and touch, then `begin` reserves the memory and wakes the
// sleepers, and from there on nothing can fail.
#pragma once

#include "pipeline/waking.hpp"

namespace cairn {

template <class Space>
class Edit {
 public:
  Edit(Pipeline<Space>& pipeline, Wake wake) : pipeline_(&pipeline), sleepers_(pipeline), wakes_(wake == Wake::yes) {
    pipeline.scratch.restless.clear();
  }

  [[nodiscard]] bool wakes() const { return wakes_; }

  /// The node must be awake for the change, even if it is kinematic.
  void require_awake(Index node);
  /// The change affects the node's motion.
  void disturb(Index node);
  /// The change affects what the node's links hold.
  void disturb_linked(Index node);
  /// The change affects a sleeper.
  void disturb_sleeper(Index node) { sleepers_.add(node); }
  /// The same, but its island need not wake before the next step.
  void disturb_alone(Index node) { sleepers_.add_alone(node); }
  /// The change takes the node out of its island, which wakes without it.
  void extract(Index node);

  /// The change will synchronise this proxy.
  void touch(Index proxy);
  /// The change to this proxy will invalidate or end one of its pairs.
  void touch_pair(Index proxy, Index pair);

  /// For a change to what two nodes do when they meet. They wake only if they are near. It returns the one whose
  /// proxies to synchronise, or `none`: the smaller, so that a change against the ground spares all that lies on it.
  Index involve_nodes(Index a, Index b);
  /// The same for two proxies.
  Index involve_proxies(Index a, Index b);

  [[nodiscard]] Status begin();

  Room room;

 private:
  /// Restarts the time at rest, or a node that had nearly earned its sleep could take it as it began to fall.
  void unsettle(Index node) { complete_ &= pipeline_->scratch.restless.try_push(node); }

  template <class ForEachProxy>
  Index involve(Index a, Index b, ForEachProxy for_each_proxy);
  /// For a node against one that has far more proxies or pairs, which are not visited.
  Index involve_by_place(Index lesser, Index greater);

  Pipeline<Space>* pipeline_;
  WakeList<Space> sleepers_;
  bool wakes_;
  bool complete_ = true;
};

}  // namespace cairn
