// Arguments from arbitrary bytes. Most are of a size that a builder accepts. After the end, every byte is zero.
#pragma once

#include <bit>
#include <string_view>

#include "scenes/embedding.hpp"

namespace cairn::fuzz {

class Draws {
 public:
  explicit Draws(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }

  std::uint8_t byte() {
    if (at_end()) return 0;
    const auto first = static_cast<std::uint8_t>(rest_[0]);
    rest_.remove_prefix(1);
    return first;
  }

  int below(int count) { return byte() % count; }

  /// In even steps, so that two are often equal; or, for one byte in 256, any float at all.
  float between(float low, float high) {
    const std::uint8_t first = byte();
    if (first < 255) return low + (high - low) * static_cast<float>(first % 65) / 64;
    return std::bit_cast<float>(std::array{byte(), byte(), byte(), byte()});
  }

  template <class Space>
  typename Space::Vector vector(float low, float high) {
    return scenes::project<Space>(Vec3{between(low, high), between(low, high), between(low, high)});
  }

  template <class Space>
  typename Space::Cell cell(int least, int count) {
    return scenes::project<Space>(Cell{least + below(count), least + below(count), least + below(count)});
  }

 private:
  std::string_view rest_;
};

}  // namespace cairn::fuzz
