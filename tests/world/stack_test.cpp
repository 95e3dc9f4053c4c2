#include "stage.hpp"
#include "support/shapes.hpp"
#include "support/shapes_2d.hpp"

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

template <class Space>
using Stack = InSpace<Space>;
TYPED_TEST_SUITE(Stack, Spaces);

TYPED_TEST(Stack, OfFourToTenCubesStandsAndSleeps) {
  for (int count = 4; count <= 10; ++count) {
    for (const float phase : phases) {
      SCOPED_TRACE(testing::Message() << count << " cubes at " << phase);
      BasicStage<TypeParam> stage;
      stage.add_floor();
      BodyId top;
      for (int i = 0; i < count; ++i) {
        top = stage.add({.position = {0.02 * phase * (i % 3 - 1), 0.5 + i * (1 + 0.02 * phase)},
                         .rotation = turn_about<TypeParam>({0, 1, 0}, 0.1F * phase * static_cast<float>(i))});
      }
      EXPECT_TRUE(stage.sleeps_within(5));
      EXPECT_TRUE(is_near(stage.place(top), {0, count - 0.5}, 0.06));
    }
  }
}

TYPED_TEST(Stack, OfAHeavyCapstoneOnTwoLightCubesSleeps) {
  for (const float mass : {10.0F, 100.0F}) {
    for (const float phase : phases) {
      SCOPED_TRACE(testing::Message() << mass << " kg at " << phase);
      BasicStage<TypeParam> stage;
      stage.add_floor();
      for (const double x : {-1, 1}) stage.add({.position = {x, 0.5}});
      const PositionIn<TypeParam> rest{0.2 * phase, 1.5};
      const BodyId capstone =
          stage.add({.position = rest + PositionIn<TypeParam>{0, 0.02 * phase}, .mass = {.mass = mass}},
                    {.shape = box<TypeParam>({2, 0.5F, 0.5F})});
      EXPECT_TRUE(stage.sleeps_within(5));
      EXPECT_TRUE(is_near(stage.place(capstone), rest, 0.05));
    }
  }
}

TYPED_TEST(Stack, TopplesOnlyOnceItsCentreIsPastTheEdge) {
  for (const double overhang : {0.47, 0.53}) {
    BasicRestingCube<TypeParam> stage;
    const BodyId top = stage.add({.position = {overhang, 1.5}});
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

TYPED_TEST(Stack, StandsWithAnySolverSettings) {
  std::set<double> heights;
  for (const Settings& settings :
       {Settings{.substeps = 1}, {.substeps = 64}, {.velocity_iterations = 16}, {.relax_iterations = 16}, {}}) {
    BasicStage<TypeParam> stage({.settings = settings});
    EXPECT_EQ(stage.settings(), settings);
    stage.add_floor();
    const BodyId top = stage.add_column(3).back();
    EXPECT_TRUE(stage.sleeps_within(3));
    EXPECT_TRUE(is_near(stage.place(top), {0, 2.5}, 0.05));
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

/// Floors with their tops at zero, and shapes that lie 1 m high.
auto floors_and_shapes(Space3 /*space*/) {
  const ColliderDef slab{.shape = must(make_hull(box_corners({5, 0.5F, 5}))), .position = {0, -0.5F, 0}};
  return std::pair{std::vector<ColliderDef>{ground(), slab, {.shape = flat_terrain(10, 1).mesh()}},
                   std::vector<Shape>{Sphere{}, Box{}, Capsule{}, must(make_hull(box_corners({0.5F, 0.5F, 0.5F})))}};
}

auto floors_and_shapes(Space2 /*space*/) {
  const ColliderDef2D slab{.shape = must(make_polygon(rectangle({5, 0.4F}), {.radius = 0.1F})), .position = {0, -0.5F}};
  return std::pair{std::vector<ColliderDef2D>{ground<Space2>(),
                                              slab,
                                              {.shape = Segment2D{{-5, 0}, {5, 0}}},
                                              {.shape = must(make_chain(flat_profile(30, 0.3F)))}},
                   std::vector<Shape2D>{Circle{}, Box2D{}, Capsule2D{}, must(make_polygon(rectangle({0.5F, 0.5F}))),
                                        must(make_polygon(rectangle({0.4F, 0.4F}), {.radius = 0.1F}))}};
}

template <class Space>
using Rest = InSpace<Space>;
TYPED_TEST_SUITE(Rest, Spaces);

TYPED_TEST(Rest, IsFoundByEveryShapeOnEveryFlatSupport) {
  const auto [floors, shapes] = floors_and_shapes(TypeParam{});
  for (const BasicColliderDef<TypeParam>& floor : floors) {
    for (const auto& shape : shapes) {
      for (const float phase : phases) {
        SCOPED_TRACE(testing::Message() << shape.index() << " on " << floor.shape.index() << " at " << phase);
        BasicStage<TypeParam> stage;
        stage.add_floor(floor);
        const BodyId body = stage.add({.position = project<TypeParam>(Position{phase, 1 + phase, phase / 2}),
                                       .rotation = turn_by<TypeParam>(pi / 2 + phase / 3)},
                                      {.shape = shape});
        EXPECT_TRUE(stage.sleeps_within(4));
        EXPECT_NEAR(stage.place(body).y, 0.5, 0.005);
      }
    }
  }
}

template <class Space>
using Wall = InSpace<Space>;
TYPED_TEST_SUITE(Wall, Spaces);

// It is symmetric, so only the order of the solver's work could take it to one side.
TYPED_TEST(Wall, SagsWithoutLeaningWhenBuiltAndWhenWoken) {
  BasicStage<TypeParam> stage;
  stage.add_floor();
  const BodyId top = stage.add_pyramid(60, {.position = {-29.5, 0.5}}).back();
  const auto widest_sway = [&] {
    double widest = 0;
    for (int step = 0; step < 90; ++step) {
      stage.run();
      widest = std::max(widest, std::abs(stage.place(top).x));
    }
    return widest;
  };
  constexpr double thousandth_of_height = 0.06;
  EXPECT_LT(widest_sway(), thousandth_of_height);
  must(stage.sleep(top));
  must(stage.set_gravity({0, -2 * g}));
  EXPECT_LT(widest_sway(), thousandth_of_height);
}

}  // namespace
}  // namespace cairn::test
