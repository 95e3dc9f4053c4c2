// Random numbers that are the same on every platform, which the standard distributions are not.
// Draw in separate statements or inside braces: the order of a call's arguments is not defined.
#pragma once

#include <cstdint>

namespace cairn::scenes {

/// A 64-bit linear congruential generator with Knuth's constants, of which only the high bits are used.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  float between(float low, float high) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (static_cast<float>(state_ >> 40) * 0x1p-24F);
  }

 private:
  std::uint64_t state_;
};

}  // namespace cairn::scenes
