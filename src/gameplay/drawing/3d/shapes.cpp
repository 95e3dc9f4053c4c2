#include "gameplay/drawing/shapes.hpp"

#include <algorithm>

#include "geometry/3d/facets.hpp"
#include "geometry/3d/hull.hpp"
#include "geometry/3d/shape.hpp"
#include "geometry/3d/tapered.hpp"
#include "geometry/3d/triangle.hpp"
#include "geometry/3d/triangle_source.hpp"
#include "geometry/grid/surface.hpp"

namespace cairn::drawing {
namespace {

/// The lines of a convex shape.
struct Outliner {
  void line(const Vec3& from, const Vec3& to) const { pen->line((*place)(from), (*place)(to)); }

  void operator()(const Box& box) const {
    for_each_edge<Space3>({-box.half_extents, box.half_extents}, [&](const Vec3& a, const Vec3& b) { line(a, b); });
  }

  void operator()(const Hull& hull) const {
    const HullData& data = data_of(hull);
    for (const HullEdge& edge : data.edges) {
      line(scale(hull.scale, data.vertices[edge.tail]), scale(hull.scale, data.vertices[edge.head]));
    }
  }

  void operator()(const Triangle& triangle) const {
    const auto& corners = data_of(triangle).vertices;
    for (Index i = 0; i < 3; ++i) line(corners[i], corners[(i + 1) % 3]);
  }

  /// Four copies of a round shape's profile, and a ring at each end of its straight side.
  template <class Kind>
  void operator()(const Kind& kind) const {
    if constexpr (requires { tapered(kind); }) {
      const Profile profile = profile_of(tapered(kind));
      const Vec2 side = side_normal(tapered(kind));
      Vec2 last_ring{};
      for (Index i = 0; i < profile.count; ++i) {
        const auto [point, normal] = profile.room[i];
        for (Index turn = 0; i > 0 && turn < Profile::sides; turn += Profile::sides / 4) {
          line(spun(profile.room[i - 1].place, turn), spun(point, turn));
        }
        if (normal != side || std::exchange(last_ring, point) == point) continue;
        for (Index turn = 0; turn < Profile::sides; ++turn) line(spun(point, turn), spun(point, turn + 1));
      }
    }
  }

  Pen<Space3>* pen;
  const Placement<Space3>* place;
};

void draw_facets(Pen<Space3>& pen, const Shape& shape, const Placement<Space3>& place) {
  Facets facets;
  facets.cut(shape);
  const auto corner = [&](std::size_t i) { return place(facets.vertices()[facets.indices()[i]]); };
  for (std::size_t i = 0; i < facets.indices().size(); i += 3) pen.triangle(corner(i), corner(i + 1), corner(i + 2));
}

void draw_triangles(Pen<Space3>& pen, const TriangleSource& source, const Placement<Space3>& place) {
  const auto rank = [&](const Bounds3& box) { return place.may_reach(box, pen.region) ? 0.0F : 1.0F; };
  // A bare sheet has no outside, and keeps the front that it was given.
  const Vec3 stretch = source.with_view([](const auto& view) -> Vec3 { return view.stretch(); });
  const bool mirrored = stretch.x * stretch.y * stretch.z < 0;
  source.search(rank, 0, [&](Index piece, Corners corners) {
    const int facing = source.facing(piece);
    if (facing < 0 || (facing == 0 && mirrored)) std::swap(corners[1], corners[2]);
    const Position a = place(corners[0]);
    const Position b = place(corners[1]);
    const Position c = place(corners[2]);
    if (!overlaps({min(a, min(b, c)), max(a, max(b, c))}, pen.region)) return;
    if (pen.surfaces) pen.triangle(a, b, c);
    if (!pen.outlines) return;
    pen.line(a, b);
    pen.line(b, c);
    pen.line(c, a);
  });
}

void draw_voxels(Pen<Space3>& pen, const GridView<Space3>& grid, const Placement<Space3>& place) {
  const auto rank = [&](const Bounds3& box) { return place.may_reach(box, pen.region) ? 0.0F : 1.0F; };
  search_faces(grid, rank, 0, [&](const GridFace<Space3>& face) {
    std::array<Position, 4> corners;
    std::ranges::transform(corners_of(face), corners.begin(), place);
    for (Index i = 1; pen.surfaces && i < 3; ++i) pen.triangle(corners[0], corners[i], corners[i + 1]);
    for (Index i = 0; pen.outlines && i < 4; ++i) pen.line(corners[i], corners[(i + 1) % 4]);
  });
}

}  // namespace

void draw_shape(Pen<Space3>& pen, const Shape& shape, const Placement<Space3>& place) {
  if (std::holds_alternative<Plane>(shape)) {
    draw_plane(pen, place);
  } else if (is_grid(shape)) {
    draw_voxels(pen, grid_of(shape), place);
  } else if (is_concave(shape)) {
    draw_triangles(pen, triangles_of(shape), place);
  } else {
    if (pen.surfaces) draw_facets(pen, shape, place);
    if (pen.outlines) std::visit(Outliner{&pen, &place}, shape);
  }
}

}  // namespace cairn::drawing
