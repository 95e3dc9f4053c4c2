#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include "base/platform.hpp"
#include "cairn/host.hpp"
#include "math_isa/probe.hpp"

namespace cairn::testing {
namespace {

using Column = std::array<float, probe_lanes>;

std::vector<std::pair<Simd, LaneProbe>> supported_probes() {
  std::vector<std::pair<Simd, LaneProbe>> probes{{Simd::scalar, scalar_probe}};
#if defined(CAIRN_X86)
  probes.insert(probes.end(), {{Simd::sse2, sse2_probe}, {Simd::avx2, avx2_probe}, {Simd::avx512, avx512_probe}});
#elif defined(CAIRN_ARM)
  probes.emplace_back(Simd::neon, neon_probe);
#elif defined(CAIRN_WASM)
  probes.emplace_back(Simd::wasm, wasm_probe);
#endif
  std::erase_if(probes, [](const auto& probe) { return !is_supported(probe.first); });
  return probes;
}

std::array<float, probe_operations> expected(float a, float b, int flags) {
  const auto truth = [](bool value) { return value ? 1.0F : 0.0F; };
  return {a + b,
          a - b,
          a * b,
          a / b,
          -a,
          std::sqrt(std::fabs(a)),
          std::fabs(a),
          a < b ? a : b,
          a > b ? a : b,
          truth(a < b),
          truth(a <= b),
          truth(a > b),
          truth((flags & 4) != 0),
          truth(a < b && (flags & 1) != 0),
          truth(a < b || (flags & 2) == 0),
          truth(a < b)};
}

/// Half of them are zeros, denormals, infinities and the like.
float awkward_float(std::mt19937& random) {
  using Limits = std::numeric_limits<float>;
  constexpr std::array special{
      0.0F, 1.0F, 3.0F, Limits::denorm_min(), Limits::min(), Limits::max(), Limits::infinity(), Limits::quiet_NaN()};
  if (random() % 2 == 0) return std::bit_cast<float>(static_cast<std::uint32_t>(random()));
  const float value = special[random() % special.size()];
  return random() % 2 == 0 ? value : -value;
}

TEST(Lanes, EveryOperationGivesTheBitsOfOneFloat) {
  for (const auto& [simd, probe] : supported_probes()) {
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
      Column a;
      Column b;
      Column flags;
      std::ranges::generate(a, [&] { return awkward_float(random); });
      std::ranges::generate(b, [&] { return awkward_float(random); });
      std::ranges::generate(flags, [&] { return static_cast<float>(random() % 256); });
      std::array<float, std::size_t{probe_lanes} * probe_operations> results{};
      probe.operate(a.data(), b.data(), flags.data(), results.data());
      for (std::size_t i = 0; i < results.size(); ++i) {
        const std::size_t lane = i % probe_lanes;
        const float want = expected(a[lane], b[lane], static_cast<int>(flags[lane]))[i / probe_lanes];
        ASSERT_TRUE(std::isnan(want) ? std::isnan(results[i])
                                     : std::bit_cast<int>(want) == std::bit_cast<int>(results[i]))
            << "set " << static_cast<int>(simd) << ", operation " << i / probe_lanes << " of " << a[lane] << " and "
            << b[lane];
      }
    }
  }
}

TEST(Lanes, RowsTransposeIntoLanesAndBack) {
  using Table = std::array<ProbeRow<float>, probe_lanes>;
  Table rows;
  for (int lane = 0; lane < probe_lanes; ++lane) {
    std::iota(std::begin(rows[lane].items), std::end(rows[lane].items), static_cast<float>(100 * lane));
  }
  std::array<int, probe_lanes> order{};
  for (int lane = 0; lane < probe_lanes; ++lane) order[lane] = (5 * lane + 3) % probe_lanes;
  for (const auto& [simd, probe] : supported_probes()) {
    std::array<float, std::size_t{probe_lanes} * row_floats> columns{};
    Table copies{};
    probe.transpose(rows.data(), order.data(), columns.data(), copies.data());
    for (int lane = 0; lane < probe_lanes; ++lane) {
      for (int i = 0; i < row_floats; ++i) {
        ASSERT_EQ(columns[i * probe_lanes + lane], rows[order[lane]].items[i]) << static_cast<int>(simd);
        ASSERT_EQ(copies[lane].items[i], rows[order[lane]].items[i]) << static_cast<int>(simd);
      }
    }
  }
}

}  // namespace
}  // namespace cairn::testing
