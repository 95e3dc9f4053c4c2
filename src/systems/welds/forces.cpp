// What a step did to each member of a composite from outside, and so what its welds gave it. All is taken as a mean
// over the step, at the poses that the step began with.
#include "systems/contacts/make_contact.hpp"
#include "systems/welds/welds.hpp"

namespace cairn {

namespace {

template <class Space>
class WeldForces {
 public:
  using Vector = typename Space::Vector;

  WeldForces(Welds<Space>& welds, float seconds)
      : welds_(welds),
        scratch_(welds.scratch),
        composites_(scratch_.composites),
        graph_(welds.pipeline.graph),
        needs_(scratch_.statics.needs),
        seconds_(seconds) {}

  void run(ScalarConstraints<Space>& scalar) {
    std::ranges::fill(needs_, Wrench<Space>{});
    for (const auto& turned : scratch_.contacts) add_contact(turned.slot);
    for (const Index place : scratch_.outer_joints) add_joint(graph_.joints().links[place]);
    scalar.for_each_row([&](const ScalarEnds& ends, const ScalarRow<Space>& row) { add_row(ends, row); });
    release_idle_joints();
    for (Index i = 0; i < composites_.all.size(); ++i) {
      const Composite& composite = composites_.all[i];
      find_needs(composite.members, scratch_.merged[i].whole);
      for (Index weld = composite.welds.begin; weld < composite.welds.end; ++weld) load_weld(weld);
      const bool is_overloaded = scratch_.statics.solve(composites_, composite) > 1;
      const AwakeBody<Space>& after = welds_.bodies.awake[scratch_.placed[composite.members.begin].slot];
      const auto turn = after.frame.rotation * inverse(scratch_.merged[i].whole.frame.rotation);
      for (Index weld = composite.welds.begin; weld < composite.welds.end; ++weld)
        store_weld(weld, turn, is_overloaded);
    }
  }

 private:
  /// As the step began. The solver's composite is still in the root's slot.
  [[nodiscard]] const AwakeBody<Space>& body_of(Index member) const {
    return composites_.members[member].parent == none ? scratch_.merged[composites_.composite_of[member]].root
                                                      : welds_.bodies.awake[scratch_.placed[member].slot];
  }

  [[nodiscard]] Vector arm_to(Index member, const Vector& point) const {
    return rotate(body_of(member).frame.rotation, point - body_of(member).frame.center);
  }

  void add_load(Index member, const Wrench<Space>& load) { needs_[member] = needs_[member] + -1.0F * load; }

  /// Only the normal impulse is known for the whole step. It is shared out, and friction taken, as in the last substep.
  void add_contact(Index slot) {
    const Contact<Space>& contact = welds_.contacts.awake[slot];
    if (contact.result.step_impulse == 0) return;
    const ContactForces<Space, float>& forces = contact.result.forces;
    const float load = contact.result.step_impulse / seconds_;
    PlanarOf<Space, float> tilt = forces.rolling;
    const float last_load = sum(forces.normal);
    for (Index i = 0; i < contact.point_count; ++i)
      tilt += (load * forces.normal[i] * reciprocal_or_zero(last_load)) * contact.spread.place[i];
    const Basis<Space, float> basis = basis_of(contact);
    Wrench<Space> on_b{load * basis.normal + basis.spatial(forces.friction), basis.turn(tilt)};
    if constexpr (Space::dimensions == 3) on_b.angular += forces.twist * basis.normal;

    const auto [a, b] = graph_.contact(slot).end;
    const auto frame = rotation_of(a);
    on_b = {rotate(frame, on_b.linear), unrotate_spin(inverse(frame), on_b.angular)};
    if (const Index member = welds_.member_at(a); member != none && contact.has(contact_flag::moves_a))
      add_load(member, -1.0F * moved(on_b, arm_to(member, contact.anchors.anchor_a)));
    if (const Index member = welds_.member_at(b); member != none && contact.has(contact_flag::moves_b))
      add_load(member, moved(on_b, arm_to(member, contact.anchors.anchor_b)));
  }

  /// As the step began.
  [[nodiscard]] typename Space::Rotation rotation_of(Index end) const {
    if (const Index member = welds_.member_at(end); member != none) return body_of(member).frame.rotation;
    const Bodies<Space>& bodies = welds_.bodies;
    const Index slot = ContactLink::is_non_dynamic(end) ? bodies.slot_of(end & ~ContactLink::non_dynamic) : end;
    return slot != none ? bodies.moves.data()[slot].previous.rotation
                        : bodies.rest_pose(end & ~ContactLink::non_dynamic).rotation;
  }

  /// Where frame b of a joint was as the step began.
  [[nodiscard]] typename Space::Position origin_of(const AwakeJoint<Space>& joint, Index end) const {
    const Vector& point = joint.attachment.frames[1].position;
    if (end == none) return joint.attachment.origins[1];
    if (const Index member = welds_.member_at(end); member != none)
      return to_world<Space>({body_of(member).position, body_of(member).frame.rotation}, point);
    const Index slot = welds_.bodies.slot_of(joint.body[1]);
    return to_world(slot != none ? welds_.bodies.moves.data()[slot].previous : welds_.bodies.rest_pose(joint.body[1]),
                    point);
  }

  void add_joint(const JointLink& link) {
    const AwakeJoint<Space>& joint = welds_.joints.awake[link.slot];
    const Wrench<Space> on_b{joint.state.force, joint.state.torque};
    for (const int side : {0, 1}) {
      const Index member = welds_.member_at(link.end[side]);
      if (member == none) continue;
      const AwakeBody<Space>& body = body_of(member);
      const Vector arm =
          to_float(origin_of(joint, link.end[1]) - body.position) - rotate(body.frame.rotation, body.frame.center);
      add_load(member, (side == 0 ? -1.0F : 1.0F) * moved(on_b, arm));
    }
  }

  /// Its Jacobian is about the composite's centre of mass.
  void add_row(const ScalarEnds& ends, const ScalarRow<Space>& row) {
    for (const int side : {0, 1}) {
      const Index member = welds_.member_at(ends[side]);
      if (member == none) continue;
      const Index substeps =
          graph_.islands().all()[graph_.islands().of_body(ends[side])].substeps(welds_.core.globals.settings.substeps);
      const auto unit = side == 0 ? Wrench<Space>{row.jacobian.linear_a, row.jacobian.angular_a}
                                  : Wrench<Space>{row.jacobian.linear_b, row.jacobian.angular_b};
      add_load(member,
               (row.impulse * static_cast<float>(substeps) / seconds_) * moved(unit, -scratch_.placed[member].arm));
    }
  }

  /// A joint within a composite that is not one of its welds gives nothing. A released weld there has broken.
  void release_idle_joints() {
    if (composites_.welds.size() ==
        static_cast<Index>(std::ranges::count(graph_.joints().links, none, &JointLink::assembly)))
      return;
    Array<std::uint8_t>& outcomes = welds_.joints.scratch.outcomes;
    for (const InnerWeld& weld : composites_.welds) outcomes[weld.slot] = joint_outcome::working;
    for (const JointLink& link : graph_.joints().links) {
      if (link.assembly != none || std::exchange(outcomes[link.slot], 0) != 0) continue;
      JointMemory<Space>& state = welds_.joints.awake[link.slot].state;
      state = {{{}, state.twist, state.coupled, {}, {}}};
      if (std::ranges::binary_search(scratch_.released, link.id)) outcomes[link.slot] = joint_outcome::broken;
    }
  }

  /// The acceleration is the one that these loads give, so that the needs cancel exactly.
  void find_needs(Range own, const AwakeBody<Space>& whole) {
    const auto& spin = whole.motion.angular;
    const auto& locks = welds_.bodies.records[whole.index].locks;
    Wrench<Space> total;
    for (Index i = own.begin; i < own.end; ++i) {
      const PlacedMember<Space>& member = scratch_.placed[i];
      const AwakeBody<Space>& body = body_of(i);
      const Vector weight = (member.mass * body.load.gravity_scale) * welds_.core.globals.gravity;
      const Vector drag = (member.mass * body.limits.linear_damping) * body.motion.linear;
      const auto gyroscopic = [&] {
        if constexpr (Space::dimensions == 3) {
          return cross(spin, member.inertia * spin);
        } else {
          return 0.0F;
        }
      };
      const Wrench<Space> inertial{member.mass * cross(spin, cross(spin, member.arm)),
                                   member.inertia * (body.limits.angular_damping * spin) + gyroscopic()};
      const Wrench<Space> jolt = moved(excess_momentum(body, member, whole.motion), -member.arm);
      add_load(i, Wrench<Space>{body.load.force + weight - drag, body.load.torque} + -1.0F * inertial +
                      (1 / seconds_) * jolt);
      // A member's own locks take their part.
      needs_[i].linear = scale(free_linear(locks), needs_[i].linear);
      total = total + moved(needs_[i], member.arm);
    }
    const Vector linear = -whole.mass.inverse_mass * total.linear;
    const auto free_turn = inverse_inertia_of(whole.mass, whole.frame.rotation, free_angular(locks)) * -total.angular;
    Wrench<Space> rest;
    for (Index i = own.begin; i < own.end; ++i) {
      const PlacedMember<Space>& member = scratch_.placed[i];
      needs_[i] =
          needs_[i] + Wrench<Space>{member.mass * (linear + cross(free_turn, member.arm)), member.inertia * free_turn};
      rest = rest + moved(needs_[i], member.arm);
    }
    for (Index i = own.begin; i < own.end; ++i)
      needs_[i].angular -= (scratch_.placed[i].mass * whole.mass.inverse_mass) * rest.angular;
  }

  /// A weld's warm start is along the world's axes, and about those of its frame a.
  using WarmStart = std::array<float, Coordinates<Space>::distance>;

  [[nodiscard]] typename Space::Rotation frame_a(Index number) const {
    const InnerWeld& inner = composites_.welds[number];
    return body_of(inner.members[0]).frame.rotation * welds_.joints.awake[inner.slot].attachment.frames[0].rotation;
  }

  void load_weld(Index number) {
    const InnerWeld& inner = composites_.welds[number];
    const AwakeJoint<Space>& joint = welds_.joints.awake[inner.slot];
    auto& weld = scratch_.statics.welds[number];
    weld.arms[1] = arm_to(inner.members[1], joint.attachment.frames[1].position);
    weld.arms[0] = weld.arms[1] + (scratch_.placed[inner.members[1]].arm - scratch_.placed[inner.members[0]].arm);
    weld.size_squared =
        max(min(length_squared(weld.arms[0]), length_squared(weld.arms[1])),
            0.1F * square(min(body_of(inner.members[0]).limits.radius, body_of(inner.members[1]).limits.radius))) /
        3;
    weld.breaks = joint.attachment.breaks;
    WarmStart forces;
    std::copy_n(joint.state.forces.begin(), forces.size(), forces.begin());
    weld.elastic = std::bit_cast<Wrench<Space>>(forces);
    weld.elastic.angular = unrotate_spin(inverse(frame_a(number)), weld.elastic.angular);
  }

  void store_weld(Index number, const typename Space::Rotation& turn, bool may_break) {
    const auto& weld = scratch_.statics.welds[number];
    const Index slot = composites_.welds[number].slot;
    AwakeJoint<Space>& joint = welds_.joints.awake[slot];
    const auto forces = std::bit_cast<WarmStart>(
        Wrench<Space>{rotate(turn, weld.elastic.linear), unrotate_spin(frame_a(number), weld.elastic.angular)});
    // A weld whose numbers overflowed starts afresh.
    const bool sound = abs(sum(forces)) + abs(sum(std::bit_cast<WarmStart>(weld.total))) < 1e30F;
    std::ranges::copy(sound ? forces : WarmStart{}, joint.state.forces.begin());
    joint.state.force = sound ? weld.total.linear : Vector{};
    joint.state.torque = sound ? weld.total.angular : typename Space::Angular{};
    if (!may_break || !(Statics<Space>::overload_of(weld) > 1)) return;
    welds_.joints.scratch.outcomes[slot] = joint_outcome::broken;
    scratch_.released.push(joint.id);
    scratch_.is_overloaded = true;
  }

  Welds<Space>& welds_;
  WeldScratch<Space>& scratch_;
  const Composites<Space>& composites_;
  const ConstraintGraph& graph_;
  Array<Wrench<Space>>& needs_;
  float seconds_;
};

}  // namespace

template <class Space>
void find_weld_forces(Welds<Space>& welds, SolverInput<Space>& input) {
  WeldForces<Space>(welds, input.context.seconds).run(input.scalar);
}

CAIRN_FOR_BOTH_SPACES(find_weld_forces);

}  // namespace cairn
