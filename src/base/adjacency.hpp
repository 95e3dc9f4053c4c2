// A graph that is built for one job and walked breadth first. Its order follows from that in which its edges came.
#pragma once

#include <array>

#include "base/array.hpp"

namespace cairn {

class Adjacency {
 public:
  /// A node that a walk has reached.
  struct Visit {
    Index node;
    Index parent;  ///< Its place in the walk, or `none`.
    Index edge;    ///< From the parent.
  };

  explicit Adjacency(const Allocator& allocator) : first_(allocator), ends_(allocator), places_(allocator) {}

  [[nodiscard]] bool reset(Index nodes, std::uint64_t edges) {
    ends_.clear();
    return first_.assign(nodes, none) && places_.assign(nodes, none) && ends_.reserve(2 * edges);
  }

  /// `edge` is the caller's number for it.
  void add(Index edge, const std::array<Index, 2>& nodes) {
    for (const int side : {0, 1}) {
      const Index next = std::exchange(first_[nodes[side]], ends_.size());
      ends_.push({edge, nodes[1 - side], next});
    }
  }

  /// Calls `visit(edge, other)` for each edge of the node.
  template <class Call>
  void for_each_at(Index node, Call visit) const {
    for (Index i = first_[node]; i != none; i = ends_[i].next) visit(ends_[i].edge, ends_[i].other);
  }

  /// Where a walk put the node, or `none`.
  [[nodiscard]] Index place_of(Index node) const { return places_[node]; }

  /// Appends the nodes that `start` leads to and no walk has reached, as far as `crosses(edge, other)` allows. The list
  /// has room for every node.
  template <class Crosses>
  void walk(Index start, Array<Visit>& visits, Crosses crosses) {
    places_[start] = visits.size();
    visits.push({start, none, none});
    for (Index place = places_[start]; place < visits.size(); ++place) {
      for_each_at(visits[place].node, [&](Index edge, Index other) {
        if (places_[other] != none || !crosses(edge, other)) return;
        places_[other] = visits.size();
        visits.push({other, place, edge});
      });
    }
  }

  /// Walks all that `start` leads to, from the first of those nodes with the greatest `rank(node)`.
  template <class Rank>
  void walk_from_best(Index start, Array<Visit>& visits, Rank rank) {
    const auto anywhere = [](Index /*edge*/, Index /*other*/) { return true; };
    const Index first = visits.size();
    walk(start, visits, anywhere);
    for (const Visit& visit : visits.span().subspan(first)) {
      if (rank(visit.node) > rank(start)) start = visit.node;
      places_[visit.node] = none;
    }
    visits.truncate(first);
    walk(start, visits, anywhere);
  }

 private:
  struct End {
    Index edge;
    Index other;
    Index next;
  };

  Array<Index> first_;
  Array<End> ends_;
  Array<Index> places_;
};

}  // namespace cairn
