// One joint to and from a file.
#pragma once

#include "systems/joints/checks.hpp"
#include "systems/joints/fields.hpp"
#include "systems/joints/paths.hpp"

namespace cairn {

template <class Space>
struct SavedJoint {
  Index index = none;
  BasicJointDef<Space> def{};
  JointMemory<Space> state{};
  Index path_points = 0;  ///< They follow it.
  bool closed = false;
};

template <class V, class Space>
void fields(V& v, SavedJoint<Space>& x) {
  v(1, "joint", x.index);
  v(2, "joint", x.def);
  v(3, "joint", x.state);
  v(4, "path", x.path_points);
  v(5, "path", x.closed);
}

template <class Space>
void save_joint(FileWriter& file, const Joints<Space>& joints, Index id) {
  const JointRecord<Space>& joint = joints.records[id];
  const PathData<Space>* const path = path_of(joint);
  const auto knots = path != nullptr ? path->knots : std::span<const PathKnot<Space>>{};
  file.put(SavedJoint<Space>{id, def_of(joints.pipeline, joint), joints.state_of(id), static_cast<Index>(knots.size()),
                             path != nullptr && path->closed});
  for (const PathKnot<Space>& knot : knots) file.put(BasicPathPoint<Space>{knot.position, knot.bank});
}

/// For a joint that has just been read, and whose definition has passed its checks. It reads the path that follows.
template <class Space>
JointRecord<Space> load_joint(FileReader& file, const SavedJoint<Space>& saved, const Allocator& allocator) {
  JointRecord<Space> record;
  define(record, saved.def);
  record.state = saved.state;
  if (saved.path_points == 0 ||
      !file.expect(saved.def.coupling.kind == CouplingKind::path, "the data gives a path to a joint that follows none"))
    return record;
  Array<BasicPathPoint<Space>> points(allocator);
  while (points.size() < saved.path_points && file.ok())
    file.have_memory(points.try_push(file.get<BasicPathPoint<Space>>()));
  const Result<detail::GeometryRef> path = make_path<Space>(points.span(), saved.closed, allocator);
  if (path.code() == ErrorCode::out_of_memory ? file.require(path) : file.accept(path)) record.path = path.value();
  return record;
}

}  // namespace cairn
