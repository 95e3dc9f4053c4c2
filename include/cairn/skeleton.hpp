// Between a game's own skeleton and a ragdoll, which has fewer bones. Poses are in the world, one for each bone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "cairn/result.hpp"
#include "cairn/space.hpp"

namespace cairn {

/// One of the game's bones, of which there may be 4,096.
template <class Space>
struct BasicSkeletonBone {
  std::optional<std::uint32_t> parent{};  ///< An earlier bone. A root has none.
  /// The bone of the ragdoll that it moves with. Each of those needs exactly one. Without it, it follows its parent.
  std::optional<std::uint32_t> body{};
  BasicTransform<Space> offset{};  ///< Of that bone of the ragdoll, in its own frame.
};

using SkeletonBone = BasicSkeletonBone<Space3>;
using SkeletonBone2D = BasicSkeletonBone<Space2>;

/// Copies the skeleton, with the offsets that it has when it and the ragdoll stand alike in these poses.
Result<std::size_t> map_skeleton(std::span<const SkeletonBone> skeleton, std::span<const Pose> pose,
                                 std::span<const Pose> ragdoll_pose, std::span<SkeletonBone> out);
Result<std::size_t> map_skeleton(std::span<const SkeletonBone2D> skeleton, std::span<const Pose2D> pose,
                                 std::span<const Pose2D> ragdoll_pose, std::span<SkeletonBone2D> out);

/// The ragdoll's pose for one of the skeleton.
Result<std::size_t> pose_for_ragdoll(std::span<const SkeletonBone> skeleton, std::span<const Pose> pose,
                                     std::span<Pose> out);
Result<std::size_t> pose_for_ragdoll(std::span<const SkeletonBone2D> skeleton, std::span<const Pose2D> pose,
                                     std::span<Pose2D> out);

/// The skeleton's pose to draw: the `animated` one at a `weight` of 0, and the ragdoll's at 1. Each bone is blended in
/// its parent's frame, so limbs keep their lengths. Bones that the ragdoll lacks stay animated there.
Result<std::size_t> pose_from_ragdoll(std::span<const SkeletonBone> skeleton, std::span<const Pose> animated,
                                      std::span<const Pose> ragdoll_pose, float weight, std::span<Pose> out);
Result<std::size_t> pose_from_ragdoll(std::span<const SkeletonBone2D> skeleton, std::span<const Pose2D> animated,
                                      std::span<const Pose2D> ragdoll_pose, float weight, std::span<Pose2D> out);

}  // namespace cairn
