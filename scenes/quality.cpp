#include "scenes/quality.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace cairn::scenes {

double largest_drift(const World& world, std::span<const Landmark> landmarks) {
  double largest = 0;
  for (const auto& [body, home] : landmarks) {
    const Position now = world.pose(body).value().position;
    const Position drift{now.x - home.x, now.y - home.y, now.z - home.z};
    largest = std::max(largest, std::sqrt(drift.x * drift.x + drift.y * drift.y + drift.z * drift.z));
  }
  return largest;
}

double deepest_penetration(const World& world) {
  std::vector<BodyId> bodies(world.body_count());
  world.bodies(bodies);
  float deepest = 0;
  std::vector<ContactPoint> points;
  for (const BodyId body : bodies) {
    points.resize(world.contacts(body, {}).value());
    world.contacts(body, points);
    for (const ContactPoint& point : points) deepest = std::max(deepest, -point.separation);
  }
  return deepest;
}

}  // namespace cairn::scenes
