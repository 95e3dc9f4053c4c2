// What the ECS bridge knows of each entity: what it has in the world, what depends on it, and what has changed.
#pragma once

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "cairn/entt/components.hpp"

namespace cairn::ecs::detail {

/// Bits for what has happened to an entity since the last sync. A component is renewed when it comes or goes.
struct Change {
  static constexpr unsigned body_edited = 1;
  static constexpr unsigned body_renewed = 2;
  static constexpr unsigned collider_edited = 4;
  static constexpr unsigned collider_renewed = 8;
  static constexpr unsigned joint_edited = 16;
  static constexpr unsigned joint_renewed = 32;
  static constexpr unsigned joint_rejoined = 64;  ///< It names other entities.
  static constexpr unsigned posed = 128;
  static constexpr unsigned placed = 256;  ///< The way up to its body may differ.

  static constexpr unsigned renewed = body_renewed | collider_renewed | joint_renewed;
};

using Ends = std::array<entt::entity, 2>;

struct Entry {
  BodyId body{};
  ColliderId collider{};
  JointId joint{};
  entt::entity parent = entt::null;  ///< As of the last sync, and so are the ends.
  Ends ends{entt::null, entt::null};
  unsigned changes = 0;

  [[nodiscard]] bool has(unsigned change) const { return (changes & change) != 0; }

  friend bool operator==(const Entry&, const Entry&) = default;
};

/// For each entity, those whose components name it.
class Dependents {
 public:
  /// `named` is what `dependent` has named until now.
  void rename(entt::entity dependent, entt::entity& named, entt::entity next) {
    if (named == next) return;
    pairs_.erase({named, dependent});
    if (next != entt::null) pairs_.emplace(next, dependent);
    named = next;
  }

  template <class Visit>
  void for_each(entt::entity named, Visit visit) const {
    for (auto i = pairs_.lower_bound({named, entt::entity{}}); i != pairs_.end() && i->first == named; ++i) {
      visit(i->second);
    }
  }

 private:
  std::set<std::pair<entt::entity, entt::entity>> pairs_;
};

/// Entities are keyed with their versions, so a destroyed one keeps its entry beside that of its successor.
class Ledger {
 public:
  struct Item {
    entt::entity entity;
    Entry* entry;
  };

  [[nodiscard]] const Entry& operator[](entt::entity entity) const {
    static constexpr Entry blank;
    const auto found = entries_.find(entity);
    return found != entries_.end() ? found->second : blank;
  }

  Entry& note(entt::entity entity, unsigned change) {
    Entry& entry = entries_[entity];
    if (entry.changes == 0) changed_.push_back({entity, &entry});
    entry.changes |= change;
    return entry;
  }

  /// Each entity that has a change, once.
  [[nodiscard]] const std::vector<Item>& changed() const { return changed_; }

  /// The order in which components came then reaches no result.
  void sort_changed() {
    std::ranges::sort(changed_, {},
                      [](const Item& item) { return std::pair(entt::to_entity(item.entity), item.entity); });
  }

  void forget_changes() {
    for (const auto& [entity, entry] : changed_) {
      entry->changes = 0;
      if (*entry == Entry{}) entries_.erase(entity);
    }
    changed_.clear();
  }

  /// By entity.
  [[nodiscard]] std::vector<entt::entity> entities() const {
    std::vector<entt::entity> all;
    all.reserve(entries_.size());
    for (const auto& [entity, entry] : entries_) all.push_back(entity);
    std::ranges::sort(all);
    return all;
  }

  Dependents children;
  std::array<Dependents, 2> joints;  ///< By the end that names the entity.

 private:
  std::unordered_map<entt::entity, Entry> entries_;
  std::vector<Item> changed_;
};

}  // namespace cairn::ecs::detail
