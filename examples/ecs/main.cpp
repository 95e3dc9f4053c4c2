// A cart made of entities slides through a row of coins and collects them. See docs/ecs.md.
#include <cairn/entt.hpp>

#include "../must.hpp"

namespace {

struct Coin {};

struct Purse {
  void collect(const cairn::ContactEvent& event) {
    const entt::entity other = cairn::ecs::entity_of(event.b.body_user_data);
    if (event.kind != cairn::ContactEventKind::begin || !registry->all_of<Coin>(other)) return;
    registry->destroy(other);
    ++coins;
  }

  entt::registry* registry;
  int coins = 0;
};

entt::entity spawn(entt::registry& registry, const auto&... components) {
  const entt::entity entity = registry.create();
  (registry.emplace<std::remove_cvref_t<decltype(components)>>(entity, components), ...);
  return entity;
}

int play() {
  using cairn::BodyDef;
  using cairn::ColliderDef;
  entt::registry registry;
  cairn::World world;
  cairn::Driver driver(world);
  cairn::ecs::Bridge bridge(registry, world);

  const cairn::Material ice{.friction = 0};
  spawn(registry, BodyDef{.kind = cairn::BodyKind::fixed}, ColliderDef{.shape = cairn::Plane{}, .material = ice});
  const entt::entity cart = spawn(registry, BodyDef{.position = {0, 0.5, 0}, .linear_velocity = {4, 0, 0}},
                                  ColliderDef{.shape = cairn::Box{{1, 0.5F, 1}}, .material = ice});
  // Only the mast reaches the coins. It has no body, so its collider is the cart's.
  spawn(registry, cairn::ecs::Parent{cart}, cairn::Transform{{0, 1.5F, 0}},
        ColliderDef{.shape = cairn::Capsule{1, 0.1F}, .material = ice});
  for (int i = 1; i <= 5; ++i) {
    const entt::entity coin = spawn(registry, BodyDef{.kind = cairn::BodyKind::fixed, .position = {2.0 * i, 2.5, 0}},
                                    ColliderDef{.shape = cairn::Sphere{0.3F}, .sensor = true});
    registry.emplace<Coin>(coin);
  }
  must(bridge.sync());

  Purse purse{&registry};
  bridge.on_contact(cart).connect<&Purse::collect>(purse);
  for (int frame = 0; frame < 90; ++frame) {
    must(bridge.step(driver, 1.0 / 30));
    driver.events().clear();
  }

  const double x = registry.get<cairn::Pose>(cart).position.x;
  std::printf("%d coins in %.1f m\n", purse.coins, x);
  return purse.coins == 5 && x > 11.9 && world.body_count() == 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace

int main() { return play(); }
