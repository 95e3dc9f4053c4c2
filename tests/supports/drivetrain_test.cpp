// Engines, gearboxes, differentials, brakes and steering, against closed forms.
#include "supports/garage.hpp"

namespace cairn::test {
namespace {

constexpr float radians_per_rpm = pi / 30;
/// A default tyre on default ground.
constexpr float tyre_friction = 1.5F * 0.6F;
constexpr float tyre_rolling = 0.015F;

template <class Space>
using Drivetrains = InSpace<Space>;
TYPED_TEST_SUITE(Drivetrains, Spaces);

TYPED_TEST(Drivetrains, EachGearSpeedsUpTheCarAndItsEngineAndItsWheels) {
  for (const float inertia : {0.05F, 0.25F, 1.0F}) {
    for (const std::int32_t gear : {-1, 1, 2, 3, 4, 5}) {
      Garage<TypeParam> garage;
      const VehicleDef def{.engine = {.max_torque = 180, .torque_curve = {1, 1, 1, 1, 1, 1, 1, 1}, .inertia = inertia},
                           .drag = 0};
      must(garage.set_vehicle(garage.car, def));
      garage.tune_wheels([](auto& wheel) { wheel.inertia = 1.5F; });
      const float radius = garage.wheel_list()[0].radius;
      const float ratio = def.gearbox.final_drive *
                          (gear < 0 ? -def.gearbox.reverse : def.gearbox.ratios.at(static_cast<std::size_t>(gear - 1)));
      garage.launch(2500 * radians_per_rpm * radius / ratio);
      must(garage.set_vehicle_state(garage.car, {.rpm = 2500, .gear = gear}));
      garage.hold({.throttle = 1, .gear = gear}, 30);
      const float before = garage.speed();
      garage.run(60);
      const float wheels = 1.5F * static_cast<float>(garage.wheels().size());
      const float expected = (180 * std::abs(ratio) / radius - tyre_rolling * garage.mass() * g) /
                             (garage.mass() + (inertia * square(ratio) + wheels) / square(radius));
      EXPECT_NEAR((garage.speed() - before) / expected, 1, 0.01) << inertia << ' ' << gear;
      EXPECT_NEAR(garage.state().rpm * radians_per_rpm * radius / (ratio * garage.linear(garage.car).x), 1, 0.01);
    }
  }
}

TYPED_TEST(Drivetrains, ItsTopSpeedIsWhereTheAirTakesAllItsForce) {
  for (const float drag : {0.8F, 3.0F}) {
    Garage<TypeParam> garage;
    must(garage.set_vehicle(garage.car, {.engine = {.torque_curve = {1, 1, 1, 1, 1, 1, 1, 1}}, .drag = drag}));
    garage.launch(30);
    garage.hold({.throttle = 1, .gear = 5}, 5400);
    const float force = 300 * 0.85F * 3.5F / garage.wheel_list()[0].radius - tyre_rolling * garage.mass() * g;
    EXPECT_NEAR(garage.speed() / std::sqrt(force / drag), 1, 0.01) << drag;
  }
}

TYPED_TEST(Drivetrains, DownforceLoadsItsTyres) {
  Garage<TypeParam> garage;
  garage.tune([](VehicleDef& def) { def.downforce = 3; });
  garage.launch(40);
  garage.hold({.gear = 0}, 120);
  float load = 0;
  for (const auto& wheel : garage.wheels()) load += wheel.state.load;
  EXPECT_NEAR(load / (garage.mass() * g + 3 * square(garage.speed())), 1, 0.01);
}

TYPED_TEST(Drivetrains, ItBrakesInTheDistanceThatItsBrakesOrItsTyresAllow) {
  struct Trial {
    float pedal;
    bool anti_lock;
    float friction;  ///< That it then has from the road.
  };
  for (const Trial trial :
       {Trial{0.1F, true, 0}, Trial{1, true, tyre_friction}, Trial{1, false, 0.8F * tyre_friction}}) {
    Garage<TypeParam> garage;
    garage.tune([&](VehicleDef& def) {
      def.drag = 0;
      def.brake_force = 50000;
      def.anti_lock = trial.anti_lock;
    });
    garage.tune_wheels([](auto& wheel) {
      wheel.material.friction = 1.5F;
      wheel.forward_grip.peak_slip = 0.05F;
    });
    garage.run(10);
    garage.launch(30);
    garage.hold({.brake = trial.pedal, .gear = 0}, 0);
    EXPECT_TRUE(garage.sleeps_within(15));
    const float turning = garage.mass() * (1 + 0.01F * static_cast<float>(garage.wheels().size()));
    const float rate = trial.friction > 0 ? trial.friction * g : (5000 + tyre_rolling * garage.mass() * g) / turning;
    EXPECT_NEAR(garage.place(garage.car).x / (square(30.0F) / (2 * rate)), 1, 0.03) << trial.pedal << trial.anti_lock;
  }
}

TYPED_TEST(Drivetrains, AnAutomaticGoesUpThroughItsGearsOnceOnAnyGround) {
  for (const float friction : {0.6F, 0.25F, 0.08F}) {
    for (const DrivenWheels driven : {DrivenWheels::all, DrivenWheels::front, DrivenWheels::rear}) {
      Garage<TypeParam> garage({.driven = driven}, {.friction = friction});
      std::int32_t gear = 1;
      for (int i = 0; i < 3600; ++i) {
        garage.hold({.throttle = 1}, 1);
        ASSERT_GE(garage.state().gear, gear) << friction << ' ' << i;
        ASSERT_LT(garage.state().rpm, 1.05F * garage.def().engine.max_rpm);
        gear = garage.state().gear;
      }
      // On ice, one that is driven from behind may spin.
      const int on_ice = driven == DrivenWheels::rear ? 1 : 2;
      EXPECT_GE(gear, friction > 0.1F ? 4 : on_ice) << friction;
      garage.hold({.brake = 1}, 0);
      EXPECT_TRUE(garage.sleeps_within(60));
    }
  }
}

TYPED_TEST(Drivetrains, AThrottleAgainstItsWayBrakesItAndThenReversesIt) {
  Garage<TypeParam> garage;
  garage.hold({.throttle = 1}, 180);
  const float speed = garage.speed();
  garage.hold({.throttle = -1}, 30);
  EXPECT_GT(garage.state().gear, 0);
  EXPECT_LT(garage.speed(), speed - 0.4F * tyre_friction * g);
  garage.run(240);
  EXPECT_EQ(garage.state().gear, -1);
  EXPECT_LT(garage.linear(garage.car).x, -5);
  garage.hold({}, 0);
  EXPECT_TRUE(garage.sleeps_within(60));
}

TYPED_TEST(Drivetrains, WithItsClutchDownTheEngineRunsUpAlone) {
  Garage<TypeParam> garage;
  must(garage.set_vehicle(garage.car, {.engine = {.max_torque = 100, .torque_curve = {1, 1, 1, 1, 1, 1, 1, 1}}}));
  garage.hold({.throttle = 1, .clutch = 1}, 60);
  EXPECT_NEAR(garage.state().rpm, 900 + 100 / 0.25F / radians_per_rpm, 1);
  garage.run(60);
  EXPECT_NEAR(garage.state().rpm, 6500, 1);
  EXPECT_LT(garage.speed(), 0.01);
}

TYPED_TEST(Drivetrains, DefaultVehiclesOfAnySizeStandLevelDriveAndPark) {
  for (const VehicleKind kind : {VehicleKind::car, VehicleKind::motorcycle, VehicleKind::tracked}) {
    for (const float scale : {0.1F, 1.0F, 3.0F}) {
      const Vec3 size = kind == VehicleKind::motorcycle ? Vec3{2, 1.1F, 0.5F} : Vec3{4.5F, 1.6F, 2.2F};
      Garage<TypeParam> garage(
          {.kind = kind, .mass = 1000 * scale * scale * scale, .size = project<TypeParam>(scale * size)});
      EXPECT_TRUE(garage.sleeps_within(2)) << scale;
      EXPECT_NEAR(garage.place(garage.car).y, 0, 0.01 * scale);
      garage.hold({.throttle = 1}, 300);
      EXPECT_GT(garage.linear(garage.car).x, 5) << int{static_cast<std::uint8_t>(kind)} << ' ' << scale;
      EXPECT_GT(garage.axis({0, 1}).y, 0.99);
      garage.hold({.brake = 1}, 0);
      EXPECT_TRUE(garage.sleeps_within(8)) << int{static_cast<std::uint8_t>(kind)} << ' ' << scale;
    }
  }
}

TYPED_TEST(Drivetrains, BadCallsAreRefusedAndChangeNothing) {
  Garage<TypeParam> garage;
  const std::uint64_t before = garage.hash();
  const auto invalid = ErrorCode::invalid_argument;
  EXPECT_TRUE(refused(garage.set_vehicle_input(garage.car, {.throttle = NAN}), invalid, "throttle"));
  EXPECT_TRUE(refused(garage.set_vehicle_input(garage.car, {.gear = 7}), invalid, "gear"));
  EXPECT_TRUE(refused(garage.set_vehicle(garage.car, {.gearbox = {.ratios = {1, 2}}}), invalid, "rise"));
  EXPECT_TRUE(refused(garage.set_vehicle(garage.car, {.engine = {.max_rpm = 10}}), invalid, "max_rpm"));
  EXPECT_TRUE(refused(garage.add_vehicle({.mass = 0}), invalid, "mass"));
  EXPECT_TRUE(refused(garage.set_vehicle(garage.floor, {}), ErrorCode::wrong_body_kind, "wheels"));
  EXPECT_TRUE(refused(garage.set_vehicle_input(garage.floor, {}), ErrorCode::wrong_body_kind, "engine"));
  const std::vector<WheelInput> inputs(garage.wheels().size());
  EXPECT_TRUE(refused(garage.drive(garage.car, inputs), ErrorCode::wrong_body_kind, "set_vehicle_input"));
  EXPECT_EQ(garage.hash(), before);
  must(garage.remove_vehicle(garage.car));
  EXPECT_TRUE(garage.drive(garage.car, inputs).ok());
}

TEST(Differentials, WithOneWheelOnIceTheOtherGetsWhatTheirKindAllows) {
  for (const DifferentialKind kind :
       {DifferentialKind::open, DifferentialKind::limited_slip, DifferentialKind::fully_locked}) {
    Garage<Space3> garage({.driven = DrivenWheels::rear});
    garage.tune([&](VehicleDef& def) {
      def.axle_differential = {kind, 3};
      def.traction_control = false;
    });
    garage.tune_wheels([](WheelDef& wheel) {
      if (wheel.position.x < 0 && wheel.position.z < 0) wheel.material.friction = 0.1F;
    });
    for (int step = 0; step < 120; ++step) {
      garage.hold({.throttle = 0.6F, .gear = 1}, 1);
      if (step < 45) continue;
      const WheelState on_ice = garage.wheels()[2].state;
      const WheelState on_road = garage.wheels()[3].state;
      if (kind == DifferentialKind::fully_locked) {
        ASSERT_NEAR(on_ice.spin / on_road.spin, 1, 0.03) << step;
        ASSERT_GT(on_road.traction, 5 * on_ice.traction);
      } else {
        ASSERT_NEAR(on_road.input.drive / on_ice.input.drive, kind == DifferentialKind::open ? 1 : 3, 0.03) << step;
        ASSERT_GT(on_ice.spin, 2 * on_road.spin);
      }
    }
  }
}

TEST(Differentials, AnOpenOneInTheMiddleKeepsTheAxlesShares) {
  Garage<Space3> garage;
  garage.tune([](VehicleDef& def) { def.axle_differential = def.center_differential = {}; });
  garage.tune_wheels([](WheelDef& wheel) { wheel.role.drive = wheel.position.x > 0 ? 1 : 3; });
  garage.hold({.throttle = 0.5F, .steering = 0.3F}, 90);
  const std::vector<WheelReading> wheels = garage.wheels();
  EXPECT_NEAR(wheels[0].state.input.drive / wheels[1].state.input.drive, 1, 1e-3);
  EXPECT_NEAR(wheels[2].state.input.drive / wheels[0].state.input.drive, 3, 1e-2);
}

TEST(Steering, AllWheelsRollAboutOnePoint) {
  for (const float steering : {-1.0F, 0.4F, 1.0F}) {
    Garage<Space3> garage;
    garage.tune([](VehicleDef& def) { def.axle_differential = def.center_differential = {}; });
    garage.cruise(2, steering, 400);
    const std::vector<WheelDef> wheels = garage.wheel_list();
    const Position rear = to_world(must(garage.pose(garage.car)), {wheels[2].position.x, 0, 0});
    const float radius = length(must(garage.velocity_at(garage.car, rear))) / garage.angular(garage.car).y;
    EXPECT_NEAR(radius * std::tan(0.6F * steering) / (wheels[0].position.x - wheels[2].position.x), 1, 0.03);
    for (const WheelReading& wheel : garage.wheels()) EXPECT_LT(std::abs(wheel.side_slip), 0.02);
  }
}

TEST(Steering, NoSwerveOverturnsOrSpinsADefaultCarButItsHandbrakeMakesItDrift) {
  const auto slip_angle = [](const Garage<Space3>& garage) {
    return std::atan2(std::abs(dot(garage.linear(garage.car), garage.axis({0, 0, 1}))),
                      dot(garage.linear(garage.car), garage.axis({1, 0, 0})));
  };
  for (const float speed : {15.0F, 30.0F, 50.0F}) {
    for (const float throttle : {0.0F, 1.0F}) {
      Garage<Space3> garage;
      garage.launch(speed);
      for (int step = 0; step < 240 && garage.speed() > 10; ++step) {
        garage.hold({.throttle = throttle, .steering = step / 60 % 2 == 0 ? 1.0F : -1.0F}, 1);
        ASSERT_GT(garage.axis({0, 1, 0}).y, 0.98) << speed;
        ASSERT_LT(slip_angle(garage), 0.4) << speed << ' ' << throttle;
      }
    }
  }
  Garage<Space3> garage;
  garage.launch(20);
  garage.hold({.steering = 0.3F, .handbrake = 1}, 60);
  EXPECT_GT(slip_angle(garage), 0.5);
}

TEST(Tyres, TheirGripFallsInASidewaysSlide) {
  for (const float sliding : {0.5F, 0.8F, 1.0F}) {
    Garage<Space3> garage;
    garage.tune([](VehicleDef& def) { def.drag = 0; });
    garage.tune_wheels([&](WheelDef& wheel) {
      wheel.material.friction = 1;
      wheel.side_grip.sliding = sliding;
    });
    must(garage.set_linear_velocity(garage.car, {0, 0, 25}));
    garage.run(30);
    const float before = garage.speed();
    garage.run(60);
    EXPECT_NEAR((before - garage.speed()) / (0.6F * sliding * g), 1, 0.02);
  }
}

TEST(Motorcycles, TheyLeanAsTheTurnAsks) {
  for (const float speed : {4.0F, 10.0F, 30.0F}) {
    for (const float steering : {-0.8F, 0.3F}) {
      Garage<Space3> garage({.kind = VehicleKind::motorcycle});
      garage.launch(speed);
      garage.cruise(speed, steering, 480);
      const float pull = dot(garage.linear(garage.car), garage.axis({1, 0, 0})) * garage.angular(garage.car).y;
      EXPECT_GT(pull * steering, 0.2);
      EXPECT_NEAR(std::asin(garage.axis({0, 0, 1}).y) / std::atan(pull / g), 1, 0.03) << speed << ' ' << steering;
    }
  }
}

TEST(Motorcycles, TheyStayUpThroughASlalomAndABlowAndAtRest) {
  Garage<Space3> garage({.kind = VehicleKind::motorcycle});
  for (int step = 0; step < 900; ++step) {
    garage.hold({.throttle = 0.6F, .steering = step / 70 % 2 == 0 ? 1.0F : -1.0F}, 1);
    ASSERT_GT(garage.axis({0, 1, 0}).y, 0.6) << step;
  }
  garage.hold({.brake = 1}, 0);
  EXPECT_TRUE(garage.sleeps_within(12));
  must(garage.apply_angular_impulse(garage.car, 100 * garage.axis({1, 0, 0})));
  EXPECT_TRUE(garage.sleeps_within(5));
  EXPECT_GT(garage.axis({0, 1, 0}).y, 0.999);
}

TEST(Motorcycles, TheyBrakeInABendWithoutSpinning) {
  Garage<Space3> garage({.kind = VehicleKind::motorcycle});
  garage.launch(26);
  garage.cruise(26, 0.3F, 120);
  while (garage.speed() > 4 && garage.step_count() < 900) {
    garage.hold({.brake = 1, .steering = 0.3F}, 1);
    ASSERT_GT(dot(garage.linear(garage.car), garage.axis({1, 0, 0})), 0.98F * garage.speed());
  }
  EXPECT_LE(garage.speed(), 4);
}

TYPED_TEST(Drivetrains, OnASteepHillAnAutomaticSettlesInOneGear) {
  for (const VehicleKind kind : {VehicleKind::car, VehicleKind::tracked}) {
    for (const float slope : {0.15F, 0.25F, 0.35F, 0.45F}) {
      Garage<TypeParam> garage({.kind = kind});
      must(garage.set_gravity({-g * std::sin(slope), -g * std::cos(slope)}));
      std::int32_t gear = 1;
      for (int step = 0; step < 1800; ++step) {
        garage.hold({.throttle = 1}, 1);
        ASSERT_GE(garage.state().gear, gear) << slope << ' ' << step;
        gear = garage.state().gear;
      }
      EXPECT_GT(garage.linear(garage.car).x, 2) << slope;
    }
  }
}

// Each wheel slips by σ along its track and by r x across it, and the moments of their frictions cancel.
TEST(Tracks, ItYawsAtTheRateAtWhichTheirSlipsBalance) {
  for (const float steering : {-1.0F, 0.5F, 1.0F}) {
    Garage<Space3> garage({.kind = VehicleKind::tracked});
    garage.hold({.throttle = 1, .steering = steering, .gear = 1}, 400);
    const std::vector<WheelDef> wheels = garage.wheel_list();
    const float left = garage.wheels()[0].state.spin * wheels[0].radius;
    const float right = garage.wheels()[1].state.spin * wheels[0].radius;
    EXPECT_NEAR(steering > 0 ? left / right : right / left, 1 - 2 * std::abs(steering), 0.02);
    EXPECT_GT(std::abs(right - left), 1);
    const float half = wheels[1].position.z;
    std::array<float, 2> range{0, std::abs(right - left) / (2 * half)};
    for (int i = 0; i < 30; ++i) {
      const float rate = 0.5F * (range[0] + range[1]);
      const float slip = 0.5F * std::abs(right - left) - rate * half;
      float moment = 0;
      for (const WheelDef& wheel : wheels)
        moment += (half * slip - rate * square(wheel.position.x)) / std::hypot(slip, rate * wheel.position.x);
      range.at(moment > 0 ? 0 : 1) = rate;
    }
    EXPECT_NEAR(garage.angular(garage.car).y / std::copysign(range[0], steering), 1, 0.03) << steering;
  }
}

}  // namespace
}  // namespace cairn::test
