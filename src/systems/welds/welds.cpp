#include "systems/welds/welds.hpp"

#include "base/sorting.hpp"
#include "math/lanes/scalar.hpp"
#include "solver/wide/body_results.hpp"

namespace cairn {

template <class Space>
void Welds<Space>::trim() {
  scratch = WeldScratch<Space>(core.allocator);
  pipeline.graph.invalidate_joints();
}

template <class Space>
bool Welds<Space>::begin_step(float /*seconds*/) {
  scratch.released.clear();
  scratch.attempts = 0;
  return true;
}

template <class Space>
bool Welds<Space>::merge_nodes() {
  Composites<Space>& composites = scratch.composites;
  scratch.may_retry = scratch.is_overloaded = false;
  if (!composites.update(joints, scratch.released.span()) || !scratch.placed.resize(composites.members.size()) ||
      !scratch.merged.resize(composites.all.size()))
    return false;
  core.workers.for_each(composites.all.size(), 16, [&](Index begin, Index end, Index /*worker*/) {
    for (Index i = begin; i < end; ++i) {
      Composite& composite = composites.all[i];
      place_members(joints, composites, composite.members, scratch.placed.data());
      scratch.merged[i].whole =
          merge(bodies, scratch.placed.span().subspan(composite.members.begin, composite.members.size()));
      composite.may_break = std::ranges::any_of(
          composites.welds.span().subspan(composite.welds.begin, composite.welds.size()), [&](const InnerWeld& weld) {
            const auto& breaks = joints.awake[weld.slot].attachment.breaks;
            return min(breaks.force, breaks.torque) < unlimited;
          });
    }
  });
  scratch.may_retry = std::ranges::any_of(composites.all, &Composite::may_break);
  return true;
}

template <class Space>
bool Welds<Space>::bind_solver(SolverInput<Space>& /*input*/) {
  scratch.contacts.clear();
  scratch.outer_joints.clear();
  if (scratch.may_retry &&
      !(scratch.released.reserve_more(scratch.composites.welds.size()) &&
        scratch.earlier_bodies.resize(bodies.awake.size()) && scratch.earlier_contacts.resize(contacts.awake.size()) &&
        scratch.earlier_joints.resize(joints.awake.size())))
    return false;
  if (scratch.merged.empty()) return true;
  const Roots roots = pipeline.graph.joints().roots();
  const auto is_outer = [&](const std::array<Index, 2>& ends) {
    return (roots.is_welded(ends[0]) || roots.is_welded(ends[1])) && !roots.is_inner(ends);
  };
  for (Index slot = 0; slot < contacts.awake.size(); ++slot) {
    if (!is_outer(pipeline.graph.contact(slot).end)) continue;
    const Contact<Space>& contact = contacts.awake[slot];
    if (!scratch.contacts.try_push({slot, contact.frame, contact.anchors, contact.depth.normal_b})) return false;
  }
  const Array<JointLink>& links = pipeline.graph.joints().links;
  for (Index place = 0; place < links.size(); ++place) {
    if (is_outer(links[place].end) && !scratch.outer_joints.try_push(place)) return false;
  }
  return scratch.statics.reserve(scratch.composites);
}

template <class Space>
void Welds<Space>::turn_contacts() {
  for (const auto& turned : scratch.contacts) {
    Contact<Space>& contact = contacts.awake[turned.slot];
    const auto [a, b] = pipeline.graph.contact(turned.slot).end;
    if (member_at(a) != none) {
      const BasicTransform<Space>& frame = scratch.placed[member_at(a)].start;
      contact.frame.normal = rotate(frame.rotation, contact.frame.normal);
      contact.frame.tangent = rotate(frame.rotation, contact.frame.tangent);
      contact.anchors.anchor_a = to_outer(frame, contact.anchors.anchor_a);
    }
    if (member_at(b) != none) {
      const BasicTransform<Space>& frame = scratch.placed[member_at(b)].start;
      contact.depth.normal_b = rotate(frame.rotation, contact.depth.normal_b);
      contact.anchors.anchor_b = to_outer(frame, contact.anchors.anchor_b);
    }
  }
}

/// Their ends still name the members, which have their root's number in the solver.
template <class Space>
void Welds<Space>::turn_scalar_rows(ScalarConstraints<Space>& scalar) const {
  const Roots roots = pipeline.graph.joints().roots();
  const auto turn = [&](Index end, const typename Space::Vector& along, typename Space::Angular& about,
                        typename Space::Vector& travel, typename Space::Angular& spin) {
    if (member_at(end) == none) return;
    const AwakeBody<Space>& whole = solved_body(end);
    const auto& locks = bodies.records[whole.index].locks;
    about += cross(scratch.placed[member_at(end)].arm, along);
    travel = whole.mass.inverse_mass * scale(free_linear(locks), along);
    spin = inverse_inertia_of(whole.mass, whole.frame.rotation, free_angular(locks)) * about;
  };
  scalar.for_each_row([&](const ScalarEnds& ends, ScalarRow<Space>& row) {
    if (!roots.is_welded(ends[0]) && !roots.is_welded(ends[1])) return;
    if (roots.is_inner(ends)) row = {};
    turn(ends[0], row.jacobian.linear_a, row.jacobian.angular_a, row.response.linear_a, row.response.angular_a);
    turn(ends[1], row.jacobian.linear_b, row.jacobian.angular_b, row.response.linear_b, row.response.angular_b);
    row.inverse_effective_mass = row.jacobian.times(row.response);
  });
}

template <class Space>
void Welds<Space>::enter_solver(SolverInput<Space>& input) {
  if (scratch.may_retry) {
    const auto keep = [&](const auto& items, auto& copies, auto part) {
      core.workers.for_each(items.size(), 512, [&](Index begin, Index end, Index /*worker*/) {
        std::ranges::transform(items.span().subspan(begin, end - begin), copies.begin() + begin, part);
      });
    };
    keep(bodies.awake, scratch.earlier_bodies, std::identity{});
    keep(contacts.awake, scratch.earlier_contacts, &Contact<Space>::result);
    keep(joints.awake, scratch.earlier_joints, &AwakeJoint<Space>::state);
  }
  if (scratch.merged.empty()) return;
  turn_contacts();
  turn_scalar_rows(input.scalar);
  for (const Index place : scratch.outer_joints) {
    const JointLink& link = pipeline.graph.joints().links[place];
    for (const int side : {0, 1}) {
      const Index member = member_at(link.end[side]);
      if (member == none) continue;
      const BasicTransform<Space> frame = scratch.placed[member].start * frame_of(joints.awake[link.slot], side);
      joints.awake[link.slot].attachment.frames[side] = {frame.rotation, frame.position};
      float& flags = scratch.merged[scratch.composites.composite_of[member]].whole.load.flags;
      flags = static_cast<float>(static_cast<int>(flags) | body_flag::jointed);
    }
  }
  for (Index i = 0; i < scratch.merged.size(); ++i) {
    const Index root = scratch.placed[scratch.composites.all[i].members.begin].slot;
    scratch.merged[i].root = std::exchange(bodies.awake[root], scratch.merged[i].whole);
  }
}

/// It bears nothing, but may begin or end.
template <class Space>
void Welds<Space>::settle_inner_contact(Index slot) {
  Contact<Space>& contact = contacts.awake[slot];
  const auto [a, b] = pipeline.graph.contact(slot).end;
  const BasicTransform<Space>& first = scratch.placed[member_at(a)].start;
  const auto gap = to_outer(scratch.placed[member_at(b)].start, contact.anchors.anchor_b) -
                   to_outer(first, contact.anchors.anchor_a);
  const float nearest = dot(gap, rotate(first.rotation, contact.frame.normal)) + std::ranges::min(contact.depth.offset);
  const bool touched = contact.has(contact_flag::touching);
  const bool touches = nearest < (touched ? core.tolerances.touch_end : core.tolerances.touch_begin);
  contact.result = {{}, 0, 0, touches ? 1.0F : 0.0F};
  if (touches != touched || (touches && contact.has(contact_flag::reports_stays))) contacts.scratch.notices[slot] = 1;
}

/// They get the verdicts that the solver would have given them.
template <class Space>
void Welds<Space>::move_members(const StepContext<Space>& step, Index composite) const {
  using One = scalar::Lanes;
  const Range own = scratch.composites.all[composite].members;
  const Index root = scratch.placed[own.begin].slot;
  const AwakeBody<Space> whole = std::exchange(bodies.awake[root], scratch.merged[composite].root);
  const AwakeBody<Space>& before = scratch.merged[composite].whole;
  const bool sound = (step.outcomes[root] & outcome::overflowed) == 0;
  const auto spun = (0.5F * step.seconds) * (before.motion.angular + whole.motion.angular);
  const auto turn = length_squared(spun) > 1 ? spun : turn_to(before.frame.rotation, whole.frame.rotation);
  for (const PlacedMember<Space>& member : scratch.placed.span().subspan(own.begin, own.size())) {
    const AwakeBody<Space>& body = bodies.awake[member.slot];
    const auto center = to_outer(member.end, body.frame.center);
    const auto travel = to_float(whole.position - body.position) +
                        (rotate(whole.frame.rotation, center) - rotate(body.frame.rotation, body.frame.center));
    const auto arm = rotate(whole.frame.rotation, center - whole.frame.center);
    const Twist<Space, float> velocity{whole.motion.linear + cross(whole.motion.angular, arm), whole.motion.angular};
    const wide::StepMotion<Space, One> motion{
        std::bit_cast<Twist<Space, One>>(velocity),
        std::bit_cast<RotationOf<Space, One>>(normalize(whole.frame.rotation * member.end.rotation)),
        std::bit_cast<Twist<Space, One>>(Twist<Space, float>{travel, turn}),
        {sound}};
    const auto read = [&]<class Row>(Row AwakeBody<Space>::* row) { return std::bit_cast<Widen<Row, One>>(body.*row); };
    wide::store_results(step, &member.slot, wide::judge_step(step, read, motion));
  }
}

template <class Space>
void Welds<Space>::leave_solver(SolverInput<Space>& input) {
  if (scratch.merged.empty()) return;
  for (const auto& turned : scratch.contacts) {
    Contact<Space>& contact = contacts.awake[turned.slot];
    contact.frame = turned.frame;
    contact.anchors = turned.anchors;
    contact.depth.normal_b = turned.normal_b;
  }
  for (const Index place : scratch.outer_joints) {
    AwakeJoint<Space>& joint = joints.awake[pipeline.graph.joints().links[place].slot];
    joint.attachment = joints.records[joint.id].spec;
  }
  const Roots roots = pipeline.graph.joints().roots();
  for (Index slot = 0; slot < contacts.awake.size(); ++slot) {
    if (roots.is_inner(pipeline.graph.contact(slot).end)) settle_inner_contact(slot);
  }
  find_weld_forces(*this, input);
  core.workers.for_each(scratch.merged.size(), 16, [&](Index begin, Index end, Index /*worker*/) {
    for (Index i = begin; i < end; ++i) move_members(input.context, i);
  });
}

/// The welds that are still too weak after the last attempt hold for this step, and then break.
template <class Space>
bool Welds<Space>::takes_solution_back() {
  constexpr Index max_attempts = 8;
  if (!scratch.is_overloaded || ++scratch.attempts == max_attempts) return false;
  sort_items(scratch.released);
  take_back();
  return true;
}

template <class Space>
void Welds<Space>::take_back() {
  bodies.awake.copy_from(scratch.earlier_bodies.span());
  bodies.moves.clear();
  for (Index slot = 0; slot < contacts.awake.size(); ++slot)
    contacts.awake[slot].result = scratch.earlier_contacts[slot];
  for (Index slot = 0; slot < joints.awake.size(); ++slot) joints.awake[slot].state = scratch.earlier_joints[slot];
}

template struct Welds<Space2>;
template struct Welds<Space3>;

}  // namespace cairn
