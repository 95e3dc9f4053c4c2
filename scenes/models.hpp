// Hulls and meshes for scenes.
#pragma once

#include <cstdint>
#include <functional>

#include "cairn/shapes.hpp"
#include "scenes/random.hpp"

namespace cairn::scenes {

/// A rough ellipsoid with a flat top and bottom, so that it can be stacked.
[[nodiscard]] Result<Hull> make_stone(Random& random, Vec3 half_extents);

/// About the Y axis, with a corner on +X.
[[nodiscard]] Result<Hull> make_prism(int sides, double radius, double bottom, double top);

/// Whether z rises or falls with x along the line that splits a cell in two.
enum class Diagonal : std::uint8_t { rising, falling };

/// Square cells around the origin. `height` is given each corner's column and row, from zero.
[[nodiscard]] Result<Mesh> make_sheet(int columns, int rows, double cell, Diagonal diagonal,
                                      const std::function<double(int, int)>& height);

/// About the Z axis, with `segments` each way round.
[[nodiscard]] Result<Mesh> make_ring(int segments, double radius, double tube_radius);

}  // namespace cairn::scenes
