// Wheels through a step: they are cast, become rows for the solver, and take back what it made of them.
#pragma once

#include "world/state.hpp"

namespace cairn {

/// For the awake bodies in these slots. It adds to the scratch list of touches, and wakes dynamic ground.
template <class Space>
[[nodiscard]] bool cast_wheels(WorldState<Space>& world, Range slots, float seconds);

/// Also lists the ties between chassis and their dynamic ground.
template <class Space>
[[nodiscard]] bool make_wheel_rows(WorldState<Space>& world);

template <class Space>
void store_wheels(WorldState<Space>& world);

/// Whether a wheel of the chassis would meet this collider, were its body at this pose.
template <class Space>
[[nodiscard]] bool wheels_reach(const WorldState<Space>& world, Index chassis, const ColliderRecord<Space>& collider,
                                const BasicPose<Space>& pose);

template <class Space>
[[nodiscard]] BasicWheelReading<Space> read_wheel(const WorldState<Space>& world, const WheelRecord<Space>& wheel);

}  // namespace cairn
