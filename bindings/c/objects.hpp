// What the opaque pointers of the C API lead to. Calls go to each one's `target`.
#pragma once

#include "bindings/c/conversion.hpp"

namespace cairn::c {

/// It owns its world, or stands for that of a simulation or a replay.
template <class Space>
struct WorldObject {
  BasicWorld<Space>* target = nullptr;
  std::optional<BasicWorld<Space>> own;
  CairnContactFilter filter{};
};

template <class Space>
struct DriverObject {
  BasicDriver<Space>* target = nullptr;
  std::optional<BasicDriver<Space>> own;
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
  const Status status = object != nullptr ? build(*object) : out_of_memory;
  if (!status.ok()) return status;
  return object.release();
}

template <class Object>
Status discard(Object& object) {
  if constexpr (requires { object.own.has_value(); }) {
    if (!object.own) return invalid("this belongs to a simulation or a replay, and goes with that");
  }
  delete &object;
  return {};
}

}  // namespace cairn::c
