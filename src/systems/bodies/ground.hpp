// What characters, wheels and water all ask of the bodies that they meet.
#pragma once

#include "cairn/ground.hpp"
#include "pipeline/events.hpp"
#include "systems/bodies/collider_pair.hpp"
#include "systems/bodies/impulses.hpp"

namespace cairn {

/// Where something stands. Its collider may since have gone. It is `none` if a correction gave only the place.
template <class Space>
struct GroundPoint {
  Index collider = none;
  std::uint32_t generation = 0;
  std::uint32_t material_id = 0;
  typename Space::Vector offset{};  ///< From the origin of the body that stands, in world axes.
  typename Space::Vector normal{};
  typename Space::Vector velocity{};
};

template <class V, class Space>
void fields(V& v, GroundPoint<Space>& x) {
  v(1, "ground", x.collider);
  v(2, "ground", x.generation);
  v(3, "ground", x.material_id);
  v(4, "ground", x.offset);
  v(5, "ground", x.normal);
  v(6, "ground", x.velocity);
}

/// As the hash shows it, or a save that leaves terrain out. That still tells that it is terrain.
template <class Space>
GroundPoint<Space> without_terrain(GroundPoint<Space> ground, bool is_saved) {
  if (is_terrain(ground.collider)) {
    ground.collider = is_saved && ground.collider != none ? anonymous(ground.collider) : none;
    ground.generation = 0;
  }
  return ground;
}

template <class Space>
Status check_stored(const GroundPoint<Space>& ground) {
  return require(is_within(ground.offset, 2 * max_offset) && is_within(ground.normal, 2) &&
                     is_within(ground.velocity, largest_float),
                 "the data holds ground that cannot exist");
}

/// The body that it stands on, if that is still there.
template <class Space>
Index body_under(const Pipeline<Space>& pipeline, const GroundPoint<Space>& ground) {
  const bool holds = pipeline.contains(ColliderId{ground.collider, ground.generation, pipeline.core.epoch}) &&
                     pipeline.is_active(ground.collider);
  return holds ? pipeline.proxies[ground.collider].node : none;
}

/// How the surface slides over its body, in world axes.
template <class Space>
typename Space::Vector surface_velocity_of(const Bodies<Space>& bodies, Index id,
                                           const typename Space::Vector& normal) {
  const ColliderRecord<Space>& collider = bodies.colliders[id];
  if (collider.surface_velocity == typename Space::Vector{}) return {};
  const auto velocity =
      rotate(bodies.pose_of(bodies.body_of(id)).rotation * collider.local.rotation, collider.surface_velocity);
  return velocity - dot(velocity, normal) * normal;
}

template <class Space>
const Material& material_at(const ColliderRecord<Space>& collider, Index piece) {
  const Material* own = piece_material(collider, piece);
  return own != nullptr ? *own : collider.material;
}

/// Names the collider at the place of a ground point that a correction gave, or whose terrain has since been loaded
/// anew. `filter` is that of what stands. Any other point is returned as it is.
template <class Space>
GroundPoint<Space> named_ground(const Bodies<Space>& bodies, Index body, const Filter& filter,
                                GroundPoint<Space> point);

template <class Space>
std::optional<BasicGround<Space>> read_ground(const Bodies<Space>& bodies, Index body, const Filter& filter,
                                              const GroundPoint<Space>& stored);

/// For a body at `origin` that stands on a collider.
template <class Space>
GroundPoint<Space> ground_point_on(const Bodies<Space>& bodies, Index id, Index piece,
                                   const typename Space::Position& origin, const typename Space::Vector& offset,
                                   const typename Space::Vector& normal) {
  const ColliderRecord<Space>& collider = bodies.colliders[id];
  return {
      id,
      bodies.pipeline.proxies[id].generation,
      material_at(collider, piece).id,
      offset,
      normal,
      velocity_at(bodies, bodies.body_of(id), origin + to_double(offset)) + surface_velocity_of(bodies, id, normal)};
}

}  // namespace cairn
