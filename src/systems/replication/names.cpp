#include "systems/replication/names.hpp"

#include <bit>

#include "base/hasher.hpp"

namespace cairn {

Index Names::chain_of(std::uint64_t name) const {
  Hasher hasher;
  hasher.add(name);
  return static_cast<Index>(hasher.digest()) & (chains_.size() - 1);
}

bool Names::build() {
  const Index size = std::bit_ceil(nodes_->limit() + 1);
  if (!entries_.assign(size, {}) || !chains_.assign(size / 2 + size % 2, none)) return false;
  for (Index node = 0; node < nodes_->limit(); ++node) refile(node);
  return true;
}

Result<Index> Names::find(std::uint64_t name) {
  const std::scoped_lock lock(mutex_);
  if (chains_.empty() && !build()) return out_of_memory;
  Index found = none;
  for (Index node = chains_[chain_of(name)]; node != none; node = entries_[node].next) {
    if (nodes_->contains(node) && (*nodes_)[node].user_data == name && std::exchange(found, node) != none)
      return invalid("several bodies have the user data by which one is named");
  }
  return found;
}

void Names::refile(Index node) {
  if (chains_.empty() || is_terrain(node)) return;
  if (node >= entries_.size()) {
    chains_.clear();
    return;
  }
  Entry& entry = entries_[node];
  if (entry.chain != none) {
    (entry.previous == none ? chains_[entry.chain] : entries_[entry.previous].next) = entry.next;
    if (entry.next != none) entries_[entry.next].previous = entry.previous;
    entry = {};
  }
  if (!nodes_->contains(node) || (*nodes_)[node].user_data == 0) return;
  entry.chain = chain_of((*nodes_)[node].user_data);
  entry.next = std::exchange(chains_[entry.chain], node);
  if (entry.next != none) entries_[entry.next].previous = node;
}

}  // namespace cairn
