// A car of 1,200 kg with a wheelbase of 2.6 m, whose tyres have a friction of 0.8.
#include <algorithm>
#include <cmath>

#include "math/transform.hpp"
#include "world/stage.hpp"
#include "world/terrain.hpp"

namespace cairn::test {
namespace {

constexpr float mass = 1200;
constexpr float grip = 0.8F;
/// By which the default spring of 1.5 Hz sinks.
constexpr float sag = g / square(2 * pi * 1.5F);
constexpr float ride_height = 0.35F + 0.3F - sag;
constexpr std::array both_casts{WheelCast::ray, WheelCast::shape};

/// Its first wheels are the front ones.
template <class Space>
struct Track : BasicStage<Space> {
  static constexpr std::size_t wheel_count = 2 * (Space::dimensions - 1);

  explicit Track(WheelCast cast = WheelCast::ray, const BasicPose<Space>& start = {})
      : car(this->add(
            {.position = to_world(start, {0, ride_height}), .rotation = start.rotation, .mass = {.mass = mass}},
            {.shape = box<Space>({2, 0.25F, 0.9F})})) {
    for (std::size_t i = 0; i < wheel_count; ++i) {
      defs[i] = {.position = project<Space>(Vec3{2 * i < wheel_count ? 1.3F : -1.3F, 0, i % 2 == 0 ? -0.8F : 0.8F}),
                 .material = {.friction = grip, .friction_combine = Combine::maximum},
                 .cast = cast};
    }
    must(this->set_wheels(car, defs));
  }

  /// Forces are for the whole car.
  void control(float push, float brake = 0, float steering = 0) {
    std::array<WheelInput, wheel_count> inputs;
    for (std::size_t i = 0; i < wheel_count; ++i)
      inputs[i] = {push / wheel_count, brake / wheel_count, 2 * i < wheel_count ? steering : 0};
    must(this->drive(car, inputs));
  }

  /// With its wheels rolling.
  void launch(float speed) {
    std::array<WheelState, wheel_count> states;
    std::ranges::transform(wheels(), states.begin(), &BasicWheelReading<Space>::state);
    for (WheelState& state : states) state.spin = speed / 0.35F;
    must(this->set_wheel_states(car, states));
    must(this->set_linear_velocity(car, rotate(must(this->pose(car)).rotation, VectorIn<Space>{speed, 0})));
  }

  [[nodiscard]] std::array<BasicWheelReading<Space>, wheel_count> wheels() const {
    std::array<BasicWheelReading<Space>, wheel_count> readings;
    EXPECT_EQ(must(this->read_wheels(car, readings)), wheel_count);
    return readings;
  }
  [[nodiscard]] VectorIn<Space> up() const { return rotate(must(this->pose(car)).rotation, VectorIn<Space>{0, 1}); }

  BodyId car;
  std::array<BasicWheelDef<Space>, wheel_count> defs;
};

/// The mass that a drive must speed up: each wheel's inertia is that of a hundredth of the car at its rim.
template <class Space>
constexpr float rolling_mass = mass * (1 + 0.01F * Track<Space>::wheel_count);

template <class Space>
BasicColliderDef<Space> road() {
  return {.shape = box<Space>({500, 0.5F, 500}), .position = {0, -0.5F}};
}

template <class Space>
using Vehicles = InSpace<Space>;
TYPED_TEST_SUITE(Vehicles, Spaces);

TYPED_TEST(Vehicles, ItRestsOnItsSpringsAtTheComputedHeightAndSleeps) {
  for (const WheelCast cast : both_casts) {
    Track<TypeParam> track(cast, {{0, 0.5}});
    const BodyId floor = track.add_floor(ground<TypeParam>({.id = 9}));
    EXPECT_TRUE(track.sleeps_within(4));
    EXPECT_TRUE(is_near(track.place(track.car), {0, ride_height}, 2e-3));
    must(track.set_can_sleep(track.car, false));
    track.run(300);
    EXPECT_LT(length(track.linear(track.car)), 1e-5);
    for (const auto& wheel : track.wheels()) {
      EXPECT_NEAR(wheel.state.compression, sag, 1e-3);
      EXPECT_NEAR(wheel.state.load, mass * g / track.wheel_count, 5);
      EXPECT_NEAR(wheel.pose.position.y, 0.35, 1e-3);
      const auto under = wheel.ground.value_or(BasicGround<TypeParam>{});
      EXPECT_EQ(under.body, floor);
      EXPECT_EQ(under.material_id, 9);
      EXPECT_TRUE(is_near(under.normal, {0, 1}, 1e-4));
    }
  }
}

TYPED_TEST(Vehicles, BrakedOnASlopeItStaysPut) {
  using Space = TypeParam;
  for (const WheelCast cast : both_casts) {
    for (const float slope : {5 * degree, 20 * degree}) {
      for (unsigned across = 0; across < Space::dimensions - 1; ++across) {
        const auto tilt = turn_by<Space>(slope);
        Track<Space> track(cast, {{}, tilt * turn_about<Space>({0, 1, 0}, static_cast<float>(across) * pi / 2)});
        must(track.set_settings({.allow_sleep = false}));
        track.add({.kind = BodyKind::fixed, .rotation = tilt}, ground<Space>());
        track.control(0, 2e4F);
        track.run(180);
        const auto spot = track.place(track.car);
        EXPECT_LT(length(spot), ride_height + 0.05);
        track.run(3600);
        EXPECT_TRUE(is_near(track.place(track.car), spot, 5e-3))
            << static_cast<int>(cast) << ' ' << slope << ' ' << across;
      }
    }
  }
}

TYPED_TEST(Vehicles, UnbrakedOnASlopeItRollsAway) {
  const auto tilt = turn_by<TypeParam>(-5 * degree);
  Track<TypeParam> track(WheelCast::ray, {{}, tilt});
  track.add({.kind = BodyKind::fixed, .rotation = tilt}, ground<TypeParam>());
  track.run(300);
  EXPECT_NEAR(length(track.linear(track.car)), 5 * g * std::sin(5 * degree) * mass / rolling_mass<TypeParam>, 0.02);
}

TYPED_TEST(Vehicles, WithLockedWheelsItStopsAsFrictionSays) {
  for (const WheelCast cast : both_casts) {
    for (const float heading : {0.0F, 0.1F * degree, 37 * degree}) {
      Track<TypeParam> track(cast, {{}, turn_about<TypeParam>({0, 1, 0}, heading)});
      track.add_floor(road<TypeParam>());
      track.run(10);
      track.launch(20);
      track.control(0, 1e5F);
      track.run(60);
      EXPECT_EQ(track.wheels()[0].state.spin, 0);
      EXPECT_NEAR(track.wheels()[0].slip, 20 - grip * g, 0.5);
      EXPECT_TRUE(track.sleeps_within(5));
      EXPECT_NEAR(length(track.place(track.car)), 20 * 20 / (2 * grip * g), 0.5)
          << static_cast<int>(cast) << ' ' << heading;
    }
  }
}

TYPED_TEST(Vehicles, ItDrivesCoastsAndBrakesAsNewtonSays) {
  using Space = TypeParam;
  Track<Space> track;
  track.add_floor(road<Space>());
  EXPECT_TRUE(track.sleeps_within(2));
  track.control(3000);
  track.run(300);
  const float speed = 5 * 3000 / rolling_mass<Space>;
  EXPECT_NEAR(track.linear(track.car).x, speed, 0.05);
  EXPECT_GT(track.wheels().back().state.compression, track.wheels().front().state.compression + 0.01);
  track.control(0);
  track.run(300);
  EXPECT_NEAR(track.linear(track.car).x, speed, 0.05);
  EXPECT_NEAR(track.wheels()[0].state.spin, speed / 0.35, 0.15);
  track.control(0, 3000);
  track.run(150);
  EXPECT_NEAR(track.linear(track.car).x, speed / 2, 0.05);
  EXPECT_TRUE(track.sleeps_within(5));
}

TYPED_TEST(Vehicles, OnIceItsWheelsSpinAndItGainsWhatTheIceAllows) {
  using Space = TypeParam;
  const std::array<Material, 1> ice{{{.friction = 0.1F, .friction_combine = Combine::minimum}}};
  Track<Space> track;
  track.add_floor({.shape = profile<Space>({{-20, 0}, {200, 0}}, ice)});
  track.control(8000);
  track.run(180);
  EXPECT_NEAR(track.linear(track.car).x, 3 * 0.1 * g, 0.03);
  EXPECT_NEAR(track.wheels()[0].state.spin * 0.35, 100, 0.5);
  EXPECT_LT(track.wheels()[0].slip, -90);
}

TYPED_TEST(Vehicles, InTheAirItFallsFreelyAndLandsOnItsStops) {
  for (const WheelCast cast : both_casts) {
    Track<TypeParam> track(cast, {{0, 8}});
    track.add_floor();
    track.control(2000, 0, 0.3F);
    track.run(60);
    EXPECT_TRUE(is_near(track.linear(track.car), {0, -g}, 1e-3));
    EXPECT_FALSE(track.wheels()[0].ground.has_value());
    EXPECT_EQ(track.wheels()[0].state.compression, 0);
    track.control(0, 1e5F);
    double lowest = 1;
    for (int i = 0; i < 60; ++i) {
      track.run();
      lowest = min(lowest, track.place(track.car).y);
    }
    EXPECT_NEAR(lowest, 0.35, 0.02);
    EXPECT_TRUE(track.sleeps_within(4));
  }
}

TYPED_TEST(Vehicles, ItPushesBackOnGroundThatCanMove) {
  using Space = TypeParam;
  Track<Space> track;
  track.add({.kind = BodyKind::fixed, .position = {0, -1}},
            ground<Space>({.friction = 0, .friction_combine = Combine::minimum}));
  const BodyId barge =
      track.add({.position = {0, -0.5}, .mass = {.mass = 2 * mass}}, {.shape = box<Space>({20, 0.5F, 4})});
  EXPECT_TRUE(track.sleeps_within(3));
  track.control(2400);
  track.run(120);
  EXPECT_GT(track.linear(track.car).x, 3.5);
  EXPECT_NEAR(track.linear(barge).x, -track.linear(track.car).x / 2, 0.01);
}

TYPED_TEST(Vehicles, ItDoesNotShootAwayWhatItDrivesOver) {
  for (const float litter : {0.003F, 0.5F, 9.0F, 11.0F, 25.0F}) {
    for (const float phase : phases) {
      Track<TypeParam> track(WheelCast::shape);
      track.add_floor(road<TypeParam>());
      const BodyId chip =
          track.add({.position = project<TypeParam>(Position{3 + 0.1 * phase, 0.001, 0.8}), .mass = {.mass = litter}},
                    {.shape = box<TypeParam>({0.012F, 0.001F, 0.012F})});
      track.launch(5);
      for (int step = 0; step < 70; ++step) {
        track.run();
        ASSERT_LT(length(track.linear(chip)), 10) << litter << ' ' << phase;
      }
    }
  }
}

TYPED_TEST(Vehicles, AParkedCarWakesWhenItsGroundMovesOrGoes) {
  Track<TypeParam> track;
  const BodyId lift = track.add({.kind = BodyKind::kinematic}, ground<TypeParam>());
  track.control(0, 2e4F);
  EXPECT_TRUE(track.sleeps_within(2));
  must(track.set_linear_velocity(lift, {1, 1}));
  track.run(240);
  EXPECT_TRUE(is_near(track.linear(track.car), {1, 1}, 1e-3));
  must(track.set_linear_velocity(lift, {}));
  EXPECT_TRUE(track.sleeps_within(4));
  must(track.remove_body(lift));
  track.run(30);
  EXPECT_NEAR(track.linear(track.car).y, -g / 2, 0.02);
}

TYPED_TEST(Vehicles, AShapeRollsOverAGapThatARayFallsInto) {
  for (const WheelCast cast : both_casts) {
    Track<TypeParam> track(cast);
    for (const double x : {-48.8, 51.4}) track.add({.kind = BodyKind::fixed, .position = {x, 0}}, ground<TypeParam>());
    track.control(0, 2e4F);
    track.run(20);
    const auto front = track.wheels()[0];
    EXPECT_EQ(front.ground.has_value(), cast == WheelCast::shape);
    EXPECT_TRUE(cast == WheelCast::ray || std::abs(front.pose.position.y - std::sqrt(0.35 * 0.35 - 0.01)) < 0.01);
  }
}

TYPED_TEST(Vehicles, AtSpeedItsSpringsTakeAKerbThatIsWithinTheirTravel) {
  for (const WheelCast cast : both_casts) {
    for (const float speed : {8.0F, 15.0F, 30.0F}) {
      for (const double edge : {5.0, 5.1, 5.2, 5.3, 5.4}) {
        Track<TypeParam> track(cast);
        track.add_floor(road<TypeParam>());
        track.add({.kind = BodyKind::fixed, .position = {edge + 50, 0}}, {.shape = box<TypeParam>({50, 0.1F, 9})});
        track.launch(speed);
        for (int step = 0; step < 90; ++step) {
          track.run();
          ASSERT_LT(track.place(track.car).y, ride_height + 2 * 0.1F) << speed << ' ' << edge;
        }
        EXPECT_GT(must(track.velocity(track.car)).linear.x, 0.9F * speed) << speed << ' ' << edge;
      }
    }
  }
}

TYPED_TEST(Vehicles, AClientThatIsGivenItsStateFollowsTheServer) {
  Track<TypeParam> server;
  Track<TypeParam> client;
  for (Track<TypeParam>* track : {&server, &client}) track->add_floor(road<TypeParam>());
  server.control(5000, 0, 0.1F);
  server.run(100);
  std::array<WheelState, Track<TypeParam>::wheel_count> states;
  std::ranges::transform(server.wheels(), states.begin(), &BasicWheelReading<TypeParam>::state);
  must(client.set_state(client.car, must(server.state(server.car))));
  must(client.set_wheel_states(client.car, states));
  server.run(120);
  client.run(120);
  EXPECT_TRUE(is_near(client.place(client.car), server.place(server.car), 1e-3));
}

TYPED_TEST(Vehicles, BadCallsAreRefusedAndChangeNothing) {
  using Def = BasicWheelDef<TypeParam>;
  Track<TypeParam> track;
  const std::uint64_t before = track.hash();
  const auto invalid = ErrorCode::invalid_argument;
  EXPECT_TRUE(refused(track.set_wheels(track.car, std::array{Def{.radius = 0}}), invalid, "radius"));
  EXPECT_TRUE(
      refused(track.set_wheels(track.car, std::array{Def{.anti_roll = AntiRollBar{1, 1}}}), invalid, "anti-roll"));
  EXPECT_TRUE(refused(track.set_wheels(track.car, std::vector<Def>(257)), ErrorCode::limit_exceeded, "256"));
  std::vector<WheelInput> inputs(track.wheel_count, {.drive = 1});
  inputs.back().brake = NAN;
  EXPECT_TRUE(refused(track.drive(track.car, inputs), invalid, "brake"));
  inputs.pop_back();
  EXPECT_TRUE(refused(track.drive(track.car, inputs), invalid, "each wheel"));
  EXPECT_EQ(track.hash(), before);
}

TEST(ParkedCar, KeepsItsPlaceOnATurntable) {
  constexpr float spin = 0.5F;
  Track<Space3> track(WheelCast::ray, {{6, 0, 0}});
  track.add({.kind = BodyKind::kinematic, .position = {0, -0.25, 0}, .angular_velocity = {0, spin, 0}},
            {.shape = Cylinder{0.25F, 20}});
  must(track.set_linear_velocity(track.car, {0, 0, -6 * spin}));
  must(track.set_angular_velocity(track.car, {0, spin, 0}));
  track.control(0, 1e5F);
  track.run(1800);
  EXPECT_NEAR(std::hypot(track.place(track.car).x, track.place(track.car).z), 6, 0.03);
}

TEST(Cornering, ItTurnsUprightOnTheCircleThatItsSteeringGives) {
  for (const WheelCast cast : both_casts) {
    Track<Space3> track(cast);
    track.add_floor(road<Space3>());
    track.launch(8);
    track.control(0, 0, 0.1F);
    track.run(240);
    EXPECT_NEAR(length(track.linear(track.car)) / track.angular(track.car).y, 2.6 / std::tan(0.1), 0.8);
    EXPECT_GT(track.up().y, 0.995);
  }
}

TEST(Cornering, NoTyreLeavesItsFrictionCircle) {
  Track<Space3> track;
  track.add_floor(road<Space3>());
  track.launch(25);
  for (int i = 0; i < 400; ++i) {
    track.control(i < 200 ? 9000 : 0, i < 200 ? 0 : 7000, i / 50 % 2 == 0 ? 0.5F : -0.4F);
    track.run();
    for (const WheelReading& wheel : track.wheels())
      ASSERT_LE(length(Vec2{wheel.state.traction, wheel.state.side_force}), 1.001 * grip * wheel.state.load);
    ASSERT_GT(track.up().y, 0.97);
  }
}

TEST(Cornering, ItsTyresArrestASidewaysShove) {
  Track<Space3> track;
  track.add_floor();
  EXPECT_TRUE(track.sleeps_within(2));
  must(track.apply_impulse(track.car, {0, 0, 4 * mass}));
  EXPECT_TRUE(track.sleeps_within(4));
  EXPECT_TRUE(is_near(track.place(track.car), {0, ride_height, 4 * 4 / (2 * grip * g)}, 0.1));
}

// A wheel's spring and the bar, which is twisted by both its ends, resist a roll together.
TEST(Cornering, AntiRollBarsStiffenARollAndNotABounce) {
  for (const float bar : {0.0F, 2e4F, 1e7F}) {
    Track<Space3> track;
    track.defs[0].anti_roll = {1, bar};
    track.defs[2].anti_roll = {3, bar};
    must(track.set_wheels(track.car, track.defs));
    track.add_floor();
    for (int i = 0; i < 300; ++i) {
      must(track.apply_torque(track.car, {2000, 0, 0}));
      track.run();
    }
    const double stiffness = 4 * 0.8 * 0.8 * (mass * g / 4 / sag + 2 * bar) - mass * g * ride_height;
    EXPECT_NEAR(track.up().z, 2000 / stiffness, 0.03 * 2000 / stiffness + 1e-5) << bar;
    EXPECT_NEAR(track.place(track.car).y, ride_height, 2e-3);
  }
}

TEST(Terrain, ACarCrossesAHeightFieldAndTheSameMesh) {
  constexpr std::uint32_t columns = 120;
  std::vector<float> heights;
  std::vector<Vec2> outline;
  for (std::uint32_t i = 0; i < 21 * columns; ++i) {
    const auto x = static_cast<float>(i % columns);
    heights.push_back(x < 10 ? 0 : 0.3F * (1 - std::cos(0.4F * (x - 10))));
    if (i < columns) outline.push_back({x, heights.back()});
  }
  for (const WheelCast cast : both_casts) {
    std::vector<Position> ends;
    for (const Shape& shape : {Shape(must(make_height_field(heights, columns))), profile<Space3>(outline)}) {
      Track<Space3> track(cast, {{5, 0, 10}});
      track.add_floor({.shape = shape});
      track.launch(8);
      track.control(300);
      for (int i = 0; i < 600; ++i) {
        track.run();
        for (const WheelReading& wheel : track.wheels())
          ASSERT_TRUE(wheel.ground.has_value()) << static_cast<int>(cast) << ' ' << i;
      }
      ends.push_back(track.place(track.car));
    }
    EXPECT_TRUE(is_near(ends[0], ends[1], 0.1));
    EXPECT_GT(ends[0].x, 75);
    EXPECT_NEAR(ends[0].z, 10, 0.1);
  }
}

}  // namespace
}  // namespace cairn::test
