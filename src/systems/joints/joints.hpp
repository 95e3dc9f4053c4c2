// Joints between bodies. Each is a link of the pipeline, under the same index. A joint is awake while it can act and
// its dynamic bodies are awake, which they are together or not at all.
#pragma once

#include "solver/common/joint_records.hpp"
#include "systems/bodies/bodies.hpp"

namespace cairn {

template <class Space>
struct JointRecord {
  std::array<Index, 2> body{none, none};  ///< The world is `none`.
  JointLayout layout;
  Index slot = none;  ///< Among the awake joints, whose order never reaches a result.
  std::uint8_t twist_axis = 0;
  bool collide = false;
  std::uint64_t user_data = 0;
  JointSpec<Space> spec;
  detail::GeometryRef path;
  JointMemory<Space> state;  ///< Out of date while the joint is awake.
};

template <class Space>
struct JointScratch {
  explicit JointScratch(const Allocator& memory)
      : specs(memory), on_paths(memory), path_specs(memory), outcomes(memory), ids(memory), held(memory) {}

  Array<const JointSpec<Space>*> specs;  ///< By slot. They stand as long as the graph's order of joints does.
  Array<Index> on_paths;                 ///< The slots of the joints that follow paths, for as long.
  Array<JointSpec<Space>> path_specs;    ///< What the solver is given for each of those.
  Array<std::uint8_t> outcomes;          ///< By slot.
  Array<Index> ids;                      ///< Those that are about to end.
  Array<Index> held;                     ///< Bodies that are held back.
};

template <class Space>
struct Joints {
  static constexpr ChunkId chunk{6, 1};

  explicit Joints(Core<Space>& world);
  ~Joints();

  Core<Space>& core;
  Pipeline<Space>& pipeline = core.template get<Pipeline<Space>>();
  Bodies<Space>& bodies = core.template get<Bodies<Space>>();

  Cold<JointRecord<Space>> records{core.allocator};
  Hot<AwakeJoint<Space>> awake{core.allocator};
  Events<JointEvent> events{core.allocator};

  JointScratch<Space> scratch{core.allocator};

  [[nodiscard]] const JointMemory<Space>& state_of(Index id) const {
    return records[id].slot == none ? records[id].state : awake[records[id].slot].state;
  }

  [[nodiscard]] JointMemory<Space>& edit_state(Index id) {
    return records[id].slot == none ? records.edit(id).state : awake[records[id].slot].state;
  }

  // ---- Hooks

  [[nodiscard]] bool reserve(const Room& room) { return awake.reserve_more(room.links); }
  void node_woke(Index body) { body_entered(body); }
  void node_stopped(Index body, Index /*slot*/) { body_entered(body); }
  [[nodiscard]] bool reserve_removal(Index body);
  void removing_body(Index body);
  void teleporting_body(Index body, const BasicPose<Space>& to);
  void body_withdrew(Index body);
  void body_entered(Index body);
  [[nodiscard]] bool resists_blow(Index body, const typename Space::Vector& direction) const;

  // ---- Phases

  void trim();
  [[nodiscard]] bool begin_step(float seconds);
  [[nodiscard]] bool add_constraints(SolverInput<Space>& input, float seconds);
  [[nodiscard]] bool bind_solver(SolverInput<Space>& input);
  void count_work(StepCounts& counts) const { counts.joints = awake.size(); }
  void halt_overflows();
  void after_solver() { events.publish(); }
  [[nodiscard]] bool follow_impacts(float seconds);
  [[nodiscard]] bool end_motion(float seconds);
  void veto_sleep(float seconds);
  [[nodiscard]] bool end_step();

  void after_restore();
};

template <class Space>
void list_tables(Joints<Space>& joints);
template <class Space>
bool play_call(Joints<Space>& joints, std::uint8_t number, FileReader& file);
template <class Space>
void validate(const Joints<Space>& joints, Validation& validation);

}  // namespace cairn
