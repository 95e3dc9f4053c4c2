#include "stage.hpp"

namespace cairn::test {
namespace {

void expect_mass(const Stage& stage, BodyId body, float mass, const Vec3& center, float moment_z) {
  const MassProperties actual = must(stage.mass_properties(body));
  EXPECT_NEAR(actual.mass, mass, 1e-5);
  EXPECT_TRUE(is_near(actual.center, center, 1e-5));
  EXPECT_NEAR(actual.inertia.moments.z, moment_z, 1e-5);
}

TEST(BodyMass, FollowsEveryChangeToItsColliders) {
  Stage stage;
  const BodyId body = stage.add({.kind = BodyKind::kinematic});
  expect_mass(stage, body, 1, {}, 1.0F / 6);
  const ColliderId second = must(stage.add_collider(body, {.shape = Box{}, .position = {2, 0, 0}, .density = 1}));
  expect_mass(stage, body, 2, {1, 0, 0}, 2.0F / 6 + 2);
  must(stage.set_density(second, 3));
  expect_mass(stage, body, 4, {1.5F, 0, 0}, 4.0F / 6 + 3);
  must(stage.set_local_pose(second, {}));
  expect_mass(stage, body, 4, {}, 4.0F / 6);
  must(stage.set_shape(second, Box{{0.5F, 0.5F, 1}}));
  expect_mass(stage, body, 7, {}, 7.0F / 6);
  must(stage.set_enabled(second, false));
  expect_mass(stage, body, 1, {}, 1.0F / 6);
  must(stage.remove_collider(stage.first_collider(body)));
  expect_mass(stage, body, 1, {}, 0.1F);
}

TEST(BodyMass, ThatIsGivenOutlastsChangesUntilItIsTakenBack) {
  Stage stage;
  const BodyId body = stage.add({.mass = {.mass = 12}});
  must(stage.set_density(stage.first_collider(body), 6));
  expect_mass(stage, body, 12, {}, 2);
  must(stage.set_mass(body, {.center = Vec3{0, 1, 0}, .inertia = Inertia{{3, 4, 5}}}));
  expect_mass(stage, body, 6, {0, 1, 0}, 5);
  must(stage.set_mass(body, {}));
  expect_mass(stage, body, 6, {}, 1);
}

TEST(BodyMass, IsWhatABodyTurnsAbout) {
  Stage stage(weightless);
  const BodyId body = stage.add({.angular_velocity = {0, 0, pi}}, {.position = {1, 0, 0}});
  stage.run(60);
  EXPECT_TRUE(is_near(stage.place(body), {2, 0, 0}, 1e-3));
}

TEST(BodyMass, CanShiftWithoutMovingTheBody) {
  Stage stage(weightless);
  const BodyId body = stage.add({.position = {1, 2, 3}, .rotation = turn_about({0, 0, 1}, 1)});
  must(stage.set_mass(body, {.center = Vec3{5, 0, 0}}));
  stage.run();
  EXPECT_TRUE(is_near(stage.place(body), {1, 2, 3}, 1e-5));
}

TEST(BodyMass, HasItsInertiaAlongTheGivenAxes) {
  Stage stage(weightless);
  const BodyId body = stage.add({.mass = {.inertia = Inertia{{1, 2, 4}, turn_about({0, 0, 1}, 45 * degree)}}});
  must(stage.apply_angular_impulse(body, {4, 0, 4}));
  EXPECT_TRUE(is_near(stage.angular(body), {3, 1, 1}, 1e-5));
}

TEST(BodyMass, OfZeroIsInfinite) {
  Stage stage(weightless);
  const BodyId wheel = stage.add({.mass = {.mass = 0, .inertia = Inertia{{0, 0, 2}}}});
  must(stage.apply_impulse(wheel, {0, 4, 4}, {1, 0, 0}));
  must(stage.apply_force(wheel, {100, 0, 0}));
  stage.run(10);
  EXPECT_EQ(stage.place(wheel), Position{});
  EXPECT_TRUE(is_near(stage.angular(wheel), {0, 0, 2}, 1e-5));
}

TEST(BodyMass, OfZeroOnBothSidesOfAContactBreaksNothing) {
  Stage stage(weightless);
  stage.add_floor();
  const BodyId first = stage.add({.position = {0, 0.4, 0}, .mass = {.mass = 0}});
  stage.add({.position = {0.9, 0.4, 0}, .mass = {.mass = 0}});
  stage.run(10);
  EXPECT_EQ(stage.place(first), (Position{0, 0.4, 0}));
}

}  // namespace
}  // namespace cairn::test
