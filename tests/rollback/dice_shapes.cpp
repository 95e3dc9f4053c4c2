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

template <>
Shape bowl<Space3>() {
  return terrain(8, 3, [](float x, float z) { return 0.01F * (x * x + z * z); }).mesh();
}

}  // namespace cairn::test
