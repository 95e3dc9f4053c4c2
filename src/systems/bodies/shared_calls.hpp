// The calls that concern all bodies, or pairs of them.
#pragma once

#include "pipeline/pairs.hpp"
#include "systems/bodies/changes.hpp"

namespace cairn::calls {

template <class Space, class Affected>
[[nodiscard]] bool wake_everything(Bodies<Space>& bodies, Affected affected) {
  WakeList<Space> sleepers(bodies.pipeline);
  bodies.records.for_each([&](Index id, const BodyRecord<Space>& record) {
    if (bodies.node(id).is_responsive() && !bodies.node(id).is_awake() && affected(record)) sleepers.add(id);
  });
  if (!sleepers.commit()) return false;
  for (AwakeBody<Space>& body : bodies.awake) body.motion.rest_time = 0;
  return true;
}

template <class Space>
Status set_gravity(Bodies<Space>& bodies, typename Space::Vector gravity, Wake wake) {
  if (const Status status = check_gravity(gravity); !status.ok() || gravity == bodies.core.globals.gravity)
    return status;
  if (wake == Wake::yes &&
      !wake_everything(bodies, [](const BodyRecord<Space>& body) { return body.gravity_scale != 0; }))
    return out_of_memory;
  bodies.core.globals.gravity = gravity;
  return {};
}

template <class Space>
Status set_settings(Bodies<Space>& bodies, const Settings& settings) {
  if (const Status status = check(settings); !status.ok()) return status;
  Settings& current = bodies.core.globals.settings;
  if (current.allow_sleep && !settings.allow_sleep &&
      !wake_everything(bodies, [](const BodyRecord<Space>& /*body*/) { return true; }))
    return out_of_memory;
  current = settings;
  return {};
}

/// What a call changes of the override between two ends.
struct RuleChange {
  std::optional<PairRule> rule{};
  std::optional<PairSurface> surface{};
};

/// `involve` is the member of an edit for these ends, and `synchronize` the function for what that returns.
template <class Space, class End>
Status change_rule(Bodies<Space>& bodies, Graph<RuleRecord, End>& rules, const std::array<Index, 2>& ends,
                   const RuleChange& change, Wake wake, Index (Edit<Space>::*involve)(Index, Index),
                   void (*synchronize)(Bodies<Space>&, Index)) {
  const auto [a, b] = ends;
  const PairRule rule = change.rule.value_or(rule_between(rules, a, b));
  const PairSurface given = change.surface.value_or(unpacked(surface_between(rules, a, b)));
  const OwnSurface surface = packed(given);
  const Status validity =
      first_failure({check(rule), check(given), require(a != b, "a pair rule needs two different handles")});
  if (!validity.ok() || (rule_between(rules, a, b) == rule && surface_between(rules, a, b) == surface)) return validity;
  if (!rules.reserve_more(1)) return out_of_memory;
  Edit<Space> edit(bodies.pipeline, wake);
  const Index smaller = (edit.*involve)(a, b);
  if (const Status status = edit.begin(); !status.ok()) return status;

  if (const Index old = rules.find(a, b); old != none) rules.disconnect(old);
  if (rule != PairRule::collide || surface != OwnSurface{}) rules.connect(a, b, {{}, rule, surface});
  if (smaller != none) synchronize(bodies, smaller);
  return {};
}

template <class Space>
Status change_rule(Bodies<Space>& bodies, BodyId a, BodyId b, const RuleChange& change, Wake wake) {
  return change_rule(bodies, bodies.pipeline.node_rules, {a.index, b.index}, change, wake, &Edit<Space>::involve_nodes,
                     synchronize_colliders<Space>);
}

template <class Space>
Status change_rule(Bodies<Space>& bodies, ColliderId a, ColliderId b, const RuleChange& change, Wake wake) {
  return change_rule(bodies, bodies.pipeline.proxy_rules, {a.index, b.index}, change, wake,
                     &Edit<Space>::involve_proxies, synchronize_collider<Space>);
}

template <class Space>
Status set_body_rule(Bodies<Space>& bodies, BodyId a, BodyId b, PairRule rule, Wake wake) {
  return change_rule(bodies, a, b, {.rule = rule}, wake);
}

template <class Space>
Status set_collider_rule(Bodies<Space>& bodies, ColliderId a, ColliderId b, PairRule rule, Wake wake) {
  return change_rule(bodies, a, b, {.rule = rule}, wake);
}

template <class Space>
Status set_body_surface(Bodies<Space>& bodies, BodyId a, BodyId b, const PairSurface& surface, Wake wake) {
  return change_rule(bodies, a, b, {.surface = surface}, wake);
}

template <class Space>
Status set_collider_surface(Bodies<Space>& bodies, ColliderId a, ColliderId b, const PairSurface& surface, Wake wake) {
  return change_rule(bodies, a, b, {.surface = surface}, wake);
}

template <class Space>
Status refilter(Bodies<Space>& bodies, ColliderId collider, Wake wake) {
  Pipeline<Space>& pipeline = bodies.pipeline;
  if (!pipeline.is_active(collider.index)) return {};
  Edit<Space> edit(pipeline, wake);
  edit.disturb(bodies.body_of(collider.index));
  disturb_neighbors(bodies, edit, collider.index);
  edit.touch(collider.index);
  if (const Status status = edit.begin(); !status.ok()) return status;

  pipeline.pairs.for_each_at(collider.index, [&](Index pair) { pipeline.scratch.pairs.push({pair}); });
  drain_pairs(pipeline, [&](Index pair) { invalidate_pair(pipeline, pair).needs_verdict = true; });
  pipeline.counts.awaits_verdicts = true;
  return {};
}

}  // namespace cairn::calls
