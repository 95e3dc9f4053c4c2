#include "cli/loading.hpp"

#include <algorithm>

#include "cli/saved_file.hpp"
#include "cli/terminal.hpp"
#include "io/files.hpp"
#include "io/gltf/drawing.hpp"
#include "io/gltf/import.hpp"

namespace cairn::cli {
namespace {

void enrol(Cast& cast, BodyId body, Index node, std::string name) {
  cast.bodies.push_back(body);
  cast.nodes.push_back(node);
  cast.names.push_back(std::move(name));
}

Cast cast_by_index(const World& world) {
  Cast cast;
  const std::vector<BodyId> bodies = bodies_of(world);
  for (Index place = 0; place < bodies.size(); ++place) {
    if (io::value_of(world.body_def(bodies[place])).kind == BodyKind::fixed) continue;
    enrol(cast, bodies[place], place, io::drawn_name(place));
    cast.places.push_back(place);
  }
  return cast;
}

void build(LoadedScene& loaded, const scenes::Scene& scene) {
  loaded.script = io::value_of(scene.build(loaded.world));
  loaded.steps = scene.steps;
  loaded.cast = cast_by_index(loaded.world);
}

/// Bodies from a glTF file have their nodes as user data, which therefore rises from each to the next.
bool has_nodes_as_user_data(const World& world) {
  std::uint64_t least = 0;
  for (const BodyId body : bodies_of(world)) {
    const std::uint64_t node = io::value_of(world.user_data(body));
    if (node < least || node >= none) return false;
    least = node + 1;
  }
  return true;
}

LoadedScene resume(const std::string& name, const HostOptions& host, std::optional<Vec3> gravity) {
  const WorldDef def = host.applied_to({});
  LoadedScene loaded;
  loaded.name = name;
  loaded.is_resumed = true;
  loaded.world = SavedFile(name).load(def);
  if (gravity && *gravity != loaded.world.gravity()) io::require(loaded.world.set_gravity(*gravity));
  Cast& cast = loaded.cast = cast_by_index(loaded.world);
  if (!has_nodes_as_user_data(loaded.world)) return loaded;
  for (std::size_t i = 0; i < cast.bodies.size(); ++i) {
    cast.nodes[i] = static_cast<Index>(io::value_of(loaded.world.user_data(cast.bodies[i])));
    cast.names[i].clear();
  }
  return loaded;
}

void read(LoadedScene& loaded) {
  loaded.document = io::read_document(loaded.name);
  io::Warnings warnings;
  for (const io::ImportedBody& imported : io::import_bodies(*loaded.document, warnings)) {
    const BodyId body = io::add_body(loaded.world, imported);
    if (imported.body.kind != BodyKind::fixed) enrol(loaded.cast, body, imported.node, imported.name);
  }
  loaded.warn_of(warnings);
}

}  // namespace

void LoadedScene::warn_of(const io::Warnings& warnings) const {
  for (const std::string& warning : warnings) warn(name + ": " + warning);
}

void LoadedScene::follow_replacements() {
  if (!script.before_step) return;
  if (!std::ranges::all_of(cast.bodies, [&](BodyId body) { return world.contains(body); })) cast = cast_by_index(world);
}

bool names_a_save(const std::string& path) { return io::extension_of(path) == ".cairn"; }

const scenes::Scene& built_in_scene(const std::string& name) {
  if (const scenes::Scene* scene = scenes::find(name)) return *scene;
  std::string names;
  for (const scenes::Scene& scene : scenes::all()) names += (names.empty() ? "" : ", ") + std::string(scene.name);
  throw UsageError(name + ": there is no such scene; the built-in ones are " + names);
}

LoadedScene load_scene(const std::string& name, const HostOptions& host, std::optional<Vec3> gravity) {
  if (names_a_save(name)) return resume(name, host, gravity);
  const bool is_file =
      scenes::find(name) == nullptr && (std::filesystem::path(name).has_extension() || std::filesystem::exists(name));
  const scenes::Scene* scene = is_file ? nullptr : &built_in_scene(name);
  WorldDef def = host.applied_to(is_file ? WorldDef{} : scene->world);
  def.gravity = gravity.value_or(def.gravity);

  LoadedScene loaded;
  loaded.name = name;
  loaded.world = World(def);
  io::require(loaded.world.status());
  io::within(name, [&] { is_file ? read(loaded) : build(loaded, *scene); });
  return loaded;
}

double timed_step(World& world, const scenes::Script& script, float seconds) {
  Status status;
  const double taken = milliseconds_of([&] { status = script.step(world, seconds); });
  if (!status.ok()) throw io::Error("step " + std::to_string(world.step_count() + 1) + ": " + status.message());
  return taken;
}

std::vector<BodyId> bodies_of(const World& world) {
  std::vector<BodyId> bodies(world.body_count());
  world.bodies(bodies);
  return bodies;
}

}  // namespace cairn::cli
