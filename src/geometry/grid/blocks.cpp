#include "geometry/grid/blocks.hpp"

#include <algorithm>

#include "base/short_list.hpp"
#include "geometry/materials.hpp"
#include "geometry/pack.hpp"
#include "geometry/points.hpp"

namespace cairn {
namespace {

template <class Space>
CAIRN_INLINE void add_bounds(CellTotals<Space>& totals, const CellRange<Space>& range) {
  totals.bounds = is_void(totals.bounds) ? range : merge(totals.bounds, range);
}

template <class Space>
CAIRN_INLINE void add_mass(CellTotals<Space>& totals, const CellRange<Space>& range, double density) {
  using Point = typename Space::Position;
  const auto size = converted<Point>(range.high - range.low);
  const Point center = 0.5 * converted<Point>(range.low + range.high);
  const double mass = density * static_cast<double>(static_cast<std::int64_t>(cell_count(range.high - range.low)));
  totals.mass.add(mass, center);
  totals.squares += mass * (scale(center, center) + (1.0 / 12) * scale(size, size));
  totals.products += mass * scale(center, cycled(center));
}

template <class Space>
CAIRN_INLINE void add_solid(CellTotals<Space>& totals, const CellRange<Space>& range) {
  add_bounds(totals, range);
  totals.solid.add(static_cast<double>(static_cast<std::int64_t>(cell_count(range.high - range.low))),
                   0.5 * converted<typename Space::Position>(range.low + range.high));
}

template <class Space>
CAIRN_INLINE void add_node(CellTotals<Space>& totals, const GridNode<Space>& node, const Palette& palette) {
  if (node.is_empty()) return;
  if (node.block == nullptr) {
    add_solid(totals, node.range());
    add_mass(totals, node.range(), palette.density_of(node.value));
    return;
  }
  const CellTotals<Space>& own = node.block->totals;
  const auto offset = converted<typename Space::Position>(node.origin);
  const auto moment = own.mass.moment + own.mass.volume * offset;
  add_bounds(totals, node.bounds());
  totals.solid = {totals.solid.volume + own.solid.volume,
                  totals.solid.moment + own.solid.moment + own.solid.volume * offset};
  totals.mass = {totals.mass.volume + own.mass.volume, totals.mass.moment + moment};
  totals.squares += own.squares + scale(offset, own.mass.moment + moment);
  totals.products += own.products + scale(offset, cycled(moment)) + scale(own.mass.moment, cycled(offset));
}

template <class Space>
CellTotals<Space> totals_of(const Brick<Space>& brick, const Palette& palette) {
  CellTotals<Space> totals;
  totals.bounds = brick.solid.bounds();
  for (const auto& box : brick.boxes) add_mass(totals, box.range(), 1);
  totals.solid = totals.mass;
  if (palette.densities.empty()) return totals;
  totals = {.bounds = totals.bounds, .solid = totals.solid, .mass = {}};
  for (BrickMask<Space> left = brick.solid; left.any();) {
    const std::uint8_t value = brick.values[left.first()];
    BrickMask<Space> own = left.without(BrickMask<Space>::other_than(brick.values, value));
    left = left.without(own);
    while (own.any()) add_mass(totals, own.take_box(), palette.density_of(value));
  }
  return totals;
}

void add_content(Hasher& hasher, const NodeContent& content) {
  hasher.add(content.block.get() != nullptr ? content.block.get()->content_hash : content.value);
}

template <class Cell>
void add_cell(Hasher& hasher, const Cell& cell) {
  each_axis<Cell>([&](int axis) { hasher.add(component(cell, axis)); });
}

}  // namespace

template <class Space>
NodeContent BlockMaker<Space>::brick(const typename BrickMask<Space>::Values& values) {
  using Packed = typename Brick<Space>::Box;
  const auto words = std::bit_cast<std::array<std::uint64_t, sizeof values / 8>>(values);
  const std::uint64_t uniform = 0x0101010101010101U * values[0];
  if (std::ranges::all_of(words, [&](std::uint64_t word) { return word == uniform; })) return {{}, values[0]};

  const auto solid = BrickMask<Space>::other_than(values, 0);
  ShortList<Packed, sizeof values> boxes;
  for (BrickMask<Space> left = solid; left.any();) {
    const CellRange<Space> range = left.take_box();
    Packed& box = boxes.emplace();
    each_axis<typename Space::Cell>([&](int axis) {
      box.low[axis] = static_cast<std::uint8_t>(component(range.low, axis));
      box.high[axis] = static_cast<std::uint8_t>(component(range.high, axis));
    });
  }
  auto* const made =
      pack<Brick<Space>>(palette().allocator, Part<Brick<Space>, Packed>(&Brick<Space>::boxes, boxes.span()));
  complete_ = complete_ && made != nullptr;
  if (made == nullptr) return {};
  made->solid = solid;
  made->is_one_lump = solid.joined_to(BrickMask<Space>::of(boxes[0].range())) == solid;
  made->values = values;
  made->totals = totals_of(*made, palette());
  Hasher hasher;
  for (const std::uint64_t word : words) hasher.add(word);
  made->content_hash = hasher.digest();
  return {detail::GeometryRef(made)};
}

template <class Space>
NodeContent BlockMaker<Space>::branch(int level, Children& children) {
  const auto is_like_first = [&](const NodeContent& child) {
    return child.block.get() == nullptr && child.value == children[0].value;
  };
  if (std::ranges::all_of(children, is_like_first)) return {{}, children[0].value};

  auto* const made = pack<Branch<Space>>(palette().allocator);
  complete_ = complete_ && made != nullptr;
  if (made == nullptr) return {};
  made->parts = made->children;
  const GridNode<Space> node{nullptr, made, {}, static_cast<std::uint8_t>(level)};
  CellTotals<Space> totals;
  Hasher hasher;
  hasher.add(level);
  for (int i = 0; i < Branch<Space>::width; ++i) {
    add_content(hasher, children[i]);
    made->children[i] = std::move(children[i].block);
    made->values[i] = children[i].value;
    add_node(totals, node.child(i), palette());
  }
  made->totals = totals;
  made->content_hash = hasher.digest();
  return {detail::GeometryRef(made)};
}

template <class Space>
Result<typename Space::Grid> BlockMaker<Space>::finish(NodeContent root, const GridLayout<Space>& layout,
                                                       const typename Space::Vector& cell_size) {
  auto* const made = complete_ ? pack<GridData<Space>>(palette().allocator) : nullptr;
  if (made == nullptr) return out_of_memory;
  Hasher hasher;
  hasher.add(palette().content_hash);
  add_cell(hasher, layout.size);
  add_cell(hasher, layout.origin);
  add_content(hasher, root);
  if (layout.anchor) {
    add_cell(hasher, layout.anchor->low);
    add_cell(hasher, layout.anchor->high);
  }
  made->content_hash = hasher.digest();
  made->held = {std::move(root.block), *palette_};
  made->parts = made->held;
  made->root_value = root.value;
  made->levels = levels_for(layout.size);
  static_cast<GridLayout<Space>&>(*made) = layout;
  add_node(made->totals, made->root(), palette());
  return typename Space::Grid{detail::GeometryRef(made), cell_size};
}

Result<detail::GeometryRef> make_palette(std::span<const Material> materials, std::span<const float> densities,
                                         const Allocator& allocator) {
  if (const Status status = check_palette(materials); !status.ok()) return status;
  if (densities.size() > 255) return Status{ErrorCode::limit_exceeded, "a grid has at most 255 densities"};
  if (!materials.empty() && !densities.empty() && materials.size() != densities.size())
    return invalid("a grid with both materials and densities needs as many of each");
  if (!std::ranges::all_of(densities, [](float density) { return density >= 0 && density <= 1e6F; }))
    return invalid("a grid's densities must be from 0 to 1e6");

  auto* const made =
      pack<Palette>(allocator, Part(&Palette::materials, materials), Part(&Palette::densities, densities));
  if (made == nullptr) return out_of_memory;
  Hasher hasher;
  add_palette(hasher, materials);
  for (const float density : densities) hasher.add(density);
  made->content_hash = hasher.digest();
  return detail::GeometryRef(made);
}

template class BlockMaker<Space2>;
template class BlockMaker<Space3>;

}  // namespace cairn
