// Contact events. A pair's `touching` changes only here, so its begins and ends alternate.
#pragma once

#include "world/state.hpp"

namespace cairn {

template <class Space>
ContactSide side_of(const WorldState<Space>& world, Index collider) {
  const ColliderRecord<Space>& record = world.cold.colliders[collider];
  return {world.body_id(record.body), world.collider_id(collider), world.cold.bodies[record.body].user_data,
          record.user_data,           record.material.id,          record.sensor};
}

template <class Space>
Reporting reporting_of(const WorldState<Space>& world, const PairRecord& pair) {
  const Reporting& a = world.cold.colliders[pair.edge.node[0]].reporting;
  const Reporting& b = world.cold.colliders[pair.edge.node[1]].reporting;
  return {.touches = a.touches || b.touches, .hits = a.hits || b.hits, .stays = a.stays || b.stays};
}

/// How a pair stands after a step.
template <class Space>
struct Touch {
  const Contact<Space>* contact = nullptr;  ///< The one that describes it best, or null if it does not touch.
  float hit_speed = 0;
  float impulse = 0;
};

/// The most events that `report_touch` raises.
inline constexpr Index max_events_per_pair = 2;

template <class Space>
void report_touch(WorldState<Space>& world, Index id, const Touch<Space>& touch,
                  Array<BasicContactEvent<Space>>& events) {
  const PairRecord& pair = world.cold.pairs[id];
  const auto raise = [&](ContactEventKind kind) {
    BasicContactEvent<Space>& event = events.push({.kind = kind,
                                                   .step = world.hot.globals.step_count + 1,
                                                   .a = side_of(world, pair.edge.node[0]),
                                                   .b = side_of(world, pair.edge.node[1])});
    if (touch.contact == nullptr) return;
    const BasicPose<Space> pose = world.pose_of(event.a.body.index);
    event.point = to_world(pose, touch.contact->anchors.anchor_a);
    event.normal = rotate(pose.rotation, touch.contact->frame.normal);
    event.approach_speed = touch.hit_speed;
    event.impulse = touch.impulse;
  };

  const bool touching = touch.contact != nullptr;
  const bool changed = touching != pair.touching;
  if (changed) {
    if (!touching && pair.announced) raise(ContactEventKind::end);
    PairRecord& edited = world.cold.pairs.edit(id);
    edited.touching = touching;
    edited.announced = touching && reporting_of(world, pair).touches;
    if (pair.announced) raise(ContactEventKind::begin);
  }
  if (!touching) return;
  if (touch.hit_speed > 0) raise(ContactEventKind::hit);
  if (!changed && world.hot.pairs[pair.slot].has_awake_body() && reporting_of(world, pair).stays) {
    raise(ContactEventKind::stay);
  }
}

/// Reports the pairs whose contacts the solver marked.
template <class Space>
void report_solved_contacts(WorldState<Space>& world) {
  HotState<Space>& hot = world.hot;
  Array<std::uint8_t>& notices = world.scratch.notices;
  const auto next_notice = [&](Index from) {
    return static_cast<Index>(std::find(notices.begin() + from, notices.end(), 1) - notices.begin());
  };
  for (Index noticed = next_notice(0); noticed < notices.size(); noticed = next_notice(noticed)) {
    const Index id = hot.links[noticed].pair;
    const Index first = hot.pairs[world.cold.pairs[id].slot].first_contact;
    Touch<Space> touch;
    for (Index c = first; c != none; c = hot.contacts[c].next) {
      notices[c] = 0;
      const Contact<Space>& contact = hot.contacts[c];
      if (contact.result.touching == 0) continue;
      if (touch.contact == nullptr || contact.result.step_impulse > touch.contact->result.step_impulse) {
        touch.contact = &contact;
      }
      touch.hit_speed = max(touch.hit_speed, contact.result.hit_speed);
      touch.impulse += contact.result.step_impulse;
    }
    report_touch(world, id, touch, world.report.contact_events);
    for (Index c = first; c != none; c = hot.contacts[c].next) {
      hot.contacts[c].set(contact_flag::touching, touch.contact != nullptr);
    }
  }
}

}  // namespace cairn
