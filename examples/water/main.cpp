// A crate falls into a river, comes up half under, and drifts with it. See docs/water.md.
#include <cairn/cairn.hpp>
#include <cmath>

#include "../must.hpp"

int main() {
  cairn::World world;
  must(world.add_body({.kind = cairn::BodyKind::fixed, .position = {0, -2, 0}}, {.shape = cairn::Box{{50, 2, 5}},
                                                                                 .density = 1000,
                                                                                 .sensor = true,
                                                                                 .surface_velocity = {1.5F, 0, 0},
                                                                                 .water = cairn::Water{}}));
  const cairn::BodyId crate =
      must(world.add_body({.position = {0, 2, 0}}, {.shape = cairn::Box{{0.5F, 0.25F, 0.5F}}, .density = 500})).value();

  cairn::Position place;
  for (int step = 0; step < 600; ++step) {
    must(world.step(1.0F / 60));
    place = must(world.pose(crate)).value().position;
    if (step % 30 == 0) std::printf("%5.2f %5.2f\n", place.x, place.y);
  }
  return place.x > 12 && std::abs(place.y) < 0.01 ? EXIT_SUCCESS : EXIT_FAILURE;
}
