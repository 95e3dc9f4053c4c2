// The floating-point mode of a host that was built with fast-math, and worse.
#pragma once

#include "base/platform.hpp"

namespace cairn::testing {

/// While it lives, this thread flushes denormals and rounds upwards. WebAssembly has no such modes.
class OddFloats {
 public:
#if defined(CAIRN_X86)
  static constexpr bool possible = true;
  OddFloats() { _mm_setcsr(0xDFC0); }
  ~OddFloats() { _mm_setcsr(0x1F80); }
#elif defined(CAIRN_ARM)
  static constexpr bool possible = true;
  OddFloats() { __asm__ volatile("msr fpcr, %0" : : "r"(std::uint64_t{0x1400000}) : "memory"); }
  ~OddFloats() { __asm__ volatile("msr fpcr, xzr" : : : "memory"); }
#else
  static constexpr bool possible = false;
  OddFloats() = default;
#endif
  OddFloats(const OddFloats&) = delete;
  OddFloats& operator=(const OddFloats&) = delete;

  [[nodiscard]] static bool in_force() {
    const volatile float denormal = 1e-40F;
    const volatile float one = 1;
    return denormal * one == 0 && one + 1e-20F > 1;
  }
};

}  // namespace cairn::testing
