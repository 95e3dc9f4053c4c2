// Rigid bodies and their colliders. A body is a node of the pipeline and a collider is a proxy, under the same index.
// An awake body's pose and motion are in its slot, and any other's pose is in its record.
#pragma once

#include "collision/form.hpp"
#include "geometry/2d/mass.hpp"
#include "geometry/3d/mass.hpp"
#include "pipeline/pipeline.hpp"
#include "store/shared.hpp"
#include "systems/bodies/body.hpp"
#include "systems/bodies/hooks.hpp"

namespace cairn {

template <class Space>
struct SolverInput;

/// What the step reads of an awake body, besides the solver's copy.
struct BodyTraits {
  Index target = none;  ///< Its entry among the kinematic targets.
  float thickness = 0;  ///< Half that of its thickest collider.
  std::int8_t dominance = 0;
  std::uint8_t controller = 0;
  bool bullet = false;
  bool autonomous : 1 = false;
  bool soft : 1 = false;
  bool lacks_extent = false;  ///< An edit has left its radii and its thickness to the next step.
};

/// When an awake body's colliders are measured. A body may be given thousands of them, one at a time.
enum class Measure : std::uint8_t { now, in_next_step };

/// The sum over the colliders of the body that was last weighed, to which one more can be added. It is derived.
template <class Space>
struct LastWeighed {
  Index body = none;
  std::conditional_t<Space::dimensions == 3, MassSum3, MassSum2> sum;
};

/// Where a kinematic body is to be after the next step. An entry that its body no longer names is void.
template <class Space>
struct Target {
  BasicPose<Space> pose;
  Index body = none;
  bool reached = false;
};

struct BodyFlags {
  bool needs_refit = false;  ///< An edit may have sent an awake body towards the edge of its fat AABBs.
};

template <class Space>
struct AabbChange {
  Index collider;
  Aabb<Space> aabb;
};

/// A body as it was before a restore.
template <class Space>
struct FormerBody {
  BodyRef ref;
  BasicPose<Space> pose;
  bool present = false;
};

/// What soft bodies do to a body in one step.
template <class Space>
struct SoftPush {
  bool is_near = false;           ///< One may push it.
  typename Space::Vector pace{};  ///< Of a character: the part of its velocity that its feet do not have.
  Index ground = none;            ///< The collider of the one that has borne those.
  typename Space::Vector normal{};
};

template <class Space>
struct BodyScratch {
  explicit BodyScratch(const Allocator& memory) : allocator(&memory) {}

  const Allocator* allocator;
  Array<Twist<Space, float>> earlier_velocities{*allocator};  ///< By slot: what each body that has rested began with.
  WorkerLists<AabbChange<Space>> aabbs{*allocator};

  Array<SoftPush<Space>> soft_pushes{*allocator};  ///< By slot, or empty.

  Array<Index> bodies{*allocator};
  Array<Index> others{*allocator};
  Array<FormerBody<Space>> former{*allocator};
};

template <class Space>
struct Bodies {
  static constexpr ChunkId chunk{2, 1};

  explicit Bodies(Core<Space>& world);
  ~Bodies();

  Core<Space>& core;
  Pipeline<Space>& pipeline = core.template get<Pipeline<Space>>();
  const BodyHooks<Space> hooks{&core};

  /// Each slot has its own pose, which is the default while the body is awake.
  SharedCold<BodyRecord<Space>, BasicPose<Space>> records{core.allocator};
  SharedCold<ColliderRecord<Space>> colliders{core.allocator};
  /// The shapes of soft bodies, whose system lists this table. Each has the index of its body's `control`.
  [[no_unique_address]] UnlessLean<Cold<Form<Space>>> forms{core.allocator};
  /// The system of breakable bodies lists and publishes these.
  [[no_unique_address]] UnlessLean<Events<SplitEvent>> split_events{core.allocator};

  Hot<AwakeBody<Space>> awake{core.allocator};  ///< By slot.
  Hot<BodyTraits> traits{core.allocator};       ///< By slot.
  Hot<Target<Space>> targets{core.allocator};
  Hot<Index> corrected{core.allocator};  ///< In order: bodies that a correction has told to sleep since the last step.
  /// From the solver until `end_motion` it has one for each slot, and then those that moved.
  Hot<BasicBodyMove<Space>> moves{core.allocator};
  HotValue<BodyFlags> flags{core.allocator};

  // What the last restore did.
  Array<BasicBodyMove<Space>> restored_moves{core.allocator};
  Array<BodyRef> returned{core.allocator};
  Array<BodyRef> removed{core.allocator};
  bool kept_terrain_edits = false;  ///< And so left another state than that of its checkpoint.

  LastWeighed<Space> last_weighed;
  BodyScratch<Space> scratch{core.allocator};

  // ---- Reading

  [[nodiscard]] const Node& node(Index body) const { return pipeline.nodes[body]; }
  [[nodiscard]] Index slot_of(Index body) const { return pipeline.nodes[body].slot; }
  [[nodiscard]] Index body_of(Index collider) const { return pipeline.proxies[collider].node; }
  /// Of a body that is not awake.
  [[nodiscard]] const BasicPose<Space>& rest_pose(Index body) const { return records.slot(body).own; }
  [[nodiscard]] BasicPose<Space> pose_at(Index slot) const {
    return {awake[slot].position, awake[slot].frame.rotation};
  }

  [[nodiscard]] BasicPose<Space> pose_of(Index body) const {
    const Index slot = slot_of(body);
    return slot != none ? pose_at(slot) : rest_pose(body);
  }

  [[nodiscard]] BasicVelocity<Space> velocity_of(Index body) const {
    const Index slot = slot_of(body);
    if (slot == none) return {};
    return {awake[slot].motion.linear, awake[slot].motion.angular};
  }

  [[nodiscard]] const auto& form_of(Index body) const
    requires(!lean_build)
  {
    return forms[records[body].control];
  }

  /// The body's first record in this system, or `none`.
  template <class System>
  [[nodiscard]] Index control_of(Index body) const {
    return records[body].controller == System::chunk.system ? records[body].control : none;
  }

  /// Of an awake body, once the constraints of soft bodies have been added.
  [[nodiscard]] bool is_pushed_softly(Index body) const {
    return !lean_build && !scratch.soft_pushes.empty() && scratch.soft_pushes[slot_of(body)].is_near;
  }

  [[nodiscard]] bool may_sleep(Index body) const {
    return records[body].can_sleep && core.globals.settings.allow_sleep;
  }

  [[nodiscard]] PlacedCollider<Space> placed(Index collider, const BasicPose<Space>& pose) const {
    return {pipeline.proxies[collider], colliders[collider], pose, body_of(collider), collider};
  }

  /// With its present pose, and no velocity.
  [[nodiscard]] BasicBodyDef<Space> def_at_rest(Index body) const;
  [[nodiscard]] BasicColliderDef<Space> collider_def(Index collider) const;
  [[nodiscard]] std::optional<Target<Space>> target_at(Index slot) const;

  /// A new character's record is put, is given its control, and is weighed.
  static constexpr Index changes_of_body = 3;

  /// Makes room to change the records of one body and of one collider. An edit does so as it begins.
  [[nodiscard]] bool reserve_change() { return records.reserve_values(changes_of_body) && colliders.reserve_values(1); }

  // ---- Changing an awake body

  /// Copies into its slot, if it has one, what its record and its colliders decide.
  void load_properties(Index body, Measure measure = Measure::now);
  void load_extent(Index slot);
  /// Tells the solver whether it has links, after it has gained or lost one. It may be `none`.
  void mark_linked(Index body);
  /// Sets its velocity from outside the solver.
  void store_velocity(Index body, BasicVelocity<Space> velocity);

  // ---- Hooks

  [[nodiscard]] bool reserve(const Room& room);
  void node_woke(Index body);
  void node_stopped(Index body, Index slot);
  void restart_rest_time(Index slot) { awake[slot].motion.rest_time = 0; }
  [[nodiscard]] std::uint64_t signature_of(Index collider) const;

  // ---- Phases

  void trim();
  [[nodiscard]] bool begin_step(float seconds);
  [[nodiscard]] bool update_bounds(float seconds);
  [[nodiscard]] bool bind_solver(SolverInput<Space>& input);
  void read_solution(const SolverInput<Space>& input);
  void halt_overflows();
  void after_solver();
  [[nodiscard]] bool end_motion(float seconds);
  void abandon_step();

  void after_load(FileReader& file);
  [[nodiscard]] bool reserve_restore();
  void before_restore();
  void after_restore();
};

template <class Space>
void list_tables(Bodies<Space>& bodies);
template <class Space>
bool play_call(Bodies<Space>& bodies, std::uint8_t number, FileReader& file);
template <class Space>
void validate(const Bodies<Space>& bodies, Validation& validation);

template <class Space>
bool is_zero(const BasicVelocity<Space>& velocity) {
  return velocity.linear == typename Space::Vector{} && velocity.angular == typename Space::Angular{};
}

template <class Space>
Status check_bulk_read(const Pipeline<Space>& pipeline, std::span<const BodyId> ids, std::size_t room) {
  if (room < ids.size()) return invalid("the buffer is shorter than the list of bodies");
  return std::ranges::all_of(ids, [&](BodyId id) { return pipeline.contains(id); }) ? Status{} : stale_body;
}

}  // namespace cairn
