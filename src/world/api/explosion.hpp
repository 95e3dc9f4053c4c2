// The call that pushes every body near a point.
#pragma once

#include "world/api/motion_calls.hpp"
#include "world/queries/blast.hpp"

namespace cairn::calls {

template <class Space>
Effort<Space> blast_effort(const WorldState<Space>& world, const BasicExplosion<Space>& blast,
                           const BasicQueryHit<Space>& hit) {
  const Index body = hit.body.index;
  const float share =
      hit.separation <= blast.inner_radius ? 1 : (blast.radius - hit.separation) / (blast.radius - blast.inner_radius);
  const float impulse = share * blast.impulse;
  if (hit.separation >= 0) return effort_at(world, body, -impulse * hit.normal, hit.point);
  // A blast inside a body pushes its centre of mass away, or upward if it is just there.
  const auto away = to_world(world.pose_of(body), world.cold.bodies[body].mass.center) - blast.center;
  return {impulse * (length_squared(away) > 0 ? to_float(normalize(away)) : typename Space::Vector{0, 1})};
}

template <class Space>
Result<std::size_t> explode(WorldState<Space>& world, const BasicExplosion<Space>& blast) {
  const Status validity =
      first_failure({check_position(blast.center), check_effort(blast.impulse),
                     require(in_range(blast.radius, 0, max_speed), "an explosion's radius must be from 0 to 1e9"),
                     require(in_range(blast.inner_radius, 0, blast.radius),
                             "an explosion's inner radius must be from 0 to its radius")});
  if (!validity.ok()) return validity;
  Array<BasicQueryHit<Space>> hits(world.allocator);
  if (!find_blasted(world, blast, hits)) return out_of_memory;

  Edit<Space> edit(world, Wake::yes);
  Index pushed = 0;
  for (const BasicQueryHit<Space>& hit : hits) {
    const Effort<Space> effort = blast_effort(world, blast, hit);
    if (!effort.moves(world.cold.bodies[hit.body.index])) continue;
    if (!check(velocity_after(world, hit.body.index, effort)).ok()) return too_fast;
    edit.require_awake(hit.body.index);
    hits[pushed++] = hit;
  }
  if (const Status status = edit.begin(); !status.ok()) return status;
  for (const BasicQueryHit<Space>& hit : hits.span().first(pushed)) {
    store_velocity(world, hit.body.index, velocity_after(world, hit.body.index, blast_effort(world, blast, hit)));
  }
  return pushed;
}

}  // namespace cairn::calls
