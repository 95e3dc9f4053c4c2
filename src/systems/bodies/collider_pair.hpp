// Two colliders at their poses: where they meet, and with what surface.
#pragma once

#include "collision/2d/collide.hpp"
#include "collision/3d/collide.hpp"
#include "pipeline/own_surface.hpp"
#include "solver/common/records.hpp"
#include "systems/bodies/collider.hpp"

namespace cairn {

/// What the two materials of a pair come to.
struct Surface {
  float static_friction = 0;
  float sliding_friction = 0;
  float restitution = 0;
  float rolling_arm = 0;
};

inline float combine(float a, float b, Combine rule_a, Combine rule_b) {
  const bool both_named = rule_a != Combine::automatic && rule_b != Combine::automatic;
  switch (both_named ? std::min(rule_a, rule_b) : std::max(rule_a, rule_b)) {
    case Combine::minimum:
      return min(a, b);
    case Combine::maximum:
      return max(a, b);
    case Combine::multiply:
      return a * b;
    default:
      return 0.5F * (a + b);
  }
}

inline Surface surface_between(const Material& a, const Material& b, float rolling_radius) {
  const auto friction = [&](float of_a, float of_b) {
    return combine(of_a, of_b, a.friction_combine, b.friction_combine);
  };
  return {friction(a.static_friction.value_or(a.friction), b.static_friction.value_or(b.friction)),
          friction(a.friction, b.friction),
          combine(a.restitution, b.restitution, a.restitution_combine, b.restitution_combine),
          friction(a.rolling_resistance, b.rolling_resistance) * rolling_radius};
}

inline Surface overridden(Surface surface, const OwnSurface& own) {
  if (own.friction >= 0) surface.static_friction = surface.sliding_friction = own.friction;
  if (own.restitution >= 0) surface.restitution = own.restitution;
  return surface;
}

/// The shape that rolls is the smaller of those that are dynamic, and a round one before one with faces.
inline float rolling_radius(const ShapeSize& a, bool a_is_dynamic, const ShapeSize& b, bool b_is_dynamic) {
  const auto lesser = [&](float of_a, float of_b) {
    const auto [smaller, larger] = std::ranges::minmax({a_is_dynamic ? of_a : 0, b_is_dynamic ? of_b : 0});
    return smaller > 0 ? smaller : larger;
  };
  const float round = lesser(a.rolling, b.rolling);
  return round > 0 ? round : lesser(a.inner, b.inner);
}

/// Of the second surface over the first, in the frame of the first one's body.
template <class Space>
typename Space::Vector surface_velocity_between(const ColliderRecord<Space>& a, const ColliderRecord<Space>& b,
                                                const typename Space::Rotation& b_in_a) {
  return rotate(b_in_a * b.local.rotation, b.surface_velocity) - rotate(a.local.rotation, a.surface_velocity);
}

template <class Space>
void move_to_outer(const BasicTransform<Space>& frame, BasicManifold<Space>& manifold) {
  manifold.normal = rotate(frame.rotation, manifold.normal);
  for (Index i = 0; i < manifold.point_count; ++i) {
    manifold.points[i].position = to_outer(frame, manifold.points[i].position);
  }
}

/// Collides two colliders, given the second one's body as seen from the first one's. The manifolds are in the frame
/// of the first one's body.
template <class Space>
void collide_in_body_frame(const ColliderRecord<Space>& a, const ColliderRecord<Space>& b, BasicTransform<Space> b_in_a,
                           const CollideLimits& limits, CollideCache& cache, BasicCollision<Space>& out) {
  const bool a_is_offset = a.local != BasicTransform<Space>{};
  if (b.local != BasicTransform<Space>{}) b_in_a = b_in_a * b.local;
  collide(a.shape, b.shape, a_is_offset ? relative(a.local, b_in_a) : b_in_a, limits, cache, out);
  for (Index m = 0; a_is_offset && m < out.count; ++m) move_to_outer(a.local, out.manifolds[m]);
}

/// The material of a collider's triangle or segment, if that has its own.
template <class Space>
const Material* piece_material(const ColliderRecord<Space>& collider, Index piece) {
  return piece == none ? nullptr : material_of(collider.shape, piece);
}

inline std::optional<std::uint32_t> id_of(const Material* own) {
  return own != nullptr ? std::optional(own->id) : std::nullopt;
}

/// Whether a collider stops what meets it with this outward normal, which is in its body's frame.
template <class Space>
bool stops_from(const ColliderRecord<Space>& collider, const typename Space::Vector& normal,
                const Tolerances& tolerances) {
  return !collider.one_way || tolerances.up * unrotate(collider.local.rotation, normal).y > 0.5F;
}

/// Whether two colliders stop each other along a normal in the first one's body's frame.
template <class Space>
bool stop_each_other(const ColliderRecord<Space>& a, const ColliderRecord<Space>& b,
                     const typename Space::Rotation& b_in_a, const typename Space::Vector& normal,
                     const Tolerances& tolerances) {
  return stops_from(a, normal, tolerances) && stops_from(b, -unrotate(b_in_a, normal), tolerances);
}

}  // namespace cairn
