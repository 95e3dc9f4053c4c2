// Characters in a step. Each enters the solver with the velocity that it has, and then walks among the bodies' new
// poses.
//
// One that only scenery acts on is moved by its mover alone, which is exact. One that a body, a joint or a force acts
// on is solved: the mover then takes it along the way that the solver found, as far as the scenery lets it.
#include "pipeline/overflow.hpp"
#include "pipeline/proxies.hpp"
#include "pipeline/sleeping.hpp"
#include "systems/bodies/sleepers.hpp"
#include "systems/characters/controller.hpp"
#include "systems/characters/rows.hpp"
#include "systems/characters/seats.hpp"
#include "systems/continuous/continuous.hpp"

namespace cairn {

template <class Space>
bool Characters<Space>::begin_step(float /*seconds*/) {
  scratch.moves.clear();
  return records.size() == 0 || reserve_workspaces();
}

/// One that was put somewhere, or whose ground has gone, looks for it before that can move.
template <class Space>
bool Characters<Space>::find_lost_ground(Index id) {
  const CharacterRecord<Space>& character = records[id];
  const auto holds = [&](const GroundPoint<Space>& point) {
    const Index under = body_under(pipeline, point);
    return under != none && !link_forbids_contact(pipeline, character.body, under);
  };
  if (holds(character.ground) || character.flight != Vector{}) return true;
  std::optional ground = named_ground(bodies, character.body, filter_of(bodies, character), character.ground);
  if (!holds(*ground)) ground = CharacterController<Space>(contacts, character, scratch.workspaces[0]).find_ground();
  if (!had_memory()) return false;
  records.edit(id).ground = ground.value_or(GroundPoint<Space>{});
  return true;
}

/// A soft body bears it through the solver, as though it fell. It is on that ground only between steps.
template <class Space>
void Characters<Space>::leave_soft_ground(Index id) {
  const Index ground = body_under(pipeline, records[id].ground);
  if (lean_build || ground == none || !bodies.node(ground).is_soft()) return;
  CharacterRecord<Space>& character = records.edit(id);
  character.flight = std::exchange(character.ground, {}).velocity;
}

template <class Space>
void Characters<Space>::take_soft_ground(CharacterRecord<Space>& character) const {
  const SoftPush<Space>& push = bodies.scratch.soft_pushes[bodies.slot_of(character.body)];
  if (character.grounded || push.ground == none || character.def.gravity_scale == 0) return;
  character.ground =
      ground_point_on(bodies, push.ground, none, bodies.pose_of(character.body).position, {}, push.normal);
  character.ground.velocity = std::exchange(character.flight, {});
  character.grounded = true;
}

/// One that leaves its seat stands up as it stood before, and flies on.
template <class Space>
void Characters<Space>::change_seat(Index id, bool is_seated) {
  CharacterRecord<Space>& character = records.edit(id);
  AwakeBody<Space>& body = bodies.awake[bodies.slot_of(character.body)];
  character.ground = {};
  character.grounded = false;
  character.flight = character.shove = {};
  if (is_seated) {
    character.seated = up_of(bodies, character);
    return;
  }
  const auto middle = to_world(bodies.pose_of(character.body), body.frame.center);
  body.frame.rotation = upright(body.frame.rotation, std::exchange(character.seated, {}).value_or(Vector{0, 1}));
  body.position = middle - to_double(rotate(body.frame.rotation, body.frame.center));
  body.motion.clearance = 0;
  take_push(character.body, body.motion.linear);
}

/// With no mover to keep it out of the scenery, it needs contacts there.
template <class Space>
bool Characters<Space>::make_cargo(Index id, bool is_cargo) {
  const Index body = records[id].body;
  Room room;
  pipeline.for_each_proxy(body, [&](Index /*proxy*/) { ++room.proxies; });
  pipeline.for_each_pair(body, [&](Index /*pair*/) { room.endings = ++room.pairs; });
  if (!reserve_room(pipeline, room)) return false;
  records.edit(id).is_cargo = pipeline.nodes.edit(body).is_cargo = is_cargo;
  pipeline.for_each_proxy(
      body, [&](Index proxy) { synchronize_proxy(pipeline, proxy, Aabb<Space>(pipeline.proxies[proxy].fat_aabb)); });
  return true;
}

/// Of its walk, the solver sees as much as it achieved in the last step. The rest would run into what stopped it then.
template <class Space>
void Characters<Space>::set_out(CharacterMove<Space>& move) {
  const CharacterRecord<Space>& character = records[move.character];
  auto& motion = bodies.awake[bodies.slot_of(character.body)].motion;
  const Vector achieved = walkable_part(bodies, character, motion.linear - drift_of(character));
  move.last_velocity = motion.linear;
  move.last_pace =
      clamp(dot(achieved, character.walk) * reciprocal_or_zero(length_squared(achieved)), 0.0F, 1.0F) * achieved;
  if (const Index ground = body_under(pipeline, character.ground); ground != none) {
    move.foothold = foothold_of(bodies, character, bodies.pose_of(character.body));
    if (!bodies.node(ground).autonomous) move.ground_velocity = velocity_at(bodies, ground, move.foothold);
    move.ground_velocity += surface_velocity_of(bodies, character.ground.collider, character.ground.normal);
  }
  motion.linear = move.last_pace + unwalked_velocity(bodies, character, move);
  motion.angular = {};
}

template <class Space>
bool Characters<Space>::find_ground(Range slots, float /*seconds*/) {
  if (records.size() == 0) return true;
  WakeList<Space> sleepers(pipeline);
  for (Index slot = slots.begin; slot < slots.end; ++slot) {
    if (bodies.traits[slot].controller != chunk.system) continue;
    const Index body = bodies.awake[slot].index;
    const Index id = of_body(body);
    const bool is_seated = has_seat(joints, body);
    if (is_seated != records[id].seated.has_value()) change_seat(id, is_seated);
    if (is_seated != records[id].is_cargo && !make_cargo(id, is_seated)) return false;
    let_turn(bodies.awake[slot], records[id].def.height, is_seated);
    if (!scratch.moves.try_push({.character = id, .is_seated = is_seated})) return false;
    if (is_seated) continue;
    leave_soft_ground(id);
    if (!find_lost_ground(id)) return false;
    set_out(scratch.moves.back());
    const Index ground = body_under(pipeline, records[id].ground);
    if (ground != none && bodies.node(ground).is_rigid() && bodies.node(ground).is_sleeper()) sleepers.add(ground);
  }
  return sleepers.commit();
}

/// A character and its dynamic ground are tied into one island.
template <class Space>
bool Characters<Space>::add_constraints(SolverInput<Space>& input, float seconds) {
  Array<CharacterRows<Space>>& rows = input.scalar.characters;
  rows.clear();
  input.scalar.character_pushes.clear();
  for (CharacterMove<Space>& move : scratch.moves) {
    const CharacterRecord<Space>& character = records[move.character];
    AwakeBody<Space>& body = bodies.awake[bodies.slot_of(character.body)];
    move.is_solved = bodies.node(character.body).first_link != none || body.load.force != Vector{} ||
                     bodies.is_pushed_softly(character.body);
    pipeline.graph.set_min_substeps(bodies.slot_of(character.body), substeps_for(bodies, character));
    if (!add_pushes(*this, move, seconds, input.scalar.character_pushes)) return false;
    if (!move.is_seated) body.motion.linear = move.pace + unwalked_velocity(bodies, character, move);
    if (bodies.is_pushed_softly(character.body))
      bodies.scratch.soft_pushes[bodies.slot_of(character.body)].pace = move.pace;
    move.is_acted_on = move.is_solved;
    move.was_on_rigid = rigid_ground_of(bodies, character) != none;
    move.is_solved = move.is_solved || move.was_on_rigid;
    if (!move.is_solved) continue;
    move.rows = rows.size();
    if (!rows.try_push(character_rows(bodies, character, move)) ||
        (rows.back().ends[0] != none && !input.ties.try_push(rows.back().ends)))
      return false;
  }
  return true;
}

template <class Space>
void Characters<Space>::read_solution(const SolverInput<Space>& input) {
  // A push moves a light body away before its contact has closed.
  for (const CharacterPushRow<Space>& push : input.scalar.character_pushes) {
    if (!push.has_pushed) continue;
    contacts.awake[push.contact].result.touching = 1;
    contacts.scratch.notices[push.contact] = 1;
  }
  for (CharacterMove<Space>& move : scratch.moves) {
    const CharacterRecord<Space>& character = records[move.character];
    const Index slot = bodies.slot_of(character.body);
    // Its mover sweeps it.
    pipeline.scratch.outcomes[slot] &= static_cast<std::uint8_t>(~(outcome::fast | outcome::deviated));
    if (!move.is_solved || move.is_seated) continue;
    const CharacterRows<Space>& rows = input.scalar.characters[move.rows];
    const auto motion_at = [&](Index end) {
      return end == none ? BasicVelocity<Space>{} : bodies.velocity_of(bodies.awake[end].index);
    };
    const auto [a, b] = std::array{motion_at(rows.ends[0]), motion_at(slot)};
    typename CharacterRows<Space>::Parts slip;
    for (Index i = 0; i < slip.size(); ++i) slip[i] = rows.axes[i].speed({a.linear, a.angular, b.linear, b.angular});
    move.slip = std::bit_cast<Vector>(slip);
    move.slid = rows.slid;
    // Ground that only trembles does not throw it.
    move.is_lifted = rows.stance == Stance::standing && rows.is_lifted() &&
                     (move.is_acted_on || move.slip.y > 0.2F * core.tolerances.meter);
    const Vector ground = b.linear - move.pace - rotate(bodies.awake[slot].frame.rotation, move.slip);
    move.ground_velocity_after = move.was_on_rigid ? ground : move.ground_velocity;
  }
}

/// It walks what the solver has not, but not into a body that it has been pressed against.
template <class Space>
bool Characters<Space>::plan_walk(CharacterMove<Space>& move, float seconds) {
  const CharacterRecord<Space>& character = records[move.character];
  const Index slot = bodies.slot_of(character.body);
  if (has_overflowed(pipeline, slot) || !is_within(move.slip, max_speed)) move.is_solved = false;
  move.walk = character.walk;
  if (move.is_seated) return true;
  // Until its turn, the others see it where its ground has taken it, and going as it went.
  bodies.awake[slot].motion.linear = move.last_velocity;
  bodies.awake[slot].position = bodies.moves[slot].previous.position + to_double(seconds * move.ground_velocity);
  if (!move.is_solved) return true;
  Vector rest = character.walk - move.pace;
  const bool listed = for_each_encroachment(*this, character, [&](const Encroachment<Space>& other) {
    if (!other.has_pushed || length(other.away) < 0.5F) return;
    rest = held_back(rest, other.away);
    const Vector normal = -normalize(other.away);
    const float speed = dot(velocity_at(bodies, other.body, other.point) - move.last_velocity, normal);
    if (!other.has_hit && speed > max(move.wall.speed, hit_speed()))
      move.wall = {other.collider, none, other.point, normal, speed};
  });
  move.walk = move.pace + rest;
  return listed;
}

/// Two characters that meet each find the other.
template <class Space>
bool Characters<Space>::report_hit(const CharacterRecord<Space>& character, const CharacterHit<Space>& hit,
                                   Index first_event) {
  const Index own = bodies.node(character.body).first_proxy;
  if (hit.collider == none || !(pipeline.proxies[own].reporting.hits || pipeline.proxies[hit.collider].reporting.hits))
    return true;
  Array<BasicContactEvent<Space>>& events = pipeline.contact_events.published;
  const auto is_the_same = [&](const BasicContactEvent<Space>& event) {
    return event.a.collider.index == hit.collider && event.b.collider.index == own;
  };
  const bool is_character = pipeline.node_of(hit.collider).autonomous;
  if (is_character && std::ranges::any_of(events.span().subspan(first_event), is_the_same)) return true;
  ContactSide other = side_of(pipeline, hit.collider);
  other.material_id = material_at(bodies.colliders[hit.collider], hit.piece).id;
  return events.try_push({ContactEventKind::hit, core.globals.step_count + 1, side_of(pipeline, own), other, hit.point,
                          -hit.normal, hit.speed, character.def.mass * hit.speed});
}

template <class Space>
void Characters<Space>::commit(const CharacterMove<Space>& move, float seconds) {
  CharacterRecord<Space>& character = records.edit(move.character);
  const float felt = felt_landing(bodies, character);
  const bool bears = move.was_on_rigid && move.ground.collider == character.ground.collider;
  const bool was_grounded = body_under(pipeline, character.ground) != none;
  character.flight = move.flight;
  character.shove = move.shove;
  character.ground = move.ground;
  character.landing_speed = move.landing.speed + (bears && felt > 0 ? character.landing_speed - felt : 0);
  character.last_wall = move.wall.normal;
  character.grounded = move.ground.collider != none;
  // A rigid body does not carry it as scenery does: it keeps its own velocity from one foothold to the next.
  const bool is_on_rigid = rigid_ground_of(bodies, character) != none;
  if (is_on_rigid)
    character.ground.velocity =
        velocity_at(bodies, bodies.body_of(move.ground.collider), foothold_of(bodies, character, move.pose)) +
        surface_velocity_of(bodies, move.ground.collider, move.ground.normal);
  if (character.grounded && was_grounded && (move.was_on_rigid || is_on_rigid) && move.landing.collider == none) {
    const Vector before = move.is_solved ? move.ground_velocity_after : move.ground_velocity;
    const Vector change = walkable_part(bodies, character, before - character.ground.velocity);
    if (length(change) > 1e-3F * core.tolerances.meter)
      character.shove = no_longer_than(character.shove + change, max_speed);
  }

  if (bodies.is_pushed_softly(character.body)) take_soft_ground(character);

  const Index slot = bodies.slot_of(character.body);
  BasicBodyMove<Space>& report = bodies.moves[slot];
  AwakeBody<Space>& body = bodies.awake[slot];
  const auto travel = to_float(move.pose.position - report.previous.position);
  const float deviation = length(to_float(move.pose.position - report.pose.position));
  report.pose = move.pose;
  body.position = move.pose.position;
  body.frame.rotation = move.pose.rotation;
  body.motion.linear = (1 / seconds) * travel + move.gain;
  body.motion.angular = (1 / seconds) * turn_to(report.previous.rotation, move.pose.rotation);
  const float swing = seconds * length(body.motion.angular) * body.frame.sweep_radius;
  body.motion.clearance -= deviation + swing;

  std::uint8_t& outcomes = pipeline.scratch.outcomes[slot];
  const bool rested = has_come_to_rest(move, length(travel) / seconds);
  outcomes =
      static_cast<std::uint8_t>((report.pose != report.previous ? outcome::moved : 0) | (rested ? outcome::rested : 0) |
                                (body.motion.clearance < length(travel) + swing ? outcome::near_bounds : 0));
}

/// One that stands or hovers rests as soon as it stops. One that joints or soft bodies hold has to have been slow for
/// as long as any body.
template <class Space>
bool Characters<Space>::has_come_to_rest(const CharacterMove<Space>& move, float speed) const {
  const CharacterRecord<Space>& character = records[move.character];
  if (!bodies.may_sleep(character.body) || character.walk != Vector{}) return false;
  const Index ground = body_under(pipeline, move.ground);
  const bool is_linked = bodies.node(character.body).first_link != none || bodies.is_pushed_softly(character.body);
  if (is_linked && !pipeline.has_rested(bodies.slot_of(character.body))) return false;
  if (ground == none && character.def.gravity_scale > 0) return is_linked;
  const bool is_carried = ground != none && bodies.node(ground).is_awake();
  if (ground != none && (!move.touches || bodies.node(ground).autonomous)) return false;
  if (is_carried && !bodies.node(ground).is_dynamic() && !is_zero(bodies.velocity_of(ground))) return false;
  const float slow = sleep_speed_of(bodies.records[character.body], core.globals.settings) * core.tolerances.meter;
  return character.shove == Vector{} && speed <= (is_carried || move.is_solved ? slow : 0);
}

/// The narrow phase did not know how far they would go, so all their sensors are asked, and new ones looked for.
template <class Space>
bool Characters<Space>::watch_paths() {
  scratch.movers.clear();
  bool complete = true;
  for (const CharacterMove<Space>& move : scratch.moves) {
    const Index body = records[move.character].body;
    const Index slot = bodies.slot_of(body);
    if ((pipeline.scratch.outcomes[slot] & outcome::moved) == 0) continue;
    pipeline.for_each_pair(body, [&](Index pair) {
      const PairRecord& record = pipeline.pairs[pair];
      if (record.action() != PairRule::report) return;
      if (record.touching ||
          overlaps(pipeline.proxies[record.edge.node[0]].fat_aabb, pipeline.proxies[record.edge.node[1]].fat_aabb)) {
        complete = complete && contacts.watch(pair);
      } else {
        // So that the narrow phase ends it. A test would put that off for ever.
        pipeline.awake_pair(pair).slack = AwakePair<Space>::stale;
      }
    });
    if (bodies.awake[slot].motion.clearance < 0) complete = complete && scratch.movers.try_push(body);
  }
  return complete && (scratch.movers.empty() || continuous.pair_along_paths(scratch.movers.span()));
}

/// Those that may meet each other go one at a time, each among the others as they then are.
template <class Space>
bool Characters<Space>::move_autonomous(float seconds) {
  if (scratch.moves.empty()) return true;
  const auto walk = [&](CharacterMove<Space>& move, Index worker, bool alone) {
    if (move.is_seated || move.done) return;
    CharacterController<Space>(contacts, records[move.character], scratch.workspaces[worker])
        .move(move, seconds, alone);
  };
  bool complete =
      std::ranges::all_of(scratch.moves, [&](CharacterMove<Space>& move) { return plan_walk(move, seconds); });
  if (core.workers.count() > 1) {
    core.workers.for_each(scratch.moves.size(), 16, [&](Index begin, Index end, Index worker) {
      for (Index i = begin; i < end; ++i) walk(scratch.moves[i], worker, true);
    });
  }
  const Index first_event = pipeline.contact_events.published.size();
  for (CharacterMove<Space>& move : scratch.moves) {
    walk(move, 0, false);
    complete = had_memory() && complete;
    if (!complete || move.is_seated) continue;
    const CharacterRecord<Space>& character = records[move.character];
    // The step in which it meets a wall is partly walked, so it meets the wall again in the next.
    const bool is_new = dot(move.wall.normal, character.last_wall) < 0.9F;
    const bool is_hard = move.landing.speed > hit_speed();
    complete = (!is_new || report_hit(character, move.wall, first_event)) &&
               (!is_hard || report_hit(character, move.landing, first_event));
    commit(move, seconds);
  }
  return complete && watch_paths();
}

/// One that has just landed is not yet in the island of its ground.
template <class Space>
void Characters<Space>::veto_sleep(float /*seconds*/) {
  const Islands& islands = pipeline.graph.islands();
  for (const CharacterMove<Space>& move : scratch.moves) {
    const Index ground = body_under(pipeline, move.ground);
    if (ground == none || !bodies.node(ground).is_rigid()) continue;
    const Index own = islands.of_body(bodies.slot_of(records[move.character].body));
    if (!bodies.node(ground).is_awake() || islands.of_body(bodies.slot_of(ground)) != own)
      pipeline.scratch.vetoes[own] = 1;
  }
}

/// Its feet hold it against its joints, as friction would.
template <class Space>
void Characters<Space>::find_friction() {
  for (const CharacterMove<Space>& move : scratch.moves) {
    const CharacterRecord<Space>& character = records[move.character];
    if (bodies.node(character.body).first_link == none || stance_of(character) == Stance::falling) continue;
    note_friction(pipeline, {bodies.slot_of(character.body), none});
  }
}

#define CAIRN_CHARACTER_PHASES(Space)                                           \
  template bool Characters<Space>::begin_step(float);                           \
  template bool Characters<Space>::find_lost_ground(Index);                     \
  template bool Characters<Space>::find_ground(Range, float);                   \
  template bool Characters<Space>::add_constraints(SolverInput<Space>&, float); \
  template void Characters<Space>::read_solution(const SolverInput<Space>&);    \
  template bool Characters<Space>::move_autonomous(float);                      \
  template void Characters<Space>::find_friction();                             \
  template void Characters<Space>::veto_sleep(float)
CAIRN_CHARACTER_PHASES(Space2);
CAIRN_CHARACTER_PHASES(Space3);

}  // namespace cairn
