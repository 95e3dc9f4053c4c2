// What `save_bodies` wrote, read and checked against the world that is to take it in. Nothing in it is trusted, and
// reading it changes nothing.
#pragma once

#include "systems/replication/placement.hpp"
#include "systems/replication/replication.hpp"
#include "systems/replication/saved_bodies.hpp"

namespace cairn {

template <class Space>
class Parcel {
 public:
  /// A member's place in the list, or else the index of a body of the world. Both are `none` for the world itself.
  struct End {
    Index member = none;
    Index body = none;
    Index collider = none;
  };

  struct Joint {
    std::array<End, 2> ends;
    JointRecord<Space> record;
  };

  struct Rule {
    std::array<End, 2> ends;
    RuleRecord rule;
  };

  Parcel(const Replication<Space>& all, const BasicPlacement<Space>& placement) : all_(&all), placement_(&placement) {}

  void read(FileReader& file) {
    const bool has_same_unit = file.get<float>() == all_->core.tolerances.meter;
    file.require(require(has_same_unit, "the bodies were saved from a world with another unit of length"));
    file.repeat([&] { read_member(file); });
    file.repeat([&] { read_joint(file); });
    file.repeat([&] { read_rule(file); });
  }

  static Node node_for(const SavedMember<Space>& member) {
    Node node = to_node(member.def);
    node.autonomous = node.has_mass = member.character.has_value();
    return node;
  }

 private:
  const Replication<Space>* all_;

 public:
  Array<SavedMember<Space>> members{all_->core.allocator};
  Array<BasicColliderDef<Space>> colliders{all_->core.allocator};  ///< Member by member.
  Array<SavedWheel<Space>> wheels{all_->core.allocator};           ///< Likewise.
  Array<Joint> joints{all_->core.allocator};
  Array<Rule> rules{all_->core.allocator};
  Index loose_joints = 0;

 private:
  [[nodiscard]] std::uint64_t renamed(std::uint64_t name) const {
    return name == 0 ? 0 : name + placement_->user_data_offset;
  }

  void read_member(FileReader& file) {
    auto member = file.get<SavedMember<Space>>();
    BasicBodyDef<Space>& def = member.def;
    const auto check_state = [&] { return check(member.state, node_for(member), def.can_sleep); };
    if (!file.accept(first_failure({check(def), check_state()}))) return;
    if (placement_->pose && !relocation_) relocation_.emplace(member.state.pose, *placement_->pose);
    if (relocation_) relocation_->apply(member.state);
    file.require(check_state());
    def.position = member.state.pose.position;
    def.rotation = member.state.pose.rotation;
    def.user_data = renamed(def.user_data);
    if (!placement_->pose && def.user_data != 0) {
      const Result<Index> namesake = all_->names.find(def.user_data);
      file.require(namesake);
      file.require(
          require(namesake.value_or(none) == none, "a body here already has the user data of one that is to be added"));
    }

    const Index first_collider = colliders.size();
    for (Index i = 0; i < member.colliders && file.ok(); ++i) {
      const auto collider = file.get<BasicColliderDef<Space>>();
      if (file.accept(check(collider, def.kind))) file.have_memory(colliders.try_push(collider));
    }
    if (member.character && file.accept(check(*member.character))) {
      file.expect(def.kind == BodyKind::kinematic && member.colliders > 0 &&
                      fits_collider(*member.character, colliders[first_collider]),
                  "the data holds a character that cannot exist");
    }
    file.accept(check_chassis(node_for(member), def.outside_rollback, member.wheels));
    for (Index i = 0; i < member.wheels && file.ok(); ++i) {
      const auto wheel = file.get<SavedWheel<Space>>();
      if (file.accept(first_failure({check(wheel.def, i, member.wheels), check(wheel.state)})))
        file.have_memory(wheels.try_push(wheel));
    }
    if (member.drivetrain && file.accept(check(*member.drivetrain)))
      file.expect(member.wheels > 0, "the data holds a drivetrain that cannot exist");
    file.have_memory(members.try_push(member));
  }

  /// Nothing if the world has no such body, or the body no such collider.
  std::optional<End> find_end(FileReader& file, const SavedEnd& saved) {
    End end{saved.member, none, saved.collider};
    Index collider_count = 0;
    if (saved.member == none) {
      const bool is_beside_original = placement_->pose && placement_->user_data_offset == 0;
      const Result<Index> found = all_->names.find(is_beside_original ? 0 : renamed(saved.user_data));
      file.have_memory(found.code() != ErrorCode::out_of_memory);
      end.body = found.value_or(none);
      if (end.body == none) return std::nullopt;
      if (end.collider != none) all_->pipeline.for_each_proxy(end.body, [&](Index /*id*/) { ++collider_count; });
    } else if (file.expect(saved.member < members.size(), "the data names a body that it does not hold")) {
      collider_count = members[saved.member].colliders;
    }
    return file.ok() && (end.collider == none || end.collider < collider_count) ? std::optional(end) : std::nullopt;
  }

  void read_joint(FileReader& file) {
    const auto ends = file.get<std::array<SavedEnd, 2>>();
    auto saved = file.get<SavedJoint<Space>>();
    const auto check_def = [&] {
      const auto check_end = [](const BasicJointEnd<Space>& end) {
        return end.body ? check_frame(end.frame) : check(end.frame);
      };
      return first_failure({check_end(saved.def.ends.a), check_end(saved.def.ends.b), check_action(saved.def)});
    };
    if (!file.accept(check_def())) return;
    if (relocation_) relocation_->apply(saved.def, saved.state);
    if (!file.require(check_def())) return;
    Joint joint{{}, load_joint(file, saved, all_->core.allocator)};
    bool is_loose = false;
    for (const int side : {0, 1}) {
      if (!(side == 0 ? saved.def.ends.a : saved.def.ends.b).body) continue;
      const std::optional<End> end = find_end(file, ends[side]);
      is_loose = is_loose || !end;
      joint.ends[side] = end.value_or(End{});
    }
    if (is_loose) {
      ++loose_joints;
      return;
    }
    const auto is_fit = [&](const End& end) { return end.member == none || !members[end.member].def.outside_rollback; };
    if (file.expect(joint.ends[0].member != joint.ends[1].member && std::ranges::all_of(joint.ends, is_fit),
                    "the data holds a joint that cannot exist"))
      file.have_memory(joints.try_push(std::move(joint)));
  }

  void read_rule(FileReader& file) {
    const auto [ends, rule, surface] = file.get<SavedMemberRule>();
    const auto [a, b] = ends;
    const bool differ = a.member != b.member || (a.member != none && a.collider != b.collider);
    if (!file.accept(first_failure({check(rule), check(surface)})) ||
        !file.expect(differ && (a.collider == none) == (b.collider == none), "the data holds a rule that cannot exist"))
      return;
    const std::array found{find_end(file, a), find_end(file, b)};
    if (found[0] && found[1]) file.have_memory(rules.try_push({{*found[0], *found[1]}, {{}, rule, packed(surface)}}));
  }

  const BasicPlacement<Space>* placement_;
  std::optional<Relocation<Space>> relocation_;
};

}  // namespace cairn
