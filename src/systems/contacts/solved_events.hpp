// The events of the contacts that the solver has just marked.
#pragma once

#include <cstring>

#include "systems/contacts/contacts.hpp"

namespace cairn {

/// The contact that pushed hardest describes the pair.
template <class Space>
std::optional<Touch<Space>> solved_touch(const Contacts<Space>& contacts, const AwakePair<Space>& pair) {
  const Contact<Space>* hardest = nullptr;
  float hit_speed = 0;
  float impulse = 0;
  for (Index c = pair.first_contact; c != none; c = contacts.awake[c].next) {
    const Contact<Space>& contact = contacts.awake[c];
    if (contact.result.touching == 0) continue;
    if (hardest == nullptr || contact.result.step_impulse > hardest->result.step_impulse) hardest = &contact;
    hit_speed = max(hit_speed, contact.result.hit_speed);
    impulse += contact.result.step_impulse;
  }
  if (hardest == nullptr) return std::nullopt;
  const auto material = [&](int flag) {
    return hardest->has(flag) ? std::optional(hardest->piece_material) : std::nullopt;
  };
  const BasicPose<Space> first =
      pair.slot[0] != none ? contacts.bodies.pose_at(pair.slot[0]) : contacts.bodies.rest_pose(pair.node[0]);
  return Touch<Space>{to_world(first, hardest->anchors.anchor_a),
                      rotate(first.rotation, hardest->frame.normal),
                      {material(contact_flag::piece_of_a), material(contact_flag::piece_of_b)},
                      hit_speed,
                      impulse};
}

template <class Space>
void report_solved_contacts(Contacts<Space>& contacts) {
  Pipeline<Space>& pipeline = contacts.pipeline;
  Array<std::uint8_t>& notices = contacts.scratch.notices;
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
      prefetch_all(&pipeline.pairs[pipeline.graph.contact(later).pair], 1);
      prefetch_all(&contacts.awake[later], 1);
    }
    if (sooner < notices.size()) {
      const PairRecord& next = pipeline.pairs[pipeline.graph.contact(sooner).pair];
      prefetch_all(&pipeline.awake_pairs[next.slot], 1);
      for (const Index proxy : next.edge.node) prefetch_all(&pipeline.proxies[proxy], 1);
    }
    sooner = after(sooner);
    later = after(later);

    const AwakePair<Space>& pair = pipeline.awake_pair(pipeline.graph.contact(noticed).pair);
    const std::optional<Touch<Space>> touch = solved_touch(contacts, pair);
    report_touch<Space>(pipeline, pair.id, touch, pipeline.contact_events.published);
    for (Index c = pair.first_contact; c != none; c = contacts.awake[c].next) {
      notices[c] = 0;
      contacts.awake[c].set(contact_flag::touching, touch.has_value());
    }
  }
}

}  // namespace cairn
