// The lasting forces on the pieces of a body, in its frame: its weight and its spin, and whatever lies on it, stands on
// it or hangs from it, asleep or awake. They are those that the last step ended with.
#pragma once

#include "collision/separation.hpp"
#include "systems/breakables/island_loads.hpp"
#include "systems/contacts/make_contact.hpp"
#include "systems/joints/lifetime.hpp"

namespace cairn {

/// Where a wheel or a character bears on a breakable body.
template <class Space>
struct Tread {
  Index ground;  ///< The body.
  Index order;
  Index collider;
  Index stander;
  typename Space::Vector offset;  ///< From the origin of that. This and the force are in world axes.
  typename Space::Vector force;
};

/// One of a body's colliders, in a pair that pushes.
struct PairSide {
  Index pair;
  int side;
  Index own;
  Index other;
};

template <class Space>
class SteadyLoads {
 public:
  using Vector = typename Space::Vector;

  explicit SteadyLoads(const Breakables<Space>& system)
      : treads(system.core.allocator),
        islands(system),
        pairs(system.core.allocator),
        forces(system.core.allocator),
        system_(&system),
        bodies_(&system.bodies) {}

  /// Comes first, and serves every body.
  [[nodiscard]] bool list_treads() {
    treads.clear();
    bool complete = true;
    const auto add = [&](Index stander, const GroundPoint<Space>& ground, const Vector& force) {
      const Index body = body_under(system_->pipeline, ground);
      if (body == none || !bodies_->node(body).is_breakable() || !bodies_->node(stander).enabled) return;
      complete = complete && treads.try_push({body, treads.size(), ground.collider, stander, ground.offset, force});
    };
    // In the order of their bodies, which every copy of a world has alike.
    system_->vehicles.wheels.for_each([&](Index /*id*/, const WheelRecord<Space>& wheel) {
      if (wheel.place != 0) return;
      system_->vehicles.for_each_wheel(wheel.body, [&](Index id) {
        const WheelRecord<Space>& each = system_->vehicles.wheels[id];
        add(each.body, each.ground, -each.state.load * each.ground.normal);
      });
    });
    system_->characters.records.for_each([&](Index /*id*/, const CharacterRecord<Space>& character) {
      const float weight = character.def.gravity_scale * bodies_->records[character.body].mass.mass;
      add(character.body, character.ground, weight * system_->core.globals.gravity);
    });
    sort_items(treads, {}, [](const Tread<Space>& x) { return std::tuple(x.ground, x.stander, x.order); });
    return complete;
  }

  /// The lattice has pieces. `seconds` is the length of a step that has just been solved, or zero between steps.
  [[nodiscard]] bool gather(Index body, const Lattice<Space>& lattice, float seconds) {
    body_ = body;
    lattice_ = &lattice;
    seconds_ = seconds;
    if (!forces.assign(lattice.ground() + 1, {}) || !list_pairs() || !list_joints(system_->joints, body, joints_))
      return false;
    if (seconds > 0 && !sum_by_island()) return false;
    add_weight();
    if (!std::ranges::all_of(pairs, [&](const PairSide& pair) { return add_pair(pair); })) return false;
    for (const Index id : joints_) add_joint(id);
    const BasicPose<Space> pose = pose_of(body);
    for (const Tread<Space>& tread : std::ranges::equal_range(treads, body, {}, &Tread<Space>::ground)) {
      const Vector point =
          unrotate(pose.rotation, to_float(pose_of(tread.stander).position - pose.position) + tread.offset);
      add(piece_under(*bodies_, *lattice_, tread.collider, point), point, {unrotate(pose.rotation, tread.force)});
    }
    lattice.relieve(forces.span());
    return true;
  }

  /// As the step began.
  [[nodiscard]] BasicPose<Space> pose_of(Index body) const {
    const Index slot = bodies_->slot_of(body);
    return slot == none ? bodies_->rest_pose(body)
                        : BasicPose<Space>{start_of(slot).position, start_of(slot).frame.rotation};
  }

  [[nodiscard]] const AwakeBody<Space>& start_of(Index slot) const {
    return seconds_ > 0 ? system_->welds.scratch.earlier_bodies[slot] : bodies_->awake[slot];
  }

  /// What the contact's island can do there.
  [[nodiscard]] IslandLoad load_at(const PairSide& pair, Index contact) const {
    const Index first = system_->pipeline.awake_pair(pair.pair).node[0];
    const Vector normal = rotate(pose_of(first).rotation, system_->contacts.awake[contact].frame.normal);
    return islands.along(contact, pair.side == 0 ? -normal : normal);
  }

  /// The part of a contact's impulse in this step that it had been giving before.
  [[nodiscard]] float steady_impulse(const PairSide& pair, Index contact) const {
    const Index island = islands.of_contact(contact);
    const double most = load_at(pair, contact).greatest_force();
    const double share = pressed_[island] > most ? most / pressed_[island] : 1;
    return min(system_->contacts.awake[contact].result.step_impulse,
               seconds_ * static_cast<float>(share) * sum(forces_of(contact).normal));
  }

  Array<Tread<Space>> treads;  ///< By their ground.
  IslandLoads<Space> islands;
  // Of the body that was last gathered:
  Array<PairSide> pairs;
  Array<Screw<Space>> forces;  ///< By piece. They balance if it is free.

 private:
  [[nodiscard]] const ContactForces<Space, float>& forces_of(Index contact) const {
    return (seconds_ > 0 ? system_->welds.scratch.earlier_contacts[contact] : system_->contacts.awake[contact].result)
        .forces;
  }

  [[nodiscard]] bool sum_by_island() {
    const auto for_each_contact = [&](auto visit) {
      for (const PairSide& pair : pairs) {
        const Index slot = system_->pipeline.pairs[pair.pair].slot;
        const Index first = slot == none ? none : system_->pipeline.awake_pairs[slot].first_contact;
        for (Index c = first; c != none; c = system_->contacts.awake[c].next) visit(pressed_[islands.of_contact(c)], c);
      }
    };
    if (!pressed_.resize(islands.count())) return false;
    for_each_contact([](double& total, Index /*contact*/) { total = 0; });
    for_each_contact([&](double& total, Index contact) { total += sum(forces_of(contact).normal); });
    return true;
  }

  [[nodiscard]] bool list_pairs() {
    const Pipeline<Space>& pipeline = system_->pipeline;
    bool complete = true;
    pairs.clear();
    pipeline.for_each_proxy(body_, [&](Index own) {
      const Index first = pairs.size();
      pipeline.pairs.for_each_at(own, [&](Index id) {
        const PairRecord& pair = pipeline.pairs[id];
        const bool has_contacts = pair.slot != none && pipeline.awake_pairs[pair.slot].first_contact != none;
        if (!pair.is_detached() && pair.action() == PairRule::collide &&
            (has_contacts || pair.first_warm_start != none))
          complete = complete && pairs.try_push({id, pair.edge.node[0] == own ? 0 : 1, own, pair.edge.other(own)});
      });
      sort_items(pairs.span().subspan(first), {}, [&](const PairSide& pair) { return pipeline.order_of(pair.other); });
    });
    return complete;
  }

  void add(Index piece, const Vector& point, const Wrench<Space>& load) {
    const Screw<Space> own{to_double(load.linear), widened(load.angular)};
    forces[piece].add(1, own.from(to_double(point) - lattice_->pieces.items()[piece].center));
  }

  void add_weight() {
    const auto rotation = pose_of(body_).rotation;
    const auto gravity =
        to_double(unrotate(rotation, bodies_->records[body_].gravity_scale * system_->core.globals.gravity));
    const Index slot = bodies_->slot_of(body_);
    const AwakeBody<Space> body = slot != none ? start_of(slot) : AwakeBody<Space>{};
    const auto spin = widened(unrotate_spin(rotation, body.motion.angular));
    for (Index i = 0; i < lattice_->ground(); ++i) {
      const LatticePiece<Space>& piece = lattice_->pieces.items()[i];
      const auto inward = cross(spin, cross(spin, piece.center - to_double(body.frame.center)));
      forces[i].linear = piece.mass * (gravity - inward);
    }
  }

  /// `on_b` is in the frame of the pair's first body.
  void add(const PairSide& pair, const Vector& point, const Wrench<Space>& on_b) {
    const auto to_first = inverse(pose_of(bodies_->body_of(pair.other)).rotation) * pose_of(body_).rotation;
    add(piece_under(*bodies_, *lattice_, pair.own, point), point,
        pair.side == 0 ? Wrench<Space>{-on_b.linear, -on_b.angular}
                       : Wrench<Space>{unrotate(to_first, on_b.linear), unrotate_spin(to_first, on_b.angular)});
  }

  [[nodiscard]] bool add_pair(const PairSide& pair) {
    const PairRecord& record = system_->pipeline.pairs[pair.pair];
    const Contacts<Space>& contacts = system_->contacts;
    const Index other = bodies_->body_of(pair.other);
    const std::optional<double> most =
        bodies_->node(other).is_sleeper() ? islands.greatest_force_of(other) : force_limit;
    if (!most) return false;
    for (Index id = record.first_warm_start; id != none; id = contacts.warm_starts[id].next) {
      const ContactWarmStart<Space>& kept = contacts.warm_starts[id];
      const auto basis = Basis<Space, float>::around(kept.normal, perpendicular(kept.normal));
      const float load = sum(kept.forces.normal);
      const auto share = static_cast<float>(min(*most * reciprocal_or_zero(load), 1.0));
      add(pair, resting_point(pair), {share * (load * kept.normal + basis.spatial(kept.forces.friction))});
    }
    if (record.slot == none) return true;
    for (Index c = system_->pipeline.awake_pairs[record.slot].first_contact; c != none; c = contacts.awake[c].next)
      add_contact(pair, c);
    return true;
  }

  /// A sleeper's contact has no place. That of a lesser collider is taken to be under its middle.
  [[nodiscard]] Vector resting_point(const PairSide& pair) const {
    const ColliderRecord<Space>& own = bodies_->colliders[pair.own];
    const ColliderRecord<Space>& other = bodies_->colliders[pair.other];
    if (other.size.outer > own.size.outer) return own.ball.center;
    return to_outer(relative(pose_of(body_), pose_of(bodies_->body_of(pair.other))), other.ball.center);
  }

  /// What passes by bears on a body with its weight. A sideways force from it is gone before a slender body could have
  /// bent, so it fades out from 0.5 to 1.5 m/s. `force` is in the frame of the pair's first body.
  [[nodiscard]] Vector lasting_part(const PairSide& pair, const Vector& force) const {
    const AwakePair<Space>& awake = system_->pipeline.awake_pair(pair.pair);
    const auto velocity = [&](int side) {
      return awake.slot[side] == none ? Vector{} : start_of(awake.slot[side]).motion.linear;
    };
    const float fading = clamp(length(velocity(1) - velocity(0)) / system_->core.tolerances.meter - 0.5F, 0.0F, 1.0F);
    const Vector down = unrotate(pose_of(awake.node[0]).rotation, system_->core.globals.gravity);
    const Vector sideways = force - (dot(force, down) * reciprocal_or_zero(length_squared(down))) * down;
    return force - fading * sideways;
  }

  void add_contact(const PairSide& pair, Index slot) {
    const Contact<Space>& contact = system_->contacts.awake[slot];
    const ContactForces<Space, float>& last = forces_of(slot);
    const float load = sum(last.normal);
    if (!(load > 0)) return;
    PlanarOf<Space, float> tilt = last.rolling;
    for (Index i = 0; i < contact.point_count; ++i) tilt += last.normal[i] * contact.spread.place[i];
    const Basis<Space, float> basis = basis_of(contact);
    // NOLINTNEXTLINE(misc-const-correctness): not in 3D
    Wrench<Space> on_b{load * basis.normal + basis.spatial(last.friction), basis.turn(tilt)};
    if constexpr (Space::dimensions == 3) on_b.angular += last.twist * basis.normal;
    const float share = seconds_ > 0 ? steady_impulse(pair, slot) / (seconds_ * load) : 1;
    add(pair, pair.side == 0 ? contact.anchors.anchor_a : contact.anchors.anchor_b,
        {share * lasting_part(pair, on_b.linear), share * on_b.angular});
  }

  /// A joint's force and torque are those on its second body, at its second frame.
  void add_joint(Index id) {
    const JointRecord<Space>& joint = system_->joints.records[id];
    const auto is_enabled = [&](Index end) { return end == none || bodies_->node(end).enabled; };
    if (!std::ranges::all_of(joint.body, is_enabled)) return;
    const JointMemory<Space>& state = system_->joints.state_of(id);
    const int side = joint.body[0] == body_ ? 0 : 1;
    const float sign = side == 0 ? -1 : 1;
    const BasicPose<Space> pose = pose_of(body_);
    const auto origin =
        joint.body[1] == none ? joint.spec.origins[1] : to_world(pose_of(joint.body[1]), joint.spec.frames[1].position);
    add(lattice_->find(nearest_piece_of(*bodies_, body_, joint.spec.frames[side].position)),
        unrotate(pose.rotation, to_float(origin - pose.position)),
        {sign * unrotate(pose.rotation, state.force), sign * unrotate_spin(pose.rotation, state.torque)});
  }

  const Breakables<Space>* system_;
  const Bodies<Space>* bodies_;
  Index body_ = none;
  const Lattice<Space>* lattice_ = nullptr;
  float seconds_ = 0;
  Array<Index> joints_{system_->core.allocator};
  Array<double> pressed_{system_->core.allocator};  ///< By island, for those that touch the body: its force in all.
};

}  // namespace cairn
