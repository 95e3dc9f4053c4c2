// What every system of a world may see: its memory, threads and settings, the store, and the way to the other systems.
#pragma once

#include <array>
#include <atomic>
#include <optional>

#include "base/workers.hpp"
#include "cairn/world.hpp"
#include "pipeline/own_surface.hpp"
#include "pipeline/watcher.hpp"
#include "solver/common/records.hpp"
#include "store/hot.hpp"
#include "store/store.hpp"
#include "store/streams.hpp"

namespace cairn {

template <class Space>
struct Globals {
  typename Space::Vector gravity{};
  Settings settings;
  std::uint64_t step_count = 0;
  float last_seconds = 0;
  float typical_seconds = 0;  ///< The length of a step, smoothed while that varies.

  /// Stiffness follows this. If it followed each step's own length, what rests on soft contacts would rise and sink.
  [[nodiscard]] float typical_with(float seconds) const {
    if (seconds == last_seconds || !(typical_seconds > 0)) return seconds;
    return typical_seconds + 0.005F * (clamp(seconds, 0.0F, 2 * typical_seconds) - typical_seconds);
  }
};

struct Recording {
  static constexpr std::uint8_t gave_surface = 255;
  using SurfaceBytes = std::array<std::uint8_t, sizeof(OwnSurface)>;

  explicit Recording(const Allocator& memory) : file(memory), verdicts(memory) {}

  FileWriter file;
  Index step_count = 0;
  /// Of the step in hand. One that gave a surface comes after `gave_surface` and the bytes of that.
  Array<std::uint8_t> verdicts;
  std::uint64_t first_serial = 0;  ///< Older checkpoints are unknown to a replay.
};

/// Systems are numbered from 1, below this.
inline constexpr std::size_t system_limit = 20;

template <class Space>
struct detail::WorldCore {
  /// `mark` is a number that no other world of the program has.
  WorldCore(const BasicWorldDef<Space>& def, std::uint32_t mark)
      : host(def),
        allocator(def.allocator),
        epoch(def.epoch),
        tolerances(def.units_per_meter, def.y_down),
        store(allocator, mark) {
    globals.gravity = def.gravity;
    globals.settings = def.settings;
  }

  /// For the parts of the engine, and of its tests, that hold a world. Null if it could not be made.
  static WorldCore* of(const BasicWorld<Space>& world) { return world.core_; }
  static WorldCore*& slot_in(BasicWorld<Space>& world) { return world.core_; }
  static BasicWorld<Space> no_world(Status why) { return BasicWorld<Space>(std::in_place, why); }

  /// While the world is being made, only the systems earlier in its list are there.
  template <class System>
  [[nodiscard]] System& get() const {
    CAIRN_ASSERT(systems[System::chunk.system] != nullptr);
    return *static_cast<System*>(systems[System::chunk.system]);
  }

  /// Whether the game's code may be running in the midst of the world's.
  [[nodiscard]] bool is_in_callback() const { return locked || open_predicates > 0; }

  const BasicWorldDef<Space> host;  ///< As it was given, for the world that a load puts in place of this one.
  const Allocator allocator;
  const std::uint32_t epoch;
  Tolerances tolerances;
  std::array<void*, system_limit> systems{};
  Store store;
  HotValue<Globals<Space>> globals{allocator};

  ContactFilter contact_filter;
  OwnSurface filtered_surface;  ///< What that has given the pair in hand.
  Watcher<Space>* watcher = nullptr;
  std::optional<Recording> recording;
  StepProfile profile;
  bool rewinds_terrain = false;  ///< The restore in hand takes back the bodies outside rollback too.
  bool locked = false;           ///< The contact filter is running.
  /// Some tidying was put off for want of memory, and the next step is to say so.
  bool ran_out_of_memory = false;
  mutable std::atomic<Index> open_predicates{0};  ///< Queries that may call the game in the midst of a search.
  std::atomic<bool> workers_are_lent{false};      ///< To a batch of queries.
  Workers workers{allocator};
};

template <class Space>
using Core = detail::WorldCore<Space>;

}  // namespace cairn
