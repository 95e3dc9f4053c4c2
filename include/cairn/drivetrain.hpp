// What turns a driver's throttle, brake and steering into the forces and angles of a vehicle's wheels.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "cairn/collider.hpp"
#include "cairn/space.hpp"

namespace cairn {

/// It never stalls.
struct Engine {
  float max_torque = 300;  ///< N·m
  /// The share of that which full throttle gives, at even intervals from `idle_rpm` to `max_rpm`.
  std::array<float, 8> torque_curve{0.6F, 0.76F, 0.88F, 0.96F, 1, 1, 0.94F, 0.85F};
  float idle_rpm = 900;   ///< Turns a minute.
  float max_rpm = 6500;   ///< Its throttle takes it no faster.
  float inertia = 0.25F;  ///< kg·m²
  float braking = 60;     ///< N·m against it with the throttle shut, at `max_rpm`. It falls in proportion to its speed.

  friend bool operator==(const Engine&, const Engine&) = default;
};

struct Gearbox {
  /// Turns of the engine for each of the gearbox's output, from first gear on. A zero ends the list.
  std::array<float, 12> ratios{3.5F, 2.2F, 1.5F, 1.1F, 0.85F};
  float reverse = 3.2F;  ///< The ratio of reverse gear.
  /// Turns of that output for each of the wheels. If it is negative, forward is along their -X.
  float final_drive = 3.5F;
  float shift_time = 0.25F;  ///< s without drive, at each change of gear.
  /// An automatic changes up when the speed over the ground would turn the engine at this share of its `max_rpm`.
  float shift_up = 0.9F;
  float shift_down = 0.45F;  ///< And down at this.
  /// The most torque that the clutch passes on, over the engine's `max_torque`. It is open at idle, and closes by
  /// itself over the next fifth of the engine's range.
  float clutch_strength = 2;

  friend bool operator==(const Gearbox&, const Gearbox&) = default;
};

enum class DifferentialKind : std::uint8_t {
  open,  ///< Its sides keep their shares of the torque, whatever their speeds.
  limited_slip,
  fully_locked,  ///< They turn together.
};

struct Differential {
  DifferentialKind kind = DifferentialKind::open;
  float bias = 2.5F;  ///< With limited slip, the slower of two equal sides gets up to this times the other's torque.
  float preload = 0;  ///< N·m more than that.

  friend bool operator==(const Differential&, const Differential&) = default;
};

enum class VehicleKind : std::uint8_t {
  car,
  motorcycle,  ///< It keeps its balance, and leans into turns.
  /// The driven wheels of each side turn together. Steering slows the inner track, stops it at a half, and then
  /// reverses it.
  tracked,
};

/// Its forward and its up are those of its first wheel. Each wheel's `role` says what that takes part in.
struct VehicleDef {
  VehicleKind kind = VehicleKind::car;
  Engine engine{};
  Gearbox gearbox{};
  Differential axle_differential{};    ///< Between the two wheels of each driven axle.
  Differential center_differential{};  ///< Between those axles.
  float max_steering = 0.6F;           ///< rad, up to 1.5, of a wheel in the middle of the steered axle.
  float steering_rate = 4;             ///< 1/s. The steering follows its input no faster.
  float ackermann = 1;                 ///< With one, all wheels roll about one point. With zero, they steer alike.
  /// rad, up to 1.2. At speed, a motorcycle turns no more sharply than gives this, and nor do tracks.
  float max_lean = 0.65F;
  float brake_force = 16000;      ///< N at the rims, of all wheels together.
  float handbrake_force = 12000;  ///< N
  bool anti_lock = true;          ///< Whether the brakes, but not the handbrake, stop short of locking a wheel.
  bool traction_control = false;  ///< Whether the throttle closes as the driven wheels begin to spin.
  float drag = 0.4F;              ///< kg/m. The air resists with this times the square of its speed.
  float downforce = 0;            ///< kg/m. And presses it down with this times that of its forward speed.

  friend bool operator==(const VehicleDef&, const VehicleDef&) = default;
};

struct VehicleInput {
  /// From -1 to 1. In an automatic, one against the way that it is going brakes it, and then reverses it.
  float throttle = 0;
  float brake = 0;      ///< From 0 to 1.
  float steering = 0;   ///< From -1 to 1, which is to the left. It has no effect in 2D.
  float handbrake = 0;  ///< From 0 to 1.
  float clutch = 0;     ///< From 0 to 1, at which the pedal is down and the engine runs free.
  /// -1 is reverse, 0 neutral and 1 first. Without it the gearbox is automatic.
  std::optional<std::int32_t> gear{};

  friend bool operator==(const VehicleInput&, const VehicleInput&) = default;
};

/// The whole moving state of a vehicle, as a server sends it beside those of its chassis and its wheels.
struct VehicleState {
  VehicleInput input{};
  float rpm = 0;           ///< Of its engine.
  std::int32_t gear = 1;   ///< As in the input.
  float since_shift = 10;  ///< s since it changed gear, up to 10.
  float steering = 0;      ///< How far it has followed its input.

  friend bool operator==(const VehicleState&, const VehicleState&) = default;
};

enum class DrivenWheels : std::uint8_t { all, front, rear };

/// All that `add_vehicle` needs to know. It faces along its own X.
template <class Space>
struct BasicVehiclePlan {
  typename Space::Position position{};  ///< m, of the ground under its middle. That is its origin.
  typename Space::Rotation rotation{};
  VehicleKind kind = VehicleKind::car;
  std::optional<float> mass{};                   ///< kg. By default, and likewise its size, one that suits its kind.
  std::optional<typename Space::Vector> size{};  ///< m: its length, its height and its width.
  std::optional<float> power{};                  ///< W, whatever the world's unit. By default it follows the mass.
  DrivenWheels driven = DrivenWheels::all;       ///< Of a car.
  Filter filter{};                               ///< That of its collider and its wheels.
  std::uint64_t user_data = 0;                   ///< Its body's.
};

using VehiclePlan = BasicVehiclePlan<Space3>;
using VehiclePlan2D = BasicVehiclePlan<Space2>;

}  // namespace cairn
