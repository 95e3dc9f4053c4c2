// The calls on joints. The gate has checked their handles, but not those in a definition.
#include "pipeline/gate.hpp"
#include "systems/joints/checks.hpp"
#include "systems/joints/fields.hpp"
#include "systems/joints/lifetime.hpp"
#include "systems/joints/reading.hpp"

namespace cairn {

namespace calls {
namespace {

template <class Space>
void forget_stopped_motors(Joints<Space>& joints, Index id) {
  const JointRecord<Space>& joint = joints.records[id];
  for (int i = 0; i < Coordinates<Space>::count; ++i) {
    const bool runs = (joint.layout.driven >> i & 1) != 0 && joint.spec.axes[i].max_motor_force > 0;
    if (!runs && joints.state_of(id).motor_forces[i] != 0) joints.edit_state(id).motor_forces[i] = 0;
  }
}

template <class Space>
Result<JointId> add_joint(Joints<Space>& joints, const BasicJointDef<Space>& def, Wake wake) {
  Pipeline<Space>& pipeline = joints.pipeline;
  if (const Status status = check(pipeline, def); !status.ok()) return status;
  if (!pipeline.links.reserve_more(1) || !reserve_beside(joints.records, pipeline.links, Zone::low))
    return out_of_memory;
  JointRecord<Space> record;
  define(record, def);
  Edit<Space> edit(pipeline, wake);
  const Index joined = involve_ends(edit, record.body, !def.collide);
  if (const Index sleeper = sleeper_behind(pipeline.nodes, record.body); sleeper != none) edit.require_awake(sleeper);
  ++edit.room.links;
  if (const Status status = edit.begin(); !status.ok()) return status;

  const Index id = pipeline.links.next_index();
  put_joint(joints, id, next_generation(pipeline.links, Zone::low), record);
  recount_turns(joints, id);
  settle_joint(joints, id);
  synchronize_colliders(joints.bodies, joined);
  return pipeline.link_id(id);
}

template <class Space>
Status remove_joint(Joints<Space>& joints, JointId joint, Wake wake) {
  return end_joint(joints, joint.index, wake);
}

template <class Space>
Status set_joint(Joints<Space>& joints, JointId handle, const BasicJointDef<Space>& def, Wake wake) {
  Pipeline<Space>& pipeline = joints.pipeline;
  if (const Status status = check(pipeline, def); !status.ok()) return status;
  const Index id = handle.index;
  const JointRecord<Space>& joint = joints.records[id];
  // Both pass through a record, so that they are rounded alike.
  JointRecord<Space> next = joint;
  define(next, def);
  BasicJointDef<Space> after = def_of(pipeline, next);
  after.user_data = joint.user_data;
  if (after == def_of(pipeline, joint)) {
    if (def.user_data != joint.user_data) joints.records.edit(id).user_data = def.user_data;
    return {};
  }

  const bool rejoins = next.body != joint.body;
  Edit<Space> edit(pipeline, wake);
  const Index freed = involve_ends(edit, joint.body, !joint.collide && (rejoins || def.collide));
  const Index joined = involve_ends(edit, next.body, !def.collide && (rejoins || joint.collide));
  if (const Index sleeper = sleeper_behind(pipeline.nodes, next.body); sleeper != none) edit.require_awake(sleeper);
  ++edit.room.links;
  if (const Status status = edit.begin(); !status.ok()) return status;

  const bool relinks = rejoins || next.collide != joint.collide;
  const bool rebuilds = rejoins || next.layout != joint.layout || is_weld(next) != is_weld(joint);
  const bool restarts =
      rejoins || next.layout.twist_axis != joint.layout.twist_axis || next.layout.coupling != joint.layout.coupling;
  if (rebuilds) {
    vacate_joint_slot(joints, id);
  }
  define(joints.records.edit(id), def);
  if (joint.slot != none) joints.awake[joint.slot].attachment = joint.spec;
  if (relinks) {
    unlink_joint(joints, id);
    link_joint(joints, id);
  }
  if (rebuilds) {
    joints.edit_state(id).forces = {};
  }
  if (restarts) {
    joints.edit_state(id) = {};
    recount_turns(joints, id);
  }
  forget_stopped_motors(joints, id);
  settle_joint(joints, id);
  synchronize_colliders(joints.bodies, freed);
  synchronize_colliders(joints.bodies, joined);
  return {};
}

/// Its number among the solver's coordinates.
template <class Space>
Result<int> number_of(JointCoordinate coordinate) {
  constexpr std::array in_2d{0, 1, -1, 2, -1, -1, 3, 4, 5};
  if (coordinate > JointCoordinate::coupling) return invalid("unknown joint coordinate");
  const int number =
      Space::dimensions == 3 ? static_cast<int>(coordinate) : in_2d[static_cast<std::size_t>(coordinate)];
  if (number < 0) return invalid("a 2D joint has only linear_x, linear_y and angular_x among its axes");
  return number;
}

/// While the coordinate stays driven, the joint keeps its rows, and only one axis changes.
template <class Space, class Part>
Status set_part(Joints<Space>& joints, JointId handle, JointCoordinate coordinate, Part JointAxis::* part,
                const Part& value, Wake wake) {
  using C = Coordinates<Space>;
  const Result<int> found = number_of<Space>(coordinate);
  if (!found.ok()) return found;
  const int number = found.value();
  const JointRecord<Space>& joint = joints.records[handle.index];
  JointAxis axis = to_axis(joint.spec.axes[number]);
  if (std::exchange(axis.*part, value) == value) return {};
  const bool is_length = number == C::distance || number == C::cone;
  if ((joint.layout.driven >> number & 1) == 0 || is_free(axis) || is_locked(axis) ||
      (is_length && axis.limit.high <= 0)) {
    BasicJointDef<Space> def = def_of(joints.pipeline, joint);
    axis_of(def, number) = axis;
    return set_joint(joints, handle, def, wake);
  }
  if (const Status status = check(axis); !status.ok()) return status;
  Edit<Space> edit(joints.pipeline, wake);
  involve_ends(edit, joint.body, false);
  if (const Status status = edit.begin(); !status.ok()) return status;
  joints.records.edit(handle.index).spec.axes[number] = to_row(axis);
  forget_stopped_motors(joints, handle.index);
  return {};
}

template <class Space>
Status set_motor(Joints<Space>& joints, JointId joint, JointCoordinate coordinate, const Motor& motor, Wake wake) {
  return set_part(joints, joint, coordinate, &JointAxis::motor, motor, wake);
}

template <class Space>
Status set_limit(Joints<Space>& joints, JointId joint, JointCoordinate coordinate, const Limit& limit, Wake wake) {
  return set_part(joints, joint, coordinate, &JointAxis::limit, limit, wake);
}

constexpr Status not_on_path{ErrorCode::invalid_argument,
                             "the joint's coupling must be a path, as `path_joint` makes it"};

template <class Space>
Status set_path(Joints<Space>& joints, JointId handle, std::span<const BasicPathPoint<Space>> points, bool closed,
                Wake wake) {
  const Index id = handle.index;
  if (joints.records[id].layout.coupling != CouplingKind::path) return not_on_path;
  Result<detail::GeometryRef> path = make_path(points, closed, joints.core.allocator);
  if (!path.ok()) return path;
  Edit<Space> edit(joints.pipeline, wake);
  involve_ends(edit, joints.records[id].body, false);
  if (const Status status = edit.begin(); !status.ok()) return status;
  joints.records.edit(id).path = path.value();
  joints.edit_state(id).coupled = closed ? 0.5F * path_of(joints.records[id])->length() : 0;
  const float distance = find_spot(joints, id, false).distance;
  const float whole = path_of(joints.records[id])->length();
  joints.edit_state(id).coupled = closed && distance > 0.9999F * whole ? distance - whole : distance;
  return {};
}

template <class Space>
BasicJointState<Space> joint_state(const Joints<Space>& joints, Index id) {
  const JointMemory<Space>& memory = joints.state_of(id);
  return {memory.twist, memory.coupled, std::bit_cast<decltype(BasicJointState<Space>::warm_start)>(memory.forces)};
}

template <class Space>
Status set_joint_state(Joints<Space>& joints, JointId joint, const BasicJointState<Space>& state) {
  const auto is_finite = [](float value) { return is_within(value, largest_float); };
  if (!is_finite(state.twist) || !is_finite(state.coupling) || !std::ranges::all_of(state.warm_start, is_finite))
    return invalid("a joint's state must be finite");
  JointMemory<Space>& memory = joints.edit_state(joint.index);
  memory.twist = state.twist;
  memory.coupled = state.coupling;
  memory.forces = std::bit_cast<decltype(memory.forces)>(state.warm_start);
  return {};
}

}  // namespace
}  // namespace calls

template <class S>
struct CallTable<Joints<S>>
    : CallList<calls::add_joint<S>, calls::remove_joint<S>, calls::set_joint<S>, calls::set_motor<S>,
               calls::set_limit<S>, calls::set_path<S>, calls::set_joint_state<S>> {};

template <class Space>
bool play_call(Joints<Space>& joints, std::uint8_t number, FileReader& file) {
  return CallTable<Joints<Space>>::play(joints, number, file);
}

template <class Space>
auto BasicWorld<Space>::ends_at(std::optional<BodyId> a, std::optional<BodyId> b, const Pose& pose) const
    -> Result<JointEnds> {
  if (core_ == nullptr) return reported(status_);
  const StandardFloats floats;
  if (const Status status = check(pose); !status.ok()) return reported(status);
  JointEnds ends{{a, pose}, {b, pose}};
  for (BasicJointEnd<Space>* end : {&ends.a, &ends.b}) {
    if (!end->body) continue;
    if (const Status status = check_handle(*core_, *end->body); !status.ok()) return reported(status);
    const Transform local = relative(core_->template get<Bodies<Space>>().pose_of(end->body->index), pose);
    end->frame = {to_double(local.position), local.rotation};
  }
  return ends;
}

template <class Space>
Result<JointId> BasicWorld<Space>::add_joint(const JointDef& joint, Wake wake) {
  return change<calls::add_joint<Space>>(core_, status_, joint, wake);
}

template <class Space>
Status BasicWorld<Space>::remove_joint(JointId joint, Wake wake) {
  return change<calls::remove_joint<Space>>(core_, status_, joint, wake);
}

template <class Space>
Status BasicWorld<Space>::set_joint(JointId joint, const JointDef& def, Wake wake) {
  return change<calls::set_joint<Space>>(core_, status_, joint, def, wake);
}

template <class Space>
Status BasicWorld<Space>::set_motor(JointId joint, JointCoordinate coordinate, const Motor& motor, Wake wake) {
  return change<calls::set_motor<Space>>(core_, status_, joint, coordinate, motor, wake);
}

template <class Space>
Status BasicWorld<Space>::set_limit(JointId joint, JointCoordinate coordinate, const Limit& limit, Wake wake) {
  return change<calls::set_limit<Space>>(core_, status_, joint, coordinate, limit, wake);
}

template <class Space>
Status BasicWorld<Space>::set_path(JointId joint, std::span<const PathPoint> points, bool closed, Wake wake) {
  return change<calls::set_path<Space>>(core_, status_, joint, points, closed, wake);
}

template <class Space>
Result<float> BasicWorld<Space>::path_length(JointId joint) const {
  return read<float, Joints<Space>>(core_, status_, joint, [](const Joints<Space>& all, Index id) -> Result<float> {
    if (all.records[id].layout.coupling != CouplingKind::path) return calls::not_on_path;
    return path_of(all.records[id]) != nullptr ? path_of(all.records[id])->length() : unlimited;
  });
}

template <class Space>
auto BasicWorld<Space>::path_pose(JointId joint, float distance) const -> Result<Pose> {
  return read<Pose, Joints<Space>>(core_, status_, joint, [&](const Joints<Space>& all, Index id) -> Result<Pose> {
    if (all.records[id].layout.coupling != CouplingKind::path) return calls::not_on_path;
    if (!is_within(distance, max_offset)) return invalid("a distance along a path must be finite and within 1e7");
    return pose_at(frame_in_world(all, all.records[id], 0), spot_at(all.records[id], distance));
  });
}

template <class Space>
Result<JointAxis> BasicWorld<Space>::joint_axis(JointId joint, JointCoordinate coordinate) const {
  return read<JointAxis, Joints<Space>>(core_, status_, joint,
                                        [&](const Joints<Space>& all, Index id) -> Result<JointAxis> {
                                          const Result<int> number = calls::number_of<Space>(coordinate);
                                          if (!number.ok()) return Status(number);
                                          return to_axis(all.records[id].spec.axes[number.value()]);
                                        });
}

template <class Space>
bool BasicWorld<Space>::contains(JointId joint) const {
  return core_ != nullptr && check_handle(*core_, joint).ok();
}

template <class Space>
auto BasicWorld<Space>::joint_def(JointId joint) const -> Result<JointDef> {
  return read<JointDef, Joints<Space>>(
      core_, status_, joint, [](const Joints<Space>& all, Index id) { return def_of(all.pipeline, all.records[id]); });
}

template <class Space>
auto BasicWorld<Space>::read_joint(JointId joint) const -> Result<JointReading> {
  return read<JointReading, Joints<Space>>(core_, status_, joint, cairn::read_joint<Space>);
}

template <class Space>
auto BasicWorld<Space>::joint_state(JointId joint) const -> Result<JointState> {
  return read<JointState, Joints<Space>>(core_, status_, joint, calls::joint_state<Space>);
}

template <class Space>
Status BasicWorld<Space>::set_joint_state(JointId joint, const JointState& state) {
  return change<calls::set_joint_state<Space>>(core_, status_, joint, state);
}

template <class Space>
std::span<const JointEvent> BasicWorld<Space>::joint_events() const {
  if (core_ == nullptr) return {};
  return core_->template get<Joints<Space>>().events.published.span();
}

template <class Space>
std::size_t BasicWorld<Space>::joint_count() const {
  return core_ != nullptr ? core_->template get<Joints<Space>>().records.size() : 0;
}

template <class Space>
std::size_t BasicWorld<Space>::joints(std::span<JointId> out) const {
  if (core_ == nullptr) return 0;
  const auto& all = core_->template get<Joints<Space>>();
  Listing<JointId> listing{out};
  all.records.for_each([&](Index id, const JointRecord<Space>& /*joint*/) { listing.add(all.pipeline.link_id(id)); });
  return listing.count;
}

template <class Space>
Result<std::size_t> BasicWorld<Space>::joints(BodyId body, std::span<JointId> out) const {
  return read<std::size_t, Joints<Space>>(core_, status_, body,
                                          [&](const Joints<Space>& all, Index id) -> Result<std::size_t> {
                                            Array<Index> ids(core_->allocator);
                                            if (!list_joints(all, id, ids)) return out_of_memory;
                                            Listing<JointId> listing{out};
                                            for (const Index joint : ids) listing.add(all.pipeline.link_id(joint));
                                            return listing.count;
                                          });
}

template bool play_call(Joints<Space2>&, std::uint8_t, FileReader&);
template bool play_call(Joints<Space3>&, std::uint8_t, FileReader&);
CAIRN_WORLD_MEMBERS;

}  // namespace cairn
