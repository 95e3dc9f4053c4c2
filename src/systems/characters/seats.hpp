// A character is seated while a joint keeps it from tilting against something that it would not carry. It is then an
// ordinary body, which turns with its seat.
#pragma once

#include "systems/characters/characters.hpp"
#include "systems/joints/joints.hpp"

namespace cairn {

/// The least turn that gives the rotation's Y axis this direction.
template <class Vector, class Rotation>
Rotation upright(const Rotation& rotation, const Vector& up) {
  const Vector own = rotate(rotation, Vector{0, 1});
  if (own == up) return rotation;
  return normalize(rotation * least_turn<Rotation>(Vector{0, 1}, unrotate(rotation, normalize(up))));
}

template <class Space>
bool has_seat(const Joints<Space>& joints, Index body) {
  const Bodies<Space>& bodies = joints.bodies;
  const auto is_a_seat = [&](Index other) {
    if (other == none) return true;
    const Node& node = bodies.node(other);
    const bool has_wheels = bodies.records[other].controller != 0 && !node.autonomous;
    const BasicMassProperties<Space>& own = bodies.records[body].mass;
    const auto center = to_world(bodies.pose_of(other), bodies.records[other].mass.center);
    const bool is_under = relative(bodies.pose_of(body), {center, {}}).position.y < 0.75F * own.center.y;
    return node.enabled &&
           (!node.is_dynamic() || has_wheels || bodies.records[other].mass.mass > (is_under ? 1.0F : 10.0F) * own.mass);
  };
  bool found = false;
  bodies.pipeline.links.for_each_at(body, [&](Index id) {
    constexpr unsigned angles = Space::dimensions == 3 ? 7 : 1;
    const int held = std::popcount(unsigned{joints.records[id].layout.locked} >> Space::dimensions & angles);
    found = found || (held >= int{Space::dimensions} - 1 && is_a_seat(bodies.pipeline.links[id].edge.other(body)));
  });
  return found;
}

/// That of a person is about a sixteenth of the mass times the square of the height.
template <class Space>
void let_turn(AwakeBody<Space>& body, float height, bool turns) {
  const float inverse = turns ? 16 * body.mass.inverse_mass / square(height) : 0;
  if constexpr (Space::dimensions == 3) {
    body.mass.inverse_moments = {inverse, inverse, inverse};
  } else {
    body.mass.inverse_moment = inverse;
  }
}

}  // namespace cairn
