// What qhull makes of a set of points.
#pragma once

#include <span>

#include "cairn/vectors.hpp"

namespace cairn::test {

struct OracleHull {
  double volume = 0;
  double area = 0;
  int vertex_count = 0;
};

OracleHull qhull_of(std::span<const Vec3> points);

}  // namespace cairn::test
