// The one way into a world. It refuses a world that failed or is locked and any stale handle, and sets the
// floating-point mode.
#pragma once

#include "base/platform.hpp"
#include "world/api/checks.hpp"

namespace cairn {

template <class Space, class Argument>
Status check_handle(const WorldState<Space>& world, const Argument& argument) {
  if constexpr (std::is_same_v<Argument, BodyId>) {
    return world.contains(argument) ? Status{} : stale_body;
  } else if constexpr (std::is_same_v<Argument, ColliderId>) {
    return world.contains(argument) ? Status{} : stale_collider;
  } else {
    return {};
  }
}

/// Makes a call that changes the world.
template <auto Call, class Space, class... Arguments>
auto change(WorldState<Space>* world, Status status, const Arguments&... arguments)
    -> decltype(Call(*world, arguments...)) {
  if (world == nullptr) return status;
  if (world->locked) return Status{ErrorCode::world_locked, "the world cannot be changed from its contact filter"};
  status = first_failure({check_handle(*world, arguments)...});
  if (!status.ok()) return status;
  const StandardFloats floats;
  return Call(*world, arguments...);
}

/// Reads a `Value` about a body or a collider.
template <class Value, class Space, class Id, class Read>
Result<Value> read(const WorldState<Space>* world, Status status, Id id, Read reading) {
  if (world != nullptr) status = check_handle(*world, id);
  if (!status.ok()) return status;
  const StandardFloats floats;
  return reading(*world, id.index);
}

}  // namespace cairn
