// The whole C++ API.
#pragma once

#include "cairn/world.hpp"  // IWYU pragma: export
