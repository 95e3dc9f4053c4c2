// Chooses the kernels that this processor can run.
#include "base/platform.hpp"
#include "solver/isa/tables.hpp"

#if defined(CAIRN_X86) && defined(_MSC_VER)
#include <immintrin.h>
#include <intrin.h>
#endif

namespace cairn {
namespace {

#if defined(CAIRN_X86) && defined(_MSC_VER)
/// Whether the processor has these features of leaf 7, and the system saves these registers.
bool has_features(unsigned features, unsigned registers) {
  constexpr int uses_xsave = 1 << 27;
  std::array<int, 4> info{};
  __cpuid(info.data(), 1);
  if ((info[2] & uses_xsave) == 0 || (_xgetbv(0) & registers) != registers) return false;
  __cpuidex(info.data(), 7, 0);
  return (static_cast<unsigned>(info[1]) & features) == features;
}
bool has_avx2() { return has_features(1U << 5, 0x06); }
bool has_avx512() { return has_features(3U << 16, 0xE6); }
#elif defined(CAIRN_X86)
bool has_avx2() {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2");
}
bool has_avx512() { return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"); }
#endif

const KernelTables* find_tables(Simd simd) {
  const auto wanted = [simd](Simd candidate) { return simd == candidate || simd == Simd::automatic; };
#if defined(CAIRN_X86)
  if (wanted(Simd::avx512) && has_avx512()) return &avx512::tables;
  if (wanted(Simd::avx2) && has_avx2()) return &avx2::tables;
  if (wanted(Simd::sse2)) return &sse2::tables;
#elif defined(CAIRN_ARM)
  if (wanted(Simd::neon)) return &neon::tables;
#elif defined(CAIRN_WASM)
  if (wanted(Simd::wasm)) return &wasm::tables;
#endif
  return wanted(Simd::scalar) ? &scalar::tables : nullptr;
}

}  // namespace

bool is_supported(Simd simd) { return find_tables(simd) != nullptr; }

template <class Space>
const Kernels<Space>& kernels_for(Simd simd) {
  return std::get<Kernels<Space>>(*find_tables(simd));
}

template const Kernels<Space2>& kernels_for(Simd);
template const Kernels<Space3>& kernels_for(Simd);

}  // namespace cairn
