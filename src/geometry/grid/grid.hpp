// Voxels and tiles: an octree, or a quadtree, of counted and immutable blocks whose leaves are bricks.
//
// A node whose cells all have one value has no block, so equal cells always make an equal tree, whatever edits led
// there. An edit copies only the paths to the bricks that it changes. A block does not know where it is, so one may
// stand in many places. The cells beyond a grid's size are empty.
#pragma once

#include <cmath>
#include <optional>

#include "geometry/geometry.hpp"
#include "geometry/grid/brick_mask.hpp"
#include "geometry/portion.hpp"

namespace cairn {

inline constexpr int max_grid_side = 1 << 15;

/// Sums over solid cells, with a cell as the unit of length. A mass is in multiples of the collider's density.
template <class Space>
struct CellTotals {
  using Position = typename Space::Position;

  CellRange<Space> bounds{};  ///< Void if there are none.
  Portion<Position> solid;
  Portion<Position> mass;
  Position squares{};   ///< The integrals of x², y² and z² over the mass,
  Position products{};  ///< and those of xy, yz and zx.
};

/// Its totals are about its lowest corner.
template <class Space>
struct CellBlock : detail::Geometry {
  static constexpr bool is_short_lived = true;

  CellTotals<Space> totals;
};

template <class Space>
struct Brick : CellBlock<Space> {
  struct Box {
    std::array<std::uint8_t, Space::dimensions> low, high;

    [[nodiscard]] CAIRN_INLINE CellRange<Space> range() const {
      return {make_vector<typename Space::Cell>([&](int axis) { return int{low[axis]}; }),
              make_vector<typename Space::Cell>([&](int axis) { return int{high[axis]}; })};
    }
  };

  std::span<const Box> boxes;  ///< They fill the solid cells, whatever their values, and do not overlap.
  bool is_one_lump = false;    ///< Its solid cells are all joined, face to face.
  BrickMask<Space> solid;
  typename BrickMask<Space>::Values values;
};

template <class Space>
struct Branch : CellBlock<Space> {
  static constexpr int width = 1 << Space::dimensions;

  std::array<detail::GeometryRef, width> children;
  std::array<std::uint8_t, width> values{};  ///< Of the children that have no block.
};

/// What a node holds, wherever it is.
struct NodeContent {
  detail::GeometryRef block;
  std::uint8_t value = 0;  ///< Of every cell, if there is no block. Otherwise zero.
};

/// A view of a node in its place. One without a block has children too, as deep as they are asked for.
template <class Space>
struct GridNode {
  using Cell = typename Space::Cell;

  const detail::GeometryRef* reference = nullptr;
  const CellBlock<Space>* block = nullptr;
  Cell origin{};
  std::uint8_t level = 0;  ///< Bricks are at level zero.
  std::uint8_t value = 0;

  CAIRN_INLINE static GridNode of(const detail::GeometryRef& reference, std::uint8_t value, const Cell& origin,
                                  int level) {
    return {&reference, static_cast<const CellBlock<Space>*>(reference.get()), origin, static_cast<std::uint8_t>(level),
            value};
  }

  [[nodiscard]] int side() const { return brick_side << level; }
  [[nodiscard]] bool is_empty() const { return block == nullptr && value == 0; }
  [[nodiscard]] bool is_leaf() const { return block == nullptr || level == 0; }
  [[nodiscard]] CellRange<Space> range() const { return {origin, origin + cells_each_way<Cell>(side())}; }
  /// Of its solid cells. It must have some.
  [[nodiscard]] CellRange<Space> bounds() const {
    return block != nullptr ? shifted(block->totals.bounds, origin) : range();
  }
  [[nodiscard]] NodeContent content() const { return {block != nullptr ? *reference : detail::GeometryRef{}, value}; }

  [[nodiscard]] const Brick<Space>& brick() const {
    CAIRN_ASSERT(block != nullptr && level == 0);
    return static_cast<const Brick<Space>&>(*block);
  }
  /// For a leaf. One that is larger than a brick has the mask of any brick within it.
  [[nodiscard]] BrickMask<Space> solid() const {
    if (block != nullptr) return brick().solid;
    return value != 0 ? BrickMask<Space>::full() : BrickMask<Space>{};
  }
  /// For a leaf.
  [[nodiscard]] std::uint8_t value_at(const Cell& cell) const {
    return block != nullptr ? brick().values[place_in(cells_each_way<Cell>(brick_side), cell - origin)] : value;
  }

  /// Bit `axis` of `i` is set for the children that are high along that axis.
  [[nodiscard]] CAIRN_INLINE GridNode child(int i) const {
    CAIRN_ASSERT(level > 0);
    const Cell corner = origin + make_vector<Cell>([&](int axis) { return (i >> axis & 1) * (side() / 2); });
    if (block == nullptr) return {nullptr, nullptr, corner, static_cast<std::uint8_t>(level - 1), value};
    const auto& branch = static_cast<const Branch<Space>&>(*block);
    return of(branch.children[i], branch.values[i], corner, level - 1);
  }

  [[nodiscard]] CAIRN_INLINE GridNode child_with(const Cell& cell) const {
    int i = 0;
    each_axis<Cell>([&](int axis) { i |= (component(cell, axis) >> (level + 2) & 1) << axis; });
    return child(i);
  }

  /// A bit for each child that shares cells with `cells`, which this node must do.
  [[nodiscard]] CAIRN_INLINE unsigned children_in(const CellRange<Space>& cells) const {
    constexpr std::array low_children{0x55U, 0x33U, 0x0FU};
    unsigned children = (1U << unsigned{Branch<Space>::width}) - 1;
    each_axis<Cell>([&](int axis) {
      const int middle = component(origin, axis) + side() / 2;
      children &= (component(cells.low, axis) < middle ? low_children[axis] : 0) |
                  (component(cells.high, axis) > middle ? ~low_children[axis] : 0);
    });
    return children;
  }

  /// Whether both are branches with the very same child.
  [[nodiscard]] CAIRN_INLINE bool shares_child(const GridNode& other, int i) const {
    const auto* const own = static_cast<const Branch<Space>*>(block);
    const auto* const theirs = static_cast<const Branch<Space>*>(other.block);
    return own != nullptr && theirs != nullptr && own->children[i].get() == theirs->children[i].get() &&
           own->values[i] == theirs->values[i];
  }

  /// Whether they hold the same, as two nodes of one level.
  [[nodiscard]] bool equals(const GridNode& other) const {
    if (block == nullptr || other.block == nullptr) return block == other.block && value == other.value;
    return block == other.block || block->content_hash == other.block->content_hash;
  }
};

/// What the values of cells stand for. Each list is empty, or has an entry for each value from 1 on.
struct Palette : detail::Geometry {
  std::span<const Material> materials;
  std::span<const float> densities;

  [[nodiscard]] std::size_t last_value() const {
    return materials.empty() && densities.empty() ? 255 : max(materials.size(), densities.size());
  }
  /// Of a value that is not zero.
  [[nodiscard]] double density_of(std::uint8_t value) const { return densities.empty() ? 1 : densities[value - 1]; }
};

/// What no edit changes.
template <class Space>
struct GridLayout {
  typename Space::Cell size{};
  typename Space::Cell origin{};  ///< Of a piece, in the grid that it first came from.
  std::optional<CellRange<Space>> anchor{};

  friend bool operator==(const GridLayout&, const GridLayout&) = default;
};

template <class Space>
struct GridData : detail::Geometry, GridLayout<Space> {
  static constexpr bool is_short_lived = true;

  std::array<detail::GeometryRef, 2> held;  ///< The root's block, and the palette.
  std::uint8_t root_value = 0;
  int levels = 0;
  CellTotals<Space> totals;

  [[nodiscard]] GridNode<Space> root() const { return GridNode<Space>::of(held[0], root_value, {}, levels); }
  [[nodiscard]] const Palette& palette() const { return static_cast<const Palette&>(*held[1].get()); }
  [[nodiscard]] const GridLayout<Space>& layout() const { return *this; }
  [[nodiscard]] CellRange<Space> range() const { return {{}, this->size}; }
};

/// Voxels or tiles at their cells' size. They must have been built, and must outlive it.
template <class Space>
class GridView {
 public:
  using Cell = typename Space::Cell;
  using Vector = typename Space::Vector;

  explicit GridView(const typename Space::Grid& grid)
      : data_(static_cast<const GridData<Space>*>(grid.geometry.get())), cell_size_(grid.cell_size) {
    CAIRN_ASSERT(data_ != nullptr);
  }

  [[nodiscard]] const GridData<Space>& data() const { return *data_; }
  [[nodiscard]] GridNode<Space> root() const { return data_->root(); }
  [[nodiscard]] const Vector& cell_size() const { return cell_size_; }
  [[nodiscard]] double cell_volume() const {
    double volume = 1;
    each_axis<Vector>([&](int axis) { volume *= component(cell_size_, axis); });
    return volume;
  }

  [[nodiscard]] CAIRN_INLINE Bounds<Vector> bounds_of(const CellRange<Space>& range) const {
    return {scale(cell_size_, converted<Vector>(range.low)), scale(cell_size_, converted<Vector>(range.high))};
  }
  /// Of its solid cells, or the origin if it has none.
  [[nodiscard]] Bounds<Vector> bounds() const { return bounds_of(data_->totals.bounds); }

  /// The cell that holds a point, or the nearest within one of the largest grid.
  [[nodiscard]] CAIRN_INLINE Cell cell_at(const Vector& point) const {
    return make_vector<Cell>([&](int axis) {
      const float cells = clamp(component(point, axis) / component(cell_size_, axis), -1.0F, float{max_grid_side});
      return static_cast<int>(cells) - static_cast<int>(cells < 0 && cells > -1);
    });
  }
  /// The cells that a box overlaps or touches.
  [[nodiscard]] CAIRN_INLINE CellRange<Space> cells_near(const Bounds<Vector>& box) const {
    constexpr float rounding = 0x1p-21F;
    return {cell_at(plus_each(box.low - rounding * abs(box.low), -1e-30F)),
            cell_at(box.high + rounding * abs(box.high)) + cells_each_way<Cell>(1)};
  }

  /// The leaf that holds a cell. Outside the grid it is an empty one.
  [[nodiscard]] GridNode<Space> leaf_at(const Cell& cell) const {
    if (!share_cells(range_at(cell), data_->range())) return {};
    GridNode<Space> node = root();
    while (!node.is_leaf()) node = node.child_with(cell);
    return node;
  }
  [[nodiscard]] std::uint8_t value_at(const Cell& cell) const { return leaf_at(cell).value_at(cell); }
  [[nodiscard]] bool holds(const Vector& point) const { return value_at(cell_at(point)) != 0; }

  /// A piece of a grid has the value of its cells in its lowest byte. Null if the collider's own applies.
  [[nodiscard]] const Material* material_of(Index piece) const {
    const std::span<const Material> materials = data_->palette().materials;
    const Index value = piece & 0xFFU;
    return piece != none && value > 0 && value <= materials.size() ? &materials[value - 1] : nullptr;
  }

 private:
  const GridData<Space>* data_;
  Vector cell_size_;
};

inline GridView<Space3> view_of(const Voxels& voxels) { return GridView<Space3>(voxels); }
inline GridView<Space2> view_of(const Tiles& tiles) { return GridView<Space2>(tiles); }

/// The shape must be a grid.
inline GridView<Space3> grid_of(const Shape& shape) { return view_of(*std::get_if<Voxels>(&shape)); }
inline GridView<Space2> grid_of(const Shape2D& shape) { return view_of(*std::get_if<Tiles>(&shape)); }

}  // namespace cairn
