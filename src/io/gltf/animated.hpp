// Which nodes a file's own animations change.
#pragma once

#include <vector>

#include "io/gltf/field.hpp"

namespace cairn::io {

struct AnimatedNodes {
  std::vector<bool> moved;    ///< In translation, rotation or scale.
  std::vector<bool> morphed;  ///< In the weights of its mesh.
};

/// Refuses an animation of a physical property, such as a mass or a radius.
[[nodiscard]] AnimatedNodes find_animated_nodes(const Field& root);

}  // namespace cairn::io
