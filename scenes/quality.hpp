// The figures that stand beside a time, so that speed is never bought with a worse simulation.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "scenes/embedding.hpp"
#include "scenes/scenes.hpp"

namespace cairn::scenes {

/// A body, and where it ought to stay.
struct Landmark {
  BodyId body{};
  Position home{};
};

/// m. How far from home the farthest of them is.
template <class Space>
[[nodiscard]] double largest_drift(const BasicWorld<Space>& world, std::span<const Landmark> landmarks) {
  double largest = 0;
  for (const auto& [body, home] : landmarks) {
    const Position now = lift(world.pose(body).value().position);
    const Position drift{now.x - home.x, now.y - home.y, now.z - home.z};
    largest = std::max(largest, std::sqrt(drift.x * drift.x + drift.y * drift.y + drift.z * drift.z));
  }
  return largest;
}

/// m. The deepest overlap at any contact point of these bodies. Those that are gone have none.
template <class Space>
[[nodiscard]] double deepest_penetration_of(const BasicWorld<Space>& world, std::span<const BodyId> bodies) {
  float deepest = 0;
  std::vector<BasicContactPoint<Space>> points;
  for (const BodyId body : bodies) {
    points.resize(world.contacts(body, {}).value_or(0));
    world.contacts(body, points);
    for (const BasicContactPoint<Space>& point : points) deepest = std::max(deepest, -point.separation);
  }
  return deepest;
}

/// m. The deepest overlap at any contact point.
template <class Space>
[[nodiscard]] double deepest_penetration(const BasicWorld<Space>& world) {
  return deepest_penetration_of(world, bodies_of(world));
}

/// The bodies that have fallen through the ground or off it: those well below it, and falling freely. Without
/// gravity there are none.
template <class Space>
[[nodiscard]] std::size_t count_lost(const BasicWorld<Space>& world) {
  if (world.gravity() == typename Space::Vector{}) return 0;
  return std::ranges::count_if(bodies_of(world), [&](BodyId body) {
    return world.pose(body).value().position.y < -10 && world.velocity(body).value().linear.y < -10 &&
           world.joints(body, {}).value() == 0;
  });
}

/// m. The furthest that any joint is from one of its linear locks.
template <class Space>
[[nodiscard]] double widest_joint_gap(const BasicWorld<Space>& world) {
  std::vector<JointId> joints(world.joint_count());
  world.joints(joints);
  double widest = 0;
  for (const JointId joint : joints) {
    const auto axes = world.joint_def(joint).value().linear;
    const auto offset = world.read_joint(joint).value().linear;
    double sum = 0;
    for (std::size_t i = 0; i < axes.size(); ++i) sum += axes[i].limit == locked ? double{offset[i]} * offset[i] : 0;
    widest = std::max(widest, std::sqrt(sum));
  }
  return widest;
}

}  // namespace cairn::scenes
