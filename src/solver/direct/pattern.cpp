#include "solver/direct/pattern.hpp"

#include "base/sorting.hpp"
#include "math/scalar.hpp"

namespace cairn {

bool Pattern::begin(Index count) {
  neighbors_.clear();
  return nodes_.assign(count, {});
}

template <class Visit>
bool Pattern::find_neighbor(Index node, Visit visit) {
  for (Index* link = &nodes_[node].first; *link != none;) {
    Neighbor& neighbor = neighbors_[*link];
    if (nodes_[neighbor.node].number != none) {
      *link = neighbor.next;
    } else if (visit(neighbor.node)) {
      return true;
    } else {
      link = &neighbor.next;
    }
  }
  return false;
}

bool Pattern::join(Index a, Index b) {
  if (nodes_[b].degree < nodes_[a].degree) std::swap(a, b);
  if (find_neighbor(a, [&](Index other) { return other == b; })) return true;
  if (!neighbors_.reserve_more(2)) return false;
  for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
    const Index next = std::exchange(nodes_[from].first, neighbors_.size());
    neighbors_.push({to, next});
    ++nodes_[from].degree;
  }
  return true;
}

bool Pattern::enqueue(Index node) {
  if (!queue_.try_push(std::uint64_t{nodes_[node].degree} << 32 | node)) return false;
  std::ranges::push_heap(queue_, std::greater{});
  return true;
}

/// Its neighbours become its column, and each other's neighbours.
bool Pattern::take_out(Index node) {
  if (!blocks.reserve_more(nodes_[node].degree)) return false;
  const Index first = blocks.size();
  find_neighbor(node, [&](Index other) {
    --nodes_[blocks.push(other)].degree;
    return false;
  });
  nodes_[node].number = columns.size();
  columns.push({first, blocks.size()});
  for (Index i = first; i < blocks.size(); ++i) {
    for (Index k = i + 1; k < blocks.size(); ++k) {
      if (!join(blocks[i], blocks[k])) return false;
    }
    if (!enqueue(blocks[i])) return false;
  }
  return true;
}

bool Pattern::eliminate() {
  const Index first = columns.size();
  queue_.clear();
  if (!columns.reserve_more(nodes_.size())) return false;
  for (Index node = 0; node < nodes_.size(); ++node) {
    if (!enqueue(node)) return false;
  }
  while (!queue_.empty()) {
    const auto node = static_cast<Index>(queue_[0]);
    const bool is_current = nodes_[node].number == none && nodes_[node].degree == queue_[0] >> 32;
    std::ranges::pop_heap(queue_, std::greater{});
    queue_.pop();
    if (is_current && !take_out(node)) return false;
  }
  for (const Range column : columns.span().subspan(first)) {
    const std::span<Index> later = blocks.span().subspan(column.begin, column.size());
    for (Index& body : later) body = number_of(body);
    sort_items(later);
  }
  return true;
}

Index Pattern::block_of(Index a, Index b) const {
  Index block = columns[min(a, b)].begin;
  while (blocks[block] != max(a, b)) ++block;
  return block;
}

}  // namespace cairn
