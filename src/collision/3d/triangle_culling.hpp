// Culls the triangles near a convex shape, several at a time. Most can be shown to be clear of it along some axis.
// For the rest, the best such axis is where their contact most likely is.
#pragma once

#include "collision/3d/triangles.hpp"

namespace cairn {

template <class T>
struct CornerRow {
  Vector3<T> a, b, c;
};

struct CandidateTriangle {
  CornerRow<float> corners;
  Index index = none;
  float bound = 0;              ///< On its distance, from below.
  CollideCache hint = 0;        ///< For a small polytope, the best axis but for the triangle's own face.
  Vec3 axis{};                  ///< That axis, towards the polytope.
  bool is_under_vertex = true;  ///< False if the polytope is known to have no vertex over it, within the margin.
};

/// Culls the boxes of a mesh's BVH. A long shape that lies aslant fills little of its bounds, so those of a small
/// polytope are also tried against its faces.
class BranchCuller {
 public:
  /// It passes all that is within `distance` of the shape. `stretch` takes the BVH's space to the mesh's frame.
  BranchCuller(const Convex& shape, const MeshQuery& query, float distance, const Vec3& stretch)
      : shape_(shape), origin_(query.origin), stretch_(stretch), distance_(distance) {
    const Bounds3 near = inflate(query.bounds, distance);
    bounds_ = {origin_ + near.low, origin_ + near.high};
    reach_ = to_bvh(bounds_, stretch);
  }

  /// In the mesh's frame.
  [[nodiscard]] const Bounds3& bounds() const { return bounds_; }

  /// A bit for each box that passes.
  CAIRN_INLINE unsigned operator()(const FourBoxes& boxes) {
    const unsigned near = boxes.overlapping(reach_);
    const unsigned later = near & (near - 1);
    return (later & (later - 1)) == 0 ? near : near & behind_faces(boxes);
  }

 private:
  static constexpr Index most_faces = 16;

  unsigned behind_faces(const FourBoxes& boxes);

  const Convex& shape_;
  Vec3 origin_;
  Vec3 stretch_;
  float distance_;
  Bounds3 bounds_;
  Bounds3 reach_;
  ShortList<HullPlane, most_faces> faces_;  ///< In the BVH's space, once they have been needed.
};

struct CullResult {
  Index kept = 0;
  float clearance = largest_float;  ///< The least bound of those that were not kept.
};

/// Moves to the front, in their order, the triangles that may need a contact. `shape` is about the query's origin.
CullResult cull_triangles(std::span<CandidateTriangle> candidates, const Convex& shape, const MeshQuery& query);

}  // namespace cairn
