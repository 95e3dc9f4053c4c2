// A registry, a world and the bridge between them, with short ways to fill and read them.
#pragma once

#include <vector>

#include "cairn/entt.hpp"
#include "support/checks.hpp"
#include "support/spaces.hpp"

namespace cairn::test {

template <class Space>
struct EntityScene {
  using Body = BasicBodyDef<Space>;
  using Collider = BasicColliderDef<Space>;
  using Joint = ecs::BasicJoint<Space>;
  using Pose = BasicPose<Space>;
  using Transform = BasicTransform<Space>;

  static constexpr float dt = 1.0F / 60;

  /// 1 m across, and 1 kg.
  static Collider cube() { return {.shape = box<Space>({0.5F, 0.5F, 0.5F}), .density = 1}; }

  template <class... Components>
  entt::entity spawn(const Components&... components) {
    const entt::entity entity = registry.create();
    (registry.emplace<Components>(entity, components), ...);
    return entity;
  }
  /// Its top is at zero.
  entt::entity add_floor() {
    return spawn(Body{.kind = BodyKind::fixed, .position = {0, -1}}, Collider{.shape = box<Space>({50, 1, 50})});
  }

  void run(int steps = 1) {
    for (int i = 0; i < steps; ++i) must(bridge.step(dt));
  }

  [[nodiscard]] Position shown(entt::entity entity) const { return lift(registry.get<Pose>(entity).position); }
  [[nodiscard]] Position simulated(entt::entity entity) const {
    return lift(must(world.pose(bridge.body(entity))).position);
  }
  [[nodiscard]] Status error(entt::entity entity) const {
    const auto* found = registry.try_get<ecs::Error>(entity);
    return found != nullptr ? found->status : Status{};
  }

  entt::registry registry;
  BasicWorld<Space> world;
  ecs::BasicBridge<Space> bridge{registry, world};
};

}  // namespace cairn::test
