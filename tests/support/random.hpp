// Seeded numbers that are the same with every standard library, as its distributions are not.
#pragma once

#include <cstdint>
#include <random>

#include "math/quaternion.hpp"

namespace cairn::test {

class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>(engine_() % count); }
  float between(float low, float high) { return low + (high - low) * (static_cast<float>(engine_() >> 8) * 0x1p-24F); }
  Vec3 in_cube(float half) { return {between(-half, half), between(-half, half), between(-half, half)}; }

  Vec3 direction() {
    while (true) {
      const Vec3 v = in_cube(1);
      if (length(v) > 0.1F && length(v) < 1) return normalize(v);
    }
  }

  Quat rotation() {
    const Vec3 axis = direction();
    return normalize(Quat{axis.x, axis.y, axis.z, between(-2, 2)});
  }

 private:
  std::mt19937 engine_;
};

}  // namespace cairn::test
