// The shapes of KHR_implicit_shapes, stretched by their node.
#pragma once

#include "io/gltf/frame.hpp"

namespace cairn::io {

[[nodiscard]] Shape read_implicit_shape(const Field& shape);

/// The same kind of shape where there is one that fits. Otherwise a hull: exact for a box, and inscribed in a round
/// shape.
[[nodiscard]] Shape stretch_shape(const Shape& shape, const Matrix& stretch);

}  // namespace cairn::io
