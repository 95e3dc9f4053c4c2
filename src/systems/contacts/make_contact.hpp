// From a manifold to the solver's contact, and from one contact's forces to the next one's.
#pragma once

#include "collision/common/manifold.hpp"
#include "solver/data/rows.hpp"
#include "systems/bodies/collider_pair.hpp"

namespace cairn {

/// The middle of the points that bear the load, or soon will. Friction acts there.
template <class Space>
BasicManifoldPoint<Space> middle_of(const BasicManifold<Space>& manifold, float slop) {
  const BasicManifoldPoint<Space>& first = manifold.points[0];
  if (manifold.point_count == 1) return first;
  const float nearest = max(least_separation(manifold), 0.0F);
  BasicManifoldPoint<Space> sum;
  float total = 0;
  for (Index i = 0; i < manifold.point_count; ++i) {
    const BasicManifoldPoint<Space>& point = manifold.points[i];
    const float weight = clamp(2 - (point.separation - nearest) / slop, 0.0F, 1.0F);
    sum.position += weight * (point.position - first.position);
    sum.separation += weight * point.separation;
    total += weight;
  }
  return {first.position + (1 / total) * sum.position, sum.separation / total};
}

template <class Space>
Basis<Space, float> basis_of(const Contact<Space>& contact) {
  return Basis<Space, float>::around(contact.frame.normal, contact.frame.tangent);
}

/// `b_in_a` is between the bodies, and the manifold is in the first one's frame.
template <class Space>
Contact<Space> make_contact(const BasicManifold<Space>& manifold, const BasicTransform<Space>& b_in_a,
                            const Surface& surface, int flags, const Tolerances& tolerances) {
  const auto& normal = manifold.normal;
  const BasicManifoldPoint<Space> middle = middle_of(manifold, tolerances.slop);
  const auto half_gap = (0.5F * middle.separation) * normal;

  Contact<Space> contact;
  contact.frame = {normal, surface.static_friction, surface.sliding_friction, perpendicular(normal)};
  contact.anchors = {middle.position - half_gap, to_inner(b_in_a, middle.position + half_gap), surface.restitution,
                     surface.rolling_arm};
  contact.depth.normal_b = unrotate(b_in_a.rotation, normal);
  contact.depth.flags = static_cast<float>(flags | (manifold.normal_of_b ? contact_flag::normal_of_b : 0));
  contact.depth.offset.fill(no_point);
  contact.point_count = manifold.point_count;
  const Basis<Space, float> basis = basis_of(contact);
  for (Index i = 0; i < manifold.point_count; ++i) {
    const BasicManifoldPoint<Space>& point = manifold.points[i];
    contact.spread.place[i] = basis.planar(point.position - middle.position);
    contact.depth.offset[i] = point.separation - middle.separation;
    contact.features[i] = point.feature;
  }
  return contact;
}

template <class Space>
ContactWarmStart<Space> warm_start_of(const Contact<Space>& contact) {
  return {contact.frame.normal, contact.features, contact.result.forces};
}

/// Warm-starts a new contact with the forces of the one that it follows.
template <class Space>
void warm_start(Contact<Space>& contact, const ContactWarmStart<Space>& old_contact, const Tolerances& tolerances) {
  ContactForces<Space, float>& forces = contact.result.forces;
  PerPoint<Space, float> unclaimed = old_contact.forces.normal;
  PerPoint<Space, float> share{};
  const float bearing = std::ranges::min(contact.depth.offset) + tolerances.touch_begin;
  for (Index i = 0; i < contact.point_count; ++i) {
    bool known = false;
    for (int old = 0; old < max_points<Space>; ++old) {
      if (old_contact.features[old] != contact.features[i]) continue;
      forces.normal[i] += std::exchange(unclaimed[old], 0.0F);
      known = true;
    }
    share[i] = !known && contact.depth.offset[i] < bearing ? 1 : 0;
  }
  // The load of points that are gone passes to the new ones, so that a change of features does not drop a stack.
  if (const float new_points = sum(share); new_points > 0) {
    const float each = sum(unclaimed) / new_points;
    for (Index i = 0; i < contact.point_count; ++i) forces.normal[i] += share[i] * each;
  }

  const auto before = Basis<Space, float>::around(old_contact.normal, perpendicular(old_contact.normal));
  const Basis<Space, float> now = basis_of(contact);
  forces.friction = now.planar(before.spatial(old_contact.forces.friction));
  forces.rolling = now.planar(before.spatial(old_contact.forces.rolling));
  forces.twist = old_contact.forces.twist;
}

}  // namespace cairn
