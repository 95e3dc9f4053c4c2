// Gathers the contacts of any number of triangles into a few manifolds, in fixed space.
#pragma once

#include "collision/3d/contact.hpp"
#include "collision/3d/short_list.hpp"

namespace cairn {

class Clusters {
 public:
  explicit Clusters(const CollideLimits& limits) : limits_(limits) {}

  /// Joins the points to those of about the same normal. Of points with one feature, the deepest stands for all.
  /// When there are too many normals, the shallowest cluster makes way.
  void add(const Manifold& manifold);

  /// The least separation so far.
  [[nodiscard]] float deepest() const { return deepest_; }

  /// Writes the manifolds, moved by `offset`.
  void finish(const Vec3& offset, Collision& out);

 private:
  struct Cluster {
    Vec3 key;     ///< The first normal, which the others are compared with so that the cluster cannot drift.
    Vec3 normal;  ///< That of the deepest contact.
    float separation;
    bool normal_of_b;
  };
  using Points = ShortList<ManifoldPoint, 32>;

  Index cluster_for(const Manifold& manifold, float separation);
  void thin_out(Index cluster);

  CollideLimits limits_;
  float deepest_ = largest_float;
  ShortList<Cluster, Collision::max_manifolds> clusters_;
  std::array<Points, Collision::max_manifolds> points_;
};

}  // namespace cairn
