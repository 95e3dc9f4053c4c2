// Joints with the rest of the world: sleep, pairs, events, edits, refusals and history.
#include <limits>

#include "cairn/driver.hpp"
#include "joints/rig.hpp"

namespace cairn::test {
namespace {

template <class Space>
using JointLife = InSpace<Space>;
TYPED_TEST_SUITE(JointLife, Spaces);

/// A ball that hangs asleep 2 m under a kinematic body.
template <class Space>
struct Hanging : BasicRig<Space> {
  Hanging() { EXPECT_TRUE(this->sleeps_within(1)); }

  BodyId hook = must(this->add_body({.kind = BodyKind::kinematic}));
  BodyId load = this->add({.position = {0, -2}}, ball<Space>());
  JointId joint = this->join(ball_joint(this->at(hook, load, {})));
};

TYPED_TEST(JointLife, ASleeperIsPulledInTheStepInWhichItsHookMoves) {
  for (const bool by_target : {false, true}) {
    Hanging<TypeParam> rig;
    must(by_target ? rig.move_to(rig.hook, {{0, 0.01 * dt}}) : rig.set_linear_velocity(rig.hook, {0, 0.01F}));
    rig.run();
    EXPECT_NEAR(rig.linear(rig.load).y, 0.01, 1e-3);
    rig.run(120);
    EXPECT_EQ(rig.awake(rig.load), !by_target);
  }
}

TYPED_TEST(JointLife, ASleeperFallsWhenItsHoldIsTakenAway) {
  using Rigged = Hanging<TypeParam>;
  for (const auto& [name, act] : std::initializer_list<Named<void(Rigged&)>>{
           {"joint removed", [](Rigged& r) { must(r.remove_joint(r.joint)); }},
           {"joint freed", [](Rigged& r) { r.change(r.joint, [](auto& def) { def.linear[1] = {}; }); }},
           {"hook removed", [](Rigged& r) { must(r.remove_body(r.hook)); }},
           {"hook disabled", [](Rigged& r) { must(r.set_enabled(r.hook, false)); }},
           {"hook dynamic", [](Rigged& r) { must(r.set_kind(r.hook, BodyKind::dynamic, Wake::no)); }}}) {
    Rigged rig;
    act(rig);
    rig.run(30);
    EXPECT_NEAR(rig.linear(rig.load).y, -g / 2, 0.02) << name;
  }
}

TYPED_TEST(JointLife, ASleeperFollowsAHookThatIsTeleportedOrReplaced) {
  Hanging<TypeParam> rig;
  must(rig.teleport(rig.hook, {{0, 5}}));
  EXPECT_TRUE(rig.sleeps_within(2));
  EXPECT_TRUE(is_near(rig.place(rig.load), {0, 3}, 1e-3));
  rig.change(rig.joint, [](auto& def) { def.ends.a = {}; });
  EXPECT_EQ(must(rig.joints(rig.hook, {})), 0);
  EXPECT_TRUE(rig.sleeps_within(2));
  EXPECT_TRUE(is_near(rig.place(rig.load), {0, -2}, 1e-3));
}

TYPED_TEST(JointLife, SettingWhatAJointHasWakesNothing) {
  Hanging<TypeParam> rig;
  const std::uint64_t hash = rig.hash();
  rig.change(rig.joint, [](auto& def) { def.user_data = 7; });
  EXPECT_EQ(rig.hash(), hash);
  EXPECT_EQ(must(rig.joint_def(rig.joint)).user_data, 7);
}

TYPED_TEST(JointLife, BodiesJoinedInTheirSleepWakeAsOne) {
  BasicRig<TypeParam> rig;
  std::vector<BodyId> links;
  for (int i = 0; i < 50; ++i) {
    links.push_back(rig.add({.position = {2.0 * i, 0}, .asleep = true}));
    if (i > 0) must(rig.add_joint(ball_joint(rig.at(links[i - 1], links[i], {2.0 * i - 1, 0})), Wake::no));
  }
  rig.run();
  EXPECT_EQ(rig.awake_count(), 0);
  must(rig.add_joint(ball_joint(rig.at(links[20], rig.block({40, 2}), {40, 1})), Wake::no));
  EXPECT_EQ(rig.awake_count(), 51);
  must(rig.sleep(links[3]));
  EXPECT_EQ(rig.awake_count(), 0);
}

TYPED_TEST(JointLife, JoinedBodiesCollideOnlyIfAskedAndTheirPairEndsOnce) {
  BasicRestingCube<TypeParam> stage;
  const BodyId sensor = stage.add({.kind = BodyKind::fixed}, {.shape = scenes::ball<TypeParam>(30), .sensor = true});
  must(stage.add_joint({.ends = {{sensor}, {stage.body}}}));
  const JointId joint = must(stage.add_joint({.ends = {{stage.floor}, {stage.body}}, .collide = true}));
  stage.run(10);
  EXPECT_EQ(stage.touching().size(), 2);
  must(stage.set_joint(joint, {.ends = {{stage.floor}, {stage.body}}}));
  stage.run();
  ASSERT_EQ(stage.count(ContactEventKind::end), 1);
  EXPECT_FALSE(side_of(stage.logged().back(), stage.floor).sensor);
  stage.run(9);
  EXPECT_NEAR(stage.linear(stage.body).y, -10 * g * dt, 0.01);
  must(stage.remove_joint(joint));
  EXPECT_TRUE(stage.sleeps_within(3));
  EXPECT_NEAR(stage.place(stage.body).y, 0.5, 0.005);
  EXPECT_EQ(stage.touching().size(), 2);
}

TYPED_TEST(JointLife, AJointBreaksPastItsThresholdWithOneEvent) {
  for (const bool by_torque : {false, true}) {
    BasicRig<TypeParam> rig;
    const BodyId beam = rig.block({2, 0});
    auto def = weld_joint(rig.at(the_world, beam, {}));
    (by_torque ? def.break_torque : def.break_force) = (by_torque ? 3 : 1.5F) * g;
    def.user_data = 9;
    const JointId joint = rig.join(def);
    ASSERT_TRUE(rig.sleeps_within(1));
    ASSERT_TRUE(rig.contains(joint));
    must(rig.apply_force(beam, {0, -g}));
    rig.run();
    const JointEvent expected{JointEventKind::broken, rig.step_count(), joint, {}, beam, 9};
    EXPECT_TRUE(std::ranges::equal(rig.joint_events(), std::array{expected}));
    EXPECT_TRUE(refused(rig.read_joint(joint), ErrorCode::stale_handle, "joint"));
    const float at_break = rig.linear(beam).y;
    if (!by_torque) {
      EXPECT_NEAR(at_break, (1.5F - 2) * g * dt, 1e-3);
    }
    rig.run(30);
    EXPECT_TRUE(rig.joint_events().empty());
    EXPECT_NEAR(rig.linear(beam).y - at_break, -g / 2, 0.05);
  }
}

TYPED_TEST(JointLife, AJointEndsWithItsBodyAndNeverHoldsTheNextOwnerOfItsSlot) {
  Hanging<TypeParam> rig;
  BasicDriver<TypeParam> driver(rig);
  must(rig.remove_body(rig.load));
  const BodyId heir = rig.add({.position = {0, -2}});
  ASSERT_EQ(heir.index, rig.load.index);
  const JointEvent expected{JointEventKind::body_removed, rig.step_count() + 1, rig.joint, rig.hook, rig.load};
  must(driver.step(0.1));
  std::vector<JointEvent> events;
  driver.events().drain([&](const JointEvent& event) { events.push_back(event); });
  EXPECT_EQ(events, std::vector{expected});
  EXPECT_NEAR(rig.linear(heir).y, -0.1 * g, 1e-3);
  EXPECT_EQ(rig.joint_count(), 0);
  EXPECT_NE(rig.join(ball_joint(rig.at(rig.hook, heir, {}))), rig.joint);
}

TYPED_TEST(JointLife, ADefinitionComesBackAsItWasGivenAndJointsAreListedByIndex) {
  Hanging<TypeParam> rig;
  auto def = pulley_joint<TypeParam>({{rig.load, {{0.5, 1}}}, {the_world, {{1e9 + 0.1, 2}}}}, {1, 2}, {3, 4}, 5, 6);
  def.linear[1] = {{-1, 2, Spring{3, 4, true}}, {5, 6}, 7, 8, 9, {10, 11, 12}, 13};
  def.distance_weights[1] = 0.5F;
  def.break_torque = 14;
  const JointId second = rig.join(def);
  EXPECT_EQ(must(rig.joint_def(second)), def);
  std::array<JointId, 2> found;
  EXPECT_EQ(must(rig.joints(rig.load, found)), 2);
  EXPECT_EQ(found, (std::array{rig.joint, second}));
}

TYPED_TEST(JointLife, BadDefinitionsAreRefusedAndChangeNothing) {
  using Def = BasicJointDef<TypeParam>;
  static constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  Hanging<TypeParam> rig;
  const BodyId terrain = must(rig.add_body({.kind = BodyKind::fixed, .outside_rollback = true}));
  const std::uint64_t hash = rig.hash();
  const auto expect_refused = [&](const Def& def, ErrorCode code, const char* cause) {
    EXPECT_TRUE(refused(rig.add_joint(def), code, cause));
    EXPECT_TRUE(refused(rig.set_joint(rig.joint, def), code, cause));
    EXPECT_EQ(rig.hash(), hash) << cause;
  };
  for (const auto& [cause, spoil] : std::initializer_list<Named<void(Def&)>>{
           {"two different", [](Def& d) { d.ends = {}; }},
           {"two different", [](Def& d) { d.ends.a = d.ends.b; }},
           {"frame", [](Def& d) { d.ends.b.frame.position.x = nan; }},
           {"low end", [](Def& d) { d.linear[0].limit = {1, 0}; }},
           {"each end", [](Def& d) { d.angular[0].limit.high = nan; }},
           {"stiffness", [](Def& d) { d.distance.spring = spring_of_frequency(-1, 0); }},
           {"stiffness", [](Def& d) { d.linear[1].limit.softness = {0, nan}; }},
           {"position", [](Def& d) { d.angular[0].motor.position = nan; }},
           {"speed", [](Def& d) { d.angular[0].motor.speed = nan; }},
           {"force caps", [](Def& d) { d.linear[0].friction = -1; }},
           {"twist_axis", [](Def& d) { d.twist_axis = 3; }},
           {"lock its axes", [](Def& d) { d.distance.limit = locked; }},
           {"weights", [](Def& d) { d.cone_weights[0] = nan; }},
           {"needs a kind", [](Def& d) { d.coupling.axis.limit = locked; }},
           {"ratio", [](Def& d) { d.coupling = {CouplingKind::pulley, 0}; }},
           {"break_force", [](Def& d) { d.break_force = nan; }}}) {
    Def def = must(rig.joint_def(rig.joint));  // NOLINT(misc-const-correctness): it is spoiled
    spoil(def);
    expect_refused(def, ErrorCode::invalid_argument, cause);
  }
  expect_refused({.ends = {{BodyId{}}, {rig.load}}}, ErrorCode::stale_handle, "body");
  expect_refused({.ends = {{terrain}, {rig.load}}}, ErrorCode::wrong_body_kind, "outside rollback");
}

TYPED_TEST(JointLife, ARestoreUndoesEditsOfJointsAndTheSameCallsThenGiveTheSameBits) {
  Hanging<TypeParam> rig;
  const std::uint64_t before = rig.hash();
  const Checkpoint start = must(rig.checkpoint());
  const auto play = [&] {
    const BodyId weight = rig.block({1, -3}, 50);
    const JointId added = rig.join(rope_joint<TypeParam>({{rig.load}, {weight}}, 2));
    rig.run(20);
    rig.change(rig.joint, [](auto& def) { def.angular[0].friction = 3; });
    rig.run(20);
    must(rig.remove_joint(rig.joint));
    rig.run(5);
    return std::pair(added, rig.hash());
  };
  const auto first = play();
  must(rig.restore(start));
  EXPECT_EQ(rig.hash(), before);
  EXPECT_FALSE(rig.contains(first.first));
  EXPECT_EQ(play(), first);
}

TYPED_TEST(JointLife, ADifferenceNamesTheJointAndItsField) {
  Hanging<TypeParam> one;
  const Hanging<TypeParam> other;
  auto def = must(one.joint_def(one.joint));
  def.break_force = 100;
  must(one.set_joint(one.joint, def, Wake::no));
  EXPECT_NE(one.hash(), other.hash());
  EXPECT_STREQ(must(one.first_difference(other)).field, "break_force");
  EXPECT_EQ(must(one.first_difference(other)).joint, one.joint);
}

}  // namespace
}  // namespace cairn::test
