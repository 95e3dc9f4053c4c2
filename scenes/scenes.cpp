#include "scenes/scenes.hpp"

#include <array>

#include "scenes/catalog.hpp"

namespace cairn::scenes {

Status Script::step(World& world, float seconds) const {
  const Status played = before_step ? before_step(world) : Status{};
  return played.ok() ? world.step(seconds) : played;
}

std::span<const Scene> all() {
  static const std::array scenes{demo(),        mixed_pile(),  large_pyramid(),  many_pyramids(),     sleepers_0(),
                                 sleepers_1m(), sleepers_4m(), sleepers_churn(), sleepers_churn_10k()};
  return scenes;
}

const Scene* find(std::string_view name) {
  for (const Scene& scene : all()) {
    if (scene.name == name) return &scene;
  }
  return nullptr;
}

}  // namespace cairn::scenes
