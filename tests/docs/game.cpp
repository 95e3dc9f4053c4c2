#include "game.hpp"

#if __has_include(<entt/entt.hpp>)
#include "entity_game.hpp"
#endif

namespace manual {

Game::Game() {
  collider = world.add_collider(world.add_body({.kind = cairn::BodyKind::fixed}).value(), {.shape = ground}).value();
  body = crate = door = cart = world.add_body({.position = {0, 0.5, 0}}, {.shape = cairn::Box{}}).value();
  player = world.add_character({0, 0, 9}).value();
  animated.resize(cairn::humanoid().size());
  drawn.resize(animated.size());
  checkpoint = world.checkpoint().value();
  must_succeed = world.start_recording();
  must_succeed = world.step(1.0F / 60);
  prefab_bytes = world.save_body(crate).value();
  recording_bytes = world.recording().value();
  packet = world.changes_of({}, std::nullopt).value();
  received_bytes = world.save().value();
}

}  // namespace manual
