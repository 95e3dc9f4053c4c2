// A search starts from each lump beside an emptied cell, where a lump is a connected part of one leaf. Searches that
// meet become one, and it is always the one with the fewest cells that goes on. So when only one is left it is the
// largest, and need not be finished: the cost is that of the smaller pieces, as in Even and Shiloach's deletion of an
// edge.
#include "geometry/grid/loosening.hpp"

#include <algorithm>
#include <functional>

#include "base/numbering.hpp"
#include "geometry/grid/painting.hpp"
#include "geometry/grid/search.hpp"

namespace cairn {
namespace {

template <class Space>
class Loosening {
 public:
  using Grid = typename Space::Grid;

  Loosening(const Grid& grid, const CellRange<Space>& anchor, const Allocator& allocator)
      : grid_(grid), anchor_(anchor), numbers_(allocator), lumps_(allocator), turns_(allocator) {}

  void start_beside_emptied(const GridView<Space>& before) {
    for_each_difference(
        before.root(), grid_.root(), [](const Leaf& /*node*/) { return false; },
        [&](const Leaf& was, const Leaf& is) {
          const Mask emptied = was.solid().without(is.solid());
          if (!emptied.any()) return;
          needs_anchor_ = needs_anchor_ || is_anchored(was, emptied);
          if (is.block != nullptr) reach(is, emptied.dilated(), none);
          reach_around(is, emptied, none);
        });
  }

  void search() {
    while (complete_ && (open_ > 1 || (open_ == 1 && needs_anchor_))) {
      std::ranges::pop_heap(turns_, std::greater{});
      const Turn turn = turns_.back();
      turns_.pop();
      const Lump& own = lumps_[turn.search];
      if (own.search == turn.search && own.is_open() && own.count == turn.count) go_on(turn.search);
    }
  }

  Result<Grid> cut(const Grid& whole, Array<LoosePiece<Space>>& pieces) {
    if (!complete_) return out_of_memory;
    std::optional<Canvas<Space>> rest;
    for (Index i = 0; i < lumps_.size(); ++i) {
      if (lumps_[i].search != i || lumps_[i].anchored || lumps_[i].is_open()) continue;
      if (!rest) rest.emplace(grid_);
      if (const Status status = take_piece(i, *rest, pieces); !status.ok()) return status;
    }
    return rest ? rest->finish() : whole;
  }

 private:
  using Cell = typename Space::Cell;
  using Leaf = GridNode<Space>;
  using Mask = BrickMask<Space>;

  /// Lumps in their order, linked by `next`.
  struct List {
    Index first = none;
    Index last = none;
  };

  /// Each lump starts as a search of its own. The rest of the fields count only while it stands for one.
  struct Lump {
    Leaf leaf;
    Mask cells;
    Index next = none;
    Index search = none;  ///< Itself, or a lump that leads to the one that stands for its search.
    std::uint64_t count = 0;
    List waiting;
    List done;
    bool anchored = false;

    [[nodiscard]] bool is_open() const { return !anchored && waiting.first != none; }
  };

  struct Turn {
    std::uint64_t count;
    Index search;

    friend auto operator<=>(const Turn&, const Turn&) = default;
  };

  [[nodiscard]] bool is_anchored(const Leaf& leaf, const Mask& cells) const {
    return share_cells(leaf.range(), anchor_) &&
           (leaf.level > 0 || (Mask::of(shifted(anchor_, -leaf.origin)) & cells).any());
  }

  void append(List& list, const List& more) {
    if (more.first == none) return;
    (list.first == none ? list.first : lumps_[list.last].next) = more.first;
    list.last = more.last;
  }

  Index search_of(Index lump) {
    while (lumps_[lump].search != lump) lump = lumps_[lump].search = lumps_[lumps_[lump].search].search;
    return lump;
  }

  void queue(Index search) {
    if (!lumps_[search].is_open()) return;
    complete_ = complete_ && turns_.try_push({lumps_[search].count, search});
    if (complete_) std::ranges::push_heap(turns_, std::greater{});
  }

  /// Visits the lump that has waited longest. It stays in the list meanwhile, so its search is open throughout.
  void go_on(Index search) {
    const Index lump = lumps_[search].waiting.first;
    reach_around(Leaf(lumps_[lump].leaf), Mask(lumps_[lump].cells), search);
    Lump& own = lumps_[search];
    const bool was_open = own.is_open();
    own.waiting.first = std::exchange(lumps_[lump].next, none);
    append(own.done, {lump, lump});
    open_ -= static_cast<Index>(was_open && !own.is_open());
    queue(search);
  }

  /// Most lie under the same small branch as the last.
  [[nodiscard]] Leaf leaf_at(const Cell& cell) {
    constexpr int near_level = 2;
    if (!share_cells(range_at(cell), grid_.data().range())) return {};
    if (!share_cells(range_at(cell), near_.range())) near_ = grid_.root();
    while (!near_.is_leaf() && near_.level > near_level) near_ = near_.child_with(cell);
    Leaf node = near_;
    while (!node.is_leaf()) node = node.child_with(cell);
    return node;
  }

  /// Reaches the lumps in other leaves that share a face with these cells.
  void reach_around(const Leaf& leaf, const Mask& cells, Index search) {
    for_each_box_side<Space>([&](BoxSide side) {
      const Mask across = cells.carried(side);
      if (!across.any()) return;
      if (leaf.level == 0) {
        reach(leaf_at(side.beyond(leaf.range()).low), across, search);
        return;
      }
      for_each_leaf(grid_.root(), side.beyond(leaf.range()), [&](const Leaf& other) { reach(other, across, search); });
    });
  }

  /// Reaches the lumps of a leaf that have some of these cells. They join the search, unless that is `none`.
  void reach(const Leaf& leaf, const Mask& cells, Index search) {
    const Mask solid = leaf.solid();
    for (Mask left = cells & solid; left.any() && complete_;) {
      const Mask joined = leaf.block == nullptr || leaf.brick().is_one_lump ? solid : solid.joined_to(left.first());
      left = left.without(joined);
      const Index lump = lump_of(leaf, joined, search == none);
      if (lump != none && search != none) join(search, search_of(lump));
    }
  }

  Index lump_of(const Leaf& leaf, const Mask& cells, bool is_start) {
    auto key = static_cast<std::uint64_t>(cells.first());
    each_axis<Cell>([&](int axis) { key = key << 16U | static_cast<std::uint64_t>(component(leaf.origin, axis)); });
    const Index lump = numbers_.number_of(key);
    if (lump < lumps_.size()) return lump;
    const std::uint64_t count = static_cast<std::uint64_t>(cells.count()) << (Space::dimensions * leaf.level);
    const bool anchored = is_anchored(leaf, cells);
    complete_ = lump != none && lumps_.try_push({leaf, cells, none, lump, count, {lump, lump}, {}, anchored});
    if (!complete_) return none;
    needs_anchor_ = needs_anchor_ || anchored;
    open_ += static_cast<Index>(!anchored);
    if (is_start) queue(lump);
    return lump;
  }

  void join(Index search, Index other) {
    if (other == search) return;
    Lump& own = lumps_[search];
    Lump& taken = lumps_[other];
    open_ -= static_cast<Index>(own.is_open()) + static_cast<Index>(taken.is_open());
    taken.search = search;
    own.count += taken.count;
    own.anchored = own.anchored || taken.anchored;
    append(own.waiting, taken.waiting);
    append(own.done, taken.done);
    open_ += static_cast<Index>(own.is_open());
  }

  /// Its grid starts at the corner of a brick, so that each lump stays within one leaf.
  Status take_piece(Index search, Canvas<Space>& rest, Array<LoosePiece<Space>>& pieces) const {
    CellRange<Space> bounds{cells_each_way<Cell>(max_grid_side), {}};
    for (Index i = lumps_[search].done.first; i != none; i = lumps_[i].next) {
      const Leaf& leaf = lumps_[i].leaf;
      bounds.low = min(bounds.low, leaf.origin);
      bounds.high = max(bounds.high, leaf.level > 0 ? leaf.range().high : leaf.origin + lumps_[i].cells.bounds().high);
    }
    const CellRange<Space> own = shifted(bounds, -bounds.low);
    Canvas<Space> piece(grid_.data().held[1], {own.high, grid_.data().origin + bounds.low}, grid_.cell_size());
    for (Index i = lumps_[search].done.first; i != none; i = lumps_[i].next) {
      const Leaf& leaf = lumps_[i].leaf;
      const CellRange<Space> there = common(shifted(leaf.range(), -bounds.low), own);
      if (leaf.block == nullptr) {
        piece.apply(BoxBrush<Space>{there, leaf.value});
        rest.apply(BoxBrush<Space>{leaf.range(), 0});
      } else {
        piece.apply(MaskBrush<Space>{there, lumps_[i].cells, &leaf.brick().values});
        rest.apply(MaskBrush<Space>{shifted(there, bounds.low), lumps_[i].cells, nullptr});
      }
    }
    Result<Grid> made = piece.finish();
    return made.ok() && pieces.try_push({std::move(made).value(), bounds.low}) ? Status{} : out_of_memory;
  }

  GridView<Space> grid_;
  GridNode<Space> near_ = grid_.root();
  CellRange<Space> anchor_;
  Numbering numbers_;
  Array<Lump> lumps_;
  Array<Turn> turns_;  ///< A heap of the open searches, and of some that have since changed.
  Index open_ = 0;
  bool needs_anchor_ = false;  ///< Something here is held, or was. So what is not held comes loose, however large.
  bool complete_ = true;
};

}  // namespace

template <class Space>
Result<typename Space::Grid> take_loose_pieces(const typename Space::Grid& before, const typename Space::Grid& after,
                                               const CellRange<Space>& anchor, Array<LoosePiece<Space>>& pieces) {
  Loosening<Space> loosening(after, anchor, after.geometry.get()->allocator);
  loosening.start_beside_emptied(view_of(before));
  loosening.search();
  return loosening.cut(after, pieces);
}

CAIRN_FOR_BOTH_SPACES(take_loose_pieces);

}  // namespace cairn
