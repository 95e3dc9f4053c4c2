// Draws a shape as lines, as triangles or as both, as the pen wants.
#pragma once

#include "gameplay/drawing/pen.hpp"

namespace cairn::drawing {

void draw_shape(Pen<Space3>& pen, const Shape& shape, const Placement<Space3>& place);
void draw_shape(Pen<Space2>& pen, const Shape2D& shape, const Placement<Space2>& place);

/// The part of the plane y = 0 that is in the region. Its lines are a grid that suits the region's size.
void draw_plane(Pen<Space3>& pen, const Placement<Space3>& place);

/// Calls `visit(from, to)` for each edge of a box.
template <class Space, class Visit>
void for_each_edge(const Bounds<typename Space::Vector>& box, Visit visit) {
  const auto corner = [&](unsigned bits) {
    typename Space::Vector point{};
    for (unsigned axis = 0; axis < Space::dimensions; ++axis) {
      point += scale(unit_axis<Space>(axis), (bits >> axis & 1U) != 0 ? box.high : box.low);
    }
    return point;
  };
  for (unsigned bits = 0; bits < 1U << Space::dimensions; ++bits) {
    for (unsigned bit = 1; bit < 1U << Space::dimensions; bit *= 2) {
      if ((bits & bit) == 0) visit(corner(bits), corner(bits | bit));
    }
  }
}

}  // namespace cairn::drawing
