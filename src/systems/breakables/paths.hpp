// The pieces of fixed breakable bodies that lie in the way of something that the solver does not stop.
#pragma once

#include "collision/cast.hpp"
#include "pipeline/pair_rules.hpp"
#include "systems/breakables/breakables.hpp"

namespace cairn {

/// Where a moving collider enters a piece. The vectors are in the frame of the piece's body.
template <class Space>
struct Entry {
  Index body;
  Index piece;  ///< Its collider.
  Index mover;
  float fraction;
  typename Space::Vector point;
  typename Space::Vector normal;  ///< Into the piece.
  typename Space::Vector travel;  ///< Of the mover at that point, over its whole way.
};

/// Adds the pieces that a collider would enter by the slop, if its body's centre of mass went by `travel`. One that it
/// is already in is left out, unless it heads further in. They are in no order.
template <class Space>
[[nodiscard]] bool list_entries(const Breakables<Space>& system, Index mover, const typename Space::Vector& travel,
                                const typename Space::Angular& turn, Array<Entry<Space>>& out) {
  const Pipeline<Space>& pipeline = system.pipeline;
  const Bodies<Space>& bodies = system.bodies;
  const Proxy<Space>& proxy = pipeline.proxies[mover];
  if (!proxy.enabled || proxy.sensor) return true;
  const ColliderRecord<Space>& own = bodies.colliders[mover];
  const BasicPose<Space> pose = bodies.pose_of(proxy.node);
  const auto center = bodies.records[proxy.node].mass.center;
  const float slop = system.core.tolerances.slop;
  const float swing = min(length(turn), 2.0F) * (proxy.reach + length(center));
  const Aabb<Space> reach = inflate(proxy.fat_aabb, length(travel) + swing);

  bool complete = true;
  pipeline.bvhs.fixed.query(reach, [&](Index id) {
    const Index body = bodies.body_of(id);
    if (!system.can_break(body) || bodies.node(body).kind != BodyKind::fixed || !is_piece(bodies, id) ||
        !overlaps(reach, pipeline.proxies[id].fat_aabb) || given_rule(pipeline, mover, id) != PairRule::collide)
      return;
    const BasicPose<Space> frame = bodies.pose_of(body);
    const Sweep<Space> sweep{relative(frame, pose_of(own, pose)), unrotate(frame.rotation, travel),
                             unrotate_spin(frame.rotation, turn), to_inner(own.local, center)};
    const ColliderRecord<Space>& piece = bodies.colliders[id];
    const float depth = min(slop, 0.5F * min(piece.size.inner, max(own.size.inner, slop)));
    const auto impact =
        find_time_of_impact<Space>(piece.shape, {piece.local}, own.shape, sweep, {-depth, 0.2F * depth});
    if (!impact) return;
    const auto point = to_outer(piece.local, impact->proximity.on_a);
    const auto normal = -rotate(piece.local.rotation, impact->proximity.normal);
    const auto way = sweep.travel + cross(sweep.turn, point - to_outer(sweep.at(impact->fraction), sweep.pivot));
    if (impact->proximity.separation >= -depth || dot(way, normal) > 0.01F * length(way))
      complete = complete && out.try_push({body, id, mover, impact->fraction, point, normal, way});
  });
  return complete;
}

}  // namespace cairn
