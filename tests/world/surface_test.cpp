// Conveyors, one-way colliders, and terrain that moves or has materials of its own.
#include "support/spaces.hpp"
#include "world/stage.hpp"
#include "world/terrain.hpp"

namespace cairn::test {
namespace {

template <class Space>
struct Surfaces : testing::Test {
  static BodyId add_platform(BasicStage<Space>& stage) {
    return stage.add({.kind = BodyKind::fixed, .position = {0, 2.9}},
                     {.shape = box<Space>({3, 0.1F, 3}), .one_way = true});
  }
};
TYPED_TEST_SUITE(Surfaces, Spaces);

TYPED_TEST(Surfaces, StartingAConveyorWakesItsLoadAndBringsItUpToSpeedByFriction) {
  BasicRestingCube<TypeParam> stage;
  const ColliderId belt = stage.first_collider(stage.floor);
  must(stage.set_surface_velocity(belt, {3, 0}));
  stage.run(15);
  EXPECT_NEAR(stage.linear(stage.body).x, 0.6 * g * 0.25, 0.05);
  stage.run(45);
  EXPECT_TRUE(is_near(stage.linear(stage.body), {3, 0}, 1e-3));

  must(stage.set_surface_velocity(belt, {0.01F, 0}));
  EXPECT_FALSE(stage.sleeps_within(3));
  EXPECT_TRUE(is_near(stage.linear(stage.body), {0.01F, 0}, 1e-3));
  must(stage.set_surface_velocity(belt, {}));
  EXPECT_TRUE(stage.sleeps_within(1));
  EXPECT_TRUE(refused(stage.set_surface_velocity(belt, {NAN, 0}), ErrorCode::invalid_argument, "surface velocity"));
}

TYPED_TEST(Surfaces, ASurfaceVelocityTurnsWithItsColliderAndDrivesItsOwnBody) {
  using Space = TypeParam;
  BasicStage<Space> stage;
  stage.add_floor();
  BasicColliderDef<Space> track = cube<Space>();
  track.rotation = turned(typename Space::Rotation{}, project_spin<Space>({0, 0, pi / 2}));
  track.surface_velocity = {0, 2};
  const BodyId tank = stage.add({.position = {0, 0.5}}, track);
  stage.run(60);
  EXPECT_TRUE(is_near(stage.linear(tank), {2, 0}, 1e-3));
}

TYPED_TEST(Surfaces, ABodyJumpsThroughAOneWayPlatformAndLandsOnIt) {
  for (const float speed : {9.0F, 40.0F}) {
    for (const float phase : phases) {
      BasicStage<TypeParam> stage;
      this->add_platform(stage);
      const BodyId body = stage.add({.position = {0, 0.5 + 0.5 * phase}, .linear_velocity = {0, speed}});
      stage.run(50);
      EXPECT_NEAR(stage.linear(body).y, speed - 50 * dt * g, 1e-3);
      EXPECT_TRUE(stage.sleeps_within(10));
      EXPECT_NEAR(stage.place(body).y, 3.5, 0.005);
    }
  }
}

TYPED_TEST(Surfaces, AOneWayPlatformIgnoresAShortJumpAndABlowFromTheSide) {
  BasicStage<TypeParam> stage;
  this->add_platform(stage);
  const BodyId jumper = stage.add({.position = {-2, 0.5}, .linear_velocity = {0, 7.4F}});
  const BodyId flyer = stage.add({.position = {5, 2.9}, .linear_velocity = {-3, 0}, .gravity_scale = 0});
  stage.run(90);
  EXPECT_NEAR(stage.linear(jumper).y, 7.4 - 1.5 * g, 1e-3);
  EXPECT_EQ(stage.linear(flyer).x, -3);
  EXPECT_TRUE(stage.logged().empty());
}

TYPED_TEST(Surfaces, EachPieceOfTerrainHasItsOwnFrictionAndNamesItsMaterial) {
  using Space = TypeParam;
  const std::array<Material, 2> materials{
      {{.friction = 0.1F, .friction_combine = Combine::minimum, .id = 7}, {.friction = 0.4F, .id = 8}}};
  BasicStage<Space> stage;
  const BodyId floor = stage.add_floor({.shape = profile<Space>({{-20, 0}, {0, 0}, {20, 0}}, materials)});
  const BodyId left = stage.add({.position = {-5, 0.5}, .linear_velocity = {-4, 0}});
  const BodyId right = stage.add({.position = {5, 0.5}, .linear_velocity = {4, 0}});
  stage.run(30);
  EXPECT_NEAR(stage.linear(left).x, -4 + 0.1 * g / 2, 0.03);
  EXPECT_NEAR(stage.linear(right).x, 4 - 0.5 * g / 2, 0.03);
  ASSERT_EQ(stage.logged().size(), 2);
  for (const auto& event : stage.logged()) EXPECT_EQ(side_of(event, floor).material_id, event.point.x < 0 ? 7 : 8);
  EXPECT_EQ(stage.contact_points(right).at(0).other.material_id, 8);
}

TYPED_TEST(Surfaces, AKinematicBodyCarriesALoadOnConcaveTerrain) {
  using Space = TypeParam;
  BasicStage<Space> stage;
  stage.add({.kind = BodyKind::kinematic, .linear_velocity = {1, 2}},
            {.shape = profile<Space>({{-2, 1}, {-1, 0}, {1, 0}, {2, 1}})});
  const BodyId load = stage.add({.position = {0, 0.5}, .linear_velocity = {1, 2}});
  stage.run(120);
  EXPECT_TRUE(is_near(stage.place(load), {2, 4.5}, 0.005));
}

}  // namespace
}  // namespace cairn::test
