// The built-in scenes, for the playground. It plays one at a time.
#include "scenes/scenes.hpp"

#include <emscripten.h>

#include <string>

#include "bindings/c/objects.hpp"

namespace {

using namespace cairn;

std::variant<scenes::Script, scenes::Script2D> script;

template <class Space>
BasicWorld<Space>& world_at(void* address) {
  return *static_cast<c::WorldObject<Space>*>(address)->target;
}

template <class Space>
Status build(const scenes::BasicScene<Space>& scene, void* address) {
  BasicWorld<Space>& world = world_at<Space>(address);
  for (const Status& status : {world.set_gravity(scene.world.gravity), world.set_settings(scene.world.settings)}) {
    if (!status.ok()) return status;
  }
  const Result<scenes::BasicScript<Space>> built = scene.build(world);
  script = built.value();
  return Status(built);
}

template <class Space>
Status play(const scenes::BasicScript<Space>& known, void* address) {
  return known.before_step ? known.before_step(world_at<Space>(address)) : Status{};
}

}  // namespace

extern "C" {

/// A line for each scene, with tabs between its name, its dimensions and its description.
EMSCRIPTEN_KEEPALIVE const char* list_scenes() {
  static std::string text;
  text.clear();
  for (const scenes::AnyScene& scene : scenes::all()) {
    text.append(scenes::name_of(scene)).append(std::holds_alternative<scenes::Scene>(scene) ? "\t3\t" : "\t2\t");
    text.append(std::visit([](const auto& known) { return known.description; }, scene)).append("\n");
  }
  return text.c_str();
}

// These return a message, which is empty on success.

EMSCRIPTEN_KEEPALIVE const char* build_scene(std::size_t place, void* world) {
  return std::visit([&](const auto& scene) { return build(scene, world); }, scenes::all()[place]).message();
}

EMSCRIPTEN_KEEPALIVE const char* play_script(void* world) {
  return std::visit([&](const auto& known) { return play(known, world); }, script).message();
}
}
