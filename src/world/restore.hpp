// Going back to a checkpoint: the store rewinds every table, and each system repairs what it derives from them. All the
// memory is reserved first.
#pragma once

#include "base/platform.hpp"
#include "world/state.hpp"

namespace cairn {

template <class Space>
Status restore_checkpoint(WorldState<Space>& world, Checkpoint checkpoint) {
  const StandardFloats floats;
  if (const Status status = world.store.reserve_restore(checkpoint); !status.ok()) return status;
  if (!world.all(CAIRN_MEMBER(reserve_restore, ))) return out_of_memory;
  if (world.watcher != nullptr) world.watcher->before_restore();
  world.each(CAIRN_MEMBER(before_restore, ));
  world.store.restore();
  world.each(CAIRN_MEMBER(after_restore, ));
  world.store.end_restore();
  world.ran_out_of_memory = false;
  return {};
}

/// A restore that leaves nothing out, not even the bodies outside rollback.
template <class Space>
Status rewind_to(WorldState<Space>& world, Checkpoint checkpoint) {
  world.rewinds_terrain = true;
  const Status status = restore_checkpoint(world, checkpoint);
  world.rewinds_terrain = false;
  return status;
}

}  // namespace cairn
