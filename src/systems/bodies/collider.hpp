// A collider's definition on its whole way: its ids in files, its limits, and its record and its proxy.
#pragma once

#include <tuple>

#include "collision/core_ball.hpp"
#include "geometry/2d/shape.hpp"
#include "geometry/3d/shape.hpp"
#include "geometry/materials.hpp"
#include "pipeline/checks.hpp"
#include "pipeline/fields.hpp"
#include "pipeline/records.hpp"
#include "store/digests.hpp"

namespace cairn {

// ---- Fields

template <class V>
void fields(V& v, Material& x) {
  v(1, "friction", x.friction);
  v(2, "static_friction", x.static_friction);
  v(3, "restitution", x.restitution);
  v(4, "rolling_resistance", x.rolling_resistance);
  v(5, "friction_combine", x.friction_combine);
  v(6, "restitution_combine", x.restitution_combine);
  v(7, "material_id", x.id);
}

template <class V>
void fields(V& v, Water& x) {
  v(1, "drag", x.drag);
  v(2, "angular_drag", x.angular_drag);
}

template <class V, class Space>
void fields(V& v, BasicColliderDef<Space>& x) {
  v(1, "shape", x.shape);
  v(2, "position", x.position);
  v(3, "rotation", x.rotation);
  v(4, "density", x.density);
  v(5, "material", x.material);
  v(6, "filter", x.filter);
  v(7, "reporting", x.reporting);
  v(8, "sensor", x.sensor);
  v(9, "one_way", x.one_way);
  v(10, "surface_velocity", x.surface_velocity);
  v(11, "water", x.water);
  v(12, "enabled", x.enabled);
  v.user_data(13, x.user_data);
}

// ---- Limits. Every test is written so that a NaN fails it.

template <class Vector>
Status check_surface_velocity(const Vector& velocity) {
  return require(is_within(velocity, max_speed), "a surface velocity must be finite and within 1e9");
}

inline Status check_density(float density) {
  return require(in_range(density, 0, max_coefficient), "a density must be from 0 to 1e9");
}

template <class Space>
Status check(const BasicTransform<Space>& pose) {
  return first_failure(
      {require(is_within(pose.position, max_offset), "a collider's position must be finite and within 1e7 of its body"),
       check_rotation(pose.rotation)});
}

template <class AnyShape>
Status check_shape(const AnyShape& shape, BodyKind kind) {
  constexpr Status cannot_be_dynamic{ErrorCode::wrong_body_kind,
                                     "a dynamic body cannot carry a mesh, a height field, a chain or a plane"};
  return first_failure(
      {check(shape), kind == BodyKind::dynamic && !can_be_dynamic(shape) ? cannot_be_dynamic : Status{}});
}

template <class AnyShape>
Status check_water(const std::optional<Water>& water, bool sensor, const AnyShape& shape) {
  if (!water) return {};
  return first_failure({require(sensor && !is_concave(shape), "only a convex sensor can hold water"),
                        require(in_range(water->drag, 0, 1e6F) && in_range(water->angular_drag, 0, 1e6F),
                                "the drag of water must be from 0 to 1e6")});
}

template <class Space>
Status check(const BasicColliderDef<Space>& def, BodyKind kind) {
  return first_failure({check_shape(def.shape, kind), check(BasicTransform<Space>{def.position, def.rotation}),
                        check_density(def.density), check(def.material), check_surface_velocity(def.surface_velocity),
                        check_water(def.water, def.sensor, def.shape)});
}

// ---- The record. The collider's proxy has its body, its filter, its user data, and whether it is a sensor and is
// enabled.

template <class Space>
struct ColliderRecord {
  [[no_unique_address]] typename Space::Shape shape;
  BasicTransform<Space> local;
  ShapeSize size;                         ///< Of the shape.
  CoreBall<typename Space::Vector> ball;  ///< In its body's frame.
  typename Space::Vector half_extents;    ///< Of a box about the centre of that ball, which holds the shape.
  Material material;
  float density = 0;
  typename Space::Vector surface_velocity;
  std::optional<Water> water;
  bool one_way = false;

  /// Equal geometry that was built twice counts as different, since a game gets back the one that it gave.
  [[nodiscard]] const void* geometry() const {
    return std::visit(
        [](const auto& kind) -> const void* {
          if constexpr (requires { kind.geometry; }) return kind.geometry.get();
          return nullptr;
        },
        shape);
  }

  [[nodiscard]] std::uint64_t digest() const;
  friend bool operator==(const ColliderRecord& a, const ColliderRecord& b) {
    const auto plain = [](const ColliderRecord& x) {
      return std::tie(x.local, x.size, x.material, x.density, x.surface_velocity, x.water, x.one_way);
    };
    return plain(a) == plain(b) && a.geometry() == b.geometry() && hash_of(a.shape) == hash_of(b.shape);
  }
};

template <class Space>
float reach_of(const ColliderRecord<Space>& collider) {
  return length(collider.local.position) + collider.size.outer;
}

/// Both halves of a collider, while it is being made or changed.
template <class Space>
struct Collider : ProxyDef, ColliderRecord<Space> {
  Index body = none;

  /// Brings up to date what follows from the rest of the record.
  void derive() {
    this->size = size_of(this->shape);
    const auto [center, radius] = core_ball(this->shape, this->size);
    this->ball = {center == typename Space::Vector{} ? this->local.position : to_outer(this->local, center), radius};
    const auto [low, high] = bounds_of(this->shape, this->local.rotation);
    const auto middle = this->ball.center - this->local.position;
    this->half_extents = max(high - middle, middle - low);
    material_id = this->material.id;
    reach = reach_of<Space>(*this);
    medium = this->water.has_value();
  }
};

template <class Space>
Collider<Space> to_collider(const BasicColliderDef<Space>& def, Index body) {
  Collider<Space> collider{{.filter = def.filter,
                            .user_data = def.user_data,
                            .reporting = def.reporting,
                            .sensor = def.sensor,
                            .enabled = def.enabled},
                           {},
                           body};
  collider.shape = def.shape;
  collider.local = {def.position, unit(def.rotation)};
  collider.material = def.material;
  collider.density = def.density;
  collider.surface_velocity = def.surface_velocity;
  collider.water = def.water;
  collider.one_way = def.one_way;
  collider.derive();
  return collider;
}

template <class Space>
BasicColliderDef<Space> to_def(const ProxyDef& proxy, const ColliderRecord<Space>& collider) {
  return {.shape = collider.shape,
          .position = collider.local.position,
          .rotation = collider.local.rotation,
          .density = collider.density,
          .material = collider.material,
          .filter = proxy.filter,
          .reporting = proxy.reporting,
          .sensor = proxy.sensor,
          .one_way = collider.one_way,
          .surface_velocity = collider.surface_velocity,
          .water = collider.water,
          .enabled = proxy.enabled,
          .user_data = proxy.user_data};
}

template <class Space>
std::uint64_t ColliderRecord<Space>::digest() const {
  return digest_of([&](FieldHasher& v) {
    v.look("", to_def({}, *this));
    v.add(reinterpret_cast<std::uintptr_t>(geometry()));
  });
}

/// A collider as it is or is about to be, with its body at some pose.
template <class Space>
struct PlacedCollider {
  const ProxyDef& proxy;
  const ColliderRecord<Space>& record;
  BasicPose<Space> pose;
  Index body = none;  ///< These are none while they are being added.
  Index id = none;
};

template <class Space>
BasicPose<Space> pose_of(const ColliderRecord<Space>& collider, const BasicPose<Space>& body) {
  return {to_world(body, collider.local.position), body.rotation * collider.local.rotation};
}

}  // namespace cairn
