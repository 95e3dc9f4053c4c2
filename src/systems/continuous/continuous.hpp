// Impacts in their true order, after the solver. That has met each body's impacts along its predicted path, but for
// those of free bodies that bounce, which were postponed. Those bodies, and any that left their predicted paths, are
// swept. The earliest impact is solved by itself, its bodies are swept again from there, and so on to the end of the
// step.
//
// Where one of the two is not free, the body that was swept is held against the other instead. It keeps its velocity,
// and the next step gives it the impact.
#pragma once

#include "systems/continuous/impact.hpp"
#include "systems/continuous/impact_search.hpp"

namespace cairn {

struct HeldBody {
  Index body;
  float distance;  ///< By which it was put back.
};

template <class Space>
struct Continuous {
  static constexpr ChunkId chunk{5, 1};

  explicit Continuous(Core<Space>& world) : core(world) {}

  Core<Space>& core;
  Pipeline<Space>& pipeline = core.template get<Pipeline<Space>>();
  Bodies<Space>& bodies = core.template get<Bodies<Space>>();
  Contacts<Space>& contacts = core.template get<Contacts<Space>>();

  Array<HeldBody> held_with_links{core.allocator};  ///< In this step, the furthest first.

  /// Finds the pairs along the last legs of these bodies, and has those that only report watched, as the older ones
  /// are.
  [[nodiscard]] bool pair_along_paths(std::span<const Index> movers);

  // ---- Phases

  void trim();
  [[nodiscard]] bool end_collision();
  [[nodiscard]] bool follow_impacts(float seconds);

 private:
  [[nodiscard]] bool cover_path(Index body);
  [[nodiscard]] bool pair_from(Index first_new_pair);
  [[nodiscard]] bool follow(Index body, float seconds);
  void note_immovable(const LonePair& pair, float seconds);
  [[nodiscard]] bool choose_swept(float seconds);
  [[nodiscard]] bool sweep_all(float seconds);
  [[nodiscard]] bool sweep(Index body, float seconds);
  [[nodiscard]] bool meet(const Encounter& encounter, float seconds);
  [[nodiscard]] bool wake(Index body);
  [[nodiscard]] bool hold(Index body, Index obstacle, float time, float seconds);
  [[nodiscard]] bool keep_sides();

  Array<Index> postponed_{core.allocator};
  Array<Index> swept_{core.allocator};
  Array<Encounter> encounters_{core.allocator};  ///< A heap, with the earliest on top.
  ImpactGroup<Space> group_{core.allocator};
};

}  // namespace cairn
