// The calls on pairs and on the world as a whole. Their handles have been checked.
#pragma once

#include "world/advance.hpp"
#include "world/api/checks.hpp"
#include "world/edit.hpp"

namespace cairn::calls {

template <class Space>
Status step(WorldState<Space>& world, float seconds) {
  return in_range(seconds, 1e-6F, 1) ? advance(world, seconds) : invalid("a step must last from 1e-6 to 1 seconds");
}

template <class Space, class Affected>
[[nodiscard]] bool wake_everything(WorldState<Space>& world, Affected affected) {
  WakeList<Space> sleepers(world);
  world.cold.bodies.for_each([&](Index id, const BodyRecord<Space>& body) {
    if (body.is_responsive() && !body.is_awake() && affected(body)) sleepers.add(id);
  });
  if (!sleepers.commit({})) return false;
  for (AwakeBody<Space>& body : world.hot.bodies) body.motion.rest_time = 0;
  return true;
}

template <class Space>
Status set_gravity(WorldState<Space>& world, typename Space::Vector gravity, Wake wake) {
  if (const Status status = check_gravity(gravity); !status.ok() || gravity == world.hot.globals.gravity) return status;
  if (wake == Wake::yes &&
      !wake_everything(world, [](const BodyRecord<Space>& body) { return body.gravity_scale != 0; })) {
    return out_of_memory;
  }
  world.hot.globals.gravity = gravity;
  for (BodyNode& node : world.hot.nodes) node.bracing.stale = true;
  return {};
}

template <class Space>
Status set_settings(WorldState<Space>& world, const Settings& settings) {
  if (const Status status = check(settings); !status.ok()) return status;
  Settings& current = world.hot.globals.settings;
  if (current.allow_sleep && !settings.allow_sleep &&
      !wake_everything(world, [](const BodyRecord<Space>&) { return true; })) {
    return out_of_memory;
  }
  if (settings.substeps != current.substeps) world.schedule_is_current = false;
  current = settings;
  return {};
}

/// `a` and `b` are nodes of `rules`. `for_each_collider(node, visit)` gives the colliders that a node stands for.
template <class Space, class Node, class ForEachCollider>
Status set_rule(WorldState<Space>& world, Graph<RuleRecord, Node>& rules, Index a, Index b, PairRule rule, Wake wake,
                ForEachCollider for_each_collider) {
  const Status validity = first_failure({check(rule), require(a != b, "a pair rule needs two different handles")});
  if (!validity.ok() || rule_between(rules, a, b) == rule) return validity;
  if (!rules.reserve_more(1)) return out_of_memory;

  Edit<Space> edit(world, wake);
  const Index smaller = involve_meeting(world, edit, a, b, for_each_collider);
  if (const Status status = edit.begin(); !status.ok()) return status;

  if (const Index old = rules.find(a, b); old != none) rules.disconnect(old);
  if (rule != PairRule::collide) rules.connect(a, b, {{}, rule});
  if (smaller != none) for_each_collider(smaller, [&](Index id) { settle(world, id); });
  return {};
}

template <class Space>
Status set_body_rule(WorldState<Space>& world, BodyId a, BodyId b, PairRule rule, Wake wake) {
  return set_rule(world, world.cold.body_rules, a.index, b.index, rule, wake,
                  [&](Index body, auto visit) { world.for_each_collider(body, visit); });
}

template <class Space>
Status set_collider_rule(WorldState<Space>& world, ColliderId a, ColliderId b, PairRule rule, Wake wake) {
  return set_rule(world, world.cold.collider_rules, a.index, b.index, rule, wake,
                  [](Index collider, auto visit) { visit(collider); });
}

template <class Space>
Status set_contact_filter(WorldState<Space>& world, ContactFilter filter) {
  world.contact_filter = filter;
  return {};
}

template <class Space>
Status refilter(WorldState<Space>& world, ColliderId collider, Wake wake) {
  if (!world.is_active(collider.index)) return {};
  Edit<Space> edit(world, wake);
  edit.disturb(world.cold.colliders[collider.index].body);
  edit.disturb_around(collider.index);
  edit.touch(collider.index);
  if (const Status status = edit.begin(); !status.ok()) return status;
  world.cold.pairs.for_each_at(collider.index, [&](Index pair) { world.scratch.pairs.push({pair}); });
  drain_pairs(world, [&](Index pair) { stir_pair(world, pair).needs_verdict = true; });
  world.hot.globals.awaits_verdicts = true;
  return {};
}

}  // namespace cairn::calls
