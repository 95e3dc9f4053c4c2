#include "collision/2d/tiles.hpp"

#include "collision/2d/clusters.hpp"
#include "collision/2d/pieces.hpp"
#include "collision/grid/squeeze.hpp"

namespace cairn {
namespace {

class TileGatherer {
 public:
  explicit TileGatherer(const CollideLimits& limits) : clusters_(0.1F * deadband(limits)) {}

  void add(Manifold2& manifold) {
    for (const ManifoldPoint2& point : points_of(manifold))
      clusters_.add({point, manifold.normal, manifold.pieces[0], manifold.normal_of_b}, 0);
  }
  [[nodiscard]] float deepest() const { return clusters_.deepest(); }
  void finish(Collision2& out) const { clusters_.finish({}, out); }

 private:
  SegmentClusters clusters_;
};

}  // namespace

void collide_tiles(const Shape2D& a, const Shape2D& b, const Transform2D& b_in_a, const CollideLimits& limits,
                   CollideCache& cache, Collision2& out) {
  collide_grid<Space2, TileGatherer>(a, b, b_in_a, limits, cache, out);
}

}  // namespace cairn
