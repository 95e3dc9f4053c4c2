// The tables of joints.
#include "pipeline/saving.hpp"
#include "store/table_list.hpp"
#include "systems/joints/lifetime.hpp"
#include "systems/joints/saving.hpp"

namespace cairn {

namespace {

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
    joints.records.for_each([&](Index i, const JointRecord<Space>& /*joint*/) { save_joint(file, joints, i); });
  }

  static void load(FileReader& file, Joints<Space>& joints) {
    Pipeline<Space>& pipeline = joints.pipeline;
    for (const Zone zone : zones) file.have_memory(reserve_beside(joints.records, pipeline.links, zone));
    file.repeat([&] {
      const auto saved = file.get<SavedJoint<Space>>();
      const Index i = saved.index;
      if (!file.accept(check(pipeline, saved.def)) || !expect_free(file, pipeline.links, i) ||
          !file.have_memory(joints.awake.reserve_more(1)))
        return;
      const JointRecord<Space> record = load_joint(file, saved, joints.core.allocator);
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
