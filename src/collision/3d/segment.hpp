// Line segments: the edges of polytopes and the cores of capsules and spheres. Any may have no length.
#pragma once

#include "collision/3d/contact.hpp"

namespace cairn {

struct Segment {
  Vec3 start;
  Vec3 span;  ///< From the start to the end.
};

/// Edges within about 6° can rest on each other along a stretch.
inline constexpr float parallel_sine = 0.1F;

CAIRN_INLINE Vec3 point_at(const Segment& segment, float fraction) { return segment.start + fraction * segment.span; }

CAIRN_INLINE Segment to_outer(const Frame& frame, const Segment& segment) {
  return {to_outer(frame, segment.start), frame.axes * segment.span};
}

CAIRN_INLINE float nearest_fraction(const Segment& segment, const Vec3& point) {
  const float along = dot(point - segment.start, segment.span);
  return clamp(along * reciprocal_or_zero(length_squared(segment.span)), 0.0F, 1.0F);
}

CAIRN_INLINE Vec3 nearest_point(const Segment& segment, const Vec3& point) {
  return point_at(segment, nearest_fraction(segment, point));
}

struct PointPair {
  Vec3 on_a;
  Vec3 on_b;
};

CAIRN_INLINE PointPair nearest_points(const Segment& a, const Segment& b) {
  const Vec3 across = cross(a.span, b.span);
  const float on_line = dot(cross(b.start - a.start, b.span), across) * reciprocal_or_zero(length_squared(across));
  const Vec3 on_b = nearest_point(b, point_at(a, clamp(on_line, 0.0F, 1.0F)));
  return {nearest_point(a, on_b), on_b};
}

/// The points must differ.
CAIRN_INLINE Proximity proximity_of(const PointPair& points) {
  const Vec3 offset = points.on_b - points.on_a;
  const float distance = length(offset);
  return {(1 / distance) * offset, distance, points.on_a, points.on_b};
}

/// The names of the points that two edges can give.
struct EdgeFeatures {
  std::uint32_t single = 0;
  std::uint32_t towards_start = 0;  ///< Of the first edge.
  std::uint32_t towards_end = 0;
};

/// Gives the two ends of the stretch along which near-parallel edges lie together, or else the one point `cores`.
/// Returns the separation.
float touch_edges(const Segment& a, const Segment& b, const Proximity& cores, Radii radii, const EdgeFeatures& features,
                  const CollideLimits& limits, Manifold& out);

}  // namespace cairn
