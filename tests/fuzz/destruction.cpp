// Grids, shards and bonds.
#include <algorithm>
#include <vector>

#include "draws.hpp"
#include "exercise.hpp"
#include "targets.hpp"

namespace cairn::fuzz {
namespace {

std::size_t count_of(const Cell& size) { return static_cast<std::size_t>(size.x) * size.y * size.z; }
std::size_t count_of(const Cell2D& size) { return static_cast<std::size_t>(size.x) * size.y; }

template <class Space>
Result<typename Space::Grid> make_grid(const typename Space::Cell& size, const typename Space::Vector& cell_size) {
  if constexpr (Space::dimensions == 3) {
    return make_voxels(size, {}, {.cell_size = cell_size, .allocator = capped});
  } else {
    return make_tiles(size, {}, {.cell_size = cell_size, .allocator = capped});
  }
}

/// A random edit, which may be refused. What it writes must read back.
template <class Space>
Result<typename Space::Grid> edited(const typename Space::Grid& grid, Draws& draws) {
  const int kind = draws.below(3);
  const auto value = static_cast<std::uint8_t>(draws.below(3));
  if (kind == 0) {
    const auto center = draws.vector<Space>(-1, 5);
    return with_sphere(grid, center, draws.between(0, 3), value);
  }
  const typename Space::CellBox box{draws.cell<Space>(-1, 12), draws.cell<Space>(0, kind == 1 ? 12 : 4)};
  std::vector<std::uint8_t> values(count_of(box.size), value);
  if (kind == 2) std::ranges::generate(values, [&] { return static_cast<std::uint8_t>(draws.below(3)); });
  Result<typename Space::Grid> result = kind == 1 ? with_box(grid, box, value) : with_cells(grid, box, values);
  std::vector<std::uint8_t> read(values.size());
  insist(!result.ok() || (read_cells(result.value(), box, read).ok() && read == values), "cells keep their values");
  return result;
}

template <class Space>
void build_grid_in(Draws draws) {
  const auto size = draws.cell<Space>(1, 20);
  const Result<typename Space::Grid> made = make_grid<Space>(size, draws.vector<Space>(0.1F, 1));
  if (!made.ok()) return;
  typename Space::Grid grid = made.value();
  for (int edits = draws.below(8); edits > 0; --edits) {
    const typename Space::Grid before = std::exchange(grid, edited<Space>(grid, draws).value_or(grid));
    std::array<typename Space::CellBox, 2> boxes;
    insist(changed_boxes(before, grid, boxes).ok(), "versions of one grid compare");
  }
  std::vector<std::uint8_t> values(count_of(size));
  insist(read_cells(grid, {{}, size}, values).ok(), "a grid reads whole");
  insist(summary_of(grid).value().count + std::ranges::count(values, 0) == values.size(), "a summary counts the cells");

  BasicWorld<Space> world({.allocator = capped});
  const Result<BodyId> body = world.add_body({.kind = static_cast<BodyKind>(draws.below(3))}, {.shape = grid});
  if (!body.ok()) return;
  const ColliderId cells = scenes::colliders_of(world, body.value()).at(0);
  world.add_body({.position = {1, 2}}, BasicColliderDef<Space>{});
  for (int edits = draws.below(5); edits > 0; --edits) {
    const typename Space::CellBox box{draws.cell<Space>(0, 8), draws.cell<Space>(0, 16)};
    world.fill_box(cells, box, static_cast<std::uint8_t>(draws.below(2)));
    const Vec3 center = draws.vector<Space3>(0, 4);
    world.fill_sphere(cells, scenes::project<Space>(Position{center.x, center.y, center.z}), draws.between(0, 2), 0);
    world.step(1.0F / 60);
  }
  exercise(world);
}

template <class Space>
BasicColliderDef<Space> draw_block(Draws& draws) {
  std::vector<typename Space::Vector> corners(draws.below(2) == 0 ? 0 : 4 + draws.below(8));
  for (auto& corner : corners) corner = draws.vector<Space>(-1, 1);
  BasicColliderDef<Space> block{.shape = scenes::box<Space>(draws.vector<Space3>(0.01F, 1)),
                                .position = draws.vector<Space>(-1, 1)};
  if constexpr (Space::dimensions == 3) {
    if (const Result<Hull> hull = make_hull(corners, {.allocator = capped}); hull.ok()) block.shape = hull.value();
  } else {
    if (const Result<Polygon> made = make_polygon(corners, {.allocator = capped}); made.ok())
      block.shape = made.value();
  }
  return block;
}

template <class Space>
void build_breakable_in(Draws draws) {
  BasicShatterOptions<Space> options{static_cast<std::uint32_t>(draws.below(13)), draws.byte(), {}, capped};
  if (draws.below(2) == 1) options.focus = draws.vector<Space>(-2, 2);
  std::vector<BasicColliderDef<Space>> pieces(options.pieces);
  const std::size_t count = shatter(draw_block<Space>(draws), pieces, options).value_or(0);
  insist(count <= pieces.size(), "there are no more shards than were asked for");
  pieces.resize(count);
  for (int more = draws.below(3); more > 0; --more) pieces.push_back(draw_block<Space>(draws));

  const bool is_anchored = draws.below(2) == 1;
  const BasicColliderDef<Space> ground{.shape = scenes::box<Space>({9, 0.5F, 9}), .position = {0, -1}};
  const Strength strength{draws.between(1, 1e6F), draws.between(1, 1e7F), draws.between(1, 1e6F),
                          draws.between(0.001F, 1)};
  std::vector<BasicBond<Space>> bonds(128);
  const BondOptions bonding{strength, draws.between(0, 0.1F), capped};
  const std::size_t found = find_bonds(pieces, std::span(&ground, is_anchored ? 1 : 0), bonds, bonding).value_or(0);
  bonds.resize(std::min(found, bonds.size()));
  // A game may write bonds of its own, anywhere.
  for (int more = draws.below(3); more > 0; --more) {
    bonds.push_back({static_cast<std::uint32_t>(draws.below(6)), static_cast<std::uint32_t>(draws.below(6)),
                     draws.vector<Space>(-1, 1), draws.vector<Space>(-1, 1), draws.between(0, 1),
                     draws.vector<Space>(0, 1), strength});
  }

  BasicWorld<Space> world({.allocator = capped});
  world.add_body({.kind = BodyKind::fixed}, ground);
  const Result<BodyId> body = world.add_body({.kind = is_anchored ? BodyKind::fixed : BodyKind::dynamic}, pieces);
  if (!body.ok() || !world.set_bonds(body.value(), bonds).ok()) return;
  for (const ColliderId piece : scenes::colliders_of(world, body.value())) {
    if (draws.below(4) == 1) world.strike(piece, draws.vector<Space>(-1e3F, 1e3F), {});
  }
  exercise(world);
}

}  // namespace

void build_grid(std::string_view bytes) {
  build_grid_in<Space3>(Draws(bytes));
  build_grid_in<Space2>(Draws(bytes));
}

void build_breakable(std::string_view bytes) {
  build_breakable_in<Space3>(Draws(bytes));
  build_breakable_in<Space2>(Draws(bytes));
}

}  // namespace cairn::fuzz
