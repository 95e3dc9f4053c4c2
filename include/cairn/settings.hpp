// How a world is set up.
#pragma once

#include <cstdint>

#include "cairn/collider.hpp"
#include "cairn/events.hpp"
#include "cairn/host.hpp"
#include "cairn/space.hpp"

namespace cairn {

/// Speeds here are in metres a second whatever the world's `units_per_meter`.
struct Settings {
  std::uint32_t substeps = 4;             ///< From 1 to 64. More make stacks stiffer, and cost in proportion.
  std::uint32_t velocity_iterations = 1;  ///< Those in each substep that push overlaps apart, from 1 to 16.
  std::uint32_t relax_iterations = 1;     ///< Those in each substep that calm that push and add friction, 1 to 16.
  std::uint32_t joint_iterations = 1;     ///< Those of the joints before each of those, from 1 to 16.
  bool allow_sleep = true;                ///< Whether any body may sleep.
  float sleep_speed = 0.05F;              ///< m/s. A body is slow while no part of it is faster.
  float sleep_time = 0.5F;                ///< s. An island may sleep when all its bodies have been slow this long.
  float bounce_speed = 1;                 ///< m/s. Slower impacts do not bounce.
  float hit_speed = 1;                    ///< m/s. Slower impacts raise no hit event.
  float max_linear_speed = 1e4F;          ///< m/s, of every dynamic body.
  float max_angular_speed = 1e5F;         ///< rad/s, of every dynamic body.

  friend bool operator==(const Settings&, const Settings&) = default;
};

/// The game's verdict on two colliders that have come near and that their filters and pair rules let meet. It runs
/// inside `step`, on the calling thread, in a reproducible order. It may read the world, and every change but
/// `set_contact_surface` is refused.
struct ContactFilter {
  PairRule (*decide)(void* context, const ContactSide& a, const ContactSide& b) = nullptr;
  void* context = nullptr;
};

template <class Space>
struct BasicWorldDef {
  typename Space::Vector gravity = Space::default_gravity;  ///< In the world's units of length, per s².
  Settings settings{};
  /// 100 for a game in centimetres. Every length that a call takes or gives is then in that unit; only
  /// densities and `Settings` stay in metres.
  float units_per_meter = 1;
  /// From 1 to 64, counting the thread that calls `step`.
  std::uint32_t threads = 1;
  Simd simd = Simd::automatic;
  JobSystem jobs{};
  Allocator allocator{};
  /// Worlds of different epochs refuse each other's handles. It has no effect on the simulation or its hash.
  std::uint32_t epoch = 0;
  /// For a game whose Y points down. One-way colliders and water then have their tops at their own -Y, and characters
  /// and default vehicles stand that way up. It leaves gravity as it is given.
  bool y_down = false;
};

using WorldDef = BasicWorldDef<Space3>;
using WorldDef2D = BasicWorldDef<Space2>;

}  // namespace cairn
