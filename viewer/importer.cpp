// Turns a glTF file into a save, in Emscripten's file system.
#include <emscripten.h>

#include <nlohmann/json.hpp>

#include "io/error.hpp"
#include "io/files.hpp"
#include "io/gltf/import.hpp"

namespace {

using namespace cairn;

nlohmann::json convert(const char* path, const char* save_path) {
  io::Warnings warnings;
  const io::ImportedScene scene = io::import_scene(io::read_document(path), warnings);
  World world;
  io::add_scene(world, scene);
  const Bytes save = io::value_of(world.save());
  io::OutputFile file(save_path);
  file.write({reinterpret_cast<const char*>(save.data()), save.size()});
  file.close();
  file.commit();

  nlohmann::json names = nlohmann::json::object();
  for (const io::ImportedBody& body : scene.bodies) names[std::to_string(body.node)] = body.name;
  return {{"names", names}, {"warnings", warnings}};
}

}  // namespace

/// Returns JSON: the `names` of bodies by their user data and any `warnings`, or else an `error`.
extern "C" EMSCRIPTEN_KEEPALIVE const char* import_gltf(const char* path, const char* save_path) {
  static std::string text;
  nlohmann::json report;
  try {
    report = convert(path, save_path);
  } catch (const std::exception& error) {
    report = {{"error", error.what()}};
  }
  text = report.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return text.c_str();
}
