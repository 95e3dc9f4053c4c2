// Random arguments for calls on a world. They follow from the seed and from what the world holds.
#pragma once

#include <vector>

#include "cairn/world.hpp"
#include "support/random.hpp"

namespace cairn::test {

inline constexpr std::uint32_t first_outside_index = 1U << 30;

/// The bodies that calls are made on.
enum class Side : std::uint8_t { inside_rollback, outside_rollback };

class Dice : public Random {
 public:
  Dice(const World& world, std::uint32_t seed, Side side = Side::inside_rollback);

  bool one_in(std::uint32_t count) { return below(count) == 0; }
  Wake wake() { return one_in(3) ? Wake::no : Wake::yes; }
  PairRule rule() { return static_cast<PairRule>(below(3)); }
  BodyKind kind() { return one_in(3) ? static_cast<BodyKind>(below(2)) : BodyKind::dynamic; }
  Position place() { return {between(-3, 3), between(0.3F, 2), between(-3, 3)}; }
  Pose pose() { return {place(), rotation()}; }

  /// These give a default handle if there is nothing to pick. The partner may be on either side.
  BodyId body() { return pick(bodies_); }
  BodyId partner() { return pick(all_bodies_); }
  ColliderId collider() { return collider_of(body()); }
  ColliderId collider_of(BodyId body);

  Shape shape();
  Material material();
  Filter filter();
  Reporting reporting();
  MassDef mass();
  AxisLocks locks();
  Settings settings();
  BodyState state();
  BodyDef body_def();
  ColliderDef collider_def();
  std::vector<ColliderDef> collider_defs();

 private:
  template <class T>
  T pick(const std::vector<T>& items) {
    return items.empty() ? T{} : items[below(static_cast<std::uint32_t>(items.size()))];
  }

  const World* world_;
  Side side_;
  std::vector<BodyId> all_bodies_;
  std::vector<BodyId> bodies_;
};

}  // namespace cairn::test
