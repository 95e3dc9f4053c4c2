// Impacts, strikes and explosions.
#include "breakables/yard.hpp"
#include "scenes/quality.hpp"

namespace cairn::test {
namespace {

template <class Space>
using Blows = InSpace<Space>;
TYPED_TEST_SUITE(Blows, Spaces);

/// 160 bricks across the way of a ball. A 2D wall is seen from its side, so a ceiling holds its top.
template <class Space>
struct Range : Yard<Space> {
  static constexpr bool in_3d = Space::dimensions == 3;
  static constexpr Vec3 way = in_3d ? Vec3{0, 0, 1} : Vec3{1, 0, 0};

  Range() {
    this->add_floor();
    if (!in_3d) this->add({.kind = BodyKind::fixed, .position = {0, 17}}, ground<Space>());
    wall = this->build({.kind = BodyKind::fixed}, in_3d ? wall_of<Space>(16, 10) : stack());
  }

  /// As thick as the wall in 3D.
  static std::vector<BasicColliderDef<Space>> stack() {
    std::vector<BasicColliderDef<Space>> bricks(160, {.shape = box<Space>({0.1F, 0.05F, 0})});
    for (std::size_t i = 0; i < bricks.size(); ++i) bricks[i].position.y = 0.1F * static_cast<float>(i) + 0.05F;
    return bricks;
  }

  /// Returns how many bricks have come out after a second.
  std::size_t hit(float speed, float phase = 0, float mass = 100, float radius = 0.3F, const Material& material = {},
                  float seconds = dt) {
    const Vec3 aim{in_3d ? 0.4F * phase : 0, 1.1F + 0.2F * phase, 0};
    ball =
        this->shoot(to_double(aim - (radius + 0.55F + phase * speed * dt) * way), speed * way, mass, radius, material);
    must(this->set_gravity_scale(ball, 0));
    for (auto left = std::lround(1 / seconds); left > 0; --left) {
      must(this->step(seconds));
      this->log_events();
    }
    return 160 - this->pieces(wall).size();
  }

  [[nodiscard]] double ball_depth() const { return dot(lift(this->place(ball)), to_double(way)); }

  BodyId wall;
  BodyId ball;
};

TEST(BrickWall, ABallGoesThroughAndLeavesTheRestStanding) {
  for (const float radius : {0.25F, 0.3F, 0.4F}) {
    for (const float phase : phases) {
      Range<Space3> range;
      const std::size_t lost = range.hit(30, phase, 100, radius);
      EXPECT_GE(lost, 5U) << radius << ' ' << phase;
      EXPECT_LE(lost, 30U) << radius << ' ' << phase;
      EXPECT_GT(range.ball_depth(), 1) << radius << ' ' << phase;
      range.run(240);
      EXPECT_GE(range.pieces(range.wall).size(), 130U) << radius << ' ' << phase;
    }
  }
}

TEST(BrickWall, NoSpeedBringsItDown) {
  std::size_t slowest = 0;
  for (const float speed : {5.0F, 7.0F, 10.0F, 14.0F, 20.0F, 40.0F, 80.0F, 200.0F}) {
    Range<Space3> range;
    const std::size_t lost = range.hit(speed, 0.3F);
    if (slowest == 0) slowest = lost;
    EXPECT_TRUE(lost >= slowest && lost > 0 && lost <= 30) << lost << " at " << speed;
  }
}

TEST(BrickWall, ABallThatIsSmallerThanABrickTakesLittleMoreThanItTouches) {
  for (const float phase : phases) {
    Range<Space3> range;
    const std::size_t lost = range.hit(30, phase, 100, 0.145F);
    EXPECT_TRUE(lost >= 2 && lost <= 8) << lost << " at " << phase;
    EXPECT_GT(range.ball_depth(), 1) << phase;
  }
}

TEST(BrickWall, OneOfShardsIsHoledToo) {
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    Yard<Space3> yard;
    yard.add_floor();
    std::vector<ColliderDef> shards(160);
    must(shatter({.shape = Box{{3.2F, 1, 0.1F}}, .position = {0, 1, 0}, .density = 2000}, shards, {160, seed}));
    const BodyId wall = yard.build({.kind = BodyKind::fixed}, shards);
    const BodyId ball = yard.shoot({0, 1.2, -1}, {0, 0, 30});
    yard.run(60);
    const std::size_t lost = 160 - yard.pieces(wall).size();
    EXPECT_TRUE(lost >= 5 && lost <= 30) << lost << " of seed " << seed;
    EXPECT_GT(yard.place(ball).z, 1) << seed;
  }
}

TEST(BrickWall, TheLengthOfAStepMakesLittleDifference) {
  for (const float seconds : {1.0F / 30, 1.0F / 120, 1.0F / 240}) {
    Range<Space3> range;
    const std::size_t lost = range.hit(30, 0.3F, 100, 0.3F, {}, seconds);
    EXPECT_GE(lost, 5U) << seconds;
    EXPECT_LE(lost, 30U) << seconds;
    EXPECT_GT(range.ball_depth(), 1) << seconds;
  }
}

TEST(BrickWall, ABouncyBallGoesThroughToo) {
  Range<Space3> range;
  EXPECT_GE(range.hit(30, 0.3F, 100, 0.3F, {.restitution = 0.9F, .restitution_combine = Combine::maximum}), 3U);
  EXPECT_GT(range.ball_depth(), 1);
}

TEST(BrickWall, TheSceneKeepsItsWallAndNeverOverlapsFar) {
  const scenes::Scene& scene = *scenes::find("brick_wall");
  World world(scene.world);
  const scenes::Script script = must(scene.build(world));
  const std::vector<BodyId> bodies = scenes::bodies_of(world);
  while (world.step_count() < scene.steps) {
    must(script.step(world));
    EXPECT_LT(script.quality(world), 0.05) << world.step_count();
  }
  const std::size_t lost = 160 - scenes::colliders_of(world, bodies[1]).size();
  EXPECT_TRUE(lost >= 5 && lost <= 30) << lost;
  EXPECT_LT(must(world.pose(bodies[2])).position.z, -1);
  EXPECT_EQ(scenes::count_lost(world), 0U);
}

/// The ball has 250 J, and 10 kJ/m³ break the material: 90 J for the whole pane.
TEST(Pane, NoneStopsABallThatCouldBreakAllOfIt) {
  for (const std::uint32_t count : {60U, 300U}) {
    for (std::uint32_t seed = 1; seed <= 16; ++seed) {
      Yard<Space3> yard;
      for (const double x : {-0.8, 0.8})
        yard.add({.kind = BodyKind::fixed, .position = {x, 1, 0}}, {.shape = Box{{0.05F, 1, 0.05F}}});
      std::vector<ColliderDef> shards(count);
      must(shatter({.shape = Box{{0.75F, 0.5F, 0.003F}}, .density = 2500}, shards, {count, (seed + 1) / 2}));
      yard.build({.kind = BodyKind::fixed, .position = {0, 1.4, 0}}, shards);
      const BodyId ball = yard.shoot({0, 1.5, 0.4}, {0, 0, -10}, 5, seed % 2 == 0 ? 0.04F : 0.1F);
      yard.run(8);
      EXPECT_LT(yard.linear(ball).z, -1) << count << ' ' << seed;
    }
  }
}

TYPED_TEST(Blows, DebrisStaysAboveAFloorOfItsOwnBody) {
  using Space = TypeParam;
  for (const float impulse : {200.0F, 400.0F, 1000.0F}) {
    Yard<Space> yard;
    yard.add_floor();
    const auto bricks = wall_of<Space>(6, 6);
    auto defs = bricks;
    defs.push_back(block<Space>({0, -1.5F, 0}, {40, 1.5F, 40}));
    const BodyId house = yard.build({.kind = BodyKind::fixed, .position = {0, 3}}, defs);
    const std::vector<ColliderId> pieces = yard.pieces(house);
    const Position center = Space::dimensions == 3 ? Position{0, 3.9, 0.5} : Position{-1.6, 3.9, 0};
    must(yard.explode({.center = project<Space>(center), .impulse = 3 * impulse, .radius = 1.5F}));
    double lowest = 9;
    for (int step = 0; step < 40; ++step) {
      yard.run();
      for (std::size_t i = 0; i < bricks.size(); ++i)
        lowest = std::min(lowest, to_world(must(yard.pose(yard.owner(pieces[i]))), bricks[i].position).y);
    }
    EXPECT_LT(yard.pieces(house).size(), pieces.size()) << impulse;
    EXPECT_EQ(yard.owner(pieces.back()), house) << impulse;
    EXPECT_GT(lowest, 3) << impulse;
  }
}

TYPED_TEST(Blows, ATapTakesNothing) {
  for (const float speed : {0.7F, 1.0F, 2.0F}) {
    Range<TypeParam> range;
    const std::size_t bonds = range.bond_count(range.wall);
    EXPECT_EQ(range.hit(speed), 0U) << speed;
    EXPECT_TRUE(speed > 1 || range.bond_count(range.wall) == bonds) << speed;
    EXPECT_GT(range.count(ContactEventKind::begin) + must(range.contacts(range.ball, {})), 0U) << speed;
  }
}

/// What is left is so slender that a lasting push of 460 N would snap it, and debris brushes it with more.
TEST(BrickWall, AWallIn2DIsHoledAndHangsFromItsCeiling) {
  for (int i = 0; i < 100; ++i) {
    const float phase = 0.01F * static_cast<float>(i);
    Range<Space2> range;
    const std::size_t lost = range.hit(30, phase);
    EXPECT_GE(lost, 5U) << phase;
    EXPECT_LE(lost, 30U) << phase;
    EXPECT_GT(range.ball_depth(), 1) << phase;
  }
}

TYPED_TEST(Blows, AFreeBodyThatBreaksKeepsMassAndMomentumAndGainsNoEnergy) {
  using Space = TypeParam;
  for (const float speed : {12.0F, 30.0F, 80.0F}) {
    Yard<Space> yard({.gravity = {}});
    yard.build({.linear_velocity = {1, 0.5F}}, wall_of<Space>(8, 3), {1e5F, 1e6F, 1.5e5F});
    yard.shoot({0.3, 3, 0}, {0, -speed, 0});
    const Totals before = yard.totals();
    yard.run(30);
    const Totals after = yard.totals();
    EXPECT_GT(yard.body_count(), 2U) << speed;
    EXPECT_NEAR(after.mass, 100 + 24 * brick_mass, 1e-3);
    EXPECT_TRUE(is_near(after.momentum, before.momentum, 1e-4 * length(before.momentum))) << speed;
    EXPECT_LT(after.energy, before.energy) << speed;
  }
}

TYPED_TEST(Blows, ASlabShattersFromAHeightAndNotFromAHandsBreadth) {
  using Space = TypeParam;
  for (const double height : {0.1, 15.0}) {
    Yard<Space> yard;
    yard.add_floor();
    std::vector<BasicColliderDef<Space>> shards(24);
    must(shatter({.shape = box<Space>({1, 0.2F, 0.6F}), .density = 2000}, shards, {.pieces = 24, .seed = 5}));
    yard.build({.position = {0, height + 0.4}, .rotation = turn_by<Space>(0.2F)}, shards);
    const double mass = yard.totals().mass;
    EXPECT_TRUE(yard.sleeps_within(15)) << height;
    EXPECT_EQ(yard.body_count() > 2, height > 1) << height;
    EXPECT_NEAR(yard.totals().mass, mass, 1e-5 * mass);
    EXPECT_LT(scenes::deepest_penetration(yard), 0.01);
  }
}

/// A mass m on a spring k that is given the impulse J pulls with J √(k / m) at most. Damping only lowers that.
TYPED_TEST(Blows, AStrikeBreaksABondNearTheImpulseOfAMassOnASpring) {
  using Space = TypeParam;
  const Strength strength;
  const float area = 2 * half_brick.y * depth<Space>;
  const float stiffness = strength.tension / strength.strain * area / half_brick.x;
  const float least = strength.tension * area * std::sqrt(brick_mass / stiffness);
  for (const float share : {0.95F, 1.5F}) {
    Yard<Space> yard({.gravity = {}});
    const BodyId body = yard.build_overhang(row_of<Space>(1));
    const ColliderId piece = yard.pieces(body)[0];
    must(yard.strike(piece, {share * least, 0}, {half_brick.x, 0}));
    yard.run();
    EXPECT_EQ(yard.owner(piece) != body, share > 1) << share;
    EXPECT_LT(yard.totals().momentum.x, share * least);
    EXPECT_GE(yard.totals().momentum.x, 0);
  }
}

TYPED_TEST(Blows, AnExplosionBreaksWhatIsNearAndThrowsItAway) {
  using Space = TypeParam;
  for (const float impulse : {5.0F, 250.0F}) {
    Range<Space> range;
    const auto center = project<Space>(to_double(Vec3{0, 1, 0} - 0.7F * range.way));
    EXPECT_EQ(must(range.explode({.center = center, .impulse = impulse, .radius = 1.2F})), 1U);
    range.run();
    const std::size_t lost = 160 - range.pieces(range.wall).size();
    EXPECT_EQ(lost > 0, impulse > 100);
    EXPECT_LT(lost, 80U);
    EXPECT_EQ(dot(range.totals().momentum, to_double(range.way)) > 0, impulse > 100);
  }
}

TYPED_TEST(Blows, AnExplosionGivesPiecesTheMomentumThatItWouldGiveThemLoose) {
  using Space = TypeParam;
  Yard<Space> whole({.gravity = {}});
  Yard<Space> loose({.gravity = {}});
  whole.build({}, row_of<Space>(8));
  for (const auto& piece : row_of<Space>(8)) loose.add({}, piece);
  for (Yard<Space>* yard : {&whole, &loose}) must(yard->explode({.center = {1, -0.5}, .impulse = 3000, .radius = 1}));
  const Totals expected = loose.totals();
  whole.run();
  EXPECT_GT(whole.body_count(), 1U);
  EXPECT_TRUE(is_near(whole.totals().momentum, expected.momentum, 1e-4 * length(expected.momentum)));
}

}  // namespace
}  // namespace cairn::test
