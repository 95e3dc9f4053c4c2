#include "cairn/skeleton.hpp"

#include <bitset>

#include "base/platform.hpp"
#include "cairn/ragdoll.hpp"
#include "systems/bodies/body.hpp"

namespace cairn {
namespace {

template <class Space>
using Skeleton = std::span<const BasicSkeletonBone<Space>>;
template <class Space>
using Poses = std::span<const BasicPose<Space>>;

template <class Space>
BasicPose<Space> moved_by(const BasicPose<Space>& outer, const BasicTransform<Space>& inner) {
  return {to_world(with_unit_rotation(outer), inner.position), normalize(outer.rotation * inner.rotation)};
}

template <class Space>
BasicTransform<Space> seen_from(const BasicPose<Space>& outer, const BasicPose<Space>& pose) {
  return relative(with_unit_rotation(outer), with_unit_rotation(pose));
}

template <class Space>
std::size_t count_mapped(Skeleton<Space> skeleton) {
  return static_cast<std::size_t>(
      std::ranges::count_if(skeleton, [](const auto& bone) { return bone.body.has_value(); }));
}

template <class Space>
Status check_poses(Poses<Space> poses, std::size_t count, const char* otherwise) {
  if (poses.size() != count) return invalid(otherwise);
  Status status;
  for (const BasicPose<Space>& pose : poses) status = first_failure({status, check(pose)});
  return status;
}

template <class Space>
Status check_mapping(Skeleton<Space> skeleton, Poses<Space> pose, std::optional<Poses<Space>> ragdoll, bool has_room) {
  constexpr std::size_t most = BasicRagdoll<Space>::max_bones;
  if (skeleton.size() > 4096) return {ErrorCode::limit_exceeded, "a game's skeleton can have at most 4,096 bones"};
  const std::size_t mapped = count_mapped(skeleton);
  std::bitset<most> taken;
  for (std::size_t i = 0; i < skeleton.size(); ++i) {
    const BasicSkeletonBone<Space>& bone = skeleton[i];
    const Status status = first_failure({
        require(!bone.parent || *bone.parent < i, "a bone's parent must come before it"),
        require(!bone.body || (*bone.body < std::min(mapped, most) && !taken[*bone.body]),
                "each bone of the ragdoll, from the first on, must be named by exactly one of the skeleton"),
        require(is_within(bone.offset.position, max_offset), "a bone's offset must be finite and within 1e7"),
        check_rotation(bone.offset.rotation),
    });
    if (!status.ok()) return status;
    if (bone.body) taken[*bone.body] = true;
  }
  return first_failure(
      {check_poses(pose, skeleton.size(), "a skeleton's pose needs one entry for each bone"),
       ragdoll ? check_poses(*ragdoll, mapped, "a ragdoll's pose needs one entry for each bone") : Status{},
       require(has_room, "the buffer needs room for each bone")});
}

template <class Space>
Result<std::size_t> fit_offsets(Skeleton<Space> skeleton, Poses<Space> pose, Poses<Space> ragdoll,
                                std::span<BasicSkeletonBone<Space>> out) {
  const StandardFloats floats;
  if (const Status status = check_mapping<Space>(skeleton, pose, ragdoll, out.size() >= skeleton.size()); !status.ok())
    return status;
  for (std::size_t i = 0; i < skeleton.size(); ++i) {
    BasicSkeletonBone<Space>& bone = out[i] = skeleton[i];
    if (bone.body) bone.offset = seen_from(pose[i], ragdoll[*bone.body]);
  }
  return skeleton.size();
}

template <class Space>
Result<std::size_t> pose_bodies(Skeleton<Space> skeleton, Poses<Space> pose, std::span<BasicPose<Space>> out) {
  const StandardFloats floats;
  const std::size_t mapped = count_mapped(skeleton);
  if (const Status status = check_mapping<Space>(skeleton, pose, std::nullopt, out.size() >= mapped); !status.ok())
    return status;
  for (std::size_t i = 0; i < skeleton.size(); ++i) {
    if (const std::optional<std::uint32_t> body = skeleton[i].body) out[*body] = moved_by(pose[i], skeleton[i].offset);
  }
  return mapped;
}

/// It finds the limp pose, takes that into the parents' frames from the leaves up, and blends from the roots down.
template <class Space>
Result<std::size_t> blend_bones(Skeleton<Space> skeleton, Poses<Space> animated, Poses<Space> ragdoll, float weight,
                                std::span<BasicPose<Space>> out) {
  const StandardFloats floats;
  const Status status =
      first_failure({check_mapping<Space>(skeleton, animated, ragdoll, out.size() >= skeleton.size()),
                     require(in_range(weight, 0, 1), "a blend's weight must be from 0 to 1"),
                     require(out.empty() || out.data() != animated.data(), "a pose cannot be blended in place")});
  if (!status.ok()) return status;
  const auto in_parent = [&](Poses<Space> poses, std::size_t i) -> BasicPose<Space> {
    const std::optional<std::uint32_t> parent = skeleton[i].parent;
    if (!parent) return with_unit_rotation(poses[i]);
    const BasicTransform<Space> local = seen_from(poses[*parent], poses[i]);
    return {to_double(local.position), local.rotation};
  };
  const auto in_world = [&](const BasicPose<Space>& local, std::size_t i) {
    const std::optional<std::uint32_t> parent = skeleton[i].parent;
    return parent ? moved_by<Space>(out[*parent], {to_float(local.position), local.rotation}) : local;
  };
  for (std::size_t i = 0; i < skeleton.size(); ++i) {
    const BasicSkeletonBone<Space>& bone = skeleton[i];
    const auto back = inverse(unit(bone.offset.rotation));
    out[i] = bone.body ? moved_by<Space>(ragdoll[*bone.body], {rotate(back, -bone.offset.position), back})
                       : in_world(in_parent(animated, i), i);
  }
  for (std::size_t i = skeleton.size(); i-- > 0;) out[i] = in_parent(out, i);
  for (std::size_t i = 0; i < skeleton.size(); ++i) {
    const BasicPose<Space> from = in_parent(animated, i);
    out[i] = in_world({from.position + double{weight} * (out[i].position - from.position),
                       turned(from.rotation, weight * turn_to(from.rotation, out[i].rotation))},
                      i);
  }
  return skeleton.size();
}

}  // namespace

Result<std::size_t> map_skeleton(Skeleton<Space3> skeleton, Poses<Space3> pose, Poses<Space3> ragdoll_pose,
                                 std::span<SkeletonBone> out) {
  return reported(fit_offsets(skeleton, pose, ragdoll_pose, out));
}

Result<std::size_t> pose_for_ragdoll(Skeleton<Space3> skeleton, Poses<Space3> pose, std::span<Pose> out) {
  return reported(pose_bodies(skeleton, pose, out));
}

Result<std::size_t> pose_from_ragdoll(Skeleton<Space3> skeleton, Poses<Space3> animated, Poses<Space3> ragdoll_pose,
                                      float weight, std::span<Pose> out) {
  return reported(blend_bones(skeleton, animated, ragdoll_pose, weight, out));
}

Result<std::size_t> map_skeleton(Skeleton<Space2> skeleton, Poses<Space2> pose, Poses<Space2> ragdoll_pose,
                                 std::span<SkeletonBone2D> out) {
  return reported(fit_offsets(skeleton, pose, ragdoll_pose, out));
}

Result<std::size_t> pose_for_ragdoll(Skeleton<Space2> skeleton, Poses<Space2> pose, std::span<Pose2D> out) {
  return reported(pose_bodies(skeleton, pose, out));
}

Result<std::size_t> pose_from_ragdoll(Skeleton<Space2> skeleton, Poses<Space2> animated, Poses<Space2> ragdoll_pose,
                                      float weight, std::span<Pose2D> out) {
  return reported(blend_bones(skeleton, animated, ragdoll_pose, weight, out));
}

}  // namespace cairn
