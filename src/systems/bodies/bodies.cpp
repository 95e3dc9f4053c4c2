#include "systems/bodies/bodies.hpp"

#include "pipeline/overflow.hpp"
#include "pipeline/solver_input.hpp"
#include "systems/bodies/changes.hpp"
#include "systems/bodies/fat_aabbs.hpp"
#include "systems/bodies/restore.hpp"
#include "systems/bodies/sleepers.hpp"
#include "systems/bodies/targets.hpp"

namespace cairn {

template <class Space>
Bodies<Space>::Bodies(Core<Space>& world) : core(world) {
  list_tables(*this);
}

template <class Space>
Bodies<Space>::~Bodies() = default;

template <class Space>
BasicBodyDef<Space> Bodies<Space>::def_at_rest(Index body) const {
  return to_def(node(body), records[body], pose_of(body), body);
}

template <class Space>
BasicColliderDef<Space> Bodies<Space>::collider_def(Index collider) const {
  return to_def(pipeline.proxies[collider], colliders[collider]);
}

template <class Space>
std::optional<Target<Space>> Bodies<Space>::target_at(Index slot) const {
  return traits[slot].target == none ? std::nullopt : std::optional(targets[traits[slot].target]);
}

template <class Space>
void Bodies<Space>::load_properties(Index body, Measure measure) {
  const Node& own = node(body);
  if (!own.is_awake()) return;
  const BodyRecord<Space>& record = records[body];
  AwakeBody<Space>& copy = awake[own.slot];
  const float old_inverse_mass = copy.mass.inverse_mass;
  copy.index = body;
  copy.generation = own.generation;
  copy.user_data = own.user_data;
  copy.frame.center = record.mass.center;
  copy.frame.sweep_radius = 0;
  copy.mass = {};
  copy.limits = {.max_deviation = largest_float};
  copy.load.gravity_scale = 0;
  copy.load.flags = 0;
  if (own.is_dynamic()) load_dynamics(copy, record);
  if (own.autonomous) copy.load.gravity_scale = copy.limits.linear_damping = 0;
  mark_linked(body);

  traits[own.slot] = {traits[own.slot].target, 0,   record.dominance, record.controller, record.bullet, own.autonomous,
                      own.is_soft(),           true};
  if (measure == Measure::now) load_extent(own.slot);
  ConstraintGraph& graph = pipeline.graph;
  graph.set_min_substeps(own.slot, record.min_substeps);
  if (copy.mass.inverse_mass != old_inverse_mass && own.first_link != none) graph.invalidate_joints();
}

template <class Space>
void Bodies<Space>::load_extent(Index slot) {
  AwakeBody<Space>& copy = awake[slot];
  const Index body = copy.index;
  const BodyRecord<Space>& record = records[body];
  float thickness = 0;
  pipeline.for_each_proxy(body, [&](Index id) {
    if (!pipeline.proxies[id].enabled) return;
    const auto size = colliders[id].size;
    // A grid's origin may be far from its cells.
    const auto& ball = colliders[id].ball;
    const float offset = is_grid(colliders[id].shape)
                             ? length(ball.center - record.mass.center) + ball.radius - size.outer
                             : length(colliders[id].local.position - record.mass.center);
    thickness = max(thickness, size.inner);
    copy.limits.radius = max(copy.limits.radius, offset + size.outer);
    copy.frame.sweep_radius = max(copy.frame.sweep_radius, offset + size.core);
    copy.limits.max_deviation =
        min(copy.limits.max_deviation,
            max(is_concave(colliders[id].shape) && !is_grid(colliders[id].shape) ? 0 : 0.5F * size.inner,
                0.02F * core.tolerances.slop));
  });
  if (record.controller != 0) hooks.extend_radius(body, copy.frame.sweep_radius);
  // A body without colliders must still count as moving while it spins.
  if (copy.limits.radius == 0) copy.limits.radius = 0.5F * core.tolerances.meter;
  traits[slot].thickness = thickness;
  traits[slot].lacks_extent = false;
}

template <class Space>
void Bodies<Space>::mark_linked(Index body) {
  if (body == none || !node(body).is_awake() || !node(body).is_dynamic()) return;
  float& bits = awake[slot_of(body)].load.flags;
  const int others = static_cast<int>(bits) & ~body_flag::jointed;
  bits = static_cast<float>(node(body).first_link != none ? others | body_flag::jointed : others);
}

template <class Space>
void Bodies<Space>::store_velocity(Index body, BasicVelocity<Space> velocity) {
  if (node(body).is_rigid()) {
    const auto& locks = records[body].locks;
    velocity = {scale(free_linear(locks), velocity.linear), scale(free_angular(locks), velocity.angular)};
  }
  auto& motion = awake[slot_of(body)].motion;
  motion.linear = velocity.linear;
  motion.angular = velocity.angular;
  flags.needs_refit = true;
}

template <class Space>
bool Bodies<Space>::reserve(const Room& room) {
  return awake.reserve_more(room.nodes) && traits.reserve_more(room.nodes) && (!room.is_edit || reserve_change());
}

template <class Space>
void Bodies<Space>::node_woke(Index body) {
  CAIRN_ASSERT(slot_of(body) == awake.size());
  const BasicPose<Space> pose = std::exchange(records.edit(body).own, {});
  AwakeBody<Space>& copy = awake.push({});
  copy.position = pose.position;
  copy.frame.rotation = pose.rotation;
  traits.push({});
  load_properties(body);
}

template <class Space>
void Bodies<Space>::node_stopped(Index body, Index slot) {
  CAIRN_ASSERT(awake[slot].index == body);
  records.edit(body).own = pose_at(slot);
  awake.swap_remove(slot);
  traits.swap_remove(slot);
}

template <class Space>
std::uint64_t Bodies<Space>::signature_of(Index collider) const {
  const Proxy<Space>& proxy = pipeline.proxies[collider];
  const ColliderRecord<Space>& record = colliders[collider];
  return digest_of([&](FieldHasher& v) {
    const auto look = [&](const auto&... values) { (v.look("", values), ...); };
    look(pose_of(proxy.node), record.shape, record.local, record.material, record.density, record.surface_velocity,
         record.water, record.one_way, proxy.filter, proxy.sensor);
  });
}

template <class Space>
void Bodies<Space>::trim() {
  scratch = BodyScratch<Space>(core.allocator);
}

template <class Space>
bool Bodies<Space>::begin_step(float seconds) {
  for (Index slot = 0; flags.needs_refit && slot < awake.size(); ++slot) {
    if (traits[slot].lacks_extent) load_extent(slot);
  }
  aim_at_targets(*this, seconds);
  return scratch.aabbs.start(core.workers.count());
}

template <class Space>
bool Bodies<Space>::update_bounds(float seconds) {
  return refit_after_edits(*this, seconds) && wake_those_in_the_way(*this);
}

template <class Space>
bool Bodies<Space>::bind_solver(SolverInput<Space>& input) {
  const Array<Index>& copied = pipeline.graph.schedule().body_copies;
  if (!input.body_copies.resize(copied.size()) || !scratch.earlier_velocities.resize(awake.size()) ||
      !moves.reserve(awake.size()))
    return false;
  // Each group gets copies of its own, since the kinematic bodies themselves are advanced meanwhile.
  for (Index i = 0; i < copied.size(); ++i) {
    AwakeBody<Space>& copy = input.body_copies[i] = {};
    if (copied[i] == none) continue;
    if (node(copied[i]).is_awake()) {
      copy = awake[slot_of(copied[i])];
    } else {
      copy.position = rest_pose(copied[i]).position;
      copy.frame.rotation = rest_pose(copied[i]).rotation;
    }
  }
  input.context.bodies = awake.data();
  input.context.moves = moves.data();
  input.context.earlier_velocities = scratch.earlier_velocities.data();
  return true;
}

template <class Space>
void Bodies<Space>::read_solution(const SolverInput<Space>& /*input*/) {
  // The solver has filled the room. Until then the list stays as it was, in case the step fails.
  [[maybe_unused]] const bool had_room = moves.resize(awake.size());
  CAIRN_ASSERT(had_room);
}

template <class Space>
void Bodies<Space>::halt_overflows() {
  for (Index slot = 0; slot < awake.size(); ++slot) {
    if (!has_overflowed(pipeline, slot)) continue;
    moves[slot].pose = moves[slot].previous;
    awake[slot].position = moves[slot].pose.position;
    awake[slot].frame.rotation = moves[slot].pose.rotation;
    awake[slot].motion = {};
  }
}

template <class Space>
void Bodies<Space>::after_solver() {
  land_on_targets(*this);
}

template <class Space>
bool Bodies<Space>::end_motion(float seconds) {
  Index moved = 0;
  for (Index slot = 0; slot < moves.size(); ++slot) {
    if ((pipeline.scratch.outcomes[slot] & outcome::moved) != 0 && moved++ != slot) moves[moved - 1] = moves[slot];
  }
  moves.truncate(moved);
  corrected.clear();
  end_swings(*this);
  return refit_after_motion(*this, seconds);
}

template <class Space>
void Bodies<Space>::abandon_step() {
  end_swings(*this);
}

/// Without caches, contacts start cold, and nothing else is lost.
template <class Space>
void Bodies<Space>::after_load(FileReader& file) {
  if (file.has_caches) return;
  colliders.for_each([&](Index id, const ColliderRecord<Space>& /*collider*/) {
    Edit<Space> edit(pipeline, Wake::no);
    edit.touch(id);
    if (file.require(edit.begin())) synchronize_collider(*this, id);
  });
}

template <class Space>
bool Bodies<Space>::reserve_restore() {
  return reserve_report(*this) && reserve_streamed(*this);
}

template <class Space>
void Bodies<Space>::before_restore() {
  last_weighed.body = none;
  begin_report(*this);
}

template <class Space>
void Bodies<Space>::after_restore() {
  end_report(*this);
  kept_terrain_edits = !core.rewinds_terrain && keep_streamed(*this);
}

template struct Bodies<Space2>;
template struct Bodies<Space3>;

}  // namespace cairn
