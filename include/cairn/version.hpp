// Which Cairn this is.
#pragma once

#include <cstdint>

namespace cairn {

/// The release of the library, as in "0.1.0".
[[nodiscard]] const char* version();

/// Releases that have the same one simulate with the same bits, so peers compare it when they connect.
[[nodiscard]] std::uint32_t simulation_version();

}  // namespace cairn
