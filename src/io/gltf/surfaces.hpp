// How a collider meets others: its material and its collision filter.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "cairn/collider.hpp"
#include "io/gltf/field.hpp"

namespace cairn::io {

[[nodiscard]] Material read_material(const Field& material);

/// glTF lets A meet B if all of A's systems are among those that B collides with, and not all are among those that it
/// avoids. That asks about A's whole set of systems, so each distinct set in use gets a category bit of its own.
class FilterTable {
 public:
  explicit FilterTable(Field filters) : filters_(std::move(filters)) {}

  /// Notes a collider's `collisionFilter`, which may be absent, and returns its place in `filters()`.
  [[nodiscard]] Index use(const Field& reference);
  /// Right once every collider has been noted.
  [[nodiscard]] std::vector<Filter> filters() const;

 private:
  using Systems = std::vector<std::string>;  ///< Sorted, without repeats.

  struct Rule {
    std::uint64_t category = 0;
    std::optional<Systems> collides_with;
    std::optional<Systems> avoids;
  };

  Field filters_;
  std::map<Index, Index> places_;
  std::map<Systems, std::uint64_t> categories_;
  std::vector<Rule> rules_;
};

}  // namespace cairn::io
