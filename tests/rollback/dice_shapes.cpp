#include <array>

#include "dice.hpp"
#include "support/shapes.hpp"

namespace cairn::test {

Shape random_shape(Dice<Space3>& dice) {
  const Vec3 size = Vec3{0.4F, 0.4F, 0.4F} + dice.in_cube(0.15F);
  if (dice.one_in(12)) return terrain(2, 1, [&](float x, float z) { return size.y * x * z; }).mesh();
  if (dice.one_in(5)) return Sphere{size.x};
  if (dice.one_in(4)) return Capsule{size.x, size.y / 2};
  if (!dice.one_in(3)) return Box{size};
  std::vector<Vec3> points = box_corners(size);
  for (Vec3& point : points) point += dice.in_cube(0.05F);
  return must(make_hull(points));
}

Shape2D random_shape(Dice<Space2>& dice) {
  const Vec2 size = Vec2{0.4F, 0.4F} + dice.vector(0.15F);
  if (dice.one_in(12)) {
    const std::array<Vec2, 3> points{{{-1, 0}, size, {1, 0}}};
    const std::array materials{dice.material(), dice.material()};
    constexpr std::array<std::uint8_t, 3> choices{0, 1, 0};
    if (dice.one_in(2)) return must(make_chain(points));
    return must(make_chain(points, {.loop = true, .materials = materials, .segment_materials = choices}));
  }
  if (dice.one_in(12)) return Segment2D{-size, size};
  if (dice.one_in(5)) return Circle{size.x};
  if (dice.one_in(4)) return Capsule2D{size.x, size.y / 2};
  if (dice.one_in(2)) return Box2D{size};
  const std::array<Vec2, 5> points{{-size, {size.x, -size.y}, {0, size.y}, dice.vector(0.5F), dice.vector(0.5F)}};
  return must(make_polygon(points, {.radius = dice.one_in(2) ? 0 : 0.1F}));
}

template <>
Shape bowl<Space3>() {
  return terrain(8, 3, [](float x, float z) { return 0.01F * (x * x + z * z); }).mesh();
}

template <>
Shape2D bowl<Space2>() {
  constexpr std::array<Vec2, 7> points{{{-12, 3}, {-9, 0.4F}, {-4, 0.1F}, {0, 0}, {4, 0.1F}, {9, 0.4F}, {12, 3}}};
  return must(make_chain(points));
}

}  // namespace cairn::test
