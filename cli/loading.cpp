#include "cli/loading.hpp"

#include "cli/terminal.hpp"
#include "io/gltf/drawing.hpp"
#include "io/gltf/import.hpp"

namespace cairn::cli {
namespace {

void enrol(Cast& cast, BodyId body, Index node, std::string name) {
  cast.bodies.push_back(body);
  cast.nodes.push_back(node);
  cast.names.push_back(std::move(name));
}

void build(LoadedScene& loaded, const scenes::Scene& scene) {
  loaded.script = io::value_of(scene.build(loaded.world));
  loaded.steps = scene.steps;
  const std::vector<BodyId> bodies = bodies_of(loaded.world);
  for (Index node = 0; node < bodies.size(); ++node) {
    if (io::value_of(loaded.world.body_def(bodies[node])).kind == BodyKind::fixed) continue;
    enrol(loaded.cast, bodies[node], node, io::drawn_name(node));
  }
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

const scenes::Scene& built_in_scene(const std::string& name) {
  if (const scenes::Scene* scene = scenes::find(name)) return *scene;
  std::string names;
  for (const scenes::Scene& scene : scenes::all()) names += (names.empty() ? "" : ", ") + std::string(scene.name);
  throw UsageError(name + ": there is no such scene; the built-in ones are " + names);
}

LoadedScene load_scene(const std::string& name, const HostOptions& host, std::optional<Vec3> gravity) {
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
