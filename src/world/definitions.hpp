// Between the definitions that a game gives and the records that a world keeps.
#pragma once

#include "world/records.hpp"

namespace cairn {

/// A rotation that is already a unit keeps its bits, so that one read from a world can be given back unchanged.
template <class Rotation>
Rotation unit(const Rotation& rotation) {
  return abs(length_squared(rotation) - 1) < 1e-6F ? rotation : normalize(rotation);
}

template <class Space>
BasicMassDef<Space> with_unit_axes(BasicMassDef<Space> def) {
  if (auto* axes = def.inertia ? rotation_in(*def.inertia) : nullptr) *axes = unit(*axes);
  return def;
}

template <class Space>
BasicMassDef<Space> given_mass(const BodyRecord<Space>& body) {
  BasicMassDef<Space> def;
  if (body.given.mass) def.mass = body.mass.mass;
  if (body.given.center) def.center = body.mass.center;
  if (body.given.inertia) def.inertia = body.mass.inertia;
  return def;
}

template <class Space>
void give_mass(BodyRecord<Space>& body, const BasicMassDef<Space>& def) {
  body.given = {def.mass.has_value(), def.center.has_value(), def.inertia.has_value()};
  body.mass = {def.mass.value_or(1), def.center.value_or(typename Space::Vector{}),
               def.inertia.value_or(typename Space::Inertia{})};
}

template <class Space>
BodyRecord<Space> to_record(const BasicBodyDef<Space>& def) {
  BodyRecord<Space> record;
  record.pose = {def.position, unit(def.rotation)};
  record.user_data = def.user_data;
  give_mass(record, with_unit_axes(def.mass));
  record.gravity_scale = def.gravity_scale;
  record.damping = def.damping;
  record.speed_limits = def.speed_limits;
  record.locks = def.locks;
  record.kind = def.kind;
  record.dominance = def.dominance;
  record.min_substeps = def.min_substeps;
  record.gyroscopic = def.gyroscopic;
  record.bullet = def.bullet;
  record.can_sleep = def.can_sleep;
  record.enabled = def.enabled;
  return record;
}

template <class Space>
ColliderRecord<Space> to_record(const BasicColliderDef<Space>& def, Index body) {
  ColliderRecord<Space> record;
  record.body = body;
  record.filter = def.filter;
  record.shape = def.shape;
  record.local = {def.position, unit(def.rotation)};
  record.material = def.material;
  record.user_data = def.user_data;
  record.density = def.density;
  record.reporting = def.reporting;
  record.sensor = def.sensor;
  record.one_way = def.one_way;
  record.surface_velocity = def.surface_velocity;
  record.water = def.water;
  record.enabled = def.enabled;
  return record;
}

/// An awake body's pose and velocity are not in its record, and are left at their defaults.
template <class Space>
BasicBodyDef<Space> to_def(const BodyRecord<Space>& body, Index id) {
  const BasicPose<Space> pose = body.is_awake() ? BasicPose<Space>{} : body.pose;
  return {.kind = body.kind,
          .position = pose.position,
          .rotation = pose.rotation,
          .mass = given_mass(body),
          .gravity_scale = body.gravity_scale,
          .damping = body.damping,
          .speed_limits = body.speed_limits,
          .locks = body.locks,
          .dominance = body.dominance,
          .min_substeps = body.min_substeps,
          .gyroscopic = body.gyroscopic,
          .bullet = body.bullet,
          .can_sleep = body.can_sleep,
          .asleep = body.is_sleeper(),
          .enabled = body.enabled,
          .outside_rollback = zone_of(id) == Zone::high,
          .user_data = body.user_data};
}

template <class Space>
BasicColliderDef<Space> to_def(const ColliderRecord<Space>& collider) {
  return {.shape = collider.shape,
          .position = collider.local.position,
          .rotation = collider.local.rotation,
          .density = collider.density,
          .material = collider.material,
          .filter = collider.filter,
          .reporting = collider.reporting,
          .sensor = collider.sensor,
          .one_way = collider.one_way,
          .surface_velocity = collider.surface_velocity,
          .water = collider.water,
          .enabled = collider.enabled,
          .user_data = collider.user_data};
}

}  // namespace cairn
