#include "queries/solids.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace cairn::test {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Where a convex function is least on [0, 1].
template <class Function>
double lowest(Function function, int rounds) {
  constexpr double golden = 0.6180339887498949;
  double low = 0;
  double high = 1;
  double left = function(1 - golden);
  double right = function(golden);
  for (int i = 0; i < rounds; ++i) {
    if (left < right) {
      high = low + golden * (high - low);
      right = left;
      left = function(high - golden * (high - low));
    } else {
      low = high - golden * (high - low);
      left = right;
      right = function(low + golden * (high - low));
    }
  }
  return 0.5 * (low + high);
}

double from_segment(const Position& point, const Position& a, const Position& b) {
  const double along = a == b ? 0 : std::clamp(dot(point - a, b - a) / length_squared(b - a), 0.0, 1.0);
  return length(point - a - along * (b - a));
}

struct Face {
  std::array<Position, 3> corners;
  Position normal;

  [[nodiscard]] double distance(const Position& point) const {
    double from_edges = infinity;
    int turns = 0;
    for (int i = 0; i < 3; ++i) {
      const Position& next = corners[(i + 1) % 3];
      from_edges = std::min(from_edges, from_segment(point, corners[i], next));
      turns += dot(cross(next - corners[i], point - corners[i]), normal) > 0 ? 1 : -1;
    }
    return std::abs(turns) == 3 ? std::abs(dot(normal, point - corners[0])) : from_edges;
  }
};

double extent_of(const std::vector<Position>& points, const Position& unit) {
  double extent = -infinity;
  for (const Position& point : points) extent = std::max(extent, dot(unit, point));
  return extent;
}

double from_polygon(const std::vector<Position>& corners, const Position& point) {
  double nearest = infinity;
  bool inside = corners.size() > 2;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Position& next = corners[(i + 1) % corners.size()];
    nearest = std::min(nearest, from_segment(point, corners[i], next));
    inside = inside && cross(next - corners[i], point - corners[i]).z >= 0;
  }
  return inside ? -nearest : nearest;
}

}  // namespace

Solid hull_solid(const std::vector<Vec3>& points) {
  std::vector<Position> corners(points.size());
  std::ranges::transform(points, corners.begin(), [](const Vec3& point) { return to_double(point); });
  std::vector<Face> faces;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    for (std::size_t j = i + 1; j < corners.size(); ++j) {
      for (std::size_t k = j + 1; k < corners.size(); ++k) {
        const Position normal = normalize(cross(corners[j] - corners[i], corners[k] - corners[i]));
        for (const Position& outward : {normal, -normal}) {
          const double excess = extent_of(corners, outward) - dot(outward, corners[i]);
          if (excess < 1e-10 * length(corners[j] - corners[i]))
            faces.push_back({{corners[i], corners[j], corners[k]}, outward});
        }
      }
    }
  }
  const auto distance = [faces](const Position& point) {
    double nearest = infinity;
    bool inside = true;
    for (const Face& face : faces) {
      nearest = std::min(nearest, face.distance(point));
      inside = inside && dot(face.normal, point - face.corners[0]) < 0;
    }
    return inside ? -nearest : nearest;
  };
  return {distance, [corners](const Position& unit) { return extent_of(corners, unit); }};
}

Solid box_solid(const Vec3& half_extents) {
  const Position half = to_double(half_extents);
  const auto distance = [half](const Position& point) {
    const Position heights = abs(point) - half;
    return length(max(heights, Position{})) + std::min(max_component(heights), 0.0);
  };
  return {distance, [half](const Position& unit) { return dot(abs(unit), half); }};
}

Solid balls_solid(const Vec3& first, double first_radius, const Vec3& second, double second_radius) {
  const Position a = to_double(first);
  const Position b = to_double(second);
  const auto distance = [=](const Position& point) {
    if (first_radius == second_radius) return from_segment(point, a, b) - first_radius;
    const auto from_ball = [&](double along) {
      return length(point - a - along * (b - a)) - std::lerp(first_radius, second_radius, along);
    };
    return from_ball(lowest(from_ball, 36));
  };
  return {distance,
          [=](const Position& unit) { return std::max(dot(unit, a) + first_radius, dot(unit, b) + second_radius); }};
}

Solid frustum_solid(double half_height, double top_radius, double bottom_radius) {
  const std::vector<Position> section{{-bottom_radius, -half_height, 0},
                                      {bottom_radius, -half_height, 0},
                                      {top_radius, half_height, 0},
                                      {-top_radius, half_height, 0}};
  const auto unrolled = [](const Position& point) { return Position{std::hypot(point.x, point.z), point.y, 0}; };
  return {[=](const Position& point) { return from_polygon(section, unrolled(point)); },
          [=](const Position& unit) { return extent_of(section, unrolled(unit)); }};
}

Solid polygon_solid(const std::vector<Vec2>& corners, double rounding) {
  std::vector<Position> lifted(corners.size());
  std::ranges::transform(corners, lifted.begin(), [](const Vec2& corner) { return Position{corner.x, corner.y, 0}; });
  return {[=](const Position& point) { return from_polygon(lifted, point) - rounding; },
          [=](const Position& unit) { return extent_of(lifted, unit) + rounding; }};
}

Solid ground_solid() {
  return {[](const Position& point) { return point.y; },
          [](const Position& unit) { return length(unit - Position{0, 1, 0}) < 1e-5 ? 0 : infinity; }};
}

Solid posed(const Solid& solid, const Pose& pose) {
  const auto [x, y, z, w] = pose.rotation;
  const auto rotation = normalize(Quaternion<double>{x, y, z, w});
  return {[&solid, pose, rotation](const Position& point) {
            return solid.distance(unrotate(rotation, point - pose.position));
          },
          [&solid, pose, rotation](const Position& unit) {
            return solid.extent(unrotate(rotation, unit)) + dot(unit, pose.position);
          }};
}

std::optional<double> entry_of(const Solid& solid, const Position& origin, const Position& travel) {
  const double skin = 1e-9 * length(travel);  // Flat shapes have no inside.
  const auto height = [&](double fraction) { return solid.distance(origin + fraction * travel) - skin; };
  if (height(0) <= 0) return 0;
  double outside = 0;
  double inside = lowest(height, 48);
  if (height(inside) > 0) return std::nullopt;
  for (int i = 0; i < 32; ++i) {
    const double middle = 0.5 * (outside + inside);
    (height(middle) > 0 ? outside : inside) = middle;
  }
  return inside;
}

}  // namespace cairn::test
