// Wheels that carry a body on springs. They are cast at the ground, and are no bodies themselves.
#pragma once

#include <cstdint>
#include <optional>

#include "cairn/collider.hpp"
#include "cairn/ground.hpp"
#include "cairn/joints.hpp"

namespace cairn {

enum class WheelCast : std::uint8_t {
  ray,
  shape,  ///< A cylinder, or a disc in 2D. It rolls over kerbs and gaps, and costs more.
};

/// Resists a difference in compression between two wheels, and acts on both.
struct AntiRollBar {
  std::uint32_t other = 0;  ///< The other wheel's place in the list.
  float stiffness = 0;      ///< N/m

  friend bool operator==(const AntiRollBar&, const AntiRollBar&) = default;
};

/// How a tyre's grip falls once it slips by more than it takes to reach its friction.
struct Grip {
  float peak_slip = 0.15F;  ///< Where it begins to fall: the speed of the slip, over that of the wheel.
  float sliding = 1;  ///< The share of it that is left in a full slide. It has lost half the rest at three times that.

  friend bool operator==(const Grip&, const Grip&) = default;
};

/// What a wheel does in a chassis that has a `VehicleDef`. Each share counts against those of the other wheels.
struct WheelRole {
  float drive = 1;      ///< Its share of the engine's torque.
  bool steers = false;  ///< Whether it turns with the steering.
  float brake = 1;      ///< Its share of the brakes.
  float handbrake = 1;  ///< And of the handbrake.

  friend bool operator==(const WheelRole&, const WheelRole&) = default;
};

/// In a wheel's own frame, X is forward, Y is up its suspension and Z is its axle.
template <class Space>
struct BasicWheelDef {
  typename Space::Vector position{};  ///< m, in the chassis's frame: its centre at full compression.
  typename Space::Rotation rotation{};
  float radius = 0.35F;  ///< m
  float width = 0.2F;    ///< m
  float travel = 0.3F;   ///< m, from a dead stop down to where the spring is slack.
  /// By default 1.5 Hz with a damping ratio of 0.5. `per_mass` counts an equal share of the chassis for each wheel.
  Spring spring{88.83F, 9.425F, true};
  std::optional<AntiRollBar> anti_roll{};
  /// kg·m², about the axle. By default, that of a hundredth of the chassis's mass at the rim.
  std::optional<float> inertia{};
  /// Combined with the ground's. Its friction is by default 1.5 times the ground's. Its rolling resistance is
  /// never less than its own. Restitution does not apply.
  Material material{.friction = 1.5F, .friction_combine = Combine::multiply};
  /// A rolling tyre's side force, over its load, for each radian between its heading and its travel.
  float cornering_stiffness = 20;
  float max_speed = 100;  ///< m/s. The drive takes the rim no faster.
  WheelCast cast = WheelCast::ray;
  Filter filter{};
  Grip forward_grip{};  ///< In wheelspin and under braking.
  Grip side_grip{};
  WheelRole role{};

  friend bool operator==(const BasicWheelDef&, const BasicWheelDef&) = default;
};

struct WheelInput {
  float drive = 0;     ///< N at the rim, forward.
  float brake = 0;     ///< N at the rim, against its spin.
  float steering = 0;  ///< rad, counter-clockwise seen from above. It has no effect in 2D.

  friend bool operator==(const WheelInput&, const WheelInput&) = default;
};

/// The whole moving state of a wheel, as a server sends it.
struct WheelState {
  WheelInput input{};
  float spin = 0;         ///< rad/s, forward.
  float angle = 0;        ///< rad that it has rolled, from -π to π.
  float compression = 0;  ///< m. Zero in the air, and `travel` at the stop.
  float load = 0;         ///< N from the ground, along its normal.
  float traction = 0;     ///< N from the ground, forward.
  float side_force = 0;   ///< N from the ground, along the axle.

  friend bool operator==(const WheelState&, const WheelState&) = default;
};

template <class Space>
struct BasicWheelReading {
  WheelState state{};  ///< As `set_wheel_states` takes it.
  std::optional<BasicGround<Space>> ground{};
  float slip = 0;           ///< m/s of the tread over the ground, forward: positive in a skid, negative in wheelspin.
  float side_slip = 0;      ///< m/s, along the axle.
  BasicPose<Space> pose{};  ///< Of its centre in the world, steered and rolled.
};

using WheelDef = BasicWheelDef<Space3>;
using WheelReading = BasicWheelReading<Space3>;

using WheelDef2D = BasicWheelDef<Space2>;
using WheelReading2D = BasicWheelReading<Space2>;

}  // namespace cairn
