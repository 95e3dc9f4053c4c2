// Rays, casts and overlaps over the colliders, and explosions, which find their bodies so. It has no state.
#pragma once

#include "systems/queries/past_views.hpp"

namespace cairn {

template <class Space>
struct Queries {
  static constexpr ChunkId chunk{3, 1};

  explicit Queries(Core<Space>& world) : core(world) {}

  Core<Space>& core;
  Bodies<Space>& bodies = core.template get<Bodies<Space>>();

  PastViews<Space> past{bodies};

  [[nodiscard]] bool begin_step(float /*seconds*/) {
    past.drop();
    return true;
  }
};

template <class Space>
bool play_call(Queries<Space>& queries, std::uint8_t number, FileReader& file);

}  // namespace cairn
