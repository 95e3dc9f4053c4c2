// Random shapes of every kind, each with the oracle's own account of it.
#pragma once

#include <array>
#include <vector>

#include "cairn/queries.hpp"
#include "math/turns.hpp"
#include "queries/solids.hpp"
#include "support/checks.hpp"
#include "support/random.hpp"
#include "support/spaces.hpp"

namespace cairn::test {

template <class Space>
struct Model {
  struct Part {
    typename Space::Shape shape;  ///< Convex.
    Solid solid;
    Vec3 front{};  ///< Of a part that has only one side.
  };

  typename Space::Shape shape;
  std::vector<Part> parts;  ///< The shape itself, or its triangles or segments by their numbers.

  [[nodiscard]] bool is_concave() const { return parts.size() > 1; }
  [[nodiscard]] const Part& part(std::uint32_t triangle) const {
    return parts.at(is_concave() ? triangle : triangle - no_triangle);
  }
};

/// Models are about `size` in radius.
Model<Space3> convex_model(Space3 space, Random& random, float size);
Model<Space2> convex_model(Space2 space, Random& random, float size);
/// Open terrain: a mesh, a height field or a chain.
Model<Space3> concave_model(Space3 space, Random& random, float size);
Model<Space2> concave_model(Space2 space, Random& random, float size);

template <class Space>
Solid block_solid(const Vec3& half) {
  return box_solid({half.x, half.y, choose<Space>(half.z, 1e20F)});
}

/// A box as a closed mesh or chain.
Shape hollow_box(Space3 space, const Vec3& half_extents);
Shape2D hollow_box(Space2 space, const Vec3& half_extents);
/// Ground from x = 0 on, with a height for each metre. In 3D it is a height field that is as deep in z.
Shape ground(Space3 space, const std::vector<float>& heights);
Shape2D ground(Space2 space, const std::vector<float>& heights);

/// Tiny, huge and far away.
struct Setting {
  float size = 1;
  double distance = 0;
};
inline constexpr std::array<Setting, 5> settings{{{1, 0}, {1e-3F, 0}, {1e3F, 0}, {1, 1e6}, {1, 1e9}}};

template <class Space>
BasicPose<Space> random_pose(Random& random, const Setting& setting, float spread) {
  const Position place = setting.distance * Position{1, -0.3, 0.7} + to_double(random.in_cube(spread * setting.size));
  const bool upright = random.below(4) == 0;
  return {project<Space>(place),
          turned(typename Space::Rotation{}, project_spin<Space>(random.in_cube(upright ? 0 : 3)))};
}

/// The oracle's view of a part, from an origin near it.
template <class Space>
Solid seen_from(const typename Space::Position& origin, const typename Model<Space>::Part& part,
                const BasicPose<Space>& pose) {
  return posed(part.solid, lift(BasicPose<Space>{pose.position - origin, pose.rotation}));
}

/// The engine's distance between two convex parts, which the oracle proves. The gap along the normal shows that they
/// are no nearer, and the two points that they are no further.
template <class Space>
double proven_distance(const typename Model<Space>::Part& a, const BasicPose<Space>& pose_a,
                       const typename Model<Space>::Part& b, const BasicPose<Space>& pose_b, double tolerance) {
  const BasicSeparation<Space> found = must(signed_distance(a.shape, pose_a, b.shape, pose_b));
  const Solid first = seen_from(pose_a.position, a, pose_a);
  const Solid second = seen_from(pose_a.position, b, pose_b);
  const Position normal = to_double(lift(found.normal));
  EXPECT_NEAR(-first.extent(normal) - second.extent(-normal), found.distance, tolerance);
  EXPECT_NEAR(first.distance(lift(found.on_a - pose_a.position)), 0, tolerance);
  EXPECT_NEAR(second.distance(lift(found.on_b - pose_a.position)), 0, tolerance);
  EXPECT_TRUE(is_near(lift(found.on_b - found.on_a), found.distance * normal, tolerance));
  return found.distance;
}

/// The least of those over the parts of `a`.
template <class Space>
double surface_distance(const Model<Space>& a, const BasicPose<Space>& pose_a, const Model<Space>& b,
                        const BasicPose<Space>& pose_b, double tolerance) {
  double least = largest_float;
  for (const auto& part : a.parts)
    least = std::min(least, proven_distance<Space>(part, pose_a, b.parts[0], pose_b, tolerance));
  return least;
}

}  // namespace cairn::test
