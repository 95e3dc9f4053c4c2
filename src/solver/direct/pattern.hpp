// Where the Cholesky factor of a system of bodies has blocks. It has one for each body, and one for each two bodies
// that a constraint joins, or that were both neighbours of a body when it was eliminated. Bodies go by minimum degree,
// so a tree gets no further blocks.
#pragma once

#include <array>

#include "base/array.hpp"
#include "solver/common/records.hpp"

namespace cairn {

/// It holds the patterns of many systems, whose bodies are numbered together in the order of their elimination.
class Pattern {
 public:
  explicit Pattern(const Allocator& allocator) : allocator_(&allocator) {}

  void clear() {
    columns.clear();
    blocks.clear();
  }

  /// Starts a system of bodies that are counted from zero.
  [[nodiscard]] bool begin(Index count);
  [[nodiscard]] bool join(Index a, Index b);
  [[nodiscard]] bool eliminate();

  /// After that: the number of one of the system's bodies.
  [[nodiscard]] Index number_of(Index body) const { return nodes_[body].number; }
  /// The block between the bodies of these numbers.
  [[nodiscard]] Index block_of(Index a, Index b) const;

 private:
  struct Node {
    Index first = none;
    Index degree = 0;
    Index number = none;
  };

  struct Neighbor {
    Index node;
    Index next;
  };

  /// Calls `visit(node)` for each neighbour that is left, until it returns true, and drops the others on the way.
  template <class Visit>
  bool find_neighbor(Index node, Visit visit);
  [[nodiscard]] bool enqueue(Index node);
  [[nodiscard]] bool take_out(Index node);

  const Allocator* allocator_;
  Array<Node> nodes_{*allocator_};
  Array<Neighbor> neighbors_{*allocator_};
  Array<std::uint64_t> queue_{*allocator_};  ///< A heap of degrees over nodes, some of them out of date.

 public:
  Array<Range> columns{*allocator_};  ///< For each body, its blocks below the diagonal.
  Array<Index> blocks{*allocator_};   ///< For each of those, the later body. They rise within a column.
};

}  // namespace cairn
