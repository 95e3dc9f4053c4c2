#include "stage.hpp"

namespace cairn::test {
namespace {

/// A stack, a bouncing ball, a sliding box, a slow drifter and a sleeper that is struck, described in metres.
struct Playground : Stage {
  Playground(float units, const Position& origin) : Stage({.gravity = {0, -g * units, 0}, .units_per_meter = units}) {
    const auto put = [&](BodyDef body, const ColliderDef& collider) {
      body.position = origin + static_cast<double>(units) * body.position;
      body.linear_velocity = units * body.linear_velocity;
      return add(body, collider);
    };
    const ColliderDef box{.shape = Box{units * Vec3{0.5F, 0.5F, 0.5F}}};
    put({.kind = BodyKind::fixed, .position = {0, -0.5, 0}}, {.shape = Box{units * Vec3{50, 0.5F, 50}}});
    BodyId top;
    for (const double y : {0.5, 1.5, 2.5, 3.5, 4.5}) top = put({.position = {0, y, 0}}, box);
    must(apply_impulse(top, {500 * units, 0, 0}));
    put({.position = {5, 2.03, 0}}, {.shape = Sphere{0.5F * units}, .material = {.restitution = 1}});
    put({.position = {10, 0.5, 0}, .linear_velocity = {5, 0, 0}}, box);
    put({.position = {12.5, 0.5, 0}, .asleep = true}, box);
    put({.position = {20, 5, 0}, .linear_velocity = {0.04F, 0, 0}, .gravity_scale = 0}, box);
    EXPECT_TRUE(sleeps_within(8));
  }
};

void expect_like_metres_at_the_origin(float units, const Position& origin) {
  const Playground plain(1, {});
  const Playground other(units, origin);
  for (const BodyId body : plain.all_bodies()) {
    EXPECT_TRUE(is_near((1.0 / units) * (other.place(body) - origin), plain.place(body), 1e-3)) << body.index;
    EXPECT_NEAR(must(other.mass_properties(body)).mass / must(plain.mass_properties(body)).mass, 1, 1e-5);
  }
  EXPECT_NEAR(static_cast<double>(other.step_count()), static_cast<double>(plain.step_count()), 2);
  EXPECT_EQ(other.count(ContactEventKind::hit), plain.count(ContactEventKind::hit));
  EXPECT_EQ(other.count(ContactEventKind::begin), plain.count(ContactEventKind::begin));
}

TEST(Scale, CentimetresBehaveLikeMetres) { expect_like_metres_at_the_origin(100, {}); }

TEST(Scale, UnitsLongerThanAMetreBehaveLikeMetres) { expect_like_metres_at_the_origin(1.0F / 64, {}); }

TEST(Scale, DistanceFromTheOriginChangesNothing) {
  expect_like_metres_at_the_origin(1, {25e3, 0, -25e3});
  expect_like_metres_at_the_origin(1, {1e6, 1e6, 1e6});
}

TEST(Scale, TheWorldsSpeedCapIsInMetresAndABodysInItsUnits) {
  Stage stage({.gravity = {}, .settings = {.max_linear_speed = 10}, .units_per_meter = 100});
  const BodyId free = stage.add({.linear_velocity = {5000, 0, 0}});
  const BodyId capped = stage.add({.position = {0, 500, 0}, .linear_velocity = {5000, 0, 0}, .speed_limits = {300}});
  stage.run();
  EXPECT_NEAR(stage.linear(free).x, 1000, 0.01);
  EXPECT_NEAR(stage.linear(capped).x, 300, 0.01);
}

}  // namespace
}  // namespace cairn::test
