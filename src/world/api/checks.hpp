// The limits on what a game may pass in. Every test is written so that a NaN fails it.
#pragma once

#include <initializer_list>
#include <utility>

#include "base/platform.hpp"
#include "geometry/materials.hpp"
#include "world/state.hpp"

namespace cairn {

inline constexpr double max_coordinate = 1e12;
inline constexpr float max_offset = 1e7F;
inline constexpr float max_speed = 1e9F;
inline constexpr float max_effort = 1e24F;  ///< Of a force, an impulse, a torque, a mass or a moment of inertia.
inline constexpr float max_coefficient = 1e9F;
inline constexpr Index max_iterations = 16;

inline constexpr Status stale_body{ErrorCode::stale_handle, "the handle names no body in this world"};
inline constexpr Status stale_collider{ErrorCode::stale_handle, "the handle names no collider in this world"};
inline constexpr Status stale_joint{ErrorCode::stale_handle, "the handle names no joint in this world"};
inline constexpr Status shape_cannot_be_dynamic{
    ErrorCode::wrong_body_kind, "a dynamic body cannot carry a mesh, a height field, a chain or a plane"};
inline constexpr Status fixed_cannot_move{ErrorCode::wrong_body_kind,
                                          "a fixed or disabled body cannot have a velocity"};
inline constexpr Status character_moves_itself{ErrorCode::wrong_body_kind,
                                               "a character's kind and velocity are its own: use walk and jump"};
inline constexpr Status character_weighs_itself{
    ErrorCode::wrong_body_kind, "a character's mass and gravity scale are in its definition: use set_character"};

template <class T>
constexpr bool in_range(T value, std::type_identity_t<T> low, std::type_identity_t<T> high) {
  return low <= value && value <= high;
}

constexpr Status first_failure(std::initializer_list<Status> checks) {
  for (const Status& status : checks) {
    if (!status.ok()) return status;
  }
  return {};
}

template <class Rotation>
Status check_rotation(const Rotation& rotation) {
  return require(in_range(length_squared(rotation), 0.25F, 4),
                 "a rotation must be finite, with a length from 0.5 to 2");
}

template <class Position>
Status check_position(const Position& position) {
  return require(is_within(position, max_coordinate), "a position must be finite and within 1e12 of the origin");
}

template <class Vector>
Status check_gravity(const Vector& gravity) {
  return require(is_within(gravity, max_speed), "gravity must be finite and within 1e9");
}

template <class Vector>
Status check_surface_velocity(const Vector& velocity) {
  return require(is_within(velocity, max_speed), "a surface velocity must be finite and within 1e9");
}

template <class Value>
Status check_effort(const Value& value) {
  return require(is_within(value, max_effort), "a force, torque or impulse must be finite and within 1e24");
}

template <class Space>
Status check_bulk_read(const WorldState<Space>& world, std::span<const BodyId> bodies, std::size_t room) {
  if (room < bodies.size()) return invalid("the buffer is shorter than the list of bodies");
  return std::ranges::all_of(bodies, [&](BodyId body) { return world.contains(body); }) ? Status{} : stale_body;
}

inline Status check_density(float density) {
  return require(in_range(density, 0, max_coefficient), "a density must be from 0 to 1e9");
}

inline Status check_gravity_scale(float scale) {
  return require(abs(scale) <= max_coefficient, "a gravity scale must be finite and within 1e9");
}

inline Status check_min_substeps(Index substeps) {
  return require(substeps <= max_substeps, "min_substeps must be at most 64");
}

inline Status check_kind(BodyKind kind, bool outside_rollback) {
  if (kind > BodyKind::dynamic) return invalid("unknown body kind");
  if (outside_rollback && kind != BodyKind::fixed)
    return {ErrorCode::wrong_body_kind, "only a fixed body can be outside rollback"};
  return {};
}

inline Status check(PairRule rule) { return require(rule <= PairRule::ignore, "unknown pair rule"); }

template <class Space>
Status check(const BasicPose<Space>& pose) {
  return first_failure({check_position(pose.position), check_rotation(pose.rotation)});
}

template <class Space>
Status check(const BasicTransform<Space>& pose) {
  return first_failure(
      {require(is_within(pose.position, max_offset), "a collider's position must be finite and within 1e7 of its body"),
       check_rotation(pose.rotation)});
}

template <class Space>
Status check(const BasicVelocity<Space>& velocity) {
  return require(is_within(velocity.linear, max_speed) && is_within(velocity.angular, max_speed),
                 "a velocity must be finite and within 1e9");
}

inline Status check(const Damping& damping) {
  return require(in_range(damping.linear, 0, max_coefficient) && in_range(damping.angular, 0, max_coefficient),
                 "damping must be from 0 to 1e9");
}

inline Status check(const SpeedLimits& limits) {
  return require(in_range(limits.linear, 0, largest_float) && in_range(limits.angular, 0, largest_float),
                 "a speed limit must be finite and not negative");
}

template <class Space>
Status check(BasicMassDef<Space> def) {
  const auto* axes = def.inertia ? rotation_in(*def.inertia) : nullptr;
  return first_failure({
      require(!def.mass || *def.mass == 0 || in_range(*def.mass, 1 / max_effort, max_effort),
              "a mass must be zero, or from 1e-24 to 1e24"),
      require(!def.center || is_within(*def.center, max_offset),
              "a centre of mass must be finite and within 1e7 of its body"),
      require(!def.inertia || is_valid(*def.inertia, max_effort), "a moment of inertia must be from 0 to 1e24"),
      axes != nullptr ? check_rotation(*axes) : Status{},
  });
}

template <class Shape>
Status check_shape(const Shape& shape, BodyKind kind) {
  return first_failure(
      {check(shape), kind == BodyKind::dynamic && !can_be_dynamic(shape) ? shape_cannot_be_dynamic : Status{}});
}

template <class Shape>
Status check_water(const std::optional<Water>& water, bool sensor, const Shape& shape) {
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

template <class Space>
Status check(const BasicBodyDef<Space>& def) {
  return first_failure({check_kind(def.kind, def.outside_rollback), check(BasicPose<Space>{def.position, def.rotation}),
                        check(BasicVelocity<Space>{def.linear_velocity, def.angular_velocity}), check(def.mass),
                        check_gravity_scale(def.gravity_scale), check(def.damping), check(def.speed_limits),
                        check_min_substeps(def.min_substeps)});
}

/// For a body in a file, which may have flown on from where a game can put one.
template <class Space>
Status check_stored(BasicBodyDef<Space> def) {
  const bool is_in_reach = is_within(std::exchange(def.position, {}), 1000 * max_coordinate);
  return first_failure({require(is_in_reach, "a stored position must be finite and within 1e15"), check(def)});
}

inline Status check(const Settings& settings) {
  const auto is_amount = [](float value) { return in_range(value, 0, max_speed); };
  return first_failure({
      require(in_range(settings.substeps, 1, max_substeps), "substeps must be from 1 to 64"),
      require(in_range(settings.velocity_iterations, 1, max_iterations) &&
                  in_range(settings.relax_iterations, 1, max_iterations) &&
                  in_range(settings.joint_iterations, 1, max_iterations),
              "iteration counts must be from 1 to 16"),
      require(is_amount(settings.sleep_time), "sleep_time must be from 0 to 1e9"),
      require(std::ranges::all_of(std::array{settings.sleep_speed, settings.bounce_speed, settings.hit_speed,
                                             settings.max_linear_speed, settings.max_angular_speed},
                                  is_amount),
              "a speed in the settings must be from 0 to 1e9"),
  });
}

template <class Space>
Status check(const BasicWorldDef<Space>& def) {
  const auto supported = [](bool holds, const char* message) {
    return holds ? Status{} : Status{ErrorCode::unsupported, message};
  };
  return first_failure({
      check_gravity(def.gravity),
      check(def.settings),
      require(in_range(def.units_per_meter, 1e-3F, 1e4F), "units_per_meter must be from 0.001 to 10,000"),
      require(in_range(def.threads, 1, max_workers), "threads must be from 1 to 64"),
      check(def.allocator),
      supported(is_supported(def.simd), "this processor or build lacks that instruction set"),
      supported(can_start_threads || def.threads == 1 || def.jobs.run != nullptr,
                "this build cannot start threads: ask for one, or build with -pthread"),
      supported(has_enough_stack(), "the stack is too small for a step: link with -sSTACK_SIZE=256KB or more"),
  });
}

}  // namespace cairn
