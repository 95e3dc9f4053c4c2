// Edits of a grid. A brush says which cells get which values, and the tree is copied where that changes it.
#pragma once

#include <algorithm>

#include "base/array.hpp"
#include "geometry/grid/blocks.hpp"

namespace cairn {

template <class Space>
using BrickValues = typename BrickMask<Space>::Values;

/// The place in a brick at `origin` of one of its cells.
template <class Cell>
CAIRN_INLINE std::size_t place_in_brick(const Cell& origin, const Cell& cell) {
  return place_in(cells_each_way<Cell>(brick_side), cell - origin);
}

// Each brush has the `range` that it may change, says if it `fills` a range within that with one value, and can `paint`
// a `part` of that range into a brick's values.

template <class Space>
struct BoxBrush {
  CellRange<Space> range;
  std::uint8_t value;

  [[nodiscard]] std::optional<std::uint8_t> fills(const CellRange<Space>& /*part*/) const { return value; }
  void paint(const CellRange<Space>& part, const typename Space::Cell& origin, BrickValues<Space>& values) const {
    for_each_row(part, [&](const auto& first) {
      std::fill_n(&values[place_in_brick(origin, first)], part.high.x - part.low.x, value);
    });
  }
};

template <class Space>
struct SphereBrush {
  using Position = typename Space::Position;
  static constexpr int last_axis = Space::dimensions - 1;

  CellRange<Space> range;
  std::uint8_t value;
  Position center;
  Position cell_size;
  double radius;

  /// From the sphere's centre to a cell's.
  [[nodiscard]] Position offset_of(const typename Space::Cell& cell) const {
    return scale(cell_size, converted<Position>(cell)) + 0.5 * cell_size - center;
  }
  /// What is left of the radius's square, after these two parts of an offset's.
  [[nodiscard]] double room_beside(double y_squared, double z_squared) const {
    return square(radius) - y_squared - (Space::dimensions == 3 ? z_squared : 0);
  }
  [[nodiscard]] bool holds(const Position& offset) const {
    return square(offset.x) <= room_beside(square(offset.y), square(component(offset, last_axis)));
  }

  [[nodiscard]] bool misses(const CellRange<Space>& part) const {
    const Position last = offset_of(part.high - cells_each_way<typename Space::Cell>(1));
    return !holds(max(max(offset_of(part.low), -last), Position{}));
  }
  [[nodiscard]] std::optional<std::uint8_t> fills(const CellRange<Space>& part) const {
    const Position last = offset_of(part.high - cells_each_way<typename Space::Cell>(1));
    return holds(max(abs(offset_of(part.low)), abs(last))) ? std::optional(value) : std::nullopt;
  }
  void paint(const CellRange<Space>& part, const typename Space::Cell& origin, BrickValues<Space>& values) const {
    std::array<Position, brick_side> squares;
    for (int i = 0; i < brick_side; ++i) {
      const Position offset = offset_of(origin + cells_each_way<typename Space::Cell>(i));
      squares[i] = scale(offset, offset);
    }
    for_each_row(shifted(part, -origin), [&](const auto& first) {
      const double across = room_beside(squares[first.y].y, component(squares[component(first, last_axis)], last_axis));
      if (across < 0) return;
      std::uint8_t* const row = &values[place_in_brick({}, with_component(first, 0, 0))];
      for (int x = first.x; x < part.high.x - origin.x; ++x) row[x] = squares[x].x <= across ? value : row[x];
    });
  }
};

/// A value for each cell of its range.
template <class Space>
struct ListBrush {
  CellRange<Space> range;
  std::span<const std::uint8_t> list;

  [[nodiscard]] std::optional<std::uint8_t> fills(const CellRange<Space>& /*part*/) const { return std::nullopt; }
  void paint(const CellRange<Space>& part, const typename Space::Cell& origin, BrickValues<Space>& values) const {
    for_each_row(part, [&](const auto& first) {
      std::copy_n(&list[place_in(range.high - range.low, first - range.low)], part.high.x - part.low.x,
                  &values[place_in_brick(origin, first)]);
    });
  }
};

/// Some cells of one brick, which get the values of another, or are emptied if that is null.
template <class Space>
struct MaskBrush {
  CellRange<Space> range;
  BrickMask<Space> cells;
  const BrickValues<Space>* source;

  [[nodiscard]] std::optional<std::uint8_t> fills(const CellRange<Space>& /*part*/) const { return std::nullopt; }
  void paint(const CellRange<Space>& /*part*/, const typename Space::Cell& /*origin*/,
             BrickValues<Space>& values) const {
    for (int i = 0; i < static_cast<int>(values.size()); ++i) {
      if (cells.has(i)) values[i] = source != nullptr ? (*source)[i] : 0;
    }
  }
};

/// A grid in the course of its edits.
template <class Space>
class Canvas {
 public:
  /// An empty one. `palette` must outlive it.
  Canvas(const detail::GeometryRef& palette, const GridLayout<Space>& layout, const typename Space::Vector& cell_size)
      : maker_(palette), layout_(layout), cell_size_(cell_size), repeats_(palette.get()->allocator) {}

  explicit Canvas(const GridView<Space>& grid) : Canvas(grid.data().held[1], grid.data().layout(), grid.cell_size()) {
    root_ = grid.root().content();
  }

  /// The brush's range must be within the grid.
  template <class Brush>
  void apply(const Brush& brush) {
    CAIRN_ASSERT(is_void(brush.range) || contains(CellRange<Space>{{}, layout_.size}, brush.range));
    repeats_.clear();
    std::optional<NodeContent> next =
        painted(GridNode<Space>::of(root_.block, root_.value, {}, levels_for(layout_.size)), brush);
    if (next) root_ = std::move(*next);
  }

  [[nodiscard]] Result<typename Space::Grid> finish() { return maker_.finish(std::move(root_), layout_, cell_size_); }

 private:
  /// A box cuts the nodes along each of its faces alike. So those that were uniform share one block, and flat ground
  /// costs next to nothing at any height.
  struct Repeat {
    const CellBlock<Space>* block;
    std::uint8_t value;
    std::uint8_t level;
    CellRange<Space> part;
    std::optional<NodeContent> result;
  };
  static constexpr int least_repeating_side = 64;
  static constexpr Index most_repeats = 1024;

  /// Nothing if it stays as it is.
  template <class Brush>
  std::optional<NodeContent> painted(const GridNode<Space>& node, const Brush& brush) {
    const CellRange<Space> part = common(node.range(), brush.range);
    if (is_void(part) || !maker_.is_complete()) return std::nullopt;
    if constexpr (requires { brush.misses(part); }) {
      if (brush.misses(part)) return std::nullopt;
    }
    if constexpr (requires { brush.value; }) {
      if (node.block == nullptr && node.value == brush.value) return std::nullopt;
    }
    if (const auto value = part == node.range() ? brush.fills(part) : std::nullopt) return NodeContent{{}, *value};
    if constexpr (std::is_same_v<Brush, BoxBrush<Space>>) {
      if (max_component(brush.range.high - brush.range.low) >= least_repeating_side) return repeated(node, part, brush);
    }
    return remade(node, part, brush);
  }

  std::optional<NodeContent> repeated(const GridNode<Space>& node, const CellRange<Space>& part,
                                      const BoxBrush<Space>& brush) {
    const CellRange<Space> own = shifted(part, -node.origin);
    for (const Repeat& known : repeats_) {
      if (known.block == node.block && known.value == node.value && known.level == node.level && known.part == own)
        return known.result;
    }
    std::optional<NodeContent> result = remade(node, part, brush);
    // Without memory for the note, the block is only made again.
    if (repeats_.size() < most_repeats)
      static_cast<void>(repeats_.try_push({node.block, node.value, node.level, own, result}));
    return result;
  }

  template <class Brush>
  std::optional<NodeContent> remade(const GridNode<Space>& node, const CellRange<Space>& part, const Brush& brush) {
    if (node.level == 0) {
      BrickValues<Space> before;
      if (node.block != nullptr) {
        before = node.brick().values;
      } else {
        before.fill(node.value);
      }
      BrickValues<Space> after = before;
      brush.paint(part, node.origin, after);
      return after != before ? std::optional(maker_.brick(after)) : std::nullopt;
    }
    typename BlockMaker<Space>::Children children;
    unsigned changed = 0;
    for (unsigned left = node.children_in(part); left != 0; left &= left - 1) {
      const int i = std::countr_zero(left);
      if (std::optional<NodeContent> child = painted(node.child(i), brush)) {
        children[i] = std::move(*child);
        changed |= 1U << i;
      }
    }
    if (changed == 0) return std::nullopt;
    for (int i = 0; i < Branch<Space>::width; ++i) {
      if ((changed >> i & 1U) == 0) children[i] = node.child(i).content();
    }
    return maker_.branch(node.level, children);
  }

  BlockMaker<Space> maker_;
  NodeContent root_;
  GridLayout<Space> layout_;
  typename Space::Vector cell_size_;
  Array<Repeat> repeats_;
};

}  // namespace cairn
