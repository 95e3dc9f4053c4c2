// Pyramids of cubes: Box3D's and Box2D's benchmarks of these names, and Jolt's Pyramid.
#include <vector>

#include "scenes/peers.hpp"

namespace cairn::scenes {
namespace {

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

Result<Script> build_large_pyramid(World& world, int scale) {
  Stage stage(world);
  stage.add_ground({400, 1, 400});
  const int base = side_at(100, scale);
  const Landmark top = add_pyramid(stage, base, {.position = {0.5 - 0.5 * base, 0.5, 0}}, 100);
  return stage.finish({.quality = [top](const World& now) { return largest_drift(now, {&top, 1}); }});
}

Result<Script> build_many_pyramids(World& world, int scale) {
  const int side = side_at(14, scale);
  constexpr int base = 10;
  const float half_width = 0.5F * side * (base + 1);
  const double edge = half_width - 1;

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

/// Its layers start 0.5 m apart.
Result<Script> build_wide_pyramid(World& world, int scale) {
  constexpr Material smooth{.friction = 0.2F};
  int base = 15;
  while (base * base * base < 15 * 15 * 15 * scale) ++base;
  Stage stage(world);
  stage.add({.kind = BodyKind::fixed, .position = {0, -1, 0}},
            {.shape = Box{{base + 35.0F, 1, base + 35.0F}}, .material = smooth, .user_data = ground_color});
  Landmark top;
  for (int layer = 0; layer < base; ++layer) {
    const ColliderDef cube{.shape = Box{{1, 1, 1}}, .material = smooth, .user_data = gradient(layer / (base - 1.0F))};
    for (int x = layer - base; x < base - layer; x += 2) {
      for (int z = layer - base; z < base - layer; z += 2) {
        const BodyDef body{.position = {1.0 * x, 1 + 2.5 * layer, 1.0 * z},
                           .damping = jolt_damping,
                           .gyroscopic = false,
                           .can_sleep = false};
        top = {stage.add(body, cube), {1.0 * x, 1 + 2.0 * layer, 1.0 * z}};
      }
    }
  }
  return stage.finish({.quality = [top](const World& now) { return largest_drift(now, {&top, 1}); }});
}

Result<Script2D> build_large_pyramid_2d(World2D& world, int scale) {
  Stage2D stage(world);
  const int base = side_at(100, scale);
  stage.add_ground({static_cast<float>(base), 1, 0});
  const Landmark top = add_pyramid(stage, base, {.position = {0.5 - 0.5 * base, 0.5}}, 1);
  return stage.finish({.quality = [top](const World2D& now) { return largest_drift(now, {&top, 1}); }});
}

Result<Script2D> build_many_pyramids_2d(World2D& world, int scale) {
  const int side = side_at(20, scale);
  constexpr int base = 10;
  constexpr float pitch = base + 1;
  const float half_width = 0.5F * side * pitch;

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
  return scalable<build_large_pyramid>(Scene{.name = "large_pyramid",
                                             .description = "5,050 cubes in one pyramid that never sleeps",
                                             .steps = 200,
                                             .quality_name = "top_drift_m",
                                             .world = {.gravity = round_gravity, .settings = {.allow_sleep = false}}});
}

Scene many_pyramids() {
  return scalable<build_many_pyramids>(Scene{.name = "many_pyramids",
                                             .description = "196 pyramids of 55 cubes that never sleep",
                                             .steps = 100,
                                             .quality_name = "top_drift_m",
                                             .world = {.gravity = round_gravity}});
}

Scene wide_pyramid() {
  return scalable<build_wide_pyramid>(Scene{.name = "wide_pyramid",
                                            .description = "1,240 cubes fall into a square pyramid that never sleeps",
                                            .steps = 500,
                                            .quality_name = "top_drift_m"});
}

Scene2D large_pyramid_2d() {
  return scalable<build_large_pyramid_2d>(
      Scene2D{.name = "large_pyramid_2d",
              .description = "5,050 squares in one pyramid that never sleeps",
              .steps = 500,
              .quality_name = "top_drift_m",
              .world = {.gravity = project<Space2>(round_gravity), .settings = {.allow_sleep = false}}});
}

Scene2D many_pyramids_2d() {
  return scalable<build_many_pyramids_2d>(
      Scene2D{.name = "many_pyramids_2d",
              .description = "400 pyramids of 55 squares that never sleep, on 20 shelves",
              .steps = 200,
              .quality_name = "top_drift_m",
              .world = {.gravity = project<Space2>(round_gravity), .settings = {.allow_sleep = false}}});
}

}  // namespace cairn::scenes
