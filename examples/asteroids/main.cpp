// Plays half a minute of the game at uneven frame times, and draws it now and then. See docs/game-loop.md.
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "game.hpp"

namespace {

/// Stands in for a clock: 240 to 20 frames a second, and a hitch that the driver cuts down to 0.1 s.
double frame_seconds(int frame) {
  constexpr std::array times{0.0042, 0.0167, 0.0069, 0.0333, 0.0011, 0.05, 0.0161};
  return frame % 400 == 399 ? 0.75 : times[frame % times.size()];
}

/// Stands in for a person at the controls.
Controls controls(int frame) {
  return {.thrust = frame % 150 < 70, .turn = frame % 500 < 300 ? 0.8F : -0.5F, .fire = true};
}

/// Returns whether every body is within the field.
bool draw(Game& game) {
  std::vector<cairn::BodyId> bodies(game.world().body_count());
  game.world().bodies(bodies);
  std::vector<cairn::Pose2D> poses(bodies.size());
  must(must(game.simulation.driver()).value()->interpolated_poses(bodies, poses));

  const auto [width, height] = Game::half_field;
  std::vector screen(static_cast<std::size_t>(height), std::string(static_cast<std::size_t>(2 * width), ' '));
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const auto [x, y] = poses[i].position;
    if (std::abs(x) >= width || std::abs(y) >= height) return false;
    char& cell = screen[static_cast<std::size_t>((height - y) / 2)][static_cast<std::size_t>(width + x)];
    cell = std::max(cell, " A.o"[must(game.world().user_data(bodies[i])).value()]);
  }
  for (const std::string& line : screen) std::printf("|%s|\n", line.c_str());
  std::printf("score %d, bumps %d, %zu asteroids\n\n", game.score, game.bumps, game.asteroids.size());
  return true;
}

}  // namespace

int main() {
  Game game;
  bool passed = true;
  double clock = 0;
  for (int frame = 0; frame < 1600; ++frame) {
    game.play_frame(frame_seconds(frame), controls(frame));
    clock += std::min(frame_seconds(frame), 0.1);
    if (frame % 500 == 0) passed = draw(game) && passed;
  }
  // Each of the four hitches also drops the part of a step that was left over.
  const double steps_behind = 60 * clock - static_cast<double>(game.world().step_count());
  passed = passed && steps_behind > -1e-3 && steps_behind < 5 && game.score > 10;

  // Once the field is cleared, every contact that began has ended: no event was lost, and none came twice.
  std::vector<cairn::BodyId> bodies(game.world().body_count());
  game.world().bodies(bodies);
  for (const cairn::BodyId body : bodies) {
    if (body != game.player) must(game.world().remove_body(body));
  }
  game.play_frame(0.1, {});
  return passed && game.touching == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
