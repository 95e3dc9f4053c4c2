// Whether a world would accept a call, so that a call on arrays can be refused before any of it is made.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_map>

#include "cairn/world.hpp"

namespace cairn::python {

/// The velocities that the earlier impulses of a call would leave, by the index of the body. They add up.
using Pushed = std::unordered_map<std::uint32_t, std::array<float, 3>>;

/// Takes the arguments as `Function::invoke` does, and changes nothing of the world.
using Vet = Status (*)(void* const* arguments, Pushed& pushed);

/// For a call that changes a world. Of one that it does not know, it finds only whether the world is locked.
Vet vet_for(std::string_view call, bool is_2d);

}  // namespace cairn::python
