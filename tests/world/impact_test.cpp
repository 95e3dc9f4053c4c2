#include "stage.hpp"
#include "support/random.hpp"

namespace cairn::test {
namespace {

template <class Space>
typename Space::Rotation any_rotation(Random& random) {
  const Quat q = random.rotation();
  return choose<Space>(q, normalize(Rot2{q.w, q.z}));
}

/// The heights to which the underside of a body that is 1 m tall climbs, after it falls from `height`.
template <class Space>
std::vector<double> peaks(const BasicColliderDef<Space>& collider, const Material& floor, double height,
                          std::size_t count) {
  BasicStage<Space> stage;
  stage.add_floor(ground<Space>(floor));
  const BodyId body = stage.add({.position = {0, height + 0.5}}, collider);
  std::vector<double> result;
  while (result.size() < count && stage.step_count() < 100 * count + 100) {
    const bool rising = stage.linear(body).y > 0;
    const double before = stage.place(body).y;
    stage.run();
    if (rising && stage.linear(body).y <= 0) result.push_back(max(before, stage.place(body).y) - 0.5);
  }
  result.resize(count);
  return result;
}

template <class Space>
using Bounce = InSpace<Space>;
TYPED_TEST_SUITE(Bounce, Spaces);

TYPED_TEST(Bounce, ReachesTheSquareOfRestitutionTimesTheDrop) {
  for (const float e : {0.3F, 0.5F, 0.8F, 0.95F}) {
    for (const float phase : phases) {
      const double height = 1.95 + 0.105 * phase;
      const Material material{.restitution = e};
      EXPECT_NEAR(peaks(ball<TypeParam>(material), material, height, 1)[0], height * e * e, 0.1)
          << e << " at " << phase;
      EXPECT_NEAR(peaks(cube<TypeParam>(material), material, height, 1)[0], height * e * e, 0.1)
          << e << " at " << phase;
    }
  }
}

TYPED_TEST(Bounce, OfAPerfectBallNeitherGrowsNorDiesAway) {
  for (const float phase : phases) {
    const double height = 2 + 0.105 * phase;
    const std::vector<double> heights = peaks(ball<TypeParam>({.restitution = 1}), {.restitution = 1}, height, 20);
    for (const double peak : heights) EXPECT_LE(peak, height + 0.02) << phase;
    EXPECT_GT(heights.back(), height - 0.2) << phase;
  }
}

TEST(Bounce, CombinesByItsOwnRule) {
  const auto peak = [](Combine rule) {
    return peaks(ball({.restitution = 0.9F, .restitution_combine = rule}), {.restitution = 0.3F}, 2, 1)[0];
  };
  EXPECT_NEAR(peak(Combine::automatic), 2 * 0.6 * 0.6, 0.1);
  EXPECT_NEAR(peak(Combine::maximum), 2 * 0.9 * 0.9, 0.1);
  EXPECT_NEAR(peak(Combine::minimum), 2 * 0.3 * 0.3, 0.1);
}

TYPED_TEST(Bounce, NeedsRestitutionAndMoreThanTheBounceSpeed) {
  const auto rebound = [](float speed, float restitution, float phase) {
    BasicStage<TypeParam> stage({.gravity = {}, .settings = {.bounce_speed = 2}});
    stage.add_floor(ground<TypeParam>({.restitution = restitution}));
    const BodyId body = stage.add({.position = {0, 0.5 + speed * dt * (3 + phase)}, .linear_velocity = {0, -speed}},
                                  ball<TypeParam>({.restitution = restitution}));
    stage.run(20);
    return stage.linear(body).y;
  };
  for (const float phase : phases) {
    EXPECT_NEAR(rebound(1.9F, 1, phase), 0, 0.02) << phase;
    EXPECT_NEAR(rebound(2.1F, 1, phase), 2.1, 0.02) << phase;
    EXPECT_NEAR(rebound(10, 0, phase), 0, 0.05) << phase;
  }
}

TYPED_TEST(Bounce, OffBothSidesOfAGrooveNeverAddsEnergy) {
  for (const float slope : {5 * degree, 15 * degree, 30 * degree, 55 * degree}) {
    for (const float phase : phases) {
      BasicStage<TypeParam> stage({.gravity = {}});
      const Material perfect{.friction = 0, .restitution = 1};
      for (const float side : {-slope, slope}) {
        stage.add({.kind = BodyKind::fixed, .rotation = turn_by<TypeParam>(side)}, ground<TypeParam>(perfect));
      }
      const BodyId body =
          stage.add({.position = {0, 1.5 + 5 * dt * phase}, .linear_velocity = {0, -5}}, ball<TypeParam>(perfect));
      stage.run(30);
      SCOPED_TRACE(testing::Message() << slope / degree << " degrees at " << phase);
      EXPECT_LT(length(stage.linear(body)), 5.05);
      EXPECT_GT(stage.linear(body).y, 2.5) << "it did not bounce";
    }
  }
}

TYPED_TEST(Bounce, OfATumblingBodyNeverAddsEnergy) {
  Random random(2);
  for (int trial = 0; trial < 300; ++trial) {
    BasicStage<TypeParam> stage({.gravity = {}});
    const Material perfect{.friction = trial % 2 == 0 ? 0 : 0.6F, .restitution = 1};
    stage.add_floor(ground<TypeParam>(perfect));
    const auto rotation =
        trial % 3 == 0 ? turn_about<TypeParam>(random.in_cube(1), 0.02F) : any_rotation<TypeParam>(random);
    const BodyId body =
        stage.add({.position = {0, random.between(1, 1.1F)},
                   .rotation = rotation,
                   .linear_velocity = project<TypeParam>(Vec3{0, -5, 0} + random.in_cube(2)),
                   .angular_velocity = project_spin<TypeParam>(random.in_cube(trial % 3 == 0 ? 0.1F : 3))},
                  cube<TypeParam>(perfect));
    const auto energy = [&] { return length_squared(stage.linear(body)) + length_squared(stage.angular(body)) / 6; };
    const float before = energy();
    stage.run(30);
    EXPECT_GT(stage.count(ContactEventKind::hit), 0U);
    EXPECT_LT(energy(), 1.02F * before) << "trial " << trial;
  }
}

template <class Space>
using Impact = InSpace<Space>;
TYPED_TEST_SUITE(Impact, Spaces);

TYPED_TEST(Impact, OfAFlatFaceWithoutRestitutionLeavesTheBodyAtRest) {
  for (const Vec3& half_size : {Vec3{0.5F, 0.5F, 0.5F}, Vec3{1, 0.5F, 0.3F}, Vec3{2, 0.5F, 2}}) {
    for (const float phase : phases) {
      SCOPED_TRACE(testing::Message() << half_size.x << " at " << phase);
      BasicStage<TypeParam> stage({.gravity = {}});
      stage.add_floor();
      const BodyId body = stage.add({.position = {0, 1 + 4 * dt * phase}, .linear_velocity = {0, -4}},
                                    {.shape = box<TypeParam>(half_size)});
      stage.run(20);
      EXPECT_TRUE(is_near(stage.linear(body), {}, 0.04));
      EXPECT_LE(length(stage.angular(body)), 0.04);
    }
  }
}

TEST(Impact, OnAKinematicOrDominantBatBouncesFromItsSpeed) {
  for (const BodyKind kind : {BodyKind::kinematic, BodyKind::dynamic}) {
    for (const float phase : phases) {
      Stage stage(weightless);
      const Material material{.restitution = 0.5F};
      const BodyId bat = stage.add(
          {.kind = kind, .position = {-2 - 4 * dt * phase, 0, 0}, .linear_velocity = {4, 0, 0}, .dominance = 1},
          cube(material));
      const BodyId body = stage.add({}, ball(material));
      stage.run(30);
      EXPECT_EQ(stage.linear(bat), (Vec3{4, 0, 0}));
      EXPECT_TRUE(is_near(stage.linear(body), {6, 0, 0}, 0.02)) << phase;
    }
  }
}

TYPED_TEST(Impact, HeadOnSharesMomentumByMassAndRestitution) {
  for (const float e : {0.0F, 0.5F, 1.0F}) {
    for (const float phase : phases) {
      BasicStage<TypeParam> stage({.gravity = {}});
      const BodyId light = stage.add({.position = {-2 - 4 * dt * phase, 0}, .linear_velocity = {4, 0}},
                                     ball<TypeParam>({.restitution = e}));
      const BodyId heavy = stage.add({.mass = {.mass = 3}}, ball<TypeParam>({.restitution = e}));
      stage.run(30);
      EXPECT_NEAR(stage.linear(light).x, 1 - 3 * e, 0.04) << e << " at " << phase;
      EXPECT_NEAR(stage.linear(light).x + 3 * stage.linear(heavy).x, 4, 1e-4);
    }
  }
}

TYPED_TEST(Impact, AtAnAngleKeepsLinearAndAngularMomentum) {
  for (const float phase : phases) {
    BasicStage<TypeParam> stage({.gravity = {}});
    stage.add({.position = project<TypeParam>(Position{-2, 0.2 + phase / 2, 0.1}),
               .linear_velocity = {5, 0},
               .angular_velocity = project_spin<TypeParam>({1, 2, 3})});
    const BodyId struck = stage.add({.rotation = choose<TypeParam>(turn_about({1, 1, 0}, phase), rotation_by(phase))});
    const auto momenta = [&] {
      BasicVelocity<TypeParam> sum;
      for (const BodyId body : stage.all_bodies()) {
        sum.linear += stage.linear(body);
        sum.angular += cross(to_float(stage.place(body)), stage.linear(body)) + (1.0F / 6) * stage.angular(body);
      }
      return sum;
    };
    const BasicVelocity<TypeParam> before = momenta();
    stage.run(60);
    EXPECT_GT(stage.linear(struck).x, 1);
    EXPECT_TRUE(is_near(momenta().linear, before.linear, 1e-3));
    EXPECT_LE(length(momenta().angular - before.angular), 0.1) << phase;
  }
}

TYPED_TEST(Impact, OnATumblingBodyIsAlwaysAHit) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    BasicStage<TypeParam> stage({.gravity = {}});
    stage.add(
        {.rotation = any_rotation<TypeParam>(random), .angular_velocity = project_spin<TypeParam>(random.in_cube(10))});
    const float speed = random.between(10, 30);
    const BodyId shot = stage.add({.position = to_double(project<TypeParam>(Vec3{-2, 0, 0} + random.in_cube(0.3F))),
                                   .linear_velocity = {speed, 0}},
                                  ball<TypeParam>());
    stage.run(20);
    EXPECT_LT(stage.linear(shot).x, speed - 1);
    ASSERT_GT(stage.count(ContactEventKind::hit), 0U) << "trial " << trial;
  }
}

TEST(Impact, PushesOnlyTheBodyOfLowerDominance) {
  for (const std::int8_t dominance : {-1, 1}) {
    Stage stage(weightless);
    const BodyId player = stage.add({});
    const BodyId debris = stage.add({.position = {-2, 0, 0}, .linear_velocity = {4, 0, 0}});
    must(stage.set_dominance(player, dominance));
    stage.run(30);
    const Vec3 shared{dominance > 0 ? 0.0F : 4.0F, 0, 0};
    EXPECT_TRUE(is_near(stage.linear(player), shared, 0.05));
    EXPECT_TRUE(is_near(stage.linear(debris), shared, 0.05));
  }
}

TEST(Impact, OfADominantBodyIsStillStoppedByTheFloor) {
  Stage stage;
  stage.add_floor();
  const BodyId player = stage.add({.position = {0, 1, 0}, .dominance = 127});
  EXPECT_TRUE(stage.sleeps_within(2));
  EXPECT_NEAR(stage.place(player).y, 0.5, 0.005);
}

template <class Space>
using Overlap = InSpace<Space>;
TYPED_TEST_SUITE(Overlap, Spaces);

TYPED_TEST(Overlap, IsPushedApartWithoutThrowingTheBody) {
  for (const BasicColliderDef<TypeParam>& collider : {cube<TypeParam>(), ball<TypeParam>({.restitution = 1})}) {
    BasicStage<TypeParam> stage;
    stage.add_floor();
    const BodyId body = stage.add({.position = {0, 0.1}}, collider);
    for (int i = 0; i < 90; ++i) {
      stage.run();
      ASSERT_LT(stage.place(body).y, 0.52);
    }
    EXPECT_NEAR(stage.place(body).y, 0.5, 0.005);
  }
}

}  // namespace
}  // namespace cairn::test
