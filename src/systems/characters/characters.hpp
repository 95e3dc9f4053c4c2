// Characters. Each drives an autonomous body, whose first collider is its shape. In the solver that body is a mass
// that does not turn. It walks afterwards, among bodies that have arrived. A game knows a character by its body, so the
// ids of these records never reach a result.
#pragma once

#include "cairn/characters.hpp"
#include "collision/character/obstacles.hpp"
#include "solver/scalar/character.hpp"
#include "systems/bodies/ground.hpp"

namespace cairn {

template <class Space>
struct Contacts;
template <class Space>
struct Continuous;
template <class Space>
struct Joints;

template <class Space>
struct CharacterRecord {
  Index body = none;
  BasicCharacterDef<Space> def;  ///< Its `up`, filter and user data are the body's, and stay at their defaults here.
  typename Space::Vector walk{};
  typename Space::Vector flight{};
  GroundPoint<Space> ground{};
  float landing_speed = 0;  ///< Which dynamic ground has yet to feel.
  bool grounded = false;
  typename Space::Vector shove{};
  std::optional<typename Space::Vector> seated{};
  typename Space::Vector last_wall{};  ///< The normal of the one that it hit in the last step.
  bool is_cargo = false;  ///< As its node has it. A correction changes `seated` at once, and this in the next step.
};

template <class Space>
const Filter& filter_of(const Bodies<Space>& bodies, const CharacterRecord<Space>& character) {
  return bodies.pipeline.proxies[bodies.node(character.body).first_proxy].filter;
}

template <class Space>
typename Space::Vector up_of(const Bodies<Space>& bodies, const CharacterRecord<Space>& character) {
  return rotate(bodies.pose_of(character.body).rotation, typename Space::Vector{0, 1});
}

/// Without gravity it can walk any way.
template <class Space>
typename Space::Vector walkable_part(const Bodies<Space>& bodies, const CharacterRecord<Space>& character,
                                     const typename Space::Vector& vector) {
  const auto up = up_of(bodies, character);
  return character.def.gravity_scale == 0 ? vector : vector - dot(vector, up) * up;
}

/// It goes by the place of its ground, as a sleeper may have yet to find the collider there.
template <class Space>
Stance stance_of(const CharacterRecord<Space>& character) {
  if (character.def.gravity_scale == 0) return Stance::hovering;
  return character.ground.normal != typename Space::Vector{} ? Stance::standing : Stance::falling;
}

/// The velocity that it had besides its walk, as the last step ended.
template <class Space>
typename Space::Vector drift_of(const CharacterRecord<Space>& character) {
  return character.ground.velocity + character.flight + character.shove;
}

/// Or `none`, if it stands on no rigid body.
template <class Space>
Index rigid_ground_of(const Bodies<Space>& bodies, const CharacterRecord<Space>& character) {
  const Index ground = body_under(bodies.pipeline, character.ground);
  return ground != none && bodies.node(ground).is_rigid() ? ground : none;
}

/// Where its weight bears on its ground. On an edge, or on a very light prop, it keeps that a little way in, as a foot
/// would.
template <class Space>
typename Space::Position foothold_of(const Bodies<Space>& bodies, const CharacterRecord<Space>& character,
                                     const BasicPose<Space>& pose) {
  const auto point = pose.position + to_double(character.ground.offset);
  const Index ground = rigid_ground_of(bodies, character);
  if (ground == none) return point;
  const float lightness =
      0.01F * bodies.records[character.body].mass.mass * reciprocal_or_zero(bodies.records[ground].mass.mass);
  const float overhang = length(walkable_part(bodies, character, character.ground.offset));
  const float reach = min(max(overhang, lightness * character.def.radius), 0.25F * character.def.radius);
  return point - to_double(no_longer_than(walkable_part(bodies, character, arm_to(bodies, ground, point)), reach));
}

/// What its ground is to feel of its landing in this step. Its legs spread that out on what is light, which would
/// otherwise be driven into the floor.
template <class Space>
float felt_landing(const Bodies<Space>& bodies, const CharacterRecord<Space>& character) {
  const Index ground = rigid_ground_of(bodies, character);
  if (ground == none) return 0;
  const float ratio = bodies.records[ground].mass.mass / bodies.records[character.body].mass.mass;
  return min(character.landing_speed, (0.05F + 10 * ratio) * bodies.core.tolerances.meter);
}

/// What its mover ran into.
template <class Space>
struct CharacterHit {
  Index collider = none;
  Index piece = none;
  typename Space::Position point{};
  typename Space::Vector normal{};  ///< Out of the collider.
  float speed = 0;
};

/// What a step makes of a character.
template <class Space>
struct CharacterMove {
  using Vector = typename Space::Vector;

  Index character = none;
  bool is_seated = false;

  // Before the solver.
  bool is_solved = false;
  bool is_acted_on = false;  ///< By anything but its ground.
  Index rows = none;
  typename Space::Position foothold{};
  Vector ground_velocity{};  ///< There.
  Vector last_velocity{};
  Vector last_pace{};  ///< What it achieved of its walk.
  Vector pace{};       ///< What the solver sees of that.

  // From the solver.
  bool is_lifted = false;
  bool was_on_rigid = false;
  Vector ground_velocity_after{};  ///< At its foothold, as the solver ended.
  Vector slip{};                   ///< These two are in its own axes.
  Vector slid{};
  Vector walk{};

  // From its mover.
  bool done = false;
  bool touches = false;  ///< Its ground.
  BasicPose<Space> pose{};
  Vector flight{};
  Vector shove{};
  Vector stopped{};  ///< What walls took of those.
  Vector gain{};     ///< Its shove at the end of the step, less the mean of that.
  GroundPoint<Space> ground{};
  CharacterHit<Space> landing{};
  CharacterHit<Space> wall{};
};

/// As it enters the solver.
template <class Space>
typename Space::Vector unwalked_velocity(const Bodies<Space>& bodies, const CharacterRecord<Space>& character,
                                         const CharacterMove<Space>& move) {
  // A call may have changed the velocity of a rigid body since, which only its feet pass on.
  const auto carried = rigid_ground_of(bodies, character) != none ? character.ground.velocity : move.ground_velocity;
  return carried + character.flight + character.shove - felt_landing(bodies, character) * up_of(bodies, character);
}

/// Where one worker moves characters.
template <class Space>
struct alignas(cache_line) CharacterWorkspace {
  explicit CharacterWorkspace(const Allocator& memory) : neighbors(memory), obstacles(memory) {}

  Array<Neighbor<Space>> neighbors;
  Array<Obstacle<Space>> obstacles;
  bool complete = true;  ///< False once memory has run out.
};

template <class Space>
struct CharacterScratch {
  explicit CharacterScratch(const Allocator& memory)
      : moves(memory), workspaces(memory), pairs(memory), movers(memory) {}

  Array<CharacterMove<Space>> moves;  ///< Of those that are awake.
  Array<CharacterWorkspace<Space>> workspaces;
  Array<Index> pairs;
  Array<Index> movers;
};

template <class Space>
struct Characters {
  using Vector = typename Space::Vector;

  static constexpr ChunkId chunk{7, 1};

  explicit Characters(Core<Space>& world);
  ~Characters();

  Core<Space>& core;
  Pipeline<Space>& pipeline;
  Bodies<Space>& bodies;
  Contacts<Space>& contacts;
  Continuous<Space>& continuous;
  Joints<Space>& joints;

  Cold<CharacterRecord<Space>> records{core.allocator};

  CharacterScratch<Space> scratch{core.allocator};

  /// The body's character, or `none`.
  [[nodiscard]] Index of_body(Index body) const { return bodies.template control_of<Characters>(body); }
  /// Makes the record's body, which is autonomous, a character. There is room.
  void add(const CharacterRecord<Space>& record);
  /// Whether the character could take the shape of `def` where it stands.
  [[nodiscard]] Status check_room(Index id, const BasicCharacterDef<Space>& def);

  // ---- Hooks

  [[nodiscard]] Status check_control(Index body, Controlled what) const;
  [[nodiscard]] bool has_such_sleepers() const { return records.size() > 0; }
  [[nodiscard]] bool is_in_the_way(Index sleeper, const PlacedCollider<Space>& mover) const;
  [[nodiscard]] bool list_ground(Index body, Array<Index>& ground) const;
  void weigh(Index body, BasicMassProperties<Space>& mass) const;
  void take_push(Index body, const Vector& change);
  void after_load(FileReader& file);
  void node_stopped(Index body, Index slot);
  void read_state(Index body, BasicBodyState<Space>& state) const;
  void take_state(Index body, const BasicBodyState<Space>& state);
  void removing_body(Index body);
  void teleporting_body(Index body, const BasicPose<Space>& to);
  void adjust_contact(AwakePair<Space>& pair, Contact<Space>& contact) const;

  // ---- Phases

  void trim();
  [[nodiscard]] bool begin_step(float seconds);
  [[nodiscard]] bool find_ground(Range slots, float seconds);
  [[nodiscard]] bool add_constraints(SolverInput<Space>& input, float seconds);
  void count_work(StepCounts& counts) const { counts.characters = scratch.moves.size(); }
  void read_solution(const SolverInput<Space>& input);
  [[nodiscard]] bool move_autonomous(float seconds);
  void find_friction();
  void veto_sleep(float seconds);

 private:
  [[nodiscard]] float hit_speed() const { return core.globals.settings.hit_speed * core.tolerances.meter; }
  [[nodiscard]] bool reserve_workspaces();
  [[nodiscard]] bool had_memory();
  [[nodiscard]] bool find_lost_ground(Index id);
  void leave_soft_ground(Index id);
  void take_soft_ground(CharacterRecord<Space>& character) const;
  void change_seat(Index id, bool is_seated);
  [[nodiscard]] bool make_cargo(Index id, bool is_cargo);
  void set_out(CharacterMove<Space>& move);
  [[nodiscard]] bool plan_walk(CharacterMove<Space>& move, float seconds);
  [[nodiscard]] bool report_hit(const CharacterRecord<Space>& character, const CharacterHit<Space>& hit,
                                Index first_event);
  [[nodiscard]] bool has_come_to_rest(const CharacterMove<Space>& move, float speed) const;
  void commit(const CharacterMove<Space>& move, float seconds);
  [[nodiscard]] bool watch_paths();
};

template <class Space>
void list_tables(Characters<Space>& characters);
template <class Space>
bool play_call(Characters<Space>& characters, std::uint8_t number, FileReader& file);
template <class Space>
void validate(const Characters<Space>& characters, Validation& validation);

}  // namespace cairn
