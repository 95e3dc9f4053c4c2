#include "cairn/ragdoll.hpp"

#include "joints/rig.hpp"

namespace cairn::test {
namespace {

template <class Space>
struct Ragdolls : testing::Test {
  using Poses = std::array<BasicPose<Space>, HumanBone::count>;

  BasicRagdoll<Space> add(const BasicBodyDef<Space>& body = {}) {
    return must(BasicRagdoll<Space>::add(world, skeleton, {body}));
  }

  Poses pose_of(const BasicRagdoll<Space>& doll) const {
    Poses pose;
    must(world.poses(doll.bodies(), pose));
    return pose;
  }

  /// Turns a limb and the one that hangs from it about z, at its joint.
  static void bend(Poses& pose, std::uint32_t first, std::uint32_t last, float angle) {
    const auto pivot = pose[first].position;
    for (BasicPose<Space>& bone : std::span(pose).subspan(first, last + 1 - first)) {
      bone = {to_world<Space>({pivot, turn_by<Space>(angle)}, to_float(bone.position - pivot)),
              turn_by<Space>(angle) * bone.rotation};
    }
  }

  BasicRig<Space> world;
  std::array<BasicBone<Space>, HumanBone::count> skeleton = choose<Space>(humanoid(), humanoid_2d());
};
TYPED_TEST_SUITE(Ragdolls, Spaces);

TYPED_TEST(Ragdolls, TheHumanoidHasItsHeightAndMassAndIsAtEaseWithoutGravity) {
  auto& rig = this->world;
  must(rig.set_gravity({}));
  const auto doll = this->add();
  const auto rest = this->pose_of(doll);
  float mass = 0;
  for (const BodyId body : doll.bodies()) mass += must(rig.mass_properties(body)).mass;
  EXPECT_NEAR(mass, 70, 1e-3);
  EXPECT_NEAR(must(rig.cast_ray({{0, 3}, {0, -3}}))->point.y, 1.8, 1e-4);
  EXPECT_NEAR(must(rig.cast_ray({project<TypeParam>(Position{0, -1, 0.08}), {0, 3}}))->point.y, 0, 1e-4);
  EXPECT_TRUE(rig.sleeps_within(0.6F));
  for (std::size_t i = 0; i < rest.size(); ++i)
    EXPECT_TRUE(is_near(rig.place(doll.bodies()[i]), rest[i].position, 1e-4));
}

TYPED_TEST(Ragdolls, FallTwoMetresAndSleepWithinEightSecondsInOnePiece) {
  auto& rig = this->world;
  rig.add_floor();
  for (int trial = 0; trial < 24; ++trial) {
    const auto turn = turn_about<TypeParam>({1, static_cast<float>(trial % 3), static_cast<float>(trial % 4 + 1)},
                                            0.27F * static_cast<float>(trial));
    const auto doll = this->add({.position = to_world<TypeParam>({{0, 2.9}, turn}, {0, -0.9F}), .rotation = turn});
    EXPECT_TRUE(rig.sleeps_within(8)) << trial;
    for (const JointId joint : doll.joints().subspan(1)) {
      EXPECT_LT(rig.gap(joint), 0.005) << trial;
      const auto def = must(rig.joint_def(joint));
      EXPECT_LT(rig.read(joint).cone, def.cone.limit.high + degree) << trial;
      for (std::size_t i = 0; i < def.angular.size(); ++i) {
        const float angle = rig.read(joint).angular[i];
        EXPECT_NEAR(angle, clamp(angle, def.angular[i].limit.low, def.angular[i].limit.high), 2 * degree) << trial;
      }
    }
    must(doll.remove(rig));
    EXPECT_EQ(rig.body_count() + rig.joint_count(), 1);
  }
}

TYPED_TEST(Ragdolls, PullThemselvesTogetherAfterOneBoneIsTeleported) {
  auto& rig = this->world;
  const auto doll = this->add({.gravity_scale = 0});
  must(rig.teleport(doll.bodies()[HumanBone::chest], {{30, 20}}));
  rig.run(120);
  for (const JointId joint : doll.joints().subspan(1)) EXPECT_LT(rig.gap(joint), 0.02);
}

TYPED_TEST(Ragdolls, AreDrivenToAPoseAgainstGravityAndGoLimpAgain) {
  auto& rig = this->world;
  const auto doll = this->add();
  must(rig.set_kind(doll.bodies()[HumanBone::pelvis], BodyKind::kinematic));
  auto pose = this->pose_of(doll);
  this->bend(pose, HumanBone::left_upper_arm, HumanBone::left_forearm, 1.4F);
  this->bend(pose, HumanBone::left_forearm, HumanBone::left_forearm, 0.8F);
  this->bend(pose, HumanBone::right_thigh, HumanBone::right_shin, 1.2F);
  this->bend(pose, HumanBone::right_shin, HumanBone::right_shin, -0.5F);
  for (int step = 0; step < 180; ++step) {
    must(doll.drive(rig, pose, 200));
    rig.run();
  }
  EXPECT_EQ(rig.awake_count(), 0);
  for (std::size_t i = 0; i < pose.size(); ++i) {
    EXPECT_LT(angle_between(this->pose_of(doll)[i].rotation, pose[i].rotation), degree) << i;
  }
  must(doll.drive(rig, pose, 0));
  rig.run(240);
  EXPECT_LT(rig.place(doll.bodies()[HumanBone::right_shin]).y, 0.55);
}

TYPED_TEST(Ragdolls, TakeAPoseAtOnceAndAtRest) {
  auto& rig = this->world;
  const auto doll = this->add({.linear_velocity = {3, 0}});
  auto pose = this->pose_of(doll);
  this->bend(pose, HumanBone::left_shin, HumanBone::left_shin, -2);
  rig.run(30);
  must(doll.set_pose(rig, pose));
  EXPECT_NEAR(rig.read(doll.joints()[HumanBone::left_shin]).angular.back(), -2, 1e-5);
  rig.run(10);
  for (const BodyId body : doll.bodies()) EXPECT_TRUE(is_near(rig.linear(body), {0, -10 * g * dt}, 0.02));
}

TYPED_TEST(Ragdolls, BonesThatOverlapAtRestDoNotPushEachOther) {
  auto& rig = this->world;
  const std::array<BasicBone<TypeParam>, 3> bones{
      {{}, {.parent = 0, .rest_pose = {{0.1F, 0}}}, {.parent = 0, .rest_pose = {{0.2F, 0}}}}};
  const auto doll =
      must(BasicRagdoll<TypeParam>::add(rig, bones, {.body = {.gravity_scale = 0}, .self_collision = true}));
  rig.run(10);
  EXPECT_TRUE(is_near(rig.place(doll.bodies()[2]), {0.2, 0}, 1e-6));
}

TYPED_TEST(Ragdolls, BadInputIsRefusedAndChangesNothing) {
  using Doll = BasicRagdoll<TypeParam>;
  auto& rig = this->world;
  const Doll doll = this->add({.asleep = true});
  EXPECT_EQ(rig.awake_count(), 0);
  const std::uint64_t hash = rig.hash();
  auto pose = this->pose_of(doll);
  EXPECT_TRUE(refused(doll.drive(rig, pose, -1), ErrorCode::invalid_argument, "max_torque"));
  EXPECT_TRUE(refused(doll.drive(rig, std::span(pose).first(3), 1), ErrorCode::invalid_argument, "each bone"));
  pose[0].position.x = 5;
  pose[9].position.x = NAN;
  EXPECT_TRUE(refused(doll.set_pose(rig, pose), ErrorCode::invalid_argument, "position"));
  EXPECT_TRUE(refused(Doll::add(rig, {}), ErrorCode::invalid_argument, "1 to 64"));
  this->skeleton[9].joint.break_force = -1;
  EXPECT_TRUE(refused(Doll::add(rig, this->skeleton), ErrorCode::invalid_argument, "break_force"));
  this->skeleton[5].parent = 5;
  EXPECT_TRUE(refused(Doll::add(rig, this->skeleton), ErrorCode::invalid_argument, "parent"));
  EXPECT_EQ(rig.hash(), hash);
}

}  // namespace
}  // namespace cairn::test
