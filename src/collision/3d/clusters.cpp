#include "collision/3d/clusters.hpp"

#include <algorithm>

#include "collision/3d/reduce.hpp"

namespace cairn {

void Clusters::add(const Manifold& manifold) {
  if (manifold.point_count == 0) return;
  const float separation = deepest_point(manifold).separation;
  deepest_ = min(separation, deepest_);
  const Index cluster = cluster_for(manifold, separation);
  if (cluster == none) return;

  Points& points = points_[cluster];
  for (const ManifoldPoint& point : std::span(manifold.points).first(manifold.point_count)) {
    ManifoldPoint* const same = std::ranges::find(points, point.feature, &ManifoldPoint::feature);
    if (same == points.end()) {
      if (points.is_full()) thin_out(cluster);
      points.push(point);
    } else if (point.separation < same->separation) {
      *same = point;
    }
  }
}

Index Clusters::cluster_for(const Manifold& manifold, float separation) {
  const Cluster fresh{manifold.normal, manifold.normal, separation, manifold.normal_of_b};
  Index shallowest = 0;
  for (Index i = 0; i < clusters_.size(); ++i) {
    Cluster& cluster = clusters_[i];
    if (dot(cluster.key, manifold.normal) > aligned_cosine) {
      if (separation < cluster.separation) cluster = {cluster.key, fresh.normal, separation, fresh.normal_of_b};
      return i;
    }
    if (cluster.separation > clusters_[shallowest].separation) shallowest = i;
  }
  if (!clusters_.is_full()) {
    clusters_.push(fresh);
    return clusters_.size() - 1;
  }
  if (separation >= clusters_[shallowest].separation) return none;
  clusters_[shallowest] = fresh;
  points_[shallowest].clear();
  return shallowest;
}

// Two rounds of four are kept: a corner of the whole patch need not be among the best four of the part seen so far.
void Clusters::thin_out(Index cluster) {
  Points& points = points_[cluster];
  std::span<ManifoldPoint> rest = points.span();
  std::array<Manifold, 2> rounds;
  for (Manifold& round : rounds) {
    round.normal = clusters_[cluster].normal;
    reduce(rest, limits_, round);
    for (const ManifoldPoint& kept : points_of(round)) {
      *std::ranges::find(rest, kept.feature, &ManifoldPoint::feature) = rest.back();
      rest = rest.first(rest.size() - 1);
    }
  }
  points.clear();
  for (Manifold& round : rounds) {
    for (const ManifoldPoint& kept : points_of(round)) points.push(kept);
  }
}

void Clusters::finish(const Vec3& offset, Collision& out) {
  out.count = clusters_.size();
  for (Index i = 0; i < out.count; ++i) {
    Manifold& manifold = out.manifolds[i];
    manifold.normal = clusters_[i].normal;
    manifold.normal_of_b = clusters_[i].normal_of_b;
    reduce(points_[i].span(), limits_, manifold);
    for (ManifoldPoint& point : points_of(manifold)) point.position += offset;
  }
}

}  // namespace cairn
