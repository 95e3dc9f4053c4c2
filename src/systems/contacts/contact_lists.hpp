// The contacts of awake pairs, and their warm starts. Callers have reserved the room.
#pragma once

#include "systems/contacts/contacts.hpp"
#include "systems/contacts/make_contact.hpp"

namespace cairn {

/// The edge of the constraint graph, as yet without a colour, for a contact of this pair.
template <class Space>
ContactLink link_for(const ConstraintGraph& graph, const AwakePair<Space>& pair) {
  ContactLink link{.pair = pair.id};
  for (const int side : {0, 1}) {
    const bool member = pair.slot[side] != none && graph.node(pair.slot[side]).dynamic;
    link.end[side] = member ? pair.slot[side] : ContactLink::non_dynamic | pair.node[side];
  }
  return link;
}

template <class Space>
Index count_contacts(const Contacts<Space>& contacts, const AwakePair<Space>& pair) {
  Index count = 0;
  for (Index c = pair.first_contact; c != none; c = contacts.awake[c].next) ++count;
  return count;
}

/// Adds a contact after the pair's others.
template <class Space>
void add_contact(Contacts<Space>& contacts, AwakePair<Space>& pair, const Contact<Space>& contact) {
  ConstraintGraph& graph = contacts.pipeline.graph;
  CAIRN_ASSERT(contacts.awake.size() == graph.contacts().size());
  Index* last = &pair.first_contact;
  while (*last != none) last = &contacts.awake[*last].next;
  *last = contacts.awake.size();
  contacts.awake.push(contact).next = none;
  graph.add_contact(link_for(graph, pair));
}

/// Removes the pair's contacts after the first `kept`.
template <class Space>
void drop_contacts(Contacts<Space>& contacts, AwakePair<Space>& pair, Index kept = 0) {
  Pipeline<Space>& pipeline = contacts.pipeline;
  Hot<Contact<Space>>& awake = contacts.awake;
  while (true) {
    Index* link = &pair.first_contact;
    for (Index i = 0; i < kept && *link != none; ++i) link = &awake[*link].next;
    const Index slot = *link;
    if (slot == none) return;
    CAIRN_ASSERT(pipeline.graph.contact(slot).pair == pair.id);
    *link = awake[slot].next;
    if (const Index last = awake.size() - 1; slot != last) {
      Index* to_last = &pipeline.awake_pair(pipeline.graph.contact(last).pair).first_contact;
      while (*to_last != last) to_last = &awake[*to_last].next;
      *to_last = slot;
    }
    awake.swap_remove(slot);
    pipeline.graph.remove_contact(slot);
  }
}

/// Adds a warm start after the pair's `last`, or as its first if that is `none`.
template <class Space>
Index add_warm_start(Contacts<Space>& contacts, Index pair, Index last, const ContactWarmStart<Space>& warm_start) {
  const Index id = contacts.warm_starts.add(warm_start);
  (last == none ? contacts.pipeline.pairs.edit(pair).first_warm_start : contacts.warm_starts.edit(last).next) = id;
  return id;
}

template <class Space>
void drop_warm_starts(Contacts<Space>& contacts, Index pair) {
  Pool<PairRecord>& pairs = contacts.pipeline.pairs;
  for (Index id = 0; (id = pairs[pair].first_warm_start) != none;) {
    pairs.edit(pair).first_warm_start = contacts.warm_starts[id].next;
    contacts.warm_starts.remove(id);
  }
}

template <class Space>
bool is_loaded(const Contact<Space>& contact) {
  return std::ranges::max(contact.result.forces.normal) > 0;
}

/// It pushes no more, and is made afresh in the next step.
template <class Space>
void disable_contact(AwakePair<Space>& pair, Contact<Space>& contact) {
  pair.tolerance = 0;
  contact.depth.offset.fill(no_point);
  contact.result.forces = {};
}

/// Gives it another normal, in the first body's frame, for this step.
template <class Space>
void turn_contact(AwakePair<Space>& pair, Contact<Space>& contact, const typename Space::Vector& normal) {
  pair.tolerance = 0;
  const Basis<Space, float> before = basis_of(contact);
  contact.frame.normal = normal;
  contact.frame.tangent = perpendicular(normal);
  contact.depth.normal_b = unrotate(pair.seen.rotation, normal);
  const Basis<Space, float> after = basis_of(contact);
  const auto carry = [&](PlanarOf<Space, float>& planar) { planar = after.planar(before.spatial(planar)); };
  for (Index i = 0; i < contact.point_count; ++i) {
    carry(contact.spread.place[i]);
    contact.depth.offset[i] *= dot(before.normal, after.normal);
  }
  carry(contact.result.forces.friction);
  carry(contact.result.forces.rolling);
  carry(contact.extra.surface_velocity);
}

/// The forces of a pair's last contacts, awake or asleep, with which to warm-start new ones.
template <class Space>
class WarmStarter {
 public:
  void load(const Contacts<Space>& contacts, const PairRecord& pair) {
    count_ = 0;
    for (Index id = pair.first_warm_start; id != none; id = contacts.warm_starts[id].next)
      items_[count_++] = contacts.warm_starts[id];
    if (pair.slot == none) return;
    for (Index c = contacts.pipeline.awake_pairs[pair.slot].first_contact; c != none; c = contacts.awake[c].next) {
      items_[count_++] = warm_start_of(contacts.awake[c]);
    }
  }

  /// Takes the forces of the old contact with the nearest normal, which no other new one then gets.
  void apply(Contact<Space>& contact, const Tolerances& tolerances) {
    Index best = none;
    float best_cosine = 0.7F;  // Past 45°, the old forces would push more sideways than along the normal.
    for (Index i = 0; i < count_; ++i) {
      const float cosine = dot(items_[i].normal, contact.frame.normal);
      if (cosine <= best_cosine) continue;
      best = i;
      best_cosine = cosine;
    }
    if (best == none) return;
    warm_start(contact, items_[best], tolerances);
    items_[best].normal = {};
  }

 private:
  std::array<ContactWarmStart<Space>, BasicCollision<Space>::max_manifolds> items_;
  Index count_ = 0;
};

}  // namespace cairn
