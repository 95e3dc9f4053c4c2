// How a system checks the whole of its structure. No check allocates, and none follows a link that has failed another.
#pragma once

#include "base/links.hpp"

namespace cairn {

/// Holds the first invariant that failed.
class Validation {
 public:
  /// `subject` is the record that it concerns. Returns whether all is still well.
  bool require(bool holds, Index subject = none, const char* in_file = __builtin_FILE(),
               int at_line = __builtin_LINE()) {
    if (!holds && ok()) fault = {in_file, at_line, subject};
    return ok();
  }

  [[nodiscard]] bool ok() const { return fault.file == nullptr; }

  /// Calls `check(index, record)` for each record while all is well.
  template <class Records, class Check>
  void for_each(const Records& pool, Check check) {
    pool.for_each([&](Index id, const auto& record) {
      if (ok()) check(id, record);
    });
  }

  /// Returns the length of the ring.
  template <class Record, class Belongs>
  Index check_ring(const Pool<Record>& pool, RingLink Record::* link, Index first, Belongs belongs) {
    Index length = 0;
    for (Index item = first;
         item != none && require(pool.contains(item) && belongs(pool[item]) && ++length <= pool.size(), item);) {
      const Index next = (pool[item].*link).next;
      require(pool.contains(next) && (pool[next].*link).previous == item, item);
      item = next == first ? none : next;
    }
    return length;
  }

  /// Every edge is once in the list of each of its ends, and in no other.
  template <class Record, class End>
  void check_graph(const Graph<Record, End>& graph, const Pool<End>& ends, Index End::* head) {
    Index unlisted = 0;
    for_each(graph, [&](Index id, const Record& record) {
      require(record.edge.node[0] != record.edge.node[1], id);
      for (const Index end : record.edge.node) {
        if (end != none && require(ends.contains(end), id)) ++unlisted;
      }
    });
    for_each(ends, [&](Index end, const End& record) {
      Index previous = none;
      for (Index id = record.*head; id != none && require(graph.contains(id) && unlisted-- > 0, end);) {
        const Edge& edge = graph[id].edge;
        require(edge.node[edge.side_of(end)] == end && edge.previous[edge.side_of(end)] == previous, id);
        previous = std::exchange(id, edge.next_of(end));
      }
    });
    require(unlisted == 0);
  }

  struct Fault {
    const char* file = nullptr;
    int line = 0;
    Index subject = none;
  };

  Fault fault;
};

}  // namespace cairn
