// The scenes of the query benchmark, as plain data from which each engine builds its own.
#pragma once

#include <cstdint>
#include <vector>

#include "cairn/queries.hpp"
#include "scenes/random.hpp"

namespace cairn::bench {

struct QueryScene {
  struct Instance {
    std::uint32_t shape = 0;
    Pose pose;
  };

  std::vector<Shape> shapes{};  ///< Spheres, boxes and capsules.
  std::vector<Instance> instances{};
  std::vector<Vec3> vertices{};  ///< Of one mesh at the origin, in a scene that has no instances.
  std::vector<std::uint32_t> indices{};
  Vec3 low;  ///< Rays start between these.
  Vec3 high;
};

/// Shapes about 1 m across, in random order, one to every 64 m³.
QueryScene scattered_shapes(std::uint32_t count);
/// Rough hills with cells of 1 m.
QueryScene hills(std::uint32_t triangles);

Ray random_ray(const QueryScene& scene, float reach, scenes::Random& random);

}  // namespace cairn::bench
