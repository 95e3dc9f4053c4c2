// The whole moving state of a body: its ids in files, and its limits.
#pragma once

#include "cairn/rollback.hpp"
#include "systems/bodies/body.hpp"

namespace cairn {

template <class V, class Space>
void fields(V& v, BasicFooting<Space>& x) {
  v(1, "ground", x.offset);
  v(2, "ground", x.normal);
  v(3, "ground", x.velocity);
  v(4, "landing_speed", x.landing_speed);
}

template <class V, class Space>
void fields(V& v, BasicCharacterState<Space>& x) {
  v(1, "pose", x.pose);
  v(2, "walk", x.walk);
  v(3, "flight", x.flight);
  v(4, "grounded", x.grounded);
  v(5, "ground", x.footing);
  v(6, "velocity", x.velocity);
  v(7, "shove", x.shove);
  v(8, "seated", x.seated);
}

template <class V, class Space>
void fields(V& v, BasicBodyState<Space>& x) {
  v(1, "pose", x.pose);
  v(2, "velocity", x.velocity);
  v(3, "rest_time", x.rest_time);
  v(4, "asleep", x.asleep);
  v(5, "target", x.target);
  v(6, "target", x.arrived);
  v(7, "character", x.character);
}

inline constexpr Status only_dynamic_sleep{ErrorCode::wrong_body_kind,
                                           "only an enabled dynamic body wakes and sleeps on request"};
inline constexpr Status no_character{ErrorCode::wrong_body_kind, "the body is not a character"};
inline constexpr Status takes_no_target{ErrorCode::wrong_body_kind,
                                        "only an enabled kinematic body can be moved to a target"};

/// Whether the body has an entry among the kinematic targets.
template <class Space>
bool is_aimed(const BasicBodyState<Space>& state) {
  return state.target || state.arrived;
}

template <class Vector>
Status check_pace(const Vector& velocity) {
  return require(is_within(velocity, 2 * max_speed), "a character's velocity must be finite and within 2e9");
}

template <class Vector>
Status check_up(const Vector& up) {
  return require(in_range(length_squared(up), 0.25F, 4),
                 "a character's up must be finite, with a length from 0.5 to 2");
}

/// But for its pose and its velocity.
template <class Space>
Status check(const BasicCharacterState<Space>& state) {
  const BasicFooting<Space> footing = state.footing.value_or(BasicFooting<Space>{.normal = {0, 1}});
  return first_failure({
      check_pace(state.walk),
      check_pace(state.flight),
      check_pace(state.shove),
      state.seated ? check_up(*state.seated) : Status{},
      require(!state.grounded || state.flight == typename Space::Vector{}, "a character on the ground has no flight"),
      require(is_within(footing.offset, 2 * max_offset) && in_range(length_squared(footing.normal), 0.25F, 4) &&
                  is_within(footing.velocity, largest_float) && in_range(footing.landing_speed, 0, largest_float),
              "a footing must be finite, with a normal from 0.5 to 2 long and a landing speed that is not negative"),
  });
}

/// For a body that has this node.
template <class Space>
Status check(const BasicBodyState<Space>& state, const Node& node, bool may_sleep) {
  const bool moving = state.velocity != BasicVelocity<Space>{};
  const bool takes_target = node.kind == BodyKind::kinematic && node.enabled && !node.autonomous;
  return first_failure({
      check(state.pose),
      check(state.velocity),
      require(in_range(state.rest_time, 0, largest_float), "a rest time must be finite and not negative"),
      moving && (node.kind == BodyKind::fixed || !node.enabled) ? fixed_cannot_move : Status{},
      state.asleep && !(node.is_dynamic() && node.enabled) ? only_dynamic_sleep : Status{},
      require(!state.asleep || (!moving && may_sleep), "a body that is asleep must be at rest and allowed to sleep"),
      is_aimed(state) && !takes_target ? takes_no_target : Status{},
      check(state.target.value_or(BasicPose<Space>{})),
      state.character ? first_failure({node.autonomous ? Status{} : no_character, check(*state.character)}) : Status{},
  });
}

}  // namespace cairn
