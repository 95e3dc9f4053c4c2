#include "systems/contacts/contacts.hpp"

#include "pipeline/overflow.hpp"
#include "pipeline/solver_input.hpp"
#include "store/digests.hpp"
#include "systems/contacts/fields.hpp"
#include "systems/contacts/free_motion.hpp"
#include "systems/contacts/internal_edges.hpp"
#include "systems/contacts/narrow_phase.hpp"
#include "systems/contacts/overlaps.hpp"
#include "systems/contacts/solved_events.hpp"

namespace cairn {

template <class Space>
Contacts<Space>::Contacts(Core<Space>& world) : core(world) {
  list_tables(*this);
}

template <class Space>
Contacts<Space>::~Contacts() = default;

template <class Space>
void Contacts<Space>::pair_renumbered(const AwakePair<Space>& pair, int side) {
  for (Index c = pair.first_contact; c != none; c = awake[c].next)
    pipeline.graph.move_contact_end(c, side, pair.slot[side]);
}

template <class Space>
bool Contacts<Space>::reserve_sleep(std::span<const ListedPair> pairs) {
  std::uint64_t count = 0;
  for (const ListedPair& pair : pairs) count += count_contacts(*this, pipeline.awake_pair(pair.id));
  return warm_starts.reserve_more(count);
}

template <class Space>
void Contacts<Space>::pair_sleeping(AwakePair<Space>& pair) {
  CAIRN_ASSERT(pipeline.pairs[pair.id].first_warm_start == none);
  Index last = none;
  for (Index c = pair.first_contact; c != none; c = awake[c].next) {
    if (is_loaded(awake[c])) last = add_warm_start(*this, pair.id, last, warm_start_of(awake[c]));
  }
  drop_contacts(*this, pair);
}

template <class Space>
void Contacts<Space>::clear_pair(Index pair) {
  if (pipeline.pairs[pair].slot != none) drop_contacts(*this, pipeline.awake_pair(pair));
  drop_warm_starts(*this, pair);
}

template <class Space>
std::uint64_t Contacts<Space>::digest_warm_starts(const PairRecord& pair) const {
  return digest_of([&](FieldHasher& v) {
    for (Index id = pair.first_warm_start; id != none; id = warm_starts[id].next) v.look("", warm_starts[id]);
  });
}

template <class Space>
void Contacts<Space>::find_touch(Index pair, std::optional<Touch<Space>>& touch) const {
  const std::array proxies = pipeline.pairs[pair].edge.node;
  AwakePair<Space> unlisted;
  unlisted.id = pair;
  unlisted.proxy = proxies;
  unlisted.node = {bodies.body_of(proxies[0]), bodies.body_of(proxies[1])};
  touch = OverlapTest<Space>(*this, unlisted).touch_now();
}

template <class Space>
void Contacts<Space>::trim() {
  scratch = ContactScratch<Space>(core.allocator);
  flights = Flights<Space>(core.allocator);
}

template <class Space>
bool Contacts<Space>::begin_step(float /*seconds*/) {
  const Index workers = core.workers.count();
  scratch.settled_copies = 0;
  scratch.moving_bodies.clear();
  flights.clear();
  scratch.idle_pairs.clear();
  scratch.soft_pairs.clear();
  scratch.watched_pairs.clear();
  return scratch.changes.start(workers) && scratch.made.start(workers) && scratch.near_edges.start(workers) &&
         scratch.near_immovable.start(workers) && scratch.bouncing.start(workers) && scratch.sunk.start(workers) &&
         scratch.landings.start(workers) && scratch.corrections.start(workers);
}

template <class Space>
bool Contacts<Space>::collide(Index first_pair, Index ready_nodes, float seconds) {
  return copy_moving_bodies(*this, {std::exchange(scratch.settled_copies, ready_nodes), bodies.awake.size()}) &&
         update_pairs(*this, first_pair, seconds);
}

template <class Space>
bool Contacts<Space>::end_collision() {
  if (!pipeline.contact_events.pending.reserve_more(pipeline.scratch.parted_pairs.size() + scratch.idle_pairs.size()))
    return false;
  for (const Index pair : scratch.idle_pairs) {
    test_idle_pair(*this, pair);
    retire_pair(pipeline, pair);
  }
  return correct_internal_edges(*this);
}

template <class Space>
bool Contacts<Space>::bind_solver(SolverInput<Space>& input) {
  if (!scratch.notices.assign(awake.size(), 0)) return false;
  input.context.contacts = awake.data();
  input.context.notices = scratch.notices.data();
  return pipeline.contact_events.reserve(pipeline.scratch.parted_pairs.size() +
                                         std::uint64_t{max_events_per_pair} * awake.size());
}

template <class Space>
void Contacts<Space>::halt_overflows() {
  for (Index c = 0; c < awake.size(); ++c) {
    if (!has_overflowed(pipeline, member_of(pipeline.graph.contact(c)))) continue;
    awake[c].result = {{}, 0, 0, awake[c].has(contact_flag::touching) ? 1.0F : 0.0F};
    scratch.notices[c] = 0;
  }
}

template <class Space>
void Contacts<Space>::after_solver() {
  report_solved_contacts(*this);
}

template <class Space>
bool Contacts<Space>::report_overlaps(float seconds) {
  return test_watched_pairs(*this, seconds);
}

template <class Space>
void Contacts<Space>::veto_sleep(float seconds) {
  for (Index c = 0; c < awake.size(); ++c) {
    veto_if_driven(pipeline, pipeline.graph.contact(c), [&] {
      return awake[c].result.touching != 0 && length_squared(awake[c].extra.surface_velocity) > 0;
    });
  }
  FreeMotion<Space>(*this, seconds).veto();
}

template struct Contacts<Space2>;
template struct Contacts<Space3>;

}  // namespace cairn
