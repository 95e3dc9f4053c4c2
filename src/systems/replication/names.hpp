// Finds bodies by their user data. It is derived, and is built only once it is asked.
#pragma once

#include <mutex>

#include "pipeline/records.hpp"

namespace cairn {

/// A hash table whose chains run through an array by node. An entry may outlast its body, and is checked when it is
/// read.
class Names {
 public:
  Names(const Pool<Node>& nodes, const Allocator& allocator)
      : nodes_(&nodes), chains_(allocator), entries_(allocator) {}

  /// The body of this name, or `none`. Any number of threads may ask at once.
  [[nodiscard]] Result<Index> find(std::uint64_t name);

  /// For a node whose name may have changed.
  void refile(Index node);

 private:
  struct Entry {
    Index chain = none;
    Index next = none;
    Index previous = none;
  };

  [[nodiscard]] Index chain_of(std::uint64_t name) const;
  [[nodiscard]] bool build();

  const Pool<Node>* nodes_;
  Array<Index> chains_;  ///< Empty until it is built.
  Array<Entry> entries_;
  std::mutex mutex_;
};

}  // namespace cairn
