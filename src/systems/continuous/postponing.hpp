// Takes from the solver the impacts of free bodies that are about to bounce. It would meet all of a body's impacts at
// once, and with the arms that the step began with.
#pragma once

#include "systems/continuous/freedom.hpp"

namespace cairn {

/// Above this restitution, the error of the solver's arms could be more than a bounce loses.
inline constexpr float lively_restitution = 0.75F;

/// Calls `visit(pair, side, contact)` for each impact that the solver has for the body.
template <class Space, class Visit>
void for_each_impact(const Contacts<Space>& contacts, Index body, Visit visit) {
  contacts.pipeline.for_each_pair(body, [&](Index id) {
    const AwakePair<Space>& pair = contacts.pipeline.awake_pair(id);
    for (Index c = pair.first_contact; c != none; c = contacts.awake[c].next) {
      const Contact<Space>& contact = contacts.awake[c];
      if (contact.extra.time_left > 0 && contact.depth.offset[0] < no_point)
        visit(pair, pair.node[0] == body ? 0 : 1, contact);
    }
  });
}

/// The solver does as well, and far faster, with a dull bounce that takes the body less than its own half thickness.
/// But a ball is followed into a corner, or into another ball, which may have to pass the blow on.
template <class Space>
bool needs_following(const Contacts<Space>& contacts, Index body) {
  const Bodies<Space>& bodies = contacts.bodies;
  const Index slot = bodies.slot_of(body);
  const auto is_round = [&](Index at) { return at != none && bodies.awake[at].frame.sweep_radius == 0; };
  bool needs = false;
  std::optional<Bounds<typename Space::Vector>> normals;
  for_each_impact(contacts, body, [&](const AwakePair<Space>& pair, int side, const Contact<Space>& contact) {
    const auto normal = side == 0 ? contact.frame.normal : -contact.depth.normal_b;
    normals = merge(normals.value_or(Bounds<typename Space::Vector>{normal, normal}), {normal, normal});
    needs = needs || (is_round(slot) && is_round(pair.slot[1 - side])) ||
            contact.anchors.restitution > lively_restitution ||
            contact.extra.time_left * length(bodies.awake[slot].motion.linear) > bodies.traits[slot].thickness;
  });
  return needs || (is_round(slot) && normals && length_squared(normals->high - normals->low) > 0.01F);
}

/// The body and all that it is about to strike must be free, and not deep in each other, which only the solver mends.
template <class Space>
bool should_postpone(const Contacts<Space>& contacts, Index body) {
  bool may = needs_following(contacts, body) && is_free(contacts, body);
  if (!may) return false;
  for_each_impact(contacts, body, [&](const AwakePair<Space>& pair, int side, const Contact<Space>& contact) {
    may = may && separation_of(pair, contact) > -contacts.core.tolerances.speculative_distance &&
          can_meet(contacts, body, pair.node[1 - side]);
  });
  return may;
}

/// Leaves the solver only the contacts on which the body rests.
template <class Space>
void postpone_impacts(Contacts<Space>& contacts, Index body) {
  contacts.pipeline.for_each_pair(body, [&](Index id) {
    AwakePair<Space>& pair = contacts.pipeline.awake_pair(id);
    for (Index c = pair.first_contact; c != none; c = contacts.awake[c].next) {
      Contact<Space>& contact = contacts.awake[c];
      if (contact.extra.time_left > 0 ||
          (!is_loaded(contact) && separation_of(pair, contact) > contacts.core.tolerances.touch_begin))
        disable_contact(pair, contact);
    }
  });
}

}  // namespace cairn
