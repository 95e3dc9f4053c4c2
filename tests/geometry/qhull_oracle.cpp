#include "qhull_oracle.hpp"

#include <gtest/gtest.h>
#include <libqhull_r/qhull_ra.h>

#include <memory>
#include <string>
#include <vector>

namespace cairn::test {

OracleHull qhull_of(std::span<const Vec3> points) {
  std::vector<double> coordinates;
  for (const Vec3& point : points) coordinates.insert(coordinates.end(), {point.x, point.y, point.z});
  const auto state = std::make_unique<qhT>();
  qh_zero(state.get(), stderr);
  std::string options = "qhull Pp";
  EXPECT_EQ(qh_new_qhull(state.get(), 3, static_cast<int>(points.size()), coordinates.data(), False, options.data(),
                         nullptr, stderr),
            0);
  qh_getarea(state.get(), state->facet_list);
  const OracleHull result{state->totvol, state->totarea, state->num_vertices};
  qh_freeqhull(state.get(), False);
  int blocks = 0;
  int bytes = 0;
  qh_memfreeshort(state.get(), &blocks, &bytes);
  return result;
}

}  // namespace cairn::test
