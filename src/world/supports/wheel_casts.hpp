// Where a wheel meets the ground.
#pragma once

#include "world/queries/probes.hpp"
#include "world/supports/footing.hpp"

namespace cairn {

inline Vec3 about_y(float angle, const Quat& /*space*/) { return {0, angle, 0}; }
inline float about_y(float /*angle*/, const Rot2& /*space*/) { return 0; }

/// Steered, and at full compression.
template <class Space>
BasicPose<Space> mount_of(const WheelRecord<Space>& wheel, const BasicPose<Space>& chassis) {
  const auto steering = turned(typename Space::Rotation{}, about_y(wheel.state.input.steering, chassis.rotation));
  return {to_world(chassis, wheel.def.position), chassis.rotation * wheel.def.rotation * steering};
}

/// A cylinder lies along its own Y axis, and an axle along Z.
inline std::pair<Shape, Quat> tyre_of(const WheelDef& def) {
  return {Cylinder{0.5F * def.width, def.radius}, {0.70710678F, 0, 0, 0.70710678F}};
}
inline std::pair<Shape2D, Rot2> tyre_of(const WheelDef2D& def) { return {Circle{def.radius}, {}}; }

template <class Space>
class WheelCaster {
 public:
  using Vector = typename Space::Vector;

  struct Hit : BasicQueryHit<Space> {
    Index owner = none;
    float extension = 0;
  };

  /// It looks `ahead` of the wheel's full travel, from where the chassis would be after `shift`.
  WheelCaster(const WorldState<Space>& world, const WheelRecord<Space>& wheel, float ahead, const Vector& shift = {})
      : mount(mount_of(wheel,
                       {world.pose_of(wheel.body).position + to_double(shift), world.pose_of(wheel.body).rotation})),
        up(rotate(mount.rotation, Vector{0, 1})),
        world_(&world),
        wheel_(&wheel),
        reach_(wheel.def.travel + ahead) {}

  [[nodiscard]] std::optional<Hit> first() const {
    return cast([&](const auto& probe, const float& limit, auto visit) {
      world_->trees.search(probe.ranks(), limit, [&](Index id, float box_rank) {
        const ColliderRecord<Space>& collider = world_->cold.colliders[id];
        visit(id, collider, world_->pose_of(collider.body), box_rank);
      });
    });
  }

  [[nodiscard]] bool meets(const ColliderRecord<Space>& collider, const BasicPose<Space>& pose) const {
    return cast([&](const auto& /*probe*/, const float& /*limit*/, auto visit) { visit(none, collider, pose, 0.0F); })
        .has_value();
  }

  const BasicPose<Space> mount;
  const Vector up;

 private:
  /// A suspension that lies flatter than this against the ground would bear a load without bound.
  static constexpr float least_lean = 0.2F;

  /// A tyre that is against a wall sees no ground past it, so then the ray is asked.
  template <class Among>
  [[nodiscard]] std::optional<Hit> cast(Among among) const {
    const BasicWheelDef<Space>& def = wheel_->def;
    if (def.cast == WheelCast::shape) {
      const auto [shape, turn] = tyre_of(def);
      const float above = 0.25F * def.radius;
      const BasicPose<Space> start{mount.position + to_double(above * up), mount.rotation * turn};
      const CastProbe<Space> probe(shape, start, -(above + reach_) * up);
      if (auto hit = nearest(probe, among, -above, above + reach_)) return hit;
    }
    const BasicRay<Space> ray{mount.position, -(def.radius + reach_) * up};
    return nearest(RayProbe<Space>(ray), among, -def.radius, def.radius + reach_);
  }

  template <class Probe, class Among>
  [[nodiscard]] std::optional<Hit> nearest(const Probe& probe, Among among, float from, float length) const {
    std::optional<Hit> best;
    float limit = 1;
    among(probe, limit,
          [&](Index id, const ColliderRecord<Space>& collider, const BasicPose<Space>& body, float least) {
            if (!bears(collider)) return;
            const auto hit = probe.examine(collider.shape, pose_of(collider, body), limit);
            if (!hit || hit->fraction == 0 || dot(hit->normal, up) < least_lean) return;
            if (!stops_from(collider, unrotate(body.rotation, hit->normal))) return;
            const float rank = max(hit->fraction, least);
            if (best && rank == limit && id > best->owner) return;
            best = Hit{*hit, id, from + hit->fraction * length};
            limit = rank;
          });
    return best;
  }

  [[nodiscard]] bool bears(const ColliderRecord<Space>& collider) const {
    if (collider.sensor || collider.body == wheel_->body || !filters_meet(wheel_->def.filter, collider.filter))
      return false;
    return collider.body == none ||
           (!world_->cold.bodies[collider.body].is_character() && !are_parted(*world_, wheel_->body, collider.body) &&
            rule_between(world_->cold.body_rules, wheel_->body, collider.body) == PairRule::collide);
  }

  const WorldState<Space>* world_;
  const WheelRecord<Space>* wheel_;
  float reach_;
};

}  // namespace cairn
