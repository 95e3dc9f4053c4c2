// Contact between a grid and any shape, another grid too. Each near box of solid cells is collided by itself.
//
// A normal that leans into a solid neighbour comes from an internal edge (a ghost collision), and is rejected. Where
// that may lose a true contact, a box is grown through the solid from both sides of that edge, and collided instead. So
// every contact is with a box that is really solid, in a direction that the surface really has there.
#pragma once

#include <algorithm>
#include <optional>

#include "base/hasher.hpp"
#include "collision/common/manifold.hpp"
#include "collision/grid/reach.hpp"
#include "collision/grid/way_out.hpp"
#include "geometry/simple_shapes.hpp"
#include "math/transform.hpp"

namespace cairn {

/// In place of a cache: the shape that meets a grid is only a part of another.
inline constexpr CollideCache box_of_a_grid = 2;

/// `Gatherer` reduces any number of manifolds to a few, with `add`, `deepest` and `finish`. It keeps their first piece.
template <class Space, class Gatherer>
class GridContact {
 public:
  using Shape = typename Space::Shape;

  GridContact(const Shape& grid, const Shape& other, const BasicTransform<Space>& pose, const CollideLimits& limits)
      : grid_(grid_of(grid)),
        other_(other),
        pose_(pose),
        limits_(limits),
        is_convex_(is_convex(other)),
        own_bounds_(bounds_of(other, {})),
        around_(shifted(bounds_of(other, pose.rotation), pose.position)),
        axes_(axes_of(inverse(pose.rotation))),
        gatherer_(limits) {}

  /// The cache says whether the last call found nothing within the margin. Only then is it worth looking further, for a
  /// clearance.
  void run(CollideCache& cache, BasicCollision<Space>& out) {
    const float size = is_convex_ ? min_component(around_.high - around_.low) : min_component(grid_.cell_size());
    reach_ = clearance_ = limits_.margin + (cache == 1 ? 0.5F * size : 0);
    const Range window = grid_.cells_near(inflate(around_, reach_));
    room_ = grown(window, 1);
    const auto is_near = [&](const Range& cells) { return may_reach(cells); };
    find_leaf(grid_.root(), window, is_near, [&](const GridNode<Space>& leaf) {
      leaf_ = leaf;
      for_each_box_of(leaf, [&](const Range& box) {
        if (share_cells(box, window) && may_reach(common(box, window))) meet(common(box, room_), max_growths_in_turn);
      });
      return false;
    });
    if (lost_ && deepest_point(lost_->manifold).separation < min(gatherer_.deepest(), 0.0F) - limits_.slop)
      add_way_out(*lost_);
    gatherer_.finish(out);
    part_by_material(out);
    out.clearance = clearance_;
    cache = static_cast<CollideCache>(out.count == 0 && clearance_ >= limits_.margin);
  }

 private:
  using Vector = typename Space::Vector;
  using Cell = typename Space::Cell;
  using Range = CellRange<Space>;
  using Manifold = BasicManifold<Space>;

  static constexpr int max_growths_in_turn = 3;
  static constexpr int max_growths = 64;
  static constexpr std::uint32_t value_bits = 0xFF;  ///< Of a feature: they hold the value of the point's cell.

  /// A cell's side that a solid neighbour covers.
  struct Cover {
    Cell cell;
    BoxSide side;
  };

  struct Lost {
    Cell cell;
    Manifold manifold;
  };

  [[nodiscard]] bool may_reach(const Range& cells) const {
    const auto [low, high] = grid_.bounds_of(cells);
    const Vector offset = 0.5F * (low + high) - pose_.position;
    Vector middle{};
    Vector half = plus_each(Vector{}, reach_ + 0x1p-20F * max_component(high));
    each_axis<Vector>([&](int axis) {
      middle += component(offset, axis) * axes_[axis];
      half += (0.5F * component(high - low, axis)) * abs(axes_[axis]);
    });
    return may_overlap(other_, own_bounds_, Bounds<Vector>{middle - half, middle + half});
  }

  [[nodiscard]] std::uint8_t value_at(const Cell& cell) const {
    return share_cells(leaf_.range(), range_at(cell)) ? leaf_.value_at(cell) : grid_.value_at(cell);
  }

  /// The cell of a box that is nearest to a point of a manifold with it.
  [[nodiscard]] Cell cell_under(const Range& box, const BasicManifoldPoint<Space>& point, const Vector& normal) const {
    return nearest_in(box, grid_.cell_at(point.position - (0.5F * point.separation) * normal));
  }

  void meet(const Range& box, int growths) {
    const auto [low, high] = grid_.bounds_of(box);
    const Vector middle = 0.5F * (low + high);
    BasicCollision<Space> found;
    CollideCache no_history = is_grid(other_) ? box_of_a_grid : 0;
    collide(box_shape<Space>(0.5F * (high - low)), other_, {pose_.position - middle, pose_.rotation}, limits_,
            no_history, found);
    clearance_ = min(found.count > 0 ? min(found.clearance, limits_.margin) : found.clearance, clearance_);
    for (Manifold& manifold : std::span(found.manifolds).first(found.count)) {
      for (auto& point : points_of(manifold)) point.position += middle;
      if (is_convex_ && only_grazes(box, manifold)) continue;
      if (const std::optional<Cover> cover = cover_of(box, manifold)) {
        reject(*cover, manifold, growths);
      } else {
        accept(box, manifold);
      }
    }
  }

  /// A resting shape is sunk a little, and so would catch on the far side of a gap. Whatever is flush with an open face
  /// slides on past the rim of that face.
  [[nodiscard]] bool only_grazes(const Range& box, const Manifold& manifold) const {
    constexpr float across_cosine = 0.3F;
    const Bounds<Vector> bounds = grid_.bounds_of(box);
    const Vector band = min(plus_each(Vector{}, limits_.slop), 0.25F * (around_.high - around_.low));
    const auto is_across = [&](int axis) { return abs(component(manifold.normal, axis)) <= across_cosine; };
    const Cell under = cell_under(box, deepest_point(manifold), manifold.normal);
    Cell beside = under;
    for_each_box_side<Space>([&](BoxSide side) {
      if (is_across(side.axis) &&
          abs(side.opposite().level_of(around_) - side.level_of(bounds)) <= component(band, side.axis))
        beside = with_component(beside, side.axis, component(side.beyond(box).low, side.axis));
    });
    if (beside == under) return false;
    // In a corner, the point's cell may lie beside the shape along another axis too.
    beside = nearest_in(grid_.cells_near({around_.low + band, around_.high - band}), beside);
    return value_at(make_vector<Cell>([&](int axis) { return component(is_across(axis) ? beside : under, axis); })) ==
           0;
  }

  [[nodiscard]] std::optional<Cover> cover_at(const Cell& cell, const Manifold& manifold) const {
    // A round shape feels the least lean as a bump. The face of a polytope leans a little whenever it rocks.
    const float least_lean = manifold.normal_of_b ? 0.05F : 2e-3F;
    std::optional<Cover> cover;
    float most = least_lean;
    for (int axis = 0; axis < int{Space::dimensions}; ++axis) {
      const float lean = component(manifold.normal, axis);
      const BoxSide side{axis, lean > 0};
      if (abs(lean) <= most || value_at(side.beyond(range_at(cell)).low) == 0) continue;
      cover = {cell, side};
      most = abs(lean);
    }
    return cover;
  }

  /// Nothing if the surface has the manifold's normal somewhere: on a face anywhere, and else where it is deepest.
  [[nodiscard]] std::optional<Cover> cover_of(const Range& box, Manifold& manifold) const {
    const bool is_on_face = max_component(abs(manifold.normal)) > aligned_cosine;
    const BasicManifoldPoint<Space>& deepest = deepest_point(manifold);
    const std::optional<Cover> cover = cover_at(cell_under(box, deepest, manifold.normal), manifold);
    if (!cover || manifold.point_count == 1) return cover;
    BasicManifoldPoint<Space> middle;
    for (const auto& point : points_of(manifold)) {
      const float share = 1 / static_cast<float>(manifold.point_count);
      middle = {middle.position + share * point.position, middle.separation + share * point.separation};
    }
    const auto is_open = [&](const BasicManifoldPoint<Space>& point) {
      return (is_on_face || point.separation <= deepest.separation + deadband(limits_)) &&
             !cover_at(cell_under(box, point, manifold.normal), manifold);
    };
    return is_open(middle) || std::ranges::any_of(points_of(manifold), is_open) ? std::nullopt : cover;
  }

  void reject(const Cover& cover, const Manifold& manifold, int growths) {
    const BasicManifoldPoint<Space>& deepest = deepest_point(manifold);
    Range box =
        cover.side.moved_to(range_at(cover.cell), cover.side.level_of(range_at(cover.cell)) + cover.side.sign());
    const bool is_tried = contains(last_grown_, box);
    if (deepest.separation > limits_.slop || (is_tried && growths == max_growths_in_turn)) return;
    if (is_tried || growths == 0 || growths_left_ == 0) {
      if (!lost_ || deepest.separation < deepest_point(lost_->manifold).separation) lost_ = {cover.cell, manifold};
      return;
    }
    --growths_left_;
    for_each_box_side<Space>([&](BoxSide turn) {
      const BoxSide side{(cover.side.axis + turn.axis) % int{Space::dimensions}, turn.is_high};
      box = grown_through_solid(grid_, box, side, side.level_of(room_));
    });
    last_grown_ = box;
    meet(box, growths - 1);
  }

  void accept(const Range& box, Manifold& manifold) {
    const bool has_materials = !grid_.data().palette().materials.empty();
    for (auto& point : points_of(manifold)) {
      const Cell cell = cell_under(box, point, manifold.normal);
      // The room cuts a box off anew as the shape moves, so its corner would be no lasting name.
      Hasher name;
      name.add(point.feature);
      each_axis<Cell>([&](int axis) { name.add(component(cell, axis)); });
      point.feature = (static_cast<std::uint32_t>(name.digest()) & ~value_bits) | (has_materials ? value_at(cell) : 0U);
    }
    manifold.pieces = {manifold.pieces[1], none};
    gatherer_.add(manifold);
  }

  /// The shapes overlap by more than any contact says. The bounds of a concave one tell nothing of where it is buried.
  void add_way_out(Lost& lost) {
    if (!is_convex_) {
      accept(range_at(lost.cell), lost.manifold);
      return;
    }
    const Vector middle = 0.5F * (around_.low + around_.high);
    const WayOut<Space> way = way_out(grid_, grid_.holds(middle) ? grid_.cell_at(middle) : lost.cell, around_);
    const auto sign = static_cast<float>(way.side.sign());
    Manifold manifold{.normal = with_component(Vector{}, way.side.axis, sign), .point_count = 1, .points = {}};
    manifold.points[0] = {with_component(middle, way.side.axis, way.surface - 0.5F * sign * way.depth), -way.depth};
    accept(way.shaft, manifold);
  }

  /// Names each manifold's pieces. Points on cells that grip or bounce unlike its deepest get their own, while there is
  /// room.
  void part_by_material(BasicCollision<Space>& out) const {
    for (Index m = 0; m < out.count; ++m) {
      Manifold& manifold = out.manifolds[m];
      Manifold rest = manifold;
      const Index value = deepest_point(manifold).feature & value_bits;
      manifold.pieces = {value, manifold.pieces[0]};
      if (value == 0 || out.count == out.max_manifolds) continue;
      const auto is_alike = [&](const BasicManifoldPoint<Space>& point) {
        Material own = *grid_.material_of(point.feature & value_bits);
        own.id = grid_.material_of(value)->id;
        return own == *grid_.material_of(value);
      };
      const Index count = std::exchange(manifold.point_count, 0);
      rest.point_count = 0;
      for (const auto point : std::span(manifold.points).first(count)) {
        Manifold& own = is_alike(point) ? manifold : rest;
        own.points[own.point_count++] = point;
      }
      if (rest.point_count > 0) out.manifolds[out.count++] = rest;
    }
  }

  GridView<Space> grid_;
  const Shape& other_;
  const BasicTransform<Space>& pose_;
  const CollideLimits& limits_;
  bool is_convex_;
  Bounds<Vector> own_bounds_;                   ///< Of the other shape, in its own frame,
  Bounds<Vector> around_;                       ///< and in the grid's.
  std::array<Vector, Space::dimensions> axes_;  ///< The grid's, in the other shape's frame.
  float reach_ = 0;
  float clearance_ = 0;
  Range room_;  ///< No box goes beyond it, so the size of a uniform node costs no precision.
  GridNode<Space> leaf_;
  Range last_grown_;
  int growths_left_ = max_growths;
  std::optional<Lost> lost_;  ///< The deepest of the rejected manifolds that no grown box made up for.
  Gatherer gatherer_;
};

}  // namespace cairn
