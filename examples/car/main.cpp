// A car on cast wheels speeds up, turns left, brakes, and falls asleep. See docs/vehicles.md.
#include <array>
#include <cairn/cairn.hpp>

#include "../must.hpp"

int main() {
  cairn::World world;
  must(world.add_body({.kind = cairn::BodyKind::fixed}, {.shape = cairn::Plane{}}));
  const cairn::BodyId car =
      must(world.add_body({.position = {0, 0.6, 0}, .mass = {.mass = 1200}}, {.shape = cairn::Box{{2, 0.25F, 0.9F}}}))
          .value();
  const std::array<cairn::WheelDef, 4> wheels{{{.position = {1.3F, 0, -0.8F}, .anti_roll = cairn::AntiRollBar{1, 1e4F}},
                                               {.position = {1.3F, 0, 0.8F}},
                                               {.position = {-1.3F, 0, -0.8F}},
                                               {.position = {-1.3F, 0, 0.8F}}}};
  must(world.set_wheels(car, wheels));

  for (int second = 0; second < 12; ++second) {
    const float brake = second >= 7 ? 2000 : 0;
    const cairn::WheelInput front{.brake = brake, .steering = second >= 4 && second < 7 ? 0.1F : 0};
    const cairn::WheelInput rear{.drive = second < 4 ? 1500.0F : 0, .brake = brake};
    must(world.drive(car, std::array{front, front, rear, rear}));
    for (int step = 0; step < 60; ++step) must(world.step(1.0F / 60));

    std::array<cairn::WheelReading, 4> readings;
    must(world.read_wheels(car, readings));
    for (const cairn::WheelReading& wheel : readings)
      std::printf("%5.0f N %5.1f rad/s  ", wheel.state.load, wheel.state.spin);
    std::printf("\n");
  }
  const cairn::Position end = must(world.pose(car)).value().position;
  return end.x > 30 && end.z < -10 && world.awake_count() == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
