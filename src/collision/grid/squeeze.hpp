// A shape in a gap that is too narrow for it, as under an overhang that an edit has built. The two sides would hold it
// for good. So one of them lets go, and the shape is pushed along the other to the nearest place with room for it.
#pragma once

#include <algorithm>
#include <optional>

#include "collision/grid/contact.hpp"
#include "geometry/grid/measures.hpp"

namespace cairn {

struct WayAside {
  BoxSide side;
  float distance;
};

/// The shortest move of a box along a grid's axis, across `normal`, after which it is in no solid cell. Its `middle`
/// must enter none, as sweeps would stop that.
template <class Space>
std::optional<WayAside> way_aside(const GridView<Space>& grid, const Bounds<typename Space::Vector>& box,
                                  const typename Space::Vector& middle, const typename Space::Vector& normal) {
  constexpr int most_cells = 64;
  std::optional<WayAside> best;
  for_each_box_side<Space>([&](BoxSide side) {
    if (abs(component(normal, side.axis)) > 0.5F) return;
    const float cell = component(grid.cell_size(), side.axis);
    const float rear = side.opposite().level_of(box);
    const auto sign = static_cast<float>(side.sign());
    const CellRange<Space> last = range_at(grid.cell_at(side.is_high ? box.low : box.high));
    const float first = sign * (side.level_of(grid.bounds_of(last)) - rear);
    for (int i = 0; i < most_cells; ++i) {
      const float distance = first + (static_cast<float>(i) + 0.01F) * cell;
      if (best && distance >= best->distance) return;
      const auto shift = with_component(typename Space::Vector{}, side.axis, sign * distance);
      if (grid.holds(middle + shift)) return;
      if (!has_solid_in(grid, grid.cells_near(shifted(box, shift)))) best = {side, distance};
    }
  });
  return best;
}

/// Of two grids, it is the first and smaller that gives way.
template <class Space, class Gatherer>
class Squeeze {
 public:
  using Shape = typename Space::Shape;

  Squeeze(const Shape& a, const Shape& b, const BasicTransform<Space>& b_in_a, const CollideLimits& limits)
      : a_(a), b_(b), b_in_a_(b_in_a), limits_(limits), moves_a_(is_grid(b)) {}

  void relieve(BasicCollision<Space>& found) const {
    const std::span<Manifold> manifolds = std::span(found.manifolds).first(found.count);
    const auto is_deep = [&](const Manifold& each) { return least_separation(each) < -2 * limits_.slop; };
    if (std::ranges::none_of(manifolds, is_deep) || !(moves_a_ || is_convex(b_))) return;
    const GridView<Space> grid = grid_of(moves_a_ ? b_ : a_);
    const BasicTransform<Space> pose = moves_a_ ? inverse(b_in_a_) : b_in_a_;
    const Bounds<Vector> around = shifted(bounds_of(moves_a_ ? a_ : b_, pose.rotation), pose.position);
    const Vector middle = moves_a_ ? to_outer(pose, solid_point_of(grid_of(a_))) : 0.5F * (around.low + around.high);
    // Its middle comes out first. Each box of a grid would find a way of its own.
    if (grid.holds(middle)) {
      if (!moves_a_ && found.count == 1) return;
      const WayOut<Space> way = way_out(grid, grid.cell_at(middle), around);
      found.count = 0;
      add_push({way.side, way.depth}, around, found);
      return;
    }

    std::optional<WayAside> best;
    Vector support{};
    for (const Manifold& each : manifolds) {
      const float depth = max(-least_separation(each), 0.0F);
      const Vector normal = moves_a_ ? -unrotate(b_in_a_.rotation, each.normal) : each.normal;
      if (!is_held(each.normal, depth, dot(around.high - around.low, abs(normal)))) continue;
      const auto way = way_aside(grid, inflate(shifted(around, depth * normal), -limits_.slop), middle, normal);
      if (!way || (best && way->distance >= best->distance)) continue;
      best = way;
      support = each.normal;
    }
    if (!best) return;
    const auto lets_go = [&](const Manifold& each) { return dot(each.normal, support) < 0.5F; };
    found.count -= static_cast<Index>(std::ranges::remove_if(manifolds, lets_go).size());
    // Any lift now would press its middle against the other side.
    for (Manifold& kept : manifolds.first(found.count)) {
      const float depth = max(-least_separation(kept) - limits_.slop, 0.0F);
      for (auto& point : points_of(kept)) point.separation += depth;
    }
    add_push({best->side, best->distance + limits_.slop}, around, found);
  }

 private:
  using Vector = typename Space::Vector;
  using Manifold = BasicManifold<Space>;

  /// Whether parting the two along a normal would leave them far in each other, or pressed by a gap that the shape
  /// would not fit however it turned. `width` is its own along that normal.
  [[nodiscard]] bool is_held(const Vector& normal, float depth, float width) const {
    const auto [low, high] = bounds_of(moves_a_ ? a_ : b_, {});
    const float far = 0.07F * length(high - low);
    const float tight = min(far, width - min_component(high - low) + 4 * limits_.slop);
    const BasicTransform<Space> parted{b_in_a_.position + depth * normal, b_in_a_.rotation};
    BasicCollision<Space> there;
    CollideCache no_history = 0;
    GridContact<Space, Gatherer>(a_, b_, parted, limits_).run(no_history, there);
    return std::ranges::any_of(std::span(there.manifolds).first(there.count), [&](const Manifold& other) {
      const float cosine = dot(other.normal, normal);
      return cosine < 0.5F && -least_separation(other) > max(4 * limits_.slop, cosine < -0.5F ? tight : far);
    });
  }

  void add_push(const WayAside& way, const Bounds<Vector>& around, BasicCollision<Space>& found) const {
    const Vector normal = with_component(Vector{}, way.side.axis, static_cast<float>(way.side.sign()));
    const Vector middle = 0.5F * (around.low + around.high);
    found.count = min<Index>(found.count + 1, found.max_manifolds);
    Manifold& push = found.manifolds[found.count - 1];
    push = {.normal = moves_a_ ? -rotate(b_in_a_.rotation, normal) : normal, .point_count = 1, .points = {}};
    push.points[0] = {moves_a_ ? to_outer(b_in_a_, middle) : middle, -way.distance};
  }

  const Shape& a_;
  const Shape& b_;
  const BasicTransform<Space>& b_in_a_;
  const CollideLimits& limits_;
  bool moves_a_;
};

/// All the contact of a grid with another shape.
template <class Space, class Gatherer>
void collide_grid(const typename Space::Shape& a, const typename Space::Shape& b, const BasicTransform<Space>& b_in_a,
                  const CollideLimits& limits, CollideCache& cache, BasicCollision<Space>& out) {
  const bool is_whole = cache != box_of_a_grid;
  GridContact<Space, Gatherer>(a, b, b_in_a, limits).run(cache, out);
  if (is_whole) Squeeze<Space, Gatherer>(a, b, b_in_a, limits).relieve(out);
}

}  // namespace cairn
