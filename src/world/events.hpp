// Contact events. A pair's `touching` changes only here, so its begins and ends alternate.
#pragma once

#include <cstring>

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

template <class Space>
Touch<Space> touch_of(const BasicPose<Space>& first_body, const Contact<Space>& contact) {
  const auto material = [&](int flag) {
    return contact.has(flag) ? std::optional(contact.piece_material) : std::nullopt;
  };
  return {to_world(first_body, contact.anchors.anchor_a),
          rotate(first_body.rotation, contact.frame.normal),
          {material(contact_flag::piece_of_a), material(contact_flag::piece_of_b)}};
}

/// The most events that `report_touch` raises.
inline constexpr Index max_events_per_pair = 2;

template <class Space>
void report_touch(WorldState<Space>& world, Index id, const std::type_identity_t<std::optional<Touch<Space>>>& touch,
                  Array<BasicContactEvent<Space>>& events) {
  const PairRecord& pair = world.cold.pairs[id];
  const auto raise = [&](ContactEventKind kind) {
    BasicContactEvent<Space>& event = events.push({.kind = kind,
                                                   .step = world.hot.globals.step_count + 1,
                                                   .a = side_of(world, pair.edge.node[0]),
                                                   .b = side_of(world, pair.edge.node[1])});
    if (!touch) return;
    event.a.material_id = touch->piece_materials[0].value_or(event.a.material_id);
    event.b.material_id = touch->piece_materials[1].value_or(event.b.material_id);
    event.point = touch->point;
    event.normal = touch->normal;
    event.approach_speed = touch->hit_speed;
    event.impulse = touch->impulse;
  };

  const bool touching = touch.has_value();
  const bool changed = touching != pair.touching;
  if (changed) {
    if (!touching && pair.announced) raise(ContactEventKind::end);
    PairRecord& edited = world.cold.pairs.edit(id);
    edited.touching = touching;
    edited.announced = touching && reporting_of(world, pair).touches;
    if (pair.announced) raise(ContactEventKind::begin);
  }
  if (!touching) return;
  if (touch->hit_speed > 0) raise(ContactEventKind::hit);
  if (!changed && world.hot.pairs[pair.slot].has_awake_body() && reporting_of(world, pair).stays) {
    raise(ContactEventKind::stay);
  }
}

/// The contact that pushed hardest describes the pair.
template <class Space>
std::optional<Touch<Space>> solved_touch(const WorldState<Space>& world, const AwakePair<Space>& pair) {
  const Contact<Space>* hardest = nullptr;
  float hit_speed = 0;
  float impulse = 0;
  for (Index c = pair.first_contact; c != none; c = world.hot.contacts[c].next) {
    const Contact<Space>& contact = world.hot.contacts[c];
    if (contact.result.touching == 0) continue;
    if (hardest == nullptr || contact.result.step_impulse > hardest->result.step_impulse) hardest = &contact;
    hit_speed = max(hit_speed, contact.result.hit_speed);
    impulse += contact.result.step_impulse;
  }
  if (hardest == nullptr) return std::nullopt;
  Touch<Space> touch = touch_of(world.pose_of(pair.body[0]), *hardest);
  touch.hit_speed = hit_speed;
  touch.impulse = impulse;
  return touch;
}

/// Reports the pairs whose contacts the solver marked.
template <class Space>
void report_solved_contacts(WorldState<Space>& world) {
  HotState<Space>& hot = world.hot;
  Array<std::uint8_t>& notices = world.scratch.notices;
  if (notices.empty()) return;
  const auto next_notice = [&](Index from) {
    const void* const found = std::memchr(notices.data() + from, 1, notices.size() - from);
    return found == nullptr ? notices.size()
                            : static_cast<Index>(static_cast<const std::uint8_t*>(found) - notices.data());
  };
  // What an event is made from lies all over memory, so it is fetched in steps, ahead of its turn.
  const auto after = [&](Index c) { return c == notices.size() ? c : next_notice(c + 1); };
  Index sooner = after(next_notice(0));
  Index later = after(after(sooner));
  for (Index noticed = next_notice(0); noticed < notices.size(); noticed = next_notice(noticed)) {
    if (later < notices.size()) {
      prefetch_all(&world.cold.pairs[hot.links[later].pair], 1);
      prefetch_all(&hot.contacts[later], 1);
    }
    if (sooner < notices.size()) {
      const PairRecord& next = world.cold.pairs[hot.links[sooner].pair];
      prefetch_all(&hot.pairs[next.slot], 1);
      for (const Index collider : next.edge.node) prefetch_all(&world.cold.colliders[collider], 1);
    }
    sooner = after(sooner);
    later = after(later);
    const Index id = hot.links[noticed].pair;
    const AwakePair<Space>& pair = hot.pairs[world.cold.pairs[id].slot];
    const std::optional<Touch<Space>> touch = solved_touch(world, pair);
    report_touch(world, id, touch, world.report.contact_events);
    for (Index c = pair.first_contact; c != none; c = hot.contacts[c].next) {
      notices[c] = 0;
      hot.contacts[c].set(contact_flag::touching, touch.has_value());
    }
  }
}

}  // namespace cairn
