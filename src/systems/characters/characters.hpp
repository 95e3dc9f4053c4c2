// Characters. Each drives an autonomous body, whose first collider is its shape. In the solver that body moves with its
// ground. It walks afterwards, among bodies that have arrived. A game knows a character by its body, so the ids of
// these records never reach a result.
#pragma once

#include "cairn/characters.hpp"
#include "collision/character/obstacles.hpp"
#include "systems/bodies/ground.hpp"

namespace cairn {

template <class Space>
struct Contacts;
template <class Space>
struct Continuous;

template <class Space>
struct CharacterRecord {
  Index body = none;
  BasicCharacterDef<Space> def;  ///< Its `up`, filter and user data are the body's, and stay at their defaults here.
  typename Space::Vector walk{};
  typename Space::Vector flight{};
  GroundPoint<Space> ground{};
  float landing_speed = 0;  ///< Which dynamic ground has yet to feel.
  bool grounded = false;
};

template <class Space>
const Filter& filter_of(const Bodies<Space>& bodies, const CharacterRecord<Space>& character) {
  return bodies.pipeline.proxies[bodies.node(character.body).first_proxy].filter;
}

/// Such a body pushes the character aside, where a lighter one is stopped by it.
template <class Space>
bool outweighs(const BodyRecord<Space>& body, const CharacterRecord<Space>& character) {
  return body.mass.mass > character.def.mass || body.mass.mass == 0;
}

/// What a step makes of a character.
template <class Space>
struct CharacterMove {
  Index character = none;
  bool done = false;
  bool touches = false;  ///< Its ground.
  BasicPose<Space> pose{};
  typename Space::Vector flight{};
  GroundPoint<Space> ground{};
  float landing_speed = 0;
};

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
      : moves(memory), workspaces(memory), keys(memory), movers(memory) {}

  Array<CharacterMove<Space>> moves;  ///< Of those that are awake.
  Array<CharacterWorkspace<Space>> workspaces;
  Array<std::uint64_t> keys;
  Array<Index> movers;
};

template <class Space>
struct Characters {
  static constexpr ChunkId chunk{7, 1};

  explicit Characters(Core<Space>& world);
  ~Characters();

  Core<Space>& core;
  Pipeline<Space>& pipeline;
  Bodies<Space>& bodies;
  Contacts<Space>& contacts;
  Continuous<Space>& continuous;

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
  [[nodiscard]] bool move_autonomous(float seconds);
  void veto_sleep(float seconds);

 private:
  [[nodiscard]] bool reserve_workspaces();
  [[nodiscard]] bool had_memory();
  [[nodiscard]] bool find_lost_ground(Index id);
  void carry(const CharacterRecord<Space>& character);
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
