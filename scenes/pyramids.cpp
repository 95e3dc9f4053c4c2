// Flat pyramids of 1 m cubes, with the dimensions and settings of Box3D's and Box2D's benchmarks of these names.
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/quality.hpp"
#include "scenes/stage.hpp"

namespace cairn::scenes {
namespace {

constexpr Vec3 gravity{0, -10, 0};

/// `corner` is the cube at the left end of the bottom row. Returns the top one.
template <class Space>
Landmark add_pyramid(BasicStage<Space>& stage, int base, const BasicBodyDef<Space>& corner, float density) {
  Landmark top;
  for (int row = 0; row < base; ++row) {
    const BasicColliderDef<Space> cube{.shape = box<Space>({0.5F, 0.5F, 0.5F}),
                                       .density = density,
                                       .user_data = gradient(static_cast<float>(row) / (base - 1))};
    for (int column = 0; column < base - row; ++column) {
      BasicBodyDef<Space> body = corner;
      body.position.x += column + 0.5 * row;
      body.position.y += row;
      top = {stage.add(body, cube), lift(body.position)};
    }
  }
  return top;
}

Result<Script> build_large_pyramid(World& world) {
  Stage stage(world);
  stage.add_ground({400, 1, 400});
  const Landmark top = add_pyramid(stage, 100, {.position = {-49.5, 0.5, 0}}, 100);
  return stage.finish({.quality = [top](const World& now) { return largest_drift(now, {&top, 1}); }});
}

Result<Script> build_many_pyramids(World& world) {
  constexpr int side = 14;
  constexpr int base = 10;
  constexpr float half_width = 0.5F * side * (base + 1);
  constexpr double edge = half_width - 1;

  Stage stage(world);
  stage.add_ground({half_width, 1, half_width});
  std::vector<Landmark> tops;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const Position corner{column * (base + 1) - edge, 0.5, row * (2 * edge / (side - 1)) - edge};
      tops.push_back(add_pyramid(stage, base, {.position = corner, .can_sleep = false}, 100));
    }
  }
  return stage.finish({.quality = [tops](const World& now) { return largest_drift(now, tops); }});
}

Result<Script2D> build_large_pyramid_2d(World2D& world) {
  Stage2D stage(world);
  stage.add_ground({100, 1, 0});
  const Landmark top = add_pyramid(stage, 100, {.position = {-49.5, 0.5}}, 1);
  return stage.finish({.quality = [top](const World2D& now) { return largest_drift(now, {&top, 1}); }});
}

Result<Script2D> build_many_pyramids_2d(World2D& world) {
  constexpr int side = 20;
  constexpr int base = 10;
  constexpr float pitch = base + 1;
  constexpr float half_width = 0.5F * side * pitch;

  Stage2D stage(world);
  std::vector<ColliderDef2D> shelves(side);
  for (int row = 0; row < side; ++row) {
    const float y = pitch * static_cast<float>(row);
    shelves[row] = {.shape = Segment2D{{-half_width, y}, {half_width, y}}, .user_data = ground_color};
  }
  stage.add({.kind = BodyKind::fixed}, shelves);
  std::vector<Landmark> tops;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const Position2D corner{double{pitch} * column + 1 - half_width, double{pitch} * row + 0.5};
      tops.push_back(add_pyramid(stage, base, {.position = corner}, 1));
    }
  }
  return stage.finish({.quality = [tops](const World2D& now) { return largest_drift(now, tops); }});
}

}  // namespace

Scene large_pyramid() {
  return {.name = "large_pyramid",
          .description = "5,050 cubes in one pyramid that never sleeps",
          .steps = 200,
          .benchmark = true,
          .quality_name = "top_drift_m",
          .world = {.gravity = gravity, .settings = {.allow_sleep = false}},
          .build = build_large_pyramid};
}

Scene many_pyramids() {
  return {.name = "many_pyramids",
          .description = "196 pyramids of 55 cubes that never sleep",
          .steps = 100,
          .benchmark = true,
          .quality_name = "top_drift_m",
          .world = {.gravity = gravity},
          .build = build_many_pyramids};
}

Scene2D large_pyramid_2d() {
  return {.name = "large_pyramid_2d",
          .description = "5,050 squares in one pyramid that never sleeps",
          .steps = 500,
          .benchmark = true,
          .quality_name = "top_drift_m",
          .world = {.gravity = project<Space2>(gravity), .settings = {.allow_sleep = false}},
          .build = build_large_pyramid_2d};
}

Scene2D many_pyramids_2d() {
  return {.name = "many_pyramids_2d",
          .description = "400 pyramids of 55 squares that never sleep, on 20 shelves",
          .steps = 200,
          .benchmark = true,
          .quality_name = "top_drift_m",
          .world = {.gravity = project<Space2>(gravity), .settings = {.allow_sleep = false}},
          .build = build_many_pyramids_2d};
}

}  // namespace cairn::scenes
