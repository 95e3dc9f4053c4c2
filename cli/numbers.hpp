// Numbers to and from text, whatever the locale. What is printed reads back as the same bits.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <string>

#include "cairn/vectors.hpp"

namespace cairn::cli {

/// With the fewest digits that tell it from its neighbours.
template <class Number>
void append_number(std::string& text, Number number) {
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

/// With commas between them.
template <class First, class... Rest>
void append_numbers(std::string& text, First first, Rest... rest) {
  append_number(text, first);
  ((text += ',', append_number(text, rest)), ...);
}

template <class T>
void append_components(std::string& text, const Vector3<T>& v) {
  append_numbers(text, v.x, v.y, v.z);
}

inline void append_components(std::string& text, const Quat& q) { append_numbers(text, q.x, q.y, q.z, q.w); }

[[nodiscard]] inline std::string counted(std::uint64_t count, const char* one, const char* many) {
  return std::to_string(count) + " " + (count == 1 ? one : many);
}

/// Sixteen hexadecimal digits. It is text because JavaScript's numbers cannot hold 64 bits.
[[nodiscard]] std::string hash_text(std::uint64_t hash);

/// The values of `--dt` and `--gravity`.
[[nodiscard]] float parse_step_length(const std::string& text);
[[nodiscard]] Vec3 parse_gravity(const std::string& text);

}  // namespace cairn::cli
