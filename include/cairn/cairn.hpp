// The whole C++ API.
#pragma once

// IWYU pragma: begin_exports
#include "cairn/decomposition.hpp"
#include "cairn/driver.hpp"
#include "cairn/prefab.hpp"
#include "cairn/ragdoll.hpp"
#include "cairn/replay.hpp"
#include "cairn/simulation.hpp"
#include "cairn/trigonometry.hpp"
#include "cairn/world.hpp"
// IWYU pragma: end_exports
