#include "bench/query_scenes.hpp"

#include <cmath>

#include "math/quaternion.hpp"

namespace cairn::bench {
namespace {

Vec3 point_between(const Vec3& low, const Vec3& high, scenes::Random& random) {
  return {random.between(low.x, high.x), random.between(low.y, high.y), random.between(low.z, high.z)};
}

Vec3 direction(scenes::Random& random) {
  while (true) {
    const Vec3 v = point_between({-1, -1, -1}, {1, 1, 1}, random);
    if (length(v) > 0.1F && length(v) < 1) return normalize(v);
  }
}

}  // namespace

QueryScene scattered_shapes(std::uint32_t count) {
  scenes::Random random(count);
  const float half = 2 * std::cbrt(static_cast<float>(count));
  QueryScene scene{.low = {-half, -half, -half}, .high = {half, half, half}};
  for (int i = 0; i < 8; ++i) {
    const Vec3 size = point_between({0.3F, 0.3F, 0.3F}, {0.9F, 0.9F, 0.9F}, random);
    scene.shapes.insert(scene.shapes.end(), {Sphere{size.x}, Box{size}, Capsule{size.y, 0.5F * size.z}});
  }
  for (std::uint32_t i = 0; i < count; ++i) {
    const Vec3 axis = direction(random);
    const Quat rotation = normalize(Quat{axis.x, axis.y, axis.z, random.between(-2, 2)});
    scene.instances.push_back({static_cast<std::uint32_t>(i % scene.shapes.size()),
                               {to_double(point_between(scene.low, scene.high, random)), rotation}});
  }
  return scene;
}

QueryScene hills(std::uint32_t triangles) {
  scenes::Random random(triangles);
  const auto cells = static_cast<std::uint32_t>(std::ceil(std::sqrt(0.5 * triangles)));
  const float half = 0.5F * static_cast<float>(cells);
  QueryScene scene{.low = {-half, -4, -half}, .high = {half, 10, half}};
  for (std::uint32_t row = 0; row <= cells; ++row) {
    for (std::uint32_t column = 0; column <= cells; ++column) {
      const float x = static_cast<float>(column) - half;
      const float z = static_cast<float>(row) - half;
      scene.vertices.push_back({x, 4 * std::sin(0.11F * x) * std::cos(0.07F * z) + random.between(-0.2F, 0.2F), z});
      const std::uint32_t here = row * (cells + 1) + column;
      const std::uint32_t below = here + cells + 1;
      if (row < cells && column < cells)
        scene.indices.insert(scene.indices.end(), {here, below, here + 1, here + 1, below, below + 1});
    }
  }
  return scene;
}

Ray random_ray(const QueryScene& scene, float reach, scenes::Random& random) {
  return {to_double(point_between(scene.low, scene.high, random)), reach * direction(random)};
}

}  // namespace cairn::bench
