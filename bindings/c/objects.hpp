// What the opaque pointers of the C API lead to. Calls go to each one's `target`.
#pragma once

#include "bindings/c/conversion.hpp"
#include "world/callbacks.hpp"

namespace cairn::c {

/// It owns its world, or stands for that of a simulation or a replay.
template <class Space>
struct WorldObject {
  BasicWorld<Space>* target = nullptr;
  std::optional<BasicWorld<Space>> own;
  CairnContactFilter filter{};
  // The lists of the last result of each call that lends some, if they had to be converted.
  Lists restored;
  Lists added;
  Lists applied;
};

template <class Space>
struct DriverObject {
  BasicDriver<Space>* target = nullptr;
  std::optional<BasicDriver<Space>> own;
  int frames = 0;  ///< That are under way.
};

template <class Space>
struct SimulationObject {
  BasicSimulation<Space> own;
  BasicSimulation<Space>* target = &own;
  WorldObject<Space> world;
  DriverObject<Space> driver;
};

template <class Space>
struct ReplayObject {
  BasicReplay<Space>* target = nullptr;
  Array<std::byte> recording{heap};
  std::optional<BasicReplay<Space>> own;
  WorldObject<Space> world;
};

template <class Space>
struct PrefabObject {
  BasicPrefab<Space> own;
  BasicPrefab<Space>* target = &own;
};

/// `build(object)` returns a status.
template <class Object, class Build>
Result<Object*> create(Build build) {
  std::unique_ptr<Object> object(new (std::nothrow) Object);
  const Status status = object != nullptr ? build(*object) : reported(out_of_memory);
  if (!status.ok()) return status;
  return object.release();
}

template <class Space>
bool is_in_use(WorldObject<Space>& world) {
  return world.target != nullptr && is_in_callback(*world.target);
}
template <class Space>
bool is_in_use(DriverObject<Space>& driver) {
  return driver.frames > 0;
}
template <class Space>
bool is_in_use(SimulationObject<Space>& simulation) {
  return is_in_use(simulation.driver) || is_in_use(simulation.world);
}

template <class Object>
Status discard(Object& object) {
  if constexpr (requires { object.own.has_value(); }) {
    if (!object.own)
      return reported(invalid("this belongs to a simulation or a replay, and goes with that"), "destroy");
  }
  if constexpr (requires { is_in_use(object); }) {
    if (is_in_use(object))
      return reported(Status{ErrorCode::world_locked, "nothing can be destroyed from one of its own callbacks"},
                      "destroy");
  }
  delete &object;
  return {};
}

}  // namespace cairn::c
