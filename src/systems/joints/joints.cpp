#include "systems/joints/joints.hpp"

#include "pipeline/overflow.hpp"
#include "pipeline/sleeping.hpp"
#include "pipeline/solver_input.hpp"
#include "systems/joints/holding_back.hpp"
#include "systems/joints/lifetime.hpp"
#include "systems/joints/paths.hpp"

namespace cairn {

template <class Space>
Joints<Space>::Joints(Core<Space>& world) : core(world) {
  list_tables(*this);
}

template <class Space>
Joints<Space>::~Joints() = default;

template <class Space>
bool Joints<Space>::reserve_removal(Index body) {
  return list_joints(*this, body, scratch.ids) && events.pending.reserve_more(scratch.ids.size());
}

template <class Space>
void Joints<Space>::removing_body(Index /*body*/) {
  for (const Index id : scratch.ids) {
    events.pending.push(joint_event(*this, id, JointEventKind::body_removed));
    erase_joint(*this, id);
  }
}

template <class Space>
void Joints<Space>::teleporting_body(Index body, const BasicPose<Space>& /*to*/) {
  pipeline.links.for_each_at(body, [&](Index id) { recount_turns(*this, id); });
}

template <class Space>
void Joints<Space>::body_withdrew(Index body) {
  pipeline.links.for_each_at(body, [&](Index id) {
    vacate_joint_slot(*this, id);
    edit_state(id).forces = {};
  });
}

template <class Space>
void Joints<Space>::body_entered(Index body) {
  pipeline.links.for_each_at(body, [&](Index id) { settle_joint(*this, id); });
}

template <class Space>
void Joints<Space>::trim() {
  scratch = JointScratch<Space>(core.allocator);
}

/// A kinematic body is awake only while it moves, and then pulls at what hangs from it.
template <class Space>
bool Joints<Space>::begin_step(float /*seconds*/) {
  if (records.size() == awake.size()) return true;
  WakeList<Space> sleepers(pipeline);
  for (const BodyNode& node : pipeline.graph.nodes()) {
    if (node.dynamic || is_zero(bodies.velocity_of(node.body))) continue;
    pipeline.for_each_linked(node.body, [&](Index other) {
      if (pipeline.nodes[other].is_sleeper()) sleepers.add(other);
    });
  }
  return sleepers.commit();
}

template <class Space>
bool Joints<Space>::add_constraints(SolverInput<Space>& /*input*/, float seconds) {
  const auto list = [&](JointPlan& plan) {
    if (!plan.links.resize(awake.size()) || !scratch.specs.resize(awake.size()) ||
        !plan.masses.resize(awake.empty() ? 0 : bodies.awake.size()))
      return false;
    scratch.on_paths.clear();
    for (Index slot = 0; slot < awake.size(); ++slot) {
      const JointRecord<Space>& joint = records[awake[slot].id];
      plan.links[slot] = {.id = awake[slot].id, .slot = slot, .layout = joint.layout};
      scratch.specs[slot] = &joint.spec;
      if (joint.layout.coupling == CouplingKind::path && !scratch.on_paths.try_push(slot)) return false;
    }
    for (Index slot = 0; slot < plan.masses.size(); ++slot)
      plan.masses[slot] = min(1 / max(bodies.awake[slot].mass.inverse_mass, 1 / force_limit), force_limit);
    return true;
  };
  const auto find_ends = [&](JointPlan& plan) {
    for (JointLink& link : plan.links) {
      std::ranges::transform(awake[link.slot].body, link.end.begin(), [&](Index body) {
        return body != none && pipeline.nodes[body].is_dynamic() ? pipeline.nodes[body].slot
                                                                 : ContactLink::non_dynamic | body;
      });
    }
  };
  if (!pipeline.graph.update_joints(list, find_ends) || !scratch.path_specs.resize(scratch.on_paths.size()))
    return false;
  for (Index i = 0; i < scratch.on_paths.size(); ++i) {
    slide_frame(*this, awake[scratch.on_paths[i]], scratch.path_specs[i], seconds);
    scratch.specs[scratch.on_paths[i]] = &scratch.path_specs[i];
  }
  return true;
}

template <class Space>
bool Joints<Space>::bind_solver(SolverInput<Space>& input) {
  CAIRN_ASSERT(pipeline.graph.joints().links.size() == awake.size());
  if (!scratch.outcomes.assign(awake.size(), 0) || !events.reserve()) return false;
  input.context.joints = awake.data();
  input.context.joint_specs = scratch.specs.data();
  input.context.joint_outcomes = scratch.outcomes.data();
  return true;
}

template <class Space>
void Joints<Space>::halt_overflows() {
  for (const JointLink& link : pipeline.graph.joints().links) {
    if (!has_overflowed(pipeline, member_of(link))) continue;
    auto& state = awake[link.slot].state;
    state = {{{}, state.twist, state.coupled, {}, {}}};
    scratch.outcomes[link.slot] = 0;
  }
}

/// Only a pendulum does not, and only across its arm.
template <class Space>
bool Joints<Space>::resists_blow(Index body, const typename Space::Vector& direction) const {
  using C = Coordinates<Space>;
  // Of a direction that is held. It takes under a tenth of the energy.
  constexpr float small_cosine = 0.3F;
  const auto center = to_world(bodies.pose_of(body), bodies.records[body].mass.center);
  bool resists = false;
  pipeline.links.for_each_at(body, [&](Index id) {
    const JointRecord<Space>& joint = records[id];
    const int side = joint.body[0] == body ? 1 : 0;
    const Index other = joint.body[side];
    const BasicPose<Space> base = other == none ? BasicPose<Space>{joint.spec.origins[side]} : bodies.pose_of(other);
    const auto arm = to_float(center - to_world(base, joint.spec.frames[side].position));
    unsigned held = joint.layout.locked | joint.layout.driven;
    held &= ~(1U << C::distance | (joint.layout.pinned ? C::linear_bits : 0));
    if constexpr (Space::dimensions == 3) {
      const Vec3 turn = unrotate(base.rotation * joint.spec.frames[side].rotation, cross(arm, direction));
      for (int axis = 0; axis < 3; ++axis) {
        if (abs(component(turn, axis)) < small_cosine * length(turn)) held &= ~(1U << (C::first_angular + axis));
      }
    }
    resists = resists || held != 0 || (other != none && bodies.node(other).is_dynamic()) ||
              abs(dot(arm, direction)) >= small_cosine * length(arm);
  });
  return resists;
}

template <class Space>
bool Joints<Space>::follow_impacts(float /*seconds*/) {
  const Array<HeldBody>& stopped = core.template get<Continuous<Space>>().held_with_links;
  return stopped.empty() || hold_back(*this, stopped.span());
}

/// Lists the broken ones by id, while the solver's slots still hold.
template <class Space>
bool Joints<Space>::end_motion(float /*seconds*/) {
  scratch.ids.clear();
  for (Index slot = 0; slot < scratch.outcomes.size(); ++slot) {
    if ((scratch.outcomes[slot] & joint_outcome::broken) != 0 && !scratch.ids.try_push(awake[slot].id)) return false;
  }
  sort_items(scratch.ids);
  return true;
}

template <class Space>
void Joints<Space>::veto_sleep(float /*seconds*/) {
  for (const JointLink& link : pipeline.graph.joints().links)
    veto_if_driven(pipeline, link, [&] { return scratch.outcomes[link.slot] != 0; });
}

template <class Space>
bool Joints<Space>::end_step() {
  return std::ranges::all_of(scratch.ids, [&](Index id) {
    const JointEvent event = joint_event(*this, id, JointEventKind::broken);
    return events.published.reserve_more(1) && end_joint(*this, id, Wake::yes).ok() && events.published.try_push(event);
  });
}

template <class Space>
void Joints<Space>::after_restore() {
  const auto is_replanned = [&](const auto& future) {
    const JointRecord<Space>& joint = records[future.index];
    return joint.slot != future.record.slot || joint.layout != future.record.layout ||
           is_weld(joint) != is_weld(future.record) || joint.body != future.record.body;
  };
  const auto has_joints = [&](const auto& future) { return pipeline.nodes[future.index].first_link != none; };
  if (std::ranges::any_of(records.undone(), is_replanned) || std::ranges::any_of(pipeline.nodes.undone(), has_joints) ||
      std::ranges::any_of(bodies.records.undone(), has_joints)) {
    pipeline.graph.invalidate_joints();
  }
}

template struct Joints<Space2>;
template struct Joints<Space3>;

}  // namespace cairn
