// The tables of joints.
#include "pipeline/saving.hpp"
#include "store/table_list.hpp"
#include "systems/joints/checks.hpp"
#include "systems/joints/fields.hpp"
#include "systems/joints/lifetime.hpp"
#include "systems/joints/paths.hpp"

namespace cairn {

namespace {

template <class Space>
struct SavedJoint {
  Index index = none;
  BasicJointDef<Space> def{};
  JointState<Space> state{};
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
detail::GeometryRef load_path(FileReader& file, Index count, bool closed, const Allocator& allocator) {
  Array<BasicPathPoint<Space>> points(allocator);
  while (points.size() < count && file.ok()) file.have_memory(points.try_push(file.get<BasicPathPoint<Space>>()));
  const Result<detail::GeometryRef> path = make_path<Space>(points.span(), closed, allocator);
  return file.accept(path) ? path.value() : detail::GeometryRef{};
}

template <class Space>
struct JointTable {
  static constexpr std::uint8_t id = 1;

  static RecordKey key(const Joints<Space>& /*joints*/, Index i) { return {Subject::link, i}; }

  static void describe(auto& v, const Joints<Space>& joints, Index i) {
    const JointRecord<Space>& joint = joints.records[i];
    v.look("", to_def(joint, [](Index body) { return BodyId{body}; }));
    if (path_of(joint) != nullptr) v.look("path", path_of(joint)->content_hash);
    if (joint.slot == none) v.look("", joint.state);
  }

  static void save(FileWriter& file, const Joints<Space>& joints) {
    file.put(joints.records.size());
    joints.records.for_each([&](Index i, const JointRecord<Space>& joint) {
      const PathData<Space>* const path = path_of(joint);
      const auto knots = path != nullptr ? path->knots : std::span<const PathKnot<Space>>{};
      file.put(SavedJoint<Space>{i, def_of(joints.pipeline, joint), joints.state_of(i),
                                 static_cast<Index>(knots.size()), path != nullptr && path->closed});
      for (const PathKnot<Space>& knot : knots) file.put(BasicPathPoint<Space>{knot.position, knot.bank});
    });
  }

  static void load(FileReader& file, Joints<Space>& joints) {
    Pipeline<Space>& pipeline = joints.pipeline;
    for (const Zone zone : zones) file.have_memory(reserve_beside(joints.records, pipeline.links, zone));
    file.repeat([&] {
      const auto [i, def, state, path_points, closed] = file.get<SavedJoint<Space>>();
      if (!file.accept(check(pipeline, def)) || !expect_free(file, pipeline.links, i) ||
          !file.have_memory(joints.awake.reserve_more(1)))
        return;
      JointRecord<Space> record;
      define(record, def);
      record.state = state;
      if (path_points > 0 &&
          file.expect(def.coupling.kind == CouplingKind::path, "the data gives a path to a joint that follows none"))
        record.path = load_path<Space>(file, path_points, closed, joints.core.allocator);
      put_joint(joints, i, pipeline.links[i].generation, record);
      file.expect(sleeper_behind(pipeline.nodes, record.body) == none,
                  "the data joins an awake body to a sleeping one");
      settle_joint(joints, i);
    });
  }
};

template <class Space>
struct AwakeJointTable {
  static RecordKey key(const Joints<Space>& joints, Index slot) { return {Subject::link, joints.awake[slot].id}; }
  static void describe(auto& v, const Joints<Space>& joints, Index slot) { v.look("", joints.awake[slot].state); }
};

}  // namespace

template <class Space>
void list_tables(Joints<Space>& joints) {
  TableList<Joints<Space>> list(joints.core.store, joints);
  list.template add<JointTable<Space>>(joints.records);
  list.template add<AwakeJointTable<Space>>(joints.awake);
  list.template add_events<3>(joints.events);
}

template void list_tables(Joints<Space2>&);
template void list_tables(Joints<Space3>&);

}  // namespace cairn
