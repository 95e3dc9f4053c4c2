// Gathers the contacts of any number of segments into a few manifolds, in fixed space.
#pragma once

#include "collision/2d/manifold.hpp"
#include "math/vector2.hpp"

namespace cairn {

/// A chain that bends by less than this is flat, and normals this near count as one.
inline constexpr float flat_sine = 2e-3F;

inline bool is_flat(const Vec2& normal, const Vec2& other) {
  return length_squared(normal - other) < square(flat_sine);
}

/// One point of contact with one segment.
struct SegmentTouch {
  ManifoldPoint2 point;
  Vec2 normal;
  Index segment = 0;
  bool normal_of_b = false;
};

class SegmentClusters {
 public:
  /// Differences below `tolerance` do not make a point worth keeping.
  explicit SegmentClusters(float tolerance) : tolerance_(tolerance) {}

  /// When there are too many normals, the shallowest makes way.
  void add(const SegmentTouch& touch, Index material);

  /// The least separation of any point.
  [[nodiscard]] float deepest() const;

  /// Writes the manifolds, with their points moved by `shift`.
  void finish(const Vec2& shift, Collision2& out) const;

 private:
  /// Points of one normal and material, in order along its tangent. A point that is no deeper than the line between its
  /// neighbours is held off by them, so only the lower hull is kept: two points, on a flat.
  struct Cluster {
    static constexpr Index capacity = 4;

    void add(const SegmentTouch& touch, float tolerance);
    void remove(Index at);
    [[nodiscard]] float along(const SegmentTouch& touch) const { return cross(key, touch.point.position); }
    /// How far an inner point is below the line between its neighbours.
    [[nodiscard]] float sag(Index at) const;

    Vec2 key;  ///< The first normal. Others are compared with it, so that the cluster cannot drift.
    Index material = 0;
    Index count = 0;
    float separation = largest_float;
    std::array<SegmentTouch, capacity + 1> touches{};
  };

  float tolerance_;
  Index count_ = 0;
  std::array<Cluster, Collision2::max_manifolds> clusters_;
};

}  // namespace cairn
