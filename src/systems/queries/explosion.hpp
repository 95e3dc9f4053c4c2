// The call that pushes every body near a point.
#pragma once

#include "pipeline/edit.hpp"
#include "systems/bodies/impulses.hpp"
#include "systems/queries/queries.hpp"
#include "systems/queries/search.hpp"

namespace cairn {

template <class V, class Space>
void fields(V& v, BasicExplosion<Space>& x) {
  v(1, "center", x.center);
  v(2, "impulse", x.impulse);
  v(3, "radius", x.radius);
  v(4, "inner_radius", x.inner_radius);
  v(5, "mask", x.mask);
}

namespace calls {

/// Lists the nearest point of each dynamic body in reach, by body.
template <class Space>
[[nodiscard]] bool find_blasted(const Bodies<Space>& bodies, const BasicExplosion<Space>& blast,
                                Array<BasicQueryHit<Space>>& out) {
  using Hit = BasicQueryHit<Space>;
  const QueryFilter filter{
      .mask = blast.mask, .accept = [&](const ContactSide& side) { return bodies.node(side.body.index).is_dynamic(); }};
  if (!Search<Space>(bodies, filter).list(NearProbe<Space>::around(blast.center, blast.radius), out)) return false;
  sort_items(out, {}, [](const Hit& hit) { return std::tuple(hit.body.index, hit.separation, hit.collider.index); });
  const auto others = std::ranges::unique(out, {}, [](const Hit& hit) { return hit.body.index; });
  out.truncate(out.size() - static_cast<Index>(others.size()));
  return true;
}

template <class Space>
Wrench<Space> blast_impulse(const Bodies<Space>& bodies, const BasicExplosion<Space>& blast,
                            const BasicQueryHit<Space>& hit) {
  const Index body = hit.body.index;
  const float share =
      hit.separation <= blast.inner_radius ? 1 : (blast.radius - hit.separation) / (blast.radius - blast.inner_radius);
  const float impulse = share * blast.impulse;
  if (hit.separation >= 0) return wrench_at(bodies, body, -impulse * hit.normal, hit.point);
  // A blast inside a body pushes its centre of mass away, or upward if it is just there.
  const auto away = to_world(bodies.pose_of(body), bodies.records[body].mass.center) - blast.center;
  return {impulse * (length_squared(away) > 0 ? to_float(normalize(away)) : typename Space::Vector{0, 1})};
}

template <class Space>
Result<std::size_t> explode(Queries<Space>& queries, const BasicExplosion<Space>& blast) {
  const Status validity =
      first_failure({check_position(blast.center), check_force(blast.impulse),
                     require(in_range(blast.radius, 0, max_speed), "an explosion's radius must be from 0 to 1e9"),
                     require(in_range(blast.inner_radius, 0, blast.radius),
                             "an explosion's inner radius must be from 0 to its radius")});
  if (!validity.ok()) return validity;
  Bodies<Space>& bodies = queries.bodies;
  Array<BasicQueryHit<Space>> hits(bodies.core.allocator);
  if (!find_blasted(bodies, blast, hits)) return out_of_memory;

  Edit<Space> edit(bodies.pipeline, Wake::yes);
  Index pushed = 0;
  for (const BasicQueryHit<Space>& hit : hits) {
    const Wrench<Space> impulse = blast_impulse(bodies, blast, hit);
    if (!impulse.moves(bodies.node(hit.body.index))) continue;
    if (!check(velocity_after(bodies, hit.body.index, impulse)).ok()) return too_fast;
    edit.require_awake(hit.body.index);
    hits[pushed++] = hit;
  }
  if (const Status status = edit.begin(); !status.ok()) return status;

  for (const BasicQueryHit<Space>& hit : hits.span().first(pushed))
    give_impulse(bodies, hit.body.index, blast_impulse(bodies, blast, hit));
  return pushed;
}

}  // namespace calls

}  // namespace cairn
