// A character in the solver: what it walks with, what holds it up, and what it pushes.
#pragma once

#include "base/sorting.hpp"
#include "pipeline/pair_rules.hpp"
#include "pipeline/solver_input.hpp"
#include "systems/bodies/scalar_rows.hpp"
#include "systems/characters/characters.hpp"
#include "systems/contacts/contacts.hpp"

namespace cairn {

/// Where a character meets a dynamic body that it does not stand on.
template <class Space>
struct Encroachment {
  Index body = none;
  typename Space::Position point{};  ///< On that body.
  typename Space::Vector away{};     ///< The part of the normal, out of the character, along which it can walk.
  float gap = 0;
  bool has_pushed = false;  ///< When it was last solved.
  Index collider = none;
  bool has_hit = false;  ///< As the solver reports it.
  Index contact = none;
};

/// Those that are muted move neither body.
template <class Space>
bool is_live(const Contact<Space>& contact) {
  return contact.has(contact_flag::moves_a) || contact.has(contact_flag::moves_b);
}

template <class Space>
Encroachment<Space> encroachment_at(const Bodies<Space>& bodies, const CharacterRecord<Space>& character,
                                    const AwakePair<Space>& pair, const Contact<Space>& contact) {
  const bool is_first = pair.node[0] == character.body;
  const BasicPose<Space> first = bodies.pose_of(pair.node[0]);
  const auto on_first = to_world(first, contact.anchors.anchor_a);
  const auto on_second = to_world(bodies.pose_of(pair.node[1]), contact.anchors.anchor_b);
  const auto normal = rotate(first.rotation, contact.frame.normal);
  return {pair.node[is_first ? 1 : 0],
          is_first ? on_second : on_first,
          walkable_part(bodies, character, is_first ? normal : -normal),
          max(dot(to_float(on_second - on_first), normal), 0.0F),
          contact.result.step_impulse > 0,
          pair.proxy[is_first ? 1 : 0],
          contact.result.hit_speed > 0,
          pair.first_contact};
}

/// Calls `visit(encroachment)` in the order of the colliders. False if memory ran out.
template <class Space, class Visit>
[[nodiscard]] bool for_each_encroachment(Characters<Space>& characters, const CharacterRecord<Space>& character,
                                         Visit visit) {
  const Pipeline<Space>& pipeline = characters.pipeline;
  Array<Index>& pairs = characters.scratch.pairs;
  pairs.clear();
  bool complete = true;
  pipeline.for_each_pair(character.body, [&](Index id) {
    const Index contact = pipeline.awake_pair(id).first_contact;
    if (contact != none && is_live(characters.contacts.awake[contact])) complete = complete && pairs.try_push(id);
  });
  sort_items(pairs, {}, [&](Index id) { return pair_key(pipeline.pairs[id].edge); });
  for (const Index id : pairs) {
    const AwakePair<Space>& pair = pipeline.awake_pair(id);
    visit(encroachment_at(characters.bodies, character, pair, characters.contacts.awake[pair.first_contact]));
  }
  return complete;
}

/// `walk`, less what it has along `away`.
template <class Vector>
Vector held_back(const Vector& walk, const Vector& away) {
  return walk - (max(dot(walk, away), 0.0F) / length_squared(away)) * away;
}

/// It pushes level with the centre of mass, as someone does who means to slide a crate and not to tip it. Its ground
/// takes the reaction.
template <class Space>
CharacterPushRow<Space> push_row(const Bodies<Space>& bodies, const CharacterRecord<Space>& character,
                                 const Encroachment<Space>& other, float seconds) {
  const auto direction = normalize(other.away);
  const auto arm = walkable_part(bodies, character, arm_to(bodies, other.body, other.point));
  const Index ground = rigid_ground_of(bodies, character);
  JacobianRow<Space, float> jacobian{{}, {}, direction, cross(arm, direction)};
  auto own = character.walk + drift_of(character);
  if (ground != none) {
    const auto point = to_world(bodies.pose_of(other.body), bodies.records[other.body].mass.center) + to_double(arm);
    jacobian.linear_a = -direction;
    jacobian.angular_a = cross(arm_to(bodies, ground, point), -direction);
    own -= velocity_at(bodies, ground, point);
  }
  return {{ground == none ? none : bodies.slot_of(ground), bodies.slot_of(other.body)},
          scalar_row<Space>(bodies, ground, other.body, jacobian, other.gap / seconds - dot(own, direction)),
          other.contact};
}

/// Its walk does not run into bodies, or it would push with no limit. Motors push in its place, which share its
/// strength.
template <class Space>
[[nodiscard]] bool add_pushes(Characters<Space>& characters, CharacterMove<Space>& move, float seconds,
                              Array<CharacterPushRow<Space>>& rows) {
  const Bodies<Space>& bodies = characters.bodies;
  const CharacterRecord<Space>& character = characters.records[move.character];
  const Index known = rows.size();
  bool complete = true;
  move.pace = move.last_pace;
  const bool listed = for_each_encroachment(characters, character, [&](const Encroachment<Space>& other) {
    move.is_solved = true;
    const bool is_carried = bodies.pipeline.links.find(character.body, other.body) != none;
    if (move.is_seated || is_carried || length(other.away) < 0.5F) return;
    move.pace = held_back(move.pace, other.away);
    if (dot(character.walk, other.away) > 0 && bodies.node(other.body).is_rigid())
      complete = complete && rows.try_push(push_row(bodies, character, other, seconds));
  });
  for (CharacterPushRow<Space>& row : rows.span().subspan(known))
    row.strength = character.def.max_push_force / static_cast<float>(rows.size() - known);
  return listed && complete;
}

/// The contacts under a light prop are soft for its own mass, and stiffen with the substeps.
template <class Space>
std::uint8_t substeps_for(const Bodies<Space>& bodies, const CharacterRecord<Space>& character) {
  constexpr float bearable_ratio = 25;
  const BodyRecord<Space>& own = bodies.records[character.body];
  const Index ground = rigid_ground_of(bodies, character);
  if (ground == none) return own.min_substeps;
  const float ratio = own.mass.mass * reciprocal_or_zero(bodies.records[ground].mass.mass);
  return max(own.min_substeps,
             static_cast<std::uint8_t>(ratio < bearable_ratio ? 0 : min(4 * sqrt(ratio / bearable_ratio), 24.0F)));
}

template <class Space>
CharacterRows<Space> character_rows(const Bodies<Space>& bodies, const CharacterRecord<Space>& character,
                                    const CharacterMove<Space>& move) {
  using Vector = typename Space::Vector;
  const BasicPose<Space> pose = bodies.pose_of(character.body);
  const Index ground = rigid_ground_of(bodies, character);
  const float mass = bodies.records[character.body].mass.mass;
  const Vector gravity = character.def.gravity_scale * bodies.core.globals.gravity;
  const Vector down = move.is_seated ? reciprocal_or_zero(length(gravity)) * gravity : -up_of(bodies, character);

  CharacterRows<Space> rows{{ground == none ? none : bodies.slot_of(ground), bodies.slot_of(character.body)}};
  rows.fall = scalar_row<Space>(bodies, none, character.body, {{}, {}, down, {}});
  rows.stance = move.is_seated ? Stance::falling : stance_of(character);
  rows.weight = mass * length(gravity);
  rows.grip = mass * character.def.braking * bodies.core.tolerances.meter;
  Vector arm{};
  Vector known = move.pace + move.ground_velocity;
  if (ground != none) {
    arm = arm_to(bodies, ground, move.foothold);
    known -= velocity_at(bodies, ground, move.foothold);
  }
  auto row = rows.axes.begin();
  for (const Vector& axis : axes_of(pose.rotation)) {
    const Vector back = ground == none ? Vector{} : -axis;
    *row++ = scalar_row<Space>(bodies, ground, character.body, {back, cross(arm, back), axis, {}}, -dot(known, axis));
  }
  return rows;
}

}  // namespace cairn
