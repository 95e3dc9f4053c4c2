// The query behind an explosion. It is compiled with the others, apart from the calls that change a world.
#pragma once

#include "world/state.hpp"

namespace cairn {

/// Lists the nearest point of each dynamic body in reach, by body. False if memory ran out.
template <class Space>
[[nodiscard]] bool find_blasted(const WorldState<Space>& world, const BasicExplosion<Space>& explosion,
                                Array<BasicQueryHit<Space>>& out);

}  // namespace cairn
