#include <algorithm>

#include "stage.hpp"
#include "support/shapes.hpp"

namespace cairn::test {
namespace {

using enum ContactEventKind;
template <class Space>
using EditIn = Named<Status(BasicStage<Space>&, BodyId, ColliderId)>;
using Edit = EditIn<Space3>;

/// Makes the edit to a cube on a floor and to the floor, asleep and awake. Then steps, and calls `check(stage)`.
template <class Space, class Check>
void after_edit(const EditIn<Space>& edit, Check check) {
  for (const bool awake : {false, true}) {
    for (const bool to_floor : {false, true}) {
      SCOPED_TRACE(testing::Message() << edit.name << (to_floor ? " floor" : " cube") << (awake ? ", awake" : ""));
      BasicRestingCube<Space> stage({.shape = cube<Space>().shape, .material = {.id = 7}, .user_data = 8});
      if (awake) must(stage.wake(stage.body));
      const BodyId target = to_floor ? stage.floor : stage.body;
      must(edit.act(stage, target, stage.first_collider(target)));
      stage.run();
      check(stage);
    }
  }
}

template <class Space>
using EditEvents = InSpace<Space>;
TYPED_TEST_SUITE(EditEvents, Spaces);

TYPED_TEST(EditEvents, EndAPairOnceByTheNextStepAndNameBothSides) {
  using S = BasicStage<TypeParam>;
  using E = EditIn<TypeParam>;
  for (const E& edit : {
           E{"remove", [](S& s, BodyId b, ColliderId) { return s.remove_body(b); }},
           E{"remove quietly", [](S& s, BodyId b, ColliderId) { return s.remove_body(b, Wake::no); }},
           E{"remove the collider of", [](S& s, BodyId, ColliderId c) { return s.remove_collider(c); }},
           E{"teleport", [](S& s, BodyId b, ColliderId) { return s.teleport(b, {{200, 0}}); }},
           E{"teleport quietly", [](S& s, BodyId b, ColliderId) { return s.teleport(b, {{200, 0}}, Wake::no); }},
           E{"disable", [](S& s, BodyId b, ColliderId) { return s.set_enabled(b, false); }},
           E{"disable the collider of", [](S& s, BodyId, ColliderId c) { return s.set_enabled(c, false); }},
           E{"filter", [](S& s, BodyId, ColliderId c) { return s.set_filter(c, {.mask = 0}); }},
           E{"shrink", [](S& s, BodyId, ColliderId c) { return s.set_shape(c, scenes::ball<TypeParam>(0.1F)); }},
           E{"ignore",
             [](S& s, BodyId, ColliderId) {
               return s.set_pair_rule(s.all_bodies()[0], s.all_bodies()[1], PairRule::ignore);
             }},
           E{"fix", [](S& s, BodyId, ColliderId) { return s.set_kind(s.all_bodies()[1], BodyKind::fixed); }},
       }) {
    after_edit(edit, [](S& stage) {
      ASSERT_EQ(stage.logged().size(), 2U);
      const BasicContactEvent<TypeParam>& began = stage.logged()[0];
      EXPECT_EQ(stage.logged()[1],
                (BasicContactEvent<TypeParam>{.kind = end, .step = stage.step_count(), .a = began.a, .b = began.b}));
      stage.run(3);
      EXPECT_EQ(stage.logged().size(), 2U);
    });
  }
}

TEST(EditEvents, AreNotRaisedForAPairThatStillTouches) {
  for (const Edit& edit : {
           Edit{"reshape", [](Stage& s, BodyId,
                              ColliderId c) { return s.set_shape(c, must(make_hull(box_corners({2, 0.5F, 2})))); }},
           Edit{"round", [](Stage& s, BodyId, ColliderId c) { return s.set_shape(c, Sphere{}); }},
           Edit{"shift",
                [](Stage& s, BodyId, ColliderId c) {
                  return s.set_local_pose(c, {must(s.collider_def(c)).position + Vec3{3, 0, 0}});
                }},
           Edit{"slide",
                [](Stage& s, BodyId b, ColliderId) { return s.teleport(b, {s.place(b) + Position{9, 0, 0}}); }},
           Edit{"weigh down", [](Stage& s, BodyId, ColliderId c) { return s.set_density(c, 5000); }},
           Edit{"lighten", [](Stage& s, BodyId, ColliderId c) { return s.set_density(c, 1); }},
           Edit{"paint", [](Stage& s, BodyId, ColliderId c) { return s.set_material(c, {.friction = 1, .id = 4}); }},
           Edit{"regroup", [](Stage& s, BodyId, ColliderId c) { return s.set_filter(c, {3, 5, 7}); }},
           Edit{"refilter", [](Stage& s, BodyId, ColliderId c) { return s.refilter(c); }},
           Edit{"tag", [](Stage& s, BodyId, ColliderId c) { return s.set_user_data(c, 99); }},
           Edit{"promote", [](Stage& s, BodyId b, ColliderId) { return s.set_dominance(b, 5); }},
           Edit{"extend",
                [](Stage& s, BodyId b, ColliderId) -> Status { return s.add_collider(b, {.position = {0, 5, 0}}); }},
           Edit{"unfix",
                [](Stage& s, BodyId, ColliderId) { return s.set_kind(s.all_bodies()[0], BodyKind::kinematic); }},
       }) {
    after_edit(edit, [](RestingCube& stage) {
      stage.run(20);
      EXPECT_EQ(stage.logged().size(), 1U);
      EXPECT_NEAR(stage.place(stage.body).y, 0.5, 0.005);
    });
  }
}

TEST(EditEvents, StillAlternateWhenAPairIsBrokenAndRemadeBetweenSteps) {
  const Edit blink{"blink", [](Stage& s, BodyId b, ColliderId) {
                     must(s.set_enabled(b, false));
                     return s.set_enabled(b, true);
                   }};
  after_edit(blink, [](Stage& stage) { EXPECT_EQ(stage.count(begin), stage.count(end) + 1); });
}

TEST(EditEvents, NameTheRemovedBodyAndNotItsHeir) {
  RestingCube stage;
  must(stage.set_user_data(stage.body, 1));
  must(stage.remove_body(stage.body));
  const BodyId heir = stage.add({.position = {0, 0.5, 0}, .user_data = 2});
  stage.run();
  ASSERT_EQ(stage.contact_events().size(), 2U);
  EXPECT_EQ(stage.contact_events()[0].kind, end);
  EXPECT_EQ(side_of(stage.contact_events()[0], stage.body).body_user_data, 1U);
  EXPECT_EQ(side_of(stage.contact_events()[1], heir).body_user_data, 2U);
}

/// Ten shots that reach each of ten targets together, from all around.
template <class Space>
void add_volley(BasicStage<Space>& stage, float phase) {
  for (int target = 0; target < 10; ++target) {
    const PositionIn<Space> center{20.0 * target, 0};
    stage.add({.position = center, .user_data = 1}, {.shape = scenes::ball<Space>(2)});
    for (int shot = 0; shot < 10; ++shot) {
      const VectorIn<Space> from =
          rotate(turn_by<Space>(36 * degree * static_cast<float>(shot)), VectorIn<Space>{1, 0});
      stage.add({.position = center + to_double((3.01F + 9 * dt * phase) * from), .linear_velocity = -10 * from},
                {.shape = scenes::ball<Space>(0.1F)});
    }
  }
}

/// Destroys both bodies, and leaves three fragments of a target.
template <class Space>
void shatter(BasicStage<Space>& stage, const BasicContactEvent<Space>& event) {
  for (const ContactSide& side : {event.a, event.b}) {
    const Result<BasicPose<Space>> pose = stage.pose(side.body);
    EXPECT_EQ(stage.remove_body(side.body).code(), pose.code());
    if (!pose.ok() || side.body_user_data == 0) continue;
    for (const double y : {-1.5, 0.0, 1.5}) stage.add({.position = pose.value().position + PositionIn<Space>{0, y}});
  }
}

TYPED_TEST(EditEvents, StayAsTheyAreWhileAHandlerDestroysWhatTheyName) {
  for (const float phase : phases) {
    SCOPED_TRACE(phase);
    BasicStage<TypeParam> stage({.gravity = {}});
    add_volley(stage, phase);
    while (stage.count(hit) == 0 && stage.step_count() < 20) stage.run();
    ASSERT_EQ(stage.count(hit), 100U);
    const std::span events = stage.contact_events();
    const std::vector copy(events.begin(), events.end());
    for (const BasicContactEvent<TypeParam>& event : events) {
      if (event.kind == hit) shatter(stage, event);
    }
    EXPECT_TRUE(std::ranges::equal(events, copy));
    EXPECT_EQ(stage.moves().size(), 110U);
    stage.run();
    EXPECT_EQ(stage.body_count(), 30U);
    EXPECT_EQ(stage.count(begin), 100U);
    EXPECT_EQ(stage.count(end), 100U);
  }
}

}  // namespace
}  // namespace cairn::test
