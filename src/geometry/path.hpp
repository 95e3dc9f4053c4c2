// A smooth curve through given points, with a frame that follows it. Each segment is a cubic Hermite spline. Its
// tangents are those of the circle through each point and its neighbours, so points on a circle give that circle.
#pragma once

#include "cairn/joints.hpp"
#include "geometry/geometry.hpp"

namespace cairn {

template <class Space>
struct PathKnot {
  typename Space::Vector position;
  typename Space::Rotation rotation;  ///< Its X axis is the tangent.
  float bank;
  float distance;
  float handle;  ///< The length of the derivatives at both ends of the segment that follows.
};

/// A place on a path. Its position is in two parts, so that it is smooth far from the origin too.
template <class Space>
struct PathSpot {
  typename Space::Vector knot;
  typename Space::Vector offset;
  typename Space::Rotation rotation;
  float distance;
  float segment_length;
};

template <class Space>
struct PathData : detail::Geometry {
  std::span<const PathKnot<Space>> knots;  ///< The last of a closed path is its first again.
  bool closed = false;

  [[nodiscard]] float length() const { return knots.back().distance; }

  /// A closed path goes round again, and an open one runs straight on beyond its ends.
  [[nodiscard]] PathSpot<Space> at(float distance) const;
  /// The place beside the point. It is sought from the distance `near`, unless that leads further than `reach` from it.
  [[nodiscard]] PathSpot<Space> beside(const typename Space::Vector& point, float near, float reach) const;
};

template <class Space>
[[nodiscard]] Result<detail::GeometryRef> make_path(std::span<const BasicPathPoint<Space>> points, bool closed,
                                                    const Allocator& allocator);

}  // namespace cairn
