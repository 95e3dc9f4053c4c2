// A world made from a built-in scene or from a file, so that commands need not know which.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/host.hpp"
#include "io/gltf/document.hpp"
#include "scenes/scenes.hpp"

namespace cairn::cli {

/// The bodies that are reported: those that are not fixed, in node order.
struct Cast {
  std::vector<BodyId> bodies;
  std::vector<Index> nodes;
  std::vector<std::string> names;
  std::vector<Index> places;  ///< Among all the bodies, by index. Empty for a glTF file.
};

struct LoadedScene {
  std::string name;
  World world;
  scenes::Script script;
  std::uint32_t steps = 600;  ///< Unless the user says otherwise.
  Cast cast;
  std::optional<io::Document> document;  ///< Only for a glTF file.
  bool is_resumed = false;

  void warn_of(const io::Warnings& warnings) const;
  /// Brings the cast up to date with a script that puts new bodies in the places of old ones.
  void follow_replacements();
};

/// Refuses a name that is none, listing those that there are.
[[nodiscard]] const scenes::Scene& built_in_scene(const std::string& name);

[[nodiscard]] bool names_a_save(const std::string& path);

/// A built-in scene if there is one of that name, and otherwise a save or a glTF file.
[[nodiscard]] LoadedScene load_scene(const std::string& name, const HostOptions& host, std::optional<Vec3> gravity);

/// Takes a step, and returns how many milliseconds that took.
double timed_step(World& world, const scenes::Script& script, float seconds);

[[nodiscard]] std::vector<BodyId> bodies_of(const World& world);

}  // namespace cairn::cli
