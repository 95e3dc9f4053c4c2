#include <cmath>

#include "stage.hpp"

namespace cairn::test {
namespace {

/// A floor of `material`, with gravity leaning towards +x as on a slope.
template <class Space = Space3>
BasicStage<Space> slope(float angle, const Material& material = {}) {
  BasicStage<Space> stage({.gravity = {g * std::sin(angle), -g * std::cos(angle)}});
  stage.add_floor(ground<Space>(material));
  return stage;
}

/// The coefficient that the body's loss of speed along x shows.
template <class Space>
float sliding_friction(BasicStage<Space>& stage, BodyId body) {
  must(stage.set_linear_velocity(body, {10, 0}));
  stage.run(10);
  const float before = stage.linear(body).x;
  stage.run(30);
  return (before - stage.linear(body).x) / (g / 2);
}

template <class Space>
using Friction = InSpace<Space>;
TYPED_TEST_SUITE(Friction, Spaces);

TYPED_TEST(Friction, HoldsABoxJustUnderTheSlipAngleAndNotJustOverIt) {
  for (const float friction : {0.2F, 0.6F, 0.9F}) {
    for (const float excess : {-degree, degree}) {
      SCOPED_TRACE(testing::Message() << friction << " with " << excess);
      const float angle = std::atan(friction) + excess;
      const auto tilt = turn_about<TypeParam>({0, 0, -1}, angle);
      const PositionIn<TypeParam> start = to_double(rotate(tilt, VectorIn<TypeParam>{0, 0.25F}));
      BasicStage<TypeParam> stage;
      stage.add({.kind = BodyKind::fixed, .rotation = tilt}, ground<TypeParam>({.friction = friction}));
      const BodyId block =
          stage.add({.position = start, .rotation = tilt},
                    {.shape = box<TypeParam>({0.5F, 0.25F, 0.5F}), .material = {.friction = friction}});
      stage.run(120);
      const float acceleration = max(0.0F, g * (std::sin(angle) - friction * std::cos(angle)));
      EXPECT_NEAR(length(stage.linear(block)), 2 * acceleration, 0.02);
      EXPECT_NEAR(length(stage.place(block) - start), 2 * acceleration, excess < 0 ? 0.005 : 0.04);
    }
  }
}

TYPED_TEST(Friction, LetsNothingCreepDownASlope) {
  BasicStage<TypeParam> stage = slope<TypeParam>(25 * degree);
  const BodyId box = stage.add({.position = {0, 0.5}, .can_sleep = false});
  stage.run(60);
  const PositionIn<TypeParam> settled = stage.place(box);
  stage.run(600);
  EXPECT_TRUE(is_near(stage.place(box), settled, 1e-3));
}

TYPED_TEST(Friction, StopsABoxInTheSameDistanceAtEveryHeading) {
  for (const float phase : phases) {
    BasicStage<TypeParam> stage = slope<TypeParam>(0);
    const auto heading = normalize(project<TypeParam>(Vec3{std::cos(phase * pi), 0, std::sin(phase * pi)}));
    const float speed = 6 + phase * 0.6F * g * dt;
    const BodyId box = stage.add({.position = {0, 0.5}, .linear_velocity = speed * heading});
    EXPECT_TRUE(stage.sleeps_within(2));
    const float distance = speed * speed / (2 * 0.6F * g);
    EXPECT_TRUE(
        is_near(to_float(stage.place(box)), distance * heading + VectorIn<TypeParam>{0, 0.5F}, 0.02 * distance));
  }
}

TYPED_TEST(Friction, IsStaticAtRestAndDynamicOnceSliding) {
  const Material material{.friction = 0.3F, .static_friction = 0.7F};
  BasicStage<TypeParam> stage = slope<TypeParam>(30 * degree, material);
  const BodyId box = stage.add({.position = {0, 0.5}}, cube<TypeParam>(material));
  EXPECT_TRUE(stage.sleeps_within(1));
  EXPECT_NEAR(stage.place(box).x, 0, 0.005);
  must(stage.set_linear_velocity(box, {1, 0}));
  stage.run(60);
  EXPECT_NEAR(stage.linear(box).x, 1 + g * (0.5 - 0.3 * std::cos(30 * degree)), 0.07);
}

TEST(Friction, CombinesByTheFirstRuleThatEitherSideNames) {
  struct Case {
    Combine a;
    Combine b;
    float expected;
  };
  using enum Combine;
  for (const Case& rule :
       {Case{automatic, automatic, 0.5F}, Case{automatic, multiply, 0.16F}, Case{average, minimum, 0.5F},
        Case{minimum, maximum, 0.2F}, Case{maximum, multiply, 0.8F}, Case{automatic, maximum, 0.8F}}) {
    for (const auto& [floor, box] : {std::pair{rule.a, rule.b}, std::pair{rule.b, rule.a}}) {
      Stage stage = slope(0, {.friction = 0.2F, .friction_combine = floor});
      const BodyId body = stage.add({.position = {0, 0.5, 0}}, cube({.friction = 0.8F, .friction_combine = box}));
      EXPECT_NEAR(sliding_friction(stage, body), rule.expected, 0.01);
    }
  }
}

TYPED_TEST(Friction, IsThatOfTheColliderThatTouches) {
  const std::array sides{
      BasicColliderDef<TypeParam>{
          .shape = box<TypeParam>({1, 0.25F, 1}), .position = {0, -0.25F}, .material = {.friction = 0}},
      BasicColliderDef<TypeParam>{
          .shape = box<TypeParam>({1, 0.25F, 1}), .position = {0, 0.25F}, .material = {.friction = 1}}};
  for (const auto& [angle, expected] : {std::pair{0.0F, 0.3F}, std::pair{pi, 0.8F}}) {
    BasicStage<TypeParam> stage = slope<TypeParam>(0);
    const BodyId body = must(stage.add_body({.position = {0, 0.5}, .rotation = turn_by<TypeParam>(angle)}, sides));
    EXPECT_NEAR(sliding_friction(stage, body), expected, 0.01);
  }
}

TEST(Friction, FollowsAChangeOfMaterialAtOnce) {
  RestingCube stage;
  must(stage.set_material(stage.first_collider(stage.floor), {.friction = 0}));
  EXPECT_NEAR(sliding_friction(stage, stage.body), 0.3, 0.01);
}

TEST(Friction, StopsABoxThatSpinsOnTheSpot) {
  RestingCube stage;
  must(stage.set_angular_velocity(stage.body, {0, 10, 0}));
  stage.run(15);
  // The lever is 0.38 m if the weight is spread evenly, and 0.71 m if it is on the corners.
  const float lever = (10 - stage.angular(stage.body).y) / 0.25F / 6 / (0.6F * g);
  EXPECT_GT(lever, 0.37);
  EXPECT_LT(lever, 0.72);
  EXPECT_TRUE(stage.sleeps_within(2));
  EXPECT_TRUE(is_near(stage.place(stage.body), {0, 0.5, 0}, 0.01));
}

/// m / (m + I/r²), for a ball and for a disc.
template <class Space>
constexpr float rolling_share = choose<Space>(5.0F / 7, 2.0F / 3);

template <class Space>
using Rolling = InSpace<Space>;
TYPED_TEST_SUITE(Rolling, Spaces);

TYPED_TEST(Rolling, DownASlopeGainsItsShareOfTheSlidingSpeed) {
  for (const float angle : {5 * degree, 20 * degree, 45 * degree}) {
    BasicStage<TypeParam> stage = slope<TypeParam>(angle);
    const BodyId body = stage.add({.position = {0, 0.5}}, ball<TypeParam>());
    stage.run(120);
    const float speed = 2 * g * std::sin(angle) * rolling_share<TypeParam>;
    EXPECT_NEAR(stage.linear(body).x, speed, 0.01 * speed);
    EXPECT_NEAR(about_z(stage.angular(body)), -speed / 0.5, 0.02 * speed);
    EXPECT_NEAR(stage.place(body).y, 0.5, 0.005);
  }
}

TYPED_TEST(Rolling, BeginsWhenASkiddingBallHasItsShareOfItsSpeedAndGoesOn) {
  BasicStage<TypeParam> stage = slope<TypeParam>(0);
  const BodyId body = stage.add({.position = {-20, 0.5}, .linear_velocity = {7, 0}}, ball<TypeParam>());
  for (const int steps : {30, 300}) {
    stage.run(steps);
    EXPECT_NEAR(stage.linear(body).x, 7 * rolling_share<TypeParam>, 0.05);
    EXPECT_NEAR(about_z(stage.angular(body)), -14 * rolling_share<TypeParam>, 0.1);
  }
}

TYPED_TEST(Rolling, ResistanceSlowsABallSteadilyAndStopsIt) {
  const Material material{.rolling_resistance = 0.1F};
  BasicStage<TypeParam> stage = slope<TypeParam>(0, material);
  const BodyId body = stage.add(
      {.position = {0, 0.5}, .linear_velocity = {2, 0}, .angular_velocity = project_spin<TypeParam>({0, 0, -4})},
      ball<TypeParam>(material));
  stage.run(60);
  EXPECT_NEAR(stage.linear(body).x, 2 - 0.1 * g * rolling_share<TypeParam>, 0.02);
  EXPECT_TRUE(stage.sleeps_within(3));
}

// A post tips once its weight passes its foot, and resistance moves that foot out by its share of the inner radius.
TYPED_TEST(Rolling, ResistanceHoldsUpAPostThatWouldTip) {
  const Material material{.friction = 1, .rolling_resistance = 0.4F};
  for (const float gradient : {0.32F, 0.38F}) {
    BasicStage<TypeParam> stage = slope<TypeParam>(std::atan(gradient), material);
    const BodyId post =
        stage.add({.position = {0, 1}}, {.shape = box<TypeParam>({0.25F, 1, 0.5F}), .material = material});
    stage.run(240);
    EXPECT_EQ(stage.place(post).y > 0.9, gradient < 0.25F + 0.4F * 0.25F) << gradient;
  }
}

TEST(Rolling, ResistanceHoldsACapsuleOnAGentleSlope) {
  const Material material{.rolling_resistance = 0.1F};
  for (const float gradient : {0.08F, 0.12F}) {
    Stage stage = slope(std::atan(gradient), material);
    stage.add({.position = {0, 0.5, 0}, .rotation = turn_about({1, 0, 0}, pi / 2)},
              {.shape = Capsule{}, .material = material});
    EXPECT_EQ(stage.sleeps_within(2), gradient < 0.1F);
  }
}

}  // namespace
}  // namespace cairn::test
