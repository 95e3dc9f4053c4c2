// Begins and ends the legs of a flight.
//
// The solver's velocity is that of the substep which has just been made, half a substep before the pose. A leg has the
// velocity that belongs to its pose, so that a bounce at any moment keeps the energy.
#pragma once

#include "systems/continuous/freedom.hpp"
#include "systems/continuous/sheets.hpp"

namespace cairn {

/// Half a substep, as a share of the step.
template <class Space>
float velocity_lag(const Bodies<Space>& bodies, Index body) {
  return 0.5F /
         static_cast<float>(max<Index>(bodies.core.globals.settings.substeps, bodies.records[body].min_substeps));
}

/// The angular velocity along the path's own turn that has the energy of `angular` at the path's start.
template <class Space>
typename Space::Angular spin_along(const Path<Space>& path, const MassRow<Space, float>& mass,
                                   const typename Space::Angular& angular) {
  if constexpr (Space::dimensions == 3) {
    const auto twice_energy = [&](const Vec3& spin) {
      const Vec3 own = unrotate(path.start.rotation * mass.axes, spin);
      return dot(own, scale(reciprocals_or_zeros(mass.inverse_moments), own));
    };
    const float of_turn = twice_energy(path.turn);
    if (length_squared(path.turn) > 1e-4F && of_turn > 0) return sqrt(twice_energy(angular) / of_turn) * path.turn;
  }
  return angular;
}

/// The turn of a leg on which the body would make this one. A leg turns about one axis, which for a rod that spins fast
/// about its length would be all but that length, and the rod would wobble where it should tumble. So it is left half a
/// radian of that spin.
template <class Space>
typename Space::Angular steady_turn(const Bodies<Space>& bodies, Index body, const typename Space::Rotation& rotation,
                                    const typename Space::Angular& turn) {
  if constexpr (Space::dimensions == 3) {
    const Inertia& inertia = bodies.records[body].mass.inertia;
    const Quat axes = rotation * inertia.axes;
    const Vec3 own = unrotate(axes, turn);
    const float per_moment = 10 * reciprocal_or_zero(max_component(inertia.moments));
    return turn - rotate(axes, make_vector<Vec3>([&](int axis) {
                           const float slenderness =
                               clamp(2 - 2 * per_moment * component(inertia.moments, axis), 0.0F, 1.0F);
                           return slenderness * (component(own, axis) - clamp(component(own, axis), -0.5F, 0.5F));
                         }));
  } else {
    return turn;
  }
}

/// The last leg of any body, with its velocities.
template <class Space>
Leg<Space> present_leg(const Contacts<Space>& contacts, Index body, float seconds) {
  const Bodies<Space>& bodies = contacts.bodies;
  const Index slot = bodies.slot_of(body);
  Leg<Space> leg = contacts.flights.last_leg(bodies, body);
  if (slot == none || contacts.flights.last_of(slot) != none) return leg;
  const AwakeBody<Space>& awake = bodies.awake[slot];
  leg.velocity = {awake.motion.linear,
                  carried_spin(awake.frame.rotation, leg.path.start.rotation, awake.motion.angular)};
  if (!bodies.node(body).is_rigid() || bodies.node(body).first_link != none) return leg;

  const std::span<const MovingBody<Space>> starts = contacts.scratch.moving_bodies.span();
  bool in_the_air = slot < starts.size();
  if (in_the_air) leg.gain = awake.motion.linear - starts[slot].velocity.linear;
  contacts.pipeline.for_each_pair(body, [&](Index id) {
    const AwakePair<Space>& pair = contacts.pipeline.awake_pair(id);
    for (Index c = pair.first_contact; c != none; c = contacts.awake[c].next) {
      if (contacts.awake[c].result.step_impulse == 0) continue;
      in_the_air = false;
      leg.sunk = max(leg.sunk, -separation_of(pair, contacts.awake[c]));
    }
  });
  if (in_the_air) {
    leg.pull = leg.gain;
    leg.velocity.angular = spin_along(leg.path, awake.mass, leg.velocity.angular);
  } else {
    leg.pull = scale(free_linear(bodies.records[body].locks),
                     (seconds * awake.load.gravity_scale) * bodies.core.globals.gravity);
    // Any more than that came from a blow, and not steadily.
    leg.gain = no_longer_than(leg.gain, length(leg.pull));
  }
  leg.velocity.linear -= (1 - velocity_lag(bodies, body)) * leg.gain;
  return leg;
}

/// What is left of it from this time on.
template <class Space>
Leg<Space> rest_of_leg(const Contacts<Space>& contacts, Index body, float time, float seconds) {
  Leg<Space> leg = present_leg(contacts, body, seconds);
  leg.velocity = leg.velocity_at(time);
  leg.path = leg.path_from(time);
  leg.from = time;
  if (contacts.bodies.node(body).is_rigid()) leg.path.start.position += to_double(way_back(contacts, body, time));
  return leg;
}

/// Puts an awake dynamic body on the leg, and so at its end.
template <class Space>
[[nodiscard]] bool take_leg(Contacts<Space>& contacts, Index body, const Leg<Space>& leg) {
  Bodies<Space>& bodies = contacts.bodies;
  const Index slot = bodies.slot_of(body);
  if (!contacts.flights.add(slot, leg)) return false;
  const BasicVelocity<Space> velocity = leg.velocity_at(1);
  const auto& locks = bodies.records[body].locks;
  auto& motion = bodies.awake[slot].motion;
  motion.linear = scale(free_linear(locks), velocity.linear - velocity_lag(bodies, body) * leg.gain);
  motion.angular = scale(free_angular(locks), velocity.angular);
  motion.rest_time = 0;
  end_step_at(bodies, slot, leg.path.at(1));
  bodies.pipeline.keep_awake(slot);
  return true;
}

}  // namespace cairn
