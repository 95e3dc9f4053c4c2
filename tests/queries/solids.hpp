// A slow oracle for convex shapes, in double, that shares no geometry with the engine. 2D shapes lie in z = 0.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "cairn/space.hpp"
#include "math/quaternion.hpp"

namespace cairn::test {

struct Solid {
  std::function<double(const Position& point)> distance;  ///< Signed.
  std::function<double(const Position& unit)> extent;     ///< How far it reaches that way.
};

/// The hull of points in general position, or one triangle.
Solid hull_solid(const std::vector<Vec3>& points);
Solid box_solid(const Vec3& half_extents);
/// The hull of two balls.
Solid balls_solid(const Vec3& first, double first_radius, const Vec3& second, double second_radius);
Solid frustum_solid(double half_height, double top_radius, double bottom_radius);
/// The corners run counter-clockwise.
Solid polygon_solid(const std::vector<Vec2>& corners, double rounding);
Solid ground_solid();

Solid posed(const Solid& solid, const Pose& pose);

/// The first fraction at which a moving point is in the solid, by search.
std::optional<double> entry_of(const Solid& solid, const Position& origin, const Position& travel);

}  // namespace cairn::test
