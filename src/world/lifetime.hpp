// Making a world's state, empty or from a save, and destroying it.
#pragma once

#include "base/platform.hpp"
#include "systems/bodies/restore.hpp"
#include "world/state.hpp"

namespace cairn {

template <class Space>
Status check(const BasicWorldDef<Space>& def) {
  const auto supported = [](bool holds, const char* message) {
    return holds ? Status{} : Status{ErrorCode::unsupported, message};
  };
  return first_failure({
      check_gravity(def.gravity),
      check(def.settings),
      check_unit(def.units_per_meter),
      require(in_range(def.threads, 1, max_workers), "threads must be from 1 to 64"),
      check(def.allocator),
      supported(is_supported(def.simd), "this processor or build lacks that instruction set"),
      supported(can_start_threads || def.threads == 1 || def.jobs.run != nullptr,
                "this build cannot start threads: ask for one, or build with -pthread"),
      supported(has_enough_stack(), "the stack is too small for a step: link with -sSTACK_SIZE=256KB or more"),
  });
}

/// A number that no other world of the program has. Each space counts by itself, as it may be in a module of its own.
template <class Space>
std::uint32_t next_world_mark() {
  static std::atomic<std::uint32_t> worlds{0};
  return 2 * worlds.fetch_add(1, std::memory_order_relaxed) + Space::dimensions;
}

template <class Space>
void destroy_state(Core<Space>* core) {
  if (core == nullptr) return;
  if (core->watcher != nullptr) core->watcher->before_destruction();
  const Allocator allocator = core->allocator;
  WorldState<Space>* world = &WorldState<Space>::of(*core);
  std::destroy_at(world);
  release(allocator, world, sizeof(WorldState<Space>));
}

template <class Space>
Result<Core<Space>*> make_state(const BasicWorldDef<Space>& def) {
  const StandardFloats floats;
  if (const Status status = check(def); !status.ok()) return status;
  void* memory = allocate(def.allocator, sizeof(WorldState<Space>));
  if (memory == nullptr) return out_of_memory;
  Core<Space>* core = std::construct_at(static_cast<WorldState<Space>*>(memory), def, next_world_mark<Space>());
  const Status started = core->workers.start(def.threads, def.jobs);
  if (started.ok()) return core;
  destroy_state(core);
  return started;
}

/// Makes a state on `host`'s threads and memory from the chunks that the reader holds next. If there is a `keeper`, the
/// state has the terrain of that, and the file must have none.
template <class Space>
Result<Core<Space>*> load_state(FileReader& file, const BasicWorldDef<Space>& host,
                                const Core<Space>* keeper = nullptr) {
  const Result<Core<Space>*> made = make_state<Space>({.threads = host.threads,
                                                       .simd = host.simd,
                                                       .jobs = host.jobs,
                                                       .allocator = host.allocator,
                                                       .epoch = host.epoch});
  if (!made.ok()) return made;
  WorldState<Space>& world = WorldState<Space>::of(*made.value());
  Array<SignedProxy> terrain(host.allocator);
  if (keeper != nullptr) {
    file.have_memory(copy_terrain(world.template get<Bodies<Space>>(), keeper->template get<Bodies<Space>>(), terrain));
    file.own_terrain = terrain.span();
  }
  world.store.load(file);
  world.each([&](auto& system) -> decltype(system.after_load(file)) {
    if (file.ok()) system.after_load(file);
  });
  file.own_terrain.reset();
  if (file.ok()) return made;
  destroy_state(made.value());
  return file.status();
}

}  // namespace cairn
