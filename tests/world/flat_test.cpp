// What only the 2D world has. Tests that suit both dimensions are typed, in the other files.
#include <algorithm>

#include "math/transform.hpp"
#include "stage.hpp"
#include "support/shapes_2d.hpp"

namespace cairn::test {
namespace {

constexpr Material slick{.friction = 0};

/// Each is 0.8 m high.
std::vector<Shape2D> riders() {
  return {Box2D{{0.4F, 0.4F}}, Circle{0.4F}, must(make_polygon(rectangle({1.5F, 0.35F}), {.radius = 0.05F})),
          must(make_polygon(std::array{Vec2{-1, -0.4F}, Vec2{1, -0.4F}, Vec2{0, 0.4F}}))};
}

Stage2D stage_on(const std::vector<Vec2>& points, const ChainOptions& options = {}, const Material& material = slick) {
  Stage2D stage;
  stage.add_floor({.shape = must(make_chain(points, options)), .material = material});
  return stage;
}

void expect_smooth_slide(const Shape2D& shape, float width, float phase, bool upright) {
  SCOPED_TRACE(testing::Message() << shape.index() << " over " << width << " m at " << phase);
  Stage2D stage = stage_on(flat_profile(static_cast<int>(40 / width), width));
  const BodyId body =
      stage.add({.position = {phase - 7, 0.4}, .locks = {.angular = upright}}, {.shape = shape, .material = slick});
  stage.run(25);
  const double start = stage.place(body).x;
  must(stage.set_linear_velocity(body, {4.7F, 0}));
  for (int i = 0; i < 180; ++i) {
    stage.run();
    ASSERT_LT(abs(stage.linear(body).y), 0.02) << "step " << i;
  }
  EXPECT_NEAR(stage.place(body).x - start, 14.1, 0.141);
  EXPECT_EQ(stage.count(ContactEventKind::end), 0U);
}

TEST(Chains, LetEveryShapeSlideWithoutABump) {
  for (const Shape2D& shape : riders()) {
    for (const float width : {1.0F, 0.07F}) {
      for (const float phase : phases) expect_smooth_slide(shape, width, phase, phase < 0.45F);
    }
  }
}

TEST(Chains, CarryAShapeThroughValleysAndOverHillsWithoutAJolt) {
  const std::vector<Vec2> hills = profile(600, 0.1F, [](float x) { return 0.5F * std::cos(x / 2); });
  for (const Shape2D& shape : {Shape2D{Circle{0.4F}}, Shape2D{Box2D{{0.4F, 0.4F}}}}) {
    for (const float phase : phases) {
      SCOPED_TRACE(testing::Message() << shape.index() << " at " << phase);
      Stage2D stage = stage_on(hills);
      const float speed = 3 + phase;
      const BodyId body =
          stage.add({.position = {0, 0.9}, .linear_velocity = {speed, 0}}, {.shape = shape, .material = slick});
      while (stage.place(body).x < 8 * pi && stage.step_count() < 600) {
        const Vec2 before = stage.linear(body);
        stage.run();
        ASSERT_LT(length(stage.linear(body) - before), 0.3) << "at " << stage.place(body);
      }
      // Each of some 250 bends takes at least the speed across it. One that caught the shape would take far more.
      EXPECT_LT(stage.linear(body).x, speed);
      EXPECT_GT(stage.linear(body).x, speed - 0.4);
      EXPECT_NEAR(stage.place(body).y, 0.9, 0.01);
    }
  }
}

TEST(Chains, LetShapesThroughFromBehindAndThenHoldThem) {
  for (const Shape2D& shape : riders()) {
    for (const float phase : phases) {
      SCOPED_TRACE(testing::Message() << shape.index() << " at " << phase);
      Stage2D stage = stage_on(flat_profile(10, 1), {}, {});
      const BodyId body = stage.add({.position = {phase, -1 - phase / 8}, .linear_velocity = {0, 8}}, {.shape = shape});
      stage.run(30);
      EXPECT_NEAR(stage.linear(body).y, 8 - g / 2, 0.02);
      EXPECT_TRUE(stage.sleeps_within(4));
      EXPECT_NEAR(stage.place(body).y, 0.4, 0.005);
    }
  }
}

TEST(Chains, InACounterClockwiseLoopKeepAPileInside) {
  const std::vector<Vec2> room = star(40, [](int i) { return i % 2 == 0 ? 6.0F : 6.3F; });
  Random random(1);
  for (int trial = 0; trial < 4; ++trial) {
    Stage2D stage = stage_on(room, {.loop = true}, {});
    const std::vector<Shape2D> shapes{Box2D{{0.3F, 0.2F}}, Circle{0.25F}, Capsule2D{0.2F, 0.15F},
                                      must(make_polygon(star(5, [](int) { return 0.3F; }), {.radius = 0.03F}))};
    std::vector<BodyId> bodies;
    for (int row = -3; row <= 3; ++row) {
      for (int column = -3; column <= 3; ++column) {
        bodies.push_back(stage.add({.position = {1.0 * column, 1.0 * row},
                                    .rotation = any_turn(random),
                                    .linear_velocity = in_square(random, 10)},
                                   {.shape = shapes[random.below(4)], .material = {.rolling_resistance = 0.1F}}));
      }
    }
    EXPECT_TRUE(stage.sleeps_within(12)) << trial;
    for (const BodyId body : bodies) EXPECT_LT(length(stage.place(body)), 6.2) << trial;
  }
}

TEST(Chains, HoldASegmentThatLiesFlatOnThem) {
  Stage2D stage = stage_on(flat_profile(10, 0.3F), {}, {});
  const BodyId stick = stage.add({.position = {0.1, 0.2}, .rotation = turn_by(0.2F)}, {.shape = Segment2D{}});
  EXPECT_TRUE(stage.sleeps_within(3));
  EXPECT_NEAR(stage.place(stick).y, 0, 0.005);
}

TEST(Chains, AreRefusedOnDynamicBodies) {
  Stage2D stage;
  EXPECT_TRUE(refused(stage.add_body({}, {.shape = must(make_chain(flat_profile(1, 1)))}), ErrorCode::wrong_body_kind));
}

TEST(Outlines, MakeAMovingCupThatHoldsABall) {
  const std::vector<Vec2> cup{{-1, 0}, {1, 0}, {1, 2}, {0.8F, 2}, {0.8F, 0.2F}, {-0.8F, 0.2F}, {-0.8F, 2}, {-1, 2}};
  std::vector<Polygon> pieces(cup.size());
  pieces.resize(must(split_outline(cup, pieces)));
  std::vector<ColliderDef2D> colliders;
  colliders.reserve(pieces.size());
  for (const Polygon& piece : pieces) colliders.push_back({.shape = piece, .density = 10});
  Stage2D stage;
  stage.add_floor();
  const BodyId body = must(stage.add_body({.position = {0, 0.3}}, colliders));
  const BodyId held = stage.add({.position = {0, 3}}, ball<Space2>());
  EXPECT_NEAR(must(stage.mass_properties(body)).mass, 10 * (2 * 2 - 1.6 * 1.8), 1e-4);
  EXPECT_TRUE(stage.sleeps_within(4));
  EXPECT_TRUE(is_near(stage.place(held), {0, 0.7}, 0.01));
}

// So many boxes change partners in each step that the search for pairs uses its table. A pair that it made twice would
// begin twice, and one that it missed would let a box out.
TEST(Tumbler, KeepsItsBoxesInsideAndApart) {
  std::vector<ColliderDef2D> walls;
  for (const Vec2& side : star(4, [](int) { return 1.0F; })) {
    walls.push_back({.shape = Box2D{{0.5F, 5}}, .position = 5 * side, .rotation = {side.x, side.y}});
  }
  Stage2D stage;
  const BodyId drum = must(stage.add_body({.kind = BodyKind::kinematic, .angular_velocity = 0.5F}, walls));
  std::vector<BodyId> boxes;
  for (int row = -10; row <= 10; ++row) {
    for (int column = -10; column <= 10; ++column) {
      boxes.push_back(stage.add({.position = {0.4 * column, 0.4 * row}}, {.shape = Box2D{{0.125F, 0.125F}}}));
    }
  }
  stage.run(200);
  for (const BodyId body : boxes) {
    const Vec2 place = relative(must(stage.pose(drum)), must(stage.pose(body))).position;
    ASSERT_TRUE(is_within(place, 4.4F)) << place;
    const auto is_on_top = [&](BodyId other) { return length(stage.place(other) - stage.place(body)) < 0.15; };
    ASSERT_EQ(std::ranges::count_if(boxes, is_on_top), 1);
  }
}

TEST(Locks2D, HoldEachAxisAndTheAngleAgainstEveryPush) {
  for (const AxisLocks2D locks : {AxisLocks2D{.linear_x = true}, {.linear_y = true}, {.angular = true}}) {
    Stage2D stage({.gravity = {1, 1}});
    const BodyId body = stage.add({.linear_velocity = {1, 1}, .angular_velocity = 1, .locks = locks});
    stage.add({.position = {-2, -1.7}, .linear_velocity = {20, 22}}, ball<Space2>());
    must(stage.apply_impulse(body, {1, 1}, {0.1, -0.2}));
    must(stage.apply_torque(body, 5));
    stage.run(30);
    EXPECT_GT(stage.count(ContactEventKind::hit), 0U);
    EXPECT_EQ(stage.place(body).x == 0, locks.linear_x);
    EXPECT_EQ(stage.place(body).y == 0, locks.linear_y);
    EXPECT_EQ(must(stage.pose(body)).rotation == Rot2{}, locks.angular);
  }
}

TEST(Efforts2D, TurnABodyCounterClockwiseByItsInertia) {
  Stage2D stage({.gravity = {}});
  const BodyId body = stage.add({});
  must(stage.apply_impulse(body, {0, 2}, {0.5, 0}));
  EXPECT_NEAR(stage.angular(body), 6, 1e-5);
  must(stage.apply_angular_impulse(body, -0.5F));
  must(stage.apply_torque(body, 10));
  stage.run();
  EXPECT_NEAR(stage.angular(body), 3 + 60 * dt, 1e-4);
  EXPECT_TRUE(is_near(stage.linear(body), {0, 2}, 1e-6));
}

}  // namespace
}  // namespace cairn::test
