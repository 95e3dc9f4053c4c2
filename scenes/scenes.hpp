// The named scenes that tests, benchmarks and the command line share. They use only the public API, and give the same
// bits on every platform. A collider's user data is its colour, as sRGB 0xRRGGBB.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "cairn/world.hpp"

namespace cairn::scenes {

/// s. Step counts and quality figures assume it.
inline constexpr float step_seconds = 1.0F / 60;

/// What a scene does once it is built. It holds handles, so it serves only the world that it was built in.
struct Script {
  /// Plays the game's part, if there is one. After a restore it plays the same part again.
  std::function<Status(World&)> before_step{};
  /// The figure that `Scene::quality_name` names. Lower is better.
  std::function<double(const World&)> quality{};

  /// Runs `before_step`, and then the step.
  Status step(World& world, float seconds = step_seconds) const;
};

struct Scene {
  std::string_view name;
  std::string_view description;
  std::uint32_t steps = 0;
  std::uint32_t warm_up_steps = 1;  ///< How many of them are not timed. The first finds every pair at once.
  bool benchmark = false;           ///< Whether it is timed when no scene is named.
  std::string_view quality_name;
  /// Gravity and settings. Threads and the instruction set are the caller's to add.
  WorldDef world{};
  /// Fills an empty world.
  Result<Script> (*build)(World&) = nullptr;
  /// Adds a patch of sleeping props. A scene that has one is timed with rollback and streaming too.
  Result<std::vector<BodyId>> (*stream_in)(World&) = nullptr;
};

[[nodiscard]] std::span<const Scene> all();
/// Null if there is none of that name.
[[nodiscard]] const Scene* find(std::string_view name);

}  // namespace cairn::scenes
