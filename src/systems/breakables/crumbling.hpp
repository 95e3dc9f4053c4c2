// Lets what a blow has knocked loose out of its hole.
//
// A rigid piece that fits its place exactly jams as soon as it tilts, and then prises the body apart. A real one loses
// its edges. So for a short time, while it is driven fast, the flanks of its hole only guide it: they have no friction,
// give way by the depth of a crumbled edge, and load no bond. It still meets what lies ahead of it, and a floor that it
// would slide along.
//
// Such a pair counts as ignored from the end of collision until the sweeps are done, so that they pass over it.
#pragma once

#include "collision/separation.hpp"
#include "systems/breakables/breakables.hpp"
#include "systems/contacts/contact_lists.hpp"
#include "systems/continuous/freedom.hpp"

namespace cairn {

template <class Space>
class Crumbling {
 public:
  explicit Crumbling(Breakables<Space>& system) : system_(&system), eased_(system.core.allocator) {}

  /// A fragment of debris is still in the hole that that came from.
  [[nodiscard]] bool add(Index body, Index parent, const typename Space::Vector& direction) {
    Hot<Debris<Space>>& all = system_->debris;
    const BodyId id = system_->pipeline.node_id(body);
    const BodyId from = system_->pipeline.node_id(parent);
    const auto earlier = std::ranges::find(all, from, &Debris<Space>::body);
    return all.try_push({id, earlier != all.end() ? earlier->parent : from, direction});
  }

  [[nodiscard]] bool ease_flanks() {
    Pipeline<Space>& pipeline = system_->pipeline;
    rammed_.clear();
    for (const Debris<Space>& debris : system_->debris) {
      if (!is_rammed(debris) && meets_ram(debris) && !rammed_.try_push(debris.parent.index)) return false;
    }
    bool complete = true;
    for (const Debris<Space>& debris : system_->debris) {
      if (!pipeline.contains(debris.body) || !pipeline.contains(debris.parent) || !is_driven(debris)) continue;
      pipeline.for_each_pair(debris.body.index, [&](Index id) {
        if (!is_at_flank(debris, pipeline.awake_pair(id))) return;
        complete = complete && eased_.try_push(id);
        if (!complete) return;
        pipeline.pairs.edit(id).verdict = PairRule::ignore;
        for_each_contact(pipeline.awake_pair(id),
                         [&](Contact<Space>& contact) { guide(debris, pipeline.awake_pair(id), contact); });
      });
    }
    return complete;
  }

  /// Whether a kinematic or far heavier body is pushing any debris out of the same parent, at any speed. It does not
  /// age meanwhile.
  [[nodiscard]] bool is_rammed(const Debris<Space>& debris) const {
    return std::ranges::count(rammed_, debris.parent.index) > 0;
  }

  void restore_flanks() {
    for (const Index id : eased_) {
      system_->pipeline.pairs.edit(id).verdict = PairRule::collide;
      for_each_contact(system_->pipeline.awake_pair(id), [](Contact<Space>& contact) { contact.result.forces = {}; });
    }
    eased_.clear();
  }

 private:
  /// m/s. Anything slower may well come to rest in its hole.
  static constexpr float least_speed = 1.5F;
  /// Of a piece's inner radius. It is about what a brick needs to turn out of its place.
  static constexpr float edge_share = 0.35F;

  template <class Visit>
  void for_each_contact(const AwakePair<Space>& pair, Visit visit) const {
    Hot<Contact<Space>>& contacts = system_->contacts.awake;
    for (Index c = pair.first_contact; c != none; c = contacts[c].next) visit(contacts[c]);
  }

  /// Makes a contact a guide. A flank that leans over the way out is turned along it, and gives way by that much more.
  void guide(const Debris<Space>& debris, AwakePair<Space>& pair, Contact<Space>& contact) const {
    const auto way = unrotate(system_->bodies.pose_of(pair.node[0]).rotation, debris.direction);
    const float along = dot(contact.frame.normal, way);
    const float lean = pair.node[0] == debris.body.index ? along : -along;
    if (lean >= flank_cosine || !(contact.depth.offset[0] < no_point)) return disable_contact(pair, contact);
    if (lean > 0) turn_contact(pair, contact, normalize(contact.frame.normal - along * way));
    const ShapeSize size = system_->bodies.colliders[pair.proxy[pair.node[0] == debris.body.index ? 0 : 1]].size;
    const float edge = edge_share * size.inner;
    const float depth = clamp(-separation_of(pair, contact), edge, edge + 2 * max(lean, 0.0F) * size.outer);
    for (Index i = 0; i < contact.point_count; ++i) contact.depth.offset[i] += depth;
    contact.frame.static_friction = contact.frame.sliding_friction = contact.anchors.restitution = 0;
    contact.result.forces = {};
    pair.tolerance = 0;
  }

  [[nodiscard]] bool meets_ram(const Debris<Space>& debris) const {
    const Pipeline<Space>& pipeline = system_->pipeline;
    if (!pipeline.contains(debris.body) || !pipeline.nodes[debris.body.index].is_awake()) return false;
    const Bodies<Space>& bodies = system_->bodies;
    const auto mass_of = [&](Index id) { return bodies.records[id].mass.mass; };
    const auto center = to_world(bodies.pose_of(debris.body.index), bodies.records[debris.body.index].mass.center);
    const auto pushes = [&](Index id) {
      return dot(velocity_at(bodies, id, center), debris.direction) > system_->core.tolerances.slip_speed;
    };
    bool rammed = false;
    pipeline.for_each_pair(debris.body.index, [&](Index id) {
      const AwakePair<Space>& pair = pipeline.awake_pair(id);
      const Index other = pair.node[pair.node[0] == debris.body.index ? 1 : 0];
      const bool is_heavy = !pipeline.nodes[other].is_dynamic() || mass_of(other) > 10 * mass_of(debris.body.index);
      rammed = rammed || (pair.first_contact != none && other != debris.parent.index && is_heavy && pushes(other));
    });
    return rammed;
  }

  /// Whether it has just come loose, or it or anything that meets it is on its way out.
  [[nodiscard]] bool is_driven(const Debris<Space>& debris) const {
    const Bodies<Space>& bodies = system_->bodies;
    const Index body = debris.body.index;
    if (!bodies.node(body).is_awake()) return false;
    const auto center = to_world(bodies.pose_of(body), bodies.records[body].mass.center);
    const auto still = velocity_at(bodies, debris.parent.index, center);
    const auto is_fast = [&](Index id) {
      return dot(bodies.velocity_of(id).linear - still, debris.direction) > least_speed * bodies.core.tolerances.meter;
    };
    bool driven = debris.age == 0 || is_fast(body) || is_rammed(debris);
    system_->pipeline.for_each_pair(body, [&](Index id) {
      const AwakePair<Space>& pair = system_->pipeline.awake_pair(id);
      const Index other = pair.node[pair.node[0] == body ? 1 : 0];
      driven = driven || (pair.first_contact != none && other != debris.parent.index && is_fast(other));
    });
    return driven;
  }

  /// Whether a piece is still within its own size of its place, and the parent's collider bordered that. A fragment has
  /// the frame of its parent.
  [[nodiscard]] bool is_in_hole(Index own, Index other) const {
    const Bodies<Space>& bodies = system_->bodies;
    const ColliderRecord<Space>& piece = bodies.colliders[own];
    const ColliderRecord<Space>& border = bodies.colliders[other];
    const auto moved = relative(bodies.pose_of(bodies.body_of(other)), bodies.pose_of(bodies.body_of(own)));
    if (length(to_outer(moved, piece.ball.center) - piece.ball.center) > 2 * length(piece.half_extents) ||
        !is_convex(piece.shape) || !is_convex(border.shape))
      return false;
    const auto near = solid_proximity<Space>(border.shape, piece.shape, relative(border.local, piece.local));
    return near.proximity.separation < piece.size.inner;
  }

  /// Whether the parent's collider goes on beyond a piece's place, along the way out. That tells a floor from the sill
  /// of the hole, on which a piece would trip and jam.
  [[nodiscard]] bool reaches_past(const Debris<Space>& debris, Index other, Index own) const {
    const Bodies<Space>& bodies = system_->bodies;
    const auto way = unrotate(bodies.pose_of(debris.parent.index).rotation, debris.direction);
    const auto reach_of = [&](const ColliderRecord<Space>& collider) {
      const auto [low, high] = bounds_of(collider.shape, collider.local.rotation);
      return dot(collider.local.position + 0.5F * (low + high), way) + dot(0.5F * (high - low), max(way, -way));
    };
    return reach_of(bodies.colliders[other]) >= reach_of(bodies.colliders[own]) + bodies.colliders[own].size.inner;
  }

  /// One that it has already sunk into counts too, unless that is a floor.
  [[nodiscard]] bool is_at_flank(const Debris<Space>& debris, const AwakePair<Space>& pair) const {
    if (pair.first_contact == none || std::ranges::count(pair.node, debris.parent.index) == 0 ||
        system_->pipeline.pairs[pair.id].action() != PairRule::collide)
      return false;
    const Bodies<Space>& bodies = system_->bodies;
    const int side = pair.node[0] == debris.body.index ? 0 : 1;
    const Index own = pair.proxy[side];
    const Index other = pair.proxy[1 - side];
    const auto rotation = bodies.pose_of(pair.node[0]).rotation;
    const auto way = unrotate(rotation, debris.direction);
    const auto fall = unrotate(rotation, bodies.records[debris.body.index].gravity_scale * bodies.core.globals.gravity);
    bool is_flank = true;
    for_each_contact(pair, [&](const Contact<Space>& contact) {
      const bool has_sunk = separation_of(pair, contact) < -system_->core.tolerances.speculative_distance;
      const auto outward = side == 0 ? contact.frame.normal : -contact.frame.normal;
      const bool holds_up = dot(outward, fall) > flank_cosine * length(fall) && reaches_past(debris, other, own);
      const bool is_disabled = !(contact.depth.offset[0] < no_point);
      is_flank = is_flank && (is_disabled || (!holds_up && (has_sunk || dot(outward, way) < flank_cosine)));
    });
    return is_flank && is_in_hole(own, other);
  }

  Breakables<Space>* system_;
  Array<Index> eased_;
  Array<Index> rammed_{system_->core.allocator};  ///< Parents.
};

}  // namespace cairn
