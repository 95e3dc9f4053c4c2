// One worker's part of the narrow phase. It updates a pair and its contacts in place where it can, and lists the rest
// for the calling thread. It writes no cold state.
#pragma once

#include "world/collider_pair.hpp"
#include "world/pairs.hpp"

namespace cairn {

template <class Space>
class PairExaminer {
 public:
  PairExaminer(WorldState<Space>& world, float seconds, Index worker)
      : world_(&world), output_(&world.scratch.workers[worker]), seconds_(seconds), worker_(worker) {}

  void examine(Index slot) {
    AwakePair<Space>& pair = world_->hot.pairs[slot];
    const Mover a = mover(pair, 0);
    const Mover b = mover(pair, 1);
    const BasicTransform<Space> b_in_a = relative(a.pose, b.pose);
    const float drift =
        length(b_in_a.position - pair.seen.position) + pair.lever * turn_between(b_in_a.rotation, pair.seen.rotation);
    const float reach = min(seconds_ * (length(b.linear - a.linear) + a.swing + b.swing), world_->tolerances.max_reach);
    if (drift < pair.tolerance && drift + reach < pair.slack) return;
    pair.seen = b_in_a;
    renew(pair, slot, reach);
  }

 private:
  using Vector = typename Space::Vector;
  using Kind = PairChange::Kind;
  using Collision = BasicCollision<Space>;

  /// Contacts are made this much further ahead than the present speeds ask, as those change in a step.
  static constexpr float foresight = 1.25F;
  /// A manifold is reused over this share of the thinner shape.
  static constexpr float reuse_share = 0.05F;

  struct Mover {
    BasicPose<Space> pose;
    Vector linear;
    float swing = 0;  ///< The most outward speed that its spin gives a surface.
  };

  [[nodiscard]] CAIRN_INLINE Mover mover(const AwakePair<Space>& pair, int side) const {
    if (pair.slot[side] == none) return {world_->cold.bodies[pair.body[side]].pose, {}};
    const AwakeBody<Space>& body = world_->hot.bodies[pair.slot[side]];
    return {{body.position, body.frame.rotation},
            body.motion.linear,
            length(body.motion.angular) * body.frame.sweep_radius};
  }

  void renew(AwakePair<Space>& pair, Index slot, float reach) {
    const WorldState<Space>& world = *world_;
    const Tolerances& tolerances = world.tolerances;
    const PairRecord& record = world.cold.pairs[pair.id];
    const ColliderRecord<Space>& a = world.cold.colliders[record.edge.node[0]];
    const ColliderRecord<Space>& b = world.cold.colliders[record.edge.node[1]];
    if (!overlaps(a.fat_box, b.fat_box)) {
      pair.slack = AwakePair<Space>::stale;
      list({.slot = slot, .kind = Kind::parted});
      return;
    }

    const bool solid = record.action() == PairRule::collide && pair.has_awake_body();
    const float margin = tolerances.contact_margin + foresight * reach;
    collision_.count = 0;
    collision_.clearance = tolerances.contact_margin;
    if (record.action() != PairRule::ignore) {
      collide_in_body_frame(a, b, pair.seen, {margin, tolerances.slop}, pair.cache, collision_);
    }
    const float clearance = collision_.count == 0 ? collision_.clearance : keep_closing(pair, margin);

    const auto size_a = size_of(a.shape);
    const auto size_b = size_of(b.shape);
    pair.lever = length(b.local.position) + size_b.outer;
    pair.slack = pair.has_awake_body() ? max(clearance - tolerances.slop, 0.0F) : AwakePair<Space>::stale;
    pair.tolerance = largest_float;
    if (collision_.count > 0) {
      // The point at which a round shape touches moves with every turn.
      const bool reusable = solid && size_a.rolling == 0 && size_b.rolling == 0;
      pair.tolerance = reusable ? min(reuse_share * min(size_a.inner, size_b.inner), tolerances.max_reuse) : 0;
      make_contacts(pair, record,
                    surface_between(a.material, b.material, rolling_radius(pair, {size_a.rolling, size_b.rolling})));
    }

    if (solid) {
      if (!update_in_place(pair, record)) list({.slot = slot, .kind = Kind::solid});
      return;
    }
    const bool touching =
        collision_.count > 0 && nearest_ < (record.touching ? tolerances.touch_end : tolerances.touch_begin);
    if (touching || record.touching || pair.first_contact != none || record.first_memory != none ||
        !pair.has_awake_body()) {
      list({.slot = slot, .kind = Kind::observed, .touching = touching});
    }
  }

  /// The radius of the shape that rolls: the smaller of those that are round and dynamic, or zero.
  [[nodiscard]] float rolling_radius(const AwakePair<Space>& pair, std::array<float, 2> radii) const {
    for (const int side : {0, 1}) {
      if (!world_->cold.bodies[pair.body[side]].is_dynamic()) radii[side] = 0;
    }
    const auto [smaller, larger] = std::ranges::minmax(radii);
    return smaller > 0 ? smaller : larger;
  }

  /// Drops the manifolds that no point of will reach in this step. Returns how near the points left out may be.
  float keep_closing(const AwakePair<Space>& pair, float margin) {
    const float near = world_->tolerances.contact_margin;
    float clearance = margin;
    nearest_ = margin;
    Index kept = 0;
    for (Index m = 0; m < collision_.count; ++m) {
      const auto& manifold = collision_.manifolds[m];
      const float separation = least_separation(manifold);
      bool reached = separation <= near;
      for (Index i = 0; !reached && i < manifold.point_count; ++i) {
        const float closing = closing_speed(pair, manifold.points[i].position, manifold.normal);
        reached = manifold.points[i].separation <= near + foresight * seconds_ * closing;
      }
      nearest_ = min(nearest_, separation);
      if (!reached) {
        clearance = min(clearance, separation);
      } else if (kept++ != m) {
        collision_.manifolds[kept - 1] = manifold;
      }
    }
    collision_.count = kept;
    return clearance;
  }

  /// The point and the normal are in the first body's frame.
  [[nodiscard]] float closing_speed(const AwakePair<Space>& pair, const Vector& point, const Vector& normal) const {
    const auto speed_along = [&](int side, const Vector& at, const Vector& direction) {
      if (pair.slot[side] == none) return 0.0F;
      const AwakeBody<Space>& body = world_->hot.bodies[pair.slot[side]];
      const Vector arm = rotate(body.frame.rotation, at - body.frame.center);
      return dot(body.motion.linear + cross(body.motion.angular, arm), rotate(body.frame.rotation, direction));
    };
    return speed_along(0, point, normal) -
           speed_along(1, to_inner(pair.seen, point), unrotate(pair.seen.rotation, normal));
  }

  void make_contacts(const AwakePair<Space>& pair, const PairRecord& record, const Surface& surface) {
    const WorldState<Space>& world = *world_;
    const BodyRecord<Space>& a = world.cold.bodies[pair.body[0]];
    const BodyRecord<Space>& b = world.cold.bodies[pair.body[1]];
    const auto yields = [](const BodyRecord<Space>& body, const BodyRecord<Space>& to) {
      return body.is_dynamic() && (!to.is_dynamic() || body.dominance <= to.dominance);
    };
    const Reporting reporting = reporting_of(world, record);
    const int flags = (yields(a, b) ? contact_flag::moves_a : 0) | (yields(b, a) ? contact_flag::moves_b : 0) |
                      (record.touching ? contact_flag::touching : 0) |
                      (reporting.hits ? contact_flag::reports_hits : 0) |
                      (reporting.stays ? contact_flag::reports_stays : 0);
    ancestors_.load(world, record);
    for (Index m = 0; m < collision_.count; ++m) {
      contacts_[m] = make_contact(collision_.manifolds[m], pair.seen, surface, flags, world.tolerances);
      ancestors_.bequeath(contacts_[m], world.tolerances);
    }
  }

  /// Returns whether that was all there was to do.
  bool update_in_place(const AwakePair<Space>& pair, const PairRecord& record) {
    Array<Contact<Space>>& contacts = world_->hot.contacts;
    Index count = 0;
    for (Index c = pair.first_contact; c != none; c = contacts[c].next, ++count) {
      if (count >= collision_.count) continue;
      contacts_[count].next = contacts[c].next;
      contacts[c] = contacts_[count];
    }
    return count == collision_.count && record.first_memory == none && (count > 0 || !record.touching);
  }

  void list(PairChange change) {
    change.worker = static_cast<std::uint8_t>(worker_);
    change.count = static_cast<std::uint8_t>(change.kind == Kind::parted ? 0 : collision_.count);
    change.first = output_->contacts.size();
    output_->starved |=
        !output_->contacts.append({contacts_.data(), change.count}) || !output_->changes.try_push(change);
  }

  WorldState<Space>* world_;
  WorkerOutput<Space>* output_;
  float seconds_;
  Index worker_;
  Collision collision_;
  float nearest_ = 0;
  Ancestors<Space> ancestors_;
  std::array<Contact<Space>, Collision::max_manifolds> contacts_;
};

}  // namespace cairn
