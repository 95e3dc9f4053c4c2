// The options that choose how a world is run, and change none of its results.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cairn/settings.hpp"

namespace cairn::cli {

struct HostOptions {
  std::uint32_t threads = 1;
  std::optional<std::string> simd;

  /// Refuses an instruction set that is unknown, or that this machine lacks.
  [[nodiscard]] WorldDef applied_to(WorldDef def) const;
};

[[nodiscard]] std::string_view name_of(Simd simd);

}  // namespace cairn::cli
