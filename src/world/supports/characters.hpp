// Characters through a step. In the solver each is a kinematic body that moves with its ground. It walks afterwards,
// among bodies that have arrived.
#pragma once

#include "world/state.hpp"

namespace cairn {

/// For the awake bodies in these slots. It adds to the scratch list of moves, and wakes dynamic ground.
template <class Space>
[[nodiscard]] bool ready_characters(WorldState<Space>& world, Range slots);

/// For their weight on dynamic ground, and their push on what they walk into.
template <class Space>
[[nodiscard]] bool make_rider_rows(WorldState<Space>& world, float seconds);

template <class Space>
[[nodiscard]] bool move_characters(WorldState<Space>& world, float seconds);

/// Whether the character could take the shape of `def` where it stands.
template <class Space>
[[nodiscard]] Status check_room(WorldState<Space>& world, Index body, const BasicCharacterDef<Space>& def);

}  // namespace cairn
