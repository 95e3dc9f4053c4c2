// One worker's part of the narrow phase. It updates a pair and its contacts in place where it can, and lists the rest
// for the calling thread. It writes no cold state.
#pragma once

#include "world/foresight.hpp"
#include "world/supports/footing.hpp"

namespace cairn {

template <class Space>
class PairExaminer {
 public:
  PairExaminer(WorldState<Space>& world, float seconds, Index worker)
      : world_(&world),
        output_(&world.scratch.workers[worker]),
        seconds_(seconds),
        worker_(worker),
        foresight_(world.tolerances, seconds) {}

  void examine(Index slot) {
    AwakePair<Space>& pair = world_->hot.pairs[slot];
    const Motion a = motion(pair, 0);
    const Motion b = motion(pair, 1);
    const BasicTransform<Space> b_in_a = relative(a.pose, b.pose);
    const float drift =
        length(b_in_a.position - pair.seen.position) + pair.lever * turn_between(b_in_a.rotation, pair.seen.rotation);
    const float reach = seconds_ * (length(b.linear - a.linear) + a.swing + b.swing);
    if (drift < pair.tolerance && drift + reach < pair.slack) return;
    pair.seen = b_in_a;
    renew(pair, slot, reach);
  }

 private:
  using Vector = typename Space::Vector;
  using Kind = PairChange::Kind;
  using Side = typename Foresight<Space>::Side;

  /// A manifold is reused over this share of the thinner shape.
  static constexpr float reuse_share = 0.05F;

  struct Motion {
    BasicPose<Space> pose;
    Vector linear;
    float swing = 0;  ///< The most outward speed that its spin gives a surface.
  };

  [[nodiscard]] CAIRN_INLINE Motion motion(const AwakePair<Space>& pair, int side) const {
    if (pair.slot[side] == none) return {world_->cold.bodies[pair.body[side]].pose, {}};
    const AwakeBody<Space>& body = world_->hot.bodies[pair.slot[side]];
    return {{body.position, body.frame.rotation},
            body.motion.linear,
            length(body.motion.angular) * body.frame.sweep_radius};
  }

  [[nodiscard]] Side side_of(const AwakePair<Space>& pair, int side, const ColliderRecord<Space>& collider) const {
    const ShapeSize size = size_of(collider.shape);
    const BodyRecord<Space>& record = world_->cold.bodies[pair.body[side]];
    const float thickness = record.is_dynamic() ? size.inner : max(size.inner, size.outer);
    if (pair.slot[side] == none) return {&collider, size, thickness, {record.pose}};
    const AwakeBody<Space>& body = world_->hot.bodies[pair.slot[side]];
    return {&collider,
            size,
            thickness,
            {{body.position, body.frame.rotation}, body.frame.center, {body.motion.linear, body.motion.angular}}};
  }

  void renew(AwakePair<Space>& pair, Index slot, float reach) {
    const WorldState<Space>& world = *world_;
    const PairRecord& record = world.cold.pairs[pair.id];
    const ColliderRecord<Space>& a = world.cold.colliders[record.edge.node[0]];
    const ColliderRecord<Space>& b = world.cold.colliders[record.edge.node[1]];
    pair.slack = AwakePair<Space>::stale;
    if (!overlaps(a.fat_box, b.fat_box)) {
      list(slot, Kind::parted);
    } else if (!pair.has_awake_body()) {
      list(slot, Kind::idle);
    } else if (record.action() != PairRule::collide) {
      pair.slack = 0;
      list(slot, Kind::watched);
    } else {
      const Index count = collide(pair, record, side_of(pair, 0, a), side_of(pair, 1, b), reach);
      if (!update_in_place(pair, record, count)) list(slot, Kind::solid, count);
    }
  }

  /// Returns how many contacts it made.
  Index collide(AwakePair<Space>& pair, const PairRecord& record, const Side& a, const Side& b, float reach) {
    const Tolerances& tolerances = world_->tolerances;
    const float clearance = foresight_.look(a, b, pair.seen, reach, pair.cache);
    pair.lever = length(b.collider->local.position) + b.size.outer;
    pair.slack = max(clearance - tolerances.slop, 0.0F);
    pair.tolerance = largest_float;
    if (foresight_.found.count == 0) return 0;

    // The point at which a round shape touches moves with every turn.
    const bool reusable = a.size.rolling == 0 && b.size.rolling == 0 && !a.collider->one_way && !b.collider->one_way;
    pair.tolerance = reusable ? min(reuse_share * min(a.thickness, b.thickness), tolerances.max_reuse) : 0;
    return make_contacts(pair, record, a, b);
  }

  Index make_contacts(AwakePair<Space>& pair, const PairRecord& record, const Side& a, const Side& b) {
    const WorldState<Space>& world = *world_;
    const BodyRecord<Space>& body_a = world.cold.bodies[pair.body[0]];
    const BodyRecord<Space>& body_b = world.cold.bodies[pair.body[1]];
    const int flags = flags_of(record, body_a, body_b);
    // The shape that rolls is the smaller of those that are round and dynamic.
    const auto [smaller, larger] =
        std::ranges::minmax({body_a.is_dynamic() ? a.size.rolling : 0, body_b.is_dynamic() ? b.size.rolling : 0});
    ancestors_.load(world, record);

    Index count = 0;
    bool foreseen = false;
    for (Index m = 0; m < foresight_.found.count; ++m) {
      const BasicManifold<Space>& manifold = foresight_.found.manifolds[m];
      if (passes_through(pair, record, *a.collider, *b.collider, manifold)) continue;
      const Material* own_a = piece_material(*a.collider, manifold.piece);
      const Material* own_b = piece_material(*b.collider, manifold.piece);
      const Surface surface =
          surface_between(own_a != nullptr ? *own_a : a.collider->material,
                          own_b != nullptr ? *own_b : b.collider->material, smaller > 0 ? smaller : larger);
      Contact<Space>& contact = contacts_[count++] = foresight_.contact(m, surface, flags);
      if (body_a.is_character() || body_b.is_character()) meet_character(pair, contact);
      name_piece(contact, contact_flag::piece_of_a, own_a);
      name_piece(contact, contact_flag::piece_of_b, own_b);
      convey(contact, *a.collider, *b.collider, pair.seen.rotation);
      ancestors_.bequeath(contact, world.tolerances);
      foreseen = foreseen || foresight_.is_foreseen(m) || contact.extra.time_left > 0;
    }

    if (foreseen) pair.tolerance = 0;
    const auto may_have_seams = [&](const BodyRecord<Space>& body, const Side& side, int end) {
      return !body.is_dynamic() || side.collider->siblings.next != record.edge.node[end];
    };
    if (foreseen || may_have_seams(body_a, a, 0) || may_have_seams(body_b, b, 1)) {
      output_->starved |= !output_->suspects.try_push(pair.id);
    }
    return count;
  }

  [[nodiscard]] int flags_of(const PairRecord& record, const BodyRecord<Space>& a, const BodyRecord<Space>& b) const {
    const auto yields = [](const BodyRecord<Space>& body, const BodyRecord<Space>& to) {
      return body.is_dynamic() && (!to.is_dynamic() || body.dominance <= to.dominance);
    };
    const Reporting reporting = reporting_of(*world_, record);
    return (yields(a, b) ? contact_flag::moves_a : 0) | (yields(b, a) ? contact_flag::moves_b : 0) |
           (record.touching ? contact_flag::touching : 0) | (reporting.hits ? contact_flag::reports_hits : 0) |
           (reporting.stays ? contact_flag::reports_stays : 0);
  }

  /// A character stops only lighter bodies that are not under it. It gives way to the rest after the solver.
  void meet_character(AwakePair<Space>& pair, Contact<Space>& contact) const {
    const ColdState<Space>& cold = world_->cold;
    const int side = cold.bodies[pair.body[0]].is_character() ? 0 : 1;
    const CharacterRecord<Space>& character = cold.characters[cold.bodies[pair.body[side]].character()];
    const float rise = side == 0 ? contact.frame.normal.y : -contact.depth.normal_b.y;
    const Index other = pair.body[1 - side];
    if (rise < -0.5F || other == ground_of(*world_, character.footing) ||
        (rise < 0.5F && outweighs(cold.bodies[other], character))) {
      contact.set(contact_flag::moves_a | contact_flag::moves_b, false);
    }
    pair.tolerance = 0;
  }

  /// What is on its way through a one-way collider is not caught until it is nearly out.
  [[nodiscard]] bool passes_through(const AwakePair<Space>& pair, const PairRecord& record,
                                    const ColliderRecord<Space>& a, const ColliderRecord<Space>& b,
                                    const BasicManifold<Space>& manifold) const {
    if (!a.one_way && !b.one_way) return false;
    const bool was_held = pair.first_contact != none || record.first_memory != none;
    return !stop_each_other(a, b, pair.seen.rotation, manifold.normal) ||
           (!was_held && least_separation(manifold) < -world_->tolerances.touch_end);
  }

  static void name_piece(Contact<Space>& contact, int flag, const Material* own) {
    if (own == nullptr) return;
    contact.set(flag, true);
    contact.piece_material = own->id;
  }

  static void convey(Contact<Space>& contact, const ColliderRecord<Space>& a, const ColliderRecord<Space>& b,
                     const typename Space::Rotation& b_in_a) {
    if (a.surface_velocity == Vector{} && b.surface_velocity == Vector{}) return;
    contact.extra.surface_velocity = basis_of(contact).planar(rotate(b_in_a * b.local.rotation, b.surface_velocity) -
                                                              rotate(a.local.rotation, a.surface_velocity));
    contact.set(contact_flag::unusual, true);
  }

  /// Returns whether that was all there was to do.
  bool update_in_place(const AwakePair<Space>& pair, const PairRecord& record, Index made) {
    Array<Contact<Space>>& contacts = world_->hot.contacts;
    Index count = 0;
    for (Index c = pair.first_contact; c != none; c = contacts[c].next, ++count) {
      if (count >= made) continue;
      contacts_[count].next = contacts[c].next;
      contacts[c] = contacts_[count];
    }
    return count == made && record.first_memory == none && (count > 0 || !record.touching);
  }

  void list(Index slot, Kind kind, Index count = 0) {
    const PairChange change{slot, kind, static_cast<std::uint8_t>(worker_), static_cast<std::uint8_t>(count),
                            output_->contacts.size()};
    output_->starved |= !output_->contacts.append({contacts_.data(), count}) || !output_->changes.try_push(change);
  }

  WorldState<Space>* world_;
  WorkerOutput<Space>* output_;
  float seconds_;
  Index worker_;
  Foresight<Space> foresight_;
  Ancestors<Space> ancestors_;
  std::array<Contact<Space>, BasicCollision<Space>::max_manifolds> contacts_;
};

}  // namespace cairn
