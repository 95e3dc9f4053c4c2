// Whether the faces of a closed surface bound a convex solid, to within the detail that the builder smooths away.
#pragma once

#include "geometry/3d/hull.hpp"

namespace cairn {

[[nodiscard]] bool is_convex_solid(const HullData& hull);

}  // namespace cairn
