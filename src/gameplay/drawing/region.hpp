// The box that limits a drawing, and the frames that shapes are drawn in. Both work in double.
#pragma once

#include <array>
#include <optional>

#include "cairn/space.hpp"
#include "math/bounds.hpp"
#include "math/transform.hpp"

namespace cairn::drawing {

template <class Space>
using Region = Bounds<typename Space::Position>;

template <class Space>
typename Space::Vector unit_axis(unsigned axis) {
  const Vec3 unit{axis == 0 ? 1.0F : 0.0F, axis == 1 ? 1.0F : 0.0F, axis == 2 ? 1.0F : 0.0F};
  if constexpr (Space::dimensions == 3) {
    return unit;
  } else {
    return {unit.x, unit.y};
  }
}

/// The part of a line that is in the box, if any is.
template <class Position>
std::optional<std::array<Position, 2>> clip(const Bounds<Position>& box, const Position& from, const Position& to) {
  double enter = 0;
  double leave = 1;
  constexpr int dimensions = sizeof(Position) / sizeof(double);
  for (int axis = 0; axis < dimensions; ++axis) {
    const double travel = component(to - from, axis);
    const double low = component(box.low - from, axis);
    const double high = component(box.high - from, axis);
    if (travel != 0) {
      enter = max(enter, min(low / travel, high / travel));
      leave = min(leave, max(low / travel, high / travel));
    } else if (low > 0 || high < 0) {
      return std::nullopt;
    }
  }
  if (enter > leave) return std::nullopt;
  return std::array{from + enter * (to - from), from + leave * (to - from)};
}

/// Takes points from a shape's frame to the world.
template <class Space>
class Placement {
 public:
  using Vector = typename Space::Vector;
  using Position = typename Space::Position;

  explicit Placement(const BasicPose<Space>& pose) : origin_(pose.position) {
    for (unsigned i = 0; i < Space::dimensions; ++i) axes_[i] = to_double(rotate(pose.rotation, unit_axis<Space>(i)));
  }

  [[nodiscard]] const Position& origin() const { return origin_; }
  [[nodiscard]] const Position& axis(unsigned i) const { return axes_[i]; }

  Position operator()(const Vector& point) const { return at(to_double(point)); }

  [[nodiscard]] Position at(const Position& point) const {
    Position offset{};
    for (int i = 0; i < dimensions; ++i) offset += component(point, i) * axes_[i];
    return origin_ + offset;
  }

  /// False if an axis of the world or of this frame parts a box of this frame from the region.
  [[nodiscard]] bool may_reach(const Bounds<Vector>& box, const Region<Space>& region) const {
    const Position half = 0.5 * (to_double(box.high) - to_double(box.low));
    const Position region_half = 0.5 * (region.high - region.low);
    const Position gap = at(to_double(box.low) + half) - (region.low + region_half);
    // The axes are only as square as floats make them.
    const double slack = 1e-6 * (length(gap) + max_component(abs(to_double(box.low))) + max_component(half));
    Position reach = region_half;
    for (int i = 0; i < dimensions; ++i) {
      if (abs(dot(gap, axes_[i])) > component(half, i) + dot(region_half, abs(axes_[i])) + slack) return false;
      reach += component(half, i) * abs(axes_[i]);
    }
    return max_component(abs(gap) - reach) <= slack;
  }

 private:
  static constexpr int dimensions = Space::dimensions;

  Position origin_;
  std::array<Position, Space::dimensions> axes_;
};

}  // namespace cairn::drawing
