// Islands in which a number stopped being finite. The solver has already held back the bodies that it reached, but
// their neighbours may have been thrown by what led up to it.
#pragma once

#include "world/waking.hpp"

namespace cairn {

/// Undoes the step for each such island, and forgets its forces. Returns whether there was any.
template <class Space>
bool halt_overflowed_islands(WorldState<Space>& world) {
  HotState<Space>& hot = world.hot;
  Array<std::uint8_t>& outcomes = world.scratch.outcomes;
  std::uint8_t seen = 0;
  for (const std::uint8_t outcome : outcomes) seen |= outcome;
  if ((seen & outcome::overflowed) == 0) return false;

  const std::span<Island> islands = world.islands.all();
  for (Island& island : islands) island.overflowed = false;
  for (Index slot = 0; slot < outcomes.size(); ++slot) {
    if ((outcomes[slot] & outcome::overflowed) != 0) islands[world.islands.of_body(slot)].overflowed = true;
  }
  for (Index slot = 0; slot < outcomes.size(); ++slot) {
    if (!islands[world.islands.of_body(slot)].overflowed) continue;
    BasicBodyMove<Space>& move = world.report.moves[slot];
    move.pose = move.previous;
    hot.bodies[slot].position = move.pose.position;
    hot.bodies[slot].frame.rotation = move.pose.rotation;
    hot.bodies[slot].motion = {};
    outcomes[slot] = outcome::overflowed | outcome::near_bounds;
  }
  for (Index c = 0; c < hot.links.size(); ++c) {
    if (!islands[world.islands.of_link(hot.links[c])].overflowed) continue;
    auto& result = hot.contacts[c].result;
    result.touching = std::exchange(result, {}).touching;
  }
  for (const JointLink& link : world.joint_plan.links) {
    if (!islands[world.islands.of_link(link)].overflowed) continue;
    auto& state = hot.joints[link.slot].state;
    state = {{}, state.twist, state.coupled, {}, {}};
    world.scratch.joint_outcomes[link.slot] = 0;
  }
  return true;
}

template <class Space>
[[nodiscard]] bool report_overflows(WorldState<Space>& world) {
  for (Index slot = 0; slot < world.hot.nodes.size(); ++slot) {
    if ((world.scratch.outcomes[slot] & outcome::overflowed) == 0) continue;
    if (!world.report.sleep_events.reserve_more(1)) return false;
    report_sleep(world, world.hot.nodes[slot].body, SleepEventKind::overflow, world.report.sleep_events);
  }
  return true;
}

}  // namespace cairn
