// A ragdoll of two bones under a game's arm of five: a root, an upper arm, a twist bone, a forearm and a finger.
#include "cairn/skeleton.hpp"

#include "cairn/ragdoll.hpp"
#include "math/transform.hpp"
#include "world/stage.hpp"

namespace cairn::test {
namespace {

template <class Space>
struct Skeletons : testing::Test {
  using Pose = BasicPose<Space>;
  using Arm = std::array<Pose, 5>;

  /// Each bone is 1 m along its parent's X.
  static Arm arm(float shoulder, float elbow, float finger) {
    Arm poses{};
    const std::array turns{0.0F, shoulder, 0.0F, elbow, finger};
    for (std::size_t i = 1; i < poses.size(); ++i)
      poses[i] = {to_world(poses[i - 1], {1, 0}), poses[i - 1].rotation * turn_by<Space>(turns[i])};
    return poses;
  }

  Skeletons() {
    const std::array<BasicSkeletonBone<Space>, 5> bones{{{}, {0U, 0U}, {1U}, {2U, 1U}, {3U}}};
    const std::array<Pose, 2> middles{{{{2, 0}, turn_by<Space>(1)}, {{3.5, 0}}}};
    must(map_skeleton(bones, arm(0, 0, 0), middles, skeleton));
  }

  std::array<BasicSkeletonBone<Space>, 5> skeleton;
};
TYPED_TEST_SUITE(Skeletons, Spaces);

TYPED_TEST(Skeletons, ABlendTurnsEachJointByItsShareAndLeavesTheRestAnimated) {
  std::array<BasicPose<TypeParam>, 2> limp;
  EXPECT_EQ(must(pose_for_ragdoll(this->skeleton, this->arm(pi / 2, -1, 0), limp)), 2U);
  EXPECT_TRUE(is_near(limp[0].position, {1, 1}, 1e-5));
  for (const float weight : {0.0F, 0.3F, 1.0F}) {
    typename TestFixture::Arm drawn;
    must(pose_from_ragdoll(this->skeleton, this->arm(0, 1, 0.5F), limp, weight, drawn));
    const auto expected = this->arm(weight * pi / 2, 1 - 2 * weight, 0.5F);
    for (std::size_t i = 0; i < drawn.size(); ++i) {
      EXPECT_TRUE(is_near(drawn[i].position, expected[i].position, 1e-5)) << weight << ' ' << i;
      EXPECT_LT(angle_between(drawn[i].rotation, expected[i].rotation), 1e-3);
    }
  }
}

TYPED_TEST(Skeletons, AMappingThatLeavesOutABoneOrHasTheWrongPoseIsRefused) {
  std::array<BasicPose<TypeParam>, 2> limp;
  EXPECT_TRUE(refused(pose_for_ragdoll(this->skeleton, limp, limp), ErrorCode::invalid_argument, "one entry"));
  this->skeleton[3].body = 2;
  EXPECT_TRUE(
      refused(pose_for_ragdoll(this->skeleton, this->arm(0, 0, 0), limp), ErrorCode::invalid_argument, "exactly one"));
}

TYPED_TEST(Skeletons, ARagdollThatIsLaunchedGoesOnAsItsAnimationWent) {
  using Space = TypeParam;
  BasicStage<Space> stage({.gravity = {}});
  const std::array<BasicBone<Space>, 1> bones{{{.collider = {.shape = scenes::ball<Space>(0.2F), .position = {1, 0}}}}};
  const auto doll = must(BasicRagdoll<Space>::add(stage, bones));
  const std::array<BasicPose<Space>, 1> earlier{{{{-0.03, 0}, turn_by<Space>(-0.02F)}}};
  must(doll.launch(stage, std::array<BasicPose<Space>, 1>{}, earlier, 0.01F));
  EXPECT_TRUE(is_near(stage.linear(doll.bodies()[0]), {3, 2}, 0.03));
  EXPECT_NEAR(about_z(stage.angular(doll.bodies()[0])), 2, 1e-3);
}

}  // namespace
}  // namespace cairn::test
