// One contact of a batch, for the direct solver. Other threads may be at the batch's other lanes.
#pragma once

#include <cstring>

#include "solver/wide/contact_turning.hpp"

namespace cairn::wide {

/// A vector, a basis or a row, as one of its lanes holds it.
template <class Plain, class L, class Wide>
CAIRN_INLINE void read_lane(Plain& to, const Wide& from, Index lane) {
  static_assert(sizeof(Plain) * L::width == sizeof(Wide));
  for (std::size_t i = 0; i < sizeof(Plain) / sizeof(float); ++i) {
    std::memcpy(reinterpret_cast<std::byte*>(&to) + i * sizeof(float),
                reinterpret_cast<const std::byte*>(&from) + (i * L::width + lane) * sizeof(float), sizeof(float));
  }
}

template <class L, class Wide, class Plain>
CAIRN_INLINE void write_lane(Wide& to, const Plain& from, Index lane) {
  static_assert(sizeof(Plain) * L::width == sizeof(Wide));
  for (std::size_t i = 0; i < sizeof(Plain) / sizeof(float); ++i) {
    std::memcpy(reinterpret_cast<std::byte*>(&to) + (i * L::width + lane) * sizeof(float),
                reinterpret_cast<const std::byte*>(&from) + i * sizeof(float), sizeof(float));
  }
}

template <class L>
CAIRN_INLINE float lane_of(const L& value, Index lane) {
  float number = 0;
  read_lane<float, L>(number, value, lane);
  return number;
}

template <class S, class L>
void read_contact(const GroupContext<S>& group, Index place, ContactLane<S>& out) {
  const Workspace<S, L> space(group);
  const ContactBatch<S, L>& c = space.contacts[place / L::width];
  const Index lane = place % L::width;
  const auto read = [&]<class Plain>(Plain& to, const auto& from)
                        CAIRN_INLINE_LAMBDA { read_lane<Plain, L>(to, from, lane); };
  out.numbers[0] = group.ends_a[place];
  out.numbers[1] = group.ends_b[place];
  const auto flags = static_cast<int>(lane_of(c.flags, lane));
  out.moves[0] = (flags & contact_flag::moves_a) != 0;
  out.moves[1] = (flags & contact_flag::moves_b) != 0;
  read(out.basis, c.basis);
  read(out.arms[0], c.a.arm);
  read(out.arms[1], c.b.arm);
  for (int i = 0; i < max_points<S>; ++i) {
    out.can_push[i] = i < c.point_count && lane_of(c.points[i].effective_mass, lane) > 0;
    out.places[i] = {};
    out.impulses.normal[i] = 0;
    if (!out.can_push[i]) continue;
    read(out.places[i], c.points[i].place);
    read(out.separations[i], c.points[i].separation);
    read(out.impulses.normal[i], c.points[i].impulse);
  }
  read(out.friction, c.friction_coefficient);
  read(out.impulses.friction, c.friction.impulse);
  if constexpr (S::dimensions == 3) read(out.impulses.twist, c.friction.twist);
  const ImpactBatch<S, L>& impact = space.impacts[place / L::width];
  const float least = square(group.step->settings.bounce_speed * group.step->tolerances.meter);
  out.bounces = false;
  for (int i = 0; i < max_points<S> && c.tracks_impacts && lane_of(impact.restitution, lane) > 0; ++i)
    out.bounces = out.bounces || (out.can_push[i] && lane_of(impact.arrival_speed_squared[i], lane) > least);
  if (out.bounces && group.has_bounced) out.impulses = {};
  read(out.surface_velocity, surface_slip(c, group.time));
  out.turning_speed = c.turns ? group.time * lane_of(c.turning_along, lane) : 0;
  out.rolling_arm = c.rolls ? lane_of(c.rolling_arm, lane) : 0;
}

/// The sums of the substep follow, if they have already been taken.
template <class S, class L>
void write_contact(const GroupContext<S>& group, Index place, const ContactForces<S, float>& impulses) {
  const Workspace<S, L> space(group);
  ContactBatch<S, L>& c = space.contacts[place / L::width];
  const Index lane = place % L::width;
  const auto add = [&](L& total, float more)
                       CAIRN_INLINE_LAMBDA { write_lane<L>(total, lane_of(total, lane) + more, lane); };
  for (int i = 0; i < c.point_count; ++i) {
    const float change = impulses.normal[i] - lane_of(c.points[i].impulse, lane);
    write_lane<L>(c.points[i].impulse, impulses.normal[i], lane);
    if (group.joint_pass.pushes || !group.last_relax) continue;
    add(c.step_impulse, change);
    if (c.tracks_impacts) add(space.impacts[place / L::width].compression_impulse[i], change);
  }
  write_lane<L>(c.friction.impulse, impulses.friction, lane);
  if constexpr (S::dimensions == 3) write_lane<L>(c.friction.twist, impulses.twist, lane);
}

}  // namespace cairn::wide
