// A 64-bit digest of numbers, by value and so the same on every platform. It finds divergence; it resists no attacker.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <type_traits>

namespace cairn {

class Hasher {
 public:
  template <class T>
    requires std::integral<T> || std::is_enum_v<T>
  void add(T value) {
    state_ = (std::rotl(state_, 27) ^ static_cast<std::uint64_t>(value)) * multiplier;
  }
  void add(float value) { add(std::bit_cast<std::uint32_t>(value)); }
  void add(double value) { add(std::bit_cast<std::uint64_t>(value)); }

  [[nodiscard]] std::uint64_t digest() const {
    std::uint64_t mixed = (state_ ^ (state_ >> 32)) * multiplier;
    mixed = (mixed ^ (mixed >> 29)) * multiplier;
    return mixed ^ (mixed >> 32);
  }

 private:
  static constexpr std::uint64_t multiplier = 0x9E3779B97F4A7C15;  // 2⁶⁴ over the golden ratio

  std::uint64_t state_ = multiplier;
};

}  // namespace cairn
