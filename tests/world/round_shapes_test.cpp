// Cylinders, cones and tapered shapes rolling and resting, on every kind of ground; planes; scaled hulls.
#include <cmath>

#include "geometry/3d/shape.hpp"
#include "math/transform.hpp"
#include "stage.hpp"
#include "support/random.hpp"
#include "support/shapes.hpp"

namespace cairn::test {
namespace {

constexpr Vec3 up{0, 1, 0};

/// Each has its top at y = 0.
ColliderDef ground_named(std::string_view name) {
  if (name == "Plane") return {.shape = Plane{}};
  if (name == "Mesh") return {.shape = flat_terrain(60, 0.7F).mesh()};
  if (name == "Triangle") return {.shape = must(make_triangle({-60, 0, -40}, {0, 0, 70}, {60, 0, -40}))};
  if (name == "Cylinder") return {.shape = Cylinder{1, 30}, .position = {0, -1, 0}};
  if (name == "Box") return ground();
  return {.shape = Hull{must(make_hull(box_corners({1, 1, 1}))).geometry, {-30, 1, 30}}, .position = {0, -1, 0}};
}

class OnGround : public testing::TestWithParam<const char*> {
 protected:
  OnGround() { world_.add_floor(ground_named(GetParam())); }

  [[nodiscard]] Quat rotation(BodyId body) const { return must(world_.pose(body)).rotation; }

  Stage& world() { return world_; }

 private:
  Stage world_;
};

TEST_P(OnGround, ACylinderRollsDownASlopeAtTwoThirdsOfTheSlidingRate) {
  const float slope = 15 * degree;
  must(world().set_gravity(g * Vec3{std::sin(slope), -std::cos(slope), 0}));
  const BodyId wheel = world().add({.position = {-4, 0.4, 0.1}, .rotation = turn_about({1, 0, 0}, pi / 2)},
                                   {.shape = Cylinder{0.3F, 0.4F}});
  const float rate = 2 * g * std::sin(slope) / 3;
  world().run(10);
  for (int step = 11; step <= 180; ++step) {
    world().run();
    ASSERT_TRUE(is_near(world().linear(wheel), {rate * dt * step, 0, 0}, 0.002 + 0.002 * rate * dt * step)) << step;
    ASSERT_NEAR(world().place(wheel).y, 0.4, 5e-4) << step;
  }
  EXPECT_TRUE(is_near(world().angular(wheel), {0, 0, -3 * rate / 0.4F}, 0.05));
}

// Rolling without slip, it turns about the line on which it lies, and that line passes through the tip.
TEST_P(OnGround, AConeRollsInACircleAboutItsTip) {
  const Cone cone{0.5F, 0.3F};
  const Vec3 tip{0, cone.half_height, 0};
  const Quat lying = turn_about({0, 0, 1}, pi / 2 + std::atan2(cone.radius, 2 * cone.half_height));
  const Vec3 center = rotate(lying, Vec3{0, -1.5F * cone.half_height, 0});
  const Vec3 spin{4, 0, 0};
  const BodyId body = world().add({.position = to_double(-rotate(lying, tip)),
                                   .rotation = lying,
                                   .linear_velocity = cross(spin, center),
                                   .angular_velocity = spin},
                                  {.shape = cone});
  for (int step = 0; step < 320; ++step) {
    world().run();
    ASSERT_TRUE(is_near(to_world(must(world().pose(body)), tip), {}, 0.03)) << step;
    ASSERT_NEAR(world().linear(body).y, 0, 0.01) << step;
  }
  // It goes round at the spin times the tangent of its half angle: 1.2 rad/s, so just over once.
  const Vec3 heading = to_float(world().place(body));
  EXPECT_NEAR(std::atan2(-heading.z, heading.x), 2 * pi - 1.2F * 320 * dt, 0.3);
  EXPECT_NEAR(length(world().angular(body)), 4, 0.3);
}

TEST_P(OnGround, AColumnOfCylindersCappedByAConeSleepsWhereItWasBuilt) {
  Random random(1);
  std::vector<std::pair<BodyId, Position>> parts;
  for (int i = 0; i < 9; ++i) {
    const Position place =
        to_double(scale(random.in_cube(i % 2 == 0 ? 0.02F : 0), {1, 0, 1})) + Position{0, 0.3 + 0.6 * i, 0};
    const Shape shape = i == 8 ? Shape(Cone{0.3F, 0.4F}) : Shape(Cylinder{0.3F, 0.5F});
    parts.emplace_back(
        world().add({.position = place, .rotation = turn_about(up, random.between(0, 7))}, {.shape = shape}), place);
  }
  ASSERT_TRUE(world().sleeps_within(2));
  for (const auto& [body, place] : parts) EXPECT_TRUE(is_near(world().place(body), place, 0.02));
}

TEST_P(OnGround, ShapesDroppedAskewSettleOnTheirEnds) {
  const std::vector<Shape> shapes{Cylinder{0.3F, 0.5F}, Cone{0.3F, 0.5F}, TaperedCylinder{0.3F, 0.5F, 0.4F}};
  std::vector<BodyId> bodies;
  for (const Shape& shape : shapes) {
    for (const float phase : phases) {
      const Position place{3.0 * static_cast<double>(shape.index()) - 18, 0.6,
                           2.1 * static_cast<double>(bodies.size() % 8) - 8};
      bodies.push_back(world().add({.position = place, .rotation = turn_about({phase, 0, 1 - phase}, 0.3F * phase)},
                                   {.shape = shape}));
    }
  }
  ASSERT_TRUE(world().sleeps_within(4));
  for (const BodyId body : bodies) {
    EXPECT_NEAR(world().place(body).y, 0.3, 1e-3);
    EXPECT_TRUE(is_near(rotate(rotation(body), up), up, 1e-3));
  }
}

// It tips when the slope's tangent passes radius over half height, whichever way its four points are turned.
TEST_P(OnGround, ACylinderStandsOnASlopeUntilItsCentreIsPastItsRim) {
  must(world().set_gravity(g * normalize(Vec3{0.3F, -1, 0})));
  std::vector<BodyId> steady;
  std::vector<BodyId> slender;
  for (const float phase : phases) {
    const Quat yaw = turn_about(up, phase * pi / 2);
    const double z = 2.0 * static_cast<double>(steady.size()) - 8;
    steady.push_back(world().add({.position = {-3, 0.5, z}, .rotation = yaw}, {.shape = Cylinder{0.5F, 0.158F}}));
    slender.push_back(world().add({.position = {0, 0.5, z}, .rotation = yaw}, {.shape = Cylinder{0.5F, 0.147F}}));
  }
  world().run(120);
  for (const BodyId body : steady) EXPECT_TRUE(!world().awake(body) && rotate(rotation(body), up).y > 0.9999F);
  for (const BodyId body : slender) EXPECT_LT(world().place(body).y, 0.3);
}

TEST_P(OnGround, EveryKindOfShapeComesToRestOnIt) {
  const Hull wedge = must(make_hull(std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {0, 0.6F, 0}, {0, 0, 0.8F}}));
  const std::vector<Shape> shapes{Sphere{},
                                  Box{},
                                  Capsule{},
                                  wedge,
                                  Hull{wedge.geometry, {1.5F, -1, 0.7F}},
                                  Cylinder{},
                                  Cone{},
                                  TaperedCapsule{},
                                  TaperedCylinder{},
                                  must(make_triangle({-1, 0, 0}, {1, 0, 0}, {0, 0, 1}))};
  Random random(2);
  std::vector<BodyId> bodies;
  for (const Shape& shape : shapes) {
    const Position place{3.5 * static_cast<double>(bodies.size()) - 16, 1.5, 0};
    bodies.push_back(world().add({.position = place, .rotation = random.rotation()},
                                 {.shape = shape, .material = {.rolling_resistance = 0.3F}}));
  }
  ASSERT_TRUE(world().sleeps_within(10));
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    EXPECT_NEAR(world().place(bodies[i]).y + bounds_of(shapes[i], rotation(bodies[i])).low.y, 0, 2e-3) << i;
  }
}

INSTANTIATE_TEST_SUITE_P(, OnGround, testing::Values("Plane", "Box", "Hull", "Triangle", "Cylinder", "Mesh"),
                         [](const auto& name) { return std::string(name.param); });

TEST(RoundShapes, LogsPiledBetweenTwoStopsSleep) {
  Stage world;
  world.add_floor();
  for (const double x : {-0.8, 3.2}) world.add({.kind = BodyKind::fixed, .position = {x, 0.5, 0}});
  std::vector<std::pair<BodyId, Position>> logs;
  for (int row = 0; row < 5; ++row) {
    for (int i = 0; i < 5 - row; ++i) {
      const Position place{0.6 * i + 0.3 * row, 0.3 + 0.3 * std::sqrt(3.0) * row, 0.05 * (i % 3)};
      logs.emplace_back(
          world.add({.position = place, .rotation = turn_about({1, 0, 0}, pi / 2)}, {.shape = Cylinder{1.5F, 0.3F}}),
          place);
    }
  }
  ASSERT_TRUE(world.sleeps_within(2));
  for (const auto& [body, place] : logs) EXPECT_TRUE(is_near(world.place(body), place, 0.01));
}

TEST(RoundShapes, AHeapOfThemInABinComesToRestAndLosesNone) {
  Stage world;
  world.add_floor({.shape = Plane{}});
  for (const Vec3& inward : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
    world.add_floor({.shape = Plane{}, .position = -1.2F * inward, .rotation = turn_about(cross(up, inward), pi / 2)});
  }
  const std::vector<Shape> shapes{Cylinder{0.3F, 0.25F}, Cone{0.3F, 0.3F}, TaperedCapsule{0.2F, 0.1F, 0.25F},
                                  TaperedCylinder{0.2F, 0.2F, 0.3F}, Box{{0.2F, 0.3F, 0.2F}}};
  Random random(3);
  std::vector<BodyId> bodies;
  for (int i = 0; i < 60; ++i) {
    const int layer = i / 4;
    const Position place{i % 2 - 0.5, 0.5 + layer, i % 4 < 2 ? -0.5 : 0.5};
    bodies.push_back(world.add({.position = place, .rotation = random.rotation()},
                               {.shape = shapes[i % shapes.size()], .material = {.rolling_resistance = 0.02F}}));
  }
  ASSERT_TRUE(world.sleeps_within(10));
  for (const BodyId body : bodies) {
    EXPECT_TRUE(is_within(world.place(body) - Position{0, 1.5, 0}, 1.5));
    for (const ContactPoint& point : world.contact_points(body)) EXPECT_GT(point.separation, -0.01);
  }
}

TEST(Planes, CarryABodyFarFromTheirOriginAndLiftOneFromDeepWithin) {
  Stage world;
  world.add_floor({.shape = Plane{}});
  const BodyId far = world.add({.position = {2e4, 1, -3e4}});
  const BodyId buried = world.add({.position = {0, -3, 0}});
  ASSERT_TRUE(world.sleeps_within(5));
  EXPECT_TRUE(is_near(world.place(far), {2e4, 0.5, -3e4}, 2e-3));
  EXPECT_NEAR(world.place(buried).y, 0.5, 2e-3);
}

TEST(Planes, MayBeKinematicButNotDynamic) {
  Stage world;
  EXPECT_TRUE(refused(world.add_body({}, {.shape = Plane{}}), ErrorCode::wrong_body_kind, "plane"));
  const BodyId lift = world.add({.kind = BodyKind::kinematic, .linear_velocity = up}, {.shape = Plane{}});
  const BodyId crate = world.add({.position = {3, 0.5, 0}, .linear_velocity = up});
  world.run(60);
  EXPECT_NEAR(world.place(crate).y, 1.5, 2e-3);

  must(world.set_angular_velocity(lift, {0, 0, 0.1F}));
  world.run(60);
  const Pose ground = must(world.pose(lift));
  EXPECT_NEAR(relative(ground, must(world.pose(crate))).position.y, 0.5, 2e-3);
}

TEST(ScaledHulls, StackAndWeighAsTheBoxesThatTheyAre) {
  Stage world;
  world.add_floor();
  const Hull unit = must(make_hull(box_corners({1, 1, 1})));
  BodyId slab;
  BodyId box;
  for (int i = 0; i < 8; ++i) {
    const Vec3 factors{i % 2 == 0 ? 0.8F : -0.8F, i % 4 < 2 ? 0.25F : -0.25F, 0.5F};
    const Quat yaw = turn_about(up, 0.4F * i);
    slab = world.add({.position = {0, 0.25 + 0.5 * i, 0}, .rotation = yaw}, {.shape = Hull{unit.geometry, factors}});
    box = world.add({.position = {5, 0.25 + 0.5 * i, 0}, .rotation = yaw}, {.shape = Box{abs(factors)}});
    EXPECT_FLOAT_EQ(must(world.mass_properties(slab)).mass, must(world.mass_properties(box)).mass);
  }
  ASSERT_TRUE(world.sleeps_within(2));
  EXPECT_TRUE(is_near(world.place(slab), world.place(box) - Position{5, 0, 0}, 0.005));
}

}  // namespace
}  // namespace cairn::test
