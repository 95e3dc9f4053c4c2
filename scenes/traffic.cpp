// Cars with engines weave over rolling ground, brake, and run into each other.
#include <algorithm>

#include "cairn/math.hpp"
#include "scenes/catalog.hpp"
#include "scenes/stage.hpp"

namespace cairn::scenes {
namespace {

constexpr int field_cells = 200;
constexpr double field_cell = 3;

double field_height(double x, double z) { return around(0.5, x / 60, 0).x * around(1, z / 45, 0).x; }

/// Each has its own turn at steering either way, and at braking.
VehicleInput input_of(std::size_t car, std::uint64_t step) {
  const std::uint64_t time = step + 37 * car;
  const bool brakes = time % 400 >= 340;
  return {.throttle = brakes ? 0.0F : 1.0F,
          .brake = brakes ? 1.0F : 0.0F,
          .steering = static_cast<float>(around(0.3, static_cast<double>(time % 240) / 240, 0).x)};
}

Result<Script> build_traffic(World& world) {
  Stage stage(world);
  const auto height = [](int column, int row) { return field_height(field_cell * column, field_cell * row); };
  constexpr double middle = field_cell * field_cells / 2;
  stage.add({.kind = BodyKind::fixed, .position = {middle, 0, middle}},
            {.shape = stage.take(make_sheet(field_cells, field_cells, field_cell, Diagonal::falling, height)),
             .user_data = ground_color});
  std::vector<BodyId> cars;
  for (int row = 0; row < 15; ++row) {
    for (int column = 0; column < 15; ++column) {
      const double x = 150 + 12.0 * column;
      const double z = 230 + 10.0 * row;
      cars.push_back(stage.take(world.add_vehicle({.position = {x, field_height(x, z) + 0.1, z}})));
      stage.check(world.set_user_data(colliders_of(world, cars.back()).at(0), gradient(row / 14.0F)));
    }
  }
  const auto steer = [cars](World& now) {
    Status status;
    for (std::size_t i = 0; i < cars.size() && status.ok(); ++i)
      status = now.set_vehicle_input(cars[i], input_of(i, now.step_count()));
    return status;
  };
  const auto overturned = [cars](const World& now) {
    return static_cast<double>(std::ranges::count_if(
        cars, [&](BodyId car) { return math::rotate(now.pose(car).value_or({}).rotation, {0, 1, 0}).y < 0.5F; }));
  };
  return stage.finish({.before_step = steer, .quality = overturned});
}

}  // namespace

Scene traffic() {
  return {.name = "traffic",
          .description = "225 cars with engines that weave over a mesh of 80,000 triangles",
          .steps = 600,
          .benchmark = true,
          .quality_name = "overturned",
          .build = build_traffic};
}

}  // namespace cairn::scenes
