// A stage with a wide floor and a default vehicle on it.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "math/transform.hpp"
#include "world/stage.hpp"

namespace cairn::test {

template <class Space>
class Garage : public BasicStage<Space> {
 public:
  using Vector = typename Space::Vector;

  explicit Garage(const BasicVehiclePlan<Space>& plan = {}, const Material& road = {})
      : floor(this->add_floor({.shape = box<Space>({2e4F, 1, 2e4F}), .position = {0, -1}, .material = road})),
        car(must(this->add_vehicle(plan))) {}

  template <class Change>
  void tune(Change change) {
    VehicleDef own = def();
    change(own);
    must(this->set_vehicle(car, own));
  }

  template <class Change>
  void tune_wheels(Change change) {
    std::vector<BasicWheelDef<Space>> all = wheel_list();
    std::ranges::for_each(all, change);
    must(this->set_wheels(car, all));
  }

  void hold(const VehicleInput& input, int steps) {
    must(this->set_vehicle_input(car, input));
    this->run(steps);
  }

  /// With its wheels rolling.
  void launch(float speed) {
    std::vector<WheelState> states;
    for (const BasicWheelReading<Space>& wheel : wheels()) states.push_back(wheel.state);
    for (WheelState& each : states) each.spin = speed / wheel_list()[0].radius;
    must(this->set_wheel_states(car, states));
    must(this->set_linear_velocity(car, {speed, 0}));
  }

  /// Works the throttle to keep a speed.
  void cruise(float pace, float steering, int steps) {
    for (int i = 0; i < steps; ++i) hold({.throttle = std::clamp(pace - speed(), 0.0F, 1.0F), .steering = steering}, 1);
  }

  [[nodiscard]] VehicleDef def() const { return must(this->vehicle_def(car)); }
  [[nodiscard]] VehicleState state() const { return must(this->vehicle_state(car)); }
  [[nodiscard]] float mass() const { return must(this->mass_properties(car)).mass; }
  [[nodiscard]] float speed() const { return length(this->linear(car)); }
  [[nodiscard]] Vector axis(const Vector& own) const { return rotate(must(this->pose(car)).rotation, own); }

  [[nodiscard]] std::vector<BasicWheelDef<Space>> wheel_list() const {
    std::vector<BasicWheelDef<Space>> all(must(this->wheel_defs(car, {})));
    must(this->wheel_defs(car, all));
    return all;
  }

  [[nodiscard]] std::vector<BasicWheelReading<Space>> wheels() const {
    std::vector<BasicWheelReading<Space>> all(must(this->read_wheels(car, {})));
    must(this->read_wheels(car, all));
    return all;
  }

  BodyId floor;
  BodyId car;
};

}  // namespace cairn::test
