// One of each thing that moves, all named by their user data, in mid-motion above a floor that has none.
#pragma once

#include "world/stage.hpp"
#include "worlds.hpp"

namespace cairn::test {

template <class Space>
struct Fairground : BasicStage<Space> {
  Fairground() {
    this->add_floor();
    must(this->walk(walker, {2, 0}));
    std::vector<BasicWheelDef<Space>> wheels;
    for (const Vec3 at : {Vec3{1, 0, 1}, Vec3{-1, 0, 1}, Vec3{1, 0, -1}, Vec3{-1, 0, -1}})
      wheels.push_back({.position = project<Space>(at)});
    must(this->set_wheels(car, wheels));
    must(this->drive(car, std::vector(4, WheelInput{.drive = 100, .steering = 0.1F})));
    must(this->set_vehicle_input(bike, {.throttle = 0.2F, .steering = 0.1F}));
    const auto axle = choose<Space>(rotation_about({0, 1, 0}, pi / 2), Rot2{});
    winder =
        must(this->add_joint(hinge_joint(must(this->ends_at({}, drum, {{0, 10}, axle})), {.spring = {0.3F, 0, true}})));
    tether = must(this->add_joint(rope_joint(must(this->ends_at(drum, bob, {{0, 10}})), 0.1F)));
    must(this->set_pair_rule(drum, bob, PairRule::ignore));
    this->run(40);
  }

  [[nodiscard]] std::vector<BodyId> cast() const { return {walker, car, drum, bob, thrown, lift, sleeper, bike}; }

  BodyId walker = must(this->add_character({-20, 0}, {.user_data = 1}));
  BodyId car = this->add({.position = {10, 0.6}, .user_data = 2}, {.shape = box<Space>({1, 0.1F, 0.5F})});
  BodyId drum = this->add({.position = {0, 10}, .angular_velocity = project_spin<Space>({0, 0, 20}), .user_data = 3});
  BodyId bob = this->add({.position = {0.7, 10}, .user_data = 4}, ball<Space>());
  BodyId thrown = this->add({.position = {-10, 30},
                             .linear_velocity = project<Space>(Vec3{3, 9, 1}),
                             .angular_velocity = project_spin<Space>({1, 2, 3}),
                             .user_data = 5});
  BodyId lift =
      this->add({.kind = BodyKind::kinematic, .position = {-30, 5}, .linear_velocity = {0, 1}, .user_data = 6});
  BodyId sleeper = this->add({.position = {-40, 0.5}, .asleep = true, .user_data = 7});
  BodyId bike = must(this->add_vehicle({.position = {20, 0}, .kind = VehicleKind::motorcycle, .user_data = 8}));
  JointId winder;
  JointId tether;
};

/// A world with the same floor, whose handles are all others.
template <class Space>
struct Onlooker : BasicStage<Space> {
  Onlooker() {
    for (int i = 0; i < 3; ++i) this->add({.kind = BodyKind::fixed, .position = {900, 2.0 * i}});
    this->add_floor();
  }

  [[nodiscard]] BodyId named(std::uint64_t name) const { return must(this->find_body(name)).value_or(BodyId{}); }

  void expect_to_follow(Fairground<Space>& server, int steps, double tolerance) {
    server.run(steps);
    this->run(steps);
    for (const BodyId body : server.cast()) {
      const std::uint64_t name = must(server.user_data(body));
      SCOPED_TRACE(name);
      EXPECT_TRUE(is_near(this->place(named(name)), server.place(body), tolerance));
      EXPECT_LE(angle_between(must(this->pose(named(name))).rotation, must(server.pose(body)).rotation), 2 * tolerance);
      EXPECT_EQ(this->awake(named(name)), server.awake(body));
    }
    EXPECT_TRUE(is_sound<Space>(*this));
  }
};

}  // namespace cairn::test
