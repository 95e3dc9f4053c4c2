// A net of balls, with the dimensions and settings of Box3D's and Box2D's benchmarks of this name.
#include <vector>

#include "scenes/peers.hpp"

namespace cairn::scenes {
namespace {

/// In 3D it hangs by its whole top row, and in 2D by the middle seven.
template <class Space>
Result<BasicScript<Space>> build_joint_grid(BasicWorld<Space>& world, int scale) {
  const int side = side_at(100, scale);
  BasicStage<Space> stage(world);
  std::vector<BodyId> balls;
  for (int column = 0; column < side; ++column) {
    for (int row = 0; row < side; ++row) {
      const bool held = row == 0 && (Space::dimensions == 3 || std::abs(column - side / 2) <= 3);
      const BodyId knot =
          stage.add({.kind = held ? BodyKind::fixed : BodyKind::dynamic, .position = {1.0 * column, -1.0 * row}},
                    {.shape = ball<Space>(0.4F),
                     .density = choose<Space>(1000.0F, 1.0F),
                     .filter = {.category = 2, .mask = ~std::uint64_t{2}},
                     .user_data = gradient(static_cast<float>(row) / (side - 1))});
      if (row > 0) stage.join(ball_joint<Space>({{balls.back(), {{0, -0.5}}}, {knot, {{0, 0.5}}}}));
      if (column > 0) stage.join(ball_joint<Space>({{balls[balls.size() - side], {{0.5, 0}}}, {knot, {{-0.5, 0}}}}));
      balls.push_back(knot);
    }
  }
  return stage.finish({.quality = widest_joint_gap<Space>});
}

template <class Space>
BasicScene<Space> net(std::string_view name, std::string_view description, std::uint32_t steps) {
  return scalable<build_joint_grid<Space>>(
      BasicScene<Space>{.name = name,
                        .description = description,
                        .steps = steps,
                        .quality_name = "joint_gap_m",
                        .world = {.gravity = project<Space>(round_gravity), .settings = {.allow_sleep = false}}});
}

}  // namespace

Scene joint_grid() { return net<Space3>("joint_grid", "A net of 10,000 balls and 19,800 ball joints", 100); }

Scene2D joint_grid_2d() { return net<Space2>("joint_grid_2d", "A net of 10,000 discs and 19,800 hinges", 500); }

}  // namespace cairn::scenes
