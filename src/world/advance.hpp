// The step, as calls see it. It is compiled apart from them, from step.hpp.
#pragma once

#include "world/state.hpp"

namespace cairn {

template <class Space>
Status advance(WorldState<Space>& world, float seconds);

}  // namespace cairn
