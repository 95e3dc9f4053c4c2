// What the scenes of other engines' benchmarks share. Each has its original's dimensions, materials and settings.
#pragma once

#include <cmath>

#include "scenes/catalog.hpp"
#include "scenes/quality.hpp"
#include "scenes/stage.hpp"

namespace cairn::scenes {

/// Of Box3D and Box2D.
inline constexpr Vec3 round_gravity{0, -10, 0};

/// Jolt gives it to every body.
inline constexpr Damping jolt_damping{0.05F, 0.05F};

/// The others take the geometric mean of two frictions, which is the product of their roots, and the greater of two
/// restitutions. Both colliders of a pair must have such a material.
inline Material peer_material(float friction, float restitution = 0) {
  return {.friction = std::sqrt(friction),
          .restitution = restitution,
          .friction_combine = Combine::multiply,
          .restitution_combine = Combine::maximum};
}

/// How many go along a side of a square that holds `scale` times as many as usual.
inline int side_at(int usual, int scale) { return static_cast<int>(std::lround(usual * std::sqrt(scale))); }

/// Makes a scene a benchmark that can be built at any scale.
template <auto Build, class Space>
BasicScene<Space> scalable(BasicScene<Space> scene) {
  scene.benchmark = true;
  scene.build = [](BasicWorld<Space>& world) { return Build(world, 1); };
  scene.build_scaled = Build;
  return scene;
}

}  // namespace cairn::scenes
