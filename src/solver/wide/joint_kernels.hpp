// The kernels of joints, which hand each batch to the code for its kind.
#pragma once

#include "solver/wide/joint_solve.hpp"
#include "solver/wide/pin_batch.hpp"

namespace cairn::wide {

template <class S, class L>
CAIRN_INLINE JointBatch<S, L>& rows_of(const GroupContext<S>& group, Index batch) {
  return reinterpret_cast<JointBatch<S, L>*>(group.joint_scratch)[group.joint_kinds[batch].place];
}

template <class S, class L>
CAIRN_INLINE PinBatch<S, L>& pins_of(const GroupContext<S>& group, Index batch) {
  return reinterpret_cast<PinBatch<S, L>*>(group.pin_scratch)[group.joint_kinds[batch].place];
}

template <class S, class L>
void load_joints(const GroupContext<S>& group, Range batches) {
  const Workspace<S, L> space(group);
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    const JointSource<S, L> source(group, batch);
    const JointBodies<S, L> bodies(group, space, batch);
    JointSource<S, L>::prefetch_next(group, batch);
    if (group.joint_kinds[batch].layout.only_pinned) {
      pins_of<S, L>(group, batch).load(group, space, source, bodies);
    } else {
      list_rows(rows_of<S, L>(group, batch), group.joint_kinds[batch].layout);
      load_rows(group, space, rows_of<S, L>(group, batch), source, bodies);
    }
  }
}

template <class S, class L>
void solve_joints(const GroupContext<S>& group, Range batches) {
  const Workspace<S, L> space(group);
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    const JointBodies<S, L> bodies(group, space, batch);
    if (group.joint_kinds[batch].layout.only_pinned) {
      pins_of<S, L>(group, batch).solve(group, space, bodies);
    } else {
      solve_rows(group, space, rows_of<S, L>(group, batch), bodies);
    }
  }
}

template <class S, class L>
void store_joints(const GroupContext<S>& group, Range batches) {
  for (Index batch = batches.begin; batch < batches.end; ++batch) {
    if (group.joint_kinds[batch].layout.only_pinned) {
      pins_of<S, L>(group, batch).store(group, batch);
    } else {
      store_rows(group, rows_of<S, L>(group, batch), batch);
    }
  }
}

}  // namespace cairn::wide
