// Each recipe does what its page says, by the values that physics gives.
#include "recipes.hpp"

#include <numbers>

#include "support/checks.hpp"

namespace cairn::recipes {
namespace {

using test::is_near;
using test::must;

constexpr float g = 9.81F;
constexpr float dt = 1.0F / 60;

struct Recipe : testing::Test {
  void add_floor() { must(world.add_body({.kind = BodyKind::fixed}, {.shape = Plane{}})); }
  BodyId add_wall(Position at, Vec3 half_extents) {
    return must(world.add_body({.kind = BodyKind::fixed, .position = at}, {.shape = Box{half_extents}}));
  }
  /// A cube 40 cm across.
  BodyId add_crate(Position at, float mass) {
    return must(world.add_body({.position = at, .mass = {.mass = mass}}, {.shape = Box{{0.2F, 0.2F, 0.2F}}}));
  }
  BodyId add_standing_player() {
    add_floor();
    const BodyId player = must(world.add_character({}));
    run(5);
    return player;
  }
  void run(int steps) {
    for (int i = 0; i < steps; ++i) must(world.step(dt));
  }
  Position place(BodyId body) const { return must(world.pose(body)).position; }
  Vec3 velocity(BodyId body) const { return must(world.velocity(body)).linear; }

  World world;
};

TEST_F(Recipe, KnockbackSlidesACharacterAsFarAsItsBrakingAllows) {
  const BodyId player = add_standing_player();
  knock_back(world, player, {4, 0, 0});
  run(60);
  // A step's travel is the most by which stepping can differ from the closed form.
  EXPECT_NEAR(place(player).x, 4.0 * 4 / (2 * CharacterDef{}.braking), 4 * dt);
}

TEST_F(Recipe, KnockbackGivesABodyOfAnyMassTheSameVelocity) {
  for (const float mass : {1.0F, 500.0F}) {
    const BodyId crate = add_crate({mass, 0, 0}, mass);
    knock_back(world, crate, {4, 2, 0});
    EXPECT_TRUE(is_near(velocity(crate), {4, 2, 0}, 1e-5));
  }
}

TEST_F(Recipe, AJumpPeaksAtItsHeightThoughTheButtonIsHeld) {
  const BodyId player = add_standing_player();
  double peak = 0;
  for (int i = 0; i < 60; ++i) {
    jump_to(world, player, 1.5F);
    run(1);
    peak = std::max(peak, place(player).y);
  }
  EXPECT_NEAR(peak, 1.5, 0.01);
}

TEST_F(Recipe, AFloorIsGroundAndAWallIsNot) {
  add_floor();
  add_wall({0.7, 5, 0}, {0.5F, 5, 5});
  const BodyId crate = add_crate({0, 3, 0}, 10);
  run(10);
  EXPECT_GT(must(world.contacts(crate, {})), 0U);
  EXPECT_FALSE(is_on_ground(world, crate));
  run(150);
  EXPECT_FALSE(must(world.is_awake(crate)));
  EXPECT_TRUE(is_on_ground(world, crate));
}

TEST_F(Recipe, ALoadIsCarriedTurnedAndThrown) {
  const BodyId player = add_standing_player();
  const BodyId crate = add_crate({0.8, 0.2, 0}, 10);
  const JointId hold = pick_up(world, player, crate);
  run(60);
  must(world.walk(player, {2, 0, 0}));
  run(120);
  must(world.walk(player, {}));
  run(60);
  EXPECT_NEAR(place(player).x, 4, 0.1);
  EXPECT_TRUE(is_near(place(crate) - place(player), {0.8, 1.1, 0}, 0.02));
  EXPECT_NEAR(must(world.read_joint(hold)).force.y, 10 * g, 1);

  must(world.teleport(player, {place(player), rotation_about({0, 1, 0}, std::numbers::pi_v<float> / 2)}));
  run(90);
  EXPECT_TRUE(is_near(place(crate) - place(player), {0, 1.1, -0.8}, 0.02));

  const Position start = place(crate);
  throw_item(world, hold, {0, g / 2, -5});
  run(60);
  EXPECT_TRUE(is_near(place(crate) - start, {0, 0, -5}, 0.03));
}

TEST_F(Recipe, ALoadThatOutweighsTheGripStaysDown) {
  const BodyId player = add_standing_player();
  const BodyId crate = add_crate({0.8, 0.2, 0}, 100);
  pick_up(world, player, crate);
  run(120);
  EXPECT_NEAR(place(crate).y, 0.2, 0.005);
}

TEST_F(Recipe, ACarriedLoadGivesWayToAWall) {
  const BodyId player = add_standing_player();
  add_wall({2.5, 2, 0}, {0.5F, 2, 5});
  const BodyId crate = add_crate({0.8, 1.1, 0}, 10);
  pick_up(world, player, crate);
  must(world.walk(player, {2, 0, 0}));
  run(120);
  EXPECT_NEAR(place(crate).x, 2 - 0.2, 0.01);
}

TEST_F(Recipe, ADraggedBodyHangsFromTheCursor) {
  add_floor();
  const BodyId crate = add_crate({0, 0.2, 0}, 50);
  const JointId grabbed = grab(world, crate, {0, 0.2, 0});
  drag(world, grabbed, {3, 2, 1});
  run(90);
  const float omega = 2 * std::numbers::pi_v<float> * 5;
  EXPECT_TRUE(is_near(place(crate), {3, 2 - g / (omega * omega), 1}, 0.002));
}

TEST_F(Recipe, SlowMotionIsTheSameSimulationDrawnSmoothly) {
  const BodyDef thrown{.linear_velocity = {3, 4, 0}};
  World full_speed;
  must(full_speed.add_body(thrown, {.shape = Sphere{}}));
  for (int i = 0; i < 30; ++i) must(full_speed.step(dt));

  Driver driver(world);
  const BodyId ball = must(world.add_body(thrown, {.shape = Sphere{}}));
  for (int frame = 1; frame <= 300; ++frame) {
    run_frame(driver, 1.0 / 60, 0.1);
    // The picture is one step behind the clock.
    const double time = std::max(0.0, (0.1 * frame - 1) / 60);
    EXPECT_NEAR(must(driver.interpolated_pose(ball)).position.x, 3 * time, 1e-5);
  }
  EXPECT_EQ(world.hash(), full_speed.hash());

  run_frame(driver, 1, 0);
  EXPECT_EQ(world.step_count(), 30U);
}

TEST_F(Recipe, ShardsKeepTheMassTheMomentumAndTheEnergyOfTheProp) {
  const BodyId prop = must(world.add_body({.position = {1, 5, 0},
                                           .rotation = rotation_about({1, 2, 3}, 1),
                                           .linear_velocity = {3, 0, 1},
                                           .angular_velocity = {0, 4, 0}}));
  const std::vector<BodyId> debris = smash(world, must(world.add_collider(prop, {.shape = Box{}})));
  EXPECT_FALSE(world.contains(prop));
  EXPECT_EQ(debris.size(), 12U);

  float mass = 0;
  float energy = 0;
  Vec3 momentum;
  for (const BodyId shard : debris) {
    const float own = must(world.mass_properties(shard)).mass;
    const Velocity motion = must(world.velocity(shard));
    const Inertia inertia = must(world.world_inertia(shard));
    const Vec3 spin = math::rotate(math::inverse(inertia.axes), motion.angular);
    mass += own;
    momentum = momentum + own * motion.linear;
    energy += own * dot(motion.linear, motion.linear) / 2 +
              dot(inertia.moments, Vec3{spin.x * spin.x, spin.y * spin.y, spin.z * spin.z}) / 2;
  }
  EXPECT_NEAR(mass, 1000, 1);
  EXPECT_TRUE(is_near(momentum, {3000, 0, 1000}, 3));
  EXPECT_NEAR(energy, 1000.0 * 10 / 2 + 1000.0 / 6 * 16 / 2, 6);
}

TEST_F(Recipe, AVaseStandsWholeAndBreaksWhenItIsDropped) {
  add_floor();
  add_vase(world, {0, 0.3, 0});
  run(60);
  EXPECT_EQ(world.body_count(), 2U);

  add_vase(world, {5, 5, 0});
  run(50);
  EXPECT_EQ(world.body_count(), 3U);
  run(40);
  EXPECT_GT(world.body_count(), 3U);
}

TEST_F(Recipe, ABlastPushesEachExposedBodyOnce) {
  add_floor();
  add_wall({-1, 1, 0}, {0.1F, 1, 1});
  const BodyId sheltered = add_crate({-2, 1, 0}, 10);
  const BodyId exposed = add_crate({2, 1, 0}, 10);
  must(world.add_collider(exposed, {.shape = Sphere{0.25F}}));
  const BodyId distant = add_crate({0, 1, 9}, 10);
  const BodyId player = must(world.add_character({0, 0, -4}));

  blast(world, {0, 1, 0}, 8, 100);
  EXPECT_TRUE(is_near(velocity(exposed), {100 * (1 - 2.0F / 8) / 10, 0, 0}, 1e-4));
  EXPECT_EQ(velocity(sheltered), Vec3{});
  EXPECT_EQ(velocity(distant), Vec3{});
  run(1);
  EXPECT_NEAR(velocity(player).z, -100 * (1 - 4.0F / 8) / 70, CharacterDef{}.braking * dt);
}

TEST_F(Recipe, APlatformCarriesACrateAndACharacter) {
  const BodyId platform = must(world.add_body({.kind = BodyKind::kinematic}, {.shape = Box{{1, 0.1F, 1}}}));
  const BodyId crate = add_crate({0, 0.3, 0.5}, 10);
  const BodyId player = must(world.add_character({0, 0.1, -0.5}));
  run(60);
  // It accelerates by at most 2 m/s², which friction holds.
  for (int i = 1; i <= 180; ++i) {
    move_platform(world, platform, static_cast<float>(i) * dt);
    run(1);
  }
  const double travel = 2 - 2 * std::cos(3.0);
  EXPECT_NEAR(place(crate).x, travel, 0.01);
  EXPECT_NEAR(place(player).x, travel, 0.01);
}

TEST_F(Recipe, OnlyThePlayerCollectsCoinsAndOnlyThoseOnTheWay) {
  const auto add_coin = [&](Position at) {
    return must(world.add_body({.kind = BodyKind::fixed, .position = at}, {.shape = Sphere{0.2F}, .sensor = true}));
  };
  add_coin({1, 1, 0});
  const BodyId player = add_standing_player();
  add_coin({3, 1, 0});
  const BodyId aside = add_coin({2, 1, 2});
  add_crate({2, 2, 2}, 10);
  const BodyId in_the_way = add_crate({3.6, 0.2, 0}, 200);

  must(world.walk(player, {4, 0, 0}));
  int coins = 0;
  for (int i = 0; i < 60; ++i) {
    run(1);
    coins += collect_coins(world, player);
  }
  EXPECT_EQ(coins, 2);
  EXPECT_TRUE(world.contains(aside));
  EXPECT_TRUE(world.contains(in_the_way));
}

TEST_F(Recipe, AGrappledCharacterSwingsAsAPendulumAndIsReeledIn) {
  add_wall({3, 6, 0}, {5, 0.5F, 5});
  const BodyId player = must(world.add_character({}));
  EXPECT_FALSE(grapple(world, player, {0, -10, 0}));

  // The rope is 5 m long, and ends 3 m ahead of the hand and 4 m above it. So the swing drops by 1 m.
  const std::optional<JointId> rope = grapple(world, player, {6, 8, 0});
  ASSERT_TRUE(rope);
  for (int i = 0; i < 120 && place(player).x < 3; ++i) run(1);
  EXPECT_NEAR(place(player).y, -1, 0.02);
  EXPECT_NEAR(velocity(player).x, std::sqrt(2 * g), 0.1);

  for (int i = 1; i <= 60; ++i) {
    must(world.set_limit(*rope, JointCoordinate::distance, {.high = 5 - static_cast<float>(i) * dt}));
    run(1);
  }
  EXPECT_NEAR(must(world.read_joint(*rope)).distance, 4, 0.05);
}

TEST_F(Recipe, AThrowFollowsItsPreview) {
  add_floor();
  add_crate({5, 0.2, 0}, 10);
  const BodyId ball =
      must(world.add_body({.position = {0, 1, 0}}, {.shape = Sphere{0.1F}, .material = {.restitution = 1}}));
  const std::uint64_t before = world.hash();
  const std::vector<Position> path = preview_throw(world, ball, {4, 3, 0}, 120);
  EXPECT_EQ(world.hash(), before);
  ASSERT_EQ(path.size(), 120U);
  EXPECT_TRUE(is_near(path[29], {4 * 0.5, 1 + 3 * 0.5 - g * 0.5 * 0.5 / 2, 0}, 0.02));

  must(world.set_linear_velocity(ball, {4, 3, 0}));
  for (const Position& foreseen : path) {
    run(1);
    ASSERT_EQ(place(ball), foreseen);
  }
}

TEST_F(Recipe, APreviewLeavesTheDrawnPosesAlone) {
  Driver driver(world);
  const BodyId ball = must(world.add_body({}, {.shape = Sphere{}}));
  const BodyId passing =
      must(world.add_body({.position = {0, 0, 9}, .linear_velocity = {6, 0, 0}}, {.shape = Sphere{}}));
  for (int frame = 1; frame <= 20; ++frame) {
    run_frame(driver, 0.02, 1);
    preview_throw(world, ball, {4, 3, 0}, 10);
    EXPECT_NEAR(must(driver.interpolated_pose(passing)).position.x, 6 * (0.02 * frame - dt), 1e-4);
  }
}

}  // namespace
}  // namespace cairn::recipes
