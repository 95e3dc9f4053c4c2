#include "io/triangles.hpp"

#include <algorithm>

#include "cairn/trigonometry.hpp"
#include "geometry/3d/hull.hpp"
#include "geometry/3d/tapered.hpp"
#include "geometry/3d/triangle.hpp"
#include "geometry/3d/triangle_source.hpp"

namespace cairn::io {
namespace {

/// One face of a subdivided octahedron, blown out onto the capsule, with its part of the side down to the waist.
void add_octant(Triangles& out, const Capsule& capsule, Vec3 signs) {
  constexpr Index rows = 7;
  const auto first = static_cast<Index>(out.vertices.size());
  const auto add_row = [&](Index row, float height) {
    for (Index i = 0; i <= row; ++i) {
      const Vec3 normal =
          normalize(Vec3{static_cast<float>(i), static_cast<float>(rows - row), static_cast<float>(row - i)});
      out.vertices.push_back(scale(signs, capsule.radius * normal + Vec3{0, height, 0}));
      out.normals.push_back(scale(signs, normal));
    }
  };
  const auto add_triangle = [&](Index a, Index b, Index c) {
    if (signs.x * signs.y * signs.z < 0) std::swap(b, c);
    out.indices.insert(out.indices.end(), {first + a, first + b, first + c});
  };

  for (Index row = 0; row <= rows; ++row) add_row(row, capsule.half_height);
  for (Index row = 0; row < rows; ++row) {
    for (Index i = 0; i <= row; ++i) {
      const Index above = row * (row + 1) / 2 + i;
      const Index below = above + row + 1;
      add_triangle(above, below, below + 1);
      if (i < row) add_triangle(above, below + 1, above + 1);
    }
  }
  if (capsule.half_height == 0) return;
  add_row(rows, 0);
  for (Index i = 0; i < rows; ++i) {
    const Index above = rows * (rows + 1) / 2 + i;
    const Index below = above + rows + 1;
    add_triangle(above, below, below + 1);
    add_triangle(above, below + 1, above + 1);
  }
}

Vec3 corner_signs(int corner) {
  const auto sign = [corner](int bit) { return (corner & bit) != 0 ? 1.0F : -1.0F; };
  return {sign(1), sign(2), sign(4)};
}

Triangles surface_of(const Capsule& capsule) {
  Triangles out;
  for (int octant = 0; octant < 8; ++octant) add_octant(out, capsule, corner_signs(octant));
  return out;
}

Triangles surface_of(const Sphere& sphere) { return surface_of(Capsule{0, sphere.radius}); }

Triangles surface_of(const Box& box) {
  Triangles out;
  for (int corner = 0; corner < 8; ++corner) out.vertices.push_back(scale(corner_signs(corner), box.half_extents));
  out.indices = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
  return out;
}

/// A point of an outline that is to be spun about the Y axis, as its distance from the axis and its height.
struct OutlinePoint {
  Vec2 place;
  Vec2 normal;
};

/// `outline` runs from the bottom to the top. A sharp corner is given twice, with each of its normals.
Triangles spun(const std::vector<OutlinePoint>& outline) {
  constexpr Index sides = 24;
  Triangles out;
  for (const auto& [place, normal] : outline) {
    for (Index side = 0; side < sides; ++side) {
      const auto [cosine, sine] = rotation_by(2 * pi * static_cast<float>(side) / sides);
      out.vertices.push_back({place.x * sine, place.y, place.x * cosine});
      out.normals.push_back({normal.x * sine, normal.y, normal.x * cosine});
    }
  }
  for (Index row = 1; row < outline.size(); ++row) {
    if (outline[row - 1].place == outline[row].place) continue;
    for (Index side = 0; side < sides; ++side) {
      const Index here = row * sides + side;
      const Index next = row * sides + (side + 1) % sides;
      if (outline[row - 1].place.x > 0) out.indices.insert(out.indices.end(), {here - sides, next - sides, next});
      if (outline[row].place.x > 0) out.indices.insert(out.indices.end(), {here - sides, next, here});
    }
  }
  return out;
}

Triangles surface_of(const TaperedCylinder& cylinder) {
  const auto [h, top, bottom] = cylinder;
  const Vec2 side = side_normal(cylinder);
  return spun({{{0, -h}, {0, -1}},
               {{bottom, -h}, {0, -1}},
               {{bottom, -h}, side},
               {{top, h}, side},
               {{top, h}, {0, 1}},
               {{0, h}, {0, 1}}});
}

Triangles surface_of(const Cylinder& cylinder) { return surface_of(tapered(cylinder)); }
Triangles surface_of(const Cone& cone) { return surface_of(tapered(cone)); }

Triangles surface_of(const TaperedCapsule& capsule) {
  std::vector<OutlinePoint> outline;
  const auto add_arc = [&](float height, float radius, const Vec2& from, const Vec2& to) {
    if (from == to) return;
    const auto between = [](const Vec2& a, const Vec2& b) { return normalize(a + b + Vec2{1e-6F, 0}); };
    const Vec2 middle = between(from, to);
    for (const Vec2& normal : {from, between(from, middle), middle, between(middle, to), to}) {
      outline.push_back({Vec2{0, height} + radius * normal, normal});
    }
  };
  add_arc(-capsule.half_height, capsule.bottom_radius, {0, -1}, side_normal(capsule));
  add_arc(capsule.half_height, capsule.top_radius, side_normal(capsule), {0, 1});
  return spun(outline);
}

/// As much of it as is worth drawing.
Triangles surface_of(const Plane& /*plane*/) {
  constexpr float half = 100;
  return {{{-half, 0, -half}, {-half, 0, half}, {half, 0, half}, {half, 0, -half}}, {0, 1, 2, 0, 2, 3}, {}};
}

Triangles surface_of(const Triangle& triangle) {
  const auto [a, b, c] = data_of(triangle).vertices;
  return {{a, b, c}, {0, 1, 2}, {}};
}

Triangles surface_of(const Hull& hull) {
  const HullData& data = data_of(hull);
  const bool mirrored = hull.scale.x * hull.scale.y * hull.scale.z < 0;
  Triangles out;
  for (const Vec3& vertex : data.vertices) out.vertices.push_back(scale(hull.scale, vertex));
  for (Index face = 0; face < data.planes.size(); ++face) {
    const auto loop = loop_of(data, face);
    for (std::size_t i = 2; i < loop.size(); ++i)
      out.indices.insert(out.indices.end(), {loop[0], loop[i - 1], loop[i]});
  }
  if (mirrored) std::ranges::reverse(out.indices);
  return out;
}

Triangles surface_of(const TriangleSource& source) {
  Triangles out;
  source.for_each(source.bounds(), [&](Index piece, Corners corners) {
    if (source.facing(piece) < 0) std::swap(corners[1], corners[2]);
    for (const Vec3& corner : corners) {
      out.indices.push_back(static_cast<Index>(out.vertices.size()));
      out.vertices.push_back(corner);
    }
  });
  return out;
}

double area_of(const Triangles& surface) {
  double twice = 0;
  for (std::size_t i = 0; i < surface.count(); ++i) {
    const auto [a, b, c] = surface.corners(i);
    twice += length(cross(to_double(b - a), to_double(c - a)));
  }
  return twice / 2;
}

}  // namespace

Triangles triangulate(const Shape& shape) {
  return std::visit([](const auto& kind) { return surface_of(kind); }, shape);
}

bool is_convex(const Triangles& surface, const Hull& hull) {
  const HullData& data = data_of(hull);
  const float dent = 1e-3F * data.inner_radius + 1e-6F * data.outer_radius;
  for (std::size_t i = 0; i < surface.count(); ++i) {
    const auto [a, b, c] = surface.corners(i);
    const Vec3 middle = (1.0F / 3) * (a + b + c);
    const auto holds = [&](const HullPlane& plane) { return dot(plane.normal, middle) >= plane.offset - dent; };
    if (std::ranges::none_of(data.planes, holds)) return false;
  }
  // Areas find an opening whether or not the seams are welded. A hull that had to drop corners is a little smaller.
  const double cover = area_of(surface) / area_of(surface_of(hull));
  return cover > 0.999 && cover < 1.05;
}

}  // namespace cairn::io
