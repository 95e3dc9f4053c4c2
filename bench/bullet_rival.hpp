// A scene of the query benchmark in Bullet's collision world.
#pragma once

#include <memory>

#include "bench/query_scenes.hpp"

namespace cairn::bench {

class BulletRival {
 public:
  /// The scene must outlive it.
  explicit BulletRival(const QueryScene& scene);
  ~BulletRival();
  BulletRival(const BulletRival&) = delete;
  BulletRival& operator=(const BulletRival&) = delete;

  /// Each gives the fraction of the first hit, or 1.
  [[nodiscard]] float cast_ray(const Ray& ray) const;
  [[nodiscard]] float cast_box(const Box& box, const Ray& path) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace cairn::bench
