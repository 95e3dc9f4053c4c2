#include "world/3d/contact.hpp"

namespace cairn {
namespace {

/// The middle of the points that bear the load, or soon will. Friction acts there.
ManifoldPoint middle_of(const Manifold& manifold, float slop) {
  const ManifoldPoint& first = manifold.points[0];
  if (manifold.point_count == 1) return first;
  const float nearest = max(least_separation(manifold), 0.0F);
  ManifoldPoint sum;
  float total = 0;
  for (Index i = 0; i < manifold.point_count; ++i) {
    const ManifoldPoint& point = manifold.points[i];
    const float weight = clamp(2 - (point.separation - nearest) / slop, 0.0F, 1.0F);
    sum.position += weight * (point.position - first.position);
    sum.separation += weight * point.separation;
    total += weight;
  }
  return {first.position + (1 / total) * sum.position, sum.separation / total};
}

}  // namespace

Contact<Space3> make_contact(const Manifold& manifold, const Transform& b_in_a, const Surface& surface, int flags,
                             const Tolerances& tolerances) {
  const Vec3& normal = manifold.normal;
  const Vec3 tangent = perpendicular(normal);
  const Vec3 bitangent = cross(normal, tangent);
  const ManifoldPoint middle = middle_of(manifold, tolerances.slop);
  const Vec3 half_gap = (0.5F * middle.separation) * normal;

  Contact<Space3> contact;
  contact.frame = {normal, tangent, surface.static_friction, surface.sliding_friction};
  contact.anchors = {middle.position - half_gap, to_inner(b_in_a, middle.position + half_gap), surface.restitution,
                     surface.rolling_arm};
  contact.depth.normal_b = unrotate(b_in_a.rotation, normal);
  contact.depth.flags = static_cast<float>(flags | (manifold.normal_of_b ? contact_flag::normal_of_b : 0));
  contact.depth.offset.fill(space3::no_point);
  contact.point_count = manifold.point_count;
  for (Index i = 0; i < manifold.point_count; ++i) {
    const ManifoldPoint& point = manifold.points[i];
    contact.spread.u[i] = dot(point.position - middle.position, tangent);
    contact.spread.v[i] = dot(point.position - middle.position, bitangent);
    contact.depth.offset[i] = point.separation - middle.separation;
    contact.features[i] = point.feature;
  }
  return contact;
}

ContactMemory<Space3> remember(const Contact<Space3>& contact) {
  return {.normal = contact.frame.normal,
          .features = contact.features,
          .normal_forces = contact.forces.normal,
          .friction_u = contact.forces.friction_u,
          .friction_v = contact.forces.friction_v,
          .twist = contact.forces.twist,
          .rolling_u = contact.result.rolling_u,
          .rolling_v = contact.result.rolling_v};
}

void inherit(Contact<Space3>& contact, const ContactMemory<Space3>& memory, const Tolerances& tolerances) {
  space3::PerPoint<float> unclaimed = memory.normal_forces;
  space3::PerPoint<float>& forces = contact.forces.normal;
  space3::PerPoint<float> share{};
  for (Index i = 0; i < contact.point_count; ++i) {
    bool known = false;
    for (int old = 0; old < space3::max_points; ++old) {
      if (memory.features[old] != contact.features[i]) continue;
      forces[i] += std::exchange(unclaimed[old], 0.0F);
      known = true;
    }
    share[i] = !known && contact.depth.offset[i] < tolerances.slop ? 1 : 0;
  }
  // The load of points that are gone passes to the new ones, so that a change of features does not drop a stack.
  const float heirs = (share[0] + share[1]) + (share[2] + share[3]);
  if (heirs > 0) {
    const float each = ((unclaimed[0] + unclaimed[1]) + (unclaimed[2] + unclaimed[3])) / heirs;
    for (Index i = 0; i < contact.point_count; ++i) forces[i] += share[i] * each;
  }

  const Vec3 old_tangent = perpendicular(memory.normal);
  const float cosine = dot(old_tangent, contact.frame.tangent);
  const float sine = dot(cross(memory.normal, old_tangent), contact.frame.tangent);
  contact.forces.friction_u = cosine * memory.friction_u + sine * memory.friction_v;
  contact.forces.friction_v = cosine * memory.friction_v - sine * memory.friction_u;
  contact.forces.twist = memory.twist;
  contact.result.rolling_u = cosine * memory.rolling_u + sine * memory.rolling_v;
  contact.result.rolling_v = cosine * memory.rolling_v - sine * memory.rolling_u;
}

}  // namespace cairn
