// The limits on characters and wheels. Every test is written so that a NaN fails it.
#pragma once

#include "world/api/joint_checks.hpp"

namespace cairn {

inline constexpr std::size_t max_wheels = 256;

template <class Space>
Status check(const BasicCharacterDef<Space>& def) {
  return first_failure({
      require(def.shape <= CharacterShape::box, "unknown character shape"),
      require(in_range(def.radius, 1e-4F, 1e6F) && in_range(def.height, 1e-4F, 1e6F),
              "a character's radius and height must be from 1e-4 to 1e6"),
      require(def.shape == CharacterShape::box || def.height >= 2 * def.radius,
              "a capsule's height must be at least twice its radius"),
      require(in_range(length_squared(def.up), 0.25F, 4),
              "a character's up must be finite, with a length from 0.5 to 2"),
      require(in_range(def.max_slope, 0, 1.5F), "a character's max_slope must be from 0 to 1.5 radians"),
      require(in_range(def.step_height, 0, def.height), "a character's step_height must be from 0 to its height"),
      require(in_range(def.snap_distance, 0, 1e6F), "a character's snap_distance must be from 0 to 1e6"),
      require(in_range(def.mass, 0, 1e15F) && in_range(def.max_push_force, 0, max_effort),
              "a character's mass must be from 0 to 1e15, and its push from 0 to 1e24"),
      require(in_range(def.gravity_scale, 0, 1e6F), "a character's gravity scale must be from 0 to 1e6"),
  });
}

template <class Vector>
Status check_pace(const Vector& velocity) {
  return require(is_within(velocity, 2 * max_speed), "a character's velocity must be finite and within 2e9");
}

template <class Space>
Status check(const BasicWheelDef<Space>& def, std::size_t place, std::size_t count) {
  const AntiRollBar bar = def.anti_roll.value_or(AntiRollBar{});
  return first_failure({
      require(is_within(def.position, max_offset), "a wheel's position must be finite and within 1e7 of its chassis"),
      check_rotation(def.rotation),
      require(in_range(def.radius, 1e-4F, 1e6F) && in_range(def.width, 1e-4F, 1e6F),
              "a wheel's radius and width must be from 1e-4 to 1e6"),
      require(in_range(def.travel, 0, 1e6F), "a wheel's travel must be from 0 to 1e6"),
      check(def.spring),
      require(!def.anti_roll || (bar.other < count && bar.other != place),
              "an anti-roll bar must name another wheel of the list"),
      require(in_range(bar.stiffness, 0, 1e15F), "an anti-roll bar's stiffness must be from 0 to 1e15"),
      require(in_range(def.inertia.value_or(1), 1e-12F, max_effort), "a wheel's inertia must be from 1e-12 to 1e24"),
      check(def.material),
      require(in_range(def.cornering_stiffness, 1e-3F, max_coefficient),
              "a cornering stiffness must be from 0.001 to 1e9"),
      require(in_range(def.max_speed, 0, max_speed), "a wheel's max_speed must be from 0 to 1e9"),
      require(def.cast <= WheelCast::shape, "unknown kind of wheel cast"),
  });
}

inline Status check(const WheelInput& input) {
  return first_failure({check_effort(input.drive),
                        require(in_range(input.brake, 0, max_effort), "a brake force must be from 0 to 1e24"),
                        require(is_within(input.steering, 100), "a steering angle must be finite and within 100")});
}

inline Status check(const WheelState& state) {
  return first_failure({
      check(state.input),
      require(is_within(state.spin, max_speed), "a wheel's spin must be finite and within 1e9"),
      require(is_within(state.angle, 100), "a wheel's angle must be finite and within 100"),
      require(in_range(state.compression, 0, 1e6F), "a wheel's compression must be from 0 to 1e6"),
      require(in_range(state.load, 0, max_effort), "a wheel's load must be from 0 to 1e24"),
      check_effort(Vec2{state.traction, state.side_force}),
  });
}

template <class Space>
Status check_motion(const WheelRecord<Space>& wheel) {
  return first_failure({check(wheel.state), require(is_within(wheel.slip, largest_float), "a slip must be finite")});
}

}  // namespace cairn
