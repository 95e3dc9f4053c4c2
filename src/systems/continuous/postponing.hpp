// Takes from the solver the impacts of free bodies that are about to bounce. It would meet all of a body's impacts at
// once, and with the arms that the step began with.
#pragma once

#include "systems/continuous/freedom.hpp"

namespace cairn {

/// Above this restitution, the error of the solver's arms could be more than a bounce loses.
inline constexpr float lively_restitution = 0.75F;

/// The body and all that it is about to strike must be free, and not deep in each other, which only the solver mends.
/// The solver does as well, and far faster, with a dull bounce that takes the body less than its own half thickness.
/// But a ball is followed into a corner, or into another ball, which may have to pass the blow on.
template <class Space>
bool should_postpone(const Contacts<Space>& contacts, Index body) {
  const Bodies<Space>& bodies = contacts.bodies;
  const AwakeBody<Space>& awake = bodies.awake[bodies.slot_of(body)];
  if (!is_free(contacts, body)) return false;
  const bool is_round = is_ball(bodies, body);
  bool may = true;
  bool needs = false;
  Bounds<typename Space::Vector> normals;
  Index count = 0;
  contacts.pipeline.for_each_pair(body, [&](Index id) {
    const AwakePair<Space>& pair = contacts.pipeline.awake_pair(id);
    const int side = pair.node[0] == body ? 0 : 1;
    for (Index c = pair.first_contact; may && c != none; c = contacts.awake[c].next) {
      const Contact<Space>& contact = contacts.awake[c];
      if (contact.extra.time_left == 0 || contact.depth.offset[0] >= no_point) continue;
      const Index other = pair.node[1 - side];
      may = separation_of(pair, contact) > -contacts.core.tolerances.speculative_distance &&
            can_meet(contacts, body, other);
      const auto normal = side == 0 ? contact.frame.normal : -contact.depth.normal_b;
      normals = count++ == 0 ? decltype(normals){normal, normal} : merge(normals, {normal, normal});
      needs = needs || (is_round && is_ball(bodies, other)) || contact.anchors.restitution > lively_restitution ||
              contact.extra.time_left * length(awake.motion.linear) > bodies.traits[bodies.slot_of(body)].thickness;
    }
  });
  return may && (needs || (is_round && length_squared(normals.high - normals.low) > 0.01F));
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
