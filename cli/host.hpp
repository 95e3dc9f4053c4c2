// The options that choose how a world is run, and change none of its results.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cairn/settings.hpp"

namespace cairn::cli {

/// Refuses an instruction set that is unknown, or that this machine lacks.
[[nodiscard]] Simd simd_named(const std::string& wanted);

struct HostOptions {
  std::uint32_t threads = 1;
  Simd simd = Simd::automatic;

  template <class Space>
  [[nodiscard]] BasicWorldDef<Space> applied_to(BasicWorldDef<Space> def) const {
    def.threads = threads;
    def.simd = simd;
    return def;
  }
};

[[nodiscard]] std::string_view name_of(Simd simd);

}  // namespace cairn::cli
