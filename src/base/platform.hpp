// The little that differs by processor outside the lanes.
#pragma once

#include <cstdint>

#include "base/basics.hpp"

#if defined(__x86_64__) || defined(_M_X64)
#define CAIRN_X86
#include <xmmintrin.h>
#elif defined(__aarch64__) || defined(_M_ARM64)
#define CAIRN_ARM
#endif

namespace cairn {

/// While it lives, this thread rounds to nearest, keeps denormals and traps on nothing. A host built with fast-math
/// changes these, and results would follow.
class StandardFloats {
 public:
  StandardFloats() {
    if (differs()) write(standard);
  }
  ~StandardFloats() {
    if (differs()) write(host_);
  }
  StandardFloats(const StandardFloats&) = delete;
  StandardFloats& operator=(const StandardFloats&) = delete;

 private:
#if defined(CAIRN_X86)
  static constexpr std::uint64_t standard = 0x1F80;
  static constexpr std::uint64_t sticky_flags = 0x3F;
  static std::uint64_t read() { return _mm_getcsr(); }
  static void write(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(CAIRN_ARM) && !defined(_MSC_VER)
  static constexpr std::uint64_t standard = 0;
  static constexpr std::uint64_t sticky_flags = 0;
  static std::uint64_t read() {
    std::uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode) : : "memory");
    return mode;
  }
  static void write(std::uint64_t mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else
  static constexpr std::uint64_t standard = 0;
  static constexpr std::uint64_t sticky_flags = 0;
  static std::uint64_t read() { return standard; }
  static void write(std::uint64_t /*mode*/) {}
#endif

  [[nodiscard]] bool differs() const { return (host_ & ~sticky_flags) != standard; }

  std::uint64_t host_ = read();
};

/// Tells the processor that this thread is spinning.
CAIRN_INLINE void spin_pause() {
#if defined(CAIRN_X86)
  _mm_pause();
#elif defined(CAIRN_ARM) && !defined(_MSC_VER)
  __asm__ volatile("isb");
#endif
}

CAIRN_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(CAIRN_X86)
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#elif !defined(_MSC_VER)
  __builtin_prefetch(address);
#endif
}

}  // namespace cairn
