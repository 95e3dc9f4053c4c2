// Fast bodies whose nearest feature at the start of a step is not the one that they strike.
#include "support/random.hpp"
#include "world/stage.hpp"

namespace cairn::test {
namespace {

template <class Space>
using ObliqueShots = InSpace<Space>;
TYPED_TEST_SUITE(ObliqueShots, Spaces);

TYPED_TEST(ObliqueShots, FromBesideAPlateStrikeItsFace) {
  Random random(1);
  for (int shot = 0; shot < 300; ++shot) {
    BasicStage<TypeParam> stage({.gravity = {}});
    stage.add_floor({.shape = box<TypeParam>({2, 0.05F, 2}), .position = {0, -0.05F}, .material = {.friction = 0}});
    const float radius = random.between(0.01F, 0.2F);
    const Vec2 velocity{random.between(50, 300), -random.between(20, 200)};
    const Vec2 start = Vec2{random.between(-1.8F, 1.8F), radius} - (random.between(0.2F, 0.9F) * dt) * velocity;
    const BodyId body = stage.add({.position = {start.x, start.y}, .linear_velocity = {velocity.x, velocity.y}},
                                  {.shape = scenes::ball<TypeParam>(radius)});
    stage.run();
    ASSERT_GT(stage.place(body).y, 0) << shot;
    ASSERT_GT(stage.linear(body).y, 0.1F * velocity.y) << shot;
  }
}

// Which of two shapes is collided first depends on their kinds.
TEST(SpinningPaddles, StrikeAPassingBoxAlikeAsBoxesAndAsHulls) {
  std::vector<Vec3> corners;
  for (const float x : {-1.0F, 1.0F}) {
    for (const float y : {-1.0F, 1.0F}) corners.insert(corners.end(), {{x, y, -1}, {x, y, 1}});
  }
  Hull hull = must(make_hull(corners));
  Random random(1);
  int blows = 0;
  for (int pass = 0; pass < 3000; ++pass) {
    hull.scale = {random.between(0.1F, 0.6F), 0.05F, 0.2F};
    const BodyDef passer{.position = {random.between(-1.6F, -0.3F), random.between(0.2F, 0.6F), 0},
                         .linear_velocity = {random.between(15, 60), 0, 0}};
    const BodyDef paddle{.kind = BodyKind::kinematic, .angular_velocity = {0, 0, random.between(-20, 20)}};
    const auto kick_from = [&](const Shape& shape) {
      Stage stage(weightless);
      const BodyId body = stage.add(passer, {.shape = Box{{0.1F, 0.1F, 0.9F}}});
      stage.add(paddle, {.shape = shape});
      stage.run();
      return length(stage.linear(body) - passer.linear_velocity);
    };
    if (kick_from(Box{hull.scale}) < 1) continue;
    ++blows;
    EXPECT_GT(kick_from(hull), 0) << pass;
  }
  EXPECT_GT(blows, 10);
}

}  // namespace
}  // namespace cairn::test
