#include "systems/characters/characters.hpp"

#include "systems/bodies/sleepers.hpp"
#include "systems/characters/controller.hpp"
#include "systems/characters/rows.hpp"
#include "systems/continuous/continuous.hpp"

namespace cairn {

template <class Space>
Characters<Space>::Characters(Core<Space>& world)
    : core(world),
      pipeline(world.template get<Pipeline<Space>>()),
      bodies(world.template get<Bodies<Space>>()),
      contacts(world.template get<Contacts<Space>>()),
      continuous(world.template get<Continuous<Space>>()) {
  list_tables(*this);
}

template <class Space>
Characters<Space>::~Characters() = default;

template <class Space>
void Characters<Space>::add(const CharacterRecord<Space>& record) {
  CAIRN_ASSERT(bodies.records[record.body].controller == 0 && bodies.node(record.body).autonomous);
  bodies.records.change(record.body, [&](BodyRecord<Space>& body) {
    body.controller = chunk.system;
    body.control = records.add(record);
  });
}

template <class Space>
bool Characters<Space>::reserve_workspaces() {
  if (!scratch.workspaces.reserve(core.workers.count())) return false;
  while (scratch.workspaces.size() < core.workers.count())
    scratch.workspaces.push(CharacterWorkspace<Space>(core.allocator));
  return true;
}

template <class Space>
bool Characters<Space>::had_memory() {
  bool complete = true;
  for (CharacterWorkspace<Space>& workspace : scratch.workspaces) complete &= std::exchange(workspace.complete, true);
  return complete;
}

template <class Space>
Status Characters<Space>::check_room(Index id, const BasicCharacterDef<Space>& def) {
  if (!reserve_workspaces()) return out_of_memory;
  const bool fits = CharacterController<Space>(bodies, records[id], scratch.workspaces[0]).has_room_for(def);
  if (!had_memory()) return out_of_memory;
  return fits ? Status{} : Status{ErrorCode::no_room, "the character has no room for that shape where it stands"};
}

template <class Space>
Status Characters<Space>::check_control(Index body, Controlled what) const {
  if (of_body(body) == none) return {};
  if (what == Controlled::motion)
    return {ErrorCode::wrong_body_kind, "a character's kind and velocity are its own: use walk and jump"};
  if (what == Controlled::weight)
    return {ErrorCode::wrong_body_kind,
            "a character's mass and gravity scale are in its definition: use set_character"};
  return {ErrorCode::wrong_body_kind, "a character's first collider is its shape: use set_character"};
}

template <class Space>
bool Characters<Space>::is_in_the_way(Index sleeper, const PlacedCollider<Space>& mover) const {
  return !mover.proxy.sensor && of_body(pipeline.proxies[sleeper].node) != none && would_meet(pipeline, sleeper, mover);
}

template <class Space>
void Characters<Space>::read_state(Index body, BasicBodyState<Space>& state) const {
  const CharacterRecord<Space>& character = records[of_body(body)];
  const GroundPoint<Space>& ground = character.ground;
  state.character = {state.pose, character.walk, character.flight, character.grounded};
  if (bodies.node(body).enabled) state.character->velocity = state.velocity;
  if (character.grounded && ground.normal != typename Space::Vector{})
    state.character->footing = {ground.offset, ground.normal, ground.velocity, character.landing_speed};
}

/// The collider under a footing is looked for when it is needed, as that may have yet to be corrected itself.
template <class Space>
void Characters<Space>::take_state(Index body, const BasicBodyState<Space>& state) {
  const BasicCharacterState<Space>& given = *state.character;
  const BasicFooting<Space> footing = given.grounded && given.footing ? *given.footing : BasicFooting<Space>{};
  CharacterRecord<Space>& character = records.edit(of_body(body));
  character = {body,
               character.def,
               given.walk,
               given.flight,
               {.offset = footing.offset, .normal = footing.normal, .velocity = footing.velocity},
               footing.landing_speed,
               given.grounded};
  if (given.grounded && !given.footing && !(reserve_workspaces() && find_lost_ground(of_body(body))))
    core.ran_out_of_memory = true;
}

template <class Space>
void Characters<Space>::removing_body(Index body) {
  if (of_body(body) == none) return;
  bodies.records.change(body, [&](BodyRecord<Space>& record) {
    records.remove(std::exchange(record.control, none));
    record.controller = 0;
  });
}

/// One that is only turned to face another way keeps its ground.
template <class Space>
void Characters<Space>::teleporting_body(Index body, const BasicPose<Space>& to) {
  if (of_body(body) == none) return;
  const BasicTransform<Space> change = relative(bodies.pose_of(body), to);
  const bool stays = change.position == typename Space::Vector{} &&
                     rotate(change.rotation, typename Space::Vector{0, 1}).y > 1 - 1e-6F;
  if (stays) return;
  records.edit(of_body(body)).ground = {};
  records.edit(of_body(body)).grounded = false;
}

/// A character stops only lighter bodies that are not under it. It gives way to the rest after the solver.
template <class Space>
void Characters<Space>::adjust_contact(AwakePair<Space>& pair, Contact<Space>& contact) const {
  const int side = of_body(pair.node[0]) != none ? 0 : 1;
  const CharacterRecord<Space>& character = records[of_body(pair.node[side])];
  const float rise = side == 0 ? contact.frame.normal.y : -contact.depth.normal_b.y;
  const Index other = pair.node[1 - side];
  if (rise < -0.5F || other == body_under(pipeline, character.ground) ||
      (rise < 0.5F && outweighs(bodies.records[other], character))) {
    contact.set(contact_flag::moves_a | contact_flag::moves_b, false);
  }
  pair.tolerance = 0;
}

template <class Space>
void Characters<Space>::trim() {
  scratch = CharacterScratch<Space>(core.allocator);
}

template <class Space>
bool Characters<Space>::begin_step(float /*seconds*/) {
  scratch.moves.clear();
  return records.size() == 0 || reserve_workspaces();
}

/// One that was put somewhere, or whose ground has gone, looks for it before that can move.
template <class Space>
bool Characters<Space>::find_lost_ground(Index id) {
  const CharacterRecord<Space>& character = records[id];
  if (body_under(pipeline, character.ground) != none || character.flight != typename Space::Vector{}) return true;
  std::optional ground = named_ground(bodies, character.body, filter_of(bodies, character), character.ground);
  if (body_under(pipeline, *ground) == none)
    ground = CharacterController<Space>(bodies, character, scratch.workspaces[0]).find_ground();
  if (!had_memory()) return false;
  records.edit(id).ground = ground.value_or(GroundPoint<Space>{});
  return true;
}

/// Gives its body the velocity that the solver is to see. Its own walk is left out, or it would push with no limit.
/// What hangs from it must keep up with that, though.
template <class Space>
void Characters<Space>::carry(const CharacterRecord<Space>& character) {
  const Node& node = bodies.node(character.body);
  if (node.first_link != none) return;
  const BasicPose<Space> pose = bodies.pose_at(node.slot);
  const auto up = rotate(pose.rotation, typename Space::Vector{0, 1});
  const Index ground = body_under(pipeline, character.ground);
  const bool carried = ground != none && !bodies.node(ground).autonomous;
  auto& motion = bodies.awake[node.slot].motion;
  motion.linear =
      carried ? velocity_at(bodies, ground, pose.position) : character.flight - dot(character.flight, up) * up;
  motion.angular = {};
}

template <class Space>
bool Characters<Space>::find_ground(Range slots, float /*seconds*/) {
  if (records.size() == 0) return true;
  WakeList<Space> sleepers(pipeline);
  for (Index slot = slots.begin; slot < slots.end; ++slot) {
    if (bodies.traits[slot].controller != chunk.system) continue;
    const Index id = of_body(bodies.awake[slot].index);
    if (!scratch.moves.try_push({id}) || !find_lost_ground(id)) return false;
    carry(records[id]);
    const Index ground = body_under(pipeline, records[id].ground);
    if (ground != none && bodies.node(ground).is_sleeper()) sleepers.add(ground);
  }
  return sleepers.commit();
}

template <class Space>
bool Characters<Space>::add_constraints(SolverInput<Space>& input, float seconds) {
  input.scalar.character_weights.clear();
  input.scalar.character_pushes.clear();
  return std::ranges::all_of(scratch.moves, [&](const CharacterMove<Space>& move) {
    const CharacterRecord<Space>& character = records[move.character];
    return add_weight<Space>(bodies, character, input.scalar.character_weights) &&
           add_pushes<Space>(*this, character, seconds, input.scalar.character_pushes);
  });
}

template <class Space>
void Characters<Space>::commit(const CharacterMove<Space>& move, float seconds) {
  CharacterRecord<Space>& character = records.edit(move.character);
  character.flight = move.flight;
  character.ground = move.ground;
  character.landing_speed = move.landing_speed;
  character.grounded = move.ground.collider != none;

  const Index slot = bodies.slot_of(character.body);
  BasicBodyMove<Space>& report = bodies.moves[slot];
  AwakeBody<Space>& body = bodies.awake[slot];
  const auto travel = to_float(move.pose.position - report.previous.position);
  const float deviation = length(to_float(move.pose.position - report.pose.position));
  report.pose = move.pose;
  body.position = move.pose.position;
  body.frame.rotation = move.pose.rotation;
  body.motion.linear = (1 / seconds) * travel;
  body.motion.angular = (1 / seconds) * turn_to(report.previous.rotation, move.pose.rotation);
  const float swing = seconds * length(body.motion.angular) * body.frame.sweep_radius;
  body.motion.clearance -= deviation + swing;

  const Index ground = body_under(pipeline, move.ground);
  const bool stands = ground != none && move.touches && !bodies.node(ground).autonomous;
  const bool hovers = ground == none && character.def.gravity_scale == 0;
  const float sleep_speed = sleep_speed_of(bodies.records[character.body], core.globals.settings);
  const float still =
      ground != none && bodies.node(ground).is_awake() ? seconds * sleep_speed * core.tolerances.meter : 0;
  const bool rested = bodies.may_sleep(character.body) && (stands || hovers) &&
                      character.walk == typename Space::Vector{} && length(travel) <= still;
  pipeline.scratch.outcomes[slot] =
      static_cast<std::uint8_t>((report.pose != report.previous ? outcome::moved : 0) | (rested ? outcome::rested : 0) |
                                (body.motion.clearance < length(travel) + swing ? outcome::near_bounds : 0));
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
    CharacterController<Space>(bodies, records[move.character], scratch.workspaces[worker]).move(move, seconds, alone);
  };
  bool complete = true;
  if (core.workers.count() > 1) {
    core.workers.for_each(scratch.moves.size(), 16, [&](Index begin, Index end, Index worker) {
      for (Index i = begin; i < end; ++i) walk(scratch.moves[i], worker, true);
    });
    complete = had_memory();
  }
  for (CharacterMove<Space>& move : scratch.moves) {
    if (!move.done) walk(move, 0, false);
    complete = had_memory() && complete;
    if (complete) commit(move, seconds);
  }
  return complete && watch_paths();
}

/// A character and what it stands on or touches stay awake for each other. No character's veto feeds another, so their
/// order does not count.
template <class Space>
void Characters<Space>::veto_sleep(float /*seconds*/) {
  const auto veto_of = [&](Index body) -> std::uint8_t& {
    return pipeline.scratch.vetoes[pipeline.graph.islands().of_body(bodies.slot_of(body))];
  };
  const auto for_each_partner = [&](auto visit) {
    for (const CharacterMove<Space>& move : scratch.moves) {
      const Index body = records[move.character].body;
      const Index ground = body_under(pipeline, move.ground);
      if (ground != none && bodies.node(ground).is_awake()) visit(body, ground);
      pipeline.for_each_pair(body, [&](Index id) {
        const AwakePair<Space>& pair = pipeline.awake_pair(id);
        if (pair.first_contact != none) visit(body, pair.node[pair.node[0] == body ? 1 : 0]);
      });
    }
  };
  for_each_partner([&](Index body, Index other) {
    if (!pipeline.has_rested(bodies.slot_of(body)) && bodies.node(other).is_dynamic()) veto_of(other) = 1;
  });
  for_each_partner([&](Index body, Index other) {
    if (!bodies.node(other).autonomous) veto_of(body) |= veto_of(other);
  });
}

template struct Characters<Space2>;
template struct Characters<Space3>;

}  // namespace cairn
