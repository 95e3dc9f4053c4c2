#include "systems/continuous/continuous.hpp"

#include "base/sorting.hpp"
#include "pipeline/broad_phase.hpp"
#include "pipeline/proxies.hpp"
#include "pipeline/waking.hpp"
#include "solver/schedule/coloring.hpp"
#include "systems/bodies/fat_aabbs.hpp"
#include "systems/continuous/postponing.hpp"

namespace cairn {

namespace {

/// Of one body in one step. After that it is held, which bounds the cost of a ball that rattles in a slot.
constexpr Index max_impacts = 32;
/// And after so many more, it is no longer carried along by what holds it.
constexpr Index max_holds = 3;

constexpr auto comes_after = [](const Encounter& a, const Encounter& b) { return a.comes_after(b); };

/// Whether the two are fast enough for the first to go half way through the second.
template <class Space>
bool may_cross(const AwakeBody<Space>& a, const AwakeBody<Space>& b, float seconds) {
  const auto speed = [](const AwakeBody<Space>& body) {
    return length(body.motion.linear) + length(body.motion.angular) * body.frame.sweep_radius;
  };
  return seconds * (speed(a) + speed(b)) > a.limits.max_deviation + b.limits.max_deviation;
}

}  // namespace

/// Grows the body's fat AABBs over its last leg.
template <class Space>
bool Continuous<Space>::cover_path(Index body) {
  const Path<Space> path = contacts.flights.last_leg(bodies, body).path;
  const BasicPose<Space> end = bodies.pose_of(body);
  bool complete = true;
  pipeline.for_each_proxy(body, [&](Index id) {
    const Proxy<Space>& proxy = pipeline.proxies[id];
    const ColliderRecord<Space>& collider = bodies.colliders[id];
    if (!proxy.enabled) return;
    // Its fat AABB held it at the start, and a small bulge of the arc is within the margin of that.
    const float bulge = 0.125F * length(path.turn) * path.swing(collider);
    Aabb<Space> aabb = tight_aabb(collider, end, core.tolerances);
    if (bulge > 0.5F * core.tolerances.speculative_distance)
      aabb = inflate(merge(aabb, tight_aabb(collider, path.start, core.tolerances)), bulge);
    if (contains(proxy.fat_aabb, aabb)) return;
    complete = complete && pipeline.moved_proxies.reserve_more(1);
    if (complete) move_proxy(pipeline, id, merge(proxy.fat_aabb, aabb));
  });
  return complete;
}

template <class Space>
bool Continuous<Space>::pair_from(Index first_new_pair) {
  bool complete = find_new_pairs(pipeline);
  for (const AwakePair<Space>& pair : pipeline.awake_pairs.span().subspan(first_new_pair)) {
    if (pipeline.pairs[pair.id].action() == PairRule::report) complete = complete && contacts.watch(pair.id);
  }
  return complete;
}

template <class Space>
bool Continuous<Space>::pair_along_paths(std::span<const Index> movers) {
  return std::ranges::all_of(movers, [&](Index body) { return cover_path(body); }) &&
         pair_from(pipeline.awake_pairs.size());
}

template <class Space>
void Continuous<Space>::trim() {
  postponed_ = Array<Index>(core.allocator);
  swept_ = Array<Index>(core.allocator);
  encounters_ = Array<Encounter>(core.allocator);
}

template <class Space>
bool Continuous<Space>::end_collision() {
  postponed_.clear();
  if (!contacts.scratch.bouncing.gather()) return false;
  Array<Index>& bouncing = contacts.scratch.bouncing.gathered();
  sort_unique(bouncing);
  for (const Index body : bouncing) {
    if (should_postpone(contacts, body) && !postponed_.try_push(body)) return false;
  }
  for (const Index body : postponed_) postpone_impacts(contacts, body);
  return true;
}

/// Gives a body whose impacts were postponed its first leg.
template <class Space>
bool Continuous<Space>::follow(Index body, float seconds) {
  Leg<Space> leg = present_leg(contacts, body, seconds);
  leg.followed = true;
  // Two poses cannot tell a turn of over π from a shorter one.
  const auto& spin = contacts.scratch.moving_bodies[bodies.slot_of(body)].velocity.angular;
  if (seconds * length(spin) < 2 || leg.gain != leg.pull) return contacts.flights.add(bodies.slot_of(body), leg);
  leg.velocity.angular = spin;
  leg.path.turn = steady_turn(bodies, body, leg.path.start.rotation, seconds * spin);
  return take_leg(contacts, body, leg);
}

/// A kinematic body takes the prediction of what it touches away: a ball goes straight on while its drum turns.
template <class Space>
void Continuous<Space>::note_immovable(const LonePair& pair, float seconds) {
  if (pair.slot == none) return;
  std::uint8_t& outcomes = pipeline.scratch.outcomes[pair.slot];
  if (pair.kinematic == none) {
    outcomes |= outcome::near_immovable;
  } else if (may_cross(bodies.awake[pair.slot], bodies.awake[pair.kinematic], seconds)) {
    outcomes |= outcome::near_immovable;
    if (non_dynamic_contact_count(pipeline.graph.node(pair.slot)) > 0) outcomes |= outcome::fast | outcome::deviated;
  }
}

template <class Space>
bool Continuous<Space>::choose_swept(float seconds) {
  Array<std::uint8_t>& outcomes = pipeline.scratch.outcomes;
  for (const Index body : postponed_) {
    if ((outcomes[bodies.slot_of(body)] & outcome::overflowed) == 0 && !follow(body, seconds)) return false;
  }
  // The narrow phase has seen all the older pairs.
  for (const auto& pairs : contacts.scratch.near_immovable.all()) {
    for (const LonePair& pair : pairs) note_immovable(pair, seconds);
  }
  const Index first_new_pair = pipeline.awake_pairs.size();
  for (Index slot = 0; slot < outcomes.size(); ++slot) {
    if ((outcomes[slot] & outcome::fast) == 0 && contacts.flights.last_of(slot) == none) continue;
    const AwakeBody<Space>& body = bodies.awake[slot];
    // One that tumbles along a surface meets the next part of it only roughly as predicted. So does a ball that runs
    // several times its size along a curved one.
    const bool strays = is_off_course(contacts, slot);
    const bool is_short_roll =
        body.frame.sweep_radius == 0 && seconds * length(body.motion.linear) < 2 * bodies.traits[slot].thickness;
    if (!strays && (non_dynamic_contact_count(pipeline.graph.node(slot)) == 0 || is_short_roll)) continue;
    outcomes[slot] |= outcome::near_bounds;
    if (!swept_.try_push(body.index) || (strays && !cover_path(body.index))) return false;
  }
  if (swept_.empty()) return true;
  if (!pair_from(first_new_pair)) return false;

  for (const AwakePair<Space>& pair : pipeline.awake_pairs.span().subspan(first_new_pair))
    note_immovable(lone_pair(pair, pipeline.graph.nodes()), seconds);
  // Those within a moving pile are spared a walk over their pairs.
  const auto is_clear = [&](Index body) {
    const Index slot = bodies.slot_of(body);
    return (outcomes[slot] & outcome::near_immovable) == 0 && !bodies.traits[slot].bullet &&
           contacts.flights.last_of(slot) == none && !was_thrown(contacts, slot, seconds);
  };
  swept_.truncate(static_cast<Index>(std::ranges::remove_if(swept_, is_clear).begin() - swept_.begin()));
  return true;
}

template <class Space>
bool Continuous<Space>::sweep_all(float seconds) {
  if (!encounters_.resize(swept_.size())) return false;
  core.workers.for_each(swept_.size(), 8, [&](Index begin, Index end, Index /*worker*/) {
    for (Index i = begin; i < end; ++i) encounters_[i] = ImpactSearch<Space>(contacts, swept_[i], seconds).first();
  });
  Index count = 0;
  for (const Encounter encounter : encounters_) {
    if (encounter.time == 1) continue;
    encounters_[count++] = encounter;
    std::ranges::push_heap(encounters_.span().first(count), comes_after);
  }
  encounters_.truncate(count);
  return true;
}

template <class Space>
bool Continuous<Space>::sweep(Index body, float seconds) {
  const Encounter encounter = ImpactSearch<Space>(contacts, body, seconds).first();
  if (encounter.time == 1) return true;
  if (!encounters_.try_push(encounter)) return false;
  std::ranges::push_heap(encounters_.span(), comes_after);
  return true;
}

/// The rest of its island sleeps on until it is struck, or until the next step.
template <class Space>
bool Continuous<Space>::wake(Index body) {
  if (!bodies.node(body).is_sleeper()) return true;
  const Index first_new_pair = pipeline.awake_pairs.size();
  Events<SleepEvent>& events = pipeline.sleep_events;
  WakeList<Space> sleepers(pipeline);
  sleepers.add_alone(body);
  if (!bodies.moves.reserve_more(1) || !pipeline.scratch.outcomes.reserve_more(1) ||
      !events.published.reserve_more(1) || !pipeline.graph.reserve_late_island() || !sleepers.commit())
    return false;
  pipeline.graph.add_late_island();
  const BasicPose<Space> pose = bodies.pose_of(body);
  BasicBodyMove<Space>& move = bodies.moves.push({});
  move.body = pipeline.node_id(body);
  move.user_data = bodies.node(body).user_data;
  move.pose = move.previous = pose;
  pipeline.scratch.outcomes.push(outcome::near_bounds);
  events.published.push(events.pending.back());
  events.pending.truncate(events.pending.size() - 1);
  return pair_from(first_new_pair);
}

template <class Space>
bool Continuous<Space>::hold(Index body, Index obstacle, float time, float seconds) {
  Leg<Space> leg = rest_of_leg(contacts, body, time, seconds);
  const Path<Space> carrier = contacts.flights.last_leg(bodies, obstacle).path_from(time);
  const BasicPose<Space> pose = leg.path.start;
  leg.velocity.linear -= velocity_lag(bodies, body) * std::exchange(leg.gain, {});
  leg.spin_gain = {};
  leg.path = {pose, leg.path.center};
  leg.followed = false;
  leg.carrier = obstacle;
  leg.impacts = max(leg.impacts, max_impacts) + 1;
  const bool is_swept = leg.impacts <= max_impacts + max_holds;
  const bool is_carried = is_swept && bodies.node(obstacle).is_awake();
  if (is_carried && bodies.node(obstacle).is_rigid()) {
    leg.path.travel = carrier.travel;
  } else if (is_carried) {
    const BasicTransform<Space> local = relative(carrier.start, pose);
    const BasicPose<Space> end = carrier.at(1);
    leg.path = Path<Space>::between(pose, {to_world(end, local.position), normalize(end.rotation * local.rotation)},
                                    leg.path.center);
  }
  const auto& locks = bodies.records[body].locks;
  leg.path.travel = scale(free_linear(locks), leg.path.travel);
  leg.path.turn = scale(free_angular(locks), leg.path.turn);

  const float distance = length(to_float(leg.path.at(1).position - bodies.pose_of(body).position));
  if (bodies.node(body).first_link != none && !held_with_links.try_push({body, distance})) return false;
  return take_leg(contacts, body, leg) && swept_.try_push(body) &&
         (!is_swept || (pair_along_paths({&body, 1}) && sweep(body, seconds)));
}

template <class Space>
bool Continuous<Space>::meet(const Encounter& encounter, float seconds) {
  const std::array struck{pipeline.proxies[encounter.colliders[0]].node, pipeline.proxies[encounter.colliders[1]].node};
  const auto last_leg = [&](int side) { return contacts.flights.last_of(bodies.slot_of(struck[side])); };
  // A body is swept anew with each leg that it takes.
  if (last_leg(0) != encounter.legs[0]) return true;
  if (last_leg(1) != encounter.legs[1]) return sweep(struck[0], seconds);

  // What comes behind a body that is held must not overrun it.
  const auto is_held = [&](int side) {
    return last_leg(side) != none && contacts.flights[last_leg(side)].carrier != none;
  };
  const Node& other = bodies.node(struck[1]);
  if (is_held(0) && !is_held(1) && other.is_rigid() && other.is_awake() && other.first_link == none)
    return hold(struck[1], struck[0], encounter.time, seconds) && sweep(struck[0], seconds);

  const auto has_impacts_left = [&](int side) {
    return last_leg(side) == none || contacts.flights[last_leg(side)].impacts < max_impacts;
  };
  if (!has_impacts_left(0) || !has_impacts_left(1) || !can_meet(contacts, struck[0], struck[0]) ||
      !can_meet(contacts, struck[0], struck[1]))
    return hold(struck[0], struck[1], encounter.time, seconds);
  if (!wake(struck[1]) || !group_.gather(contacts, struck, encounter.time, seconds)) return false;
  if (!group_.solve()) return hold(struck[0], struck[1], encounter.time, seconds);

  for (const auto& member : group_.members) {
    if (member.moves &&
        !(take_leg(contacts, member.body, member.leg) && cover_path(member.body) && swept_.try_push(member.body)))
      return false;
  }
  return group_.report() && pair_from(pipeline.awake_pairs.size()) &&
         std::ranges::all_of(group_.members,
                             [&](const auto& member) { return !member.moves || sweep(member.body, seconds); });
}

/// For the bodies that lie deep in a sheet, those that are too thin for a sweep to tell, and those that were deflected.
template <class Space>
bool Continuous<Space>::keep_sides() {
  if (!contacts.scratch.sunk.gather()) return false;
  Array<Index>& sunk = contacts.scratch.sunk.gathered();
  for (const Index body : swept_) {
    const Index slot = bodies.slot_of(body);
    const bool is_thin = bodies.traits[slot].thickness < core.tolerances.slop;
    if ((is_thin || contacts.flights.last_of(slot) != none) && !sunk.try_push(body)) return false;
  }
  sort_unique(sunk);
  core.workers.for_each(sunk.size(), 8, [&](Index begin, Index end, Index /*worker*/) {
    for (const Index body : sunk.span().subspan(begin, end - begin)) {
      const auto shift = way_back(contacts, body, 1);
      const BasicPose<Space> pose = bodies.pose_of(body);
      if (shift != typename Space::Vector{})
        end_step_at(bodies, bodies.slot_of(body), {pose.position + to_double(shift), pose.rotation});
    }
  });
  return true;
}

template <class Space>
bool Continuous<Space>::follow_impacts(float seconds) {
  swept_.clear();
  held_with_links.clear();
  if (!choose_swept(seconds) || !sweep_all(seconds)) return false;
  while (!encounters_.empty()) {
    std::ranges::pop_heap(encounters_.span(), comes_after);
    const Encounter encounter = encounters_.back();
    encounters_.truncate(encounters_.size() - 1);
    if (!meet(encounter, seconds)) return false;
  }
  // A straight leg would take a pendulum off its arc, and its joint would then lift it for nothing.
  for (const Index body : swept_) {
    const Index leg = contacts.flights.last_of(bodies.slot_of(body));
    if (bodies.node(body).first_link != none && leg != none && contacts.flights[leg].followed &&
        contacts.flights[leg].impacts > 0)
      end_step_at(bodies, bodies.slot_of(body), contacts.flights[leg].path.start);
  }
  sort_items(held_with_links, {}, [](const HeldBody& held) { return std::pair(-held.distance, held.body); });
  return keep_sides();
}

template struct Continuous<Space2>;
template struct Continuous<Space3>;

}  // namespace cairn
