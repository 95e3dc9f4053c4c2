// What the solver does not stop: characters and kinematic bodies.
#include "breakables/yard.hpp"
#include "scenes/quality.hpp"

namespace cairn::test {
namespace {

template <class Space>
using Crashes = InSpace<Space>;
TYPED_TEST_SUITE(Crashes, Spaces);

TYPED_TEST(Crashes, ACharacterBreaksALedgeByFallingOnItAndNotByHopping) {
  using Space = TypeParam;
  for (const double height : {0.05, 30.0}) {
    Yard<Space> yard;
    const BodyId ledge = yard.build_overhang(row_of<Space>(2, {0.2F, 0.1F, 0.3F}));
    const BodyId character = must(yard.add_character({0.6, 0.1 + height}, {.mass = 80}));
    yard.run(200);
    EXPECT_EQ(yard.pieces(ledge).size() < 2, height > 1) << height;
    EXPECT_EQ(yard.place(character).y < -1, height > 1) << height;
  }
}

/// It shares its momentum with each tile in turn, so it can keep no more than it would with all of them at once.
TEST(Floor, ACharacterFallsThroughTilesThatAreNarrowerThanItIs) {
  constexpr double tile_mass = 600 * 0.4 * 0.08 * 0.4;
  for (const double height : {3.0, 10.0, 20.0, 30.0}) {
    for (const double aside : {0.0, 0.07, 0.2}) {
      Yard<Space3> yard;
      for (const double x : {-2.0, 2.0})
        yard.add({.kind = BodyKind::fixed, .position = {x, -0.1, 0}}, {.shape = Box{{1, 0.1F, 1}}});
      std::vector<ColliderDef> tiles;
      for (const float x : {-0.8F, -0.4F, 0.0F, 0.4F, 0.8F}) {
        for (const float z : {-0.4F, 0.0F, 0.4F})
          tiles.push_back({.shape = Box{{0.2F, 0.04F, 0.2F}}, .position = {x, -0.04F, z}, .density = 600});
      }
      yard.build({.kind = BodyKind::fixed}, tiles);
      const BodyId character = must(yard.add_character({aside, height, 0.5 * aside}, {.mass = 80}));
      while (yard.place(character).y > 0.001) yard.run();
      const double arrival = std::sqrt(2 * 9.81 * height);
      for (int step = 0; step < 20; ++step) {
        yard.run();
        const double fall = -yard.linear(character).y;
        EXPECT_GT(fall, 0.25 * arrival) << height << ' ' << aside << ' ' << step;
        EXPECT_LT(fall, arrival * 80 / (80 + tile_mass) + 9.81 * dt * (step + 1)) << height << ' ' << aside;
      }
      EXPECT_LT(yard.place(character).y, -1) << height << ' ' << aside;
    }
  }
}

/// A wall across x = 0, and 4 m high.
template <class Space>
std::vector<BasicColliderDef<Space>> panels_of(float half_thickness, float bottom) {
  std::vector<BasicColliderDef<Space>> panels;
  for (int row = 0; row < 10; ++row) {
    for (int column = 0; column < (Space::dimensions == 3 ? 9 : 1); ++column) {
      const Vec3 place{0, bottom + 0.4F * static_cast<float>(row) + 0.2F, 0.4F * static_cast<float>(column - 4)};
      panels.push_back(
          {.shape = box<Space>({half_thickness, 0.2F, 0.2F}), .position = project<Space>(place), .density = 600});
    }
  }
  return panels;
}

/// The same between a floor and a ceiling.
template <class Space>
BodyId build_screen(Yard<Space>& yard, float half_thickness, const Strength& strength = {}) {
  yard.add_floor();
  yard.add({.kind = BodyKind::fixed, .position = {0, 5}}, ground<Space>());
  return yard.build({.kind = BodyKind::fixed}, panels_of<Space>(half_thickness, 0), strength);
}

TYPED_TEST(Crashes, ACharacterIsThrownThroughAScreenThatItCannotWalkThrough) {
  using Space = TypeParam;
  for (const bool is_thrown : {false, true}) {
    Yard<Space> yard;
    const BodyId screen = build_screen(yard, 0.015F);
    const std::size_t bonds = yard.bond_count(screen);
    const BodyId character = must(yard.add_character({-1.5, is_thrown ? 0.5 : 0}, {.mass = 80}));
    must(is_thrown ? yard.apply_impulse(character, {80 * 15, 80}) : yard.walk(character, {15, 0}));
    yard.run(40);
    EXPECT_EQ(yard.place(character).x > 0.5, is_thrown) << yard.place(character);
    EXPECT_TRUE(is_thrown || yard.bond_count(screen) == bonds);
  }
}

TYPED_TEST(Crashes, ACharacterKeepsItsSpeedThroughATiltedPaneWhetherItRisesOrFalls) {
  using Space = TypeParam;
  for (const float tilt : {-0.2F, 0.0F, 0.2F}) {
    for (const float rise : {-4.0F, 0.0F, 4.0F}) {
      Yard<Space> yard;
      const auto turn = turn_by<Space>(tilt);
      const BodyId frame = must(yard.add_body({.kind = BodyKind::fixed, .rotation = turn}));
      for (const float y : {-2.2F, 2.2F})
        must(yard.add_collider(frame, {.shape = box<Space>({0.2F, 0.2F, 2}), .position = {0, y}}));
      yard.build({.kind = BodyKind::fixed, .rotation = turn}, panels_of<Space>(0.003F, -2), {1e7F, 1e8F, 5e6F, 0.001F});
      const BodyId character = must(yard.add_character({-1.5, -1}, {.mass = 80}));
      must(yard.apply_impulse(character, {80 * 20, 80 * rise}));
      yard.run(10);
      // The pieces in its way weigh under 10 kg.
      EXPECT_GT(yard.linear(character).x, 15) << tilt << ' ' << rise;
    }
  }
}

TYPED_TEST(Crashes, ARamClearsItsWayAtAnySpeedAndAnyStrength) {
  using Space = TypeParam;
  for (const Strength strength : {Strength{}, Strength{1e12F, 1e12F, 1e12F, 1}}) {
    for (const float speed : {0.2F, 0.9F, 1.1F, 5.0F, 40.0F}) {
      Yard<Space> yard;
      const BodyId screen = build_screen(yard, 0.1F, strength);
      const std::vector<ColliderId> pieces = yard.pieces(screen);
      const BodyId ram = yard.add({.kind = BodyKind::kinematic, .position = {-0.7, 2}, .linear_velocity = {speed, 0}},
                                  {.shape = box<Space>({0.5F, 0.3F, 0.3F})});
      while (yard.place(ram).x < 0) {
        yard.run();
        std::array<BasicQueryHit<Space>, 100> hits;
        const std::size_t count =
            must(yard.overlap_shape(box<Space>({0.49F, 0.29F, 0.29F}), must(yard.pose(ram)), hits));
        for (const auto& hit : std::span(hits).first(count)) ASSERT_NE(hit.body, screen) << speed;
      }
      EXPECT_LT(yard.pieces(screen).size(), pieces.size()) << speed;
    }
  }
}

/// Its bricks would prise the wall apart if they jammed. The dynamic ram has the energy to break it many times over.
TEST(Ram, ASlowOneGoesThroughALongWallAndLeavesItsEnds) {
  for (const BodyKind kind : {BodyKind::kinematic, BodyKind::dynamic}) {
    for (const float speed : {0.5F, 1.5F, 4.0F}) {
      Yard<Space3> yard;
      yard.add_floor();
      const BodyId wall = yard.build({.kind = BodyKind::fixed}, wall_of<Space3>(40, 10));
      const BodyId ram = yard.add({.kind = kind,
                                   .position = {0, 0.7, -0.75},
                                   .linear_velocity = {0, 0, speed},
                                   .mass = {.mass = 1e6},
                                   .gravity_scale = 0},
                                  {.shape = Box{{0.6F, 0.6F, 0.6F}}});
      yard.run(static_cast<int>(1 / (speed * dt)));
      EXPECT_GT(yard.place(ram).z, 0) << speed;
      EXPECT_GT(yard.pieces(wall).size(), 270U) << speed;
    }
  }
}

TEST(Ram, OneThatDriftsIntoAWallBreaksItAtAnyAngle) {
  for (const float slope : {0.002F, 0.009F, 0.011F}) {
    Yard<Space3> yard;
    yard.add_floor();
    const BodyId wall = yard.build({.kind = BodyKind::fixed}, wall_of<Space3>(4, 3));
    yard.add({.kind = BodyKind::kinematic, .position = {-10, 0.6, -1.105}, .linear_velocity = {20, 0, 20 * slope}},
             {.shape = Box{{30, 0.5F, 1}}});
    yard.run(30);
    EXPECT_LT(yard.pieces(wall).size(), 12U) << slope;
  }
}

TEST(Ram, AFastOnePunchesAHoleAndLeavesTheRest) {
  Yard<Space3> yard;
  yard.add_floor();
  const BodyId wall = yard.build({.kind = BodyKind::fixed}, wall_of<Space3>(16, 10));
  yard.add({.kind = BodyKind::kinematic, .position = {0, 1.2, -1}, .linear_velocity = {0, 0, 20}},
           {.shape = Sphere{0.3F}});
  yard.run(120);
  const std::size_t lost = 160 - yard.pieces(wall).size();
  EXPECT_TRUE(lost >= 5 && lost <= 30) << lost;
}

TYPED_TEST(Crashes, AKinematicBodyBreaksNothingThatItSlidesAlongOrMayNotMeet) {
  using Space = TypeParam;
  Yard<Space> yard;
  const BodyId screen = build_screen(yard, 0.1F);
  const std::size_t bonds = yard.bond_count(screen);
  yard.add({.kind = BodyKind::kinematic, .position = {-0.598, 0}, .linear_velocity = {0, 3}});
  const BodyId ghost = yard.add({.kind = BodyKind::kinematic, .position = {-1, 2}, .linear_velocity = {3, 0}});
  must(yard.set_pair_rule(ghost, screen, PairRule::ignore));
  yard.add({.kind = BodyKind::kinematic, .position = {-1, 2}, .linear_velocity = {3, 0}}, {.sensor = true});
  yard.run(60);
  EXPECT_EQ(yard.bond_count(screen), bonds);
}

TYPED_TEST(Crashes, ATurningArmBreaksWhatItsEndSweeps) {
  using Space = TypeParam;
  for (const double reach : {0.85, 1.0}) {
    Yard<Space> yard;
    const BodyId screen = build_screen(yard, 0.1F);
    const std::size_t bonds = yard.bond_count(screen);
    BasicBodyDef<Space> def{.kind = BodyKind::kinematic, .position = {-1, 2}};
    def.angular_velocity = project_spin<Space>({0, 0, 4});
    yard.add(def, {.shape = box<Space>({0.05F, static_cast<float>(reach), 0.1F})});
    yard.run(60);
    EXPECT_EQ(yard.bond_count(screen) < bonds, reach > 0.9) << reach;
  }
}

}  // namespace
}  // namespace cairn::test
