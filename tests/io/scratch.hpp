// A folder that lasts for one test, and the small glTF files that tests write into it.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>
#include <set>
#include <string>

#include "io/files.hpp"

namespace cairn::io {

class Scratch {
 public:
  Scratch() { std::filesystem::create_directories(folder_); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  [[nodiscard]] std::string path(const std::string& name) const { return (folder_ / name).string(); }
  [[nodiscard]] std::string read(const std::string& name) const { return read_file(path(name)); }
  void write(const std::string& name, std::string_view bytes) const {
    std::ofstream(path(name), std::ios::binary) << bytes;
  }

  [[nodiscard]] std::set<std::string> names() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder_))
      names.insert(entry.path().filename().string());
    return names;
  }

 private:
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / ("cairn-test-" + std::to_string(std::random_device{}()));
};

/// A whole file from its other members, which may be just `"nodes": [...]`. For brevity, a node's `motion`, `collider`,
/// `trigger` and `joint`, and the file's `shapes`, `physicsMaterials`, `collisionFilters` and `physicsJoints`, stand
/// outside their extensions. Unless others are given, shape 0 is a 1 m cube and shape 1 is a ball 1 m across.
inline nlohmann::json gltf(const std::string& members) {
  using nlohmann::json;
  json file = json::parse("{" + members + "}");
  file.emplace("asset", json{{"version", "2.0"}});
  file.emplace("shapes", json::parse(R"([{"type": "box"}, {"type": "sphere"}])"));
  const auto move_into = [](json& owner, const char* extension, std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
      if (!owner.contains(key)) continue;
      owner["extensions"][extension][key] = owner[key];
      owner.erase(key);
    }
  };
  move_into(file, "KHR_implicit_shapes", {"shapes"});
  move_into(file, "KHR_physics_rigid_bodies", {"physicsMaterials", "collisionFilters", "physicsJoints"});
  for (json& node : file["nodes"])
    move_into(node, "KHR_physics_rigid_bodies", {"motion", "collider", "trigger", "joint"});
  return file;
}

inline testing::AssertionResult mentions(const std::string& text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    if (text.find(part) == std::string::npos)
      return testing::AssertionFailure() << "no \"" << part << "\" in: " << text;
  }
  return testing::AssertionSuccess();
}

}  // namespace cairn::io
