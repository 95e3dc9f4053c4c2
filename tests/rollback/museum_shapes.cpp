#include <array>

#include "museum.hpp"
#include "support/shapes.hpp"

namespace cairn::test {
namespace {

constexpr std::array<Material, 2> palette{{{.friction = 0.25F, .id = 11}, {.restitution = 0.75F, .id = 12}}};

}  // namespace

std::vector<Shape> museum_shapes(Space3 /*space*/) {
  const Hull brick = must(make_hull(box_corners({0.5F, 0.25F, 0.5F})));
  const Triangles square = flat_terrain(1, 2);
  constexpr std::array<std::uint8_t, 4> choices{1, 0, HeightField::hole, 1};
  const Mesh mesh = must(make_mesh(square.vertices, square.indices,
                                   {.materials = palette, .triangle_materials = std::span(choices).first(2)}));
  constexpr std::array<float, 6> heights{1, 2, 4, 8, 3, 5};
  const HeightField field = must(make_height_field(heights, 3, {.materials = palette, .triangle_materials = choices}));
  return {flat_terrain(1, 20).mesh(),
          brick,
          Capsule{0.25F, 0.125F},
          Cylinder{0.2F, 0.3F},
          Cone{0.3F, 0.4F},
          TaperedCapsule{0.6F, 0.1F, 0.2F},
          TaperedCylinder{0.7F, 0.3F, 0.2F},
          Plane{},
          Hull{brick.geometry, {2, -3, 4}},
          must(make_triangle({1, 0, 0}, {0, 2, 0}, {0, 0, 3})),
          Mesh{mesh.geometry, {-1, 2, 3}},
          HeightField{field.geometry, {2, 0.5F, -3}}};
}

std::vector<Shape2D> museum_shapes(Space2 /*space*/) {
  constexpr std::array<Vec2, 4> corners{{{-0.5F, -0.25F}, {-0.5F, 0.25F}, {0.5F, 0.25F}, {0.5F, -0.25F}}};
  constexpr std::array<std::uint8_t, 4> choices{1, 0, 0, 1};
  const Polygon brick = must(make_polygon(corners));
  return {must(make_chain(std::array<Vec2, 2>{{{-10, 0}, {10, 0}}})),
          brick,
          Capsule2D{0.25F, 0.125F},
          Polygon{brick.geometry, 0.3F},
          Segment2D{{1, 2}, {3, 5}},
          must(make_chain(corners, {.loop = true, .materials = palette, .segment_materials = choices}))};
}

}  // namespace cairn::test
