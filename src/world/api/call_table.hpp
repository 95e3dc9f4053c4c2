// Every call that changes a world. A call's place here is its number in recordings, so new ones go last.
#pragma once

#include "world/api/character_calls.hpp"
#include "world/api/explosion.hpp"
#include "world/api/joint_calls.hpp"
#include "world/api/motion_calls.hpp"
#include "world/api/state_calls.hpp"
#include "world/api/wheel_calls.hpp"
#include "world/api/world_calls.hpp"
#include "world/history/restore.hpp"

namespace cairn {

template <auto Call>
struct CallTag {};

template <auto A, auto B>
inline constexpr bool is_same_call = std::is_same_v<CallTag<A>, CallTag<B>>;

template <auto... Calls>
struct CallList {
  static constexpr std::size_t size = sizeof...(Calls);

  template <auto Call>
  static consteval std::uint8_t number_of() {
    constexpr std::array matches{is_same_call<Call, Calls>...};
    static_assert((is_same_call<Call, Calls> || ...), "the call is missing from the table");
    return static_cast<std::uint8_t>(std::ranges::find(matches, true) - matches.begin());
  }

  /// Calls `visit(CallTag<Call>{})` for the call of this number.
  template <class Visit>
  static void dispatch(std::size_t number, Visit visit) {
    std::size_t place = 0;
    ((place++ == number ? visit(CallTag<Calls>{}) : void()), ...);
  }
};

template <class S>
using CallTable =
    CallList<calls::step<S>, take_checkpoint<S>, restore_checkpoint<S>, release_checkpoint<S>, calls::set_gravity<S>,
             calls::set_settings<S>, calls::set_contact_filter<S>, calls::add_body<S>, calls::remove_body<S>,
             calls::teleport<S>, calls::move_to<S>, calls::set_linear_velocity<S>, calls::set_angular_velocity<S>,
             calls::apply_force<S>, calls::apply_force_at<S>, calls::apply_torque<S>, calls::apply_impulse<S>,
             calls::apply_impulse_at<S>, calls::apply_angular_impulse<S>, calls::wake<S>, calls::sleep<S>,
             calls::set_state<S>, calls::set_kind<S>, calls::set_body_enabled<S>, calls::set_mass<S>,
             calls::set_gravity_scale<S>, calls::set_locks<S>, calls::set_dominance<S>, calls::set_damping<S>,
             calls::set_speed_limits<S>, calls::set_min_substeps<S>, calls::set_gyroscopic<S>, calls::set_can_sleep<S>,
             calls::set_body_user_data<S>, calls::add_collider<S>, calls::remove_collider<S>, calls::set_shape<S>,
             calls::set_local_pose<S>, calls::set_density<S>, calls::set_material<S>, calls::set_filter<S>,
             calls::set_collider_enabled<S>, calls::set_reporting<S>, calls::set_collider_user_data<S>,
             calls::set_body_rule<S>, calls::set_collider_rule<S>, calls::refilter<S>, calls::set_bullet<S>,
             calls::set_sensor<S>, calls::set_one_way<S>, calls::set_surface_velocity<S>, calls::explode<S>,
             calls::add_joint<S>, calls::remove_joint<S>, calls::set_joint<S>, calls::set_water<S>,
             calls::add_character<S>, calls::set_character<S>, calls::walk<S>, calls::jump<S>,
             calls::set_character_state<S>, calls::set_wheels<S>, calls::drive<S>, calls::set_wheel_states<S>>;

/// In a recording, in place of a call's number: a whole state follows.
inline constexpr std::uint8_t keyframe_number = 255;

}  // namespace cairn
