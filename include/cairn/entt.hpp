// The bridge to the EnTT entity-component system, 3.16 or later. It is all in headers, and nothing else in Cairn needs
// EnTT. Its API is in the first two.
#pragma once

// IWYU pragma: begin_exports
#include "cairn/entt/bridge.hpp"
#include "cairn/entt/components.hpp"
// IWYU pragma: end_exports

#include "cairn/entt/bridge_members.hpp"
