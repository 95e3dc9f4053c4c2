#include "cli/host.hpp"

#include <algorithm>
#include <array>

#include "cli/terminal.hpp"

namespace cairn::cli {
namespace {

struct NamedSimd {
  std::string_view name;
  Simd simd;
};

constexpr std::array<NamedSimd, 5> instruction_sets{{{"scalar", Simd::scalar},
                                                     {"sse2", Simd::sse2},
                                                     {"avx2", Simd::avx2},
                                                     {"avx512", Simd::avx512},
                                                     {"neon", Simd::neon}}};

}  // namespace

Simd simd_named(const std::string& wanted) {
  std::string choices;
  for (const auto& [name, simd] : instruction_sets) {
    if (!is_supported(simd)) continue;
    if (name == wanted) return simd;
    choices += (choices.empty() ? "" : ", ") + std::string(name);
  }
  throw UsageError("--simd: " + wanted + " is not supported here; this machine has " + choices);
}

std::string_view name_of(Simd simd) { return std::ranges::find(instruction_sets, simd, &NamedSimd::simd)->name; }

}  // namespace cairn::cli
