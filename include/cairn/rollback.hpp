// What netcode needs of a world.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "cairn/body.hpp"
#include "cairn/characters.hpp"
#include "cairn/events.hpp"
#include "cairn/handles.hpp"

namespace cairn {

/// Names a moment that one world can go back to. A default one names none, and every other world refuses it.
struct Checkpoint {
  std::uint64_t serial = 0;
  std::uint32_t epoch = 0;  ///< Differs between any two worlds of a program, whatever their own epochs are.

  friend bool operator==(const Checkpoint&, const Checkpoint&) = default;
};

/// A time in a world's past: at a live checkpoint, or between two.
struct Moment {
  Checkpoint checkpoint{};            ///< Bodies and colliders exist, and are defined, as they were here.
  std::optional<Checkpoint> later{};  ///< One towards whose poses they have moved.
  float fraction = 0;                 ///< Of the way to that, from 0 to 1.
};

struct BodyRef {
  BodyId body{};
  std::uint64_t user_data = 0;

  friend bool operator==(const BodyRef&, const BodyRef&) = default;
};

/// What a restore did to the bodies. The lists stay valid until the next restore or load.
template <class Space>
struct BasicRestoreReport {
  std::span<const BasicBodyMove<Space>> moved{};  ///< `previous` is the pose before the restore.
  std::span<const BodyRef> returned{};            ///< Removed since the checkpoint, and now back.
  /// Added since the checkpoint, and now gone. Drop these handles: the same ones will be issued again.
  std::span<const BodyRef> removed{};
};

/// The whole moving state of a body, as a server sends it.
template <class Space>
struct BasicBodyState {
  BasicPose<Space> pose{};
  BasicVelocity<Space> velocity{};
  float rest_time = 0;                       ///< s. How long an awake dynamic body has been slow enough to sleep.
  bool asleep = false;                       ///< Only a dynamic body is ever asleep here, and it is then at rest.
  std::optional<BasicPose<Space>> target{};  ///< Where `move_to` is to take a kinematic body in the next step.
  bool arrived = false;                      ///< The last step took it to its target, so the next one stops it.
  /// The rest of a character's state. The pose and the velocity above count in place of those in here.
  std::optional<BasicCharacterState<Space>> character{};

  friend bool operator==(const BasicBodyState&, const BasicBodyState&) = default;
};

/// The first thing in which two worlds differ.
struct Difference {
  const char* field = nullptr;  ///< Such as "linear_velocity"; null if the worlds are the same.
  BodyId body{};                ///< A default handle if the field is the world's own.
  ColliderId collider{};        ///< A default handle unless the field is a collider's or a pair's.
  JointId joint{};              ///< A default handle unless the field is a joint's.
};

using RestoreReport = BasicRestoreReport<Space3>;
using BodyState = BasicBodyState<Space3>;

using RestoreReport2D = BasicRestoreReport<Space2>;
using BodyState2D = BasicBodyState<Space2>;

}  // namespace cairn
