// A plane is too large to draw whole, so it is cut to the region.
#include "gameplay/drawing/shapes.hpp"
#include "geometry/points.hpp"

namespace cairn::drawing {
namespace {

/// A convex polygon. Each of the region's six sides adds at most one corner to a square, but for rounding.
struct Patch {
  void add(const Position& corner) {
    if (count < corners.size()) corners[count++] = corner;
  }

  std::array<Position, 16> corners{};
  Index count = 0;
};

/// The part in which `height` is not negative.
template <class Height>
Patch cut(const Patch& patch, Height height) {
  Patch kept;
  for (Index i = 0; i < patch.count; ++i) {
    const Position& from = patch.corners[i];
    const Position& to = patch.corners[(i + 1) % patch.count];
    const double start = height(from);
    const double end = height(to);
    if (start >= 0) kept.add(from);
    if (min(start, end) < 0 && max(start, end) > 0) kept.add(from + start / (start - end) * (to - from));
  }
  return kept;
}

/// Its lines are at multiples of a power of two, so they stand still while a region of one size moves.
void draw_grid(Pen<Space3>& pen, const Patch& patch, const Placement<Space3>& place) {
  const auto flatten = [&](const Position& point) {
    return Position2D{dot(point - place.origin(), place.axis(0)), dot(point - place.origin(), place.axis(2))};
  };
  Bounds<Position2D> span{flatten(patch.corners[0]), flatten(patch.corners[0])};
  for (Index i = 1; i < patch.count; ++i) span = merge(span, {flatten(patch.corners[i]), flatten(patch.corners[i])});
  double spacing = 0x1p-20;
  while (32 * spacing < max_component(span.high - span.low)) spacing *= 2;

  const auto for_each_multiple = [spacing](double low, double high, auto visit) {
    for (auto i = static_cast<std::int64_t>(low / spacing); static_cast<double>(i) * spacing < high; ++i) {
      if (static_cast<double>(i) * spacing > low) visit(static_cast<double>(i) * spacing);
    }
  };
  for_each_multiple(span.low.x, span.high.x,
                    [&](double x) { pen.clipped_line(place.at({x, 0, span.low.y}), place.at({x, 0, span.high.y})); });
  for_each_multiple(span.low.y, span.high.y,
                    [&](double z) { pen.clipped_line(place.at({span.low.x, 0, z}), place.at({span.high.x, 0, z})); });
}

}  // namespace

void draw_plane(Pen<Space3>& pen, const Placement<Space3>& place) {
  constexpr float half = max_shape_size;
  Patch patch;
  for (const Vec3& corner : {Vec3{-half, 0, -half}, {-half, 0, half}, {half, 0, half}, {half, 0, -half}}) {
    patch.add(place(corner));
  }
  for (int axis = 0; axis < 3; ++axis) {
    patch = cut(patch, [&](const Position& point) { return component(point - pen.region.low, axis); });
    patch = cut(patch, [&](const Position& point) { return component(pen.region.high - point, axis); });
  }
  if (patch.count < 3) return;
  for (Index i = 0; i < patch.count; ++i) {
    if (pen.surfaces && i >= 2) pen.triangle(patch.corners[0], patch.corners[i - 1], patch.corners[i]);
    if (pen.outlines) pen.line(patch.corners[i], patch.corners[(i + 1) % patch.count]);
  }
  if (pen.outlines) draw_grid(pen, patch, place);
}

}  // namespace cairn::drawing
