#include "systems/welds/composites.hpp"

#include "base/sorting.hpp"
#include "systems/joints/definition.hpp"

namespace cairn {

namespace {

/// rad. A weld is closed within this and the slop. Its composite then takes out the rest.
constexpr float closed_angle = 0.01F;

/// Whether one body with the same locks can move just as these two would. A lock along an axis means the same at every
/// point only if nothing tilts that axis.
template <class Space>
bool can_merge(const AwakeBody<Space>& a, const AwakeBody<Space>& b) {
  constexpr int all_locks = 7 * body_flag::lock_linear | 7 * body_flag::lock_angular;
  const auto is_finite = [](const MassRow<Space, float>& mass) {
    if constexpr (Space::dimensions == 3) {
      return mass.inverse_mass > 0 && min_component(mass.inverse_moments) > 0;
    } else {
      return mass.inverse_mass > 0 && mass.inverse_moment > 0;
    }
  };
  const int locks = static_cast<int>(a.load.flags) & all_locks;
  if (locks != (static_cast<int>(b.load.flags) & all_locks) || !is_finite(a.mass) || !is_finite(b.mass)) return false;
  for (int axis = 0; locks != 0 && axis < Coordinates<Space>::linear_count; ++axis) {
    const int tilts = (Space::dimensions == 3 ? 7 & ~(1 << axis) : 1) * body_flag::lock_angular;
    if ((locks & body_flag::lock_linear << axis) != 0 && (locks & tilts) != tilts) return false;
  }
  return true;
}

template <class Space>
bool is_closed(const AwakeJoint<Space>& weld, const AwakeBody<Space>& a, const AwakeBody<Space>& b, float slop) {
  const auto& frames = weld.attachment.frames;
  const auto gap = to_float(b.position - a.position) +
                   (rotate(b.frame.rotation, frames[1].position) - rotate(a.frame.rotation, frames[0].position));
  return length_squared(gap) <= square(slop) &&
         turn_between(a.frame.rotation * frames[0].rotation, b.frame.rotation * frames[1].rotation) <= closed_angle;
}

}  // namespace

template <class Space>
bool Composites<Space>::list_candidates(const Joints<Space>& joints) {
  candidates_.clear();
  const auto is_rigid = [&](Index body) { return body != none && joints.bodies.node(body).is_rigid(); };
  for (Index slot = 0; slot < joints.awake.size(); ++slot) {
    const AwakeJoint<Space>& joint = joints.awake[slot];
    if (is_weld(joints.records[joint.id]) && std::ranges::all_of(joint.body, is_rigid) &&
        !candidates_.try_push({joint.id, slot, false, false}))
      return false;
  }
  sort_items(candidates_, {}, &Candidate::id);
  return open_.reserve(candidates_.size());
}

template <class Space>
bool Composites<Space>::update(const Joints<Space>& joints, std::span<const Index> released) {
  ConstraintGraph& graph = joints.pipeline.graph;
  const Bodies<Space>& bodies = joints.bodies;
  if (!graph.has_current_joints() && !list_candidates(joints)) return false;
  open_.clear();
  for (Candidate& weld : candidates_) {
    const AwakeJoint<Space>& joint = joints.awake[weld.slot];
    const AwakeBody<Space>& a = bodies.awake[bodies.slot_of(joint.body[0])];
    const AwakeBody<Space>& b = bodies.awake[bodies.slot_of(joint.body[1])];
    const bool is_released = std::ranges::binary_search(released, weld.id);
    const bool merges = can_merge(a, b);
    const bool closed = merges && !is_released && is_closed(joint, a, b, joints.core.tolerances.slop);
    if (merges && !closed) open_.push(weld.slot);
    if (closed != weld.is_closed || is_released != weld.is_released) graph.invalidate_joints();
    weld = {weld.id, weld.slot, closed, is_released};
  }
  if (!graph.has_current_joints() && !find(joints)) return false;

  const Index count = all.empty() ? 0 : bodies.awake.size();
  if (!roots_.assign(count, none) || !member_of_slot.assign(count, none)) return false;
  for (const Composite& composite : all) {
    const Index root = bodies.slot_of(members[composite.members.begin].body);
    for (Index i = composite.members.begin; i < composite.members.end; ++i) {
      roots_[bodies.slot_of(members[i].body)] = root;
      member_of_slot[bodies.slot_of(members[i].body)] = i;
    }
  }
  return graph.set_roots(roots_.span());
}

template <class Space>
bool Composites<Space>::find(const Joints<Space>& joints) {
  const Bodies<Space>& bodies = joints.bodies;
  all.clear();
  members.clear();
  welds.clear();
  visits_.clear();
  composite_of.clear();
  if (candidates_.empty()) return true;
  const Index most = min(bodies.awake.size(), 2 * candidates_.size());
  if (!graph_.reset(bodies.awake.size(), candidates_.size()) || !visits_.reserve(most) || !members.reserve(most) ||
      !composite_of.reserve(most) || !all.reserve(most / 2))
    return false;
  const auto end_of = [&](const Candidate& weld, int side) {
    return bodies.slot_of(joints.awake[weld.slot].body[side]);
  };
  for (const Candidate& weld : candidates_) {
    if (weld.is_closed) graph_.add(weld.slot, {end_of(weld, 0), end_of(weld, 1)});
  }
  for (const Candidate& weld : candidates_) {
    if (!weld.is_closed || graph_.place_of(end_of(weld, 0)) != none) continue;
    graph_.walk_from_best(end_of(weld, 0), visits_, [&](Index slot) { return -bodies.awake[slot].mass.inverse_mass; });
    all.push({{members.size(), visits_.size()}, {}});
    for (const Adjacency::Visit& visit : visits_.span().subspan(members.size())) {
      members.push({bodies.awake[visit.node].index, visit.parent, visit.edge});
      composite_of.push(all.size() - 1);
    }
  }
  return list_welds(joints);
}

/// Sorts them by composite, and has each member name its own by its place among them.
template <class Space>
bool Composites<Space>::list_welds(const Joints<Space>& joints) {
  if (!welds.reserve(candidates_.size())) return false;
  for (const Candidate& weld : candidates_) {
    const auto member_at = [&](int side) {
      return graph_.place_of(joints.bodies.slot_of(joints.awake[weld.slot].body[side]));
    };
    const std::array ends{member_at(0), member_at(1)};
    if (!weld.is_released && ends[0] != none && ends[1] != none && composite_of[ends[0]] == composite_of[ends[1]])
      welds.push({weld.slot, ends});
  }
  sort_items(welds, {}, [&](const InnerWeld& weld) {
    return std::pair(max(weld.members[0], weld.members[1]), joints.awake[weld.slot].id);
  });
  Index renumbered = none;
  for (Index i = 0; i < welds.size(); ++i) {
    const Index later = max(welds[i].members[0], welds[i].members[1]);
    Range& own = all[composite_of[later]].welds;
    own = {own.size() == 0 ? i : own.begin, i + 1};
    if (later == renumbered || members[later].weld != welds[i].slot) continue;
    members[later].weld = i;
    renumbered = later;
  }
  return true;
}

template class Composites<Space2>;
template class Composites<Space3>;

}  // namespace cairn
