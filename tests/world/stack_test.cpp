#include "stage.hpp"
#include "support/shapes.hpp"

namespace cairn::test {
namespace {

/// How far a 30 kg cube on a 1 kg cube sinks.
double sag(const Settings& settings, std::uint8_t min_substeps = 0) {
  Stage stage;
  must(stage.set_settings(settings));
  stage.add_floor();
  must(stage.set_min_substeps(stage.add({.position = {0, 0.5, 0}}), min_substeps));
  const BodyId top = stage.add({.position = {0, 1.5, 0}, .mass = {.mass = 30}});
  EXPECT_TRUE(stage.sleeps_within(5));
  return 1.5 - stage.place(top).y;
}

TEST(Stack, OfFourToTenCubesStandsAndSleeps) {
  for (int count = 4; count <= 10; ++count) {
    for (const float phase : phases) {
      SCOPED_TRACE(testing::Message() << count << " cubes at " << phase);
      Stage stage;
      stage.add_floor();
      BodyId top;
      for (int i = 0; i < count; ++i) {
        top = stage.add({.position = {0.02 * phase * (i % 3 - 1), 0.5 + i * (1 + 0.02 * phase), 0},
                         .rotation = turn_about({0, 1, 0}, 0.1F * phase * static_cast<float>(i))});
      }
      EXPECT_TRUE(stage.sleeps_within(5));
      EXPECT_TRUE(is_near(stage.place(top), {0, count - 0.5, 0}, 0.06));
    }
  }
}

TEST(Stack, OfAHeavyCapstoneOnTwoLightCubesSleeps) {
  for (const float mass : {10.0F, 100.0F}) {
    for (const float phase : phases) {
      SCOPED_TRACE(testing::Message() << mass << " kg at " << phase);
      Stage stage;
      stage.add_floor();
      for (const double x : {-1, 1}) stage.add({.position = {x, 0.5, 0}});
      const Position rest{0.2 * phase, 1.5, 0};
      const BodyId capstone = stage.add({.position = rest + Position{0, 0.02 * phase, 0}, .mass = {.mass = mass}},
                                        {.shape = Box{{2, 0.5F, 0.5F}}});
      EXPECT_TRUE(stage.sleeps_within(5));
      EXPECT_TRUE(is_near(stage.place(capstone), rest, 0.05));
    }
  }
}

TEST(Stack, TopplesOnlyOnceItsCentreIsPastTheEdge) {
  for (const double overhang : {0.47, 0.53}) {
    RestingCube stage;
    const BodyId top = stage.add({.position = {overhang, 1.5, 0}});
    EXPECT_TRUE(stage.sleeps_within(5));
    EXPECT_EQ(stage.place(top).y > 1.49, overhang < 0.5);
  }
}

TEST(Stack, IsStifferWithMoreSubstepsForTheWorldOrForOneOfItsBodies) {
  EXPECT_LT(sag({.substeps = 16}), sag({}) / 2);
  EXPECT_NEAR(sag({}, 16), sag({.substeps = 16}), 1e-4);
}

TEST(Stack, IsLeftAloneByAnotherIslandsSubsteps) {
  const auto top_after_a_second = [](std::uint8_t others_substeps) {
    Stage stage;
    stage.add_floor();
    const BodyId top = stage.add_column(4).back();
    stage.add({.position = {10, 0.5, 0}, .min_substeps = others_substeps});
    stage.run(60);
    return stage.place(top);
  };
  EXPECT_EQ(top_after_a_second(0), top_after_a_second(32));
}

TEST(Stack, StandsWithAnySolverSettings) {
  std::set<double> heights;
  for (const Settings& settings :
       {Settings{.substeps = 1}, {.substeps = 64}, {.velocity_iterations = 16}, {.relax_iterations = 16}, {}}) {
    Stage stage({.settings = settings});
    EXPECT_EQ(stage.settings(), settings);
    stage.add_floor();
    const BodyId top = stage.add_column(3).back();
    EXPECT_TRUE(stage.sleeps_within(3));
    EXPECT_TRUE(is_near(stage.place(top), {0, 2.5, 0}, 0.05));
    heights.insert(stage.place(top).y);
  }
  EXPECT_EQ(heights.size(), 5U) << "a setting had no effect";
}

TEST(Stack, OfAHundredCubesOnOneTrayRestsAndPassesOnItsWeight) {
  Stage stage;
  const BodyId floor = stage.add_floor();
  stage.add({.position = {0, 0.5, 0}, .mass = {.mass = 100}}, {.shape = Box{{8, 0.5F, 8}}});
  for (int row = 0; row < 10; ++row) {
    for (int i = 0; i < 10; ++i) stage.add({.position = {1.5 * i - 6.75, 1.5, 1.5 * row - 6.75}});
  }
  EXPECT_TRUE(stage.sleeps_within(3));
  float force = 0;
  for (const ContactPoint& point : stage.contact_points(floor)) force += point.force;
  EXPECT_NEAR(force, 200 * g, 2 * g);
}

TEST(Rest, IsFoundByEveryShapeOnEveryFlatSupport) {
  const Vec3 slab{5, 0.5F, 5};
  const std::array floors{ground(), ColliderDef{.shape = must(make_hull(box_corners(slab))), .position = {0, -0.5F, 0}},
                          ColliderDef{.shape = flat_terrain(10, 1).mesh()}};
  const std::vector<Shape> shapes{Sphere{}, Box{}, Capsule{}, must(make_hull(box_corners({0.5F, 0.5F, 0.5F})))};
  for (const ColliderDef& floor : floors) {
    for (const Shape& shape : shapes) {
      for (const float phase : phases) {
        SCOPED_TRACE(testing::Message() << shape.index() << " on " << floor.shape.index() << " at " << phase);
        Stage stage;
        stage.add_floor(floor);
        const BodyId body = stage.add(
            {.position = {phase, 1 + phase, phase / 2}, .rotation = turn_about({0, 0, 1}, pi / 2 + phase / 3)},
            {.shape = shape});
        EXPECT_TRUE(stage.sleeps_within(4));
        EXPECT_NEAR(stage.place(body).y, 0.5, 0.005);
      }
    }
  }
}

}  // namespace
}  // namespace cairn::test
