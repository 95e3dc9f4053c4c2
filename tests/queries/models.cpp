#include "queries/models.hpp"

#include "support/shapes.hpp"

namespace cairn::test {
namespace {

template <class Space>
Model<Space> whole(const typename Space::Shape& shape, const Solid& solid) {
  return {shape, {{shape, solid}}};
}

/// Of either sign on each axis.
Vec3 random_scale(Random& random) {
  const auto factor = [&] {
    const float sign = random.below(2) == 0 ? 1 : -1;
    return sign * random.between(0.6F, 1.2F);
  };
  return {factor(), factor(), factor()};
}

Model<Space3> hull_model(Random& random, float size) {
  std::vector<Vec3> points(7);
  for (Vec3& point : points) point = size * random.direction();
  Hull hull = must(make_hull(points));
  hull.scale = random_scale(random);
  for (Vec3& point : points) point = scale(hull.scale, point);
  return whole<Space3>(hull, hull_solid(points));
}

Model<Space3>::Part triangle_part(const Vec3& a, const Vec3& b, const Vec3& c) {
  return {must(make_triangle(a, b, c)), hull_solid({a, b, c})};
}

}  // namespace

Model<Space3> convex_model(Space3 /*space*/, Random& random, float size) {
  const Vec3 sizes = size * (Vec3{0.6F, 0.6F, 0.6F} + random.in_cube(0.45F));
  const auto [h, r, other] = sizes;
  const float top = random.below(4) == 0 ? 0 : other;
  switch (random.below(9)) {
    case 0:
      return whole<Space3>(Sphere{r}, balls_solid({}, r, {}, r));
    case 1:
      return whole<Space3>(Box{sizes}, box_solid(sizes));
    case 2:
      return whole<Space3>(Capsule{h, r}, balls_solid({0, h, 0}, r, {0, -h, 0}, r));
    case 3:
      return whole<Space3>(Cylinder{h, r}, frustum_solid(h, r, r));
    case 4:
      return whole<Space3>(Cone{h, r}, frustum_solid(h, 0, r));
    case 5:
      return whole<Space3>(TaperedCapsule{h, top, r}, balls_solid({0, h, 0}, top, {0, -h, 0}, r));
    case 6:
      return whole<Space3>(TaperedCylinder{h, r, top}, frustum_solid(h, r, top));
    case 7:
      return hull_model(random, size);
    default:
      const auto part = triangle_part({-h, 0, other}, {r, other, 0}, {0, -h, -r});
      return {part.shape, {part}};
  }
}

Model<Space2> convex_model(Space2 /*space*/, Random& random, float size) {
  const auto [h, r, other] = size * (Vec3{0.6F, 0.6F, 0.6F} + random.in_cube(0.45F));
  switch (random.below(5)) {
    case 0:
      return whole<Space2>(Circle{r}, polygon_solid({{}}, r));
    case 1:
      return whole<Space2>(Box2D{{h, r}}, polygon_solid({{h, r}, {-h, r}, {-h, -r}, {h, -r}}, 0));
    case 2:
      return whole<Space2>(Capsule2D{h, r}, polygon_solid({{0, h}, {0, -h}}, r));
    case 3:
      return whole<Space2>(Segment2D{{-h, 0}, {r, other}}, polygon_solid({{-h, 0}, {r, other}}, 0));
    default:
      std::vector<Vec2> corners;
      float angle = 0;
      while (angle < 6) {
        corners.push_back({h * cosine(angle), r * sine(angle)});
        angle += random.between(0.5F, 2);
      }
      const float rounding = random.below(2) == 0 ? 0 : 0.3F * other;
      return whole<Space2>(must(make_polygon(corners, {.radius = rounding})), polygon_solid(corners, rounding));
  }
}

Model<Space3> concave_model(Space3 /*space*/, Random& random, float size) {
  constexpr std::uint32_t side = 4;
  const Vec3 stretch = size * random_scale(random);
  std::vector<float> heights(side * side);
  for (float& height : heights) height = random.between(-0.6F, 0.6F);
  const auto sample = [&](std::uint32_t i) {
    const std::uint32_t row = i / side;
    return Vec3{static_cast<float>(i % side), heights[i], static_cast<float>(row)};
  };
  Model<Space3> model;
  Triangles triangles;
  for (std::uint32_t i = 0; i < side * (side - 1); ++i) {
    if (i % side == side - 1) continue;
    for (const std::uint32_t corner : {i, i + side + 1}) {
      triangles.add(sample(corner), sample(i + side), sample(i + 1));
      model.parts.push_back(triangle_part(scale(stretch, sample(corner)), scale(stretch, sample(i + side)),
                                          scale(stretch, sample(i + 1))));
    }
  }
  model.shape = Mesh{triangles.mesh().geometry, stretch};
  if (random.below(2) == 0) model.shape = HeightField{must(make_height_field(heights, side)).geometry, stretch};
  return model;
}

Model<Space2> concave_model(Space2 /*space*/, Random& random, float size) {
  std::vector<Vec2> points;
  Model<Space2> model;
  for (int i = -6; i <= 6; ++i) {
    const Vec2 point = size * Vec2{0.5F * static_cast<float>(i), random.between(-0.4F, 0.4F)};
    if (!points.empty()) {
      model.parts.push_back({Segment2D{points.back(), point}, polygon_solid({points.back(), point}, 0),
                             lift(perpendicular(point - points.back()))});
    }
    points.push_back(point);
  }
  model.shape = must(make_chain(points));
  return model;
}

Shape hollow_box(Space3 /*space*/, const Vec3& half_extents) {
  const std::vector<std::uint32_t> indices{0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                           2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};
  return must(make_mesh(box_corners(half_extents), indices));
}

Shape2D hollow_box(Space2 /*space*/, const Vec3& half_extents) {
  const auto [x, y, z] = half_extents;
  return must(make_chain(std::vector<Vec2>{{-x, y}, {x, y}, {x, -y}, {-x, -y}}, {.loop = true}));
}

Shape ground(Space3 /*space*/, const std::vector<float>& heights) {
  std::vector<float> rows;
  for (std::size_t i = 0; i < heights.size(); ++i) rows.insert(rows.end(), heights.begin(), heights.end());
  return must(make_height_field(rows, static_cast<std::uint32_t>(heights.size())));
}

Shape2D ground(Space2 /*space*/, const std::vector<float>& heights) {
  std::vector<Vec2> points(heights.size());
  for (std::size_t i = 0; i < heights.size(); ++i) points[i] = {static_cast<float>(i), heights[i]};
  return must(make_chain(points));
}

}  // namespace cairn::test
