// Ground that turns carries what is on it, and a body that is moved to a pose swings about its origin.
#include "cairn/joints.hpp"
#include "world/stage.hpp"

namespace cairn::test {
namespace {

template <class Space>
using TurningGround = InSpace<Space>;
TYPED_TEST_SUITE(TurningGround, Spaces);

template <class Space>
VectorIn<Space> place_on(const BasicStage<Space>& stage, BodyId ground, BodyId rider) {
  const BasicPose<Space> pose = must(stage.pose(ground));
  return unrotate(pose.rotation, to_float(stage.place(rider) - pose.position));
}

TEST(Turntable, KeepsACrateThatFrictionCanHold) {
  for (const float table_mass : {0.0F, 5.0F, 5000.0F}) {
    for (const auto& [spin, radius] : {std::pair(0.02F, 2.0F), {0.25F, 8.0F}, {1.0F, 2.5F}, {4.0F, 0.15F}}) {
      Stage stage;
      const bool hinged = table_mass > 0;
      const BodyId table = stage.add({.kind = hinged ? BodyKind::dynamic : BodyKind::kinematic,
                                      .angular_velocity = {0, spin, 0},
                                      .mass = {.mass = max(table_mass, 1.0F)}},
                                     {.shape = Cylinder{0.25F, 10}});
      if (hinged) {
        JointDef hinge = hinge_joint(must(stage.ends_at({}, table, {{}, turn_about({0, 0, 1}, pi / 2)})));
        hinge.angular[0].motor = {.max_force = 1e9F, .speed = spin};
        must(stage.add_joint(hinge));
      }
      const float half = min(0.3F, radius / 4);
      const Vec3 start{radius, 0.25F + half, 0};
      const BodyId crate = stage.add({.position = to_double(start),
                                      .linear_velocity = {0, 0, -spin * radius},
                                      .angular_velocity = {0, spin, 0},
                                      .mass = {.mass = 10}},
                                     {.shape = Box{{half, half, half}}});
      stage.run(1200);
      EXPECT_TRUE(is_near(place_on(stage, table, crate), start, 0.01)) << table_mass << " kg at " << spin;
    }
  }
}

TEST(Turntable, ThrowsOffACrateThatFrictionCannotHold) {
  for (const float share : {0.9F, 1.1F}) {
    Stage stage;
    const Material rough{.friction = 0.5F};
    const float spin = sqrt(share * 0.5F * g / 2);
    const BodyId table = stage.add({.kind = BodyKind::kinematic, .angular_velocity = {0, spin, 0}},
                                   {.shape = Cylinder{0.25F, 4}, .material = rough});
    const BodyId crate =
        stage.add({.position = {2, 0.3, 0}, .linear_velocity = {0, 0, -2 * spin}, .angular_velocity = {0, spin, 0}},
                  {.shape = Box{{0.2F, 0.05F, 0.2F}}, .material = rough});
    stage.run(300);
    EXPECT_EQ(length(place_on(stage, table, crate)) > 2.1F, share > 1);
  }
}

TYPED_TEST(TurningGround, OfACentrifugeHoldsACrateAgainstItsWall) {
  using Space = TypeParam;
  for (const float spin : {1.0F, 6.0F}) {
    BasicStage<Space> stage({.gravity = {}});
    const auto turn = project_spin<Space>({0, 0, spin});
    const BodyId drum =
        stage.add({.kind = BodyKind::kinematic, .angular_velocity = turn, .mass = {.center = VectorIn<Space>{}}},
                  {.shape = box<Space>({2, 0.5F, 2}), .position = {0, -2.5F}});
    const VectorIn<Space> start{0.3F, -1.9F};
    const BodyId crate =
        stage.add({.position = to_double(start), .linear_velocity = cross(turn, start), .angular_velocity = turn},
                  {.shape = box<Space>({0.2F, 0.1F, 0.2F})});
    stage.run(600);
    const float way = 1.9F * spin * 600 * dt;
    EXPECT_TRUE(is_near(place_on(stage, drum, crate), start, 5e-4 * way)) << spin;
    EXPECT_NEAR(place_on(stage, drum, crate).y, start.y, 0.003) << spin;
  }
}

TYPED_TEST(TurningGround, ThatIsMovedToAPoseSwingsAboutItsOrigin) {
  using Space = TypeParam;
  for (const float speed : {5.0F, 45.0F}) {
    for (const float phase : phases) {
      BasicStage<Space> stage({.gravity = {}});
      const Material lively{.friction = 0, .restitution = 0.8F};
      // The face meets the ball when it hangs straight down.
      const auto pose = [&](float step) {
        return BasicPose<Space>{{0, 1}, turn_by<Space>(speed * dt * (step - 1 - phase))};
      };
      const BodyId club =
          stage.add({.kind = BodyKind::kinematic, .position = {0, 1}, .rotation = pose(0).rotation},
                    {.shape = box<Space>({0.01F, 0.05F, 0.05F}), .position = {-0.01F, -1}, .material = lively});
      const BodyId shot = stage.add({.position = {0.02, 0}}, {.shape = scenes::ball<Space>(0.02F), .material = lively});
      for (const float step : {1.0F, 2.0F, 3.0F}) {
        must(stage.move_to(club, pose(step)));
        stage.run();
      }
      EXPECT_TRUE(is_near(stage.linear(shot), {1.8F * speed, 0}, 0.03 * speed)) << speed << ' ' << phase;
      const auto arm = rotate(pose(3).rotation, VectorIn<Space>{-0.01F, -1});
      EXPECT_TRUE(is_near(stage.linear(club), cross(stage.angular(club), arm), 1e-3 * speed));
    }
  }
}

}  // namespace
}  // namespace cairn::test
