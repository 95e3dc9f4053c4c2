#include "collision/3d/voxels.hpp"

#include "collision/3d/clusters.hpp"
#include "collision/3d/pieces.hpp"
#include "collision/grid/squeeze.hpp"

namespace cairn {
namespace {

class VoxelGatherer {
 public:
  explicit VoxelGatherer(const CollideLimits& limits) : limits_(&limits) {}

  void add(Manifold& manifold) {
    Cluster* const cluster = clusters_.cluster_for(manifold, 0);
    if (cluster == nullptr) return;
    for (const ManifoldPoint& point : points_of(manifold)) cluster->add(point, Site::border, *limits_);
  }
  float deepest() { return clusters_.deepest(); }
  void finish(Collision& out) { clusters_.finish(*limits_, out); }

 private:
  const CollideLimits* limits_;
  Clusters clusters_;
};

}  // namespace

void collide_voxels(const Shape& a, const Shape& b, const Transform& b_in_a, const CollideLimits& limits,
                    CollideCache& cache, Collision& out) {
  collide_grid<Space3, VoxelGatherer>(a, b, b_in_a, limits, cache, out);
}

}  // namespace cairn
