#include "systems/water/water.hpp"

#include "base/sorting.hpp"
#include "pipeline/gate.hpp"
#include "pipeline/solver_input.hpp"
#include "systems/bodies/changes.hpp"
#include "systems/bodies/sleepers.hpp"
#include "systems/water/immersion.hpp"

namespace cairn {

template <class Space>
bool Waters<Space>::is_in_the_way(Index sleeper, const PlacedCollider<Space>& mover) const {
  return mover.record.water && pipeline.node_of(sleeper).is_rigid() && would_meet(pipeline, sleeper, mover);
}

template <class Space>
bool Waters<Space>::list_immersed() {
  immersed_.clear();
  for (const AwakePair<Space>& pair : pipeline.awake_pairs) {
    if (!pair.has_medium || pipeline.pairs[pair.id].action() == PairRule::ignore) continue;
    auto [water, collider] = pair.proxy;
    if (!pipeline.proxies[water].medium) std::swap(water, collider);
    const Node& node = pipeline.node_of(collider);
    if (pipeline.proxies[collider].sensor || !node.is_rigid() || !node.is_awake()) continue;
    if (!immersed_.try_push(std::uint64_t{collider} << 32 | water)) return false;
  }
  sort_items(immersed_, [&](std::uint64_t a, std::uint64_t b) {
    return a >> 32 != b >> 32 ? a < b
                              : pipeline.order_of(static_cast<Index>(a)) < pipeline.order_of(static_cast<Index>(b));
  });
  return true;
}

template <class Space>
bool Waters<Space>::add_constraints(SolverInput<Space>& input, float seconds) {
  Array<BuoyancyRows<Space>>& rows = input.scalar.buoyancy;
  rows.clear();
  if (pipeline.counts.media == 0) return true;
  if (!list_immersed() || !rows.resize(immersed_.size())) return false;
  const auto collider_at = [&](Index i) { return static_cast<Index>(immersed_[i] >> 32); };
  core.workers.for_each(immersed_.size(), 32, [&](Index begin, Index end, Index /*worker*/) {
    for (Index i = begin; i < end; ++i)
      rows[i] = Immersion<Space>(bodies, collider_at(i), static_cast<Index>(immersed_[i])).rows(seconds);
  });
  // Where waters overlap, a collider floats in only one.
  Index kept = 0;
  Index last = none;
  for (Index i = 0; i < rows.size(); ++i) {
    if (rows[i].ends[1] != none && std::exchange(last, collider_at(i)) != collider_at(i)) rows[kept++] = rows[i];
  }
  rows.truncate(kept);
  return true;
}

/// Keeps awake what is in moving water.
template <class Space>
void Waters<Space>::read_solution(const SolverInput<Space>& input) {
  for (const BuoyancyRows<Space>& rows : input.scalar.buoyancy) {
    if (rows.restless) pipeline.keep_awake(rows.ends[1]);
  }
}

namespace calls {
namespace {

template <class Space>
Status set_water(Waters<Space>& waters, ColliderId collider, const std::optional<Water>& water, Wake wake) {
  return set_collider_field(waters.bodies, collider, &ColliderRecord<Space>::water, water, wake, Weighs::yes);
}

}  // namespace
}  // namespace calls

template <class S>
struct CallTable<Waters<S>> : CallList<calls::set_water<S>> {};

template <class Space>
bool play_call(Waters<Space>& waters, std::uint8_t number, FileReader& file) {
  return CallTable<Waters<Space>>::play(waters, number, file);
}

template <class Space>
Status BasicWorld<Space>::set_water(ColliderId collider, std::optional<Water> water, Wake wake) {
  return change<calls::set_water<Space>>(core_, status_, collider, water, wake);
}

template struct Waters<Space2>;
template struct Waters<Space3>;
template bool play_call(Waters<Space2>&, std::uint8_t, FileReader&);
template bool play_call(Waters<Space3>&, std::uint8_t, FileReader&);
CAIRN_WORLD_MEMBERS;

}  // namespace cairn
