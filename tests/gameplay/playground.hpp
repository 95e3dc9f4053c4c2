// Bodies for the tests of the game loop.
#pragma once

#include <vector>

#include "cairn/cairn.hpp"
#include "support/checks.hpp"
#include "support/spaces.hpp"

namespace cairn::test {

inline constexpr double tick = 1.0 / 60;

/// 1 kg and 1 kg·m², with no weight and nothing to touch.
template <class Space>
BodyId add_probe(BasicWorld<Space>& world, const typename Space::Vector& velocity = {}) {
  return must(world.add_body({.linear_velocity = velocity,
                              .mass = {.mass = 1, .inertia = choose<Space>(Inertia{{1, 1, 1}}, 1.0F)},
                              .gravity_scale = 0}));
}

/// Balls that land on a floor at different times, bounce, and fall asleep. Some event comes in most steps.
template <class Space>
void add_rain(BasicWorld<Space>& world) {
  must(world.set_gravity({0, -10}));
  must(world.add_body({.kind = BodyKind::fixed, .position = {0, -1}}, {.shape = box<Space>({50, 1, 50})}));
  for (int i = 0; i < 20; ++i) {
    must(world.add_body({.position = {2.0 * i - 20, 0.5 + 0.1 * i}},
                        {.material = {.restitution = 0.8F}, .reporting = {.stays = i % 4 == 0}}));
  }
}

template <class Space>
using Events = std::vector<typename BasicEventQueue<Space>::Event>;

template <class Space>
void take_all(BasicEventQueue<Space>& queue, Events<Space>& into) {
  queue.drain([&](const auto& event) { into.emplace_back(event); });
}

template <class Space>
void append_report(const BasicWorld<Space>& world, Events<Space>& events) {
  events.insert(events.end(), world.contact_events().begin(), world.contact_events().end());
  events.insert(events.end(), world.sleep_events().begin(), world.sleep_events().end());
}

/// The events of that many steps of rain, without a driver.
template <class Space>
Events<Space> rain_events(std::uint64_t steps) {
  BasicWorld<Space> world;
  add_rain(world);
  Events<Space> events;
  while (world.step_count() < steps) {
    must(world.step(1.0F / 60));
    append_report(world, events);
  }
  return events;
}

}  // namespace cairn::test
