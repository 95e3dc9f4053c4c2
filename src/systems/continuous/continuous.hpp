// Continuous collision after the solver. Before it, the narrow phase has made speculative contacts for each body's
// predicted path. A body that bounced, was struck or spun fast took another, so that one is swept, and a body that sank
// deep into something is put back at the time of impact. It keeps its velocity, and the next step gives it the impact.
#pragma once

#include "systems/contacts/contacts.hpp"

namespace cairn {

struct ClampedBody {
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

  Array<ClampedBody> clamped_with_links{core.allocator};  ///< In this step, the furthest first.

  /// Finds the pairs along the paths that these bodies took, and has those that only report watched, as the older ones
  /// are.
  [[nodiscard]] bool pair_along_paths(std::span<const Index> movers);

  // ---- Phases

  void trim();
  [[nodiscard]] bool clamp_motion();

 private:
  [[nodiscard]] bool cover_path(Index body);
  [[nodiscard]] bool may_have_deviated(Index slot) const;
  void keep_stoppable(Index first_new_pair);

  Array<Index> candidates_{core.allocator};
  Array<std::optional<BasicPose<Space>>> stops_{core.allocator};
};

}  // namespace cairn
