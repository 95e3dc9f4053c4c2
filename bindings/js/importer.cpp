// Turns a glTF file into a save, in Emscripten's file system.
#include <emscripten.h>

#include <nlohmann/json.hpp>

#include "io/codecs/draco.hpp"
#include "io/codecs/meshopt.hpp"
#include "io/document/hierarchy.hpp"
#include "io/document/unread.hpp"
#include "io/error.hpp"
#include "io/files.hpp"
#include "io/gltf/import.hpp"
#include "io/gltf/mistakes.hpp"
#include "io/gltf/plain_meshes.hpp"

namespace cairn::io {

DracoMesh decode_draco(std::string_view /*bytes*/, const std::vector<DracoAttribute>& /*wanted*/,
                       std::uint64_t /*most_triangles*/, Budget& /*budget*/) {
  throw Error("is compressed with Draco, which cannot be read on the web. `cairn run` can");
}

std::string decode_meshopt(std::string_view /*bytes*/, const Field& format) {
  format.fail("is compressed with meshopt, which cannot be read on the web. `cairn run` can");
}

}  // namespace cairn::io

namespace {

using namespace cairn;

io::KinematicAnimations kinematic_animations;

nlohmann::json convert(const char* path, const char* save_path, bool is_whole_scene) {
  io::Warnings warnings;
  io::Document document = io::read_document(path);
  const bool is_plain = is_whole_scene && !io::has_physics(document);
  if (is_plain) {
    io::warn_of_other_physics(document.root(), warnings);
    warnings.emplace_back("The file has no physics, so its meshes are shown as fixed bodies.");
    io::add_physics_to_meshes(document, BodyKind::fixed, warnings);
  }
  const io::ImportedScene scene = io::import_scene(document, warnings);
  kinematic_animations = scene.kinematic_animations;
  World world;
  const std::map<Index, BodyId> bodies = io::add_scene(world, scene);
  const Bytes save = io::value_of(world.save());
  io::OutputFile file(save_path);
  file.write({reinterpret_cast<const char*>(save.data()), save.size()});
  file.close();
  file.commit();
  if (is_whole_scene && !is_plain) io::warn_of_likely_mistakes(scene, world, bodies, warnings);

  nlohmann::json names = nlohmann::json::object();
  nlohmann::json stretches = nlohmann::json::object();
  const io::Hierarchy hierarchy = io::read_hierarchy(document.root());
  for (const io::ImportedBody& body : scene.bodies) {
    const auto& [x, y, z] = hierarchy.nodes[body.node].world.stretch;
    names[std::to_string(body.node)] = body.name;
    stretches[std::to_string(body.node)] = {x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z};
  }
  return {{"names", names},
          {"stretches", stretches},
          {"warnings", warnings},
          {"isAnimated", kinematic_animations.size() > 0}};
}

}  // namespace

/// Returns JSON: any `warnings`, and by the user data of bodies their `names` and the `stretches` of their nodes, in
/// columns. Or else it has an `error`. A whole scene, to which no game adds anything, is checked as by `cairn info`,
/// and its meshes are fixed bodies if it has no physics.
extern "C" EMSCRIPTEN_KEEPALIVE const char* import_gltf(const char* path, const char* save_path, bool is_whole_scene) {
  static std::string text;
  nlohmann::json report;
  try {
    report = convert(path, save_path, is_whole_scene);
  } catch (const std::exception& error) {
    report = {{"error", error.what()}};
  }
  text = report.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return text.c_str();
}

/// Returns JSON: for each body that the file's animations move in a step, its node, whether it leaps, and its pose.
extern "C" EMSCRIPTEN_KEEPALIVE const char* targets_between(double from, double to) {
  static std::string text;
  nlohmann::json targets = nlohmann::json::array();
  for (const auto& [node, pose, leaps] : kinematic_animations.targets(from, to)) {
    const auto& [p, q] = pose;
    targets.push_back({{"node", node},
                       {"leaps", leaps},
                       {"position", {{"x", p.x}, {"y", p.y}, {"z", p.z}}},
                       {"rotation", {{"x", q.x}, {"y", q.y}, {"z", q.z}, {"w", q.w}}}});
  }
  text = targets.dump();
  return text.c_str();
}
