// Bodies and joints made from a skeleton.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "cairn/result.hpp"
#include "cairn/world.hpp"

namespace cairn {

template <class Space>
struct BasicBone {
  std::optional<std::uint32_t> parent{};  ///< An earlier bone. A root has none.
  BasicTransform<Space> rest_pose{};      ///< In the skeleton's frame. Its body's origin is the bone's.
  BasicColliderDef<Space> collider{};
  BasicMassDef<Space> mass{};
  /// To its parent. Both of its frames are given in this bone's own, as they lie at rest, and its bodies are filled in.
  BasicJointDef<Space> joint{};
};

template <class Space>
struct BasicRagdollDef {
  /// Where the skeleton's frame is. Every bone's body takes the rest of this too, but for its mass.
  BasicBodyDef<Space> body{};
  /// Even so, bones that a joint joins or that overlap at rest pass through each other. A 2D figure is seen from the
  /// side, where its limbs must cross.
  bool self_collision = Space::dimensions == 3;
};

/// Only a list of handles, to be copied and rolled back like any other value. Poses are in the world, one for each
/// bone.
template <class Space>
class BasicRagdoll {
 public:
  static constexpr std::size_t max_bones = 64;

  static Result<BasicRagdoll> add(BasicWorld<Space>& world, std::span<const BasicBone<Space>> skeleton,
                                  const BasicRagdollDef<Space>& def = {});
  /// Removes whatever is left of it.
  Status remove(BasicWorld<Space>& world) const;

  /// One for each bone. `world.poses(bodies(), out)` reads the pose.
  [[nodiscard]] std::span<const BodyId> bodies() const { return {bodies_.data(), count_}; }
  /// A root's is a default handle.
  [[nodiscard]] std::span<const JointId> joints() const { return {joints_.data(), count_}; }

  /// Puts it in a pose at once, and at rest.
  Status set_pose(BasicWorld<Space>& world, std::span<const BasicPose<Space>> pose) const;
  /// Puts it in a pose at once, moving as it would if it had come from the `earlier` one in these `seconds`.
  Status launch(BasicWorld<Space>& world, std::span<const BasicPose<Space>> pose,
                std::span<const BasicPose<Space>> earlier, float seconds) const;
  /// Aims a motor on each angle that is not locked at the angle that it has in this pose. Roots are not driven, and
  /// broken joints are passed over. `max_torque` is in N·m, and zero lets it go limp.
  Status drive(BasicWorld<Space>& world, std::span<const BasicPose<Space>> pose, float max_torque) const;

 private:
  Status add_bone(BasicWorld<Space>& world, std::span<const BasicBone<Space>> skeleton,
                  const BasicRagdollDef<Space>& def);

  std::array<BodyId, max_bones> bodies_{};
  std::array<JointId, max_bones> joints_{};
  std::size_t count_ = 0;
};

using Bone = BasicBone<Space3>;
using RagdollDef = BasicRagdollDef<Space3>;
using Ragdoll = BasicRagdoll<Space3>;

using Bone2D = BasicBone<Space2>;
using RagdollDef2D = BasicRagdollDef<Space2>;
using Ragdoll2D = BasicRagdoll<Space2>;

/// The bones of `humanoid`, by their places.
struct HumanBone {
  enum : std::uint32_t {
    pelvis,
    chest,
    head,
    left_upper_arm,
    left_forearm,
    right_upper_arm,
    right_forearm,
    left_thigh,
    left_shin,
    right_thigh,
    right_shin,
    count,
  };
};

/// A figure of capsules that stands on the origin, facing along X with its arms down. `height` is in metres,
/// and `mass` in kg. Its bones are the pelvis, the chest and the head, then the upper and the lower part of the left
/// arm, the right arm, the left leg and the right leg.
[[nodiscard]] std::array<Bone, HumanBone::count> humanoid(float height = 1.8F, float mass = 70,
                                                          float units_per_meter = 1);
[[nodiscard]] std::array<Bone2D, HumanBone::count> humanoid_2d(float height = 1.8F, float mass = 70,
                                                               float units_per_meter = 1);

}  // namespace cairn
